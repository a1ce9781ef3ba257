// Finds a WGSL type that has a buffer's layout byte for byte, and the way to each part of it.
//
// Mostly that is the value's own type, with `@size` on members. Where WGSL has no such type (std140's arrays of
// scalars and its `mat2`, row-major matrices, vectors off their alignment, atomics), it is one that is read and
// written part by part.

import { REGISTER_BYTES, roundUp } from "../../core/types/packing.ts";
import { decorationValue, isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, partCount, scalarOf } from "../../middle/ir/types.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { type Index, type Place, partOf, place, specialPlace } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import { call, type Expression, evaluation, indexed, member, NOTHING, range, unary } from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import { isOfWords, memberInRegisters, REGISTER_TYPE } from "./registers.ts";
import { declareStruct, lengthOf, matrixName, vectorName } from "./types.ts";
import { isWritableBuffer } from "./variables.ts";
import type { WgslWriter } from "./writer.ts";

export interface Shape {
  readonly text: string;
  readonly size: number;
  readonly alignment: number;
  /** Whether it is the type of the value too. */
  readonly isPlain: boolean;
  /** Uniform buffers want arrays and structs on multiples of 16. */
  readonly isAggregate: boolean;
  readonly suitsUniforms: boolean;
  /** The place that has this shape and is named by the expression. */
  at(code: Expression): Place;
}

/** What a type takes from the member that has it. */
interface Setting {
  readonly variable: Instruction;
  /** The largest power of two, up to 16, that its address is sure to be a multiple of. */
  readonly alignment: number;
  readonly matrixStride: number | undefined;
  readonly isRowMajor: boolean;
  readonly isAtomic: boolean;
  /** The stride of the array that it is an element of. */
  readonly room: number;
}

export function shapeOfVariable(w: WgslWriter, variable: Instruction, type: Type): Shape {
  const isAtomic = w.survey.isAtomicPart(variable);
  const setting = { variable, alignment: 16, matrixStride: undefined, isRowMajor: false, isAtomic, room: 0 };
  if (type.op !== Op.TypeArray || integerOf(type.args[1]) !== undefined) return shapeOf(w, type, setting);
  const length = print(w.outsideFunctions(() => use(w, type.args[1])));
  return arrayShape(w, type, length, undefined, shapeOf(w, type.args[0], setting), false);
}

function shapeOf(w: WgslWriter, type: Type, setting: Setting): Shape {
  if (type.op === Op.TypeStruct) return structShape(w, type, setting);
  if (type.op === Op.TypeMatrix) return matrixShape(w, type, setting);
  if (type.op !== Op.TypeArray && type.op !== Op.TypeRuntimeArray)
    return vectorShape(w, type, partCount(type) || 1, setting);
  const stride = decorationValue(type, Decoration.ArrayStride);
  const element = shapeOf(w, type.args[0], { ...setting, alignment: aligned(setting, stride), room: stride ?? 0 });
  return arrayShape(w, type, type.op === Op.TypeArray ? lengthOf(w, type) : "", stride, element, true);
}

function aligned({ alignment }: Setting, offset = 0): number {
  return Math.min(alignment, offset & -offset || alignment);
}

function leaf(text: string, size: number, alignment: number, isPlain: boolean, at: Shape["at"]): Shape {
  return { text, size, alignment, isPlain, isAggregate: false, suitsUniforms: true, at };
}

/** A scalar or a vector. `count` is not the type's own for the row of a matrix, which is only reached by component. */
function vectorShape(w: WgslWriter, type: Type, count: number, setting: Setting): Shape {
  const scalar = scalarOf(type);
  const name = w.typeName(scalar);
  const bytes = (bitsIn(scalar) ?? 32) / 8;
  if (count === 1 && setting.isAtomic) {
    if (scalar.op !== Op.TypeInt) w.refuse("WGSL has no atomics on floats");
    return leaf(`atomic<${name}>`, 4, 4, false, (code) => atomicPlace(w, code, type));
  }
  const alignment = bytes * (count === 3 ? 4 : count);
  if (count === 1 || (alignment <= setting.alignment && !setting.isAtomic)) {
    return leaf(vectorName(name, count), bytes * count, alignment, true, (code) => place(code, type));
  }
  return arrayShape(w, type, count, bytes, vectorShape(w, scalar, 1, setting), false);
}

function atomicPlace(w: WgslWriter, code: Expression, type: Type): Place {
  const pointer = unary("&", code);
  return specialPlace(code, type, {
    read: () => call("atomicLoad", [pointer]),
    write: (value) => w.add(evaluation(call("atomicStore", [pointer, value]))),
    isAtomic: true,
  });
}

function matrixShape(w: WgslWriter, type: Type, setting: Setting): Shape {
  const { matrixStride, isRowMajor } = setting;
  const [column] = type.args;
  const [count, width] = isRowMajor ? [partCount(column), partCount(type)] : [partCount(type), partCount(column)];
  const vector = vectorShape(w, column, width, { ...setting, alignment: aligned(setting, matrixStride) });
  const isNatural = vector.isPlain && (matrixStride ?? vector.alignment) === vector.alignment;
  const name = matrixName(w.typeName(scalarOf(type)), count, width);
  const stored = isNatural
    ? leaf(name, count * vector.alignment, vector.alignment, true, (code) => place(code, type))
    : arrayShape(w, type, count, matrixStride, vector, false);
  if (!isRowMajor) return stored;
  const at = (code: Expression): Place =>
    specialPlace(code, type, {
      part: (c) => place(NOTHING, column, (r) => partOf(w, partOf(w, stored.at(code), r), c)),
      read: isNatural ? () => call("transpose", [code]) : undefined,
    });
  return { ...stored, isPlain: false, at };
}

/** `length` is empty where it is left to the buffer, and a name where it is left to the pipeline. */
function arrayShape(
  w: WgslWriter,
  type: Type,
  length: number | string,
  given: number | undefined,
  element: Shape,
  mayBePlain: boolean,
): Shape {
  const natural = roundUp(element.size, element.alignment);
  const stride = given ?? natural;
  if (stride < natural) w.refuse("WGSL cannot lay out the elements of an array as closely as this buffer does");
  const isPadded = stride > natural;
  const item = isPadded
    ? declareStruct(w, `Padded_${element.text}`, [`@size(${stride}) value: ${element.text}`])
    : element.text;
  const isPlain = mayBePlain && element.isPlain && !isPadded;
  const part = (code: Expression) => (i: Index) =>
    element.at(isPadded ? member(indexed(code, i), "value") : indexed(code, i));
  return {
    text: `array<${item}${length && `, ${length}`}>`,
    size: stride * (typeof length === "number" ? length : 1),
    alignment: element.alignment,
    isPlain: isPlain && length !== "",
    isAggregate: true,
    suitsUniforms: element.suitsUniforms && stride % 16 === 0 && length !== "",
    at: (code) => place(code, type, isPlain ? undefined : part(code)),
  };
}

interface Field {
  readonly name: string;
  readonly offset: number | undefined;
  readonly shape: Shape;
}

function structShape(w: WgslWriter, type: Type, outer: Setting): Shape {
  const members = type.args.map((_, i) => fieldsOf(w, type, i, outer));
  const written = members.flat();
  const sorted = written.slice().sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
  const isInWords = (field: Field): boolean => isOfWords(type.args[members.findIndex((each) => each.includes(field))]);
  const runs = mayBeRegisters(w, outer) ? overlappingRuns(sorted).filter((run) => run.fields.every(isInWords)) : [];
  const runOf = (field: Field): Run | undefined => runs.find((run) => run.fields.includes(field));
  const fields = sorted.flatMap((field) => {
    const run = runOf(field);
    return run === undefined ? field : run.fields[0] === field ? registersFor(run) : [];
  });
  const gap = fields[0]?.offset ?? 0;
  if (gap % 4 !== 0) w.refuse("WGSL cannot start a struct with a gap that is no multiple of four bytes");
  const lines = gap > 0 ? [`@size(${gap}) _padding: u32`] : [];
  const alignment = fields.reduce((most, { shape }) => Math.max(most, shape.alignment), gap > 0 ? 4 : 1);
  let end = gap;
  let suitsUniforms = true;
  fields.forEach(({ name, offset = roundUp(end, alignment), shape }, i) => {
    const next = fields[i + 1];
    end = offset + shape.size;
    const wanted = next === undefined ? Math.max(outer.room, end) : (next.offset ?? end);
    if (wanted < end)
      w.refuse(
        `WGSL cannot lay out '${next.name}' within the padding of '${name}'`,
        "give it an offset that is a multiple of 16",
      );
    suitsUniforms &&=
      shape.suitsUniforms &&
      (!shape.isAggregate || (offset % 16 === 0 && (next === undefined || wanted >= roundUp(end, 16))));
    const isPadded = wanted > roundUp(end, next?.shape.alignment ?? alignment);
    lines.push(`${isPadded ? `@size(${wanted - offset}) ` : ""}${name}: ${shape.text}`);
    end = wanted;
  });
  const text = declareStruct(w, nameOf(type), lines);
  const mayBePlain =
    gap === 0 &&
    fields.length === type.args.length &&
    fields.every((field, i) => field === written[i] && field.shape.isPlain);
  if (mayBePlain && !w.typeNames.has(type)) w.typeNames.set(type, text);
  const isPlain = mayBePlain && w.typeNames.get(type) === text;
  const part = (base: Expression) => (index: Index) => {
    const i = index as number;
    const [first] = members[i];
    const run = runOf(first);
    if (run === undefined) return memberAt(base, type.args[i], members[i]);
    return memberInRegisters(w, member(base, registersFor(run).name), (first.offset ?? 0) - run.start, type, i);
  };
  return {
    text,
    size: roundUp(end || 4, alignment),
    alignment,
    isPlain,
    isAggregate: true,
    suitsUniforms,
    at: (base) => place(base, type, isPlain ? undefined : part(base)),
  };
}

/** Fields that lie in one another's padding, with all else that is in their registers. */
interface Run {
  readonly fields: Field[];
  readonly start: number;
  end: number;
}

/** Registers are only read. */
function mayBeRegisters(w: WgslWriter, { variable, alignment }: Setting): boolean {
  return alignment === REGISTER_BYTES && !isWritableBuffer(w, variable);
}

function overlappingRuns(sorted: readonly Field[]): Run[] {
  const runs: Run[] = [];
  for (const [i, field] of sorted.entries()) {
    const { offset, shape } = field;
    if (offset === undefined) return [];
    const end = roundUp(offset + shape.size, REGISTER_BYTES);
    const last = runs.at(-1);
    if (last !== undefined && offset < last.end) {
      last.fields.push(field);
      last.end = Math.max(last.end, end);
    } else if (offset % REGISTER_BYTES === 0 && (sorted[i + 1]?.offset ?? end) < offset + shape.size) {
      runs.push({ fields: [field], start: offset, end });
    }
  }
  return runs;
}

function registersFor({ fields, start, end }: Run): Field {
  const text = `array<${REGISTER_TYPE}, ${(end - start) / REGISTER_BYTES}>`;
  const at = (): Place => {
    throw new Error("registers are reached only through the members that are in them");
  };
  const shape = {
    text,
    size: end - start,
    alignment: REGISTER_BYTES,
    isPlain: false,
    isAggregate: true,
    suitsUniforms: true,
    at,
  };
  return { name: `_${fields[0].name}_registers`, offset: start, shape };
}

/** A vector that is off its alignment becomes a field for each component, since an array would not suit uniforms. */
function fieldsOf(w: WgslWriter, struct: Type, index: number, outer: Setting): Field[] {
  const type = struct.args[index];
  const name = w.memberNames(struct)[index];
  const offset = decorationValue(struct, Decoration.Offset, index);
  const setting = {
    variable: outer.variable,
    alignment: aligned(outer, offset),
    matrixStride: decorationValue(struct, Decoration.MatrixStride, index),
    isRowMajor: isDecorated(struct, Decoration.RowMajor, index),
    isAtomic: w.survey.isAtomicPart(outer.variable, struct, index),
    room: 0,
  };
  const shape = shapeOf(w, type, setting);
  if (type.op !== Op.TypeVector || shape.isPlain || setting.isAtomic || offset === undefined)
    return [{ name, offset, shape }];
  const scalar = vectorShape(w, type.args[0], 1, setting);
  return range(partCount(type)).map((i) => ({
    name: `_${name}_${"xyzw"[i]}`,
    offset: offset + i * scalar.size,
    shape: scalar,
  }));
}

function memberAt(base: Expression, type: Type, fields: readonly Field[]): Place {
  const at = ({ name, shape }: Field): Place => shape.at(member(base, name));
  return fields.length === 1
    ? at(fields[0])
    : specialPlace(NOTHING, type, { part: (i) => at(fields[i as number]), isScattered: true });
}
