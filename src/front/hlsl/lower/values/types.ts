// From the checker's types and declarations to those of the typed tree.

import { NOWHERE } from "../../../../core/source/sources.ts";
import { registerShift } from "../../../../core/tree/hlsl-layout.ts";
import type { Register } from "../../../../core/tree/interface.ts";
import { NodeKind } from "../../../../core/tree/nodes.ts";
import { changeOrigin, type Origin } from "../../../../core/tree/origin.ts";
import { Basic, isFloating, isSigned, traits } from "../../../../core/types/basic.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { ImageFormatName } from "../../../../core/types/image-format.ts";
import {
  copyLayout,
  type LayoutDraft,
  type MatrixOrder,
  NO_LAYOUT,
  takesDescriptor,
  UNSET,
} from "../../../../core/types/layout.ts";
import type { Packing } from "../../../../core/types/packing.ts";
import {
  Flag,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
  withFlags,
  withLayout,
} from "../../../../core/types/qualifier.ts";
import { componentCount, isEmptyStruct, isNumeric, sameType } from "../../../../core/types/queries.ts";
import { Dimension, SamplerForm, samplerType, withTexel } from "../../../../core/types/sampler.ts";
import {
  ACCELERATION_STRUCTURE,
  type ArrayLength,
  arrayLength,
  arrayType,
  FLOAT,
  HIT_OBJECT_NV,
  type Member,
  member,
  RAY_QUERY,
  STRING,
  type StructType,
  structType,
  type Type,
  TypeKind,
  UINT,
  UNSIZED,
  VOID,
  withBasic,
} from "../../../../core/types/type.ts";
import { packBitfields } from "../../program/bitfields.ts";
import { type Annotations, type Decl, dialectAt, type VariableDecl } from "../../program/declarations.ts";
import { spell } from "../../program/spelling.ts";
import {
  countOf,
  dataLayoutOf,
  familyOf,
  innermostTy,
  isExistential,
  isOpenArray,
  isParameterGroup,
  Kind,
  type ObjectTy,
  OPEN_LENGTH,
  scalarRowOf,
  type Term,
  type Ty,
  VOID_TY,
} from "../../program/terms.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { type Named, NONE } from "../../syntax/nodes.ts";
import type { TextureRow } from "../../syntax/type-names.ts";
import { declareWhenReached } from "./inline-spirv.ts";
import { pointerTo } from "./pointers.ts";
import { type Bitfield, type Declaration, type Lowering, plainDeclaration, type Role } from "./state.ts";

export function lowerType(context: Lowering, type: Ty): Type {
  if (type.numeric !== undefined) return type.numeric;
  const known = context.types.get(type);
  if (known !== undefined) return known;
  const lowered = makeType(context, type);
  // Each array without a length keeps count of its own indices.
  if (!isOpenArray(type)) context.types.set(type, lowered);
  return lowered;
}

function makeType(context: Lowering, type: Ty): Type {
  switch (type.kind) {
    case Kind.Void:
      return VOID;
    case Kind.String:
      return STRING;
    case Kind.Error:
      return FLOAT;
    case Kind.Enum:
      return lowerType(context, context.program.underlyingOf(type));
    case Kind.Array:
      // SPIR-V has no array of nothing.
      return countOf(type.args[1]) === 0
        ? structType("", [], Basic.Struct)
        : arrayType(lowerType(context, type.args[0]), lowerLength(context, type.args[1]));
    case Kind.Object:
      return lowerObject(context, type);
    default:
      return (type.kind >= Kind.Struct && type.kind <= Kind.Pack) || isExistential(type)
        ? lowerStruct(context, type)
        : refuseType(context, type);
  }
}

function refuseType({ diagnostics, frame }: Lowering, type: Ty): never {
  const position = type.kind === Kind.Associated ? type.head.position : (frame.node?.position ?? NOWHERE);
  if (type.kind <= Kind.Matrix)
    return diagnostics.fatal(
      position,
      "unsupported",
      `'${spell(type)}' is not supported: a vector or a matrix has from 1 to 4 scalars each way`,
    );
  return diagnostics.fatal(position, "unsupported", `'${spell(type)}' can be reflected, but not compiled`, {
    hint: "reflect it with a layout: d3d11, d3d12 or vulkan",
  });
}

function lowerLength(context: Lowering, length: Term): ArrayLength {
  if (length.kind === Kind.Constant) return arrayLength(length === OPEN_LENGTH ? UNSIZED : Number(length.head));
  const size = context.lengthOf(context.program.valueOf(length));
  return arrayLength(size.kind === NodeKind.Variable ? Number(size.variable.value?.[0] ?? 1) : 1, size);
}

/** Members have no qualifiers of their own. What they were declared with is kept in `Lowering.members`. */
function lowerStruct(context: Lowering, type: Ty): StructType {
  const { program } = context;
  const struct = structType(
    type.kind === Kind.Struct && type.args.length === 0 ? type.head.name : spell(type),
    [],
    Basic.Struct,
  );
  // It may point to its own kind.
  context.types.set(type, struct);
  const fields = program.fieldsOf(type);
  const slots = packBitfields(fields, program.underlyingOf);
  const base = program.baseOf(type);
  let bitfields: Bitfield[][] | undefined;
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i];
    const slot = slots[i];
    const declaration = field.declared
      ? declarationOf(context, field.declared, slot.member.type)
      : plainDeclaration(field.name, NOWHERE, lowerType(context, field.type));
    if (slot.offset === 0) struct.members.push(memberOf(context, declaration));
    if (slot.width === 0) continue;
    bitfields ??= [];
    bitfields[slot.index] ??= [];
    if (field.name !== "") bitfields[slot.index].push({ ...slot, type: lowerType(context, field.type) });
  }
  const isPlain =
    struct.members.length > 0 &&
    struct.members.every(({ type: own }) => own.kind <= TypeKind.Vector || context.structs.get(own)?.isPlain);
  context.structs.set(struct, {
    slots,
    bitfields,
    base: base && lowerType(context, base),
    isPlain,
    laidOut: undefined,
  });
  return struct;
}

/** Whether a member of the type takes no room. */
export function isLeftOut({ quirks }: Lowering, type: Type): boolean {
  return !quirks.alignsEmptyStructs && isEmptyStruct(type);
}

export function memberOf(context: Lowering, declaration: Declaration): Member {
  const { name, type, precision, position, semantic } = declaration;
  const made = member(
    name,
    type,
    withFlags(TEMPORARY, declaration.qualifier.flags & Flag.Precise),
    precision,
    position,
  );
  made.isHidden = isLeftOut(context, type);
  context.hasPrecise ||= made.qualifier !== TEMPORARY;
  context.members.set(made, declaration);
  if (semantic !== undefined) context.module.hlslNotes?.semantics.set(made, semantic.name);
  return made;
}

/** A constant buffer, a parameter block and a stream are their content. Their `Role` says the rest. */
function lowerObject(context: Lowering, type: ObjectTy): Type {
  const { head: row, args } = type;
  context.hasOrderedViews ||= row.isOrdered === true;
  switch (row.family) {
    case "texture":
      return lowerTexture(context, row, args[0]);
    case "sampler": {
      const isCombined = context.options.isDirectX9 && row.dimension !== Dimension.None;
      return isCombined
        ? samplerType(SamplerForm.Combined, Basic.Float, row.dimension, row.flags)
        : samplerType(SamplerForm.Sampler, Basic.Void, Dimension.None, row.flags);
    }
    case "buffer": {
      const traits = { buffer: row.buffer, isWritable: row.isWritable, packing: dataLayoutOf(args[1]) };
      return context.buffers.typeOf(
        traits,
        laidOut(context, lowerType(context, args[0])),
        matrixOrderOf(countOf(args[2]) ?? 0),
      );
    }
    case "pointer":
      return pointerTo(
        context,
        args[0] === VOID_TY ? UINT : lowerType(context, args[0]),
        matrixOrderOf(countOf(args[2]) ?? 0),
        countOf(args[1]) || undefined,
        dataLayoutOf(args[3]) ?? "scalar",
      );
    case "scene":
      return ACCELERATION_STRUCTURE;
    case "hit-object":
      return HIT_OBJECT_NV;
    case "ray-query":
      return RAY_QUERY;
    default:
      return isParameterGroup(type) || row.family === "stream"
        ? lowerType(context, args[0])
        : refuseType(context, type);
  }
}

/** Vulkan reads and writes texels in 32 bits or more. */
function texelOf(context: Lowering, content: Ty): Type {
  const type = lowerType(context, content);
  if (!isNumeric(type) || traits[type.basic].bits >= 32 || context.quirks.keepsShortTexels) return type;
  return withBasic(type, isFloating(type.basic) ? Basic.Float : isSigned(type.basic) ? Basic.Int : Basic.Uint);
}

function channelOf(texel: Type): Basic {
  return (texel.kind === TypeKind.Struct ? texel.members[0].type : texel).basic;
}

function lowerTexture(context: Lowering, { form, dimension, flags }: TextureRow, content: Ty): Type {
  const texel = texelOf(context, content);
  const bare = samplerType(form, channelOf(texel), dimension, flags);
  return texel.size === 4 ? bare : withTexel(bare, texel, context.program.texelStructs.indexOf(content));
}

/** By the number of components. */
const FORMATS: Partial<Record<Basic, readonly ImageFormatName[]>> = {
  [Basic.Float]: ["r32f", "rg32f", "rgba32f", "rgba32f"],
  [Basic.Int]: ["r32i", "rg32i", "rgba32i", "rgba32i"],
  [Basic.Uint]: ["r32ui", "rg32ui", "rgba32ui", "rgba32ui"],
  [Basic.Int64]: ["r64i"],
  [Basic.Uint64]: ["r64ui"],
};

const SHORT_FORMATS: typeof FORMATS = {
  [Basic.Float]: ["r16f", "rg16f", "rgba16f", "rgba16f"],
  [Basic.Int]: ["r16i", "rg16i", "rgba16i", "rgba16i"],
  [Basic.Uint]: ["r16ui", "rg16ui", "rgba16ui", "rgba16ui"],
};

/** DXC goes by the name of the type. One that really has 16 bits gets no format, and nor do three components. */
function dxcFormatOf(content: Ty, count: number): ImageFormatName | undefined {
  if (!content.numeric || count === 3) return undefined;
  const { name, basic, precision } = scalarRowOf(content);
  return (name === "half" || precision === Precision.Medium ? SHORT_FORMATS : FORMATS)[basic]?.[count - 1];
}

/** The format that the texels of an image imply. */
export function formatOf(context: Lowering, type: Ty, leavesOpen: boolean): ImageFormatName | undefined {
  const image = innermostTy(type);
  const row = image.kind === Kind.Object ? image.head : undefined;
  if (
    row?.family !== "texture" ||
    (row.form !== SamplerForm.Image && row.dimension !== Dimension.Buffer) ||
    context.options.omitsImageFormats
  )
    return undefined;
  const texel = texelOf(context, image.args[0]);
  const [basic, count] = [channelOf(texel), componentCount(texel)];
  if (context.options.hasDxcImageFormats) return dxcFormatOf(image.args[0], count);
  return leavesOpen && (count > 1 || isFloating(basic)) ? undefined : FORMATS[basic]?.[count - 1];
}

/** In the tree's terms, where a row of HLSL is a column. */
export function matrixOrderOf(modifiers: Modifier): MatrixOrder | undefined {
  return modifiers & Modifier.RowMajor ? "column_major" : modifiers & Modifier.ColumnMajor ? "row_major" : undefined;
}

export function precisionOf(type: Ty): Precision {
  if (type.scalar !== undefined) return type.scalar.precision;
  return type.kind === Kind.Array || familyOf(type) === "texture" ? precisionOf(type.args[0]) : Precision.None;
}

const FLAGS = [
  [Modifier.Precise, Flag.Precise],
  [Modifier.Linear, Flag.Smooth],
  [Modifier.Centroid, Flag.Centroid],
  [Modifier.Flat, Flag.Flat],
  [Modifier.NoPerspective, Flag.NoPerspective],
  [Modifier.Sample, Flag.Sample],
] as const;

export function declarationOf(context: Lowering, declared: VariableDecl, type = declared.type): Declaration {
  const { name, position, modifiers, annotations } = declared;
  const inner = innermostTy(type);
  const row = inner.kind === Kind.Object ? inner.head : undefined;
  const format =
    annotations.hasFormat || row === undefined
      ? annotations.layout.format
      : formatOf(context, type, dialectAt(declared).leavesFormatsOpen);
  const isGroup = isParameterGroup(inner);
  declareWhenReached(context, annotations.needs);
  const own = qualifierOf(
    context,
    modifiers | (row?.isOrdered ? Modifier.Coherent : 0),
    annotations,
    format,
    isGroup ? dataLayoutOf(inner.args[1]) : undefined,
  );
  return {
    name,
    position,
    type: lowerType(context, type),
    precision: precisionOf(type),
    modifiers,
    qualifier: own,
    role: isGroup || row?.family === "stream" ? (row?.family as Role) : annotations.patch,
    primitive: row?.family === "stream" ? row.primitive : annotations.primitive,
    semantic: annotations.semantic,
    counterBinding: annotations.counterBinding,
    origin: originOf(context, declared, annotations, own),
  };
}

export function originOf(
  { input }: Lowering,
  declared: Decl,
  { layout, register }: Readonly<Annotations>,
  own: Qualifier,
): Origin | undefined {
  const root = input.roots?.get(declared);
  const isByRegister = layout.binding === UNSET && own.layout.binding !== UNSET;
  return root || isByRegister
    ? changeOrigin(undefined, { root, register: isByRegister ? register : undefined })
    : undefined;
}

export function qualifierOf(
  context: Lowering,
  modifiers: Modifier,
  annotations: Readonly<Annotations>,
  format?: ImageFormatName,
  packing?: Packing,
): Qualifier {
  const { register, packOffset, builtIn } = annotations;
  let { layout } = annotations;
  const matrixOrder = layout.matrixOrder ?? matrixOrderOf(modifiers);
  if (
    matrixOrder !== layout.matrixOrder ||
    format !== layout.format ||
    packing ||
    register ||
    packOffset !== undefined
  ) {
    const draft = copyLayout(layout);
    draft.matrixOrder = matrixOrder;
    draft.format = format;
    draft.packing = packing ?? layout.packing;
    if (layout.offset === UNSET) draft.offset = packOffset ?? UNSET;
    // Source that serves Direct3D too gives its push constants a register.
    if (register !== undefined && (takesDescriptor(layout) || context.quirks.keepsIllegalForms))
      // A sampler that is combined with a texture is shifted as that is.
      applyRegister(context, draft, annotations.isCombined ? { ...register, letter: "t" } : register);
    layout = draft;
  }
  let flags = Flag.None;
  if (modifiers >= Modifier.Precise) for (const [modifier, flag] of FLAGS) if (modifiers & modifier) flags |= flag;
  const memory =
    annotations.memory |
    (modifiers & Modifier.Coherent ? Memory.Coherent : 0) |
    (modifiers & Modifier.Volatile ? Memory.Volatile : 0);
  const isPlain = layout === NO_LAYOUT && flags === Flag.None && memory === Memory.None && builtIn === undefined;
  return isPlain
    ? TEMPORARY
    : qualifier(Storage.Temporary, flags, memory, builtIn && builtInNamed(context, builtIn), layout);
}

/** By the name in `[[vk::builtin("…")]]`. */
const NAMED_BUILT_INS: ReadonlyMap<string, BuiltInName> = new Map<string, BuiltInName>([
  ["PointSize", "PointSize"],
  ["PointCoord", "PointCoord"],
  ["HelperInvocation", "HelperInvocation"],
  ["BaseVertex", "BaseVertex"],
  ["BaseInstance", "BaseInstance"],
  ["DrawIndex", "DrawId"],
  ["DeviceIndex", "DeviceIndex"],
]);

function builtInNamed({ diagnostics, quirks }: Lowering, { name, position }: Named): BuiltInName | undefined {
  if (!NAMED_BUILT_INS.has(name) && !quirks.ignoresUnknownAttributes)
    diagnostics.error(
      position,
      "bad-attribute",
      `'vk::builtin' takes one of ${[...NAMED_BUILT_INS.keys()].join(", ")}`,
    );
  return NAMED_BUILT_INS.get(name);
}

/** An attribute's binding and set come before those of a register. */
function applyRegister(
  { diagnostics, options }: Lowering,
  layout: LayoutDraft,
  { name, position, letter, index, space }: Register & Named,
): void {
  if (layout.binding === UNSET && letter !== "" && "btsu".includes(letter)) {
    layout.binding = Math.max(index, 0) + registerShift(options.shifts ?? NONE, letter, Math.max(space, 0));
    if (layout.binding < 0 && !options.hasSlangLayout)
      diagnostics.error(position, "bad-layout", `the shift makes the binding of '${name}' negative`);
  }
  if (layout.set === UNSET) layout.set = space;
  Object.assign(layout, options.registerSlots?.get(name));
}

/** The type as it is in a buffer: its structs have the matrix orders and offsets that their members were given. */
export function laidOut(context: Lowering, type: Type): Type {
  if (type.kind === TypeKind.Array) {
    const inner = laidOut(context, type.element);
    return inner === type.element ? type : arrayType(inner, type.length);
  }
  const info = context.structs.get(type);
  if (type.kind !== TypeKind.Struct || info === undefined) return type;
  if (info.laidOut === undefined) {
    const members = type.members.map((each) => laidOutMember(context, each));
    info.laidOut = members.every((each, i) => each === type.members[i])
      ? type
      : structType(type.name, members, Basic.Struct);
    context.structs.set(info.laidOut, info);
  }
  return info.laidOut;
}

export function laidOutMember(context: Lowering, original: Member): Member {
  const declaration = context.members.get(original);
  const { matrixOrder, offset, align, raw } = declaration?.qualifier.layout ?? NO_LAYOUT;
  const type = laidOut(context, original.type);
  if (type === original.type && matrixOrder === undefined && offset === UNSET && align === UNSET && !raw)
    return original;
  const copy = copyMember(original, type, withLayout(original.qualifier, { matrixOrder, offset, align, raw }));
  if (declaration !== undefined) context.members.set(copy, declaration);
  if (declaration?.semantic !== undefined) context.module.hlslNotes?.semantics.set(copy, declaration.semantic.name);
  return copy;
}

export function copyMember({ name, precision, position, isHidden }: Member, type: Type, own: Qualifier): Member {
  const copy = member(name, type, own, precision, position);
  copy.isHidden = isHidden;
  return copy;
}

/** Whether `type` is `base`, or starts with its members by inheriting them. */
export function derivesFrom(context: Lowering, type: Type, base: Type): boolean {
  const info = context.structs.get(type);
  return (
    info !== undefined && (sameType(type, base) || (info.base !== undefined && derivesFrom(context, info.base, base)))
  );
}
