// A hash table that finds an instruction by what it computes. It shares constants, and numbers values.

import type { Decoration, Instruction } from "./module.ts";

/** A hash stays below this, so that its next step is still a small integer to the engine. */
const HASH_MASK = 0x3f_ffff;
const MULTIPLIER = 199;
const FIRST_SIZE = 256;

export class InstructionTable {
  /** At most half are taken. One that finds its slot taken has the next that is free. */
  private slots = new Array<Instruction | undefined>(FIRST_SIZE);
  /** By slot. An instruction may change after it is put, and is then no longer found. */
  private hashes = new Array<number>(FIRST_SIZE);
  private count = 0;
  /** Of the last `find`: what it looked for, and where it ended. */
  private hash = 0;
  private slot = 0;

  /** The one that is the same operation on the same operands, and is decorated alike. */
  find(wanted: Instruction): Instruction | undefined {
    const { op, type, args, literals } = wanted;
    let hash = op + type.id;
    for (let i = args.length - 1; i >= 0; i--) hash = ((hash + args[i].id) * MULTIPLIER) & HASH_MASK;
    for (let i = literals.length - 1; i >= 0; i--) {
      const word = literals[i];
      hash = ((hash + (word >>> 13) + (word & 0x1fff)) * MULTIPLIER) & HASH_MASK;
    }
    // Round numbers differ only in their high bits.
    hash ^= hash >> 9;
    const { slots, hashes } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    let found = slots[slot];
    while (found !== undefined && !(hashes[slot] === hash && areAlike(found, wanted))) {
      slot = (slot + 1) & mask;
      found = slots[slot];
    }
    this.hash = hash;
    this.slot = slot;
    return found;
  }

  /** Adds what `find` was last asked for, in the place of what it found. */
  put(wanted: Instruction): void {
    const { slots, slot } = this;
    if (slots[slot] === undefined) this.count++;
    slots[slot] = wanted;
    this.hashes[slot] = this.hash;
    if (2 * this.count > slots.length) this.#grow();
  }

  #grow(): void {
    const { slots: old, hashes: oldHashes } = this;
    const size = 4 * old.length;
    const slots = new Array<Instruction | undefined>(size);
    const hashes = new Array<number>(size);
    for (let i = 0; i < old.length; i++) {
      if (old[i] === undefined) continue;
      let slot = oldHashes[i] & (size - 1);
      while (slots[slot] !== undefined) slot = (slot + 1) & (size - 1);
      slots[slot] = old[i];
      hashes[slot] = oldHashes[i];
    }
    this.slots = slots;
    this.hashes = hashes;
  }
}

function areAlike(a: Instruction, b: Instruction): boolean {
  return (
    a.op === b.op &&
    areEqual(a.args, b.args) &&
    a.type === b.type &&
    areEqual(a.literals, b.literals) &&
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
