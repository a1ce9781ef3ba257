// A module without an entry point: its functions, for other WGSL to call.

import { nameOf } from "../../middle/ir/annotations.ts";
import { storageOf } from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { holdsHandle } from "../structure/survey.ts";
import { instanceOf } from "./functions.ts";
import { declareHandles } from "./variables.ts";
import type { Instance, WgslWriter } from "./writer.ts";

/** Each function is written for the textures and samplers that its own parameters and code call for. */
export function exportFunctions(w: WgslWriter): Instance[] {
  for (const variable of w.module.globals) {
    if (variable.op !== Op.Variable || w.survey.uses[variable.id] === 0) continue;
    if (![StorageClass.Input, StorageClass.Output].includes(storageOf(variable.type))) continue;
    w.refuse(`a library has no entry point to pass '${nameOf(variable)}' in or out`, "make it a parameter");
  }
  // The last is the one that the others serve, and so it keeps its name among overloads.
  const functions = w.module.functions.filter((func) => func !== w.entry.func).reverse();
  if (functions.length === 0) w.refuse("there is no entry point, and no function for a library");
  return functions.map((func) => {
    const handles = func.parameters.map((each) => (holdsHandle(each.type) ? declareHandles(w, each) : undefined));
    return instanceOf(w, func, handles);
  });
}
