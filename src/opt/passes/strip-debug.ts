// Removes what is only there for debuggers.

import { applyEdits, remove } from "../../ir/edit.ts";
import { EMPTY, forEachInstruction, type Instruction, type IrModule } from "../../ir/module.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { isDebugMarker } from "../effects.ts";

const DEBUG_DECLARE = 28;
const DEBUG_VALUE = 29;

/** Names, lines, source text, debug types, and the strings but for those that `printf` uses. */
export function stripDebug(module: IrModule): void {
  const used = new Set<Instruction>();
  const strip = (each: Instruction): void => {
    each.names = EMPTY;
    each.line = undefined;
    if (isDebugMarker(each)) remove(each);
    else if (each.op === Op.ExtInst) for (const arg of each.args) used.add(arg);
  };
  module.globals = module.globals.filter((each) => !isDebugMarker(each));
  module.trailer = module.trailer.filter((each) => !isDebugMarker(each));
  for (const section of [module.preamble, module.globals, module.trailer]) section.forEach(strip);
  for (const func of module.functions) {
    [func.definition, ...func.parameters, ...func.variables].forEach(strip);
    forEachInstruction(func, strip);
    applyEdits(func);
  }
  module.debug = module.debug.filter((each) => used.has(each));
}

/** `DebugDeclare` and `DebugValue` would hold on to the variables and values that are about to be optimized away. */
export function forgetDebugVariables(module: IrModule): void {
  if (!module.globals.some(isDebugMarker)) return;
  for (const func of module.functions) {
    forEachInstruction(func, (each) => {
      if (isDebugMarker(each) && (each.literals[0] === DEBUG_DECLARE || each.literals[0] === DEBUG_VALUE)) remove(each);
    });
    applyEdits(func);
  }
}
