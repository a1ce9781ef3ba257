// The tokens of one file. All are read before parsing begins, so that the parser can look ahead and go back.

import type { Position } from "../../../core/source/sources.ts";
import { type Name, Token, UNCLASSIFIED } from "../../preprocess/tokens.ts";
import { MODIFIER_WORDS, Modifier } from "../syntax/modifiers.ts";
import { type LiteralSyntax, type StringSyntax, Syntax } from "../syntax/nodes.ts";
import type { HlslSource } from "./source.ts";

/** What a word is to the parser. It hangs on the word's `Name`. */
export enum Keyword {
  /** A name, and never anything else. Most words are, so the parser asks this first. */
  Name,
  /** A name wherever it means nothing else, as Slang's own words are. */
  Contextual,
  Modifier,
  Enum,
  Interface,
  // From here on a word can never be a name.
  ReservedModifier,
  /** A direction, which only Slang lets be a name. */
  Direction,
  Struct,
  Typedef,
  Buffer,
  Namespace,
  Boolean,
  If,
  Else,
  For,
  While,
  Do,
  Switch,
  Case,
  Default,
  Return,
  Break,
  Continue,
  Discard,
  /** Of a token that is no word. */
  None,
}

const SPELLINGS: readonly (readonly [Keyword, string])[] = [
  [Keyword.Modifier, [...MODIFIER_WORDS.keys()].join(" ")],
  [Keyword.ReservedModifier, "const extern groupshared inline static uniform volatile"],
  [Keyword.Direction, "in inout out"],
  [
    Keyword.Contextual,
    "_Static_assert as associatedtype defer each expand extension func functype implementing import",
  ],
  [Keyword.Contextual, "is layout module operator property sizeof spirv_asm static_assert template throw try"],
  [Keyword.Contextual, "type_param typealias using $"],
  [Keyword.Enum, "enum"],
  [Keyword.Interface, "interface"],
  [Keyword.Struct, "struct class"],
  [Keyword.Typedef, "typedef"],
  [Keyword.Buffer, "cbuffer tbuffer"],
  [Keyword.Namespace, "namespace"],
  [Keyword.Boolean, "true false"],
  [Keyword.If, "if"],
  [Keyword.Else, "else"],
  [Keyword.For, "for"],
  [Keyword.While, "while"],
  [Keyword.Do, "do"],
  [Keyword.Switch, "switch"],
  [Keyword.Case, "case"],
  [Keyword.Default, "default"],
  [Keyword.Return, "return"],
  [Keyword.Break, "break"],
  [Keyword.Continue, "continue"],
  [Keyword.Discard, "discard"],
];

const KEYWORDS = new Map<string, Keyword>();
for (const [keyword, words] of SPELLINGS) for (const word of words.split(" ")) KEYWORDS.set(word, keyword);

/** Slang keeps for itself the words that start with two underscores. */
function classify(word: string, isSlang: boolean): Keyword {
  const keyword = KEYWORDS.get(word);
  if (keyword === undefined) return word[1] === "_" && word[0] === "_" ? Keyword.Contextual : Keyword.Name;
  return keyword !== Keyword.Direction ? keyword : isSlang ? Keyword.Modifier : Keyword.ReservedModifier;
}

export type Word = Pick<Name, "text" | "keyword">;

/** The first three lists have an entry for each token. The last token is `End`. */
export interface Tokens {
  readonly kinds: readonly Token[];
  readonly positions: readonly Position[];
  /** What is no word has the empty one. */
  readonly words: readonly Word[];

  /** By the index of their tokens. */
  readonly literals: ReadonlyMap<number, LiteralSyntax | StringSyntax>;
  /** The index of the token from which each `#pragma pack_matrix` holds, and its order. */
  readonly orders: readonly (readonly [number, Modifier])[];
}

/** How far the parser looks ahead without testing for the end. */
const PADDING = 4;
/** Of usual code, with its spaces. The lists start with room for that, since growing them costs more than the rest. */
const CHARACTERS_A_TOKEN = 5;

/** Adds the names of structs, enumerations and interfaces to `typeNames`, since a type may be used before it is declared. */
export function readTokens(
  { tokens, host }: HlslSource,
  textLength: number,
  isSlang: boolean,
  typeNames: Set<string>,
): Tokens {
  const room = Math.min(Math.ceil(textLength / CHARACTERS_A_TOKEN), 1 << 16);
  const kinds: Token[] = new Array(room);
  const positions: Position[] = new Array(room);
  // It is a name like the others, so that all have one shape.
  const noWord = tokens.intern("");
  noWord.keyword = Keyword.None;
  const words: Word[] = new Array(room);
  const literals = new Map<number, LiteralSyntax | StringSyntax>();
  const orders: [number, Modifier][] = [];
  let order = Modifier.None;
  let namesType = -1;
  let count = 0;
  for (let kind = tokens.next(); kind !== Token.End; kind = tokens.next(), count++) {
    const { position } = tokens;
    kinds[count] = kind;
    positions[count] = position;
    if (kind === Token.Word) {
      const { name } = tokens;
      words[count] = name;
      if (host.pragmaOrder !== order) {
        order = host.pragmaOrder;
        orders.push([count, order]);
      }
      if (count === namesType) typeNames.add(name.text);
      if (name.keyword === Keyword.Name) continue;
      if (name.keyword === UNCLASSIFIED) name.keyword = classify(name.text, isSlang);
      const { keyword } = name;
      if (keyword === Keyword.Struct || keyword === Keyword.Enum || keyword === Keyword.Interface)
        namesType = count + 1;
      continue;
    }
    words[count] = noWord;
    if (kind === Token.Number) {
      const { basic, value } = tokens;
      literals.set(count, { kind: Syntax.Literal, position, basic, value, text: tokens.spelling() });
    } else if (kind === Token.String) literals.set(count, { kind: Syntax.String, position, text: tokens.spelling() });
  }
  for (let i = count; i < count + PADDING; i++) {
    kinds[i] = Token.End;
    positions[i] = tokens.position;
    words[i] = noWord;
  }
  return { kinds, positions, words, literals, orders };
}
