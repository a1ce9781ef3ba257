// Where in the source each instruction comes from. The table goes beside a module's words, and is no part of them.

/** A place in the source, which only the caller can read. */
export type Position = number;

export interface Binary {
  readonly words: Uint32Array;
  /** Pairs, in order: the offset of an instruction among the words, and the `Position` that holds from there on. */
  readonly positions: readonly number[];
}

/** A module is built as separate runs of words, which find their offsets only when they are joined. */
export class PositionTable {
  private readonly byRun = new Map<readonly number[], number[]>();

  /** What is added to the run from now on comes from that position. */
  note(run: readonly number[], position: Position): void {
    const pairs = this.byRun.get(run);
    if (pairs === undefined) this.byRun.set(run, [run.length, position]);
    else if (pairs[pairs.length - 2] === run.length) pairs[pairs.length - 1] = position;
    else pairs.push(run.length, position);
  }

  /** To call when `count` words have been inserted at that offset of the run. */
  shift(run: readonly number[], at: number, count: number): void {
    const pairs = this.byRun.get(run) ?? [];
    for (let i = 0; i < pairs.length; i += 2) if (pairs[i] > at) pairs[i] += count;
  }

  /** The table for the module that these runs make up. */
  join(runs: readonly (readonly number[])[]): number[] {
    const positions: number[] = [];
    let start = 0;
    for (const run of runs) {
      const pairs = this.byRun.get(run) ?? [];
      for (let i = 0; i < pairs.length; i += 2) positions.push(start + pairs[i], pairs[i + 1]);
      start += run.length;
    }
    return positions;
  }
}
