// With several entry points in a module, what more than one of them reaches is written once.

import { isAmong, Stage, Stages } from "../../core/source/stage.ts";
import { SpirvVersion } from "../../core/source/target.ts";
import { hasSpecializedSize, type Modes } from "../../core/tree/modes.ts";
import { hasQuads, type Module } from "../../core/tree/module.ts";
import { type FunctionNode, type Node, NodeKind } from "../../core/tree/nodes.ts";
import { walk } from "../../core/tree/walk.ts";
import { UNSET } from "../../core/types/layout.ts";
import { type Id, NO_WORDS } from "../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { localSize } from "./declare/constants.ts";
import type { DeclaredFunction, Emitter } from "./state/emitter.ts";
import type { SharedCode } from "./state/parts.ts";

export function sharedCodeOf(e: Emitter): SharedCode {
  checkWorkgroupSizes(e);
  return new WrittenFunctions(e);
}

class WrittenFunctions implements SharedCode {
  private readonly forAnyStage = new Map<FunctionNode, DeclaredFunction>();
  /** By `stageKind`. A lookup chooses its level only where there are derivatives, so its function is written for each kind. */
  private readonly byStageKind = new Map<number, Map<FunctionNode, DeclaredFunction>>();
  /** The functions of the current entry point. */
  private reached: DeclaredFunction[] = [];
  private readonly written = new Set<Node>();
  /** `Emitter.interface`, as a set. */
  private readonly listed = new Set<Id>();

  constructor(private readonly e: Emitter) {}

  reuse(node: FunctionNode): boolean {
    const known = this.forAnyStage.get(node) ?? this.byStageKind.get(stageKind(this.e.module))?.get(node);
    if (known === undefined) return false;
    this.reached.push(known);
    this.e.functions.set(node.signature.mangledName, known);
    return true;
  }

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
    declared.globals = this.#listedMentions();
  }

  add(functions: readonly DeclaredFunction[]): void {
    const kind = stageKind(this.e.module);
    const ofKind = this.byStageKind.get(kind) ?? new Map<FunctionNode, DeclaredFunction>();
    this.byStageKind.set(kind, ofKind);
    for (const each of functions) this.reached.push(each);
    spreadStageDependence(this.reached, functions);
    for (const each of functions) (each.dependsOnStage ? ofKind : this.forAnyStage).set(each.node, each);
  }

  finishEntryPoint(): Id[] {
    const ids = new Set(this.#listedMentions());
    for (const { globals = NO_WORDS } of this.reached) for (let i = 0; i < globals.length; i++) ids.add(globals[i]);
    this.reached = [];
    return [...ids].sort((a, b) => a - b);
  }

  #listedMentions(): Id[] {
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
