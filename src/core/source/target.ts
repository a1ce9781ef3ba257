// What a shader is compiled for.

import { SpirvVersion } from "../../spirv/version.ts";

export { SpirvVersion };

export interface Target {
  /** Whose rules the source follows. With "none" it is GLSL for a driver's own compiler: checked, never emitted. */
  readonly client: "none" | "vulkan" | "opengl";
  /** The N of Vulkan 1.N; 0 for other clients. */
  readonly vulkanMinor: number;
  readonly spirv: SpirvVersion;
  /** The value of the `VULKAN` or `GL_SPIRV` macro. */
  readonly semanticsVersion: number;
}

export const NO_TARGET: Target = { client: "none", vulkanMinor: 0, spirv: SpirvVersion.None, semanticsVersion: 0 };
