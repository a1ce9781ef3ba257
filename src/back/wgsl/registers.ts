// Members of a constant buffer that share 16-byte registers in a way that WGSL has no type for, such as a float in the
// padding after `float3 corners[2]`. Together they are declared as an array of registers, and are read word by word.

import { REGISTER_BYTES } from "../../core/types/packing.ts";
import { decorationValue, isDecorated } from "../../middle/ir/annotations.ts";
import type { Type } from "../../middle/ir/module.ts";
import { bitsIn, scalarOf } from "../../middle/ir/types.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { type Index, type Place, place, specialPlace } from "../structure/places.ts";
import { binary, call, type Expression, indexed, literal, member, NOTHING } from "../structure/tree.ts";
import type { WgslWriter } from "./writer.ts";

const WORD_BYTES = 4;
export const REGISTER_TYPE = "vec4u";

/** A byte of the registers: a constant, plus each index times its stride. */
interface Address {
  readonly registers: Expression;
  readonly offset: number;
  readonly steps: readonly { readonly index: Expression; readonly stride: number }[];
}

/** The strides in a matrix, which its member says. */
interface MatrixStrides {
  readonly column: number;
  readonly row: number;
}

/** Whether all its scalars are one word wide. */
export function isOfWords(type: Type): boolean {
  if (type.op === Op.TypeStruct) return type.args.every(isOfWords);
  if (type.op === Op.TypeRuntimeArray) return false;
  return type.op === Op.TypeArray ? isOfWords(type.args[0]) : bitsIn(scalarOf(type)) === 32;
}

/** The member `index` of the struct, which starts `offset` bytes into the registers. */
export function memberInRegisters(
  w: WgslWriter,
  registers: Expression,
  offset: number,
  struct: Type,
  index: number,
): Place {
  return memberAt(w, { registers, offset, steps: [] }, struct, index);
}

function memberAt(w: WgslWriter, at: Address, struct: Type, index: number): Place {
  const stride = decorationValue(struct, Decoration.MatrixStride, index) ?? 0;
  const strides = isDecorated(struct, Decoration.RowMajor, index)
    ? { column: WORD_BYTES, row: stride }
    : { column: stride, row: WORD_BYTES };
  return placeAt(w, at, struct.args[index], strides);
}

function placeAt(w: WgslWriter, at: Address, type: Type, strides: MatrixStrides): Place {
  const [element] = type.args;
  switch (type.op) {
    case Op.TypeStruct:
      return place(NOTHING, type, (i) => {
        const offset = decorationValue(type, Decoration.Offset, i as number) ?? 0;
        return memberAt(w, stepped(at, 1, offset), type, i as number);
      });
    case Op.TypeArray: {
      const stride = decorationValue(type, Decoration.ArrayStride) ?? 0;
      return place(NOTHING, type, (i) => placeAt(w, stepped(at, i, stride), element, strides));
    }
    case Op.TypeMatrix:
      return place(NOTHING, type, (i) => vectorAt(w, stepped(at, i, strides.column), element, strides.row));
    case Op.TypeVector:
      return vectorAt(w, at, type, WORD_BYTES);
    default:
      return scalarAt(w, at, type);
  }
}

function vectorAt(w: WgslWriter, at: Address, type: Type, stride: number): Place {
  return place(NOTHING, type, (i) => scalarAt(w, stepped(at, i, stride), type.args[0]));
}

function scalarAt(w: WgslWriter, at: Address, type: Type): Place {
  const name = w.typeName(type);
  const word = wordAt(at);
  return specialPlace(word, type, { read: () => (name === "u32" ? word : call(`bitcast<${name}>`, [word])) });
}

function stepped({ registers, offset, steps }: Address, index: Index, stride: number): Address {
  if (typeof index === "number") return { registers, offset: offset + index * stride, steps };
  return { registers, offset, steps: [...steps, { index: call("u32", [index]), stride }] };
}

function wordAt(at: Address): Expression {
  const { registers, offset, steps } = at;
  if (steps.every(({ stride }) => stride % REGISTER_BYTES === 0)) {
    return member(indexed(registers, countIn(at, REGISTER_BYTES)), "xyzw"[(offset % REGISTER_BYTES) / WORD_BYTES]);
  }
  const word = countIn(at, WORD_BYTES);
  return indexed(indexed(registers, binary(word, "/", literal(4))), binary(word, "%", literal(4)));
}

/** The address in units of so many bytes, rounded down. */
function countIn({ offset, steps }: Address, unit: number): Expression {
  const terms = steps.map(({ index, stride }) =>
    stride === unit ? index : binary(index, "*", literal(stride / unit)),
  );
  if (offset >= unit || terms.length === 0) terms.push(literal(Math.floor(offset / unit)));
  return terms.reduce((sum, term) => binary(sum, "+", term));
}
