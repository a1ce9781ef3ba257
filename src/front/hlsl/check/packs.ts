// Variadic generics: `each` and `expand`, of types and of values.

import type { Position } from "../../../core/source/sources.ts";
import { compositeExpr, type Expr, errorExpr, Form, memberExpr, sequenceExpr } from "../program/code.ts";
import { spell } from "../program/spelling.ts";
import { ERROR_TY, Kind, type Term, type Ty, VOID_TY } from "../program/terms.ts";
import { type ExpressionSyntax, NONE, type PrefixedSyntax } from "../syntax/nodes.ts";
import { construct } from "./constructors.ts";
import { type Context, type Expansion, hasError } from "./context.ts";
import { Want } from "./lookup.ts";
import { asValue, type Meaning, Meant, meaningOf, typeMeaning } from "./names.ts";
import { expansionOf } from "./substitution.ts";
import { completeType } from "./types.ts";

export function packMeaning(cx: Context, { position, word, operand }: PrefixedSyntax, want: Want): Meaning {
  if (word === "each") return eachMeaning(cx, position, operandOf(cx, operand, want));
  const { terms } = cx;
  const outer = cx.expansion;
  const expansion: Expansion = { packs: [], count: undefined, index: 0 };
  cx.expansion = expansion;
  const elements = [operandOf(cx, operand, want)];
  // The elements of a tuple that is known have types of their own, so the pattern is checked for each.
  while (++expansion.index < (expansion.count ?? 0)) elements.push(operandOf(cx, operand, want));
  cx.expansion = outer;
  if (hasError(elements)) return errorExpr(position);
  const [{ type, value }] = elements;
  if (expansion.count !== undefined) {
    const all = elements.slice(0, expansion.count);
    const pack = terms.pack(all.map((each) => each.type));
    const values = all.flatMap((each) => each.value ?? NONE);
    if (value === undefined) return typeMeaning(position, pack);
    return type === VOID_TY ? sequenceExpr(position, values) : compositeExpr(Form.Aggregate, position, pack, values);
  }
  if (expansion.packs.length === 0) return cx.error(position, "bad-type", "'expand' needs an 'each' in it");
  const pack = terms.pack([expansionOf(terms, type, expansion.packs)]);
  if (value?.kind === Form.Pending && value.operation === "term")
    return cx.pending(position, pack, "term", NONE, [
      terms.pack([terms.make(Kind.Expansion, undefined, value.typeArgs)]),
    ]);
  return value
    ? cx.pending(position, type === VOID_TY ? type : pack, "expand", [value], expansion.packs)
    : typeMeaning(position, pack);
}

/** A type, or a value with its type. */
interface Operand {
  readonly type: Ty;
  readonly value: Expr | undefined;
}

function operandOf(cx: Context, syntax: ExpressionSyntax, want: Want): Operand {
  const meaning = completeType(cx, meaningOf(cx, syntax, want === Want.Type ? want : Want.Any));
  if (meaning.kind === Meant.Type) return { type: meaning.written.type, value: undefined };
  const value = asValue(cx, meaning, syntax);
  return { type: value.type, value };
}

function eachMeaning(cx: Context, position: Position, { type, value }: Operand): Meaning {
  const { expansion } = cx;
  const pattern = patternOf(type);
  if (pattern !== undefined) {
    const term = value?.kind === Form.Pending && value.operation === "term" ? patternOf(value.typeArgs[0]) : undefined;
    expansion?.packs.push(term ?? pattern, ...type.args[0].args.slice(1));
    if (value === undefined) return typeMeaning(position, pattern);
    return term ? cx.pending(position, pattern, "term", NONE, [term]) : cx.pending(position, pattern, "each", [value]);
  }
  if (type === ERROR_TY) return errorExpr(position);
  const isKnown =
    (type.kind === Kind.Tuple || type.kind === Kind.Pack) && !type.args.some(({ kind }) => kind === Kind.Expansion);
  if (!isKnown || expansion === undefined)
    return cx.error(position, "bad-type", `'each' needs a pack, and not '${spell(type)}'`);
  expansion.count ??= type.args.length;
  if (expansion.count !== type.args.length)
    return cx.error(position, "bad-type", "the packs in one 'expand' must be of one length");
  const element = type.args[expansion.index] ?? VOID_TY;
  return value ? memberExpr(position, element, value, expansion.index) : typeMeaning(position, element);
}

/** `(a, b)` */
export function tupleOf(cx: Context, position: Position, items: readonly Expr[]): Expr {
  const list = items.find(({ kind }) => kind === Form.List);
  if (list !== undefined)
    return cx.error(list.position, "bad-initializer", "a list in braces has no type to give a tuple");
  const types = items.flatMap(({ type }) => (type.kind === Kind.Pack ? type.args : type));
  return construct(cx, position, cx.terms.make(Kind.Tuple, undefined, types), items);
}

/** What each element is, of a pack or a tuple that is one expansion. */
function patternOf({ kind, args }: Term): Term | undefined {
  return (kind === Kind.Pack || kind === Kind.Tuple) && args.length === 1 && args[0].kind === Kind.Expansion
    ? args[0].args[0]
    : undefined;
}

/** Any other value stands for itself, and so does a pack whose length is not known. */
export function elementsOfPack(pack: Expr): readonly Expr[] {
  const { type, position } = pack;
  if (type.kind !== Kind.Pack || type.args.some(({ kind }) => kind === Kind.Expansion)) return [pack];
  return pack.kind === Form.Aggregate ? pack.args : type.args.map((each, i) => memberExpr(position, each, pack, i));
}

/** The argument for a parameter that is a pack. Specializing spreads any of the elements that are packs themselves. */
export function gatherPack(position: Position, type: Ty, elements: readonly Expr[]): Expr {
  return elements.length === 1 && elements[0].type === type
    ? elements[0]
    : compositeExpr(Form.Aggregate, position, type, elements);
}
