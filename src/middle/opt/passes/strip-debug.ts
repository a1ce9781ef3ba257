// Removes what is only there for debuggers.

import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { applyEdits, remove } from "../../ir/edit.ts";
import { EMPTY, forEachInstruction, type Instruction, type IrModule } from "../../ir/module.ts";
import { pointeeOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { hasDebugInfo, isDebugMarker, isDebugVariable } from "../analysis/effects.ts";

/** Names, lines, source text, debug types, and the strings but for those that `printf` uses. */
export function stripDebug(module: IrModule): void {
  const hasMarkers = hasDebugInfo(module);
  const used = new Set<Instruction>();
  const strip = (each: Instruction): void => {
    each.names = EMPTY;
    each.line = undefined;
    if (hasMarkers && isDebugMarker(each)) remove(each);
    else if (each.op === Op.ExtInst) for (const arg of each.args) used.add(arg);
  };
  module.globals = module.globals.filter((each) => !isDebugMarker(each));
  module.trailer = module.trailer.filter((each) => !isDebugMarker(each));
  for (const section of [module.preamble, module.globals, module.trailer]) section.forEach(strip);
  for (const func of module.functions) {
    [func.definition, ...func.parameters, ...func.variables].forEach(strip);
    forEachInstruction(func, strip);
    if (hasMarkers) applyEdits(func);
  }
  module.debug = module.debug.filter((each) => used.has(each));
}

/**
 * `DebugDeclare` and `DebugValue` hold on to their variables and values, and so must go if those are to be optimized
 * away. `isKept` may spare some, by what they hold.
 */
export function forgetDebugVariables(module: IrModule, isKept?: (held: Instruction) => boolean): void {
  if (!hasDebugInfo(module)) return;
  for (const func of module.functions) {
    forEachInstruction(func, (each) => {
      if (isDebugVariable(each) && !isKept?.(each.args[2])) remove(each);
    });
    applyEdits(func);
  }
}

/** A handle cannot stay in a private variable, so a debugger must do without it. */
export function forgetDebugHandles({ module, memory }: Context): void {
  if (!hasDebugInfo(module)) return;
  const isHeldHandle = ({ op, literals, type }: Instruction): boolean =>
    op === Op.Variable && literals[0] === StorageClass.Private && memory.holdsHandle(pointeeOf(type));
  module.globals = module.globals.filter(({ op, args }) => op !== Op.ExtInst || !args.some(isHeldHandle));
}
