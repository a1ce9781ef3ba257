// Removes the types, constants, variables, strings and imports that nothing uses.

import { BuiltIn, Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorationValue, isDecorated } from "../../ir/annotations.ts";
import { EMPTY, type Instruction, type IrModule, NONE, newMark } from "../../ir/module.ts";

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
  const uses = new Uses(used);
  uses.noteAll(module.modes);
  uses.noteAll(module.debug);
  uses.noteAll(module.trailer);
  for (const { definition, parameters, variables, blocks } of module.functions) {
    uses.note(definition);
    uses.noteAll(parameters);
    uses.noteAll(variables);
    for (const { phis, body, exit } of blocks) {
      uses.noteAll(phis);
      uses.noteAll(body);
      uses.note(exit);
    }
  }
  const { globals } = module;
  for (let i = 0; i < globals.length; i++) {
    const global = globals[i];
    if (global.mark !== used && (mattersUnused(global) || isKept(global, kept))) uses.use(global);
  }
  uses.finish();

  const isUsed = (each: Instruction): boolean =>
    each.mark === used || (each.op === Op.TypeForwardPointer ? each.args[0].mark === used : each.id === 0);
  module.preamble = module.preamble.filter(isUsed);
  module.debug = module.debug.filter(isUsed);
  module.globals = globals.filter(isUsed);
  for (const entry of module.entryPoints) entry.variables = entry.variables.filter(isUsed);
}

/** Gives a mark to the globals that instructions use, and to those that they use in turn. */
class Uses {
  private readonly reached: Instruction[] = [];

  constructor(private readonly used: number) {}

  use(global: Instruction): void {
    if (global.mark === this.used) return;
    global.mark = this.used;
    this.reached.push(global);
  }

  noteAll(users: readonly Instruction[]): void {
    for (let i = users.length - 1; i >= 0; i--) this.note(users[i]);
  }

  note({ type, args, line, decorations }: Instruction): void {
    const { used } = this;
    if (type.mark !== used && type !== NONE) this.use(type);
    for (let i = args.length - 1; i >= 0; i--) {
      const arg = args[i];
      if (arg.block === undefined && arg.mark !== used) this.use(arg);
    }
    if (line !== undefined) this.use(line.file);
    if (decorations === EMPTY) return;
    for (let i = decorations.length - 1; i >= 0; i--) {
      if (decorations[i].args !== EMPTY) for (const arg of decorations[i].args) this.use(arg);
    }
  }

  finish(): void {
    const { reached } = this;
    for (let i = 0; i < reached.length; i++) this.note(reached[i]);
  }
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
