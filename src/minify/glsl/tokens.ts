// GLSL as tokens with its directives still in place, since the driver or an engine may decide the conditionals.

export interface Token {
  readonly kind: "word" | "number" | "symbol" | "directive";
  /** For a directive, its name. */
  text: string;
  /** Those of `#define`, `#undef` and the conditionals. Any other directive has one symbol: the rest of its line. */
  readonly operands: Token[];
  /** For `#define`: how many operands the macro's parameters take, with their parentheses. They follow its name. */
  readonly parameterTokens: number;
}

const COMMENT_OR_FILE = /(#[ \t]*(?:include|line)\b[^"\n/]*"[^"\n]*")|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;
const TOKEN =
  /([A-Za-z_]\w*)|(0x\w+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\w*)|"[^"\n]*"|##|\+\+|--|&&|\|\||\^\^|(?:<<|>>|[-+*/%&|^<>=!])=?|\S/gi;
const TOKENIZED = /^(?:define|undef|if|ifdef|ifndef|elif|else|endif)$/;
const NONE: Token[] = [];

export function tokenize(source: string): Token[] {
  const text = source
    .replace(/\r\n?/g, "\n")
    .replaceAll("\\\n", "")
    .replace(COMMENT_OR_FILE, (_, kept?: string) => kept ?? " ");
  return text.split("\n").flatMap((line) => {
    const [, name, rest] = /^\s*#\s*(\w*)(.*)/.exec(line) ?? [];
    return name === undefined ? tokensOf(line) : name === "" ? [] : directive(name, rest);
  });
}

function tokensOf(line: string): Token[] {
  return Array.from(line.matchAll(TOKEN), ([text, word, number]) =>
    plain(word ? "word" : number ? "number" : "symbol", text),
  );
}

function directive(name: string, rest: string): Token {
  const operands = TOKENIZED.test(name) ? tokensOf(rest) : [plain("symbol", rest.trimEnd().replace(/^\s+/, " "))];
  const hasParameters = name === "define" && /^\s*\w+\(/.test(rest);
  const parameterTokens = hasParameters
    ? Math.max(
        operands.findIndex(({ text }) => text === ")"),
        0,
      )
    : 0;
  return { kind: "directive", text: name, operands, parameterTokens };
}

function plain(kind: Token["kind"], text: string): Token {
  return { kind, text, operands: NONE, parameterTokens: 0 };
}

export function isDirective(token: Token, ...names: string[]): boolean {
  return token.kind === "directive" && names.includes(token.text);
}

export function opensConditional(token: Token): boolean {
  return isDirective(token, "if", "ifdef", "ifndef");
}

export function macroName(definition: Token): string {
  return definition.operands.at(0)?.text ?? "";
}

export function macroBody({ operands, parameterTokens }: Token): Token[] {
  return operands.slice(1 + parameterTokens);
}

/** Those in directives too. */
export function wordsOf(tokens: readonly Token[]): Token[] {
  return tokens
    .flatMap((token) => (token.kind === "directive" ? token.operands : token))
    .filter(({ kind }) => kind === "word");
}

/** 1 for an opening bracket of any kind, and -1 for a closing one. */
export function nesting({ kind, text }: Token): number {
  return kind !== "symbol" ? 0 : "([{".includes(text) ? 1 : ")]}".includes(text) ? -1 : 0;
}
