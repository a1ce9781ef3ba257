// Descriptor sets and bindings: keeping those that the source gives, and choosing the rest.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { Basic } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { Flag, hasFlag, withLayout } from "../../core/types/qualifier.ts";
import { flatLength, innermost } from "../../core/types/queries.ts";
import { TypeKind } from "../../core/types/type.ts";
import { SlotAllocator } from "../layout/slots.ts";
import { byPrecedence, distinctGlobals, interfaceName, isBound, keyInProgram } from "./declarations.ts";
import type { SlotOptions } from "./options.ts";

/** The first set and binding that are out of range, unless the limits are relaxed. */
const SET_END = 0x3f;
const BINDING_END = 0xffff;

export interface Resource {
  readonly variable: Variable;
  readonly module: Module;
}

export function resourcesIn(modules: readonly Module[]): Resource[] {
  const resources: Resource[] = [];
  for (const [variable, module] of distinctGlobals(modules))
    if (isBound(variable)) resources.push({ variable, module });
  return resources;
}

/** False if the source has said the last word on every set and binding. */
export function lacksBindings({ globals, sharedResources }: Module): boolean {
  return (
    sharedResources !== undefined ||
    globals.some((variable) => {
      const { origin, qualifier } = variable;
      const { set, binding } = qualifier.layout;
      const mayMove =
        origin?.register !== undefined || origin?.heap !== undefined || origin?.parameterBlock !== undefined;
      const isSettled = set >= 0 && set < SET_END && binding >= 0 && binding < BINDING_END && !mayMove;
      return !isSettled && isBound(variable);
    })
  );
}

/** The stages draw on the same numbers, and a resource that several declare gets the same in each. */
export class Binder {
  readonly slots = new SlotAllocator();

  constructor(
    readonly options: SlotOptions,
    readonly diagnostics: Diagnostics,
  ) {}

  bindInTurn(resources: Resource[]): void {
    // The block of GLSL's loose uniforms is the first to choose, so that a host knows where to find it.
    const rank = ({ variable }: Resource): number => (hasFlag(variable.qualifier, Flag.Gathered) ? 0 : 1);
    const chosen = new Map<string, { readonly set: number; readonly binding: number }>();
    for (const resource of resources.sort((a, b) => byPrecedence(a.variable, b.variable) || rank(a) - rank(b))) {
      const { layout } = resource.variable.qualifier;
      const key = keyInProgram(resource.variable);
      const earlier = chosen.get(key);
      const set = layout.set !== UNSET ? layout.set : (earlier?.set ?? 0);
      const binding = layout.binding === UNSET && earlier?.set === set ? earlier.binding : this.choose(resource, set);
      if (binding !== UNSET) chosen.set(key, { set, binding });
      this.give(resource, set, binding);
    }
  }

  protected choose({ variable, module }: Resource, set: number, series = "", shift = 0): number {
    const given = variable.qualifier.layout.binding;
    if (!isDescribed(variable) || (given === UNSET && !this.options.assignsBindings)) return given;
    // In OpenGL each element of an array takes a binding of its own.
    const count = module.target.client === "opengl" ? flatLength(variable.type) || 1 : 1;
    const pool = this.slots.pool(series, set);
    return given === UNSET ? pool.take(shift, count) : pool.reserve(shift + given, count);
  }

  protected give({ variable, module }: Resource, set: number, binding: number): void {
    // Direct3D has no such limits, and its shaders use spaces such as 100.
    if (module.conventions.limitsBindings || module.quirks.limitsBindings) {
      this.#checkRange(variable, "set", set, SET_END);
      this.#checkRange(variable, "binding", binding, BINDING_END);
    }
    const { layout } = variable.qualifier;
    if (set !== layout.set || binding !== layout.binding)
      variable.qualifier = withLayout(variable.qualifier, { set, binding });
  }

  #checkRange(variable: Variable, what: string, value: number, end: number): void {
    if (value < end || this.options.relaxedBindingLimits) return;
    const message = `'${interfaceName(variable)}' would get ${what} ${value}, and the largest is ${end - 1}`;
    this.diagnostics.error(variable.position, "bad-layout", message);
  }
}

/** Atomic counters are bound apart, and OpenGL's loose values not at all. */
function isDescribed({ type }: Variable): boolean {
  const { kind, basic } = innermost(type);
  return (
    kind === TypeKind.Sampler ||
    kind === TypeKind.Struct ||
    basic === Basic.AccelerationStructure ||
    basic === Basic.Tensor
  );
}
