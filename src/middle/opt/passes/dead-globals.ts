// Removes the types, constants, variables, strings and imports that nothing uses.

import { BuiltIn, Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorationValue, isDecorated } from "../../ir/annotations.ts";
import { EMPTY, forEachInstruction, type Instruction, type IrModule, NONE, newMark } from "../../ir/module.ts";

/** An output is read by the next stage, and what ray tracing declares may be named by its location alone. */
const DISPENSABLE_STORAGE: readonly StorageClass[] = [
  StorageClass.Private,
  StorageClass.Input,
  StorageClass.UniformConstant,
  StorageClass.Uniform,
  StorageClass.StorageBuffer,
  StorageClass.PushConstant,
  StorageClass.Workgroup,
];

/** What a host may count on even if no code uses it. */
type Kept = Partial<Readonly<Record<"keepsBindings" | "keepsInputs" | "keepsConstants", boolean | undefined>>>;

export function removeDeadGlobals(module: IrModule, kept: Kept): void {
  const used = newMark(module);
  const reached: Instruction[] = [];
  const use = (global: Instruction): void => {
    if (global.mark === used) return;
    global.mark = used;
    reached.push(global);
  };
  const useOperands = ({ type, args, line, decorations }: Instruction): void => {
    if (type.mark !== used && type !== NONE) use(type);
    for (let i = args.length - 1; i >= 0; i--) if (args[i].block === undefined) use(args[i]);
    if (line !== undefined) use(line.file);
    for (let i = decorations.length - 1; i >= 0; i--)
      if (decorations[i].args !== EMPTY) decorations[i].args.forEach(use);
  };

  [...module.modes, ...module.debug, ...module.trailer].forEach(useOperands);
  for (const func of module.functions) {
    [func.definition, ...func.parameters, ...func.variables].forEach(useOperands);
    forEachInstruction(func, useOperands);
  }
  const { globals } = module;
  for (let i = 0; i < globals.length; i++) {
    const global = globals[i];
    if (global.mark !== used && (mattersUnused(global) || isKept(global, kept))) use(global);
  }
  for (let i = 0; i < reached.length; i++) useOperands(reached[i]);

  const isUsed = (each: Instruction): boolean =>
    each.mark === used || (each.op === Op.TypeForwardPointer ? each.args[0].mark === used : each.id === 0);
  module.preamble = module.preamble.filter(isUsed);
  module.debug = module.debug.filter(isUsed);
  module.globals = globals.filter(isUsed);
  for (const entry of module.entryPoints) entry.variables = entry.variables.filter(isUsed);
}

function isKept(global: Instruction, { keepsBindings, keepsInputs, keepsConstants }: Kept): boolean | undefined {
  return (
    (keepsBindings && isDecorated(global, Decoration.Binding)) ||
    (keepsInputs && global.op === Op.Variable && global.literals[0] === StorageClass.Input) ||
    (keepsConstants && isDecorated(global, Decoration.SpecId))
  );
}

function mattersUnused(global: Instruction): boolean {
  const { op } = global;
  if (op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR || op === Op.UntypedVariableKHR) return true;
  if (global.id === 0) return op !== Op.TypeForwardPointer;
  if (op !== Op.Variable && (op < Op.ConstantTrue || global.decorations === EMPTY)) return false;
  if (isDecorated(global, Decoration.LinkageAttributes)) return true;
  const builtIn = decorationValue(global, Decoration.BuiltIn);
  if (op !== Op.Variable) return builtIn === BuiltIn.WorkgroupSize;
  // Merely having one of these makes a fragment shader run for each sample.
  if (builtIn === BuiltIn.SampleId || builtIn === BuiltIn.SamplePosition || isDecorated(global, Decoration.Sample))
    return true;
  return !DISPENSABLE_STORAGE.includes(global.literals[0]);
}
