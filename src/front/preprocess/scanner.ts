// Cuts the text of one file into tokens. It knows nothing of macros, and of directives only that they end with a line.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import type { Position, SourceFile } from "../../core/source/sources.ts";
import { Char, codesOf, doubled, isDigit, isLineEnd, mayGoOn, startedBy, withEqual } from "./characters.ts";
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
  /** Whether the last token was the first of its line. */
  beganLine = false;

  private readonly token: CurrentToken;
  private readonly names: NameTable;
  private text: string;
  private codes: Uint8Array;
  private length: number;
  private index = 0;
  private atLineStart = true;
  /** The index just past the last token. */
  private lastEnd = 0;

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
    this.length = text.length - 1;
    this.splices = splices;
    this.nextSplice = splices[0]?.index ?? NO_SPLICE;
    this.offset = file.base;
  }

  /** Where the next character is. */
  get position(): Position {
    return this.index + this.offset;
  }

  scan(): Token {
    const { codes, token } = this;
    let start = this.index;
    let code = codes[start];
    // Most tokens follow the last at once, or after one space.
    if (code === Char.Space) code = codes[++start];
    let kind: Token = startedBy[code];
    if (kind === Token.Stray || kind === Token.Slash) {
      start = this.skipBlanks();
      code = codes[start];
      kind = startedBy[code];
    }
    if (start >= this.nextSplice) this.passSplices(start, true);
    token.position = start + this.offset;
    token.isSpaced = start !== this.lastEnd;
    token.isForwarded = false;

    let end = start + 1;
    if (kind === Token.Word) {
      let hash = code;
      for (code = codes[end]; startedBy[code] <= Token.Number; code = codes[++end]) {
        hash = (hash * Hash.Factor + code) & Hash.Mask;
      }
      token.name = this.names.find(this.text, start, end, hash);
      token.isInert = false;
      if (code === Char.FirstNonAscii) end = this.readOwnWord(start) ?? end;
      if (end - start > Limit.TokenLength) this.refuseLongName();
    } else if (mayGoOn[kind] === 1) {
      if (kind === Token.Stray && (start >= this.length || isLineEnd(code))) return this.endOfLine(start);
      end = this.readRest(kind, start);
      kind = token.kind;
    }

    if (end > this.nextSplice) this.passSplices(end - 1, true);
    token.end = end + this.offset;
    token.kind = kind;
    this.index = end;
    this.lastEnd = end;
    this.beganLine = this.atLineStart;
    this.atLineStart = false;
    return kind;
  }

  /** Of a token that is no word, and may be longer than its first character. Sets its kind, and returns its end. */
  private readRest(first: Token, start: number): number {
    const { codes, token } = this;
    let end = start + 1;
    let kind = first;
    if (kind === Token.Number || (kind === Token.Dot && isDigit(codes[end]))) {
      kind = Token.Number;
      end = this.readOwnLiteral(start) ?? readNumber(this.text, start, token, this.context.diagnostics);
    } else if (kind === Token.String) {
      end = readString(this.text, start, token, this.context.diagnostics);
    } else if (kind === Token.Stray) {
      token.text = String.fromCodePoint(this.text.codePointAt(start) ?? codes[start]);
      const literalEnd = this.readOwnLiteral(start);
      const wordEnd = this.readOwnWord(start);
      kind = literalEnd !== undefined ? Token.Number : wordEnd !== undefined ? Token.Word : kind;
      end = literalEnd ?? wordEnd ?? start + token.text.length;
    } else {
      if (codes[end] === codes[start] && doubled[kind] !== Token.End) {
        kind = doubled[kind];
        end++;
      }
      if (codes[end] === Char.Equal && withEqual[kind] !== Token.End) {
        kind = withEqual[kind];
        end++;
      }
    }
    token.kind = kind;
    return end;
  }

  private readOwnWord(start: number): number | undefined {
    const pattern = this.context.host.wordPattern;
    if (pattern === undefined) return undefined;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.token.name = this.names.intern(this.text.slice(start, pattern.lastIndex));
    this.token.isInert = false;
    return pattern.lastIndex;
  }

  private readOwnLiteral(start: number): number | undefined {
    const { host, diagnostics } = this.context;
    return host.readLiteral?.(this.text, start, this.token, diagnostics);
  }

  isAtLeftParen(): boolean {
    return this.codes[this.skipBlanks()] === Char.LeftParen;
  }

  /** Reads `"name"` or `<name>`, in which a backslash is no escape. */
  scanHeaderName(isLoose: boolean): HeaderName | undefined {
    const pattern = isLoose ? LOOSE_HEADER_NAME : HEADER_NAME;
    pattern.lastIndex = this.skipBlanks();
    const match = pattern.exec(this.text);
    if (match === null) return undefined;
    this.token.position = this.position;
    this.index = pattern.lastIndex;
    this.token.end = this.position;
    return { name: match[1] ?? match[2] ?? match[3] ?? match[4], isSystem: match[2] !== undefined };
  }

  /** Passes the rest of the line without making tokens, and gives its text. */
  takeRestOfLine(): string {
    const start = this.skipBlanks();
    this.skipToLineEnd();
    return this.text.slice(start, this.index);
  }

  /** Ends a directive: passes what is left of the line, and its end. */
  leaveLine(): void {
    this.index = this.nextLinePosition() - this.offset;
    this.inDirective = false;
    this.atLineStart = true;
  }

  /** Passes what is left of the line, but not its end. */
  nextLinePosition(): Position {
    this.skipToLineEnd();
    const { codes, index } = this;
    if (index >= this.nextSplice) this.passSplices(index, false);
    if (index === this.length) return this.position;
    const isPair = codes[index] === Char.Return && codes[index + 1] === Char.LineFeed;
    return this.position + (isPair ? 2 : 1);
  }

  /** From the start of a line, passes the lines that are not directives. False at the end of the file. */
  skipToDirective(): boolean {
    while (this.skipBlanks() < this.length) {
      if (this.codes[this.index] === Char.Hash) return true;
      this.leaveLine();
    }
    return false;
  }

  /** Makes this the end of the file. */
  stop(): void {
    this.text = `${this.text.slice(0, this.index)}\0`;
    this.codes = codesOf(this.text);
    this.length = this.index;
    this.nextSplice = NO_SPLICE;
  }

  private endOfLine(index: number): Token {
    const { token } = this;
    this.index = index;
    token.end = token.position;
    token.kind = index < this.length ? Token.Newline : Token.End;
    return token.kind;
  }

  /** Passes white space and comments, and returns the index reached. */
  private skipBlanks(): number {
    const { codes } = this;
    let index = this.index;
    for (;;) {
      const code = codes[index];
      if (code === Char.Space) {
        index++;
      } else if (code === Char.Slash) {
        const after = this.skipComment(index);
        if (after === index) break;
        index = after;
      } else if (code < Char.Tab || code > Char.Return) {
        break;
      } else if (code === Char.LineFeed || code === Char.Return) {
        if (this.inDirective) break;
        this.atLineStart = true;
        index++;
      } else {
        index++;
      }
    }
    this.index = index;
    return index;
  }

  private skipToLineEnd(): void {
    const { text, codes, length } = this;
    let index = this.index;
    while (index < length) {
      const code = codes[index];
      if (code > Char.Slash) index++;
      else if (isLineEnd(code)) break;
      else if (code === Char.Slash) index = Math.max(this.skipComment(index), index + 1);
      else if (code !== Char.Quote) index++;
      else {
        index = closingQuote(text, index);
        if (codes[index] === Char.Quote) index++;
      }
    }
    this.index = index;
  }

  /** The index after the comment that starts at this slash; the same index if none does. */
  private skipComment(start: number): number {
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
    while (end < length && !isLineEnd(codes[end])) end++;
    return end >= this.nextSplice ? this.endOfContinuedComment(start, end) : end;
  }

  /** A backslash carries a `//` comment on to the next line only in the versions that have line continuation. */
  private endOfContinuedComment(start: number, joinedEnd: number): number {
    const { host, diagnostics } = this.context;
    this.passSplices(start + 1, true);
    const continues = host.has("line-continuation");
    while (this.nextSplice <= joinedEnd) {
      const index = this.nextSplice;
      const message = continues
        ? "the backslash at the end of this comment makes the next line part of it"
        : "the backslash at the end of this comment does not continue it in this version";
      diagnostics.warn(this.passSplice(), "line-continuation", message, { facts: [continues ? "continues" : "ends"] });
      if (!continues) {
        this.atLineStart = true;
        return index;
      }
    }
    return joinedEnd;
  }

  private passSplices(through: number, checksVersion: boolean): void {
    while (this.nextSplice <= through) {
      const position = this.passSplice();
      if (checksVersion) this.context.host.require(position, "line-continuation");
    }
  }

  /** Returns the position of its backslash. */
  private passSplice(): Position {
    const { index, length } = this.splices[this.splicesPassed++];
    const position = index + this.offset;
    this.offset += length;
    this.nextSplice = this.splices[this.splicesPassed]?.index ?? NO_SPLICE;
    return position;
  }

  private refuseLongName(): void {
    const message = `a name cannot be longer than ${Limit.TokenLength} characters`;
    this.context.diagnostics.error(this.token.position, "limit", message);
  }
}
