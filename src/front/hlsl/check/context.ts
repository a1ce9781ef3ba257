// The state that the checking of one unit shares.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Expression, FunctionNode } from "../../../core/tree/nodes.ts";
import type { UserFunction, Variable } from "../../../core/tree/symbols.ts";
import type { Member, ReferenceType, StructType, Type } from "../../../core/types/type.ts";
import type { Flattened } from "../lower/flatten.ts";
import { StageInterface } from "../lower/interface.ts";
import type { HlslOptions } from "../options.ts";
import type { Recorder } from "../record/recorder.ts";
import type { UnitSyntax } from "../syntax.ts";
import type { Bitfield } from "./bitfields.ts";
import { Buffers } from "./buffers.ts";
import type { Declaration } from "./declared.ts";
import type { HeapName, HeapView } from "./heaps.ts";
import type { Template } from "./scope.ts";
import { Scope } from "./scope.ts";
import type { TemplateArgument } from "./templates.ts";

export interface StructInfo {
  /** Its methods and static members. */
  readonly scope: Scope;
  /** The struct as it is in a buffer, where the layouts of its members count. */
  laidOut?: StructType;
  /** The struct whose members it starts with. */
  base?: StructType;
  readonly bitfields: Map<string, Bitfield>;
  /** What it is an instance of. */
  origin?: { readonly template: Template; readonly args: readonly TemplateArgument[] };
}

export interface Context {
  readonly options: HlslOptions;
  readonly diagnostics: Diagnostics;
  readonly module: Module;
  scope: Scope;

  readonly structs: Map<StructType, StructInfo>;
  readonly interfaces: Set<Type>;
  readonly members: Map<Member, Declaration>;
  readonly buffers: Buffers;
  /** The variables that stand for several, and have no storage of their own. */
  readonly flattened: Map<Variable, Flattened>;
  /** The vectors that are picked from several columns of a matrix. */
  readonly matrixSwizzles: Map<Expression, { readonly repeats: boolean }>;
  /** For a texture that has been sampled, the variable that serves without and with comparison. */
  readonly textureModes: Map<Variable, (Variable | undefined)[]>;
  /** The reads of bitfields, which may yet turn out to be written. */
  readonly bitfieldReads: Map<Expression, { readonly word: Expression; readonly field: Bitfield }>;
  /** The index of each use of a descriptor heap, whose type is not known until it is converted. */
  readonly heapUses: Map<Expression, { readonly heap: HeapName; readonly index: Expression }>;
  /** The arrays that lie over the descriptor heaps, by heap and type. */
  readonly heaps: Map<string, HeapView>;
  /** The variables of each `ParameterBlock`, which is a descriptor set. */
  readonly parameterBlocks: Variable[][];
  /** By the key of what they point to. */
  readonly pointers: Map<string, ReferenceType>;
  /** What is to be done if the entry point reaches a function. The initializers of globals are in none. */
  readonly whenReached: Map<FunctionNode | undefined, (() => void)[]>;
  readonly stage: StageInterface;
  /** The scope of each file that has been imported. */
  readonly units: Map<UnitSyntax, Scope>;
  /** What the built-in declarations that are written in HLSL have become. */
  readonly library: Scope;
  readonly libraryTexts: Set<string>;
  /** The mangled names that are taken. */
  readonly functionNames: Set<string>;
  /** The methods that change their object. */
  readonly mutating: Set<UserFunction>;
  /** The parameters that an atomic changes. */
  readonly atomicParameters: Set<Variable>;
  /** When the bodies of functions are checked, and those that wait for the end. */
  timing: "at once" | "at the end" | "when called";
  readonly postponed: (() => void)[];
  /** A number for each type that a template has been given. */
  readonly typeNumbers: Map<Type, number>;
  readonly texelStructs: Type[];
  /** The names that may be unknown only because of an earlier error. */
  readonly doubtful: Set<string>;
  /** How many statements and declarations errors have left out. */
  skipped: number;
  elementsSplit: number;
  /** How many declarations are waiting for the one being checked. */
  detours: number;

  recorder: Recorder | undefined;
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
    interfaces: new Set(),
    members: new Map(),
    buffers: new Buffers(options),
    flattened: new Map(),
    matrixSwizzles: new Map(),
    textureModes: new Map(),
    bitfieldReads: new Map(),
    heapUses: new Map(),
    stage: new StageInterface(),
    units: new Map(),
    library: new Scope(undefined),
    libraryTexts: new Set(),
    heaps: new Map(),
    parameterBlocks: [],
    pointers: new Map(),
    whenReached: new Map(),
    functionNames: new Set(),
    mutating: new Set(),
    atomicParameters: new Set(),
    timing: "at once",
    postponed: [],
    typeNumbers: new Map(),
    texelStructs: [],
    doubtful: new Set(),
    skipped: 0,
    elementsSplit: 0,
    detours: 0,
    recorder: undefined,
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

/** Checks a declaration out of its turn, as if it stood outside any function. */
export function onDetour<Result>(
  context: Context,
  position: Position,
  scope: Scope,
  timing: Context["timing"],
  check: () => Result,
): Result {
  const { function: enclosing, controlFlowDepth, loopDepth, switchDepth, detours } = context;
  if (detours >= Limit.Instantiations) {
    context.diagnostics.fatal(
      position,
      "limit",
      `declarations depend on each other more than ${Limit.Instantiations} deep`,
    );
  }
  const before = { function: enclosing, controlFlowDepth, loopDepth, switchDepth, detours, timing: context.timing };
  Object.assign(context, {
    function: undefined,
    controlFlowDepth: 0,
    loopDepth: 0,
    switchDepth: 0,
    detours: detours + 1,
    timing,
  });
  const result = within(context, scope, check);
  Object.assign(context, before);
  return result;
}
