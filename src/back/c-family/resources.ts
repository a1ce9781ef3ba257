// What is known of a resource before a target places it, and the handing out of a target's slots.

import { decorationValue, nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction } from "../../middle/ir/module.ts";
import { elementCount, elementOf, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { isQualified, isStorageBuffer, resourceName, type Survey } from "../structure/survey.ts";
import type { Resource, ResourceKind } from "./result.ts";

export function isResource({ op, type }: Instruction): boolean {
  if (op !== Op.Variable) return false;
  const storage = storageOf(type);
  if (storage === StorageClass.UniformConstant || storage === StorageClass.Uniform) return true;
  return storage === StorageClass.StorageBuffer || storage === StorageClass.PushConstant;
}

/** Undefined for push constants and for what a transform has added, which have no set. */
export function bindingOf(variable: Instruction): readonly [set: number, binding: number] | undefined {
  const set = decorationValue(variable, Decoration.DescriptorSet);
  return set === undefined ? undefined : [set, decorationValue(variable, Decoration.Binding) ?? 0];
}

/** The resources that the code uses, in order of set and binding, and then those that have none. */
export function usedResources({ stage, uses }: Survey): Instruction[] {
  const rankOf = (variable: Instruction): number => {
    const [set, binding] = bindingOf(variable) ?? [2 ** 20, 0];
    return set * 2 ** 32 + binding;
  };
  return stage.module.globals
    .filter((each) => isResource(each) && uses[each.id] > 0)
    .sort((a, b) => rankOf(a) - rankOf(b));
}

export function resourceOf(resource: Instruction, variable: string, kind: ResourceKind): Resource {
  const [set, binding] = bindingOf(resource) ?? [];
  const count = elementCount(pointeeOf(resource.type));
  const isPushConstant = storageOf(resource.type) === StorageClass.PushConstant;
  return { name: resourceName(resource), variable, kind, set, binding, count, isPushConstant };
}

/** It follows the declaration, as the host's bindings will. */
export function bufferKindOf(variable: Instruction): ResourceKind {
  if (!isStorageBuffer(variable)) return "uniform";
  return isQualified(variable, Decoration.NonWritable) ? "read-only-storage" : "storage";
}

/** The source's name for a buffer's variable or, if it has none, one that is made from its block's. */
export function instanceName(variable: Instruction): string {
  const block = resourceName(variable).replace(/^\W+|^gl_/, "");
  return (
    nameOf(variable) || (block === "DefaultUniformBlock" ? "uniforms" : block.charAt(0).toLowerCase() + block.slice(1))
  );
}

/** Whether what one workgroup writes to a buffer or an image must be seen by the others. */
export function isCoherent(variable: Instruction): boolean {
  const isMarked = ({ decorations }: Instruction): boolean =>
    decorations.some(({ kind }) => kind === Decoration.Coherent || kind === Decoration.Volatile);
  return isMarked(variable) || isMarked(elementOf(pointeeOf(variable.type)));
}

/** One table of a target's slots, such as its texture units. */
export class Slots {
  /** The runs that are taken, each from its first slot to the one past its last, in order. */
  private readonly runs: [number, number][] = [];

  /** Takes the first `count` free slots in a row from `wanted` on. A count of 0 is for all that follow. */
  take(wanted: number, count: number): number {
    const length = count || Infinity;
    let first = wanted;
    let at = 0;
    for (; at < this.runs.length && this.runs[at][0] < first + length; at++) first = Math.max(first, this.runs[at][1]);
    if (at > 0 && this.runs[at - 1][1] === first) this.runs[at - 1][1] += length;
    else this.runs.splice(at, 0, [first, first + length]);
    return first;
  }
}
