// Turns a linked stage into a SPIR-V module.
//
// Nothing is declared until it is needed, and ids follow that order, so the order in which the emitter asks for types,
// constants and variables is part of its output. It is the order that gives glslang's bytes.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Binary } from "../../spirv/builder/positions.ts";
import { specializedValue } from "./code/expressions.ts";
import { declareSource } from "./declare/source.ts";
import { emitEntryPoints } from "./entry-points.ts";
import { emitIntrinsic } from "./intrinsics/index.ts";
import { type Callbacks, type DebugInfo, Emitter } from "./state/emitter.ts";
import type { EmitOptions } from "./state/options.ts";
import type { EmitParts } from "./state/parts.ts";

export type { EmitOptions };

const CALLBACKS: Callbacks = { specialized: specializedValue, intrinsic: emitIntrinsic, debugInfo };

/**
 * Takes one linked stage, or the entry points of one file. Undefined if they cannot be expressed in SPIR-V;
 * `diagnostics` then says why.
 */
export function emitSpirv(
  modules: readonly Module[],
  options: EmitOptions,
  parts: EmitParts,
  diagnostics: Diagnostics,
): Binary | undefined {
  return diagnostics.attempt(() => {
    const e = new Emitter(modules, options, parts, CALLBACKS, diagnostics);
    declareSource(e);
    emitEntryPoints(e);
    e.debug?.finish?.();
    return e.builder.finish(options.generator);
  });
}

function debugInfo(e: Emitter): DebugInfo | undefined {
  const { debug } = e.options;
  return debug?.writer(e, debug);
}
