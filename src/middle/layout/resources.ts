// The resources of a program one by one, with their slots summed: what an application binds.

import { isBufferBody } from "../../core/tree/interface.ts";
import { UNSET } from "../../core/types/layout.ts";
import type { BindingKind, ProgramLayout, ScopeLayout, Slot, TypeLayout, VariableLayout } from "./model.ts";
import { isDescriptor, SPACES, slot, slotOf } from "./model.ts";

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
  readonly starts: ReadonlyMap<BindingKind, Slot>;
  /** The space of the parameter block that it is in. */
  readonly space: number;
}

export function resourcesOf({ parameters }: ScopeLayout): Resource[] {
  return parameters.flatMap((root) =>
    inVariable(root, { path: "", root, fields: [], count: 1, starts: new Map(), space: 0 }),
  );
}

export function allResources(program: ProgramLayout): Resource[] {
  return [program, ...program.entryPoints].flatMap(resourcesOf);
}

function isBound(kind: BindingKind): boolean {
  return isDescriptor(kind) || kind === "pushConstantBuffer" || kind === "shaderRecord" || kind === "uniformLocation";
}

function inVariable(variable: VariableLayout, outer: Enclosure): Resource[] {
  const { declared, type, slots } = variable;
  if (!slots.some(({ kind }) => isBound(kind) || kind === SPACES)) return [];
  const starts = new Map(slots.map((own) => [own.kind, summed(own, outer)]));
  const name = (declared.prefix ?? "") + declared.name;
  const path = outer.path === "" || name === "" ? outer.path + name : `${outer.path}.${name}`;
  const fields = variable === outer.root || name === "" ? outer.fields : [...outer.fields, name];
  return inType(type, { path, root: outer.root, fields, count: outer.count, starts, space: outer.space });
}

function summed(own: Slot, { starts, space }: Enclosure): Slot {
  const start = starts.get(own.kind) ?? slot(own.kind, 0, space);
  return slot(own.kind, start.index + own.index, start.space + own.space);
}

function inType(type: TypeLayout, outer: Enclosure): Resource[] {
  const { shape, fields, element, container, content } = type;
  const place = opensSpace(type) ? inOwnSpace(outer) : outer;
  const { path, root, count } = place;
  if (shape.kind === "array" && element !== undefined) return inType(element, { ...place, count: count * shape.count });

  if (fields !== undefined) return fields.flatMap((field) => inVariable(field, place));
  const kinds = (container?.map(({ kind }) => kind) ?? [...type.sizes.keys()]).filter(isBound);
  const own = kinds.map((kind) => ({ path, root, fields: place.fields, count, type, slot: summed(slot(kind), place) }));
  if (content === undefined || isAllBytes(content.type)) return own;
  return [...own, ...inVariable(content, isBufferBody(shape) ? { ...place, path: "" } : place)];
}

function isAllBytes({ sizes }: TypeLayout): boolean {
  return sizes.size === 1 && sizes.has("uniform");
}

/** A parameter block does, and in Direct3D so does an array of structs that has no length. */
function opensSpace({ container, element, sizes }: TypeLayout): boolean {
  if (container !== undefined) return container.some(({ kind }) => kind === SPACES);
  return sizes.has(SPACES) && element !== undefined && [...element.sizes.keys()].some((kind) => !sizes.has(kind));
}

function inOwnSpace(place: Enclosure): Enclosure {
  const first = place.starts.get(SPACES) ?? slot(SPACES);
  return { ...place, starts: new Map([[SPACES, first]]), space: first.index };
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
