// The vocabulary that the tables of intrinsics are written in.

import type { Position } from "../../../core/source/sources.ts";
import type { Stages } from "../../../core/source/stage.ts";
import type { SpirvVersion } from "../../../core/source/target.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import type { Operator } from "../../../core/tree/operators.ts";
import type { Basic } from "../../../core/types/basic.ts";
import type { Type } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import type { DeclaredType } from "../check/declared.ts";
import { checkBinary } from "../check/operators.ts";
import { callIntrinsic } from "../lower/build.ts";

/** A call whose overload is chosen and whose arguments are converted. */
export interface Call {
  readonly context: Context;
  readonly position: Position;
  readonly name: string;
  readonly args: Expression[];
  readonly result: Type;
  /** What stands in its angle brackets. */
  readonly typeArgument?: DeclaredType;
}

export interface Row {
  /** See signatures.ts. Without it, `lower` gets the arguments as they are, and checks them itself. */
  readonly signature?: string;
  /** The overloads that Direct3D has besides, and glslang lacks. */
  readonly more?: string;
  /** The name of the shared intrinsic that it is, or what builds it from others. Left out, it has the same name. */
  readonly lower?: string | ((call: Call) => Expression);
  /** The arguments are first brought to one basic type. */
  readonly promotes?: boolean;
  /** How many arguments it takes, where there is no signature to say. */
  readonly count?: number;
  /** Left out, it is in all. */
  readonly stages?: Stages;
  /** The first version that has it. */
  readonly spirv?: SpirvVersion;
  /** Numbers of other widths are converted for it. */
  readonly takes32Bits?: boolean;
  /** The basic types that glslang converts, at a loss, to those of the signature. */
  readonly alsoTakes?: readonly Basic[];
}

export type Rows = Readonly<Record<string, Row>>;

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
  return checkBinary(context, position, operator, left, right);
}

/** The intrinsic for `min`, `max` or `clamp` that gives the other operand where one is NaN. Other names stay. */
export function withNanRule({ context }: Call, name: string): string {
  return /^(min|max|clamp)$/.test(name) && !context.module.quirks.leavesNanUndefined ? `${name}Number` : name;
}
