// What checking shares: the state of the whole program, and that of the one declaration being checked.

import type { Code } from "../../../core/source/codes.ts";
import type { Details, Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Declarer } from "../declare/declare.ts";
import type { Dialect } from "../dialect/dialect.ts";
import type { HlslOptions, Slot } from "../dialect/options.ts";
import type { LibraryText } from "../library/texts.ts";
import type { ModuleReader } from "../parse/modules.ts";
import {
  type Expr,
  errorExpr,
  Form,
  type Label,
  type PendingOperation,
  type VariableExpr,
  variableExpr,
} from "../program/code.ts";
import {
  type Decl,
  type Dependencies,
  dialectAt,
  type ExtensionDecl,
  emptyCode,
  type Field,
  type FunctionDecl,
  madeVariable,
  type OwnerDecl,
  Progress,
  type StructDecl,
  type VariableDecl,
} from "../program/declarations.ts";
import { Derivatives } from "../program/derivatives.ts";
import type { HlslObserver } from "../program/observer.ts";
import type { Generics, Scope, Symbols } from "../program/scope.ts";
import { ERROR_TY, type Term, TermTable, type Ty } from "../program/terms.ts";
import { type Named, NONE } from "../syntax/nodes.ts";
import type { Conformance, GenericFunction } from "./linking.ts";

/** A declaration as a lookup finds it, with the arguments of the generics around it. */
export interface Found {
  readonly declared: Decl;
  readonly typeArgs: readonly Term[];
}

/** One source of a type's members: its own declaration, a base, an extension, or an interface that it implements. */
export interface Facet {
  readonly owner: OwnerDecl;
  readonly typeArgs: readonly Term[];
  /** The type itself, the base, or the interface. */
  readonly type: Ty;
}

export class Checker {
  readonly terms = new TermTable();
  readonly declarer: Declarer;
  /** The globals, buffers and functions of the source, in its order. Those of templates and of the library are not listed. */
  readonly declarations: Decl[] = [];
  /** What has been named, and whose body or initializer may still be unchecked. */
  readonly queue: Decl[] = [];
  /** The rules that can be applied only when all bodies have been checked. */
  readonly deferred: (() => void)[] = [];
  readonly fields = new Map<Ty, readonly Field[]>();
  /** By the generics in force, whose constraints count, and by type. */
  readonly facets = new Map<Generics, Map<Ty, Facet[]>>();
  /** By the head or the kind of the types that they may extend. */
  readonly extensions = new Map<unknown, ExtensionDecl[]>();
  /** The first declaration of each overload, by the list of those of its name and by its parameters. */
  readonly signatures = new Map<readonly Decl[], Map<string | number, FunctionDecl>>();
  readonly librarySymbols: Symbols = new Map();
  readonly libraryTexts = new Set<LibraryText>();
  readonly constantIds = new Set<number>();
  readonly derivatives = new Derivatives();
  readonly hashedStrings = new Set<string>();
  /** The structs that have been texels, in order. */
  readonly texelStructs: Ty[] = [];
  /** The structs that are not generic, and the semantics that may be those of render targets, in the order of the text. */
  readonly structs: StructDecl[] = [];
  readonly targets: Named[] = [];
  conformances: readonly Conformance[] = NONE;
  genericEntryPoints: readonly GenericFunction[] = NONE;
  usesCounters = false;
  hasBitfields = false;
  /** What `[[vk::global_cbuffer_binding]]` says. */
  globalsSlot: Slot | undefined = undefined;
  /** How many declarations are waiting for the one being resolved. */
  depth = 0;
  /** How many lists of bases or constraints are only partly known. Nothing is remembered of types meanwhile. */
  openHeaders = 0;
  instanceCount = 0;

  constructor(
    readonly options: HlslOptions,
    readonly diagnostics: Diagnostics,
    readonly reader: ModuleReader,
    readonly observer: HlslObserver | undefined,
  ) {
    this.declarer = new Declarer(observer);
  }

  /** For what a declaration says. In HLSL it does not see those that come after it, unless it is a template's instance. */
  contextOf(declared: Decl, code = emptyCode(), scope = declared.inner): Context {
    const seesAll = dialectAt(declared).looksAhead || scope.depth > 0;
    return new Context(this, scope, seesAll ? Infinity : declared.order, code, this.diagnostics);
  }

  /** To call around a step that another declaration is waiting for. */
  enter(position: Position): void {
    if (++this.depth > Limit.Instantiations)
      this.diagnostics.fatal(
        position,
        "limit",
        `declarations depend on each other more than ${Limit.Instantiations} deep`,
      );
  }

  leave(): void {
    this.depth--;
  }

  nest<Result>(position: Position, step: () => Result): Result {
    this.enter(position);
    const result = step();
    this.leave();
    return result;
  }
}

/** A `catch` that a `throw` may go to. Without a variable it takes every error. */
export interface Handler {
  readonly label: Label;
  readonly error: VariableDecl | undefined;
}

export interface Expansion {
  /** The generic's packs that `each` has named in it. */
  readonly packs: Term[];
  /** If it has named a tuple that is known: the length of that, and the element at hand. */
  count: number | undefined;
  index: number;
}

export class Context {
  readonly terms: TermTable;
  readonly dialect: Dialect;
  controlFlowDepth = 0;
  loopDepth = 0;
  switchDepth = 0;
  /** What encloses the statement, the innermost last. */
  labels: readonly Label[] = NONE;
  handlers: readonly Handler[] = NONE;
  /** Whether the function has a `return` with a value, or may have lost one to an error. */
  mayReturnValue = false;
  isDeferred = false;
  /** Gives a lambda's copy of a local of the function around it. */
  capture: ((position: Position, variable: VariableDecl) => Expr) | undefined = undefined;
  /** The innermost `expand`. */
  expansion: Expansion | undefined = undefined;
  /** Set where the compiler itself names a member, to meet a requirement. */
  ignoresAccess = false;

  constructor(
    readonly checker: Checker,
    public scope: Scope,
    readonly horizon: number,
    readonly code: Dependencies,
    readonly diagnostics: Diagnostics,
  ) {
    this.terms = checker.terms;
    this.dialect = scope.unit.syntax.dialect;
  }

  /** Gives what stands in for the expression. */
  error(position: Position, code: Code, message: string, details?: Details): Expr {
    this.diagnostics.error(position, code, message, details);
    return errorExpr(position);
  }

  /** The same place, for later or for a trial whose errors go elsewhere. */
  fork(diagnostics = this.diagnostics, code = emptyCode()): Context {
    return new Context(this.checker, this.scope, this.horizon, code, diagnostics);
  }

  /** Notes that the code needs a function or a global. */
  use(declared: FunctionDecl | VariableDecl): void {
    this.code.references.push(declared);
    if (declared.progress < Progress.Checking) this.checker.queue.push(declared);
  }

  pending(
    position: Position,
    type: Ty,
    operation: PendingOperation,
    args: readonly Expr[],
    typeArgs: readonly Term[] = NONE,
    variable?: VariableDecl,
  ): Expr {
    this.code.needsSpecializing = true;
    return { kind: Form.Pending, position, type, operation, args, typeArgs, variable };
  }

  /** `message` ends in "is" or "are". */
  unsupported(position: Position, type: Ty, message: string): Expr {
    return { kind: Form.Unsupported, position, type, message: `${message} not supported` };
  }

  temporary(position: Position, name: string, type: Ty): VariableExpr {
    return variableExpr(position, madeVariable(this.scope, position, name, type));
  }
}

export function hasError(list: readonly { readonly type: Ty }[]): boolean {
  for (let i = 0; i < list.length; i++) if (list[i].type === ERROR_TY) return true;
  return false;
}
