// What a module says of its source.

import { SpirvVersion } from "../../source/target.ts";
import { stringWords } from "../../spirv/builder/words.ts";
import { Op, SourceLanguage } from "../../spirv/generated/enums.ts";
import type { Module } from "../../tree/module.ts";
import type { Emitter } from "../emitter.ts";

export function declareSource({ builder, module, options, version }: Emitter): void {
  builder.append(builder.sources, Op.Source, [sourceLanguage(module), module.version]);
  for (const name of [...module.extensions].sort()) {
    builder.append(builder.sources, Op.SourceExtension, stringWords(name));
  }
  if (!options.recordsProcesses || version < SpirvVersion.V1_1) return;
  for (const process of options.processes ?? []) {
    builder.append(builder.processes, Op.ModuleProcessed, stringWords(process));
  }
}

function sourceLanguage({ language, profile }: Module): SourceLanguage {
  if (language === "hlsl") return SourceLanguage.HLSL;
  return profile === "es" ? SourceLanguage.ESSL : SourceLanguage.GLSL;
}
