// A library has no entry point, and exports every function for a linker of SPIR-V to use.

import { stringWords } from "../../../spirv/builder/words.ts";
import { Capability, Decoration, LinkageType, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../emitter.ts";

export function declareExports({ builder, functions }: Emitter): void {
  builder.require(Capability.Shader);
  builder.require(Capability.Linkage);
  for (const { node, spirv } of functions.values()) {
    const name = stringWords(node.signature.name);
    builder.annotations.add([Op.Decorate, spirv.id, Decoration.LinkageAttributes, ...name, LinkageType.Export]);
  }
}
