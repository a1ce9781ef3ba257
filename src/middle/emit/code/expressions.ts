// Expressions, as values and as places.

import type { Position } from "../../../core/source/sources.ts";
import {
  type AssignNode,
  type BinaryNode,
  type CompoundNode,
  type Expression,
  type IndexNode,
  isExpression,
  type MemberNode,
  NodeKind,
  type UnaryNode,
  type VariableNode,
} from "../../../core/tree/nodes.ts";
import { isStep, Operator } from "../../../core/tree/operators.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic, isUnsigned, traits } from "../../../core/types/basic.ts";
import { isExtendedVector } from "../../../core/types/extended.ts";
import { isSpecConstant, TEMPORARY } from "../../../core/types/qualifier.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import { TypeKind, UINT } from "../../../core/types/type.ts";
import { isTransposed } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { constantOf } from "../declare/constants.ts";
import { isReshaped, reshape } from "../declare/reshaped.ts";
import { accessMember } from "../declare/struct-types.ts";
import { isBufferValue, valueType } from "../declare/types.ts";
import { variableId } from "../declare/variables.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, mark, marksOf, uniformityMarks, valueMarks } from "../state/marks.ts";
import { emitCall } from "./calls.ts";
import { conditionalPlace, isShortCircuit, shortCircuit } from "./conditionals.ts";
import { emitConstructor } from "./constructors.ts";
import { convert } from "./conversions.ts";
import { adapt, bufferAt, load, store, storeTo } from "./copies.ts";
import { emitExtendedLength } from "./extended-values.ts";
import { heapsOf } from "./heaps.ts";
import { accessedMemory, requireResourceIndex } from "./memory-access.ts";
import { binaryOperation, unaryOperation } from "./operators.ts";
import {
  alignToComponents,
  loadRaw,
  newPlace,
  type Place,
  pinned,
  placeAt,
  placeBehind,
  placeHolding,
  pointerTo,
  pushComponents,
  pushIndex,
  pushPart,
} from "./places.ts";
import { emitStatement } from "./statements.ts";

const LARGEST_INT = 0x7fff_ffff;

export function emitValue(e: Emitter, node: Expression): Id {
  switch (node.kind) {
    case NodeKind.Constant:
      return constantOf(e, node.type, node.value);
    case NodeKind.Variable:
      return variableValue(e, node);
    case NodeKind.Index:
    case NodeKind.Member:
    case NodeKind.Swizzle:
    case NodeKind.Conditional:
    case NodeKind.Compound:
      return load(e, emitPlace(e, node), node);
    case NodeKind.Unary:
      return isSpecConstant(node.qualifier) && !e.code.isSpecializing ? specializedValue(e, node) : emitUnary(e, node);
    case NodeKind.Binary:
      return node.operator === Operator.Comma ? load(e, commaPlace(e, node), node) : emitChain(e, node);
    case NodeKind.Assign:
      return emitAssignment(e, node);
    case NodeKind.Construct:
      if (isSpecConstant(node.qualifier) && !e.code.isSpecializing) return specializedValue(e, node);
      return emitConstructor(e, node);
    case NodeKind.Call:
      return emitCall(e, node);
    case NodeKind.Intrinsic:
      return e.callbacks.intrinsic(e, node);
  }
}

export function emitValues(e: Emitter, nodes: readonly Expression[]): Id[] {
  const values: Id[] = [];
  for (let i = 0; i < nodes.length; i++) values.push(emitValue(e, nodes[i]));
  return values;
}

/** `emitValue`, except that the last load, and what follows, is on the line of `position`. */
export function emitValueFor(e: Emitter, node: Expression, position: Position): Id {
  const place = yieldsPlace(node) ? emitPlace(e, node) : undefined;
  const value = place === undefined ? emitValue(e, node) : NO_ID;
  e.code.position = position;
  return place === undefined ? value : load(e, place, node);
}

/**
 * `emitValues`, except that a variable named twice in a row is loaded once. glslang does this for constructors and for
 * the functions of textures and images.
 */
export function emitSharedValues(e: Emitter, nodes: readonly Expression[]): Id[] {
  const values: Id[] = [];
  let previous: Variable | undefined;
  for (let i = 0; i < nodes.length; i++) {
    const node = nodes[i];
    const variable = node.kind === NodeKind.Variable ? node.variable : undefined;
    const repeats = variable !== undefined && variable === previous;
    if (repeats) e.code.position = node.position;
    values.push(repeats ? values[i - 1] : emitValue(e, node));
    previous = variable;
  }
  return values;
}

/** The value as a constant, if SPIR-V can compute it when specializing. */
export function specializedValue(e: Emitter, node: Expression): Id {
  const { code } = e;
  const { isSpecializing, position } = code;
  code.isSpecializing = true;
  const value = emitValue(e, node);
  code.isSpecializing = isSpecializing;
  code.position = position;
  return value;
}

/** Evaluates all that an access needs, and leaves the access itself for later. */
export function emitPlace(e: Emitter, node: Expression): Place {
  switch (node.kind) {
    case NodeKind.Variable: {
      const { qualifier } = node;
      e.code.position = node.position;
      if (qualifier.layout.heap !== undefined) return heapsOf(e).placeOf(node.variable);
      const id = variableId(e, node);
      const type = e.typeOf(id);
      if (type.op !== Op.TypePointer) return newPlace(id, true, type);
      const place = newPlace(id, false, type.element);
      if (e.usesVulkanModel && node.type.basic !== Basic.Sampler) place.memory = accessedMemory(e, qualifier);
      if (qualifier.builtIn === undefined || !isReshaped(node)) return place;
      return placeHolding(e, reshape(e, node, loadRaw(e, place, Marks.None)));
    }
    case NodeKind.Index:
    case NodeKind.Member: {
      const place = node.kind === NodeKind.Index ? indexedPlace(e, node) : memberPlace(e, node);
      if (place.heap !== undefined) heapsOf(e).arrive(place, place.heap, node.type);
      return place;
    }
    case NodeKind.Swizzle:
      return pushComponents(vectorPlace(e, node.base), node.components);
    case NodeKind.Conditional:
      return conditionalPlace(e, node);
    case NodeKind.Compound:
      return emitPlace(e, emitLeadingSteps(e, node));
    default:
      return isComma(node) ? commaPlace(e, node) : placeHolding(e, emitValue(e, node));
  }
}

function memberPlace(e: Emitter, node: MemberNode): Place {
  const { type } = node.base;
  const isReference = type.kind === TypeKind.Reference;
  const place = isReference ? placeBehind(e, emitValue(e, node.base), type) : structPlace(e, node.base);
  const struct = isReference ? type.referent : type;
  // An empty struct is no member in SPIR-V, and any other of its type does as well.
  if (struct.kind === TypeKind.Struct && struct.members[node.index].isHidden) {
    return placeAt(e, e.code.variable(StorageClass.Function, valueType(e, node.type)));
  }
  if (e.usesVulkanModel) place.memory |= accessedMemory(e, node.qualifier);
  return pushPart(e, place, struct.kind === TypeKind.Struct ? accessMember(e, struct, node.index, place.type) : 0);
}

function structPlace(e: Emitter, node: Expression): Place {
  return isBufferValue(e, node.type) ? bufferAt(e, emitPlace(e, node)) : emitPlace(e, node);
}

/** Evaluates an expression whose value nothing uses. */
export function emitEffects(e: Emitter, node: Expression): void {
  if (node.kind === NodeKind.Compound) for (const step of node.steps) emitStatement(e, step);
  else if (!yieldsPlace(node)) emitValue(e, node);
  else if (!isComma(node)) emitPlace(e, node);
  else for (const operand of commaOperands(node)) emitEffects(e, operand);
}

/** Gives the last step, which is the value. */
function emitLeadingSteps(e: Emitter, { steps }: CompoundNode): Expression {
  const last = steps.at(-1);
  for (let i = 0; i < steps.length - 1; i++) emitStatement(e, steps[i]);
  return last !== undefined && isExpression(last) ? last : e.unsupported("this expression has no value");
}

function yieldsPlace(node: Expression): boolean {
  const { kind } = node;
  return (
    (kind >= NodeKind.Variable && kind <= NodeKind.Swizzle) ||
    kind === NodeKind.Conditional ||
    kind === NodeKind.Compound ||
    isComma(node)
  );
}

function isComma(node: Expression): node is BinaryNode & { operator: Operator.Comma } {
  return node.kind === NodeKind.Binary && node.operator === Operator.Comma;
}

function commaOperands(node: Expression): Expression[] {
  const operands: Expression[] = [];
  let rest = node;
  for (; isComma(rest); rest = rest.left) operands.push(rest.right);
  operands.push(rest);
  return operands.reverse();
}

function commaPlace(e: Emitter, node: BinaryNode): Place {
  emitEffects(e, node.left);
  return emitPlace(e, node.right);
}

/** The commonest expression of all, so it does without a place. */
function variableValue(e: Emitter, node: VariableNode): Id {
  const { code } = e;
  const isUnusual =
    node.qualifier.builtIn !== undefined
      ? isReshaped(node)
      : node.type.kind === TypeKind.Struct && isBufferValue(e, node.type);
  if (isUnusual || e.usesVulkanModel) return load(e, emitPlace(e, node), node);
  code.position = node.position;
  const id = variableId(e, node);
  return e.typeOf(id).op === Op.TypePointer ? mark(e, code.load(id), valueMarks(node)) : id;
}

/** The place of a vector that components are about to be picked from. */
function vectorPlace(e: Emitter, vector: Expression): Place {
  const place = emitPlace(e, vector);
  // glslang declares the vector's type here, even if it is a swizzle that is never loaded, or bools kept as integers.
  valueType(e, vector.type);
  return place;
}

/** A matrix that memory has by rows, and SPIR-V knows as an array, has no place for a column. */
function arrayPlace(e: Emitter, node: Expression): Place {
  const place = emitPlace(e, node);
  return isTransposed(place.type) ? placeHolding(e, load(e, place, node)) : place;
}

function indexedPlace(e: Emitter, node: IndexNode): Place {
  const { base, index } = node;

  if (index.kind !== NodeKind.Constant) return variablyIndexedPlace(e, node);
  const number = Number(index.value[0]);
  if (base.type.kind === TypeKind.Vector) return pushComponents(vectorPlace(e, base), [number | 0]);
  const array = arrayPlace(e, base);
  // HLSL lets a buffer's index be negative. SPIR-V allows the same bits only as an unsigned constant.
  if (number < 0 && !e.module.quirks.keepsNegativeIndices) return pushIndex(array, e.constants.uint(number >>> 0));
  return number > LARGEST_INT
    ? pushIndex(array, e.constants.scalar(e.types.integer(64, true), number))
    : pushPart(e, array, number);
}

function variablyIndexedPlace(e: Emitter, node: IndexNode): Place {
  const { base, index } = node;
  const isVector = base.type.kind === TypeKind.Vector;
  const place = arrayPlace(e, base);
  const value = emitValue(e, index);
  if (!isVector && !(place.isValue && isExtendedVector(base.type))) {
    place.marks |= uniformityMarks(index);
    if (base.type.kind === TypeKind.Array) requireResourceIndex(e, node);
    if (index.type === UINT && e.module.modes.switches.has("promote_uint32_indices")) {
      // glslang declares the signed type too.
      e.types.integer(64, true);
      return pushIndex(place, e.code.unary(Op.UConvert, e.types.integer(64, false), value));
    }
    // An access chain would take a narrow unsigned index for a signed one.
    const isNarrow = isUnsigned(index.type.basic) && traits[index.type.basic].bits < 32;
    return pushIndex(place, isNarrow ? e.code.unary(Op.UConvert, e.types.integer(32, false), value) : value);
  }
  valueType(e, base.type);
  alignToComponents(place);
  place.marks |= uniformityMarks(index);
  if (base.type.size > 1 || !isVector) place.selector = value;
  return place;
}

/** Goes down the left of `a + b + c + ...` with a loop, since such a chain may have any length. */
function emitChain(e: Emitter, last: BinaryNode): Id {
  const { code } = e;
  const wasSpecializing = code.isSpecializing;
  if (last.left.kind !== NodeKind.Binary && last.operator < Operator.LogicalAnd && !isSpecConstant(last.qualifier))
    return applyTo(e, last, emitValue(e, last.left), emitValue(e, last.right));
  const chain: BinaryNode[] = [];
  let first: Expression = last;
  for (; first.kind === NodeKind.Binary && first.operator !== Operator.Comma; first = first.left) {
    chain.push(first);
    code.isSpecializing = wasSpecializing || isSpecConstant(first.qualifier);
    if (isShortCircuit(e, first)) e.types.bool();
  }
  let value = emitValue(e, first);
  for (let i = chain.length - 1; i >= 0; i--) {
    const node = chain[i];
    code.isSpecializing = wasSpecializing || isSpecConstant(node.qualifier);
    value = isShortCircuit(e, node) ? shortCircuit(e, node, value) : applyTo(e, node, value, emitValue(e, node.right));
  }
  code.isSpecializing = wasSpecializing;
  return value;
}

function applyTo(e: Emitter, node: BinaryNode | AssignNode, left: Id, right: Id): Id {
  const marks = marksOf(node) | ((node.left.qualifier.flags | node.right.qualifier.flags) & Marks.NonUniform);
  return binaryOperation(e, node.operator, node.left.type.basic, valueType(e, node.type), left, right, marks);
}

export function emitAssignment(e: Emitter, node: AssignNode): Id {
  const { left } = node;
  if (left.kind === NodeKind.Variable && node.operator === Operator.Assign && left.qualifier === TEMPORARY) {
    if (left.variable.isValue) return bindValue(e, node.right, left.variable);
    if (isNumeric(left.type)) return assignLocal(e, node, left);
  }
  const place = emitPlace(e, left);
  let value = emitValue(e, node.right);
  e.code.position = node.position;
  if (node.operator !== Operator.Assign) value = applyTo(e, node, load(e, place, left), value);
  store(e, place, value);
  return value;
}

function bindValue(e: Emitter, right: Expression, variable: Variable): Id {
  const earlier = e.builder.bound;
  const given = emitValue(e, right);
  const value = variable.type.kind === TypeKind.Struct ? adapt(e, given, valueType(e, variable.type)) : given;
  e.setId(variable, value);
  const mayBeNamed = !e.options.isOptimized && value >= earlier && right.kind !== NodeKind.Assign;
  if (mayBeNamed && !e.constants.isConstant(value)) e.builder.annotations.name(value, variable.name);
  return value;
}

/** The commonest assignment, which needs no place. */
function assignLocal(e: Emitter, { right, position }: AssignNode, local: VariableNode): Id {
  const { code } = e;
  code.position = local.position;
  const pointer = variableId(e, local);
  const value = emitValue(e, right);
  code.position = position;
  storeTo(e, pointer, value);
  return value;
}

function emitUnary(e: Emitter, node: UnaryNode): Id {
  const { operator, operand } = node;
  if (operator === Operator.ArrayLength) return emitArrayLength(e, node);
  if (isStep(operator)) return emitStep(e, node);
  const value = emitValue(e, operand);
  const type = valueType(e, node.type);
  if (operator === Operator.Convert) return convert(e, value, operand.type.basic, node.type.basic, type, marksOf(node));
  return unaryOperation(e, operator, operand.type.basic, type, value, marksOf(node));
}

function emitStep(e: Emitter, node: UnaryNode): Id {
  const { operator, operand } = node;
  const place = pinned(e, emitPlace(e, operand));
  const before = load(e, place, operand);
  const type = valueType(e, node.type);
  // As in glslang, the one that an unsigned integer steps by is signed.
  const scalar = type.element.element;
  const one = e.constants.scalar(scalar.op === Op.TypeInt ? e.types.integer(scalar.width, true) : scalar, 1);
  const isUp = operator === Operator.PreIncrement || operator === Operator.PostIncrement;
  const after = binaryOperation(
    e,
    isUp ? Operator.Add : Operator.Subtract,
    node.type.basic,
    type,
    before,
    one,
    marksOf(node),
  );
  store(e, place, after);
  return operator === Operator.PreIncrement || operator === Operator.PreDecrement ? after : before;
}

function emitArrayLength(e: Emitter, node: UnaryNode): Id {
  const { code, types } = e;
  const { operand } = node;
  code.position = node.position;
  if (operand.type.kind === TypeKind.Extended) return emitExtendedLength(e, operand.type);
  if (operand.kind !== NodeKind.Member) return e.unsupported("only the last member of a buffer has a run-time length");
  const buffer = pointerTo(e, structPlace(e, operand.base));
  const length = code.value(
    Op.ArrayLength,
    types.integer(traits[node.type.basic].bits, false),
    [buffer],
    [operand.index],
  );
  return node.type.basic === Basic.Uint ? length : code.unary(Op.Bitcast, valueType(e, node.type), length);
}
