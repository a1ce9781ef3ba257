// Descriptor sets and bindings: shifting those that the source gives, and choosing the rest.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { takesDescriptor, UNSET } from "../../core/types/layout.ts";
import { Flag, hasFlag, isUniformOrBuffer, Memory, Storage, withLayout } from "../../core/types/qualifier.ts";
import { flatLength, innermost } from "../../core/types/queries.ts";
import { SamplerForm } from "../../core/types/sampler.ts";
import { TypeKind } from "../../core/types/type.ts";
import { byPrecedence, interfaceName, keyInProgram } from "./declarations.ts";
import { liveGlobals } from "./live.ts";
import type { ResourceKind, SlotOptions } from "./options.ts";
import { SlotPool } from "./slot-pool.ts";

/** The first set and binding that are out of range, unless the limits are relaxed. */
const SET_END = 0x3f;
const BINDING_END = 0xffff;

const KIND_BY_FORM: Readonly<Record<SamplerForm, ResourceKind>> = {
  [SamplerForm.Combined]: "combined-sampler",
  [SamplerForm.Texture]: "texture",
  [SamplerForm.Sampler]: "sampler",
  [SamplerForm.Image]: "image",
  [SamplerForm.Subpass]: "texture",
  [SamplerForm.Attachment]: "texture",
};

interface Resource {
  readonly variable: Variable;
  readonly module: Module;
  /** Whether it is to get a binding if it has none. */
  readonly isWanted: boolean;
}

/** The stages draw on the same numbers, and a resource that several declare gets the same in each. */
export function assignBindings(stages: readonly Module[], options: SlotOptions, diagnostics: Diagnostics): void {
  const resources = resourcesIn(stages, options);
  const binder = new Binder(options, diagnostics);
  // The block of GLSL's loose uniforms is the first to choose, so that a host knows where to find it.
  const rank = ({ variable }: Resource): number =>
    options.acrossStages && hasFlag(variable.qualifier, Flag.Gathered) ? 0 : 1;
  resources.sort((a, b) => byPrecedence(a.variable, b.variable) || rank(a) - rank(b));
  for (const resource of resources) binder.bind(resource);
}

/** Each once, though the entry points of a file share them. */
function resourcesIn(modules: readonly Module[], options: SlotOptions): Resource[] {
  const lists = new Set<readonly Variable[]>();
  const resources = new Map<Variable, Resource>();
  for (const module of modules) {
    for (const list of [module.sharedResources ?? [], module.globals]) {
      if (lists.has(list)) continue;
      lists.add(list);
      for (const each of resourcesAmong(list, module, options))
        if (!resources.has(each.variable)) resources.set(each.variable, each);
    }
  }
  return [...resources.values()];
}

function resourcesAmong(
  globals: readonly Variable[],
  module: Module,
  { assignsBindings, acrossStages }: SlotOptions,
): Resource[] {
  const variables = globals.filter(
    ({ qualifier }) => isUniformOrBuffer(qualifier) && takesDescriptor(qualifier.layout),
  );
  const needsLiveness =
    assignsBindings && !acrossStages && variables.some(({ qualifier }) => qualifier.layout.binding === UNSET);
  const live = needsLiveness ? liveGlobals(module) : undefined;
  return variables.map((variable) => ({ variable, module, isWanted: live?.has(variable) ?? assignsBindings }));
}

class Binder {
  private readonly pools = new Map<string, SlotPool>();
  private readonly chosen = new Map<string, { readonly set: number; readonly binding: number }>();

  constructor(
    private readonly options: SlotOptions,
    private readonly diagnostics: Diagnostics,
  ) {}

  bind(resource: Resource): void {
    const { variable, module } = resource;
    const { layout } = variable.qualifier;
    const earlier = this.options.acrossStages ? this.chosen.get(keyInProgram(variable)) : undefined;
    const set = layout.set !== UNSET ? layout.set : (earlier?.set ?? this.options.defaultSets?.get(module.stage) ?? 0);
    const binding = layout.binding === UNSET && earlier?.set === set ? earlier.binding : this.choose(resource, set);
    if (binding !== UNSET) this.chosen.set(keyInProgram(variable), { set, binding });
    // Direct3D has no such limits, and its shaders use spaces such as 100.
    if (module.conventions.limitsBindings || module.quirks.limitsBindings) {
      this.checkRange(variable, "set", set, SET_END);
      this.checkRange(variable, "binding", binding, BINDING_END);
    }
    if (set !== layout.set || binding !== layout.binding) {
      variable.qualifier = withLayout(variable.qualifier, { set, binding });
    }
  }

  private choose({ variable, module, isWanted }: Resource, set: number): number {
    const given = variable.qualifier.layout.binding;
    const kind = this.options.usesHlslRegisters ? registerKind(variable) : resourceKind(variable);
    if (kind === undefined || (given === UNSET && !isWanted)) return given;
    // In OpenGL each element of an array takes a binding of its own.
    const count = module.target.client === "opengl" || this.options.bindsElements ? flatLength(variable.type) || 1 : 1;
    const pool = this.pool(this.options.bindsPerKind ? `${set} ${kind}` : `${set}`);
    const shift = this.shift(kind, module.stage, set);
    return given === UNSET ? pool.take(shift, count) : pool.reserve(shift + given, count);
  }

  private pool(key: string): SlotPool {
    const pool = this.pools.get(key) ?? new SlotPool();
    this.pools.set(key, pool);
    return pool;
  }

  private shift(kind: ResourceKind, stage: Stage, set: number): number {
    const shifts = (this.options.shifts ?? []).filter((each) => each.kind === kind && (each.stage ?? stage) === stage);
    const shift = shifts.findLast((each) => each.set === set) ?? shifts.findLast((each) => each.set === undefined);
    return shift?.amount ?? 0;
  }

  private checkRange(variable: Variable, what: string, value: number, end: number): void {
    if (value < end || this.options.relaxedBindingLimits) return;
    const message = `'${interfaceName(variable)}' would get ${what} ${value}, and the largest is ${end - 1}`;
    this.diagnostics.error(variable.position, "bad-layout", message);
  }
}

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
