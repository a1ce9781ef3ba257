// Names and decorations.

import { type Decoration, Op } from "../generated/enums.ts";
import type { ModuleBuilder } from "./module.ts";
import { appendString, head, type Id } from "./words.ts";

/** The opcode, the target, and the other operands. */
type Entry = readonly number[];

export class Annotations {
  /** In the order that they were given. */
  readonly names: number[] = [];
  private readonly module: ModuleBuilder;
  private readonly decorations: Entry[] = [];

  constructor(module: ModuleBuilder) {
    this.module = module;
  }

  name(target: Id, name: string): void {
    this.#endName(Op.Name, this.names.push(0, target) - 2, name);
  }

  nameMember(struct: Id, index: number, name: string): void {
    this.#endName(Op.MemberName, this.names.push(0, struct, index) - 3, name);
  }

  decorate(target: Id, decoration: Decoration, literal?: number): void {
    const op = Op.Decorate;
    this.decorations.push(literal === undefined ? [op, target, decoration] : [op, target, decoration, literal]);
  }

  decorateMember(struct: Id, index: number, decoration: Decoration, literal?: number): void {
    const op = Op.MemberDecorate;
    this.decorations.push(
      literal === undefined ? [op, struct, index, decoration] : [op, struct, index, decoration, literal],
    );
  }

  /** Any instruction that decorates, as its opcode, its target and its other operands. */
  add(entry: Entry): void {
    this.decorations.push(entry);
  }

  /** Sorted by target, opcode and operands, each once, and without those of results that were dropped. */
  decorationWords(dropped?: ReadonlySet<Id>): number[] {
    const words: number[] = [];
    let previous: Entry | undefined;
    const entries = this.decorations.sort(compare);
    for (let k = 0; k < entries.length; k++) {
      const entry = entries[k];
      if (dropped?.has(entry[1]) || (previous !== undefined && compare(previous, entry) === 0)) continue;
      words.push(head(entry[0], entry.length));
      for (let i = 1; i < entry.length; i++) words.push(entry[i]);
      previous = entry;
    }
    return words;
  }

  /** Completes the instruction that starts at `start` in `names`. */
  #endName(op: Op, start: number, name: string): void {
    const { names } = this;
    appendString(names, name);
    names[start] = this.module.checkedHead(op, names.length - start);
  }
}

function compare(a: Entry, b: Entry): number {
  const difference = a[1] - b[1] || a[0] - b[0];
  if (difference !== 0) return difference;
  for (let i = 2; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return (a[i] >>> 0) - (b[i] >>> 0);
  return a.length - b.length;
}
