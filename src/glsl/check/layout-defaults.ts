// The layouts that declarations inherit, and that `layout(...) uniform;` and its kin change.

import { Stage } from "../../source/stage.ts";
import { type Layout, NO_LAYOUT, UNSET } from "../../types/layout.ts";
import { Storage } from "../../types/qualifier.ts";
import type { Dialect } from "../dialect.ts";

export type LayoutDefaults = Map<Storage, Layout>;

export function initialLayouts({ makesSpirv, stage }: Dialect): LayoutDefaults {
  const canCapture = stage <= Stage.Geometry;
  return new Map<Storage, Layout>([
    [Storage.Uniform, { ...NO_LAYOUT, matrixOrder: "column_major", packing: makesSpirv ? "std140" : "shared" }],
    [Storage.Buffer, { ...NO_LAYOUT, matrixOrder: "column_major", packing: makesSpirv ? "std430" : "shared" }],
    [Storage.Shared, { ...NO_LAYOUT, matrixOrder: "column_major", packing: "std430" }],
    [Storage.Out, { ...NO_LAYOUT, xfbBuffer: canCapture ? 0 : UNSET, stream: stage === Stage.Geometry ? 0 : UNSET }],
  ]);
}

/** `own`, with the gaps that can be inherited filled from `outer`: a block's layout, or the defaults. */
export function inheritLayout(own: Layout, outer: Layout = NO_LAYOUT): Layout {
  if (outer === NO_LAYOUT) return own;
  const either = (field: "stream" | "xfbBuffer" | "align"): number =>
    own[field] === UNSET ? outer[field] : own[field];
  return {
    ...own,
    matrixOrder: own.matrixOrder ?? outer.matrixOrder,
    packing: own.packing ?? outer.packing,
    format: own.format ?? outer.format,
    stream: either("stream"),
    xfbBuffer: either("xfbBuffer"),
    align: either("align"),
  };
}
