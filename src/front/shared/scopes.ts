// Lexical scopes. A name's innermost binding hangs on the name itself, so looking it up is one load.

import type { NamedSymbol } from "../../core/tree/symbols.ts";
import type { Name } from "../preprocess/tokens.ts";

export class Scopes {
  /** 0 is the global scope. */
  depth = 0;
  isGlobal = true;
  /** What the open scopes must take back when they end: a binding, or anything else. */
  private readonly undoLog: (Name | (() => void))[] = [];
  private readonly undoStarts: number[] = [];

  enter(): void {
    this.depth++;
    this.isGlobal = false;
    this.undoStarts.push(this.undoLog.length);
  }

  leave(): void {
    const { undoLog } = this;
    this.isGlobal = --this.depth === 0;
    for (let count = undoLog.length - (this.undoStarts.pop() ?? 0); count > 0; count--) {
      const entry = undoLog.pop();
      if (typeof entry === "function") entry();
      else if (entry !== undefined) entry.binding = entry.binding?.shadowed;
    }
  }

  /** What the name means in the innermost scope itself. */
  declaredHere({ binding }: Name): NamedSymbol | undefined {
    return binding?.depth === this.depth ? binding.symbol : undefined;
  }

  /** Hides whatever the name meant, in this scope too, until the scope ends. */
  bind(name: Name, symbol: NamedSymbol): void {
    name.binding = { symbol, depth: this.depth, shadowed: name.binding };
    if (!this.isGlobal) this.undoLog.push(name);
  }

  onLeave(undo: () => void): void {
    if (this.depth > 0) this.undoLog.push(undo);
  }
}
