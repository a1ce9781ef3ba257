// The typed tree that users get: read-only data that survives JSON. It is a copy, so that the compiler's own tree can
// change. Later releases may add kinds and fields. What is absent is null.

import type { Place } from "./diagnostics.ts";
import type { StageName } from "./names.ts";

export type Node = Shader | FunctionDefinition | Statement;

export type Statement = Expression | Block | If | Switch | Case | Loop | Jump;

export type Expression =
  | Constant
  | Reference
  | Index
  | MemberAccess
  | Swizzle
  | Unary
  | Binary
  | Assignment
  | Conditional
  | Compound
  | Conversion
  | Construction
  | Call;

/** `name` is the type as GLSL spells it. `scalar` is the name of its components' type. */
export type Type = { readonly name: string } & (
  | { readonly kind: "scalar" }
  | { readonly kind: "vector"; readonly scalar: string; readonly size: number }
  | { readonly kind: "matrix"; readonly scalar: string; readonly columns: number; readonly rows: number }
  /** The length is null if it is not known when compiling. */
  | { readonly kind: "array"; readonly element: Type; readonly length: number | null }
  | { readonly kind: "struct" | "block"; readonly members: readonly Member[] }
  /** Samplers, textures, images and other handles. */
  | { readonly kind: "opaque" | "reference" }
  | { readonly kind: "void" }
);

export type Precision = "lowp" | "mediump" | "highp";

/** The numbers of `layout(...)` that were given or assigned. */
export interface Layout {
  readonly location?: number;
  readonly component?: number;
  readonly set?: number;
  readonly binding?: number;
  readonly offset?: number;
  readonly constantId?: number;
  readonly pushConstant?: true;
}

export interface Member {
  readonly name: string;
  readonly type: Type;
  readonly precision: Precision | null;
  readonly layout: Layout;
}

/** For a parameter, "in", "out", "inout" or "const". */
export type Storage =
  | "local"
  | "global"
  | "const"
  | "in"
  | "out"
  | "inout"
  | "uniform"
  | "buffer"
  | "shared"
  | "taskPayload"
  | "rayPayload"
  | "rayPayloadIn"
  | "callableData"
  | "callableDataIn"
  | "hitAttribute"
  | "hitObjectAttribute"
  | "tileImage";

/** Every node that names a variable holds the same object. After JSON, `id` tells apart those of one name. */
export interface Variable extends Member {
  readonly id: number;
  /** Empty for a block without an instance name, and for a parameter without a name. */
  readonly name: string;
  readonly storage: Storage;
  readonly isBuiltIn: boolean;
  readonly at: Place | null;
}

export interface Shader {
  readonly kind: "shader";
  readonly stage: StageName;
  readonly version: number;
  readonly profile: "core" | "compatibility" | "es" | null;
  readonly extensions: readonly string[];
  /** In order of declaration. */
  readonly globals: readonly Variable[];
  /** The functions, and blocks that initialize globals, in source order. */
  readonly body: readonly (FunctionDefinition | Block)[];
}

interface Placed {
  /** Null for what the compiler made up. */
  readonly at: Place | null;
}

interface Typed extends Placed {
  readonly type: Type;
  readonly precision: Precision | null;
}

export interface FunctionDefinition extends Placed {
  readonly kind: "function";
  readonly name: string;
  /** As in `blend(vec4, float)`. A call has the signature of the function that it calls. */
  readonly signature: string;
  readonly returnType: Type;
  readonly parameters: readonly Variable[];
  readonly body: Block;
}

/** A declaration with an initializer is a block that holds an assignment. One without leaves no node. */
export interface Block extends Placed {
  readonly kind: "block";
  readonly statements: readonly Statement[];
}

export interface If extends Placed {
  readonly kind: "if";
  readonly condition: Expression;
  readonly whenTrue: Statement | null;
  readonly whenFalse: Statement | null;
}

export interface Switch extends Placed {
  readonly kind: "switch";
  readonly selector: Expression;
  /** Cases, and after each run of them a block. */
  readonly body: Block;
}

export interface Case extends Placed {
  readonly kind: "case";
  /** Null for `default`. */
  readonly label: Expression | null;
}

/** `while`, `do` or `for`. The initializer of a `for` stands before it, in a block with it. */
export interface Loop extends Placed {
  readonly kind: "loop";
  readonly testsFirst: boolean;
  readonly condition: Expression | null;
  readonly body: Statement | null;
  readonly step: Expression | null;
}

export interface Jump extends Placed {
  readonly kind:
    | "break"
    | "continue"
    | "return"
    | "discard"
    | "demote"
    | "terminateInvocation"
    | "terminateRay"
    | "ignoreIntersection";
  readonly value: Expression | null;
}

/** Every constant expression is folded to one of these. */
export interface Constant extends Typed {
  readonly kind: "constant";
  /** Flattened, matrices by column. What JSON has no number for is a string: 64-bit integers, infinities and NaN. */
  readonly values: readonly (number | boolean | string)[];
}

export interface Reference extends Typed {
  readonly kind: "variable";
  readonly name: string;
  readonly variable: Variable;
}

/** Of an array, a matrix or a vector: `v.y` is `v[1]`. */
export interface Index extends Typed {
  readonly kind: "index";
  readonly base: Expression;
  readonly index: Expression;
}

export interface MemberAccess extends Typed {
  readonly kind: "member";
  readonly base: Expression;
  readonly name: string;
}

export interface Swizzle extends Typed {
  readonly kind: "swizzle";
  readonly base: Expression;
  /** Two or more, each from 0 to 3. */
  readonly components: readonly number[];
}

export interface Unary extends Typed {
  readonly kind: "unary";
  /** As it is written; "length" for `a.length()` on an array that is sized at run time. */
  readonly operator: string;
  readonly isPostfix: boolean;
  readonly operand: Expression;
}

export interface Binary extends Typed {
  readonly kind: "binary";
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Assignment extends Typed {
  readonly kind: "assign";
  /** "=", "+=" and so on. */
  readonly operator: string;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Typed {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

/** Statements in the place of an expression. Unless its type is void, the last of them gives its value. */
export interface Compound extends Typed {
  readonly kind: "compound";
  readonly statements: readonly Statement[];
}

/** Changes the type of the components, whether the source says so or not. */
export interface Conversion extends Typed {
  readonly kind: "convert";
  readonly operand: Expression;
}

export interface Construction extends Typed {
  readonly kind: "construct";
  readonly args: readonly Expression[];
}

export interface Call extends Typed {
  readonly kind: "call";
  /** A built-in function has its modern name: `texture2D` is "texture". */
  readonly name: string;
  /** Null for a built-in function. */
  readonly signature: string | null;
  readonly args: readonly Expression[];
}
