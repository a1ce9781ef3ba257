// The intrinsics that belong to a stage: derivatives, interpolation, clipping, barriers and printing.

import { integerValue, isConstant } from "../../../../core/semantics/constness.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { isAmong, Stage, Stages } from "../../../../core/source/stage.ts";
import { compoundNode, constantNode, ifNode, jumpNode, variableNode } from "../../../../core/tree/build.ts";
import { type ConstantNode, type Expression, Jump, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import { stringValue } from "../../../../core/types/constant.ts";
import { UNSET } from "../../../../core/types/layout.ts";
import { componentCount } from "../../../../core/types/queries.ts";
import { BOOL, type NumericType, TypeKind, UINT, VOID, vectorType } from "../../../../core/types/type.ts";
import { Scope } from "../../../../spirv/generated/enums.ts";
import { byColumn } from "../values/access.ts";
import { callIntrinsic, float, int, isAccess, nonUniform, uint } from "../values/build.ts";
import { fromNumbers } from "../values/composites.ts";
import { reshape } from "../values/conversions.ts";
import { declareWhenReached } from "../values/inline-spirv.ts";
import { builtInInput } from "../values/system-values.ts";
import { apply, byComponent, type Call, type Lowerings, operate, perColumn } from "./calls.ts";
import { reduceBools } from "./math.ts";
import { dispatchMesh } from "./meshes.ts";
import { attributeAtVertex } from "./vertex-attributes.ts";

/** From shader model 6.6 on, the threads of a group form quads: in rows if the group is one, and otherwise in squares. */
export function formQuads({ context, position, name }: Call): void {
  if (context.quirks.declaresOtherStages) return;
  context.whenReached(() => {
    const { modes, stage } = context.module;
    if (!isAmong(stage, Stages.Workgroup) || modes.derivativeGroup !== undefined) return;
    const [x, y, z] = modes.localSize.map((size) => Math.max(size, 1));
    if (y * z === 1 && x % 4 === 0) modes.derivativeGroup = "derivative_group_linearkhr";
    else if (x % 2 === 0 && y % 2 === 0) modes.derivativeGroup = "derivative_group_quadskhr";
    else context.diagnostics.error(position, "wrong-stage", `'${name}' needs a group whose threads can form quads`);
  });
}

/** By the function that reads it. */
const INPUTS: Readonly<Record<string, BuiltInName>> = {
  WorkgroupCount: "NumWorkGroups",
  WaveGetLaneCount: "SubgroupSize",
  WaveGetLaneIndex: "SubgroupInvocationID",
  WaveGetNumWaves: "NumSubgroups",
  WaveGetWaveIndex: "SubgroupID",
  WaveGetLaneEqMask: "SubgroupEqMask",
  WaveGetLaneGeMask: "SubgroupGeMask",
  WaveGetLaneGtMask: "SubgroupGtMask",
  WaveGetLaneLeMask: "SubgroupLeMask",
  WaveGetLaneLtMask: "SubgroupLtMask",
};

export function stageLowerings(): Lowerings {
  const countOfBallot =
    (operation: string): Lowerings[string] =>
    (call) =>
      apply(call, operation, [apply(call, "subgroupBallot", call.args, vectorType(Basic.Uint, 4))], UINT);
  return {
    EvaluateAttributeSnapped: interpolateSnapped,
    clip,
    GetAttributeAtVertex: attributeAtVertex,
    printf: (call) => apply(call, "debugPrintf", call.args, VOID),
    NonUniformResourceIndex: ({ position, args }) => nonUniform(position, args[0]),
    CheckAccessFullyMapped: (call) =>
      apply(call, "sparseTexelsResident", [convertBasic(call.args[0], Basic.Int)], BOOL),
    IsHelperLane: (call) =>
      call.context.module.stage === Stage.Fragment
        ? apply(call, "helperInvocation", [], BOOL)
        : constantNode(call.position, BOOL, [0]),
    "vk::ReadClock": (call) =>
      apply(call, integerValue(call.args[0]) === Scope.Device ? "clockRealtime" : "clock", [], call.result),
    "vk::ext_execution_mode": (call) => executionMode(call, "literals"),
    "vk::ext_execution_mode_id": (call) => executionMode(call, "ids"),
    WorkgroupSize: workgroupSize,
    DispatchMesh: dispatchMesh,
    "@address": addressOf,
    "@input": ({ context, position, args: [name], result }) =>
      builtInInput(context, position, stringValue((name as ConstantNode).value) as BuiltInName, result),
    ...Object.fromEntries(
      Object.entries(INPUTS).map(([name, builtIn]) => [
        name,
        ({ context, position, result }: Call) => builtInInput(context, position, builtIn, result),
      ]),
    ),
    WaveActiveCountBits: countOfBallot("subgroupBallotBitCount"),
    WavePrefixCountBits: countOfBallot("subgroupBallotExclusiveBitCount"),
    WaveActiveAllEqual: allEqual,
  };
}

/** HLSL answers for each component, and Slang for the whole. */
function allEqual(call: Call): Expression {
  const { position, args, result } = call;
  const ask = ([value]: Expression[]): Expression => callIntrinsic(value.position, BOOL, "subgroupAllEqual", [value]);
  if (result.kind !== TypeKind.Scalar) return perColumn((column) => byComponent(column, ask))(call);
  if (args[0].type.kind !== TypeKind.Matrix) return ask(args);
  return reduceBools({
    ...call,
    name: "all",
    args: [byColumn(position, args, (columns) => reshape(ask(columns), { type: vectorType(Basic.Bool, 2) }))],
  });
}

function executionMode({ context, position, name, args }: Call, form: "literals" | "ids"): Expression {
  const [mode, ...operands] = args;
  const id = mode.kind === NodeKind.Constant ? integerValue(mode) : undefined;
  if (
    id !== undefined &&
    operands.every((each) => (form === "ids" ? isConstant(each) : each.kind === NodeKind.Constant))
  )
    declareWhenReached(context, [{ id, form, operands }]);
  else context.diagnostics.error(position, "not-constant", `'${name}' takes only constants`);
  return compoundNode(position, VOID, []);
}

function workgroupSize({ context, position, result }: Call): Expression {
  const { modes, globals } = context.module;
  const sizes = modes.localSize.map((size, axis) => {
    const constant =
      modes.localSizeIds[axis] === UNSET
        ? undefined
        : globals.find(({ qualifier }) => qualifier.layout.constantId === modes.localSizeIds[axis]);
    return constant ? variableNode(position, constant) : uint(position, Math.max(size, 1));
  });
  return fromNumbers(position, result as NumericType, sizes);
}

/** `&pointer[i].member` */
function addressOf({ context, position, args: [place], result }: Call): Expression {
  let root = place;
  while (isAccess(root) && root.base.type.kind !== TypeKind.Reference) root = root.base;
  if (!isAccess(root) || (place.kind === NodeKind.Swizzle && place.components.length > 1))
    context.errorWhenReached(position, "unsupported", "only what is reached through a pointer has an address");
  return callIntrinsic(position, result, "addressOf", [place]);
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
  const { position, args } = call;
  const { type } = args[0];
  const isBelow = operate(
    call,
    args[0],
    Operator.Less,
    constantNode(position, type, new Array(componentCount(type)).fill(0)),
  );
  let isCut = isBelow;
  if (type.kind === TypeKind.Matrix) isCut = reduceBools({ ...call, name: "any", args: [isBelow] });
  else if (type.kind === TypeKind.Vector) isCut = apply(call, "any", [isBelow], BOOL);
  return compoundNode(position, VOID, [
    ifNode(position, isCut, jumpNode(position, Jump.Discard, undefined), undefined),
  ]);
}
