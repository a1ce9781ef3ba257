// Makes the node for a call of a built-in function, once its overload is chosen and its arguments are converted.

import { isFolded } from "../../../core/semantics/constness.ts";
import { propagatePrecision } from "../../../core/semantics/precision.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode, intrinsicNode } from "../../../core/tree/build.ts";
import type { Expression, IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { BuiltInSignature } from "../builtins/functions/family.ts";
import { checkArguments } from "../builtins/rules/index.ts";
import type { Context } from "./context.ts";
import { checkNarrowTypes } from "./narrow-types.ts";
import { requireAssignable } from "./values.ts";
import { webGlFold } from "./webgl-folding.ts";
import { guardFetch } from "./webgl-guarantees.ts";

/** `position` is that of the closing parenthesis. */
export function checkBuiltInCall(
  context: Context,
  position: Position,
  signature: BuiltInSignature,
  args: Expression[],
): Expression {
  const { intrinsic, returnType } = signature;
  checkNarrowTypes(context.dialect, position, signature);
  // glslang's tree shows a function of one argument on the line of that argument.
  const shownAt = signature.parameters.length === 1 && !signature.isVariadic ? args[0].position : position;
  const { isWebGl, makesSpirv } = context.dialect;
  const fold = intrinsic.fold ?? (isWebGl ? webGlFold(intrinsic.name) : undefined);
  const value = fold !== undefined && args.every(isFolded) ? fold(args, returnType) : undefined;
  if (value !== undefined) {
    const folded = constantNode(shownAt, returnType, value);
    folded.precision = signature.returnPrecision;
    return folded;
  }
  const node = intrinsicNode(shownAt, returnType, intrinsic, args);
  if (context.obeysPrecision) settlePrecision(node, signature);
  const written = checkArguments(context, position, signature, node);
  for (let i = 0; i < written.length; i++) requireAssignable(context, written[i].position, written[i]);
  return isWebGl && makesSpirv && signature.name.startsWith("texelFetch") ? guardFetch(node) : node;
}

/** For the functions whose later arguments, such as a count of bits, have no say in the precision. */
const DECIDING_ARGUMENTS: ReadonlyMap<string, number> = new Map([
  ["bitfieldExtract", 1],
  ["bitfieldInsert", 2],
  ["interpolateAtOffset", 1],
  ["interpolateAtSample", 1],
]);

const TEXEL_ACCESSES: ReadonlySet<string> = new Set([
  "imageLoad",
  "imageStore",
  "imageLoadLod",
  "imageStoreLod",
  "fragmentFetch",
  "fragmentMaskFetch",
]);

/** GLSL ES 3.20, 4.7.3 and the start of chapter 8. */
function settlePrecision(node: IntrinsicNode, { parameters, returnPrecision }: BuiltInSignature): void {
  const { args, intrinsic } = node;
  let operation = Precision.None;
  const count = DECIDING_ARGUMENTS.get(intrinsic.name) ?? parameters.length;
  for (let i = 0; i < count; i++) operation = Math.max(operation, args[i].precision, parameters[i].precision);
  propagatePrecision(node, operation);
  node.operationPrecision = operation;
  const { name, lowering } = intrinsic;
  const takesSampler = count > 0 && args[0].type.kind === TypeKind.Sampler;
  if (takesSampler && (lowering.form === "texture" || TEXEL_ACCESSES.has(name) || name.startsWith("textureGather"))) {
    node.precision = args[0].precision;
  } else {
    node.precision = node.type.basic === Basic.Bool ? Precision.None : returnPrecision || operation;
  }
}
