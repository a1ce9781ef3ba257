// The intrinsics that belong to a stage: derivatives, interpolation, clipping, barriers and printing.

import { convertBasic } from "../../../core/semantics/conversions.ts";
import { isAmong, Stages } from "../../../core/source/stage.ts";
import { compoundNode, constantNode, ifNode, jumpNode } from "../../../core/tree/build.ts";
import { stringHash } from "../../../core/tree/interface.ts";
import { type Expression, Jump, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { stringValue } from "../../../core/types/constant.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { BOOL, STRING, TypeKind, UINT, VOID } from "../../../core/types/type.ts";
import { errorValue } from "../check/conversions.ts";
import { whenReached } from "../check/reach.ts";
import { callIntrinsic, float, int } from "../lower/build.ts";
import { callBuiltIn } from "./index.ts";
import { perColumn } from "./math.ts";
import { apply, type Call, operate, type Row, type Rows } from "./rows.ts";
import { attributeAtVertex } from "./vertex-attributes.ts";

const GROUPED = Stages.Workgroup | Stages.TessControl;

function derivative(name: string): Row {
  const lower = perColumn((call) => callIntrinsic(call.args[0].position, call.result, name, call.args));
  return {
    signature: "SVM F T(T)",
    takes32Bits: true,
    stages: Stages.Fragment | Stages.Workgroup,
    lower: (call) => lower(inQuads(call)),
  };
}

/** From shader model 6.6 on, the threads of a group form quads: in rows if the group is one, and otherwise in squares. */
export function inQuads<Located extends Pick<Call, "context" | "position" | "name">>(call: Located): Located {
  const { context, position, name } = call;
  const { modes, stage, quirks } = context.module;
  if (!isAmong(stage, Stages.Workgroup) || quirks.keepsIllegalForms) return call;
  whenReached(context, () => {
    const [x, y, z] = modes.localSize.map((size) => Math.max(size, 1));
    if (y * z === 1 && x % 4 === 0) modes.derivativeGroup = "derivative_group_linearkhr";
    else if (x % 2 === 0 && y % 2 === 0) modes.derivativeGroup = "derivative_group_quadskhr";
    else context.diagnostics.error(position, "wrong-stage", `'${name}' needs a group whose threads can form quads`);
  });
  return call;
}

function interpolation(signature: string, lower: Row["lower"]): Row {
  return { signature, lower, takes32Bits: true, stages: Stages.Fragment };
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
    EvaluateAttributeCentroid: interpolation("SV F T(T)", "interpolateAtCentroid"),
    // glslang's name for it.
    EvaluateAttributeAtCentroid: interpolation("SV F T(T)", "interpolateAtCentroid"),
    EvaluateAttributeAtSample: interpolation("SV F T(T, SU)", "interpolateAtSample"),
    EvaluateAttributeSnapped: interpolation("SV F T(T, 2I)", interpolateSnapped),
    clip: { signature: "SVM FUI void(T)", stages: Stages.Fragment, lower: clip },
    GetAttributeAtVertex: { count: 2, stages: Stages.Fragment, lower: attributeAtVertex },
    printf: { lower: print },
    getStringHash: { count: 1, lower: hashString },
    ...Object.fromEntries(
      barriers.map((name) => [name, { signature: "S F void()", stages: name.includes("Group") ? GROUPED : undefined }]),
    ),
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
