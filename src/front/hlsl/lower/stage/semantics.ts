// What each semantic means, by stage and direction.

import { isAmong, Stage, Stages } from "../../../../core/source/stage.ts";
import { didYouMean } from "../../../../core/source/suggest.ts";
import type { Modes } from "../../../../core/tree/modes.ts";
import { parseSemantic } from "../../../../core/tree/origin.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import {
  arrayLength,
  arrayType,
  BOOL,
  FLOAT,
  type NumericType,
  type Type,
  TypeKind,
  vectorType,
} from "../../../../core/types/type.ts";
import type { Named } from "../../syntax/nodes.ts";
import type { Declaration, Lowering } from "../values/state.ts";

export interface SystemValue {
  readonly builtIn: BuiltInName;
  /** The stages that have it. In any other it is an ordinary input or output. */
  readonly inputs?: Stages;
  readonly outputs?: Stages;
  /** The type that SPIR-V wants, from the one that was declared. */
  readonly retype?: (declared: Type) => Type;
  /** What it is on the way out, if that is another. */
  readonly asOutput?: BuiltInName;
  /** The type that it, or each element of it, has in valid SPIR-V, if that is not `uint`. glslang keeps the declared one. */
  readonly exactType?: NumericType;
  /** What Vulkan adds to it, and Direct3D does not. */
  readonly start?: BuiltInName;
  readonly isPerPatch?: boolean;
  /** A shader has one, even where its inputs or outputs come by the vertex. */
  readonly isSingle?: boolean;
  readonly depth?: Modes["depth"];
}

const [FLOAT2, FLOAT3, FLOAT4] = [2, 3, 4].map((size) => vectorType(Basic.Float, size));
const UINT3 = vectorType(Basic.Uint, 3);
const BEFORE_RASTER = Stages.Vertex | Stages.Tessellation | Stages.Geometry | Stages.Mesh;

function arrayOf(count: number): (declared: Type) => Type {
  return (declared) => arrayType(declared.kind === TypeKind.Array ? declared.element : declared, arrayLength(count));
}

function vectorOf3({ basic }: Type): Type {
  return vectorType(basic, 3);
}

function input(
  builtIn: BuiltInName,
  inputs: Stages,
  exactType?: NumericType,
  retype?: SystemValue["retype"],
): SystemValue {
  return { builtIn, inputs, exactType, retype, isSingle: true };
}

function depth(mode: Modes["depth"]): SystemValue {
  return { builtIn: "FragDepth", outputs: Stages.Fragment, depth: mode, exactType: FLOAT };
}

const POSITION: SystemValue = {
  builtIn: "Position",
  inputs: Stages.Tessellation | Stages.Geometry,
  outputs: BEFORE_RASTER,
  exactType: FLOAT4,
};
const FRAG_COORD = input("FragCoord", Stages.Fragment, FLOAT4);
const DISTANCES = { inputs: Stages.Tessellation | Stages.Geometry | Stages.Fragment, outputs: BEFORE_RASTER };
const TESS_LEVELS = {
  inputs: Stages.TessEvaluation,
  outputs: Stages.TessControl,
  isPerPatch: true,
  isSingle: true,
  exactType: FLOAT,
};
const POINT_SIZE: SystemValue = { ...POSITION, builtIn: "PointSize", exactType: FLOAT };

const systemValues: Readonly<Record<string, SystemValue | undefined>> = {
  SV_POSITION: POSITION,
  SV_CLIPDISTANCE: { builtIn: "ClipDistance", ...DISTANCES },
  SV_CULLDISTANCE: { builtIn: "CullDistance", ...DISTANCES },
  SV_VERTEXID: { ...input("VertexIndex", Stages.Vertex), start: "BaseVertex" },
  SV_INSTANCEID: { ...input("InstanceIndex", Stages.Vertex), start: "BaseInstance" },
  SV_VULKANVERTEXID: input("VertexIndex", Stages.Vertex),
  SV_VULKANINSTANCEID: input("InstanceIndex", Stages.Vertex),
  SV_STARTVERTEXLOCATION: input("BaseVertex", Stages.Vertex),
  SV_STARTINSTANCELOCATION: input("BaseInstance", Stages.Vertex),
  SV_DRAWINDEX: input("DrawId", Stages.Vertex | Stages.Task | Stages.Mesh),
  SV_DEVICEINDEX: input("DeviceIndex", Stages.All),
  SV_POINTSIZE: POINT_SIZE,
  SV_POINTCOORD: input("PointCoord", Stages.Fragment, FLOAT2),
  SV_BARYCENTRICS: input("BaryCoordKHR", Stages.Fragment, FLOAT3),
  SV_SHADINGRATE: {
    ...input("ShadingRateKHR", Stages.Fragment),
    outputs: Stages.Vertex | Stages.Geometry | Stages.Mesh,
    asOutput: "PrimitiveShadingRateKHR",
  },
  SV_CULLPRIMITIVE: { builtIn: "CullPrimitiveEXT", outputs: Stages.Mesh, exactType: BOOL },
  SV_INNERCOVERAGE: input("FragFullyCoveredNV", Stages.Fragment, BOOL, () => BOOL),
  SV_VULKANSAMPLEPOSITION: input("SamplePosition", Stages.Fragment, FLOAT2),
  SV_VIEWID: input("ViewIndex", Stages.All & ~(Stages.Compute | Stages.Task)),
  SV_PRIMITIVEID: {
    ...input("PrimitiveID", Stages.Tessellation | Stages.Geometry | Stages.Fragment),
    outputs: Stages.Geometry | Stages.Mesh,
  },
  SV_RENDERTARGETARRAYINDEX: {
    builtIn: "Layer",
    inputs: Stages.Fragment,
    outputs: Stages.Vertex | Stages.TessEvaluation | Stages.Geometry | Stages.Mesh,
  },
  SV_VIEWPORTARRAYINDEX: {
    builtIn: "ViewportIndex",
    inputs: Stages.Fragment,
    outputs: Stages.Vertex | Stages.TessEvaluation | Stages.Geometry | Stages.Mesh,
  },
  SV_OUTPUTCONTROLPOINTID: input("InvocationID", Stages.Tessellation | Stages.Geometry),
  SV_GSINSTANCEID: input("InvocationID", Stages.Tessellation | Stages.Geometry),
  SV_TESSFACTOR: { builtIn: "TessLevelOuter", ...TESS_LEVELS, retype: arrayOf(4) },
  SV_INSIDETESSFACTOR: { builtIn: "TessLevelInner", ...TESS_LEVELS, retype: arrayOf(2) },
  SV_DOMAINLOCATION: input("TessCoord", Stages.TessEvaluation, FLOAT3, vectorOf3),
  SV_ISFRONTFACE: input("Face", Stages.Fragment, BOOL, () => BOOL),
  SV_SAMPLEINDEX: input("SampleId", Stages.Fragment),
  SV_COVERAGE: { builtIn: "SampleMaskIn", inputs: Stages.Fragment, outputs: Stages.Fragment, retype: arrayOf(1) },
  SV_DEPTH: depth("depth_any"),
  SV_DEPTHGREATEREQUAL: depth("depth_greater"),
  SV_DEPTHLESSEQUAL: depth("depth_less"),
  SV_STENCILREF: { builtIn: "FragStencilRef", outputs: Stages.Fragment },
  SV_DISPATCHTHREADID: input("GlobalInvocationID", Stages.Workgroup, UINT3, vectorOf3),
  SV_GROUPID: input("WorkGroupID", Stages.Workgroup, UINT3, vectorOf3),
  SV_GROUPTHREADID: input("LocalInvocationID", Stages.Workgroup, UINT3, vectorOf3),
  SV_GROUPINDEX: input("LocalInvocationIndex", Stages.Workgroup),
};

const directX9Values: Readonly<Record<string, SystemValue | undefined>> = {
  POSITION: { builtIn: "Position", outputs: Stages.Vertex },
  PSIZE: { builtIn: "PointSize", outputs: Stages.Vertex },
  VPOS: FRAG_COORD,
  DEPTH: depth("depth_any"),
};

/** Those that `[[vk::builtin("…")]]` can name. */
export const NAMED_VALUES: readonly (SystemValue | undefined)[] = [
  POINT_SIZE,
  input("HelperInvocation", Stages.Fragment, BOOL),
  ...["POINTCOORD", "STARTVERTEXLOCATION", "STARTINSTANCELOCATION", "DRAWINDEX", "DEVICEINDEX"].map(
    (word) => systemValues[`SV_${word}`],
  ),
];

export function systemValueOf({ options, module, quirks }: Lowering, semantic: Named): SystemValue | undefined {
  if (!options.isDirectX9 && !/^(sv_|depth)/i.test(semantic.name)) return undefined;
  const word = parseSemantic(semantic.name).name;
  // As a pixel shader's output, `DEPTH` can mean nothing but what it did in Direct3D 9.
  const isOld = options.isDirectX9 || (word === "DEPTH" && !quirks.ignoresSemantics);
  const value = systemValues[word] ?? (isOld ? directX9Values[word] : undefined);
  return value === POSITION && module.stage === Stage.Fragment ? FRAG_COORD : value;
}

export function isAvailable(
  { inputs = Stages.None, outputs = Stages.None }: SystemValue,
  stage: Stage,
  isInput: boolean,
): boolean {
  return isAmong(stage, isInput ? inputs : outputs);
}

/** The location that a pixel shader's output has by its semantic. */
export function targetOf({ options, module, quirks }: Lowering, semantic: Named): number | undefined {
  const { name: word, index } = parseSemantic(semantic.name);
  const isTarget = word === "SV_TARGET" || (word === "COLOR" && (options.isDirectX9 || !quirks.ignoresSemantics));
  return isTarget && module.stage === Stage.Fragment ? index : undefined;
}

/** As in glslang, the outputs without a location come after every target that has been declared, used or not. */
export function noteTarget(context: Lowering, semantic: Named): void {
  const { nextLocations } = context.stage;
  // An input is often a `COLOR` too.
  if (parseSemantic(semantic.name).name === "COLOR" && !context.options.isDirectX9) return;
  nextLocations.output = Math.max(nextLocations.output, (targetOf(context, semantic) ?? -1) + 1);
}

/** For an input or output that has turned out to be no system value. */
export function checkOrdinary(
  { module, diagnostics }: Lowering,
  { position, semantic }: Declaration,
  storage: Storage,
): void {
  if (storage === Storage.Out && isAmong(module.stage, Stages.Compute | Stages.Task)) {
    diagnostics.error(position, "bad-interface", "a compute or amplification shader cannot have an output");
  }
  if (semantic === undefined || !/^sv_/i.test(semantic.name)) return;
  const word = parseSemantic(semantic.name).name;
  if (word === "SV_TARGET" || word in systemValues) return;
  const hint = didYouMean(word, ["SV_TARGET", ...Object.keys(systemValues)]);
  diagnostics.warn(semantic.position, "ignored", `'${semantic.name}' is not a system value`, { hint });
}
