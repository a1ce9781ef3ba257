// Joining the lines that end in a backslash, before any token is read.

export interface Splice {
  /** The index, in the joined text, of the character that followed it. */
  readonly index: number;
  /** How many characters it took out. */
  readonly length: number;
}

export interface JoinedText {
  readonly text: string;
  readonly splices: readonly Splice[];
}

/** A backslash after a byte that could not be decoded is the second half of a character in Shift JIS, GBK or Big5. */
const CONTINUATION = /\\(?<!\ufffd\\)(?:\r\n?|\n)/g;

export function joinLines(source: string): JoinedText {
  const splices: Splice[] = [];
  if (!source.includes("\\")) return { text: source, splices };
  let removed = 0;
  const text = source.replace(CONTINUATION, ({ length }, index: number) => {
    splices.push({ index: index - removed, length });
    removed += length;
    return "";
  });
  return { text, splices };
}
