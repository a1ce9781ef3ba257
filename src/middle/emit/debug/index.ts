// Debug information, for a caller that offers it. The emitter does not import it, so other bundles do without.

import type { DebugInfo, Emitter } from "../state/emitter.ts";
import type { DebugOptions } from "../state/options.ts";
import { LineInfo } from "./lines.ts";
import { SymbolInfo } from "./symbols.ts";

export function debugInfoFor(e: Emitter, debug: DebugOptions): DebugInfo {
  return debug.level === "lines" ? new LineInfo(e, debug) : new SymbolInfo(e, debug);
}
