// One series of numbered slots: the bindings of a set, or the locations of an interface.

export class SlotPool {
  /** For each slot taken, a later one that may be free. Searches shorten these hops, so that none goes a long way. */
  private readonly skips = new Map<number, number>();

  reserve(first: number, count: number): number {
    for (let slot = first; slot < first + count; slot++) if (!this.skips.has(slot)) this.skips.set(slot, slot + 1);
    return first;
  }

  /** Takes the first `count` free slots in a row, from `lowest` on. */
  take(lowest: number, count: number): number {
    let first = this.nextFree(lowest);
    for (let slot = first + 1; slot < first + count; slot++) {
      if (this.skips.has(slot)) first = slot = this.nextFree(slot);
    }
    return this.reserve(first, count);
  }

  private nextFree(start: number): number {
    let free = start;
    for (let next = this.skips.get(free); next !== undefined; next = this.skips.get(free)) free = next;
    if (free !== start) this.skips.set(start, free);
    return free;
  }
}
