// Types as the source spells them, for messages and names.

import { spellings } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { NONE } from "../syntax/nodes.ts";
import { innermostTy, Kind, OPEN_LENGTH, type Term, type Ty, vectorTy } from "./terms.ts";

export function spell(term: Term): string {
  const { args } = term;
  switch (term.kind) {
    case Kind.Scalar:
      return term.head.name;
    case Kind.Vector:
    case Kind.Matrix:
      if (term.numeric !== undefined) return spell(args[0]) + args.slice(1).map(spell).join("x");
      return applied(term.kind === Kind.Vector ? "vector" : "matrix", args);
    case Kind.Array: {
      let lengths = "";
      for (let part: Term = term; part.kind === Kind.Array; part = part.args[0])
        lengths += `[${part.args[1] === OPEN_LENGTH ? "" : spell(part.args[1])}]`;
      return spell(innermostTy(term)) + lengths;
    }
    case Kind.Struct:
    case Kind.Interface:
    case Kind.Enum:
      return applied(term.head.name || "struct", args.slice(args.length - term.head.arity));
    case Kind.Object:
      if (term.head.family === "texture" && args[0] === vectorTy(Basic.Float, 4)) return term.head.name;
      if (term.head.family === "pointer") return `${spell(args[0])}*`;
      return applied(
        term.head.name,
        term.head.family === "buffer" && term.head.buffer === "bytes" ? NONE : args.slice(0, 1),
      );
    case Kind.Tuple:
      return applied("Tuple", args);
    case Kind.Pack:
      return args.map(spell).join(", ");
    case Kind.Conjunction:
      return args.map(spell).join(" & ");
    case Kind.Parameter:
    case Kind.Specialized:
      return term.head.name;
    case Kind.Associated:
      return args.length === 0 ? term.head.name : `${spell(args[args.length - 1])}.${term.head.name}`;
    case Kind.Expansion:
      return `expand ${spell(args[0])}`;
    case Kind.Constant:
      return String(term.head);
    case Kind.Computation:
      if (typeof term.head === "string") return `${term.head}(${args.map(spell).join(", ")})`;
      return args.length === 1
        ? spellings[term.head] + spell(args[0])
        : args.map(spell).join(` ${spellings[term.head]} `);
    default:
      return term.kind === Kind.Void ? "void" : term.kind === Kind.String ? "string" : "?";
  }
}

/** A type can be exponentially larger than the text that made it. */
const LONGEST_ARGUMENT = 200;

const spellingsOfTerms = new WeakMap<Term, string>();

export function applied(name: string, args: readonly Term[]): string {
  if (args.length === 0) return name;
  const spelt = args.map((each) => {
    const text = spellingsOfTerms.get(each) ?? spell(each).slice(0, LONGEST_ARGUMENT);
    spellingsOfTerms.set(each, text);
    return text;
  });
  return `${name}<${spelt.join(", ")}>`;
}

export function quote({ type }: { readonly type: Ty }): string {
  return `'${spell(type)}'`;
}
