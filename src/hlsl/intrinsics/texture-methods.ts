// The methods of textures: sampling, gathering and loading.

import { constructFromParts } from "../../semantics/construct.ts";
import { NOWHERE } from "../../source/sources.ts";
import { constructNode } from "../../tree/build.ts";
import type { Expression } from "../../tree/nodes.ts";
import { Basic } from "../../types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isMultisample,
  isShadow,
  SamplerForm,
  type SamplerType,
} from "../../types/sampler.ts";
import { arrayLength, arrayType, FLOAT, INT, scalarOrVectorType, TypeKind, vectorType } from "../../types/type.ts";
import type { MethodCall } from "../check/calls.ts";
import { errorValue, requireType } from "../check/conversions.ts";
import { callIntrinsic, element, float, int } from "../lower/build.ts";
import { combineSampler } from "../lower/samplers.ts";
import { addressType, loadTexel, offsetType, readTexel } from "./texel-loads.ts";
import { queryDimensions, samplePosition } from "./texture-queries.ts";

/** A method that takes a sampler, coordinates, the arguments listed here, and then perhaps an offset. */
interface Lookup {
  readonly intrinsic: string;
  readonly extras?: readonly ("float" | "gradient")[];
  readonly compares?: boolean;
  /** What a gather collects. */
  readonly channel?: number;
}

const CHANNELS = ["Red", "Green", "Blue", "Alpha"];

const lookups = new Map<string, Lookup>([
  ["Sample", { intrinsic: "texture" }],
  ["SampleBias", { intrinsic: "texture", extras: ["float"] }],
  ["SampleLevel", { intrinsic: "textureLod", extras: ["float"] }],
  ["SampleGrad", { intrinsic: "textureGrad", extras: ["gradient", "gradient"] }],
  ["SampleCmp", { intrinsic: "texture", extras: ["float"], compares: true }],
  ["SampleCmpLevelZero", { intrinsic: "textureLod", extras: ["float"], compares: true }],
  ["Gather", { intrinsic: "textureGather" }],
  ["GatherCmp", { intrinsic: "textureGather", extras: ["float"], compares: true }],
  ["GatherCmpRed", { intrinsic: "textureGather", extras: ["float"], compares: true }],
  ...CHANNELS.map((name, channel): [string, Lookup] => [`Gather${name}`, { intrinsic: "textureGather", channel }]),
]);

export function callTextureMethod(call: MethodCall, type: SamplerType): Expression | undefined {
  const { name, args } = call;
  if (type.form === SamplerForm.Subpass) return name === "SubpassLoad" ? loadSubpass(call, type) : undefined;
  if (type.form !== SamplerForm.Texture && type.form !== SamplerForm.Image) return undefined;
  if (name === "Load") return loadTexel(call, type);
  if (name === "GetDimensions") return queryDimensions(call, type);
  if (name === "GetSamplePosition") return isMultisample(type) && args.length === 1 ? samplePosition(call) : undefined;
  const canSample = type.form === SamplerForm.Texture && type.dimension !== Dimension.Buffer && !isMultisample(type);
  if (!canSample || args.length < 2) return undefined;
  if (name === "CalculateLevelOfDetail" || name === "CalculateLevelOfDetailUnclamped") return queryLevel(call, type);
  const lookup = lookups.get(name);
  return lookup && sample(call, type, lookup);
}

function loadSubpass({ context, position, object, args }: MethodCall, type: SamplerType): Expression | undefined {
  if (args.length !== Number(isMultisample(type))) return undefined;
  return readTexel(position, type, isMultisample(type) ? "subpassLoadMS" : "subpassLoad", [
    object,
    ...args.map((each) => requireType(context, each, INT)),
  ]);
}

/** Undefined after an error. */
function withSampler(call: MethodCall, type: SamplerType, mustCompare: boolean): Expression | undefined {
  const { context, position, name, object, args } = call;
  const sampler = args[0].type;
  const isSampler = sampler.kind === TypeKind.Sampler && sampler.form === SamplerForm.Sampler;
  if (isSampler && (isShadow(sampler) || !mustCompare))
    return combineSampler(context, position, object, type, args[0], mustCompare);
  const wanted = mustCompare ? "SamplerComparisonState" : "SamplerState";
  context.diagnostics.error(position, "bad-argument", `the first argument of '${name}' must be a '${wanted}'`);
  return undefined;
}

function queryLevel(call: MethodCall, type: SamplerType): Expression | undefined {
  const { context, position, name, args } = call;
  const combined = args.length === 2 ? withSampler(call, type, false) : undefined;
  if (combined === undefined) return undefined;
  const coordinates = requireType(context, args[1], scalarOrVectorType(Basic.Float, coordinateCount(type)));
  return element(
    position,
    callIntrinsic(NOWHERE, vectorType(Basic.Float, 2), "textureQueryLod", [combined, coordinates]),
    Number(name.endsWith("Unclamped")),
  );
}

function sample(call: MethodCall, type: SamplerType, lookup: Lookup): Expression | undefined {
  const { context, position, args } = call;
  const { intrinsic, extras = [], compares = false, channel } = lookup;
  const gathers = intrinsic === "textureGather";
  const given = args.slice(2 + extras.length);
  const offsetCounts = type.dimension === Dimension.Cube ? [0] : gathers ? [0, 1, 4] : [0, 1];
  if (args.length < 2 + extras.length || !offsetCounts.includes(given.length)) return undefined;
  const combined = withSampler(call, type, compares);
  if (combined === undefined) return errorValue(position);

  const gradient = scalarOrVectorType(Basic.Float, coordinateCount(type));
  const coordinates = requireType(context, args[1], addressType(type, Basic.Float));
  const values = extras.map((kind, i) => requireType(context, args[2 + i], kind === "float" ? FLOAT : gradient));
  const offsets = given.map((each) => requireType(context, each, offsetType(type)));
  const offset =
    offsets.length > 1 ? [constructFromParts(position, arrayType(offsetType(type), arrayLength(4)), offsets)] : offsets;
  const name = intrinsic + ["", "Offset", "", "", "Offsets"][offsets.length];
  if (gathers) {
    const component = channel === undefined ? [] : [int(position, channel)];
    return callIntrinsic(position, vectorType(type.sampled, 4), name, [
      combined,
      coordinates,
      ...values,
      ...offset,
      ...component,
    ]);
  }
  if (!compares) {
    // A bias, unlike a level or gradients, comes after the offset.
    return readTexel(position, type, name, [
      combined,
      coordinates,
      ...(intrinsic === "texture" ? [...offset, ...values] : [...values, ...offset]),
    ]);
  }
  // The reference joins the coordinates, where there is room for it.
  const size = Math.min(coordinates.type.size + 1, 4);
  const [inside, beside] = coordinates.type.size < 4 ? [values, []] : [[], values];
  const packed = constructNode(position, vectorType(Basic.Float, size), [coordinates, ...inside]);
  const level = intrinsic === "textureLod" ? [float(position, 0)] : [];
  return callIntrinsic(position, FLOAT, name, [combined, packed, ...beside, ...level, ...offset]);
}
