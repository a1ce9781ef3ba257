// Turns a linked stage into a SPIR-V module.

import type { Diagnostics } from "../source/diagnostics.ts";
import { NOWHERE } from "../source/sources.ts";
import type { Module } from "../tree/module.ts";
import type { EmitOptions } from "./options.ts";

export type { EmitOptions };

/** Undefined if the stage cannot be expressed in SPIR-V; `diagnostics` then says why. */
export function emitSpirv(_module: Module, _options: EmitOptions, diagnostics: Diagnostics): Uint32Array | undefined {
  diagnostics.error(NOWHERE, "unsupported", "SPIR-V output is not supported");
  return undefined;
}
