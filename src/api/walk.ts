// Walking the public tree. It uses no recursion, since a chain of operators is as deep as it is long.

import type { Node } from "./tree.ts";
import { mustBe } from "./validate.ts";

/** Visits each node before its children, in source order. Returning false from `visit` skips the children. */
export function walk(root: Node, visit: (node: Node, parent: Node | null) => unknown): void {
  if (typeof root?.kind !== "string") throw mustBe("'root'", "a node of a tree", root);
  if (typeof visit !== "function") throw mustBe("'visit'", "a function", visit);
  const pending: [Node, Node | null][] = [[root, null]];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [node, parent] = next;
    if (visit(node, parent) === false) continue;
    const children = childrenOf(node);
    for (let i = children.length - 1; i >= 0; i--) {
      const child = children[i];
      if (child !== null) pending.push([child, node]);
    }
  }
}

function childrenOf(node: Node): readonly (Node | null)[] {
  switch (node.kind) {
    case "shader":
      return node.body;
    case "function":
      return [node.body];
    case "block":
    case "compound":
      return node.statements;
    case "if":
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "switch":
      return [node.selector, node.body];
    case "case":
      return [node.label];
    case "loop":
      return node.testsFirst ? [node.condition, node.step, node.body] : [node.body, node.condition];
    case "constant":
    case "variable":
      return [];
    case "index":
      return [node.base, node.index];
    case "member":
    case "swizzle":
      return [node.base];
    case "unary":
    case "convert":
      return [node.operand];
    case "binary":
    case "assign":
      return [node.left, node.right];
    case "construct":
    case "call":
      return node.args;
    default:
      return [node.value];
  }
}
