// The syntax tree of HLSL. It says what was written and knows no names or types, since member functions, templates and
// imported modules are checked later than they are read.

import type { Position } from "../source/sources.ts";
import type { Operator } from "../tree/operators.ts";
import type { Basic } from "../types/basic.ts";
import type { Scalar } from "../types/constant.ts";
import type { MatrixOrder } from "../types/layout.ts";

interface Located {
  readonly position: Position;
}

/** A name, with the namespaces or struct before it joined by `::`. */
export interface NameSyntax extends Located {
  readonly name: string;
}

/** `[name(args)]` or `[[namespace::name(args)]]`. The name is in lower case. */
export interface AttributeSyntax extends NameSyntax {
  readonly args: readonly ExpressionSyntax[];
}

/** One item of GLSL's `layout(...)`, which glslang accepts in HLSL too. */
export interface LayoutSyntax extends NameSyntax {
  readonly value: ExpressionSyntax | undefined;
}

export interface TypeSyntax extends NameSyntax {
  readonly kind: "type";
  /** `static`, `inout`, `row_major` and the like. */
  readonly modifiers: readonly NameSyntax[];
  readonly layout: readonly LayoutSyntax[];
  /** Those in angle brackets. A lone name counts as a type, though it may be a constant's. */
  readonly args: readonly (TypeSyntax | ExpressionSyntax)[] | undefined;
  /** Present where the type is defined in place. */
  readonly definition: StructSyntax | undefined;
  /** What `#pragma pack_matrix` last said. */
  readonly pragmaOrder: MatrixOrder | undefined;
}

export interface StructSyntax extends NameSyntax {
  readonly members: readonly (VariablesSyntax | FunctionSyntax)[];
}

export interface RegisterSyntax extends NameSyntax {
  readonly profile: string | undefined;
  /** Added to the register's number. */
  readonly subscript: number;
  readonly space: string | undefined;
}

/** All that may follow a declared name after a colon. */
export interface Suffixes {
  semantic?: NameSyntax;
  register?: RegisterSyntax;
  packOffset?: NameSyntax & { readonly component: string | undefined };
  layout?: readonly LayoutSyntax[];
}

export interface DeclaratorSyntax extends NameSyntax {
  /** Outermost first; undefined for `[]`. */
  readonly dimensions: readonly (ExpressionSyntax | undefined)[];
  readonly suffixes: Suffixes;
  readonly initializer: ExpressionSyntax | undefined;
  /** Where a block of sampler state follows, as in effect files. */
  readonly stateBlock: Position | undefined;
}

interface Attributed extends Located {
  readonly attributes: readonly AttributeSyntax[];
}

export interface VariablesSyntax extends Attributed {
  readonly kind: "variables" | "typedef";
  readonly type: TypeSyntax;
  readonly declarators: readonly DeclaratorSyntax[];
}

export interface ParameterSyntax extends Attributed {
  readonly type: TypeSyntax;
  /** The name may be empty. The initializer is the default argument. */
  readonly declarator: DeclaratorSyntax;
}

export interface FunctionSyntax extends Attributed, NameSyntax {
  readonly kind: "function";
  readonly returns: TypeSyntax;
  readonly parameters: readonly ParameterSyntax[];
  readonly suffixes: Suffixes;
  readonly body: BlockSyntax | undefined;
}

/** A `cbuffer` or `tbuffer`. */
export interface BufferSyntax extends Attributed, NameSyntax {
  readonly kind: "buffer";
  /** Its name is the keyword. */
  readonly type: TypeSyntax;
  readonly suffixes: Suffixes;
  readonly members: readonly VariablesSyntax[];
}

export interface NamespaceSyntax extends NameSyntax {
  readonly kind: "namespace";
  readonly declarations: readonly DeclarationSyntax[];
}

export type DeclarationSyntax = VariablesSyntax | FunctionSyntax | BufferSyntax | NamespaceSyntax;

type Form<Kind extends string, Fields> = Located & { readonly kind: Kind } & Readonly<Fields>;

export type CallSyntax = Form<"call", { name: string; args: readonly ExpressionSyntax[] }>;
export type MethodSyntax = Form<"method", { base: ExpressionSyntax; name: string; args: readonly ExpressionSyntax[] }>;
export type IndexSyntax = Form<"index", { base: ExpressionSyntax; index: ExpressionSyntax }>;
export type BinarySyntax = Form<"binary", { operator: Operator; left: ExpressionSyntax; right: ExpressionSyntax }>;
export type ListSyntax = Form<"list", { items: readonly ExpressionSyntax[] }>;

export type ExpressionSyntax =
  | Form<"literal", { basic: Basic; value: Scalar }>
  | Form<"string", { text: string }>
  | Form<"name", { name: string }>
  | Form<"field", { base: ExpressionSyntax; name: string }>
  | Form<"unary", { operator: Operator; operand: ExpressionSyntax }>
  | Form<"assign", { operator: Operator; left: ExpressionSyntax; right: ExpressionSyntax }>
  | Form<"conditional", { condition: ExpressionSyntax; whenTrue: ExpressionSyntax; whenFalse: ExpressionSyntax }>
  /** A cast, or a constructor whose type has arguments of its own. Any other constructor reads as a call. */
  | Form<
      "construct",
      { type: TypeSyntax; dimensions: readonly (ExpressionSyntax | undefined)[]; args: readonly ExpressionSyntax[] }
    >
  | CallSyntax
  | MethodSyntax
  | IndexSyntax
  | BinarySyntax
  | ListSyntax;

export type BlockSyntax = Form<"block", { statements: readonly StatementSyntax[] }>;
/** A condition may declare a variable. */
export type ConditionSyntax = ExpressionSyntax | VariablesSyntax;
export type IfSyntax = Attributed &
  Form<"if", { condition: ConditionSyntax; whenTrue: StatementSyntax }> & { whenFalse: StatementSyntax | undefined };
export type SwitchSyntax = Attributed & Form<"switch", { selector: ConditionSyntax; body: BlockSyntax }>;
export type LoopSyntax = Attributed &
  Form<
    "for" | "while" | "do",
    {
      start: StatementSyntax | undefined;
      condition: ConditionSyntax | undefined;
      step: ExpressionSyntax | undefined;
      body: StatementSyntax;
    }
  >;

export type StatementSyntax =
  | BlockSyntax
  | IfSyntax
  | SwitchSyntax
  | LoopSyntax
  | VariablesSyntax
  | Form<"expression" | "return" | "case", { value: ExpressionSyntax | undefined }>
  | Form<"break" | "continue" | "discard", object>;
