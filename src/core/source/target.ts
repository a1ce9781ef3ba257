// What a shader is compiled for.

/** The word that stands in a module's header. */
export enum SpirvVersion {
  None = 0,
  V1_0 = 0x10000,
  V1_1 = 0x10100,
  V1_2 = 0x10200,
  V1_3 = 0x10300,
  V1_4 = 0x10400,
  V1_5 = 0x10500,
  V1_6 = 0x10600,
}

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
