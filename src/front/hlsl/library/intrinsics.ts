// The built-in functions: what they take and give, and where they exist. How each is computed is lowering's business.

import { Stages } from "../../../core/source/stage.ts";
import { Basic } from "../../../core/types/basic.ts";
import { SpirvVersion } from "../../../spirv/version.ts";

export interface IntrinsicRow {
  /** See signatures.ts. */
  readonly signature?: string;
  /** What glslang has in its place. */
  readonly glslang?: string;
  /** See prototypes.ts. With neither this nor a signature, the checker has a rule of its own. */
  readonly prototypes?: readonly string[];
  /** The intrinsic of the typed tree that it is, if it is exactly one. That gives its value when compiling too. */
  readonly shared?: string;
  /** The one that gives its value, where lowering has more to do. */
  readonly foldsAs?: string;
  /** The arguments are first brought to one basic type. */
  readonly promotes?: boolean;
  /** Numbers of other widths are converted for it. */
  readonly takes32Bits?: boolean;
  /** The basic types that glslang converts, at a loss, to those of the signature. */
  readonly alsoTakes?: readonly Basic[];
  /** SPIR-V can compute it in doubles, though Direct3D does not. */
  readonly mayTakeDoubles?: boolean;
  /** Left out, it is in all. */
  readonly stages?: Stages;
  /** The first version that has it. */
  readonly spirv?: SpirvVersion;
  /** What it becomes depends on the entry point. */
  readonly readsEntryPoint?: boolean;
}

type Rows = Record<string, IntrinsicRow>;

function named(names: string, rowFor: (name: string) => IntrinsicRow): Rows {
  const rows: Rows = {};
  for (const name of names.split(" ")) rows[name] = rowFor(name);
  return rows;
}

function mathRows(): Rows {
  const signature = "SVM F T(T)";
  const exact = (shared?: string): IntrinsicRow => ({ signature, shared, mayTakeDoubles: true });
  const promoting = (own: string, shared?: string, mayTakeDoubles = true): IntrinsicRow => ({
    signature: own,
    shared,
    promotes: true,
    mayTakeDoubles,
  });
  const bound = (own: string, shared: string): IntrinsicRow => ({
    signature: own,
    shared,
    promotes: true,
    alsoTakes: [Basic.Double],
  });
  const counting = (shared: string): IntrinsicRow => ({
    signature: "SV UI TU(T)",
    glslang: "SV UI T(T)",
    foldsAs: shared,
  });
  return {
    ...named(
      "acos asin atan cos cosh degrees exp exp2 log log2 radians sin sinh tan tanh asinh acosh atanh",
      (shared) => ({ signature, shared }),
    ),
    ...named("ceil floor sqrt trunc", exact),
    frac: exact("fract"),
    round: exact("roundEven"),
    rsqrt: exact("inversesqrt"),
    saturate: exact(),
    log10: { signature },
    rcp: { signature: "SVM FD T(T)" },
    abs: { signature: "SVM DFUI T(T)", foldsAs: "abs" },
    sign: { signature: "SVM FI TI(T)", glslang: "SVM FI T(T)", alsoTakes: [Basic.Uint, Basic.Double] },
    sincos: { signature: "SVM F void(T, >T, >T)" },
    atan2: promoting("SVM F T(T, T)", "atan2", false),
    pow: promoting("SVM F T(T, T)", "pow", false),
    fmod: promoting("SVM F T(T, T)", "remainder"),
    ldexp: promoting("SVM F T(T, T)", undefined, false),
    frexp: { signature: "SVM F T(T, >T)", mayTakeDoubles: true },
    modf: { signature: "SVM F T(T, >T)", mayTakeDoubles: true },
    min: bound("SVM FIU T(T, T)", "min"),
    max: bound("SVM FIU T(T, T)", "max"),
    clamp: bound("SVM FUI T(T, T, T)", "clamp"),
    lerp: promoting("VM F T(T, T, T) | SVM F T(T, T, S)", "mix"),
    step: promoting("SVM F T(T, T)", "step"),
    smoothstep: promoting("SVM F T(T, T, T)", "smoothstep"),
    fma: { ...promoting("SVM DF T(T, T, T)", "fma"), glslang: "SVM D T(T, T, T)" },
    mad: promoting("SVM DFUI T(T, T, T)"),
    ...named("all any", () => ({ signature: "SVM BFIU SB(T)" })),
    ...named("isnan isinf", (shared) => ({ signature: "SVM F TB(T)", shared, mayTakeDoubles: true })),
    isnormal: { signature: "SVM F TB(T)" },
    isfinite: { signature: "SVM F TB(T)", mayTakeDoubles: true },
    dot: { ...promoting("SV FI S(T, T)", "dot"), alsoTakes: [Basic.Uint, Basic.Double] },
    cross: promoting("3 F T(T, T)", "cross"),
    length: { signature: "SV F S(T)", shared: "length", mayTakeDoubles: true },
    distance: promoting("SV F S(T, T)", "distance"),
    normalize: { signature: "VS F T(T)", glslang: "V F T(T)", shared: "normalize", mayTakeDoubles: true },
    faceforward: { ...promoting("VS F T(T, T, T)", "faceforward"), glslang: "V F T(T, T, T)" },
    reflect: { ...promoting("VS F T(T, T)", "reflect"), glslang: "V F T(T, T)" },
    refract: promoting("V F T(T, T, S)", "refract"),
    dst: promoting("4 F T(T, T)"),
    lit: { signature: "S F 4(T, T, T)", promotes: true, takes32Bits: true },
    mul: {},
    transpose: { signature: "M FUIB R(T)", shared: "transpose", mayTakeDoubles: true },
    determinant: { signature: "M F S(T)", mayTakeDoubles: true },
    countbits: counting("bitCount"),
    firstbithigh: counting("findMSB"),
    firstbitlow: counting("findLSB"),
    reversebits: { signature: "SV UI T(T)", foldsAs: "bitfieldReverse" },
    asint: { signature: "SVM FIU TI(T)", shared: "asInt", takes32Bits: true },
    asuint: { signature: "SVM FIU TU(T) | SVM D void(T, >TU, >TU)", takes32Bits: true },
    asfloat: { signature: "SVM FIU TF(T)", shared: "asFloat", takes32Bits: true },
    asdouble: { signature: "SV U TD(T, T)", glslang: "S U TD(T, T)", takes32Bits: true },
    f16tof32: { signature: "SV U TF(T)", takes32Bits: true },
    f32tof16: { signature: "SV F TU(T)", takes32Bits: true },
    D3DCOLORtoUBYTE4: { signature: "4 F TI(T)", takes32Bits: true },
    ...named("select and or asfloat16 asint16 asuint16 bit_cast", () => ({})),
  };
}

function stageRows(): Rows {
  const derivative = (shared: string): IntrinsicRow => ({
    signature: "SVM F T(T)",
    shared,
    takes32Bits: true,
    stages: Stages.Fragment | Stages.Workgroup,
  });
  const interpolation = (signature: string, shared?: string): IntrinsicRow => ({
    signature,
    shared,
    takes32Bits: true,
    stages: Stages.Fragment,
  });
  const barriers = "AllMemoryBarrier DeviceMemoryBarrier GroupMemoryBarrier".replace(/\w+/g, "$& $&WithGroupSync");
  return {
    ddx: derivative("dFdx"),
    ddy: derivative("dFdy"),
    ddx_coarse: derivative("dFdxCoarse"),
    ddy_coarse: derivative("dFdyCoarse"),
    ddx_fine: derivative("dFdxFine"),
    ddy_fine: derivative("dFdyFine"),
    fwidth: derivative("fwidth"),
    // The second is glslang's name for it.
    ...named("EvaluateAttributeCentroid EvaluateAttributeAtCentroid", () =>
      interpolation("SV F T(T)", "interpolateAtCentroid"),
    ),
    EvaluateAttributeAtSample: interpolation("SV F T(T, SU)", "interpolateAtSample"),
    EvaluateAttributeSnapped: interpolation("SV F T(T, 2I)"),
    clip: { signature: "SVM FUI void(T)", stages: Stages.Fragment },
    GetAttributeAtVertex: { stages: Stages.Fragment, readsEntryPoint: true },
    ...named(barriers, (shared) => ({
      signature: "S F void()",
      shared,
      stages: shared.includes("Group") ? Stages.Workgroup | Stages.TessControl : undefined,
    })),
    ...named("printf getStringHash NonUniformResourceIndex vk::RawBufferLoad vk::RawBufferStore", () => ({})),
    ...named(ATOMIC_NAMES.map((name) => `Interlocked${name}`).join(" "), () => ({})),
    CheckAccessFullyMapped: { signature: "S U SB(T)", takes32Bits: true },
    IsHelperLane: { signature: "S B T()", readsEntryPoint: true },
    ...named("vk::ext_execution_mode vk::ext_execution_mode_id", () => ({
      prototypes: ["", ", uint a", ", uint a, uint b", ", uint a, uint b, uint c"].map(
        (rest) => `void (uint mode${rest})`,
      ),
    })),
    "vk::ReadClock": { prototypes: ["uint64_t (uint scope)"] },
    SetMeshOutputCounts: { signature: "S U void(T, T)", stages: Stages.Mesh, shared: "SetMeshOutputsEXT" },
    DispatchMesh: { prototypes: ["void (uint x, uint y, uint z, data payload)"], stages: Stages.Task },
  };
}

export const ATOMIC_NAMES =
  "Add And Or Xor Min Max Exchange CompareExchange CompareStore CompareExchangeFloatBitwise CompareStoreFloatBitwise".split(
    " ",
  );

function waveRows(): Rows {
  const spirv = SpirvVersion.V1_3;
  const wave = (signature: string, shared?: string): IntrinsicRow => ({ signature, shared, spirv });
  const across = (shared: string, basics = "DFUI"): IntrinsicRow => wave(`SVM ${basics} T(T)`, `subgroup${shared}`);
  return {
    WaveIsFirstLane: wave("S B T()", "subgroupElect"),
    ...named("WaveGetLaneCount WaveGetLaneIndex", () => ({ signature: "S U T()", spirv, readsEntryPoint: true })),
    WaveActiveAnyTrue: wave("S B T(T)", "subgroupAny"),
    WaveActiveAllTrue: wave("S B T(T)", "subgroupAll"),
    WaveActiveBallot: wave("S B 4U(T)", "subgroupBallot"),
    WaveActiveAllEqual: { ...wave("SVM DFUIB TB(T)"), glslang: "SV DFUI SB(T)" },
    WaveActiveAllEqualBool: wave("S B T(T)", "subgroupAllEqual"),
    WaveReadLaneAt: wave("SVM DFUIB T(T, SU)", "subgroupShuffle"),
    WaveReadLaneFirst: across("BroadcastFirst", "DFUIB"),
    ...named("WaveActiveCountBits WavePrefixCountBits", () => wave("S B SU(T)")),
    WaveActiveSum: across("Add"),
    WaveActiveProduct: across("Mul"),
    WaveActiveMin: across("Min"),
    WaveActiveMax: across("Max"),
    WaveActiveBitAnd: across("And", "UI"),
    WaveActiveBitOr: across("Or", "UI"),
    WaveActiveBitXor: across("Xor", "UI"),
    // A prefix leaves out the lane's own value.
    WavePrefixSum: across("ExclusiveAdd"),
    WavePrefixProduct: across("ExclusiveMul"),
    WavePrefixMin: across("ExclusiveMin"),
    WavePrefixMax: across("ExclusiveMax"),
    WavePrefixBitAnd: across("ExclusiveAnd", "UI"),
    WavePrefixBitOr: across("ExclusiveOr", "UI"),
    WavePrefixBitXor: across("ExclusiveXor", "UI"),
    QuadReadAcrossX: across("QuadSwapHorizontal", "DFUIB"),
    QuadReadAcrossY: across("QuadSwapVertical", "DFUIB"),
    QuadReadAcrossDiagonal: across("QuadSwapDiagonal", "DFUIB"),
    QuadReadLaneAt: wave("SVM DFUIB T(T, SU)", "subgroupQuadBroadcast"),
  };
}

function rayRows(): Rows {
  const atHit = Stages.Intersection | Stages.AnyHit | Stages.ClosestHit;
  const calls = Stages.RayGeneration | Stages.ClosestHit | Stages.Miss;
  const rows = (names: string, prototype: string, stages: Stages): Rows =>
    named(names, () => ({ prototypes: [prototype], stages }));
  return {
    ...rows("DispatchRaysIndex DispatchRaysDimensions", "uint3 ()", Stages.RayTracing),
    ...rows("WorldRayOrigin WorldRayDirection", "float3 ()", atHit | Stages.Miss),
    ...rows("RayTMin RayTCurrent", "float ()", atHit | Stages.Miss),
    ...rows("RayFlags", "uint ()", atHit | Stages.Miss),
    ...rows("InstanceIndex InstanceID GeometryIndex PrimitiveIndex", "uint ()", atHit),
    ...rows("ObjectRayOrigin ObjectRayDirection", "float3 ()", atHit),
    ...rows("HitKind", "uint ()", Stages.AnyHit | Stages.ClosestHit),
    ...rows("HitTriangleVertexPosition", "float3 (uint vertex)", Stages.AnyHit | Stages.ClosestHit),
    ...rows("ObjectToWorld ObjectToWorld3x4 WorldToObject WorldToObject3x4", "float3x4 ()", atHit),
    ...rows("ObjectToWorld4x3 WorldToObject4x3", "float4x3 ()", atHit),
    ...rows("IgnoreHit AcceptHitAndEndSearch", "void ()", Stages.AnyHit),
    ...rows("TraceRay", `void (${TRACING}, inout data payload)`, calls),
    ...rows("CallShader", "void (uint index, inout data argument)", calls | Stages.Callable),
    ...rows("ReportHit", "bool (float distance, uint kind, data attributes)", Stages.Intersection),
  };
}

/** The texture functions of DirectX 9, which take a sampler that knows its texture. */
function directX9Rows(): Rows {
  const rows: Rows = {};
  for (const [shape, point] of Object.entries({ "1D": "float", "2D": "float2", "3D": "float3", CUBE: "float3" })) {
    const taking = (rest: string): string => `float4 (sampler${shape} sampler, ${rest})`;
    const withGradients = taking(`${point} location, ${point} ddx, ${point} ddy`);
    rows[`tex${shape}`] = { prototypes: [taking(`${point} location`), withGradients] };
    rows[`tex${shape}grad`] = { prototypes: [withGradients] };
    for (const variant of ["bias", "lod", "proj"])
      rows[`tex${shape}${variant}`] = { prototypes: [taking("float4 location")] };
  }
  return rows;
}

const TRACING =
  "RaytracingAccelerationStructure scene, uint flags, uint mask, uint offset, uint stride, uint miss, RayDesc ray";

/** Slang's hit objects, and its other additions to ray tracing. */
function slangRayRows(): Rows {
  const stages = Stages.RayGeneration | Stages.ClosestHit | Stages.Miss;
  const hit = "RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive, uint kind";
  const rows: Rows = {
    TraceMotionRay: { prototypes: [`void (${TRACING}, float time, inout data payload)`], stages },
    RayCurrentTime: {
      prototypes: ["float ()"],
      stages: Stages.Intersection | Stages.AnyHit | Stages.ClosestHit | Stages.Miss,
    },
    GetClusterID: { prototypes: ["int ()"], stages: Stages.AnyHit | Stages.ClosestHit },
    ...named("IsSphereHit IsLssHit", () => ({ prototypes: ["bool ()"], stages: Stages.AnyHit | Stages.ClosestHit })),
    ...named("ReorderThread MaybeReorderThread", () => ({
      prototypes: ["void (HitObject hit)", "void (uint hint, uint bits)", "void (HitObject hit, uint hint, uint bits)"],
      stages: Stages.RayGeneration,
    })),
    "HitObject::MakeNop": { prototypes: ["HitObject ()"], stages },
    "HitObject::Invoke": {
      prototypes: [
        "void (HitObject hit, inout data payload)",
        "void (RaytracingAccelerationStructure scene, HitObject hit, inout data payload)",
      ],
      stages,
    },
  };
  for (const [motion, time] of [
    ["", ""],
    ["Motion", ", float time"],
  ]) {
    const making = (...lists: string[]): IntrinsicRow => ({
      prototypes: lists.map((list) => `HitObject (${list})`),
      stages,
    });
    rows[`HitObject::Trace${motion}Ray`] = making(`${TRACING}${time}, inout data payload`);
    rows[`HitObject::Make${motion}Miss`] = making(`uint miss, RayDesc ray${time}`);
    rows[`HitObject::Make${motion}Hit`] = making(
      `${hit}, uint offset, uint stride, RayDesc ray${time}, data attributes`,
      `uint record, ${hit}, RayDesc ray${time}, data attributes`,
    );
  }
  return rows;
}

/** Those that are names like any other in HLSL. */
function slangRows(): Rows {
  const spirv = SpirvVersion.V1_3;
  return {
    ...slangRayRows(),
    ...named("nonuniform getDescriptorFromHandle defaultGetDescriptorFromHandle", () => ({})),
    "@isStage": { readsEntryPoint: true },
    copysign: { signature: "SV F T(T, T)", promotes: true, alsoTakes: [Basic.Double] },
    bitfieldExtract: { signature: "SV IU T(T, SU, SU)" },
    bitfieldInsert: { signature: "SV IU T(T, T, SU, SU)" },
    ...Object.fromEntries(
      ["Coarse", "Fine"].map((grain) => [
        `fwidth_${grain.toLowerCase()}`,
        {
          signature: "SVM F T(T)",
          shared: `fwidth${grain}`,
          takes32Bits: true,
          stages: Stages.Fragment | Stages.Workgroup,
        },
      ]),
    ),
    WorkgroupCount: { prototypes: ["uint3 ()"], stages: Stages.Workgroup, readsEntryPoint: true },
    ...named("WaveGetNumWaves WaveGetWaveIndex", () => ({
      prototypes: ["uint ()"],
      stages: Stages.Workgroup,
      spirv,
      readsEntryPoint: true,
    })),
    ...named("Eq Ge Gt Le Lt".replace(/\w+/g, "WaveGetLane$&Mask"), () => ({
      prototypes: ["uint4 ()"],
      spirv,
      readsEntryPoint: true,
    })),
    reinterpret: {},
    createDynamicObject: {},
    ...named("fwd_diff bwd_diff detach __dzero __dadd", () => ({})),
    WorkgroupSize: { prototypes: ["uint3 ()"], stages: Stages.Workgroup, readsEntryPoint: true },
  };
}

/** Those that are other than HLSL's of the same name. */
const SLANG_VARIANTS: ReadonlyMap<string, IntrinsicRow> = new Map(
  Object.entries({
    WaveActiveAllEqual: { signature: "SVM DFUIB SB(T)", spirv: SpirvVersion.V1_3 },
    frexp: { signature: "SVM F T(T, >TI)", mayTakeDoubles: true },
  }),
);

let slang: ReadonlyMap<string, IntrinsicRow> | undefined;

const unbuilt = [mathRows, stageRows, waveRows, rayRows, directX9Rows];
const built = new Map<string, IntrinsicRow>();

/** A family is built when a search first reaches it, so the commonest come first. */
export function intrinsicRow(name: string, isSlang: boolean): IntrinsicRow | undefined {
  for (;;) {
    const row = (isSlang ? SLANG_VARIANTS.get(name) : undefined) ?? built.get(name);
    if (row !== undefined) return row;
    const family = unbuilt.shift()?.();
    if (family === undefined) break;
    for (const each in family) built.set(each, family[each]);
  }
  if (!isSlang) return undefined;
  slang ??= new Map(Object.entries(slangRows()));
  return slang.get(name);
}

export function intrinsicNames(): string[] {
  intrinsicRow("", false);
  return [...built.keys()];
}
