// The resources of a program one by one, with their slots summed: what an application binds.

import { mapped, NOTHING } from "../../core/lists.ts";
import { isBufferBody } from "../../core/tree/interface.ts";
import { UNSET } from "../../core/types/layout.ts";
import {
  type BindingKind,
  isAllBytes,
  isDescriptor,
  ofKind,
  type ProgramLayout,
  type ScopeLayout,
  type Slot,
  SPACES,
  slot,
  slotOf,
  type TypeLayout,
  type VariableLayout,
} from "./model.ts";

/** A buffer, texture or sampler, or an array of them. */
export interface Resource {
  /** As in `material.albedo`. The arrays on the way add nothing to it. */
  readonly path: string;
  /** The global or parameter that it is, or is a part of. */
  readonly root: VariableLayout;
  /** The names of the fields on the way from there, as in an `Origin`. */
  readonly fields: readonly string[];
  /** Without the arrays. */
  readonly type: TypeLayout;
  readonly slot: Slot;
  /** The product of the lengths of the arrays on the way; 0 if one has none. */
  readonly count: number;
}

interface Enclosure extends Omit<Resource, "type" | "slot"> {
  /** Where each kind of slot starts. */
  readonly starts: readonly Slot[];
  /** The space of the parameter block that it is in. */
  readonly space: number;
}

export function resourcesOf(scopes: readonly ScopeLayout[]): Resource[] {
  const found: Resource[] = [];
  for (const { parameters } of scopes)
    for (const root of parameters)
      addVariable(root, { path: "", root, fields: NOTHING, count: 1, starts: NOTHING, space: 0 }, found);
  return found;
}

export function allResources(program: ProgramLayout): Resource[] {
  return resourcesOf([program, ...program.entryPoints]);
}

function isBound(kind: BindingKind): boolean {
  return isDescriptor(kind) || kind === "pushConstantBuffer" || kind === "shaderRecord" || kind === "uniformLocation";
}

function addVariable(variable: VariableLayout, outer: Enclosure, found: Resource[]): void {
  const { declared, type, slots } = variable;
  if (!slots.some(({ kind }) => isBound(kind) || kind === SPACES)) return;
  const starts = mapped(slots, (own) => summed(own, outer));
  const name = (declared.prefix ?? "") + declared.name;
  const path = outer.path === "" || name === "" ? outer.path + name : `${outer.path}.${name}`;
  const fields = variable === outer.root || name === "" ? outer.fields : [...outer.fields, name];
  addType(type, { path, root: outer.root, fields, count: outer.count, starts, space: outer.space }, found);
}

function summed(own: Slot, { starts, space }: Enclosure): Slot {
  const start = ofKind(starts, own.kind) ?? slot(own.kind, 0, space);
  return slot(own.kind, start.index + own.index, start.space + own.space);
}

function addType(type: TypeLayout, outer: Enclosure, found: Resource[]): void {
  const { shape, fields, element, container, content } = type;
  const place = opensSpace(type) ? inOwnSpace(outer) : outer;
  const { path, root, count } = place;
  if (shape.kind === "array" && element !== undefined)
    addType(element, { ...place, count: count * shape.count }, found);
  else if (fields !== undefined) for (const field of fields) addVariable(field, place, found);
  else {
    for (const { kind } of container ?? type.sizes)
      if (isBound(kind)) found.push({ path, root, fields: place.fields, count, type, slot: summed(slot(kind), place) });
    if (content !== undefined && !isAllBytes(content.type))
      addVariable(content, isBufferBody(shape) ? { ...place, path: "" } : place, found);
  }
}

/** A parameter block does, and in Direct3D so does an array of structs that has no length. */
function opensSpace({ container, element, sizes }: TypeLayout): boolean {
  if (container !== undefined) return ofKind(container, SPACES) !== undefined;
  return (
    element !== undefined &&
    ofKind(sizes, SPACES) !== undefined &&
    element.sizes.some(({ kind }) => !ofKind(sizes, kind))
  );
}

function inOwnSpace(place: Enclosure): Enclosure {
  const first = ofKind(place.starts, SPACES) ?? slot(SPACES);
  return { ...place, starts: [first], space: first.index };
}

/** The path and the summed index of each part that takes slots of one kind. An array is one part. */
export function leavesOf(variable: VariableLayout, kind: BindingKind, prefix = "", start = 0): [string, number][] {
  const index = slotOf(variable, kind)?.index ?? UNSET;
  if (index === UNSET) return [];
  const path = prefix + variable.declared.name;
  const { fields } = variable.type;
  if (fields === undefined) return [[path || "$result", start + index]];
  return fields.flatMap((field) => leavesOf(field, kind, path && `${path}.`, start + index));
}
