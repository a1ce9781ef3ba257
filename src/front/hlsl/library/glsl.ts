// What a file of Slang has after `#version` or `import glsl`.

import { Basic } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { functionsText, type LibraryText } from "./texts.ts";

/** Those that are only another spelling. Without GLSL's names they serve as hints. */
const RENAMED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    mix: "lerp",
    inversesqrt: "rsqrt",
    roundEven: "round",
    dFdx: "ddx",
    dFdy: "ddy",
    dFdxFine: "ddx_fine",
    dFdyFine: "ddy_fine",
    dFdxCoarse: "ddx_coarse",
    dFdyCoarse: "ddy_coarse",
    floatBitsToInt: "asint",
    floatBitsToUint: "asuint",
    intBitsToFloat: "asfloat",
    uintBitsToFloat: "asfloat",
    bitfieldReverse: "reversebits",
    unpackHalf2x16: "unpackHalf2x16ToFloat",
    unpackUnorm4x8: "unpackUnorm4x8ToFloat",
    unpackSnorm4x8: "unpackSnorm4x8ToFloat",
    unpackUnorm2x16: "unpackUnorm2x16ToFloat",
    unpackSnorm2x16: "unpackSnorm2x16ToFloat",
    barrier: "GroupMemoryBarrierWithGroupSync",
    memoryBarrier: "AllMemoryBarrier",
    memoryBarrierShared: "GroupMemoryBarrier",
    memoryBarrierBuffer: "DeviceMemoryBarrier",
    memoryBarrierImage: "DeviceMemoryBarrier",
    groupMemoryBarrier: "AllMemoryBarrier",
    subgroupElect: "WaveIsFirstLane",
    subgroupAll: "WaveActiveAllTrue",
    subgroupAny: "WaveActiveAnyTrue",
    subgroupBallot: "WaveActiveBallot",
    subgroupAdd: "WaveActiveSum",
    subgroupMul: "WaveActiveProduct",
    subgroupMin: "WaveActiveMin",
    subgroupMax: "WaveActiveMax",
    subgroupExclusiveAdd: "WavePrefixSum",
    subgroupBroadcast: "WaveReadLaneAt",
    subgroupShuffle: "WaveReadLaneAt",
    subgroupBroadcastFirst: "WaveReadLaneFirst",
    nonuniformEXT: "NonUniformResourceIndex",
  }),
);

const COMPONENTS: Readonly<Record<string, string>> = {
  "": "float",
  b: "bool",
  i: "int",
  u: "uint",
  d: "double",
  f16: "half",
  i16: "int16_t",
  u16: "uint16_t",
  i64: "int64_t",
  u64: "uint64_t",
};
const NUMERIC = /^([biud]|f16|[iu](?:16|64)|)(?:vec([2-4])|mat([2-4])(?:x([2-4]))?)$/;
const OPAQUE = /^(sampler|image)([123]D|Cube)(Array)?$/;

/** What HLSL calls a type or a function of GLSL. A column of GLSL is a row of HLSL. */
export function hlslNameOf(name: string): string | undefined {
  const [, component, size, columns, rows = columns] = NUMERIC.exec(name) ?? [];
  if (component !== undefined) return COMPONENTS[component] + (size ?? `${columns}x${rows}`);
  const [, form] = OPAQUE.exec(name) ?? [];
  return form === undefined ? RENAMED.get(name) : name.replace(form, form === "image" ? "RWTexture" : "Sampler");
}

/** The built-in inputs, by what follows `gl_`. */
export const GLSL_INPUTS: ReadonlyMap<string, readonly [BuiltInName, Basic, number]> = new Map(
  Object.entries<readonly [BuiltInName, Basic, number]>({
    GlobalInvocationID: ["GlobalInvocationID", Basic.Uint, 3],
    LocalInvocationID: ["LocalInvocationID", Basic.Uint, 3],
    LocalInvocationIndex: ["LocalInvocationIndex", Basic.Uint, 1],
    WorkGroupID: ["WorkGroupID", Basic.Uint, 3],
    NumWorkGroups: ["NumWorkGroups", Basic.Uint, 3],
    SubgroupSize: ["SubgroupSize", Basic.Uint, 1],
    SubgroupInvocationID: ["SubgroupInvocationID", Basic.Uint, 1],
    VertexIndex: ["VertexIndex", Basic.Int, 1],
    InstanceIndex: ["InstanceIndex", Basic.Int, 1],
    FragCoord: ["FragCoord", Basic.Float, 4],
    PointCoord: ["PointCoord", Basic.Float, 2],
    FrontFacing: ["Face", Basic.Bool, 1],
  }),
);

const COMPARISONS = {
  lessThan: "<",
  lessThanEqual: "<=",
  greaterThan: ">",
  greaterThanEqual: ">=",
  equal: "==",
  notEqual: "!=",
};
const ATOMICS = ["Add", "And", "Or", "Xor", "Min", "Max", "Exchange"];
/** By shape: how many coordinates it takes, and how many sizes it has. */
const SHAPES = { "2D": [2, 2], "2DArray": [3, 3], "3D": [3, 3], Cube: [3, 2] };

function lookups(): LibraryText {
  const lines = Object.entries(SHAPES).map(([shape, [count, sizes]]) => {
    const [sampler, image] = [`Sampler${shape}<T> from`, `RWTexture${shape}<T> image`];
    const parts = [..."xyz"]
      .slice(0, sizes)
      .map((axis) => `size.${axis}`)
      .join(", ");
    const sampling = `T texture<T>(${sampler}, float${count} at) { return from.Sample(at); }
      T texture<T>(${sampler}, float${count} at, float bias) { return from.SampleBias(at, bias); }
      T textureLod<T>(${sampler}, float${count} at, float level) { return from.SampleLevel(at, level); }
      int${sizes} textureSize<T>(${sampler}, int level) { uint${sizes} size; uint levels; from.GetDimensions(level, ${parts}, levels); return size; }`;
    return shape === "Cube"
      ? sampling
      : `${sampling}
      T texelFetch<T>(${sampler}, int${count} at, int level) { return from.Load(int${count + 1}(at, level)); }
      T imageLoad<T>(${image}, int${count} at) { return image[at]; }
      void imageStore<T>(${image}, int${count} at, T texel) { image[at] = texel; }
      int${sizes} imageSize<T>(${image}) { uint${sizes} size; image.GetDimensions(${parts}); return size; }`;
  });
  return functionsText(lines.join("\n"));
}

export function glslTexts(): LibraryText[] {
  const [number, real, integer] = ["Arithmetic", "FloatingPoint", "Integer"].map((kind) => `T : __Builtin${kind}Type`);
  const sizes = "let R : int, let C : int";
  const counting = Object.entries({ bitCount: "countbits", findLSB: "firstbitlow", findMSB: "firstbithigh" }).map(
    ([name, own]) =>
      `int ${name}<${integer}>(T bits) { return int(${own}(bits)); }
    vector<int, N> ${name}<${integer}, let N : int>(vector<T, N> bits) { return vector<int, N>(${own}(bits)); }`,
  );
  return [
    functionsText(`${Object.entries(COMPARISONS)
      .map(
        ([name, operator]) =>
          `vector<bool, N> ${name}<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b) { return a ${operator} b; }`,
      )
      .join("\n")}
      vector<bool, N> not<let N : int>(vector<bool, N> a) { return !a; }`),
    functionsText(`T mod<${real}>(T x, T y) { return x - y * floor(x / y); }
      vector<T, N> mod<${real}, let N : int>(vector<T, N> x, vector<T, N> y) { return x - y * floor(x / y); }
      vector<T, N> mod<${real}, let N : int>(vector<T, N> x, T y) { return x - y * floor(x / y); }`),
    functionsText(counting.join("\n")),
    functionsText(`matrix<T, R, C> matrixCompMult<${real}, ${sizes}>(matrix<T, R, C> a, matrix<T, R, C> b) { return a * b; }
      matrix<T, R, C> outerProduct<${real}, ${sizes}>(vector<T, C> column, vector<T, R> row) { matrix<T, R, C> m; for (int i = 0; i < R; i++) m[i] = column * row[i]; return m; }
      matrix<T, R, C> __diagonal<${number}, ${sizes}>(matrix<T, R, C> all) { matrix<T, R, C> m = {}; for (int i = 0; i < min(R, C); i++) m[i][i] = all[i][i]; return m; }
      matrix<T, N, N> inverse<${real}, let N : int>(matrix<T, N, N> m) { return spirv_asm { result : $$matrix<T, N, N> = OpExtInst glsl450 MatrixInverse $m }; }`),
    functionsText(`${ATOMICS.map((name) => `T atomic${name}<${number}>(inout T memory, T value) { T old; Interlocked${name}(memory, value, old); return old; }`).join("\n")}
      T atomicCompSwap<${number}>(inout T memory, T expected, T value) { T old; InterlockedCompareExchange(memory, expected, value, old); return old; }`),
    lookups(),
  ];
}
