// What the tests of GLSL, HLSL and Metal share: translating a tiny shader, having it judged, and running it.

import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { type CompileOptions, compile } from "../../src/api/index.ts";
import { glsl } from "../../src/api/targets/glsl.ts";
import { hlsl } from "../../src/api/targets/hlsl.ts";
import { metal } from "../../src/api/targets/metal.ts";
import { runSpirv } from "../run/harness.ts";
import { complaintAbout, hasClang, runMetal } from "./metal/clang.mjs";

const hasGlslang = spawnSync("glslang", ["--version"]).status === 0;
const isRequired = Boolean(process.env.SHADEWRIGHT_REQUIRE_TOOLS);

/** A GLSL source without `#version` is read as 450, and its first line is still line 1. */
export function translated(source: string, output, options: CompileOptions = {}) {
  const isBare = (options.language ?? "glsl") === "glsl" && !source.includes("#version");
  return compile(isBare ? `#version 450\n#line 1\n${source}` : source, { stage: "fragment", output, ...options });
}

function succeeded(result) {
  if (result.ok) return result;
  throw new Error(result.diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
}

/** What another compiler holds against the text, if it is there to ask. Ours is asked of HLSL too. */
export function complaintOf(language, { code, version, uses16BitTypes }, stage) {
  if (language === "metal") return hasClang || isRequired ? complaintAbout(code) : "";
  if (language === "hlsl")
    succeeded(compile(code, { language, stage, target: "vulkan1.1", hlsl: { enable16BitTypes: uses16BitTypes } }));
  if (!hasGlslang && !isRequired) return "";
  const suffix = { "tess-control": "tesc", "tess-evaluation": "tese" }[stage] ?? stage.slice(0, 4);
  const forVulkan = ["--target-env", "vulkan1.1", "-o", "/dev/null"];
  const flags = language === "hlsl" ? ["-D", "-e", "main", ...forVulkan] : version === "vulkan" ? forVulkan : [];
  const { status, stdout } = spawnSync("glslang", ["--stdin", "-S", suffix, ...flags], {
    input: code,
    encoding: "utf8",
  });
  return status === 0 ? "" : stdout;
}

/** The back end's result, whose text has been judged. Throws if the shader has an error. */
export function textOf(source: string, output, options: CompileOptions = {}) {
  const text = succeeded(translated(source, output, options))[output.language];
  expect(complaintOf(output.language, text, options.stage ?? "fragment"), text.code).toBe("");
  return text;
}

/** Each runs one workgroup of a compute shader by way of a target. A buffer's place in the list is its binding. */
export const ROUTES = {
  spirv: (source, options, buffers) => runSpirv(succeeded(translated(source, undefined, options)).spirv, buffers),
  glsl(source, options, buffers) {
    const { code } = succeeded(translated(source, glsl({ version: "vulkan" }), options)).glsl;
    return runSpirv(succeeded(compile(code, { stage: "compute", target: "vulkan1.1" })).spirv, buffers);
  },
  hlsl(source, options, buffers) {
    const { code, uses16BitTypes } = succeeded(translated(source, hlsl(), options)).hlsl;
    const settings = { enable16BitTypes: uses16BitTypes, packing: "direct3d" };
    return runSpirv(
      succeeded(compile(code, { language: "hlsl", stage: "compute", target: "vulkan1.1", hlsl: settings })).spirv,
      buffers,
    );
  },
  metal(source, options, buffers) {
    const slots = buffers.map((data, binding) => ({ set: 0, binding, data }));
    const after = runMetal(succeeded(translated(source, metal(), options)).metal, slots);
    return after.map(({ buffer }, i) => new buffers[i].constructor(buffer));
  },
};

/** Metal is left out without clang, unless SHADEWRIGHT_REQUIRE_TOOLS is set. */
export const TARGETS = ["glsl", "hlsl", ...(hasClang || isRequired ? ["metal"] : [])];

export const IO = "layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;";

/** Its body is on line 3. */
export const fragment = (body: string, globals = "") => `${globals}\n${IO} void main() {\n${body}\n}`;
