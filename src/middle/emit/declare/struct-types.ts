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
import { type Member, type StructType, TypeKind } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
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
  const members = type.members.filter((member) => isEmitted(e, member));
  if (members.length > Limit.Members) e.exceed(`a struct may have at most ${Limit.Members} members`);
  const qualifiers = members.map((member) => inherit(member.qualifier, outer));
  const offsets = packing && offsetsIn(e.module, type.name, members, packing, outer.layout.matrixOrder === "row_major");
  const { conventions, quirks } = e.module;
  const isUnchecked = conventions.hasUncheckedOffsets && !quirks.acceptsOverlappingOffsets;
  if (packing && offsets && (isUnchecked || hasFlag(outer, Flag.Gathered) || members.some(hasGrown)))
    checkOffsets(e, members, offsets, packing, outer);
  if (packing && offsets && isUnchecked)
    e.parts.plainMatrices?.markUnpadded(members, qualifiers, offsets, packing, outer);
  const last = outer.storage === Storage.Buffer ? members.length - 1 : -1;

  const memberTypes = members.map((member, i) => {
    const element = member.type.basic === Basic.Reference ? innermost(member.type) : undefined;
    if (element?.kind === TypeKind.Reference && !e.references.has(element.referent.name))
      pending.push(() => laidOutType(e, member.type, qualifiers[i], packing, i === last));
    return laidOutType(e, member.type, qualifiers[i], packing, i === last, true);
  });
  const result = e.types.struct(memberTypes, type.name.startsWith(ANONYMOUS_PREFIX) ? "" : type.name);
  if (result.depth > Limit.StructDepth) e.exceed(`structs may be nested at most ${Limit.StructDepth} deep`);

  const { annotations } = e.builder;
  if (type.basic === Basic.Block) decorateBlock(e, result, outer);
  else if (memberTypes.at(-1)?.op === Op.TypeRuntimeArray && quirks.decoratesOpenStructs)
    decorateBlock(e, result, qualifier(Storage.Buffer));
  const isBlock = type.basic === Basic.Block;
  let index = 0;
  const decorate: Decorate = (decoration, literal) => annotations.decorateMember(result.id, index, decoration, literal);
  for (; index < members.length; index++) {
    const member = members[index];
    const own = qualifiers[index];
    annotations.nameMember(result.id, index, member.name);
    if (own.layout.raw !== undefined) decorateRaw(e, result.id, own, index);
    if (e.module.hlslNotes !== undefined) decorateSemantic(e, member, result.id, index);
    decorateMember(e, decorate, member, own);
    if (member.type.kind >= TypeKind.Matrix) decorateMatrix(e, decorate, member, own, packing);
    if (isBlock && outer.storage === Storage.Buffer) decorateMemory(e, decorate, own.memory);
    else if (isBlock && own.flags !== Flag.None && isStageInterface(outer)) decorateInterpolation(e, decorate, own);
    const offset = offsets ? offsets[index] : own.layout.xfbOffset;
    if (offset === UNSET) continue;
    checkByteCount(e, offset);
    decorate(Decoration.Offset, offset);
  }
  if (packing && offsets && e.module.modes.switches.has("physical_addresses"))
    result.steps = members.map((member, i) => offsets[i] | matrixStride(member, qualifiers[i], packing));

  return result;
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

function decorateMember(e: Emitter, decorate: Decorate, member: Member, qualifier: Qualifier): void {
  const { layout, builtIn } = qualifier;
  if (precisionMarks(member.precision)) decorate(Decoration.RelaxedPrecision);
  if (qualifier.flags & Flag.Invariant) decorate(Decoration.Invariant);
  decorateGiven(decorate, Decoration.Location, layout.location);
  decorateGiven(decorate, Decoration.Component, layout.component);
  decorateVendorLayout(e, decorate, layout);
  if (builtIn === undefined) return;
  decorateBuiltIn(decorate, builtIn);
  // A vendor's member needs its capability even if it is not used, which glslang overlooks. The mesh stage's covers them.
  const isVendors = e.module.stage !== Stage.Mesh && memberExtensions.has(member.name);
  if (isVendors || !builtInVariables[builtIn].needsOnlyWhenUsed) requireBuiltIn(e, builtIn);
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
  members.forEach(({ name, type, position, qualifier }, i) => {
    if (qualifier.layout.offset === UNSET) return;
    const { alignment } = measure(type, "scalar", false);
    if (offsets[i] % alignment !== 0)
      e.refuseLayout(position, `the offset of '${name}' must be a multiple of ${alignment}`);
  });
  const pair = overlappingMembers(members, offsets, packing, outer.layout.matrixOrder === "row_major");
  if (pair) e.refuseLayout(pair[1].position, `'${pair[1].name}' overlaps '${pair[0].name}'`);
}
