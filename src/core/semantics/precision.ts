// Precision: GLSL ES 3.20, 4.7.3. An operation has the highest precision of its operands, and an operand that has
// none, such as a literal, takes it from the operation that uses it.

import { type Expression, NodeKind } from "../tree/nodes.ts";
import { Basic, carriesPrecision } from "../types/basic.ts";
import { Precision } from "../types/qualifier.ts";

/** Gives a precision to a node that has none, and so on down through its operands. */
export function propagatePrecision(root: Expression, precision: Precision): void {
  if (precision === Precision.None) return;
  let node = root;
  while (
    node.precision === Precision.None &&
    (carriesPrecision(node.type.basic) || node.type.basic === Basic.Float16)
  ) {
    node.precision = precision;
    if (node.kind <= NodeKind.Variable) return;
    switch (node.kind) {
      case NodeKind.Binary:
      case NodeKind.Assign:
        propagatePrecision(node.right, precision);
        node = node.left;
        break;
      case NodeKind.Index:
        propagatePrecision(node.index, precision);
        node = node.base;
        break;
      case NodeKind.Swizzle:
        node = node.base;
        break;
      case NodeKind.Unary:
        node = node.operand;
        break;
      case NodeKind.Conditional:
        propagatePrecision(node.whenTrue, precision);
        node = node.whenFalse;
        break;
      case NodeKind.Construct:
      case NodeKind.Call:
      case NodeKind.Intrinsic:
        propagateToAll(node.args, precision);
        return;
      default:
        return;
    }
  }
}

function propagateToAll(nodes: readonly Expression[], precision: Precision): void {
  for (let i = 0; i < nodes.length; i++)
    if (nodes[i].precision === Precision.None) propagatePrecision(nodes[i], precision);
}

/** Gives an operation the higher precision of its two operands, and passes that on to one that has none. */
export function sharePrecision(node: Expression, left: Expression, right: Expression): void {
  if (!carriesPrecision(node.type.basic)) return;
  const first = left.precision;
  const second = right.precision;
  node.precision = first === second ? first : Math.max(first, second);
  if (first === Precision.None) propagatePrecision(left, second);
  else if (second === Precision.None) propagatePrecision(right, first);
}

/** The same for any number of operands. */
export function sharePrecisionAmong(node: Expression, operands: readonly Expression[]): void {
  if (!carriesPrecision(node.type.basic)) return;
  for (let i = 0; i < operands.length; i++)
    if (operands[i].precision > node.precision) node.precision = operands[i].precision;
  propagateToAll(operands, node.precision);
}
