// Writes each entry point with all that it reaches. What several of them reach is written once.

import { NOWHERE } from "../../core/source/sources.ts";
import { isAmong, Stage, Stages } from "../../core/source/stage.ts";
import { SpirvVersion } from "../../core/source/target.ts";
import { hasSpecializedSize, type Modes } from "../../core/tree/modes.ts";
import { hasQuads, type Module } from "../../core/tree/module.ts";
import { type FunctionNode, type Node, NodeKind } from "../../core/tree/nodes.ts";
import { walk } from "../../core/tree/walk.ts";
import { UNSET } from "../../core/types/layout.ts";
import { block } from "../../spirv/builder/blocks.ts";
import { type Id, NO_ID, NO_WORDS } from "../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { heapsOf } from "./code/heaps.ts";
import { emitStatement } from "./code/statements.ts";
import { localSize } from "./declare/constants.ts";
import { declareEntryPoint, declareExecutionModes } from "./declare/entry-point.ts";
import { declareModels } from "./declare/extension-modes.ts";
import { declareExports, declareFunction } from "./declare/functions.ts";
import { declareRaw } from "./declare/raw.ts";
import { declareGlobal } from "./declare/variables.ts";
import type { DeclaredFunction, Emitter } from "./state/emitter.ts";

export function emitEntryPoints(e: Emitter): void {
  const shared = e.modules.length > 1 ? new SharedCode(e) : undefined;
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
  for (const item of module.items) {
    if (item.kind !== NodeKind.Function) continue;
    if (shared?.reuse(item)) continue;
    shared?.prepare(item);
    const declared = declareFunction(e, item);
    unwritten.push(declared);
    e.functions.set(item.signature.mangledName, declared);
  }
  const own = shared && new Set<Id>();
  e.mentions = own;
  emitInitializers(e, shared);
  for (const declared of unwritten) {
    e.mentions = shared && new Set();
    defineFunction(e, declared);
    shared?.noteMentions(declared);
  }
  shared?.add(unwritten);
  e.mentions = own;
  declareUnusedGlobals(e);
  if (module.isLibrary) declareExports(e);
  else declareEntryPoint(e, shared?.finishEntryPoint() ?? e.interface);
}

/** The initializers of globals open the entry point. */
function emitInitializers(e: Emitter, shared: SharedCode | undefined): void {
  const main = e.functions.get(`${e.module.entryPointName}(`);
  e.code.resume(e.entryPoint);
  if (main !== undefined) e.debug?.enterFunction?.(main);
  for (const item of e.module.items) {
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

/** The functions that earlier entry points have had written. */
class SharedCode {
  private readonly forAnyStage = new Map<FunctionNode, DeclaredFunction>();
  /** By `stageKind`. A lookup chooses its level only where there are derivatives, so its function is written for each kind. */
  private readonly byStageKind = new Map<number, Map<FunctionNode, DeclaredFunction>>();
  /** The functions of the current entry point. */
  private reached: DeclaredFunction[] = [];
  private readonly written = new Set<Node>();
  /** `Emitter.interface`, as a set. */
  private readonly listed = new Set<Id>();

  constructor(private readonly e: Emitter) {
    checkWorkgroupSizes(e);
  }

  /** Takes the function for the current entry point, if it has been written for such a stage. */
  reuse(node: FunctionNode): boolean {
    const known = this.forAnyStage.get(node) ?? this.byStageKind.get(stageKind(this.e.module))?.get(node);
    if (known === undefined) return false;
    this.reached.push(known);
    this.e.functions.set(node.signature.mangledName, known);
    return true;
  }

  /** Code that is written a second time needs new locals. */
  prepare(root: Node): void {
    const { e, written } = this;
    if (!written.has(root)) return void written.add(root);
    walk(root, (node) => {
      if (node.kind !== NodeKind.Variable) return;
      const id = e.idOf(node.variable);
      const type = id === undefined ? undefined : e.typeOf(id);
      if (type?.op === Op.TypePointer && type.storage === StorageClass.Function) node.variable.idStamp = undefined;
    });
  }

  noteMentions(declared: DeclaredFunction): void {
    declared.globals = this.listedMentions();
  }

  /** Takes the functions that the current entry point has had written. */
  add(functions: readonly DeclaredFunction[]): void {
    const kind = stageKind(this.e.module);
    const ofKind = this.byStageKind.get(kind) ?? new Map<FunctionNode, DeclaredFunction>();
    this.byStageKind.set(kind, ofKind);
    for (const each of functions) this.reached.push(each);
    spreadStageDependence(this.reached, functions);
    for (const each of functions) (each.dependsOnStage ? ofKind : this.forAnyStage).set(each.node, each);
  }

  /** Ends the current entry point, and gives the variables that it lists, in order of id. */
  finishEntryPoint(): Id[] {
    const ids = new Set(this.listedMentions());
    for (const { globals = NO_WORDS } of this.reached) for (let i = 0; i < globals.length; i++) ids.add(globals[i]);
    this.reached = [];
    return [...ids].sort((a, b) => a - b);
  }

  private listedMentions(): Id[] {
    const { listed, e } = this;
    for (let i = listed.size; i < e.interface.length; i++) listed.add(e.interface[i]);
    return [...(e.mentions ?? [])].filter((id) => listed.has(id));
  }
}

/** Equal for the stages in which every function has the same code. */
function stageKind(module: Module): number {
  return module.stage === Stage.TessControl ? 2 : Number(hasQuads(module));
}

/** A function that calls one that depends on the stage does so too. */
function spreadStageDependence(reached: readonly DeclaredFunction[], functions: readonly DeclaredFunction[]): void {
  const pending = reached.filter(({ dependsOnStage }) => dependsOnStage);
  if (pending.length === 0) return;
  const callers = new Map<string, DeclaredFunction[]>();
  for (const caller of functions) {
    for (const { callee } of caller.node.calls) {
      const known = callers.get(callee.mangledName);
      if (known === undefined) callers.set(callee.mangledName, [caller]);
      else known.push(caller);
    }
  }
  for (const { node } of pending) {
    for (const caller of callers.get(node.signature.mangledName) ?? []) {
      if (!caller.dependsOnStage) pending.push(caller);
      caller.dependsOnStage = true;
    }
  }
}

/** Before SPIR-V 1.6, a size that can be specialized is a constant that holds for every entry point of the module. */
function checkWorkgroupSizes(e: Emitter): void {
  const all = e.modules.filter(({ stage }) => isAmong(stage, Stages.Workgroup)).map(({ modes }) => modes);
  if (e.version >= SpirvVersion.V1_6 || !all.some(hasSpecializedSize)) return;
  // A size that is computed from constants counts as unlike any other.
  const isComputed = ({ localSizeValues, localSizeIds }: Modes): boolean | undefined =>
    localSizeValues?.some((size, i) => size.kind !== NodeKind.Constant && localSizeIds[i] === UNSET);
  if (new Set(all.map((modes) => (isComputed(modes) ? modes : `${localSize(modes)} ${modes.localSizeIds}`))).size === 1)
    return;
  e.unsupported("entry points of one module cannot have different workgroup sizes if one can be specialized", {
    hint: "compile them one by one, or for vulkan1.3",
  });
}
