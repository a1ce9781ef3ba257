// Compiles off the page's thread.

import { type CheckOptions, check, compile, disassemble, reflect } from "../../src/api/index.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import type { Job, Outcome, Products } from "./job.ts";
import { treeText } from "./tree.ts";

function perform(job: Job): Outcome {
  const { source, optimize, ...options } = job;
  const start = performance.now();
  const { ok, spirv, diagnostics } = compile(source, { ...options, optimize: optimize || undefined });
  const milliseconds = performance.now() - start;
  if (!ok) return { diagnostics, milliseconds };
  const views = { spirv: disassemble(spirv), wgsl: translate(job), ...describe(source, options) };
  return { diagnostics, milliseconds, products: { bytes: spirv.byteLength, ...views } };
}

function describe(source: string, options: CheckOptions): Pick<Products, "tree" | "reflection"> {
  return { tree: treeText(check(source, options).tree), reflection: reflect(source, options).reflection };
}

/** What WGSL lacks is no mistake in the source, so it is told of in WGSL's place. */
function translate({ source, optimize, ...options }: Job): Products["wgsl"] {
  if (options.target === "opengl") return "WGSL is made from SPIR-V for Vulkan.";
  const result = compile(source, { ...options, optimize: optimize || undefined, output: wgsl() });
  if (result.ok) return result.wgsl;
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  return errors.map(({ line, message }) => `Line ${line}: ${message}`).join("\n");
}

addEventListener("message", ({ data }: MessageEvent<Job>) => postMessage(perform(data)));
