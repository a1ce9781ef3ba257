// Operations across a subgroup: GL_KHR_shader_subgroup, GLSL 4.60, 8.19, and the extensions of ARB, AMD and NV.

import { Stages } from "../../../../core/source/stage.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { Feature } from "../../language/dialect.ts";
import { ALWAYS, extension, since, sinceEs } from "../versions.ts";
import { type Components, each, type Family, type Overloads } from "./family.ts";

const UNARY = "gen<T>(gen<T>)";
const WITH_NUMBER = "gen<T>(gen<T>, uint)";

export function subgroupFunctions(): Family {
  const family: Family = invocationFunctions();
  const add = (needs: Feature, signatures: string, over: Components | undefined, ...names: string[]): void => {
    const overloads = [
      { signatures, over, where: since(140), needs },
      { signatures, over, where: sinceEs(310, Stages.Fragment), needs },
      // In the other stages of ES, glslang does not ask for the extension, and shaders may rely on that.
      { signatures, over, where: sinceEs(310, Stages.All & ~Stages.Fragment) },
    ];
    for (const name of names) family[`subgroup${name}`] = overloads;
  };
  const integers = each(
    Basic.Int,
    Basic.Uint,
    Basic.Int8,
    Basic.Uint8,
    Basic.Int16,
    Basic.Uint16,
    Basic.Int64,
    Basic.Uint64,
  );
  const numbers: Components = [[ALWAYS, Basic.Float, Basic.Float16], [since(400), Basic.Double], ...integers];
  const bits = [...integers, ...each(Basic.Bool)];
  const all = [...numbers, ...each(Basic.Bool)];

  const basic = extension("GL_KHR_shader_subgroup_basic");
  add(basic, "void()", undefined, "Barrier", "MemoryBarrier", "MemoryBarrierBuffer", "MemoryBarrierImage");
  family.subgroupMemoryBarrierShared = { signatures: "void()", where: since(140, 310, Stages.Workgroup), needs: basic };
  add(basic, "bool()", undefined, "Elect");
  const vote = extension("GL_KHR_shader_subgroup_vote");
  add(vote, "bool(bool)", undefined, "All", "Any", "QuadAll", "QuadAny");
  add(vote, "bool(gen<T>)", all, "AllEqual");
  const ballot = extension("GL_KHR_shader_subgroup_ballot");
  add(ballot, WITH_NUMBER, all, "Broadcast");
  add(ballot, UNARY, all, "BroadcastFirst");
  add(ballot, "uvec4(bool)", undefined, "Ballot");
  add(ballot, "bool(uvec4)", undefined, "InverseBallot");
  add(ballot, "bool(uvec4, uint)", undefined, "BallotBitExtract");
  add(ballot, "uint(uvec4)", undefined, "BallotBitCount", "BallotInclusiveBitCount", "BallotExclusiveBitCount");
  add(ballot, "uint(uvec4)", undefined, "BallotFindLSB", "BallotFindMSB");
  add(extension("GL_KHR_shader_subgroup_shuffle"), WITH_NUMBER, all, "Shuffle", "ShuffleXor");
  add(extension("GL_KHR_shader_subgroup_shuffle_relative"), WITH_NUMBER, all, "ShuffleUp", "ShuffleDown");
  const rotate = extension("GL_KHR_shader_subgroup_rotate");
  add(rotate, WITH_NUMBER, all, "Rotate");
  add(rotate, "gen<T>(gen<T>, uint, uint)", all, "ClusteredRotate");
  const quad = extension("GL_KHR_shader_subgroup_quad");
  add(quad, WITH_NUMBER, all, "QuadBroadcast");
  add(quad, UNARY, all, "QuadSwapHorizontal", "QuadSwapVertical", "QuadSwapDiagonal");

  const arithmetic = extension("GL_KHR_shader_subgroup_arithmetic");
  const clustered = extension("GL_KHR_shader_subgroup_clustered");
  const partitioned = extension("GL_NV_shader_subgroup_partitioned");
  add(partitioned, "uvec4(gen<T>)", all, "PartitionNV");
  for (const [i, name] of ["Add", "Mul", "Min", "Max", "And", "Or", "Xor"].entries()) {
    const over = i < 4 ? numbers : bits;
    const ways = [name, `Inclusive${name}`, `Exclusive${name}`];
    add(arithmetic, UNARY, over, ...ways);
    add(clustered, WITH_NUMBER, over, `Clustered${name}`);
    add(partitioned, "gen<T>(gen<T>, uvec4)", over, ...ways.map((way) => `Partitioned${way}NV`));
  }
  return family;
}

function invocationFunctions(): Family {
  const where = since(450);
  const words = each(Basic.Float, Basic.Int, Basic.Uint);
  const arb = extension("GL_ARB_shader_ballot");
  const amd = extension("GL_AMD_shader_ballot");
  const family: Family = {};
  const add = (intrinsic: string, suffix: string, overloads: Overloads): void => {
    family[intrinsic + suffix] = { where, intrinsic, ...overloads };
  };
  add("ballot", "ARB", { signatures: "uint64_t(bool)", needs: arb });
  add("readInvocation", "ARB", { signatures: WITH_NUMBER, over: words, needs: arb });
  add("readFirstInvocation", "ARB", { signatures: UNARY, over: words, needs: arb });
  add("swizzleInvocations", "AMD", { signatures: "gen<T>(gen<T>, uvec4)", over: words, needs: amd });
  add("swizzleInvocationsMasked", "AMD", { signatures: "gen<T>(gen<T>, uvec3)", over: words, needs: amd });
  add("writeInvocation", "AMD", { signatures: "gen<T>(gen<T>, gen<T>, uint)", over: words, needs: amd });
  add("mbcnt", "AMD", { signatures: "uint(uint64_t)", needs: amd });

  const over = [...words, ...each(Basic.Double, Basic.Float16, Basic.Int16, Basic.Uint16, Basic.Int64, Basic.Uint64)];
  const reduction = { signatures: UNARY, over, needs: amd };
  for (const operation of ["add", "min", "max"]) {
    for (const way of ["", "InclusiveScan", "ExclusiveScan"]) {
      add(`${operation}Invocations${way}`, "AMD", reduction);
      add(`${operation}Invocations${way}NonUniform`, "AMD", reduction);
    }
  }

  const signatures = "bool(bool)";
  const votes = {
    anyInvocation: "anyThreadNV",
    allInvocations: "allThreadsNV",
    allInvocationsEqual: "allThreadsEqualNV",
  };
  for (const [intrinsic, nvName] of Object.entries(votes)) {
    add(intrinsic, "", { signatures, where: since(460) });
    add(intrinsic, "ARB", { signatures, where: since(430), needs: extension("GL_ARB_shader_group_vote") });
    family[nvName] = { signatures, where: since(150), needs: extension("GL_NV_gpu_shader5"), intrinsic };
  }
  return family;
}
