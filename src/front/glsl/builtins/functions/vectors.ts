// Geometry, matrices and the comparison of vectors: GLSL 4.60, 8.5 to 8.7.

import { Basic } from "../../../../core/types/basic.ts";
import { ALWAYS, since } from "../versions.ts";
import { type Components, type Family, FLOATS, WITH_DOUBLES, WITH_INTEGERS, WITH_SIZED_TYPES } from "./family.ts";

const COMPARISON = "vec<bool>(vec<T>, vec<T>)";

export function vectorFunctions(): Family {
  const ordered: Components = [
    [ALWAYS, Basic.Float, Basic.Int],
    [WITH_INTEGERS, Basic.Uint],
    [since(150), Basic.Double],
    [WITH_DOUBLES, Basic.Float16, Basic.Int64, Basic.Uint64],
    [WITH_SIZED_TYPES, Basic.Int8, Basic.Uint8, Basic.Int16, Basic.Uint16],
  ];
  const ordering = { signatures: COMPARISON, over: ordered };
  const equality = { signatures: COMPARISON, over: [...ordered, [ALWAYS, Basic.Bool]] satisfies Components };
  const oblong = since(120, 300);
  const invertible = since(150, 300);
  return {
    length: { signatures: "T(gen<T>)", over: FLOATS },
    distance: { signatures: "T(gen<T>, gen<T>)", over: FLOATS },
    dot: { signatures: "T(gen<T>, gen<T>)", over: FLOATS },
    cross: { signatures: "vec3<T>(vec3<T>, vec3<T>)", over: FLOATS },
    normalize: { signatures: "gen<T>(gen<T>)", over: FLOATS },
    faceforward: { signatures: "gen<T>(gen<T>, gen<T>, gen<T>)", over: FLOATS },
    reflect: { signatures: "gen<T>(gen<T>, gen<T>)", over: FLOATS },
    refract: { signatures: "gen<T>(gen<T>, gen<T>, T)", over: FLOATS },

    matrixCompMult: { signatures: "mat<T>(mat<T>, mat<T>)", over: FLOATS },
    outerProduct: { signatures: "mat<T>(column<T>, row<T>)", over: FLOATS, where: oblong },
    transpose: { signatures: "transposed<T>(mat<T>)", over: FLOATS, where: oblong },
    determinant: { signatures: "T(square<T>)", over: FLOATS, where: invertible },
    inverse: { signatures: "square<T>(square<T>)", over: FLOATS, where: invertible },

    lessThan: ordering,
    lessThanEqual: ordering,
    greaterThan: ordering,
    greaterThanEqual: ordering,
    equal: equality,
    notEqual: equality,
    any: { signatures: "bool(vec<bool>)" },
    all: { signatures: "bool(vec<bool>)" },
    not: { signatures: "vec<bool>(vec<bool>)" },
  };
}
