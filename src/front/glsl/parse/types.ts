// Reading types: their names, array dimensions, struct definitions and the members of structs and blocks.

import { Limit } from "../../../core/source/limits.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { type ArrayLength, arrayLength, type Type, TypeKind, UNSIZED } from "../../../core/types/type.ts";
import { Token } from "../../preprocess/tokens.ts";
import { checkArrayLength, withDimensions } from "../check/arrays.ts";
import { type Declarator, type MemberDeclaration, noQualifiers } from "../check/declared.ts";
import { instantiate, type TypeArguments } from "../check/extended-types.ts";
import { declareInlineReference } from "../check/heaps.ts";
import { lookUp, reportUnknownType, useUnknownType } from "../check/names.ts";
import { checkMember, defineStruct } from "../check/structs.ts";
import { Word } from "../language/keywords.ts";
import { parseConditional, parseConstructor, parseUnary } from "./expressions.ts";
import { NOT_A_KEYWORD, type Parser } from "./parser.ts";
import { parseQualifiers } from "./qualifiers.ts";
import { recovering } from "./recovery.ts";
import { parseSpirvType } from "./spirv.ts";

const NO_DIMENSIONS: readonly ArrayLength[] = [];

export function atType(parser: Parser): boolean {
  const { word } = parser.keyword;
  return word === Word.Name ? declaredType(parser) !== undefined : word === Word.Type || word === Word.Struct;
}

export function declaredType(parser: Parser): Type | undefined {
  const symbol =
    parser.token === Token.Word && parser.keyword === NOT_A_KEYWORD
      ? lookUp(parser.context, parser.tokens.name)
      : undefined;
  return symbol?.kind === SymbolKind.Type ? symbol.type : undefined;
}

/** A type, with any dimensions that follow it. */
export function parseType(parser: Parser): Type {
  const element = parser.keyword.word === Word.Struct ? parseStruct(parser) : parseTypeName(parser);
  return parser.token === Token.LeftBracket
    ? withDimensions(parser.context, parser.position, element, parseDimensions(parser))
    : element;
}

function parseTypeName(parser: Parser): Type {
  const { context, keyword, position } = parser;
  const type = keyword.type ?? declaredType(parser);
  if (type === undefined) return parseUnknownType(parser);
  if (context.recovery.isNeeded) context.recovery.noteType(type);
  const isExtended = type.kind === TypeKind.Extended;
  if (isExtended && type.family === "spirv_type") return parseSpirvType(parser);
  if (keyword.needs !== undefined) parser.requireKeyword();
  context.options.observer?.typeUsed(position, type);
  parser.advance();
  if (parser.token !== Token.Less && !(isExtended && type.parameters.length === 0)) return type;
  return instantiate(parser.context, position, type, parseTypeArguments(parser));
}

/** Only if a name follows was it meant as a type, and the declaration is then worth reading. */
function parseUnknownType(parser: Parser): Type {
  const { context, position } = parser;
  const { name } = parser.tokens;
  if (!parser.atName()) parser.fail("a type");
  if (parser.recovers) parser.advance();
  if (parser.recovers && parser.atName()) return useUnknownType(context, position, name);
  reportUnknownType(context, position, name);
  return parser.giveUp();
}

/** The angle brackets, if there are any. A number with a binary operator in it must be in parentheses. */
function parseTypeArguments(parser: Parser): TypeArguments {
  let component: Type | undefined;
  const values: Expression[] = [];
  if (!parser.accept(Token.Less)) return { component, values };
  parser.enter();
  if (atType(parser)) {
    component = parseType(parser);
    if (parser.at(Token.LeftParen)) {
      parser.pending = parseConstructor(parser, component);
      component = undefined;
    }
  }
  if (component === undefined) values.push(parseUnary(parser));
  while (parser.accept(Token.Comma)) values.push(parseUnary(parser));
  parser.leave();
  parser.expect(Token.Greater);
  return { component, values };
}

/** Any number of `[]` and `[size]`, outermost first. */
export function parseDimensions(parser: Parser): readonly ArrayLength[] {
  if (parser.token !== Token.LeftBracket) return NO_DIMENSIONS;
  const dimensions: ArrayLength[] = [];
  while (parser.at(Token.LeftBracket)) {
    const position = parser.advance();
    if (dimensions.length >= Limit.StructDepth) {
      parser.context.diagnostics.fatal(position, "limit", `an array has more than ${Limit.StructDepth} dimensions`);
    }
    const isUnsized = parser.at(Token.RightBracket);
    dimensions.push(isUnsized ? arrayLength(UNSIZED) : checkArrayLength(parser.context, parseConditional(parser)));
    parser.expect(Token.RightBracket);
  }
  return dimensions;
}

/** A name that is being declared, and its dimensions. */
export function parseDeclarator(parser: Parser): Declarator {
  const { position } = parser;
  return { position, name: parser.expectName(), dimensions: parseDimensions(parser) };
}

function parseStruct(parser: Parser): Type {
  const position = parser.advance();
  const declarator = parser.at(Token.LeftBrace) ? undefined : { position: parser.position, name: parser.expectName() };
  const { errorCount } = parser.context.diagnostics;
  const type = defineStruct(parser.context, position, declarator, parseMembers(parser));
  if (parser.context.diagnostics.errorCount > errorCount) parser.context.recovery.addDamaged(type);
  parser.advance();
  return type;
}

/** The braces of a struct or block. It stops at the closing one. */
export function parseMembers(parser: Parser): MemberDeclaration[] {
  const members: MemberDeclaration[] = [];
  parser.expect(Token.LeftBrace);
  parser.enter();
  const parseLine = (): void => parseMemberLine(parser, members);
  do recovering(parser, parseLine);
  while (parser.token !== Token.RightBrace);
  parser.leave();
  // The whole is checked next.
  const { recovery } = parser.context;
  if (recovery.isNeeded) for (const { member } of members) recovery.noteType(member.type);
  return members;
}

function parseMemberLine(parser: Parser, members: MemberDeclaration[]): void {
  const { context } = parser;
  let qualifiers = parseQualifiers(parser);
  if (parser.keyword.word === Word.Struct) {
    context.diagnostics.error(parser.position, "bad-type", "a struct cannot be defined inside a struct or block");
  }
  let type: Type;
  if (parser.token === Token.LeftBrace && context.dialect.isOn("GL_EXT_structured_descriptor_heap")) {
    type = declareInlineReference(context, qualifiers, parseMembers(parser));
    qualifiers = noQualifiers(parser.advance());
  } else type = parseType(parser);
  do members.push(checkMember(context, qualifiers, type, parseDeclarator(parser)));
  while (parser.accept(Token.Comma));
  parser.expect(Token.Semicolon);
}
