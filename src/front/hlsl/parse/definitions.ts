// Reading the definitions of types: structs, interfaces, enumerations, extensions and templates.

import type { Position } from "../../../core/source/sources.ts";
import { Token } from "../../preprocess/tokens.ts";
import {
  type AbstractTypeSyntax,
  type EnumSyntax,
  type ExpressionSyntax,
  type ExtensionSyntax,
  NO_GENERICS,
  NONE,
  type StructSyntax,
  Syntax,
  type TemplateSyntax,
} from "../syntax/nodes.ts";
import { parseAlias, parseBraces, parseTyped } from "./declarations.ts";
import { parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { parseAttributes } from "./suffixes.ts";
import { Keyword } from "./tokens.ts";
import {
  type Prefix,
  parseArguments,
  parseBareType,
  parseBound,
  parseConstraints,
  parseGenerics,
  parsePrefix,
} from "./types.ts";

/** From the keyword on. Without a body, `struct S` only names the type. */
export function parseDefinition(parser: Parser, prefix: Prefix): StructSyntax | EnumSyntax {
  const { keyword } = parser;
  const start = parser.advance();
  if (keyword === Keyword.Enum) return parseEnum(parser, prefix, start);
  // As in `struct [raypayload] Hit`.
  const attributes = [...prefix.attributes, ...parseAttributes(parser)];
  const name = parser.isNameAt(0) ? parser.expectName() : "";
  const specializes = parser.at(Token.Less) && !parser.isSlang ? parseArguments(parser) : undefined;
  const parameters = parseGenerics(parser, prefix.generics);
  const bases = parseBases(parser);
  const generics = parseConstraints(parser, parameters);
  const members = parser.at(Token.LeftBrace) || name === "" ? parseBraces(parser) : undefined;
  return {
    kind: Syntax.Struct,
    position: start,
    name,
    attributes,
    modifiers: prefix.modifiers,
    generics,
    isInterface: keyword === Keyword.Interface,
    specializes,
    bases,
    members,
  };
}

function parseBases(parser: Parser): ExpressionSyntax[] {
  const bases: ExpressionSyntax[] = [];
  for (let separator = Token.Colon; parser.accept(separator); separator = Token.Comma) bases.push(parseBound(parser));
  return bases;
}

function parseEnum(parser: Parser, { attributes, modifiers }: Prefix, position: Position): EnumSyntax {
  const isScoped = parser.keyword === Keyword.Struct && parser.accept(Token.Word);
  const name = parser.isNameAt(0) ? parser.expectName() : "";
  const bases = parseBases(parser);
  const parseCase = (): EnumSyntax["cases"][number] => {
    parseAttributes(parser);
    return {
      position: parser.position,
      name: parser.expectName(),
      value: parser.accept(Token.Equal) ? parseConditional(parser) : undefined,
    };
  };
  const cases = parser.accept(Token.LeftBrace) ? parser.listUntil(Token.RightBrace, parseCase) : NONE;
  return { kind: Syntax.Enum, position, name, attributes, modifiers, generics: NO_GENERICS, isScoped, bases, cases };
}

export function parseExtension(parser: Parser, prefix: Prefix): ExtensionSyntax {
  const position = parser.advance();
  const parameters = parseGenerics(parser, prefix.generics);
  const target = parseBareType(parser);
  const bases = parseBases(parser);
  const generics = parseConstraints(parser, parameters);
  return {
    kind: Syntax.Extension,
    position,
    name: "",
    attributes: prefix.attributes,
    modifiers: prefix.modifiers,
    generics,
    target,
    bases,
    members: parseBraces(parser),
  };
}

export function parseAbstractType(parser: Parser, { attributes, modifiers }: Prefix): AbstractTypeSyntax {
  const kind = parser.atWord("type_param") ? Syntax.TypeParameter : Syntax.AssociatedType;
  parser.advance();
  const { position, name } = parser.expectNamed();
  parser.vocabulary.typeNames.add(name);
  const bases = parseBases(parser);
  const generics = parseConstraints(parser, NO_GENERICS);
  parser.expect(Token.Semicolon);
  return { kind, position, name, attributes, modifiers, generics, bases };
}

export function parseTemplate(parser: Parser, outer: Prefix): TemplateSyntax {
  parser.advance();
  const { parameters } = parseGenerics(parser, NO_GENERICS);
  const prefix = parsePrefix(parser, outer);
  const read = parser.atWord("using") ? parseAlias(parser, prefix) : parseTyped(parser, prefix, true);
  if (read.kind === Syntax.Using) return parser.fail("'='");
  const isStruct = read.kind === Syntax.Variables && read.declarators.length === 0;
  const declaration = isStruct && read.type.base.kind === Syntax.Struct ? read.type.base : read;
  const { position, name } =
    declaration.kind === Syntax.Variables ? (declaration.declarators[0] ?? parser.fail("a name")) : declaration;
  parser.vocabulary.genericNames.add(name);
  return { kind: Syntax.Template, position, name, parameters, declaration };
}
