// Lets a tool see where names are declared and used. A template tells of its names once for each instance.

import type { Position } from "../../core/source/sources.ts";
import type { Type } from "../../core/types/type.ts";
import type { Context } from "./check/context.ts";
import type { HlslFunction, HlslSymbol } from "./check/scope.ts";

/** A name may be qualified, and the position of one that follows a dot is that of the dot. */
export interface HlslObserver {
  /** Once for each entry point. */
  opened(context: Context): void;
  declared(position: Position, name: string, symbol: HlslSymbol): void;
  /** Each prototype and definition. */
  declaredFunction(position: Position, name: string, declared: HlslFunction): void;
  used(position: Position, name: string, symbol: HlslSymbol): void;
  /** `name` follows a dot after a value of the type, which may have no such member. */
  selected(position: Position, name: string, type: Type): void;
  called(position: Position, name: string, callee: HlslFunction): void;
}
