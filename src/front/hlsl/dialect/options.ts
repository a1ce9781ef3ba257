// What the HLSL front end is told.

import type { Stage } from "../../../core/source/stage.ts";
import type { Target } from "../../../core/source/target.ts";
import type { PackingChoice, RegisterShift } from "../../../core/tree/hlsl-layout.ts";
import type { Quirks } from "../../../core/tree/quirks.ts";
import type { MatrixOrder } from "../../../core/types/layout.ts";
import type { IncludedFile, PreprocessOptions } from "../../preprocess/host.ts";

export interface Slot {
  readonly binding: number;
  readonly set: number;
}

/** Which language it is, and whose reading of it. Each may be left out. */
export interface LanguageSettings {
  /** Of the root file. A file that is imported has the language of its own suffix. */
  readonly isSlang?: boolean;
  /**
   * From 2021 on, `&&`, `||` and `?:` skip what does not count. Before it, the variable of a `for` outlives its loop.
   * Left out, they skip, and the variable outlives its loop only where it hides no other.
   */
  readonly version?: 2018 | 2021;
  /** The shader model, as `__SHADER_TARGET_MAJOR` and `__SHADER_TARGET_MINOR` give it. 6.6 if left out. */
  readonly shaderModel?: { readonly major: number; readonly minor: number };
  /** Outside Slang, defines `__hlsl_dx_compiler`, `__spirv__`, `__SHADER_TARGET_STAGE` and the rest that DXC does. */
  readonly definesDxcMacros?: boolean;
  /** Outside Slang, macros are FXC's: `##` takes an argument expanded, and a comma between braces does not end one. */
  readonly hasFxcMacroRules?: boolean;
  /** Refuses what glslang lets through to invalid SPIR-V, such as a comparison with a texture of integers. */
  readonly refusesInvalidCode?: boolean;
  /** `half` and the `min16` types are 16 bits wide, and not 32 with a lower precision. */
  readonly has16BitTypes?: boolean;
  /** Reads `sampler2D`, `tex2D` and the semantics `POSITION`, `COLOR` and `VPOS` as DirectX 9 did. */
  readonly isDirectX9?: boolean;
  /** Only the glslang and glslc drop-ins have any. */
  readonly quirks?: Quirks;
}

/** Where the parameters go. Each may be left out. */
export interface LayoutSettings {
  /** The parameters are to be placed by Slang's rules, which the module's `declared` is kept for. */
  readonly hasSlangLayout?: boolean;
  /** How matrices are stored unless they say, in HLSL's terms. */
  readonly matrixOrder?: MatrixOrder;
  /** How the members of buffers are placed; "hlsl" if left out, except in Slang. */
  readonly packing?: PackingChoice;
  readonly shifts?: readonly RegisterShift[];
  /** By the name of a register, such as `t0`: the place of the resource that has it. */
  readonly registerSlots?: ReadonlyMap<string, Slot>;
  /** Where `$Global` is bound. */
  readonly globals?: Slot;
  readonly resourceHeap?: Slot;
  readonly samplerHeap?: Slot;
  /** The descriptors of Slang's handles are in the first set from this one on that nothing else is in. */
  readonly bindlessSet?: number;
  /** Makes a variable of each element of a uniform array of textures or samplers. */
  readonly flattensUniformArrays?: boolean;
}

/** How the code meets Vulkan. Each may be left out. */
export interface LoweringSettings {
  /** `SV_VertexID` and `SV_InstanceID` leave out where the draw starts, as in Direct3D and in Slang; or just one does. */
  readonly countsFromDraw?: boolean | "BaseVertex" | "BaseInstance";
  /** Negates the y of the position that is written. */
  readonly invertsY?: boolean;
  /** Gives a pixel shader's `SV_Position` the w of Direct3D, which is the reciprocal of Vulkan's. */
  readonly hasDirectXPositionW?: boolean;
  /** Gives `RWTexture`s and `RWBuffer`s no format. */
  readonly omitsImageFormats?: boolean;
  /** Gives them DXC's formats: one of 16 bits for `half` and `min16float`, and none where no format fits exactly. */
  readonly hasDxcImageFormats?: boolean;
  /** Fills in `Module.hlslNotes`, with the semantics and the counters. */
  readonly recordsSemantics?: boolean;
  /** The target was not given, and becomes the first that has what the shader needs. */
  readonly raisesTarget?: boolean;
}

export interface EntryPointChoice {
  readonly name: string;
  readonly stage: Stage | undefined;
}

/** Which entry points are wanted, and what for. Each may be left out. */
export interface PurposeSettings {
  /** `stage` was not given, so `[shader("…")]` or another attribute decides it. */
  readonly infersStage?: boolean;
  /** The entry point was not given, so each function that has `[shader("…")]` is one. */
  readonly infersEntryPoints?: boolean;
  /** In the place of the one entry point. A file may have any of them. */
  readonly entryPoints?: readonly EntryPointChoice[] | undefined;
  /** A file without one gives a module all the same. */
  readonly needsNoEntryPoint?: boolean;
  /** Keeps `Module.declared`, for reflection. */
  readonly keepsInterface?: boolean;
  /** The modules are only reflected, so what cannot be compiled is no error. */
  readonly needsNoCode?: boolean;
  /** Lowers the functions that no entry point reaches too, for a tree that shows them all. */
  readonly keepsUnreached?: boolean;
}

/** What Slang settles when it links. Each may be left out. */
export interface LinkSettings {
  /** The text of a type or a constant, by the name of what is `extern`, or by the name or number of a generic parameter. */
  readonly specializations?: Readonly<Record<string, string>>;
  /** `Circle:IShape=3`. Where any is given for an interface, a value that comes from memory has one of those types. */
  readonly conformances?: readonly string[];
  /** Modules that are not imported, and may `export` what others declare `extern`. */
  readonly linkedFiles?: readonly IncludedFile[];
}

export interface HlslSettings
  extends LanguageSettings,
    LayoutSettings,
    LoweringSettings,
    PurposeSettings,
    LinkSettings {}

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

export function packingOf({ packing, isSlang, hasSlangLayout }: HlslSettings): PackingChoice {
  return packing ?? (isSlang || hasSlangLayout ? "standard" : "hlsl");
}
