// The public module "shadewright/webgpu-glslang", which stands in for the package @webgpu/glslang.

import { compile } from "../operations.ts";
import { failure } from "./failure.ts";

export type { CompileFailure } from "./failure.ts";

export type ShaderStage = "vertex" | "fragment" | "compute";
export type SpirvVersion = "1.0" | "1.1" | "1.2" | "1.3" | "1.4" | "1.5";

export interface ResultZeroCopy {
  readonly data: Uint32Array;
  free(): void;
}

/** Both throw a `CompileFailure` if the shader has errors. */
export interface Glslang {
  compileGLSL(source: string, stage: ShaderStage, debug?: boolean, spirvVersion?: SpirvVersion): Uint32Array;
  compileGLSLZeroCopy(source: string, stage: ShaderStage, debug?: boolean, spirvVersion?: SpirvVersion): ResultZeroCopy;
}

function compileGLSL(source: string, stage: ShaderStage, _debug?: boolean, spirvVersion?: SpirvVersion): Uint32Array {
  const { spirv, diagnostics } = compile(source, { stage, spirvVersion: spirvVersion || "1.0" });
  if (spirv === undefined) throw failure("GLSL compilation failed", diagnostics);
  return spirv;
}

function compileGLSLZeroCopy(...args: Parameters<typeof compileGLSL>): ResultZeroCopy {
  // The words are the garbage collector's to free.
  return { data: compileGLSL(...args), free: () => {} };
}

/** The package gives a promise on the web and the compiler itself in Node, so the result is both. */
export default function glslang(_wasmPath?: string): Glslang & Promise<Glslang> {
  const compiler = { compileGLSL, compileGLSLZeroCopy };
  return Object.assign(Promise.resolve(compiler), compiler);
}
