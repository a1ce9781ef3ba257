// Debug information. Without it the emitter has no `DebugInfo` and the code writer no tracer, so it costs nothing.

import type { Position } from "../../../core/source/sources.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import type { Type } from "../../../core/types/type.ts";
import type { Tracer } from "../../../spirv/builder/code.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import type { DeclaredFunction, Emitter } from "../emitter.ts";
import type { EmitOptions } from "../options.ts";
import { LineInfo } from "./lines.ts";
import { SymbolInfo } from "./symbols.ts";

/** What the emitter tells as it goes. */
export interface DebugInfo extends Tracer {
  /** The code that follows is this function's. The entry point may be entered twice, first for the globals. */
  enterFunction?(declared: DeclaredFunction): void;
  enterScope?(start: Position): void;
  leaveScope?(): void;
  /** A call has been written. */
  called?(): void;
  usesType?(type: Type): void;
  /** `id` is a pointer, or the value of a constant. */
  declared?(variable: Variable, id: Id): void;
  finish?(): void;
}

/** It must be made before anything else takes an id. */
export function debugInfoFor(e: Emitter, debug: NonNullable<EmitOptions["debug"]>): DebugInfo {
  return debug.level === "lines" ? new LineInfo(e, debug) : new SymbolInfo(e, debug);
}
