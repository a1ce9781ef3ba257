// What the HLSL front end is told.

import type { Stage } from "../../core/source/stage.ts";
import type { Target } from "../../core/source/target.ts";
import type { MatrixOrder } from "../../core/types/layout.ts";
import type { PreprocessOptions } from "../preprocess/host.ts";
import type { HlslObserver } from "./observer.ts";

/** Added to the numbers of the registers of one kind, in one space or in all. */
export interface RegisterShift {
  readonly register: "b" | "t" | "u" | "s";
  readonly by: number;
  readonly space?: number;
}

export interface Slot {
  readonly binding: number;
  readonly set: number;
}

/** What only HLSL has. Each may be left out. */
export interface HlslSettings {
  readonly isSlang?: boolean;
  /** The parameters are to be placed by Slang's rules, which the module's `declared` is kept for. */
  readonly hasSlangLayout?: boolean;
  /** Keeps `declared` too. With "only" the module is not for compiling, and what cannot be compiled is no error. */
  readonly reflection?: "too" | "only" | undefined;
  readonly needsNoEntryPoint?: boolean;
  /** The entry points that reflection asks for, of which a file may have any or none. */
  readonly sought?: readonly { readonly name: string; readonly stage: Stage | undefined }[] | undefined;
  /**
   * From 2021 on, `&&`, `||` and `?:` skip what does not count. Before it, the variable of a `for` outlives its loop.
   * Left out, it is as in glslang, which does neither.
   */
  readonly version?: 2018 | 2021;
  /** How matrices are stored unless they say, in HLSL's terms. */
  readonly matrixOrder?: MatrixOrder;
  /** How the members of buffers are placed; "hlsl" if left out, except in Slang. */
  readonly packing?: "hlsl" | "standard" | "scalar" | "direct3d";
  readonly shifts?: readonly RegisterShift[];
  /** Where `$Global` is bound. */
  readonly globals?: Slot;
  readonly resourceHeap?: Slot;
  readonly samplerHeap?: Slot;
  /** `half` and the `min16` types are 16 bits wide, and not 32 with a lower precision. */
  readonly has16BitTypes?: boolean;
  /** Reads `sampler2D`, `tex2D` and the semantics `POSITION`, `COLOR` and `VPOS` as DirectX 9 did. */
  readonly isDirectX9?: boolean;
  /** Makes a variable of each element of a uniform array of textures or samplers. */
  readonly flattensUniformArrays?: boolean;
  /** `SV_VertexID` and `SV_InstanceID` leave out where the draw starts, as in Direct3D and in Slang. */
  readonly countsFromDraw?: boolean;
  /** Negates the y of the position that is written. */
  readonly invertsY?: boolean;
  /** Gives a pixel shader's `SV_Position` the w of Direct3D, which is the reciprocal of Vulkan's. */
  readonly hasDirectXPositionW?: boolean;
  /** Which of `stage` and the entry point were not given, so that `[shader("…")]` may decide them. */
  readonly open?: { readonly stage: boolean; readonly entry: boolean };
  /** The target was not given, and becomes the first that has what the shader needs. */
  readonly raisesTarget?: boolean;
  /** See `Module.mimicsGlslang`. */
  readonly mimicsGlslang?: boolean;
  /** By the name of a register, such as `t0`: the place of the resource that has it. */
  readonly registerSlots?: ReadonlyMap<string, Slot>;
  /** See `Module.hlslNotes`. */
  readonly takesNotes?: boolean;
  /** Gives `RWTexture`s and `RWBuffer`s no format. */
  readonly omitsImageFormats?: boolean;
  readonly hlslObserver?: HlslObserver;
}

export interface HlslOptions extends PreprocessOptions, HlslSettings {
  readonly stage: Stage;
  readonly target: Target;
  /** The name that the entry point gets. */
  readonly entryPoint: string;
  /** The name that it has in the source. */
  readonly sourceEntryPoint: string;
  /** See `GlslOptions.keepsDeclarations`. */
  readonly keepsDeclarations?: boolean;
  /** See `GlslOptions.onError`. */
  readonly onError: "stop" | "cascade" | "recover";
}
