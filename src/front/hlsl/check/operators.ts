// Checking operators. The built-in ones all work by component, `*` of two matrices and the comparisons too.

import type { Position } from "../../../core/source/sources.ts";
import { isComparison, isShift, isStep, Operator, spellings } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral, traits } from "../../../core/types/basic.ts";
import { componentCount } from "../../../core/types/queries.ts";
import {
  binaryExpr,
  conditionalExpr,
  constantExpr,
  convertExpr,
  type Expr,
  errorExpr,
  Form,
  intExpr,
  intrinsicExpr,
  unaryExpr,
} from "../program/code.ts";
import { isBitwise, isEquality, isLogical, isSingle } from "../program/numerics.ts";
import { quote } from "../program/spelling.ts";
import {
  BOOL_TY,
  componentOf,
  ERROR_TY,
  familyOf,
  INT_TY,
  isParameterGroup,
  Kind,
  LIST_TY,
  scalarTy,
  type Ty,
  vectorTy,
} from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { callFunctions, candidatesOf, chooseFunction, finishCall } from "./calls.ts";
import { evaluate, integerOf } from "./constants.ts";
import { type Context, type Found, hasError } from "./context.ts";
import { asNumber, asOperand, contentOf, conversionCost, convert, isSameTy } from "./conversions.ts";
import { isHandle } from "./descriptors.ts";
import { membersNamed } from "./facets.ts";
import { glslBinary, hasGlslNames } from "./glsl.ts";
import { foundInLibrary, isLibraryType } from "./library.ts";
import { findIn, lookUp, Want } from "./lookup.ts";
import { functionsMeaning } from "./names.ts";
import { adaptLiteral, commonType, isLiteral, isNumber } from "./numbers.ts";
import { reportChoice } from "./overloads.ts";
import { requireAssignable } from "./places.ts";

export function checkUnary(cx: Context, position: Position, operator: Operator, given: Expr): Expr {
  const spelling = spellings[operator];
  if (isStep(operator) && isLibraryType(given.type, "Atomic")) return stepAtomic(cx, position, operator, given);
  const call = given.type.numeric ? undefined : callOperator(cx, position, spelling, [given]);
  if (call !== undefined || given.type === ERROR_TY) return call ?? given;
  if (isStep(operator)) return checkStep(cx, position, operator, given);
  const operand =
    familyOf(given.type) === "pointer" && operator === Operator.LogicalNot
      ? convertExpr(given, BOOL_TY)
      : asNumber(cx, given);
  const { type } = operand;
  const basic = componentOf(type).numeric?.basic;
  if (!isNumber(cx, type) || (operator === Operator.Complement && basic !== undefined && isFloating(basic))) {
    return cx.error(position, "bad-operands", `'${spelling}' cannot be applied to ${quote(given)}`);
  }
  const component = operator === Operator.LogicalNot ? BOOL_TY : basic === Basic.Bool ? INT_TY : undefined;
  const converted = component ? convertExpr(operand, cx.terms.withComponent(type, component)) : operand;
  const node = unaryExpr(position, converted.type, operator, converted, isLiteral(converted));
  return operator === Operator.Complement && given.type.kind === Kind.Enum && cx.dialect.isSlang
    ? convertExpr(node, given.type)
    : node;
}

/** The methods give the old value. */
function stepAtomic(cx: Context, position: Position, operator: Operator, place: Expr): Expr {
  const isUp = operator === Operator.PreIncrement || operator === Operator.PostIncrement;
  const name = isUp ? "increment" : "decrement";
  const old = callFunctions(
    cx,
    functionsMeaning(position, name, membersNamed(cx, place.type, name), place, false),
    NONE,
  );
  if (operator === Operator.PostIncrement || operator === Operator.PostDecrement) return old;
  return checkBinary(cx, position, isUp ? Operator.Add : Operator.Subtract, old, intExpr(position, 1));
}

function checkStep(cx: Context, position: Position, operator: Operator, place: Expr): Expr {
  const { type } = place;
  if (!requireAssignable(cx, position, place)) return errorExpr(position);
  const isCounted = isNumber(cx, type)
    ? componentOf(type) !== BOOL_TY
    : familyOf(type) === "pointer" || type.kind === Kind.Enum;
  return isCounted
    ? unaryExpr(position, type, operator, place)
    : cx.error(position, "bad-operands", `'${spellings[operator]}' cannot be applied to this ${quote(place)}`);
}

export function checkBinary(cx: Context, position: Position, operator: Operator, left: Expr, right: Expr): Expr {
  const { type } = left;
  const asInGlsl = hasGlslNames(cx) ? glslBinary(cx, position, operator, left, right) : undefined;
  if (asInGlsl !== undefined) return asInGlsl;
  const whole = operator <= Operator.Divide ? plainResult(type, right.type) : undefined;
  if (whole !== undefined && !cx.checker.declarer.hasOperators)
    return binaryExpr(position, whole, operator, left, right, isLiteral(left) && isLiteral(right));
  if (type === ERROR_TY || right.type === ERROR_TY) return errorExpr(position);
  if (operator === Operator.Comma) return binaryExpr(position, right.type, operator, left, right);
  const spelling = spellings[operator];
  const call =
    type.numeric && right.type.numeric && !cx.checker.declarer.hasOperators
      ? undefined
      : callOperator(cx, position, spelling, [left, right]);
  if (call !== undefined) return call;
  if (isHandle(type) && type === right.type && isEquality(operator))
    return compareWhole(position, operator, asNumber(cx, left), asNumber(cx, right));
  const node =
    pointerBinary(cx, position, operator, left, right) ??
    builtInBinary(cx, position, operator, asNumber(cx, left), asNumber(cx, right), !cx.dialect.shortCircuits);
  if (node === undefined) return reportOperands(cx, position, spelling, left, right);
  return type.kind === Kind.Enum && type === right.type && isBitwise(operator) && cx.dialect.isSlang
    ? convertExpr(node, type)
    : node;
}

/** Most of a shader is arithmetic on numbers of one type, or on a vector and its scalar. Undefined for any other. */
function plainResult(left: Ty, right: Ty): Ty | undefined {
  const { scalar } = left;
  if (scalar === undefined || scalar !== right.scalar || scalar.basic === Basic.Bool) return undefined;
  if (left === right) return left;
  const whole = left.kind === Kind.Scalar ? right : right.kind === Kind.Scalar ? left : undefined;
  return whole?.numeric?.size === 1 ? undefined : whole;
}

export function reportOperands(cx: Context, position: Position, spelling: string, left: Expr, right: Expr): Expr {
  return cx.error(position, "bad-operands", `'${spelling}' cannot be applied to ${quote(left)} and ${quote(right)}`);
}

/** Undefined when the operands do not suit. */
export function builtInBinary(
  cx: Context,
  position: Position,
  operator: Operator,
  first: Expr,
  second: Expr,
  isEager: boolean,
): Expr | undefined {
  if (!isNumber(cx, first.type) || !isNumber(cx, second.type)) {
    const isWhole = isEquality(operator) && first.type.kind <= Kind.Tuple && isSameTy(first.type, second.type);
    return isWhole ? binaryExpr(position, BOOL_TY, operator, first, second) : undefined;
  }
  const { terms } = cx;
  const keepsTypes = isShift(operator) || isLogical(operator);
  const left = keepsTypes ? first : adaptLiteral(cx, first, second);
  const right = keepsTypes ? second : adaptLiteral(cx, second, first);
  const common = commonType(cx, left.type, right.type);
  if (common === undefined) return undefined;
  let component = isLogical(operator) ? BOOL_TY : componentOf(isShift(operator) ? left.type : common);
  if (
    component === BOOL_TY &&
    !isLogical(operator) &&
    !isEquality(operator) &&
    !(isBitwise(operator) && cx.dialect.isSlang && !isShift(operator))
  )
    component = INT_TY;
  if (
    isBitwise(operator) &&
    [component, componentOf(right.type)].some(({ numeric }) => numeric !== undefined && isFloating(numeric.basic))
  )
    return undefined;
  if (component === BOOL_TY && isBitwise(operator)) {
    const own =
      operator === Operator.BitAnd
        ? Operator.LogicalAnd
        : operator === Operator.BitOr
          ? Operator.LogicalOr
          : Operator.NotEqual;
    return binaryExpr(position, common, own, left, right, false, true);
  }
  const emptied = isShift(operator) && cx.dialect.isSlang ? shiftedOut(cx, position, operator, left, right) : undefined;
  if (emptied !== undefined) return emptied;
  const inCommon = (operand: Expr): Expr =>
    keepsTypes || componentOf(operand.type) === component
      ? operand
      : convertExpr(operand, terms.withComponent(operand.type, component));
  const result = isComparison(operator) ? BOOL_TY : component;
  const type =
    componentOf(common) === result
      ? common
      : common.numeric && isSingle(common.numeric) && result === BOOL_TY
        ? result
        : terms.withComponent(common, result);
  return binaryExpr(
    position,
    type,
    operator,
    inCommon(left),
    inCommon(right),
    isLiteral(left) && isLiteral(right) && result !== BOOL_TY,
    isEager,
  );
}

/** Slang shifts a constant scalar in 64 bits, so all of a narrower one may go. The device would mask the count. */
function shiftedOut(cx: Context, position: Position, operator: Operator, value: Expr, count: Expr): Expr | undefined {
  const { type } = value;
  if (type.kind !== Kind.Scalar || type === BOOL_TY) return undefined;
  const last = traits[type.head.basic].bits - 1;
  if (((integerOf(cx, count) ?? 0) & 63) <= last || evaluate(cx, value) === undefined) return undefined;
  const nearly = binaryExpr(position, type, operator, value, intExpr(position, last));
  return binaryExpr(position, type, operator, nearly, intExpr(position, 1));
}

/** Of two `uint2`. */
function compareWhole(position: Position, operator: Operator, left: Expr, right: Expr): Expr {
  const parts = binaryExpr(position, vectorTy(Basic.Bool, 2), operator, left, right);
  return intrinsicExpr(position, BOOL_TY, operator === Operator.Equal ? "all" : "any", [parts]);
}

/** Moves a pointer by a number of elements, or compares it. Undefined for anything else. */
function pointerBinary(cx: Context, position: Position, operator: Operator, left: Expr, right: Expr): Expr | undefined {
  const isLeft = familyOf(left.type) === "pointer";
  const isRight = familyOf(right.type) === "pointer";
  if (!isLeft && !isRight) return undefined;
  const other = asNumber(cx, isLeft ? right : left);
  const isInteger = other.type.kind === Kind.Scalar && isIntegral(other.type.head.basic);
  if (isComparison(operator) && (isInteger || (isLeft && isRight))) {
    // Two words will do for equality, and need no capability.
    const isPlain = isEquality(operator) && ((isLeft && isRight) || integerOf(cx, other) === 0);
    const address = isPlain ? vectorTy(Basic.Uint, 2) : scalarTy(Basic.Uint64);
    const [a, b] = [left, right].map((each) =>
      isPlain && familyOf(each.type) !== "pointer"
        ? constantExpr(position, address, [0, 0])
        : convertExpr(each, address),
    );
    return isPlain ? compareWhole(position, operator, a, b) : binaryExpr(position, BOOL_TY, operator, a, b);
  }
  const isMove = isInteger && (operator === Operator.Add || (operator === Operator.Subtract && isLeft));
  return isMove
    ? binaryExpr(position, (isLeft ? left : right).type, operator, isLeft ? left : right, other)
    : undefined;
}

/** A call of `operator+` or its kin, as a method of the first operand or as a function. Undefined if none fits. */
export function callOperator(
  cx: Context,
  position: Position,
  spelling: string,
  operands: readonly Expr[],
): Expr | undefined {
  const name = `operator${spelling}`;
  const [object, ...rest] = operands;
  // Built-in operands can be given an operator only for exactly their types.
  const areBuiltIn = operands.every(({ type }) => isNumber(cx, type) || type.kind === Kind.Enum);
  const attempt = (found: readonly Found[], self: Expr | undefined, args: readonly Expr[]): Expr | undefined => {
    if (found.length === 0) return undefined;
    const all = candidatesOf(cx, functionsMeaning(position, name, found, self, false), args);
    const choice = chooseFunction(
      cx,
      all.filter((each) => (each.function.self === undefined) === (self === undefined)),
      args,
    );
    if (choice === undefined || (areBuiltIn && !choice.best.parameters.every(({ type }, i) => type === args[i]?.type)))
      return undefined;
    return choice.rival
      ? reportChoice(cx, position, name, all, args, choice)
      : finishCall(cx, position, choice.best, self, args);
  };
  if (areBuiltIn)
    return cx.checker.declarer.hasOperators ? attempt(lookUp(cx, name, Want.Any), undefined, operands) : undefined;
  const self = isParameterGroup(object.type) ? contentOf(object) : object;
  const members = membersNamed(cx, self.type, name);
  // An operator is also sought beside the types of its operands.
  const beside = operands.flatMap(({ type }) =>
    type.kind === Kind.Struct || type.kind === Kind.Enum
      ? findIn(cx, type.head.scope.symbols, undefined, name, Want.Any)
      : NONE,
  );
  return (
    attempt(members, self, rest) ??
    attempt([...lookUp(cx, name, Want.Any), ...members, ...beside], undefined, operands) ??
    attempt(foundInLibrary(cx, name), undefined, operands)
  );
}

/** In Slang the side that a constant rules out need not be fit to compile. Specializing drops it. */
export function noteCondition(cx: Context, condition: Expr): Expr {
  if (condition.kind === Form.Constant && cx.dialect.isSlang) cx.code.needsSpecializing = true;
  return condition;
}

/** A vector of conditions picks by component. `isSelect` is for the function, which skips nothing and takes matrices too. */
export function checkConditional(
  cx: Context,
  position: Position,
  given: Expr,
  first: Expr,
  second: Expr,
  isSelect = false,
): Expr {
  if (hasError([given, first, second])) return errorExpr(position);
  const test = familyOf(given.type) === "pointer" ? convertExpr(given, BOOL_TY) : asNumber(cx, given);
  if (!isNumber(cx, test.type) || (test.type.kind === Kind.Matrix && !isSelect))
    return cx.error(position, "type-mismatch", `${quote(given)} cannot be a condition`);
  const condition = convertExpr(test, cx.terms.withComponent(test.type, BOOL_TY));
  const isByComponent = test.type.numeric ? !isSingle(test.type.numeric) : test.type !== componentOf(test.type);
  const isEager = isSelect || isByComponent || !cx.dialect.shortCircuits;
  noteCondition(cx, condition);

  const [one, other] =
    first.type === second.type && !isByComponent ? [first, second] : [asOperand(cx, first), asOperand(cx, second)];
  const areNumbers = isNumber(cx, one.type) && isNumber(cx, other.type);
  const [whenTrue, whenFalse] = areNumbers
    ? [adaptLiteral(cx, one, other), adaptLiteral(cx, other, one)]
    : [first, second];
  let type = areNumbers
    ? commonType(cx, whenTrue.type, whenFalse.type)
    : (conversionCost(cx, second.type, first.type) >= 0 && first.type !== LIST_TY ? first : second).type;
  if (isByComponent) type = type && areNumbers ? cx.terms.withComponent(test.type, componentOf(type)) : undefined;
  const [a, b] = [whenTrue, whenFalse].map((side) => type && convert(cx, side, type));
  return type && a && b
    ? conditionalExpr(position, type, condition, a, b, isEager)
    : reportOperands(cx, position, "?:", first, second);
}

/** The condition of a statement. A number stays one. */
export function requireCondition(cx: Context, given: Expr): Expr {
  const node = asNumber(cx, given);
  const { type } = node;
  if (type.numeric ? componentCount(type.numeric) === 1 : type === componentOf(type) && isNumber(cx, type)) return node;
  return (
    (type.numeric === undefined && convert(cx, given, BOOL_TY)) ||
    cx.error(node.position, "type-mismatch", `a condition must be a scalar, not ${quote(given)}`)
  );
}
