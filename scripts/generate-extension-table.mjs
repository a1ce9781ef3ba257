// Writes the table of extensions in docs/glsl.md from the compiler's own data.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = new URL("..", import.meta.url);
const PAGE = new URL("docs/glsl.md", root);
const HEADER = "| extension | macro in desktop GLSL | macro in GLSL ES | needs | turns on |";

const contents = `
  export { extensions } from "./src/front/glsl/language/extensions.ts";
  export { extensionRules } from "./src/front/glsl/directives/extension.ts";`;
const stdin = { contents, resolveDir: fileURLToPath(root) };
const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
const { extensions, extensionRules } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

function needsOf({ needs = {}, spirv = needs.spirv, excludes }) {
  const parts = [
    needs.desktop && `GLSL ${needs.desktop}`,
    needs.es && `ES ${needs.es}`,
    needs.target === "not-spirv" && "no SPIR-V",
    spirv && `SPIR-V 1.${(spirv >> 8) & 0xff}`,
    excludes && `not \`${excludes}\``,
  ];
  return parts.filter(Boolean).join(", ");
}

function rowOf(name) {
  const { desktop = "", es = "" } = extensions[name];
  const rules = extensionRules[name] ?? {};
  const implied = (rules.implies ?? []).map((each) => `\`${each}\``).join(", ");
  return `| \`${name}\` | ${desktop} | ${es} | ${needsOf(rules)} | ${implied} |`;
}

const [prose] = readFileSync(PAGE, "utf8").split(HEADER);
const rows = Object.keys(extensions).sort().map(rowOf);
writeFileSync(PAGE, `${prose}${[HEADER, "|---|---|---|---|---|", ...rows].join("\n")}\n`);
