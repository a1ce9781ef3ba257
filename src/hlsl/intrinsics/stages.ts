// The intrinsics that belong to a stage: derivatives, interpolation, clipping, barriers and printing.

import { convertBasic } from "../../semantics/conversions.ts";
import { compoundNode, constantNode, ifNode, jumpNode } from "../../tree/build.ts";
import { stringHash } from "../../tree/interface.ts";
import { type Expression, Jump, NodeKind } from "../../tree/nodes.ts";
import { Operator } from "../../tree/operators.ts";
import { Basic } from "../../types/basic.ts";
import { stringValue } from "../../types/constant.ts";
import { componentCount } from "../../types/queries.ts";
import { BOOL, STRING, TypeKind, UINT, VOID } from "../../types/type.ts";
import { errorValue } from "../check/conversions.ts";
import { float, int } from "../lower/build.ts";
import { callBuiltIn } from "./index.ts";
import { apply, type Call, operate, type Row, type Rows } from "./rows.ts";

function derivative(lower: string): Row {
  return { signature: "SVM F T(T)", lower };
}

export function stageFunctions(): Rows {
  const barriers = ["AllMemoryBarrier", "DeviceMemoryBarrier", "GroupMemoryBarrier"].flatMap((name) => [
    name,
    `${name}WithGroupSync`,
  ]);
  return {
    ddx: derivative("dFdx"),
    ddy: derivative("dFdy"),
    ddx_coarse: derivative("dFdxCoarse"),
    ddy_coarse: derivative("dFdyCoarse"),
    ddx_fine: derivative("dFdxFine"),
    ddy_fine: derivative("dFdyFine"),
    fwidth: derivative("fwidth"),
    EvaluateAttributeAtCentroid: { signature: "SV F T(T)", lower: "interpolateAtCentroid" },
    EvaluateAttributeAtSample: { signature: "SV F T(T, SU)", lower: "interpolateAtSample" },
    EvaluateAttributeSnapped: { signature: "SV F T(T, 2I)", lower: interpolateSnapped },
    clip: { signature: "SVM FUI void(T)", lower: clip },
    printf: { lower: print },
    getStringHash: { count: 1, lower: hashString },
    ...Object.fromEntries(barriers.map((name) => [name, { signature: "S F void()" }])),
  };
}

/** The offset is in sixteenths of a pixel, as a signed number of four bits. */
function interpolateSnapped(call: Call): Expression {
  const { position, args } = call;
  const unusedBits = int(position, 28);
  const sixteenths = operate(
    call,
    operate(call, args[1], Operator.ShiftLeft, unusedBits),
    Operator.ShiftRight,
    unusedBits,
  );
  return apply(call, "interpolateAtOffset", [
    args[0],
    operate(call, convertBasic(sixteenths, Basic.Float), Operator.Multiply, float(position, 1 / 16)),
  ]);
}

function clip(call: Call): Expression {
  const { context, position, args } = call;
  const { type } = args[0];
  const isBelow = operate(
    call,
    args[0],
    Operator.Less,
    constantNode(position, type, new Array(componentCount(type)).fill(0)),
  );
  let isCut = isBelow;
  if (type.kind === TypeKind.Matrix) isCut = callBuiltIn(context, position, "any", [isBelow]);
  else if (type.kind === TypeKind.Vector) isCut = apply(call, "any", [isBelow], BOOL);
  return compoundNode(position, VOID, [
    ifNode(position, isCut, jumpNode(position, Jump.Discard, undefined), undefined),
  ]);
}

function hashString({ context, position, args: [text] }: Call): Expression {
  if (text.type !== STRING || text.kind !== NodeKind.Constant) {
    context.diagnostics.error(position, "bad-argument", "the argument of 'getStringHash' must be a string");
    return errorValue(position);
  }
  context.recorder?.hashedStrings.add(stringValue(text.value));
  return constantNode(position, UINT, [stringHash(stringValue(text.value)) >>> 0]);
}

function print(call: Call): Expression {
  if (call.args[0]?.type !== STRING)
    call.context.diagnostics.error(call.position, "bad-argument", "the first argument of 'printf' must be a string");
  return apply(call, "debugPrintf", call.args, VOID);
}
