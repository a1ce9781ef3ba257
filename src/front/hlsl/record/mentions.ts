// The names that a piece of syntax mentions. They stand in for code that cannot be checked.

import type { FunctionSyntax } from "../syntax.ts";

/** Every name of a variable, function, method or type in it, without its qualifiers. */
export function namesIn(root: object): Set<string> {
  const names = new Set<string>();
  const pending = [root];
  for (let syntax = pending.pop(); syntax !== undefined; syntax = pending.pop()) {
    if ("name" in syntax && typeof syntax.name === "string") names.add(unqualified(syntax.name));
    for (const part of Object.values(syntax)) if (typeof part === "object" && part !== null) pending.push(part);
  }
  return names;
}

/** The names, and what every function that has one of them mentions, and so on. */
export function namesReached(starts: readonly string[], functions: readonly FunctionSyntax[]): Set<string> {
  const reached = new Set(starts.map(unqualified));
  const byName = new Map<string, FunctionSyntax[]>();
  for (const each of functions)
    byName.set(unqualified(each.name), [...(byName.get(unqualified(each.name)) ?? []), each]);
  for (const name of reached) for (const other of namesIn(byName.get(name) ?? [])) reached.add(other);
  return reached;
}

function unqualified(name: string): string {
  return name.slice(name.lastIndexOf(":") + 1);
}
