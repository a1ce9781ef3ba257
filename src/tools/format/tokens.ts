// Cuts a file into tokens for the formatter. None is finer than the language's own, so a space may go between any two.

import type { Language } from "../../core/source/languages.ts";

export enum Kind {
  Word,
  /** A number or a string. */
  Literal,
  Punctuator,
  Comment,
  /** With its continued lines. */
  Directive,
  /** What the formatter knows nothing of, and so leaves as close to its neighbours as it is. */
  Foreign,
}

/** What a token does, where its text alone does not say. */
export enum Role {
  Other,
  /** A name or a literal, or what closes or follows one: an operator after it has two operands. */
  Operand,
  Keyword,
  Prefix,
  Postfix,
  Binary,
  TemplateOpener,
  TemplateCloser,
  /** The colon after `case 1`, or in WGSL that before a type. */
  Label,
  /** The parenthesis that ends the head of an `if` or a loop. */
  HeadCloser,
  CastCloser,
  AttributeCloser,
  /** The braces of an initializer or of an enumeration. */
  ListOpener,
  ListCloser,
  /** It could be read in two ways, so it has a space where the author gave it one. */
  Ambiguous,
}

export interface Token {
  readonly kind: Kind;
  readonly text: string;
  /** The line breaks before it. */
  readonly breaks: number;
  /** The blanks before it on its line. */
  readonly gap: string;
  role: Role;
  /** The blanks before it are not to change. */
  keepsGap: boolean;
}

const BLANK = /[ \t\r\n]*/y;
const LINE_BREAK = /\r\n?|\n/g;
const LINE_COMMENT = /\/\/(?:\\\r\n|\\[\r\n]|[^\r\n])*/y;
const PLAIN_LINE_COMMENT = /\/\/[^\r\n]*/y;
const COMMENT_END = /\*\//g;
const COMMENT_MARK = /\/\*|\*\//g;
const DIRECTIVE_PART = /\\\r\n|\\[\r\n]|"(?:\\.|[^"\\\r\n])*"|[^\r\n"\\/]+|[^\r\n]/y;
const CONDITIONAL = /^[ \t]*#[ \t]*(if|el|endif)/gm;
const SWITCH_OFF = /^\/[/*]\s*(?:clang-)?format off\b/;
const SWITCH_ON = /\/\/\s*(?:clang-)?format on\b[^\r\n]*|\/\*\s*(?:clang-)?format on\s*\*\//g;

/** In the order in which they are tried. */
const PATTERNS: readonly (readonly [Kind, RegExp])[] = [
  [Kind.Literal, /R"([^\s()]{0,16})\([\s\S]*?(?:\)\1"|$)|"(?:\\\r\n|\\[\s\S]|[^"\\\r\n])*"|'(?:\\.\w*|[^'\\\r\n])'/y],
  [Kind.Literal, /\.?\d(?:[eEpP][+-]|#INF|[\w.])*/y],
  [Kind.Word, /[\w\u0080-\uffff]+/y],
  [Kind.Foreign, /\.\.+|"[^\r\n]*|\\[ \t]*(?:\r\n?|\n)/y],
  [Kind.Punctuator, /(?:<<|>>|[-+*/%&|^!=<>])=|\+\+|--|&&|\|\||\^\^|<<|>>|->|=>|::|[-+*/%&|^!~=<>?:;,.@()[\]{}]/y],
  [Kind.Foreign, /#+|[\s\S]/y],
];

export function tokensOf(text: string, language: Language): Token[] {
  const tokens: Token[] = [];
  let startsLine = true;
  for (let at = 0; ; ) {
    const start = endOfMatch(BLANK, text, at);
    if (start === text.length) return tokens;
    const blank = text.slice(at, start);
    const breaks = blank.match(LINE_BREAK)?.length ?? 0;
    const gap = blank.slice(Math.max(blank.lastIndexOf("\n"), blank.lastIndexOf("\r")) + 1);
    startsLine ||= breaks > 0;
    const [kind, end] = scan(text, start, language, startsLine);
    tokens.push({ kind, text: text.slice(start, end), breaks, gap, role: Role.Other, keepsGap: false });
    startsLine &&= kind === Kind.Comment;
    at = end;
  }
}

/** Whether a token would be read as a longer one, if that text came straight after it. */
export function takesIn({ kind, text }: Token, next: string, language: Language): boolean {
  return scan(text + next, 0, language, kind === Kind.Directive)[1] !== text.length;
}

function scan(text: string, start: number, language: Language, startsLine: boolean): [Kind, end: number] {
  const commentEnd = endOfComment(text, start, language);
  if (commentEnd > start) {
    const isOff = SWITCH_OFF.test(text.slice(start, commentEnd));
    return [Kind.Comment, isOff ? endOfMatch(SWITCH_ON, text, commentEnd, text.length) : commentEnd];
  }
  if (startsLine && text[start] === "#") return [Kind.Directive, endOfDirective(text, start, language)];
  for (const [kind, pattern] of PATTERNS) {
    const end = endOfMatch(pattern, text, start);
    if (end > start) return [kind, end];
  }
  return [Kind.Foreign, text.length];
}

/** `start`, if no comment starts there. */
function endOfComment(text: string, start: number, language: Language): number {
  if (!text.startsWith("/*", start))
    return endOfMatch(language === "wgsl" ? PLAIN_LINE_COMMENT : LINE_COMMENT, text, start);
  if (language !== "wgsl") return endOfMatch(COMMENT_END, text, start + 2, text.length);
  let end = start + 2;
  for (let depth = 1; depth > 0 && end < text.length; depth += text[end - 1] === "*" ? 1 : -1) {
    end = endOfMatch(COMMENT_MARK, text, end, text.length);
  }
  return end;
}

/** What `#if 0` leaves out may be prose, and counts as a part of it. */
function endOfDirective(text: string, start: number, language: Language): number {
  let end = start;
  for (let last = -1; end > last; ) {
    last = end;
    end = endOfComment(text, last, language);
    if (end === last) end = endOfMatch(DIRECTIVE_PART, text, last);
  }
  if (!/^#[ \t]*if[ \t]+0[ \t]*(\/\/.*)?$/.test(text.slice(start, end))) return end;
  CONDITIONAL.lastIndex = end;
  for (let depth = 0, found = CONDITIONAL.exec(text); found !== null; found = CONDITIONAL.exec(text)) {
    if (found[1] === "if") depth++;
    else if (depth === 0) return found.index - (text.startsWith("\r\n", found.index - 2) ? 2 : 1);
    else if (found[1] === "endif") depth--;
  }
  return text.length;
}

function endOfMatch(pattern: RegExp, text: string, start: number, otherwise = start): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : otherwise;
}
