// The intrinsics that compute with numbers.

import { constructFromParts } from "../../../core/semantics/construct.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { finishUnary } from "../../../core/semantics/operators.ts";
import { conditionalNode, constructNode, swizzleNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isUnsigned } from "../../../core/types/basic.ts";
import { elementType } from "../../../core/types/queries.ts";
import { BOOL, DOUBLE, FLOAT, scalarOrVectorType, TypeKind, UINT, vectorType } from "../../../core/types/type.ts";
import { checkAssignment } from "../check/assignments.ts";
import { isSingle, requireType, reshape } from "../check/conversions.ts";
import { callIntrinsic, component, element, float, Steps } from "../lower/build.ts";
import { byColumn } from "../lower/matrices.ts";
import { asUint, onBits } from "./bits.ts";
import { multiply } from "./multiply.ts";
import { apply, type Call, operate, type Row, type Rows, withNanRule } from "./rows.ts";

const FLOATS = "SVM F T(T)";
const DOUBLES = { alsoTakes: [Basic.Double] };
const FLOAT2 = vectorType(Basic.Float, 2);

function ofFloats(lower?: Row["lower"]): Row {
  return { signature: FLOATS, lower };
}

function promoting(signature: string, lower?: Row["lower"]): Row {
  return { signature, lower, promotes: true };
}

/** For what is written for scalars and vectors, and takes a matrix column by column. */
export function perColumn(lower: (call: Call) => Expression): (call: Call) => Expression {
  return (call) =>
    call.result.kind === TypeKind.Matrix
      ? byColumn(call.position, call.args, (args) => lower({ ...call, args, result: elementType(call.result) }))
      : lower(call);
}

export function mathFunctions(): Rows {
  const unchanged = "acos asin atan ceil cos cosh degrees exp exp2 floor log log2 radians sin sinh sqrt tan tanh trunc";
  return {
    ...Object.fromEntries(unchanged.split(" ").map((name) => [name, ofFloats()])),
    frac: ofFloats("fract"),
    round: ofFloats("roundEven"),
    rsqrt: ofFloats("inversesqrt"),
    log10: ofFloats(
      perColumn((call) =>
        operate(call, apply(call, "log2", call.args), Operator.Multiply, constant(call, Math.log10(2))),
      ),
    ),
    saturate: ofFloats(
      perColumn((call) =>
        apply(call, withNanRule(call, "clamp"), [call.args[0], constant(call, 0), constant(call, 1)]),
      ),
    ),
    rcp: {
      signature: "SVM FD T(T)",
      lower: (call) => operate(call, constant(call, 1), Operator.Divide, call.args[0]),
    },
    abs: {
      signature: "SVM DFUI T(T)",
      lower: perColumn((call) => (isUnsigned(call.result.basic) ? call.args[0] : apply(call, "abs", call.args))),
    },
    sign: { signature: "SVM FI T(T)", alsoTakes: [Basic.Uint], lower: perColumn(sign) },
    sincos: { signature: "SVM F void(T, >T, >T)", lower: sincos },
    atan2: promoting("SVM F T(T, T)", "atan2"),
    pow: promoting("SVM F T(T, T)"),
    fmod: promoting("SVM F T(T, T)", "remainder"),
    ldexp: promoting(
      "SVM F T(T, T)",
      perColumn((call) => operate(call, call.args[0], Operator.Multiply, apply(call, "exp2", [call.args[1]]))),
    ),
    frexp: { signature: "SVM F T(T, >T)", lower: splitNumber },
    modf: { signature: "SVM F T(T, >T)", lower: splitNumber },
    min: { ...promoting("SVM FIU T(T, T)"), ...DOUBLES },
    max: { ...promoting("SVM FIU T(T, T)"), ...DOUBLES },
    clamp: { ...promoting("SVM FUI T(T, T, T)"), ...DOUBLES },
    lerp: promoting("VM F T(T, T, T) | SVM F T(T, T, S)", "mix"),
    step: promoting("SVM F T(T, T)"),
    smoothstep: promoting("SVM F T(T, T, T)"),
    fma: promoting("SVM D T(T, T, T)"),
    mad: promoting("SVM DFUI T(T, T, T)", perColumn(multiplyAdd)),

    all: { signature: "SVM BFIU SB(T)", lower: reduceBools },
    any: { signature: "SVM BFIU SB(T)", lower: reduceBools },
    isnan: { signature: "SVM F TB(T)" },
    isinf: { signature: "SVM F TB(T)" },
    isfinite: { signature: "SVM F TB(T)", lower: perColumn(testFinite) },

    dot: { ...promoting("SV FI S(T, T)"), alsoTakes: [Basic.Uint, Basic.Double] },
    cross: promoting("3 F T(T, T)"),
    length: { signature: "SV F S(T)" },
    distance: promoting("SV F S(T, T)"),
    normalize: { signature: "V F T(T)", more: "S F T(T)" },
    faceforward: { ...promoting("V F T(T, T, T)"), more: "S F T(T, T, T)" },
    reflect: { ...promoting("V F T(T, T)"), more: "S F T(T, T)" },
    refract: promoting("V F T(T, T, S)"),
    dst: promoting("4 F T(T, T)", distanceVector),
    lit: { ...promoting("S F 4(T, T, T)", lighting), takes32Bits: true },
    mul: { lower: multiply },
    transpose: { signature: "M FUIB R(T)" },
    determinant: { signature: "M F S(T)", lower: determinant },

    countbits: { signature: "SV UI T(T)", lower: (call) => onBits(call, "bitCount") },
    firstbithigh: { signature: "SV UI T(T)", lower: (call) => onBits(call, "findMSB") },
    firstbitlow: { signature: "SV UI T(T)", lower: (call) => onBits(call, "findLSB") },
    reversebits: { signature: "SV UI T(T)", lower: (call) => onBits(call, "bitfieldReverse") },
    asint: { signature: "SVM FIU TI(T)", lower: "asInt", takes32Bits: true },
    asuint: { signature: "SVM FIU TU(T) | S D void(T, >TU, >TU)", lower: asUint, takes32Bits: true },
    asfloat: { signature: "SVM FIU TF(T)", lower: "asFloat", takes32Bits: true },
    asdouble: {
      signature: "S U TD(T, T)",
      more: "V U TD(T, T)",
      takes32Bits: true,
      lower: (call) => byComponent(call, (args) => asDouble(call, args)),
    },
    f16tof32: {
      signature: "SV U TF(T)",
      takes32Bits: true,
      lower: (call) =>
        byComponent(call, (args) => element(call.position, apply(call, "unpackHalf2x16", args, FLOAT2), 0)),
    },
    f32tof16: {
      signature: "SV F TU(T)",
      takes32Bits: true,
      lower: (call) =>
        byComponent(call, ([x]) =>
          apply(call, "packHalf2x16", [constructNode(call.position, FLOAT2, [x, float(call.position, 0)])], UINT),
        ),
    },
    D3DCOLORtoUBYTE4: { signature: "4 F TI(T)", takes32Bits: true, lower: colourToBytes },
  };
}

/** Of the result's basic type. */
function constant({ position, result }: Call, value: number): Expression {
  return convertBasic(float(position, value), result.basic);
}

function sign(call: Call): Expression {
  const { args, result } = call;
  if (!isUnsigned(result.basic)) return callIntrinsic(args[0].position, result, "sign", args);
  return convertBasic(convertBasic(args[0], Basic.Bool), Basic.Int);
}

function determinant({ context, position, args, result }: Call): Expression {
  const { size, columns } = args[0].type;
  if (!context.module.quirks.keepsIllegalForms) {
    if (size !== columns) context.diagnostics.error(position, "no-overload", "'determinant' takes a square matrix");
    if (size === 1) return reshape(args[0], { type: result });
  }
  return callIntrinsic(args[0].position, result, "determinant", args);
}

function sincos(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const angle = steps.stable(args[0]);
  for (const [i, name] of ["sin", "cos"].entries()) {
    const value = perColumn((part) => apply(part, name, part.args))({ ...call, args: [angle], result: angle.type });
    steps.add(checkAssignment(context, position, Operator.Assign, args[i + 1], value));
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

function reduceBools(call: Call): Expression {
  const { context, name, position, args } = call;
  if (isSingle(args[0].type) && !context.module.quirks.keepsIllegalForms) return requireType(context, args[0], BOOL);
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

/** For what SPIR-V does only for one component. */
export function byComponent(
  { position, args, result }: Call,
  compute: (scalars: Expression[]) => Expression,
): Expression {
  if (result.size === 1) return compute(args);
  const steps = new Steps(position);
  const vectors = args.map((each) => steps.stable(each));
  const components = Array.from({ length: result.size }, (_, i) =>
    compute(vectors.map((vector) => component(position, vector, i))),
  );
  return steps.yielding(constructFromParts(position, scalarOrVectorType(result.basic, result.size), components));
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
