// Writing to `image[coordinates]`, which reads as a load until it is seen to be assigned to.

import { accessRoot } from "../../../../core/semantics/access.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { buildUnary } from "../../../../core/semantics/operators.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { constructNode } from "../../../../core/tree/build.ts";
import { type Expression, type IntrinsicNode, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { VOID, vectorType } from "../../../../core/types/type.ts";
import { assign } from "./assignments.ts";
import { callIntrinsic, int, Steps } from "./build.ts";
import type { Lowering } from "./state.ts";

/** The load of the texel that the target is, or is a part of. */
export function texelWrittenBy(target: Expression): IntrinsicNode | undefined {
  if (target.kind === NodeKind.Swizzle || target.kind === NodeKind.Index) return texelWrittenBy(target.base);
  return target.kind === NodeKind.Intrinsic && target.intrinsic.name === "imageLoad" ? target : undefined;
}

/** The same part of another value. */
function samePartOf(target: Expression, whole: Expression): Expression {
  return target.kind === NodeKind.Swizzle || target.kind === NodeKind.Index
    ? { ...target, base: samePartOf(target.base, whole) }
    : whole;
}

/** Starts a change of a texel that needs its old value. */
function loadForChange(
  steps: Steps,
  texel: IntrinsicNode,
  name: string,
): { coordinates: Expression; value: Expression } {
  const coordinates = steps.save("coordTemp", texel.args[1]);
  return { coordinates, value: steps.save(name, { ...texel, args: texel.args.with(1, coordinates) }) };
}

function storeTexel(
  { module }: Lowering,
  position: Position,
  { args }: IntrinsicNode,
  coordinates: Expression,
  value: Expression,
): Expression {
  // Vulkan wants as many components as the image's format has, and that may be any.
  const { basic, size } = value.type;
  const { format = "" } = accessRoot(args[0]).qualifier.layout;
  const isEnough =
    module.quirks.keepsShortTexels || size === 4 || size >= (/^rg?(?=(8|16|32|64))/.exec(format)?.[0].length ?? 4);
  const padding = Array.from({ length: 4 - size }, () => convertBasic(int(position, 0), basic));
  const texel = isEnough ? value : constructNode(position, vectorType(basic, 4), [value, ...padding]);
  return callIntrinsic(position, VOID, "imageStore", [...args.with(1, coordinates), texel]);
}

export function assignTexel(
  context: Lowering,
  position: Position,
  operator: Operator,
  texel: IntrinsicNode,
  target: Expression,
  given: Expression,
): Expression {
  const steps = new Steps(position);
  const replacesAll = operator === Operator.Assign && target.type.size === texel.type.size;
  if (replacesAll && target === texel && given.kind === NodeKind.Variable && given.type === texel.type) {
    steps.add(storeTexel(context, position, texel, texel.args[1], given));
    return steps.yielding(given);
  }
  const { coordinates, value } = replacesAll
    ? { coordinates: texel.args[1], value: steps.temporary("storeTemp", texel.type) }
    : loadForChange(steps, texel, "storeTemp");
  steps.add(assign(context, position, operator, samePartOf(target, value), given));
  steps.add(storeTexel(context, position, texel, coordinates, value));
  return steps.yielding(target.kind === NodeKind.Swizzle && replacesAll ? value : samePartOf(target, value));
}

export function stepTexel(
  context: Lowering,
  position: Position,
  operator: Operator,
  texel: IntrinsicNode,
  target: Expression,
): Expression {
  const steps = new Steps(position);
  const isPostfix = operator === Operator.PostIncrement || operator === Operator.PostDecrement;
  const { coordinates, value } = loadForChange(steps, texel, isPostfix ? "storeTempPre" : "storeTemp");
  const changed = isPostfix ? steps.save("storeTempPost", value) : value;
  steps.add(buildUnary(position, operator, samePartOf(target, changed)) ?? changed);
  steps.add(storeTexel(context, position, texel, coordinates, changed));
  return steps.yielding(samePartOf(target, value));
}
