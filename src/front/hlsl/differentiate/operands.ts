// Taking checked code apart, and putting it together again with other operands.

import type { Position } from "../../../core/source/sources.ts";
import type { Context } from "../check/context.ts";
import { partTypesOf } from "../check/lists.ts";
import { compositeExpr, convertExpr, type Expr, Form, indexExpr, intExpr, type Stmt } from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { componentOf, Kind, type Ty } from "../program/terms.ts";
import { partExpr } from "../specialize/differentials.ts";
import { NONE } from "../syntax/nodes.ts";

/** In the order of evaluation. */
export function operandsIn(node: Stmt): readonly Expr[] {
  switch (node.kind) {
    case Form.Member:
    case Form.Swizzle:
    case Form.Dereference:
      return [node.base];
    case Form.Index:
      return node.selector ? [node.base, node.index, node.selector] : [node.base, node.index];
    case Form.Unary:
    case Form.Convert:
      return [node.operand];
    case Form.Binary:
      return [node.left, node.right];
    case Form.Conditional:
      return [node.condition, node.whenTrue, node.whenFalse];
    case Form.Call:
      return node.self ? [node.self, ...node.args] : node.args;
    case Form.Declare:
      return node.values.filter((each) => each !== undefined);
    default:
      return "args" in node ? node.args : NONE;
  }
}

export function withOperands<Of extends Stmt>(node: Of, operands: readonly Expr[]): Of {
  const [first, second, third] = operands;
  switch (node.kind) {
    case Form.Member:
    case Form.Swizzle:
    case Form.Dereference:
      return { ...node, base: first };
    case Form.Index:
      return { ...node, base: first, index: second, selector: third };
    case Form.Unary:
    case Form.Convert:
      return { ...node, operand: first };
    case Form.Binary:
      return { ...node, left: first, right: second };
    case Form.Conditional:
      return { ...node, condition: first, whenTrue: second, whenFalse: third };
    case Form.Call:
      return node.self ? { ...node, self: first, args: operands.slice(1) } : { ...node, args: operands };
    case Form.Declare:
      return first ? { ...node, values: operands } : node;
    default:
      return "args" in node ? { ...node, args: operands } : node;
  }
}

export function mapOperands(node: Expr, map: (operand: Expr, index: number) => Expr): Expr {
  const operands = operandsIn(node);
  const mapped = operands.map(map);
  return mapped.every((each, i) => each === operands[i]) ? node : withOperands(node, mapped);
}

export function mapVariables(node: Expr, map: (variable: VariableDecl) => Expr | undefined): Expr {
  if (node.kind === Form.Variable) return map(node.variable) ?? node;
  return mapOperands(node, (each) => mapVariables(each, map));
}

export function variablesIn(node: Expr, into: VariableDecl[] = []): VariableDecl[] {
  if (node.kind === Form.Variable) into.push(node.variable);
  for (const each of operandsIn(node)) variablesIn(each, into);
  return into;
}

/** Of a vector or a matrix. In a matrix, a component is 4 times its row, plus its column. */
export function swizzleExpr({ terms }: Context, base: Expr, components: readonly number[]): Expr {
  const component = componentOf(base.type);
  const type =
    components.length === 1
      ? component
      : terms.make(Kind.Vector, undefined, [component, terms.constant(components.length)]);
  return { kind: Form.Swizzle, position: base.position, type, base, components };
}

/** Its scalars, or whatever else has no parts, in order. */
export function leavesOf(cx: Context, whole: Expr): Expr[] {
  const { position, type } = whole;
  if (type.kind > Kind.Pack || type.kind === Kind.Scalar) return [whole];
  return partTypesOf(cx, type).flatMap((part, i) => {
    if (type.kind === Kind.Vector) return swizzleExpr(cx, whole, [i]);
    return leavesOf(
      cx,
      type.kind === Kind.Matrix ? indexExpr(position, part, whole, intExpr(position, i)) : partExpr(whole, part, i),
    );
  });
}

/** `next` gives each leaf in turn. */
export function fromLeaves(cx: Context, position: Position, type: Ty, next: () => Expr): Expr {
  if (type.kind > Kind.Pack || type.kind === Kind.Scalar) return convertExpr(next(), type);
  const parts = partTypesOf(cx, type).map((each) => fromLeaves(cx, position, each, next));
  return compositeExpr(type.numeric ? Form.Construct : Form.Aggregate, position, type, parts);
}
