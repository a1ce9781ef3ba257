// Places: a variable or a value, and a path into it. The path costs no instruction until it is loaded or stored, and
// then takes one access chain however long it is.

import { Stage } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { referenceAlignment } from "../../../core/types/memory-layout.ts";
import { Memory } from "../../../core/types/qualifier.ts";
import type { ReferenceType } from "../../../core/types/type.ts";
import { partOf, type SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID, wordList } from "../../../spirv/builder/words.ts";
import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { referentTypeOf } from "../declare/references.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, mark, markPrecision } from "../state/marks.ts";
import { extract, swizzle } from "./composites.ts";
import { type HeapPath, heapsOf } from "./heaps.ts";
import { loadAt, storeAt } from "./memory-access.ts";

export interface Place {
  readonly base: Id;
  /** Whether `base` is the value itself, and not a pointer to it. */
  readonly isValue: boolean;
  readonly indices: Id[];
  /** What the indices lead to. */
  type: SpirvType;
  /** The components that are then picked from that vector. */
  components: readonly number[] | undefined;
  /** An index, not known until run time, that then picks one of them. */
  selector: Id;
  /** The memory qualifiers that an access must spell out. */
  memory: Memory;
  /** Through a reference, a number whose factors of 2 divide the address; otherwise 0. */
  alignment: number;
  /** What glslang takes off that alignment, though it need not. */
  slack: number;
  /** For the pointer, if an index on the way is not uniform. */
  marks: Marks;
  /** Where `base` is a descriptor heap. */
  heap: HeapPath | undefined;
}

export function newPlace(base: Id, isValue: boolean, type: SpirvType): Place {
  // V8 has a quick way to make a literal only if there is no other within it.
  const indices: Id[] = [];
  return {
    base,
    isValue,
    indices,
    type,
    components: undefined,
    selector: NO_ID,
    memory: Memory.None,
    alignment: 0,
    slack: 0,
    marks: Marks.None,
    heap: undefined,
  };
}

export function placeAt(e: Emitter, pointer: Id): Place {
  return newPlace(pointer, false, e.typeOf(pointer).element);
}

/** A pointer that was made from `place`, and is accessed in the same way. */
export function placeLike(e: Emitter, place: Place, pointer: Id): Place {
  const result = placeAt(e, pointer);
  result.memory = place.memory;
  result.alignment = place.alignment;
  result.marks = place.marks;
  return result;
}

/** The block that a reference refers to. */
export function placeBehind(e: Emitter, reference: Id, type: ReferenceType): Place {
  const place = newPlace(reference, false, referentTypeOf(e, type));
  place.alignment = referenceAlignment(type);
  return place;
}

export function placeHolding(e: Emitter, value: Id): Place {
  return newPlace(value, true, e.typeOf(value));
}

/** Goes on to a member, element or column whose number is known. */
export function pushPart(e: Emitter, place: Place, index: number): Place {
  place.indices.push(e.constants.int(index));
  if (place.alignment !== 0) {
    const isMember = place.type.op === Op.TypeStruct;
    const step = place.type.steps[isMember ? index : 0] ?? 0;
    place.alignment |= isMember ? step : step * index;
    place.slack |= step;
  }
  place.type = partOf(place.type, index);
  return place;
}

/** Goes on to an element or column. */
export function pushIndex(place: Place, index: Id): Place {
  place.indices.push(index);
  if (place.alignment !== 0) place.alignment |= place.type.steps[0] ?? 0;
  place.type = place.type.element;
  return place;
}

export function pushComponents(place: Place, components: readonly number[]): Place {
  const earlier = place.components;
  if (place.alignment !== 0) alignToComponents(place);
  const picked = earlier === undefined ? components : wordList(components.length, (i) => earlier[components[i]]);
  // A scalar swizzled to itself, or a whole vector in order, picks nothing.
  place.components = picked.length === place.type.count && isInOrder(picked) ? undefined : picked;
  return place;
}

export function alignToComponents(place: Place): void {
  if (place.alignment !== 0) place.alignment |= place.type.element.width / 8;
}

function isInOrder(components: readonly number[]): boolean {
  return components.every((component, i) => component === i);
}

/** Whether one pointer can stand for the place, which is so unless it is several components of a vector. */
export function isAddressable({ components, selector }: Place): boolean {
  return components === undefined || components.length === 1 || selector !== NO_ID;
}

/** The type of what a load from the place gives. */
export function typeAt(e: Emitter, { type, components, selector }: Place): SpirvType {
  if (components !== undefined && components.length > 1) {
    const picked = e.types.vector(type.element, components.length);
    return selector === NO_ID ? picked : type.element;
  }
  return components === undefined && selector === NO_ID ? type : type.element;
}

/** A pointer to the place or, if it is not addressable, to the vector that it is part of. */
export function pointerTo(e: Emitter, place: Place): Id {
  if (place.isValue) return pointerTo(e, spill(e, place));
  const { base, indices, type } = place;
  const component =
    place.components === undefined ? place.selector : componentIndex(e, place.components, place.selector);
  if (place.heap !== undefined) {
    const pointee = component === NO_ID ? type : type.element;
    const [pointer, rest] = heapsOf(e).resolve(
      base,
      place.heap,
      component === NO_ID ? indices : [...indices, component],
      pointee,
    );
    return rest.length === 0 ? pointer : accessChain(e, pointer, rest, NO_ID, pointee);
  }
  if (component !== NO_ID) return accessChain(e, base, indices, component, type.element);
  return indices.length === 0 ? base : accessChain(e, base, indices, NO_ID, type);
}

/** The same place, for a load and a store that are to share one access chain. */
export function pinned(e: Emitter, place: Place): Place {
  if (isPartOfVector(place)) return place;
  const result = placeLike(e, place, pointerTo(e, place));
  result.slack = place.slack;
  if (!isAddressable(place)) result.components = place.components;
  return result;
}

/** The value at the place, as memory has it: a bool in a buffer is still an integer. */
export function loadRaw(e: Emitter, place: Place, marks: Marks): Id {
  const { components } = place;
  // The type of a swizzle is declared before those of the pointers that lead to it.
  const isSwizzle = components !== undefined && components.length > 1;
  if (isSwizzle) typeAt(e, place);
  if (place.isValue) return loadFromValue(e, place, marks);
  const pointer = pointerTo(e, place);
  const loaded = loadAt(e, place, pointer);
  if ((marks | place.marks) !== Marks.None) {
    mark(e, pointer, place.marks);
    mark(e, loaded, marks);
  }
  return isSwizzle && place.selector === NO_ID ? mark(e, swizzle(e, loaded, components), marks) : loaded;
}

/** The value must have the very type of the place. */
export function storeRaw(e: Emitter, place: Place, value: Id): void {
  const { components } = place;
  if (components !== undefined && !isAddressable(place)) storeComponents(e, place, components, value);
  else storeAt(e, place, mark(e, pointerTo(e, place), place.marks), value);
}

function storeComponents(e: Emitter, place: Place, components: readonly number[], value: Id): void {
  if (isPartOfVector(place) || isUnreadable(e, place)) {
    // Writing the whole vector back could undo what another invocation stores in the other components.
    for (let i = 0; i < components.length; i++) {
      const pointer = pointerTo(e, { ...place, components: [components[i]] });
      storeAt(e, place, mark(e, pointer, place.marks), extract(e, value, i));
    }
  } else {
    const pointer = pointerTo(e, place);
    const order = components.map((_, target) => components.length + components.indexOf(target));
    mark(e, pointer, place.marks);
    const shuffled = e.code.value(Op.VectorShuffle, place.type, [loadAt(e, place, pointer), value], order);
    storeAt(e, place, pointer, shuffled);
  }
}

/** The outputs of a mesh shader may only be written, except in NVIDIA's kind. */
function isUnreadable(e: Emitter, { base }: Place): boolean {
  const { stage, extensions } = e.module;
  return stage === Stage.Mesh && e.typeOf(base).storage === StorageClass.Output && !extensions.has("GL_NV_mesh_shader");
}

/** Several components of a vector, but not all. */
function isPartOfVector(place: Place): boolean {
  return !isAddressable(place) && place.components?.length !== place.type.count;
}

/** `component` is a last index, or `NO_ID`. */
function accessChain(e: Emitter, base: Id, indices: readonly Id[], component: Id, pointee: SpirvType): Id {
  const type = e.types.pointer(e.typeOf(base).storage, pointee);
  return e.code.accessChain(type, base, indices, component);
}

/** The index of the one component that the place ends in, if it does. */
function componentIndex(e: Emitter, components: readonly number[], selector: Id): Id {
  if (components.length === 1) return e.constants.uint(components[0]);
  if (selector === NO_ID) return NO_ID;

  const choices = components.map((component) => e.constants.uint(component));
  const uint = e.types.integer(32, false);
  const table = e.constants.composite(e.types.vector(uint, choices.length), choices);
  return e.code.binary(Op.VectorExtractDynamic, uint, table, selector);
}

function loadFromValue(e: Emitter, place: Place, marks: Marks): Id {
  const { components, selector } = place;
  const endsInComponent = components?.length === 1;
  // glslang makes a constant of the component, though the instruction takes a literal.
  if (endsInComponent) e.constants.uint(components[0]);
  const literals: number[] = [];
  for (let i = 0; i < place.indices.length; i++) {
    const literal = e.constants.literalOf(place.indices[i]);
    if (literal === undefined) return loadRaw(e, spill(e, place), marks);
    literals.push(literal);
  }
  if (endsInComponent) literals.push(components[0]);
  let value = place.base;
  if (literals.length > 0) {
    const type = endsInComponent ? place.type.element : place.type;
    value = markPrecision(e, e.code.value(Op.CompositeExtract, type, [value], literals), marks);
  }
  if (endsInComponent) return value;
  if (components !== undefined) value = markPrecision(e, swizzle(e, value, components), marks);
  if (selector === NO_ID) return value;
  return markPrecision(e, e.code.binary(Op.VectorExtractDynamic, place.type.element, value, selector), marks);
}

/** Copies a value into a variable, since only memory can be indexed at run time. */
function spill(e: Emitter, place: Place): Place {
  const { base: value } = place;
  const isInitialized = e.version >= SpirvVersion.V1_4 && e.constants.isConstant(value);
  const base = e.code.variable(StorageClass.Function, e.typeOf(value), "indexable", isInitialized ? value : NO_ID);
  if (isInitialized) e.builder.annotations.decorate(base, Decoration.NonWritable);
  else e.code.store(base, value);
  return { ...place, base, isValue: false };
}
