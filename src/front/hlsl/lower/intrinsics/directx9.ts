// The texture functions of DirectX 9, which take a sampler that knows its texture.

import { constructNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { coordinateCount, Dimension, type SamplerType } from "../../../../core/types/sampler.ts";
import { scalarOrVectorType, vectorType } from "../../../../core/types/type.ts";
import { component, Steps } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { apply, type Call, type Lowerings } from "./calls.ts";

const FLOAT4 = vectorType(Basic.Float, 4);
const DIMENSIONS = { "1D": Dimension.D1, "2D": Dimension.D2, "3D": Dimension.D3, CUBE: Dimension.Cube };
const VARIANTS = ["", "bias", "grad", "lod", "proj"] as const;

export function directX9Lowerings(): Lowerings {
  const rows = Object.entries(DIMENSIONS).flatMap(([word, dimension]) =>
    VARIANTS.map((variant) => [`tex${word}${variant}`, (call: Call): Expression => lookUp(call, dimension, variant)]),
  );
  return Object.fromEntries(rows);
}

function lookUp(call: Call, dimension: Dimension, variant: (typeof VARIANTS)[number]): Expression {
  const { context, position } = call;
  const [sampler, ...rest] = call.args;
  const type = sampler.type as SamplerType;
  const hasGradients = rest.length === 3;
  const point = scalarOrVectorType(Basic.Float, coordinateCount(type));
  if (hasGradients || variant === "") {
    return apply(
      call,
      hasGradients ? "textureGrad" : "texture",
      [sampler, ...rest.map((each) => toType(context, each, point))],
      FLOAT4,
    );
  }
  // The last of four components is the bias, the level or the divisor.
  const steps = new Steps(position);
  const packed = steps.stable(toType(context, rest[0], FLOAT4));
  if (variant === "proj" && dimension !== Dimension.Cube)
    return steps.yielding(apply(call, "textureProj", [sampler, packed], FLOAT4));
  const coordinates = constructNode(position, point, [packed]);
  const last = variant === "proj" ? [] : [component(position, packed, 3)];
  return steps.yielding(
    apply(call, variant === "lod" ? "textureLod" : "texture", [sampler, coordinates, ...last], FLOAT4),
  );
}
