// The typed tree as indented text.

import { type Tree, walk } from "../../../src/api/index.ts";

/** A long chain of operators is as deep as it is long. */
const DEEPEST_INDENT = 40;

export function treeText(shader: Tree.Shader): string {
  const depths = new Map<unknown, number>();
  const lines: string[] = [];
  walk(shader, (node, parent) => {
    const depth = (depths.get(parent) ?? -1) + 1;
    depths.set(node, depth);
    const words = [
      node.kind,
      "name" in node && node.name,
      "operator" in node && node.operator,
      "values" in node && node.values.join(", "),
      "components" in node && node.components.map((index) => "xyzw"[index]).join(""),
      "type" in node && `: ${node.type.name}`,
    ];
    lines.push("  ".repeat(Math.min(depth, DEEPEST_INDENT)) + words.filter(Boolean).join(" "));
  });
  return lines.join("\n");
}
