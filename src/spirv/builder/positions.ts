// Where in the source each instruction comes from. The table goes beside a module's words, and is no part of them.

/** A place in the source, which only the caller can read. */
export type Position = number;

export interface Binary {
  readonly words: Uint32Array;
  /** Pairs, in order: the offset of an instruction among the words, and the `Position` that holds from there on. */
  readonly positions: readonly number[];
}

/** A module is built as separate runs of words, which find their offsets only when they are joined. */
export interface Run {
  readonly words: number[];
  /** As in `Binary`, counted from the start of the run. Empty unless positions are kept. */
  readonly positions: number[];
}

export function run(words: number[]): Run {
  // V8 has a quick way to make a literal only if there is no other within it.
  const positions: number[] = [];
  return { words, positions };
}

export function joinRuns(runs: readonly Run[]): Binary {
  let length = 0;
  for (let i = 0; i < runs.length; i++) length += runs[i].words.length;
  const all = new Uint32Array(length);
  const allPositions: number[] = [];
  for (let i = 0, start = 0; i < runs.length; i++) {
    const { words, positions } = runs[i];
    for (let k = 0; k < positions.length; k += 2) allPositions.push(start + positions[k], positions[k + 1]);
    if (words.length > 0) all.set(words, start);
    start += words.length;
  }
  return { words: all, positions: allPositions };
}
