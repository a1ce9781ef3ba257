// The shaders that are timed. Each is `{ name, language, stage, entry, source }`.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { compile } from "shadewright";
import { hlsl } from "shadewright/to-hlsl";
import { wgsl } from "shadewright/wgsl";

const STAGES = { ".vert": "vertex", ".frag": "fragment", ".comp": "compute" };
const MATERIAL = readFileSync(new URL("material.frag", import.meta.url), "utf8");

const inGlsl = (name, source) => ({ name, language: "glsl", stage: STAGES[extname(name)], entry: "main", source });

export const TINY = inGlsl(
  "tiny.frag",
  "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n",
);

export const TINY_HLSL = {
  ...inGlsl("tiny.vert", "float4 main(float4 p : POSITION) : SV_Position { return p; }\n"),
  language: "hlsl",
};

/** The material with a copy of its functions for each layer, which gives it the length of an engine's shaders. */
function material(layers) {
  const start = MATERIAL.indexOf("vec3 surfaceNormal()");
  const macros = `#version 450\n#define A ${1 + (layers % 4)}\n#define B 8\n#define C ${(layers + 7) % 16}`;
  const numbers = [...Array(layers).keys()];
  const functions = numbers.map((i) =>
    MATERIAL.slice(start).replace(/\b(surfaceNormal|lit|fresnel|reflected|main)\(/g, `$1${i}(`),
  );
  const calls = numbers.map((i) => `  main${i}();\n  sum += color;\n`).join("");
  const main = `void main() {\n  vec4 sum = vec4(0.0);\n${calls}  color = sum;\n}\n`;
  const head = MATERIAL.slice(0, start).replace("#version 450", macros);
  return inGlsl(`material-${layers}.frag`, [head, ...functions, main].join("\n"));
}

/** Those under the folders or, without any, the project's own. */
export function glslShaders(folders) {
  if (folders.length === 0) return [1, 2, 3, 4, 6, 8, 12, 16, 24].map(material);
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => extname(path) in STAGES)
    .sort()
    .map((path) => inGlsl(path, readFileSync(path, "utf8")));
}

/** Slang reads the HLSL. */
const WRITERS = { hlsl: ["hlsl", hlsl], slang: ["hlsl", hlsl], wgsl: ["wgsl", wgsl] };

/** The same shaders as our back end writes them, less those that it refuses. */
export function translated(shaders, language) {
  const [field, output] = WRITERS[language];
  return shaders.flatMap((shader) => {
    const text = compile(shader.source, { stage: shader.stage, output: output() })[field];
    return text ? { ...shader, language, entry: text.entryPoint, source: text.code } : [];
  });
}
