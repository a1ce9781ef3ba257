// The tokens of one file. All are read before parsing begins, so that the parser can look ahead and go back.

import type { Position } from "../../../core/source/sources.ts";
import { type Name, Token, UNCLASSIFIED } from "../../preprocess/tokens.ts";
import { MODIFIER_WORDS, Modifier } from "../syntax/modifiers.ts";
import { type LiteralSyntax, type StringSyntax, Syntax } from "../syntax/nodes.ts";
import type { HlslSource } from "./source.ts";

/** What a word is to the parser. It hangs on the word's `Name`. Slang's own words are names wherever they mean nothing else. */
export enum Keyword {
  None,
  Modifier,
  Enum,
  Interface,
  // From here on a word can never be a name.
  ReservedModifier,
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
}

const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(
  Object.entries({
    enum: Keyword.Enum,
    interface: Keyword.Interface,
    struct: Keyword.Struct,
    class: Keyword.Struct,
    typedef: Keyword.Typedef,
    cbuffer: Keyword.Buffer,
    tbuffer: Keyword.Buffer,
    namespace: Keyword.Namespace,
    true: Keyword.Boolean,
    false: Keyword.Boolean,
    if: Keyword.If,
    else: Keyword.Else,
    for: Keyword.For,
    while: Keyword.While,
    do: Keyword.Do,
    switch: Keyword.Switch,
    case: Keyword.Case,
    default: Keyword.Default,
    return: Keyword.Return,
    break: Keyword.Break,
    continue: Keyword.Continue,
    discard: Keyword.Discard,
  }),
);

const RESERVED_MODIFIERS = new Set("const extern groupshared in inline inout out static uniform volatile".split(" "));

/** Slang lets these be names too. */
const DIRECTIONS = ["in", "out", "inout"];

function classify(word: string, isSlang: boolean): Keyword {
  if (!MODIFIER_WORDS.has(word)) return KEYWORDS.get(word) ?? Keyword.None;
  return RESERVED_MODIFIERS.has(word) && !(isSlang && DIRECTIONS.includes(word))
    ? Keyword.ReservedModifier
    : Keyword.Modifier;
}

/** Three lists with an entry for each token. The last token is `End`. */
export interface Tokens {
  readonly kinds: readonly Token[];
  readonly positions: readonly Position[];
  readonly contents: readonly (Name | LiteralSyntax | StringSyntax | undefined)[];
  /** The index of the token from which each `#pragma pack_matrix` holds, and its order. */
  readonly orders: readonly (readonly [number, Modifier])[];
}

/** How far the parser looks ahead without testing for the end. */
const PADDING = 4;
/** Of usual code, with its spaces. The lists start with room for that, since growing them costs more than the rest. */
const CHARACTERS_A_TOKEN = 4;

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
  const contents: Tokens["contents"][number][] = new Array(room);
  const orders: [number, Modifier][] = [];
  let order = Modifier.None;
  let follows = Keyword.None;
  let count = 0;
  for (let kind = tokens.next(); kind !== Token.End; kind = tokens.next(), count++) {
    const { position, name } = tokens;
    if (host.pragmaOrder !== order) {
      order = host.pragmaOrder;
      orders.push([count, order]);
    }
    kinds[count] = kind;
    positions[count] = position;
    if (kind === Token.Word) {
      if (name.keyword === UNCLASSIFIED) name.keyword = classify(name.text, isSlang);
      if (follows === Keyword.Struct || follows === Keyword.Enum || follows === Keyword.Interface)
        typeNames.add(name.text);
      contents[count] = name;
    } else if (kind === Token.Number)
      contents[count] = {
        kind: Syntax.Literal,
        position,
        basic: tokens.basic,
        value: tokens.value,
        text: tokens.spelling(),
      };
    else
      contents[count] = kind === Token.String ? { kind: Syntax.String, position, text: tokens.spelling() } : undefined;
    follows = kind === Token.Word ? name.keyword : Keyword.None;
  }
  for (let i = count; i < count + PADDING; i++) {
    kinds[i] = Token.End;
    positions[i] = tokens.position;
  }
  return { kinds, positions, contents, orders };
}
