// The macros that a file defines, read from its directives.

import type { Description, Entity } from "./entity.ts";
import type { Piece, Text } from "./text.ts";

export interface MacroDefinition {
  readonly name: Piece;
  /** Undefined for a macro that is used without parentheses. */
  readonly parameters: readonly string[] | undefined;
  readonly code: string;
}

/** Undefined unless the `#` at that index starts a `#define`. */
export function definitionAt(text: Text, index: number): MacroDefinition | undefined {
  if (text.pieces[index]?.directive !== index || text.pieces[index + 1]?.text !== "define") return undefined;
  const pieces = text.directiveAt(index);
  const [hash, , name, next] = pieces;
  if (!name?.isWord) return undefined;
  const hasParameters = next?.text === "(" && next.start === name.end;
  const words = hasParameters ? pieces.slice(4, next.partner - index).filter(({ isWord }) => isWord) : undefined;
  const code = text.content.slice(hash.start, pieces[pieces.length - 1].end);
  return { name, parameters: words?.map((word) => word.text), code };
}

export function macroEntity({ name, parameters, code }: MacroDefinition): Entity {
  const description: Description = parameters ? { code, parameters } : { code };
  return { name: name.text, kind: "macro", isGlobal: true, describe: () => description };
}
