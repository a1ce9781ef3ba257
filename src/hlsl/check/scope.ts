// Scopes, and what names stand for in them. A scope is an object, so that a body can be checked after it has closed.

import type { Expression } from "../../tree/nodes.ts";
import type { UserFunction, Variable } from "../../tree/symbols.ts";
import type { Declaration, DeclaredType } from "./declared.ts";

export interface HlslFunction {
  /** With the parameters that the compiler adds: the object of a method, and the counters of buffers. */
  readonly signature: UserFunction;
  /** The parameters as the source has them. */
  readonly parameters: readonly Declaration[];
  /** The variables that they are in the body. */
  readonly variables: readonly Variable[];
  /** By parameter. */
  readonly defaults: readonly (Expression | undefined)[];
  readonly result: Declaration;
  readonly isMethod: boolean;
}

export type HlslSymbol =
  | { readonly kind: "variable"; readonly variable: Variable }
  /** A member of a `cbuffer`, of `$Global`, or of the object of the method being checked. */
  | { readonly kind: "member"; readonly variable: Variable; readonly index: number }
  | { readonly kind: "type"; readonly declared: DeclaredType; readonly scope: Scope | undefined }
  | { readonly kind: "namespace"; readonly scope: Scope }
  | { readonly kind: "functions"; readonly overloads: HlslFunction[] };

export class Scope {
  readonly symbols = new Map<string, HlslSymbol>();

  constructor(
    readonly parent: Scope | undefined,
    /** What stands before the names declared here: `Outer::Inner::` in a namespace or struct. */
    readonly prefix = "",
  ) {}

  /** The name may be qualified. */
  find(name: string): HlslSymbol | undefined {
    const split = name.lastIndexOf("::");
    if (split >= 0) return this.findScope(name.slice(0, split))?.symbols.get(name.slice(split + 2));
    for (let scope: Scope | undefined = this; scope !== undefined; scope = scope.parent) {
      const symbol = scope.symbols.get(name);
      if (symbol !== undefined) return symbol;
    }
    return undefined;
  }

  /** Looks past variables, which may have the names of types. */
  findType(name: string): DeclaredType | undefined {
    const symbol = this.find(name);
    if (symbol?.kind === "type") return symbol.declared;
    return symbol && this.parent?.findType(name);
  }

  /** That of a namespace or struct. The empty name is the global scope. */
  findScope(name: string): Scope | undefined {
    if (name === "") return this.parent?.findScope(name) ?? this;
    const symbol = this.find(name);
    return symbol !== undefined && "scope" in symbol ? symbol.scope : undefined;
  }
}
