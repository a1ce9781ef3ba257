// Finds the names that are a function's own.

import { afterType, declaratorEnd, laterDeclarators, type Outline } from "./outline.ts";
import { isDirective, nesting, opensConditional, type Token } from "./tokens.ts";

export interface Locals {
  /** Its parameters and variables. */
  readonly declared: ReadonlySet<string>;
  /** The names that it also uses where none of those is sure to be in scope. */
  readonly free: ReadonlySet<string>;
}

/** A declaration in a conditional counts only within its branch: outside, the name may mean something else. */
export function localsOf(tokens: readonly Token[], { isType }: Outline): Locals {
  const [declared, free] = [new Set<string>(), new Set<string>()];
  /** By name, how many of its declarations are in scope. */
  const visible = new Map<string, number>();
  const scopes: { readonly names: string[]; readonly end: number }[] = [];
  /** The declared names that have not been met yet, and those whose scope begins at an index. */
  const [declarators, beginning] = [new Set<number>(), new Map<number, string>()];
  const ends = scopeEnds(tokens);
  const body = tokens.findIndex(({ text }) => text === "{");

  for (const [i, token] of tokens.entries()) {
    while (scopes.length > 0 && scopes[scopes.length - 1].end <= i) {
      for (const name of scopes.pop()?.names ?? []) visible.set(name, (visible.get(name) ?? 1) - 1);
    }
    const begun = beginning.get(i);
    if (begun !== undefined && scopes.length > 0) {
      scopes[scopes.length - 1].names.push(begun);
      visible.set(begun, (visible.get(begun) ?? 0) + 1);
    }
    const end = ends.get(i);
    if (end !== undefined) scopes.push({ names: [], end });
    if (token.kind !== "word" || tokens[i - 1]?.text === ".") continue;
    if (declarators.has(i)) {
      declared.add(token.text);
      beginning.set(declaratorEnd(tokens, i), token.text);
      continue;
    }
    if (!visible.get(token.text)) free.add(token.text);
    const name = isType(token.text) ? afterType(tokens, i) : -1;
    if (tokens[name]?.kind !== "word" || tokens[name + 1]?.text === "(") continue;
    for (const at of i < body || body < 0 ? [name] : [name, ...laterDeclarators(tokens, name)]) declarators.add(at);
  }
  return { declared, free };
}

/**
 * By the index at which a scope opens, the index at which it is sure to be over. Besides blocks and branches there is
 * the whole function, a `for` with its body, and the lone statement that follows `if (...)` or `else`.
 */
function scopeEnds(tokens: readonly Token[]): Map<number, number> {
  const ends = new Map([[0, tokens.length]]);
  const closing = new Map<number, number>();
  const [brackets, branches]: number[][] = [[], []];
  for (const [i, token] of tokens.entries()) {
    if (nesting(token) > 0) brackets.push(i);
    else if (nesting(token) < 0) closing.set(brackets.pop() ?? 0, i);
    if (isDirective(token, "elif", "else", "endif")) ends.set(branches.pop() ?? 0, i);
    if (opensConditional(token) || isDirective(token, "elif", "else")) branches.push(i);
  }
  /** Of a statement that has others in it, the end of the first. */
  const statementEnd = (start: number): number => {
    let i = start;
    while (i < tokens.length && tokens[i].text !== ";" && tokens[i].text !== "{") i = (closing.get(i) ?? i) + 1;
    return (closing.get(i) ?? i) + 1;
  };
  for (const [i, { kind, text }] of tokens.entries()) {
    if (text === "{") ends.set(i, closing.get(i) ?? i);
    else if (kind === "word" && /^(?:for|while|if|else|do)$/.test(text)) ends.set(i, statementEnd(i));
  }
  return ends;
}
