// The intrinsics that compute with numbers.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { finishUnary } from "../../../../core/semantics/operators.ts";
import { conditionalNode, constantNode, constructNode, swizzleNode, unaryNode } from "../../../../core/tree/build.ts";
import { type Expression, expressionOf } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic, isFloating, isUnsigned } from "../../../../core/types/basic.ts";
import {
  type ArrayType,
  BOOL,
  DOUBLE,
  FLOAT,
  INT,
  scalarType,
  TypeKind,
  UINT,
  UNSIZED,
  vectorType,
} from "../../../../core/types/type.ts";
import { isSingle } from "../../program/numerics.ts";
import { assign } from "../values/assignments.ts";
import { callIntrinsic, element, float, int, Steps } from "../values/build.ts";
import { reshape, toType } from "../values/conversions.ts";
import { asUint, copySign, onBitfield, onBits } from "./bits.ts";
import { castBits } from "./bytes.ts";
import { apply, byComponent, type Call, type Lowerings, operate, perColumn, withNanRule } from "./calls.ts";
import { multiply } from "./multiply.ts";

const FLOAT2 = vectorType(Basic.Float, 2);

export function mathLowerings(): Lowerings {
  return {
    mul: multiply,
    log10: perColumn((call) =>
      operate(call, apply(call, "log2", call.args), Operator.Multiply, constant(call, Math.log10(2))),
    ),
    saturate: perColumn((call) =>
      apply(call, withNanRule(call, "clamp"), [call.args[0], constant(call, 0), constant(call, 1)]),
    ),
    rcp: (call) => operate(call, constant(call, 1), Operator.Divide, call.args[0]),
    abs: perColumn((call) => (isUnsigned(call.result.basic) ? call.args[0] : apply(call, "abs", call.args))),
    sign: perColumn(sign),
    sincos,
    ldexp: perColumn((call) => operate(call, call.args[0], Operator.Multiply, apply(call, "exp2", [call.args[1]]))),
    frexp: splitNumber,
    modf: splitNumber,
    mad: perColumn(multiplyAdd),
    all: reduceBools,
    any: reduceBools,
    isfinite: perColumn(testFinite),
    isnormal: perColumn(testNormal),
    dst: distanceVector,
    lit: lighting,
    determinant,
    countbits: (call) => onBits(call, "bitCount"),
    firstbithigh: (call) => onBits(call, "findMSB"),
    firstbitlow: (call) => onBits(call, "findLSB"),
    reversebits: (call) => onBits(call, "bitfieldReverse"),
    copysign: copySign,
    bitfieldExtract: onBitfield,
    bitfieldInsert: onBitfield,
    asuint: asUint,
    bit_cast: castBits,
    asdouble: (call) => byComponent(call, (args) => asDouble(call, args)),
    f16tof32: (call) =>
      byComponent(call, (args) => element(call.position, apply(call, "unpackHalf2x16", args, FLOAT2), 0)),
    f32tof16: (call) =>
      byComponent(call, ([x]) =>
        apply(call, "packHalf2x16", [constructNode(call.position, FLOAT2, [x, float(call.position, 0)])], UINT),
      ),
    D3DCOLORtoUBYTE4: colourToBytes,
    "@count": arrayCount,
  };
}

function arrayCount({ position, args: [array] }: Call): Expression {
  const { count, specialized } = (array.type as ArrayType).length;
  return count === UNSIZED
    ? unaryNode(position, INT, Operator.ArrayLength, array)
    : expressionOf(specialized ?? int(position, count));
}

/** Of the result's basic type. */
function constant({ position, result }: Call, value: number): Expression {
  return convertBasic(float(position, value), result.basic);
}

function sign({ args, result }: Call): Expression {
  const [{ type, position }] = args;
  return convertBasic(
    isUnsigned(type.basic) ? convertBasic(args[0], Basic.Bool) : callIntrinsic(position, type, "sign", args),
    result.basic,
  );
}

function determinant({ context, args, result }: Call): Expression {
  const isLone = args[0].type.size === 1 && !context.quirks.keepsAllMatrices;
  return isLone ? reshape(args[0], { type: result }) : callIntrinsic(args[0].position, result, "determinant", args);
}

function sincos(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const angle = steps.stable(args[0]);
  for (const [i, name] of ["sin", "cos"].entries()) {
    const value = perColumn((part) => apply(part, name, part.args))({ ...call, args: [angle], result: angle.type });
    steps.add(assign(context, position, Operator.Assign, args[i + 1], value));
  }
  return steps.finish();
}

function splitNumber(call: Call): Expression {
  const { name, position, args, result } = call;
  if (result.kind !== TypeKind.Matrix) return apply(call, name, args);
  const steps = new Steps(position);
  const [whole, rest] = [steps.named("@matrix", args[0]), steps.stablePlace(args[1])];
  const columns = Array.from({ length: result.columns }, (_, i) =>
    apply(call, name, [element(position, whole, i), element(position, rest, i)]),
  );
  return steps.yielding(constructNode(position, result, columns));
}

function multiplyAdd(call: Call): Expression {
  const [a, b, c] = call.args;
  return isFloating(a.type.basic)
    ? apply(call, "fma", call.args)
    : operate(call, operate(call, a, Operator.Multiply, b), Operator.Add, c);
}

export function reduceBools(call: Call): Expression {
  const { context, name, position, args } = call;
  if (isSingle(args[0].type) && !context.quirks.keepsIllegalForms) return toType(context, args[0], BOOL);
  if (args[0].type.kind !== TypeKind.Matrix) return apply(call, name, [convertBasic(args[0], Basic.Bool)], BOOL);
  const steps = new Steps(position);
  const matrix = steps.named("@matrix", args[0]);
  const columns = Array.from({ length: matrix.type.columns }, (_, i) =>
    reduceBools({ ...call, args: [element(position, matrix, i)] }),
  );
  return steps.yielding(
    columns.reduce((a, b) => operate(call, a, name === "all" ? Operator.LogicalAnd : Operator.LogicalOr, b)),
  );
}

function testFinite(call: Call): Expression {
  const steps = new Steps(call.position);
  const value = steps.save("@finitetmp", call.args[0]);
  const isNot = (name: string): Expression =>
    finishUnary(call.position, Operator.LogicalNot, apply(call, name, [value], call.result));
  return steps.yielding(operate(call, isNot("isnan"), Operator.LogicalAnd, isNot("isinf")));
}

function testNormal(call: Call): Expression {
  const { position, args } = call;
  const { basic } = args[0].type;
  const steps = new Steps(position);
  const size = steps.save("@size", apply(call, "abs", args));
  const compare = (operator: Operator, bound: number): Expression =>
    operate(call, size, operator, constantNode(position, scalarType(basic), [bound]));
  const least = 2 ** (basic === Basic.Float16 ? -14 : -126);
  return steps.yielding(
    operate(call, compare(Operator.GreaterOrEqual, least), Operator.LogicalAnd, compare(Operator.Less, Infinity)),
  );
}

function distanceVector(call: Call): Expression {
  const { position, result } = call;
  const steps = new Steps(position);
  const [a, b] = call.args.map((each) => steps.stable(each));
  const y = operate(call, element(position, a, 1), Operator.Multiply, element(position, b, 1));
  return steps.yielding(
    constructNode(position, result, [constant(call, 1), y, element(position, a, 2), element(position, b, 3)]),
  );
}

/** The ambient, diffuse and specular terms. */
function lighting(call: Call): Expression {
  const { position, result } = call;
  const steps = new Steps(position);
  const [toLight, toHalf, exponent] = call.args.map((each) => steps.stable(each));
  const [zero, one] = [float(position, 0), float(position, 1)];
  const isDark = operate(call, apply(call, "min", [toLight, toHalf]), Operator.Less, zero);
  const specular = conditionalNode(position, FLOAT, isDark, zero, apply(call, "pow", [toHalf, exponent]));
  return steps.yielding(constructNode(position, result, [one, apply(call, "max", [toLight, zero]), specular, one]));
}

function asDouble(call: Call, halves: Expression[]): Expression {
  return apply(call, "uint64BitsToDouble", [constructNode(call.position, vectorType(Basic.Uint, 2), halves)], DOUBLE);
}

/** Just over 255, so that truncating gives the byte that the colour was made from. */
const BYTE_SCALE = Math.fround(255.001953);

function colourToBytes(call: Call): Expression {
  const { position, args } = call;
  const swapped = swizzleNode(position, args[0].type, args[0], [2, 1, 0, 3]);
  return convertBasic(operate(call, float(position, BYTE_SCALE), Operator.Multiply, swapped), Basic.Int);
}
