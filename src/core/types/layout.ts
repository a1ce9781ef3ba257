// What `layout(...)` says of one object. What it says of a whole stage is in tree/modes.ts.

import type { ImageFormatName } from "./image-format.ts";
import type { Packing } from "./packing.ts";
import type { RawQualifiers } from "./raw.ts";
import type { Operand } from "./type.ts";

/** The value of a number that was not given. */
export const UNSET = -1;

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
  readonly heapOffset: Operand | undefined;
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

const FIELDS = Object.keys(NO_LAYOUT) as (keyof Layout)[];
const NOT_GIVEN: readonly unknown[] = Object.values(NO_LAYOUT);

export type LayoutDraft = { -readonly [Field in keyof Layout]: Layout[Field] };

/** Spelt out, in the order of `NO_LAYOUT`: a spread takes many times as long, and gives objects of other shapes. */
export function copyLayout(from: Layout): LayoutDraft {
  return {
    location: from.location,
    component: from.component,
    index: from.index,
    set: from.set,
    binding: from.binding,
    offset: from.offset,
    align: from.align,
    stream: from.stream,
    xfbBuffer: from.xfbBuffer,
    xfbOffset: from.xfbOffset,
    xfbStride: from.xfbStride,
    attachmentIndex: from.attachmentIndex,
    constantId: from.constantId,
    packing: from.packing,
    matrixOrder: from.matrixOrder,
    format: from.format,
    isPushConstant: from.isPushConstant,
    isTileAttachment: from.isTileAttachment,
    heap: from.heap,
    heapOffset: from.heapOffset,
    heapStride: from.heapStride,
    descriptorSize: from.descriptorSize,
    isBufferType: from.isBufferType,
    raw: from.raw,
    bank: from.bank,
    bankOffset: from.bankOffset,
    isShaderRecord: from.isShaderRecord,
    isReference: from.isReference,
    referenceAlign: from.referenceAlign,
    isPassthrough: from.isPassthrough,
    isViewportRelative: from.isViewportRelative,
    secondaryViewOffset: from.secondaryViewOffset,
    overridesCoverage: from.overridesCoverage,
    binds: from.binds,
  };
}

export function changeLayout(base: Layout, changes: Partial<Layout>): Layout {
  return Object.assign(copyLayout(base), changes);
}

/** The fields that have been given. */
export function givenFields(layout: Layout): (keyof Layout)[] {
  const given: (keyof Layout)[] = [];
  if (layout === NO_LAYOUT) return given;
  const values = Object.values(layout);
  for (let i = 0; i < values.length; i++) if (values[i] !== NOT_GIVEN[i] && FIELDS[i] !== "raw") given.push(FIELDS[i]);
  return given;
}

/** `base`, with every field that `over` gives taken from there. */
export function overlay(base: Layout, over: Layout): Layout {
  if (over === NO_LAYOUT) return base;
  if (base === NO_LAYOUT) return over;
  const layout = copyLayout(base);
  for (const field of givenFields(over)) Reflect.set(layout, field, over[field]);
  layout.raw = over.raw ?? base.raw;
  return layout;
}

/** Whether a block reaches the shader by a set and a binding, as push constants and heaps do not. */
export function takesDescriptor({ heap, isPushConstant, isShaderRecord }: Layout): boolean {
  return heap === undefined && !isPushConstant && !isShaderRecord;
}
