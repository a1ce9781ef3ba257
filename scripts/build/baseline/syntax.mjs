// Reads and rewrites the syntax tree of a module.

/** In the order of the text. A word that stands for two nodes, as in `{ a }` or `export { a }`, is given once. */
export function childrenOf(node) {
  if (node.shorthand) return [node.value];
  if (/Specifier$/.test(node.type)) return [node.local];
  const children = Object.values(node).flat();
  return children.filter((child) => typeof child?.start === "number").sort((a, b) => a.start - b.start);
}

/**
 * Gives a function from a node of `text` to its new text. `rules` has a function of `(node, parent, print)` for some
 * types of node, which gives undefined to leave one as it is.
 */
export function rewriting(text, rules) {
  const print = (node, parent) => rules[node.type]?.(node, parent, print) ?? printAround(node);
  const printAround = (node) => {
    let printed = "";
    let copied = node.start;
    for (const child of childrenOf(node)) {
      printed += text.slice(copied, child.start) + print(child, node);
      copied = child.end;
    }
    return printed + text.slice(copied, node.end);
  };
  return print;
}
