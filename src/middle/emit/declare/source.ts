// What a module says of its source.

import { SpirvVersion } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { NO_WORDS, stringWords } from "../../../spirv/builder/words.ts";
import { Op, SourceLanguage } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import type { DebugOptions } from "../state/options.ts";
import { includedTexts, piecesOf } from "./source-text.ts";

export function declareSource({ builder, module, options: { debug }, version }: Emitter): void {
  if (debug === undefined) {
    builder.append(builder.sources, Op.Source, [sourceLanguage(module), module.version]);
  }
  if (module.extensions.size > 0) {
    for (const name of [...module.extensions].sort())
      builder.appendText(builder.sources, Op.SourceExtension, NO_WORDS, name);
  }
  if (debug === undefined || version < SpirvVersion.V1_1) return;
  for (const process of debug.processes) builder.appendText(builder.processes, Op.ModuleProcessed, NO_WORDS, process);
}

/** Puts the text of the unit and of all that it includes in the module. Returns the name of its file. */
export function embedSource(e: Emitter, { units, processes }: DebugOptions): Id {
  // As in glslang, a stage of several units has lines and no text.
  const unit = units.length === 1 ? units[0] : undefined;
  // SPIR-V 1.0 has no instruction for the processes.
  const comments = processes.map((process) => `// OpModuleProcessed ${process}\n`).join("");
  const preface = e.version < SpirvVersion.V1_1 && comments !== "" ? `${comments}#line 1\n` : "";
  const file = embedFile(e, unit?.path ?? "", preface + (unit?.text ?? ""));
  if (unit !== undefined) for (const [path, text] of includedTexts(e.module.sources, unit)) embedFile(e, path, text);
  return file;
}

function embedFile({ builder, module }: Emitter, path: string, text: string): Id {
  const file = builder.string(path);
  const [first, ...rest] = piecesOf(text).map(stringWords);
  builder.append(builder.sources, Op.Source, [sourceLanguage(module), module.version, file], first);
  for (const words of rest) builder.append(builder.sources, Op.SourceContinued, words);
  return file;
}

export function sourceLanguage({ conventions, profile }: Module): SourceLanguage {
  return profile === "es" ? SourceLanguage.ESSL : conventions.source;
}
