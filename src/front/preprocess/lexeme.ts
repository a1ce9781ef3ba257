// A token with its contents: the one being read, which is overwritten, and the copies that macros keep.

import type { Position } from "../../core/source/sources.ts";
import type { Basic } from "../../core/types/basic.ts";
import type { Scalar } from "../../core/types/constant.ts";
import { type Name, punctuatorText, Token } from "./tokens.ts";

/** Only the fields that suit the kind mean anything. */
export interface Lexeme {
  readonly kind: Token;
  readonly name: Name;
  readonly value: Scalar;
  readonly basic: Basic;
  /** A number or stray character as it was written, or the contents of a string. */
  readonly text: string;
  /** White space came before it. */
  readonly isSpaced: boolean;
  /** A word that was met inside its own macro, and so is never expanded. */
  readonly isInert: boolean;
  /** It came within the argument of another macro. glslang then overlooks the space before it when pasting. */
  readonly isForwarded: boolean;
}

export type CurrentToken = { -readonly [Field in keyof Lexeme]: Lexeme[Field] } & { position: Position; end: Position };

export function copyLexeme(from: Lexeme, isSpaced = from.isSpaced, isForwarded = from.isForwarded): Lexeme {
  const { kind, name, value, basic, text, isInert } = from;
  return { kind, name, value, basic, text, isSpaced, isInert, isForwarded };
}

/** A string gives its contents, without quotes. */
export function textOf({ kind, name, text }: Lexeme): string {
  if (kind === Token.Word) return name.text;
  return kind >= Token.LeftParen && kind <= Token.HashHash ? punctuatorText(kind) : text;
}

export function endsLine(kind: Token): boolean {
  return kind === Token.Newline || kind === Token.End;
}

/** For messages. */
export function describe(token: Lexeme): string {
  if (endsLine(token.kind)) return "the end of the line";
  if (token.kind !== Token.Stray || /^[!-~]$/.test(token.text)) return `'${textOf(token)}'`;
  return `U+${(token.text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}
