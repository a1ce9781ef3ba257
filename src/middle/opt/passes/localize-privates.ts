// Makes a private variable local, if all its uses are in one entry point. It can then be split and promoted.

import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { type Func, forEachInstruction, type Instruction } from "../../ir/module.ts";
import { isAccessChain, pointeeOf, rootOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";

export function localizePrivates({ module, factory, memory }: Context): void {
  // A handle cannot stay in a private variable, so a debugger must do without it.
  const isHeldHandle = ({ op, literals, type }: Instruction): boolean =>
    op === Op.Variable && literals[0] === StorageClass.Private && memory.holdsHandle(pointeeOf(type));
  module.globals = module.globals.filter(({ op, args }) => op !== Op.ExtInst || !args.some(isHeldHandle));
  /** Undefined for one that must stay. */
  const owners = new Map<Instruction, Func | undefined>();
  const entries = new Set(module.entryPoints.map(({ func }) => func));
  const note = (pointer: Instruction, user: Func | undefined): void => {
    const root = rootOf(pointer);
    if (root.op !== Op.Variable || root.literals[0] !== StorageClass.Private) return;
    owners.set(root, !owners.has(root) || owners.get(root) === user ? user : undefined);
  };
  for (const { args } of module.globals) for (const arg of args) note(arg, undefined);
  for (const func of module.functions) {
    const owner = entries.has(func) ? func : undefined;
    forEachInstruction(func, (each) => {
      // Any other use, such as a call, may depend on the pointer's type.
      const isAccess = each.op === Op.Load || each.op === Op.Store || isAccessChain(each);
      for (let i = 0; i < each.args.length; i++) note(each.args[i], isAccess && i === 0 ? owner : undefined);
    });
  }
  if (owners.size === 0) return;

  const isMoved = (variable: Instruction): boolean => owners.get(variable) !== undefined;
  const retype = (pointer: Instruction): void => {
    pointer.type = factory.pointerType(StorageClass.Function, pointeeOf(pointer.type));
  };
  for (const [variable, owner] of owners) {
    if (owner === undefined) continue;
    retype(variable);
    variable.literals = [StorageClass.Function];
    owner.variables.push(variable);
  }
  for (const func of entries) {
    forEachInstruction(func, (each) => {
      if (isAccessChain(each) && isMoved(rootOf(each))) retype(each);
    });
  }
  module.globals = module.globals.filter((global) => !isMoved(global));
  for (const entry of module.entryPoints) entry.variables = entry.variables.filter((variable) => !isMoved(variable));
}
