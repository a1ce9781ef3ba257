// Asking a texture about itself.

import { NOWHERE } from "../../../../core/source/sources.ts";
import { binaryNode, conditionalNode, constantNode, indexNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic } from "../../../../core/types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isArrayed,
  isMultisample,
  SamplerForm,
  type SamplerType,
} from "../../../../core/types/sampler.ts";
import {
  arrayLength,
  arrayType,
  BOOL,
  INT,
  scalarOrVectorType,
  UINT,
  vectorType,
} from "../../../../core/types/type.ts";
import { assign } from "../values/assignments.ts";
import { callIntrinsic, element, int, Steps } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import type { MethodCall } from "./calls.ts";

/** `GetDimensions([level,] sizes... [, levels or samples])` */
export function queryDimensions({ context, position, object, args }: MethodCall, type: SamplerType): Expression {
  const count = (type.dimension === Dimension.Cube ? 2 : coordinateCount(type)) + Number(isArrayed(type));
  const isImage = type.form === SamplerForm.Image;
  const hasLevels = !isImage && !isMultisample(type) && type.dimension !== Dimension.Buffer;
  const namesLevel = hasLevels && args.length === count + 2;

  const steps = new Steps(position);
  const outputs = args.slice(Number(namesLevel));
  const level = namesLevel ? toType(context, args[0], UINT) : int(position, 0);
  const query = callIntrinsic(
    position,
    scalarOrVectorType(Basic.Uint, count),
    isImage ? "imageSize" : "textureSize",
    hasLevels ? [object, level] : [object],
  );
  const size = steps.save("sizeQueryTemp", query);
  const values = Array.from({ length: count }, (_, i) => (count > 1 ? element(position, size, i) : size));
  if (outputs.length > count)
    values.push(callIntrinsic(position, UINT, namesLevel ? "textureQueryLevels" : "imageSamples", [object]));
  for (const [i, output] of outputs.entries()) steps.add(assign(context, position, Operator.Assign, output, values[i]));
  return steps.finish();
}

/** Direct3D's standard patterns, as x and y in sixteenths of a pixel from its centre. */
const PATTERNS: readonly (readonly number[])[] = [
  [4, 4, -4, -4],
  [-2, -6, 6, -2, -6, 2, 2, 6],
  [1, -3, -1, 3, 5, 1, -3, -5, -5, 5, -7, -1, 3, 7, 7, -7],
  [1, 1, -1, -3, -3, 2, 4, -1, -5, -2, 2, 5, 5, 3, 3, -5, -2, 6, 0, -7, -4, -6, -6, 4, -8, 0, 7, -4, 6, 7, -7, -8],
];

/** SPIR-V cannot ask where a texture's samples are, so they are taken to be in the standard places. */
export function samplePosition({ context, position, object, args }: MethodCall): Expression {
  const steps = new Steps(position);
  const point = vectorType(Basic.Float, 2);
  const sample = steps.stable(toType(context, args[0], INT));
  const count = steps.save("@sampleCount", callIntrinsic(position, UINT, "imageSamples", [object]));
  const choice = PATTERNS.reduceRight(
    (otherwise: Expression, pattern) => {
      const samples = pattern.length / 2;
      const table = constantNode(
        NOWHERE,
        arrayType(point, arrayLength(samples)),
        pattern.map((sixteenths) => sixteenths / 16),
      );
      const isThis = binaryNode(position, BOOL, Operator.Equal, count, int(position, samples));
      return conditionalNode(position, point, isThis, indexNode(position, point, table, sample), otherwise);
    },
    constantNode(NOWHERE, point, [0, 0]),
  );
  return steps.yielding(choice);
}
