// The SPIR-V types of structs and blocks. Offsets and matrix order decorate the type, so one struct may need several.

import { Limit } from "../../../core/source/limits.ts";
import { Stage } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { ANONYMOUS_PREFIX } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { builtInVariables } from "../../../core/types/built-ins.ts";
import { changeLayout, UNSET } from "../../../core/types/layout.ts";
import { measure, offsetsIn, overlappingMembers } from "../../../core/types/memory-layout.ts";
import type { Packing } from "../../../core/types/packing.ts";
import { Flag, hasFlag, isStageInterface, type Qualifier, qualifier, Storage } from "../../../core/types/qualifier.ts";
import { innermost } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { type Member, type StructType, TypeKind } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { precisionMarks } from "../state/marks.ts";
import {
  type Decorate,
  decorateBuiltIn,
  decorateGiven,
  decorateInterpolation,
  decorateMemory,
  decorateVendorLayout,
  requireBuiltIn,
} from "./decorations.ts";
import { decorateSemantic } from "./hlsl-notes.ts";
import { decorateRaw } from "./raw.ts";
import { usesStorageBuffers } from "./storage.ts";
import { checkByteCount, laidOutType } from "./types.ts";

export function structTypeOf(e: Emitter, type: StructType, outer: Qualifier, packing: Packing | undefined): SpirvType {
  // These change the members, and must not reach other users of the struct.
  if (outer.flags & (Flag.Invariant | Flag.Unpadded)) return declareStruct(e, type, outer, packing, []);
  let variants = e.structTypes.get(type.members);
  if (variants === undefined) {
    variants = new Map();
    e.structTypes.set(type.members, variants);
  }
  const key = (packing ?? "") + (outer.layout.matrixOrder ?? "");
  let result = variants.get(key);
  if (result === undefined) {
    const pending: (() => void)[] = [];
    result = declareStruct(e, type, outer, packing, pending);
    variants.set(key, result);
    for (const complete of pending) complete();
  }
  return result;
}

/** Where a member is in the SPIR-V type, `struct`. Accessing it may bring needs that declaring it did not. */
export function accessMember(e: Emitter, { members }: StructType, index: number, struct: SpirvType): number {
  const { builtIn } = members[index].qualifier;
  if (builtIn !== undefined) requireBuiltIn(e, builtIn);
  if (struct.count === members.length) return index;
  return members.slice(0, index).filter((member) => isEmitted(e, member)).length;
}

/** Members of `gl_PerVertex` that the tree always has, and that the module has only with their extension. */
const memberExtensions: ReadonlyMap<string, string> = new Map([
  ["gl_SecondaryPositionNV", "GL_NV_stereo_view_rendering"],
  ["gl_SecondaryViewportMaskNV", "GL_NV_stereo_view_rendering"],
  ["gl_ViewportMask", "GL_NV_viewport_array2"],
  ["gl_PrimitiveShadingRateEXT", "GL_EXT_fragment_shading_rate"],
  ["gl_PositionPerViewNV", "GL_NVX_multiview_per_view_attributes"],
  ["gl_ViewportMaskPerViewNV", "GL_NVX_multiview_per_view_attributes"],
]);

export function isEmitted(e: Emitter, { isHidden, name, qualifier }: Member): boolean {
  if (isHidden || qualifier.builtIn === undefined) return !isHidden;
  if (e.module.stage === Stage.Mesh && e.module.extensions.has("GL_NV_mesh_shader") && !name.startsWith("gl_Secondary"))
    return true;
  const extension = memberExtensions.get(name);
  return extension === undefined || e.module.extensions.has(extension);
}

/** `pending` gets what completes the references that the members have only declared ahead. */
function declareStruct(
  e: Emitter,
  type: StructType,
  outer: Qualifier,
  packing: Packing | undefined,
  pending: (() => void)[],
): SpirvType {
  const members: Member[] = [];
  const qualifiers: Qualifier[] = [];
  for (let i = 0; i < type.members.length; i++) {
    const member = type.members[i];
    if (!isEmitted(e, member)) continue;
    members.push(member);
    qualifiers.push(inherit(member.qualifier, outer));
  }
  if (members.length > Limit.Members) e.exceed(`a struct may have at most ${Limit.Members} members`);
  const offsets = packing && placeMembers(e, type, members, qualifiers, packing, outer);
  const last = outer.storage === Storage.Buffer ? members.length - 1 : -1;
  const memberTypes: SpirvType[] = [];
  for (let i = 0; i < members.length; i++) {
    const part = members[i].type;
    if (part.basic === Basic.Reference && isUndeclaredReference(e, part))
      pending.push(laidOutType.bind(undefined, e, part, qualifiers[i], packing, i === last));
    memberTypes.push(laidOutType(e, part, qualifiers[i], packing, i === last, true));
  }

  const result = e.types.struct(memberTypes, type.name.startsWith(ANONYMOUS_PREFIX) ? "" : type.name);
  if (result.depth > Limit.StructDepth) e.exceed(`structs may be nested at most ${Limit.StructDepth} deep`);

  const isBlock = type.basic === Basic.Block;
  if (isBlock) decorateBlock(e, result, outer);
  else if (e.module.quirks.decoratesOpenStructs && memberTypes.at(-1)?.op === Op.TypeRuntimeArray)
    decorateBlock(e, result, qualifier(Storage.Buffer));
  for (let i = 0; i < members.length; i++) {
    const own = qualifiers[i];
    const decorate = declareMember(e, result.id, i, members[i], own, offsets ? offsets[i] : own.layout.xfbOffset);
    if (members[i].type.kind >= TypeKind.Matrix) decorateMatrix(e, decorate, members[i], own, packing);
    if (isBlock && outer.storage === Storage.Buffer) decorateMemory(e, decorate, own.memory);
    else if (isBlock && own.flags !== Flag.None && isStageInterface(outer)) decorateInterpolation(e, decorate, own);
  }
  if (packing && offsets && e.module.modes.switches.has("physical_addresses"))
    result.steps = members.map((member, i) => offsets[i] | matrixStride(member, qualifiers[i], packing));

  return result;
}

function isUndeclaredReference(e: Emitter, type: Type): boolean {
  const element = innermost(type);
  return element.kind === TypeKind.Reference && !e.references.has(element.referent.name);
}

/** Gives the offsets, and marks among `qualifiers` the matrices whose padding another member lies in. */
function placeMembers(
  e: Emitter,
  { name }: StructType,
  members: readonly Member[],
  qualifiers: Qualifier[],
  packing: Packing,
  outer: Qualifier,
): number[] {
  const { module } = e;
  const offsets = offsetsIn(module, name, members, packing, outer.layout.matrixOrder === "row_major");
  const isUnchecked = module.conventions.hasUncheckedOffsets && !module.quirks.acceptsOverlappingOffsets;
  if (isUnchecked || hasFlag(outer, Flag.Gathered) || members.some(hasGrown))
    checkOffsets(e, members, offsets, packing, outer);
  if (isUnchecked) e.parts.plainMatrices?.markUnpadded(members, qualifiers, offsets, packing, outer);
  return offsets;
}

const INHERITED_FLAGS =
  Flag.Invariant |
  Flag.Auxiliary |
  Flag.Flat |
  Flag.NoPerspective |
  Flag.ExplicitInterpolation |
  Flag.PerPrimitive |
  Flag.PerView |
  Flag.PerTask;

function inherit(own: Qualifier, outer: Qualifier): Qualifier {
  const flags = own.flags | (outer.flags & INHERITED_FLAGS);
  const matrixOrder = own.layout.matrixOrder ?? outer.layout.matrixOrder;
  const memory = own.memory | outer.memory;
  if (flags === own.flags && memory === own.memory && matrixOrder === own.layout.matrixOrder) return own;
  const layout = matrixOrder === own.layout.matrixOrder ? own.layout : changeLayout(own.layout, { matrixOrder });
  return qualifier(own.storage, flags, memory, own.builtIn, layout);
}

/** Names a member and says what it says of itself. Gives what decorates it further. */
function declareMember(
  e: Emitter,
  struct: Id,
  index: number,
  member: Member,
  qualifier: Qualifier,
  offset: number,
): Decorate {
  const { annotations } = e.builder;
  const { layout, builtIn } = qualifier;
  const decorate: Decorate = (decoration, literal) => annotations.decorateMember(struct, index, decoration, literal);
  annotations.nameMember(struct, index, member.name);
  if (layout.raw !== undefined) decorateRaw(e, struct, qualifier, index);
  if (e.module.hlslNotes !== undefined) decorateSemantic(e, member, struct, index);
  checkByteCount(e, offset);
  decorateGiven(decorate, Decoration.Offset, offset);
  if (precisionMarks(member.precision)) decorate(Decoration.RelaxedPrecision);
  if (qualifier.flags & Flag.Invariant) decorate(Decoration.Invariant);
  decorateGiven(decorate, Decoration.Location, layout.location);
  decorateGiven(decorate, Decoration.Component, layout.component);
  decorateVendorLayout(e, decorate, layout);
  if (builtIn === undefined) return decorate;
  decorateBuiltIn(decorate, builtIn);
  // A vendor's member needs its capability even if it is not used, which glslang overlooks. The mesh stage's covers them.
  const isVendors = e.module.stage !== Stage.Mesh && memberExtensions.has(member.name);
  if (isVendors || !builtInVariables[builtIn]?.needsOnlyWhenUsed) requireBuiltIn(e, builtIn);
  return decorate;
}

export function decorateMatrix(
  e: Emitter,
  decorate: Decorate,
  member: Member,
  { layout, flags }: Qualifier,
  packing: Packing | undefined,
): void {
  const matrix = innermost(member.type);
  if (matrix.kind !== TypeKind.Matrix || e.parts.plainMatrices?.includes(e, matrix, flags)) return;
  // From SPIR-V 1.4 on, only what is in a buffer may have an order. glslang lets one leak into temporaries.
  if (packing === undefined && e.version >= SpirvVersion.V1_4) return;
  const isRowMajor = layout.matrixOrder === "row_major";
  if (layout.matrixOrder !== undefined) decorate(isRowMajor ? Decoration.RowMajor : Decoration.ColMajor);
  if (packing !== undefined) decorate(Decoration.MatrixStride, measure(matrix, packing, isRowMajor).stride);
}

function matrixStride({ type }: Member, { layout }: Qualifier, packing: Packing): number {
  const matrix = innermost(type);
  return matrix.kind === TypeKind.Matrix ? measure(matrix, packing, layout.matrixOrder === "row_major").stride : 0;
}

function decorateBlock(e: Emitter, { id }: SpirvType, { storage, layout }: Qualifier): void {
  const { annotations } = e.builder;
  const isOldStyleBuffer = storage === Storage.Buffer && !usesStorageBuffers(e);
  annotations.decorate(id, isOldStyleBuffer ? Decoration.BufferBlock : Decoration.Block);
  if (layout.bank !== UNSET) annotations.decorate(id, Decoration.BankNV, layout.bank);
  if (layout.packing === "shared") annotations.decorate(id, Decoration.GLSLShared);
  if (layout.packing === "packed") annotations.decorate(id, Decoration.GLSLPacked);
}

function hasGrown({ type }: Member): boolean {
  return type.kind === TypeKind.Array && type.length.implicitCount > 1;
}

/** These members have their places or sizes only now. GLSL's checker has seen to all others. */
function checkOffsets(
  e: Emitter,
  members: readonly Member[],
  offsets: number[],
  packing: Packing,
  outer: Qualifier,
): void {
  for (let i = 0; i < members.length; i++) {
    const { name, type, position, qualifier } = members[i];
    if (qualifier.layout.offset === UNSET) continue;
    const { alignment } = measure(type, "scalar", false);
    if (offsets[i] % alignment !== 0)
      e.refuseLayout(position, `the offset of '${name}' must be a multiple of ${alignment}`);
  }
  const pair = overlappingMembers(members, offsets, packing, outer.layout.matrixOrder === "row_major");
  if (pair) e.refuseLayout(pair[1].position, `'${pair[1].name}' overlaps '${pair[0].name}'`);
}
