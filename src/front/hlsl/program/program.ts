// A program once it is specialized: all that lowering is told. Every type in it is concrete.

import type { Stage } from "../../../core/source/stage.ts";
import type { Slot } from "../dialect/options.ts";
import type { Named } from "../syntax/nodes.ts";
import type { BlockStmt, Expr } from "./code.ts";
import type { Decl, Field, FunctionDecl, VariableDecl } from "./declarations.ts";
import type { Term, Ty } from "./terms.ts";

export interface Attribute extends Named {
  readonly values: readonly AttributeValue[];
}

/** An argument of an attribute: a string, a number, or a specialization constant. Undefined for anything else. */
export type AttributeValue = string | number | VariableDecl | undefined;

export interface EntryPoint {
  readonly stage: Stage;
  /** The name that it gets. */
  readonly name: string;
  /** Undefined if the source has no such function. */
  readonly function: FunctionDecl | undefined;
  /** Those that say something of its stage. */
  readonly attributes: readonly Attribute[];
  /** Of a hull shader. */
  readonly patchFunction: FunctionDecl | undefined;
}

export interface Program {
  readonly entryPoints: readonly EntryPoint[];
  /** The globals, buffers and functions of the source, in its order. */
  readonly declarations: readonly Decl[];
  /** Whether an entry point can come to it. */
  isReached(declared: Decl): boolean;
  /** Whether it, or anything that it calls, depends on the entry point. */
  readsEntryPoint(declared: FunctionDecl): boolean;
  bodyOf(definition: FunctionDecl): BlockStmt | undefined;
  initializerOf(global: VariableDecl): Expr | undefined;
  /** Those of a struct, a tuple, or the tagged union that a value of an interface is. */
  fieldsOf(type: Ty): readonly Field[];
  baseOf(type: Ty): Ty | undefined;
  underlyingOf(type: Ty): Ty;
  /** What computes the length of an array from specialization constants. */
  valueOf(length: Term): Expr;
  /** Whether `&&`, `||` and `?:` skip an operand anywhere in it. */
  readonly shortCircuits: boolean;
  /** Whether anything in it counts with a structured buffer. */
  readonly usesCounters: boolean;
  readonly hasBitfields: boolean;
  /** The structs that are texels, and the semantics of render targets, as the source comes to them. */
  readonly texelStructs: readonly Ty[];
  readonly targets: readonly Named[];
  /** What `[[vk::global_cbuffer_binding]]` says. */
  readonly globalsSlot: Slot | undefined;
}
