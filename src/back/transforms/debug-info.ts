// Removes the instructions that only describe the source to a debugger.

import { isOfSet } from "../../middle/ir/annotations.ts";
import type { Instruction } from "../../middle/ir/module.ts";
import type { Stage } from "../structure/stage.ts";

function isDebugInfo(each: Instruction): boolean {
  return isOfSet(each, "NonSemantic.") && !isOfSet(each, "NonSemantic.DebugPrintf");
}

export function dropDebugInfo({ module }: Stage): void {
  for (const { blocks } of module.functions) {
    for (const block of blocks) {
      if (block.body.some(isDebugInfo)) block.body = block.body.filter((each) => !isDebugInfo(each));
    }
  }
}
