// Writes each entry point with all that it reaches. What several of them reach is written once.

import { NOWHERE } from "../../core/source/sources.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import { block } from "../../spirv/builder/blocks.ts";
import { type Id, NO_ID, NO_WORDS } from "../../spirv/builder/words.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { heapsOf } from "./code/heaps.ts";
import { emitStatement } from "./code/statements.ts";
import { declareEntryPoint, declareExecutionModes } from "./declare/entry-point.ts";
import { declareModels } from "./declare/extension-modes.ts";
import { declareExports, declareFunction } from "./declare/functions.ts";
import { declareRaw } from "./declare/raw.ts";
import { declareGlobal } from "./declare/variables.ts";
import type { DeclaredFunction, Emitter } from "./state/emitter.ts";
import type { SharedCode } from "./state/parts.ts";

export function emitEntryPoints(e: Emitter): void {
  const shared = e.modules.length > 1 ? e.parts.sharedCode?.(e) : undefined;
  for (const module of e.modules) {
    if (module !== e.module) {
      e.module = module;
      e.entryPoint = e.code.declareFunction(e.types.void(), []);
    }
    e.entryPoints.push(e.entryPoint);
    emitEntryPoint(e, shared);
  }
}

function emitEntryPoint(e: Emitter, shared: SharedCode | undefined): void {
  const { module } = e;
  declareModels(e);
  if (!module.isLibrary) {
    e.builder.annotations.name(e.entryPoint.id, module.entryPointName);
    declareExecutionModes(e);
  }
  if (module.modes.raw.length > 0) declareRaw(e);
  const unwritten: DeclaredFunction[] = [];
  for (let i = 0; i < module.items.length; i++) {
    const item = module.items[i];
    if (item.kind !== NodeKind.Function || shared?.reuse(item)) continue;
    shared?.prepare(item);
    const declared = declareFunction(e, item);
    unwritten.push(declared);
    e.functions.set(item.signature.mangledName, declared);
  }
  const own = shared && new Set<Id>();
  e.mentions = own;
  emitInitializers(e, shared);
  for (let i = 0; i < unwritten.length; i++) {
    e.mentions = shared && new Set();
    defineFunction(e, unwritten[i]);
    shared?.noteMentions(unwritten[i]);
  }
  shared?.add(unwritten);
  e.mentions = own;
  declareUnusedGlobals(e);
  if (module.isLibrary) declareExports(e);
  else declareEntryPoint(e, shared?.finishEntryPoint() ?? e.interface);
}

/** The initializers of globals open the entry point. */
function emitInitializers(e: Emitter, shared: SharedCode | undefined): void {
  const { items, entryPointName } = e.module;
  const main = e.debug && e.functions.get(`${entryPointName}(`);
  e.code.resume(e.entryPoint);
  if (main !== undefined) e.debug?.enterFunction?.(main);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (item.kind !== NodeKind.Sequence) continue;
    shared?.prepare(item);
    emitStatement(e, item);
  }
}

function defineFunction(e: Emitter, declared: DeclaredFunction): void {
  const { node, spirv } = declared;
  const { code } = e;
  code.resume(spirv);
  code.position = node.position;
  e.debug?.enterFunction?.(declared);
  e.returnPrecision = node.signature.returnPrecision;
  e.dependsOnStage = false;
  if (node.body !== undefined) emitStatement(e, node.body);
  declared.dependsOnStage = e.dependsOnStage;
  if (node.end !== NOWHERE && node.body !== undefined) code.position = node.end;
  if (spirv.resultType === e.types.void()) code.effect(Op.Return);
  else code.effect(Op.ReturnValue, [code.value(Op.Undef, spirv.resultType, NO_WORDS)]);
}

function declareUnusedGlobals(e: Emitter): void {
  // Every function is complete, so whatever code an unused constant would take has nowhere to go.
  if (!e.module.isLibrary) e.code.resume(e.entryPoint);
  const nowhere = block(NO_ID, []);
  e.code.function.blocks.push(nowhere);
  e.code.enter(nowhere);
  for (const variable of e.module.globals) {
    e.code.position = variable.position;
    if (variable.qualifier.layout.heap === undefined) declareGlobal(e, variable);
    else {
      const heap = heapsOf(e).heapOf(variable);
      e.debug?.declared?.(variable, heap);
    }
  }
}
