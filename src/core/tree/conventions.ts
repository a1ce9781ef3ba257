// What the steps after a front end must know of its language. They read these choices, and never ask which it was.

import { SourceLanguage } from "../../spirv/generated/enums.ts";

export type Language = "glsl" | "hlsl" | "wgsl";

export interface Conventions {
  /** What `OpSource` says. */
  readonly source: SourceLanguage;
  /** Textures, samplers and buffers are values like any other, which legalizing traces back to their uniforms. */
  readonly copiesHandles: boolean;
  /** A row of the source's matrices is a column of the tree's. */
  readonly transposesMatrices: boolean;
  /** The user names the entry point, so a missing one is a wrong name and not a gap in the shader. */
  readonly namesEntryPoint: boolean;
  /** A file may hold several stages, so a global that one stage cannot have is there for another. */
  readonly mixesStages: boolean;
  /** A feature is there only if the source has turned on its extension. */
  readonly asksForExtensions: boolean;
  /** The front end has not checked the offsets that the source gives, and a member may lie in another's padding. */
  readonly hasUncheckedOffsets: boolean;
  /** A constant of 16 bits is rounded toward zero, as glslang does it, and not to the nearest. */
  readonly truncatesHalves: boolean;
  /** Sets and bindings have glslang's limits. */
  readonly limitsBindings: boolean;
  /** The control stage says how a patch is tessellated, so the evaluation stage gets no defaults. */
  readonly tessellatesInControlStage: boolean;
  /** `discard` makes a helper of the invocation wherever SPIR-V can, whatever the options say. */
  readonly discardDemotes: boolean;
  /** `precise` covers all that feeds a value, in whichever function that is computed. */
  readonly spreadsPreciseThroughCalls: boolean;
  /** The front end has not checked that the outputs of a mesh shader are never read. */
  readonly hasUncheckedMeshReads: boolean;
  /** Arrays whose lengths are one expression of specialization constants have one type. */
  readonly sharesSpecializedLengths: boolean;
}

export const CONVENTIONS: Readonly<Record<Language, Conventions>> = {
  glsl: {
    source: SourceLanguage.GLSL,
    copiesHandles: false,
    transposesMatrices: false,
    namesEntryPoint: false,
    mixesStages: false,
    asksForExtensions: true,
    hasUncheckedOffsets: false,
    truncatesHalves: true,
    limitsBindings: true,
    tessellatesInControlStage: false,
    discardDemotes: false,
    spreadsPreciseThroughCalls: false,
    hasUncheckedMeshReads: false,
    sharesSpecializedLengths: false,
  },
  hlsl: {
    source: SourceLanguage.HLSL,
    copiesHandles: true,
    transposesMatrices: true,
    namesEntryPoint: true,
    mixesStages: true,
    asksForExtensions: false,
    hasUncheckedOffsets: true,
    truncatesHalves: false,
    limitsBindings: false,
    tessellatesInControlStage: true,
    discardDemotes: true,
    spreadsPreciseThroughCalls: true,
    hasUncheckedMeshReads: true,
    sharesSpecializedLengths: true,
  },
  wgsl: {
    source: SourceLanguage.WGSL,
    copiesHandles: false,
    transposesMatrices: false,
    namesEntryPoint: true,
    mixesStages: true,
    asksForExtensions: false,
    hasUncheckedOffsets: false,
    truncatesHalves: false,
    limitsBindings: false,
    tessellatesInControlStage: false,
    discardDemotes: true,
    spreadsPreciseThroughCalls: false,
    hasUncheckedMeshReads: false,
    sharesSpecializedLengths: true,
  },
};
