// The state that the checking of one unit shares.

import { Recovery } from "../../../core/semantics/recovery.ts";
import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { FunctionNode } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import type { Name, TokenStream } from "../../preprocess/tokens.ts";
import { Scopes } from "../../shared/scopes.ts";
import { BuiltInVariables } from "../builtins/variables/index.ts";
import type { Dialect } from "../language/dialect.ts";
import type { GlslOptions } from "../language/options.ts";
import { GlslConversions } from "./conversion-rules.ts";
import { DefaultPrecisions } from "./default-precision.ts";
import { initialLayouts, type LayoutDefaults } from "./layout-defaults.ts";
import { type LoopLimits, loopLimitsOf } from "./loop-limits.ts";
import type { Observer } from "./observer.ts";
import { RelaxedVulkan } from "./relaxed-vulkan.ts";
import { Slots } from "./slots.ts";
import { StructVariants } from "./struct-variants.ts";

export interface CheckerOptions extends GlslOptions {
  readonly observer?: Observer;
}

export interface Context {
  readonly options: CheckerOptions;
  readonly dialect: Dialect;
  readonly diagnostics: Diagnostics;
  readonly module: Module;
  readonly scopes: Scopes;
  readonly builtIns: BuiltInVariables;
  readonly conversions: GlslConversions;
  intern(text: string): Name;
  names(): Name[];

  /** Precision qualifiers mean something only in ES and for Vulkan. Elsewhere every precision is `None`. */
  readonly obeysPrecision: boolean;
  readonly precisions: DefaultPrecisions;
  readonly layouts: LayoutDefaults;
  readonly slots: Slots;
  readonly structVariants: StructVariants;
  readonly relaxed: RelaxedVulkan | undefined;
  /** Undefined for a device without the limits that GLSL ES 1.00 allows. */
  readonly limits: LoopLimits | undefined;
  /** The built-in variables that this unit has made its own, by redeclaring or sizing them. */
  readonly adopted: Set<Variable>;
  /** The built-in variables that it uses, as it spells them. */
  readonly spelledBuiltIns: Set<string>;
  readonly recovery: Recovery;
  /** The inputs and outputs whose length a layout qualifier of the stage gives. */
  readonly perVertexArrays: Variable[];
  anonymousBlockCount: number;

  /** The function whose body is being read. */
  function: FunctionNode | undefined;
  /** Whether that function has had a `return` with a value so far. */
  hasReturnedValue: boolean;
  /** Whether the entry point has had a `return` so far. */
  entryPointHasReturned: boolean;
  /** How many loops, switches and branches enclose the statement being read. */
  controlFlowDepth: number;
  loopDepth: number;
  switchDepth: number;
}

export function newContext(
  options: CheckerOptions,
  dialect: Dialect,
  diagnostics: Diagnostics,
  module: Module,
  tokens: TokenStream,
): Context {
  return {
    options,
    dialect,
    diagnostics,
    module,
    scopes: new Scopes(),
    builtIns: new BuiltInVariables(dialect, options.resources),
    conversions: new GlslConversions(dialect),
    intern: (text) => tokens.intern(text),
    names: () => tokens.names(),
    obeysPrecision: dialect.isEs || dialect.isVulkan,
    precisions: new DefaultPrecisions(dialect),
    layouts: initialLayouts(dialect),
    slots: new Slots(),
    structVariants: new StructVariants(),
    relaxed: options.relaxedVulkan && dialect.isVulkan ? new RelaxedVulkan(options.relaxedVulkan) : undefined,
    limits: loopLimitsOf(dialect, options.resources, diagnostics),
    adopted: new Set(),
    spelledBuiltIns: new Set(),
    recovery: new Recovery(diagnostics),
    perVertexArrays: [],
    anonymousBlockCount: 0,
    function: undefined,
    hasReturnedValue: false,
    entryPointHasReturned: false,
    controlFlowDepth: 0,
    loopDepth: 0,
    switchDepth: 0,
  };
}
