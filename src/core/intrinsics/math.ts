// Angles, exponentials and the common functions: GLSL 4.60, 8.1 to 8.3.

import { Op, Std450 } from "../../spirv/generated/enums.ts";
import { type Basic, isFloating } from "../types/basic.ts";
import { type Constant, floatResult, floatValue, negateFloat, type Scalar, wrapInteger } from "../types/constant.ts";
import type { Type } from "../types/type.ts";
import { byComponent, ofFloats, ofFloatsInDomain } from "./folding.ts";
import type { ConstantArgument } from "./intrinsic.ts";
import { core, type Rows, SPECIAL, standard, widening } from "./rows.ts";

export function mathIntrinsics(): Rows {
  return {
    radians: { lowering: standard(Std450.Radians), fold: ofFloats((x) => (x * Math.PI) / 180) },
    degrees: { lowering: standard(Std450.Degrees), fold: ofFloats((x) => (x * 180) / Math.PI) },
    sin: { lowering: standard(Std450.Sin), fold: ofFloats(Math.sin) },
    cos: { lowering: standard(Std450.Cos), fold: ofFloats(Math.cos) },
    tan: { lowering: standard(Std450.Tan), fold: ofFloats(Math.tan) },
    asin: { lowering: standard(Std450.Asin), fold: ofFloatsInDomain(Math.asin) },
    acos: { lowering: standard(Std450.Acos), fold: ofFloatsInDomain(Math.acos) },
    atan: { lowering: standard(Std450.Atan), fold: ofFloats(Math.atan) },
    atan2: { lowering: standard(Std450.Atan2), fold: ofFloats(Math.atan2) },
    sinh: { lowering: standard(Std450.Sinh), fold: ofFloats(Math.sinh) },
    cosh: { lowering: standard(Std450.Cosh), fold: ofFloats(Math.cosh) },
    tanh: { lowering: standard(Std450.Tanh), fold: ofFloats(Math.tanh) },
    asinh: { lowering: standard(Std450.Asinh), fold: ofFloats(Math.asinh) },
    acosh: { lowering: standard(Std450.Acosh), fold: ofFloats(Math.acosh) },
    atanh: { lowering: standard(Std450.Atanh), fold: ofFloats(Math.atanh) },

    pow: { lowering: standard(Std450.Pow), fold: ofFloats(power) },
    exp: { lowering: standard(Std450.Exp), fold: ofFloats(Math.exp) },
    log: { lowering: standard(Std450.Log), fold: ofFloatsInDomain(Math.log) },
    exp2: { lowering: standard(Std450.Exp2), fold: ofFloats((x) => 2 ** x) },
    log2: { lowering: standard(Std450.Log2), fold: ofFloatsInDomain(Math.log2) },
    sqrt: { lowering: standard(Std450.Sqrt), fold: ofFloats(Math.sqrt) },
    inversesqrt: { lowering: standard(Std450.InverseSqrt), fold: ofFloats((x) => 1 / Math.sqrt(x)) },

    abs: {
      lowering: standard({ float: Std450.FAbs, signed: Std450.SAbs }),
      fold: byComponent(([x], [{ type }]) => magnitude(x, type.basic)),
    },
    sign: {
      lowering: standard({ float: Std450.FSign, signed: Std450.SSign }),
      fold: byComponent(([x], [{ type }]) => sign(x, type.basic)),
    },
    floor: { lowering: standard(Std450.Floor), fold: ofFloats(Math.floor) },
    trunc: { lowering: standard(Std450.Trunc), fold: ofFloats(Math.trunc) },
    round: { lowering: standard(Std450.Round), fold: ofFloats((x) => Math.floor(x + 0.5)) },
    roundEven: { lowering: standard(Std450.RoundEven), fold: ofFloats(roundToEven) },
    ceil: { lowering: standard(Std450.Ceil), fold: ofFloats(Math.ceil) },
    fract: { lowering: standard(Std450.Fract), fold: ofFloats((x) => x - Math.floor(x)) },
    mod: { lowering: SPECIAL, fold: ofFloats((x, y) => x - y * Math.floor(x / y)) },
    modf: SPECIAL,
    min: {
      lowering: widening({ float: Std450.FMin, signed: Std450.SMin, unsigned: Std450.UMin }),
      fold: byComponent(([x, y], [{ type }]) => lesser(x, y, type.basic)),
    },
    max: {
      lowering: widening({ float: Std450.FMax, signed: Std450.SMax, unsigned: Std450.UMax }),
      fold: byComponent(([x, y], [{ type }]) => greater(x, y, type.basic)),
    },
    clamp: {
      lowering: widening({ float: Std450.FClamp, signed: Std450.SClamp, unsigned: Std450.UClamp }),
      fold: byComponent(([x, low, high], [{ type }]) => lesser(greater(x, low, type.basic), high, type.basic)),
    },
    // Of floats, these give the other operand where one is NaN, which the three above leave undefined.
    minNumber: {
      lowering: widening({ float: Std450.NMin, signed: Std450.SMin, unsigned: Std450.UMin }),
      fold: byComponent(([x, y], [{ type }]) => lesserNumber(x, y, type.basic)),
    },
    maxNumber: {
      lowering: widening({ float: Std450.NMax, signed: Std450.SMax, unsigned: Std450.UMax }),
      fold: byComponent(([x, y], [{ type }]) => greaterNumber(x, y, type.basic)),
    },
    clampNumber: {
      lowering: widening({ float: Std450.NClamp, signed: Std450.SClamp, unsigned: Std450.UClamp }),
      fold: byComponent(([x, low, high], [{ type }]) =>
        lesserNumber(greaterNumber(x, low, type.basic), high, type.basic),
      ),
    },
    mix: { lowering: SPECIAL, fold: mix },
    step: { lowering: widening(Std450.Step), fold: ofFloats((edge, x) => (x < edge ? 0 : 1)) },
    smoothstep: { lowering: widening(Std450.SmoothStep), fold: ofFloats(smoothStep) },
    isnan: { lowering: core(Op.IsNan), fold: byComponent(([x]) => Number(Number.isNaN(floatValue(x)))) },
    isinf: { lowering: core(Op.IsInf), fold: byComponent(([x]) => Number(x === Infinity || x === -Infinity)) },
    fma: standard(Std450.Fma),
    frexp: SPECIAL,
    ldexp: standard(Std450.Ldexp),
  };
}

/** As C has it: JavaScript alone gives NaN for these powers of one. */
function power(base: number, exponent: number): number {
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

/** glslang folds this and `sign` wrongly for integers of other than 32 bits. */
function magnitude(x: Scalar, basic: Basic): Scalar {
  if (isFloating(basic)) return typeof x === "number" ? Math.abs(x) : BigInt.asIntN(64, x) < 0n ? negateFloat(x) : x;
  return x < 0 ? wrapInteger(-x, basic) : x;
}

function sign(x: Scalar, basic: Basic): Scalar {
  const value = isFloating(basic) ? floatValue(x) : Number(x);
  const result = value === 0 ? 0 : value < 0 ? -1 : 1;
  return isFloating(basic) ? result : wrapInteger(result, basic);
}

function roundToEven(x: number): number {
  const isFloorEven = Math.floor(x) % 2 === 0;
  return isFloorEven ? Math.ceil(x - 0.5) : Math.floor(x + 0.5);
}

function isBelow(x: Scalar, y: Scalar, basic: Basic): boolean {
  return isFloating(basic) ? floatValue(x) < floatValue(y) : x < y;
}

function lesser(x: Scalar, y: Scalar, basic: Basic): Scalar {
  return isBelow(y, x, basic) ? y : x;
}

function greater(x: Scalar, y: Scalar, basic: Basic): Scalar {
  return isBelow(x, y, basic) ? y : x;
}

function isNan(x: Scalar, basic: Basic): boolean {
  return isFloating(basic) && Number.isNaN(floatValue(x));
}

function lesserNumber(x: Scalar, y: Scalar, basic: Basic): Scalar {
  return isNan(x, basic) ? y : lesser(x, y, basic);
}

function greaterNumber(x: Scalar, y: Scalar, basic: Basic): Scalar {
  return isNan(x, basic) ? y : greater(x, y, basic);
}

/** Blends by a float, or selects by a bool. glslang folds no selection among integers or bools. */
function mix(args: readonly ConstantArgument[], result: Type): Constant | undefined {
  if (!isFloating(result.basic)) return undefined;
  const blends = isFloating(args[2].type.basic);
  return byComponent(([x, y, weight]) => (blends ? blend(x, y, weight) : weight ? y : x))(args, result);
}

function blend(x: Scalar, y: Scalar, weight: Scalar): Scalar {
  const a = floatValue(weight);
  return floatResult(floatValue(x) * (1 - a) + floatValue(y) * a, Number.isNaN(a) ? weight : x, y);
}

function smoothStep(low: number, high: number, x: number): number {
  const t = Math.min(Math.max((x - low) / (high - low), 0), 1);
  return t * t * (3 - 2 * t);
}
