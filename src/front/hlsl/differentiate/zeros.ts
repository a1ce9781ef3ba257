// Dropping additions to adjoints that are still zero. The optimizer may not, since `0.0 + -0.0` is not `-0.0`.

import { type Expr, Form } from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { Kind } from "../program/terms.ts";
import { operandsIn } from "./operands.ts";
import { Action, allSteps, type Step, type StoreStep, variableOf } from "./steps.ts";

/** By local that is zero, the parts of it that may not be. A part is written as `/1/0/`. */
type Zeros = Map<VariableDecl, readonly string[]>;

export function withoutZeroSums(steps: readonly Step[], zeros: Zeros = new Map()): Step[] {
  return steps.map((step) => {
    if (step.kind === Action.Store) {
      const { place, addend } = step;
      const { part } = partOf(place);
      const touched = zeros.get(variableOf(place) as VariableDecl);
      const isZero = touched?.every((each) => !each.startsWith(part) && !part.startsWith(each));
      note(zeros, step, isClearing(step));
      return isZero && addend !== undefined ? { ...step, value: addend } : step;
    }
    if (step.kind === Action.Loop) {
      for (const each of allSteps(step.body))
        if (each.kind === Action.Store && !isClearing(each)) note(zeros, each, false);
      return { ...step, body: withoutZeroSums(step.body, new Map(zeros)) };
    }
    if (step.kind !== Action.If) return step;
    const other = new Map(zeros);
    const branched = {
      ...step,
      whenTrue: withoutZeroSums(step.whenTrue, zeros),
      whenFalse: withoutZeroSums(step.whenFalse, other),
    };
    for (const [local, touched] of zeros) {
      const more = other.get(local);
      if (more === undefined) zeros.delete(local);
      else if (more !== touched) zeros.set(local, [...new Set([...touched, ...more])]);
    }
    return branched;
  });
}

function isClearing({ value }: StoreStep): boolean {
  return value.kind === Form.Fill && value.args.length === 0;
}

/** Beyond so many parts, a local is no longer followed. */
const MOST_PARTS = 64;

function note(zeros: Zeros, { place }: StoreStep, clears: boolean): void {
  const local = variableOf(place) as VariableDecl;
  const { part, isExact } = partOf(place);
  const touched = zeros.get(local) ?? ["/"];
  if (clears && isExact)
    zeros.set(
      local,
      touched.filter((each) => !each.startsWith(part)),
    );
  else if (!clears && (part === "/" || touched.length >= MOST_PARTS)) zeros.delete(local);
  else if (!clears && !touched.includes(part)) zeros.set(local, [...touched, part]);
}

/** The smallest part that is known to hold the place. */
function partOf(place: Expr): { part: string; isExact: boolean } {
  if (place.kind === Form.Variable) return { part: "/", isExact: true };
  const [base, index] = operandsIn(place);
  const outer = partOf(base);
  const isComponent = place.kind === Form.Swizzle && place.components.length === 1 && base.type.kind === Kind.Vector;
  const number =
    place.kind === Form.Member
      ? place.index
      : isComponent
        ? place.components[0]
        : index?.kind === Form.Constant
          ? index.value[0]
          : undefined;
  return outer.isExact && number !== undefined
    ? { part: `${outer.part}${number}/`, isExact: true }
    : { ...outer, isExact: false };
}
