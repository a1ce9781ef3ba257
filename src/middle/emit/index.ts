// Turns a linked stage into a SPIR-V module.
//
// Nothing is declared until it is needed, and ids follow that order, so the order in which the emitter asks for types,
// constants and variables is part of its output. It is the order that gives glslang's bytes.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import { emitStatement } from "./code/statements.ts";
import { declareEntryPoint, declareExecutionModes } from "./declare/entry-point.ts";
import { declareExports } from "./declare/exports.ts";
import { declareModels } from "./declare/extension-modes.ts";
import { declareFunction, defineFunction } from "./declare/functions.ts";
import { declareRaw } from "./declare/raw.ts";
import { declareSource } from "./declare/source.ts";
import { declareUnusedGlobals } from "./declare/variables.ts";
import { Emitter } from "./emitter.ts";
import type { EmitOptions } from "./options.ts";

export type { EmitOptions };

/** Undefined if the stage cannot be expressed in SPIR-V; `diagnostics` then says why. */
export function emitSpirv(module: Module, options: EmitOptions, diagnostics: Diagnostics): Uint32Array | undefined {
  return diagnostics.attempt(() => {
    const e = new Emitter(module, options, diagnostics);
    declareSource(e);
    declareModels(e);
    if (!module.isLibrary) {
      e.builder.annotations.name(e.entryPoint.id, module.entryPointName);
      declareExecutionModes(e);
    }
    if (module.modes.raw.length > 0) declareRaw(e);
    for (const item of module.items) if (item.kind === NodeKind.Function) declareFunction(e, item);
    // The initializers of globals open the entry point.
    const main = e.functions.get(`${module.entryPointName}(`);
    if (main !== undefined) e.debug?.enterFunction?.(main);
    for (const item of module.items) if (item.kind === NodeKind.Sequence) emitStatement(e, item);
    for (const declared of e.functions.values()) defineFunction(e, declared);
    declareUnusedGlobals(e);
    if (module.isLibrary) declareExports(e);
    else declareEntryPoint(e);
    e.debug?.finish?.();
    return e.builder.finish(options.generator);
  });
}
