// Walking the tree, without recursion.

import { type Node, NodeKind } from "./nodes.ts";

/** The children in source order. A part that is left out, such as a missing `else`, is undefined. */
export function childrenOf(node: Node): readonly (Node | undefined)[] {
  const children: (Node | undefined)[] = [];
  pushChildren(node, children);
  return children.reverse();
}

/** Visits each node before its children. Returning false from `visit` skips them. */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  const pending: (Node | undefined)[] = [root];
  while (pending.length > 0) {
    const node = pending.pop();
    if (node !== undefined && visit(node) !== false) pushChildren(node, pending);
  }
}

/** Whether the test holds for the root or a node below it. */
export function anyNode(root: Node, test: (node: Node) => boolean): boolean {
  let isFound = false;
  walk(root, (node) => {
    isFound ||= test(node);
    return !isFound;
  });
  return isFound;
}

/** The last first. */
function pushChildren(node: Node, stack: (Node | undefined)[]): unknown {
  switch (node.kind) {
    case NodeKind.Constant:
    case NodeKind.Variable:
      return;
    case NodeKind.Index:
      return stack.push(node.index, node.base);
    case NodeKind.Member:
    case NodeKind.Swizzle:
      return stack.push(node.base);
    case NodeKind.Unary:
      return stack.push(node.operand);
    case NodeKind.Binary:
    case NodeKind.Assign:
      return stack.push(node.right, node.left);
    case NodeKind.Conditional:
    case NodeKind.If:
      return stack.push(node.whenFalse, node.whenTrue, node.condition);
    case NodeKind.Construct:
    case NodeKind.Call:
    case NodeKind.Intrinsic:
      return pushBackwards(node.args, stack);
    case NodeKind.Compound:
      return pushBackwards(node.steps, stack);
    case NodeKind.Sequence:
      return pushBackwards(node.statements, stack);
    case NodeKind.Switch:
      return stack.push(node.body, node.selector);
    case NodeKind.Case:
      return stack.push(node.label);
    case NodeKind.Loop:
      return stack.push(node.step, node.body, node.condition);
    case NodeKind.Jump:
      return stack.push(node.value);
    case NodeKind.Function:
      return stack.push(node.body);
  }
}

function pushBackwards(nodes: readonly Node[], stack: (Node | undefined)[]): void {
  for (let i = nodes.length - 1; i >= 0; i--) stack.push(nodes[i]);
}
