// Dot products of integers: GL_EXT_integer_dot_product.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { isSigned, traits } from "../../../core/types/basic.ts";
import type { Type } from "../../../core/types/type.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Op, PackedVectorFormat } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const dotProductRules: Rules = {
  integerDot: dotProduct,
  dotAccSat: dotProduct,
  dotPacked4x8: dotProduct,
  dotPacked4x8AccSat: dotProduct,
};

/** By how many of the factors are signed. */
const PRODUCTS = [Op.UDot, Op.SUDot, Op.SDot];
const ACCUMULATIONS = [Op.UDotAccSat, Op.SUDotAccSat, Op.SDotAccSat];

function dotProduct(e: Emitter, node: IntrinsicNode): Id {
  const [left, right] = node.args.map(({ type }) => type);
  const args = emitArguments(e, node);
  const signedCount = Number(isSigned(left.basic)) + Number(isSigned(right.basic));
  // Of mixed factors, the instruction takes the signed one first.
  if (signedCount === 1 && isSigned(right.basic)) [args[0], args[1]] = [args[1], args[0]];
  e.require({ capabilities: [Capability.DotProduct, inputCapability(left)], extension: "SPV_KHR_integer_dot_product" });
  const op = (args.length > 2 ? ACCUMULATIONS : PRODUCTS)[signedCount];
  const format = left.size === 1 ? [PackedVectorFormat.PackedVectorFormat4x8Bit] : [];
  return e.code.value(op, resultType(e, node), args, format);
}

function inputCapability({ basic, size }: Type): Capability {
  if (size === 1) return Capability.DotProductInput4x8BitPacked;
  return size === 4 && traits[basic].bits === 8 ? Capability.DotProductInput4x8Bit : Capability.DotProductInputAll;
}
