// The numbers by which OpenGL names types, such as GL_FLOAT_VEC2.

import { Basic, isFloating } from "../../core/types/basic.ts";
import { innermost, isNumeric } from "../../core/types/queries.ts";
import type { SamplerType } from "../../core/types/sampler.ts";
import { Dimension, SamplerFlag, SamplerForm, samplerName, samplerType } from "../../core/types/sampler.ts";
import type { Type } from "../../core/types/type.ts";
import { TypeKind } from "../../core/types/type.ts";

/** The scalar, the vector of two that the longer ones follow, and the matrices by columns and then rows. */
const NUMERIC: Readonly<Partial<Record<Basic, readonly [number, number, string?]>>> = {
  [Basic.Float]: [0x1406, 0x8b50, "8b5a 8b65 8b66 8b67 8b5b 8b68 8b69 8b6a 8b5c"],
  [Basic.Double]: [0x140a, 0x8ffc, "8f46 8f49 8f4a 8f4b 8f47 8f4c 8f4d 8f4e 8f48"],
  [Basic.Float16]: [0x8ff8, 0x8ff9, "91c5 91c8 91c9 91ca 91c6 91cb 91cc 91cd 91c7"],
  [Basic.Int]: [0x1404, 0x8b53],
  [Basic.Uint]: [0x1405, 0x8dc6],
  [Basic.Bool]: [0x8b56, 0x8b57],
  [Basic.Int64]: [0x140e, 0x8fe9],
  [Basic.Uint64]: [0x140f, 0x8ff5],
};

/** The order of the numbers in the two tables below. */
const SHAPES =
  "1D 2D 3D Cube 2DRect Buffer 1DArray 2DArray CubeArray 2DMS 2DMSArray " +
  "1DShadow 2DShadow CubeShadow 2DRectShadow 1DArrayShadow 2DArrayShadow CubeArrayShadow";

const SAMPLERS: Readonly<Partial<Record<Basic, string>>> = {
  [Basic.Float]: "8b5d 8b5e 8b5f 8b60 8b63 8dc2 8dc0 8dc1 900c 9108 910b 8b61 8b62 8dc5 8b64 8dc3 8dc4 900d",
  [Basic.Float16]: "91ce 91cf 91d0 91d1 91d2 91d6 91d3 91d4 91d5 91d7 91d8 91d9 91da 91de 91db 91dc 91dd 91df",
  [Basic.Int]: "8dc9 8dca 8dcb 8dcc 8dcd 8dd0 8dce 8dcf 900e 9109 910c",
  [Basic.Uint]: "8dd1 8dd2 8dd3 8dd4 8dd5 8dd8 8dd6 8dd7 900f 910a 910d",
};

const IMAGES: Readonly<Partial<Record<Basic, string>>> = {
  [Basic.Float]: "904c 904d 904e 9050 904f 9051 9052 9053 9054 9055 9056",
  [Basic.Float16]: "91e0 91e1 91e2 91e4 91e3 91e8 91e5 91e6 91e7 91e9 91ea",
  [Basic.Int]: "9057 9058 9059 905b 905a 905c 905d 905e 905f 9060 9061",
  [Basic.Uint]: "9062 9063 9064 9066 9065 9067 9068 9069 906a 906b 906c",
};

const ATOMIC_COUNTER = "92db";
const NONE = "0";

/** In hexadecimal. An array has the number of its elements. */
export function glTypeOf(whole: Type): string {
  const type = innermost(whole);
  if (type.kind === TypeKind.Sampler) return samplerCode(type);
  if (type.basic === Basic.AtomicUint) return ATOMIC_COUNTER;
  const row = isNumeric(type) ? NUMERIC[type.basic] : undefined;
  if (row === undefined) return NONE;
  const [scalar, vector, matrices] = row;
  const { kind, size, columns } = type;
  if (kind === TypeKind.Scalar) return scalar.toString(16);
  // As in glslang, HLSL's vector of one has the number before that of two, though it names no type.
  if (kind === TypeKind.Vector) return (vector + size - 2).toString(16);
  return size === 1 || columns === 1 ? NONE : pick(matrices, (columns - 2) * 3 + size - 2);
}

function samplerCode({ form, sampled, dimension, flags }: SamplerType): string {
  if (dimension === Dimension.None) return NONE;
  const plain =
    flags & (SamplerFlag.Arrayed | SamplerFlag.Multisample | (isFloating(sampled) ? SamplerFlag.Shadow : 0));
  const shape = samplerName(samplerType(SamplerForm.Combined, Basic.Float, dimension, plain)).slice("sampler".length);
  return pick((form === SamplerForm.Image ? IMAGES : SAMPLERS)[sampled], SHAPES.split(" ").indexOf(shape));
}

function pick(codes: string | undefined, index: number): string {
  return codes?.split(" ")[index] ?? NONE;
}
