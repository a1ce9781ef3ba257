// The built-in methods, and the language that they and a few functions are declared in.
//
// A prototype reads as in HLSL: `texel Load(address location, out uint status?)`. `?` marks what may be left out. Beside
// the names of types there are words that the checker fills in from the object, such as `texel` and `element`, and
// `data`, which is any type that holds no resource.

import { Dimension, SamplerFlag, SamplerForm } from "../../../core/types/sampler.ts";
import { MODIFIER_WORDS, Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import type { BufferRow, ObjectRow, TextureRow } from "../syntax/type-names.ts";
import { ATOMIC_NAMES } from "./intrinsics.ts";

export interface Prototype {
  readonly name: string;
  readonly result: string;
  readonly parameters: readonly { readonly name: string; readonly type: string; readonly modifiers: Modifier }[];
  readonly required: number;
}

const parsed = new Map<string, Prototype>();

export function prototypeOf(text: string): Prototype {
  const known = parsed.get(text);
  if (known !== undefined) return known;
  const [, result, name, list] = /^(\S+) (\w*)\((.*)\)$/.exec(text) ?? [];
  const words = list === "" ? [] : list.split(", ").map((each) => each.split(" ").reverse());
  const parameters = words.map(([own, type, direction]) => ({
    name: own.replace("?", ""),
    type,
    modifiers: MODIFIER_WORDS.get(direction) ?? Modifier.None,
  }));
  const made = { name, result, parameters, required: words.filter(([own]) => !own.endsWith("?")).length };
  parsed.set(text, made);
  return made;
}

const STATUS = "out uint status?";

function textureMethods({ form, dimension, flags }: TextureRow): string[] {
  const isMultisample = (flags & SamplerFlag.Multisample) !== 0;
  if (form === SamplerForm.Subpass) return [`texel SubpassLoad(${isMultisample ? "int sample" : ""})`];
  const axes = ["width", "height", "depth"].slice(
    0,
    dimension === Dimension.D3 ? 3 : dimension === Dimension.D2 || dimension === Dimension.Cube ? 2 : 1,
  );
  const sizes = [...axes, ...(flags & SamplerFlag.Arrayed ? ["layers"] : []), ...(isMultisample ? ["samples"] : [])]
    .map((name) => `out uint ${name}`)
    .join(", ");
  const common = [`void GetDimensions(${sizes})`];
  const isImage = form === SamplerForm.Image;
  if (isMultisample)
    return [
      ...common,
      `texel Load(address location, int sample, ${isImage ? "" : "offset offset?, "}${STATUS})`,
      "float2 GetSamplePosition(int sample)",
    ];
  if (isImage || dimension === Dimension.Buffer)
    return [
      ...common,
      `texel Load(address location, ${STATUS})`,
      ...(isImage ? ["void Store(address location, texel value)"] : []),
    ];

  const isCube = dimension === Dimension.Cube;
  const offset = isCube ? "" : "offset offset?, ";
  const start = (sampler: string): string =>
    `${form === SamplerForm.Combined ? "" : `${sampler} sampler, `}point location`;
  const [plain, comparing] = [start("SamplerState"), `${start("SamplerComparisonState")}, float reference`];
  const [rest, clamped] = [offset + STATUS, `${offset}float clamp?, ${STATUS}`];
  const gradients = "gradient ddx, gradient ddy";
  const gathers = ["", "Red", "Green", "Blue", "Alpha"].flatMap((channel) => [
    `texels Gather${channel}(${plain}`,
    `texels GatherCmp${channel}(${comparing}`,
  ]);
  return [
    ...common,
    `void GetDimensions(uint level, ${sizes}, out uint levels)`,
    `texel Sample(${plain}, ${clamped})`,
    `texel SampleBias(${plain}, float bias, ${clamped})`,
    `texel SampleLevel(${plain}, float level, ${rest})`,
    `texel SampleGrad(${plain}, ${gradients}, ${clamped})`,
    `channel SampleCmp(${comparing}, ${clamped})`,
    `channel SampleCmpLevelZero(${comparing}, ${rest})`,
    `channel SampleCmpLevel(${comparing}, float level, ${rest})`,
    `channel SampleCmpBias(${comparing}, float bias, ${clamped})`,
    `channel SampleCmpGrad(${comparing}, ${gradients}, ${clamped})`,
    `float CalculateLevelOfDetail(${plain.replace("point", "gradient")})`,
    `float CalculateLevelOfDetailUnclamped(${plain.replace("point", "gradient")})`,
    ...gathers.map((head) => `${head}, ${rest})`),
    ...(isCube
      ? []
      : [
          `texel Load(leveled location, ${rest})`,
          ...gathers.map((head) => `${head}, offset a, offset b, offset c, offset d, ${STATUS})`),
        ]),
  ];
}

function bufferMethods({ buffer, isWritable }: BufferRow): string[] {
  if (buffer === "bytes") return [...byteLoads(), ...(isWritable ? byteStores() : [])];
  const counting = isWritable ? ["uint IncrementCounter()", "uint DecrementCounter()"] : [];
  const own = {
    structured: ["element Load(uint index)", ...counting],
    append: ["void Append(element value)"],
    consume: ["element Consume()"],
  };
  return ["void GetDimensions(out uint count, out uint stride?)", ...own[buffer]];
}

const WIDTHS = ["2", "3", "4"];

function byteLoads(): string[] {
  const loads = WIDTHS.flatMap((width) => [
    `uint${width} Load${width}(uint address)`,
    `uint${width} Load${width}Aligned(uint address, uint alignment?)`,
  ]);
  return [
    "void GetDimensions(out uint bytes)",
    "given Load(uint address)",
    "given LoadAligned(uint address, uint alignment?)",
    ...loads,
  ];
}

/** The ending of an atomic's name gives the type that it works on. */
const ATOMIC_ENDINGS = {
  "": "uint",
  "64": "uint64_t",
  U64: "uint64_t",
  I64: "int64_t",
  F16: "float16_t",
  F32: "float",
  F64: "double",
  Float: "float",
};

function byteStores(): string[] {
  const atomics = Object.entries(ATOMIC_ENDINGS).flatMap(([ending, type]) =>
    ATOMIC_NAMES.map((name) => {
      const own = name.endsWith("Bitwise") ? "float" : type;
      return `void Interlocked${name}${ending}(uint address, ${name.startsWith("Compare") ? `${own} expected, ` : ""}${own} value, out ${own} original?)`;
    }),
  );
  const stores = WIDTHS.flatMap((width) =>
    ["", "Aligned"].map((ending) => `void Store${width}${ending}(uint address, uint${width} value, uint alignment?)`),
  );
  return [
    "void Store(uint address, given value, uint alignment?)",
    "void StoreAligned(uint address, given value)",
    ...stores,
    ...atomics,
  ];
}

function queryMethods(): string[] {
  const ofHit =
    `uint InstanceIndex, uint InstanceID, uint InstanceContributionToHitGroupIndex, uint GeometryIndex, uint PrimitiveIndex,
    float2 TriangleBarycentrics, bool TriangleFrontFace, float3 ObjectRayOrigin, float3 ObjectRayDirection, float4x3 ObjectToWorld4x3,
    float4x3 WorldToObject4x3, float3x4 ObjectToWorld3x4, float3x4 WorldToObject3x4, uint Status, uint Type, float RayT, float TriangleRayT,
    corners GetIntersectionTriangleVertexPositions`.split(/,\s+/);
  return [
    "void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray)",
    "bool Proceed()",
    "void Abort()",
    "void CommitNonOpaqueTriangleHit()",
    "void CommitProceduralPrimitiveHit(float distance)",
    "bool CandidateProceduralPrimitiveNonOpaque()",
    "uint RayFlags()",
    "float RayTMin()",
    "float3 WorldRayOrigin()",
    "float3 WorldRayDirection()",
    ...["Candidate", "Committed"].flatMap((hit) => ofHit.map((each) => `${each.replace(" ", ` ${hit}`)}()`)),
  ];
}

function hitMethods(): string[] {
  return `bool IsHit, bool IsMiss, bool IsNop, bool IsSphereHit, bool IsLssHit, RayDesc GetRayDesc, given GetAttributes,
    uint GetShaderTableIndex, uint GetInstanceIndex, uint GetInstanceID, uint GetGeometryIndex, uint GetPrimitiveIndex,
    uint GetHitKind, int GetClusterID, uint2 GetShaderRecordBufferHandle, float GetCurrentTime, float GetRayTMin,
    float GetRayTCurrent, float3 GetWorldRayOrigin, float3 GetWorldRayDirection, float3 GetObjectRayOrigin,
    float3 GetObjectRayDirection, float4 GetSpherePositionAndRadius, float4x3 GetObjectToWorld, float4x3 GetWorldToObject,
    float4x3 GetObjectToWorld4x3, float4x3 GetWorldToObject4x3, float3x4 GetObjectToWorld3x4, float3x4 GetWorldToObject3x4`
    .split(/,\s+/)
    .map((each) => `${each}()`);
}

const methods = new Map<ObjectRow, readonly string[]>();

/** The texts of their prototypes. */
export function methodsOf(row: ObjectRow): readonly string[] {
  let texts = methods.get(row);
  if (texts === undefined) {
    if (row.family === "texture") texts = textureMethods(row);
    else if (row.family === "buffer") texts = bufferMethods(row);
    else if (row.family === "ray-query") texts = queryMethods();
    else if (row.family === "hit-object") texts = hitMethods();
    else texts = row.family === "stream" ? ["void Append(element vertex)", "void RestartStrip()"] : NONE;
    methods.set(row, texts);
  }
  return texts;
}

const methodsByName = new Map<ObjectRow, Map<string, readonly Prototype[]>>();

export function methodsNamed(row: ObjectRow, name: string): readonly Prototype[] {
  const byName = methodsByName.get(row) ?? new Map<string, readonly Prototype[]>();
  const known = byName.get(name);
  if (known !== undefined) return known;
  const key = ` ${name}(`;
  const found = methodsOf(row)
    .filter((text) => text.includes(key))
    .map(prototypeOf);
  if (found.length > 0) methodsByName.set(row, byName.set(name, found));
  return found;
}
