// Finds the functions that pass handles, buffers or inputs around in a way that Vulkan may not allow.

import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isDecorated } from "../../ir/annotations.ts";
import { type Func, forEachInstruction, type Instruction } from "../../ir/module.ts";
import { isPointer, pointeeOf, storageOf } from "../../ir/types.ts";
import { needsConstantOffset } from "../fold/images.ts";
import type { Memory } from "../memory.ts";
import { interpolatesCopy } from "./interpolants.ts";

export function isSuspect(func: Func, memory: Memory): boolean {
  const isHolder = ({ type, op }: Instruction): boolean => {
    if (!isPointer(type)) return memory.holdsHandle(type);
    const storage = storageOf(type);
    if (storage !== StorageClass.Function && storage !== StorageClass.Private) return op === Op.FunctionParameter;
    return memory.holdsHandle(pointeeOf(type));
  };
  let isFound = [func.definition, ...func.parameters, ...func.variables].some(isHolder);
  forEachInstruction(func, (each) => {
    isFound ||=
      interpolatesCopy(each) ||
      // The mark must be seen to reach the index that it is for.
      isDecorated(each, Decoration.NonUniform) ||
      needsConstantOffset(each) ||
      each.args.some((arg) => arg.op === Op.Variable && isHolder(arg));
  });
  return isFound;
}
