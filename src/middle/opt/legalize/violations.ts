// Finds what is left in a function that Vulkan does not allow.

import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isDecorated, nameOf } from "../../ir/annotations.ts";
import { EMPTY, type Func, forEachButArithmetic, forEachInstruction, type Instruction } from "../../ir/module.ts";
import { isLogicalPointer, isOpaque, isPointer, pointeeOf, rootOf, storageOf } from "../../ir/types.ts";
import { type Memory, Nature } from "../analysis/memory.ts";
import { needsConstantOffset } from "../fold/images.ts";
import { interpolatesCopy } from "./interpolants.ts";

export interface Violation {
  readonly culprit: Instruction;
  /** Worded as a diagnostic. */
  readonly message: string;
  readonly hint: string;
  /** Otherwise some devices allow it. */
  readonly isFatal: boolean;
}

const CHOOSE_BY_INDEX = "use each one in its own branch, or put them in a global array and choose the index";

const VARIABLE_OFFSET = {
  message: "this texel offset is not constant, which Vulkan allows only with the feature maintenance8",
  hint: "add it to the coordinates instead",
};

/** Dead code has been removed. */
export function findViolations(func: Func, memory: Memory): Violation[] {
  const violations: Violation[] = [];
  forEachButArithmetic(func, (culprit) => {
    const found = judge(culprit, memory);
    if (found !== undefined) violations.push({ culprit, message: found[0], hint: found[1], isFatal: true });
    else if (needsConstantOffset(culprit)) violations.push({ culprit, ...VARIABLE_OFFSET, isFatal: false });
  });
  return violations;
}

function judge(each: Instruction, memory: Memory): [message: string, hint: string] | undefined {
  const { op, args } = each;
  if (op === Op.ExtInst && interpolatesCopy(each)) {
    return [
      "only an input of the shader can be interpolated again",
      "pass the input itself, not a value computed from it",
    ];
  }
  if (op === Op.Load || op === Op.Store || op === Op.ArrayLength || (op >= Op.AtomicLoad && op <= Op.AtomicXor)) {
    return judgeAccess(each, memory);
  }
  if (op === Op.FunctionCall && (memory.holdsHandle(each.type) || args.some((arg) => isLocalHandle(arg, memory)))) {
    return ["a texture, sampler or buffer is passed through a call that cannot be inlined", "use the global directly"];
  }
  // What merely passes a handle on is blamed where the handle is used, which has a line.
  if (op === Op.Phi || op === Op.Select || (op >= Op.CompositeConstruct && op <= Op.CopyObject)) return undefined;
  for (const arg of args) {
    const handle = isOpaque(arg.type) ? withoutCopies(arg) : undefined;
    if (handle === undefined || isDirect(handle)) continue;
    if (handle.op === Op.Undef)
      return ["a texture or sampler is used before it is given a value", "assign a global one to it first"];
    return ["a texture or sampler is chosen at run time, which Vulkan does not allow", CHOOSE_BY_INDEX];
  }
  return undefined;
}

function judgeAccess({ op, args }: Instruction, memory: Memory): [message: string, hint: string] | undefined {
  const pointer = args[0];
  if (!isPointer(pointer.type)) return undefined;
  const root = rootOf(pointer);
  if (isLocalHandle(root, memory)) {
    const name = `'${nameOf(root) ?? "a variable"}'`;
    return [
      `the texture, sampler or buffer in ${name} is not known until run time, which Vulkan does not allow`,
      CHOOSE_BY_INDEX,
    ];
  }
  if (isLogicalPointer(root.type) && !isDirect(root)) {
    return root.op === Op.Undef
      ? ["a buffer or its counter is used before it is given a value", "assign a global buffer to it first"]
      : ["a buffer is chosen at run time, which Vulkan does not allow", CHOOSE_BY_INDEX];
  }
  if (op === Op.Store && (memory.natureOf(root) === Nature.ReadOnly || memory.holdsHandle(pointeeOf(pointer.type)))) {
    return [
      "a uniform, an input or a global resource cannot be assigned",
      "copy it to a local variable, or declare it 'static'",
    ];
  }
  return undefined;
}

function isLocalHandle({ type }: Instruction, memory: Memory): boolean {
  if (!isPointer(type)) return false;
  const storage = storageOf(type);
  return (storage === StorageClass.Function || storage === StorageClass.Private) && memory.holdsHandle(pointeeOf(type));
}

function withoutCopies(value: Instruction): Instruction {
  let original = value;
  while (original.op === Op.CopyObject) original = original.args[0];
  return original;
}

function isDirect({ op }: Instruction): boolean {
  return op !== Op.Phi && op !== Op.Select && op !== Op.Undef && op !== Op.CompositeExtract && op !== Op.ConstantNull;
}

/** Whether the function passes handles, buffers or inputs around in a way that may prove to be a violation. */
export function isSuspect(func: Func, memory: Memory): boolean {
  const isHolder = ({ type, op }: Instruction): boolean => {
    if (!isPointer(type)) return memory.holdsHandle(type);
    const storage = storageOf(type);
    if (storage !== StorageClass.Function && storage !== StorageClass.Private) return op === Op.FunctionParameter;
    return memory.holdsHandle(pointeeOf(type));
  };
  let isFound = isHolder(func.definition) || func.parameters.some(isHolder) || func.variables.some(isHolder);
  if (isFound) return true;
  forEachInstruction(func, (each) => {
    const { op, args } = each;
    // The mark must be seen to reach the index that it is for.
    isFound ||= each.decorations !== EMPTY && isDecorated(each, Decoration.NonUniform);
    if (op >= Op.SNegate && op <= Op.BitCount) return;
    isFound ||= op === Op.ExtInst ? interpolatesCopy(each) : needsConstantOffset(each);
    for (let i = 0; i < args.length; i++) isFound ||= args[i].op === Op.Variable && isHolder(args[i]);
  });
  return isFound;
}
