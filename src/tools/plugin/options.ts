// The options of the bundler plugin. What the command and the editor need too is in the project file.

import type { CompileOptions } from "../../api/index.ts";
import type { WgslOptions } from "../../api/webgpu/wgsl.ts";

export const OUTPUTS = ["glsl", "spirv", "wgsl"] as const;
export type Output = (typeof OUTPUTS)[number];

export interface PluginOptions {
  /** What an import without `?glsl`, `?spirv` or `?wgsl` gives; "glsl" if left out. */
  readonly output?: Output | undefined;
  /** Macros for this build, over those of the project file. */
  readonly defines?: CompileOptions["defines"];
  /** For SPIR-V and WGSL. */
  readonly optimize?: CompileOptions["optimize"];
  readonly wgsl?: WgslOptions | undefined;
}

const NAMES = ["output", "defines", "optimize", "wgsl"];

/** The library checks the values that are passed on to it. */
export function checkOptions(options: PluginOptions): void {
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(
      `the plugin has no option '${unknown}'; it has ${NAMES.join(", ")}, and reads shadewright.json`,
    );
  }
  if (!OUTPUTS.includes(options.output ?? "glsl")) {
    throw new TypeError(`the option 'output' must be one of ${OUTPUTS.join(", ")}`);
  }
}
