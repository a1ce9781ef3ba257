// The vocabulary that the lowerings of intrinsics are written in.

import { constructFromParts } from "../../../../core/semantics/construct.ts";
import type { Position } from "../../../../core/source/sources.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import type { Operator } from "../../../../core/tree/operators.ts";
import { elementType } from "../../../../core/types/queries.ts";
import { matrixType, scalarOrVectorType, type Type, TypeKind } from "../../../../core/types/type.ts";
import type { IntrinsicExpr } from "../../program/code.ts";
import { byColumn } from "../values/access.ts";
import { callIntrinsic, component, Steps } from "../values/build.ts";
import { applyBinary } from "../values/operators.ts";
import type { Lowering } from "../values/state.ts";

/** A call whose arguments have been lowered. An output among them is something that the tree can write to. */
export interface Call {
  readonly context: Lowering;
  readonly position: Position;
  readonly name: string;
  readonly args: Expression[];
  readonly result: Type;
  /** The call as it was checked. */
  readonly source: IntrinsicExpr;
}

export interface MethodCall extends Call {
  readonly object: Expression;
}

/** By name. An intrinsic without a row is the shared one that the library names. */
export type Lowerings = Readonly<Record<string, (call: Call) => Expression>>;

/** A shared intrinsic, on the line of the call. Its type is that of its first argument unless given. */
export function apply({ position }: Call, name: string, args: Expression[], type: Type = args[0].type): Expression {
  return callIntrinsic(position, type, name, args);
}

export function operate(
  { context, position }: Call,
  left: Expression,
  operator: Operator,
  right: Expression,
): Expression {
  return applyBinary(context, position, operator, left, right);
}

/** For what is written for scalars and vectors, and takes a matrix column by column. */
export function perColumn(lower: (call: Call) => Expression): (call: Call) => Expression {
  return (call) =>
    call.result.kind === TypeKind.Matrix
      ? byColumn(call.position, call.args, (args) => lower({ ...call, args, result: elementType(call.result) }))
      : lower(call);
}

/** For what SPIR-V does only for one component. */
export function byComponent(
  { position, args, result }: Call,
  compute: (scalars: Expression[]) => Expression,
): Expression {
  if (result.size === 1) return compute(args);
  const steps = new Steps(position);
  const vectors = args.map((each) => steps.stable(each));
  const components = Array.from({ length: result.size }, (_, i) =>
    compute(vectors.map((vector) => component(position, vector, i))),
  );
  return steps.yielding(constructFromParts(position, scalarOrVectorType(result.basic, result.size), components));
}

/** The intrinsic for `min`, `max` or `clamp` that gives the other operand where one is NaN. Other names stay. */
export function withNanRule({ context }: Call, name: string): string {
  return (name === "min" || name === "max" || name === "clamp") && !context.quirks.leavesNanUndefined
    ? `${name}Number`
    : name;
}

export function lowerShared(call: Call, shared: string): Expression {
  const { args, result } = call;
  const name = withNanRule(call, shared);
  // In glslang's tree a function of one argument stands on that argument's line.
  const position = args.length === 1 ? args[0].position : call.position;
  if (result.kind !== TypeKind.Matrix || name === "transpose") return callIntrinsic(position, result, name, args);
  return byColumn(position, args, (columns) => callIntrinsic(position, elementType(result), name, columns));
}

export function transposed(position: Position, matrix: Expression): Expression {
  const { basic, size, columns } = matrix.type;
  return callIntrinsic(position, matrixType(basic, size, columns), "transpose", [matrix]);
}
