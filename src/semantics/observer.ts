// Lets a tool see where names are declared and used, which the tree does not keep: folding erases constants.

import type { Position } from "../source/sources.ts";
import type { NamedSymbol, Signature } from "../tree/symbols.ts";
import type { Member, Type } from "../types/type.ts";

/** Each position is that of the name. */
export interface Observer {
  declared(position: Position, name: string, symbol: NamedSymbol): void;
  used(position: Position, symbol: NamedSymbol): void;
  typeUsed(position: Position, type: Type): void;
  memberUsed(position: Position, member: Member): void;
  called(position: Position, signature: Signature): void;
}
