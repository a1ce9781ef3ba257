// Reads the signatures of built-in functions, and matches arguments against them.

import { commonScalar, concreteScalar, scalarConverts, splitResultType } from "../model/conversions.ts";
import { COMPARISON_SAMPLER, SAMPLER } from "../model/handles.ts";
import { type BuiltIn, type Overload, type Pattern, Size, Variable } from "../model/signatures.ts";
import type { Expression } from "../model/syntax.ts";
import {
  INVALID,
  isInteger,
  isScalarOrVector,
  Kind,
  matrixType,
  Scalar,
  scalarNames,
  type Type,
  VOID,
  vectorType,
} from "../model/types.ts";

export function parseOverloads(builtIn: BuiltIn, scalars: number, signature: string, texture?: Type): Overload[] {
  const forms = signature.includes("gen<") ? ["$1", "vecN<$1>"] : [""];
  return forms.map((form) => {
    const [head, result = ""] = signature.replace(/gen<(\w+)>/g, form).split(" -> ");
    const parameters = head === "()" ? [] : head.slice(1, -1).split(/, (?=\w+: )/);
    return {
      builtIn,
      scalars,
      parameters: parameters.map((parameter) => parsePattern(...(parameter.split(": ") as [string, string]), texture)),
      result: parsePattern("", result, texture),
    };
  });
}

const SIZES: Readonly<Record<string, Size>> = {
  vecN: Size.Vector,
  matCxR: Size.Matrix,
  matCxC: Size.Square,
  matRxC: Size.Transposed,
};
const VARIABLES: Readonly<Record<string, Variable>> = { T: Variable.T, I: Variable.Integer, E: Variable.Exponent };

function parsePattern(name: string, text: string, texture: Type | undefined): Pattern {
  const [, shape, element = text] = /^(vec.|mat...)<(\w+)>$/.exec(text) ?? [];
  const scalar: number = VARIABLES[element] ?? Math.max(scalarNames.indexOf(element as "f32"), Scalar.None);
  const size = shape === undefined ? 1 : (SIZES[shape] ?? Number(shape[3]));
  const named = [texture, SAMPLER, COMPARISON_SAMPLER, VOID].find((type) => type?.name === text);
  return { name, text, size, scalar, exact: named ?? (scalar === Scalar.None ? INVALID : undefined) };
}

/** As the manual shows it. */
export function overloadText({ builtIn, parameters, result }: Overload): string {
  const list = parameters.map(({ name, text }) => `${name}: ${text}`).join(", ");
  return `${builtIn.name}(${list})${result.text && ` -> ${result.text}`}`;
}

/** What the arguments of a call have made of an overload's variables. */
export interface Bindings {
  scalar: Scalar;
  /** The components of a vector, or the columns of a matrix. */
  count: number;
  rows: number;
}

/** Abstract numbers stay abstract only where `isConstant`: in a call that is evaluated now. */
export function match(overload: Overload, args: readonly Expression[], isConstant: boolean): Bindings | undefined {
  const { parameters, scalars } = overload;
  if (parameters.length !== args.length) return undefined;
  const bindings = { scalar: Scalar.None, count: 0, rows: 0 };
  for (let i = 0; i < args.length; i++) if (!fits(parameters[i], args[i].type, bindings)) return undefined;
  if (scalars === 0) return bindings;
  const given = bindings.scalar;
  for (let scalar = given; scalar <= Scalar.F16; scalar++) {
    if (scalars & (1 << scalar) && scalarConverts(given, scalar) && (isConstant || concreteScalar(scalar) === scalar)) {
      bindings.scalar = scalar;
      return bindings;
    }
  }
  return undefined;
}

function fits({ size, scalar, exact }: Pattern, type: Type, bindings: Bindings): boolean {
  if (exact !== undefined) return type === exact;
  if (size > 0) {
    if (!isScalarOrVector(type) || type.count !== size) return false;
  } else {
    if (type.kind !== (size === Size.Vector ? Kind.Vector : Kind.Matrix)) return false;
    if (bindings.count !== 0 && bindings.count !== type.count) return false;
    bindings.count = type.count;
    bindings.rows = type.element.count;
    if (size === Size.Square && bindings.rows !== bindings.count) return false;
  }
  switch (scalar) {
    case Variable.T:
      bindings.scalar = bindings.scalar === Scalar.None ? type.scalar : commonScalar(bindings.scalar, type.scalar);
      return bindings.scalar !== Scalar.None;
    case Variable.Integer:
      return isInteger(type.scalar);
    case Variable.Exponent:
      return scalarConverts(type.scalar, Scalar.I32);
    default:
      return scalarConverts(type.scalar, scalar);
  }
}

/** The type of a parameter, whose argument has the scalar type `given`. */
export function instantiate({ size, scalar, exact }: Pattern, bindings: Bindings, given: Scalar): Type {
  if (exact !== undefined) return exact;
  const keepsExponent = scalar === Variable.Exponent && bindings.scalar === Scalar.AbstractFloat;
  const element =
    scalar > 0
      ? (scalar as Scalar)
      : scalar === Variable.T
        ? bindings.scalar
        : keepsExponent
          ? given
          : concreteScalar(given);
  if (size >= Size.Vector) return vectorType(element, size > 0 ? size : bindings.count);
  const { count, rows } = bindings;
  return size === Size.Transposed ? matrixType(element, rows, count) : matrixType(element, count, rows);
}

export function resultType({ result, builtIn }: Overload, bindings: Bindings): Type {
  if (result.exact !== INVALID) return instantiate(result, bindings, Scalar.None);
  return splitResultType(builtIn.name as "frexp" | "modf", vectorType(bindings.scalar, bindings.count || 1));
}
