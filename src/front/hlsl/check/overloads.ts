// Choosing among overloads. Any number converts to any other, so what counts is how far it has to go.

import type { Choice } from "../../../core/semantics/overloads.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { componentCount, isNumeric } from "../../../core/types/queries.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import type { Context } from "./context.ts";
import { canReshape, higherBasic, isSameObject, isSingle } from "./conversions.ts";
import { HEAP_ELEMENT } from "./heaps.ts";
import { derivesFrom } from "./structs.ts";

export interface Candidate {
  readonly parameters: readonly { readonly type: Type; readonly isInput: boolean; readonly isOutput: boolean }[];
  /** How many parameters have no default. */
  readonly required: number;
}

/** What may be done to an argument. */
enum Leeway {
  Widening,
  Narrowing,
  Any,
}

/** Overloads that only widen their arguments are tried first. Undefined if none can be called. */
export function chooseOverload<Overload extends Candidate>(
  context: Context,
  overloads: readonly Overload[],
  args: readonly Pick<Expression, "type">[],
): Choice<Overload> | undefined {
  const callable = overloads.filter(
    ({ parameters, required }) => args.length >= required && args.length <= parameters.length,
  );
  const exact = callable.filter(
    ({ parameters }) =>
      parameters.length === args.length && args.every(({ type }, i) => isSameObject(type, parameters[i].type)),
  );
  if (exact.length > 0) return { best: exact[0], rival: undefined };
  const viableAmong = (leeway: Leeway): Overload[] =>
    callable.filter(({ parameters }) =>
      args.every(({ type }, i) => {
        const { type: wanted, isInput, isOutput } = parameters[i];
        return (
          (!isInput || passes(context, type, wanted, leeway)) && (!isOutput || passes(context, wanted, type, leeway))
        );
      }),
    );
  let viable = viableAmong(Leeway.Widening);
  if (viable.length === 0) viable = viableAmong(Leeway.Narrowing);
  // glslang never cuts a vector down to a scalar argument.
  if (viable.length === 0 && !context.module.quirks.keepsIllegalForms) viable = viableAmong(Leeway.Any);
  if (viable.length === 0) return undefined;

  const winsSomewhere = (a: Overload, b: Overload): boolean =>
    args.some(({ type }, i) => suitsBetter(type, a.parameters[i].type, b.parameters[i].type));
  const beats = (a: Overload, b: Overload): boolean => winsSomewhere(a, b) && !winsSomewhere(b, a);
  const best = viable.reduce((leader, overload) => (beats(overload, leader) ? overload : leader));
  // One that has the same parameters is hidden by the first: it is a base's, or an imported module's.
  const isHidden = ({ parameters }: Overload): boolean =>
    parameters.length === best.parameters.length &&
    parameters.every(({ type }, i) => isSameObject(type, best.parameters[i].type));
  return { best, rival: viable.find((overload) => !isHidden(overload) && !beats(best, overload)) };
}

function passes(context: Context, from: Type, to: Type, leeway: Leeway): boolean {
  const mayNarrow = leeway !== Leeway.Widening;
  if (from === HEAP_ELEMENT) return !isNumeric(to);
  if (!isNumeric(from) || !isNumeric(to))
    return isSameObject(from, to) || derivesFrom(context, context.buffers.origins.get(from) ?? from, to);
  if (!mayNarrow && higherBasic(from.basic, to.basic) !== to.basic) return false;
  if (componentCount(from) === 1 || (from.kind === to.kind && from.size === to.size && from.columns === to.columns))
    return true;
  // glslang cuts vectors down, and no more. The rest is the last resort.
  return (
    canReshape(from, to) &&
    (mayNarrow
      ? !isSingle(to) || (from.kind === TypeKind.Vector && leeway === Leeway.Any)
      : from.kind === TypeKind.Vector && to.kind === TypeKind.Vector)
  );
}

/** The scalar types on one line, on which like types lie close. */
const PLACES: Partial<Record<Basic, number>> = {
  [Basic.Bool]: 1,
  [Basic.Int8]: 6,
  [Basic.Uint8]: 7,
  [Basic.Int16]: 8,
  [Basic.Uint16]: 9,
  [Basic.Int]: 10,
  [Basic.Uint]: 11,
  [Basic.Int64]: 20,
  [Basic.Uint64]: 21,
  [Basic.Float16]: 95,
  [Basic.Float]: 100,
  [Basic.Double]: 110,
};

function suitsBetter(from: Type, to: Type, other: Type): boolean {
  if (to === other || from === other) return false;
  if (from === to) return true;
  const keepsShape = (type: Type): boolean => type.size === from.size && type.columns === from.columns;
  if (keepsShape(to) !== keepsShape(other)) return keepsShape(to);
  const distance = ({ basic }: Type): number => Math.abs((PLACES[basic] ?? 0) - (PLACES[from.basic] ?? 0));
  return distance(to) < distance(other);
}
