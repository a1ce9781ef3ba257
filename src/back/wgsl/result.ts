export interface Wgsl {
  readonly code: string;
  /** The source's name for it, unless WGSL reserves that. For a library, the function that the code begins with. */
  readonly entryPoint: string;
  /** The resources that the code uses, in order of group and binding. */
  readonly bindings: readonly WgslBinding[];
  /** What the device must have been asked for, such as "shader-f16". */
  readonly features: readonly string[];
  /** The ids of the specialization constants that it declares. */
  readonly overrides: readonly number[];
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
  /** The binding of what it is a part of, in the SPIR-V and the reflection. */
  readonly spirvBinding: number;
  readonly kind: "uniform" | "storage" | "read-only-storage" | "texture" | "storage-texture" | "sampler";
  readonly isPushConstant: boolean;
  /** Whether it is the uniform buffer that must hold the width and height of the target, as two floats. */
  readonly isTargetSize: boolean;
  readonly layout: WgslBindingLayout;
}

/** What an entry of a bind group's layout says of the resource. */
export type WgslBindingLayout =
  | { readonly buffer: { readonly type: "uniform" | "storage" | "read-only-storage" } }
  | { readonly sampler: { readonly type: "filtering" | "non-filtering" | "comparison" } }
  | {
      readonly texture: {
        readonly sampleType: SampleType;
        readonly viewDimension: ViewDimension;
        readonly multisampled: boolean;
      };
    }
  | {
      readonly storageTexture: {
        readonly access: Access;
        readonly format: string;
        readonly viewDimension: ViewDimension;
      };
    };

export type SampleType = "float" | "unfilterable-float" | "depth" | "sint" | "uint";
export type ViewDimension = "1d" | "2d" | "2d-array" | "3d" | "cube" | "cube-array";
export type Access = "read-only" | "write-only" | "read-write";
