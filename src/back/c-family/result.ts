// What the results of the GLSL, HLSL and Metal back ends have in common. It is all plain data.

export interface Translated {
  readonly code: string;
  readonly entryPoint: string;
  /** Of a compute shader, with the defaults of any specialization constants. */
  readonly workgroupSize: readonly [number, number, number] | undefined;
  /** The specialization constants that the code uses, in order of id. */
  readonly constants: readonly SpecializedConstant[];
  /** A vertex shader's attributes, in order of location. */
  readonly inputs: readonly VertexInput[];
}

export interface SpecializedConstant {
  /** As in the source. */
  readonly name: string;
  readonly id: number;
  /** The macro to define, where the target cannot set the constant by its id. */
  readonly macro: string | undefined;
}

export interface VertexInput {
  /** In the code. */
  readonly name: string;
  readonly location: number;
}

export type ResourceKind = "uniform" | "storage" | "read-only-storage" | "texture" | "storage-texture" | "sampler";

/** A resource that the code declares, and where the SPIR-V has it. Each back end adds where it went. */
export interface Resource {
  /** As in the source: `albedo` for both halves of a combined sampler, or the name of a block. */
  readonly name: string;
  /** Its name in the code. */
  readonly variable: string;
  readonly kind: ResourceKind;
  /** Undefined for push constants, and for what the back end has added. */
  readonly set: number | undefined;
  readonly binding: number | undefined;
  /** How many elements it has: 1 unless it is an array, and 0 if the array has no length. */
  readonly count: number;
  readonly isPushConstant: boolean;
}
