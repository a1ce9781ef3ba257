// Passing by reference. SPIR-V cannot pass a pointer into a buffer or to a part of a variable, so the function gets an
// instance in which the parameter's name stands for the argument itself: `buffer[i].add(1)` calls an `add(i, 1)` that
// names `buffer[i]`. This is how a method reaches its object, an atomic its memory, and a function its resources.

import { accessRoot } from "../../../../core/semantics/access.ts";
import { integerValue } from "../../../../core/semantics/constness.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Flag, isUniformOrBuffer, Storage } from "../../../../core/types/qualifier.ts";
import { isNumeric, isUnsizedArray } from "../../../../core/types/queries.ts";
import { TypeKind } from "../../../../core/types/type.ts";
import { isOutput, Usage, usageOf, type VariableDecl } from "../../program/declarations.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { NONE } from "../../syntax/nodes.ts";
import { isShared } from "../intrinsics/atomics.ts";
import { holdsResource } from "../values/buffers.ts";
import { withBase } from "../values/build.ts";
import type { Lowering } from "../values/state.ts";

/** A place that any function can name, once it is given the operands that lead there. */
export interface Reference {
  /** Equal for two that differ only in their operands. */
  readonly key: string;
  /** Its indices that are not constant, and the pointer or the buffer that it starts from. */
  readonly operands: readonly Expression[];
  /** The same place, with others. */
  at(operands: readonly Expression[]): Expression;
}

const LOCAL_STORAGE = [
  Storage.Temporary,
  Storage.Const,
  Storage.ParameterIn,
  Storage.ParameterOut,
  Storage.ParameterInOut,
  Storage.ReadOnly,
];

/** Undefined for a part of a local, or of what is no variable. No one else can see that, so a copy will do. */
export function referenceTo(context: Lowering, place: Expression): Reference | undefined {
  if (place.kind === NodeKind.Variable) {
    const { variable } = place;
    const flattened = context.flattened.get(variable);
    const isLocal =
      LOCAL_STORAGE.includes(variable.qualifier.storage) || context.frame.node?.parameters.includes(variable);
    if (isLocal || flattened?.rows !== undefined || flattened?.vertex !== undefined) return undefined;
    return { key: `${context.numberOf(flattened?.parts ?? variable)}`, operands: NONE, at: () => place };
  }
  if (place.kind !== NodeKind.Member && place.kind !== NodeKind.Index) return undefined;
  const { base } = place;
  const isHandle =
    base.type.kind === TypeKind.Reference ||
    (base.type.kind === TypeKind.Struct && context.buffers.traitsOf(base.type) !== undefined);
  const known = base.type.kind === TypeKind.Reference ? undefined : referenceTo(context, base);
  const outer: Reference | undefined =
    known ??
    (isHandle ? { key: `*${context.numberOf(base.type)}`, operands: [base], at: ([handle]) => handle } : undefined);
  if (outer === undefined) return undefined;
  const index = place.kind === NodeKind.Member ? place.index : integerValue(place.index);
  // An element of data is passed its index even where that is constant, so that one instance serves for all.
  if (place.kind === NodeKind.Member || (index !== undefined && holdsResource(context, place.type))) {
    return {
      key: `${outer.key}.${index}`,
      operands: outer.operands,
      at: (operands) => withBase(place, outer.at(operands)),
    };
  }
  const key = `${outer.key}[${place.index.type.basic} ${place.index.qualifier.flags & Flag.NonUniform}]`;
  return {
    key,
    operands: [...outer.operands, place.index],
    at: (operands) => withBase(place, outer.at(operands.slice(0, -1)), operands[operands.length - 1]),
  };
}

/** Whether the argument for a parameter is to be passed as the place that it is. */
export function wantsReference(context: Lowering, parameter: VariableDecl, argument: Expression): boolean {
  if (parameter.modifiers & (Modifier.Reference | Modifier.GroupShared)) return true;
  if (isOutput(parameter)) {
    // As in DXC, threads that share an array through a parameter see each other's writes.
    const isSharedArray =
      argument.type.kind === TypeKind.Array && accessRoot(argument).qualifier.storage === Storage.Shared;
    return isSharedArray || ((usageOf(parameter) & Usage.Atomic) !== 0 && isShared(context, argument));
  }
  if (isNumeric(argument.type) || usageOf(parameter) & Usage.Written) return false;
  return (
    isUnsizedArray(argument.type) ||
    (isUniformOrBuffer(accessRoot(argument).qualifier) && holdsResource(context, argument.type))
  );
}
