// Memory that is read and written by the offsets of its bytes: HLSL's byte address buffers, and any buffer whose layout
// no type of the target has.

import { decorationValue, memberLayoutsOf } from "../../middle/ir/annotations.ts";
import { EMPTY, type Type } from "../../middle/ir/module.ts";
import { bitsIn, isArray, isScalar, partCount, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { type Index, type Place, specialPlace } from "../structure/places.ts";
import { assignment, binary, type Expression, indexed, literal, NOTHING, range, swizzle } from "../structure/tree.ts";
import { bind, withSign } from "../structure/values.ts";
import { bitcast } from "./operations.ts";
import type { CWriter } from "./writer.ts";

/** `fixed` bytes, and each index times its stride. */
export interface Address {
  readonly fixed: number;
  readonly terms: readonly (readonly [index: Expression, stride: number])[];
}

export interface ByteMemory {
  readonly buffer: Expression;
  /** Whether a vector of that type is read and written there as one. */
  takesWhole(vector: Type, address: Address): boolean;
  load(type: Type, address: Address): Expression;
  store(type: Type, address: Address, value: Expression): void;
  /** An index as the type that offsets have. */
  index(value: Expression): Expression;
}

/** The address in units of that many bytes, rounded down. */
export function inUnits({ fixed, terms }: Address, unit: number): Expression {
  if (terms.some(([, stride]) => stride % unit !== 0)) return binary(inUnits({ fixed, terms }, 1), "/", literal(unit));
  const parts = terms.map(([index, stride]) => (stride === unit ? index : binary(index, "*", literal(stride / unit))));
  if (fixed >= unit || parts.length === 0) parts.push(literal(Math.floor(fixed / unit)));
  return parts.reduce((sum, part) => binary(sum, "+", part));
}

/** How far the address is past a multiple of the unit, if that is known. */
export function remainderIn({ fixed, terms }: Address, unit: number): number | undefined {
  return terms.every(([, stride]) => stride % unit === 0) ? fixed % unit : undefined;
}

export function advanced({ fixed, terms }: Address, bytes: number): Address {
  return { fixed: fixed + bytes, terms };
}

/** Where a value is, and how far apart the columns of its matrices and the components of their columns are. */
interface Spot {
  readonly address: Address;
  readonly matrixStride: number;
  readonly isRowMajor: boolean;
}

/** The place of a whole block in that memory. */
export function addressedPlace(w: CWriter, memory: ByteMemory, block: Type): Place {
  const at = (type: Type, spot: Spot, componentStride = 0): Place => {
    const { address, matrixStride, isRowMajor } = spot;
    const bytes = bitsIn(scalarOf(type)) / 8;
    const step = (index: Index, stride: number): Spot => ({
      address:
        typeof index === "number"
          ? advanced(address, index * stride)
          : { fixed: address.fixed, terms: [...address.terms, [memory.index(index), stride]] },
      matrixStride,
      isRowMajor,
    });
    const part = (index: Index): Place => {
      if (type.op === Op.TypeStruct) return at(type.args[index as number], memberSpot(type, index as number, address));
      if (type.op === Op.TypeVector) return at(type.args[0], step(index, componentStride || bytes));
      if (type.op !== Op.TypeMatrix)
        return at(type.args[0], step(index, decorationValue(type, Decoration.ArrayStride) ?? 0));
      return at(type.args[0], step(index, isRowMajor ? bytes : matrixStride), isRowMajor ? matrixStride : 0);
    };
    const isWhole =
      isScalar(type) || (type.op === Op.TypeVector && !componentStride && memory.takesWhole(type, address));
    return specialPlace(isScalar(type) ? inUnits(address, 1) : NOTHING, type, {
      part: isScalar(type) ? undefined : part,
      read: isWhole ? () => memory.load(type, address) : undefined,
      write: isWhole ? (value) => memory.store(type, address, value) : undefined,
      buffer: memory.buffer,
    });
  };
  if (block.op !== Op.TypeStruct) w.typeName(block);
  return at(block, { address: { fixed: 0, terms: EMPTY }, matrixStride: 0, isRowMajor: false });
}

function memberSpot(struct: Type, index: number, address: Address): Spot {
  const { offset = 0, matrixStride = 0, isRowMajor } = memberLayoutsOf(struct)[index];
  return { address: advanced(address, offset), matrixStride, isRowMajor };
}

/** The bytes from the start of a value to the end of its last scalar. */
export function extentOf(type: Type, matrixStride = 0, isRowMajor = false): number {
  const bytes = bitsIn(scalarOf(type)) / 8;
  if (type.op === Op.TypeStruct) {
    return type.args.reduce((end, part, i) => {
      const spot = memberSpot(type, i, { fixed: 0, terms: EMPTY });
      return Math.max(end, spot.address.fixed + extentOf(part, spot.matrixStride, spot.isRowMajor));
    }, 0);
  }
  if (isArray(type)) {
    const stride = decorationValue(type, Decoration.ArrayStride) ?? 0;
    return ((partCount(type) || 1) - 1) * stride + extentOf(type.args[0], matrixStride, isRowMajor);
  }
  if (type.op !== Op.TypeMatrix) return widthOf(type) * bytes;
  const [count, width] = isRowMajor
    ? [partCount(type.args[0]), partCount(type)]
    : [partCount(type), partCount(type.args[0])];
  return (count - 1) * matrixStride + width * bytes;
}

/**
 * Memory that is an array of words of that 32-bit type: vectors of four for a uniform buffer, and scalars for a storage
 * buffer.
 */
export function wordMemory(w: CWriter, array: Expression, element: Type): ByteMemory {
  const word = scalarOf(element);
  const unit = 4 * widthOf(element);
  const wordAt = (address: Address, count = 1): Expression => {
    const whole = indexed(array, inUnits(address, unit));
    const rest = remainderIn(address, unit);
    if (unit === 4 || count === 4) return whole;
    if (rest !== undefined) return swizzle(whole, range(count, rest >> 2));
    return indexed(whole, binary(inUnits(address, 4), "%", literal(4)));
  };
  return {
    buffer: array,
    takesWhole: (vector, address) =>
      bitsIn(vector.args[0]) === 32 && (remainderIn(address, unit) ?? unit) + 4 * widthOf(vector) <= unit,
    index: (value) => w.convert(w.int(), value),
    load(type, address) {
      const bits = bitsIn(scalarOf(type));
      if (bits === 32) return bitcast(w, type, w.vectorOf(word, widthOf(type)), wordAt(address, widthOf(type)));
      const asBits = (at: Address): Expression => bitcast(w, w.uint(), word, wordAt(at));
      if (bits === 64)
        return bitcast(w, type, w.uint(2), w.construct(w.uint(2), [address, advanced(address, 4)].map(asBits)));
      const rest = remainderIn(address, 4);
      const shift =
        rest === undefined ? binary(binary(inUnits(address, 1), "%", literal(4)), "*", literal(8)) : literal(8 * rest);
      const narrow = withSign(w, type, false);
      return bitcast(w, type, narrow, w.convert(narrow, binary(asBits(address), ">>", shift)));
    },
    store(type, address, value) {
      const bits = bitsIn(type);
      if (bits < 32) w.refuse(`${w.language} cannot write ${bits}-bit numbers to a buffer with this layout`);
      if (bits === 32) w.add(assignment(wordAt(address), bitcast(w, word, type, value)));
      else {
        const halves = bind(w, bitcast(w, w.uint(2), type, value), w.uint(2));
        for (const i of [0, 1]) w.add(assignment(wordAt(advanced(address, 4 * i)), swizzle(halves, [i])));
      }
    },
  };
}

/** How many elements of a block's last array fit into a buffer of that many bytes. */
export function elementsIn(bytes: Expression, block: Type, array: Type): Expression {
  const offset = decorationValue(block, Decoration.Offset, block.args.length - 1) ?? 0;
  const stride = decorationValue(array, Decoration.ArrayStride) ?? 1;
  return binary(offset === 0 ? bytes : binary(bytes, "-", literal(offset)), "/", literal(stride));
}
