// Descriptor sets and bindings: shifting those that the source gives, and choosing the rest.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { Flag, hasFlag, Memory, Storage, withLayout } from "../../core/types/qualifier.ts";
import { flatLength, innermost } from "../../core/types/queries.ts";
import { Dimension, SamplerForm } from "../../core/types/sampler.ts";
import { type Type, TypeKind } from "../../core/types/type.ts";
import { type Claim, collidingClaims, SlotAllocator, SlotPool, warnOfMove } from "../layout/slots.ts";
import { byPrecedence, distinctGlobals, interfaceName, isBound, keyInProgram } from "./declarations.ts";
import { liveInAny } from "./live.ts";
import type { ResourceKind, SlotOptions } from "./options.ts";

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
  if (resources.length === 0) return;
  placeParameterBlocks(resources.map(({ variable }) => variable));
  const keepsCollisions = options.keepsCollisions || stages[0]?.quirks.overlapsRegisters;
  const moves = keepsCollisions ? undefined : collisionsAmong(resources, stages);
  const moving = new Set([...(moves?.keys() ?? [])].map(({ key }) => key));
  const isLate = ({ variable }: Resource): boolean =>
    variable.origin?.heap !== undefined || (moving.size > 0 && moving.has(keyInProgram(variable)));
  const binder = new Binder(options, diagnostics);
  // The block of GLSL's loose uniforms is the first to choose, so that a host knows where to find it.
  const rank = ({ variable }: Resource): number =>
    options.acrossStages && hasFlag(variable.qualifier, Flag.Gathered) ? 0 : 1;
  const inTurn = resources
    .filter((each) => !isLate(each))
    .sort((a, b) => byPrecedence(a.variable, b.variable) || rank(a) - rank(b));
  for (const resource of inTurn) binder.bind(resource);
  if (inTurn.length === resources.length) return;

  // These take what is left, so that nothing else has to move for them.
  const late = resources.filter(isLate).map(({ variable }) => variable);
  placeHandleHeap(resources.map(({ variable }) => variable));
  for (const heap of HEAPS)
    binder.bindTogether(
      late.filter(({ origin }) => origin?.heap === heap),
      0,
    );
  const byKey = new Map<string, Variable[]>();
  for (const variable of late)
    byKey.set(keyInProgram(variable), [...(byKey.get(keyInProgram(variable)) ?? []), variable]);
  for (const [claim, rival] of moves ?? [])
    warnOfMove(diagnostics, claim, rival, binder.bindTogether(byKey.get(claim.key) ?? [], claim.set));
}

const HEAPS = ["resources", "samplers", "counters"] as const;

function resourcesIn(modules: readonly Module[], { assignsBindings, acrossStages }: SlotOptions): Resource[] {
  const owned: [Variable, Module][] = [];
  for (const entry of distinctGlobals(modules)) if (isBound(entry[0])) owned.push(entry);
  const needsLiveness =
    assignsBindings && !acrossStages && owned.some(([{ qualifier }]) => qualifier.layout.binding === UNSET);
  const live = needsLiveness ? liveInAny(modules) : undefined;
  return owned.map(([variable, module]) => ({ variable, module, isWanted: live?.has(variable) ?? assignsBindings }));
}

/** Each block that names no set takes the first that nothing else is in. */
function placeParameterBlocks(variables: readonly Variable[]): void {
  const inBlocks = variables.filter(({ origin }) => origin?.parameterBlock !== undefined);
  if (inBlocks.length === 0) return;
  const taken = new SlotPool();
  // Slang's layout has placed all of a block but its counters.
  const sets = new Map<number | undefined, number>();
  for (const {
    qualifier: { layout },
    origin,
  } of variables) {
    if (layout.set !== UNSET) sets.set(origin?.parameterBlock, layout.set);
    if (layout.set !== UNSET || (origin?.parameterBlock === undefined && origin?.heap === undefined))
      taken.reserve(Math.max(layout.set, 0), 1);
  }
  const numberOf = ({ origin }: Variable): number => origin?.parameterBlock ?? 0;
  for (const variable of inBlocks.sort((a, b) => numberOf(a) - numberOf(b))) {
    if (variable.qualifier.layout.set !== UNSET) continue;
    const set = sets.get(numberOf(variable)) ?? taken.take(0, 1);
    sets.set(numberOf(variable), set);
    variable.qualifier = withLayout(variable.qualifier, { set });
  }
}

function placeHandleHeap(variables: readonly Variable[]): void {
  const views = variables.filter(({ origin }) => origin?.heap === "handles");
  if (views.length === 0) return;
  const taken = new SlotPool();
  for (const { qualifier, origin } of variables)
    if (origin?.heap !== "handles") taken.reserve(Math.max(qualifier.layout.set, 0), 1);
  const set = taken.take(views[0].origin?.leastSet ?? 0, 1);
  for (const view of views) view.qualifier = withLayout(view.qualifier, { set });
}

/** The stages of a program may each declare a resource, and it moves in all of them. */
type KeyedClaim = Claim & { readonly key: string };

function collisionsAmong(
  resources: readonly Resource[],
  modules: readonly Module[],
): Map<KeyedClaim, KeyedClaim> | undefined {
  if (!resources.some(({ variable }) => variable.origin?.register !== undefined)) return undefined;
  const claims = new Map<string, KeyedClaim>();
  for (const { variable } of resources) {
    const { set, binding } = variable.qualifier.layout;
    const key = keyInProgram(variable);
    if (binding === UNSET || claims.has(key)) continue;
    const { position, origin, type } = variable;
    claims.set(key, {
      key,
      name: interfaceName(variable),
      position,
      set: Math.max(set, 0),
      binding,
      register: origin?.register,
      role: roleOfType(innermost(type)),
    });
  }
  let used: ReadonlySet<string> | undefined;
  return collidingClaims([...claims.values()], ({ key }) => {
    used ??= new Set([...liveInAny(modules)].filter(isBound).map(keyInProgram));
    return used.has(key);
  });
}

function roleOfType(type: Type): Claim["role"] {
  if (type.kind !== TypeKind.Sampler || type.dimension === Dimension.Buffer) return "other";
  if (type.form === SamplerForm.Sampler) return "sampler";
  return type.form === SamplerForm.Texture ? "texture" : "other";
}

class Binder {
  private readonly slots = new SlotAllocator();
  private readonly chosen = new Map<string, { readonly set: number; readonly binding: number }>();
  /** The sets in which a resource is left without a binding, and so is at 0. */
  private readonly withUnbound = new Set<number>();

  constructor(
    private readonly options: SlotOptions,
    private readonly diagnostics: Diagnostics,
  ) {}

  /** Gives them all the first binding of the set that is free, and returns it. */
  bindTogether(variables: readonly Variable[], set: number): number {
    if (variables.length === 0) return UNSET;
    const binding = this.slots
      .pool("", set)
      .take(this.withUnbound.has(set) ? 1 : 0, this.options.bindsElements ? flatLength(variables[0].type) || 1 : 1);
    for (const variable of variables) variable.qualifier = withLayout(variable.qualifier, { set, binding });
    return binding;
  }

  bind(resource: Resource): void {
    const { variable, module } = resource;
    const { layout } = variable.qualifier;
    const earlier = this.options.acrossStages ? this.chosen.get(keyInProgram(variable)) : undefined;
    const set = layout.set !== UNSET ? layout.set : (earlier?.set ?? this.options.defaultSets?.get(module.stage) ?? 0);
    const binding = layout.binding === UNSET && earlier?.set === set ? earlier.binding : this.choose(resource, set);
    if (binding === UNSET) this.withUnbound.add(set);
    else this.chosen.set(keyInProgram(variable), { set, binding });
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
    const pool = this.slots.pool(this.options.bindsPerKind ? kind : "", set);
    const shift = this.shift(kind, module.stage, set);
    return given === UNSET ? pool.take(shift, count) : pool.reserve(shift + given, count);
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
