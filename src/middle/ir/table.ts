// A hash table that finds an instruction by what it computes. It shares constants, and numbers values.

import type { Decoration, Instruction } from "./module.ts";

/** A hash stays below this, so that its next step is still a small integer to the engine. */
const HASH_MASK = 0xff_ffff;
const MULTIPLIER = 61;

export class InstructionTable {
  /** Open addressing. The length is a power of two, and at most half are taken. */
  private slots: (Instruction | undefined)[];
  private count = 0;
  /** Where the last `find` ended. */
  private slot = 0;

  constructor(expectedCount: number) {
    this.slots = new Array(4 << (32 - Math.clz32(expectedCount >> 1)));
  }

  /** The one that is the same operation on the same operands, and is decorated alike. */
  find(wanted: Instruction): Instruction | undefined {
    const { op, type, args, literals } = wanted;
    const { slots } = this;
    let hash = op + type.id;
    for (let i = args.length - 1; i >= 0; i--) hash = (hash * MULTIPLIER + args[i].id) & HASH_MASK;
    for (let i = literals.length - 1; i >= 0; i--) {
      const word = literals[i];
      hash = (hash * MULTIPLIER + (word >>> 13) + (word & 0x1fff) * MULTIPLIER) & HASH_MASK;
    }
    const mask = slots.length - 1;
    for (let slot = (hash + (hash >> 9)) & mask, step = 1; ; slot = (slot + step++) & mask) {
      const found = slots[slot];
      if (found === undefined || (found.op === op && areAlike(found, wanted))) {
        this.slot = slot;
        return found;
      }
    }
  }

  /** Adds what `find` was last asked for, in the place of what it found. */
  put(wanted: Instruction): void {
    const { slots, slot } = this;
    const isNew = slots[slot] === undefined;
    slots[slot] = wanted;
    if (isNew && 2 * ++this.count > slots.length) this.grow();
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Array(4 * old.length);
    for (let i = 0; i < old.length; i++) {
      const each = old[i];
      if (each === undefined) continue;
      this.find(each);
      this.slots[this.slot] = each;
    }
  }
}

function areAlike(a: Instruction, b: Instruction): boolean {
  return (
    areEqual(a.args, b.args) &&
    a.type === b.type &&
    (a.literals === b.literals || areEqual(a.literals, b.literals)) &&
    (a.decorations === b.decorations || areDecoratedAlike(a.decorations, b.decorations))
  );
}

/** This keeps `precise`, `NonUniform`, precision and rounding apart. */
function areDecoratedAlike(a: readonly Decoration[], b: readonly Decoration[]): boolean {
  return (
    a.length === b.length &&
    a.every(
      ({ kind, literals, args }, i) =>
        kind === b[i].kind && areEqual(literals, b[i].literals) && areEqual(args, b[i].args),
    )
  );
}

export function areEqual<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  const count = a.length;
  if (count !== b.length) return false;
  for (let i = 0; i < count; i++) if (a[i] !== b[i]) return false;
  return true;
}
