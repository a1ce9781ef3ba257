// The types that arithmetic gives, for numbers that are known and for those of a generic.

import { Basic, isFloating, isIntegral, traits } from "../../../core/types/basic.ts";
import { wrapInteger } from "../../../core/types/constant.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { convertExpr, type Expr, Form } from "../program/code.ts";
import { canReshape } from "../program/numerics.ts";
import { componentOf, countOf, Kind, numericTy, scalarRowOf, type Term, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { plainScalarRow } from "../syntax/type-names.ts";
import { integerOf } from "./constants.ts";
import type { Context } from "./context.ts";
import { canonical, facetsOf } from "./facets.ts";
import { isLibraryType } from "./library.ts";

export function isLiteral(node: Expr): boolean {
  return (node.kind === Form.Constant || node.kind === Form.Unary || node.kind === Form.Binary) && node.isLiteral;
}

/** The interfaces that only scalars implement, and a type to reason with in the place of one. */
const STAND_INS: readonly (readonly [string, Basic])[] = [
  ["__BuiltinIntegerType", Basic.Int],
  ["__BuiltinArithmeticType", Basic.Float],
  ["__BuiltinLogicalType", Basic.Int],
  ["__BuiltinType", Basic.Float],
];

/** For a generic parameter that can only be a scalar. */
function standInFor(cx: Context, type: Ty): Basic | undefined {
  if (type.kind !== Kind.Parameter && type.kind !== Kind.Associated) return undefined;
  const facets = facetsOf(cx, type);
  return (
    STAND_INS.find(([name]) => facets.some((each) => isLibraryType(each.type, name)))?.[1] ??
    canonical(cx, type).numeric?.basic
  );
}

/** Whether it is a scalar, a vector or a matrix, or will be whatever a generic's arguments are. */
export function isNumber(cx: Context, type: Ty): boolean {
  return (
    type.numeric !== undefined ||
    type.kind === Kind.Vector ||
    type.kind === Kind.Matrix ||
    (type.isDependent && standInFor(cx, type) !== undefined)
  );
}

/**
 * Lets a rule for known numbers serve for a generic's too. `vector<T, N>` is taken for a `float4`, and a `float4` or
 * a `bool4` that the rule gives is taken back. Specializing applies the rule again, to the real types.
 */
export class StandIns {
  private readonly components = new Map<Basic, Ty>();
  private readonly sizes = new Map<number, Term>();

  constructor(
    private readonly cx: Context,
    types: readonly Ty[],
  ) {
    for (const { kind, args } of types) {
      if (kind === Kind.Vector || kind === Kind.Matrix)
        for (const size of args.slice(1)) if (size.kind === Kind.Constant) this.sizes.set(Number(size.head), size);
    }
  }

  known(type: Ty): Ty {
    if (!type.isDependent || !isNumber(this.cx, type)) return type;
    const component = componentOf(type);
    const basic = component.numeric?.basic ?? standInFor(this.cx, component) ?? Basic.Float;
    if (component.isDependent && !this.components.has(basic)) this.components.set(basic, component);
    const [columns = 0, rows = 0] =
      type === component
        ? NONE
        : type.args
            .slice(1)
            .map((size) => this.#sizeFor(size))
            .reverse();
    return numericTy(plainScalarRow(basic), rows, columns);
  }

  #sizeFor(size: Term): number {
    const number = countOf(size) ?? [4, 3, 2].find((each) => (this.sizes.get(each) ?? size) === size) ?? 4;
    this.sizes.set(number, size);
    return number;
  }

  restored(type: Ty): Ty {
    if (type.numeric === undefined) return type;
    const component = this.components.get(type.numeric.basic) ?? componentOf(type);
    if (type.kind === Kind.Scalar) return component;
    return this.cx.terms.make(type.kind, undefined, [
      component,
      ...type.args.slice(1).map((size) => this.sizes.get(Number(size.head)) ?? size),
    ]);
  }
}

/** The components that two are both converted to. Of two that differ only in precision, the fuller wins. */
export function commonComponent(a: Ty, b: Ty): Ty {
  const [first, second] = [componentOf(a), componentOf(b)];
  const [one, other] = [scalarRowOf(first), scalarRowOf(second)];
  return one.basic > other.basic || (one.basic === other.basic && one.index <= other.index) ? first : second;
}

/** The one of two numbers whose shape both take: a single component is spread, and otherwise the larger is cut down. */
export function commonShape(a: Ty, b: Ty): Ty | undefined {
  const [left, right] = [a.numeric, b.numeric];
  if (left === undefined || right === undefined) return undefined;
  if (right.kind === TypeKind.Scalar) return a;
  if (componentCount(left) === 1 || (componentCount(right) > 1 && canReshape(left, right))) return b;
  return canReshape(right, left) ? a : undefined;
}

/** Undefined if two numbers have none. */
export function commonType(cx: Context, a: Ty, b: Ty): Ty | undefined {
  if (a === b) return a;
  const standIns = a.isDependent || b.isDependent ? new StandIns(cx, [a, b]) : undefined;
  const first = standIns?.known(a) ?? a;
  const second = standIns?.known(b) ?? b;
  const shape = commonShape(first, second);
  const type = shape && cx.terms.withComponent(shape, commonComponent(first, second));
  return type && standIns ? standIns.restored(type) : type;
}

/** A literal beside a narrower or wider number of its kind takes that number's width. */
export function adaptLiteral(cx: Context, node: Expr, other: Expr): Expr {
  if (!isLiteral(node) || isLiteral(other)) return node;
  const own = node.type.numeric?.basic;
  const wanted = componentOf(other.type);
  if (own === undefined || wanted === node.type) return node;
  const basic = wanted.numeric?.basic ?? Basic.Void;
  const adapts = isFloating(own)
    ? cx.dialect.adaptsFloatLiterals && isFloating(basic)
    : cx.dialect.adaptsIntegerLiterals && isIntegral(basic) && fitsIn(cx, node, basic);
  return adapts || wanted.isDependent ? convertExpr(node, wanted) : node;
}

function fitsIn(cx: Context, node: Expr, basic: Basic): boolean {
  if (traits[basic].bits >= 32) return false;
  const value = integerOf(cx, node);
  return value !== undefined && wrapInteger(value, basic) === value;
}
