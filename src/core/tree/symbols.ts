// What names stand for.

import type { Intrinsic } from "../intrinsics/intrinsic.ts";
import type { Position } from "../source/sources.ts";
import type { Constant } from "../types/constant.ts";
import type { Precision, Qualifier } from "../types/qualifier.ts";
import type { Type } from "../types/type.ts";
import type { Expression } from "./nodes.ts";
import type { Origin } from "./origin.ts";

/** A variable is its declaration: nodes that name the same one hold the same object. */
export interface Variable {
  /** For a block without an instance name, `anon@` and a number. Empty for a parameter without a name. */
  name: string;
  type: Type;
  /** The last word on the variable: redeclaring and linking change this, and not the nodes made before. */
  qualifier: Qualifier;
  precision: Precision;
  readonly position: Position;
  /** The value of a constant, the default of a specialization constant, or the initializer of a uniform. */
  value: Constant | undefined;
  /** What computes a specialization constant that depends on others. */
  specialization: Expression | undefined;
  /** Whether an expression has named it. The tree may not show that, since constants are folded. */
  isNamed: boolean;
  /**
   * A local that is assigned once, before every use, or a parameter that is never assigned. It needs no memory, so it is
   * only a name for that value.
   */
  isValue: boolean;
  /** A parameter of GLSL that could be such a value. glslang gives it memory all the same. */
  isUnassigned: boolean;
  /** Of a resource, an input or an output that lowering has made. */
  origin: Origin | undefined;
  /** What stands for it in SPIR-V, and the run of the emitter for which that holds. */
  id: number;
  idStamp: symbol | undefined;
}

export function variable(
  name: string,
  type: Type,
  qualifier: Qualifier,
  precision: Precision,
  position: Position,
): Variable {
  return {
    name,
    type,
    qualifier,
    precision,
    position,
    value: undefined,
    specialization: undefined,
    isNamed: false,
    isValue: false,
    isUnassigned: false,
    origin: undefined,
    id: 0,
    idStamp: undefined,
  };
}

export const ANONYMOUS_PREFIX = "anon@";

export function isAnonymous({ name }: Variable): boolean {
  return name.startsWith(ANONYMOUS_PREFIX);
}

export interface Parameter {
  readonly type: Type;
  readonly qualifier: Qualifier;
  readonly precision: Precision;
}

/** One overload of a function, the user's or a built-in. */
export interface Signature {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly returnType: Type;
  readonly returnQualifier: Qualifier;
  readonly returnPrecision: Precision;
  /** What a built-in does. A user's function has a body in its place. */
  readonly intrinsic: Intrinsic | undefined;
}

export interface UserFunction extends Signature {
  /** The name and the parameter types, as in `blend(vf4;f1;`. It identifies the function across units. */
  readonly mangledName: string;
  readonly position: Position;
  isPrototyped: boolean;
  isDefined: boolean;
  inlining?: "inline" | "noinline";
}

export enum SymbolKind {
  Variable,
  /** A member of a block that has no instance name. */
  BlockMember,
  Type,
  /** The name of an interface block, which nothing else may take and no expression may use. */
  BlockName,
  Functions,
}

export type NamedSymbol =
  | { readonly kind: SymbolKind.Variable; readonly variable: Variable }
  | { readonly kind: SymbolKind.BlockMember; readonly variable: Variable; readonly index: number }
  | { readonly kind: SymbolKind.Type; readonly type: Type }
  | { readonly kind: SymbolKind.BlockName; readonly qualifiers: Qualifier[] }
  | { readonly kind: SymbolKind.Functions; readonly overloads: UserFunction[] };

/** The meaning of a name in one scope. */
export interface Binding {
  readonly symbol: NamedSymbol;
  readonly depth: number;
  /** The meaning that comes back when the scope ends. */
  readonly shadowed: Binding | undefined;
}
