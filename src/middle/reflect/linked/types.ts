// Laying out the types of a linked module, with the very rules that the emitter follows.

import {
  type Access,
  numericShape,
  resourceShape,
  type Shape,
  type StructShape,
  samplerShape,
} from "../../../core/tree/interface.ts";
import type { Module } from "../../../core/tree/module.ts";
import { Basic } from "../../../core/types/basic.ts";
import { NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { isRowMajor, measure, offsetsIn } from "../../../core/types/memory-layout.ts";
import { type Packing, roundUp } from "../../../core/types/packing.ts";
import { Memory } from "../../../core/types/qualifier.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import {
  type ArrayType,
  type Member,
  type StructType,
  type Type,
  TypeKind,
  UNSIZED,
} from "../../../core/types/type.ts";
import {
  type BindingKind,
  byteSize,
  inBytes,
  slot,
  type TypeLayout,
  typeLayout,
  type VariableLayout,
} from "../../layout/model.ts";
import { membersOf } from "../../link/declarations.ts";

/** How the content of one buffer is stored. */
export interface Storing {
  readonly packing: Packing;
  readonly isRowMajor: boolean;
}

/** A `hint` is the shape that the source declared, which has the names and attributes that the tree lacks. */
export class ModuleTypes {
  private readonly structs = new Map<readonly Member[], Map<string, TypeLayout>>();

  constructor(private readonly module: Module) {}

  inBuffer(type: Type, storing: Storing, hint?: Shape): TypeLayout {
    if (type.kind === TypeKind.Struct) return this.#struct(type, storing, hint?.kind === "struct" ? hint : undefined);
    const extent = measure(type, storing.packing, storing.isRowMajor);
    if (type.kind !== TypeKind.Array) return inBytes(this.leafShape(type, storing.isRowMajor), extent);
    const element = this.inBuffer(type.element, storing, hint?.kind === "array" ? hint.element : undefined);
    const { count } = type.length;
    const size = count === UNSIZED ? Number.POSITIVE_INFINITY : extent.size;
    return { ...inBytes({ kind: "array", count, element: element.shape }, { ...extent, size }), element };
  }

  /** A type that is counted in locations, or with no kind in nothing. `count` gives those of a part. */
  inLocations(type: Type, kind: BindingKind | undefined, count: (part: Type) => number): TypeLayout {
    const sizes = kind ? [{ kind, count: count(type) }] : [];
    if (type.kind === TypeKind.Array) return { ...arrayOf(this.inLocations(type.element, kind, count), type), sizes };
    if (type.kind !== TypeKind.Struct) return typeLayout(this.leafShape(type, false), sizes);

    const first = firstLocation(type);
    let [next, end] = [0, 0];
    const fields = type.members.map(({ name, type: own, qualifier: { layout } }) => {
      const inner = this.inLocations(own, kind, count);
      const index = layout.location === UNSET ? next : layout.location - first;
      next = index + count(own);
      end = Math.max(end, next);
      return { declared: { name, shape: inner.shape, layout }, type: inner, slots: kind ? [slot(kind, index)] : [] };
    });
    return { ...typeLayout(structOf(type.name, fields), kind ? [{ kind, count: end }] : []), fields };
  }

  leafShape(type: Type, isRowMajor: boolean, memory = Memory.None): Shape {
    if (isNumeric(type)) return numericShape(type, isRowMajor, this.module.conventions.transposesMatrices);
    if (type.kind === TypeKind.Sampler) return samplerShape(type, accessOf(memory));
    if (type.kind === TypeKind.Reference) return { kind: "pointer", name: type.referent.name };
    if (type.basic === Basic.AccelerationStructure) return resourceShape("accelerationStructure", "read");
    if (type.basic === Basic.Tensor) return resourceShape("unknown", accessOf(memory));
    return { kind: type.basic === Basic.AtomicUint ? "atomicCounter" : "None" };
  }

  #struct(type: StructType, storing: Storing, hint: StructShape | undefined): TypeLayout {
    const variants = this.structs.get(type.members) ?? new Map<string, TypeLayout>();
    const key = `${type.name} ${storing.packing} ${storing.isRowMajor}`;
    const layout = variants.get(key) ?? this.#placeMembers(type, storing, hint);
    this.structs.set(type.members, variants.set(key, layout));
    return layout;
  }

  #placeMembers(type: StructType, storing: Storing, hint: StructShape | undefined): TypeLayout {
    const { packing } = storing;
    const offsets = offsetsIn(this.module, type.name, type.members, packing, storing.isRowMajor);
    const hints = new Map(hint?.fields.map((field) => [field.name, field]));
    let end = 0;
    const fields = type.members.map((member, i) => {
      const { name } = member;
      const written = hints.get(name);
      const own = { packing, isRowMajor: isRowMajor(member, storing.isRowMajor) };
      const layout = endingBefore(this.inBuffer(member.type, own, written?.shape), offsets[i + 1] - offsets[i]);
      end = Math.max(end, offsets[i] + byteSize(layout));
      const { attributes = [], initializer, bitfields } = written ?? {};
      const declared = { name, shape: layout.shape, layout: NO_LAYOUT, attributes, initializer, bitfields };
      return { declared, type: layout, slots: byteSize(layout) > 0 ? [slot("uniform", offsets[i])] : [] };
    });
    const extent = measure(type, packing, storing.isRowMajor);
    const blockSize = packing === "scalar" ? end : roundUp(end, extent.alignment);
    const size = type.basic === Basic.Block ? blockSize : extent.size;
    const shape = { ...structOf(hint?.name ?? type.name, fields), attributes: hint?.attributes ?? [] };
    return { ...inBytes(shape, { ...extent, size }), fields };
  }
}

export function accessOf(memory: Memory): Access {
  if (memory & Memory.ReadOnly) return "read";
  return memory & Memory.WriteOnly ? "write" : "readWrite";
}

/** An array that takes what one element takes, as one of descriptors does. */
export function arrayOf(element: TypeLayout, { length }: ArrayType): TypeLayout {
  const shape: Shape = { kind: "array", count: length.count, element: element.shape };
  return { ...typeLayout(shape, element.sizes), element };
}

/** The lowest that a member of a block is given; `Infinity` if none is. */
export function firstLocation(type: Type): number {
  const given = membersOf(type).map(({ qualifier }) => qualifier.layout.location);
  return given.reduce((least, each) => (each === UNSET ? least : Math.min(least, each)), Number.POSITIVE_INFINITY);
}

function structOf(name: string, fields: readonly VariableLayout[]): StructShape {
  return { kind: "struct", name, fields: fields.map(({ declared }) => declared) };
}

/** HLSL lets the next member start in the padding at the end of an array or a matrix. */
function endingBefore(type: TypeLayout, room: number): TypeLayout {
  return room > 0 && room < byteSize(type) ? { ...type, sizes: [{ kind: "uniform", count: room }] } : type;
}
