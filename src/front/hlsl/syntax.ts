// The syntax tree of HLSL. It says what was written and knows no names or types, since member functions, templates and
// imported modules are checked later than they are read.

import type { Position } from "../../core/source/sources.ts";
import type { Operator } from "../../core/tree/operators.ts";
import type { Basic } from "../../core/types/basic.ts";
import type { Scalar } from "../../core/types/constant.ts";
import type { MatrixOrder } from "../../core/types/layout.ts";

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

/** What stands in angle brackets. A lone name counts as a type, though it may be a constant's. */
export type TemplateArgumentSyntax = TypeSyntax | ExpressionSyntax;

/** `T*` is read as `Ptr<T>`. */
export interface TypeSyntax extends NameSyntax {
  readonly kind: "type";
  /** `static`, `inout`, `row_major` and the like. */
  readonly modifiers: readonly NameSyntax[];
  readonly layout: readonly LayoutSyntax[];
  readonly args: readonly TemplateArgumentSyntax[] | undefined;
  /** What stands before the `::`, if that has arguments. */
  readonly owner?: TypeSyntax;
  /** Slang may have these after the type, as well as after the name. */
  readonly dimensions?: readonly (ExpressionSyntax | undefined)[];
  /** Present where the type is defined in place. */
  readonly definition: StructSyntax | EnumSyntax | undefined;
  /** What `#pragma pack_matrix` last said. */
  readonly pragmaOrder: MatrixOrder | undefined;
}

export interface StructSyntax extends NameSyntax {
  readonly kind: "struct" | "interface";
  readonly bases: readonly TypeSyntax[];
  readonly members: readonly MemberSyntax[];
}

export interface EnumSyntax extends NameSyntax {
  readonly kind: "enum";
  /** Whether its values are known only within it. */
  readonly isScoped: boolean;
  readonly underlying: TypeSyntax | undefined;
  readonly values: readonly (NameSyntax & { readonly value: ExpressionSyntax | undefined })[];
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
  /** Of a bitfield. */
  width?: ExpressionSyntax;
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

/** An operator has a name such as `operator+`. */
export interface FunctionSyntax extends Attributed, NameSyntax {
  readonly kind: "function";
  /** Those that it is a specialization for. */
  readonly args?: readonly TemplateArgumentSyntax[];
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

export interface TemplateParameterSyntax extends NameSyntax {
  /** Undefined for a parameter that is a type. */
  readonly type: TypeSyntax | undefined;
  readonly fallback: TemplateArgumentSyntax | undefined;
}

/** Of a function, a struct or an alias. */
export interface TemplateSyntax extends NameSyntax {
  readonly kind: "template";
  readonly parameters: readonly TemplateParameterSyntax[];
  readonly declaration: VariablesSyntax | FunctionSyntax;
}

/** `using namespace a` or `using a::b`. */
export interface UsingSyntax extends NameSyntax {
  readonly kind: "using";
  readonly isNamespace: boolean;
}

export interface ImportSyntax extends Located {
  readonly kind: "import";
  readonly unit: UnitSyntax;
}

/** `type_param T : I;` */
export interface TypeParameterSyntax extends NameSyntax {
  readonly kind: "type-parameter";
  readonly constraints: readonly TypeSyntax[];
}

/** One file with all that it includes. Whatever imports it has the same object. */
export interface UnitSyntax {
  readonly path: string;
  readonly isSlang: boolean;
  /** The words in what was skipped after syntax errors, in any of the files. */
  readonly doubtful: ReadonlySet<string>;
  /** See `Vocabulary.passed`. */
  readonly passed: ReadonlySet<string> | undefined;
  readonly declarations: readonly DeclarationSyntax[];
}

export type MemberSyntax = VariablesSyntax | FunctionSyntax | TemplateSyntax | UsingSyntax;
export type DeclarationSyntax = MemberSyntax | TypeParameterSyntax | BufferSyntax | NamespaceSyntax | ImportSyntax;

type Form<Kind extends string, Fields> = Located & { readonly kind: Kind } & Readonly<Fields>;

interface Called {
  readonly name: string;
  readonly typeArgs: readonly TemplateArgumentSyntax[] | undefined;
  readonly args: readonly ExpressionSyntax[];
}

export type CallSyntax = Form<"call", Called>;
export type MethodSyntax = Form<"method", Called & { base: ExpressionSyntax }>;
export type IndexSyntax = Form<"index", { base: ExpressionSyntax; index: ExpressionSyntax }>;
export type BinarySyntax = Form<"binary", { operator: Operator; left: ExpressionSyntax; right: ExpressionSyntax }>;
export type ListSyntax = Form<"list", { items: readonly ExpressionSyntax[] }>;

export type ExpressionSyntax =
  | Form<"literal", { basic: Basic; value: Scalar }>
  | Form<"string", { text: string }>
  | Form<"name", { name: string }>
  /** A name or a call within a type that has arguments: `Limits<int>::most`. */
  | Form<"scoped", { owner: TypeSyntax; member: Form<"name", { name: string }> | CallSyntax }>
  | Form<"sizeof", { operand: TemplateArgumentSyntax }>
  | Form<"field", { base: ExpressionSyntax; name: string }>
  | Form<"unary", { operator: Operator; operand: ExpressionSyntax }>
  | Form<"assign", { operator: Operator; left: ExpressionSyntax; right: ExpressionSyntax }>
  | Form<"conditional", { condition: ExpressionSyntax; whenTrue: ExpressionSyntax; whenFalse: ExpressionSyntax }>
  /** A cast. A constructor reads as a call. */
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
  | UsingSyntax
  | Form<"expression" | "return" | "case", { value: ExpressionSyntax | undefined }>
  | Form<"break" | "continue" | "discard" | "skipped", object>;
