// Declaring what the application provides: constant buffers, loose uniforms, textures, samplers and buffers.

import { checkMemberList } from "../../../core/semantics/members.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { isAmong, Stages } from "../../../core/source/stage.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Layout } from "../../../core/types/layout.ts";
import { NO_LAYOUT, overlay, takesDescriptor, UNSET } from "../../../core/types/layout.ts";
import { memberOffsets } from "../../../core/types/memory-layout.ts";
import {
  Flag,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
  withLayout,
} from "../../../core/types/qualifier.ts";
import { containsOpaque, innermost, isEmptyStruct, isNumeric } from "../../../core/types/queries.ts";
import { type Member, member, structType, TypeKind, VOID } from "../../../core/types/type.ts";
import { flattenUniform, needsFlattening } from "../lower/flatten.ts";
import { declareGrid, isGrid } from "../lower/grids.ts";
import { registerOf } from "../record/shapes.ts";
import type { BufferSyntax } from "../syntax.ts";
import { holdsResource, withInnermost } from "./buffers.ts";
import type { Context } from "./context.ts";
import { type Declaration, plainType } from "./declared.ts";
import { checkCount, declarationOf } from "./decorations.ts";
import { declare } from "./names.ts";
import { declareMixedUniform, isBound } from "./parameter-blocks.ts";
import type { HlslSymbol } from "./scope.ts";
import { checkMembers, laidOut, laidOutMember } from "./structs.ts";
import { applyModifiers } from "./types.ts";
import { declareVariables } from "./variables.ts";

/** Gives what the name of the uniform stands for. */
export function declareUniform(context: Context, declaration: Declaration): HlslSymbol {
  const start = context.module.globals.length;
  const symbol = declareParts(context, declaration);
  for (const part of context.module.globals.slice(start)) noteRegister(part, declaration);
  return symbol;
}

function noteRegister(part: Variable, { register, vulkanLayout }: Declaration): void {
  const isByRegister =
    register !== undefined && vulkanLayout?.binding === UNSET && part.qualifier.layout.binding !== UNSET;
  if (isByRegister && part.position !== NOWHERE) part.origin = { register: registerOf(register) };
}

function declareParts(context: Context, declaration: Declaration): HlslSymbol {
  const { buffers, module } = context;
  const { name, position, type, precision, role } = declaration;
  const isResource = role !== undefined || (type.basic !== Basic.Struct && holdsResource(context, type));
  if (isResource && isGrid(type) && !module.quirks.keepsIllegalForms) return declareGrid(context, declaration);
  const isBlock = role === "constant-buffer" || role === "texture-buffer";
  const isMixed = type.basic === Basic.Struct && isBound(context, { type, role: undefined });
  if (role === "parameter-block" || (isMixed && !module.quirks.keepsIllegalForms))
    return declareMixedUniform(context, declaration);
  if (isBlock) return declareTemplatedBlock(context, declaration);
  const traits = buffers.traitsOf(type);
  if (traits !== undefined) {
    const buffer = variable(
      name,
      buffers.named(type, name),
      buffers.qualifierOf(traits, declaration.qualifier),
      precision,
      position,
    );
    module.globals.push(buffer);
    if (buffers.hasCounter(innermost(type)))
      module.globals.push(buffers.addCounter(buffer, counterLayout(context, declaration)));
    return { kind: "variable", variable: buffer };
  }
  const { memory, layout } = declaration.qualifier;
  // These attributes make a block of a plain struct.
  if ((layout.isPushConstant || layout.isShaderRecord) && !module.quirks.keepsIllegalForms)
    return declareTemplatedBlock(context, declaration);
  let written = qualifier(
    Storage.Uniform,
    Flag.None,
    memory,
    undefined,
    layout === NO_LAYOUT ? layout : { ...layout, location: UNSET },
  );
  if (
    module.quirks.keepsIllegalForms &&
    layout.matrixOrder &&
    !declaration.words.some((word) => word.endsWith("_major"))
  ) {
    // In glslang's tree, the order that a pragma gives the first loose uniform is that of their block.
    const { layout: outer } = buffers.globalBlock(module.globals, layout.matrixOrder).qualifier;
    if (outer.matrixOrder === layout.matrixOrder) written = withLayout(written, { matrixOrder: undefined });
  }
  if (!containsOpaque(type)) return addLooseUniform(context, variable(name, type, written, precision, position));
  const resource = variable(name, type, written, precision, position);
  if (needsFlattening(context, type)) flattenUniform(context, resource);
  else module.globals.push(resource);
  return { kind: "variable", variable: resource };
}

/** It is in its buffer's set, and where `[[vk::counter_binding]]` says. */
function counterLayout(context: Context, { attributes, qualifier: written }: Declaration): Layout {
  const { bufferLayout } = context.buffers;
  if (context.module.quirks.keepsIllegalForms) return bufferLayout;
  const given = attributes?.find(({ name }) => name === "vk::counter_binding");
  const binding = given ? checkCount(context, given.position, given.name, given.args[0]) : UNSET;
  return { ...bufferLayout, set: written.layout.set, binding };
}

/** The plain `uniform` parameters of a Slang entry point: push constants or, in ray tracing, the shader's record. */
export function declareEntryConstants(
  context: Context,
  position: Position,
  parameters: readonly Declaration[],
): Variable {
  const isShaderRecord = isAmong(context.options.stage, Stages.RayTracing);
  const members = parameters.map((parameter) => {
    const made = member(parameter.name, parameter.type, TEMPORARY, parameter.precision, parameter.position);
    context.members.set(made, parameter);
    return made;
  });
  const outer = blockQualifier(
    context,
    withLayout(TEMPORARY, { isShaderRecord, isPushConstant: !isShaderRecord }),
    false,
  );
  const type = structType("EntryPointParams", blockMembers(context, outer, members), Basic.Block);
  const block = variable("entryPointParams", type, outer, Precision.None, position);
  context.module.globals.push(block);
  return block;
}

/** Makes it a member of `$Global`. */
function addLooseUniform(
  context: Context,
  { name, type, qualifier, precision, position }: Variable,
): HlslSymbol & { kind: "member" } {
  const block = context.buffers.globalBlock(context.module.globals);
  const members = block.type.kind === TypeKind.Struct ? block.type.members : [];
  const index = members.push(member(name, laidOut(context, type), qualifier, precision, position)) - 1;
  members[index].isHidden = !context.module.quirks.alignsEmptyStructs && isEmptyStruct(type);
  return { kind: "member", variable: block, index };
}

/** `cbuffer` and `tbuffer`. */
export function declareBuffer(context: Context, syntax: BufferSyntax): void {
  const { name, position, attributes, type } = syntax;
  const written = applyModifiers(context, plainType(VOID), type);
  const declaration = declarationOf(context, written, attributes, { ...syntax, dimensions: [] });
  const outer = blockQualifier(context, declaration.qualifier, type.name === "tbuffer");
  const declared = syntax.members.flatMap((item) => {
    const isStatic =
      item.type.modifiers.some((word) => word.name === "static") && !context.module.quirks.keepsIllegalForms;
    if (!isStatic && item.kind !== "typedef") return checkMembers(context, item);
    declareVariables(context, item);
    return [];
  });
  checkMemberList(context.diagnostics, position, declared);
  context.recorder?.noteBuffer(syntax, declaration, declared);

  // Textures and samplers may stand among the members, though they are not in the buffer.
  const isResource = (each: Member): boolean =>
    holdsResource(context, each.type) || context.members.get(each)?.role !== undefined;
  const members = blockMembers(
    context,
    outer,
    declared.filter((each) => !isResource(each)),
  );
  const block = variable(
    context.buffers.anonymousName(),
    // glslang keeps only the first letter of this name.
    structType(name === "ConstantBuffer" && context.module.quirks.keepsIllegalForms ? "C" : name, members, Basic.Block),
    outer,
    Precision.None,
    position,
  );
  for (const [index, each] of members.entries()) declare(context, each, { kind: "member", variable: block, index });
  noteRegister(block, declaration);
  if (isInStage(context, outer)) context.module.globals.push(block);
  for (const each of declared.filter(isResource)) {
    const resource = context.members.get(each);
    if (resource !== undefined) declare(context, each, declareUniform(context, resource));
  }
}

/** `ConstantBuffer<T>` and `TextureBuffer<T>`. */
function declareTemplatedBlock(context: Context, declaration: Declaration): HlslSymbol {
  const { name, position, type, qualifier: written, role } = declaration;
  const content = innermost(type);
  if (isNumeric(type) && !context.module.quirks.keepsIllegalForms) {
    const whole = structType(name, [member(name, type, TEMPORARY, Precision.None, position)], Basic.Struct);
    const symbol = declareTemplatedBlock(context, { ...declaration, type: whole });
    return symbol.kind === "variable" ? { kind: "member", variable: symbol.variable, index: 0 } : symbol;
  }
  if (content.kind !== TypeKind.Struct) {
    return context.diagnostics.fatal(position, "bad-type", `the content of the buffer '${name}' must be a struct`);
  }
  const outer = blockQualifier(context, written, role === "texture-buffer");
  const members = context.buffers.blockMembers(content, outer, () => blockMembers(context, outer, content.members));
  const block = structType(name, members, Basic.Block);
  context.buffers.origins.set(block, content);
  const declared = variable(name, withInnermost(type, block), outer, Precision.None, position);
  if (isInStage(context, outer)) context.module.globals.push(declared);
  return { kind: "variable", variable: declared };
}

function blockQualifier({ buffers }: Context, { memory, layout }: Qualifier, isTextureBuffer: boolean): Qualifier {
  const defaults = isTextureBuffer
    ? buffers.textureBufferLayout
    : !takesDescriptor(layout)
      ? buffers.bufferLayout
      : buffers.uniformLayout;
  const storage = isTextureBuffer ? Storage.Buffer : Storage.Uniform;
  return qualifier(
    storage,
    Flag.None,
    isTextureBuffer ? memory | Memory.ReadOnly : memory,
    undefined,
    overlay(defaults, layout),
  );
}

/** As in glslang, push constants are placed at once, and by the standard rules. */
function blockMembers(context: Context, outer: Qualifier, declared: readonly Member[]): Member[] {
  const members = declared.map((each) => blockMember(context, outer, each));
  const { isPushConstant, packing = "std430", matrixOrder } = outer.layout;
  const offsets =
    isPushConstant && context.module.quirks.packsOnlyBufferMembers
      ? memberOffsets(members, packing, matrixOrder === "row_major")
      : [];
  for (const [i, offset] of offsets.entries()) members[i].qualifier = withLayout(members[i].qualifier, { offset });
  return members;
}

function blockMember(context: Context, { storage, layout }: Qualifier, original: Member): Member {
  const own = laidOutMember(context, original);
  const inherited = { ...NO_LAYOUT, matrixOrder: layout.matrixOrder, packing: layout.packing };
  return {
    ...own,
    qualifier: qualifier(storage, Flag.None, Memory.None, undefined, overlay(inherited, own.qualifier.layout)),
  };
}

/** Only the ray tracing stages have a record. */
function isInStage({ options }: Context, { layout }: Qualifier): boolean {
  return !layout.isShaderRecord || isAmong(options.stage, Stages.RayTracing);
}
