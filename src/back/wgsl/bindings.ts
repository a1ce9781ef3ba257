// Chooses the group and binding of each resource. WGSL needs more than Vulkan: one for the sampler of each combined
// sampler, one for each element of an array, and one for push constants. docs/wgsl.md states the rule.

import { decorationValue } from "../../middle/ir/annotations.ts";
import type { Instruction } from "../../middle/ir/module.ts";
import { elementCount, elementOf, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { resourceName, type Survey } from "../structure/survey.ts";

const SAMPLER_OFFSET = 256;
const PUSH_CONSTANT_BINDING = 255;
export const MAX_ELEMENTS = 128;

export interface Slot {
  readonly group: number;
  /** Where the rule puts it, and where it is, which is later if that was taken. */
  readonly wanted: number;
  binding: number;
}

/** For each variable, the slots of its elements and then, for combined samplers, those of their samplers. */
export type BindingPlan = ReadonlyMap<Instruction, readonly Slot[]>;

const STORAGES = [
  StorageClass.UniformConstant,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PushConstant,
];

/** The stages of a program draw on the same numbers. */
export function planBindings(surveys: readonly Survey[]): BindingPlan {
  const plan = new Map<Instruction, Slot[]>();
  const shared = new Map<string, Slot[]>();
  // The first to choose are the numbers that SPIR-V has, of the resources that are used before the others.
  const rounds: Slot[][] = [[], [], []];
  for (const { stage, uses } of surveys) {
    const keys = new Set<string>();
    for (const variable of stage.module.globals) {
      if (variable.op !== Op.Variable || !STORAGES.includes(storageOf(variable.type))) continue;
      const own = slotsOf(variable);
      const key = `${resourceName(variable)} ${own.map(({ group, wanted }) => `${group}.${wanted}`)}`;
      // Two buffers of one stage may have the same type and number.
      const known = keys.has(key) ? undefined : shared.get(key);
      keys.add(key);
      plan.set(variable, known ?? own);
      if (known !== undefined) continue;
      shared.set(key, own);
      const isNumbered = storageOf(variable.type) !== StorageClass.PushConstant;
      for (const slot of own) rounds[slot !== own[0] || !isNumbered ? 2 : uses[variable.id] > 0 ? 0 : 1].push(slot);
    }
  }
  const taken = new Set<string>();
  const take = ({ group, binding }: Slot): boolean => taken.size < taken.add(`${group}.${binding}`).size;
  for (const slot of rounds.flat().filter((each) => !take(each))) while (!take(slot)) slot.binding++;
  return plan;
}

function slotsOf(variable: Instruction): Slot[] {
  const type = pointeeOf(variable.type);
  const group = decorationValue(variable, Decoration.DescriptorSet) ?? 0;
  const isPushed = storageOf(variable.type) === StorageClass.PushConstant;
  const first = isPushed ? PUSH_CONSTANT_BINDING : (decorationValue(variable, Decoration.Binding) ?? 0);
  const length = Math.min(elementCount(type), MAX_ELEMENTS);
  const starts = elementOf(type).op === Op.TypeSampledImage ? [first, first + SAMPLER_OFFSET] : [first];
  return starts.flatMap((start) =>
    Array.from({ length }, (_, i) => ({ group, wanted: start + i, binding: start + i })),
  );
}
