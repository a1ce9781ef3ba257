// Reading declarations.

import { punctuatorText, Token } from "../../preprocess/tokens.ts";
import type {
  AttributeSyntax,
  BufferSyntax,
  DeclarationSyntax,
  DeclaratorSyntax,
  FunctionSyntax,
  ImportSyntax,
  MemberSyntax,
  NameSyntax,
  NamespaceSyntax,
  ParameterSyntax,
  TypeParameterSyntax,
  TypeSyntax,
  UsingSyntax,
  VariablesSyntax,
} from "../syntax.ts";
import { parseTemplateParameters, templateOf } from "./definitions.ts";
import { parseAssignment } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { emptyDeclaration, passOver, skipDeclaration, skipUntil } from "./passing.ts";
import { parseOrSkip } from "./recovery.ts";
import { parseBlock } from "./statements.ts";
import { parseAttributes, parseSuffixes, skipBalanced } from "./suffixes.ts";
import { namedType, parseDimensions, parseType, parseTypeArguments } from "./types.ts";

export function parseUnit(parser: Parser): DeclarationSyntax[] {
  return parseAllUntil(parser, Token.End, parseGlobal);
}

/** Stray semicolons may stand between declarations. */
function parseAllUntil<Item>(parser: Parser, close: Token, parseItem: (parser: Parser) => Item): Item[] {
  const items: Item[] = [];
  parser.enter();
  while (!parser.accept(close)) {
    const item = parser.accept(Token.Semicolon) ? undefined : parseOrSkip(parser, parseItem);
    if (item !== undefined) items.push(item);
  }
  parser.leave();
  return items;
}

export function parseBraces<Item>(parser: Parser, parseItem: (parser: Parser) => Item): Item[] {
  parser.expect(Token.LeftBrace);
  return parseAllUntil(parser, Token.RightBrace, parseItem);
}

/** The other files may declare parameters, so even reflection cannot do without them. */
const SEVERAL_FILES = "modules of several files are";

/** The words that start what Slang has and we lack. */
const UNSUPPORTED = new Map([
  ["extension", "extensions of types are"],
  ["associatedtype", "generics over interfaces are"],
  ["__generic", "generics over interfaces are"],
  ["property", "properties are"],
  ["__subscript", "subscripts are"],
  ["func", "declarations with 'func' are"],
  ["__include", SEVERAL_FILES],
  ["implementing", SEVERAL_FILES],
]);

function parseGlobal(parser: Parser): DeclarationSyntax {
  const isPublished = parser.atWord("public") && ["import", "namespace"].includes(parser.peek(1).text);
  if (isPublished || parser.atWord("__exported")) parser.advance();
  if (parser.acceptWord("namespace")) return parseNamespace(parser);
  const isNamed =
    parser.peek(1).kind === Token.String ||
    parser.peek(2).kind === Token.Semicolon ||
    parser.peek(2).kind === Token.Dot;
  if (isNamed && (parser.acceptWord("import") || parser.acceptWord("__import"))) return parseImport(parser);
  if (parser.peek(1).kind === Token.Word && parser.acceptWord("type_param")) return parseTypeParameter(parser);
  if (isNamed && parser.atWord("module")) {
    const position = parser.advance();
    parseModuleName(parser);
    return emptyDeclaration(position);
  }
  return parseMember(parser, (attributes, type) => parseBuffer(parser, attributes, type));
}

/** `a::b` opens two. */
function parseNamespace(parser: Parser): NamespaceSyntax {
  const named = parser.expectName();
  const isNested = parser.accept(Token.ColonColon) || parser.accept(Token.Dot);
  return {
    kind: "namespace",
    ...named,
    declarations: isNested ? [parseNamespace(parser)] : parseBraces(parser, parseGlobal),
  };
}

function parseTypeParameter(parser: Parser): TypeParameterSyntax {
  const named = parser.expectName();
  parser.vocabulary.typeNames.add(named.name);
  parser.accept(Token.Colon);
  return { kind: "type-parameter", ...named, constraints: parser.listUntil(Token.Semicolon, parseType) };
}

function parseImport(parser: Parser): ImportSyntax {
  const isPath = parser.at(Token.String);
  const named = parseModuleName(parser);
  return { kind: "import", position: named.position, unit: parser.vocabulary.load(named, isPath) };
}

function parseModuleName(parser: Parser): NameSyntax {
  const { position, text } = parser.current;
  let name = parser.accept(Token.String) ? text : parser.expectName().name;
  while (parser.accept(Token.Dot)) name += `.${parser.expectName().name}`;
  parser.expect(Token.Semicolon);
  return { position, name };
}

/** What may stand in a struct and, given a way to read buffers, outside one. */
export function parseMember<Buffer = never>(
  parser: Parser,
  readBuffer?: (attributes: AttributeSyntax[], type: TypeSyntax) => Buffer,
): MemberSyntax | Buffer {
  // Access is not checked.
  while (["public", "private"].includes(parser.current.text) && parser.peek(1).kind === Token.Colon) {
    parser.advance();
    parser.advance();
  }
  const attributes = parseAttributes(parser);
  if (parser.atWord("template") && parser.peek(1).kind === Token.Less) {
    parser.advance();
    parser.generics = parseTemplateParameters(parser);
    attributes.push(...parseAttributes(parser));
  }
  const lacking = parser.isSlang ? UNSUPPORTED.get(parser.peek(parser.atWord("public") ? 1 : 0).text) : undefined;
  if (lacking === SEVERAL_FILES) parser.refuse(lacking);
  if (lacking !== undefined) {
    passOver(parser, lacking);
    return skipDeclaration(parser);
  }
  let declaration: VariablesSyntax | FunctionSyntax | UsingSyntax;
  if (atAlias(parser)) declaration = parseAlias(parser);
  else if (atAssertion(parser)) declaration = parseAssertion(parser);
  else if (parser.atWord("operator") && parser.peek(1).kind === Token.Word)
    declaration = parseConversion(parser, attributes);
  else if (parser.atWord("typedef")) declaration = parseVariables(parser, attributes);
  else {
    if (parser.atWord("public") && parser.peek(1).text === "__init") parser.advance();
    const type = parser.atWord("__init") ? namedType({ position: parser.position, name: "void" }) : parseType(parser);
    if (readBuffer && (type.name === "cbuffer" || type.name === "tbuffer")) return readBuffer(attributes, type);
    // A definition needs no semicolon, so a type with arguments may follow it.
    const isEnded = type.definition !== undefined && parser.peek(1).kind === Token.Less;
    declaration =
      !isEnded && atFunction(parser)
        ? parseFunction(parser, attributes, type)
        : parseDeclarators(parser, "variables", attributes, type);
  }
  const { generics } = parser;
  parser.generics = undefined;
  return generics && declaration.kind !== "using" ? templateOf(parser, generics, declaration) : declaration;
}

export function atAlias(parser: Parser): boolean {
  return (parser.atWord("using") || parser.atWord("typealias")) && parser.peek(1).kind === Token.Word;
}

/** `using A = B` is read as a `typedef`. */
export function parseAlias(parser: Parser): VariablesSyntax | UsingSyntax {
  parser.advance();
  const isNamespace = parser.acceptWord("namespace");
  const named = parser.expectQualifiedName();
  if (parser.accept(Token.Semicolon)) return { kind: "using", ...named, isNamespace };
  parser.expect(Token.Equal);
  parser.vocabulary.typeNames.add(named.name);
  const type = parseType(parser);
  const declarators = [parseDeclarator(parser, named)];
  parser.expect(Token.Semicolon);
  return { kind: "typedef", position: named.position, attributes: [], type, declarators };
}

/** `operator T()`, which is named for its type. */
function parseConversion(parser: Parser, attributes: AttributeSyntax[]): FunctionSyntax {
  const position = parser.advance();
  const returns = parseType(parser);
  parser.expect(Token.LeftParen);
  parser.expect(Token.RightParen);
  parser.acceptWord("const");
  const name = `operator ${returns.name}`;
  return {
    kind: "function",
    position,
    name,
    attributes,
    returns,
    parameters: [],
    suffixes: {},
    body: parseBlock(parser),
  };
}

export function atAssertion(parser: Parser): boolean {
  return (parser.atWord("_Static_assert") || parser.atWord("static_assert")) && parser.peek(1).kind === Token.LeftParen;
}

/** It declares no variables, and has its arguments in an attribute. */
export function parseAssertion(parser: Parser): VariablesSyntax {
  const position = parser.advance();
  parser.advance();
  const attributes = [{ position, name: "static_assert", args: parser.listUntil(Token.RightParen, parseAssignment) }];
  parser.expect(Token.Semicolon);
  return { kind: "typedef", position, attributes, type: namedType({ position, name: "void" }), declarators: [] };
}

function parseBuffer(parser: Parser, attributes: AttributeSyntax[], type: TypeSyntax): BufferSyntax {
  const { name, position } = parser.isName(parser.current) ? parser.expectName() : { ...type, name: "" };
  const suffixes = parseSuffixes(parser);
  const members = parseBraces(parser, () => parseVariables(parser, parseAttributes(parser)));
  return { kind: "buffer", position, name, attributes, type, suffixes, members };
}

function atFunction(parser: Parser): boolean {
  if (!parser.at(Token.Word)) return false;
  let distance = 1;
  while (parser.peek(distance).kind === Token.ColonColon) distance += 2;
  const { kind } = parser.peek(distance);
  if (parser.peek(distance - 1).text === "operator" && kind !== Token.Semicolon) return true;
  return kind === Token.LeftParen || (kind === Token.Less && (parser.isSlang || parser.generics !== undefined));
}

function parseFunction(parser: Parser, attributes: AttributeSyntax[], returns: TypeSyntax): FunctionSyntax {
  const { position, name: word } = parser.expectQualifiedName();
  let name = word;
  if (/(^|::)operator$/.test(word)) {
    do {
      name += punctuatorText(parser.current.kind);
      parser.advance();
    } while (parser.at(Token.RightParen) || parser.at(Token.RightBracket));
  }
  const args = parser.at(Token.Less) && !parser.isSlang ? parseTypeArguments(parser) : undefined;
  if (parser.at(Token.Less)) parser.generics = parseTemplateParameters(parser);
  // So that it can call itself with arguments.
  if (parser.generics !== undefined) parser.vocabulary.templateNames.add(name);
  parser.expect(Token.LeftParen);
  if (parser.atWord("void") && parser.peek(1).kind === Token.RightParen) parser.advance();
  const parameters = parser.listUntil(Token.RightParen, parseParameter);
  parser.acceptWord("const");
  if (parser.atWord("where")) {
    passOver(parser, "generics over interfaces are");
    skipUntil(parser, [Token.LeftBrace, Token.Semicolon]);
  }
  const suffixes = parseSuffixes(parser);
  const { generics } = parser;
  parser.generics = undefined;
  const body = parser.at(Token.LeftBrace) ? parseBlock(parser) : undefined;
  parser.generics = generics;
  if (body === undefined) parser.expect(Token.Semicolon);
  return { kind: "function", position, name, args, attributes, returns, parameters, suffixes, body };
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
  const { position } = type;
  // A definition needs no semicolon.
  if (type.definition && !(parser.at(Token.Word) && AFTER_NAME.includes(parser.peek(1).kind))) {
    parser.accept(Token.Semicolon);
    return { kind, position, attributes, type, declarators: [] };
  }
  if ((type.name === "let" || type.name === "var") && parser.peek(1).kind === Token.Colon) {
    const named = parser.expectName();
    parser.advance();
    const given = { ...parseType(parser), modifiers: type.modifiers };
    const declarators = [parseDeclarator(parser, named)];
    parser.expect(Token.Semicolon);
    return { kind, position, attributes, type: given, declarators };
  }
  const declarators = parser.listUntil(Token.Semicolon, () => parseDeclarator(parser, parser.expectQualifiedName()));
  if (kind === "typedef") for (const { name } of declarators) parser.vocabulary.typeNames.add(name);
  return { kind, position, attributes, type, declarators };
}

const AFTER_NAME = [Token.Semicolon, Token.Comma, Token.Equal, Token.LeftBracket, Token.Colon];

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
