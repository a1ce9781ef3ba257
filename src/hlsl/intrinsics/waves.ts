// The wave and quad intrinsics of shader model 6.

import type { BuiltInName } from "../../intrinsics/variables.ts";
import { Stage } from "../../source/stage.ts";
import { variableNode } from "../../tree/build.ts";
import type { Expression } from "../../tree/nodes.ts";
import { variable } from "../../tree/symbols.ts";
import { Basic } from "../../types/basic.ts";
import { Flag, Memory, Precision, qualifier, Storage, withFlags } from "../../types/qualifier.ts";
import { UINT, vectorType } from "../../types/type.ts";
import { builtInKey } from "../lower/interface.ts";
import { apply, type Call, type Row, type Rows } from "./rows.ts";

function across(lower: string, basics = "DFUI"): Row {
  return { signature: `SV ${basics} T(T)`, lower };
}

function countOf(operation: string): Row {
  const ballot = (call: Call): Expression => apply(call, "subgroupBallot", call.args, vectorType(Basic.Uint, 4));
  return { signature: "S B SU(T)", lower: (call) => apply(call, operation, [ballot(call)], UINT) };
}

export function waveFunctions(): Rows {
  return {
    WaveIsFirstLane: { signature: "S B T()", lower: "subgroupElect" },
    WaveGetLaneCount: { signature: "S U T()", lower: (call) => laneInput(call, "SubgroupSize") },
    WaveGetLaneIndex: { signature: "S U T()", lower: (call) => laneInput(call, "SubgroupInvocationID") },
    WaveActiveAnyTrue: { signature: "S B T(T)", lower: "subgroupAny" },
    WaveActiveAllTrue: { signature: "S B T(T)", lower: "subgroupAll" },
    WaveActiveBallot: { signature: "S B 4U(T)", lower: "subgroupBallot" },
    WaveActiveAllEqual: { signature: "SV DFUI SB(T)", lower: "subgroupAllEqual" },
    WaveActiveAllEqualBool: { signature: "S B T(T)", lower: "subgroupAllEqual" },
    WaveReadLaneAt: { signature: "SV DFUI T(T, SU)", lower: "subgroupShuffle" },
    WaveReadLaneFirst: across("subgroupBroadcastFirst"),
    WaveActiveCountBits: countOf("subgroupBallotBitCount"),
    WaveActiveSum: across("subgroupAdd"),
    WaveActiveProduct: across("subgroupMul"),
    WaveActiveMin: across("subgroupMin"),
    WaveActiveMax: across("subgroupMax"),
    WaveActiveBitAnd: across("subgroupAnd", "UI"),
    WaveActiveBitOr: across("subgroupOr", "UI"),
    WaveActiveBitXor: across("subgroupXor", "UI"),
    // A prefix leaves out the lane's own value.
    WavePrefixSum: across("subgroupExclusiveAdd"),
    WavePrefixProduct: across("subgroupExclusiveMul"),
    WavePrefixCountBits: countOf("subgroupBallotExclusiveBitCount"),
    QuadReadAcrossX: across("subgroupQuadSwapHorizontal"),
    QuadReadAcrossY: across("subgroupQuadSwapVertical"),
    QuadReadAcrossDiagonal: across("subgroupQuadSwapDiagonal"),
    QuadReadLaneAt: { signature: "SV DFUI T(T, SU)", lower: "subgroupQuadBroadcast" },
  };
}

function laneInput({ context, position }: Call, builtIn: BuiltInName): Expression {
  const { builtIns } = context.stage;
  const key = builtInKey(Storage.In, builtIn);
  const flags = context.options.stage === Stage.Fragment ? Flag.Flat : Flag.None;
  const input =
    builtIns.get(key) ??
    variable(`@gl_${builtIn}`, UINT, qualifier(Storage.In, flags, Memory.None, builtIn), Precision.None, position);
  builtIns.set(key, input);
  const node = variableNode(position, input);
  // glslang's tree does not show that it is flat, though its SPIR-V does.
  node.qualifier = withFlags(node.qualifier, Flag.None);
  return node;
}
