// The places where glslang's HLSL differs from Direct3D's, and where its drop-ins follow it all the same.
// docs/differences.md has the same list for users. Nothing but those drop-ins turns a quirk on.

enum Kept {
  /** Host code relies on these layouts and numbers, so the drop-ins always have them. */
  Always,
  /** These are faults, which are repeated only with `-Od`, where the output is to be glslang's byte for byte. */
  Unoptimized,
}

const QUIRKS = {
  /** A struct is sized, and loose uniforms and push constants are placed, as if vectors were not packed tightly. */
  packsOnlyBufferMembers: Kept.Always,
  /** An empty struct is a member like any other, and starts a register. */
  alignsEmptyStructs: Kept.Always,
  /** `t0`, `u0` and `b0` are all binding 0. */
  overlapsRegisters: Kept.Always,
  /** Stages that are linked meet by the order of their inputs and outputs, whatever their semantics. */
  ignoresSemantics: Kept.Always,
  /** Unless a version is given, `&&`, `||` and `?:` evaluate all their operands. */
  evaluatesBothOperands: Kept.Always,
  /** `0.5` is a `float` and `1` an `int`, whatever the other operand is. */
  fixesLiteralTypes: Kept.Always,
  /** A `vk::` attribute that is not known, and the initializer of a loose uniform, are dropped without a word. */
  ignoresUnknownAttributes: Kept.Always,
  /** The tree has every function and global, in the order of the text, whether the entry point reaches it or not. */
  keepsUnreachedCode: Kept.Always,

  /** A clip distance that does not fit in the rest of a register of four starts the next one. */
  padsDistances: Kept.Unoptimized,
  /** `0xffffffff` is the `int` -1, and not a `uint`. */
  wrapsLargeLiterals: Kept.Unoptimized,
  /** The count of a shift is not masked, so a shift past the width is undefined. */
  leavesShiftsUnmasked: Kept.Unoptimized,
  /** `i *= 0.5` makes the factor an integer first. */
  narrowsCompoundOperands: Kept.Unoptimized,
  /** `%` has the sign of the divisor, as in GLSL. */
  floorsRemainders: Kept.Unoptimized,
  /** `min`, `max`, `clamp` and `saturate` of NaN are undefined. */
  leavesNanUndefined: Kept.Unoptimized,
  /** `precise` does not reach into the functions that compute a value. */
  stopsPreciseAtCalls: Kept.Unoptimized,
  /** The default of a parameter must be constant. */
  needsConstantDefaults: Kept.Unoptimized,
  /** Intrinsics convert doubles and unsigned integers to the types of glslang's signatures, which are fewer. */
  narrowsIntrinsics: Kept.Unoptimized,
  /** `Store` in a byte address buffer converts a float to a word, and does not store its bits. */
  convertsStoredWords: Kept.Unoptimized,
  /** A texel has only the components that the source gives, whatever the format needs. */
  keepsShortTexels: Kept.Unoptimized,
  /** The integer members of a struct texel are stored as floats. */
  readsStructTexelsAsFloats: Kept.Unoptimized,
  /** A `static` without an initializer is undefined, and one in a `cbuffer` is a member of it. */
  leavesStaticsUndefined: Kept.Unoptimized,
  /** A `static` whose initializer reads a local is set before the entry point runs. */
  setsStaticLocalsEarly: Kept.Unoptimized,
  /** A plain struct with `[[vk::push_constant]]` is a loose uniform. */
  ignoresPushConstantOnStructs: Kept.Unoptimized,
  /** A function is passed another counter than its buffer's. */
  passesStrayCounters: Kept.Unoptimized,
  /** Every matrix is one of SPIR-V's, even `int3x3`, and one that has another member in its padding. */
  keepsAllMatrices: Kept.Unoptimized,
  /** Members whose offsets overlap are accepted. */
  acceptsOverlappingOffsets: Kept.Unoptimized,
  /** A buffer's constant index may be negative. */
  keepsNegativeIndices: Kept.Unoptimized,
  /** A system value on a struct is ignored, and does not go to its only member. */
  ignoresSemanticsOnStructs: Kept.Unoptimized,
  /** Inputs and outputs have the types that the source gives, even bools and those that Vulkan refuses. */
  keepsVaryingTypes: Kept.Unoptimized,
  /** Sets end at 63 and bindings at 65535, as in GLSL. */
  limitsBindings: Kept.Unoptimized,
  /** What only the other stages of the file could use is declared too. */
  declaresOtherStages: Kept.Unoptimized,
  /** Any struct that ends in an array without a length is decorated as a buffer. */
  decoratesOpenStructs: Kept.Unoptimized,
  /** The four offsets of a gather are marked as constant even where they are not. */
  marksGatherOffsetsConstant: Kept.Unoptimized,
  /** The module is not legalized, and keeps glslang's forms, even those that no validator accepts. */
  keepsIllegalForms: Kept.Unoptimized,
} as const;

export type Quirks = { readonly [Name in keyof typeof QUIRKS]?: boolean };

export const NO_QUIRKS: Quirks = {};

/** For HLSL in the glslang and glslc drop-ins. `isUnoptimized` is glslang's own `-Od`. */
export function glslangQuirks(isUnoptimized: boolean): Quirks {
  return Object.fromEntries(
    Object.entries(QUIRKS).map(([name, kept]) => [name, kept === Kept.Always || isUnoptimized]),
  );
}
