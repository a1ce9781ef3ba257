// Tokens, and the stream of them that a parser reads.

import type { Position } from "../../core/source/sources.ts";
import type { Binding } from "../../core/tree/symbols.ts";
import type { Basic } from "../../core/types/basic.ts";
import type { Scalar } from "../../core/types/constant.ts";
import type { Macro } from "./macro.ts";

export enum Token {
  End,
  /** An identifier or a keyword: which, is for the parser to say. */
  Word,
  Number,
  String,
  LeftParen,
  RightParen,
  LeftBracket,
  RightBracket,
  LeftBrace,
  RightBrace,
  Dot,
  Comma,
  Colon,
  ColonColon,
  Semicolon,
  // The operators, of which those from `Bang` to `Minus` can come before an operand.
  Question,
  Bang,
  Tilde,
  Increment,
  Decrement,
  Plus,
  Minus,
  Star,
  Slash,
  Percent,
  ShiftLeft,
  ShiftRight,
  Ampersand,
  Bar,
  Caret,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  EqualEqual,
  BangEqual,
  AmpersandAmpersand,
  BarBar,
  CaretCaret,
  Equal,
  PlusEqual,
  MinusEqual,
  StarEqual,
  SlashEqual,
  PercentEqual,
  ShiftLeftEqual,
  ShiftRightEqual,
  AmpersandEqual,
  BarEqual,
  CaretEqual,
  // These never leave the preprocessor.
  Hash,
  HashHash,
  Newline,
  /** A character that starts no token. */
  Stray,
}

/** How each punctuator is written, from `Token.LeftParen` on. */
const PUNCTUATORS =
  "( ) [ ] { } . , : :: ; ? ! ~ ++ -- + - * / % << >> & | ^ < > <= >= == != && || ^^ = += -= *= /= %= <<= >>= &= |= ^= # ##".split(
    " ",
  );

export function punctuatorText(token: Token): string {
  return PUNCTUATORS[token - Token.LeftParen];
}

/** A word, interned for one compile. All that the word means hangs on it, so that no phase looks it up again. */
export interface Name {
  readonly text: string;
  macro: Macro | undefined;
  /** The parser's own number for the keyword; `UNCLASSIFIED` until it first meets the word. */
  keyword: number;
  /** The innermost declaration. */
  binding: Binding | undefined;
}

export const UNCLASSIFIED = -1;

/** Preprocessed tokens, one at a time. The fields describe the current token, and `next` overwrites them. */
export interface TokenStream {
  /** Moves on to the next token and returns its kind. It carries out the directives on the way. */
  next(): Token;
  /** Where the token is or, if a macro made it, where that macro was used. */
  readonly position: Position;
  /** Just past the token. */
  readonly end: Position;
  /** Of a word. */
  readonly name: Name;
  /** Of a number: its value, and the type that its form and suffix give it. */
  readonly value: Scalar;
  readonly basic: Basic;
  /** Of a number, as it was written; of a string, its contents. */
  spelling(): string;
  /** The name with this text, made if need be. */
  intern(text: string): Name;
  /** Every word so far. */
  names(): Name[];
}
