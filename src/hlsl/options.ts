// What the HLSL front end is told.

import type { PreprocessOptions } from "../preprocess/host.ts";
import type { Stage } from "../source/stage.ts";
import type { Target } from "../source/target.ts";

/** What only HLSL has. Each may be left out. */
export interface HlslSettings {
  /** `half` and the `min16` types are 16 bits wide, and not 32 with a lower precision. */
  readonly has16BitTypes?: boolean;
  /** Reads `sampler2D`, `tex2D` and the semantics `POSITION`, `COLOR` and `VPOS` as DirectX 9 did. */
  readonly isDirectX9?: boolean;
  /** Makes a variable of each element of a uniform array of textures or samplers. */
  readonly flattensUniformArrays?: boolean;
  /** Negates the y of the position that is written. */
  readonly invertsY?: boolean;
  /** Gives a pixel shader's `SV_Position` the w of Direct3D, which is the reciprocal of Vulkan's. */
  readonly hasDirectXPositionW?: boolean;
  /** See `Module.mimicsGlslang`. */
  readonly mimicsGlslang?: boolean;
  /** Gives `RWTexture`s and `RWBuffer`s no format. */
  readonly omitsImageFormats?: boolean;
}

export interface HlslOptions extends PreprocessOptions, HlslSettings {
  readonly stage: Stage;
  readonly target: Target;
  /** The name that the entry point gets. */
  readonly entryPoint: string;
  /** The name that it has in the source. */
  readonly sourceEntryPoint: string;
  /** See `GlslOptions.onError`. */
  readonly onError: "stop" | "cascade" | "recover";
}
