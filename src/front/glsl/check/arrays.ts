// The rules on the lengths and dimensions of arrays.

import { integerValue } from "../../../core/semantics/constness.ts";
import type { Resources } from "../../../core/source/resources.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isIntegral, traits } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { hasComponents } from "../../../core/types/extended.ts";
import { isArrayedPerVertex } from "../../../core/types/locations.ts";
import {
  Flag,
  hasFlag,
  isSpecConstant,
  isStageInterface,
  type Qualifier,
  Storage,
} from "../../../core/types/qualifier.ts";
import { isUnsizedArray } from "../../../core/types/queries.ts";
import {
  type ArrayLength,
  type ArrayType,
  arrayLength,
  arrayType,
  type Type,
  TypeKind,
  UNSIZED,
} from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";

/** What stands between the brackets of a declaration. */
export function checkArrayLength({ diagnostics }: Context, size: Expression): ArrayLength {
  const { kind, basic } = size.type;
  const isInteger = kind === TypeKind.Scalar && isIntegral(basic) && traits[basic].bits === 32;
  const specialized = isSpecConstant(size.qualifier) || isExtendedLength(size) ? size : undefined;
  const count = specialized === undefined ? integerValue(size) : defaultOf(specialized);
  if (!isInteger || count === undefined) {
    diagnostics.error(size.position, "not-constant", "the length of an array must be a constant integer");
  } else if ((count | 0) <= 0) {
    diagnostics.error(size.position, "bad-array", `the length of an array must be positive, not ${count | 0}`);
  } else {
    return arrayLength(count, specialized);
  }
  return arrayLength(1);
}

/** How many components of a cooperative matrix an invocation has is not known until the shader is specialized. */
function isExtendedLength(size: Expression): boolean {
  return size.kind === NodeKind.Unary && size.operator === Operator.ArrayLength && hasComponents(size.operand.type);
}

export function defaultOf(size: Expression): number {
  return size.kind === NodeKind.Variable ? Number(size.variable.value?.[0] ?? 1) : 1;
}

/** The type of one declarator. It gets cells of its own for the lengths that are still open. */
export function withDimensions(
  context: Context,
  position: Position,
  base: Type,
  dimensions: readonly ArrayLength[],
): Type {
  let type = base.kind === TypeKind.Array ? withOwnLengths(base) : base;
  if (dimensions.length === 0) return type;
  if (dimensions.length > 1 || base.kind === TypeKind.Array) {
    context.dialect.require(position, features.arraysOfArrays, "an array of arrays");
  }
  for (let i = dimensions.length - 1; i >= 0; i--) type = arrayType(type, dimensions[i]);
  return type;
}

function withOwnLengths(type: Type): Type {
  if (type.kind !== TypeKind.Array) return type;
  return arrayType(withOwnLengths(type.element), type.length.count === UNSIZED ? arrayLength(UNSIZED) : type.length);
}

function hasUnsizedDimension(type: Type): boolean {
  return type.kind === TypeKind.Array && (type.length.count === UNSIZED || hasUnsizedDimension(type.element));
}

/** Fills the open lengths of a declared type from the type of a value. */
export function adoptLengths(declared: Type, given: Type): Type {
  if (declared.kind !== TypeKind.Array || given.kind !== TypeKind.Array) return declared;
  const isOpen = declared.length.count === UNSIZED && given.length.count !== UNSIZED;
  return arrayType(adoptLengths(declared.element, given.element), isOpen ? given.length : declared.length);
}

export function requireLengths({ diagnostics }: Context, position: Position, type: Type): void {
  if (hasUnsizedDimension(type)) diagnostics.error(position, "bad-array", "this array must be given a length");
}

/** Which lengths a declaration without an initializer may leave open. */
export function checkOpenLengths(
  context: Context,
  position: Position,
  type: ArrayType,
  qualifier: Qualifier,
  endsBlock: boolean,
): void {
  const { diagnostics, dialect } = context;
  const mayHaveSpecialized = [Storage.Temporary, Storage.Global, Storage.Shared, Storage.Const].includes(
    qualifier.storage,
  );
  for (let inner = type.element; inner.kind === TypeKind.Array; inner = inner.element) {
    if (inner.length.count === UNSIZED) {
      diagnostics.error(position, "bad-array", "only the outermost dimension of an array may be left without a length");
      inner.length.count = 1;
    } else if (inner.length.specialized !== undefined && !mayHaveSpecialized) {
      diagnostics.error(
        position,
        "bad-array",
        "only the outermost length of this array may be a specialization constant",
      );
    }
  }
  const isExempt =
    isArrayedPerVertex(qualifier, dialect.stage) ||
    (endsBlock && (qualifier.storage === Storage.Buffer || dialect.isOn("GL_EXT_uniform_buffer_unsized_array")));
  if (dialect.isEs && !isExempt && isUnsizedArray(type)) requireLengths(context, position, type);
}

/** Whether a variable of this storage may be such an array. */
export function checkArrayStorage(
  { dialect }: Context,
  position: Position,
  type: ArrayType,
  qualifier: Qualifier,
): void {
  const { storage } = qualifier;
  const { stage } = dialect;
  if (storage === Storage.Const) dialect.require(position, features.arrayObjects, "a constant array");
  if (storage === Storage.In && stage === Stage.Vertex) {
    dialect.require(position, features.arrayAttributes, "an array as a vertex input");
  }
  const isVarying = storage === Storage.Out ? stage === Stage.Vertex : stage === Stage.Fragment;
  if (!isStageInterface(qualifier) || hasFlag(qualifier, Flag.PerVertex) || !(isVarying || stage === Stage.Fragment))
    return;
  if (type.element.kind === TypeKind.Array) {
    dialect.require(position, features.desktopOnly, "an array of arrays as an input or output");
  } else if (isVarying && type.basic === Basic.Struct) {
    dialect.require(position, features.desktopOnly, "an array of structs as an input or output");
  }
}

export function sampleMaskLength({ MaxSamples }: Resources): number {
  return Math.ceil(MaxSamples / 32);
}

const BUILT_IN_BOUNDS: Partial<Record<BuiltInName, (resources: Resources) => number>> = {
  TexCoord: (resources) => resources.MaxTextureCoords,
  ClipDistance: (resources) => resources.MaxClipDistances,
  CullDistance: (resources) => resources.MaxCullDistances,
  ClipDistancePerViewNV: (resources) => resources.MaxClipDistances,
  CullDistancePerViewNV: (resources) => resources.MaxCullDistances,
  SampleMaskIn: sampleMaskLength,
};

/** Some built-in arrays may be given a length, up to a limit of the device. */
export function checkBuiltInLength(context: Context, position: Position, { builtIn }: Qualifier, count: number): void {
  const bound = builtIn && BUILT_IN_BOUNDS[builtIn]?.(context.options.resources);
  if (bound !== undefined && count > bound) {
    context.diagnostics.error(position, "resource-limit", `this built-in array can have at most ${bound} elements`);
  }
}
