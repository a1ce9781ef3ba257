// The language that signatures are written in, such as "gen<T>(gen<T>, out highp gen<int>) | float(vec3)".
//
// `|` parts the signatures. A type is a keyword of GLSL, `T`, or a shape with its components in angle brackets.
// `T` is each of the row's component types in turn. All generic shapes in one signature have the same size:
//   gen      a scalar or a vector          vec      a vector          vec2, vec3, vec4   one vector
//   square   a square matrix               mat      any matrix, which has a `column`, a `row` and a `transposed`
// Before a type may stand a precision, `out`, `inout`, `readonly`, `writeonly`, and `memory` for what may be
// coherent or volatile. After it may stand the brackets of an array.

import type { Parameter } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { longVectorType } from "../../../../core/types/extended.ts";
import {
  Flag,
  Memory,
  PARAMETER_IN,
  type Precision,
  type Qualifier,
  qualifier,
  Storage,
} from "../../../../core/types/qualifier.ts";
import {
  arrayLength,
  arrayType,
  matrixType,
  scalarOrVectorType,
  scalarType,
  type Type,
  vectorType,
} from "../../../../core/types/type.ts";
import type { Dialect } from "../../language/dialect.ts";
import { precisionNamed, typeNamed } from "../words.ts";
import type { Prototype } from "./family.ts";

type TypeMaker = (basic: Basic, size: number, columns: number) => Type;

const SHAPES: Readonly<Record<string, TypeMaker>> = {
  gen: scalarOrVectorType,
  vec: vectorType,
  vec2: (basic) => vectorType(basic, 2),
  vec3: (basic) => vectorType(basic, 3),
  vec4: (basic) => vectorType(basic, 4),
  vector8: (basic) => longVectorType(basic, arrayLength(8)),
  vector16: (basic) => longVectorType(basic, arrayLength(16)),
  square: (basic, size) => matrixType(basic, size, size),
  mat: (basic, rows, columns) => matrixType(basic, columns, rows),
  transposed: matrixType,
  column: vectorType,
  row: (basic, _, columns) => vectorType(basic, columns),
};

/** A result or a parameter. */
interface TypePattern {
  readonly shape: TypeMaker;
  /** Undefined for `T`. */
  readonly basic: Basic | undefined;
  readonly qualifier: Qualifier;
  readonly precision: Precision;
}

/** Every memory qualifier that does not limit what a function may do with its argument. */
export const ANY_MEMORY = Memory.AnyCoherent | Memory.NonPrivate | Memory.Volatile | Memory.Nontemporal;

const ONCE = [1];
const VECTOR_SIZES = [2, 3, 4];
const ALL_SIZES = [1, 2, 3, 4];
const NO_COMPONENTS = [Basic.Void];

export function expandSignatures(
  text: string,
  dialect: Dialect,
  components: readonly Basic[] = NO_COMPONENTS,
): Prototype[] {
  const prototypes: Prototype[] = [];
  for (const signature of text.split(" | ")) {
    const open = signature.indexOf("(");
    const list = signature.slice(open + 1, -1);
    const result = readPattern(signature.slice(0, open), dialect);
    const parameters = list === "" ? [] : list.split(", ").map((pattern) => readPattern(pattern, dialect));
    const isMatrix = signature.includes("mat<");
    const isVector = isMatrix || signature.includes("vec<") || signature.includes("square<");
    const sizes = isVector ? VECTOR_SIZES : signature.includes("gen<") ? ALL_SIZES : ONCE;
    for (const basic of components) {
      for (const columns of isMatrix ? VECTOR_SIZES : ONCE) {
        for (const size of sizes) prototypes.push(instantiate(result, parameters, basic, size, columns));
      }
    }
  }
  return prototypes;
}

function instantiate(
  result: TypePattern,
  patterns: readonly TypePattern[],
  basic: Basic,
  size: number,
  columns: number,
): Prototype {
  const parameters: Parameter[] = [];
  for (const { shape, basic: own = basic, qualifier, precision } of patterns) {
    parameters.push({ type: shape(own, size, columns), qualifier, precision });
  }
  const returnType = result.shape(result.basic ?? basic, size, columns);
  return { parameters, returnType, returnPrecision: result.precision };
}

function readPattern(text: string, dialect: Dialect): TypePattern {
  const [, element, count] = (text.endsWith("]") && /(.*)\[(\d*)\]/.exec(text)) || [];
  if (element !== undefined) {
    const pattern = readPattern(element, dialect);
    return { ...pattern, shape: (...parts) => arrayType(pattern.shape(...parts), arrayLength(Number(count))) };
  }
  const words = text.split(" ");
  const word = words[words.length - 1];
  const precision = precisionNamed(words.at(-2), dialect);
  const qualifier = words.length === 1 ? PARAMETER_IN : readQualifier(words);
  const open = word.indexOf("<");
  if (open >= 0) {
    const component = word.slice(open + 1, -1);
    const basic = component === "T" ? undefined : typeNamed(component).basic;
    return { shape: SHAPES[word.slice(0, open)], basic, qualifier, precision };
  }
  return { shape: word === "T" ? scalarType : () => typeNamed(word), basic: undefined, qualifier, precision };
}

function readQualifier(words: readonly string[]): Qualifier {
  let memory = words.includes("memory") ? ANY_MEMORY : Memory.None;
  if (words.includes("readonly")) memory |= Memory.ReadOnly;
  if (words.includes("writeonly")) memory |= Memory.WriteOnly;
  if (words.includes("inout")) return qualifier(Storage.ParameterInOut, Flag.None, memory);
  return qualifier(words.includes("out") ? Storage.ParameterOut : Storage.ParameterIn, Flag.None, memory);
}
