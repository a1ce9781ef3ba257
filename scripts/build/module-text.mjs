// Reads and reshapes the ES modules that esbuild writes, whose exports are one list at the end.

export const EXPORTS = /\bexport\s*\{([^}]*)\};\s*$/;

/** Turns `a as b, c` into `[a, b]` and `[c, c]`. */
export function pairsOf(list) {
  return (list.match(/[^,]+/g) ?? []).map((item) => item.trim().split(/\s+as\s+/)).map(([a, b = a]) => [a, b]);
}

/** Each as `[local, exported]`. */
export function exportsOf(text) {
  return pairsOf(EXPORTS.exec(text)?.[1] ?? "");
}

/**
 * The same module, with its code inside a function. V8 supposes that a module's own variables and functions may be
 * assigned to, but takes a function's for constants, which makes a warm compile about a tenth quicker.
 */
export function insideFunction(text) {
  const exported = exportsOf(text);
  if (exported.length === 0) throw new Error("the module does not end in a list of exports");
  const body = text.replace(EXPORTS, () => `return[${exported.map(([local]) => local)}];`);
  const names = exported.map(([, name]) => `$${name}`);
  const list = exported.map(([, name]) => `$${name} as ${name}`);
  return `const[${names}]=(function(){${body}})();export{${list}};\n`;
}
