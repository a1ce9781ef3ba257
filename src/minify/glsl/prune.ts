// Drops the functions, constants, structs and macros that nothing uses.

import type { Item } from "./outline.ts";
import { isDirective, type Token, wordsOf } from "./tokens.ts";

export function usedTokens(items: readonly Item[], roots: readonly string[]): Token[] {
  const byName = new Map<string, Item[]>();
  for (const item of items) {
    for (const name of item.names) byName.get(name)?.push(item) ?? byName.set(name, [item]);
  }
  const used = new Set(items.filter((item) => hasEffect(item) || item.names.some((name) => roots.includes(name))));
  for (const { tokens } of used) {
    for (const { text } of wordsOf(tokens)) {
      for (const item of byName.get(text) ?? []) used.add(item);
      byName.delete(text);
    }
  }
  return items.flatMap((item) => (used.has(item) ? item.tokens : []));
}

function hasEffect({ kind, tokens }: Item): boolean {
  if (kind === "macro") return false;
  // An initializer may call a function, and a directive in a function reaches beyond it.
  if (kind === "variable") return tokens[0].text !== "const" && tokens.some(({ text }) => text === "=");
  return kind === "public" || kind === "directive" || tokens.some((token) => isDirective(token, "define", "undef"));
}
