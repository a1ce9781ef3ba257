// Finding one's way: definitions, the outline of a file, and whether a name can be changed.

import type { Analysis } from "./analysis.ts";
import type { Entity, Occurrence, Span } from "./entity.ts";
import type { Names } from "./names.ts";

export interface OutlineItem {
  readonly name: Occurrence;
  /** The whole declaration, from its name on. */
  readonly extent: Span;
  readonly children: OutlineItem[];
}

const CONTAINERS = ["function", "type", "block", "namespace"];

/** A function's body is preferred to its prototypes. */
export function definitionsOf(names: Names, entity: Entity): Occurrence[] {
  const all = names.declarationsOf(entity).filter(({ path }) => !path.startsWith("<"));
  const withBody = all.filter((each) => names.textOf(each.path).content[extentOf(names, each).end - 1] === "}");
  return entity.kind === "function" && withBody.length > 0 ? withBody : all;
}

/** The name that an `#include` or `import` on this line is written with. */
export function fileNamedAt(names: Names, path: string, offset: number): string | undefined {
  const { content } = names.textOf(path);
  const [line] = content.slice(content.lastIndexOf("\n", offset - 1) + 1).split("\n", 1);
  return /^\s*(?:#\s*include|(?:\w+\s+)?import|__include)\s*["<]?([^">;]+)/.exec(line)?.[1].trim();
}

/** What is declared outside functions. */
export function outline({ names }: Analysis, path: string): OutlineItem[] {
  const top: OutlineItem[] = [];
  const open: OutlineItem[] = [];
  for (const name of names.declarations.filter((each) => each.path === path).sort((a, b) => a.start - b.start)) {
    while (open.length > 0 && open[open.length - 1].extent.end <= name.start) open.pop();
    const parent = open.at(-1);
    if (parent?.name.entity.kind === "function") continue;
    const item = { name, extent: extentOf(names, name), children: [] };
    (parent?.children ?? top).push(item);
    open.push(item);
  }
  return top;
}

function extentOf(names: Names, { path, start, end, entity }: Occurrence): Span {
  const text = names.textOf(path);
  const last = CONTAINERS.includes(entity.kind) ? text.endOf(text.lastOfStatement(text.wordAt(start))) : end;
  return { path, start, end: last };
}

/** Why the entity cannot have the new name; undefined if it can. */
export function renameObstacle({ names, recording }: Analysis, entity: Entity, name: string): string | undefined {
  if (!/^[A-Za-z_]\w*$/.test(name)) return `'${name}' is not a name`;
  if (recording.isReserved(name)) return `'${name}' is reserved`;
  if (name === entity.name) return undefined;
  if (names.sharesMacro(entity)) return `a macro uses '${entity.name}' for this and for another declaration`;
  const isApart = entity.kind === "member" && !entity.isGlobal;
  const isTaken = isApart
    ? names.declarations.some(({ entity: other }) => other.name === name && other.owner === entity.owner)
    : names.occurrencesOf(entity).some(({ path, start }) => names.visibleAt(path, start, name).length > 0);
  if (isTaken) return `'${name}' is already declared`;
  return hidesUse(names, entity, name) ? `'${name}' is used where '${entity.name}' is in scope` : undefined;
}

/** Whether a word that is spelt like the new name, and is not after a dot, would change its meaning. */
function hidesUse(names: Names, entity: Entity, name: string): boolean {
  return names.paths.some((path) =>
    names.textOf(path).pieces.some(({ text, start }, index, pieces) => {
      if (text !== name || (pieces[index - 1]?.text === "." && entity.kind !== "macro")) return false;
      const other = names.at(path, start)?.entity;
      const isInner = other?.isGlobal === false && entity.isGlobal && entity.kind !== "macro";
      const isInScope = names.visibleAt(path, start, entity.name).some((each) => each.entity === entity);
      return other !== undefined && !isInner && isInScope;
    }),
  );
}
