// The kinds of token, and the table that interns their words.

import type { Declaration, Name } from "../model/syntax.ts";
import type { Type } from "../model/types.ts";
import type { ScalarValue } from "../model/values.ts";

export enum Token {
  End,
  Number,
  /** A character that starts no token. */
  Stray,
  /** The start of a block comment that never ends. */
  OpenComment,
  Identifier,
  /** A word that the language keeps for later. */
  Reserved,
  // The keywords, in the order of `KEYWORDS`.
  Alias,
  Break,
  Case,
  Const,
  ConstAssert,
  Continue,
  Continuing,
  Default,
  Diagnostic,
  Discard,
  Else,
  Enable,
  False,
  Fn,
  For,
  If,
  Let,
  Loop,
  Override,
  Requires,
  Return,
  Struct,
  Switch,
  True,
  Var,
  While,
  Underscore,
  // The punctuators, in the order of `PUNCTUATORS`. The binary operators are in the order of `Operator`.
  Star,
  Slash,
  Percent,
  Plus,
  Minus,
  ShiftLeft,
  ShiftRight,
  Ampersand,
  Bar,
  Caret,
  EqualEqual,
  BangEqual,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  AmpersandAmpersand,
  BarBar,
  StarEqual,
  SlashEqual,
  PercentEqual,
  PlusEqual,
  MinusEqual,
  ShiftLeftEqual,
  ShiftRightEqual,
  AmpersandEqual,
  BarEqual,
  CaretEqual,
  Equal,
  Increment,
  Decrement,
  Bang,
  Tilde,
  Arrow,
  At,
  Dot,
  Comma,
  Colon,
  Semicolon,
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  TemplateStart,
  TemplateEnd,
}

export const KEYWORDS =
  "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let loop override requires return struct switch true var while _";

const PUNCTUATORS =
  "* / % + - << >> & | ^ == != < > <= >= && || *= /= %= += -= <<= >>= &= |= ^= = ++ -- ! ~ -> @ . , : ; ( ) [ ] { } < >";

const RESERVED =
  "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield";

/** Of a keyword or a punctuator. */
export function tokenText(token: Token): string {
  return token < Token.Star ? KEYWORDS.split(" ")[token - Token.Alias] : PUNCTUATORS.split(" ")[token - Token.Star];
}

let wordTokens: Map<string, Token> | undefined;

/** What a word is: a keyword, reserved, or an identifier. */
export function classify(word: string): Token {
  wordTokens ??= new Map([
    ...RESERVED.split(" ").map((text) => [text, Token.Reserved] as const),
    ...KEYWORDS.split(" ").map((text, i) => [text, Token.Alias + i] as const),
  ]);
  return wordTokens.get(word) ?? Token.Identifier;
}

/** The spelling of a word or a number. A number is read once, however often it is written. */
export class Lexeme implements Name {
  declaration: Declaration | undefined = undefined;
  literalType: Type | undefined = undefined;
  literalValue: ScalarValue | undefined = undefined;

  constructor(
    readonly text: string,
    readonly token: Token,
    readonly hash: number,
    public nextInBucket: Lexeme | undefined,
  ) {}
}

/** A lexeme is looked up where it lies, so only its first use makes a string. */
export class LexemeTable {
  private readonly buckets: (Lexeme | undefined)[];
  private readonly mask: number;

  constructor(textLength: number) {
    // Sources have a new word in some forty characters, and never one in fewer than two.
    this.buckets = new Array(64 << (32 - Math.clz32(textLength >> 11))).fill(undefined);
    this.mask = this.buckets.length - 1;
  }

  find(source: string, start: number, end: number, hash: number, token: Token): Lexeme {
    const slot = (hash ^ (hash >> 12)) & this.mask;
    const first = this.buckets[slot];
    for (let entry = first; entry !== undefined; entry = entry.nextInBucket) {
      if (entry.hash === hash && entry.text.length === end - start && source.startsWith(entry.text, start))
        return entry;
    }
    const text = source.slice(start, end);
    const lexeme = new Lexeme(text, token === Token.Identifier ? classify(text) : token, hash, first);
    this.buckets[slot] = lexeme;
    return lexeme;
  }
}
