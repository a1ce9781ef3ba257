// What a translation to Metal takes and gives. It is all plain data.

import type { Resource, Translated } from "../c-family/result.ts";

export const METAL_VERSIONS = ["2.0", "2.1", "2.2", "2.3", "2.4", "3.0", "3.1", "3.2"] as const;
export type MetalVersion = (typeof METAL_VERSIONS)[number];

/** Where a resource is to go, in the table of buffers, of textures or of samplers. */
export interface MetalPlacement {
  readonly set: number;
  readonly binding: number;
  readonly index: number;
  /** For the sampler of a combined sampler. If left out, it is `index` too. */
  readonly sampler?: number | undefined;
}

export interface Metal extends Translated {
  /** For `MTLCompileOptions`: the version that was asked for, or else the lowest that will do. */
  readonly version: MetalVersion;
  /** The resources that the code uses. */
  readonly bindings: readonly MetalBinding[];
  /**
   * If the code asks for the length of a buffer: the index of one more buffer, which has the size in bytes of each other
   * one, as a 32-bit integer at that buffer's index.
   */
  readonly bufferSizesIndex: number | undefined;
}

export interface MetalBinding extends Resource {
  readonly table: "buffer" | "texture" | "sampler";
  /** Of its first element. */
  readonly index: number;
}
