// Walking the tree, without recursion.

import { type Node, NodeKind } from "./nodes.ts";

/** The children in source order. A part that is left out, such as a missing `else`, is undefined. */
export function childrenOf(node: Node): readonly (Node | undefined)[] {
  switch (node.kind) {
    case NodeKind.Constant:
    case NodeKind.Variable:
      return [];
    case NodeKind.Index:
      return [node.base, node.index];
    case NodeKind.Member:
    case NodeKind.Swizzle:
      return [node.base];
    case NodeKind.Unary:
      return [node.operand];
    case NodeKind.Binary:
    case NodeKind.Assign:
      return [node.left, node.right];
    case NodeKind.Conditional:
    case NodeKind.If:
      return [node.condition, node.whenTrue, node.whenFalse];
    case NodeKind.Construct:
    case NodeKind.Call:
    case NodeKind.Intrinsic:
      return node.args;
    case NodeKind.Compound:
      return node.steps;
    case NodeKind.Sequence:
      return node.statements;
    case NodeKind.Switch:
      return [node.selector, node.body];
    case NodeKind.Case:
      return [node.label];
    case NodeKind.Loop:
      return [node.condition, node.body, node.step];
    case NodeKind.Jump:
      return [node.value];
    case NodeKind.Function:
      return [node.body];
  }
}

/** Visits each node before its children. Returning false from `visit` skips them. */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (visit(node) === false) continue;
    const children = childrenOf(node);
    for (let i = children.length - 1; i >= 0; i--) {
      const child = children[i];
      if (child !== undefined) pending.push(child);
    }
  }
}
