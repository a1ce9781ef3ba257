// The files of one compile, and the mapping from positions back to files and lines.

/**
 * A place in the source, as one integer: each file takes its own range of positions, once for each time that it is
 * read. Nothing counts lines until a position has to be shown.
 */
export type Position = number;

/** The position of what the compiler made up. */
export const NOWHERE: Position = 0;

/** What a `#line` directive says of the text from `position` on. */
export interface LineMark {
  readonly position: Position;
  readonly line: number;
  /** The file name or source-string number that it gave or kept; undefined while no directive has given one. */
  readonly label: string | number | undefined;
}

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  /** The position of the first character. */
  readonly base: Position;
  /** The directive that included this file; `NOWHERE` for a main file. */
  readonly includedAt: Position;
  /** In order of position. */
  readonly marks: LineMark[];
}

export interface Location {
  readonly file: SourceFile;
  /** Counted from 1, in the file as it is stored. */
  readonly physicalLine: number;
  /** Counted from 1, in UTF-16 code units. */
  readonly column: number;
  /** The line after `#line` directives. */
  readonly line: number;
  /** See `LineMark.label`. */
  readonly label: string | number | undefined;
}

const LINE_END = /\r\n?|\n/g;

export class Sources {
  readonly files: SourceFile[] = [];
  /** By its text for a file that may be included many times. */
  private readonly knownStarts = new Map<SourceFile | string, number[]>();
  private nextBase: Position = NOWHERE + 1;

  add(path: string, text: string, includedAt: Position = NOWHERE): SourceFile {
    const file: SourceFile = { path, text, base: this.nextBase, includedAt, marks: [] };
    // The end of the file has a position too.
    this.nextBase += text.length + 1;
    this.files.push(file);
    return file;
  }

  /** The position must not be `NOWHERE`. */
  fileAt(position: Position): SourceFile {
    return this.files[lastAtOrBefore(this.files, position, (file) => file.base)];
  }

  /** The position must not be `NOWHERE`. */
  locate(position: Position): Location {
    const file = this.fileAt(position);
    const starts = this.#lineStarts(file);
    const lineIndex = (at: Position): number => lastAtOrBefore(starts, at - file.base, (start) => start);
    const index = lineIndex(position);
    const markIndex = lastAtOrBefore(file.marks, position, (each) => each.position);
    const mark = markIndex < 0 ? undefined : file.marks[markIndex];
    return {
      file,
      physicalLine: index + 1,
      column: position - file.base - starts[index] + 1,
      line: mark ? mark.line + index - lineIndex(mark.position) : index + 1,
      label: mark?.label,
    };
  }

  /** The text of a physical line, without its end. */
  lineText(file: SourceFile, physicalLine: number): string {
    const starts = this.#lineStarts(file);
    return file.text.slice(starts[physicalLine - 1], starts[physicalLine]).replace(LINE_END, "");
  }

  #lineStarts(file: SourceFile): number[] {
    const key = file.includedAt === NOWHERE ? file : file.text;
    let starts = this.knownStarts.get(key);
    if (starts === undefined) {
      starts = lineStartsIn(file.text);
      this.knownStarts.set(key, starts);
    }
    return starts;
  }
}

function lineStartsIn(text: string): number[] {
  const starts = [0];
  if (text.includes("\r")) for (const end of text.matchAll(LINE_END)) starts.push(end.index + end[0].length);
  else for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return starts;
}

/** The index of the last item whose key is at most `limit`, or -1. The items are in order of key. */
function lastAtOrBefore<Item>(items: readonly Item[], limit: number, key: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
