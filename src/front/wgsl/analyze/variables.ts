// The nodes of the uniformity graph, and which of them each variable of a function holds as the walk goes on.

import type { ValueDeclaration } from "../model/syntax.ts";

/** Stands for a value, or for the control flow at some point. It is uniform if all that its edges lead to is. */
export class Node {
  /** The last walk over the graph that has come to it. */
  walk = 0;

  constructor(
    readonly edges: Node[],
    /** Present if it is not uniform by its nature: what it is, for a message. */
    readonly cause?: string,
  ) {}
}

/** Where the ways through a statement come together: by slot, a node for each variable that it may change. */
export interface Join {
  readonly nodes: ReadonlyMap<number, Node>;
  /** How many changes there had been when a way last led here; -1 before the first. */
  seen: number;
}

export function joinOf(variables: readonly ValueDeclaration[]): Join {
  return { nodes: new Map(variables.map(({ slot }) => [slot, new Node([])])), seen: -1 };
}

/** It logs the changes, so that a branch costs as much as it changes, and not as much as there are variables. */
export class Variables {
  private readonly changedSlots: number[] = [];
  private readonly replaced: Node[] = [];

  constructor(private readonly nodes: Node[]) {}

  get(slot: number): Node {
    return this.nodes[slot];
  }

  set(slot: number, node: Node): void {
    this.changedSlots.push(slot);
    this.replaced.push(this.nodes[slot]);
    this.nodes[slot] = node;
  }

  /** For `restore`. */
  get mark(): number {
    return this.changedSlots.length;
  }

  restore(mark: number): void {
    const earliest = new Map<number, Node>();
    for (let i = this.mark - 1; i >= mark; i--) earliest.set(this.changedSlots[i], this.replaced[i]);
    for (const [slot, node] of earliest) if (this.nodes[slot] !== node) this.set(slot, node);
  }

  flowInto(join: Join | undefined): void {
    if (join === undefined) return;
    const slots = join.seen < 0 ? join.nodes.keys() : this.changedSlots.slice(join.seen);
    for (const slot of slots) join.nodes.get(slot)?.edges.push(this.nodes[slot]);
    join.seen = this.mark;
  }

  resumeFrom({ nodes }: Join): void {
    for (const [slot, node] of nodes) this.set(slot, node);
  }
}
