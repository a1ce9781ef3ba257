// A hash table that finds an instruction by what it computes. It shares constants, and numbers values.

import type { Decoration, Instruction } from "./module.ts";

/** A hash stays below this, so that its next step is still a small integer to the engine. */
const HASH_MASK = 0x3f_ffff;
const MULTIPLIER = 199;

export class InstructionTable {
  /** By hash. One that finds its key taken has the next that is free. */
  private readonly slots = new Map<number, Instruction>();
  /** Where the last `find` ended. */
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
    let found = this.slots.get(hash);
    while (found !== undefined && !areAlike(found, wanted)) found = this.slots.get(++hash);
    this.slot = hash;
    return found;
  }

  /** Adds what `find` was last asked for, in the place of what it found. */
  put(wanted: Instruction): void {
    this.slots.set(this.slot, wanted);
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
