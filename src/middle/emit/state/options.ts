// What the emitter is told.

import type { SourceFile } from "../../../core/source/sources.ts";
import type { DebugInfo, Emitter } from "./emitter.ts";

export interface EmitOptions {
  /** The generator word of the module's header. */
  readonly generator: number;
  readonly debug?: DebugOptions | undefined;
  /** `min`, `max` and `clamp` give the other operand when one is NaN. */
  readonly nanClamp?: boolean;
  /** From SPIR-V 1.6 on, GLSL's `discard` ends the invocation, and does not make it a helper. */
  readonly discardTerminates?: boolean;
  /** Spares the optimizer what it would drop: the names of locals that are only values, and copies of arguments. */
  readonly isOptimized?: boolean;
  /** Fills the table of positions that goes beside the words. */
  readonly keepsPositions?: boolean;
}

export interface DebugOptions {
  /** `debugInfoFor` of ../debug, which is passed in so that a bundle need not have it. */
  readonly writer: (e: Emitter, options: DebugOptions) => DebugInfo;
  /**
   * "lines" is SPIR-V's own information: the source, and the line of each instruction. "symbols" is
   * NonSemantic.Shader.DebugInfo, which has types, variables and scopes too, and "symbols-and-source" adds the text.
   */
  readonly level: "lines" | "symbols" | "symbols-and-source";
  /** The main file of each unit of the stage. */
  readonly units: readonly SourceFile[];
  /** How the shader was compiled, as in "client vulkan100". */
  readonly processes: readonly string[];
  /** The compiler and its arguments, with which a debugger can compile the shader again. */
  readonly command: readonly string[];
}
