// Slots as glslang gives them: each stage is numbered alone, locations count from 0 over those that the source gives,
// and a resource that is not reached gets no binding.

import type { Stage } from "../core/source/stage.ts";
import type { Module } from "../core/tree/module.ts";
import type { Variable } from "../core/tree/symbols.ts";
import { Basic } from "../core/types/basic.ts";
import { UNSET } from "../core/types/layout.ts";
import { uniformLocationCount } from "../core/types/locations.ts";
import { Memory, Storage } from "../core/types/qualifier.ts";
import { innermost } from "../core/types/queries.ts";
import { SamplerForm } from "../core/types/sampler.ts";
import { TypeKind } from "../core/types/type.ts";
import { Binder, type Resource } from "../middle/link/bindings.ts";
import { byPrecedence, globalsIn } from "../middle/link/declarations.ts";
import { liveGlobals } from "../middle/link/live.ts";
import { interfaceSize, locationOf, looseUniforms, needsNone, place } from "../middle/link/locations.ts";
import type { SlotOptions, SlotRule } from "../middle/link/options.ts";
import { assignRegisters } from "../middle/link/registers.ts";

/** The kinds of resource that can be numbered apart. "uav" is what HLSL binds to `u` registers. */
export type ResourceKind =
  | "sampler"
  | "texture"
  | "combined-sampler"
  | "image"
  | "uniform-buffer"
  | "storage-buffer"
  | "uav"
  | "acceleration-structure";

/** Is added to the bindings of one kind of resource, and is where the automatic ones start. */
export interface BindingShift {
  readonly kind: ResourceKind;
  readonly amount: number;
  /** Left out, it holds in every stage. */
  readonly stage?: Stage;
  /** Left out, it holds in every set that has no shift of its own. */
  readonly set?: number;
}

export interface GlslangSlotOptions extends SlotOptions {
  /** Of two that apply equally, the later wins. */
  readonly shifts?: readonly BindingShift[];
  /** The descriptor set of resources that name none, where it is not 0. */
  readonly defaultSets?: ReadonlyMap<Stage, number>;
  /** Sorts resources into kinds as HLSL's registers do. */
  readonly usesHlslRegisters?: boolean;
  /** Counts the bindings of each kind of resource apart, as OpenGL does. */
  readonly bindsPerKind?: boolean;
  /** The first automatic location of a loose uniform. */
  readonly uniformBase?: number;
  /** The locations of loose uniforms, by name. */
  readonly uniformLocations?: ReadonlyMap<string, number>;
}

export function slotsAsGlslang(options: GlslangSlotOptions): SlotRule {
  return (stages, diagnostics) => {
    for (const module of stages) {
      if (!asksForSlots(module, options)) continue;
      if (options.assignsLocations) numberLocations(module, options);
      assignRegisters([module], new ShiftingBinder(options, diagnostics));
    }
  };
}

function asksForSlots({ stage, globals }: Module, options: GlslangSlotOptions): boolean {
  if (globals.some(({ origin }) => origin?.heap !== undefined || origin?.parameterBlock !== undefined)) return true;
  const { assignsBindings, assignsLocations, shifts = [], defaultSets } = options;
  const isShifted = shifts.some((shift) => shift.amount !== 0 && (shift.stage ?? stage) === stage);
  return assignsBindings || assignsLocations || isShifted || defaultSets?.has(stage) === true;
}

/** Each interface in order of declaration from 0, whatever the source has placed there: `--aml`. */
function numberLocations(module: Module, options: GlslangSlotOptions): void {
  for (const storage of [Storage.In, Storage.Out]) {
    let next = 0;
    for (const variable of globalsIn(module, storage)) {
      if (locationOf(variable) !== UNSET || needsNone(variable)) continue;
      place(variable, next);
      next += interfaceSize(variable, module.stage, module);
    }
  }
  let next = options.uniformBase ?? 0;
  for (const variable of looseUniforms(module).sort(byPrecedence)) {
    if (locationOf(variable) !== UNSET) continue;
    const named = options.uniformLocations?.get(variable.name);
    place(variable, named ?? next);
    if (named === undefined) next += uniformLocationCount(variable.type);
  }
}

/** For one stage. */
class ShiftingBinder extends Binder {
  declare readonly options: GlslangSlotOptions;

  override bindInTurn(resources: Resource[]): void {
    const { assignsBindings, defaultSets, usesHlslRegisters, bindsPerKind } = this.options;
    let live: ReadonlySet<Variable> | undefined;
    for (const resource of resources.sort((a, b) => byPrecedence(a.variable, b.variable))) {
      const { variable, module } = resource;
      const { layout } = variable.qualifier;
      const set = layout.set !== UNSET ? layout.set : (defaultSets?.get(module.stage) ?? 0);
      const kind = usesHlslRegisters ? registerKind(variable) : resourceKind(variable);
      if (assignsBindings && layout.binding === UNSET) live ??= liveGlobals(module);
      const binding =
        kind !== undefined && (layout.binding !== UNSET || live?.has(variable))
          ? this.choose(resource, set, bindsPerKind ? kind : "", this.#shift(kind, module.stage, set))
          : layout.binding;
      this.give(resource, set, binding);
    }
  }

  #shift(kind: ResourceKind, stage: Stage, set: number): number {
    const shifts = (this.options.shifts ?? []).filter((each) => each.kind === kind && (each.stage ?? stage) === stage);
    const shift = shifts.findLast((each) => each.set === set) ?? shifts.findLast((each) => each.set === undefined);
    return shift?.amount ?? 0;
  }
}

const KIND_BY_FORM: Readonly<Record<SamplerForm, ResourceKind>> = {
  [SamplerForm.Combined]: "combined-sampler",
  [SamplerForm.Texture]: "texture",
  [SamplerForm.Sampler]: "sampler",
  [SamplerForm.Image]: "image",
  [SamplerForm.Subpass]: "texture",
  [SamplerForm.Attachment]: "texture",
};

function resourceKind({ type, qualifier }: Variable): ResourceKind | undefined {
  const inner = innermost(type);
  if (inner.kind === TypeKind.Sampler) return KIND_BY_FORM[inner.form];
  if (type.basic === Basic.AccelerationStructure) return "acceleration-structure";
  if (type.basic === Basic.Tensor) return "texture";
  if (qualifier.storage === Storage.Buffer) return "storage-buffer";
  return inner.kind === TypeKind.Struct ? "uniform-buffer" : undefined;
}

/** What can be written takes a `u` register, and any other view a `t` register. */
function registerKind(variable: Variable): ResourceKind | undefined {
  const kind = resourceKind(variable);
  if (kind === "combined-sampler") return "texture";
  if (kind !== "image" && kind !== "storage-buffer") return kind;
  return variable.qualifier.memory & Memory.ReadOnly ? "texture" : "uav";
}
