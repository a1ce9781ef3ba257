// The compilers that are timed. Each has `command`, the process that compiles one shader, and `warm`, which gives the
// milliseconds of each of some rounds over the shaders.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "../dist/index.js";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** By suffix, the stages that all three compilers have, with glslang's number for each. */
export const STAGES = {
  ".vert": { name: "vertex", number: 0 },
  ".frag": { name: "fragment", number: 4 },
  ".comp": { name: "compute", number: 5 },
};

export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const flags = (optimize) => (optimize ? ["-V", "-O"] : ["-V"]);

function inProcess(compileOne) {
  return (shaders, rounds) => Array.from({ length: rounds }, () => milliseconds(() => shaders.forEach(compileOne)));
}

export function shadewright(optimize) {
  return {
    name: "Shadewright",
    command: ({ path }, output) => [
      process.execPath,
      here("../dist/bin.cjs"),
      "glslang",
      ...flags(optimize),
      path,
      "-o",
      output,
    ],
    warm: inProcess(({ source, stage, path }) => {
      if (!compile(source, { stage: stage.name, optimize }).ok) throw new Error(`${path} does not compile`);
    }),
  };
}

export function webAssembly() {
  // See wasm-command.cjs.
  globalThis.fetch = undefined;
  const glslang = createRequire(import.meta.url)("@webgpu/glslang")();
  return {
    name: "@webgpu/glslang",
    command: ({ path, stage }, output) => [process.execPath, here("wasm-command.cjs"), stage.name, path, output],
    warm: inProcess(({ source, stage }) => glslang.compileGLSL(source, stage.name, false)),
  };
}

/** Undefined if there is no glslang on the PATH. It has no `warm` without a C compiler and glslang's library. */
export function native(scratch, optimize) {
  const executable = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "glslang"))
    .find(existsSync);
  if (executable === undefined) return undefined;
  const [headers, libraries] = ["include", "lib"].map((folder) => join(realpathSync(executable), "../..", folder));
  const driver = join(scratch, "native");
  const linking = [`-L${libraries}`, `-Wl,-rpath,${libraries}`, "-lglslang", "-lglslang-default-resource-limits"];
  const isBuilt = spawnSync("cc", ["-O2", `-I${headers}`, here("native.c"), "-o", driver, ...linking]).status === 0;
  const warm = (shaders, rounds) => {
    const args = [
      `${rounds}`,
      optimize ? "1" : "0",
      ...shaders.flatMap(({ stage, path }) => [`${stage.number}`, path]),
    ];
    return execFileSync(driver, args, { encoding: "utf8" }).trim().split("\n").map(Number);
  };
  return {
    name: "glslang",
    command: ({ path }, output) => [executable, ...flags(optimize), path, "-o", output],
    warm: isBuilt ? warm : undefined,
  };
}
