// The wave and quad intrinsics of shader model 6.

import { SpirvVersion } from "../../../core/source/target.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { UINT, vectorType } from "../../../core/types/type.ts";
import { builtInInput } from "../lower/interface.ts";
import { apply, type Call, type Row, type Rows } from "./rows.ts";

function across(lower: string, basics = "DFUI"): Row {
  return { signature: `SVM ${basics} T(T)`, lower };
}

function countOf(operation: string): Row {
  const ballot = (call: Call): Expression => apply(call, "subgroupBallot", call.args, vectorType(Basic.Uint, 4));
  return { signature: "S B SU(T)", lower: (call) => apply(call, operation, [ballot(call)], UINT) };
}

export function waveFunctions(): Rows {
  const rows = Object.entries(operations()).map(([name, row]) => [name, { ...row, spirv: SpirvVersion.V1_3 }]);
  return Object.fromEntries(rows);
}

function operations(): Rows {
  return {
    WaveIsFirstLane: { signature: "S B T()", lower: "subgroupElect" },
    WaveGetLaneCount: { signature: "S U T()", lower: (call) => laneInput(call, "SubgroupSize") },
    WaveGetLaneIndex: { signature: "S U T()", lower: (call) => laneInput(call, "SubgroupInvocationID") },
    WaveActiveAnyTrue: { signature: "S B T(T)", lower: "subgroupAny" },
    WaveActiveAllTrue: { signature: "S B T(T)", lower: "subgroupAll" },
    WaveActiveBallot: { signature: "S B 4U(T)", lower: "subgroupBallot" },
    WaveActiveAllEqual: { signature: "SV DFUI SB(T)", lower: "subgroupAllEqual" },
    WaveActiveAllEqualBool: { signature: "S B T(T)", lower: "subgroupAllEqual" },
    WaveReadLaneAt: { signature: "SVM DFUIB T(T, SU)", lower: "subgroupShuffle" },
    WaveReadLaneFirst: across("subgroupBroadcastFirst", "DFUIB"),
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
    QuadReadAcrossX: across("subgroupQuadSwapHorizontal", "DFUIB"),
    QuadReadAcrossY: across("subgroupQuadSwapVertical", "DFUIB"),
    QuadReadAcrossDiagonal: across("subgroupQuadSwapDiagonal", "DFUIB"),
    QuadReadLaneAt: { signature: "SVM DFUIB T(T, SU)", lower: "subgroupQuadBroadcast" },
  };
}

function laneInput({ context, position }: Call, builtIn: BuiltInName): Expression {
  return builtInInput(context, position, builtIn, UINT);
}
