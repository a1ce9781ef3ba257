// Reads atomics, barriers and subgroup operations into the terms that the targets share.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { integerOf, isSigned, pointeeOf, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { GroupOperation, Scope as MemoryScope, MemorySemantics, Op } from "../../spirv/generated/enums.ts";
import { binary, conditional, type Expression, literal, range, swizzle } from "../structure/tree.ts";
import { bind, use, useAs, useRepeatedly, withSign } from "../structure/values.ts";
import { numberLiteral } from "./constants.ts";
import { callHelper } from "./helpers.ts";
import type { CWriter } from "./writer.ts";

export type AtomicName =
  "Load" | "Store" | "Exchange" | "CompareExchange" | "Add" | "Min" | "Max" | "And" | "Or" | "Xor";

export interface Atomic {
  readonly name: AtomicName;
  readonly pointer: Instruction;
  /** Of the memory, and of the value as the operation takes it: a minimum or maximum has a signedness of its own. */
  readonly type: Type;
  readonly valueType: Type;
  /** Zero for a load. What is subtracted is negated, and added. */
  readonly value: Expression;
  /** What an exchange compares with. */
  readonly expected: Expression | undefined;
}

/** From `Op.AtomicLoad` on. */
const NAMES = "Load Store Exchange CompareExchange CompareExchange Add Add Add Add Min Min Max Max And Or Xor";

export function atomicOf(w: CWriter, { op, args }: Instruction): Atomic {
  const [pointer] = args;
  const type = pointeeOf(pointer.type);
  const ofFloats = op === Op.AtomicFAddEXT ? "Add" : op === Op.AtomicFMinEXT ? "Min" : "Max";
  const name = (op > Op.AtomicXor ? ofFloats : NAMES.split(" ")[op - Op.AtomicLoad]) as AtomicName;
  const isExtreme = op >= Op.AtomicSMin && op <= Op.AtomicUMax;
  const valueType = isExtreme ? withSign(w, type, op === Op.AtomicSMin || op === Op.AtomicSMax) : type;
  const operand = args[name === "CompareExchange" ? 4 : 3];
  const given = operand ? useAs(w, operand, isSigned(valueType)) : numberLiteral(w, type, name === "Load" ? 0 : 1);
  const subtracts = op === Op.AtomicISub || op === Op.AtomicIDecrement;
  const value = subtracts ? binary(numberLiteral(w, type, 0), "-", given) : given;
  return { name, pointer, type, valueType, value, expected: name === "CompareExchange" ? use(w, args[5]) : undefined };
}

export function requireOwnSignedness(w: CWriter, { type, valueType }: Atomic): void {
  if (type !== valueType) w.refuse(`in ${w.language} an atomic minimum or maximum has the signedness of its variable`);
}

export interface Barrier {
  /** The invocations wait for each other, and do not only order their memory. */
  readonly waits: boolean;
  /** It is among those of one subgroup. */
  readonly isSubgroup: boolean;
  /** Memory is ordered for other workgroups too. */
  readonly isDevice: boolean;
  readonly ordersShared: boolean;
  readonly ordersBuffers: boolean;
  readonly ordersImages: boolean;
}

export function barrierOf({ op, args }: Instruction): Barrier {
  const semantics = integerOf(args[args.length - 1]) ?? -1;
  const memory = integerOf(args[args.length - 2]);
  return {
    waits: op === Op.ControlBarrier,
    isSubgroup: integerOf(args[0]) === MemoryScope.Subgroup,
    isDevice: memory !== MemoryScope.Workgroup && memory !== MemoryScope.Subgroup,
    ordersShared: (semantics & MemorySemantics.WorkgroupMemory) !== 0,
    ordersBuffers: (semantics & MemorySemantics.UniformMemory) !== 0,
    ordersImages: (semantics & MemorySemantics.ImageMemory) !== 0,
  };
}

export interface Reduction {
  readonly name: "Add" | "Mul" | "Min" | "Max" | "And" | "Or" | "Xor";
  readonly form: GroupOperation;
  /** The operand with the signedness that the operation has, and its type then. */
  readonly value: Expression;
  readonly type: Type;
}

/** From `Op.GroupNonUniformIAdd` on. */
const REDUCTIONS = "Add Add Mul Mul Min Min Min Max Max Max And Or Xor And Or Xor";

export function isReduction({ op }: Instruction): boolean {
  return op >= Op.GroupNonUniformIAdd && op <= Op.GroupNonUniformLogicalXor;
}

export function reductionOf(w: CWriter, { op, type, args, literals }: Instruction): Reduction {
  const name = REDUCTIONS.split(" ")[op - Op.GroupNonUniformIAdd] as Reduction["name"];
  const isOrdered = (name === "Min" || name === "Max") && scalarOf(type).op === Op.TypeInt;
  const own = isOrdered ? withSign(w, type, op === Op.GroupNonUniformSMin || op === Op.GroupNonUniformSMax) : type;
  return { name, form: literals[0], value: useAs(w, args[1], isSigned(scalarOf(own))), type: own };
}

/** What a target has for asking of a ballot. */
export interface BallotWords {
  lane(): Expression;
  /** The bits that are set in each of four words. */
  count(words: Expression): Expression;
  /** The lowest or the highest bit that is set in a word that is not zero, as an unsigned integer. */
  find(word: Expression, isHighest: boolean): Expression;
}

/** The operations on a ballot that HLSL and Metal leave to arithmetic. Undefined for any other. */
export function ballotQuery(
  w: CWriter,
  { op, args, literals }: Instruction,
  words: BallotWords,
): Expression | undefined {
  if (op < Op.GroupNonUniformInverseBallot || op > Op.GroupNonUniformBallotFindMSB) return undefined;
  const [one, four] = [w.uint(), w.uint(4)];
  const ballot = useRepeatedly(w, args[1]);
  if (op <= Op.GroupNonUniformBallotBitExtract)
    return callHelper(w, "ballot_bit", one, [four, one], [ballot, args[2] ? useAs(w, args[2], false) : words.lane()]);
  if (op === Op.GroupNonUniformBallotBitCount) {
    const form: GroupOperation = literals[0];
    const end = (): Expression =>
      form === GroupOperation.InclusiveScan ? binary(words.lane(), "+", literal("1u")) : words.lane();
    const chosen =
      form === GroupOperation.Reduce ? ballot : binary(ballot, "&", callHelper(w, "lanes_below", four, [one], [end()]));
    const counts = bind(w, words.count(chosen), four);
    return range(4)
      .map((i) => swizzle(counts, [i]))
      .reduce((sum, count) => binary(sum, "+", count));
  }
  const isHighest = op === Op.GroupNonUniformBallotFindMSB;
  const found = (i: number): Expression =>
    binary(words.find(swizzle(ballot, [i]), isHighest), "+", literal(`${32 * i}u`));
  const [last, ...rest] = isHighest ? [0, 1, 2, 3] : [3, 2, 1, 0];
  return rest.reduce(
    (other, i) => conditional(binary(swizzle(ballot, [i]), "!=", literal("0u")), found(i), other),
    found(last),
  );
}

/** Has an operation that takes only numbers take booleans too. */
export function asNumbers(
  w: CWriter,
  type: Type,
  value: Expression,
  apply: (numbers: Expression) => Expression,
): Expression {
  if (scalarOf(type).op !== Op.TypeBool) return apply(value);
  return w.convert(type, apply(w.convert(w.uint(widthOf(type)), value)));
}
