// A small language for the overloads of the intrinsics that work on numbers of any shape.
//
// A signature reads `shapes basics result(parameters)`, and stands for one overload for each shape and basic type.
// Shapes are S (a scalar), V (a vector of 2 to 4), M (any matrix), or a digit for one size of vector. Basic types are
// B, I, U, F and D. A type is T (the shape and basic type in hand), S (its scalar), R (its transpose), a digit (a
// vector), or void. A letter after it replaces the basic type, so TB is a bool for each component. `>` marks an output.

import { mapped } from "../../../core/lists.ts";
import { Basic } from "../../../core/types/basic.ts";
import { matrixType, type NumericType, scalarType, vectorType, withBasic } from "../../../core/types/type.ts";
import { type Ty, tyOfNumeric, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";

/** A parameter, as far as choosing an overload goes. */
export interface Formal {
  readonly type: Ty;
  readonly modifiers: Modifier;
}

export interface Overload {
  readonly parameters: readonly Formal[];
  readonly required: number;
  readonly result: Ty;
}

const BASICS: Readonly<Record<string, Basic>> = {
  B: Basic.Bool,
  I: Basic.Int,
  U: Basic.Uint,
  F: Basic.Float,
  D: Basic.Double,
};
const SIZES = [1, 2, 3, 4];

/** By signature, and then by what `expand` is told besides. */
const expansions = new Map<string, (readonly Overload[] | undefined)[]>();

/** Alternatives are joined by ` | `. `only` takes the place of the basic types that they list. Few calls need the 16 matrices. */
export function expand(signatures: string, withMatrices: boolean, only: Basic = Basic.Void): readonly Overload[] {
  let variants = expansions.get(signatures);
  if (variants === undefined) {
    variants = [];
    expansions.set(signatures, variants);
  }
  const key = only * 2 + Number(withMatrices);
  variants[key] ??= signatures.split(" | ").flatMap((signature) => expandOne(signature, withMatrices, only));
  return variants[key];
}

function expandOne(signature: string, withMatrices: boolean, only: Basic): Overload[] {
  const [shapes, letters, result, ...words] = signature.split(/[ (),]+/).filter(Boolean);
  const overloads: Overload[] = [];
  for (const shape of withMatrices || shapes === "M" ? shapes : shapes.replace("M", "")) {
    for (const basic of only === Basic.Void ? [...letters].map((letter) => BASICS[letter]) : [only]) {
      for (const generic of typesOfShape(shape, basic)) {
        const parameters = mapped(words, (word) =>
          word[0] === ">"
            ? { type: instantiate(word.slice(1), generic), modifiers: Modifier.Out }
            : { type: instantiate(word, generic), modifiers: Modifier.None },
        );
        overloads.push({ parameters, required: words.length, result: instantiate(result, generic) });
      }
    }
  }
  return overloads;
}

function typesOfShape(shape: string, basic: Basic): NumericType[] {
  if (shape === "S") return [scalarType(basic)];
  if (shape === "M") return SIZES.flatMap((columns) => SIZES.map((rows) => matrixType(basic, columns, rows)));
  return (shape === "V" ? SIZES.slice(1) : [Number(shape)]).map((size) => vectorType(basic, size));
}

function instantiate(word: string, generic: NumericType): Ty {
  if (word === "void") return VOID_TY;
  const basic = word.length > 1 ? BASICS[word[1]] : generic.basic;
  if (word[0] === "T") return tyOfNumeric(withBasic(generic, basic));
  return tyOfNumeric(
    word[0] === "R" ? matrixType(basic, generic.size, generic.columns) : typesOfShape(word[0], basic)[0],
  );
}
