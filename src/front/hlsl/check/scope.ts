// Scopes, and what names stand for in them. A scope is an object, so that a body can be checked after it has closed.

import type { Expression } from "../../../core/tree/nodes.ts";
import type { UserFunction, Variable } from "../../../core/tree/symbols.ts";
import type { StructType } from "../../../core/types/type.ts";
import type { TemplateSyntax } from "../syntax.ts";
import type { Bitfield } from "./bitfields.ts";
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
  /** Checks its body, if that has been put off. */
  define?: () => void;
  /** Defines it anew, without the parameters that are given a place to stand for. */
  instantiate?: (places: readonly (Expression | undefined)[]) => HlslFunction | undefined;
}

/** A template, and the scope that it was written in. */
export interface Template {
  readonly syntax: TemplateSyntax;
  readonly scope: Scope;
  /** The struct that it is a method of. */
  readonly owner: StructType | undefined;
  readonly specializations: Template[];
  /** What it has become, by the key of its arguments. */
  readonly instances: Map<string, HlslSymbol>;
}

export type HlslSymbol =
  /** With `place`, a parameter that is passed by reference. */
  | { readonly kind: "variable"; readonly variable: Variable; readonly place?: Expression | undefined }
  /** A member of a `cbuffer`, of `$Global`, or of the object of the method being checked. */
  | { readonly kind: "member"; readonly variable: Variable; readonly index: number }
  | { readonly kind: "type"; readonly declared: DeclaredType; readonly scope: Scope | undefined }
  | { readonly kind: "namespace"; readonly scope: Scope }
  | { readonly kind: "functions"; readonly overloads: HlslFunction[]; readonly templates: Template[] }
  /** Of a struct or an alias. */
  | { readonly kind: "template"; readonly template: Template }
  /** A bitfield of the object of the method being checked. */
  | { readonly kind: "bitfield"; readonly variable: Variable; readonly field: Bitfield };

export class Scope {
  readonly symbols = new Map<string, HlslSymbol>();
  /** The types whose names a variable or function of this scope has taken. */
  readonly hiddenTypes = new Map<string, HlslSymbol>();
  /** The variables of loops that have outlived them, and give way to any other of their name. */
  readonly leaked = new Set<string>();
  /** The scopes whose names are known here too: namespaces in use, imported modules and base structs. */
  readonly uses: Scope[] = [];
  /** In Slang, what declares each name that has not yet been reached. */
  readonly pending = new Map<string, (() => void)[]>();

  constructor(
    readonly parent: Scope | undefined,
    /** What stands before the names declared here: `Outer::Inner::` in a namespace or struct. */
    readonly prefix = "",
  ) {}

  /** The name may be qualified. */
  find(name: string, isWanted: (symbol: HlslSymbol) => boolean = () => true): HlslSymbol | undefined {
    const split = name.lastIndexOf("::");
    if (split >= 0) return this.findScope(name.slice(0, split))?.findWithin(name.slice(split + 2), isWanted);
    for (let scope: Scope | undefined = this; scope !== undefined; scope = scope.parent) {
      const symbol = scope.findWithin(name, isWanted);
      if (symbol !== undefined) return symbol;
    }
    return undefined;
  }

  /** Does not look in the scopes around it. The functions of all that it uses overload its own. */
  findWithin(name: string, isWanted: (symbol: HlslSymbol) => boolean = () => true): HlslSymbol | undefined {
    if (this.uses.length === 0) return this.own(name, isWanted);
    const scopes = new Set<Scope>([this]);
    for (const scope of scopes) for (const used of scope.uses) scopes.add(used);
    const found = [...scopes].flatMap((scope) => scope.own(name, isWanted) ?? []);
    if (found.length < 2) return found[0];
    if (found[0].kind === "namespace") return { kind: "namespace", scope: joined(found) };
    if (found[0].kind !== "functions") return found[0];
    const sets = found.filter((symbol) => symbol.kind === "functions");
    return {
      kind: "functions",
      overloads: sets.flatMap((each) => each.overloads),
      templates: sets.flatMap((each) => each.templates),
    };
  }

  private own(name: string, isWanted: (symbol: HlslSymbol) => boolean): HlslSymbol | undefined {
    const waiting = this.pending.get(name);
    if (waiting !== undefined) {
      this.pending.delete(name);
      for (const declare of waiting) declare();
    }
    const symbol = this.symbols.get(name);
    if (symbol === undefined || isWanted(symbol)) return symbol;
    return this.hiddenTypes.get(name);
  }

  /** Looks past variables, which may have the names of types. */
  findType(name: string): HlslSymbol | undefined {
    return this.find(name, ({ kind }) => kind === "type" || kind === "template");
  }

  /** That of a namespace, a struct or an enumeration. The empty name is the global scope. */
  findScope(name: string): Scope | undefined {
    if (name === "") return this.parent?.findScope(name) ?? this;
    const symbol = this.find(name, (each) => "scope" in each);
    return symbol !== undefined && "scope" in symbol ? symbol.scope : undefined;
  }
}

/** A namespace that several modules have opened. */
function joined(symbols: readonly HlslSymbol[]): Scope {
  const scope = new Scope(undefined);
  for (const symbol of symbols) if (symbol.kind === "namespace") scope.uses.push(symbol.scope);
  return scope;
}
