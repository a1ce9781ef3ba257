// Cuts the text of one file into tokens. It knows nothing of macros, and of directives only that they end with a line.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import type { Position, SourceFile } from "../../core/source/sources.ts";
import { Char, codesOf, doubled, isDigit, isLineEnd, startedBy, withEqual } from "./characters.ts";
import type { Host } from "./host.ts";
import type { CurrentToken } from "./lexeme.ts";
import { closingQuote, readNumber, readString } from "./literals.ts";
import { Hash, type NameTable } from "./names.ts";
import { joinLines, type Splice } from "./splices.ts";
import { Token } from "./tokens.ts";

/** What the scanners of one compile share. */
export interface ScanContext {
  /** Each token is written here. */
  readonly token: CurrentToken;
  readonly names: NameTable;
  readonly host: Host;
  readonly diagnostics: Diagnostics;
}

export interface HeaderName {
  readonly name: string;
  readonly isSystem: boolean;
}

/** Past any index, and still a small integer. */
const NO_SPLICE = 0x3fff_ffff;
const HEADER_NAME = /"([^"\r\n]*)"|<([^>\r\n]*)>/y;
const LOOSE_HEADER_NAME = /(?:"([^"\r\n]*)"|<([^>\r\n]*)>|'([^'\r\n]*)'|((?:[^\s"'<>;/]|\/(?![/*]))+))(?:[ \t]*;)?/y;

export class Scanner {
  /** While this is set, the end of the line is a token, and is never passed. */
  inDirective = false;
  /** Whether the last `#`, or the last token of `scanLexeme`, was the first of its line. */
  beganLine = false;

  private readonly token: CurrentToken;
  private readonly names: NameTable;
  private text: string;
  private codes: Uint8Array;
  private length: number;
  private index = 0;
  /** Equals `index` while only blanks have been passed on this line. */
  private lineStart = 0;

  private readonly splices: readonly Splice[];
  private splicesPassed = 0;
  private nextSplice: number;
  /** Added to an index, it gives the position. It grows at each splice. */
  private offset: number;

  constructor(
    readonly file: SourceFile,
    private readonly context: ScanContext,
  ) {
    const { text, splices } = joinLines(file.text);
    this.token = context.token;
    this.names = context.names;
    this.text = text;
    this.codes = codesOf(text);
    this.length = text.length;
    this.splices = splices;
    this.nextSplice = splices[0]?.index ?? NO_SPLICE;
    this.offset = file.base;
  }

  /** Where the next character is. */
  get position(): Position {
    return this.index + this.offset;
  }

  /** Reads a token as a parser needs it. */
  scan(): Token {
    const { codes, token, nextSplice } = this;
    let start = this.index;
    let code = codes[start];
    // Most tokens follow the last at once, or after one space.
    if (code === Char.Space) code = codes[++start];
    let kind: Token = startedBy[code];
    if (kind === Token.Stray || kind === Token.Slash) {
      start = this.#skipBlanks();
      code = codes[start];
      kind = startedBy[code];
    }
    if (start >= nextSplice) this.#passSplices(start, true);
    token.position = start + this.offset;

    let end = start + 1;
    if (kind === Token.Word) {
      let hash = code;
      for (code = codes[end]; startedBy[code] <= Token.Number; code = codes[++end]) {
        hash = (hash * Hash.Factor + code) & Hash.Mask;
      }
      token.name = this.names.find(this.text, start, end, hash);
      if (code === Char.Delete) end = this.#readOwnWord(start) ?? end;
      if (end - start > Limit.TokenLength) this.#refuseLongName();
    } else if (kind < Token.LeftParen || kind > Token.Semicolon || kind === Token.Dot || kind === Token.Colon) {
      end = this.#readRest(kind, start);
      kind = token.kind;
    }

    if (end > nextSplice) this.#passSplices(end - 1, true);
    token.end = end + this.offset;
    token.kind = kind;
    this.index = end;
    return kind;
  }

  /** Reads a token with all that a macro must know of it. */
  scanLexeme(): Token {
    const { token, index } = this;
    token.isSpaced = this.#skipBlanks() > index;
    token.isInert = false;
    token.isForwarded = false;
    this.beganLine = this.lineStart === this.index;
    return this.scan();
  }

  /**
   * Of a token that is no word, and may be longer than its first character. Sets its kind, and returns its end.
   * In one piece it is too long for V8 to inline, so the first of each rare token does not deoptimize `scan`.
   */
  #readRest(first: Token, start: number): number {
    const { text, codes, token } = this;
    const second = codes[start + 1];
    token.kind = first;
    if (first === Token.Number || (first === Token.Dot && isDigit(second))) {
      const { host, diagnostics } = this.context;
      token.kind = Token.Number;
      return host.readLiteral?.(text, start, token, diagnostics) ?? readNumber(text, codes, start, token, diagnostics);
    }
    if (first === Token.Stray) {
      // The end of a line or of the file, which is not passed.
      if (start >= this.length || isLineEnd(codes[start])) {
        token.kind = start < this.length ? Token.Newline : Token.End;
        return start;
      }
      // A token of the host's own, or a character that is none.
      const { host, diagnostics } = this.context;
      token.text = String.fromCodePoint(text.codePointAt(start) ?? 0);
      const literalEnd = host.readLiteral?.(text, start, token, diagnostics);
      const wordEnd = this.#readOwnWord(start);
      token.kind = literalEnd !== undefined ? Token.Number : wordEnd !== undefined ? Token.Word : Token.Stray;
      return literalEnd ?? wordEnd ?? start + token.text.length;
    }
    if (first === Token.String) return readString(text, start, token, this.context.diagnostics);
    if (first === Token.Hash) this.beganLine = this.lineStart === this.index;
    const isDoubled = second === codes[start] && doubled[first] !== Token.End;
    const kind: Token = isDoubled ? doubled[first] : first;
    const end = start + (isDoubled ? 2 : 1);
    const takesEqual = codes[end] === Char.Equal && withEqual[kind] !== Token.End;
    token.kind = takesEqual ? withEqual[kind] : kind;
    return takesEqual ? end + 1 : end;
  }

  #readOwnWord(start: number): number | undefined {
    const pattern = this.context.host.wordPattern;
    if (pattern === undefined) return undefined;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.token.name = this.names.intern(this.text.slice(start, pattern.lastIndex));
    return pattern.lastIndex;
  }

  isAtLeftParen(): boolean {
    return this.codes[this.#skipBlanks()] === Char.LeftParen;
  }

  /** Reads `"name"` or `<name>`, in which a backslash is no escape. */
  scanHeaderName(isLoose: boolean): HeaderName | undefined {
    const pattern = isLoose ? LOOSE_HEADER_NAME : HEADER_NAME;
    pattern.lastIndex = this.#skipBlanks();
    const match = pattern.exec(this.text);
    if (match === null) return undefined;
    this.token.position = this.position;
    this.index = pattern.lastIndex;
    this.token.end = this.position;
    return { name: match[1] ?? match[2] ?? match[3] ?? match[4], isSystem: match[2] !== undefined };
  }

  /** Passes the rest of the line without making tokens, and gives its text. */
  takeRestOfLine(): string {
    const start = this.#skipBlanks();
    this.#skipToLineEnd();
    return this.text.slice(start, this.index);
  }

  /** Ends a directive: passes what is left of the line, and its end. */
  leaveLine(): void {
    this.index = this.nextLinePosition() - this.offset;
    this.inDirective = false;
    this.lineStart = this.index;
  }

  /** Passes what is left of the line, but not its end. */
  nextLinePosition(): Position {
    this.#skipToLineEnd();
    const { codes, index } = this;
    if (index >= this.nextSplice) this.#passSplices(index, false);
    if (index === this.length) return this.position;
    const isPair = codes[index] === Char.Return && codes[index + 1] === Char.LineFeed;
    return this.position + (isPair ? 2 : 1);
  }

  /** From the start of a line, passes the lines that are not directives. False at the end of the file. */
  skipToDirective(): boolean {
    while (this.#skipBlanks() < this.length) {
      if (this.codes[this.index] === Char.Hash) return true;
      this.leaveLine();
    }
    return false;
  }

  /** Makes this the end of the file. */
  stop(): void {
    this.text = this.text.slice(0, this.index);
    this.codes = codesOf(this.text);
    this.length = this.index;
    this.nextSplice = NO_SPLICE;
  }

  /** Passes white space and comments, and returns the index reached. */
  #skipBlanks(): number {
    const { codes } = this;
    let index = this.index;
    for (;;) {
      const code = codes[index];
      if (code === Char.Space) {
        index++;
      } else if (code === Char.Slash) {
        const after = this.#skipComment(index);
        if (after === index) break;
        index = after;
      } else if (code < Char.Tab || code > Char.Return) {
        break;
      } else if (code === Char.LineFeed || code === Char.Return) {
        if (this.inDirective) break;
        this.lineStart = ++index;
      } else {
        index++;
      }
    }
    if (this.lineStart >= this.index) this.lineStart = index;
    this.index = index;
    return index;
  }

  #skipToLineEnd(): void {
    const { text, codes, length } = this;
    let index = this.index;
    while (index < length) {
      const code = codes[index];
      if (code > Char.Slash) index++;
      else if (isLineEnd(code)) break;
      else if (code === Char.Slash) index = Math.max(this.#skipComment(index), index + 1);
      else if (code !== Char.Quote) index++;
      else {
        index = closingQuote(text, index);
        if (codes[index] === Char.Quote) index++;
      }
    }
    this.index = index;
  }

  /** The index after the comment that starts at this slash; the same index if none does. */
  #skipComment(start: number): number {
    const { text, codes, length } = this;
    const second = codes[start + 1];
    if (second === Char.Star) {
      const close = text.indexOf("*/", start + 2);
      if (close >= 0) return close + 2;
      this.context.diagnostics.error(start + this.offset, "unterminated", "this comment has no closing '*/'");
      return length;
    }
    if (second !== Char.Slash) return start;
    let end = start + 2;
    while (codes[end] > Char.Return || (end < length && !isLineEnd(codes[end]))) end++;
    return end >= this.nextSplice ? this.#endOfContinuedComment(start, end) : end;
  }

  /** A backslash carries a `//` comment on to the next line only in the versions that have line continuation. */
  #endOfContinuedComment(start: number, joinedEnd: number): number {
    const { host, diagnostics } = this.context;
    this.#passSplices(start + 1, true);
    const continues = host.has("line-continuation");
    while (this.nextSplice <= joinedEnd) {
      const index = this.nextSplice;
      const message = continues
        ? "the backslash at the end of this comment makes the next line part of it"
        : "the backslash at the end of this comment does not continue it in this version";
      diagnostics.warn(this.#passSplice(), "line-continuation", message, { facts: [continues ? "continues" : "ends"] });
      if (!continues) {
        this.lineStart = index;
        return index;
      }
    }
    return joinedEnd;
  }

  #passSplices(through: number, checksVersion: boolean): void {
    while (this.nextSplice <= through) {
      const position = this.#passSplice();
      if (checksVersion) this.context.host.require(position, "line-continuation");
    }
  }

  /** Returns the position of its backslash. */
  #passSplice(): Position {
    const { index, length } = this.splices[this.splicesPassed++];
    const position = index + this.offset;
    this.offset += length;
    this.nextSplice = this.splices[this.splicesPassed]?.index ?? NO_SPLICE;
    return position;
  }

  #refuseLongName(): void {
    const message = `a name cannot be longer than ${Limit.TokenLength} characters`;
    this.context.diagnostics.error(this.token.position, "limit", message);
  }
}
