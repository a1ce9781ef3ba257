// The objects behind expression nodes. Only tree/build.ts knows of them.
//
// V8 reads a field quickly at a place that sees up to four shapes of object, and most of the compiler sees every kind
// of expression. So the common kinds share four shapes, and a kind leaves unset the fields that it does not have.

import type { Intrinsic } from "../intrinsics/intrinsic.ts";
import type { Position } from "../source/sources.ts";
import type { Constant } from "../types/constant.ts";
import { Precision, type Qualifier, TEMPORARY } from "../types/qualifier.ts";
import type { Type } from "../types/type.ts";
import type { Expression, NodeKind } from "./nodes.ts";
import type { Operator } from "./operators.ts";
import type { UserFunction, Variable } from "./symbols.ts";

type Head<Kind> = Pick<Expression, "position" | "type" | "qualifier" | "precision"> & { kind: Kind };

export function leaf<Kind extends NodeKind, V extends Variable | undefined, C extends Constant | undefined>(
  kind: Kind,
  position: Position,
  type: Type,
  qualifier: Qualifier,
  precision: Precision,
  variable: V,
  value: C,
): Head<Kind> & { variable: V; value: C; isLiteral: boolean } {
  return { kind, position, type, qualifier, precision, variable, value, isLiteral: false };
}

export function access<
  Kind extends NodeKind,
  I extends Expression | number | undefined,
  C extends readonly number[] | undefined,
>(
  kind: Kind,
  position: Position,
  type: Type,
  base: Expression,
  index: I,
  components: C,
): Head<Kind> & { base: Expression; index: I; components: C; isImplicit: boolean } {
  return {
    kind,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    base,
    index,
    components,
    isImplicit: false,
  };
}

type Sides = Record<"condition" | "whenTrue" | "whenFalse", Expression | undefined>;

export function operation<Kind extends NodeKind, O extends Expression | undefined, Side extends Expression | undefined>(
  kind: Kind,
  position: Position,
  type: Type,
  operator: Operator,
  operand: O,
  left: Side,
  right: Side,
): Head<Kind> & Sides & { operator: Operator; operand: O; left: Side; right: Side } {
  return {
    kind,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    operator,
    operand,
    left,
    right,
    condition: undefined,
    whenTrue: undefined,
    whenFalse: undefined,
  };
}

export function application<Kind extends NodeKind, F extends UserFunction | undefined, I extends Intrinsic | undefined>(
  kind: Kind,
  position: Position,
  type: Type,
  qualifier: Qualifier,
  args: Expression[],
  callee: F,
  intrinsic: I,
): Head<Kind> & { args: Expression[]; callee: F; intrinsic: I; operationPrecision: Precision; isCast: boolean } {
  return {
    kind,
    position,
    type,
    qualifier,
    precision: Precision.None,
    args,
    callee,
    intrinsic,
    operationPrecision: Precision.None,
    isCast: false,
  };
}
