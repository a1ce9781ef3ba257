// The public module "shadewright/twgsl", which stands in for Babylon.js's WebAssembly build of Tint.

import { failure } from "./failure.ts";
import { spirvToWgsl } from "./wgsl.ts";

export type { CompileFailure } from "./failure.ts";

export interface Twgsl {
  convertSpirV2WGSL(words: Uint32Array, disableUniformityAnalysis?: boolean): string;
}

const UNCHECKED_DERIVATIVES = "diagnostic(off, derivative_uniformity);\n";

/** Throws a `CompileFailure` for what WGSL cannot express. */
export function convertSpirV2WGSL(words: Uint32Array, disableUniformityAnalysis = false): string {
  // An engine has its own way with coordinates, and binds nothing that it does not know of.
  const { wgsl, diagnostics } = spirvToWgsl(words, { correctDepth: false, upperLeftOrigin: true });
  if (wgsl === undefined) throw failure("SPIR-V to WGSL conversion failed", diagnostics);
  const isMissing = disableUniformityAnalysis && !wgsl.code.includes(UNCHECKED_DERIVATIVES);
  return isMissing ? UNCHECKED_DERIVATIVES + wgsl.code : wgsl.code;
}

/** The result can be used at once, or awaited. There is no WebAssembly, so its path is ignored. */
export default function twgsl(_wasmPath?: string): Twgsl & Promise<Twgsl> {
  const translator = { convertSpirV2WGSL };
  return Object.assign(Promise.resolve(translator), translator);
}

// PlayCanvas imports the file by its URL, and then calls the global.
(globalThis as { twgsl?: unknown }).twgsl ??= twgsl;
