// Declaring variables.

import type { Position } from "../../../core/source/sources.ts";
import { variableNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { SymbolKind, type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { givenFields, type Layout, NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { isArrayedPerVertex } from "../../../core/types/locations.ts";
import {
  Flag,
  hasFlag,
  isStageInterface,
  isUniformOrBuffer,
  type Qualifier,
  replaceLayout,
  Storage,
  TEMPORARY,
  withLayout,
  withStorage,
} from "../../../core/types/qualifier.ts";
import {
  contains,
  containsBasic,
  flatLength,
  innermost,
  isNumeric,
  isRayState,
  sameType,
  typeName,
} from "../../../core/types/queries.ts";
import { SamplerFlag, SamplerForm } from "../../../core/types/sampler.ts";
import { type ArrayType, type Type, TypeKind, UNSIZED } from "../../../core/types/type.ts";
import { checkArrayStorage, checkBuiltInLength, checkOpenLengths, requireLengths, withDimensions } from "./arrays.ts";
import type { Context } from "./context.ts";
import type { Declarator, DeclaredType, Initializer } from "./declared.ts";
import { initialize, initializeAsWebGl } from "./initializers.ts";
import { inheritLayout } from "./layout-defaults.ts";
import { checkObjectLayout } from "./layout-rules.ts";
import { checkNotReserved, declare, isBuiltInName } from "./names.ts";
import { requireArithmetic } from "./narrow-types.ts";
import { checkPerVertexArray, isSizedByLayout, sizeViews, trackPerVertexArray } from "./per-vertex-arrays.ts";
import { rejectSettings } from "./qualifiers.ts";
import { redeclareBuiltIn } from "./redeclarations.ts";
import { holdsHandle } from "./values.ts";

/** Gives the assignment that initializes the variable, if it needs one. */
export function declareVariable(
  context: Context,
  declared: DeclaredType,
  declarator: Declarator,
  initializer: Initializer | undefined,
): Expression | undefined {
  const { position, name, dimensions } = declarator;
  const { scopes } = context;
  const { text } = name;
  const type = withDimensions(context, position, declared.type, dimensions);
  if (type.basic === Basic.Void) {
    context.diagnostics.error(position, "bad-type", `'${name.text}' cannot be 'void'`);
    return undefined;
  }
  const fresh = variable(text, type, declared.qualifier, declared.precision, position);
  const hasInitializer = initializer !== undefined;
  const isLocal = declared.qualifier === TEMPORARY;
  if (!isLocal && context.relaxed?.gather(context, fresh, declarator, hasInitializer)) return undefined;
  const { qualifier } = fresh;
  if (isLocal || !(isUniformOrBuffer(qualifier) || (isStageInterface(qualifier) && traits[type.basic].bits === 16))) {
    requireArithmetic(context, position, type, "a variable outside a buffer");
  }
  if (!isLocal || type.kind > TypeKind.Matrix) checkStorage(context, fresh, hasInitializer);
  if (
    isBuiltInName(text) &&
    !fresh.qualifier.layout.raw &&
    redeclareBuiltIn(context, fresh, declared.settings, initializer)
  )
    return undefined;
  checkNotReserved(context, position, text);
  rejectSettings(context, position, declared.settings);
  const earlier = type.kind === TypeKind.Array ? scopes.declaredHere(name) : undefined;
  if (type.kind === TypeKind.Array && earlier?.kind === SymbolKind.Variable) {
    redeclareArray(context, position, earlier.variable, type);
    return initializer && initialize(context, position, earlier.variable, initializer);
  }
  if (!declare(context, declarator, { kind: SymbolKind.Variable, variable: fresh })) return undefined;
  const assignment = initializer
    ? initialize(context, position, fresh, initializer)
    : context.dialect.isWebGl
      ? initializeAsWebGl(context, position, fresh)
      : undefined;
  if (
    (declared.qualifier.storage === Storage.Const || type.kind === TypeKind.Array) &&
    context.diagnostics.isPoisoned
  ) {
    context.recovery.addDamaged(fresh);
  }
  context.function?.locals.push({ variable: fresh, isInitialized: hasInitializer });
  if (scopes.isGlobal) addGlobal(context, fresh);
  else if (fresh.qualifier.layout !== NO_LAYOUT) checkObjectLayout(context, position, fresh);
  return (
    assignment ?? (context.options.keepsDeclarations && !scopes.isGlobal ? variableNode(position, fresh) : undefined)
  );
}

/** Binds the name of a declaration that a syntax error cut short. */
export function declareUnchecked(
  context: Context,
  { type, precision }: DeclaredType,
  { position, name, dimensions }: Declarator,
): void {
  const whole = withDimensions(context, position, type, dimensions);
  const unchecked = variable(name.text, whole, TEMPORARY, precision, position);
  context.recovery.addDamaged(unchecked);
  context.scopes.bind(name, { kind: SymbolKind.Variable, variable: unchecked });
}

/** A declaration that names no variable: that of a struct, or a default for atomic counters. */
export function declareTypeAlone(context: Context, { position, type, qualifier, settings }: DeclaredType): void {
  rejectSettings(context, position, settings);
  if (type.basic === Basic.AtomicUint && qualifier.layout.binding !== UNSET) {
    setCounterOffset(context, position, qualifier.layout);
  } else if (givenFields(qualifier.layout).length > 0) {
    context.diagnostics.warn(position, "bad-layout", "this layout has no effect, since nothing is declared with it");
  }
}

function addGlobal(context: Context, global: Variable): void {
  const { position, qualifier } = global;
  context.module.globals.push(global);
  if (qualifier.storage === Storage.Out) {
    global.qualifier = replaceLayout(qualifier, inheritLayout(qualifier.layout, context.layouts.get(Storage.Out)));
  }
  if (isStageInterface(qualifier) && isArrayedPerVertex(qualifier, context.dialect.stage)) {
    trackPerVertexArray(context, global);
    checkPerVertexArray(context, position, global);
  }
  checkObjectLayout(context, position, global);
  if (global.type.basic === Basic.AtomicUint) placeAtomicCounter(context, global);
}

/** Whether a variable of this type may have this storage. */
function checkStorage(context: Context, declared: Variable, hasInitializer: boolean): void {
  const { diagnostics } = context;
  const { position, name, type, qualifier } = declared;
  if (qualifier.storage === Storage.Const && !hasInitializer) {
    diagnostics.error(position, "bad-initializer", `the constant '${name}' needs an initializer`);
    declared.qualifier = withStorage(qualifier, Storage.Temporary);
  }
  if (qualifier.storage === Storage.Uniform) checkLooseUniform(context, position, type, qualifier);
  else if (
    qualifier.storage !== Storage.TileImage &&
    holdsHandle(context, type) &&
    !(isRayState(type) && qualifier.storage <= Storage.Global)
  ) {
    diagnostics.error(position, "opaque-use", `'${typeName(type)}' can only be the type of a uniform or a parameter`);
  }
  if (type.kind > TypeKind.Matrix || qualifier.storage === Storage.TileImage || hasFlag(qualifier, Flag.PerView))
    checkExtensionStorage(context, declared);
  if (type.kind !== TypeKind.Array) return;
  checkArrayStorage(context, position, type, qualifier);
  if (!hasInitializer) checkOpenLengths(context, position, type, qualifier, false);
}

/** The types that extensions tie to a storage. */
function checkExtensionStorage(context: Context, declared: Variable): void {
  const { position, type, qualifier } = declared;
  const { dialect } = context;
  const refuse = (fault: string): void =>
    context.diagnostics.error(position, "bad-type", `'${typeName(type)}' ${fault}`);
  const element = innermost(type);
  const form = element.kind === TypeKind.Sampler ? element.form : undefined;
  if ((form === SamplerForm.Attachment) !== (qualifier.storage === Storage.TileImage)) {
    refuse(form === SamplerForm.Attachment ? "must be 'tileImageEXT'" : "cannot be 'tileImageEXT'");
  }
  if (form === SamplerForm.Subpass && dialect.isOn("GL_EXT_shader_tile_image"))
    refuse("cannot be used beside tile images");
  if (element.kind === TypeKind.Sampler && element.flags & SamplerFlag.External) {
    const extension = dialect.version < 300 ? "GL_OES_EGL_image_external" : "GL_OES_EGL_image_external_essl3";
    dialect.require(position, { extensions: [extension] }, `'${typeName(type)}'`);
  }
  if (qualifier.storage === Storage.Const && containsBasic(type, Basic.Reference)) refuse("cannot be 'const'");
  if (dialect.isOn("GL_EXT_structured_descriptor_heap") && containsBasic(type, Basic.Block))
    refuse("can only be in a heap");
  if (qualifier.storage === Storage.Uniform && isRayState(type) && type.basic !== Basic.RayQuery)
    refuse("cannot be a uniform");
  if (hasFlag(qualifier, Flag.PerView)) sizeViews(context, declared, false);
}

/** A uniform outside any block. */
function checkLooseUniform(
  { dialect, diagnostics, options }: Context,
  position: Position,
  type: Type,
  { layout }: Qualifier,
): void {
  if (!dialect.makesSpirv || !contains(type, isNumeric)) return;
  if (dialect.isVulkan) {
    diagnostics.error(
      position,
      "wrong-target",
      "for Vulkan, a uniform that is not a sampler or image must be in a block",
    );
  } else if (layout.location === UNSET && !options.assignsLocations) {
    diagnostics.error(
      position,
      "missing-layout",
      "for SPIR-V, a uniform outside a block needs 'layout(location = ...)'",
    );
  }
}

/** An array without a length may be declared again, with one. */
export function redeclareArray(
  context: Context,
  position: Position,
  earlier: Pick<Variable, "name" | "type" | "qualifier">,
  type: ArrayType,
): void {
  const refuse = (fault: string): void =>
    context.diagnostics.error(position, "redeclaration", `'${earlier.name}' ${fault}`);
  const { count } = type.length;
  if (earlier.type.kind !== TypeKind.Array || !sameType(earlier.type.element, type.element)) {
    refuse(`is already declared as '${typeName(earlier.type)}'`);
    return;
  }
  const { length } = earlier.type;
  if (length.count !== UNSIZED) {
    if (count !== length.count || !isSizedByLayout(context, earlier)) refuse("already has a length");
  } else if (count !== UNSIZED) {
    if (count < length.implicitCount) {
      // glslang lets this pass, so it is refused only where it would become code that goes out of bounds.
      const message = `'${earlier.name}' has been used with the index ${length.implicitCount - 1}`;
      context.diagnostics[context.dialect.makesSpirv ? "error" : "warn"](position, "redeclaration", message);
    }
    checkBuiltInLength(context, position, earlier.qualifier, count);
    length.count = count;
  }
}

const COUNTER_BYTES = 4;

function checkBinding({ options, diagnostics }: Context, position: Position, binding: number): boolean {
  const count = options.resources.MaxAtomicCounterBindings;
  if (binding < count) return true;
  diagnostics.error(position, "resource-limit", `the binding of an atomic counter must be below ${count}`);
  return false;
}

/** `layout(binding = b, offset = o) uniform atomic_uint;` */
function setCounterOffset(context: Context, position: Position, { binding, offset }: Layout): void {
  if (checkBinding(context, position, binding) && offset !== UNSET)
    context.slots.nextCounterOffsets.set(binding, offset);
}

function placeAtomicCounter(context: Context, counter: Variable): void {
  const { diagnostics, slots } = context;
  const { position, type, qualifier } = counter;
  const { binding } = qualifier.layout;
  if (binding === UNSET || !checkBinding(context, position, binding)) return;
  const offset =
    qualifier.layout.offset === UNSET ? (slots.nextCounterOffsets.get(binding) ?? 0) : qualifier.layout.offset;
  if (offset % COUNTER_BYTES !== 0) {
    diagnostics.error(position, "bad-layout", `the offset of an atomic counter must be a multiple of ${COUNTER_BYTES}`);
  }
  requireLengths(context, position, type);
  const size = COUNTER_BYTES * (flatLength(type) || 1);
  const taken = slots.atomicCounters.claim(binding, offset, size);
  if (taken !== undefined)
    diagnostics.error(position, "layout-conflict", `another atomic counter has the offset ${taken}`);
  slots.nextCounterOffsets.set(binding, offset + size);
  counter.qualifier = withLayout(qualifier, { offset });
}
