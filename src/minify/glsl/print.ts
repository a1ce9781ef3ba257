// Writes tokens with the least that keeps them apart.

import { shortestFloat } from "../numbers.ts";
import { isDirective, macroBody, macroName, nesting, type Token } from "./tokens.ts";

/** Two symbols that would be read as one, or as the start of a comment. */
const JOINS = /^(?:\+\+|--|&&|\|\||\^\^|<<|>>|##|\/[/*]|[-+*/%&|^<>=!]=)$/;

export function print(tokens: readonly Token[]): string {
  const macros = new Set(tokens.filter((token) => isDirective(token, "define")).map(macroName));
  const lines: string[] = [];
  let start = 0;
  for (let i = 0; i <= tokens.length; i++) {
    if (i < tokens.length && tokens[i].kind !== "directive") continue;
    if (i > start) lines.push(printCode(tokens.slice(start, i), macros));
    if (i < tokens.length) lines.push(printDirective(tokens[i], macros));
    start = i + 1;
  }
  // Whatever a host joins to the text must not become a part of a directive.
  return (
    (isMidLineDirective(tokens[0]) ? "\n" : "") + lines.join("\n") + (tokens.at(-1)?.kind === "directive" ? "\n" : "")
  );
}

function isMidLineDirective(first: Token | undefined): boolean {
  return first?.kind === "directive" && first.text !== "version";
}

function printDirective(directive: Token, macros: ReadonlySet<string>): string {
  const { text, operands, parameterTokens } = directive;
  if (text !== "define") {
    const rest = printCode(operands, macros);
    return `#${text}${/^\w/.test(rest) ? " " : ""}${rest}`;
  }
  const head = printCode(operands.slice(0, 1 + parameterTokens), macros);
  return `#define ${head} ${printCode(macroBody(directive), macros)}`.trimEnd();
}

function printCode(tokens: readonly Token[], macros: ReadonlySet<string>): string {
  let [code, last] = ["", ""];
  /** For each open bracket, whether it begins the arguments of a vector or matrix of floats. */
  const constructs: boolean[] = [];
  for (const [i, token] of tokens.entries()) {
    if (nesting(token) > 0)
      constructs.push(token.text === "(" && /^(?:vec[234]|mat[234](?:x[234])?)$/.test(last) && !macros.has(last));
    else if (nesting(token) < 0) constructs.pop();
    let text = token.kind === "number" ? shortestFloat(token.text) : token.text;
    // The constructor converts a whole argument.
    const isArgument = constructs.at(-1) && /^[(,]$/.test(last) && /^[),]$/.test(tokens[i + 1]?.text);
    if (isArgument && /^\d{1,3}\.$/.test(text)) text = text.slice(0, -1);
    code += (i > 0 && needsSpace(tokens[i - 1], last, token, text, macros) ? " " : "") + text;
    last = text;
  }
  return code;
}

function needsSpace(before: Token, left: string, after: Token, right: string, macros: ReadonlySet<string>): boolean {
  if (before.kind === "number") return /^[\w.]/.test(right) || (/e$/i.test(left) && /^[+-]/.test(right));
  if (before.kind === "word") return /^\w/.test(right);
  // Some drivers expand a macro as text, and would read `-` and `-1` as `--1`.
  if (/^[+-]$/.test(left) && macros.has(right)) return true;
  return (left === "." && after.kind === "number") || JOINS.test(left.slice(-1) + right[0]);
}
