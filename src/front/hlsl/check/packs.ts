// Variadic generics: `each` and `expand`, of types and of values.

import type { Position } from "../../../core/source/sources.ts";
import { compositeExpr, type Expr, Form, memberExpr } from "../program/code.ts";
import { spell } from "../program/spelling.ts";
import { ERROR_TY, Kind, type Term, type Ty } from "../program/terms.ts";
import { NONE, type PrefixedSyntax } from "../syntax/nodes.ts";
import type { Context } from "./context.ts";
import { Want } from "./lookup.ts";
import { asValue, isError, type Meaning, Meant, meaningOf, typeMeaning } from "./names.ts";
import { completeType } from "./types.ts";

export function packMeaning(cx: Context, { position, word, operand }: PrefixedSyntax, want: Want): Meaning {
  const { terms } = cx;
  const outer = cx.expanded;
  const packs: Term[] = [];
  if (word === "expand") cx.expanded = packs;
  const meaning = completeType(cx, meaningOf(cx, operand, want === Want.Type ? want : Want.Any));
  cx.expanded = outer;
  if (isError(meaning)) return meaning;
  const value = meaning.kind === Meant.Type ? undefined : asValue(cx, meaning, operand);
  const type = meaning.kind === Meant.Type ? meaning.written.type : (value?.type ?? ERROR_TY);

  if (word === "expand") {
    if (packs.length === 0) return cx.error(position, "bad-type", "'expand' needs an 'each' in it");
    const pack = terms.pack([terms.make(Kind.Expansion, undefined, [type])]);
    if (value?.kind === Form.Pending && value.operation === "term")
      return cx.pending(position, pack, "term", NONE, [
        terms.pack([terms.make(Kind.Expansion, undefined, value.typeArgs)]),
      ]);
    return value ? cx.pending(position, pack, "expand", [value], packs) : typeMeaning(position, pack);
  }
  const pattern = patternOf(type);
  if (pattern === undefined) return cx.error(position, "bad-type", `'each' needs a pack, and not '${spell(type)}'`);
  const term = value?.kind === Form.Pending && value.operation === "term" ? patternOf(value.typeArgs[0]) : undefined;
  outer?.push(term ?? pattern);
  if (value === undefined) return typeMeaning(position, pattern);
  return term ? cx.pending(position, pattern, "term", NONE, [term]) : cx.pending(position, pattern, "each", [value]);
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
