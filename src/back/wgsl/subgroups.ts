// Subgroup operations, by WGSL's extension `subgroups`.

import { type Instruction, NONE } from "../../middle/ir/module.ts";
import { integerOf, isScalar, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { ExecutionModel, GroupOperation, Op } from "../../spirv/generated/enums.ts";
import { binary, call, type Expression, indexed, literal, varying } from "../structure/tree.ts";
import { bind, repeatable, resultAs, use, useAs } from "../structure/values.ts";
import { vectorName } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

/** From `Op.GroupNonUniformShuffle` on. */
const SHUFFLES = ["subgroupShuffle", "subgroupShuffleXor", "subgroupShuffleUp", "subgroupShuffleDown"];
/** From `Op.GroupNonUniformIAdd` on. Booleans take part as unsigned integers. */
const REDUCTIONS = "Add Add Mul Mul Min Min Min Max Max Max And Or Xor And Or Xor";
const QUAD_SWAPS = ["quadSwapX", "quadSwapY", "quadSwapDiagonal"];
const MAX_SIZE = 128;

/** The first operand of each is its scope. */
export function subgroupCode(w: WgslWriter, each: Instruction): Expression {
  return varying(subgroupCall(w, each));
}

function subgroupCall(w: WgslWriter, each: Instruction): Expression {
  const { op, args } = each;
  const [, value, index] = args;
  if (w.entry.model === ExecutionModel.Vertex) w.refuse("WGSL has no subgroup operations in vertex shaders");
  w.enables.add("subgroups");
  if (op >= Op.GroupNonUniformIAdd && op <= Op.GroupNonUniformLogicalXor) return reduction(w, each);
  if (op >= Op.GroupNonUniformShuffle && op <= Op.GroupNonUniformShuffleDown)
    return exchange(w, SHUFFLES[op - Op.GroupNonUniformShuffle], value, laneOf(w, index));
  switch (op) {
    case Op.GroupNonUniformElect:
      return call("subgroupElect", []);
    case Op.GroupNonUniformAll:
      return call("subgroupAll", [use(w, value)]);
    case Op.GroupNonUniformAny:
      return call("subgroupAny", [use(w, value)]);
    case Op.GroupNonUniformAllEqual: {
      const same = binary(use(w, value), "==", bind(w, exchange(w, "subgroupBroadcastFirst", value), value.type));
      return call("subgroupAll", [isScalar(value.type) ? same : call("all", [same])]);
    }
    case Op.GroupNonUniformBroadcast:
      return exchange(w, "subgroupShuffle", value, laneOf(w, index));
    case Op.GroupNonUniformBroadcastFirst:
      return exchange(w, "subgroupBroadcastFirst", value);
    case Op.GroupNonUniformBallot:
      return call("subgroupBallot", [use(w, value)]);
    case Op.GroupNonUniformBallotBitExtract: {
      const bit = repeatable(w, laneOf(w, index), NONE);
      const word = indexed(bind(w, use(w, value), NONE), binary(bit, "/", literal("32u")));
      return call("bool", [binary(binary(word, ">>", binary(bit, "%", literal("32u"))), "&", literal("1u"))]);
    }
    case Op.GroupNonUniformBallotBitCount:
      if (each.literals[0] !== GroupOperation.Reduce)
        w.refuse("WGSL cannot count the bits of a ballot up to an invocation", "use a running sum of 0 or 1");
      return call("dot", [call("countOneBits", [use(w, value)]), call("vec4u", [literal(1)])]);
    case Op.GroupNonUniformQuadBroadcast: {
      const lane = integerOf(index) ?? w.refuse("in WGSL a broadcast within a quad needs a constant index");
      return exchange(w, "quadBroadcast", value, literal(lane & 3));
    }
    case Op.GroupNonUniformQuadSwap:
      return exchange(w, QUAD_SWAPS[integerOf(index) ?? 0], value);
    default:
      return w.lacks(op);
  }
}

/** WGSL refuses a constant that is out of range, where SPIR-V only leaves the result undefined. */
function laneOf(w: WgslWriter, index: Instruction): Expression {
  const code = useAs(w, index, false);
  const fixed = integerOf(index) ?? -1;
  return use(w, index).isConstant && (fixed < 0 || fixed >= MAX_SIZE) ? bind(w, code, NONE) : code;
}

/** WGSL exchanges only numbers. */
function exchange(w: WgslWriter, name: string, value: Instruction, ...more: Expression[]): Expression {
  const { type } = value;
  if (scalarOf(type).op !== Op.TypeBool) return call(name, [use(w, value), ...more]);
  const numbers = call(vectorName("u32", widthOf(type)), [use(w, value)]);
  return call(w.typeName(type), [call(name, [numbers, ...more])]);
}

function reduction(w: WgslWriter, { op, type, args: [, value], literals: [form] }: Instruction): Expression {
  const name = REDUCTIONS.split(" ")[op - Op.GroupNonUniformIAdd];
  if (form > GroupOperation.ExclusiveScan || (form !== GroupOperation.Reduce && op > Op.GroupNonUniformFMul))
    w.refuse("WGSL has no clusters within a subgroup, and scans only for sums and products");
  if (name !== "Min" && name !== "Max")
    return exchange(w, `subgroup${["", "Inclusive", "Exclusive"][form]}${name}`, value);
  const signed = op === Op.GroupNonUniformSMin || op === Op.GroupNonUniformSMax;
  return resultAs(w, call(`subgroup${name}`, [useAs(w, value, signed)]), signed, type);
}
