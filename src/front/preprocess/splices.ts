// Joining the lines that end in a backslash, before any token is read.

export interface Splice {
  /** The index, in the joined text, of the character that followed it. */
  readonly index: number;
  /** How many characters it took out. */
  readonly length: number;
}

export interface JoinedText {
  /** Ends with a NUL, so that a scanner need not check its index at each character. */
  readonly text: string;
  readonly splices: readonly Splice[];
}

/** A backslash after a byte that could not be decoded is the second half of a character in Shift JIS, GBK or Big5. */
const CONTINUATION = /\\(?<!\ufffd\\)(?:\r\n?|\n)/g;

export function joinLines(source: string): JoinedText {
  const pieces: string[] = [];
  const splices: Splice[] = [];
  let copied = 0;
  let removed = 0;
  if (source.includes("\\")) {
    for (const { index, 0: match } of source.matchAll(CONTINUATION)) {
      pieces.push(source.slice(copied, index));
      splices.push({ index: index - removed, length: match.length });
      copied = index + match.length;
      removed += match.length;
    }
  }
  pieces.push(source.slice(copied), "\0");
  // Unlike `+`, this makes a flat string, which is the quickest kind to index.
  return { text: pieces.join(""), splices };
}
