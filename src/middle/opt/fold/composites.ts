// Looks through the building and taking apart of structs, arrays and matrices.

import { Op } from "../../../spirv/generated/enums.ts";
import { rewrite } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import type { Instruction } from "../../ir/module.ts";
import { areEqual } from "../../ir/table.ts";
import { isConstant, partCount } from "../../ir/types.ts";

/** How far back a part is traced. It keeps long runs of insertions from costing their square. */
const MAX_STEPS = 32;

/** A value is the part of `whole` at `path`. */
export interface Origin {
  whole: Instruction;
  path: readonly number[];
}

/** Follows the part as far back as it can be told. `whole` is the part itself once `path` is empty. */
export function trace(whole: Instruction, path: readonly number[]): Origin {
  const origin = { whole, path };
  for (let steps = 0; steps < MAX_STEPS && origin.path.length > 0 && stepBack(origin); ) steps++;
  return origin;
}

function stepBack(origin: Origin): boolean {
  const { op, type, args, literals } = origin.whole;
  const { path } = origin;
  switch (op) {
    case Op.ConstantComposite:
    case Op.CompositeConstruct:
      if (type.op === Op.TypeVector) return enterPieces(origin, args, path[0]);
      // A cooperative matrix is built from one value for all its parts.
      return args.length === partCount(type) && path[0] < args.length && moveTo(origin, args[path[0]], path.slice(1));
    case Op.VectorShuffle:
      return enterPieces(origin, args, literals[path[0]]);
    case Op.CompositeExtract:
      return moveTo(origin, args[0], literals.concat(path));
    case Op.CompositeInsert:
      if (literals.some((index, i) => i < path.length && index !== path[i])) return moveTo(origin, args[1], path);
      return literals.length <= path.length && moveTo(origin, args[0], path.slice(literals.length));
    default:
      return false;
  }
}

/** Finds a component among scalars and vectors laid end to end. */
function enterPieces(origin: Origin, pieces: readonly Instruction[], component: number): boolean {
  let rest = component;
  for (const piece of pieces) {
    const width = partCount(piece.type);
    if (rest < Math.max(width, 1)) return moveTo(origin, piece, width === 0 ? [] : [rest]);
    rest -= Math.max(width, 1);
  }
  return false;
}

function moveTo(origin: Origin, whole: Instruction, path: readonly number[]): true {
  origin.whole = whole;
  origin.path = path;
  return true;
}

export function simplifyExtract(extract: Instruction, factory: Factory): Instruction | undefined {
  const { whole, path } = trace(extract.args[0], extract.literals);
  if (path.length === 0) return whole;
  if (whole.op === Op.Undef) return factory.undefinedValue(extract.type);
  if (whole.op === Op.ConstantNull) return factory.zero(extract.type);
  if (whole === extract.args[0]) return undefined;
  rewrite(extract, Op.CompositeExtract, [whole], path);
  return extract;
}

export function simplifyConstruct({ type, args }: Instruction, factory: Factory): Instruction | undefined {
  if (args.length === 0 || args.length !== partCount(type)) return undefined;
  if (args.every(isConstant)) return factory.composite(type, args.slice());
  if (args.every(({ op }) => op === Op.Undef)) return factory.undefinedValue(type);
  const [whole] = args[0].args;
  const isPart = (part: Instruction, i: number): boolean =>
    part.op === Op.CompositeExtract && part.args[0] === whole && part.literals.length === 1 && part.literals[0] === i;
  return args.every(isPart) ? whole : undefined;
}

/** Skips an insertion that this one overwrites. */
export function simplifyInsert(insert: Instruction): Instruction | undefined {
  const [, target] = insert.args;
  if (target.op !== Op.CompositeInsert || !areEqual(target.literals, insert.literals)) return undefined;
  insert.args[1] = target.args[1];
  return insert;
}
