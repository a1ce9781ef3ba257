// A table of intrinsics, made of families. A front end that needs few of them makes its own, and so bundles no others.

import type { Intrinsic } from "./intrinsic.ts";
import type { Rows } from "./rows.ts";

export class IntrinsicTable {
  private readonly built = new Map<string, Intrinsic>();

  /** A family is built when a search first reaches it, so the commonest should come first. */
  constructor(private readonly unbuilt: (() => Rows)[]) {}

  /** Always the same object for one name. Throws for a name that is not in the table. */
  named(name: string): Intrinsic {
    for (;;) {
      const intrinsic = this.built.get(name);
      if (intrinsic !== undefined) return intrinsic;
      const family = this.unbuilt.shift();
      if (family === undefined) throw new Error(`there is no intrinsic '${name}'`);
      for (const [key, row] of Object.entries(family())) {
        const { lowering, fold } = "fold" in row ? row : { lowering: row, fold: undefined };
        this.built.set(key, { name: key, lowering, fold });
      }
    }
  }
}
