// What the entry modules of the back ends share: being a value for `output`, and translating anyone's SPIR-V.

import type { Code } from "../core/source/codes.ts";
import type { BackEnd, Problem, Text, Translation } from "../driver/interfaces.ts";
import type { IrModule } from "../middle/ir/module.ts";
import { readModule } from "../middle/ir/read.ts";
import { InvalidSpirvError } from "../spirv/decode.ts";
import type { Diagnostic } from "./diagnostics.ts";
import { badOption, checkBinary } from "./validate.ts";

/** A back end as it is written: on the IR. */
export interface IrBackEnd<Name extends string, Output extends Text> extends Omit<BackEnd<Name, Output>, "translate"> {
  /** May change the modules. `entry` chooses among several entry points. */
  translate(stages: IrModule[], entry?: string): Translation<Output>[];
}

export interface ForeignOptions {
  /** Chooses among several entry points. */
  readonly entry?: string | undefined;
  /** Names the module in diagnostics that have no source line. */
  readonly path?: string | undefined;
}

export const FOREIGN_OPTION_NAMES = ["entry", "path"] as const;

export function asOutput<Name extends string, Output extends Text>(
  backEnd: IrBackEnd<Name, Output>,
): BackEnd<Name, Output> {
  return {
    ...backEnd,
    translate: (stages) => backEnd.translate(stages.map(({ words, positions }) => readModule(words, positions))),
  };
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function translateForeign<Output extends Text>(
  backEnd: IrBackEnd<string, Output>,
  spirv: Uint32Array | Uint8Array,
  { entry, path = "<spirv>" }: ForeignOptions,
): { output: Output | undefined; diagnostics: Diagnostic[] } {
  checkBinary(spirv);
  if (entry !== undefined && typeof entry !== "string") throw badOption("entry", "a string", entry);
  if (typeof path !== "string") throw badOption("path", "a string", path);
  const module = readModule(spirv);
  try {
    const [{ output, problems }] = backEnd.translate([module], entry);
    return { output, diagnostics: problems.map((problem) => diagnosticOf(problem, backEnd.code, path)) };
  } catch (cause) {
    if (cause instanceof InvalidSpirvError) throw cause;
    const message = "invalid SPIR-V: its instructions do not fit together; spirv-val can say why";
    throw new InvalidSpirvError(message, { cause });
  }
}

function diagnosticOf({ severity, message, hint, place }: Problem, code: Code, path: string): Diagnostic {
  const start = { line: place?.line || 1, column: place?.column || 1 };
  const words = { code, severity, message, ...(hint === undefined ? {} : { hint }) };
  return { ...words, file: place?.file || path, ...start, end: start, includedFrom: [] };
}
