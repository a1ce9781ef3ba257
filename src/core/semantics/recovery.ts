// What a checker that goes on after errors must remember, so that one mistake is reported once.

import type { Diagnostics } from "../source/diagnostics.ts";
import { type Expression, NodeKind } from "../tree/nodes.ts";
import { type NamedSymbol, SymbolKind, type Variable } from "../tree/symbols.ts";
import { contains } from "../types/queries.ts";
import type { Type } from "../types/type.ts";

export class Recovery {
  /** What was made up for names that were used and never declared. */
  readonly standIns = new Set<Variable | Type>();
  /** Declared, but an error took their value, their length or a member. */
  private readonly damaged = new Set<Variable | Type>();
  /** The words of the text that was skipped after syntax errors, which may have declared them. */
  readonly skippedWords = new Set<string>();
  /** Which names may be declared by text that the compiler does not see, such as an engine's. */
  mayBeUnseen: ((word: string) => boolean) | undefined = undefined;

  /** False while there is no stand-in and nothing is damaged. No use need then be noted. */
  isNeeded = false;

  constructor(private readonly diagnostics: Diagnostics) {}

  addStandIn(thing: Variable | Type): void {
    this.standIns.add(thing);
    this.isNeeded = true;
  }

  addDamaged(thing: Variable | Type): void {
    this.damaged.add(thing);
    this.isNeeded = true;
  }

  isStandIn(symbol: NamedSymbol): boolean {
    if (symbol.kind === SymbolKind.Type) return this.standIns.has(symbol.type);
    return symbol.kind === SymbolKind.Variable && this.standIns.has(symbol.variable);
  }

  /** Whether the word may go unreported though it means nothing. Its statement is then poisoned. */
  excuses(word: string): boolean {
    if (!this.skippedWords.has(word) && !this.mayBeUnseen?.(word)) return false;
    this.diagnostics.poison();
    return true;
  }

  /** Poisons the statement if this operand of it is not what its author meant. */
  noteValue(node: Expression): void {
    if (node.kind === NodeKind.Variable && this.#isUnsound(node.variable)) this.diagnostics.poison();
    else this.noteType(node.type);
  }

  noteType(type: Type): void {
    if (this.isNeeded && contains(type, this.#isUnsound.bind(this))) this.diagnostics.poison();
  }

  #isUnsound(thing: Variable | Type): boolean {
    return this.standIns.has(thing) || this.damaged.has(thing);
  }
}
