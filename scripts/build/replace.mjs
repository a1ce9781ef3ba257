// Puts other functions in the place of those that some modules export, for all who import them.
import { readFileSync } from "node:fs";
import { relative } from "node:path";

/** Only their functions and classes can then be imported. `valueFor(module, name)` gives an expression for each. */
export function replacing(root, modules, valueFor) {
  return {
    name: "replacing",
    setup(build) {
      build.onResolve({ filter: /\.ts$/ }, ({ path, resolveDir, kind }) => {
        const module = relative(root, `${resolveDir}/${path}`).replaceAll("\\", "/");
        return kind !== "entry-point" && modules.includes(module) ? { path: module, namespace: "replaced" } : undefined;
      });
      build.onLoad({ filter: /./, namespace: "replaced" }, ({ path }) => {
        if (!modules.includes(path)) return undefined;
        const exported = readFileSync(`${root}/${path}`, "utf8").matchAll(/^export (?:function|class) (\w+)/gm);
        const names = new Set([...exported].map(([, name]) => name));
        return {
          contents: [...names].map((name) => `export const ${name} = ${valueFor(path, name)};`).join("\n"),
        };
      });
    },
  };
}

/** The functions of the modules do nothing. */
export function leavingOut(root, modules) {
  return replacing(root, modules, () => "() => undefined");
}
