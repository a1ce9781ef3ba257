// The objects behind expression nodes. Only tree/build.ts knows of them.
//
// V8 reads a field quickly at a place that sees up to four shapes of object, and most of the compiler sees every kind
// of expression. So the common kinds share four classes, and a kind leaves unset the fields that it does not have.

import type { Intrinsic } from "../intrinsics/intrinsic.ts";
import type { Position } from "../source/sources.ts";
import type { Constant } from "../types/constant.ts";
import { Precision, type Qualifier } from "../types/qualifier.ts";
import type { Type } from "../types/type.ts";
import type { Expression, NodeKind } from "./nodes.ts";
import type { Operator } from "./operators.ts";
import type { UserFunction, Variable } from "./symbols.ts";

export class Leaf<Kind extends NodeKind, V extends Variable | undefined, C extends Constant | undefined> {
  isLiteral = false;

  constructor(
    readonly kind: Kind,
    public position: Position,
    public type: Type,
    public qualifier: Qualifier,
    public precision: Precision,
    public variable: V,
    readonly value: C,
  ) {}
}

export class Access<
  Kind extends NodeKind,
  I extends Expression | number | undefined,
  C extends readonly number[] | undefined,
> {
  precision = Precision.None;
  isImplicit = false;

  constructor(
    readonly kind: Kind,
    public position: Position,
    public type: Type,
    public qualifier: Qualifier,
    public base: Expression,
    public index: I,
    readonly components: C,
  ) {}
}

export class Operation<Kind extends NodeKind, O extends Expression | undefined, Side extends Expression | undefined> {
  precision = Precision.None;
  condition: Expression | undefined = undefined;
  whenTrue: Expression | undefined = undefined;
  whenFalse: Expression | undefined = undefined;

  constructor(
    readonly kind: Kind,
    public position: Position,
    public type: Type,
    public qualifier: Qualifier,
    readonly operator: Operator,
    public operand: O,
    public left: Side,
    public right: Side,
  ) {}
}

export class Application<Kind extends NodeKind, F extends UserFunction | undefined, I extends Intrinsic | undefined> {
  precision = Precision.None;
  operationPrecision = Precision.None;
  isCast = false;

  constructor(
    readonly kind: Kind,
    public position: Position,
    public type: Type,
    public qualifier: Qualifier,
    readonly args: Expression[],
    readonly callee: F,
    readonly intrinsic: I,
  ) {}
}
