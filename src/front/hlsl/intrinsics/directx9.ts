// The texture functions of DirectX 9, which take a sampler that knows its texture.

import { constructNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { coordinateCount, Dimension, SamplerForm } from "../../../core/types/sampler.ts";
import { scalarOrVectorType, TypeKind, vectorType } from "../../../core/types/type.ts";
import { errorValue, requireType } from "../check/conversions.ts";
import { component, Steps } from "../lower/build.ts";
import { apply, type Call, type Rows } from "./rows.ts";

const FLOAT4 = vectorType(Basic.Float, 4);
const DIMENSIONS = { "1D": Dimension.D1, "2D": Dimension.D2, "3D": Dimension.D3, CUBE: Dimension.Cube };
const VARIANTS = ["", "bias", "grad", "lod", "proj"] as const;

export function directX9Functions(): Rows {
  const rows = Object.entries(DIMENSIONS).flatMap(([word, dimension]) =>
    VARIANTS.map((variant) => [
      `tex${word}${variant}`,
      { lower: (call: Call): Expression => lookUp(call, dimension, variant) },
    ]),
  );
  return Object.fromEntries(rows);
}

function lookUp(call: Call, dimension: Dimension, variant: (typeof VARIANTS)[number]): Expression {
  const { context, position, name } = call;
  const [sampler, ...rest] = call.args;
  const type = sampler?.type;
  const hasGradients = rest.length === 3 && (variant === "" || variant === "grad");
  const isSampler =
    type?.kind === TypeKind.Sampler && type.form === SamplerForm.Combined && type.dimension === dimension;
  if (!isSampler || !(hasGradients || (rest.length === 1 && variant !== "grad"))) {
    const hint = context.options.isDirectX9
      ? undefined
      : "it needs the samplers of DirectX 9, which an option turns on";
    context.diagnostics.error(position, "no-overload", `these are not the arguments of '${name}'`, { hint });
    return errorValue(position);
  }
  const point = scalarOrVectorType(Basic.Float, coordinateCount(type));
  if (hasGradients || variant === "") {
    return apply(
      call,
      hasGradients ? "textureGrad" : "texture",
      [sampler, ...rest.map((each) => requireType(context, each, point))],
      FLOAT4,
    );
  }
  // The last of four components is the bias, the level or the divisor.
  const steps = new Steps(position);
  const packed = steps.stable(requireType(context, rest[0], FLOAT4));
  if (variant === "proj" && dimension !== Dimension.Cube)
    return steps.yielding(apply(call, "textureProj", [sampler, packed], FLOAT4));
  const coordinates = constructNode(position, point, [packed]);
  const last = variant === "proj" ? [] : [component(position, packed, 3)];
  return steps.yielding(
    apply(call, variant === "lod" ? "textureLod" : "texture", [sampler, coordinates, ...last], FLOAT4),
  );
}
