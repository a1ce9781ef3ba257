// The state that the checking of one unit shares.

import type { Diagnostics } from "../../source/diagnostics.ts";
import type { Module } from "../../tree/module.ts";
import type { FunctionNode } from "../../tree/nodes.ts";
import type { Dialect } from "../dialect.ts";
import type { GlslOptions } from "../options.ts";

export interface Context {
  readonly options: GlslOptions;
  readonly dialect: Dialect;
  readonly diagnostics: Diagnostics;
  readonly module: Module;
  /** Precision qualifiers mean something only in ES and for Vulkan. Elsewhere every precision is `None`. */
  readonly obeysPrecision: boolean;
  /** The function whose body is being read. */
  function: FunctionNode | undefined;
  /** How many loops, switches and branches enclose the statement being read. */
  controlFlowDepth: number;
  /** Whether the entry point has had a `return` so far. */
  entryPointHasReturned: boolean;
}
