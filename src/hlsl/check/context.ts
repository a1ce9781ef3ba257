// The state that the checking of one unit shares.

import type { Diagnostics } from "../../source/diagnostics.ts";
import type { Module } from "../../tree/module.ts";
import type { Expression, FunctionNode } from "../../tree/nodes.ts";
import type { Variable } from "../../tree/symbols.ts";
import type { Member, StructType } from "../../types/type.ts";
import type { Flattened } from "../lower/flatten.ts";
import { StageInterface } from "../lower/interface.ts";
import type { HlslOptions } from "../options.ts";
import { Buffers } from "./buffers.ts";
import type { Declaration } from "./declared.ts";
import { Scope } from "./scope.ts";

export interface StructInfo {
  /** Its methods and static members. */
  readonly scope: Scope;
  /** The struct as it is in a buffer, where the layouts of its members count. */
  laidOut?: StructType;
}

export interface Context {
  readonly options: HlslOptions;
  readonly diagnostics: Diagnostics;
  readonly module: Module;
  scope: Scope;

  readonly structs: Map<StructType, StructInfo>;
  readonly members: Map<Member, Declaration>;
  readonly buffers: Buffers;
  /** The variables that stand for several, and have no storage of their own. */
  readonly flattened: Map<Variable, Flattened>;
  /** The vectors that are picked from several columns of a matrix. */
  readonly matrixSwizzles: Set<Expression>;
  /** For a texture that has been sampled, the variable that serves without and with comparison. */
  readonly textureModes: Map<Variable, (Variable | undefined)[]>;
  readonly stage: StageInterface;

  /** The function whose body is being checked. */
  function: FunctionNode | undefined;
  controlFlowDepth: number;
  loopDepth: number;
  switchDepth: number;
}

export function newContext(options: HlslOptions, diagnostics: Diagnostics, module: Module): Context {
  return {
    options,
    diagnostics,
    module,
    scope: new Scope(undefined),
    structs: new Map(),
    members: new Map(),
    buffers: new Buffers(),
    flattened: new Map(),
    matrixSwizzles: new Set(),
    textureModes: new Map(),
    stage: new StageInterface(),
    function: undefined,
    controlFlowDepth: 0,
    loopDepth: 0,
    switchDepth: 0,
  };
}

/** Runs `check` with another scope as the current one. */
export function within<Result>(context: Context, scope: Scope, check: () => Result): Result {
  const outer = context.scope;
  context.scope = scope;
  const result = check();
  context.scope = outer;
  return result;
}

export function inNewScope<Result>(context: Context, check: () => Result): Result {
  return within(context, new Scope(context.scope), check);
}
