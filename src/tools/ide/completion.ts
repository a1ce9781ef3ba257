// What may be typed at the cursor, and the signatures of the call that it is in.

import type { Analysis } from "./analysis.ts";
import { type Documented, documented } from "./documented.ts";
import type { Entity } from "./entity.ts";
import type { Text } from "./text.ts";

/** Checks the shader again, with other text for the file of the cursor. */
export type Recheck = (content: string) => Analysis;

export interface SignatureHelp {
  readonly signatures: readonly Documented[];
  readonly activeSignature: number;
  readonly activeParameter: number;
}

/** Stands for a member that has not been typed yet. */
const MARKER = "shadewright_cursor";
const CONTEXT_PIECES = 12;
const DIRECTIVES = "define elif else endif error extension if ifdef ifndef include line pragma undef version";

/** The nearest names come first. */
export function complete(analysis: Analysis, path: string, offset: number, recheck: Recheck): Entity[] {
  const { names, recording } = analysis;
  const text = names.textOf(path);
  if (text.isInLiteral(offset)) return [];
  const word = text.pieces[text.wordAt(offset)];
  const start = Math.min(word?.start ?? offset, offset);
  const before = text.indexBefore(start);
  switch (text.pieces[before]?.text) {
    case ".":
      return distinct(partsAfter(text, before, text.content.slice(start, offset), recheck));
    case "::":
      return distinct(declaredWithin(analysis, text.pieces[before - 1]?.text));
    case "#":
      return DIRECTIVES.split(" ").map((name) => ({ name, kind: "keyword", describe: () => ({ code: `#${name}` }) }));
  }
  const context = text.pieces.slice(Math.max(before - CONTEXT_PIECES, 0), before + 1).map((piece) => `${piece.text} `);
  const special = recording.wordsAfter?.(context.join("").replaceAll("@ ", "@"));
  if (special !== undefined) return special;
  const visible = names.visibleAt(path, start).filter((each) => each.path !== path || each.start !== start);
  const own = visible.map(({ entity }) => entity).filter(({ kind }) => kind !== "block");
  return distinct([...own, ...recording.builtIns()]);
}

export function signatureHelp(
  analysis: Analysis,
  path: string,
  offset: number,
  recheck: Recheck,
): SignatureHelp | undefined {
  const text = analysis.names.textOf(path);
  const last = text.indexBefore(offset);
  for (const open of text.openAfter(last)) {
    if (text.pieces[open].text === "{") break;
    const callee = text.pieces[open].text === "(" ? text.pieces[open - 1] : undefined;
    if (!callee?.isWord) continue;
    const isMethod = text.pieces[open - 2]?.text === ".";
    const candidates = isMethod ? partsAfter(text, open - 2, "", recheck) : callables(analysis, path, open - 1);
    const signatures = candidates
      .filter(({ name }) => name === callee.text)
      .flatMap((each) => signatureOf(analysis, each));
    if (signatures.length === 0) continue;
    const commas = text.pieces.slice(open, last + 1).filter((piece) => piece.text === "," && piece.parent === open);
    const called = analysis.names.at(path, callee.start)?.entity;
    const chosen = called && documented(analysis, called).code;
    const fitting = signatures.filter(({ parameters = [] }) => parameters.length > commas.length);
    const active = fitting.find(({ code }) => code === chosen) ?? fitting[0] ?? signatures[0];
    return { signatures, activeSignature: signatures.indexOf(active), activeParameter: commas.length };
  }
  return undefined;
}

function callables({ names, recording }: Analysis, path: string, index: number): Entity[] {
  const { pieces } = names.textOf(path);
  const { text: name, start } = pieces[index];
  const declared = pieces[index - 1]?.text === "::" ? names.declarations : names.visibleAt(path, start, name);
  return [...new Set(declared.map(({ entity }) => entity)), ...recording.builtInOverloads(name)];
}

function signatureOf(analysis: Analysis, entity: Entity): Documented[] {
  const { name, kind } = entity;
  const { code, parameters, comment } = documented(analysis, entity);
  if (parameters === undefined) return [];
  return [{ code: kind === "function" ? code : `${name}(${parameters.join(", ")})`, parameters, comment }];
}

/** Only the compiler can type what stands before a dot, so the statement is mended until it gets that far. */
function partsAfter(text: Text, dot: number, typed: string, recheck: Recheck): Entity[] {
  const { content } = text;
  const { end } = text.pieces[dot];
  const rest = content.slice(end).replace(/^\w+/, "");
  const braces = /^.*/.exec(rest)?.[0].replace(/\/\/.*|[^{}]/g, "");
  const closed = `${text.closersAfter(dot)};${braces}${rest.replace(/^.*/, "")}`;
  for (const tail of [rest, closed]) {
    const { recording } = recheck(content.slice(0, end) + MARKER + tail);
    recording.finish();
    const selection = recording.selections.find(({ name }) => name === MARKER);
    if (selection !== undefined) return selection.parts(typed);
  }
  return [];
}

/** What stands directly between the braces of the namespaces, structs and enumerations of that name. */
function declaredWithin({ names }: Analysis, scope: string | undefined): Entity[] {
  return names.declarations
    .filter(({ entity }) => entity.name === scope)
    .flatMap(({ path, start }) => {
      const text = names.textOf(path);
      const last = text.lastOfStatement(text.wordAt(start));
      const isDirectly = (offset: number): boolean =>
        text.pieces[text.pieces[text.wordAt(offset)].parent]?.partner === last;
      return names.declarations.filter((each) => each.path === path && isDirectly(each.start));
    })
    .map(({ entity }) => entity);
}

function distinct(entities: readonly Entity[]): Entity[] {
  const byName = new Map<string, Entity>();
  for (const entity of entities) if (!byName.has(entity.name)) byName.set(entity.name, entity);
  return [...byName.values()];
}
