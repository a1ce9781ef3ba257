// The layouts that declarations inherit, and that `layout(...) uniform;` and its kin change.

import { Stage } from "../../../core/source/stage.ts";
import { changeLayout, copyLayout, type Layout, NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import type { Packing } from "../../../core/types/packing.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import type { Dialect } from "../language/dialect.ts";

export type LayoutDefaults = Map<Storage, Layout>;

const inMemory = (packing: Packing): Layout => changeLayout(NO_LAYOUT, { matrixOrder: "column_major", packing });
const [SHARED, STD_140, STD_430] = [inMemory("shared"), inMemory("std140"), inMemory("std430")];
const CAPTURED = changeLayout(NO_LAYOUT, { xfbBuffer: 0 });
const STREAMED = changeLayout(CAPTURED, { stream: 0 });

export function initialLayouts({ makesSpirv, stage }: Dialect): LayoutDefaults {
  return new Map<Storage, Layout>()
    .set(Storage.Uniform, makesSpirv ? STD_140 : SHARED)
    .set(Storage.Buffer, makesSpirv ? STD_430 : SHARED)
    .set(Storage.Shared, STD_430)
    .set(Storage.Out, stage === Stage.Geometry ? STREAMED : stage < Stage.Geometry ? CAPTURED : NO_LAYOUT);
}

/** `own`, with the gaps that can be inherited filled from `outer`: a block's layout, or the defaults. */
export function inheritLayout(own: Layout, outer: Layout = NO_LAYOUT): Layout {
  if (outer === NO_LAYOUT) return own;
  const layout = copyLayout(own);
  layout.matrixOrder ??= outer.matrixOrder;
  layout.packing ??= outer.packing;
  layout.format ??= outer.format;
  if (own.stream === UNSET) layout.stream = outer.stream;
  if (own.xfbBuffer === UNSET) layout.xfbBuffer = outer.xfbBuffer;
  if (own.align === UNSET) layout.align = outer.align;
  return layout;
}
