// The bindings and locations that DXC gives, where they are not Shadewright's own: DXC's docs/SPIR-V.rst, "HLSL register
// and Vulkan binding" and "HLSL semantic and Vulkan Location". They are put on the variables before linking.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Stage } from "../../core/source/stage.ts";
import { type RegisterShift, registerShift } from "../../core/tree/hlsl-layout.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { interfaceLocationCount } from "../../core/types/locations.ts";
import { Memory, Storage, withLayout } from "../../core/types/qualifier.ts";
import { innermost } from "../../core/types/queries.ts";
import { SamplerForm } from "../../core/types/sampler.ts";
import { TypeKind } from "../../core/types/type.ts";
import type { Slot } from "../../front/hlsl/dialect/options.ts";
import { SlotAllocator } from "../../middle/layout/slots.ts";
import { globalsIn, interfaceName, isBlock, isBound, isGathered } from "../../middle/link/declarations.ts";
import { isCounter, semanticOf } from "./names.ts";

export interface DxcSlotOptions {
  readonly shifts: readonly RegisterShift[];
  /** The shifts hold for resources without a register too, by the kind that they would have. */
  readonly shiftsUnregistered: boolean;
  /** The set of the resources that name none. */
  readonly defaultSet: number;
  /** By a register and its space, as in `t0 1`. If there are any, every resource must be among them. */
  readonly registers: ReadonlyMap<string, Slot>;
  readonly counterHeap: Slot | undefined;
  readonly sortsVaryings: boolean;
}

/** Gives a binding to each resource that has none, in order of declaration and whether it is used or not. */
export function bindAsDxc(module: Module, options: DxcSlotOptions, diagnostics: Diagnostics): void {
  const all = (module.sharedResources ?? module.globals).filter(isBound);
  const { counterHeap } = options;
  for (const each of all) if (counterHeap && each.origin?.heap === "counters") place(each, counterHeap);
  // The linker gives the heaps what is left.
  const resources = all.filter(({ origin }) => origin?.heap === undefined);
  if (options.registers.size > 0) for (const each of resources) bindByRegister(each, options, diagnostics);

  const slots = new SlotAllocator();
  const setOf = ({ qualifier: { layout } }: Variable): number =>
    layout.set === UNSET ? options.defaultSet : layout.set;
  for (const each of all) {
    const { binding } = each.qualifier.layout;
    if (binding === UNSET) continue;
    // A register without a space is in space 0.
    const set = each.origin?.register === undefined ? setOf(each) : Math.max(each.qualifier.layout.set, 0);
    place(each, { set, binding: slots.pool("", set).reserve(binding, 1) });
  }
  for (const each of membersFirst(resources)) {
    if (each.qualifier.layout.binding !== UNSET) continue;
    const set = setOf(each);
    const lowest = options.shiftsUnregistered ? registerShift(options.shifts, letterOf(each), set) : 0;
    place(each, { set, binding: slots.pool("", set).take(lowest, 1) });
  }
}

function bindByRegister(variable: Variable, { registers }: DxcSlotOptions, diagnostics: Diagnostics): void {
  const register = variable.origin?.register ?? variable.origin?.root?.register;
  const slot = register && registers.get(`${register.letter}${register.index} ${Math.max(register.space, 0)}`);
  if (slot !== undefined) place(variable, slot);
  else if (!isCounter(variable) && !(isGathered(variable) && variable.qualifier.layout.binding !== UNSET)) {
    const flag = isGathered(variable) ? "-fvk-bind-globals" : "a register, and -fvk-bind-register for it";
    diagnostics.error(variable.position, "bad-layout", `'${interfaceName(variable)}' needs ${flag}`);
  }
}

/** The resources that are declared in a `cbuffer` come before the buffer. */
function membersFirst(resources: readonly Variable[]): Variable[] {
  const isBuffer = (each: Variable): boolean =>
    isBlock(each) && each.origin?.root?.shape.kind === "constantBuffer" && !each.origin.fields?.length;
  const firsts = new Map<unknown, number>();
  const keyed = resources.map((each, i) => {
    const root = each.origin?.root ?? each;
    if (!firsts.has(root)) firsts.set(root, i);
    return { each, key: (firsts.get(root) ?? i) + (isBuffer(each) ? 0.5 : 0) };
  });
  return keyed.sort((a, b) => a.key - b.key).map(({ each }) => each);
}

function letterOf({ type, qualifier }: Variable): string {
  const inner = innermost(type);
  if (inner.kind === TypeKind.Sampler)
    return inner.form === SamplerForm.Sampler ? "s" : inner.form === SamplerForm.Image ? "u" : "t";
  if (qualifier.storage === Storage.Buffer) return qualifier.memory & Memory.ReadOnly ? "t" : "u";
  return inner.kind === TypeKind.Struct ? "b" : "t";
}

function place(variable: Variable, { set, binding }: Slot): void {
  variable.qualifier = withLayout(variable.qualifier, { set, binding });
}

/** Between the two stages of tessellation the order is always that of the semantics, since their parameters are not alike. */
export function locateAsDxc(module: Module, { sortsVaryings }: DxcSlotOptions): void {
  const { stage } = module;
  for (const storage of [Storage.In, Storage.Out]) {
    const isInput = storage === Storage.In;
    const isSorted = sortsVaryings || stage === (isInput ? Stage.TessEvaluation : Stage.TessControl);
    const varyings = globalsIn(module, storage).filter(({ origin }) => origin?.semantic !== undefined);
    const isFixed = (stage === Stage.Fragment && !isInput) || varyings.some(({ origin }) => origin?.isLocationGiven);
    if (!isSorted || isFixed) continue;
    let location = 0;
    for (const each of varyings.sort((a, b) => (semanticOf(a) < semanticOf(b) ? -1 : 1))) {
      each.qualifier = withLayout(each.qualifier, { location });
      location += interfaceLocationCount(each.type, each.qualifier, stage, true);
    }
  }
}
