// Angles, exponentials and the common functions: GLSL 4.60, 8.1 to 8.3, and the noise of 8.15.

import { Basic } from "../../../../core/types/basic.ts";
import { desktopCore, since } from "../versions.ts";
import {
  type Components,
  each,
  type Family,
  FLOATS,
  type Overloads,
  SIGNED,
  SINGLES,
  UNSIGNED,
  WITH_DOUBLES,
  WITH_INTEGERS,
  WITH_SIZED_TYPES,
} from "./family.ts";

const UNARY = "gen<T>(gen<T>)";
const BINARY = "gen<T>(gen<T>, gen<T>)";
const TERNARY = "gen<T>(gen<T>, gen<T>, gen<T>)";
const SELECTION = "gen<T>(gen<T>, gen<T>, gen<bool>)";
const WITH_SCALAR = `${BINARY} | vec<T>(vec<T>, T)`;

export function mathFunctions(): Family {
  const numbers = [...FLOATS, ...SIGNED, ...UNSIGNED];
  const transcendental = { signatures: UNARY, over: SINGLES };
  const hyperbolic = { signatures: UNARY, over: SINGLES, where: WITH_INTEGERS };
  const algebraic = { signatures: UNARY, over: FLOATS };
  const rounding = { signatures: UNARY, over: FLOATS, where: WITH_INTEGERS };
  const signed = { signatures: UNARY, over: [...FLOATS, ...SIGNED] };
  const extreme = { signatures: WITH_SCALAR, over: numbers };
  const classifying = {
    signatures: "gen<bool>(gen<T>)",
    over: [...SINGLES, [since(150), Basic.Double]] satisfies Components,
    where: WITH_INTEGERS,
  };
  const integerSelection = { desktop: 450, es: 310, extensions: ["GL_EXT_shader_integer_mix"] } as const;
  const sizedIntegers = each(Basic.Int8, Basic.Uint8, Basic.Int16, Basic.Uint16, Basic.Int64, Basic.Uint64);
  const ofSingles = desktopCore(400, "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5");
  const ofDoubles = desktopCore(400, "GL_ARB_gpu_shader_fp64", "GL_NV_gpu_shader5");
  const fused = { es: 320, esExtensions: ["GL_EXT_gpu_shader5", "GL_OES_gpu_shader5"] } as const;
  const noise = { where: { desktop: 110, target: "not-spirv" }, intrinsic: "noise" } as const;
  const withExponent = (out: string): Overloads[] => [
    { signatures: `gen<float>(highp gen<float>, ${out}highp gen<int>)`, where: WITH_DOUBLES, needs: ofSingles },
    { signatures: `gen<double>(gen<double>, ${out}gen<int>)`, where: WITH_DOUBLES, needs: ofDoubles },
    {
      signatures: `gen<float16_t>(gen<float16_t>, ${out}gen<T>)`,
      over: each(Basic.Int, Basic.Int16),
      where: WITH_SIZED_TYPES,
    },
  ];
  return {
    radians: transcendental,
    degrees: transcendental,
    sin: transcendental,
    cos: transcendental,
    tan: transcendental,
    asin: transcendental,
    acos: transcendental,
    atan: [transcendental, { signatures: BINARY, over: SINGLES, intrinsic: "atan2" }],
    sinh: hyperbolic,
    cosh: hyperbolic,
    tanh: hyperbolic,
    asinh: hyperbolic,
    acosh: hyperbolic,
    atanh: hyperbolic,

    pow: { signatures: BINARY, over: SINGLES },
    exp: transcendental,
    log: transcendental,
    exp2: transcendental,
    log2: transcendental,
    sqrt: algebraic,
    inversesqrt: algebraic,

    abs: signed,
    sign: signed,
    floor: algebraic,
    ceil: algebraic,
    fract: algebraic,
    trunc: rounding,
    round: rounding,
    roundEven: rounding,
    mod: { signatures: WITH_SCALAR, over: FLOATS },
    modf: { signatures: "gen<T>(gen<T>, out gen<T>)", over: FLOATS, where: WITH_INTEGERS },
    min: extreme,
    max: extreme,
    clamp: { signatures: `${TERNARY} | vec<T>(vec<T>, T, T)`, over: numbers },
    mix: [
      { signatures: `${TERNARY} | vec<T>(vec<T>, vec<T>, T)`, over: FLOATS },
      { signatures: SELECTION, over: FLOATS, where: WITH_INTEGERS },
      {
        signatures: SELECTION,
        over: each(Basic.Int, Basic.Uint, Basic.Bool),
        where: since(150, 300),
        needs: integerSelection,
      },
      { signatures: SELECTION, over: sizedIntegers, where: WITH_SIZED_TYPES },
    ],
    step: { signatures: `${BINARY} | vec<T>(T, vec<T>)`, over: FLOATS },
    smoothstep: { signatures: `${TERNARY} | vec<T>(T, T, vec<T>)`, over: FLOATS },
    isnan: classifying,
    isinf: classifying,
    fma: [
      { signatures: TERNARY, over: SINGLES, where: WITH_DOUBLES, needs: { ...ofSingles, ...fused } },
      { signatures: TERNARY, over: each(Basic.Double), where: WITH_DOUBLES, needs: { ...ofDoubles, ...fused } },
    ],
    frexp: withExponent("out "),
    ldexp: withExponent(""),

    noise1: { signatures: "float(gen<float>)", ...noise },
    noise2: { signatures: "vec2(gen<float>)", ...noise },
    noise3: { signatures: "vec3(gen<float>)", ...noise },
    noise4: { signatures: "vec4(gen<float>)", ...noise },
  };
}
