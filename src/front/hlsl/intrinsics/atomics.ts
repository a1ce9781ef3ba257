// The `Interlocked` functions, on shared memory, buffers and texels.

import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { isFloating, isIntegral } from "../../../core/types/basic.ts";
import { componentCount, isNumeric } from "../../../core/types/queries.ts";
import { checkAssignment } from "../check/assignments.ts";
import { isShared, noteAtomic } from "../check/by-reference.ts";
import { errorValue, requireType } from "../check/conversions.ts";
import { whenReached } from "../check/reach.ts";
import { apply, type Call, type Rows } from "./rows.ts";

/** The shared operation, and how many values it takes. One more argument receives the old value. */
const OPERATIONS: Readonly<Record<string, readonly [string, number]>> = {
  InterlockedAdd: ["Add", 1],
  InterlockedAnd: ["And", 1],
  InterlockedOr: ["Or", 1],
  InterlockedXor: ["Xor", 1],
  InterlockedMin: ["Min", 1],
  InterlockedMax: ["Max", 1],
  InterlockedExchange: ["Exchange", 1],
  InterlockedCompareExchange: ["CompSwap", 2],
  InterlockedCompareStore: ["CompSwap", 2],
};

const FLOAT_OPERATIONS = ["Add", "Min", "Max", "Exchange"];

export function isAtomic(name: string): boolean {
  return Object.hasOwn(OPERATIONS, name);
}

export function atomicFunctions(): Rows {
  return Object.fromEntries(Object.keys(OPERATIONS).map((name) => [name, { lower: callAtomic }]));
}

export function callAtomic(call: Call): Expression {
  const { context, position, name } = call;
  const [operation, count] = OPERATIONS[name];
  const [target, ...rest] = call.args;
  const type = target?.type;
  if (
    rest.length < count ||
    rest.length > count + 1 ||
    !isNumeric(type) ||
    (componentCount(type) > 1 && !context.module.quirks.keepsIllegalForms) ||
    !(isIntegral(type.basic) || (isFloating(type.basic) && FLOAT_OPERATIONS.includes(operation)))
  ) {
    context.diagnostics.error(
      position,
      "no-overload",
      `'${name}' takes an integer to change, ${count === 1 ? "a value" : "two values"}, and perhaps a place for the old value`,
    );
    return errorValue(position);
  }
  const values = rest.slice(0, count).map((value) => requireType(context, value, type));
  const isTexel = target.kind === NodeKind.Intrinsic && target.intrinsic.name === "imageLoad";
  if (!isTexel && !context.module.quirks.keepsIllegalForms && !isShared(context, target)) {
    noteAtomic(context, target);
    const message = `'${name}' can change only 'groupshared' memory, or an 'RW' buffer or texture`;
    whenReached(context, () => context.diagnostics.error(position, "bad-argument", message));
  }
  const old = isTexel
    ? apply(call, `imageAtomic${operation}`, [...target.args, ...values], type)
    : apply(call, `atomic${operation}`, [target, ...values]);
  return rest.length > count ? checkAssignment(context, position, Operator.Assign, rest[count], old) : old;
}
