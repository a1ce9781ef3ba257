// The edits that carry out what a diagnostic's message or hint advises.

import type { Problem } from "./analysis.ts";
import type { Span } from "./entity.ts";
import type { Text } from "./text.ts";

export interface Fix extends Span {
  readonly title: string;
  readonly text: string;
}

type Edit = readonly [start: number, end: number, text: string];

/** `groups` are those of the pattern. Undefined if the source is not as the advice supposes, as within a macro. */
type Mender = (groups: readonly string[], problem: Span, text: Text) => Edit | undefined;

/** Each match gives one fix, and its groups stand for `$1` in the title. */
const ADVICE: readonly (readonly [pattern: RegExp, title: string, Mender])[] = [
  [/did you mean '([^']+)'/g, "Change to '$1'", replaceWord],
  [/has '(\w+)' in its place/g, "Change to '$1'", replaceWord],
  [/write '(length\(\))'/g, "Change to '$1'", replaceWord],
  [/write '([\w.+-]+\.0)'/g, "Change to '$1'", ([number], { start, end }) => [start, end, number]],
  [/convert it with '([^']+)\(\.\.\.\)'/g, "Convert to '$1'", convert],
  [/put '(enable \w+;)' at the top/g, "Add '$1'", ([line], _, text) => lineBefore(text, text.pieces[0].start, line)],
  [
    /(?:needs|or) #extension (\w+)/g,
    "Enable $1",
    ([name], _, text) => afterVersion(text, `#extension ${name} : require`),
  ],
  [/needs (?:at least ')?#version (\d+(?: es)?)/g, "Use '#version $1'", setVersion],
  [/declare '(precision \w+ \w+;)'/g, "Add '$1'", declareFirst],
  [
    /write '(#undef \w+)' first/g,
    "Add '$1'",
    ([line], { start }, text) => lineBefore(text, lineStart(text, start), line),
  ],
  [/write '(var<private>)'/g, "Change to '$1'", ([word], { start }, text) => replaceBefore(text, start, "var", word)],
  [/expected '([;)\]])'/g, "Insert '$1'", insertMissing],
];

export function fixesFor(problem: Problem, text: Text): Fix[] {
  // The advice is for a file that this one includes.
  if (problem.isRelayed) return [];
  return ADVICE.flatMap(([pattern, title, mend]) =>
    [...problem.message.matchAll(pattern)].flatMap(([, ...groups]) => {
      const edit = mend(groups, problem, text);
      return edit
        ? {
            title: title.replace("$1", () => groups[0]),
            path: problem.path,
            start: edit[0],
            end: edit[1],
            text: edit[2],
          }
        : [];
    }),
  );
}

/** The last word of what is marked, which for a member is the one after the dot. */
function replaceWord([word]: readonly string[], { start, end }: Span, text: Text): Edit | undefined {
  const pieces = text.pieces.slice(text.indexBefore(start + 1), text.indexBefore(end) + 1);
  const marked = pieces[1]?.text === "(" ? pieces[0] : pieces.findLast(({ isWord }) => isWord);
  return marked && [marked.start, marked.end, word];
}

function replaceBefore(text: Text, offset: number, old: string, word: string): Edit | undefined {
  const index = text.indexBefore(offset + 1);
  const found = [text.pieces[index], text.pieces[index - 1]].find((piece) => piece?.text === old);
  return found && [found.start, found.end, word];
}

function convert([type]: readonly string[], { start, end }: Span, { content }: Text): Edit {
  return [start, end, `${type}(${content.slice(start, end)})`];
}

function setVersion([version]: readonly string[], _: Span, text: Text): Edit {
  const pieces = versionDirective(text);
  if (pieces.length < 3) return lineBefore(text, text.content.search(/\S/), `#version ${version}`);
  const last = pieces[3]?.text === "es" || version.endsWith("es") ? pieces[pieces.length - 1] : pieces[2];
  return [pieces[2].start, last.end, version];
}

/** Before the first declaration, and so after any `#extension`. */
function declareFirst([line]: readonly string[], _: Span, text: Text): Edit | undefined {
  const leading = text.pieces.slice(
    0,
    text.pieces.findIndex(({ directive }) => directive < 0),
  );
  const last = leading.findLast(({ directive }) => /^(version|extension)$/.test(text.pieces[directive + 1]?.text));
  // A conditional around an `#extension` must be passed too.
  const closer =
    last && text.pieces[last.directive + 1].text === "extension"
      ? leading.findLast(({ text }) => text === "endif")
      : undefined;
  const after = closer !== undefined && last !== undefined && closer.start > last.start ? closer : last;
  return after ? lineAfter(text, after.end, line) : lineBefore(text, text.pieces[0].start, line);
}

function afterVersion(text: Text, line: string): Edit {
  const last = versionDirective(text).at(-1);
  return last ? lineAfter(text, last.end, line) : lineBefore(text, text.pieces[0].start, line);
}

/** It belongs after the last token that was in order, wherever the next one is. */
function insertMissing([missing]: readonly string[], { start }: Span, text: Text): Edit | undefined {
  const before = text.pieces[text.indexBefore(start)];
  return before?.directive < 0 ? [before.end, before.end, missing] : undefined;
}

function versionDirective(text: Text): Text["pieces"] {
  return text.pieces[1]?.text === "version" ? text.directiveAt(0) : [];
}

function lineBefore(text: Text, offset: number, line: string): Edit {
  return [offset, offset, line + lineEndOf(text)];
}

function lineAfter(text: Text, offset: number, line: string): Edit {
  const end = offset + text.content.slice(offset).search(/[\r\n]|$/);
  return [end, end, lineEndOf(text) + line];
}

function lineStart({ content }: Text, offset: number): number {
  return content.lastIndexOf("\n", offset) + 1;
}

function lineEndOf({ content }: Text): string {
  return content.includes("\r\n") ? "\r\n" : "\n";
}
