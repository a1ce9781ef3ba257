// The names of the built-in types. The parser needs them to tell a cast from a sum, and the checker for what they are.

import type { Primitive } from "../../../core/tree/modes.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Packing } from "../../../core/types/packing.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import { Dimension, SamplerFlag, SamplerForm } from "../../../core/types/sampler.ts";
import { Modifier } from "./modifiers.ts";

/** A scalar type. Two rows may have one `basic` and still be two types, as `float` and `min16float` are to overloads. */
export interface ScalarRow {
  readonly index: number;
  readonly name: string;
  readonly basic: Basic;
  readonly precision: Precision;
}

const rows: ScalarRow[] = [];

function row(name: string, basic: Basic, precision = Precision.None): ScalarRow {
  return rows[rows.push({ index: rows.length, name, basic, precision }) - 1];
}

/** By `Basic`, from `Bool` to `Double`. */
const PLAIN_ROWS = "void bool int8_t uint8_t int16_t uint16_t int uint int64_t uint64_t half float double"
  .split(" ")
  .map((name, basic) => row(name, basic));

export function plainScalarRow(basic: Basic): ScalarRow {
  return PLAIN_ROWS[basic];
}

/** What a name is without 16-bit types, and with them. */
type Widths = readonly [wide: ScalarRow, narrow: ScalarRow];

function always(basic: Basic): Widths {
  return [PLAIN_ROWS[basic], PLAIN_ROWS[basic]];
}

function minimum(name: string, wide: Basic, narrow: Basic): Widths {
  return [row(name, wide, Precision.Medium), row(name, narrow, Precision.Medium)];
}

const SCALARS: ReadonlyMap<string, Widths> = new Map(
  Object.entries({
    bool: always(Basic.Bool),
    int: always(Basic.Int),
    uint: always(Basic.Uint),
    unsigned: always(Basic.Uint),
    dword: always(Basic.Uint),
    int8_t: always(Basic.Int8),
    uint8_t: always(Basic.Uint8),
    int16_t: always(Basic.Int16),
    uint16_t: always(Basic.Uint16),
    int32_t: always(Basic.Int),
    uint32_t: always(Basic.Uint),
    int64_t: always(Basic.Int64),
    uint64_t: always(Basic.Uint64),
    intptr_t: always(Basic.Int64),
    uintptr_t: always(Basic.Uint64),
    float16_t: always(Basic.Float16),
    float32_t: always(Basic.Float),
    float64_t: always(Basic.Double),
    int8_t4_packed: always(Basic.Uint),
    uint8_t4_packed: always(Basic.Uint),
    half: [row("half", Basic.Float), PLAIN_ROWS[Basic.Float16]],
    float: always(Basic.Float),
    double: always(Basic.Double),
    min16float: minimum("min16float", Basic.Float, Basic.Float16),
    min10float: minimum("min10float", Basic.Float, Basic.Float16),
    min16int: minimum("min16int", Basic.Int, Basic.Int16),
    min12int: minimum("min12int", Basic.Int, Basic.Int16),
    min16uint: minimum("min16uint", Basic.Uint, Basic.Uint16),
  } satisfies Record<string, Widths>),
);

/** `float3x4` has 3 rows and 4 columns, `float3` 0 rows and 3 columns, and `float` neither. */
export interface NumericName {
  readonly widths: Widths;
  readonly rows: number;
  readonly columns: number;
}

function sizeAt(name: string, index: number): number {
  const size = name.charCodeAt(index) - 48;
  return size >= 1 && size <= 4 ? size : 0;
}

export function numericNamed(name: string): NumericName | undefined {
  const last = name.length - 1;
  const columns = sizeAt(name, last);
  const rows = columns > 0 && name[last - 1] === "x" ? sizeAt(name, last - 2) : 0;
  const widths = SCALARS.get(columns === 0 ? name : name.slice(0, rows > 0 ? -3 : -1));
  return widths && { widths, rows, columns };
}

export type BufferKind = "structured" | "append" | "consume" | "bytes";

interface ObjectTraits {
  readonly name: string;
  readonly isOrdered?: boolean;
}

export type TextureRow = ObjectTraits & {
  readonly family: "texture";
  readonly form: SamplerForm;
  readonly dimension: Dimension;
  readonly flags: SamplerFlag;
};
export type BufferRow = ObjectTraits & {
  readonly family: "buffer";
  readonly buffer: BufferKind;
  readonly isWritable: boolean;
};

/** A built-in type that is not named by its components. */
export type ObjectRow =
  | TextureRow
  | BufferRow
  | (ObjectTraits &
      /** Without a dimension, unless it is one of DirectX 9. */
      (
        | { readonly family: "sampler"; readonly dimension: Dimension; readonly flags: SamplerFlag }
        | { readonly family: "stream"; readonly primitive: Primitive }
        | { readonly family: "mesh-output"; readonly modifier: Modifier }
        | {
            readonly family:
              | "void"
              | "string"
              | "vector"
              | "matrix"
              | "array"
              | "tuple"
              | "pointer"
              | "scene"
              | "ray-query"
              | "hit-object"
              | "heap"
              | "constant-buffer"
              | "parameter-block"
              | "texture-buffer"
              | "input-patch"
              | "output-patch"
              /** These can be reflected, and not compiled. */
              | "feedback"
              | "dynamic-resource"
              /** A name that only serves as an argument, such as a data layout. */
              | "marker";
          }
      ));

type Unnamed<Row> = Row extends ObjectRow ? Omit<Row, "name"> : never;

const TEXTURE_SHAPES: Readonly<Record<string, readonly [Dimension, SamplerFlag]>> = {
  "1D": [Dimension.D1, 0],
  "1DArray": [Dimension.D1, SamplerFlag.Arrayed],
  "2D": [Dimension.D2, 0],
  "2DArray": [Dimension.D2, SamplerFlag.Arrayed],
  "2DMS": [Dimension.D2, SamplerFlag.Multisample],
  "2DMSArray": [Dimension.D2, SamplerFlag.Multisample | SamplerFlag.Arrayed],
  "3D": [Dimension.D3, 0],
  Cube: [Dimension.Cube, 0],
  CubeArray: [Dimension.Cube, SamplerFlag.Arrayed],
};

function texture(form: SamplerForm, dimension: Dimension, flags = SamplerFlag.None): Unnamed<TextureRow> {
  return { family: "texture", form, dimension, flags };
}

function sampler(dimension: Dimension, flags = SamplerFlag.None): Unnamed<ObjectRow> {
  return { family: "sampler", dimension, flags };
}

function buffer(kind: BufferKind, isWritable: boolean): Unnamed<BufferRow> {
  return { family: "buffer", buffer: kind, isWritable };
}

/** The packing that each of Slang's layout arguments asks for. */
export const DATA_LAYOUTS: Readonly<Record<string, Packing | undefined>> = {
  DefaultDataLayout: undefined,
  Std140DataLayout: "std140",
  Std430DataLayout: "std430",
  ScalarDataLayout: "scalar",
  CDataLayout: "c",
};

function objectRows(): Map<string, ObjectRow> {
  const all: Record<string, Unnamed<ObjectRow>> = {
    void: { family: "void" },
    string: { family: "string" },
    String: { family: "string" },
    vector: { family: "vector" },
    matrix: { family: "matrix" },
    Array: { family: "array" },
    Tuple: { family: "tuple" },
    Buffer: texture(SamplerForm.Texture, Dimension.Buffer),
    RWBuffer: texture(SamplerForm.Image, Dimension.Buffer),
    SubpassInput: texture(SamplerForm.Subpass, Dimension.None),
    SubpassInputMS: texture(SamplerForm.Subpass, Dimension.None, SamplerFlag.Multisample),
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
    ConstantBuffer: { family: "constant-buffer" },
    ParameterBlock: { family: "parameter-block" },
    TextureBuffer: { family: "texture-buffer" },
    Ptr: { family: "pointer" },
    LayoutPtr: { family: "pointer" },
    ImmutablePtr: { family: "pointer" },
    HitObject: { family: "hit-object" },
    ConstBufferPointer: { family: "pointer" },
    "vk::BufferPointer": { family: "pointer" },
    RaytracingAccelerationStructure: { family: "scene" },
    RayQuery: { family: "ray-query" },
    OutputVertices: { family: "mesh-output", modifier: Modifier.Vertices },
    OutputIndices: { family: "mesh-output", modifier: Modifier.Indices },
    OutputPrimitives: { family: "mesh-output", modifier: Modifier.Primitives },
    InputPatch: { family: "input-patch" },
    OutputPatch: { family: "output-patch" },
    PointStream: { family: "stream", primitive: "points" },
    LineStream: { family: "stream", primitive: "line_strip" },
    TriangleStream: { family: "stream", primitive: "triangle_strip" },
    FeedbackTexture2D: { family: "feedback" },
    FeedbackTexture2DArray: { family: "feedback" },
    __DynamicResource: { family: "dynamic-resource" },
    SAMPLER_FEEDBACK_MIN_MIP: { family: "marker" },
    SAMPLER_FEEDBACK_MIP_REGION_USED: { family: "marker" },
  };
  for (const name in DATA_LAYOUTS) all[name] = { family: "marker" };
  for (const shape in TEXTURE_SHAPES) {
    const [dimension, flags] = TEXTURE_SHAPES[shape];
    all[`Texture${shape}`] = texture(SamplerForm.Texture, dimension, flags);
    all[`Sampler${shape}`] = texture(SamplerForm.Combined, dimension, flags);
    if (dimension !== Dimension.Cube) all[`RWTexture${shape}`] = texture(SamplerForm.Image, dimension, flags);
    if (dimension !== Dimension.D3 && !(flags & SamplerFlag.Multisample))
      all[`Sampler${shape}Shadow`] = texture(SamplerForm.Combined, dimension, flags | SamplerFlag.Shadow);
  }
  const named = new Map<string, ObjectRow>();
  for (const name in all) named.set(name, Object.assign(all[name], { name }));
  return named;
}

let objects: Map<string, ObjectRow> | undefined;

/** Always the same row for one name. */
export function objectNamed(name: string): ObjectRow | undefined {
  objects ??= objectRows();
  const known = objects.get(name);
  // A rasterizer ordered view is an `RW` one that overlapping pixels reach in the order of their primitives.
  const isOrdered = name.startsWith("RasterizerOrdered");
  if (known !== undefined || !(isOrdered || name.startsWith("WTexture"))) return known;
  const writable = objects.get(name.replace(/^(RasterizerOrdered|W)/, "RW"));
  return writable && objects.set(name, { ...writable, name, isOrdered }).get(name);
}

export function allObjectRows(): ObjectRow[] {
  objects ??= objectRows();
  return [...objects.values()].filter(({ isOrdered }) => isOrdered === undefined);
}

export function isBuiltInTypeName(name: string): boolean {
  return numericNamed(name) !== undefined || objectNamed(name) !== undefined;
}

export function commonTypeNames(): string[] {
  const numeric = ["float", "int", "uint", "bool", "half"].flatMap((name) =>
    ["", "2", "3", "4", "3x3", "4x4"].map((shape) => name + shape),
  );
  return [...numeric, ...objectRows().keys()];
}
