// The initializer of a uniform, as the value that a host would give the generated writer.

import type { Declared, Shape } from "../../core/tree/interface.ts";
import { Basic, isFloating, isSigned, traits } from "../../core/types/basic.ts";
import { floatValue, type Scalar } from "../../core/types/constant.ts";

export type Value = number | bigint | boolean | readonly Value[] | { readonly [field: string]: Value };

export function initialValue({ shape, initializer }: Declared): Value | undefined {
  return initializer && readValue(shape, initializer.values());
}

function readValue(shape: Shape, scalars: Iterator<Scalar, undefined>): Value {
  const list = (length: number, read: () => Value): Value[] => Array.from({ length }, read);
  if (shape.kind === "array") return list(shape.count, () => readValue(shape.element, scalars));
  if (shape.kind === "struct") return Object.fromEntries(shape.fields.flatMap((field) => readField(field, scalars)));
  if (!("basic" in shape)) return [];
  const read = (): Value => scalarValue(scalars.next().value ?? 0, shape.basic);
  return shape.kind === "scalar" ? read() : list(shape.rows * shape.columns, read);
}

function readField({ name, shape, bitfields }: Declared, scalars: Iterator<Scalar, undefined>): [string, Value][] {
  if (bitfields === undefined) return [[name, readValue(shape, scalars)]];
  const word = BigInt(scalars.next().value ?? 0);
  return bitfields.map(({ name: own, basic, offset, width }) => {
    const bits = (isSigned(basic) ? BigInt.asIntN : BigInt.asUintN)(width, word >> BigInt(offset));
    return [own, scalarValue(bits, basic)];
  });
}

function scalarValue(scalar: Scalar, basic: Basic): Value {
  if (basic === Basic.Bool) return Boolean(scalar);
  if (isFloating(basic)) return floatValue(scalar);
  return traits[basic].bits === 64 ? BigInt(scalar) : Number(scalar);
}
