// Removes the types, constants, variables, strings and imports that nothing uses.

import { BuiltIn, Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorationValue, isDecorated } from "../../ir/annotations.ts";
import { forEachInstruction, type Instruction, type IrModule } from "../../ir/module.ts";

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

export function removeDeadGlobals(module: IrModule, { keepsBindings, keepsInputs, keepsConstants }: Kept = {}): void {
  const used = new Uint8Array(module.bound);
  const pending: Instruction[] = [];
  const use = (value: Instruction): void => {
    if (used[value.id] === 1) return;
    used[value.id] = 1;
    if (value.block === undefined) pending.push(value);
  };
  const useOperands = ({ type, args, line, decorations }: Instruction): void => {
    use(type);
    for (let i = 0; i < args.length; i++) use(args[i]);
    for (let i = 0; i < decorations.length; i++) decorations[i].args.forEach(use);
    if (line !== undefined) use(line.file);
  };

  for (const each of [...module.modes, ...module.debug, ...module.trailer]) useOperands(each);
  for (const global of module.globals) {
    const isKept =
      (keepsBindings && isDecorated(global, Decoration.Binding)) ||
      (keepsInputs && global.op === Op.Variable && global.literals[0] === StorageClass.Input) ||
      (keepsConstants && isDecorated(global, Decoration.SpecId));
    if (!mattersUnused(global) && !isKept) continue;
    use(global);
    useOperands(global);
  }
  for (const func of module.functions) {
    [func.definition, ...func.parameters, ...func.variables].forEach(useOperands);
    forEachInstruction(func, useOperands);
  }
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) useOperands(next);

  const isUsed = (each: Instruction): boolean =>
    each.op === Op.TypeForwardPointer ? used[each.args[0].id] === 1 : each.id === 0 || used[each.id] === 1;
  module.preamble = module.preamble.filter(isUsed);
  module.debug = module.debug.filter(isUsed);
  module.globals = module.globals.filter(isUsed);
  for (const entry of module.entryPoints) entry.variables = entry.variables.filter(isUsed);
}

function mattersUnused(global: Instruction): boolean {
  const { op } = global;
  if (op === Op.ExtInst || op === Op.ExtInstWithForwardRefsKHR || op === Op.UntypedVariableKHR) return true;
  if (global.id === 0) return op !== Op.TypeForwardPointer;
  if (isDecorated(global, Decoration.LinkageAttributes)) return true;
  const builtIn = decorationValue(global, Decoration.BuiltIn);
  if (op !== Op.Variable) return builtIn === BuiltIn.WorkgroupSize;
  // Merely having one of these makes a fragment shader run for each sample.
  if (builtIn === BuiltIn.SampleId || builtIn === BuiltIn.SamplePosition || isDecorated(global, Decoration.Sample))
    return true;
  return !DISPENSABLE_STORAGE.includes(global.literals[0]);
}
