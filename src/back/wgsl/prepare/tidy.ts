// Undoes what SPIR-V spells out and WGSL says in a word: `&&` and `||`, and vectors that are built from other vectors.

import { isOfSet } from "../../../middle/ir/annotations.ts";
import { moveExit } from "../../../middle/ir/branches.ts";
import { rewrite } from "../../../middle/ir/edit.ts";
import { areEqual, type Factory } from "../../../middle/ir/factory.ts";
import { analyzeFlow } from "../../../middle/ir/flow.ts";
import type { Block, Func, Instruction } from "../../../middle/ir/module.ts";
import { isScalar, partCount, partType } from "../../../middle/ir/types.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { isPure } from "./survey.ts";

/** The literals of an `&&` or `||` that was a branch. */
export const SHORT_CIRCUIT: readonly number[] = [];

/**
 * Leaves the function arranged. The result is no longer quite SPIR-V: a vector may be constructed from one scalar or
 * combined with one, and a shuffle may have one operand.
 */
export function tidy(func: Func, factory: Factory): void {
  analyzeFlow(func, factory);
  for (const variable of func.variables) dropZeroInitializer(variable);
  let hasJoined = false;
  for (const block of func.blocks) tidyBody(block, factory);
  for (let i = func.blocks.length - 1; i >= 0; i--) hasJoined = joinShortCircuit(func.blocks[i]) || hasJoined;
  if (hasJoined) analyzeFlow(func, factory);
}

/** WGSL starts every variable at zero. */
export function dropZeroInitializer({ op, args }: Instruction): void {
  if (op === Op.Variable && args[0]?.op === Op.ConstantNull) args.pop();
}

function tidyBody(block: Block, factory: Factory): void {
  const body: Instruction[] = [];
  for (const each of block.body) {
    const { op, args } = each;
    if (op === Op.CompositeConstruct && each.type.op === Op.TypeVector) each.args = gathered(args, body, factory);
    else if (op === Op.VectorShuffle) dropIdleVector(each);
    else if (op >= Op.IAdd && op <= Op.UMod) dropSplat(args);
    else if (op === Op.ExtInst && isOfSet(each, "NonSemantic.") && !isOfSet(each, "NonSemantic.DebugPrintf")) continue;
    body.push(each);
  }
  block.body = body;
}

/** A shuffle that takes all from one of its vectors is a swizzle. */
function dropIdleVector(shuffle: Instruction): void {
  const { args, literals } = shuffle;
  const [first, second] = args.map(({ type }) => partCount(type));
  if (literals.every((i) => i < first)) args.pop();
  else if (literals.every((i) => i >= first && i < first + second)) {
    args.shift();
    shuffle.literals = literals.map((i) => i - first);
  }
}

/** WGSL's arithmetic takes a vector with a scalar: `v + 1.0` for `v + vec3f(1.0)`. */
function dropSplat(operands: Instruction[]): void {
  const side = operands.findLastIndex(isSplat);
  if (side >= 0) [operands[side]] = operands[side].args;
}

function isSplat({ op, args }: Instruction): boolean {
  const isBuilt = op === Op.CompositeConstruct || op === Op.ConstantComposite;
  return isBuilt && isScalar(args[0].type) && args.every((part) => part === args[0]);
}

/** Turns `v.x, v.y, 1.0` into `v.xy, 1.0`. What it makes is added to `body`. */
function gathered(args: Instruction[], body: Instruction[], factory: Factory): Instruction[] {
  if (args[0].type.op !== Op.TypeVector && args.every((each) => each === args[0])) return [args[0]];
  const add = (op: Op, type: Instruction, operand: Instruction, literals: number[]): Instruction =>
    body[body.push(factory.value(op, type, [operand], literals)) - 1];
  const result: Instruction[] = [];
  for (let i = 0, end = 1; i < args.length; i = end++) {
    const first = args[i];
    while (end < args.length && areOfOneValue(first, args[end])) end++;
    const path = end - i > 1 ? first.literals.slice(0, -1) : undefined;
    const type = path?.reduce(partType, first.args[0].type);
    if (path === undefined || type?.op !== Op.TypeVector) {
      result.push(...args.slice(i, end));
      continue;
    }
    const vector = path.length === 0 ? first.args[0] : add(Op.CompositeExtract, type, first.args[0], path);
    const components = args.slice(i, end).map(({ literals }) => literals[path.length]);
    const isWhole = components.length === partCount(type) && components.every((component, at) => component === at);
    result.push(isWhole ? vector : add(Op.VectorShuffle, factory.vectorType(first.type, end - i), vector, components));
  }
  return result;
}

function areOfOneValue(a: Instruction, b: Instruction): boolean {
  if (a.op !== Op.CompositeExtract || b.op !== Op.CompositeExtract || a.args[0] !== b.args[0]) return false;
  return areEqual(a.literals.slice(0, -1), b.literals.slice(0, -1));
}

/** Nothing that is pure can fault in WGSL, so it does no harm if part of the right side ends up before the operator. */
function joinShortCircuit(header: Block): boolean {
  const { exit, merge } = header;
  if (exit.op !== Op.BranchConditional || merge?.phis.length !== 1 || exit.blocks[1] !== merge) return false;
  if (header.continuing !== undefined || merge.continuing !== undefined || merge.loop?.continuing === merge)
    return false;
  const [arm] = exit.blocks;
  if (arm.exit.op !== Op.Branch || arm.exit.blocks[0] !== merge || arm.phis.length > 0 || !arm.body.every(isPure))
    return false;
  const [phi] = merge.phis;
  const [condition] = exit.args;
  const [left, right] = [header, arm].map((from) => phi.args[phi.blocks.indexOf(from)]);
  const isOr = condition.op === Op.LogicalNot && condition.args[0] === left;
  if (phi.args.length !== 2 || (condition !== left && !isOr)) return false;

  rewrite(phi, isOr ? Op.LogicalOr : Op.LogicalAnd, [left, right], SHORT_CIRCUIT);
  phi.blocks = [];
  header.body = header.body.concat(arm.body, phi, merge.body);
  moveExit(merge, header);
  for (const { phis } of merge.exit.blocks) {
    for (const each of phis) each.blocks = each.blocks.map((from) => (from === merge ? header : from));
  }
  return true;
}
