// The methods of textures: sampling, gathering and loading.

import { constructFromParts } from "../../../../core/semantics/construct.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { NOWHERE } from "../../../../core/source/sources.ts";
import { Stages } from "../../../../core/source/stage.ts";
import { constructNode } from "../../../../core/tree/build.ts";
import type { Expression, IntrinsicNode } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic, isFloating } from "../../../../core/types/basic.ts";
import { isNumeric } from "../../../../core/types/queries.ts";
import {
  coordinateCount,
  Dimension,
  isMultisample,
  isShadow,
  SamplerForm,
  type SamplerType,
} from "../../../../core/types/sampler.ts";
import {
  arrayLength,
  arrayType,
  FLOAT,
  INT,
  scalarOrVectorType,
  scalarType,
  vectorType,
} from "../../../../core/types/type.ts";
import { callIntrinsic, element, float, int } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { combineSampler } from "../values/samplers.ts";
import { requireStage } from "../values/state.ts";
import { assignTexel } from "../values/texel-stores.ts";
import type { MethodCall } from "./calls.ts";
import { formQuads } from "./stages.ts";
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

const lookups = new Map<string, Lookup>([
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

export function callTextureMethod(call: MethodCall, type: SamplerType): Expression {
  const { context, position, name, object, args, result } = call;
  // Vulkan gives 32 bits, whatever the texture was declared with.
  const read = (value: Expression): Expression =>
    isNumeric(result) && isNumeric(value.type) ? convertBasic(value, result.basic) : value;
  if (name === "SubpassLoad")
    return read(
      readTexel(call, type, isMultisample(type) ? "subpassLoadMS" : "subpassLoad", [
        object,
        ...args.map((each) => toType(context, each, INT)),
      ]),
    );
  if (name === "Load") return read(loadTexel(call, type));
  if (name === "GetDimensions") return queryDimensions(call, type);
  if (name === "GetSamplePosition") return samplePosition(call);
  if (name === "Store") {
    const texel = indexTexture(context, position, object, type, args[0], undefined);
    return assignTexel(context, position, Operator.Assign, texel as IntrinsicNode, texel, args[1]);
  }
  // A texture that has its sampler stands in for that argument.
  const full = type.form === SamplerForm.Combined ? { ...call, args: [object, ...args] } : call;
  const lookup = lookups.get(name);
  return lookup ? read(sample(full, type, lookup)) : queryLevel(full, type);
}

function withSampler(
  { context, position, name, object, args }: MethodCall,
  type: SamplerType,
  compares: boolean,
): Expression {
  const refuse = (message: string): void =>
    context.errorWhenReached(position, "bad-argument", `'${name}' needs ${message}`);
  if (compares && !isFloating(type.sampled) && context.options.refusesInvalidCode)
    refuse("a texture of floats, and this one has integers");
  if (type.form !== SamplerForm.Combined) return combineSampler(context, position, object, type, args[0], compares);
  if (isShadow(type) !== compares)
    refuse(compares ? "a shadow sampler, such as 'Sampler2DShadow'" : "a sampler that does not compare");
  return object;
}

function queryLevel(call: MethodCall, type: SamplerType): Expression {
  const { context, position, name, args } = call;
  requireStage(context, position, name, Stages.Fragment | Stages.Workgroup);
  formQuads(call);
  const combined = withSampler(call, type, false);
  const coordinates = toType(context, args[1], scalarOrVectorType(Basic.Float, coordinateCount(type)));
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
): { offsets: Expression[]; clamp: Expression[]; status: Expression | undefined } {
  const rest = [...given];
  const gathers = intrinsic === "textureGather";
  const offsets = type.dimension === Dimension.Cube ? [] : rest.splice(0, gathers && rest.length >= 4 ? 4 : 1);
  const clamp = gathers || intrinsic === "textureLod" ? [] : rest.splice(0, 1);
  return { offsets, clamp, status: rest[0] };
}

function sample(call: MethodCall, type: SamplerType, lookup: Lookup): Expression {
  const { context, position, args } = call;
  const { intrinsic, extras = [], compares = false, channel } = lookup;
  const gathers = intrinsic === "textureGather";
  const optional = optionalArguments(args.slice(2 + extras.length), type, lookup);

  const combined = withSampler(call, type, compares);

  const gradient = scalarOrVectorType(Basic.Float, coordinateCount(type));
  let coordinates = toType(context, args[1], addressType(type, Basic.Float));
  const values = extras.map((kind, i) => toType(context, args[2 + i], kind === "float" ? FLOAT : gradient));
  const offsets = optional.offsets.map((each) => toType(context, each, offsetType(type)));
  const offset =
    offsets.length > 1 ? [constructFromParts(position, arrayType(offsetType(type), arrayLength(4)), offsets)] : offsets;
  const clamp = optional.clamp.map((each) => toType(context, each, FLOAT));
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
  const compared = context.quirks.keepsIllegalForms ? FLOAT : scalarType(type.sampled);
  const whole = gathers ? vectorType(type.sampled, 4) : compares ? compared : undefined;
  if (optional.status !== undefined) return readSparse(call, type, { name, operands, last, whole }, optional.status);
  if (whole === undefined) return readTexel(call, type, name, [...operands, ...last]);
  return callIntrinsic(position, whole, name, [...operands, ...last]);
}
