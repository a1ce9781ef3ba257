// Handing a block's layout down to its members: defaults, locations and offsets.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import {
  changeLayout,
  copyLayout,
  type Layout,
  NO_LAYOUT,
  takesDescriptor,
  UNSET,
} from "../../../core/types/layout.ts";
import { isArrayedPerVertex, memberLocationCount } from "../../../core/types/locations.ts";
import { isRowMajor, measure } from "../../../core/types/memory-layout.ts";
import { type Packing, roundUp } from "../../../core/types/packing.ts";
import {
  Flag,
  hasFlag,
  isStageInterface,
  isUniformOrBuffer,
  type Qualifier,
  replaceLayout,
  withLayout,
} from "../../../core/types/qualifier.ts";
import { isOpaque, isUnsizedArray } from "../../../core/types/queries.ts";
import { type Member, TypeKind } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { spreadCaptureOffsets } from "./capture.ts";
import type { Context } from "./context.ts";
import { inheritLayout } from "./layout-defaults.ts";
import { checkLayout, rejectFields } from "./layout-rules.ts";

export function layOutBlock(context: Context, position: Position, block: Variable, members: readonly Member[]): void {
  const { storage, layout: written } = block.qualifier;
  const packing =
    written.packing ??
    ((takesDescriptor(written) || written.heap) && !hasFlag(block.qualifier, Flag.PerTask) ? undefined : "std430");
  const layout = inheritLayout(changeLayout(written, { packing }), context.layouts.get(storage));
  block.qualifier = replaceLayout(block.qualifier, layout);
  checkAlign(context, position, layout, layout);

  const inherited = inheritLayout(NO_LAYOUT, layout);
  // What a member inherits is wrong for it only where a block in memory has an interface's layout, or the reverse.
  const isSound =
    isUniformOrBuffer(block.qualifier) &&
    layout.format === undefined &&
    layout.stream === UNSET &&
    layout.xfbBuffer === UNSET;
  const needsCheck: boolean[] = [];
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    needsCheck.push(!isSound || member.qualifier.layout !== NO_LAYOUT || isOpaque(member.type));
    if (member.qualifier.layout === NO_LAYOUT) member.qualifier = replaceLayout(member.qualifier, inherited);
    else inheritFromBlock(context, block, member);
  }

  if (members.some(hasLocation)) spreadLocations(context, position, block, members);
  spreadCapture(block, members);
  if (hasFlag(block.qualifier, Flag.PerTask)) {
    placeMembers(context, members, "std430", true);
  } else if (isFixedPacking(layout.packing) && !isStageInterface(block.qualifier)) {
    // glslang's tree shows offsets only where the block names its packing. Elsewhere the emitter works them out.
    if (packing !== undefined || !context.module.hasHlslOffsets)
      placeMembers(context, members, layout.packing, packing !== undefined);
  }
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    if (member.type.kind > TypeKind.Matrix) {
      const ordered = context.structVariants.stamp(member.type, "matrixOrder", member.qualifier.layout.matrixOrder);
      member.type = context.structVariants.stamp(ordered, "packing", packing);
    }
    if (!needsCheck[i]) continue;
    // A location outside the interface has been refused already.
    const isMisplaced = member.qualifier.layout.location !== UNSET && !isStageInterface(block.qualifier);
    checkLayout(context, isMisplaced ? position : member.position, member);
  }
}

function isFixedPacking(packing: Packing | undefined): packing is Packing {
  return packing === "std140" || packing === "std430" || packing === "scalar";
}

function checkAlign(context: Context, position: Position, own: Layout, { packing }: Layout): void {
  if (!isFixedPacking(packing)) rejectFields(context, position, own, ["align"], "needs 'std140', 'std430' or 'scalar'");
}

function inheritFromBlock(context: Context, { qualifier: block }: Variable, member: Member): void {
  const { position, qualifier } = member;
  const own = qualifier.layout;
  const contradicted = (["stream", "xfbBuffer"] as const).filter((field) => own[field] !== block.layout[field]);
  rejectFields(context, position, own, contradicted, "of a member must be that of its block");
  rejectFields(context, position, own, ["packing"], "is for a whole block, not for a member");
  checkAlign(context, position, own, block.layout);
  if (!isStageInterface(block))
    rejectFields(context, position, own, ["location"], "is only for the members of input and output blocks");
  else if (own.location !== UNSET)
    context.dialect.require(position, features.memberLocations, "the 'location' of a member");
  member.qualifier = replaceLayout(qualifier, inheritLayout(own, block.layout));
}

function hasLocation({ qualifier }: Member): boolean {
  return qualifier.layout.location !== UNSET;
}

/** Once any member has a location, all get one, and the block keeps none. */
function spreadLocations(context: Context, position: Position, block: Variable, members: readonly Member[]): void {
  const { diagnostics, dialect } = context;
  const { type, qualifier } = block;
  const located = members.filter(hasLocation).length;
  const isPerVertex = type.kind === TypeKind.Array && isArrayedPerVertex(qualifier, dialect.stage);
  if ((isPerVertex ? type.element : type).kind === TypeKind.Array) {
    diagnostics.error(position, "bad-layout", "the members of an array of blocks cannot have locations");
  }
  let next = qualifier.layout.location;
  if (next === UNSET && located < members.length) {
    diagnostics.error(position, "bad-layout", "either the block has a location, or all its members do, or none does");
    return;
  }
  rejectFields(context, position, qualifier.layout, ["component", "index"], "is not for a whole block");
  block.qualifier = withLayout(qualifier, { location: UNSET, component: UNSET, index: UNSET });
  for (const member of members) {
    if (member.qualifier.layout.location === UNSET) member.qualifier = withLayout(member.qualifier, { location: next });
    next = member.qualifier.layout.location + memberLocationCount(member);
  }
}

export function spreadCapture(block: Variable, members: readonly Member[]): void {
  const { xfbBuffer, xfbOffset } = block.qualifier.layout;
  if (xfbBuffer === UNSET || xfbOffset === UNSET) return;
  spreadCaptureOffsets(members, xfbOffset);
  block.qualifier = withLayout(block.qualifier, { xfbOffset: UNSET });
}

/** Works out the offsets, checks the ones that were given, and records all of them or those that `align` moves. */
function placeMembers(
  { dialect, diagnostics }: Context,
  members: readonly Member[],
  packing: Packing,
  recordsAll: boolean,
): void {
  // Without offsets from the source, each member follows the last and none can overlap.
  const placed: Placed[] | undefined = members.some(({ qualifier }) => qualifier.layout.offset !== UNSET)
    ? []
    : undefined;
  let end = 0;
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    const { position, name, qualifier } = member;
    const { offset: given, align } = qualifier.layout;
    const { alignment, size } = measure(member.type, packing, isRowMajor(member, false));
    if (given !== UNSET && given % alignment !== 0) {
      diagnostics.error(position, "bad-layout", `the offset of '${name}' must be a multiple of ${alignment}`);
    }
    // Only Vulkan lets offsets come in any order.
    if (given !== UNSET && given < end && !dialect.makesSpirv) {
      diagnostics.error(position, "layout-conflict", `the offset of '${name}' must be at least ${end}`);
    }
    const wanted = given === UNSET || (given < end && !dialect.makesSpirv) ? end : given;
    const start = roundUp(wanted, Math.max(alignment, align));
    end = start + size;
    if (end > Limit.TypeBytes) diagnostics.fatal(position, "limit", `'${name}' makes its block larger than 4 GiB`);
    if (recordsAll || start !== (given === UNSET ? roundUp(wanted, alignment) : given))
      member.qualifier = withOffset(qualifier, start);
    placed?.push({ member, start, size });
  }
  if (placed !== undefined) refuseOverlaps(diagnostics, placed);
}

interface Placed {
  readonly member: Member;
  readonly start: number;
  readonly size: number;
}

function refuseOverlaps(diagnostics: Diagnostics, placed: Placed[]): void {
  const last = placed.at(-1);
  placed.sort((a, b) => a.start - b.start);
  for (let i = 1; i < placed.length; i++) {
    const [first, { member, start }] = [placed[i - 1], placed[i]];
    // A last array without a length may reach any byte after it.
    if (start >= first.start + first.size && !(first === last && isUnsizedArray(first.member.type))) continue;
    const message = `'${member.name}' overlaps '${first.member.name}'`;
    diagnostics.error(Math.max(member.position, first.member.position), "layout-conflict", message);
  }
}

/** `withLayout`, for what nearly every member gets. */
function withOffset(qualifier: Qualifier, offset: number): Qualifier {
  const layout = copyLayout(qualifier.layout);
  layout.offset = offset;
  return replaceLayout(qualifier, layout);
}
