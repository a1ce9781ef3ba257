// Looks through the building and taking apart of structs, arrays and matrices.

import { Op } from "../../../spirv/generated/enums.ts";
import { rewrite } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import { EMPTY, type Instruction } from "../../ir/module.ts";
import { areEqual } from "../../ir/table.ts";
import { isConstant, partCount } from "../../ir/types.ts";

/** How far back a part is traced. It keeps long runs of insertions from costing their square. */
const MAX_STEPS = 32;

/** A component of a vector is the component of `whole` at `index`, or else `whole` itself. */
export interface Component {
  readonly whole: Instruction;
  readonly index: number;
}

/** The `index` of a component that is a value of its own. */
export const SCALAR = -1;

/** Follows a component of a vector as far back as it can be told. */
export function traceComponent(vector: Instruction, component: number): Component {
  let whole = vector;
  let index = component;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const { op, args } = whole;
    if (op === Op.CompositeInsert) {
      if (whole.literals[0] === index) return { whole: args[0], index: SCALAR };
      whole = args[1];
    } else if (op === Op.CompositeConstruct || op === Op.VectorShuffle || op === Op.ConstantComposite) {
      // It is among scalars and vectors laid end to end.
      let rest = op === Op.VectorShuffle ? whole.literals[index] : index;
      let i = 0;
      for (; i < args.length; i++) {
        const { type } = args[i];
        const isVector = type.op === Op.TypeVector;
        if (!isVector && rest === 0) return { whole: args[i], index: SCALAR };
        const width = isVector ? type.literals[0] : 1;
        if (rest < width) break;
        rest -= width;
      }
      if (i === args.length) break;
      whole = args[i];
      index = rest;
    } else break;
  }
  return { whole, index };
}

export function simplifyExtract(extract: Instruction, factory: Factory): Instruction | undefined {
  let whole = extract.args[0];
  let path = extract.literals;
  for (let steps = 0; steps < MAX_STEPS && path.length > 0; steps++) {
    const { op, type, args, literals } = whole;
    if (op === Op.CompositeExtract) {
      whole = args[0];
      path = literals.concat(path);
    } else if (op < Op.VectorShuffle ? op !== Op.ConstantComposite : op > Op.CompositeInsert) break;
    else if (type.op === Op.TypeVector) {
      const component = traceComponent(whole, path[0]);
      if (component.whole === whole) break;
      whole = component.whole;
      path = component.index === SCALAR ? EMPTY : [component.index];
      if (whole.op !== Op.CompositeExtract) break;
    } else if (op !== Op.CompositeInsert) {
      // A cooperative matrix is built from one value for all its parts.
      if (args.length !== partCount(type) || path[0] >= args.length) break;
      whole = args[path[0]];
      path = path.length === 1 ? EMPTY : path.slice(1);
    } else if (areApart(literals, path)) whole = args[1];
    else if (literals.length <= path.length) {
      whole = args[0];
      path = path.slice(literals.length);
    } else break;
  }
  if (path.length === 0) return whole;
  if (whole.op === Op.Undef) return factory.undefinedValue(extract.type);
  if (whole.op === Op.ConstantNull) return factory.zero(extract.type);
  if (whole === extract.args[0]) return undefined;
  rewrite(extract, Op.CompositeExtract, [whole], path);
  return extract;
}

/** Whether neither path leads into the part of the other. */
function areApart(a: readonly number[], b: readonly number[]): boolean {
  return a.some((index, i) => i < b.length && index !== b[i]);
}

export function simplifyConstruct({ type, args }: Instruction, factory: Factory): Instruction | undefined {
  if (args.length === 0 || args.length !== partCount(type)) return undefined;
  const first = args[0];
  if (first.op === Op.Undef) return args.every(({ op }) => op === Op.Undef) ? factory.undefinedValue(type) : undefined;
  if (first.op !== Op.CompositeExtract)
    return args.every(isConstant) ? factory.composite(type, args.slice()) : undefined;
  const whole = first.args[0];
  const isPart = (part: Instruction, i: number): boolean =>
    part.op === Op.CompositeExtract && part.args[0] === whole && part.literals.length === 1 && part.literals[0] === i;
  return args.every(isPart) ? whole : undefined;
}

/** Skips an insertion that this one overwrites. */
export function simplifyInsert(insert: Instruction): Instruction | undefined {
  const target = insert.args[1];
  if (target.op !== Op.CompositeInsert || !areEqual(target.literals, insert.literals)) return undefined;
  insert.args[1] = target.args[1];
  return insert;
}
