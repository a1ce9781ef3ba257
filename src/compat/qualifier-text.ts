// Qualifiers as glslang's tree shows them. Each word has a space before it, except `layout(`.

import { type Layout, NO_LAYOUT, UNSET } from "../core/types/layout.ts";
import { Flag, hasFlag, Memory, Precision, type Qualifier, Storage, storageNames } from "../core/types/qualifier.ts";

export const precisionWords: Readonly<Record<Precision, string>> = {
  [Precision.None]: "",
  [Precision.Low]: "lowp",
  [Precision.Medium]: "mediump",
  [Precision.High]: "highp",
};

type Words = readonly (readonly [bit: number, word: string])[];

const FLAGS_BEFORE_MEMORY: Words = [
  [Flag.Invariant, "invariant"],
  [Flag.Precise, "noContraction"],
  [Flag.Centroid, "centroid"],
  [Flag.Smooth, "smooth"],
  [Flag.Flat, "flat"],
  [Flag.NoPerspective, "noperspective"],
  [Flag.ExplicitInterpolation, "__explicitInterpAMD"],
  [Flag.PerVertexNV, "pervertexNV"],
  [Flag.PerVertexEXT, "pervertexEXT"],
  [Flag.PerPrimitive, "perprimitiveNV"],
  [Flag.PerView, "perviewNV"],
  [Flag.PerTask, "taskNV"],
  [Flag.Patch, "patch"],
  [Flag.Sample, "sample"],
];

const MEMORY_WORDS: Words = [
  [Memory.Coherent, "coherent"],
  [Memory.DeviceCoherent, "devicecoherent"],
  [Memory.QueueFamilyCoherent, "queuefamilycoherent"],
  [Memory.WorkgroupCoherent, "workgroupcoherent"],
  [Memory.SubgroupCoherent, "subgroupcoherent"],
  [Memory.ShaderCallCoherent, "shadercallcoherent"],
  [Memory.NonPrivate, "nonprivate"],
  [Memory.Volatile, "volatile"],
  [Memory.Nontemporal, "nontemporal"],
  [Memory.Restrict, "restrict"],
  [Memory.ReadOnly, "readonly"],
  [Memory.WriteOnly, "writeonly"],
];

const FLAGS_AFTER_MEMORY: Words = [
  [Flag.SpecConstant, "specialization-constant"],
  [Flag.NonUniform, "nonuniform"],
  [Flag.NullInitialized, "null-init"],
];

/** Where it is not the word that GLSL has. */
const STORAGE_WORDS: Readonly<Partial<Record<Storage, string>>> = {
  [Storage.Temporary]: "temp",
  [Storage.RayPayload]: "rayPayloadNV",
  [Storage.IncomingRayPayload]: "rayPayloadInNV",
  [Storage.CallableData]: "callableDataNV",
  [Storage.IncomingCallableData]: "callableDataInNV",
  [Storage.HitAttribute]: "hitAttributeNV",
  [Storage.ReadOnly]: "const (read only)",
};

/** For `Flag.OwnStorageName`, where it is not the built-in's name after `gl_`. */
const BUILT_IN_STORAGE_WORDS: Readonly<Record<string, string | undefined>> = {
  Face: "gl_FrontFacing",
  FragColor: "fragColor",
  FragData: "fragColor",
  FragDepthGreater: "gl_FragDepth",
  FragDepthLesser: "gl_FragDepth",
  FragStencilRef: "gl_FragStencilRefARB",
};

/** What glslang shows for the location of something that has only a component or an index. */
const NO_LOCATION = 4095;

export function qualifierText(qualifier: Qualifier): string {
  const { flags, memory, layout } = qualifier;
  const words =
    wordsFor(flags, FLAGS_BEFORE_MEMORY) + wordsFor(memory, MEMORY_WORDS) + wordsFor(flags, FLAGS_AFTER_MEMORY);
  return `${layoutText(layout)}${words} ${storageWord(qualifier)}`;
}

function wordsFor(bits: number, words: Words): string {
  let text = "";
  if (bits !== 0) for (const [bit, word] of words) if (bits & bit) text += ` ${word}`;
  return text;
}

function storageWord(qualifier: Qualifier): string {
  const { storage, builtIn } = qualifier;
  if (builtIn !== undefined && hasFlag(qualifier, Flag.OwnStorageName)) {
    return BUILT_IN_STORAGE_WORDS[builtIn] ?? `gl_${builtIn}`;
  }
  return STORAGE_WORDS[storage] ?? storageNames[storage];
}

function layoutText(layout: Layout): string {
  if (layout === NO_LAYOUT) return "";
  const hasPlace = layout.location !== UNSET || layout.component !== UNSET || layout.index !== UNSET;
  const leading =
    (hasPlace ? ` location=${layout.location === UNSET ? NO_LOCATION : layout.location}` : "") +
    setting("component", layout.component) +
    setting("index", layout.index) +
    setting("set", layout.set) +
    setting("binding", layout.binding) +
    setting("stream", layout.stream) +
    word(layout.matrixOrder) +
    word(layout.packing) +
    setting("offset", layout.offset) +
    setting("align", layout.align) +
    word(layout.format) +
    (layout.xfbOffset === UNSET ? "" : setting("xfb_buffer", layout.xfbBuffer)) +
    setting("xfb_offset", layout.xfbOffset) +
    setting("xfb_stride", layout.xfbStride);
  // These two are shown only beside something else.
  const incidental =
    setting("input_attachment_index", layout.attachmentIndex) + setting("constant_id", layout.constantId);
  const isShown = leading !== "" || layout.isPushConstant || layout.isShaderRecord || layout.isReference;
  return isShown ? `layout(${leading}${incidental}${extensionText(layout)})` : "";
}

function extensionText(layout: Layout): string {
  const when = (isGiven: boolean, text: string): string => (isGiven ? ` ${text}` : "");
  return (
    when(layout.isPushConstant, "push_constant") +
    when(layout.isReference, "buffer_reference") +
    setting("buffer_reference_align", layout.referenceAlign) +
    when(layout.isPassthrough, "passthrough") +
    when(layout.isViewportRelative, "layoutViewportRelative") +
    setting("layoutSecondaryViewportRelativeOffset", layout.secondaryViewOffset) +
    when(layout.isShaderRecord, "shaderRecordNV") +
    when(layout.binds === "bindless_sampler", "layoutBindlessSampler") +
    when(layout.binds === "bindless_image", "layoutBindlessImage")
  );
}

function setting(name: string, value: number): string {
  return value === UNSET ? "" : ` ${name}=${value}`;
}

function word(text: string | undefined): string {
  return text === undefined ? "" : ` ${text}`;
}
