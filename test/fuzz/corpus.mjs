// The shaders that the fuzzer starts from: the examples, and those that the tests spell out.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SHADER_FILE = /\.(vert|tesc|tese|geom|frag|comp|hlsl|slang|wgsl)$/;
const LONGEST = 6000;

function filesIn(folder, pattern) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => ({ path: name, source: readFileSync(join(folder, name), "utf8") }));
}

/** A test's shader has no file name to show its language and stage, so they are guessed. */
function shadersOfTest({ source }) {
  const strings = [...source.matchAll(/`([^`]*)`|"((?:[^"\\\n]|\\.)*)"/g)].map((match) => match[1] ?? match[2]);
  return strings
    .filter((text) => /\bmain\(|#define|\bfn \w+\(/.test(text))
    .map((text) => text.replaceAll("\\n", "\n").replace(/\$\{[^}]*\}/g, ""))
    .map((text) => {
      if (/\bfn \w+\(/.test(text)) return { path: "test.wgsl", source: text };
      const isHlsl = /\bfloat[2-4]|SV_|numthreads/.test(text);
      const stage = /local_size|numthreads/.test(text) ? "comp" : /gl_Position|POSITION/.test(text) ? "vert" : "frag";
      const source = isHlsl || text.includes("#version") ? text : `#version 450\n${text}`;
      return { path: `test.${stage}${isHlsl ? ".hlsl" : ""}`, source };
    });
}

/** With folders, the shaders in those take the place of the project's own. */
export function corpus(folders = []) {
  const own = () => [
    ...filesIn(join(ROOT, "examples"), SHADER_FILE),
    ...filesIn(join(ROOT, "test/wgsl-source/shaders"), SHADER_FILE),
    ...filesIn(join(ROOT, "test"), /\.test\.ts$/).flatMap(shadersOfTest),
  ];
  const shaders = folders.length > 0 ? folders.flatMap((folder) => filesIn(folder, SHADER_FILE)) : own();
  return shaders.filter(({ source }) => source.length <= LONGEST);
}
