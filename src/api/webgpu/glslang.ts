// The public module "shadewright/webgpu-glslang", which stands in for the package @webgpu/glslang.

import { Compilation } from "../../driver/compilation.ts";
import { GLSL_ALONE } from "../../driver/parts/glsl.ts";
import { run } from "../../driver/pipeline.ts";
import type { Generation } from "../../driver/request.ts";
import { LineInfo } from "../../middle/emit/debug/lines.ts";
import { publicDiagnostics } from "../diagnostics.ts";
import { checkRequest, GENERATOR } from "../operations.ts";
import { glslOptions, type Library, unitFor } from "../units.ts";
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

const LIBRARY: Library = {
  ...GLSL_ALONE,
  readers: { glsl: glslOptions },
  debugWriter: (e, options) => new LineInfo(e, options),
};

/** `compile` without what this interface cannot ask for. `debug` adds the source and its lines to the module. */
function compileGLSL(source: string, stage: ShaderStage, debug?: boolean, spirvVersion?: SpirvVersion): Uint32Array {
  const unit = unitFor("compile", source, { stage, spirvVersion: spirvVersion || "1.0" }, { library: LIBRARY });
  const compilation = new Compilation(LIBRARY);
  const generation: Generation = {
    emit: { generator: GENERATOR },
    debug: debug ? { level: "lines", command: [], processes: () => [] } : undefined,
    optimization: {},
    legalizes: "none",
  };
  const [product] = run(compilation, { ...checkRequest([unit], false), generation }).products;
  if (product !== undefined) return product.spirv;
  throw failure("GLSL compilation failed", publicDiagnostics(compilation.diagnostics.all, compilation.sources));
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
