// Semantic tokens: what each name stands for, and the lines that the preprocessor leaves out.

import { SemanticTokensBuilder, type SemanticTokensLegend } from "vscode-languageserver/node";
import type { Analysis } from "../ide/analysis.ts";
import type { EntityKind, Span } from "../ide/entity.ts";
import type { Places } from "./protocol.ts";

const TYPES: Readonly<Record<EntityKind | "inactive", string>> = {
  inactive: "comment",
  variable: "variable",
  constant: "variable",
  parameter: "parameter",
  member: "property",
  function: "function",
  type: "type",
  block: "interface",
  namespace: "namespace",
  macro: "macro",
  keyword: "keyword",
};

export const LEGEND: SemanticTokensLegend = {
  tokenTypes: [...new Set(Object.values(TYPES))],
  tokenModifiers: ["declaration", "readonly", "defaultLibrary"],
};

interface Marked extends Span {
  readonly kind: keyof typeof TYPES;
  /** A bit for each of the legend's. */
  readonly modifiers: number;
}

/** The shaders are those of one file, in order. */
export function semanticTokens(shaders: readonly (readonly [path: string, Analysis])[], places: Places): number[] {
  const builder = new SemanticTokensBuilder();
  for (const each of shaders.flatMap(([path, analysis]) => markedIn(analysis, path))) {
    const { line, character } = places.range(each).start;
    builder.push(line, character, each.end - each.start, LEGEND.tokenTypes.indexOf(TYPES[each.kind]), each.modifiers);
  }
  return builder.build().data;
}

function markedIn(analysis: Analysis, path: string): Marked[] {
  const { names } = analysis;
  const { content } = names.textOf(path);
  const inactive = analysis.inactiveIn(path).flatMap(({ start, end }) =>
    [...content.slice(start, end).matchAll(/[^\r\n]+/g)].map(
      ({ 0: line, index }): Marked => ({
        path,
        start: start + index,
        end: start + index + line.length,
        kind: "inactive",
        modifiers: 0,
      }),
    ),
  );
  const words = names.knownIn(path).map(({ start, end, entity, isDeclaration }): Marked => {
    const isBuiltIn =
      entity.kind !== "member" && names.declarationsOf(entity).every((each) => each.path.startsWith("<"));
    const modifiers = Number(isDeclaration) | (Number(entity.kind === "constant") << 1) | (Number(isBuiltIn) << 2);
    return { path, start, end, kind: entity.kind, modifiers };
  });
  // Tokens may not overlap, and a macro is also found in an inactive line.
  let done = 0;
  return [...inactive, ...words]
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => {
      const isClear = start >= done;
      done = Math.max(done, end);
      return isClear;
    });
}
