// What `layout(...)` says of one object. What it says of a whole stage is in tree/modes.ts.

import type { Expression } from "../tree/nodes.ts";
import type { ImageFormatName } from "./image-format.ts";
import type { RawQualifiers } from "./raw.ts";

/** The value of a number that was not given. */
export const UNSET = -1;

/** "direct3d" is that of its constant buffers, and no source can name it. */
export type Packing = "shared" | "packed" | "std140" | "std430" | "scalar" | "direct3d";
export type MatrixOrder = "column_major" | "row_major";

export interface Layout {
  readonly location: number;
  readonly component: number;
  readonly index: number;
  readonly set: number;
  readonly binding: number;
  /** Given in the source, or worked out for a member of a block whose packing fixes it. */
  readonly offset: number;
  readonly align: number;
  readonly stream: number;
  readonly xfbBuffer: number;
  readonly xfbOffset: number;
  readonly xfbStride: number;
  readonly attachmentIndex: number;
  readonly constantId: number;
  readonly packing: Packing | undefined;
  readonly matrixOrder: MatrixOrder | undefined;
  readonly format: ImageFormatName | undefined;
  readonly isPushConstant: boolean;
  readonly isTileAttachment: boolean;
  /** An array of descriptors lies over a heap, or a block over the heap of resources or of samplers. */
  readonly heap: "descriptors" | "resources" | "samplers" | undefined;
  readonly heapOffset: Expression | undefined;
  readonly heapStride: number;
  readonly descriptorSize: number;
  /** The block's name is a type of the members of heaps. */
  readonly isBufferType: boolean;
  /** Not written in `layout(...)`, and allowed wherever a qualifier is. */
  readonly raw: RawQualifiers | undefined;
  readonly bank: number;
  readonly bankOffset: number;
  readonly isShaderRecord: boolean;
  /** The block's name is a type of references to it. */
  readonly isReference: boolean;
  readonly referenceAlign: number;
  readonly isPassthrough: boolean;
  readonly isViewportRelative: boolean;
  readonly secondaryViewOffset: number;
  readonly overridesCoverage: boolean;
  readonly binds: "bindless_sampler" | "bindless_image" | "bound_sampler" | "bound_image" | undefined;
}

export const NO_LAYOUT: Layout = {
  location: UNSET,
  component: UNSET,
  index: UNSET,
  set: UNSET,
  binding: UNSET,
  offset: UNSET,
  align: UNSET,
  stream: UNSET,
  xfbBuffer: UNSET,
  xfbOffset: UNSET,
  xfbStride: UNSET,
  attachmentIndex: UNSET,
  constantId: UNSET,
  packing: undefined,
  matrixOrder: undefined,
  format: undefined,
  isPushConstant: false,
  isTileAttachment: false,
  heap: undefined,
  heapOffset: undefined,
  heapStride: UNSET,
  descriptorSize: UNSET,
  isBufferType: false,
  raw: undefined,
  bank: UNSET,
  bankOffset: UNSET,
  isShaderRecord: false,
  isReference: false,
  referenceAlign: UNSET,
  isPassthrough: false,
  isViewportRelative: false,
  secondaryViewOffset: UNSET,
  overridesCoverage: false,
  binds: undefined,
};

/** The fields that have been given. */
export function givenFields(layout: Layout): (keyof Layout)[] {
  if (layout === NO_LAYOUT) return [];
  return (Object.keys(layout) as (keyof Layout)[]).filter(
    (field) => layout[field] !== NO_LAYOUT[field] && field !== "raw",
  );
}

/** `base`, with every field that `over` gives taken from there. */
export function overlay(base: Layout, over: Layout): Layout {
  if (over === NO_LAYOUT) return base;
  if (base === NO_LAYOUT) return over;
  return {
    ...base,
    raw: over.raw ?? base.raw,
    ...Object.fromEntries(givenFields(over).map((field) => [field, over[field]])),
  };
}

/** False for the blocks that reach the shader by other ways than a set and a binding. */
export function takesDescriptor({ heap, isPushConstant, isShaderRecord }: Layout): boolean {
  return heap === undefined && !isPushConstant && !isShaderRecord;
}
