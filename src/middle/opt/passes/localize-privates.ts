// Makes a private variable local, if only entry points use it: each gets its own. It can then be split and promoted.

import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { forEachInstruction, type Instruction } from "../../ir/module.ts";
import { isAccessChain, pointeeOf, rootOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";

export function localizePrivates({ module, factory, memory }: Context): void {
  // A handle cannot stay in a private variable, so a debugger must do without it.
  const isHeldHandle = ({ op, literals, type }: Instruction): boolean =>
    op === Op.Variable && literals[0] === StorageClass.Private && memory.holdsHandle(pointeeOf(type));
  module.globals = module.globals.filter(({ op, args }) => op !== Op.ExtInst || !args.some(isHeldHandle));
  /** Whether each private variable that is used can be moved. */
  const movable = new Map<Instruction, boolean>();
  const entries = new Set(module.entryPoints.map(({ func }) => func));
  const note = (pointer: Instruction, allowsMove: boolean): void => {
    const root = rootOf(pointer);
    if (root.op === Op.Variable && root.literals[0] === StorageClass.Private)
      movable.set(root, allowsMove && movable.get(root) !== false);
  };
  for (const { args } of module.globals) for (const arg of args) note(arg, false);
  for (const func of module.functions) {
    const isEntry = entries.has(func);
    forEachInstruction(func, (each) => {
      // Any other use, such as a call, may depend on the pointer's type.
      const isAccess = each.op === Op.Load || each.op === Op.Store || isAccessChain(each);
      for (let i = 0; i < each.args.length; i++) note(each.args[i], isEntry && isAccess && i === 0);
    });
  }
  if (movable.size === 0) return;

  const isMoved = (variable: Instruction): boolean => movable.get(variable) === true;
  const retype = (pointer: Instruction): void => {
    pointer.type = factory.pointerType(StorageClass.Function, pointeeOf(pointer.type));
  };
  for (const func of entries) {
    const locals = new Map<Instruction, Instruction>();
    const localFor = (variable: Instruction): Instruction => {
      const known = locals.get(variable);
      if (known !== undefined) return known;
      const local = variable.literals[0] === StorageClass.Private ? variable : factory.copy(variable);
      retype(local);
      local.literals = [StorageClass.Function];
      locals.set(variable, local);
      movable.set(local, true);
      func.variables.push(local);
      return local;
    };
    forEachInstruction(func, (each) => {
      if (each.args.length === 0) return;
      if (isMoved(each.args[0])) each.args[0] = localFor(each.args[0]);
      if (isAccessChain(each) && isMoved(rootOf(each))) retype(each);
    });
  }
  module.globals = module.globals.filter((global) => !isMoved(global));
  for (const entry of module.entryPoints) entry.variables = entry.variables.filter((variable) => !isMoved(variable));
}
