// Reading declarations.

import { Token } from "../../preprocess/tokens.ts";
import type {
  AttributeSyntax,
  BufferSyntax,
  DeclarationSyntax,
  DeclaratorSyntax,
  FunctionSyntax,
  NameSyntax,
  ParameterSyntax,
  StructSyntax,
  TypeSyntax,
  VariablesSyntax,
} from "../syntax.ts";
import { parseAssignment } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { parseBlock } from "./statements.ts";
import { parseAttributes, parseSuffixes, skipBalanced } from "./suffixes.ts";
import { parseDimensions, parseType } from "./types.ts";

export function parseUnit(parser: Parser): DeclarationSyntax[] {
  return parseAllUntil(parser, Token.End, parseGlobal);
}

/** Stray semicolons may stand between declarations. */
function parseAllUntil<Item>(parser: Parser, close: Token, parseItem: (parser: Parser) => Item): Item[] {
  const items: Item[] = [];
  parser.enter();
  while (!parser.accept(close)) if (!parser.accept(Token.Semicolon)) items.push(parseItem(parser));
  parser.leave();
  return items;
}

function parseBraces<Item>(parser: Parser, parseItem: (parser: Parser) => Item): Item[] {
  parser.expect(Token.LeftBrace);
  return parseAllUntil(parser, Token.RightBrace, parseItem);
}

function parseGlobal(parser: Parser): DeclarationSyntax {
  if (parser.acceptWord("namespace")) {
    return { kind: "namespace", ...parser.expectName(), declarations: parseBraces(parser, parseGlobal) };
  }
  const attributes = parseAttributes(parser);
  if (parser.atWord("typedef")) return parseVariables(parser, attributes);
  const type = parseType(parser);
  const isBuffer = type.name === "cbuffer" || type.name === "tbuffer";
  return isBuffer ? parseBuffer(parser, attributes, type) : parseFunctionOrVariables(parser, attributes, type);
}

function parseBuffer(parser: Parser, attributes: AttributeSyntax[], type: TypeSyntax): BufferSyntax {
  const { name, position } = parser.isName(parser.current) ? parser.expectName() : { ...type, name: "" };
  const suffixes = parseSuffixes(parser);
  const members = parseBraces(parser, () => parseVariables(parser, parseAttributes(parser)));
  return { kind: "buffer", position, name, attributes, type, suffixes, members };
}

export function parseStruct(parser: Parser, named: NameSyntax): StructSyntax {
  parser.typeNames.add(named.name);
  const members = parseBraces(parser, () =>
    parseFunctionOrVariables(parser, parseAttributes(parser), parseType(parser)),
  );
  return { ...named, members };
}

function parseFunctionOrVariables(
  parser: Parser,
  attributes: AttributeSyntax[],
  type: TypeSyntax,
): FunctionSyntax | VariablesSyntax {
  let distance = 1;
  while (parser.peek(distance).kind === Token.ColonColon) distance += 2;
  if (parser.peek(distance).kind !== Token.LeftParen) return parseDeclarators(parser, "variables", attributes, type);
  const { position, name } = parser.expectQualifiedName();
  parser.advance();
  if (parser.atWord("void") && parser.peek(1).kind === Token.RightParen) parser.advance();
  const parameters = parser.listUntil(Token.RightParen, parseParameter);
  const suffixes = parseSuffixes(parser);
  const body = parser.at(Token.LeftBrace) ? parseBlock(parser) : undefined;
  if (body === undefined) parser.expect(Token.Semicolon);
  return { kind: "function", position, name, attributes, returns: type, parameters, suffixes, body };
}

function parseParameter(parser: Parser): ParameterSyntax {
  const attributes = parseAttributes(parser);
  const type = parseType(parser);
  const named = parser.isName(parser.current) ? parser.expectName() : { position: type.position, name: "" };
  return { position: type.position, attributes, type, declarator: parseDeclarator(parser, named) };
}

/** Variables or a `typedef`, with the semicolon. */
export function parseVariables(parser: Parser, attributes: AttributeSyntax[]): VariablesSyntax {
  const kind = parser.acceptWord("typedef") ? "typedef" : "variables";
  return parseDeclarators(parser, kind, attributes, parseType(parser));
}

function parseDeclarators(
  parser: Parser,
  kind: VariablesSyntax["kind"],
  attributes: AttributeSyntax[],
  type: TypeSyntax,
): VariablesSyntax {
  const declarators = parser.listUntil(Token.Semicolon, () => parseDeclarator(parser, parser.expectQualifiedName()));
  if (kind === "typedef") for (const { name } of declarators) parser.typeNames.add(name);
  return { kind, position: type.position, attributes, type, declarators };
}

/** All that follows a declared name. */
export function parseDeclarator(parser: Parser, { position, name }: NameSyntax): DeclaratorSyntax {
  const dimensions = parseDimensions(parser);
  const suffixes = parseSuffixes(parser);
  if (parser.at(Token.Equal) && parser.peek(1).text === "sampler_state") {
    parser.advance();
    parser.advance();
  }
  // glslang warns of it on the line of its first setting.
  const stateBlock = parser.at(Token.LeftBrace) ? parser.peek(1).position : undefined;
  if (stateBlock !== undefined) skipBalanced(parser, Token.LeftBrace, Token.RightBrace);
  const initializer = parser.accept(Token.Equal) ? parseAssignment(parser) : undefined;
  return { position, name, dimensions, suffixes, initializer, stateBlock };
}
