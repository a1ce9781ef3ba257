// The names of the built-in types.

import type { Primitive } from "../../core/tree/modes.ts";
import { Basic } from "../../core/types/basic.ts";
import { Precision } from "../../core/types/qualifier.ts";
import { Dimension, SamplerFlag, SamplerForm } from "../../core/types/sampler.ts";
import { matrixType, type NumericType, scalarType, vectorType } from "../../core/types/type.ts";

interface ScalarRow {
  readonly basic: Basic;
  /** What it is where there are 16-bit types. */
  readonly narrow?: Basic;
  readonly precision?: Precision;
}

const MIN_FLOAT: ScalarRow = { basic: Basic.Float, narrow: Basic.Float16, precision: Precision.Medium };
const MIN_INT: ScalarRow = { basic: Basic.Int, narrow: Basic.Int16, precision: Precision.Medium };

const scalars: Readonly<Record<string, ScalarRow>> = {
  bool: { basic: Basic.Bool },
  int: { basic: Basic.Int },
  uint: { basic: Basic.Uint },
  unsigned: { basic: Basic.Uint },
  dword: { basic: Basic.Uint },
  int8_t: { basic: Basic.Int8 },
  uint8_t: { basic: Basic.Uint8 },
  int16_t: { basic: Basic.Int16 },
  uint16_t: { basic: Basic.Uint16 },
  int32_t: { basic: Basic.Int },
  uint32_t: { basic: Basic.Uint },
  int64_t: { basic: Basic.Int64 },
  uint64_t: { basic: Basic.Uint64 },
  float16_t: { basic: Basic.Float16 },
  float32_t: { basic: Basic.Float },
  float64_t: { basic: Basic.Double },
  int8_t4_packed: { basic: Basic.Uint },
  uint8_t4_packed: { basic: Basic.Uint },
  half: { basic: Basic.Float, narrow: Basic.Float16 },
  float: { basic: Basic.Float },
  double: { basic: Basic.Double },
  min16float: MIN_FLOAT,
  min10float: MIN_FLOAT,
  min16int: MIN_INT,
  min12int: MIN_INT,
  min16uint: { basic: Basic.Uint, narrow: Basic.Uint16, precision: Precision.Medium },
};

const NUMERIC_NAME = /^(\w+?)(?:([1-4])(?:x([1-4]))?)?$/;

/** `float3x4` has three rows of four in HLSL, and each row is a column of the tree's matrix. */
export function numericTypeNamed(
  name: string,
  has16BitTypes: boolean,
  isSlang = false,
): { type: NumericType; precision: Precision } | undefined {
  const [, scalar = "", first, second] = NUMERIC_NAME.exec(name) ?? [];
  if (!Object.hasOwn(scalars, scalar)) return undefined;
  const { narrow, precision = Precision.None } = scalars[scalar];
  const basic = ((has16BitTypes || (isSlang && scalar === "half")) && narrow) || scalars[scalar].basic;
  if (second !== undefined) return { type: matrixType(basic, Number(first), Number(second)), precision };
  return { type: first === undefined ? scalarType(basic) : vectorType(basic, Number(first)), precision };
}

export type BufferKind = "structured" | "append" | "consume" | "bytes";

export type ObjectRow =
  | { readonly kind: "vector" | "matrix" | "void" | "string" | "pointer" | "scene" | "ray-query" }
  /** The outputs of a mesh shader, by the modifier that HLSL has for them. */
  | { readonly kind: "mesh-output"; readonly word: string }
  | { readonly kind: "texture"; readonly form: SamplerForm; readonly dimension: Dimension; readonly flags: SamplerFlag }
  /** Without a dimension, unless it is one of DirectX 9. */
  | { readonly kind: "sampler"; readonly dimension: Dimension; readonly flags: SamplerFlag }
  | { readonly kind: "buffer"; readonly buffer: BufferKind; readonly isWritable: boolean }
  | { readonly kind: "constant-buffer" | "parameter-block" | "texture-buffer" | "input-patch" | "output-patch" }
  | { readonly kind: "stream"; readonly primitive: Primitive };

const { Arrayed, Multisample, Shadow } = SamplerFlag;

function texture(dimension: Dimension, flags = SamplerFlag.None, form = SamplerForm.Texture): ObjectRow {
  return { kind: "texture", form, dimension, flags };
}

function image(dimension: Dimension, flags = SamplerFlag.None): ObjectRow {
  return texture(dimension, flags, SamplerForm.Image);
}

function combined(dimension: Dimension, flags = SamplerFlag.None): ObjectRow {
  return texture(dimension, flags, SamplerForm.Combined);
}

function sampler(dimension: Dimension, flags = SamplerFlag.None): ObjectRow {
  return { kind: "sampler", dimension, flags };
}

function buffer(kind: BufferKind, isWritable: boolean): ObjectRow {
  return { kind: "buffer", buffer: kind, isWritable };
}

const objects: Readonly<Record<string, ObjectRow>> = {
  void: { kind: "void" },
  string: { kind: "string" },
  vector: { kind: "vector" },
  matrix: { kind: "matrix" },

  Buffer: texture(Dimension.Buffer),
  Texture1D: texture(Dimension.D1),
  Texture1DArray: texture(Dimension.D1, Arrayed),
  Texture2D: texture(Dimension.D2),
  Texture2DArray: texture(Dimension.D2, Arrayed),
  Texture2DMS: texture(Dimension.D2, Multisample),
  Texture2DMSArray: texture(Dimension.D2, Multisample | Arrayed),
  Texture3D: texture(Dimension.D3),
  TextureCube: texture(Dimension.Cube),
  TextureCubeArray: texture(Dimension.Cube, Arrayed),
  RWBuffer: image(Dimension.Buffer),
  RWTexture1D: image(Dimension.D1),
  RWTexture1DArray: image(Dimension.D1, Arrayed),
  RWTexture2D: image(Dimension.D2),
  RWTexture2DArray: image(Dimension.D2, Arrayed),
  RWTexture3D: image(Dimension.D3),
  RWTexture2DMS: image(Dimension.D2, Multisample),
  RWTexture2DMSArray: image(Dimension.D2, Multisample | Arrayed),
  Sampler1D: combined(Dimension.D1),
  Sampler1DArray: combined(Dimension.D1, Arrayed),
  Sampler2D: combined(Dimension.D2),
  Sampler2DArray: combined(Dimension.D2, Arrayed),
  Sampler2DMS: combined(Dimension.D2, Multisample),
  Sampler2DMSArray: combined(Dimension.D2, Multisample | Arrayed),
  Sampler3D: combined(Dimension.D3),
  SamplerCube: combined(Dimension.Cube),
  SamplerCubeArray: combined(Dimension.Cube, Arrayed),
  Sampler2DShadow: combined(Dimension.D2, Shadow),
  Sampler2DArrayShadow: combined(Dimension.D2, Shadow | Arrayed),
  SamplerCubeShadow: combined(Dimension.Cube, Shadow),
  SamplerCubeArrayShadow: combined(Dimension.Cube, Shadow | Arrayed),
  SubpassInput: texture(Dimension.None, SamplerFlag.None, SamplerForm.Subpass),
  SubpassInputMS: texture(Dimension.None, Multisample, SamplerForm.Subpass),

  SamplerState: sampler(Dimension.None),
  SamplerComparisonState: sampler(Dimension.None, SamplerFlag.Shadow),
  sampler: sampler(Dimension.D2),
  sampler1D: sampler(Dimension.D1),
  sampler2D: sampler(Dimension.D2),
  sampler3D: sampler(Dimension.D3),
  samplerCUBE: sampler(Dimension.Cube),

  StructuredBuffer: buffer("structured", false),
  RWStructuredBuffer: buffer("structured", true),
  AppendStructuredBuffer: buffer("append", true),
  ConsumeStructuredBuffer: buffer("consume", true),
  ByteAddressBuffer: buffer("bytes", false),
  RWByteAddressBuffer: buffer("bytes", true),
  ConstantBuffer: { kind: "constant-buffer" },
  ParameterBlock: { kind: "parameter-block" },
  Ptr: { kind: "pointer" },
  ConstBufferPointer: { kind: "pointer" },
  "vk::BufferPointer": { kind: "pointer" },
  RaytracingAccelerationStructure: { kind: "scene" },
  RayQuery: { kind: "ray-query" },
  OutputVertices: { kind: "mesh-output", word: "vertices" },
  OutputIndices: { kind: "mesh-output", word: "indices" },
  OutputPrimitives: { kind: "mesh-output", word: "primitives" },
  TextureBuffer: { kind: "texture-buffer" },

  InputPatch: { kind: "input-patch" },
  OutputPatch: { kind: "output-patch" },
  PointStream: { kind: "stream", primitive: "points" },
  LineStream: { kind: "stream", primitive: "line_strip" },
  TriangleStream: { kind: "stream", primitive: "triangle_strip" },
};

/** The types that are not named by their components. */
export function objectTypeNamed(name: string): ObjectRow | undefined {
  const plain = name.replace(/^(RasterizerOrdered|W(?=Texture))/, "RW");
  return Object.hasOwn(objects, plain) ? objects[plain] : undefined;
}

/** Such a view is an `RW` one that overlapping pixels reach in the order of their primitives. */
export function isRasterizerOrdered(name: string): boolean {
  return name.startsWith("RasterizerOrdered");
}

export function isBuiltInTypeName(name: string): boolean {
  return objectTypeNamed(name) !== undefined || numericTypeNamed(name, false) !== undefined;
}

export function commonTypeNames(): string[] {
  const numeric = ["float", "int", "uint", "bool", "half"].flatMap((name) =>
    ["", "2", "3", "4", "3x3", "4x4"].map((shape) => name + shape),
  );
  return [...numeric, ...Object.keys(objects)];
}
