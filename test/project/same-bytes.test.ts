// The source, the built library and the built command are one compiler: each gives the same output for the same input.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as built from "shadewright";
import * as builtGlsl from "shadewright/glsl";
import { glsl as builtToGlsl } from "shadewright/to-glsl";
import { hlsl as builtToHlsl } from "shadewright/to-hlsl";
import { metal as builtToMetal } from "shadewright/to-metal";
import { wgsl as builtWgsl } from "shadewright/wgsl";
import { expect, test } from "vitest";
import * as source from "../../src/api/index.ts";
import { glsl } from "../../src/api/targets/glsl.ts";
import { hlsl } from "../../src/api/targets/hlsl.ts";
import { metal } from "../../src/api/targets/metal.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { inFolder } from "../support.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const filesIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => /\.(vert|frag|comp|hlsl|slang)$/.test(name))
    .map((name) => join(root, folder, name));
const GLSL = filesIn("test/wgsl/shaders");
// sunlight.slang is a module, with no entry point.
const ALL = [...filesIn("examples"), ...filesIn("examples/engine"), ...GLSL].filter(
  (path) => !path.endsWith("sunlight.slang"),
);
const INCLUDE = join(root, "examples/include");

function include(name, from) {
  const folder = [dirname(from), INCLUDE].find((each) => readdirSync(each).includes(name.split("/")[0]));
  return folder && { path: join(folder, name), source: readFileSync(join(folder, name)) };
}

function compiled(library, path, options) {
  const result = library.compile(readFileSync(path), { path, include, target: "vulkan1.3", ...options });
  expect(result.ok, `${path}: ${result.diagnostics[0]?.message}`).toBe(true);
  return Buffer.from(
    result[options?.output?.language]?.code ??
      new Uint8Array(result.spirv.buffer, result.spirv.byteOffset, result.spirv.byteLength),
  );
}

/** The outputs of one run of the built command, in the order of the paths. */
function fromCommand(paths, flags, suffix) {
  return inFolder({}, (cwd) => {
    const words = ["compile", ...paths, "--out-dir", ".", "-I", INCLUDE, "--target", "vulkan1.3", "-j", "1", ...flags];
    const env = { ...process.env, SHADEWRIGHT_NO_CACHE: "1" };
    const { status, stderr } = spawnSync(process.execPath, [join(root, "dist/bin.cjs"), ...words], { cwd, env });
    expect(status, String(stderr)).toBe(0);
    return paths.map((path) => readFileSync(join(cwd, basename(path) + suffix)));
  });
}

test.each([
  ["as it is", ALL, [], {}],
  ["for speed", ALL, ["-O"], { optimize: "performance" }],
  ["for size", ALL, ["-Os"], { optimize: "size" }],
  ["as WGSL", GLSL, ["--to", "wgsl"], { output: wgsl() }, { output: builtWgsl() }],
  ["as GLSL", GLSL, ["--to", "glsl"], { output: glsl() }, { output: builtToGlsl() }],
  ["as HLSL", GLSL, ["--to", "hlsl"], { output: hlsl() }, { output: builtToHlsl() }],
  ["as Metal", GLSL, ["--to", "metal"], { output: metal() }, { output: builtToMetal() }],
])("a shader compiled %s", (_, paths, flags, options, builtOptions = options) => {
  const outputs = fromCommand(paths, flags, `.${options.output?.language ?? "spv"}`);
  for (const [i, path] of paths.entries()) {
    const expected = compiled(source, path, options);
    expect(compiled(built, path, builtOptions).equals(expected), `the library, for ${path}`).toBe(true);
    expect(outputs[i].equals(expected), `the command, for ${path}`).toBe(true);
  }
});

test("shadewright/glsl is that compiler too", () => {
  for (const path of GLSL) expect(compiled(builtGlsl, path).equals(compiled(source, path)), path).toBe(true);
});
