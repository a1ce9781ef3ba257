// Conversions between basic types. Which are implicit is for each language to say.

import { constantNode, unaryNode } from "../tree/build.ts";
import { type Expression, NodeKind } from "../tree/nodes.ts";
import { Operator } from "../tree/operators.ts";
import { Basic, isFloating, isIntegral, isSigned, traits } from "../types/basic.ts";
import type { Scalar } from "../types/constant.ts";
import { isLongVector, sameShape, withComponent } from "../types/extended.ts";
import { isSpecConstant } from "../types/qualifier.ts";
import { isNumeric, sameType } from "../types/queries.ts";
import { type Type, TypeKind, withBasic } from "../types/type.ts";
import { markSpecConstant } from "./constness.ts";
import { convertScalar } from "./fold-scalars.ts";

export interface ConversionRules {
  /** Whether one basic type becomes another without being asked to. The two are never the same. */
  converts(from: Basic, to: Basic): boolean;
}

/** Converts a scalar, matrix, vector or long vector to another basic type, keeping its shape. Anything else stays as it is. */
export function convertBasic(node: Expression, to: Basic): Expression {
  return isNumeric(node.type) || isLongVector(node.type) ? convertComponents(node, to) : node;
}

/** The same, and for a cooperative vector too, which only a constructor converts. */
export function convertComponents(node: Expression, to: Basic): Expression {
  const from = node.type.basic;
  if (from === to) return node;
  if (!isNumeric(node.type) && node.type.kind !== TypeKind.Extended) return node;
  const type = isNumeric(node.type) ? withBasic(node.type, to) : withComponent(node.type, to);
  if (node.kind === NodeKind.Constant) {
    const value: Scalar[] = [];
    for (let i = 0; i < node.value.length; i++) value.push(convertScalar(node.value[i], from, to));
    return constantNode(node.position, type, value);
  }
  const conversion = unaryNode(node.position, type, Operator.Convert, node);
  // A shader's specialization constants cannot cross between floats and integers.
  if (isSpecConstant(node.qualifier) && isFloating(from) === isFloating(to)) markSpecConstant(conversion);
  return conversion;
}

export function isConvertible(rules: ConversionRules, from: Type, to: Type): boolean {
  if (!isNumeric(from) || !isNumeric(to)) {
    if (!isLongVector(from) && !isLongVector(to)) return sameType(from, to);
    return sameShape(from, to) && (from.basic === to.basic || rules.converts(from.basic, to.basic));
  }
  return from === to || (from.size === to.size && from.columns === to.columns && rules.converts(from.basic, to.basic));
}

/** The node as a value of the type, by an implicit conversion if need be; undefined if there is none. */
export function convertImplicitly(rules: ConversionRules, node: Expression, to: Type): Expression | undefined {
  if (node.type === to) return node;
  return isConvertible(rules, node.type, to) ? convertBasic(node, to.basic) : undefined;
}

const FLOATS_WIDEST_FIRST = [Basic.Double, Basic.Float, Basic.Float16];

/** The type that the two operands of an operator are both converted to. */
export function commonBasic(rules: ConversionRules, a: Basic, b: Basic): Basic | undefined {
  if (a === b) return a;
  for (const float of FLOATS_WIDEST_FIRST) {
    if ((a === float && rules.converts(b, a)) || (b === float && rules.converts(a, b))) return float;
  }
  if (!isIntegral(a) || !isIntegral(b) || !(rules.converts(a, b) || rules.converts(b, a))) return undefined;
  if (traits[a].bits === traits[b].bits) return isSigned(a) ? b : a;
  return traits[a].bits > traits[b].bits ? a : b;
}
