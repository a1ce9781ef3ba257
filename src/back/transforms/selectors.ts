// Gives each switch a selector of at least 32 bits, which is all that GLSL and HLSL take.

import { bitsIn, isSigned } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import type { Stage } from "../structure/stage.ts";

export function widenSelectors({ module, factory }: Stage): void {
  for (const { blocks } of module.functions) {
    for (const { exit, body } of blocks) {
      const type = exit.op === Op.Switch ? exit.args[0].type : undefined;
      if (type === undefined || bitsIn(type) >= 32) continue;
      // The labels are a word each already, with the sign extended.
      exit.args = [
        factory.value(isSigned(type) ? Op.SConvert : Op.UConvert, factory.intType(isSigned(type)), exit.args),
      ];
      body.push(exit.args[0]);
    }
  }
}
