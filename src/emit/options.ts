// What the emitter is told.

export interface EmitOptions {
  /** The generator word of the module's header. */
  readonly generator: number;
  /** How the shader was compiled, as in "client vulkan100". Only `recordsProcesses` puts them in the module. */
  readonly processes?: readonly string[];
  /** Writes `OpModuleProcessed`, from SPIR-V 1.1 on. glslang does so only with debug information. */
  readonly recordsProcesses?: boolean;
  /** `min`, `max` and `clamp` give the other operand when one is NaN. */
  readonly nanClamp?: boolean;
  /** Puts an `OpLine` before the code from each place, whose line is the `Position`. It is for the optimizer alone. */
  readonly marksPositions?: boolean;
}
