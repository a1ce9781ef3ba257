// The one allocator of numbered slots. Slang's layouts draw on it for declarations, and the linker for variables.

import { addTo } from "../../core/lists.ts";
import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Position } from "../../core/source/sources.ts";
import type { Register } from "../../core/tree/interface.ts";

interface Run {
  start: number;
  end: number;
}

/** One series: the bindings of a set, or the locations of an interface. */
export class SlotPool {
  /** The slots that are taken, in order. Runs that touch are joined, so there are only as many as there are gaps. */
  private readonly runs: Run[] = [];

  reserve(first: number, count: number): number {
    const { runs } = this;
    const from = this.#firstReaching(first);
    const end = first + count;
    if (from === runs.length || runs[from].start > end) runs.splice(from, 0, { start: first, end });
    else {
      let last = from;
      while (last + 1 < runs.length && runs[last + 1].start <= end) last++;
      runs[from].start = Math.min(first, runs[from].start);
      runs[from].end = Math.max(end, runs[last].end);
      if (last > from) runs.splice(from + 1, last - from);
    }
    return first;
  }

  /** Takes the first `count` free slots in a row, from `lowest` on. */
  take(lowest: number, count: number): number {
    const { runs } = this;
    let first = lowest;
    for (let i = this.#firstReaching(first); i < runs.length && runs[i].start < first + count; i++) first = runs[i].end;
    return this.reserve(first, count);
  }

  /** The index of the first run that ends at `slot` or later. */
  #firstReaching(slot: number): number {
    let low = 0;
    let high = this.runs.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.runs[middle].end < slot) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** A pool for each series of slots in each descriptor set or register space, and one for the spaces themselves. */
export class SlotAllocator {
  readonly spaces = new SlotPool();
  private readonly pools = new Map<string, SlotPool[]>();

  pool(series: string, space: number): SlotPool {
    const bySpace = this.pools.get(series) ?? [];
    this.pools.set(series, bySpace);
    bySpace[space] ??= new SlotPool();
    return bySpace[space];
  }
}

/** A resource whose source gives it a binding. */
export interface Claim {
  readonly name: string;
  readonly position: Position;
  readonly set: number;
  readonly binding: number;
  /** The register that the binding is only the number of. Undefined if it was given for Vulkan. */
  readonly register: Register | undefined;
  /** A texture and a sampler may share a descriptor, which then holds both. */
  readonly role: "texture" | "sampler" | "other";
}

/**
 * Direct3D counts `t0`, `u0` and `b0` apart, and Vulkan does not. Of resources that are used and would share a binding
 * only for that reason, this gives the later ones, each with the one that it must make way for.
 */
export function collidingClaims<Each extends Claim>(
  claims: readonly Each[],
  isUsed: (claim: Each) => boolean,
): Map<Each, Each> {
  const byBinding = new Map<string, Each[]>();
  for (const claim of [...claims.filter(({ register }) => !register), ...claims.filter(({ register }) => register)]) {
    addTo(byBinding, `${claim.set} ${claim.binding}`, claim);
  }
  const rivals = new Map<Each, Each>();
  for (const group of byBinding.values()) {
    // Finding what is used takes a walk of all the code.
    if (group.length === 1 || collisionsIn(group).length === 0) continue;
    for (const [claim, rival] of collisionsIn(group.filter(isUsed))) rivals.set(claim, rival);
  }
  return rivals;
}

function collisionsIn<Each extends Claim>(group: readonly Each[]): [Each, Each][] {
  const staying = new Map<string, Each>();
  const collisions: [Each, Each][] = [];
  for (const claim of group) {
    const rival = [...staying.values()].find((other) => collide(other, claim));
    if (rival !== undefined) collisions.push([claim, rival]);
    else staying.set(`${claim.register?.letter} ${claim.role}`, claim);
  }
  return collisions;
}

function collide(a: Claim, b: Claim): boolean {
  const arePaired = a.role !== b.role && a.role !== "other" && b.role !== "other";
  return a.register?.letter !== b.register?.letter && !arePaired;
}

export function warnOfMove(diagnostics: Diagnostics, moved: Claim, rival: Claim, binding: number): void {
  const message = `'${moved.name}' is at binding ${binding}, since '${rival.name}' has binding ${moved.binding} of set ${moved.set}`;
  const hint = "choose its place with [[vk::binding]], or shift one kind of register, as with -fvk-t-shift";
  diagnostics.warn(moved.position, "layout-conflict", message, { hint });
}
