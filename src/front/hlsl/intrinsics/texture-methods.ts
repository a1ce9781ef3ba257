// The methods of textures: sampling, gathering and loading.

import { constructFromParts } from "../../../core/semantics/construct.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { constructNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating } from "../../../core/types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isMultisample,
  isShadow,
  SamplerFlag,
  SamplerForm,
  type SamplerType,
  samplerType,
} from "../../../core/types/sampler.ts";
import {
  arrayLength,
  arrayType,
  FLOAT,
  INT,
  scalarOrVectorType,
  scalarType,
  TypeKind,
  vectorType,
} from "../../../core/types/type.ts";
import { checkAssignment } from "../check/assignments.ts";
import type { MethodCall } from "../check/calls.ts";
import { errorValue, requireType } from "../check/conversions.ts";
import { resourceFromHeap } from "../check/heaps.ts";
import { requireStage, whenReached } from "../check/reach.ts";
import { callIntrinsic, element, float, int } from "../lower/build.ts";
import { combineSampler } from "../lower/samplers.ts";
import { inQuads } from "./stages.ts";
import { addressType, indexTexture, loadTexel, offsetType, readSparse, readTexel } from "./texel-loads.ts";
import { queryDimensions, samplePosition } from "./texture-queries.ts";

/** A method that takes a sampler, coordinates, the arguments listed here, and then perhaps an offset, a clamp and a status. */
interface Lookup {
  readonly intrinsic: string;
  readonly extras?: readonly ("float" | "gradient")[];
  readonly compares?: boolean;
  /** What a gather collects. */
  readonly channel?: number;
}

const CHANNELS = ["Red", "Green", "Blue", "Alpha"];

export const lookups = new Map<string, Lookup>([
  ["Sample", { intrinsic: "texture" }],
  ["SampleBias", { intrinsic: "texture", extras: ["float"] }],
  ["SampleLevel", { intrinsic: "textureLod", extras: ["float"] }],
  ["SampleGrad", { intrinsic: "textureGrad", extras: ["gradient", "gradient"] }],
  ["SampleCmp", { intrinsic: "texture", extras: ["float"], compares: true }],
  ["SampleCmpLevelZero", { intrinsic: "textureLod", extras: ["float"], compares: true }],
  ["SampleCmpLevel", { intrinsic: "textureLod", extras: ["float", "float"], compares: true }],
  ["SampleCmpBias", { intrinsic: "texture", extras: ["float", "float"], compares: true }],
  ["SampleCmpGrad", { intrinsic: "textureGrad", extras: ["float", "gradient", "gradient"], compares: true }],
  ["Gather", { intrinsic: "textureGather" }],
  ["GatherCmp", { intrinsic: "textureGather", extras: ["float"], compares: true }],
  ["GatherCmpRed", { intrinsic: "textureGather", extras: ["float"], compares: true }],
  ...CHANNELS.map((name, channel): [string, Lookup] => [`Gather${name}`, { intrinsic: "textureGather", channel }]),
]);

export function callTextureMethod(call: MethodCall, type: SamplerType): Expression | undefined {
  const { name, args } = call;
  if (type.form === SamplerForm.Subpass) return name === "SubpassLoad" ? loadSubpass(call, type) : undefined;
  if (type.form === SamplerForm.Sampler) return undefined;
  if (name === "Load") return loadTexel(call, type);
  if (name === "Store" && call.context.options.isSlang && args.length === 2) {
    const { context, position, object } = call;
    const texel = indexTexture(context, position, object, type, args[0], undefined);
    return checkAssignment(context, position, Operator.Assign, texel, args[1]);
  }
  if (name === "GetDimensions") return queryDimensions(call, type);
  if (name === "GetSamplePosition") return isMultisample(type) && args.length === 1 ? samplePosition(call) : undefined;
  const canSample = type.form !== SamplerForm.Image && type.dimension !== Dimension.Buffer && !isMultisample(type);
  // A texture that has its sampler stands in for that argument.
  const full = type.form === SamplerForm.Combined ? { ...call, args: [call.object, ...args] } : call;
  if (!canSample || full.args.length < 2) return undefined;
  if (name === "CalculateLevelOfDetail" || name === "CalculateLevelOfDetailUnclamped") return queryLevel(full, type);
  if (/^GatherCmp(Green|Blue|Alpha)$/.test(name)) {
    call.context.diagnostics.error(
      call.position,
      "unsupported",
      `'${name}' is not supported: Vulkan compares only red`,
    );
    return errorValue(call.position);
  }
  const lookup = lookups.get(name);
  return lookup && sample(full, type, lookup);
}

function loadSubpass({ context, position, object, args }: MethodCall, type: SamplerType): Expression | undefined {
  if (args.length !== Number(isMultisample(type))) return undefined;
  return readTexel({ context, position }, type, isMultisample(type) ? "subpassLoadMS" : "subpassLoad", [
    object,
    ...args.map((each) => requireType(context, each, INT)),
  ]);
}

/** Undefined after an error. */
function withSampler(call: MethodCall, type: SamplerType, mustCompare: boolean): Expression | undefined {
  const { context, position, name, object, args } = call;
  // The drop-ins, which do not recover, must accept what glslang accepts.
  if (mustCompare && !isFloating(type.sampled) && context.options.onError === "recover") {
    const message = `'${name}' needs a texture of floats, and this one has integers`;
    whenReached(context, () => context.diagnostics.error(position, "bad-argument", message));
  }
  if (type.form === SamplerForm.Combined) {
    if (isShadow(type) === mustCompare) return object;
    const wanted = mustCompare ? "a shadow sampler, such as 'Sampler2DShadow'" : "a sampler that does not compare";
    context.diagnostics.error(position, "bad-argument", `'${name}' needs ${wanted}`);
    return undefined;
  }
  const plain = samplerType(
    SamplerForm.Sampler,
    Basic.Void,
    Dimension.None,
    mustCompare ? SamplerFlag.Shadow : SamplerFlag.None,
  );
  const given = resourceFromHeap(context, args[0], { type: plain }) ?? args[0];
  const sampler = given.type;
  const isSampler = sampler.kind === TypeKind.Sampler && sampler.form === SamplerForm.Sampler;
  if (isSampler && (isShadow(sampler) || !mustCompare))
    return combineSampler(context, position, object, type, given, mustCompare);
  const wanted = mustCompare ? "SamplerComparisonState" : "SamplerState";
  context.diagnostics.error(position, "bad-argument", `the first argument of '${name}' must be a '${wanted}'`);
  return undefined;
}

function queryLevel(call: MethodCall, type: SamplerType): Expression | undefined {
  const { context, position, name, args } = call;
  requireStage(context, position, name, Stages.Fragment | Stages.Workgroup);
  inQuads(call);
  const combined = args.length === 2 ? withSampler(call, type, false) : undefined;
  if (combined === undefined) return undefined;
  const coordinates = requireType(context, args[1], scalarOrVectorType(Basic.Float, coordinateCount(type)));
  return element(
    position,
    callIntrinsic(NOWHERE, vectorType(Basic.Float, 2), "textureQueryLod", [combined, coordinates]),
    Number(name.endsWith("Unclamped")),
  );
}

/** The arguments that may be left out. */
function optionalArguments(
  given: readonly Expression[],
  type: SamplerType,
  { intrinsic }: Lookup,
): { offsets: Expression[]; clamp: Expression[]; status: Expression | undefined } | undefined {
  const rest = [...given];
  const gathers = intrinsic === "textureGather";
  const offsets = type.dimension === Dimension.Cube ? [] : rest.splice(0, gathers && rest.length >= 4 ? 4 : 1);
  const clamp = gathers || intrinsic === "textureLod" ? [] : rest.splice(0, 1);
  return rest.length > 1 ? undefined : { offsets, clamp, status: rest[0] };
}

function sample(call: MethodCall, type: SamplerType, lookup: Lookup): Expression | undefined {
  const { context, position, args } = call;
  const { intrinsic, extras = [], compares = false, channel } = lookup;
  const gathers = intrinsic === "textureGather";
  const optional = optionalArguments(args.slice(2 + extras.length), type, lookup);
  if (args.length < 2 + extras.length || optional === undefined) return undefined;
  const combined = withSampler(call, type, compares);
  if (combined === undefined) return errorValue(position);

  const gradient = scalarOrVectorType(Basic.Float, coordinateCount(type));
  let coordinates = requireType(context, args[1], addressType(type, Basic.Float));
  const values = extras.map((kind, i) => requireType(context, args[2 + i], kind === "float" ? FLOAT : gradient));
  const offsets = optional.offsets.map((each) => requireType(context, each, offsetType(type)));
  const offset =
    offsets.length > 1 ? [constructFromParts(position, arrayType(offsetType(type), arrayLength(4)), offsets)] : offsets;
  const clamp = optional.clamp.map((each) => requireType(context, each, FLOAT));
  if (call.name === "SampleCmpLevelZero") values.push(float(position, 0));
  // A bias or a channel, unlike a level or gradients, comes last.
  const isBiased = intrinsic === "texture" && values.length > Number(compares);
  const last = isBiased ? values.splice(-1) : channel === undefined ? [] : [int(position, channel)];
  if (compares && !gathers) {
    // The reference joins the coordinates, where there is room for it.
    const inside = coordinates.type.size < 4 ? values.splice(0, 1) : [];
    coordinates = constructNode(position, vectorType(Basic.Float, coordinates.type.size + inside.length), [
      coordinates,
      ...inside,
    ]);
  }

  const name = intrinsic + ["", "Offset", "", "", "Offsets"][offsets.length] + (clamp.length > 0 ? "Clamp" : "");
  const operands = [combined, coordinates, ...values, ...offset, ...clamp];
  const compared = context.module.quirks.keepsIllegalForms ? FLOAT : scalarType(type.sampled);
  const whole = gathers ? vectorType(type.sampled, 4) : compares ? compared : undefined;
  if (optional.status !== undefined) return readSparse(call, type, { name, operands, last, whole }, optional.status);
  if (whole === undefined) return readTexel(call, type, name, [...operands, ...last]);
  return callIntrinsic(position, whole, name, [...operands, ...last]);
}
