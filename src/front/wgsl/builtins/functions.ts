// The table of built-in functions. A row's signatures are parsed when a shader first calls one of its names.
//
// `gen<X>` stands for two overloads, one with `X` and one with `vecN<X>`. `I` is `i32` or `u32`, anew at each place.

import { Stages } from "../../../core/source/stage.ts";
import type { Extension } from "../model/enumerants.ts";
import { type BuiltIn, Collective, type Overload } from "../model/signatures.ts";
import { Scalar, type Type } from "../model/types.ts";
import { parseOverloads } from "./patterns.ts";
import { textureSignatures } from "./textures.ts";

const INTEGER = (1 << Scalar.I32) | (1 << Scalar.U32);
const CONCRETE_FLOAT = (1 << Scalar.F32) | (1 << Scalar.F16);
const CONCRETE = INTEGER | CONCRETE_FLOAT;
const FLOAT = CONCRETE_FLOAT | (1 << Scalar.AbstractFloat);
const NUMBER = FLOAT | INTEGER | (1 << Scalar.AbstractInt);
const SIGNED = NUMBER & ~(1 << Scalar.U32);
const ANY = NUMBER | (1 << Scalar.Bool);

interface Traits {
  readonly stages?: Stages;
  readonly collective?: Collective;
  readonly extension?: Extension;
  readonly hasEffects?: boolean;
  readonly hasOwnRule?: boolean;
}

/** Names, what `T` may be, and signatures between semicolons. Functions of textures have none: see textures.ts. */
type Row = readonly [names: string, scalars: number, signatures: string, traits?: Traits];

function rows(): Row[] {
  const notVertex = Stages.Fragment | Stages.Compute;
  const derivative = { stages: Stages.Fragment, collective: Collective.Derivative };
  const barrier = { stages: Stages.Compute, collective: Collective.Barrier, hasEffects: true };
  const subgroup = { stages: notVertex, collective: Collective.Subgroup, extension: "subgroups" } as const;
  const atomic = { stages: notVertex, hasEffects: true, hasOwnRule: true };
  const own = { hasOwnRule: true };
  const unary = "(e: gen<T>) -> gen<T>";
  const binary = "(e1: gen<T>, e2: gen<T>) -> gen<T>";
  const target = "atomic_ptr: ptr<AS, atomic<T>, read_write>";
  return [
    ["abs", NUMBER, unary],
    ["sign", SIGNED, unary],
    ["acos acosh asin asinh atan atanh cos cosh sin sinh tan tanh degrees radians", FLOAT, unary],
    ["ceil floor fract round trunc saturate exp exp2 log log2 sqrt inverseSqrt", FLOAT, unary],
    ["atan2", FLOAT, "(y: gen<T>, x: gen<T>) -> gen<T>"],
    ["pow", FLOAT, "(base: gen<T>, exponent: gen<T>) -> gen<T>"],
    ["step", FLOAT, "(edge: gen<T>, x: gen<T>) -> gen<T>"],
    ["min max", NUMBER, binary],
    ["clamp", NUMBER, "(e: gen<T>, low: gen<T>, high: gen<T>) -> gen<T>"],
    ["fma", FLOAT, "(e1: gen<T>, e2: gen<T>, e3: gen<T>) -> gen<T>"],
    ["mix", FLOAT, "(e1: gen<T>, e2: gen<T>, t: gen<T>) -> gen<T>; (e1: vecN<T>, e2: vecN<T>, t: T) -> vecN<T>"],
    ["smoothstep", FLOAT, "(edge0: gen<T>, edge1: gen<T>, x: gen<T>) -> gen<T>"],
    ["frexp", FLOAT, "(e: gen<T>) -> __frexp_result"],
    ["modf", FLOAT, "(e: gen<T>) -> __modf_result"],
    ["ldexp", FLOAT, "(e: gen<T>, exponent: gen<E>) -> gen<T>"],
    ["quantizeToF16", 0, "(e: gen<f32>) -> gen<f32>"],
    [
      "select",
      ANY,
      "(f: gen<T>, t: gen<T>, cond: gen<bool>) -> gen<T>; (f: vecN<T>, t: vecN<T>, cond: bool) -> vecN<T>",
    ],
    ["all any", 0, "(e: gen<bool>) -> bool"],

    ["length", FLOAT, "(e: gen<T>) -> T"],
    ["distance", FLOAT, "(e1: gen<T>, e2: gen<T>) -> T"],
    ["dot", NUMBER, "(e1: vecN<T>, e2: vecN<T>) -> T"],
    ["cross", FLOAT, "(a: vec3<T>, b: vec3<T>) -> vec3<T>"],
    ["normalize", FLOAT, "(e: vecN<T>) -> vecN<T>"],
    ["faceForward", FLOAT, "(normal: vecN<T>, incident: vecN<T>, reference: vecN<T>) -> vecN<T>"],
    ["reflect", FLOAT, "(incident: vecN<T>, normal: vecN<T>) -> vecN<T>"],
    ["refract", FLOAT, "(incident: vecN<T>, normal: vecN<T>, eta: T) -> vecN<T>"],
    ["determinant", FLOAT, "(e: matCxC<T>) -> T"],
    ["transpose", FLOAT, "(e: matCxR<T>) -> matRxC<T>"],

    ["countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits", INTEGER, unary],
    ["extractBits", INTEGER, "(e: gen<T>, offset: u32, count: u32) -> gen<T>"],
    ["insertBits", INTEGER, "(e: gen<T>, newbits: gen<T>, offset: u32, count: u32) -> gen<T>"],
    ["dot4U8Packed", 0, "(e1: u32, e2: u32) -> u32"],
    ["dot4I8Packed", 0, "(e1: u32, e2: u32) -> i32"],
    ["pack4x8snorm pack4x8unorm", 0, "(e: vec4<f32>) -> u32"],
    ["pack2x16snorm pack2x16unorm pack2x16float", 0, "(e: vec2<f32>) -> u32"],
    ["pack4xI8 pack4xI8Clamp", 0, "(e: vec4<i32>) -> u32"],
    ["pack4xU8 pack4xU8Clamp", 0, "(e: vec4<u32>) -> u32"],
    ["unpack4x8snorm unpack4x8unorm", 0, "(e: u32) -> vec4<f32>"],
    ["unpack2x16snorm unpack2x16unorm unpack2x16float", 0, "(e: u32) -> vec2<f32>"],
    ["unpack4xI8", 0, "(e: u32) -> vec4<i32>"],
    ["unpack4xU8", 0, "(e: u32) -> vec4<u32>"],
    ["bitcast", 0, "(e: S) -> T", own],

    ["dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine", 0, "(e: gen<f32>) -> gen<f32>", derivative],
    ["fwidth fwidthCoarse fwidthFine", 0, "(e: gen<f32>) -> gen<f32>", derivative],
    ["textureSample textureSampleBias textureSampleCompare", 0, "", derivative],
    ["textureSampleLevel textureSampleGrad textureSampleCompareLevel textureSampleBaseClampToEdge", 0, ""],
    ["textureGather textureGatherCompare textureLoad", 0, ""],
    ["textureDimensions textureNumLayers textureNumLevels textureNumSamples", 0, ""],
    ["textureStore", 0, "", { stages: notVertex, hasEffects: true }],

    ["arrayLength", 0, "(p: ptr<AS, array<E>, AM>) -> u32", own],
    ["bufferLength", 0, "(p: ptr<AS, buffer, AM>) -> u32", own],
    ["bufferView", 0, "(p: ptr<AS, buffer, AM>, offset: I) -> ptr<AS, T, AM>", own],
    ["bufferArrayView", 0, "(p: ptr<AS, buffer, AM>, offset: I, size: I) -> ptr<AS, T, AM>", own],
    ["atomicLoad", INTEGER, `(${target}) -> T`, atomic],
    ["atomicStore", INTEGER, `(${target}, v: T)`, atomic],
    ["atomicAdd atomicSub atomicMax atomicMin atomicAnd atomicOr atomicXor", INTEGER, `(${target}, v: T) -> T`, atomic],
    ["atomicExchange", INTEGER, `(${target}, v: T) -> T`, atomic],
    ["atomicCompareExchangeWeak", INTEGER, `(${target}, cmp: T, v: T) -> __atomic_compare_exchange_result`, atomic],
    ["storageBarrier textureBarrier workgroupBarrier", 0, "()", barrier],
    ["workgroupUniformLoad", 0, "(p: ptr<workgroup, T>) -> T", { ...barrier, ...own, hasEffects: false }],

    ["subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd subgroupMin subgroupMax", CONCRETE, unary, subgroup],
    ["subgroupMul subgroupExclusiveMul subgroupInclusiveMul subgroupBroadcastFirst", CONCRETE, unary, subgroup],
    ["quadSwapDiagonal quadSwapX quadSwapY", CONCRETE, unary, subgroup],
    ["subgroupAnd subgroupOr subgroupXor", INTEGER, unary, subgroup],
    ["subgroupAll subgroupAny", 0, "(e: bool) -> bool", subgroup],
    ["subgroupBallot", 0, "(pred: bool) -> vec4<u32>", subgroup],
    ["subgroupElect", 0, "() -> bool", subgroup],
    ["subgroupBroadcast subgroupShuffle quadBroadcast", CONCRETE, "(e: gen<T>, id: I) -> gen<T>", subgroup],
    ["subgroupShuffleUp subgroupShuffleDown", CONCRETE, "(e: gen<T>, delta: u32) -> gen<T>", subgroup],
    ["subgroupShuffleXor", CONCRETE, "(e: gen<T>, mask: u32) -> gen<T>", subgroup],
  ];
}

class TableEntry implements BuiltIn {
  readonly stages: Stages;
  readonly collective: Collective;
  readonly extension: Extension | undefined;
  readonly hasEffects: boolean;
  readonly hasOwnRule: boolean;
  private readonly known = new Map<Type | undefined, readonly Overload[]>();

  constructor(
    readonly name: string,
    private readonly scalars: number,
    private readonly signatures: string,
    traits: Traits = {},
  ) {
    this.stages = traits.stages ?? Stages.All;
    this.collective = traits.collective ?? Collective.None;
    this.extension = traits.extension;
    this.hasEffects = traits.hasEffects ?? false;
    this.hasOwnRule = traits.hasOwnRule ?? false;
  }

  overloads(texture: Type | undefined): readonly Overload[] {
    let overloads = this.known.get(texture);
    if (overloads === undefined) {
      const ofTexture = texture === undefined ? [] : textureSignatures(this.name, texture);
      const signatures = this.signatures === "" ? ofTexture : this.signatures.split("; ");
      overloads = signatures.flatMap((signature) => parseOverloads(this, this.scalars, signature, texture));
      this.known.set(texture, overloads);
    }
    return overloads;
  }
}

let table: Map<string, BuiltIn> | undefined;

export function builtInFunctions(): ReadonlyMap<string, BuiltIn> {
  table ??= new Map(
    rows().flatMap(([names, ...row]) => names.split(" ").map((name) => [name, new TableEntry(name, ...row)] as const)),
  );
  return table;
}
