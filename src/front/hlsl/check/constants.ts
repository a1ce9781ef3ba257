// The values that the checker itself needs: the lengths of arrays, the arguments of generics, the labels of a switch.
//
// Nothing here changes the code. Lowering folds whatever is constant as it builds the typed tree.

import { intrinsicNamed } from "../../../core/intrinsics/index.ts";
import type { ConstantArgument } from "../../../core/intrinsics/intrinsic.ts";
import { foldConstructor } from "../../../core/semantics/fold.ts";
import {
  compareScalars,
  convertScalar,
  foldBinaryScalar,
  foldUnaryScalar,
} from "../../../core/semantics/fold-scalars.ts";
import type { Position } from "../../../core/source/sources.ts";
import { isComparison, isShift, isStep, Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating, traits } from "../../../core/types/basic.ts";
import { type Constant, type Scalar, wrapInteger } from "../../../core/types/constant.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { type NumericType, vectorType } from "../../../core/types/type.ts";
import { intrinsicRow } from "../library/intrinsics.ts";
import {
  type BinaryExpr,
  binaryExpr,
  compositeExpr,
  constantExpr,
  convertExpr,
  type Expr,
  errorExpr,
  Form,
  type IndexExpr,
  type IntrinsicExpr,
  intExpr,
  type MemberExpr,
  type SwizzleExpr,
  type VariableExpr,
} from "../program/code.ts";
import { Home, isRequirement, type VariableDecl } from "../program/declarations.ts";
import { spell } from "../program/spelling.ts";
import { BOOL_TY, ERROR_TY, INT_TY, Kind, type Operation, type Term, type Ty } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import { variableValue } from "./access.ts";
import type { Context } from "./context.ts";
import { isSameTy } from "./conversions.ts";
import { checkBinary, checkConditional, checkUnary } from "./operators.ts";
import { measureTerm, scalarCountOf } from "./sizes.ts";
import { associatedTerm, expansionOf, substitute } from "./substitution.ts";
import { fieldsOf, underlyingOf } from "./types.ts";
import { initializerOf } from "./variables.ts";

/** The scalars of a constant expression, as the typed tree lays them out. Undefined if it is not constant. */
export function evaluate(cx: Context, node: Expr): Constant | undefined {
  const type = numericOf(cx, node.type);
  switch (node.kind) {
    case Form.Constant:
      return node.value;
    case Form.Variable:
      return constantOf(cx, node);
    case Form.Convert:
    case Form.Construct:
    case Form.Flat: {
      const args = node.kind === Form.Convert ? [node.operand] : node.args;
      return type
        ? constructValue(cx, type, args)
        : node.kind === Form.Convert && isSameTy(node.type, args[0].type)
          ? evaluate(cx, args[0])
          : undefined;
    }
    case Form.Aggregate: {
      const parts = node.args.map((each) => evaluate(cx, each));
      return parts.includes(undefined) ? undefined : (parts as Constant[]).flat();
    }
    case Form.Fill:
      return type && constructValue(cx, type, node.args.length > 0 ? node.args : [intExpr(node.position, 0)]);
    case Form.Member:
    case Form.Index:
    case Form.Swizzle:
      return partOfConstant(cx, node);
    case Form.Unary:
      return type && !isStep(node.operator)
        ? valueAs(cx, node.operand, type.basic)?.map((each) => foldUnaryScalar(node.operator, type.basic, each))
        : undefined;
    case Form.Binary:
      return evaluateChain(cx, node);
    case Form.Conditional: {
      const condition = valueAs(cx, node.condition, Basic.Bool);
      return condition?.length === 1 ? evaluate(cx, condition[0] ? node.whenTrue : node.whenFalse) : undefined;
    }
    case Form.Intrinsic:
      return type && evaluateIntrinsic(cx, node, type);
    default:
      return undefined;
  }
}

/** That of an enumeration is its integer's. */
function numericOf({ checker }: Context, type: Ty): NumericType | undefined {
  return underlyingOf(checker, type).numeric;
}

function valueAs(cx: Context, node: Expr, basic: Basic): Constant | undefined {
  const from = numericOf(cx, node.type)?.basic;
  return from === undefined ? undefined : evaluate(cx, node)?.map((each) => convertScalar(each, from, basic));
}

function constructValue(cx: Context, type: NumericType, args: readonly Expr[]): Constant | undefined {
  const parts = args.map((each) => valueAs(cx, each, type.basic));
  if (parts.includes(undefined)) return undefined;
  const value = (parts as Constant[]).flat();
  const source = args.length === 1 ? numericOf(cx, args[0].type) : undefined;
  if (value.length === 1) return new Array(componentCount(type)).fill(value[0]);
  return foldConstructor(type, [{ type: source ?? vectorType(type.basic, 4), value }]);
}

function constantOf(cx: Context, { variable, typeArgs, type, position }: VariableExpr): Constant | undefined {
  if (!isConstantVariable(variable) || variable.annotations.layout.constantId !== UNSET) return undefined;
  if (variable.value === undefined) {
    const initializer = initializerOf(cx.checker, variable);
    // A cycle finds this.
    variable.value = null;
    cx.checker.enter(position);
    variable.value = (initializer && evaluate(cx, initializer)) ?? null;
    cx.checker.leave();
  }
  if (variable.value !== null || typeArgs.length === 0) return variable.value ?? undefined;
  const term = termOfVariable(cx, variable, typeArgs);
  const basic = numericOf(cx, type)?.basic;
  return term?.kind === Kind.Constant && basic !== undefined
    ? [convertScalar(BigInt(term.head), Basic.Int64, basic)]
    : undefined;
}

function isConstantVariable({ home, modifiers }: VariableDecl): boolean {
  return home === Home.Case || ((home === Home.Static || home === Home.Local) && (modifiers & Modifier.Const) !== 0);
}

function partOfConstant(cx: Context, node: MemberExpr | IndexExpr | SwizzleExpr): Constant | undefined {
  const whole = evaluate(cx, node.base);
  const { type } = node.base;
  if (whole === undefined) return undefined;
  if (node.kind === Form.Swizzle)
    return node.components.map(
      (each) => whole[type.kind === Kind.Matrix ? (each >> 2) * (type.numeric?.size ?? 0) + (each & 3) : each],
    );
  const size = scalarCountOf(cx, node.type);
  const start =
    node.kind === Form.Index
      ? Number(valueAs(cx, node.index, Basic.Int)?.[0]) * size
      : fieldsOf(cx.checker, type)
          .slice(0, node.index)
          .reduce((sum, field) => sum + scalarCountOf(cx, field.type), 0);
  return start >= 0 && start + size <= whole.length ? whole.slice(start, start + size) : undefined;
}

function evaluateChain(cx: Context, last: BinaryExpr): Constant | undefined {
  const chain: BinaryExpr[] = [];
  let first: Expr = last;
  for (; first.kind === Form.Binary; first = first.left) chain.push(first);
  let value = evaluate(cx, first);
  for (const { operator, left, right, type } of chain.reverse()) {
    const [own, result] = [numericOf(cx, left.type), numericOf(cx, type)];
    if (value === undefined || own === undefined || result === undefined || operator === Operator.Comma)
      return undefined;
    const basic = isComparison(operator) ? own.basic : result.basic;
    const other = valueAs(cx, right, basic);
    if (other === undefined) return undefined;
    const scalars: Constant = value.map((each) => convertScalar(each, own.basic, basic));
    value = Array.from({ length: componentCount(result) }, (_, i) =>
      foldScalars(operator, basic, scalars[scalars.length > 1 ? i : 0], other[other.length > 1 ? i : 0]),
    );
  }
  return value;
}

function foldScalars(operator: Operator, basic: Basic, a: Scalar, b: Scalar): Scalar {
  if (isComparison(operator)) return Number(compareScalars(operator, basic, a, b));
  return foldBinaryScalar(
    operator,
    basic,
    a,
    isShift(operator) ? wrapInteger(BigInt(b) & BigInt(traits[basic].bits - 1), basic) : b,
  );
}

function evaluateIntrinsic(
  cx: Context,
  { name, args, receiver }: IntrinsicExpr,
  type: NumericType,
): Constant | undefined {
  const row = receiver === "none" ? intrinsicRow(name, false) : undefined;
  const shared = row?.shared ?? row?.foldsAs;
  const values = args.map((each) => ({ type: numericOf(cx, each.type), value: evaluate(cx, each) }));
  const isKnown = values.length > 0 && values.every((each) => each.type !== undefined && each.value !== undefined);
  return shared !== undefined && isKnown
    ? intrinsicNamed(shared).fold?.(values as ConstantArgument[], type)
    : undefined;
}

/** The value of a constant integer, bool or case. */
export function integerOf(cx: Context, node: Expr): number | undefined {
  const term = termOf(cx, node);
  return term?.kind === Kind.Constant ? Number(term.head) : undefined;
}

/** An integer as a term: its value or, if that waits for a generic's arguments or for specialization, how to compute it. */
export function termOf(cx: Context, node: Expr): Term | undefined {
  const type = numericOf(cx, node.type);
  if (node.type === ERROR_TY) return ERROR_TY;
  if (node.kind === Form.Pending) return node.operation === "term" ? node.typeArgs[0] : undefined;
  if (type !== undefined && componentCount(type) > 1) return undefined;
  const value = type && evaluate(cx, node);
  if (type !== undefined && value !== undefined)
    return isFloating(type.basic) ? undefined : cx.terms.constant(value[0]);

  const of = (operation: Operation, ...operands: Expr[]): Term | undefined => {
    const args = operands.map((each) => termOf(cx, each));
    return args.includes(undefined) ? undefined : computeTerm(cx, operation, args as Term[]);
  };
  switch (node.kind) {
    case Form.Variable:
      return termOfVariable(cx, node.variable, node.typeArgs);
    case Form.Convert:
      return type && isFloating(type.basic) ? undefined : termOf(cx, node.operand);
    case Form.Construct:
      return type && isFloating(type.basic) ? undefined : termOf(cx, node.args[0]);
    case Form.Unary:
      return isStep(node.operator) ? undefined : of(node.operator, node.operand);
    case Form.Binary:
      return of(node.operator, node.left, node.right);
    case Form.Conditional:
      return of("select", node.condition, node.whenTrue, node.whenFalse);
    case Form.Intrinsic: {
      const [a, b] = node.args;
      const isBound = node.receiver === "none" && (node.name === "min" || node.name === "max");
      return isBound
        ? of(
            "select",
            binaryExpr(node.position, BOOL_TY, node.name === "min" ? Operator.Less : Operator.Greater, a, b),
            a,
            b,
          )
        : undefined;
    }
    default:
      return undefined;
  }
}

function termOfVariable(cx: Context, variable: VariableDecl, typeArgs: readonly Term[]): Term | undefined {
  if (variable.annotations.layout.constantId !== UNSET) return cx.terms.make(Kind.Specialized, variable, NONE);
  if (!isConstantVariable(variable)) return undefined;
  if (isRequirement(variable)) return associatedTerm(cx, variable, typeArgs);
  const initializer = initializerOf(cx.checker, variable);
  const term = initializer && cx.checker.nest(variable.position, () => termOf(cx, initializer));
  return term && substitute(cx, term, variable.scope.generics, typeArgs);
}

const COMMUTATIVE: readonly Operation[] = [
  Operator.Add,
  Operator.Multiply,
  Operator.BitAnd,
  Operator.BitOr,
  Operator.BitXor,
];

/** Works it out if it can. Terms are integers without a width, so they are computed in 64 bits. */
export function computeTerm(cx: Context, operation: Operation, args: readonly Term[]): Term {
  const { terms } = cx;
  const [a, b] = args;
  if (operation === "countof" || operation === "sizeof" || operation === "alignof") {
    const count = measureTerm(cx, operation, args);
    if (count !== undefined) return terms.constant(count);
  } else if (operation === "select") {
    if (a.kind === Kind.Constant) return args[a.head ? 1 : 2];
  } else if (a.kind === Kind.Constant && b === undefined) {
    return terms.constant(
      operation === Operator.LogicalNot ? Number(!a.head) : foldUnaryScalar(operation, Basic.Int64, BigInt(a.head)),
    );
  } else if (a.kind === Kind.Constant && b.kind === Kind.Constant) {
    if (operation === Operator.LogicalAnd || operation === Operator.LogicalOr)
      return terms.constant(Number(Boolean(operation === Operator.LogicalAnd ? a.head && b.head : a.head || b.head)));
    return terms.constant(foldScalars(operation, Basic.Int64, BigInt(a.head), BigInt(b.head)));
  }
  // So that `N + 1` and `1 + N` are one term.
  const isSwapped =
    COMMUTATIVE.includes(operation) && (a.kind === Kind.Constant || (b.kind !== Kind.Constant && a.id > b.id));
  return terms.make(Kind.Computation, operation, isSwapped ? [b, a] : args);
}

/** A term as an expression of the type. */
export function termValue(cx: Context, position: Position, type: Ty, term: Term): Expr {
  if (term === ERROR_TY) return errorExpr(position);
  if (term.kind === Kind.Pack) {
    const elements = term.args.map((each) =>
      each.kind === Kind.Expansion ? expansionOf(cx.terms, type, each.args) : type,
    );
    if (term.isDependent) return cx.pending(position, cx.terms.pack(elements), "term", NONE, [term]);
    return compositeExpr(
      Form.Aggregate,
      position,
      cx.terms.pack(elements),
      term.args.map((each) => termValue(cx, position, type, each)),
    );
  }
  const basic = numericOf(cx, type)?.basic;
  if (term.isDependent || basic === undefined) return cx.pending(position, type, "term", NONE, [term]);
  if (term.kind === Kind.Constant)
    return constantExpr(position, type, [convertScalar(BigInt(term.head), Basic.Int64, basic)]);
  if (term.kind === Kind.Specialized) return convertExpr(variableValue(cx, position, term.head, NONE), type);
  if (term.kind !== Kind.Computation)
    return cx.error(position, "not-constant", `'${spell(term)}' has no one value: it depends on the type at run time`);
  const [a, b, c] = term.args.map((each) => termValue(cx, position, INT_TY, each));
  const { head } = term;
  if (typeof head === "string") return convertExpr(checkConditional(cx, position, a, b, c), type);
  return convertExpr(b === undefined ? checkUnary(cx, position, head, a) : checkBinary(cx, position, head, a, b), type);
}
