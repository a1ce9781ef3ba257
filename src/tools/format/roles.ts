// Tells what each token does from its neighbours. Code that is full of macros cannot be parsed, and a wrong guess here
// costs only a space.

import type { Language } from "../../core/source/languages.ts";
import { Kind, Role, type Token } from "./tokens.ts";

/** Their parentheses are followed by a statement. */
export const HEADED = new Set(["if", "for", "while", "switch"]);
const KEYWORDS = new Set([...HEADED, "else", "do", "return", "case", "const_assert"]);
/** Outside WGSL, these start a template list however they are spaced. */
const GENERIC_WORD = /^(template|vector|matrix|[fiu]?coop(mat|vec)\w*|(RW)?Texture\w+|\w+(Buffer|Stream|Patch))$/;
const ENDS_TEMPLATES = new Set([";", "{", "}", "?", "&&", "||", "^^", "==", "!="]);
const NUMERIC_TYPE = /^(bool|u?int|half|float|double|min1\d\w+)[\dx]*(_t\d?)?$/;
const STRINGIZING_MACRO = /^#[ \t]*define[ \t]+(\w+)\([^#]*[^#]#[^#]/;

/** A bracket that is open, or the file. */
interface Group {
  readonly opener: number;
  readonly closerRole: Role;
  /** Its text is made into a string, or is in another language. */
  readonly keepsGaps: boolean;
  /** Each waits for its colon. */
  questions: number;
  isInLabel: boolean;
  isInEnumeration: boolean;
}

export function assignRoles(tokens: readonly Token[], language: Language): void {
  const code = tokens.filter(({ kind }) => kind !== Kind.Comment && kind !== Kind.Directive);
  const stringizers = tokens.flatMap(({ text }) => STRINGIZING_MACRO.exec(text)?.[1] ?? []);
  markTemplates(code, language);
  new Reader(code, language, new Set([...stringizers, "spirv_asm"])).read();
}

/** As WGSL's specification finds them: a `<` after a name, and a `>` that closes it within the same expression. */
function markTemplates(code: readonly Token[], language: Language): void {
  let pending: { readonly token: Token; readonly depth: number }[] = [];
  let depth = 0;
  code.forEach((token, i) => {
    const { text, gap, breaks } = token;
    const before: Token | undefined = code[i - 1];
    if (text === "<" && before?.kind === Kind.Word) {
      const mayOpen =
        language === "wgsl" || GENERIC_WORD.test(before.text) || (language !== "glsl" && gap === "" && breaks === 0);
      if (mayOpen) pending.push({ token, depth });
    } else if (text[0] === ">" && code[i + 1]?.kind !== Kind.Literal) {
      for (let at = 0; text[at] === ">" && pending.at(-1)?.depth === depth; at++) {
        pending[pending.length - 1].token.role = Role.TemplateOpener;
        pending.pop();
        token.role = Role.TemplateCloser;
      }
    } else if (text === "(" || text === "[") {
      depth++;
    } else if (text === ")" || text === "]") {
      while (pending.at(-1)?.depth === depth) pending.pop();
      depth--;
    } else if (ENDS_TEMPLATES.has(text) || (language === "wgsl" && (text === "=" || text === ":"))) {
      pending = [];
    }
  });
}

class Reader {
  private readonly outer: Group[] = [];
  private group = newGroup(-1, Role.Other, false);

  constructor(
    private readonly code: readonly Token[],
    private readonly language: Language,
    /** The words after which a bracket keeps its gaps. */
    private readonly quoters: ReadonlySet<string>,
  ) {}

  read(): void {
    this.code.forEach((token, i) => {
      token.keepsGap = this.group.keepsGaps;
      if (token.role === Role.Other) token.role = this.#roleOf(token, i);
    });
  }

  #roleOf({ kind, text }: Token, i: number): Role {
    const { code, group, language } = this;
    if (kind === Kind.Word) {
      if (text === "case" || text === "default") group.isInLabel = true;
      if (text === "enum") group.isInEnumeration = true;
      return KEYWORDS.has(text) ? Role.Keyword : Role.Operand;
    }
    if (kind !== Kind.Punctuator) return Role.Operand;
    if (code[i - 1]?.text === "operator" && !"([])".includes(text)) return Role.Ambiguous;
    const followsOperand = endsOperand(code[i - 1]);
    switch (text) {
      case "(":
      case "[":
      case "{":
        return this.#open(i);
      case ")":
      case "]":
      case "}":
        return this.#close(i);
      case ";":
        group.questions = 0;
        group.isInLabel = group.isInEnumeration = false;
        return Role.Other;
      case ",":
      case ".":
      case "::":
        return Role.Other;
      case "?":
        group.questions++;
        return Role.Binary;
      case ":":
        return this.#colonRole();
      case "@":
      case "!":
      case "~":
        return Role.Prefix;
      case "++":
      case "--":
        return followsOperand ? Role.Postfix : Role.Prefix;
      case "->":
        return language === "wgsl" ? Role.Binary : Role.Ambiguous;
      case "*":
      case "&":
        if (followsOperand && language === "slang" && this.#mayMakePointer(i)) return Role.Ambiguous;
        return followsOperand ? Role.Binary : Role.Prefix;
      case "+":
      case "-":
        return followsOperand ? Role.Binary : Role.Prefix;
      default:
        return Role.Binary;
    }
  }

  #colonRole(): Role {
    const { group, language } = this;
    if (group.questions > 0) {
      group.questions--;
      return Role.Binary;
    }
    const isLabel = group.isInLabel || language === "wgsl";
    group.isInLabel = false;
    // Slang has both `float4 color : COLOR` and `let x: int`.
    return isLabel ? Role.Label : language === "slang" ? Role.Ambiguous : Role.Binary;
  }

  /** As in `Node* next` and `(Node*)p`. */
  #mayMakePointer(i: number): boolean {
    const next: Token | undefined = this.code[i + 1];
    if (next === undefined || /^[)\]>,;*]/.test(next.text)) return true;
    return next.breaks === 0 && this.code[i].breaks === 0 && (this.code[i].gap === "") !== (next.gap === "");
  }

  #open(i: number): Role {
    const { code, group } = this;
    const { text } = code[i];
    const before: Token | undefined = code[i - 1];
    let closerRole = Role.Operand;
    if (text === "{") {
      const isValue = /^([=(]|return)$/.test(before?.text ?? "") || group.closerRole === Role.ListCloser;
      const isList = this.language !== "wgsl" && (isValue || before?.text === "," || group.isInEnumeration);
      closerRole = isList ? Role.ListCloser : Role.Other;
      group.isInLabel = group.isInEnumeration = false;
    } else if (text === "[") {
      if (!endsOperand(before) || code[i + 1]?.text === "[") closerRole = Role.AttributeCloser;
    } else if (HEADED.has(before?.text ?? "") && this.language !== "wgsl") {
      closerRole = Role.HeadCloser;
    }
    this.outer.push(group);
    this.group = newGroup(i, closerRole, group.keepsGaps || this.quoters.has(before?.text ?? ""));
    return closerRole === Role.ListCloser ? Role.ListOpener : Role.Other;
  }

  #close(i: number): Role {
    const { opener, closerRole } = this.group;
    this.group = this.outer.pop() ?? this.group;
    return closerRole === Role.Operand && this.#isCast(opener, i) ? Role.CastCloser : closerRole;
  }

  #isCast(opener: number, closer: number): boolean {
    const { code, language } = this;
    const next: Token | undefined = code[closer + 1];
    if (language === "glsl" || language === "wgsl" || next === undefined) return false;
    if (code[opener].text !== "(" || endsOperand(code[opener - 1]) || code[opener + 1].kind !== Kind.Word) return false;
    if (next.kind === Kind.Word || next.kind === Kind.Literal) return true;
    return /^(?:[-+(]|\+\+|--)$/.test(next.text) && closer === opener + 2 && NUMERIC_TYPE.test(code[opener + 1].text);
  }
}

export function endsOperand(token: Token | undefined): boolean {
  const role = token?.role;
  return role === Role.Operand || role === Role.Postfix || role === Role.ListCloser || isPlainCloser(token);
}

/** `>=` also closes a template list, in `var a: vec2<f32>= b`. */
function isPlainCloser(token: Token | undefined): boolean {
  return token?.role === Role.TemplateCloser && token.text.endsWith(">");
}

function newGroup(opener: number, closerRole: Role, keepsGaps: boolean): Group {
  return { opener, closerRole, keepsGaps, questions: 0, isInLabel: false, isInEnumeration: false };
}
