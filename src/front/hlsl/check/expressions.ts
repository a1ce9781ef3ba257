// From the syntax of an expression to checked code.

import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { stringConstant } from "../../../core/types/constant.ts";
import { nearestHalf } from "../../../spirv/builder/float-bits.ts";
import { compositeExpr, constantExpr, type Expr, errorExpr, Form, intrinsicExpr } from "../program/code.ts";
import { quote } from "../program/spelling.ts";
import { BOOL_TY, ERROR_TY, FLOAT_TY, familyOf, LIST_TY, STRING_TY, scalarTy, UINT_TY } from "../program/terms.ts";
import {
  type BinarySyntax,
  type ExpressionSyntax,
  type LiteralSyntax,
  NONE,
  type PrefixedSyntax,
  Syntax,
  type TypeTestSyntax,
} from "../syntax/nodes.ts";
import { namedVariable } from "./access.ts";
import { checkAssembly } from "./assembly.ts";
import { checkArguments, checkCall } from "./calls.ts";
import { cast } from "./constructors.ts";
import type { Context } from "./context.ts";
import { contentOf } from "./conversions.ts";
import { isHandle, throughHandle } from "./descriptors.ts";
import { checkLambda } from "./lambdas.ts";
import { libraryType } from "./library.ts";
import { findPlainVariable, Want } from "./lookup.ts";
import { asValue, lookUpName, Meant, meaningOf, memberMeaning } from "./names.ts";
import { checkBinary, checkConditional, checkUnary } from "./operators.ts";
import { packMeaning, tupleOf } from "./packs.ts";
import { checkAssignment } from "./places.ts";
import { checkAddress } from "./pointers.ts";
import { checkTry } from "./throwing.ts";
import { completeType, resolveType } from "./types.ts";

/** It may be a list in braces, which the caller is to convert. */
export function checkExpression(cx: Context, syntax: ExpressionSyntax): Expr {
  switch (syntax.kind) {
    case Syntax.Name: {
      const plain = findPlainVariable(cx, syntax.name);
      if (plain !== undefined) return namedVariable(cx, syntax.position, plain);
      return asValue(cx, lookUpName(cx, syntax.position, syntax.name, Want.Any), syntax);
    }
    case Syntax.Member:
      return asValue(cx, memberMeaning(cx, syntax, Want.Any), syntax);
    case Syntax.Literal:
      return checkLiteral(cx, syntax, false);
    case Syntax.Binary:
      return checkChain(cx, syntax);
    case Syntax.Call:
      return checkCall(cx, syntax);
    case Syntax.Assign:
      return checkAssignment(
        cx,
        syntax.position,
        syntax.operator,
        checkValue(cx, syntax.left),
        checkExpression(cx, syntax.right),
      );
    case Syntax.Unary: {
      const { operator, operand } = syntax;
      const isNegated = operator === Operator.Negate && operand.kind === Syntax.Literal;
      return checkUnary(
        cx,
        syntax.position,
        operator,
        isNegated ? checkLiteral(cx, operand, true) : checkValue(cx, operand),
      );
    }
    case Syntax.Conditional:
      return checkConditional(
        cx,
        syntax.position,
        checkValue(cx, syntax.condition),
        checkExpression(cx, syntax.whenTrue),
        checkExpression(cx, syntax.whenFalse),
      );
    case Syntax.Cast:
      return cast(cx, syntax.position, resolveType(cx, syntax.type).type, checkExpression(cx, syntax.operand));
    case Syntax.String:
      return constantExpr(syntax.position, STRING_TY, stringConstant(syntax.text));
    case Syntax.List:
      return syntax.isTuple
        ? tupleOf(cx, syntax.position, checkArguments(cx, syntax.items))
        : compositeExpr(Form.List, syntax.position, LIST_TY, checkArguments(cx, syntax.items));
    case Syntax.TypeTest:
      return checkTypeTest(cx, syntax);
    case Syntax.Lambda:
      return checkLambda(cx, syntax);
    case Syntax.Assembly:
      return checkAssembly(cx, syntax);
    case Syntax.Prefixed:
      if (syntax.word !== "each" && syntax.word !== "expand") return checkPrefixed(cx, syntax);
      return asValue(cx, packMeaning(cx, syntax, Want.Any), syntax);
    default:
      return asValue(cx, meaningOf(cx, syntax, Want.Any), syntax);
  }
}

/** Where a list cannot stand. */
export function checkValue(cx: Context, syntax: ExpressionSyntax): Expr {
  const node = checkExpression(cx, syntax);
  return node.kind === Form.List
    ? cx.error(node.position, "bad-initializer", "a list in braces can only initialize or be assigned")
    : node;
}

function checkLiteral({ dialect }: Context, { position, basic, value, text }: LiteralSyntax, isNegated: boolean): Expr {
  if (basic === Basic.Float)
    return constantExpr(position, FLOAT_TY, [value], !text.endsWith("f") && !text.endsWith("F"));
  if (basic === Basic.Float16 && !dialect.hasNarrowHalf) return constantExpr(position, FLOAT_TY, [value]);
  if (basic === Basic.Float16 && !dialect.quirks.fixesLiteralTypes)
    return constantExpr(position, scalarTy(basic), [nearestHalf(Number(value))]);
  // The scanner has let it wrap, as glslang does. The least `int` can only be written as a negation.
  if (
    basic !== Basic.Int ||
    value >= 0 ||
    dialect.quirks.wrapsLargeLiterals ||
    (isNegated && (!dialect.widensLargeLiterals || value === -(2 ** 31)))
  ) {
    return constantExpr(position, scalarTy(basic), [value], basic === Basic.Int);
  }
  const unsigned = Number(value) >>> 0;
  return dialect.widensLargeLiterals && text[0] !== "0"
    ? constantExpr(position, scalarTy(Basic.Int64), [BigInt(unsigned)])
    : constantExpr(position, UINT_TY, [unsigned]);
}

/** Goes down the left of `a + b + c + ...` with a loop, since such a chain may have any length. */
function checkChain(cx: Context, last: BinarySyntax): Expr {
  if (last.left.kind !== Syntax.Binary)
    return checkBinary(cx, last.position, last.operator, checkValue(cx, last.left), checkValue(cx, last.right));
  const chain: BinarySyntax[] = [];
  let first: ExpressionSyntax = last;
  for (; first.kind === Syntax.Binary; first = first.left) chain.push(first);
  let node = checkValue(cx, first);
  for (let i = chain.length - 1; i >= 0; i--)
    node = checkBinary(cx, chain[i].position, chain[i].operator, node, checkValue(cx, chain[i].right));
  return node;
}

function checkPrefixed(cx: Context, { position, word, operand }: PrefixedSyntax): Expr {
  if (word === "try") return checkTry(cx, position, operand);
  const value = checkValue(cx, operand);
  if (value.type === ERROR_TY) return value;
  if (word === "no_diff") return cx.scope.function ? intrinsicExpr(position, value.type, word, [value]) : value;
  if (word === "*" && isHandle(value.type)) return throughHandle(cx, value);
  if (word === "*")
    return familyOf(value.type) === "pointer"
      ? contentOf(value)
      : cx.error(position, "bad-operands", `'*' cannot be applied to ${quote(value)}`);
  return checkAddress(cx, position, value);
}

/** `x is T`, `T is U` and `x as T`. */
function checkTypeTest(cx: Context, { position, word, operand, type: syntax }: TypeTestSyntax): Expr {
  const meaning = completeType(cx, meaningOf(cx, operand, Want.Any));
  const args = meaning.kind === Meant.Type && word === "is" ? NONE : [asValue(cx, meaning, operand)];
  const own = args[0]?.type ?? (meaning.kind === Meant.Type ? meaning.written.type : ERROR_TY);
  const { type } = resolveType(cx, syntax);
  if (own === ERROR_TY || type === ERROR_TY) return errorExpr(position);
  return cx.pending(position, word === "is" ? BOOL_TY : libraryType(cx, "Optional", [type]), word, args, [own, type]);
}
