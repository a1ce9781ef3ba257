// A small language for the overloads of intrinsics.
//
// A signature reads `shapes basics result(parameters)`, and stands for one overload for each shape and basic type.
// Shapes are S (a scalar), V (a vector of 2 to 4), M (any matrix), or a digit for one size of vector. Basic types are
// B, I, U, F and D. A type is T (the shape and basic type in hand), S (its scalar), R (its transpose), a digit (a
// vector), or void. A letter after it replaces the basic type, so TB is a bool for each component. `>` marks an output.

import { Basic } from "../../../core/types/basic.ts";
import { PARAMETER_IN } from "../../../core/types/qualifier.ts";
import {
  matrixType,
  type NumericType,
  scalarType,
  type Type,
  VOID,
  vectorType,
  withBasic,
} from "../../../core/types/type.ts";
import type { Candidate } from "../check/overloads.ts";

export interface Overload extends Candidate {
  readonly result: Type;
}

const BASICS: Readonly<Record<string, Basic>> = {
  B: Basic.Bool,
  I: Basic.Int,
  U: Basic.Uint,
  F: Basic.Float,
  D: Basic.Double,
};
const SIZES = [1, 2, 3, 4];

const expansions = new Map<string, readonly Overload[]>();

/** Alternatives are joined by ` | `. `only` takes the place of the basic types that they list. */
export function expand(signatures: string, only?: Basic): readonly Overload[] {
  const key = only === undefined ? signatures : signatures + only;
  let overloads = expansions.get(key);
  if (overloads === undefined) {
    overloads = signatures.split(" | ").flatMap((signature) => expandOne(signature, only));
    expansions.set(key, overloads);
  }
  return overloads;
}

function expandOne(signature: string, only: Basic | undefined): Overload[] {
  const [shapes, letters, result, ...words] = signature.split(/[ (),]+/).filter(Boolean);
  const basics = only === undefined ? [...letters].map((letter) => BASICS[letter]) : [only];
  const generics = [...shapes].flatMap((shape) => basics.flatMap((basic) => typesOfShape(shape, basic)));
  return generics.map((generic) => ({
    result: instantiate(result, generic),
    required: words.length,
    parameters: words.map((word) => ({
      type: instantiate(word.replace(">", ""), generic),
      qualifier: PARAMETER_IN,
      isInput: word[0] !== ">",
      isOutput: word[0] === ">",
    })),
  }));
}

function typesOfShape(shape: string, basic: Basic): NumericType[] {
  if (shape === "S") return [scalarType(basic)];
  if (shape === "M") return SIZES.flatMap((columns) => SIZES.map((rows) => matrixType(basic, columns, rows)));
  return (shape === "V" ? SIZES.slice(1) : [Number(shape)]).map((size) => vectorType(basic, size));
}

function instantiate(word: string, generic: NumericType): Type {
  if (word === "void") return VOID;
  const [shape, letter] = word;
  const basic = BASICS[letter] ?? generic.basic;
  if (shape === "T") return withBasic(generic, basic);
  return shape === "R" ? matrixType(basic, generic.size, generic.columns) : typesOfShape(shape, basic)[0];
}
