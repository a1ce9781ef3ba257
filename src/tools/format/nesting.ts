// Follows the brackets and statements of a file, to tell where a line must start and how far it is indented.

import type { Language } from "../../core/source/languages.ts";
import { HEADED } from "./roles.ts";
import { Kind, Role, type Token } from "./tokens.ts";

/** Past this, lines are indented no further, so that the result stays in proportion to the file. */
const DEEPEST_COLUMN = 160;
/** What is in a bracket is lined up after it, unless that is further than this from the indentation. */
const FURTHEST_ALIGNMENT = 60;

/** "members" are those of a struct of WGSL, which end in commas. */
type FrameKind = "block" | "members" | "bracket";

/** Frames and states never change, so that each branch of an `#if` can start from the same one. */
interface Frame {
  readonly kind: FrameKind;
  readonly closer: string;
  readonly indent: string;
  readonly closerIndent: string;
  /** A short block that was written on one line stays there. */
  readonly isInline: boolean;
  /** As it was outside. */
  readonly outer: State;
}

interface State {
  readonly frame: Frame | undefined;
  /** The last token of code. */
  readonly last: Token | undefined;
  /** The first word of the statement, or of that which is the body of another. Undefined between statements. */
  readonly head: string | undefined;
  /** The indentation of the line on which that statement began. */
  readonly anchor: string;
  /** The anchors of the `if`s that an `else` may yet follow. */
  readonly ifs: Anchors | undefined;
  /** Whether a `case` has come in this block. */
  readonly isUnderLabel: boolean;
  /** Of the statement that the last token closed a block of. */
  readonly closedHead: string | undefined;
  readonly templates: number;
}

interface Anchors {
  readonly anchor: string;
  readonly rest: Anchors | undefined;
}

/** Where a token has been put. */
export interface Place {
  readonly indent: string;
  /** Just after it. */
  readonly column: number;
}

const START: State = {
  frame: undefined,
  last: undefined,
  head: undefined,
  anchor: "",
  ifs: undefined,
  isUnderLabel: false,
  closedHead: undefined,
  templates: 0,
};

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const LABELS = new Set(["case", "default"]);
/** No declarator follows their blocks. */
const CONTROLS = new Set([...HEADED, "else", "do", "{"]);

export class Nesting {
  private state = START;
  /** At each `#if` that is open. */
  private readonly saved: State[] = [];

  /** `code` has neither comments nor directives, and the methods take indices in it. */
  constructor(
    private readonly code: readonly Token[],
    private readonly language: Language,
    private readonly step: string,
  ) {}

  /** Whether a line must start at the token. `lineHead` is the first on the present line. */
  mustBreakBefore(i: number, lineHead: string): boolean {
    const { frame, last, closedHead, templates } = this.state;
    const { text, keepsGap, kind } = this.code[i];
    if (last === undefined || keepsGap || kind === Kind.Foreign || last.kind === Kind.Foreign) return false;
    if (frame?.isInline || frame?.kind === "bracket") return false;
    if (text === "}") return frame !== undefined;
    if (frame?.kind === "members" && last.text === ",") return templates === 0;
    if (last.text === ";") return text !== ";" && !(LABELS.has(lineHead) && this.#isShortCase(i));
    if (last.text !== "}") return last.text === "{";
    if (closedHead === undefined) return false;
    if (text === "else" || text === ";" || (text === "while" && closedHead === "do")) return false;
    const isDeclarator = kind === Kind.Word && /^[;,[=:]$/.test(this.code[i + 1]?.text ?? "");
    return this.language === "wgsl" || CONTROLS.has(closedHead) || !isDeclarator;
  }

  /** For a line that starts with the token, or with a comment before it. */
  indentBefore(i: number, isComment: boolean): string {
    const { frame, last, head, anchor, ifs, isUnderLabel } = this.state;
    const { text = "", role = Role.Other }: Partial<Token> = this.code[i] ?? {};
    const inner = frame?.indent ?? "";
    if (text === frame?.closer && !isComment) return frame.closerIndent;
    if (frame?.kind === "bracket") return inner;
    if (this.#awaitsBody()) return text === "{" ? anchor : this.#deeper(anchor);
    if (head === undefined) {
      if (text === "else" && ifs !== undefined) return ifs.anchor;
      const isLabelsBlock = text === "{" && last?.role === Role.Label;
      return isUnderLabel && !LABELS.has(text) && !isLabelsBlock ? this.#deeper(inner) : inner;
    }
    // Neither an attribute nor a macro that stands for a statement ends in a semicolon, so only an operator carries on.
    const isCarried = last?.role === Role.Binary || last?.text === "," || last?.text === "return";
    const carriesOn = role === Role.Binary || role === Role.Ambiguous || text === "." || text === ";";
    return text !== "{" && (isCarried || carriesOn) ? this.#deeper(anchor) : anchor;
  }

  /** `endsLine` is true if no more code follows it on its line. */
  pass(i: number, place: Place, endsLine: boolean): void {
    const token = this.code[i];
    const { text, role } = token;
    let state = this.#isInStatements() ? this.#entered(text, place.indent) : this.state;
    if (Object.hasOwn(CLOSERS, text)) state = this.#opened(state, i, place, endsLine);
    else if (token.kind === Kind.Punctuator && ")]}".includes(text)) state = closed(state, text);
    else if (role === Role.TemplateOpener) state = { ...state, templates: state.templates + 1 };
    else if (role === Role.TemplateCloser) state = { ...state, templates: state.templates - text.lastIndexOf(">") - 1 };
    else if (this.#endsStatement(token)) state = { ...state, head: undefined, templates: 0 };
    this.state = { ...state, last: token };
  }

  passDirective(text: string): void {
    const name = /^#\s*(if|el|endif)/.exec(text)?.[1];
    if (name === "if") this.saved.push(this.state);
    else if (name === "el") this.state = this.saved.at(-1) ?? this.state;
    else if (name === "endif") this.saved.pop();
  }

  #isInStatements(): boolean {
    return this.state.frame?.kind !== "bracket";
  }

  #awaitsBody(): boolean {
    const { last } = this.state;
    return last?.role === Role.HeadCloser || last?.text === "else" || last?.text === "do";
  }

  #endsStatement({ text, role }: Token): boolean {
    const { frame, templates } = this.state;
    if (frame?.kind === "members") return text === "," && templates === 0;
    return this.#isInStatements() && (text === ";" || (role === Role.Label && this.language !== "wgsl"));
  }

  /** As in `case 1: x = 2; break;`. */
  #isShortCase(i: number): boolean {
    return this.code[i].text === "break" && this.state.isUnderLabel;
  }

  /** The state once a token has come among statements, where it may begin one. */
  #entered(text: string, indent: string): State {
    const { state } = this;
    const isBody = this.#awaitsBody();
    const isControl = CONTROLS.has(text) && text !== "{";
    if (isBody ? text === "{" : state.head !== undefined && !isControl) return state;
    let ifs = isBody ? state.ifs : text === "else" ? state.ifs?.rest : state.head === undefined ? undefined : state.ifs;
    if (text === "if") ifs = { anchor: indent, rest: ifs };
    const isUnderLabel = state.isUnderLabel || (LABELS.has(text) && this.language !== "wgsl");
    return { ...state, head: text, anchor: indent, ifs, isUnderLabel };
  }

  #opened(outer: State, i: number, { indent, column }: Place, endsLine: boolean): State {
    const { code } = this;
    const { text, role } = code[i];
    const closer = CLOSERS[text];
    if (text === "{" && role !== Role.ListOpener) {
      const closerIndent = this.#isInStatements() ? outer.anchor : indent;
      const kind = this.language === "wgsl" && outer.head === "struct" ? "members" : "block";
      const isInline = this.#isShortBlock(i, kind === "members" ? "," : ";");
      return { ...START, frame: { kind, closer, indent: this.#deeper(closerIndent), closerIndent, isInline, outer } };
    }
    const isAligned = !endsLine && column - indent.length <= FURTHEST_ALIGNMENT && column < DEEPEST_COLUMN;
    const inner = isAligned ? indent.padEnd(column + (text === "{" ? 1 : 0)) : this.#deeper(indent);
    return {
      ...START,
      frame: { kind: "bracket", closer, indent: inner, closerIndent: indent, isInline: false, outer },
    };
  }

  /** Whether it was written on one line, and has no block in it and one statement at most. */
  #isShortBlock(opener: number, separator: string): boolean {
    const { code } = this;
    let templates = 0;
    for (let i = opener + 1; i < code.length && code[i].breaks === 0 && code[i].text !== "{"; i++) {
      const { text, role } = code[i];
      if (text === "}") return true;
      if (role === Role.TemplateOpener) templates++;
      else if (role === Role.TemplateCloser) templates -= text.lastIndexOf(">") + 1;
      else if (text === separator && templates === 0 && code[i + 1]?.text !== "}") break;
    }
    return false;
  }

  #deeper(indent: string): string {
    return indent.length < DEEPEST_COLUMN ? indent + this.step : indent;
  }
}

/** A brace also closes the brackets that were left open within it. Any other stray closer is passed over. */
function closed(state: State, closer: string): State {
  let { frame } = state;
  while (closer === "}" && frame !== undefined && frame.closer !== closer) frame = frame.outer.frame;
  if (frame?.closer !== closer) return closer === "}" ? START : state;
  const { outer } = frame;
  return frame.kind === "bracket"
    ? { ...outer, closedHead: undefined }
    : { ...outer, head: undefined, closedHead: outer.head ?? "{" };
}
