// One series of numbered slots: the bindings of a set, or the locations of an interface.

interface Run {
  readonly start: number;
  readonly end: number;
}

export class SlotPool {
  /** The slots that are taken, in order. Runs that touch are joined, so there are only as many as there are gaps. */
  private readonly runs: Run[] = [];

  reserve(first: number, count: number): number {
    const { runs } = this;
    const from = this.firstReaching(first);
    let [start, end, to] = [first, first + count, from];
    for (; to < runs.length && runs[to].start <= end; to++) {
      start = Math.min(start, runs[to].start);
      end = Math.max(end, runs[to].end);
    }
    runs.splice(from, to - from, { start, end });
    return first;
  }

  /** Takes the first `count` free slots in a row, from `lowest` on. */
  take(lowest: number, count: number): number {
    const { runs } = this;
    let first = lowest;
    for (let i = this.firstReaching(first); i < runs.length && runs[i].start < first + count; i++) first = runs[i].end;
    return this.reserve(first, count);
  }

  /** The index of the first run that ends at `slot` or later. */
  private firstReaching(slot: number): number {
    let [low, high] = [0, this.runs.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.runs[middle].end < slot) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
