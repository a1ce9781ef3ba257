// Which layout qualifiers go with which storage and type: GLSL 4.60, 4.4.

import type { Code } from "../../../core/source/codes.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { imageFormats } from "../../../core/types/image-format.ts";
import { givenFields, type Layout, NO_LAYOUT, takesDescriptor, UNSET } from "../../../core/types/layout.ts";
import { interfaceLocationCount, memberLocationCount } from "../../../core/types/locations.ts";
import {
  Flag,
  hasFlag,
  isRayData,
  isStageInterface,
  isUniformOrBuffer,
  Memory,
  type Qualifier,
  Storage,
  storageNames,
} from "../../../core/types/qualifier.ts";
import { flatLength, innermost, isOpaque, typeName } from "../../../core/types/queries.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { type Member, type Type, TypeKind } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { captureOutput } from "./capture.ts";
import type { Context } from "./context.ts";
import { checkHeapLayout } from "./heaps.ts";

/** A variable, a block, or a member of a block. */
type Laid = Pick<Variable, "type" | "qualifier">;

const RESOURCES = [Storage.Uniform, Storage.Buffer];
const IN_MEMORY = [...RESOURCES, Storage.Shared];
const PAYLOADS = [Storage.RayPayload, Storage.IncomingRayPayload, Storage.CallableData, Storage.IncomingCallableData];
const LOCATED = [
  Storage.In,
  Storage.Out,
  ...RESOURCES,
  ...PAYLOADS,
  Storage.HitObjectAttributeNV,
  Storage.HitObjectAttributeEXT,
  Storage.TileImage,
];

/** For each field: how it is written, and the storage that it is for. */
const fields: Readonly<Record<keyof Layout, readonly [string, readonly Storage[]]>> = {
  location: ["'location'", LOCATED],
  component: ["'component'", LOCATED],
  index: ["'index'", [Storage.Out]],
  set: ["'set'", RESOURCES],
  binding: ["'binding'", RESOURCES],
  offset: ["'offset'", IN_MEMORY],
  align: ["'align'", IN_MEMORY],
  stream: ["'stream'", [Storage.Out]],
  xfbBuffer: ["'xfb_buffer'", [Storage.Out]],
  xfbOffset: ["'xfb_offset'", [Storage.Out]],
  xfbStride: ["'xfb_stride'", [Storage.Out]],
  attachmentIndex: ["'input_attachment_index'", [Storage.Uniform]],
  constantId: ["'constant_id'", [Storage.Const]],
  packing: ["a packing", IN_MEMORY],
  matrixOrder: ["a matrix order", IN_MEMORY],
  format: ["an image format", [Storage.Uniform]],
  isPushConstant: ["'push_constant'", [Storage.Uniform]],
  isTileAttachment: ["'tile_attachmentQCOM'", [Storage.Uniform]],
  heap: ["'descriptor_heap'", RESOURCES],
  heapOffset: ["'heap_offset'", RESOURCES],
  heapStride: ["'descriptor_stride'", RESOURCES],
  descriptorSize: ["'descriptor_size'", RESOURCES],
  isBufferType: ["'buffer_type'", RESOURCES],
  raw: ["a SPIR-V qualifier", []],
  bank: ["'bank'", [Storage.Uniform]],
  bankOffset: ["'member_offset'", [Storage.Uniform]],
  isShaderRecord: ["'shaderRecordEXT'", [Storage.Buffer]],
  isReference: ["'buffer_reference'", [Storage.Buffer]],
  referenceAlign: ["'buffer_reference_align'", [Storage.Buffer]],
  isPassthrough: ["'passthrough'", [Storage.In]],
  isViewportRelative: ["'viewport_relative'", [Storage.Out]],
  secondaryViewOffset: ["'secondary_view_offset'", [Storage.Out]],
  overridesCoverage: ["'override_coverage'", [Storage.Out]],
  binds: ["a bindless or bound layout", LOCATED],
};

/** Complains of each of these fields that the layout gives. `fault` follows its name in the message. */
export function rejectFields(
  { diagnostics }: Context,
  position: Position,
  layout: Layout,
  unwanted: readonly (keyof Layout)[],
  fault: string,
): void {
  if (layout === NO_LAYOUT) return;
  for (let i = 0; i < unwanted.length; i++) {
    const field = unwanted[i];
    if (layout[field] !== NO_LAYOUT[field]) diagnostics.error(position, "bad-layout", `${fields[field][0]} ${fault}`);
  }
}

/** The rules that hold whatever the type is. */
export function checkLayoutStorage(context: Context, position: Position, { storage, layout, flags }: Qualifier): void {
  const isFor = (field: keyof Layout): boolean =>
    fields[field][1].includes(storage) ||
    layout.raw?.storageClass !== undefined ||
    (fields[field][1] === IN_MEMORY && (flags & Flag.PerTask) !== 0) ||
    (field === "format" && context.dialect.has(features.bindless));
  const misplaced = givenFields(layout).filter((field) => !isFor(field));
  if (misplaced.length > 0)
    rejectFields(context, position, layout, misplaced, `cannot go with '${storageNames[storage]}' storage`);
  if (layout.location === UNSET)
    rejectFields(context, position, layout, ["component", "index"], "needs a 'location' beside it");
  if (layout.isPushConstant)
    rejectFields(context, position, layout, ["set", "binding"], "cannot go with 'push_constant'");
  else rejectFields(context, position, layout, ["bank", "bankOffset"], "needs 'push_constant' beside it");
  if (layout.isShaderRecord)
    rejectFields(context, position, layout, ["set", "binding"], "cannot go with a shader record");
  if (layout.isPassthrough) context.module.modes.switches.add("passthrough");
}

/** For a variable or a whole block. */
export function checkObjectLayout(context: Context, position: Position, object: Variable): void {
  const { qualifier } = object;
  const { layout } = qualifier;
  checkLayout(context, position, object);
  if (layout.location === UNSET && isStageInterface(qualifier) && !hasFlag(qualifier, Flag.PerTask))
    requireLocation(context, position, object);
  if (qualifier.storage === Storage.TileImage && layout.location === UNSET) {
    context.diagnostics.error(position, "missing-layout", "a tile image needs 'layout(location = ...)'");
  }
  if (isUniformOrBuffer(qualifier)) checkResourceLayout(context, position, object);
}

function checkResourceLayout(context: Context, position: Position, object: Variable): void {
  const { type } = object;
  const { layout } = object.qualifier;
  checkHeapLayout(context, position, object);
  if (layout.binding === UNSET && layout.heap === undefined) requireBinding(context, position, object);
  if (type.basic === Basic.Block) {
    rejectFields(context, position, layout, ["location", "offset"], "is not for a whole uniform or buffer block");
    if (type.kind === TypeKind.Array)
      rejectFields(context, position, layout, ["isPushConstant"], "is not for an array");
  } else {
    const other = type.basic === Basic.AtomicUint ? "location" : "offset";
    rejectFields(
      context,
      position,
      layout,
      ["matrixOrder", "packing", "align", "isPushConstant", "isShaderRecord", other],
      `is not for a '${typeName(type)}' outside a block`,
    );
  }
}

/** For a member of a block too. */
export function checkLayout(context: Context, position: Position, laid: Variable | Member): void {
  const { type, qualifier } = laid;
  const { layout } = qualifier;
  if (type.basic === Basic.Sampler || layout.attachmentIndex !== UNSET || layout.format !== undefined)
    checkImageLayout(context, position, laid);
  if (type.kind === TypeKind.Array && type.element.kind === TypeKind.Array) warnOfNestedArray(context, position, laid);
  if (layout === NO_LAYOUT) return;
  checkLayoutStorage(context, position, qualifier);
  if (layout.location !== UNSET) checkLocation(context, position, laid);
  if (layout.binding !== UNSET) checkBinding(context, position, type, layout.binding);
  if (layout.xfbBuffer !== UNSET) captureOutput(context, position, type, layout);
  if (layout.constantId !== UNSET && type.kind !== TypeKind.Scalar)
    rejectFields(context, position, layout, ["constantId"], "is only for a scalar");
}

function warnOfNestedArray(
  { dialect, diagnostics }: Context,
  position: Position,
  { type, qualifier }: Variable | Member,
): void {
  const isBound = qualifier.storage === Storage.Uniform || qualifier.storage === Storage.Buffer;
  if (!dialect.isVulkan || !isBound || !(isOpaque(type) || type.basic === Basic.Block)) return;
  diagnostics.warn(position, "wrong-target", "Vulkan has no arrays of arrays of resources", { facts: ["[][]"] });
}

function checkLocation(context: Context, position: Position, laid: Variable | Member): void {
  const { type, qualifier } = laid;
  const { dialect, diagnostics } = context;
  const { storage, layout } = qualifier;
  const isInterface = isStageInterface(qualifier);
  if (isInterface && dialect.stage !== (storage === Storage.In ? Stage.Vertex : Stage.Fragment)) {
    dialect.require(position, features.varyingLocations, "a 'location' between two stages");
  } else if (isUniformOrBuffer(qualifier)) {
    dialect.require(position, features.anyUniformLocation, "the 'location' of a uniform");
    dialect.require(position, features.uniformLocations, "the 'location' of a uniform");
  }
  if (isInterface && type.basic === Basic.Block && !dialect.isEs) {
    dialect.require(position, features.enhancedLayouts, "the 'location' of a block");
  }
  const { MaxDrawBuffers } = context.options.resources;
  if (storage === Storage.Out && dialect.stage === Stage.Fragment && layout.location >= MaxDrawBuffers) {
    diagnostics.error(position, "resource-limit", `the location of a fragment output must be below ${MaxDrawBuffers}`);
  }
  if (layout.component !== UNSET) checkComponent(context, position, innermost(type), layout.component);

  // OpenGL lets vertex attributes share a location.
  if (storage === Storage.In && dialect.stage === Stage.Vertex && !dialect.isEs && !dialect.isVulkan) return;
  let count = isRayData(qualifier) ? 1 : flatLength(type) || 1;
  if (isInterface)
    count =
      "isHidden" in laid
        ? memberLocationCount(laid)
        : interfaceLocationCount(type, qualifier, dialect.stage, dialect.isVulkan);
  const collision = context.slots.claimLocations(type, qualifier, count);
  if (collision === undefined) return;
  const { location, isMismatch } = collision;
  if (isMismatch) {
    diagnostics.error(
      position,
      "layout-conflict",
      `all that shares location ${location} must agree in type and interpolation`,
    );
  } else {
    diagnostics.error(position, "location-overlap", `location ${location} is already in use`, {
      facts: [`${location}`],
    });
  }
}

function checkComponent({ diagnostics }: Context, position: Position, type: Type, component: number): void {
  const width = traits[type.basic].bits === 64 ? 2 : 1;
  if (type.kind !== TypeKind.Scalar && type.kind !== TypeKind.Vector) {
    diagnostics.error(position, "bad-layout", "'component' is only for scalars and vectors");
  } else if (component + type.size * width > 4 || component % width !== 0) {
    diagnostics.error(position, "bad-layout", `a '${typeName(type)}' cannot start at component ${component}`);
  }
}

function requireLocation(
  { dialect, diagnostics, options }: Context,
  position: Position,
  { name, type, qualifier }: Variable,
): void {
  if (!dialect.makesSpirv || options.assignsLocations || qualifier.layout.raw?.decorations) return;
  const element = innermost(type);
  const first =
    element.kind === TypeKind.Struct && element.basic === Basic.Block ? element.members[0].qualifier : qualifier;
  if (first.layout.location === UNSET && first.builtIn === undefined) {
    diagnostics.error(position, "missing-layout", `for SPIR-V, '${name}' needs 'layout(location = ...)'`);
  }
}

function checkBinding(
  { dialect, diagnostics, options }: Context,
  position: Position,
  type: Type,
  binding: number,
): void {
  if (!isOpaque(type) && type.basic !== Basic.Block && type.basic !== Basic.Abstract) {
    diagnostics.error(position, "bad-layout", "'binding' is only for blocks, samplers, images and atomic counters");
  }
  if (type.basic !== Basic.Sampler || dialect.isVulkan) return;
  const count = flatLength(type);
  if (count === 0) {
    diagnostics.warn(position, "unsized-binding", "this array has no length, so only its first binding is checked");
  }
  const units = options.resources.MaxCombinedTextureImageUnits;
  if (binding + (count || 1) > units) {
    diagnostics.error(position, "resource-limit", `the bindings of samplers must be below ${units}`);
  }
}

function requireBinding(
  { dialect, diagnostics, options }: Context,
  position: Position,
  { type, qualifier }: Laid,
): void {
  const isBoundBlock = type.basic === Basic.Block && dialect.makesSpirv && takesDescriptor(qualifier.layout);
  const isBound = isBoundBlock || type.basic === Basic.AtomicUint || (isOpaque(type) && dialect.isVulkan);
  if (isBound && !options.assignsBindings) {
    diagnostics.error(position, "missing-layout", `this '${typeName(type)}' needs 'layout(binding = ...)'`);
  }
}

function checkImageLayout(context: Context, position: Position, { type, qualifier }: Laid): void {
  const { layout, memory } = qualifier;
  const refuse = (code: Code, message: string): void => context.diagnostics.error(position, code, message);
  const element = innermost(type);
  const form = element.kind === TypeKind.Sampler ? element.form : undefined;
  if (form !== SamplerForm.Subpass) {
    rejectFields(context, position, layout, ["attachmentIndex"], "is only for a subpass input");
  } else if (
    layout.attachmentIndex === UNSET &&
    (type !== element || !context.dialect.isOn("GL_EXT_optional_input_attachment_index"))
  ) {
    refuse("missing-layout", "a subpass input needs 'layout(input_attachment_index = ...)'");
  }
  if (element.kind !== TypeKind.Sampler || form !== SamplerForm.Image) {
    rejectFields(context, position, layout, ["format"], "is only for an image");
  } else if (layout.format === undefined) {
    if ((memory & Memory.WriteOnly) === 0) {
      context.dialect.require(
        position,
        features.unformattedImageLoads,
        "an image without a format that is not 'writeonly'",
      );
    }
  } else {
    if (imageFormats[layout.format].domain !== traits[element.sampled].domain) {
      refuse("bad-layout", `'${layout.format}' is not a format for '${typeName(element)}'`);
    }
    if (
      context.dialect.isEs &&
      !layout.format.startsWith("r32") &&
      (memory & (Memory.ReadOnly | Memory.WriteOnly)) === 0
    ) {
      refuse("bad-layout", `in GLSL ES, an image with the format '${layout.format}' must be 'readonly' or 'writeonly'`);
    }
  }
}
