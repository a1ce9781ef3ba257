// Functions whose instruction depends on the shapes of their arguments, and the dot products of integers.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isSigned, traits } from "../../../core/types/basic.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Op, PackedVectorFormat, Std450 } from "../../../spirv/generated/enums.ts";
import { dotProduct, widenTo } from "../code/composites.ts";
import { binaryOperation } from "../code/operators.ts";
import { type Emitter, STANDARD_SET } from "../state/emitter.ts";
import { mark, marksOf } from "../state/marks.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const arithmeticRules: Rules = {
  mod: (e, node) => asOperator(e, node, Operator.Modulo),
  matrixCompMult: (e, node) => asOperator(e, node, Operator.Multiply),
  dot,
  mix,
  transpose,
};

function asOperator(e: Emitter, node: IntrinsicNode, operator: Operator): Id {
  const [left, right] = emitArguments(e, node);
  return binaryOperation(e, operator, node.type.basic, resultType(e, node), left, right, marksOf(node));
}

function dot(e: Emitter, node: IntrinsicNode): Id {
  if (node.type.basic === Basic.BFloat16) e.builder.require(Capability.BFloat16DotProductKHR);
  if (node.args[0].type.size === 1 && node.args[0].type.kind !== TypeKind.Extended)
    return asOperator(e, node, Operator.Multiply);
  const [left, right] = emitArguments(e, node);
  return dotProduct(e, resultType(e, node), left, right, marksOf(node));
}

function mix(e: Emitter, node: IntrinsicNode): Id {
  const [x, y, given] = emitArguments(e, node);
  const type = resultType(e, node);
  const marks = marksOf(node);
  const weight = widenTo(e, given, type, marks);
  if (node.args[2].type.basic === Basic.Bool) return mark(e, e.code.value(Op.Select, type, [weight, y, x]), marks);
  return mark(e, e.code.extended(STANDARD_SET, Std450.FMix, type, [x, y, weight]), marks);
}

function transpose(e: Emitter, node: IntrinsicNode): Id {
  const [matrix] = emitArguments(e, node);
  const type = resultType(e, node);
  if (e.parts.plainMatrices && type.op !== Op.TypeMatrix)
    return e.parts.plainMatrices.transpose(e, type, matrix, marksOf(node));
  return mark(e, e.code.unary(Op.Transpose, type, matrix), marksOf(node));
}

export const dotProductRules: Rules = {
  integerDot: integerDotProduct,
  dotAccSat: integerDotProduct,
  dotPacked4x8: integerDotProduct,
  dotPacked4x8AccSat: integerDotProduct,
};

/** By how many of the factors are signed. */
const PRODUCTS = [Op.UDot, Op.SUDot, Op.SDot];
const ACCUMULATIONS = [Op.UDotAccSat, Op.SUDotAccSat, Op.SDotAccSat];

function integerDotProduct(e: Emitter, node: IntrinsicNode): Id {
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
