// What the GLSL front end is told.

import type { Resources } from "../../../core/source/resources.ts";
import type { Stage } from "../../../core/source/stage.ts";
import type { Target } from "../../../core/source/target.ts";

export interface GlslOptions {
  readonly stage: Stage;
  readonly target: Target;
  readonly resources: Resources;
  /** The name that the entry point gets. */
  readonly entryPoint: string;
  /** The name that it has in the source. */
  readonly sourceEntryPoint: string;
  /**
   * "stop" ends the parse at the first error, and "cascade" at the first syntax error, as glslang does without and
   * with `-C`. "recover" resumes after syntax errors too.
   */
  readonly onError: "stop" | "cascade" | "recover";
  /** Lets some breaches of the specification pass with a warning. */
  readonly relaxedErrors: boolean;
  /** Linking will give locations and bindings to what has none, so their absence is no error. */
  readonly assignsLocations: boolean;
  readonly assignsBindings: boolean;
  /** Allows sets and bindings of any size. */
  readonly relaxedBindingLimits: boolean;
  /** Given, and with Vulkan as the target, it lets through loose uniforms and the rest that only OpenGL has. */
  readonly relaxedVulkan?: RelaxedVulkanOptions;
  /** Without a target, GLSL ES 1.00 and 3.00 are read as WebGL reads them. See webgl.ts. */
  readonly takesWebGl?: boolean;
  /** It has no entry point, and its functions are for other code to call. */
  readonly isLibrary?: boolean;
  /** Blocks that name no packing are packed as HLSL's buffers are. */
  readonly hasHlslOffsets?: boolean;
  /** For a debugger: a local declaration that takes no code leaves a mention of its variable in the tree. */
  readonly keepsDeclarations?: boolean;
}

/** Names and places for the blocks that the compiler makes. */
export interface RelaxedVulkanOptions {
  /** Goes further than glslang, and takes WebGL's and OpenGL's shaders as they are. See check/opengl-source.ts. */
  readonly takesOpenGl?: boolean;
  readonly uniforms?: { readonly name?: string; readonly set?: number; readonly binding?: number };
  /** There is a block for each binding of counters, whose number is added to the name. */
  readonly counters?: { readonly name?: string; readonly set?: number };
  /** By the name of a block, declared or made: the storage that it gets in place of its own. */
  readonly blockStorage?: ReadonlyMap<string, BlockStorage>;
}

export type BlockStorage = "uniform" | "buffer" | "push_constant";
