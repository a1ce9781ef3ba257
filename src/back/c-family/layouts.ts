// Finds types that have a buffer's layout byte for byte under a target's packing rules, and the way to each part.
//
// Mostly they are the values' own types. Otherwise there is padding, a vector is packed or split into its components,
// an element is wrapped in a longer struct, or a matrix is kept as its transpose or as an array. What still does not fit
// has no shape, and is left to addresses.ts.

import { roundUp } from "../../core/types/packing.ts";
import { decorationValue, memberLayoutsOf, nameOf } from "../../middle/ir/annotations.ts";
import { NONE, type Type } from "../../middle/ir/module.ts";
import { bitsIn, elementOf, isArray, isScalar, partCount, partType, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import type { Scope } from "../structure/names.ts";
import { type Index, type Place, partOf, place, specialPlace } from "../structure/places.ts";
import { assignment, type Expression, indexed, member, NOTHING, range } from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import type { CWriter } from "./writer.ts";

/** How a target places what it is given. */
export interface Packing {
  /** Of a vector of `count` scalars of that many bytes. */
  vector(bytes: number, count: number): Extent;
  /** The least alignment of an array's elements, a matrix's columns and a struct. */
  readonly aggregateAlignment: number;
  /** Whether the padding after an array's last element, or a struct's last member, belongs to it. */
  readonly padsEnd: boolean;
  /** A vector that would cross a multiple of 16 bytes starts at that instead. */
  readonly keepsRows?: boolean;
  /** The name of a vector that is aligned as its scalars are. */
  packedName?(vector: Type): string;
  /** What says how a member's matrices are stored. Undefined if a row-major one must be kept as its transpose. */
  matrixOrder(isRowMajor: boolean, isInBlock: boolean): string | undefined;
  /** A block's own members can be given their offsets. */
  readonly hasOffsets: boolean;
  /** Nothing has an offset, as among uniforms that are set one by one. */
  readonly isLoose?: boolean;
}

export interface Extent {
  readonly size: number;
  readonly alignment: number;
}

export interface Shape extends Extent {
  /** Declares the type, if need be. */
  name(): string;
  /** Whether it is the type of the value too. */
  readonly isPlain: boolean;
  /** It is a matrix, or an array of them, that its member's qualifier of order is about. */
  readonly takesOrder?: boolean | undefined;
  /** The place that has this shape and is named by the expression. */
  at(code: Expression): Place;
}

/** A member as it is declared. */
export interface Field {
  readonly name: string;
  readonly offset: number;
  readonly shape: Shape;
  /** What stands before its type. */
  readonly qualifier: string;
  /** Its offset is not where the rules would put it, and must be given. */
  isMoved: boolean;
}

export interface StructLayout extends Extent {
  /** In order of offset, with any padding. */
  readonly fields: readonly Field[];
  readonly isPlain: boolean;
  /** The place of the whole, given the expression for each field. */
  at(codeOf: (field: Field) => Expression): Place;
}

/** What a type takes from the member that has it. */
interface Setting {
  /** The largest power of two, up to 32, that its address is sure to be a multiple of. */
  readonly alignment: number;
  /** How many bytes it has before whatever follows it. */
  readonly room: number;
  /** It is an element, and must fill its room. */
  readonly fills: boolean;
  readonly matrixStride: number;
  /** See `Packing.matrixOrder`. */
  readonly order: string | undefined;
  readonly isRowMajor: boolean;
}

const OUTERMOST: Setting = {
  alignment: 32,
  room: Infinity,
  fills: false,
  matrixStride: 0,
  order: "",
  isRowMajor: false,
};

/** Undefined if the packing cannot have that layout. */
export function blockLayout(w: CWriter, block: Type, packing: Packing): StructLayout | undefined {
  return new Shaper(w, packing).struct(block, OUTERMOST, true);
}

/** A block as a struct like any other. Its packing must not count on offsets. */
export function structShape(w: CWriter, type: Type, layout: StructLayout): Shape {
  const { size, alignment, isPlain, fields } = layout;
  const declare = (): string =>
    w.declareStruct(
      nameOf(type),
      fields.map((field) => fieldText(w, field)),
    );
  return {
    size,
    alignment,
    isPlain,
    name: () => (isPlain ? w.typeName(type) : declare()),
    at: (code) => (isPlain ? place(code, type) : layout.at((field) => member(code, field.name))),
  };
}

export function fieldText(w: CWriter, { qualifier, shape, name }: Field, given = name): string {
  return qualifier + w.declarator(shape.name(), given);
}

function lowestBit(alignment: number, offset: number): number {
  return Math.min(alignment, (Number.isFinite(offset) && offset & -offset) || alignment);
}

class Shaper {
  /** Structs can hold each other twice over, so each is shaped once for each setting. */
  private readonly structs = new Map<string, Shape | undefined>();

  constructor(
    private readonly w: CWriter,
    private readonly packing: Packing,
  ) {}

  #shape(type: Type, setting: Setting): Shape | undefined {
    if (type.op === Op.TypeMatrix) return this.#matrix(type, setting);
    if (isArray(type)) return this.#array(type, setting);
    if (type.op !== Op.TypeStruct) return this.#vector(type, setting);
    const key = `${type.id} ${setting.alignment} ${setting.room} ${setting.fills}`;
    if (!this.structs.has(key)) {
      const layout = this.struct(type, setting, false);
      this.structs.set(key, layout && structShape(this.w, type, layout));
    }
    return this.structs.get(key);
  }

  #plain(type: Type, { size, alignment }: Extent, takesOrder = false): Shape {
    return {
      size,
      alignment,
      isPlain: true,
      takesOrder,
      name: () => this.w.typeName(type),
      at: (code) => place(code, type),
    };
  }

  /** A scalar or a vector. */
  #vector(type: Type, { alignment, room }: Setting): Shape | undefined {
    const { w, packing } = this;
    if (!isScalar(scalarOf(type))) w.typeName(type);
    const bytes = (bitsIn(scalarOf(type)) ?? 32) / 8;
    const extent = type.op === Op.TypeVector ? packing.vector(bytes, widthOf(type)) : { size: bytes, alignment: bytes };
    if (packing.isLoose || (extent.alignment <= alignment && extent.size <= room)) return this.#plain(type, extent);
    const { packedName } = packing;
    if (packedName === undefined || isScalar(type)) return undefined;
    const at = (code: Expression): Place =>
      specialPlace(code, type, {
        part: (i) => place(indexed(code, i), type.args[0]),
        read: () => w.convert(type, code),
        write: (value) => w.add(assignment(code, value)),
      });
    return { size: bytes * widthOf(type), alignment: bytes, isPlain: false, name: () => packedName(type), at };
  }

  #matrix(type: Type, setting: Setting): Shape | undefined {
    const { w } = this;
    const { matrixStride, isRowMajor, order } = setting;
    const [column] = type.args;
    const line = isRowMajor ? w.vectorOf(scalarOf(type), partCount(type)) : column;
    const count = isRowMajor ? partCount(column) : partCount(type);
    const vector = this.#vector(line, {
      ...setting,
      alignment: lowestBit(setting.alignment, matrixStride),
      room: matrixStride,
    });
    const lines = vector && this.#row(vector, count, matrixStride, `${count}`);
    if (lines === undefined) return undefined;
    const isNatural = lines.isPlain && vector?.isPlain;
    if (isNatural && order !== undefined) return this.#plain(type, lines, true);
    const storedType = isRowMajor ? w.factory.global(Op.TypeMatrix, NONE, [line], [count]) : type;
    const stored = isNatural
      ? this.#plain(storedType, lines)
      : { ...lines, at: (code: Expression) => place(code, storedType, lines.part(code)) };
    const at = (code: Expression): Place =>
      isRowMajor
        ? specialPlace(code, type, {
            part: (c) => place(NOTHING, column, (r) => partOf(w, partOf(w, stored.at(code), r), c)),
            read: isNatural ? () => w.transpose(type, storedType, code) : undefined,
          })
        : stored.at(code);
    return { size: stored.size, alignment: stored.alignment, isPlain: false, name: stored.name, at };
  }

  #array(type: Type, setting: Setting): Shape | undefined {
    const stride = decorationValue(type, Decoration.ArrayStride) ?? 0;
    const inner = { ...setting, alignment: lowestBit(setting.alignment, stride), room: stride, fills: true };
    const element = this.#shape(type.args[0], inner);
    const elements = element && this.#row(element, partCount(type) || 1, stride, this.w.lengthText(type));
    if (element === undefined || elements === undefined) return undefined;
    const { takesOrder } = element;
    if (takesOrder && setting.order && !elements.isPlain) return undefined;
    const isPlain = elements.isPlain && element.isPlain;
    const { size, alignment, name, part } = elements;
    return {
      size,
      alignment,
      isPlain,
      takesOrder,
      name,
      at: (code) => place(code, type, isPlain ? undefined : part(code)),
    };
  }

  /** An array with that stride. It is plain if its elements need no struct around them. */
  #row(element: Shape, count: number, stride: number, length: string): Row | undefined {
    const { w, packing } = this;
    const alignment = Math.max(element.alignment, packing.aggregateAlignment);
    const natural = roundUp(element.size, alignment);
    const isPlain = packing.isLoose || stride === natural;
    if (!isPlain && (stride < natural || stride % alignment !== 0)) return undefined;
    const padded = (): string => {
      const value = { name: "value", offset: 0, shape: element, qualifier: "", isMoved: false };
      const fields = [value, ...this.#padding(element.size, stride, w.names.apart())];
      return w.declareStruct(
        `Padded_${element.name()}`,
        fields.map((field) => fieldText(w, field)),
      );
    };
    return {
      size: packing.padsEnd || !isPlain ? stride * count : stride * (count - 1) + element.size,
      alignment,
      isPlain,
      name: () => w.arrayName(isPlain ? element.name() : padded(), length),
      part: (code) => (i) => element.at(isPlain ? indexed(code, i) : member(indexed(code, i), "value")),
    };
  }

  /** Scalars and vectors that fill the bytes from one offset to another. */
  #padding(start: number, end: number, names: Scope): Field[] {
    const { w } = this;
    const fields: Field[] = [];
    for (let offset = start; offset < end; ) {
      const size = [4, 2, 1].find((each) => offset % each === 0 && offset + each <= end) ?? 1;
      // A vector could raise the alignment of its struct, and an array has a stride of its own where rows are kept.
      const isRow = this.packing.aggregateAlignment === 16;
      const isWide = isRow && offset % 16 === 0 && offset + 16 <= end;
      const unit = isWide ? w.float(4) : size === 4 ? w.float() : w.factory.global(Op.TypeInt, NONE, [], [8 * size, 0]);
      const count = isWide ? (end - offset) >> 4 : size === 4 && !isRow ? (end - offset) >> 2 : 1;
      const name = (): string => (count === 1 ? w.typeName(unit) : w.arrayName(w.typeName(unit), `${count}`));
      const shape = { ...this.#plain(unit, { size: count * (isWide ? 16 : size), alignment: size }), name };
      fields.push({ name: names.claim(`padding${offset}`), offset, shape, qualifier: "", isMoved: false });
      offset += shape.size;
    }
    return fields;
  }

  /** Where the rules put a member that follows the byte at `end`. */
  #placed(end: number, { size, alignment }: Extent): number {
    const offset = roundUp(end, alignment);
    return this.packing.keepsRows && offset >> 4 !== (offset + size - 1) >> 4 ? roundUp(offset, 16) : offset;
  }

  /** The fields of one member: none for an empty struct, and one for each component of a vector that is split. */
  #fieldsOf(
    struct: Type,
    index: number,
    outer: Setting,
    room: number,
    isBlock: boolean,
    names: Scope,
  ): Field[] | undefined {
    const { w, packing } = this;
    const type = struct.args[index];
    const name = w.memberNames(struct)[index];
    const { offset = 0, matrixStride = 0, isRowMajor } = memberLayoutsOf(struct)[index];
    if (isEmpty(type)) return [];
    const order = elementOf(type).op === Op.TypeMatrix ? packing.matrixOrder(isRowMajor, isBlock) : "";
    const setting = {
      alignment: lowestBit(outer.alignment, offset),
      room,
      fills: false,
      matrixStride,
      order,
      isRowMajor,
    };
    const fits = (each: Shape | undefined): each is Shape =>
      each !== undefined && (packing.isLoose || (each.size <= room && this.#placed(offset, each) === offset));
    let shape = this.#shape(type, setting);
    // With a lower alignment it has less padding at its end.
    if (!fits(shape) && packing.packedName)
      shape = this.#shape(type, { ...setting, alignment: lowestBit(setting.alignment, room) });
    if (fits(shape)) return [{ name, offset, shape, qualifier: (shape.takesOrder && order) || "", isMoved: false }];
    const scalar = type.op === Op.TypeVector ? this.#vector(type.args[0], setting) : undefined;
    return (
      scalar &&
      range(widthOf(type)).map((i) => ({
        name: names.claim(`${name}_${"xyzw"[i]}`),
        offset: offset + i * scalar.size,
        shape: scalar,
        qualifier: "",
        isMoved: false,
      }))
    );
  }

  struct(type: Type, outer: Setting, isBlock: boolean): StructLayout | undefined {
    const { w, packing } = this;
    const names = w.names.apart();
    for (const name of w.memberNames(type)) names.take(name);
    const offsets = memberLayoutsOf(type).map(({ offset = 0 }) => offset);
    const order = range(offsets.length).sort((a, b) => offsets[a] - offsets[b]);
    const members: Field[][] = [];
    const fields: Field[] = [];
    let end = 0;
    let alignment = packing.aggregateAlignment;
    for (const [rank, index] of order.entries()) {
      const room = (offsets[order[rank + 1]] ?? outer.room) - offsets[index];
      const own = this.#fieldsOf(type, index, outer, room, isBlock, names);
      if (own === undefined) return undefined;
      members[index] = own;
      for (const field of own) {
        const isMoved = !packing.isLoose && this.#placed(end, field.shape) !== field.offset;
        if (isMoved && field.offset < end) return undefined;
        if (isMoved && !(isBlock && packing.hasOffsets)) fields.push(...this.#padding(end, field.offset, names), field);
        else fields.push(Object.assign(field, { isMoved }));
        end = field.offset + field.shape.size;
        alignment = Math.max(alignment, field.shape.alignment);
      }
    }
    if (outer.fills && !packing.isLoose && roundUp(end, alignment) < outer.room) {
      fields.push(...this.#padding(end, outer.room, names));
      end = outer.room;
    }
    const isOwn = (field: Field, i: number): boolean =>
      field === members[i]?.[0] && field.shape.isPlain && !field.qualifier;
    const at = (codeOf: (field: Field) => Expression): Place =>
      place(NOTHING, type, (i) => memberAt(w, type.args[i as number], members[i as number], codeOf));
    const isPlain =
      fields.length === type.args.length && fields.every(isOwn) && type.args.at(-1)?.op !== Op.TypeRuntimeArray;
    return { size: packing.padsEnd ? roundUp(end, alignment) : end, alignment, fields, isPlain, at };
  }
}

function isEmpty(type: Type): boolean {
  const { op, args } = elementOf(type);
  return op === Op.TypeStruct && args.every(isEmpty);
}

interface Row extends Omit<Shape, "at"> {
  part(code: Expression): (index: Index) => Place;
}

function memberAt(w: CWriter, type: Type, fields: readonly Field[], codeOf: (field: Field) => Expression): Place {
  const at = (field: Field): Place => field.shape.at(codeOf(field));
  if (fields.length === 1) return at(fields[0]);
  if (fields.length > 1)
    return specialPlace(NOTHING, type, { part: (i) => at(fields[i as number]), isScattered: true });
  return specialPlace(NOTHING, type, {
    part: (i) => memberAt(w, partType(type, typeof i === "number" ? i : 0), fields, codeOf),
    read: () => use(w, w.factory.zero(type)),
    write: () => undefined,
  });
}

/** An array of blocks, or one block, whose expression gives the place. */
export function blocksAt(w: CWriter, code: Expression, type: Type, at: (block: Expression) => Place): Place {
  if (!isArray(type)) return at(code);
  return place(code, type, (i) =>
    blocksAt(w, indexed(code, typeof i === "number" ? i : w.resourceIndex(i)), type.args[0], at),
  );
}

/** `[2][3]`, for an array of resources. */
export function dimensionsOf(w: CWriter, type: Type): string {
  return isArray(type) ? `[${w.lengthText(type)}]${dimensionsOf(w, type.args[0])}` : "";
}
