// What the emitter is told.

export interface EmitOptions {
  /** The generator word of the module's header. */
  readonly generator: number;
  /** How the shader was compiled, as in "client vulkan100". Debug information records these. */
  readonly processes?: readonly string[];
}
