// Reading the definitions of structs, enumerations and templates.

import type { Position } from "../../../core/source/sources.ts";
import { Token } from "../../preprocess/tokens.ts";
import type {
  FunctionSyntax,
  TemplateParameterSyntax,
  TemplateSyntax,
  TypeSyntax,
  VariablesSyntax,
} from "../syntax.ts";
import { parseBraces, parseMember } from "./declarations.ts";
import { parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { passOver } from "./passing.ts";
import { parseAttributes } from "./suffixes.ts";
import { namedType, parseType, parseTypeArgument, parseTypeArguments } from "./types.ts";

/** From the keyword on. Without a body, `struct S` only names the type. */
export function parseDefinition(parser: Parser): TypeSyntax {
  const { position, text: keyword } = parser.current;
  parser.advance();
  if (keyword === "enum") return parseEnum(parser, position);
  // As in `struct [raypayload] Hit`.
  parseAttributes(parser);
  const named = { position, name: parser.isName(parser.current) ? parser.expectName().name : "" };
  const type = namedType(named, parser.at(Token.Less) && !parser.isSlang ? parseTypeArguments(parser) : undefined);
  if (parser.at(Token.Less)) parser.generics = parseTemplateParameters(parser);
  const { generics } = parser;
  const bases: TypeSyntax[] = [];
  for (let separator = Token.Colon; parser.accept(separator); separator = Token.Comma) bases.push(parseType(parser));
  if (named.name !== "" && bases.length === 0 && !parser.at(Token.LeftBrace)) return type;
  parser.generics = undefined;
  const members = parseBraces(parser, parseMember);
  parser.generics = generics;
  return { ...type, definition: { ...named, kind: keyword === "interface" ? keyword : "struct", bases, members } };
}

function parseEnum(parser: Parser, position: Position): TypeSyntax {
  const isScoped = parser.acceptWord("class") || parser.acceptWord("struct");
  const named = { position, name: parser.isName(parser.current) ? parser.expectName().name : "" };
  const underlying = parser.accept(Token.Colon) ? parseType(parser) : undefined;
  if (!parser.accept(Token.LeftBrace)) return namedType(named);
  const values = parser.listUntil(Token.RightBrace, () => ({
    ...parser.expectName(),
    value: parser.accept(Token.Equal) ? parseConditional(parser) : undefined,
  }));
  return { ...namedType(named), definition: { ...named, kind: "enum", isScoped, underlying, values } };
}

/** `<typename T, int N = 3>`, or in Slang `<T, let N : int>`. */
export function parseTemplateParameters(parser: Parser): TemplateParameterSyntax[] {
  parser.expect(Token.Less);
  return parser.listUntil(Token.Greater, () => {
    const isLet = parser.acceptWord("let");
    const isType = parser.acceptWord("typename") || parser.acceptWord("class") || parser.peek(1).kind !== Token.Word;
    let type = isType ? undefined : parseType(parser);
    const named = parser.expectName();
    if (parser.at(Token.Colon) && !isLet) {
      passOver(parser, "generics over interfaces are");
      parser.advance();
      do parseType(parser);
      while (parser.accept(Token.Ampersand));
    }
    if (parser.accept(Token.Colon)) type = parseType(parser);
    if (type === undefined) parser.vocabulary.typeNames.add(named.name);
    return { ...named, type, fallback: parser.accept(Token.Equal) ? parseTypeArgument(parser) : undefined };
  });
}

export function templateOf(
  { vocabulary }: Parser,
  parameters: readonly TemplateParameterSyntax[],
  declaration: VariablesSyntax | FunctionSyntax,
): TemplateSyntax {
  const { position, name } =
    declaration.kind === "function" ? declaration : (declaration.declarators[0] ?? declaration.type);
  vocabulary.templateNames.add(name);
  return { kind: "template", position, name, parameters, declaration };
}
