// Variables, each declared where it is first mentioned.

import { isAmong, Stages } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { variableNode } from "../../../core/tree/build.ts";
import type { VariableNode } from "../../../core/tree/nodes.ts";
import { isAnonymous, type Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { builtInVariables } from "../../../core/types/built-ins.ts";
import { type Layout, NO_LAYOUT, takesDescriptor, UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  hasFlag,
  isRayData,
  isSpecConstant,
  isUniformOrBuffer,
  Memory,
  type Precision,
  Storage,
  TEMPORARY,
  withFlags,
} from "../../../core/types/qualifier.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import { STRING, type Type, TypeKind } from "../../../core/types/type.ts";
import { Contents } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, Decoration, StorageClass } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { mark, precisionMarks } from "../state/marks.ts";
import { constantOf, specConstantOf } from "./constants.ts";
import {
  type Decorate,
  decorateBuiltIn,
  decorateGiven,
  decorateInterpolation,
  decorateMemory,
  decorateVendorLayout,
  decorator,
  requireBuiltIn,
} from "./decorations.ts";
import { decorateCounter, decorateSemantic } from "./hlsl-notes.ts";
import { decorateRaw } from "./raw.ts";
import { decorateAliasing } from "./references.ts";
import { isReshaped, storedShape } from "./reshaped.ts";
import { requireNarrowSharedBlock, requireNarrowStorage, storageClassOf } from "./storage.ts";
import { declaredType, valueType } from "./types.ts";

/** A pointer, or for a constant or a read-only parameter its value. */
export function variableId(e: Emitter, { variable, type, precision }: VariableNode): Id {
  // As in glslang, the first mention settles two things: the precision of a variable that was declared without one,
  // and whether a texture is a depth texture, which it is if it is paired with a comparing sampler.
  const id =
    variable.idStamp === e.stamp
      ? variable.id
      : declare(e, variable, type.kind === TypeKind.Sampler ? type : variable.type, precision);
  e.mentions?.add(id);
  return id;
}

/** For a global that the code may never have mentioned. */
export function declareGlobal(e: Emitter, variable: Variable): void {
  const known = e.idOf(variable);
  if (known === undefined && (variable.type === STRING || belongsToOtherStage(e, variable))) return;
  const id = known ?? declare(e, variable, variable.type, variable.precision);
  e.mentions?.add(id);
}

/** A file may hold several stages. Declaring what only the others use would be invalid, or ask for a feature. */
function belongsToOtherStage({ module }: Emitter, { type, qualifier }: Variable): boolean {
  if (!module.conventions.mixesStages || module.quirks.declaresOtherStages) return false;
  if (type.basic === Basic.AccelerationStructure) return !isAmong(module.stage, Stages.RayTracing);
  return qualifier.storage === Storage.Shared && !isAmong(module.stage, Stages.Workgroup);
}

function declare(e: Emitter, variable: Variable, type: Type, precision: Precision): Id {
  const { qualifier, value } = variable;
  if (qualifier === TEMPORARY && isNumeric(type) && e.debug === undefined && e.module.hlslNotes === undefined) {
    // Most variables are such locals, and nothing below applies to them.
    const spirvType = valueType(e, type);
    if (spirvType.contents) e.builder.narrowTypes.requireArithmetic(spirvType.contents);
    e.setId(variable, e.code.variable(StorageClass.Function, spirvType, variable.name));
    return mark(e, variable.id, precisionMarks(precision));
  }
  // In the ray tracing stages, the built-ins that SPIR-V has one name for are one variable.
  const rayBuiltIn =
    qualifier.builtIn && isAmong(e.module.stage, Stages.RayTracing)
      ? builtInVariables[qualifier.builtIn]?.spirv
      : undefined;
  const twin = rayBuiltIn === undefined ? undefined : e.rayBuiltIns.get(rayBuiltIn);
  if (twin !== undefined) {
    e.setId(variable, twin);
    return twin;
  }
  let id: Id;
  if (isSpecConstant(qualifier)) {
    id = specConstantOf(e, variable);
    // What SPIR-V cannot compute when specializing is computed at each use.
    if (!e.constants.isConstant(id)) return id;
    if (qualifier.builtIn === undefined) e.builder.annotations.name(id, variable.name);
  } else if (qualifier.storage === Storage.Const && value !== undefined) {
    id = constantOf(e, type, value);
  } else {
    id = e.module.hlslNotes === undefined ? allocate(e, variable, type) : allocateNoted(e, variable, type);
  }
  e.setId(variable, id);
  if (rayBuiltIn !== undefined) e.rayBuiltIns.set(rayBuiltIn, id);
  if (type.basic !== Basic.Block) mark(e, id, precisionMarks(precision));
  if (qualifier.layout.raw !== undefined) decorateRaw(e, id, qualifier);
  if (qualifier !== TEMPORARY) decorateVariable(e, decorator(e, id), variable);
  e.debug?.declared?.(variable, id);
  return id;
}

function allocateNoted(e: Emitter, variable: Variable, type: Type): Id {
  const counter = e.module.hlslNotes?.counters.get(variable);
  const counterId = counter && variableId(e, variableNode(counter.position, counter));
  const id = allocate(e, variable, type);
  if (counterId !== undefined) decorateCounter(e, id, counterId);
  decorateSemantic(e, variable, id);
  return id;
}

function allocate(e: Emitter, variable: Variable, type: Type): Id {
  const { qualifier, value } = variable;
  const storage = storageClassOf(e, type, qualifier);
  const spirvType = isReshaped(variable) ? storedShape(e, variable) : declaredType(e, type, qualifier);
  const isSharedBlock = qualifier.storage === Storage.Shared && type.basic === Basic.Block;
  if (isSharedBlock) requireNarrowSharedBlock(e, spirvType.contents);
  else if (spirvType.contents & Contents.Narrow) {
    requireNarrowStorage(e, storage, spirvType.contents, qualifier.storage === Storage.Buffer);
  }
  let initializer = qualifier.storage === Storage.Uniform && value !== undefined ? constantOf(e, type, value) : NO_ID;
  if (hasFlag(qualifier, Flag.NullInitialized)) initializer = e.constants.null(spirvType);
  const id = e.code.variable(
    storage,
    spirvType,
    type.basic === Basic.Block && isAnonymous(variable) ? "" : variable.name,
    initializer,
  );
  if (qualifier.memory & Memory.Restrict && e.builder.referenceHolders.delete(id))
    decorateAliasing(decorator(e, id), qualifier, true);
  if (isSharedBlock && e.module.globals.filter((each) => each.qualifier.storage === Storage.Shared).length > 1)
    e.builder.annotations.decorate(id, Decoration.Aliased);
  if (isInInterface(e, storage) && spirvType.element.count > 0) e.interface.push(id);
  return id;
}

function isInInterface(e: Emitter, storage: StorageClass): boolean {
  if (e.version >= SpirvVersion.V1_4) return storage !== StorageClass.Function;
  return storage === StorageClass.Input || storage === StorageClass.Output;
}

function decorateVariable(e: Emitter, decorate: Decorate, variable: Variable): void {
  const { type, qualifier } = variable;
  const { layout, builtIn } = qualifier;
  // A block passes these on to its members.
  if (type.basic !== Basic.Block) {
    // glslang takes `flat` on any variable, and SPIR-V only on inputs and outputs.
    const isPlain =
      qualifier.storage <= Storage.Const ||
      qualifier.storage === Storage.Uniform ||
      qualifier.storage === Storage.Shared;
    if (!isPlain) decorateInterpolation(e, decorate, qualifier);
    decorateGiven(decorate, Decoration.Component, layout.component);
    decorateGiven(decorate, Decoration.Offset, layout.offset);
  }
  if (hasFlag(qualifier, Flag.Invariant)) decorate(Decoration.Invariant);
  // Only the calls of GL_NV_ray_tracing find their data by its location.
  const isFoundById = isRayData(qualifier) && e.module.extensions.has("GL_EXT_ray_tracing");
  if (layout !== NO_LAYOUT && !isFoundById) decorateLayout(e, decorate, layout);
  if (type.basic === Basic.Block)
    decorateInterpolation(e, decorate, withFlags(qualifier, qualifier.flags & Flag.PerVertex));
  if (qualifier.storage === Storage.Out) decorateCapture(e, decorate, layout);
  const fallback = isDescriptor(variable) ? 0 : UNSET;
  // Source that serves Direct3D too gives its push constants a register, which means nothing here.
  if (!(layout.isPushConstant || layout.isShaderRecord) || e.module.quirks.keepsIllegalForms) {
    decorateGiven(decorate, Decoration.Binding, layout.binding === UNSET ? fallback : layout.binding);
    decorateGiven(decorate, Decoration.DescriptorSet, layout.set === UNSET ? fallback : layout.set);
  }
  decorateMemory(e, decorate, qualifier.memory);
  if (builtIn !== undefined) decorateBuiltInVariable(e, decorate, builtIn);
}

/** Whether it is bound through a descriptor, and so must have a set and a binding. */
function isDescriptor({ type, qualifier }: Variable): boolean {
  const isResource =
    type.basic === Basic.Block ||
    type.basic === Basic.Sampler ||
    type.basic >= Basic.Tensor ||
    type.basic === Basic.AccelerationStructure;
  return isResource && isUniformOrBuffer(qualifier) && takesDescriptor(qualifier.layout);
}

function decorateLayout(e: Emitter, decorate: Decorate, layout: Layout): void {
  const { switches } = e.module.modes;
  decorateGiven(decorate, Decoration.Location, layout.location);
  decorateGiven(decorate, Decoration.Index, layout.index);
  decorateGiven(decorate, Decoration.SpecId, layout.constantId);
  decorateGiven(decorate, Decoration.InputAttachmentIndex, layout.attachmentIndex);
  decorateVendorLayout(e, decorate, layout);
  if (layout.stream !== UNSET && switches.has("multiple_streams")) {
    e.builder.require(Capability.GeometryStreams);
    decorate(Decoration.Stream, layout.stream);
  }
}

/** Once any output is captured, every output names a buffer. */
function decorateCapture(e: Emitter, decorate: Decorate, layout: Layout): void {
  const { switches, xfbBuffers } = e.module.modes;
  if (!switches.has("transform_feedback")) return;
  const buffer = layout.xfbBuffer === UNSET ? 0 : layout.xfbBuffer;
  decorate(Decoration.XfbBuffer, buffer);
  decorateGiven(decorate, Decoration.XfbStride, xfbBuffers.get(buffer)?.stride ?? 0);
  decorateGiven(decorate, Decoration.Offset, layout.xfbOffset);
}

function decorateBuiltInVariable(e: Emitter, decorate: Decorate, name: BuiltInName): void {
  requireBuiltIn(e, name);
  // SPIR-V 1.6 gives the size of a workgroup in an execution mode alone, and lets an invocation become a helper.
  const isRecent = e.version >= SpirvVersion.V1_6;
  if (!isRecent || name !== "WorkGroupSize") decorateBuiltIn(decorate, name);
  if (isRecent && name === "HelperInvocation" && !e.usesVulkanModel) decorate(Decoration.Volatile);
}
