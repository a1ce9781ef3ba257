// Declaring what the application provides: constant buffers, loose uniforms, textures, samplers and buffers.

import { mapped } from "../../../../core/lists.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { isAmong, Stages } from "../../../../core/source/stage.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { changeOrigin } from "../../../../core/tree/origin.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import {
  changeLayout,
  copyLayout,
  type Layout,
  NO_LAYOUT,
  overlay,
  takesDescriptor,
  UNSET,
} from "../../../../core/types/layout.ts";
import { memberOffsets } from "../../../../core/types/memory-layout.ts";
import {
  Flag,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  replaceLayout,
  Storage,
  TEMPORARY,
  withLayout,
} from "../../../../core/types/qualifier.ts";
import { containsOpaque, innermost } from "../../../../core/types/queries.ts";
import { type Member, member, type StructType, structType, type Type, TypeKind } from "../../../../core/types/type.ts";
import type { BufferDecl, VariableDecl } from "../../program/declarations.ts";
import { Kind } from "../../program/terms.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { NONE } from "../../syntax/nodes.ts";
import { holdsResource, withInnermost } from "../values/buffers.ts";
import { implicitMember, loweredValue } from "../values/build.ts";
import { type Declaration, type Lowered, type Lowering, originOfPart } from "../values/state.ts";
import {
  copyMember,
  declarationOf,
  isLeftOut,
  laidOut,
  lowerType,
  matrixOrderOf,
  memberOf,
  originOf,
  precisionOf,
  qualifierOf,
} from "../values/types.ts";
import { declareRows, flattenUniform, needsFlattening } from "./arrays.ts";
import { declareMixedUniform, isBound, withoutResources } from "./parameter-blocks.ts";

export function declareUniform(context: Lowering, declaration: Declaration): Lowered {
  const { buffers, quirks } = context;
  const { name, type, role } = declaration;
  const isResource = role !== undefined || (type.basic !== Basic.Struct && holdsResource(context, type));
  const hasRows = type.kind === TypeKind.Array && type.element.kind === TypeKind.Array;
  if (isResource && hasRows && !quirks.keepsIllegalForms) return declareRows(context, declaration);
  const isMixed = type.basic === Basic.Struct && isBound(context, { type, role: undefined });
  if (role === "parameter-block" || (isMixed && !quirks.keepsIllegalForms))
    return declareMixedUniform(context, declaration);
  const { memory, layout } = declaration.qualifier;
  // These attributes make a block of a plain struct.
  const isPushed = !takesDescriptor(layout) && !quirks.ignoresPushConstantOnStructs;
  const traits = buffers.traitsOf(type);
  if (traits !== undefined) {
    const buffer = addGlobal(
      context,
      declaration,
      buffers.named(type, name),
      buffers.qualifierOf(traits, declaration.qualifier),
    );
    if (buffers.hasCounter(innermost(type)))
      context.globals.push(buffers.addCounter(buffer, counterLayout(context, declaration)));
    return buffer;
  }
  if (role === "constant-buffer" || role === "texture-buffer" || isPushed)
    return declareTemplatedBlock(context, declaration);

  let own = qualifier(
    Storage.Uniform,
    Flag.None,
    memory,
    undefined,
    layout.location === UNSET ? layout : changeLayout(layout, { location: UNSET }),
  );
  if (quirks.keepsIllegalForms && declaration.modifiers & Modifier.OrderByPragma) {
    // In glslang's tree, the order that a pragma gives the first loose uniform is that of their block.
    const { layout: outer } = buffers.globalBlock(context.globals, layout.matrixOrder).qualifier;
    if (outer.matrixOrder === layout.matrixOrder) own = withLayout(own, { matrixOrder: undefined });
  }
  if (!containsOpaque(type)) return addLooseUniform(context, declaration, own);
  if (!needsFlattening(context, type)) return addGlobal(context, declaration, type, own);
  const whole = variableOf(declaration, type, own);
  flattenUniform(context, whole);
  return whole;
}

export function variableOf({ name, precision, position, origin }: Declaration, type: Type, own: Qualifier): Variable {
  const made = variable(name, type, own, precision, position);
  made.origin = origin;
  return made;
}

function addGlobal({ globals }: Lowering, declaration: Declaration, type: Type, own: Qualifier): Variable {
  const made = variableOf(declaration, type, own);
  globals.push(made);
  return made;
}

/** It is in its buffer's set, and where `[[vk::counter_binding]]` says. */
function counterLayout({ buffers, quirks }: Lowering, { counterBinding, qualifier: own }: Declaration): Layout {
  return quirks.passesStrayCounters
    ? buffers.bufferLayout
    : changeLayout(buffers.bufferLayout, { set: own.layout.set, binding: counterBinding });
}

/** The plain `uniform` parameters of a Slang entry point: push constants or, in ray tracing, the shader's record. */
export function declareEntryConstants(
  context: Lowering,
  position: Position,
  parameters: readonly Declaration[],
): Variable {
  const isShaderRecord = isAmong(context.module.stage, Stages.RayTracing);
  const outer = blockQualifier(
    context,
    withLayout(TEMPORARY, { isShaderRecord, isPushConstant: !isShaderRecord }),
    false,
  );
  const type = structType(
    "EntryPointParams",
    blockMembers(
      context,
      outer,
      parameters.map((each) => memberOf(context, each)),
    ),
    Basic.Block,
  );
  const block = variable("entryPointParams", type, outer, Precision.None, position);
  context.module.globals.push(block);
  return block;
}

/** Makes it a member of `$Global`. */
function addLooseUniform(context: Lowering, { name, type, precision, position }: Declaration, own: Qualifier): Lowered {
  const block = context.buffers.globalBlock(context.globals);
  const made = member(name, laidOut(context, type), own, precision, position);
  made.isHidden = isLeftOut(context, type);
  const isFirst = (block.type as StructType).members.length === 0;
  if (isFirst && !context.quirks.packsOnlyBufferMembers && !context.options.hasSlangLayout)
    context.postponed.push(() => placeAfterRegisters(block));
  return implicitMember(position, variableNode(position, block), (block.type as StructType).members.push(made) - 1);
}

/** As in DXC, the loose uniforms without a `register(cN)` come after all that have one. */
function placeAfterRegisters({ type, qualifier: { layout } }: Variable): void {
  const { members } = type as StructType;
  const offsetOf = (each: Member): number => each.qualifier.layout.offset;
  const placed = members.filter((each) => offsetOf(each) !== UNSET).sort((a, b) => offsetOf(a) - offsetOf(b));
  if (placed.length === 0) return;
  const ordered = [...placed, ...members.filter((each) => offsetOf(each) === UNSET)];
  const offsets = memberOffsets(ordered, layout.packing ?? "std140", layout.matrixOrder === "row_major");
  for (const [i, each] of ordered.entries()) each.qualifier = withLayout(each.qualifier, { offset: offsets[i] });
}

/** Of a `cbuffer` or a `tbuffer`. It is declared when it is first asked for. */
export function blockOf(context: Lowering, buffer: BufferDecl): Variable {
  return context.blocks.get(buffer) ?? declareBuffer(context, buffer);
}

export function memberOfBuffer(context: Lowering, buffer: BufferDecl, declared: VariableDecl): Lowered {
  const { position } = buffer;
  const block = blockOf(context, buffer);
  const lowered =
    context.variables.get(declared) ?? implicitMember(position, variableNode(position, block), declared.index);
  context.variables.set(declared, lowered);
  return lowered;
}

function declareBuffer(context: Lowering, buffer: BufferDecl): Variable {
  const { name, position, syntax, annotations } = buffer;
  const own = qualifierOf(context, buffer.modifiers, annotations);
  const outer = blockQualifier(context, own, syntax.isTextureBuffer);
  // glslang keeps only the first letter of this name.
  const typeName = name === "ConstantBuffer" && context.quirks.keepsIllegalForms ? "C" : name;
  const addBlock = (members: Member[]): Variable => {
    const type = structType(typeName, members, Basic.Block);
    const block = variable(context.buffers.anonymousName(), type, outer, Precision.None, position);
    block.origin = originOf(context, buffer, annotations, own);
    context.globals.push(block);
    context.blocks.set(buffer, block);
    return block;
  };
  if (outer.layout.isPushConstant || !buffer.members.every(isPlainMember))
    return declareAnyMembers(context, buffer, outer, addBlock);
  const inherited = inheritedFrom(outer);
  const block = addBlock(mapped(buffer.members, (each) => plainMember(context, inherited, each)));
  const { observer } = context.input;
  if (observer !== undefined) for (const each of buffer.members) observer.lowered(each, block);
  return block;
}

/** Numbers, of which no more is said than their offset and the order of a matrix. Engines have hundreds, and use few. */
function isPlainMember({ type, modifiers, annotations }: VariableDecl): boolean {
  const { layout, register, builtIn, needs } = annotations;
  const isNumbers = (type.kind === Kind.Array ? type.args[0] : type).numeric !== undefined;
  const hasAttributes = layout !== NO_LAYOUT || builtIn !== undefined || needs.length > 0;
  return isNumbers && !hasAttributes && register === undefined && !(modifiers & Modifier.Precise);
}

function plainMember(context: Lowering, inherited: Qualifier, declared: VariableDecl): Member {
  const { name, position, modifiers, annotations } = declared;
  const type = lowerType(context, declared.type);
  const own = placedAt(inherited, annotations.packOffset ?? UNSET, matrixOrderOf(modifiers));
  const made = member(name, type, own, precisionOf(declared.type), position);
  made.isHidden = isLeftOut(context, type);
  return made;
}

/** Textures and samplers may stand among them, though they are not in the buffer. Of a struct that has both, the data is. */
function declareAnyMembers(
  context: Lowering,
  buffer: BufferDecl,
  outer: Qualifier,
  addBlock: (members: Member[]) => Variable,
): Variable {
  const all = buffer.members.map((declared) => ({ declared, declaration: declarationOf(context, declared) }));
  const inside = all.flatMap(({ declared, declaration }) => {
    if (!isBound(context, declaration)) return { declared, declaration, isWhole: true };
    const data =
      declaration.role === undefined && !context.quirks.keepsIllegalForms
        ? withoutResources(context, declaration.type)
        : undefined;
    return data ? { declared, declaration: { ...declaration, type: data }, isWhole: false } : [];
  });
  const members = inside.map(({ declaration }) => memberOf(context, declaration));
  const block = addBlock(blockMembers(context, outer, members));
  const { position, origin } = block;
  const dataOfMixed = new Map<VariableDecl, Expression>();
  for (const [index, { declared, isWhole }] of inside.entries()) {
    (isWhole ? context.variables : dataOfMixed).set(
      declared,
      implicitMember(position, variableNode(position, block), index),
    );
    context.input.observer?.lowered(declared, block);
  }
  for (const { declared, declaration } of all) {
    if (context.variables.has(declared)) continue;
    const place =
      origin?.root && changeOrigin(originOfPart(origin, declared.name), { register: declaration.origin?.register });
    const placed = { ...declaration, origin: place ?? declaration.origin };
    const data = dataOfMixed.get(declared);
    context.variables.set(
      declared,
      data ? declareMixedUniform(context, placed, data) : declareUniform(context, placed),
    );
  }
  return block;
}

/** `ConstantBuffer<T>` and `TextureBuffer<T>`. */
function declareTemplatedBlock(context: Lowering, declaration: Declaration): Lowered {
  const { name, position, type, qualifier: own, role } = declaration;
  const content = innermost(type);
  if (content.kind !== TypeKind.Struct) {
    if (type.kind === TypeKind.Array || context.quirks.keepsIllegalForms)
      context.diagnostics.fatal(position, "bad-type", `the content of the buffer '${name}' must be a struct`);
    const whole = structType(name, [member(name, type, TEMPORARY, Precision.None, position)], Basic.Struct);
    return implicitMember(
      position,
      loweredValue(position, declareTemplatedBlock(context, { ...declaration, type: whole })),
      0,
    );
  }
  const outer = blockQualifier(context, own, role === "texture-buffer");
  const block = structType(
    name,
    context.buffers.blockMembers(content, outer, () => blockMembers(context, outer, content.members)),
    Basic.Block,
  );
  context.buffers.origins.set(block, content);
  return addGlobal(context, declaration, withInnermost(type, block), outer);
}

function blockQualifier({ buffers }: Lowering, { memory, layout }: Qualifier, isTextureBuffer: boolean): Qualifier {
  const defaults = isTextureBuffer
    ? buffers.textureBufferLayout
    : takesDescriptor(layout)
      ? buffers.uniformLayout
      : buffers.bufferLayout;
  return qualifier(
    isTextureBuffer ? Storage.Buffer : Storage.Uniform,
    Flag.None,
    isTextureBuffer ? memory | Memory.ReadOnly : memory,
    undefined,
    overlay(defaults, layout),
  );
}

/** What the members of a block have from it. */
function inheritedFrom({ storage, layout: { matrixOrder, packing } }: Qualifier): Qualifier {
  return qualifier(storage, Flag.None, Memory.None, undefined, changeLayout(NO_LAYOUT, { matrixOrder, packing }));
}

function placedAt(inherited: Qualifier, offset: number, order = inherited.layout.matrixOrder): Qualifier {
  if (offset === UNSET && order === inherited.layout.matrixOrder) return inherited;
  const layout = copyLayout(inherited.layout);
  layout.offset = offset;
  layout.matrixOrder = order;
  return replaceLayout(inherited, layout);
}

function blockMembers(context: Lowering, outer: Qualifier, declared: readonly Member[]): Member[] {
  const { isPushConstant, packing = "std430", matrixOrder } = outer.layout;
  const inherited = inheritedFrom(outer);
  const members = mapped(declared, (original) => {
    const own = context.members.get(original)?.qualifier.layout ?? original.qualifier.layout;
    const { align, raw } = own;
    const placed = placedAt(inherited, own.offset, own.matrixOrder);
    const settled = align === UNSET && raw === undefined ? placed : withLayout(placed, { align, raw });
    return copyMember(original, laidOut(context, original.type), settled);
  });
  // glslang places push constants at once, and by the standard rules.
  const offsets =
    isPushConstant && context.quirks.packsOnlyBufferMembers
      ? memberOffsets(members, packing, matrixOrder === "row_major")
      : NONE;
  for (const [i, offset] of offsets.entries()) members[i].qualifier = withLayout(members[i].qualifier, { offset });
  return members;
}
