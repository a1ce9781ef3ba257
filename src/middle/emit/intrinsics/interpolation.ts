// Evaluating an input of the fragment stage somewhere else in the pixel.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Std450 } from "../../../spirv/generated/enums.ts";
import { swizzle } from "../code/composites.ts";
import { emitPlace } from "../code/expressions.ts";
import { isAddressable, pointerTo } from "../code/places.ts";
import { type Emitter, STANDARD_SET } from "../state/emitter.ts";
import { markPrecision, marksOf } from "../state/marks.ts";
import { emitArguments, type Rules } from "./rule.ts";

const AT_VERTEX = 1;

export const interpolationRules: Rules = {
  interpolateAtCentroid: (e, node) => interpolate(e, node, Std450.InterpolateAtCentroid),
  interpolateAtSample: (e, node) => interpolate(e, node, Std450.InterpolateAtSample),
  interpolateAtOffset: (e, node) => interpolate(e, node, Std450.InterpolateAtOffset),
  interpolateAtVertex: (e, node) => interpolate(e, node, AT_VERTEX, "SPV_AMD_shader_explicit_vertex_parameter"),
};

/** The instruction takes a pointer, so a swizzled input is interpolated whole and swizzled afterwards. */
function interpolate(e: Emitter, node: IntrinsicNode, instruction: number, set = STANDARD_SET): Id {
  const place = emitPlace(e, node.args[0]);
  const pointer = pointerTo(e, place);
  const operands = [pointer, ...emitArguments(e, node, 1)];
  const marks = marksOf(node);
  if (set === STANDARD_SET) e.builder.require(Capability.InterpolationFunction);
  if (node.type.basic === Basic.Float16) e.builder.requireExtension("SPV_AMD_gpu_shader_half_float");
  const whole = markPrecision(e, e.code.extended(set, instruction, e.typeOf(pointer).element, operands), marks);
  if (place.components === undefined || isAddressable(place)) return whole;
  return markPrecision(e, swizzle(e, whole, place.components), marks);
}
