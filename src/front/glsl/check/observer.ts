// Lets a tool see where names are declared and used, which the tree does not keep: folding erases constants.

import type { Position } from "../../../core/source/sources.ts";
import type { NamedSymbol, Signature, UserFunction, Variable } from "../../../core/tree/symbols.ts";
import type { Type } from "../../../core/types/type.ts";
import type { Context } from "./context.ts";

/** Each position is that of the name. */
export interface Observer {
  opened(context: Context): void;
  declared(position: Position, name: string, symbol: NamedSymbol): void;
  /** Each prototype and definition. */
  declaredFunction(position: Position, name: string, signature: UserFunction, parameters: readonly Variable[]): void;
  used(position: Position, name: string, symbol: NamedSymbol): void;
  typeUsed(position: Position, type: Type): void;
  /** `name` follows a dot after a value of the type, which may have no such member. */
  selected(position: Position, name: string, type: Type): void;
  called(position: Position, name: string, signature: Signature): void;
}
