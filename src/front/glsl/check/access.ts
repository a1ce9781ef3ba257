// Checking `a[i]`, `a.b` and `a.length()`.

import { accessRoot, buildIndex, buildMember, buildSwizzle, isCounted } from "../../../core/semantics/access.ts";
import { integerValue } from "../../../core/semantics/constness.ts";
import { constructNumeric } from "../../../core/semantics/construct.ts";
import { indexOfMember } from "../../../core/semantics/members.ts";
import { parseSwizzle } from "../../../core/semantics/swizzles.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { constantNode, unaryNode } from "../../../core/tree/build.ts";
import { type Expression, expressionOf, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isIntegral } from "../../../core/types/basic.ts";
import { hasComponents } from "../../../core/types/extended.ts";
import { isUniformOrBuffer, Storage } from "../../../core/types/qualifier.ts";
import { elementCount, isNumeric, selectableMembers } from "../../../core/types/queries.ts";
import {
  type ArrayType,
  INT,
  type StructType,
  scalarType,
  TypeKind,
  UNSIZED,
  vectorType,
} from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { checkBuiltInLength, sampleMaskLength } from "./arrays.ts";
import type { Context } from "./context.ts";
import { isBuiltInName } from "./names.ts";
import { requireArithmetic } from "./narrow-types.ts";
import { sizePerVertexArray } from "./per-vertex-arrays.ts";
import { checkReferenceIndex } from "./references.ts";
import { describe, errorValue, quotedType, requireInteger, requireReadable } from "./values.ts";

export function checkIndex(context: Context, position: Position, base: Expression, index: Expression): Expression {
  const { type } = base;
  const isWide =
    index.type !== INT &&
    index.type.kind === TypeKind.Scalar &&
    isIntegral(index.type.basic) &&
    context.dialect.has(features.wideIndices);
  const isInteger = isWide || requireInteger(context, index, "an index");
  if (type.kind === TypeKind.Reference) return checkReferenceIndex(context, position, base, index);
  if (type.kind === TypeKind.Vector) requireArithmetic(context, position, type, "indexing a vector");
  if (
    type.kind !== TypeKind.Array &&
    type.kind !== TypeKind.Vector &&
    type.kind !== TypeKind.Matrix &&
    !hasComponents(type)
  ) {
    context.diagnostics.error(position, "bad-index", `${quotedType(base)} cannot be indexed`);
    return errorValue(position);
  }
  if (base.qualifier.builtIn === "WorkGroupSize") requireReadable(context, position, base);
  const awaitsLength = type.kind === TypeKind.Array && sizePerVertexArray(context, base);
  const value = integerValue(index);
  const isGood = value === undefined ? isInteger : checkConstantIndex(context, position, base, value);
  if (value === undefined && isGood && type.kind === TypeKind.Array) {
    checkVariableIndex(context, position, base, type, awaitsLength);
  }
  if (value === undefined) context.limits?.noteIndex(base, index);
  const element = buildIndex(position, base, isGood ? index : constantNode(index.position, INT, [0]));
  return context.relaxed?.resolveAccess(context, element) ?? element;
}

function checkConstantIndex(context: Context, position: Position, base: Expression, index: number): boolean {
  const { type } = base;
  let count = isCounted(type) ? elementCount(type) : Infinity;
  if (type.kind === TypeKind.Array) {
    const { length } = type;
    // The default of a computed specialization constant is not known.
    if (length.specialized !== undefined && !hasDefault(expressionOf(length.specialized))) count = Infinity;
    if (count === UNSIZED) {
      count = Infinity;
      length.implicitCount = Math.max(length.implicitCount, index + 1);
      checkBuiltInLength(context, position, base.qualifier, index + 1);
    }
  }
  if (index >= 0 && index < count) return true;
  context.diagnostics.error(position, "bad-index", `the index ${index} is out of range for ${quotedType(base)}`);
  return false;
}

function hasDefault(size: Expression): boolean {
  return size.kind === NodeKind.Variable && size.variable.value !== undefined;
}

function checkVariableIndex(
  context: Context,
  position: Position,
  base: Expression,
  type: ArrayType,
  awaitsLength: boolean,
): void {
  const { dialect } = context;
  const { storage, builtIn } = base.qualifier;
  const isResource =
    type.basic === Basic.Sampler ||
    type.basic === Basic.AccelerationStructure ||
    (type.basic === Basic.Block && isUniformOrBuffer(base.qualifier));
  // WebGL 1 lets the counter of a loop choose among gl_FragData.
  if (dialect.isWebGl && dialect.version === 100 && dialect.stage === Stage.Fragment && storage === Storage.Out) return;
  if (accessRoot(base).qualifier.layout.heap !== undefined && type.length.isVariablyIndexed) return;
  if (type.length.count === UNSIZED) {
    type.length.isVariablyIndexed = true;
    if (isResource) {
      dialect.require(position, features.unsizedResourceIndex, "a variable index into an array of no length");
    } else if (awaitsLength || !(endsBlock(context, base) || builtIn === "SampleMaskIn")) {
      const message = `${describe(base)} must be given a length before it can take a variable index`;
      context.diagnostics.error(position, "bad-index", message);
    }
  }
  if (type.basic === Basic.Block && isResource) {
    const feature = storage === Storage.Buffer ? features.desktopOnly : features.dynamicResourceIndex;
    dialect.require(position, feature, "a variable index into an array of blocks");
  } else if (dialect.stage === Stage.Fragment && storage === Storage.Out && builtIn !== "SampleMaskIn") {
    dialect.require(position, features.desktopOnly, "a variable index into a fragment output");
  } else if (type.basic === Basic.Sampler && dialect.version >= 130 && !dialect.isOpen) {
    // An engine may unroll the loop.
    dialect.require(position, features.dynamicSamplerIndex, "a variable index into an array of samplers");
  }
}

/** Whether it is the last member of a block that may end in an array of any length. */
function endsBlock({ dialect }: Context, node: Expression): boolean {
  if (node.kind !== NodeKind.Member || node.index !== selectableMembers(node.base.type).length - 1) return false;
  const { storage } = node.qualifier;
  return (
    storage === Storage.Buffer || (storage === Storage.Uniform && dialect.isOn("GL_EXT_uniform_buffer_unsized_array"))
  );
}

/** Only a bound buffer has a size to work the length out from. */
function isSizedAtRunTime(context: Context, node: Expression): boolean {
  const isBound = node.kind === NodeKind.Member && node.base.type.kind === TypeKind.Struct;
  return isBound && node.qualifier.storage === Storage.Buffer && endsBlock(context, node);
}

/** A member or a swizzle. */
export function checkField(context: Context, position: Position, base: Expression, field: string): Expression {
  const { type } = base;
  context.options.observer?.selected(position, field, type);
  if (type.kind === TypeKind.Struct) return checkMemberUse(context, position, base, type, field);
  if (type.kind === TypeKind.Reference) return checkMemberUse(context, position, base, type.referent, field);
  if (type.kind !== TypeKind.Vector && type.kind !== TypeKind.Scalar) {
    const hint = field === "length" ? "'length' is a method: write 'length()'" : undefined;
    context.diagnostics.error(position, "no-such-member", `${quotedType(base)} has no member '${field}'`, { hint });
    return base;
  }
  if (base.qualifier.builtIn === "WorkGroupSize") requireReadable(context, position, base);
  const components = parseSwizzle(context.diagnostics, position, field, type.size);
  if (components.length > 1) requireArithmetic(context, position, type, "a swizzle");
  if (type.kind === TypeKind.Vector) return buildSwizzle(position, base, components);
  context.dialect.require(position, features.scalarSwizzle, "a swizzle of a scalar");
  return components.length === 1 ? base : constructNumeric(position, vectorType(type.basic, components.length), [base]);
}

function checkMemberUse(
  context: Context,
  position: Position,
  base: Expression,
  type: StructType,
  field: string,
): Expression {
  const name = context.relaxed?.memberName(type, field) ?? field;
  const index = indexOfMember(type.members, name);
  if (index < 0) {
    const hint = didYouMean(
      field,
      type.members.map((member) => member.name),
    );
    context.diagnostics.error(position, "no-such-member", `${quotedType(base)} has no member '${field}'`, { hint });
    return base;
  }
  if (type.basic === Basic.Block) {
    context.module.accessedInterface.add(field);
    const needs = isBuiltInName(field) ? context.builtIns.memberNeeds(field) : undefined;
    if (needs !== undefined) context.dialect.require(position, needs, `'${field}'`);
  }
  const selected = buildMember(position, base, type, index);
  return context.relaxed?.resolveAccess(context, selected) ?? selected;
}

/** `length` and `length64` are the only methods. */
export function checkMethod(
  context: Context,
  position: Position,
  base: Expression,
  name: string,
  args: readonly Expression[],
): Expression {
  const { dialect, diagnostics } = context;
  const { type } = base;
  if (name === "length" && args.length === 0 && hasComponents(type))
    return unaryNode(position, INT, Operator.ArrayLength, base);
  const isWide = name === "length64";
  const result = isWide ? scalarType(Basic.Int64) : INT;
  const count = (value: number): Expression => constantNode(position, result, [isWide ? BigInt(value) : value]);
  if (isWide) dialect.require(position, features.wideIndices, "'length64()'");
  if (
    (name !== "length" && !isWide) ||
    !(type.kind === TypeKind.Array || (isNumeric(type) && type.kind !== TypeKind.Scalar))
  ) {
    diagnostics.error(position, "no-such-member", `${quotedType(base)} has no method '${name}'`);
    return errorValue(position);
  }
  if (args.length > 0) diagnostics.error(position, "bad-argument", "'length' takes no arguments");
  if (type.kind !== TypeKind.Array) {
    dialect.require(position, features.vectorLength, "'length()' of a vector or matrix");
    return count(elementCount(type));
  }
  dialect.require(position, features.arrayObjects, "'length()'");
  sizePerVertexArray(context, base);
  if (type.length.count !== UNSIZED) return expressionOf(type.length.specialized ?? count(type.length.count));
  if (isSizedAtRunTime(context, base)) return unaryNode(base.position, result, Operator.ArrayLength, base);
  if (base.qualifier.builtIn === "SampleMaskIn") return count(sampleMaskLength(context.options.resources));
  diagnostics.error(position, "bad-array", `${describe(base)} has not been given a length`);
  return count(1);
}
