// Conversions between basic types.

import { SpirvVersion } from "../../../core/source/target.ts";
import { Basic, isFloating, isSigned, traits } from "../../../core/types/basic.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { type Marks, markPrecision } from "../state/marks.ts";
import { byColumn, extract, spread, uniformConstant } from "./composites.ts";

/** `type` is that of the result: the value's shape, with components of `to`. */
export function convert(e: Emitter, value: Id, from: Basic, to: Basic, type: SpirvType, marks: Marks): Id {
  if (type.isMatrix) {
    return byColumn(e, type, marks, (i) => convert(e, extract(e, value, i), from, to, type.element, marks));
  }
  if (to === Basic.AccelerationStructure) return e.code.unary(Op.ConvertUToAccelerationStructureKHR, type, value);
  if (from === Basic.Reference) return e.code.unary(to === Basic.Uint64 ? Op.ConvertPtrToU : Op.Bitcast, type, value);
  if (to === Basic.Reference) return e.code.unary(from === Basic.Uint64 ? Op.ConvertUToPtr : Op.Bitcast, type, value);
  if (to === Basic.Bool) return toBool(e, value, from, type);
  return markPrecision(e, toNumber(e, value, from, to, type), marks);
}

function toBool(e: Emitter, value: Id, from: Basic, type: SpirvType): Id {
  if (!isFloating(from)) return e.code.binary(Op.INotEqual, type, value, unsignedZero(e, from, type));
  return e.code.binary(Op.FUnordNotEqual, type, value, uniformConstant(e, e.typeOf(value), 0));
}

function toNumber(e: Emitter, value: Id, from: Basic, to: Basic, type: SpirvType): Id {
  const { code } = e;
  if (from === Basic.Bool) return fromBool(e, value, type);
  if (isFloating(from)) {
    return code.unary(isFloating(to) ? Op.FConvert : isSigned(to) ? Op.ConvertFToS : Op.ConvertFToU, type, value);
  }
  if (isFloating(to)) return code.unary(isSigned(from) ? Op.ConvertSToF : Op.ConvertUToF, type, value);
  return betweenIntegers(e, value, from, to, type);
}

function fromBool(e: Emitter, value: Id, type: SpirvType): Id {
  const { constants } = e;
  const [zero, one] = [constants.scalar(type.element, 0), constants.scalar(type.element, 1)];
  const [zeros, ones] = [spread(e, zero, type), spread(e, one, type)];
  return e.code.value(Op.Select, type, [value, ones, zeros]);
}

/** The width changes first, by the sign that the value has, and then the sign. */
function betweenIntegers(e: Emitter, value: Id, from: Basic, to: Basic, type: SpirvType): Id {
  const { code } = e;
  const { bits } = traits[to];
  const wasSigned = isSigned(from);
  let resized = value;
  if (bits !== traits[from].bits) {
    const resizedType = e.types.shapedLike(type, e.types.integer(bits, wasSigned));
    // Before SPIR-V 1.4, specializing can only extend the sign, which is then masked off.
    const masks = !wasSigned && code.isSpecializing && e.version < SpirvVersion.V1_4;
    resized = code.unary(wasSigned || masks ? Op.SConvert : Op.UConvert, resizedType, value);
    if (masks && bits > traits[from].bits) {
      resized = code.binary(
        Op.BitwiseAnd,
        resizedType,
        resized,
        uniformConstant(e, resizedType, 2 ** traits[from].bits - 1),
      );
    }
  }
  if (wasSigned === isSigned(to)) return resized;
  // A specialization constant cannot be cast, but adding zero may give either sign.
  if (code.isSpecializing) return code.binary(Op.IAdd, type, resized, unsignedZero(e, to, type));
  return code.unary(Op.Bitcast, type, resized);
}

function unsignedZero(e: Emitter, asWideAs: Basic, shape: SpirvType): Id {
  return spread(e, e.constants.scalar(e.types.integer(traits[asWideAs].bits, false), 0), shape);
}
