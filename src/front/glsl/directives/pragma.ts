// `#pragma`. One that is not known is ignored, as the specification asks.

import { Stage } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { ModeSwitch } from "../../../core/tree/modes.ts";
import type { LanguageDirective } from "../../preprocess/host.ts";
import type { Unit } from "./extension.ts";

/** The pragmas that turn on the mode of their name, each with the least SPIR-V version. */
const SPIRV_SWITCHES: readonly (readonly [ModeSwitch, SpirvVersion])[] = [
  ["use_storage_buffer", SpirvVersion.V1_0],
  ["use_vulkan_memory_model", SpirvVersion.V1_0],
  ["use_variable_pointers", SpirvVersion.V1_3],
  ["use_replicated_composites", SpirvVersion.V1_0],
  ["shader_64bit_indexing", SpirvVersion.V1_0],
  ["promote_uint32_indices", SpirvVersion.V1_0],
];

export function carryOutPragma(unit: Unit, directive: LanguageDirective): void {
  const { module, dialect, diagnostics } = unit;
  const { position, end } = directive;
  const words = directive.operands.map(({ text }) => text);
  const [name] = words;
  const refuse = (message: string): void => diagnostics.error(position, "pragma", message, { start: position, end });

  if (name === "optimize" || name === "debug") {
    const isKnownValue = words[2] === "on" || words[2] === "off";
    if (words.length !== 4 || words[1] !== "(" || (isKnownValue && words[3] !== ")")) {
      refuse(`expected '#pragma ${name}(on)' or '#pragma ${name}(off)'`);
    } else if (!isKnownValue) dialect.refuseInWebGl(position, `any value of '#pragma ${name}' but 'on' and 'off'`);
  } else if (name === "once") {
    diagnostics.warn(position, "pragma", "'#pragma once' is ignored, as glslang ignores it", { facts: [name] });
  } else if (name === "glslang_binary_double_output") {
    module.modes.switches.add(name);
  } else if (name === "STDGL" && dialect.isForWebGl) {
    const isRefused = words[1] === "invariant" && dialect.version === 300 && dialect.stage === Stage.Fragment;
    if (isRefused) dialect.refuseInWebGl(position, "this pragma in a fragment shader");
  } else if (dialect.makesSpirv) {
    if (words.join(" ") === "STDGL invariant ( all )") module.modes.switches.add("invariant_all");
    for (const [mode, spirv] of SPIRV_SWITCHES) {
      if (mode !== name) continue;
      if (words.length > 1) refuse(`unexpected '${words[1]}' after '#pragma ${name}'`);
      if (dialect.target.spirv < spirv) refuse(`'#pragma ${name}' needs SPIR-V 1.${(spirv >> 8) & 0xff} or later`);
      module.modes.switches.add(mode);
    }
  }
}
