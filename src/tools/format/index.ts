// The formatter. It changes only the blanks between tokens: it adds line breaks, and joins no lines.

import { sourceText } from "../../core/source/decode.ts";
import type { Language } from "../../core/source/languages.ts";
import { Nesting } from "./nesting.ts";
import { assignRoles } from "./roles.ts";
import { gapBetween } from "./spacing.ts";
import { Kind, type Token, takesIn, tokensOf } from "./tokens.ts";

export interface FormatOptions {
  readonly language: Language;
  /** For one level: spaces or a tab. */
  readonly indent: string;
}

interface Line {
  readonly indent: string;
  /** The text of its first token. */
  readonly head: string;
  text: string;
  hasCode: boolean;
  /** That which ends a line of code. */
  comment: string;
}

const BYTE_ORDER_MARK = "\uFEFF";
/** A comment is not moved further than this to stand under the others. */
const FURTHEST_COMMENT = 100;

export function format(source: string, { language, indent }: FormatOptions): string {
  const text = sourceText(source);
  const mark = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const padding = source.slice(mark.length + text.length);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  const tokens = tokensOf(text, language);
  assignRoles(tokens, language);
  // Otherwise the value of `__LINE__` would change.
  const lines = new Printer(tokens, language, indent, text.includes("__LINE__")).print();
  const body = withComments(lines).join(lineEnd);
  // After a backslash, or in a comment that is never closed, a line break would be a part of the last token.
  const isEnded = body === "" || takesIn(tokens[tokens.length - 1], lineEnd, language) || /[\r\n]$/.test(body);
  return mark + body + (isEnded ? "" : lineEnd) + padding;
}

class Printer {
  private readonly lines: Line[] = [];
  private readonly nesting: Nesting;
  private line = newLine("", "");
  /** How many tokens of code have been put. */
  private done = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly language: Language,
    step: string,
    private readonly keepsLines: boolean,
  ) {
    this.nesting = new Nesting(tokens.filter(isCode), language, step);
  }

  print(): Line[] {
    const { tokens, nesting } = this;
    tokens.forEach((token, i) => {
      const breaks = this.#breaksBefore(i);
      if (breaks > 0 || i === 0) this.#startLine(token, i === 0 ? breaks : breaks - 1);
      else this.#continueLine(i);
      if (token.kind === Kind.Directive) nesting.passDirective(token.text);
      if (!isCode(token)) return;
      const { indent, text } = this.line;
      this.line.hasCode = true;
      const endsLine = (tokens[i + 1]?.breaks ?? 1) > 0 || this.#endsLineAsComment(i + 1);
      nesting.pass(this.done++, { indent, column: indent.length + text.length }, endsLine);
    });
    return this.lines;
  }

  #breaksBefore(i: number): number {
    const { tokens, done, line } = this;
    const { breaks, text, kind } = tokens[i];
    const before: Token | undefined = tokens[i - 1];
    if (this.keepsLines) return breaks;
    if (before === undefined) return 0;
    if (breaks > 0) return before.text === "{" || text === "}" ? 1 : Math.min(breaks, 2);
    // A comment goes with the statement that follows it on its line.
    const next: Token | undefined = tokens[i + 1];
    const leads = kind === Kind.Comment && next?.breaks === 0 && isCode(next) && next.text !== "}";
    const mayBreak = line.hasCode && (leads || isCode(tokens[i]));
    return mayBreak && this.nesting.mustBreakBefore(done, line.head) ? 1 : 0;
  }

  #startLine(token: Token, blanks: number): void {
    for (let i = 0; i < blanks; i++) this.lines.push(newLine("", ""));
    const isComment = token.kind === Kind.Comment;
    const isFixed = token.kind === Kind.Directive || (isComment && isDrawnOverLines(token.text));
    const indent = isFixed || (token.keepsGap && token.text !== "}") ? token.gap : undefined;
    this.line = newLine(indent ?? this.nesting.indentBefore(this.done, isComment), token.text);
    this.line.text = textOf(token, this.line.indent);
    this.lines.push(this.line);
  }

  #continueLine(i: number): void {
    const { tokens, line } = this;
    const [before, token] = [tokens[i - 1], tokens[i]];
    const text = textOf(token, undefined);
    const isBesideCode = isCode(before) && before.kind !== Kind.Foreign && !/[\r\n]/.test(text);
    const isTrailing = token.kind === Kind.Comment && (i + 1 === tokens.length || this.#breaksBefore(i + 1) > 0);
    if (isTrailing && isBesideCode) line.comment = text;
    else line.text += gapBetween(before, token, tokens[i + 1], this.language) + text;
  }

  /** Whether the token is a comment, and the last on its line. */
  #endsLineAsComment(i: number): boolean {
    return this.tokens[i].kind === Kind.Comment && (this.tokens[i + 1]?.breaks ?? 1) > 0;
  }
}

/** The comments that end neighbouring lines start in one column. */
function withComments(lines: readonly Line[]): string[] {
  const texts = lines.map(({ indent, text }) => indent + text);
  for (let first = 0, end = 0; first < lines.length; first = Math.max(end, first + 1)) {
    let column = 0;
    for (end = first; lines[end]?.comment && lines[end].indent === lines[first].indent; end++) {
      if (texts[end].length <= FURTHEST_COMMENT) column = Math.max(column, texts[end].length);
    }
    for (let i = first; i < end; i++) texts[i] = `${texts[i].padEnd(column)} ${lines[i].comment}`;
  }
  return texts;
}

/** `indent` is given if the token starts its line. */
function textOf({ kind, text }: Token, indent: string | undefined): string {
  if (kind !== Kind.Comment && kind !== Kind.Directive) return text;
  if (indent !== undefined && kind === Kind.Comment && isStarred(text))
    return text.replace(/([\r\n])[ \t]*\*/g, `$1${indent} *`);
  // A backslash at the very end would continue the line.
  const trimmed = text.trimEnd();
  return trimmed.endsWith("\\") || /[^ \t]/.test(text.slice(trimmed.length)) ? text : trimmed;
}

/** Each further line starts with a star, so the comment can be moved as a whole. */
function isStarred(comment: string): boolean {
  return comment[1] === "*" && !/(?:\n|\r(?!\n))(?![ \t]*\*)/.test(comment);
}

/** Its first line cannot be moved without the others. */
function isDrawnOverLines(comment: string): boolean {
  return /[\r\n]/.test(comment) && !isStarred(comment);
}

function isCode({ kind }: Token): boolean {
  return kind !== Kind.Comment && kind !== Kind.Directive;
}

function newLine(indent: string, head: string): Line {
  return { indent, head, text: "", hasCode: false, comment: "" };
}
