// HLSL's EvaluateAttribute functions come with a copy of an input, and SPIR-V wants the input itself.

import { Capability, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { hasCapability, std450Of } from "../../ir/annotations.ts";
import { applyEdits } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import type { Func, Instruction } from "../../ir/module.ts";
import { isPointer, pointeeOf, storageOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { isInterpolation } from "../analysis/effects.ts";
import { addressOf, loadBehind } from "../analysis/origins.ts";

export function interpolatesCopy(each: Instruction): boolean {
  if (!isInterpolation(std450Of(each))) return false;
  const { type } = each.args[1];
  return !isPointer(type) || storageOf(type) !== StorageClass.Input;
}

/** A copy that is given by its address is loaded, so that its variable can be promoted. */
export function loadInterpolants(func: Func, { factory }: Context): void {
  for (const block of func.blocks) {
    if (!block.body.some(interpolatesCopy)) continue;
    block.body = block.body.flatMap((each) => {
      if (!interpolatesCopy(each) || !isPointer(each.args[1].type)) return each;
      const load = factory.value(Op.Load, pointeeOf(each.args[1].type), [each.args[1]]);
      load.block = block;
      each.args[1] = load;
      return [load, each];
    });
  }
}

export function interpolateInputs(func: Func, { module, factory }: Context): boolean {
  if (!hasCapability(module, Capability.InterpolationFunction)) return false;
  let hasChanged = false;
  for (const block of func.blocks) {
    if (!block.body.some(interpolatesCopy)) continue;
    const code: Instruction[] = [];
    for (const each of block.body) {
      if (interpolatesCopy(each) && isMadeOfInputs(each.args[1])) {
        each.replacement = interpolate(each, each.args[1], code, factory);
        hasChanged = true;
      } else code.push(each);
    }
    block.body = code;
  }
  if (hasChanged) applyEdits(func);
  return hasChanged;
}

function isGathering({ op }: Instruction): boolean {
  return op === Op.VectorShuffle || op === Op.CompositeConstruct;
}

function isMadeOfInputs(value: Instruction): boolean {
  if (isGathering(value)) return value.args.every(isMadeOfInputs);
  const load = loadBehind(value);
  return load !== undefined && storageOf(load.args[0].type) === StorageClass.Input;
}

/** A swizzle of inputs is interpolated by swizzling the interpolated inputs. */
function interpolate(call: Instruction, value: Instruction, code: Instruction[], factory: Factory): Instruction {
  const made = factory.copy(isGathering(value) ? value : call);
  if (isGathering(value)) made.args = value.args.map((part) => interpolate(call, part, code, factory));
  else made.args[1] = addressOf(value, code, factory);
  made.type = value.type;
  code.push(made);
  return made;
}
