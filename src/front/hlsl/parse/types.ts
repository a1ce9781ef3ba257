// Reading types, their modifiers, and the parameters and constraints of generics.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Primitive } from "../../../core/tree/modes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Token } from "../../preprocess/tokens.ts";
import { INPUT_PRIMITIVES, MODIFIER_WORDS, Modifier } from "../syntax/modifiers.ts";
import {
  type AttributeSyntax,
  type ConstraintSyntax,
  type ExpressionSyntax,
  type GenericParameterSyntax,
  type GenericsSyntax,
  type LayoutSyntax,
  NO_GENERICS,
  NONE,
  nameSyntax,
  Syntax,
  type TypeSyntax,
  typeSyntax,
} from "../syntax/nodes.ts";
import { parseDefinition } from "./definitions.ts";
import { continueConditional, continuePostfix, parseAssignment, parseConditional } from "./expressions.ts";
import { endOfType, isModifierAt, isSeparatorAt } from "./lookahead.ts";
import type { Parser } from "./parser.ts";
import { parseAttributes, parseCallLikeModifier, parseLayout } from "./suffixes.ts";
import { Keyword } from "./tokens.ts";

/** What has been read of a declaration before its type or its keyword. */
export interface Prefix {
  readonly attributes: readonly AttributeSyntax[];
  readonly modifiers: Modifier;
  readonly layout: readonly LayoutSyntax[];
  readonly primitive: Primitive | undefined;
  /** Of `__generic<...>`. */
  readonly generics: GenericsSyntax;
}

export const NO_PREFIX: Prefix = {
  attributes: NONE,
  modifiers: Modifier.None,
  layout: NONE,
  primitive: undefined,
  generics: NO_GENERICS,
};

/** Slang's core modules spell these attributes as modifiers. */
const CALL_LIKE_MODIFIER =
  /^__(intrinsic_op|intrinsic_type|target_intrinsic|specialized_for_target|glsl_extension|glsl_version|spirv_version|cuda_sm_version|implicit_conversion)$/;

/** `outer` is what has been read of it already. */
export function parsePrefix(parser: Parser, outer = NO_PREFIX): Prefix {
  if (parser.keyword === Keyword.Name) return outer;
  let { attributes, modifiers, layout, primitive, generics } = outer;
  while (parser.keywordAt(0) !== Keyword.Name) {
    const next = parser.kindAt(1);
    if (
      isModifierAt(parser, 0) ||
      (parser.keyword === Keyword.Modifier && next === Token.LeftBracket && parser.kindAt(2) === Token.Word)
    ) {
      const { text } = parser;
      modifiers |= MODIFIER_WORDS.get(text) ?? Modifier.None;
      primitive = INPUT_PRIMITIVES.get(text) ?? primitive;
      if (modifiers & Modifier.Visibility) parser.unit.hasAccessControl = true;
      parser.advance();
    } else if (parser.at(Token.LeftBracket)) attributes = [...attributes, ...parseAttributes(parser)];
    else if (next === Token.LeftParen && parser.atWord("layout")) layout = [...layout, ...parseLayout(parser)];
    else if (CALL_LIKE_MODIFIER.test(parser.text)) attributes = [...attributes, parseCallLikeModifier(parser)];
    else if (next === Token.Less && parser.acceptWord("__generic")) generics = parseGenerics(parser, NO_GENERICS);
    else break;
  }
  return { attributes, modifiers, layout, primitive, generics };
}

export function parseType(parser: Parser): TypeSyntax {
  return parseTypeAfter(parser, parsePrefix(parser));
}

export function parseTypeAfter(parser: Parser, prefix: Prefix): TypeSyntax {
  const { position, pragmaOrder } = parser;
  const base = parser.atTwoNames()
    ? nameSyntax(position, parser.expectName())
    : atDefinition(parser)
      ? parseDefinition(parser, prefix)
      : parseBareType(parser);
  // As in C, `float const x`.
  const modifiers =
    prefix.modifiers |
    (parser.keyword === Keyword.ReservedModifier && parser.acceptWord("const") ? Modifier.Const : Modifier.None);
  return {
    kind: Syntax.Type,
    position,
    base,
    modifiers,
    layout: prefix.layout,
    primitive: prefix.primitive,
    pragmaOrder,
  };
}

function atDefinition(parser: Parser): boolean {
  const { keyword } = parser;
  return (
    keyword === Keyword.Struct ||
    ((keyword === Keyword.Enum || keyword === Keyword.Interface) && parser.kindAt(1) !== Token.Semicolon)
  );
}

/** The type of a cast, which may have dimensions as a declarator has them. */
export function parseArrayType(parser: Parser): TypeSyntax {
  const type = parseType(parser);
  return parseDimensions(parser).reduceRight<TypeSyntax>(
    (base, length) => typeSyntax({ kind: Syntax.Index, position: type.position, base, args: length ? [length] : NONE }),
    type,
  );
}

/** A type without modifiers. */
export function parseBareType(parser: Parser): ExpressionSyntax {
  const { position } = parser;
  if (parser.isSlang && parser.kindAt(1) === Token.Word && (parser.atWord("each") || parser.atWord("expand"))) {
    const word = parser.atWord("each") ? "each" : "expand";
    return { kind: Syntax.Prefixed, position: parser.advance(), word, operand: parseBareType(parser) };
  }
  if (parser.isSlang && parser.acceptWord("functype")) return parseFunctionType(parser, position);
  if (!parser.isNameAt(0) && !parser.at(Token.ColonColon)) parser.fail("a type");
  let type: ExpressionSyntax = nameSyntax(position, parser.at(Token.ColonColon) ? "" : parser.expectName());
  for (;;) {
    if (parser.at(Token.Less)) type = parseApplication(parser, type);
    if (!isSeparatorAt(parser, 0)) break;
    parser.advance();
    if (parser.kindAt(1) === Token.Word) parser.acceptWord("template");
    type = { kind: Syntax.Member, position, base: type, name: parser.expectName() };
  }
  for (let depth = 0; parser.isSlang && depth < Limit.Nesting; depth++) {
    if (parser.accept(Token.Star)) type = { kind: Syntax.Pointer, position, base: type };
    else if (parser.accept(Token.LeftBracket))
      type = { kind: Syntax.Index, position, base: type, args: parser.listUntil(Token.RightBracket, parseAssignment) };
    else break;
  }
  return type;
}

function parseFunctionType(parser: Parser, position: Position): ExpressionSyntax {
  parser.enter();
  parser.expect(Token.LeftParen);
  const parameters = parser.listUntil(Token.RightParen, parseType);
  if (!parser.acceptArrow(Token.Minus)) parser.fail("'->'");
  const result = parseType(parser);
  parser.leave();
  return { kind: Syntax.FunctionType, position, parameters, result };
}

/** A type, or several interfaces joined by `&`. */
export function parseBound(parser: Parser): ExpressionSyntax {
  return continueBound(parser, parseType(parser));
}

export function continueBound(parser: Parser, first: TypeSyntax): ExpressionSyntax {
  let left: ExpressionSyntax = first;
  while (parser.at(Token.Ampersand))
    left = {
      kind: Syntax.Binary,
      position: parser.advance(),
      operator: Operator.BitAnd,
      left,
      right: parseType(parser),
    };
  return left;
}

export function parseApplication(parser: Parser, base: ExpressionSyntax): ExpressionSyntax {
  return { kind: Syntax.Apply, position: base.position, base, args: parseArguments(parser) };
}

/** Those in angle brackets. */
export function parseArguments(parser: Parser): ExpressionSyntax[] {
  const args: ExpressionSyntax[] = [];
  parser.enter();
  do {
    parser.advance();
    if (!parser.at(Token.Greater) && !parser.at(Token.ShiftRight)) args.push(parseArgument(parser));
  } while (parser.at(Token.Comma));
  parser.leave();
  parser.closeAngle();
  return args;
}

const AFTER_ARGUMENT = [Token.Comma, Token.Greater, Token.ShiftRight];

/** What starts as a type would may go on as a value, as `N + 1` and `f(2)` do. */
export function parseArgument(parser: Parser): ExpressionSyntax {
  const isProduct = parser.kindAt(1) === Token.Star && !AFTER_ARGUMENT.includes(parser.kindAt(2));
  if (!parser.at(Token.Word) || parser.keyword === Keyword.Boolean || isProduct || parser.atWord("sizeof"))
    return parseConditional(parser, true);
  return continueConditional(parser, continuePostfix(parser, parseType(parser)), true);
}

export function parseDimensions(parser: Parser): readonly (ExpressionSyntax | undefined)[] {
  if (!parser.at(Token.LeftBracket)) return NONE;
  const dimensions: (ExpressionSyntax | undefined)[] = [];
  while (parser.accept(Token.LeftBracket)) {
    parser.enter();
    dimensions.push(parser.at(Token.RightBracket) ? undefined : parseConditional(parser));
    parser.expect(Token.RightBracket);
  }
  for (const _ of dimensions) parser.leave();
  return dimensions;
}

/** `<typename T, int N = 3>` or `<T : IFoo, let N : int>`, if it comes next; otherwise what was given `earlier`. */
export function parseGenerics(parser: Parser, earlier: GenericsSyntax): GenericsSyntax {
  if (!parser.accept(Token.Less)) return earlier;
  const parameters: GenericParameterSyntax[] = [];
  const constraints: ConstraintSyntax[] = [];
  while (!parser.at(Token.Greater)) {
    const isLet = parser.acceptWord("let");
    const isPack = parser.acceptWord("each");
    const isBare =
      parser.acceptWord("typename") || parser.acceptWord("class") || parser.kindAt(endOfType(parser, 0)) !== Token.Word;
    let type = isBare ? undefined : parseType(parser);
    const { position } = parser;
    const name = parser.isSlang || parser.at(Token.Word) ? parser.expectName() : "";
    if (parser.accept(Token.Colon)) {
      if (isLet) type = parseType(parser);
      else
        constraints.push({
          relation: "conforms",
          subject: nameSyntax(position, name),
          bound: parseBound(parser),
          isOptional: false,
        });
    } else if (isLet) type ??= typeSyntax(nameSyntax(position, "int"));
    if (type === undefined) parser.vocabulary.typeNames.add(name);
    parameters.push({
      position,
      name,
      type,
      isPack,
      fallback: parser.accept(Token.Equal) ? parseArgument(parser) : undefined,
    });
    if (!parser.accept(Token.Comma)) break;
  }
  parser.closeAngle();
  return { parameters, constraints };
}

/** Adds any `where` clauses that come next. */
export function parseConstraints(parser: Parser, generics: GenericsSyntax): GenericsSyntax {
  if (!parser.atWord("where")) return generics;
  const constraints = [...generics.constraints];
  while (parser.acceptWord("where")) {
    const isOptional = parser.kindAt(1) === Token.Word && parser.acceptWord("optional");
    const isCount = parser.atWord("countof");
    const subject = isCount ? continuePostfix(parser, parseBareType(parser)) : parseBareType(parser);
    if (parser.accept(Token.EqualEqual))
      constraints.push({
        relation: "equals",
        subject,
        bound: isCount ? parseArgument(parser) : parseType(parser),
        isOptional,
      });
    else if (parser.accept(Token.LeftParen)) {
      constraints.push({ relation: "converts", subject: parseType(parser), bound: subject, isOptional });
      parser.expect(Token.RightParen);
      parser.acceptWord("implicit");
    } else {
      parser.expect(Token.Colon);
      do constraints.push({ relation: "conforms", subject, bound: parseBound(parser), isOptional });
      while (parser.accept(Token.Comma));
    }
  }
  return { parameters: generics.parameters, constraints };
}
