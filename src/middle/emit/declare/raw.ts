// What the shader spells out in SPIR-V's own numbers. It is written as it is given, and left to a validator to judge.

import { type Expression, expressionOf, NodeKind } from "../../../core/tree/nodes.ts";
import { isFloating } from "../../../core/types/basic.ts";
import { stringValue } from "../../../core/types/constant.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import type { RawAnnotation, RawType } from "../../../core/types/raw.ts";
import { STRING } from "../../../core/types/type.ts";
import { float32Bits } from "../../../spirv/builder/float-bits.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, stringWords } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { valueType } from "./types.ts";
import { variableId } from "./variables.ts";

export function declareRaw(e: Emitter): void {
  const { builder, entryPoint } = e;
  const modes = new Map<number, RawAnnotation>();
  for (const declaration of e.module.modes.raw) {
    if (typeof declaration === "string") builder.requireExtension(declaration);
    else if (typeof declaration === "number") builder.require(declaration);
    else modes.set(declaration.id, declaration);
  }
  for (const mode of [...modes.values()].sort(
    (a, b) => Number(a.form === "ids") - Number(b.form === "ids") || a.id - b.id,
  )) {
    const op = mode.form === "ids" ? Op.ExecutionModeId : Op.ExecutionMode;
    builder.append(builder.executionModes, op, [entryPoint.id, mode.id], operandWords(e, mode));
  }
}

/** For a variable or, with `member`, for a member of a struct type. */
export function decorateRaw(e: Emitter, target: Id, { layout }: Qualifier, member?: number): void {
  for (const decoration of layout.raw?.decorations ?? []) {
    const ops =
      member === undefined
        ? { literals: Op.Decorate, ids: Op.DecorateId, strings: Op.DecorateString }
        : { literals: Op.MemberDecorate, ids: Op.MemberDecorateIdEXT, strings: Op.MemberDecorateString };
    const subject = member === undefined ? [target] : [target, member];
    e.builder.annotations.add([ops[decoration.form], ...subject, decoration.id, ...operandWords(e, decoration)]);
  }
}

function operandWords(e: Emitter, { form, operands }: RawAnnotation): number[] {
  return operands.map(expressionOf).flatMap((operand) => {
    if (form !== "ids") return literalWords(e, operand);
    return operand.kind === NodeKind.Variable ? variableId(e, operand) : e.specialized(operand);
  });
}

export function literalWords(e: Emitter, node: Expression): readonly number[] {
  if (node.kind !== NodeKind.Constant) return e.unsupported("a 'spirv_literal' must be known before specialization");
  if (node.type === STRING) return stringWords(stringValue(node.value));
  return node.value.map((scalar) => (isFloating(node.type.basic) ? float32Bits(scalar) : Number(scalar) | 0));
}

export function rawTypeOf(e: Emitter, { id, operands }: RawType): SpirvType {
  const parts: SpirvType[] = [];
  const words = operands.flatMap((operand) => {
    if ("position" in operand) {
      const node = expressionOf(operand);
      const isLiteral = node.kind === NodeKind.Constant && (node.isLiteral || node.type === STRING);
      return isLiteral ? literalWords(e, node) : e.specialized(node);
    }
    return parts[parts.push(valueType(e, operand)) - 1].id;
  });
  return typeDeclaredBy(e, id, words, parts);
}

/** `parts` are the types among the operands. A module must not declare twice a type that the language has too. */
export function typeDeclaredBy(
  { types }: Emitter,
  id: Op,
  words: readonly number[],
  parts: readonly SpirvType[],
): SpirvType {
  if (id === Op.TypeVoid) return types.void();
  if (id === Op.TypeBool) return types.bool();
  if (id === Op.TypeInt && words.length === 2) return types.integer(words[0], words[1] !== 0);
  if (id === Op.TypeFloat && words.length === 1) return types.float(words[0]);
  if (id === Op.TypeVector && parts.length === 1) return types.vector(parts[0], words[1]);
  if (id === Op.TypeMatrix && parts.length === 1) return types.matrix(parts[0], words[1]);
  return id === Op.TypePointer && parts.length === 1 ? types.pointer(words[0], parts[0]) : types.other(id, words);
}
