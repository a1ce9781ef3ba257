// Compiles a random program in every way, and runs each result.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compile, optimize } from "../../src/api/index.ts";
import { inFolder, validationError } from "../support.ts";
import { buffersFor, generate } from "./generator.mjs";
import { runSpirv } from "./harness.ts";

export const hasGlslang = spawnSync("glslang", ["--version"]).status === 0;

function ours(source, options) {
  const { spirv, diagnostics } = compile(source, { stage: "compute", ...options });
  if (spirv === undefined) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join("; "));
  return spirv;
}

function glslangs(source, target) {
  return inFolder({ "a.comp": source }, (cwd) => {
    const { status, stdout, stderr } = spawnSync("glslang", ["-V", "--target-env", target, "a.comp"], { cwd });
    if (status !== 0) throw new Error(`${stdout}${stderr}`);
    return new Uint32Array(new Uint8Array(readFileSync(join(cwd, "comp.spv"))).buffer);
  });
}

/** What went wrong with the program of that seed, a line for each way of compiling it. */
export function differencesFor(seed) {
  const glsl = generate(seed);
  const target = seed % 3 === 0 ? "vulkan1.3" : "vulkan1.0";
  const ways = {
    plain: () => ours(glsl, { target }),
    ...(hasGlslang && { glslang: () => glslangs(glsl, target) }),
    performance: () => ours(glsl, { target, optimize: "performance" }),
    // The driver takes most of the time, so these two take turns.
    ...(seed % 2 === 0
      ? { size: () => ours(glsl, { target, optimize: "size" }) }
      : { hlsl: () => ours(generate(seed, "hlsl"), { target, language: "hlsl" }) }),
    // This inlines functions that already have phis, as another compiler's may.
    ...(seed % 4 === 0 && { twice: () => optimize(ours(glsl, { target, optimize: "size" })) }),
  };
  // Modules that differ in no more than their headers are run once.
  const seen = new Set();
  let expected = "";
  return Object.entries(ways).flatMap(([way, make]) => {
    try {
      const spirv = make();
      const key = spirv.subarray(5).join();
      if (seen.has(key)) return [];
      seen.add(key);
      const complaint = validationError(spirv, target);
      if (complaint !== "") throw new Error(complaint.split("\n")[0]);
      const outputs = runSpirv(spirv, buffersFor(seed))[1].join();
      expected ||= outputs;
      return outputs === expected ? [] : [`seed ${seed}, ${way}: the results differ`];
    } catch (error) {
      return [`seed ${seed}, ${way}: ${error.message}`];
    }
  });
}
