// The value of one checked expression, from the values of its operands.

import { type Call, type Expression, ExpressionKind } from "../model/syntax.ts";
import { Kind, type Type } from "../model/types.ts";
import { partsOf, type Value, zeroValue } from "../model/values.ts";
import { foldOf } from "./builtins.ts";
import { convertValue, fault } from "./numbers.ts";
import { evaluateBinary, evaluateUnary } from "./operators.ts";

export type Valuation = (operand: Expression) => Value;

/** Throws an `EvaluationFault` if it has none. A literal or an identifier is the business of `operandValue`. */
export function evaluate(node: Expression, operandValue: Valuation): Value {
  switch (node.kind) {
    case ExpressionKind.Unary:
      return evaluateUnary(node.operator, node.type.scalar, operandValue(node.left));
    case ExpressionKind.Binary: {
      const { left, right } = node;
      return evaluateBinary(node.operator, left.type, right.type, operandValue(left), operandValue(right));
    }
    case ExpressionKind.Index: {
      const index = Number(operandValue(node.right));
      return partsOf(operandValue(node.left))[index] ?? fault(`the index ${index} is out of range`);
    }
    case ExpressionKind.Member: {
      const parts = partsOf(operandValue(node.left));
      return node.parts.length === 1 ? parts[node.parts[0]] : node.parts.map((index) => parts[index]);
    }
    case ExpressionKind.Call:
      return evaluateCall(node, node.args.map(operandValue));
    default:
      return operandValue(node);
  }
}

function evaluateCall({ overload, args, type }: Call, values: readonly Value[]): Value {
  const fold = overload && foldOf(overload.builtIn.name);
  if (fold !== undefined) return fold(values, args[0].type.scalar, type);
  if (values.length === 0) return zeroValue(type);
  if (type.kind === Kind.Array || type.kind === Kind.Struct) return values;
  if (values.length === 1 && args[0].type.kind === type.kind) return convertValue(values[0], args[0].type, type);
  return assemble(type, values);
}

/** A vector from one scalar or from scalars and vectors, or a matrix from columns or scalars. */
function assemble({ kind, count, element }: Type, values: readonly Value[]): Value {
  if (values.length === count) return values;
  const parts: Value[] = [];
  if (kind === Kind.Matrix) {
    for (let i = 0; i < values.length; i += element.count) parts.push(values.slice(i, i + element.count));
  } else if (values.length === 1) {
    for (let i = 0; i < count; i++) parts.push(values[0]);
  } else {
    for (const value of values) {
      if (typeof value === "object") parts.push(...value);
      else parts.push(value);
    }
  }
  return parts;
}
