// Scopes. One is an object, so that a body can be checked after its scope has closed, or a template checked again in it.

import {
  type ConstraintSyntax,
  type EnumSyntax,
  type GenericsSyntax,
  NO_GENERICS,
  NONE,
  type StructSyntax,
  type UnitSyntax,
} from "../syntax/nodes.ts";
import type { Decl, FunctionDecl, GenericParameterDecl, NamespaceDecl, OwnerDecl } from "./declarations.ts";
import type { Ty } from "./terms.ts";

/** One file, with what it has declared. */
export interface Unit {
  readonly syntax: UnitSyntax;
  /** The file that heads its module: itself, unless it has been `__include`d. */
  module: Unit | undefined;
  /** The modules whose names it sees, and those that whoever imports it sees. Only a module's head has any. */
  readonly imported: Set<Unit>;
  readonly exported: Set<Unit>;
  /** Its own view of each namespace. */
  readonly openings: Map<NamespaceDecl, Scope>;
}

/** That of the built-in declarations that are written in the languages themselves. */
export const LIBRARY_PATH = "<built-in>";

export function moduleOf(unit: Unit): Unit {
  return unit.module ?? unit;
}

/** Several declarations have one name if they are overloads, or are of different modules. */
export type Symbols = Map<string, Decl[]>;

/** The generic parameters that are in force somewhere. */
export interface Generics {
  /** Those of the declarations around it come first. */
  readonly parameters: readonly GenericParameterDecl[];
  readonly outer: Generics | undefined;
  readonly syntax: GenericsSyntax;
  /** Where the constraints were written. */
  readonly scope: Scope | undefined;
  /** Its own, once the checker has begun to resolve them. */
  constraints: Constraint[] | undefined;
}

export interface Constraint {
  readonly relation: ConstraintSyntax["relation"];
  readonly subject: Ty;
  readonly bound: Ty;
  readonly isOptional: boolean;
}

export const NOT_GENERIC: Generics = {
  parameters: NONE,
  outer: undefined,
  syntax: NO_GENERICS,
  scope: undefined,
  constraints: [],
};

export class Scope {
  /** Most blocks declare nothing, so this is made when it is needed. All the openings of a namespace share theirs. */
  symbols: Symbols | undefined = undefined;
  /** The namespaces whose names are known here too. */
  used: Set<Symbols> | undefined = undefined;
  /** The type or extension whose members are declared here. */
  owner: OwnerDecl | undefined = undefined;
  generics: Generics;
  /** The function that this is in. */
  function: FunctionDecl | undefined;
  /** What stands before the names declared here: `Outer::Inner::` in a namespace or struct. */
  prefix: string;
  /** How many instances of templates have led here. */
  depth: number;
  /** The types that are defined here in place, as in `struct { ... } x;`. */
  definitions: Map<StructSyntax | EnumSyntax, Decl> | undefined = undefined;

  constructor(
    readonly parent: Scope | undefined,
    readonly unit: Unit,
  ) {
    this.generics = parent?.generics ?? NOT_GENERIC;
    this.function = parent?.function;
    this.prefix = parent?.prefix ?? "";
    this.depth = parent?.depth ?? 0;
  }

  add(name: string, declaration: Decl): void {
    this.symbols ??= new Map();
    const earlier = this.symbols.get(name);
    if (earlier === undefined) this.symbols.set(name, [declaration]);
    else earlier.push(declaration);
  }

  nested(): Scope {
    return new Scope(this, this.unit);
  }
}

/** The innermost type or extension around a scope. */
export function enclosingOwner(start: Scope): OwnerDecl | undefined {
  let scope: Scope | undefined = start;
  while (scope !== undefined && scope.owner === undefined) scope = scope.parent;
  return scope?.owner;
}
