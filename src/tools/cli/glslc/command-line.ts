// What a command line of glslc asks for. glslc is a driver around glslang, so most of it is what glslang's can say.

import { DEFAULT_RESOURCES, type Resources } from "../../../core/source/resources.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { type CommandLine, emptyCommandLine } from "../glslang/command-line.ts";

/** The flags that hold for the files after them. */
export interface InputSettings {
  stage?: Stage;
  language?: "glsl" | "hlsl";
  entryPoint?: string;
}

export interface Input extends Readonly<InputSettings> {
  readonly path: string;
}

/** Where the work ends. Of two that are asked for, the earlier in this list wins. */
export const PRODUCTS = ["dependencies", "text", "assembly", "objects", "program"] as const;
export type Product = (typeof PRODUCTS)[number];

export const WORD_FORMATS = ["bin", "c", "num"] as const;

export interface GlslcCommandLine {
  readonly common: CommandLine;
  readonly inputs: Input[];
  readonly next: InputSettings;
  product: Product;
  resources: Resources;
  format?: (typeof WORD_FORMATS)[number];
  /** The profile of `-std`; "none" if it gives a version alone. */
  forcedProfile?: string;
  writesDepfile?: boolean;
  dependencyTarget?: string;
  warningsAreErrors?: boolean;
  preservesBindings?: boolean;
}

export function emptyGlslcCommandLine(): GlslcCommandLine {
  const common = emptyCommandLine();
  common.client = "vulkan";
  common.switches.add("cascade").add("desktop");
  return { common, inputs: [], next: {}, product: "program", resources: glslcResources() };
}

/** glslc's limits are lower than glslang's in these, and a shader sees them as `gl_MaxDrawBuffers` and the like. */
export function glslcResources(): Resources {
  return {
    ...DEFAULT_RESOURCES,
    MaxAtomicCounterBufferSize: 32,
    MaxComputeUniformComponents: 512,
    MaxDrawBuffers: 8,
    MaxFragmentAtomicCounterBuffers: 0,
    MaxFragmentUniformComponents: 1024,
    MaxFragmentUniformVectors: 256,
    MaxGeometryUniformComponents: 512,
    MaxGeometryVaryingComponents: 60,
    MaxLights: 8,
    MaxTextureCoords: 8,
    MaxTextureImageUnits: 16,
    MaxTextureUnits: 2,
    MaxVaryingFloats: 60,
    MaxVaryingVectors: 15,
    MaxVertexAttribs: 16,
    MaxVertexTextureImageUnits: 16,
    MaxVertexUniformVectors: 256,
  };
}
