// Constructing and converting cooperative matrices, cooperative vectors and long vectors, and taking their length.

import type { ConstructNode } from "../../../core/tree/nodes.ts";
import { isIntegral, traits } from "../../../core/types/basic.ts";
import { type ExtendedType, isCooperativeMatrix, isExtendedVector, sameShape } from "../../../core/types/extended.ts";
import { INT, type Type, TypeKind, UINT } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Op } from "../../../spirv/generated/enums.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, marksOf } from "../state/marks.ts";
import { widenTo } from "./composites.ts";
import { leadingScalars } from "./constructors.ts";
import { convert } from "./conversions.ts";

export function constructExtendedValue(e: Emitter, node: ConstructNode, type: SpirvType, args: readonly Id[]): Id {
  const [first] = args;
  const from = node.args[0].type;
  if (isCooperativeMatrix(from)) return convertMatrix(e, first, from, node.type, type);
  if (!isExtendedVector(node.type)) return e.code.construct(type, args);
  const given = e.typeOf(first);
  if (args.length === 1 && (given === type || given === type.element)) return widenTo(e, first, type, marksOf(node));
  if (args.length === 1 && from.kind === TypeKind.Extended && from.size === node.type.size) {
    return e.code.unary(Op.Bitcast, type, first);
  }
  return e.code.construct(type, leadingScalars(e, args, type.count, marksOf(node)));
}

/** Changes the components of a matrix, its use, or both. */
export function convertMatrix(e: Emitter, value: Id, from: Type, to: Type, type: SpirvType, transposes = false): Id {
  const keepsUse = !transposes && sameShape(from, to);
  if (!keepsUse) {
    e.require(
      e.module.extensions.has("GL_EXT_cooperative_matrix_maintenance1")
        ? { extension: MAINTENANCE, capabilities: [Capability.CooperativeMatrixConversionsEXT] }
        : { extension: MATRIX_2, capabilities: [Capability.CooperativeMatrixConversionsNV] },
    );
    const isCast = isIntegral(from.basic) && isIntegral(to.basic) && traits[from.basic].bits === traits[to.basic].bits;
    if (from.basic === to.basic || isCast) return e.code.unary(Op.CooperativeMatrixConvertNV, type, value);
  }
  return convert(e, value, from.basic, to.basic, type, Marks.None);
}

export const MAINTENANCE = "SPV_EXT_cooperative_matrix_maintenance1";
export const MATRIX_2 = "SPV_NV_cooperative_matrix2";

/** The operand is not evaluated. */
export function emitExtendedLength(e: Emitter, operand: ExtendedType): Id {
  const { code, constants } = e;
  const type = valueType(e, operand);
  let length: Id;
  if (operand.family === "coopmat") length = code.unary(Op.CooperativeMatrixLengthKHR, valueType(e, UINT), type.id);
  else if (operand.family === "coopmatNV")
    length = constants.specOperation(Op.CooperativeMatrixLengthNV, valueType(e, UINT), [type.id]);
  else length = type.op === Op.TypeVector ? constants.int(type.count) : type.operands[1];
  if (operand.family === "coopmatNV")
    return constants.specOperation(Op.IAdd, valueType(e, INT), [length, constants.int(0)]);
  return code.isSpecializing
    ? code.binary(Op.IAdd, valueType(e, INT), length, constants.int(0))
    : code.unary(Op.Bitcast, valueType(e, INT), length);
}
