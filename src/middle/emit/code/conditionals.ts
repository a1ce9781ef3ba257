// `?:`, `&&` and `||`: one instruction where evaluating everything is harmless and cheap, and otherwise a branch.

import { SpirvVersion } from "../../../core/source/target.ts";
import { type BinaryNode, type ConditionalNode, type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { isComparison, Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isSpecConstant, Storage } from "../../../core/types/qualifier.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, mark, precisionMarks } from "../state/marks.ts";
import { widen } from "./composites.ts";
import { adapt, storeTo } from "./copies.ts";
import { emitEffects, emitValue } from "./expressions.ts";
import { type Place, placeAt, placeHolding } from "./places.ts";
import { closeSelection, openElse, openSelection } from "./selections.ts";

export function conditionalPlace(e: Emitter, node: ConditionalNode): Place {
  const condition = emitValue(e, node.condition);
  if (isSelectable(e, node)) return placeHolding(e, select(e, node, condition));
  const hasValue = node.type.basic !== Basic.Void;
  if (hasValue && !e.module.shortCircuits) return pickEvaluated(e, node, condition);
  const result = hasValue ? e.code.variable(StorageClass.Function, valueType(e, node.type)) : NO_ID;
  const selection = openSelection(e, node.position, condition);
  emitSide(e, node.whenTrue, result);
  openElse(e, selection);
  emitSide(e, node.whenFalse, result);
  closeSelection(e, selection);
  // Nothing reads the place of a void expression.
  return hasValue ? placeAt(e, mark(e, result, precisionMarks(node.precision))) : placeHolding(e, condition);
}

/** Evaluates both sides, and branches only to store one, for a type that `OpSelect` does not take. */
function pickEvaluated(e: Emitter, node: ConditionalNode, condition: Id): Place {
  const type = valueType(e, node.type);
  const [whenTrue, whenFalse] = [emitValue(e, node.whenTrue), emitValue(e, node.whenFalse)];
  const result = e.code.variable(StorageClass.Function, type);
  const selection = openSelection(e, node.position, condition);
  storeTo(e, result, whenTrue);
  openElse(e, selection);
  storeTo(e, result, whenFalse);
  closeSelection(e, selection);
  return placeAt(e, result);
}

function emitSide(e: Emitter, side: Expression, result: Id): void {
  if (result === NO_ID) emitEffects(e, side);
  else storeTo(e, result, emitValue(e, side));
}

function isSelectable(e: Emitter, { type, whenTrue, whenFalse }: ConditionalNode): boolean {
  const fits =
    e.version >= SpirvVersion.V1_4
      ? type.basic !== Basic.Void
      : type.kind <= TypeKind.Vector || type.kind === TypeKind.Reference;
  return fits && (!e.module.shortCircuits || (isAtHand(whenTrue) && isAtHand(whenFalse)));
}

function isAtHand(node: Expression): boolean {
  return node.kind === NodeKind.Variable || node.qualifier.storage === Storage.Const;
}

function select(e: Emitter, node: ConditionalNode, condition: Id): Id {
  const { code } = e;
  const wasSpecializing = code.isSpecializing;
  code.isSpecializing ||= isSpecConstant(node.qualifier);
  const type = valueType(e, node.type);
  const [whenTrue, whenFalse] = [emitValue(e, node.whenTrue), emitValue(e, node.whenFalse)];
  code.position = node.position;
  // Before SPIR-V 1.4, each component needs a condition of its own.
  const conditions = e.version < SpirvVersion.V1_4 ? widen(e, condition, type.count, Marks.None) : condition;
  const result = code.value(Op.Select, type, [conditions, adapt(e, whenTrue, type), adapt(e, whenFalse, type)]);
  code.isSpecializing = wasSpecializing;
  return result;
}

/** Whether it is a `&&` or `||` whose right side is skipped when the left decides. */
export function isShortCircuit(e: Emitter, { operator, right, type }: BinaryNode): boolean {
  if (operator !== Operator.LogicalAnd && operator !== Operator.LogicalOr) return false;
  return e.module.shortCircuits && type.kind === TypeKind.Scalar && !e.code.isSpecializing && !isTrivial(right);
}

export function shortCircuit(e: Emitter, node: BinaryNode, left: Id): Id {
  const { code } = e;
  const bool = e.types.bool();
  const goesOn = node.operator === Operator.LogicalOr ? code.unary(Op.LogicalNot, bool, left) : left;
  const selection = openSelection(e, node.position, goesOn);
  const right = emitValue(e, node.right);
  const rightEnd = code.block;
  closeSelection(e, selection);
  return code.value(Op.Phi, bool, [left, selection.header.label, right, rightEnd.label]);
}

/** At most one test or look-up, on plain operands. The bounds of this are glslang's. */
function isTrivial(node: Expression): boolean {
  switch (node.kind) {
    case NodeKind.Index:
      return isPlain(node.base) && node.index.kind === NodeKind.Constant;
    case NodeKind.Member:
      return isPlain(node.base);
    case NodeKind.Unary:
      return (node.operator === Operator.LogicalNot || node.operator === Operator.Convert) && isPlain(node.operand);
    case NodeKind.Binary: {
      const isTest = isComparison(node.operator) || node.operator === Operator.LogicalXor;
      return isTest && isPlain(node.left) && isPlain(node.right);
    }
    case NodeKind.Intrinsic:
      return (node.intrinsic.name === "any" || node.intrinsic.name === "all") && isPlain(node.args[0]);
    default:
      return isPlain(node);
  }
}

const PLAIN_STORAGE: readonly Storage[] = [
  Storage.Temporary,
  Storage.Global,
  Storage.Const,
  Storage.Uniform,
  Storage.ParameterIn,
  Storage.ParameterInOut,
  Storage.ReadOnly,
];

function isPlain(node: Expression): boolean {
  if (node.kind === NodeKind.Constant) return true;
  return node.kind === NodeKind.Variable && PLAIN_STORAGE.includes(node.qualifier.storage);
}
