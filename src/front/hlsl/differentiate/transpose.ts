// The backward rule of what only rearranges numbers: constructors, conversions, and a scalar beside a vector.

import { Operator } from "../../../core/tree/operators.ts";
import { elementOfTy } from "../check/access.ts";
import type { Context } from "../check/context.ts";
import { partTypesOf } from "../check/lists.ts";
import { scalarCountOf } from "../check/sizes.ts";
import { compositeExpr, convertExpr, type Expr, Form, indexExpr, intExpr, intrinsicExpr } from "../program/code.ts";
import { componentOf, Kind, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { plus } from "./forward.ts";
import { fromLeaves, leavesOf, operandsIn, swizzleExpr } from "./operands.ts";

/** The share of each operand in the derivative of the result. */
export function sharesOfNumbers(cx: Context, operands: readonly Expr[], derivative: Expr): Expr[] {
  const { position, type } = derivative;
  const [{ type: first }] = operands;
  if (operands.length === 1 && (scalarCountOf(cx, first) === 1 || haveOneShape(cx, first, type)))
    return [narrowedTo(cx, derivative, first)];
  const zero = compositeExpr(Form.Fill, position, componentOf(type), NONE);
  const leaves = leavesOf(cx, derivative);
  const width = type.numeric?.size ?? 1;
  const row = (index: number): Expr => indexExpr(position, elementOfTy(cx, type), derivative, intExpr(position, index));
  let end = 0;
  return operands.map(({ type: own }) => {
    const [start, count] = [end, scalarCountOf(cx, own)];
    end += count;
    const indices = Array.from({ length: count }, (_, i) => start + i);
    if (own.kind === Kind.Vector && count > 1 && end <= leaves.length) {
      if (type.kind === Kind.Vector) return convertExpr(swizzleExpr(cx, derivative, indices), own);
      if (count === width && start % width === 0) return convertExpr(row(start / width), own);
    }
    // A matrix is cut down to its top left corner.
    const columns =
      operands.length === 1 && own.kind === Kind.Matrix && type.kind === Kind.Matrix ? own.numeric?.size : undefined;
    const parts = indices.map((i) =>
      columns === undefined
        ? leaves[i]
        : i % columns < width
          ? leaves[Math.floor(i / columns) * width + (i % columns)]
          : undefined,
    );
    return fromLeaves(cx, position, own, () => parts.shift() ?? zero);
  });
}

function haveOneShape({ terms }: Context, a: Ty, b: Ty): boolean {
  return terms.withComponent(a, componentOf(b)) === b;
}

/** For an operand that has the shape of the derivative, or is one scalar for all its components. */
export function narrowedTo(cx: Context, derivative: Expr, type: Ty): Expr {
  const isSpread = scalarCountOf(cx, type) === 1 && scalarCountOf(cx, derivative.type) > 1;
  return convertExpr(isSpread ? total(cx, derivative) : derivative, type);
}

function total(cx: Context, node: Expr): Expr {
  const { position, type } = node;
  if (type.kind === Kind.Matrix) {
    const rows = partTypesOf(cx, type).map((row, i) => indexExpr(position, row, node, intExpr(position, i)));
    return total(
      cx,
      rows.reduce((a, b) => plus(a, b)),
    );
  }
  const isProduct =
    node.kind === Form.Binary && node.operator === Operator.Multiply && node.left.type === node.right.type;
  const operands = isProduct ? operandsIn(node) : [node, convertExpr(intExpr(position, 1), type)];
  return intrinsicExpr(position, componentOf(type), "dot", operands);
}
