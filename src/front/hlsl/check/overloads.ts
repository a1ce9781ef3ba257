// Choosing among overloads. Any number converts to any other, so what counts is how far it has to go.

import type { Position } from "../../../core/source/sources.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { type NumericType, TypeKind } from "../../../core/types/type.ts";
import type { Formal } from "../library/signatures.ts";
import type { Expr } from "../program/code.ts";
import { isInput, isOutput } from "../program/declarations.ts";
import { canReshape, isSingle } from "../program/numerics.ts";
import { spell } from "../program/spelling.ts";
import { isOpenArray, Kind, scalarRowOf, type Ty } from "../program/terms.ts";
import type { Context } from "./context.ts";
import { conversionCost, isSameTy, NO_CONVERSION } from "./conversions.ts";
import { conformsTo } from "./facets.ts";
import { underlyingOf } from "./types.ts";

export interface Candidate {
  readonly parameters: readonly Formal[];
  readonly required: number;
}

export interface Choice<Chosen> {
  readonly best: Chosen;
  /** One that fits as well, which makes the call ambiguous. */
  readonly rival: Chosen | undefined;
}

type Arguments = readonly { readonly type: Ty }[];

/** `prefers` settles a tie. Without it, of two with the same parameters the first hides the other. Undefined if none fits. */
export function chooseOverload<Chosen extends Candidate>(
  cx: Context,
  all: readonly Chosen[],
  args: Arguments,
  byCost: boolean,
  prefers?: (a: Chosen, b: Chosen) => boolean,
): Choice<Chosen> | undefined {
  let exact: Chosen | undefined;
  for (let i = 0; i < all.length; i++)
    if (isExact(all[i], args) && (exact === undefined || prefers?.(all[i], exact))) exact = all[i];
  if (exact !== undefined) return { best: exact, rival: undefined };

  const callable = all.filter(
    ({ parameters, required }) => args.length >= required && args.length <= parameters.length,
  );
  const { viable, isBetter } = byCost ? rankByCost(cx, callable, args) : rankByArgument(cx, callable, args);
  if (viable.length === 0) return undefined;
  const beats = (a: Chosen, b: Chosen): boolean => isBetter(a, b) || (!isBetter(b, a) && prefers?.(a, b) === true);
  const best = viable.reduce((leader, each) => (beats(each, leader) ? each : leader));
  const isHidden = ({ parameters }: Chosen): boolean =>
    parameters.length === best.parameters.length &&
    parameters.every(({ type }, i) => isSameTy(type, best.parameters[i].type));
  return { best, rival: viable.find((each) => !isHidden(each) && !beats(best, each)) };
}

export function isExact({ parameters }: Candidate, args: Arguments): boolean {
  if (parameters.length !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (args[i].type !== parameters[i].type) return false;
  return true;
}

interface Ranking<Chosen> {
  readonly viable: readonly Chosen[];
  isBetter(a: Chosen, b: Chosen): boolean;
}

/** Slang adds up what the conversions cost. */
function rankByCost<Chosen extends Candidate>(
  cx: Context,
  callable: readonly Chosen[],
  args: Arguments,
): Ranking<Chosen> {
  const costs = new Map<Chosen, number>();
  for (const each of callable) {
    const own = args.map(({ type }, i) => {
      const parameter = each.parameters[i];
      return isInput(parameter) || isOpenArray(parameter.type)
        ? conversionCost(cx, type, parameter.type)
        : conversionCost(cx, parameter.type, type);
    });
    if (!own.includes(NO_CONVERSION))
      costs.set(
        each,
        own.reduce((sum, cost) => sum + cost, 0),
      );
  }
  return { viable: [...costs.keys()], isBetter: (a, b) => (costs.get(a) ?? 0) < (costs.get(b) ?? 0) };
}

/** What may be done to an argument. */
enum Leeway {
  Widening,
  Narrowing,
  Any,
}

/** In HLSL one overload must suit some argument better and none worse. Those that only widen are tried first. */
function rankByArgument<Chosen extends Candidate>(
  cx: Context,
  callable: readonly Chosen[],
  args: Arguments,
): Ranking<Chosen> {
  const viableAmong = (leeway: Leeway): Chosen[] =>
    callable.filter(({ parameters }) =>
      args.every(({ type }, i) => {
        const parameter = parameters[i];
        return (
          (!isInput(parameter) || passes(cx, type, parameter.type, leeway)) &&
          (!isOutput(parameter) || passes(cx, parameter.type, type, leeway) || conformsTo(cx, type, parameter.type))
        );
      }),
    );
  let viable = viableAmong(Leeway.Widening);
  if (viable.length === 0) viable = viableAmong(Leeway.Narrowing);
  // glslang never cuts a vector down to a scalar argument.
  if (viable.length === 0 && !cx.dialect.quirks.narrowsIntrinsics) viable = viableAmong(Leeway.Any);
  const winsSomewhere = (a: Chosen, b: Chosen): boolean =>
    args.some(({ type }, i) => suitsBetter(cx, type, a.parameters[i].type, b.parameters[i].type));
  return { viable, isBetter: (a, b) => winsSomewhere(a, b) && !winsSomewhere(b, a) };
}

function passes(cx: Context, given: Ty, wanted: Ty, leeway: Leeway): boolean {
  const from = underlyingOf(cx.checker, given).numeric;
  const to = wanted.numeric;
  if (from === undefined || to === undefined)
    return (
      conversionCost(cx, given, wanted) >= 0 &&
      (leeway !== Leeway.Widening || wanted.kind !== Kind.Enum || given === wanted)
    );
  if (leeway === Leeway.Widening && from.basic > to.basic) return false;
  if (componentCount(from) === 1 || (from.kind === to.kind && from.size === to.size && from.columns === to.columns))
    return true;
  if (!canReshape(from, to)) return false;
  // glslang cuts vectors down, and no more. The rest is the last resort.
  if (leeway === Leeway.Widening) return from.kind === TypeKind.Vector && to.kind === TypeKind.Vector;
  return !isSingle(to) || (from.kind === TypeKind.Vector && leeway === Leeway.Any);
}

/** The scalar types on one line, on which like types lie close. By `Basic`. */
const PLACES = [0, 1, 6, 7, 8, 9, 10, 11, 20, 21, 95, 100, 110];

function suitsBetter(cx: Context, given: Ty, one: Ty, other: Ty): boolean {
  if (one === other || given === other) return false;
  if (given === one) return true;
  const from = underlyingOf(cx.checker, given).numeric;
  if (from === undefined || one.numeric === undefined || other.numeric === undefined)
    return conversionCost(cx, given, one) < conversionCost(cx, given, other);
  if ((from === one.numeric) !== (from === other.numeric)) return from === one.numeric;
  const keepsShape = ({ size, columns }: NumericType): boolean => size === from.size && columns === from.columns;
  if (keepsShape(one.numeric) !== keepsShape(other.numeric)) return keepsShape(one.numeric);
  // Of two with one basic type, the plain one is the nearer.
  const distance = (type: Ty): number =>
    Math.abs(PLACES[scalarRowOf(type).basic] - PLACES[from.basic]) +
    scalarRowOf(type).index / 100 -
    scalarRowOf(type).basic / 100;
  return distance(one) < distance(other);
}

const CANDIDATES_SHOWN = 8;

/** For a call that no overload fits, or that two fit. `why` says what kept a generic out. */
export function reportChoice(
  cx: Context,
  position: Position,
  name: string,
  all: readonly Candidate[],
  args: Arguments,
  choice: Choice<Candidate> | undefined,
  why?: string,
): Expr {
  const spelt = (list: Arguments): string => `${name}(${list.map(({ type }) => spell(type)).join(", ")})`;
  const candidates = choice?.rival ? [choice.best, choice.rival] : all;
  const shown = candidates.slice(0, CANDIDATES_SHOWN).map(({ parameters }) => spelt(parameters));
  const more = candidates.length > shown.length ? ` and ${candidates.length - shown.length} more` : "";
  const hint = shown.length > 0 ? `the candidates are ${shown.join(", ")}${more}` : undefined;
  if (choice !== undefined) return cx.error(position, "ambiguous-call", `'${spelt(args)}' is ambiguous`, { hint });
  return cx.error(position, "no-overload", `no overload fits '${spelt(args)}'${why ? `: ${why}` : ""}`, { hint });
}
