// Operations across a subgroup: GL_KHR_shader_subgroup, and the extensions of ARB, AMD and NV that came before it.

import { Capability, GroupOperation, Op } from "../../spirv/generated/enums.ts";
import type { Needs } from "../../spirv/needs.ts";
import type { ByDomain, SubgroupLowering } from "./intrinsic.ts";
import { core, type Row, type Rows, SPECIAL, vendor } from "./rows.ts";

type Details = Omit<SubgroupLowering, "form" | "opcode">;

function across(opcode: ByDomain<Op>, details: Details): Row {
  return { form: "subgroup", opcode, ...details };
}

function having(capability: Capability): Needs {
  return { capabilities: [Capability.GroupNonUniform, capability] };
}

function onIntegers(integer: Op, rest: { float?: Op; bool?: Op }): ByDomain<Op> {
  return { signed: integer, unsigned: integer, ...rest };
}

export function subgroupIntrinsics(): Rows {
  const vote = having(Capability.GroupNonUniformVote);
  const ballot = having(Capability.GroupNonUniformBallot);
  const shuffle = having(Capability.GroupNonUniformShuffle);
  const relative = having(Capability.GroupNonUniformShuffleRelative);
  const quad = having(Capability.GroupNonUniformQuad);
  const rotate = { capabilities: [Capability.GroupNonUniformRotateKHR], extension: "SPV_KHR_subgroup_rotate" };
  const quadVote = {
    capabilities: [Capability.GroupNonUniform, Capability.GroupNonUniformVote, Capability.QuadControlKHR],
    extension: "SPV_KHR_quad_control",
    omitsScope: true,
  };
  const count = (operation: GroupOperation): Row => across(Op.GroupNonUniformBallotBitCount, { ...ballot, operation });
  return {
    subgroupBarrier: SPECIAL,
    subgroupMemoryBarrier: SPECIAL,
    subgroupMemoryBarrierBuffer: SPECIAL,
    subgroupMemoryBarrierImage: SPECIAL,
    subgroupMemoryBarrierShared: SPECIAL,
    subgroupElect: across(Op.GroupNonUniformElect, { capabilities: [Capability.GroupNonUniform] }),
    subgroupAll: across(Op.GroupNonUniformAll, vote),
    subgroupAny: across(Op.GroupNonUniformAny, vote),
    subgroupAllEqual: across(Op.GroupNonUniformAllEqual, vote),
    subgroupBroadcast: across(Op.GroupNonUniformBroadcast, ballot),
    subgroupBroadcastFirst: across(Op.GroupNonUniformBroadcastFirst, ballot),
    subgroupBallot: across(Op.GroupNonUniformBallot, ballot),
    subgroupInverseBallot: across(Op.GroupNonUniformInverseBallot, ballot),
    subgroupBallotBitExtract: across(Op.GroupNonUniformBallotBitExtract, ballot),
    subgroupBallotBitCount: count(GroupOperation.Reduce),
    subgroupBallotInclusiveBitCount: count(GroupOperation.InclusiveScan),
    subgroupBallotExclusiveBitCount: count(GroupOperation.ExclusiveScan),
    subgroupBallotFindLSB: across(Op.GroupNonUniformBallotFindLSB, ballot),
    subgroupBallotFindMSB: across(Op.GroupNonUniformBallotFindMSB, ballot),
    subgroupShuffle: across(Op.GroupNonUniformShuffle, shuffle),
    subgroupShuffleXor: across(Op.GroupNonUniformShuffleXor, shuffle),
    subgroupShuffleUp: across(Op.GroupNonUniformShuffleUp, relative),
    subgroupShuffleDown: across(Op.GroupNonUniformShuffleDown, relative),
    subgroupRotate: across(Op.GroupNonUniformRotateKHR, rotate),
    subgroupClusteredRotate: across(Op.GroupNonUniformRotateKHR, rotate),
    subgroupQuadBroadcast: across(Op.GroupNonUniformQuadBroadcast, quad),
    subgroupQuadSwapHorizontal: across(Op.GroupNonUniformQuadSwap, { ...quad, direction: 0 }),
    subgroupQuadSwapVertical: across(Op.GroupNonUniformQuadSwap, { ...quad, direction: 1 }),
    subgroupQuadSwapDiagonal: across(Op.GroupNonUniformQuadSwap, { ...quad, direction: 2 }),
    subgroupQuadAll: across(Op.GroupNonUniformQuadAllKHR, quadVote),
    subgroupQuadAny: across(Op.GroupNonUniformQuadAnyKHR, quadVote),
    ...reductions(),
  };
}

function reductions(): Rows {
  const arithmetic = having(Capability.GroupNonUniformArithmetic);
  const partitioned = {
    capabilities: [Capability.GroupNonUniformPartitionedNV],
    extension: "SPV_NV_shader_subgroup_partitioned",
  };
  const ways = [
    ["", "", GroupOperation.Reduce, arithmetic],
    ["Inclusive", "", GroupOperation.InclusiveScan, arithmetic],
    ["Exclusive", "", GroupOperation.ExclusiveScan, arithmetic],
    ["Clustered", "", GroupOperation.ClusteredReduce, having(Capability.GroupNonUniformClustered)],
    ["Partitioned", "NV", GroupOperation.PartitionedReduceNV, partitioned],
    ["PartitionedInclusive", "NV", GroupOperation.PartitionedInclusiveScanNV, partitioned],
    ["PartitionedExclusive", "NV", GroupOperation.PartitionedExclusiveScanNV, partitioned],
  ] as const;
  const opcodes = {
    Add: onIntegers(Op.GroupNonUniformIAdd, { float: Op.GroupNonUniformFAdd }),
    Mul: onIntegers(Op.GroupNonUniformIMul, { float: Op.GroupNonUniformFMul }),
    Min: { float: Op.GroupNonUniformFMin, signed: Op.GroupNonUniformSMin, unsigned: Op.GroupNonUniformUMin },
    Max: { float: Op.GroupNonUniformFMax, signed: Op.GroupNonUniformSMax, unsigned: Op.GroupNonUniformUMax },
    And: onIntegers(Op.GroupNonUniformBitwiseAnd, { bool: Op.GroupNonUniformLogicalAnd }),
    Or: onIntegers(Op.GroupNonUniformBitwiseOr, { bool: Op.GroupNonUniformLogicalOr }),
    Xor: onIntegers(Op.GroupNonUniformBitwiseXor, { bool: Op.GroupNonUniformLogicalXor }),
  };
  const rows: Record<string, Row> = {
    subgroupPartitionNV: core(Op.GroupNonUniformPartitionNV, partitioned),
  };
  for (const [way, suffix, operation, needs] of ways) {
    for (const [name, opcode] of Object.entries(opcodes)) {
      rows[`subgroup${way}${name}${suffix}`] = across(opcode, { ...needs, operation });
    }
  }
  return rows;
}

const AMD_BALLOT = "SPV_AMD_shader_ballot";

export function invocationIntrinsics(): Rows {
  const vote = { capabilities: [Capability.SubgroupVoteKHR], extension: "SPV_KHR_subgroup_vote" };
  return {
    anyInvocation: core(Op.SubgroupAnyKHR, vote),
    allInvocations: core(Op.SubgroupAllKHR, vote),
    allInvocationsEqual: core(Op.SubgroupAllEqualKHR, vote),
    ballot: SPECIAL,
    readInvocation: SPECIAL,
    readFirstInvocation: SPECIAL,
    swizzleInvocations: vendor(AMD_BALLOT, 1),
    swizzleInvocationsMasked: vendor(AMD_BALLOT, 2),
    writeInvocation: vendor(AMD_BALLOT, 3),
    mbcnt: vendor(AMD_BALLOT, 4),
    ...amdReductions(),
  };
}

function amdReductions(): Rows {
  const opcodes = {
    add: [
      onIntegers(Op.GroupIAdd, { float: Op.GroupFAdd }),
      onIntegers(Op.GroupIAddNonUniformAMD, { float: Op.GroupFAddNonUniformAMD }),
    ],
    min: [
      { float: Op.GroupFMin, signed: Op.GroupSMin, unsigned: Op.GroupUMin },
      { float: Op.GroupFMinNonUniformAMD, signed: Op.GroupSMinNonUniformAMD, unsigned: Op.GroupUMinNonUniformAMD },
    ],
    max: [
      { float: Op.GroupFMax, signed: Op.GroupSMax, unsigned: Op.GroupUMax },
      { float: Op.GroupFMaxNonUniformAMD, signed: Op.GroupSMaxNonUniformAMD, unsigned: Op.GroupUMaxNonUniformAMD },
    ],
  };
  const ways = [
    ["", GroupOperation.Reduce],
    ["InclusiveScan", GroupOperation.InclusiveScan],
    ["ExclusiveScan", GroupOperation.ExclusiveScan],
  ] as const;
  const rows: Record<string, Row> = {};
  for (const [way, operation] of ways) {
    const details = { capabilities: [Capability.Groups], operation, takesScalars: true };
    for (const [name, [uniform, nonUniform]] of Object.entries(opcodes)) {
      rows[`${name}Invocations${way}`] = across(uniform, details);
      rows[`${name}Invocations${way}NonUniform`] = across(nonUniform, { ...details, extension: AMD_BALLOT });
    }
  }
  return rows;
}
