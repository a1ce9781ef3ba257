// Splits a whole text into tokens, and tells the `<` and `>` of template lists from comparisons on the way, as the
// specification's "template list discovery" does. It reports nothing: what is wrong becomes a token for the parser.

import { Lexeme, LexemeTable, Token } from "./tokens.ts";

/** The tokens of a text, by number. The last is `End`. */
export interface TokenList {
  readonly kinds: Token[];
  /** Offsets into the text, plus the base that was given. */
  readonly starts: number[];
  readonly ends: number[];
  /** Of words, numbers and stray characters. */
  readonly lexemes: Lexeme[];
}

enum Char {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Bang = 33,
  Percent = 37,
  Ampersand = 38,
  LeftParen = 40,
  RightParen = 41,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  Semicolon = 59,
  Less = 60,
  Equal = 61,
  Greater = 62,
  At = 64,
  LeftBracket = 91,
  RightBracket = 93,
  Caret = 94,
  Underscore = 95,
  LowerA = 97,
  LowerE = 101,
  LowerP = 112,
  LowerX = 120,
  LowerZ = 122,
  LeftBrace = 123,
  Bar = 124,
  RightBrace = 125,
  Tilde = 126,
  LastAscii = 127,
}

/** Makes an ASCII letter lower case. */
const CASE_BIT = 32;

const UNICODE_WORD = /[_\p{XID_Start}]\p{XID_Continue}*/uy;
const REST_OF_LINE = /[^\n-\r\x85\u2028\u2029]*/y;
const COMMENT_DELIMITER = /\/\*|\*\//g;
const UNICODE_BLANKS = "\x85\u200e\u200f\u2028\u2029";
const NO_LEXEME = new Lexeme("", Token.End, 0, undefined);

function isDigit(code: number): boolean {
  return code >= Char.Zero && code <= Char.Nine;
}

function isLetter(code: number): boolean {
  const lower = code | CASE_BIT;
  return (lower >= Char.LowerA && lower <= Char.LowerZ) || code === Char.Underscore;
}

function hashed(hash: number, code: number): number {
  return (hash * 113 + code) & 0x7f_ffff;
}

/** 0 past the end. Reading there would make V8 give up its fast code for the caller. */
function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

export function scan(text: string, base: number): TokenList {
  return new Scanner(text, base).scanAll();
}

/** Just past the block comment that starts at `start`, or -1 if it never ends. Such comments nest. */
export function endOfBlockComment(text: string, start: number): number {
  COMMENT_DELIMITER.lastIndex = start;
  for (let depth = 0; COMMENT_DELIMITER.test(text); ) {
    depth += text.charCodeAt(COMMENT_DELIMITER.lastIndex - 1) === Char.Star ? 1 : -1;
    if (depth === 0) return COMMENT_DELIMITER.lastIndex;
  }
  return -1;
}

class Scanner implements TokenList {
  readonly kinds: Token[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly lexemes: Lexeme[] = [];
  private readonly table: LexemeTable;
  /** Each `<` that may yet turn out to open a template list: its number, and then its `depth`. */
  private readonly pending: number[] = [];
  /** Of parentheses and brackets. */
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly base: number,
  ) {
    this.table = new LexemeTable(text.length);
  }

  scanAll(): TokenList {
    const { text } = this;
    for (let at = 0; at < text.length; ) {
      const code = text.charCodeAt(at);
      if (code === Char.Space || (code >= Char.Tab && code <= Char.CarriageReturn)) at++;
      else if (isLetter(code)) at = this.#word(at);
      else if (isDigit(code)) at = this.#number(at);
      else at = this.#punctuator(code, at);
    }
    this.#add(Token.End, text.length, 0);
    return this;
  }

  /** Each of these gives the offset to go on from. */
  #add(kind: Token, start: number, length: number, lexeme = NO_LEXEME): number {
    this.kinds.push(kind);
    this.starts.push(this.base + start);
    this.ends.push(this.base + start + length);
    this.lexemes.push(lexeme);
    return start + length;
  }

  #addLexeme(kind: Token, start: number, end: number, hash: number): number {
    const lexeme = this.table.find(this.text, start, end, hash, kind);
    return this.#add(lexeme.token, start, end - start, lexeme);
  }

  #word(start: number): number {
    const { text } = this;
    let hash = 0;
    let end = start;
    let code = text.charCodeAt(end);
    for (; isLetter(code) || isDigit(code); code = codeAt(text, ++end)) hash = hashed(hash, code);
    return code > Char.LastAscii ? this.#unicode(start) : this.#addLexeme(Token.Identifier, start, end, hash);
  }

  /** A word with letters outside ASCII, a blank of Unicode's, or a stray character. */
  #unicode(start: number): number {
    const { text } = this;
    if (UNICODE_BLANKS.includes(text[start])) return start + 1;
    UNICODE_WORD.lastIndex = start;
    const isWord = UNICODE_WORD.test(text);
    const end = isWord ? UNICODE_WORD.lastIndex : start + ((text.codePointAt(start) ?? 0) > 0xffff ? 2 : 1);
    let hash = 0;
    for (let at = start; at < end; at++) hash = hashed(hash, text.charCodeAt(at));
    return this.#addLexeme(isWord ? Token.Identifier : Token.Stray, start, end, hash);
  }

  /** Takes all that could be part of a number. The parser says whether it is one. */
  #number(start: number): number {
    const { text } = this;
    const exponent = (codeAt(text, start + 1) | CASE_BIT) === Char.LowerX ? Char.LowerP : Char.LowerE;
    let hash = 0;
    let end = start;
    for (let previous = 0; ; end++) {
      const code = codeAt(text, end);
      const isSign = (code === Char.Plus || code === Char.Minus) && (previous | CASE_BIT) === exponent;
      if (!(isDigit(code) || code === Char.Dot || isLetter(code) || isSign)) break;
      hash = hashed(hash, code);
      previous = code;
    }
    return this.#addLexeme(Token.Number, start, end, hash);
  }

  #punctuator(code: number, at: number): number {
    const next = codeAt(this.text, at + 1);
    switch (code) {
      case Char.LeftParen:
        return this.#open(Token.LeftParen, at);
      case Char.LeftBracket:
        return this.#open(Token.LeftBracket, at);
      case Char.RightParen:
        return this.#close(Token.RightParen, at);
      case Char.RightBracket:
        return this.#close(Token.RightBracket, at);
      case Char.Comma:
        return this.#add(Token.Comma, at, 1);
      case Char.Dot:
        return isDigit(next) ? this.#number(at) : this.#add(Token.Dot, at, 1);
      case Char.Semicolon:
        return this.#endExpression(Token.Semicolon, at, 1);
      case Char.Colon:
        return this.#endExpression(Token.Colon, at, 1);
      case Char.LeftBrace:
        return this.#endExpression(Token.LeftBrace, at, 1);
      case Char.RightBrace:
        return this.#add(Token.RightBrace, at, 1);
      case Char.At:
        return this.#add(Token.At, at, 1);
      case Char.Tilde:
        return this.#add(Token.Tilde, at, 1);
      case Char.Equal:
        return next === Char.Equal ? this.#add(Token.EqualEqual, at, 2) : this.#endExpression(Token.Equal, at, 1);
      case Char.Bang:
        return next === Char.Equal ? this.#add(Token.BangEqual, at, 2) : this.#add(Token.Bang, at, 1);
      case Char.Star:
        return this.#operator(Token.Star, at, 1);
      case Char.Percent:
        return this.#operator(Token.Percent, at, 1);
      case Char.Caret:
        return this.#operator(Token.Caret, at, 1);
      case Char.Plus:
        return next === code ? this.#add(Token.Increment, at, 2) : this.#operator(Token.Plus, at, 1);
      case Char.Minus:
        if (next === Char.Greater) return this.#add(Token.Arrow, at, 2);
        return next === code ? this.#add(Token.Decrement, at, 2) : this.#operator(Token.Minus, at, 1);
      case Char.Ampersand:
        return next === code
          ? this.#shortCircuit(Token.AmpersandAmpersand, at)
          : this.#operator(Token.Ampersand, at, 1);
      case Char.Bar:
        return next === code ? this.#shortCircuit(Token.BarBar, at) : this.#operator(Token.Bar, at, 1);
      case Char.Slash:
        return next === Char.Slash || next === Char.Star ? this.#comment(at, next) : this.#operator(Token.Slash, at, 1);
      case Char.Less:
        return this.#less(at, next);
      case Char.Greater:
        return this.#greater(at, next);
      default:
        return this.#unicode(at);
    }
  }

  #comment(start: number, second: number): number {
    const { text } = this;
    if (second === Char.Slash) {
      REST_OF_LINE.lastIndex = start;
      REST_OF_LINE.test(text);
      return REST_OF_LINE.lastIndex;
    }
    const end = endOfBlockComment(text, start);
    if (end >= 0) return end;
    this.#add(Token.OpenComment, start, 2);
    return text.length;
  }

  /** An operator, or the assignment that applies it. */
  #operator(kind: Token, at: number, length: number): number {
    if (codeAt(this.text, at + length) !== Char.Equal) return this.#add(kind, at, length);
    return this.#endExpression(kind + Token.StarEqual - Token.Star, at, length + 1);
  }

  #less(at: number, next: number): number {
    if (next === Char.Less) return this.#operator(Token.ShiftLeft, at, 2);
    if (next === Char.Equal) return this.#add(Token.LessEqual, at, 2);
    const { kinds } = this;
    const previous = kinds.length > 0 ? kinds[kinds.length - 1] : Token.End;
    if (previous === Token.Identifier || previous === Token.Var) this.pending.push(kinds.length, this.depth);
    return this.#add(Token.Less, at, 1);
  }

  #greater(at: number, next: number): number {
    const { pending } = this;
    if (pending.length > 0 && pending[pending.length - 1] === this.depth) {
      pending.pop();
      this.kinds[pending.pop() as number] = Token.TemplateStart;
      return this.#add(Token.TemplateEnd, at, 1);
    }
    if (next === Char.Greater) return this.#operator(Token.ShiftRight, at, 2);
    return next === Char.Equal ? this.#add(Token.GreaterEqual, at, 2) : this.#add(Token.Greater, at, 1);
  }

  #open(kind: Token, at: number): number {
    this.depth++;
    return this.#add(kind, at, 1);
  }

  #close(kind: Token, at: number): number {
    this.#dropPending(this.depth);
    if (this.depth > 0) this.depth--;
    return this.#add(kind, at, 1);
  }

  /** `a < b || c > d` is two comparisons. */
  #shortCircuit(kind: Token, at: number): number {
    this.#dropPending(this.depth);
    return this.#add(kind, at, 2);
  }

  /** For a token that no template list can hold. */
  #endExpression(kind: Token, at: number, length: number): number {
    this.depth = 0;
    this.#dropPending(0);
    return this.#add(kind, at, length);
  }

  #dropPending(leastDepth: number): void {
    const { pending } = this;
    while (pending.length > 0 && pending[pending.length - 1] >= leastDepth) {
      pending.pop();
      pending.pop();
    }
  }
}
