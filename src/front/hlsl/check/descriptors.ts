// `DescriptorHandle<T>`, which is two words in memory and a `T` wherever one is wanted.

import type { Position } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import { convertExpr, type Expr, Form, intExpr, intrinsicExpr } from "../program/code.ts";
import { HEAP_TY, Kind, scalarTy, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import type { BuiltInCall } from "./builtin-methods.ts";
import { callFunctions } from "./calls.ts";
import { integerOf } from "./constants.ts";
import type { Context } from "./context.ts";
import { findInLibrary, isInLibrary } from "./library.ts";
import { foundAt } from "./lookup.ts";
import { functionsMeaning } from "./names.ts";
import { typeOfDecl } from "./types.ts";

/** What a shader defines to find its descriptors itself. */
const OVERRIDE = "getDescriptorFromHandle";

export function isHandle(type: Ty): boolean {
  return type.kind === Kind.Enum && type.head.name === "DescriptorHandle" && isInLibrary(type.head);
}

/** `Texture2D.Handle` */
export function handleTy(cx: Context, resource: Ty): Ty {
  return typeOfDecl(cx, findInLibrary(cx, "DescriptorHandle")[0], [resource]).type;
}

/** A handle from an integer of 64 bits, or such an integer from a handle. Undefined for any other cast. */
export function castHandle(position: Position, type: Ty, value: Expr): Expr | undefined {
  const [handle, other] = isHandle(type) ? [type, value.type] : [value.type, type];
  return isHandle(handle) && other === scalarTy(Basic.Uint64)
    ? intrinsicExpr(position, type, "bit_cast", [value])
    : undefined;
}

/** The resource that a handle stands for. Any other value is its own. */
export function throughHandle(cx: Context, handle: Expr): Expr {
  const { position, type } = handle;
  if (!isHandle(type)) return handle;
  const found = (cx.checker.declarer.globals.get(OVERRIDE) ?? NONE).map((each) => foundAt(cx, each));
  if (found.length === 0 || cx.scope.function?.name === OVERRIDE) return fromHeap(position, handle, true);
  return callFunctions(cx, functionsMeaning(position, OVERRIDE, found, undefined, false), [handle]);
}

/** `isMutable` is for a heap of `VK_EXT_mutable_descriptor_type`, in which most kinds share one binding. */
function fromHeap(position: Position, handle: Expr, isMutable: boolean): Expr {
  const isMarked = handle.kind === Form.Intrinsic && handle.name === "NonUniformResourceIndex";
  const args = [
    isMarked ? handle.args[0] : handle,
    ...[isMutable, isMarked].map((flag) => intExpr(position, Number(flag))),
  ];
  return convertExpr(intrinsicExpr(position, HEAP_TY, "@descriptor", args), handle.type.args[0]);
}

export function checkDefaultDescriptor({ cx, position, name, args: [handle, options] }: BuiltInCall): Expr {
  const choice = options === undefined ? 1 : integerOf(cx, options);
  if (!isHandle(handle.type) || choice === undefined)
    return cx.error(position, "no-overload", `'${name}' takes a 'DescriptorHandle', and perhaps constant options`);
  return fromHeap(position, handle, choice !== 0);
}

export function checkNonUniformHandle({ cx, position, name, args }: BuiltInCall): Expr {
  if (!isHandle(args[0].type)) return cx.error(position, "no-overload", `'${name}' takes a 'DescriptorHandle'`);
  return intrinsicExpr(position, args[0].type, "NonUniformResourceIndex", args);
}
