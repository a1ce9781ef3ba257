export interface Wgsl {
  readonly code: string;
  /** The source's name for it, unless WGSL reserves that. */
  readonly entryPoint: string;
  /** The resources that the code uses, in order of group and binding. */
  readonly bindings: readonly WgslBinding[];
  /** What the device must have been asked for, such as "shader-f16". */
  readonly features: readonly string[];
}

/** A resource that the WGSL declares. */
export interface WgslBinding {
  /** As in the source: `albedo` for both halves of a combined sampler, `maps[1]`, or the name of a block. */
  readonly name: string;
  /** Its name and type in the WGSL. */
  readonly variable: string;
  readonly type: string;
  readonly group: number;
  readonly binding: number;
  readonly kind: "uniform" | "storage" | "read-only-storage" | "texture" | "storage-texture" | "sampler";
  readonly isPushConstant: boolean;
}
