// Transform feedback: GLSL 4.60, 4.4.2.1.

import type { Position } from "../../../core/source/sources.ts";
import type { XfbBuffer } from "../../../core/tree/modes.ts";
import { type Layout, UNSET } from "../../../core/types/layout.ts";
import { measureCaptured } from "../../../core/types/locations.ts";
import { roundUp } from "../../../core/types/packing.ts";
import { withLayout } from "../../../core/types/qualifier.ts";
import type { Member, Type } from "../../../core/types/type.ts";
import { requireLengths } from "./arrays.ts";
import type { Context } from "./context.ts";

function bufferNumbered({ module }: Context, number: number): XfbBuffer {
  const { xfbBuffers } = module.modes;
  const buffer = xfbBuffers.get(number) ?? { stride: UNSET, usedBytes: 0, alignment: 1 };
  xfbBuffers.set(number, buffer);
  return buffer;
}

export function setCaptureStride(context: Context, position: Position, { xfbBuffer, xfbStride }: Layout): void {
  if (xfbStride === UNSET) return;
  const buffer = bufferNumbered(context, xfbBuffer);
  if (buffer.stride === UNSET) buffer.stride = xfbStride;
  else if (buffer.stride !== xfbStride) {
    context.diagnostics.error(
      position,
      "layout-conflict",
      `buffer ${xfbBuffer} already has the stride ${buffer.stride}`,
    );
  }
}

/** Records where an output goes, if it has an offset. */
export function captureOutput(context: Context, position: Position, type: Type, layout: Layout): void {
  const { diagnostics, slots } = context;
  const { xfbBuffer, xfbOffset } = layout;
  setCaptureStride(context, position, layout);
  if (xfbOffset === UNSET) return;
  requireLengths(context, position, type);
  const { size, alignment } = measureCaptured(type);
  const taken = slots.captured.claim(xfbBuffer, xfbOffset, size);
  if (taken !== undefined) {
    diagnostics.error(position, "layout-conflict", `offset ${taken} of buffer ${xfbBuffer} is already in use`);
  }
  if (xfbOffset % alignment !== 0) {
    diagnostics.error(position, "bad-layout", `the 'xfb_offset' of this output must be a multiple of ${alignment}`);
  }
  const buffer = bufferNumbered(context, xfbBuffer);
  buffer.usedBytes = Math.max(buffer.usedBytes, xfbOffset + size);
  buffer.alignment = Math.max(buffer.alignment, alignment);
}

/** A block with an offset captures all its members, one after another from there. */
export function spreadCaptureOffsets(members: readonly Member[], start: number): void {
  let next = start;
  for (const member of members) {
    const { size, alignment } = measureCaptured(member.type);
    const given = member.qualifier.layout.xfbOffset;
    const xfbOffset = given === UNSET ? roundUp(next, alignment) : given;
    member.qualifier = withLayout(member.qualifier, { xfbOffset });
    next = xfbOffset + size;
  }
}
