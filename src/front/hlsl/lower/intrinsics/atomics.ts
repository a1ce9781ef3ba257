// The `Interlocked` functions, on shared memory, buffers and texels.

import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { isFloating } from "../../../../core/types/basic.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import { TypeKind } from "../../../../core/types/type.ts";
import { Op } from "../../../../spirv/generated/enums.ts";
import { assign } from "../values/assignments.ts";
import { isAccess } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import type { Lowering } from "../values/state.ts";
import { apply, type Call } from "./calls.ts";

/** Whether other threads can see it: it is `groupshared`, or is reached through a buffer or a pointer. */
export function isShared(context: Lowering, node: Expression): boolean {
  if (node.type.kind === TypeKind.Reference || context.buffers.traitsOf(node.type)?.isWritable) return true;
  return isAccess(node)
    ? isShared(context, node.base)
    : node.qualifier.storage === Storage.Shared || node.qualifier.storage === Storage.TaskPayload;
}

/** One more argument than the operation takes receives the old value. `isSigned` compares words as `int`s. */
export function lowerAtomic(call: Call, isSigned = false): Expression {
  const { context, position, name } = call;
  const operation = /Compare/.test(name) ? "CompSwap" : /^Interlocked(Add|And|Or|Xor|Min|Max|Exchange)/.exec(name)?.[1];
  const count = operation === "CompSwap" ? 2 : 1;
  const [target, ...rest] = call.args;
  const { type } = target;
  const values = rest.slice(0, count).map((value) => toType(context, value, type));
  const isTexel = target.kind === NodeKind.Intrinsic && target.intrinsic.name === "imageLoad";
  if (!isTexel && !context.quirks.keepsIllegalForms && !isShared(context, target)) {
    const message = `'${name}' can change only 'groupshared' memory, or an 'RW' buffer or texture`;
    context.errorWhenReached(position, "bad-argument", message);
  }
  if (operation === "CompSwap" && isFloating(type.basic)) {
    context.errorWhenReached(position, "unsupported", `'${name}' of floats is supported only on a byte address buffer`);
  }
  const old = isTexel
    ? apply(call, `imageAtomic${operation}`, [...target.args, ...values], type)
    : apply(call, `atomic${operation}`, [target, ...values]);
  if (isSigned && old.kind === NodeKind.Intrinsic) {
    const opcode = operation === "Min" ? Op.AtomicSMin : Op.AtomicSMax;
    Object.assign(old, { intrinsic: { ...old.intrinsic, lowering: { form: "atomic", opcode } } });
  }
  return rest.length > count ? assign(context, position, Operator.Assign, rest[count], old) : old;
}
