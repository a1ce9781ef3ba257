// The syntax tree of HLSL and Slang. It says what was written, and knows no meaning.
//
// Types are spelt as expressions, since only the checker can tell `a.b[3]` the array type from `a.b[3]` the element.

import type { Position } from "../../../core/source/sources.ts";
import type { Primitive } from "../../../core/tree/modes.ts";
import type { Jump } from "../../../core/tree/nodes.ts";
import type { Operator } from "../../../core/tree/operators.ts";
import type { Basic } from "../../../core/types/basic.ts";
import type { Scalar } from "../../../core/types/constant.ts";
import type { Dialect } from "../dialect/dialect.ts";
import { Modifier } from "./modifiers.ts";

export enum Syntax {
  Literal,
  String,
  Name,
  Member,
  Apply,
  Call,
  Index,
  Unary,
  Binary,
  Assign,
  Conditional,
  Cast,
  List,
  Prefixed,
  TypeTest,
  Lambda,
  Type,
  Pointer,
  FunctionType,
  Assembly,
  // Statements. An expression is one too, and so are most declarations.
  Block,
  If,
  Switch,
  TargetSwitch,
  Case,
  Loop,
  Unrolled,
  Return,
  Jump,
  Labeled,
  Defer,
  Throw,
  Catch,
  Skipped,
  // Declarations.
  Variables,
  Function,
  Property,
  Struct,
  Enum,
  Extension,
  AssociatedType,
  TypeParameter,
  Buffer,
  Namespace,
  Template,
  Using,
  Import,
  Assertion,
}

type Form<Kind extends Syntax, Fields> = { readonly kind: Kind; readonly position: Position } & Readonly<Fields>;

export interface Named {
  readonly position: Position;
  readonly name: string;
}

/** `text` is empty for `true` and `false`. */
export type LiteralSyntax = Form<Syntax.Literal, { basic: Basic; value: Scalar; text: string }>;
export type StringSyntax = Form<Syntax.String, { text: string }>;
/** The empty name is the global scope, as in `::a`. */
export type NameSyntax = Form<Syntax.Name, { name: string }>;
/** `a.b`, at its dot, or `a::b`, at `a`. */
export type MemberSyntax = Form<Syntax.Member, { base: ExpressionSyntax; name: string }>;
/** `a<b, c>` */
export type ApplySyntax = Form<Syntax.Apply, { base: ExpressionSyntax; args: readonly ExpressionSyntax[] }>;
/** `end` is the position of the token after it. */
export type CallSyntax = Form<
  Syntax.Call,
  { base: ExpressionSyntax; args: readonly ExpressionSyntax[]; end: Position }
>;
export type IndexSyntax = Form<Syntax.Index, { base: ExpressionSyntax; args: readonly ExpressionSyntax[] }>;
export type UnarySyntax = Form<Syntax.Unary, { operator: Operator; operand: ExpressionSyntax }>;
type Operands = { operator: Operator; left: ExpressionSyntax; right: ExpressionSyntax };
export type BinarySyntax = Form<Syntax.Binary, Operands>;
/** `{a, b}` or, with `isTuple`, `(a, b)`. */
export type ListSyntax = Form<Syntax.List, { items: readonly ExpressionSyntax[]; isTuple: boolean }>;
export type PrefixWord = "*" | "&" | "try" | "each" | "expand" | "no_diff";
export type PrefixedSyntax = Form<Syntax.Prefixed, { word: PrefixWord; operand: ExpressionSyntax }>;
export type TypeTestSyntax = Form<Syntax.TypeTest, { word: "is" | "as"; operand: ExpressionSyntax; type: TypeSyntax }>;
export type LambdaSyntax = Form<Syntax.Lambda, { parameters: readonly ParameterSyntax[]; body: BlockSyntax }>;

/** A type with its modifiers. It may be defined in place. */
export type TypeSyntax = Form<
  Syntax.Type,
  {
    base: ExpressionSyntax | StructSyntax | EnumSyntax;
    modifiers: Modifier;
    /** GLSL's `layout(...)`, which glslang accepts in HLSL too. */
    layout: readonly LayoutSyntax[];
    primitive: Primitive | undefined;
    /** What `#pragma pack_matrix` last said. */
    pragmaOrder: Modifier;
  }
>;

/** An operand in `spirv_asm`. */
export type OperandSyntax = { readonly position: Position } & (
  | { readonly form: "string" | "local"; readonly text: string }
  /** `$value`, `&place`, `!constant` and `$$Type` */
  | { readonly form: "value" | "pointer" | "literal" | "type"; readonly operand: ExpressionSyntax }
  | { readonly form: "built-in"; readonly text: string; readonly operand: ExpressionSyntax }
  /** Enumerants and numbers, joined by `|`. */
  | { readonly form: "words"; readonly parts: readonly (string | LiteralSyntax)[] }
);

export interface InstructionSyntax extends Named {
  /** What stands before the `=`. */
  readonly result: OperandSyntax | undefined;
  readonly type: OperandSyntax | undefined;
  readonly operands: readonly OperandSyntax[];
}

export type AssemblySyntax = Form<Syntax.Assembly, { instructions: readonly InstructionSyntax[] }>;

export type ExpressionSyntax =
  | LiteralSyntax
  | StringSyntax
  | NameSyntax
  | MemberSyntax
  | ApplySyntax
  | CallSyntax
  | IndexSyntax
  | UnarySyntax
  | BinarySyntax
  | ListSyntax
  | PrefixedSyntax
  | TypeTestSyntax
  | LambdaSyntax
  | TypeSyntax
  | Form<Syntax.Assign, Operands>
  | Form<Syntax.Conditional, { condition: ExpressionSyntax; whenTrue: ExpressionSyntax; whenFalse: ExpressionSyntax }>
  | Form<Syntax.Cast, { type: TypeSyntax; operand: ExpressionSyntax }>
  | Form<Syntax.Pointer, { base: ExpressionSyntax }>
  | Form<Syntax.FunctionType, { parameters: readonly TypeSyntax[]; result: TypeSyntax }>
  | AssemblySyntax;

/** `[name(args)]` or `[[space::name(args)]]`. `name` is in lower case, and `spelling` as it was written. */
export interface AttributeSyntax extends Named {
  readonly spelling: string;
  readonly args: readonly ExpressionSyntax[];
}

export interface LayoutSyntax extends Named {
  readonly value: ExpressionSyntax | undefined;
}

export interface RegisterSyntax extends Named {
  readonly profile: string | undefined;
  /** Added to the register's number. */
  readonly subscript: number;
  readonly space: string | undefined;
}

/** All that may follow a declared name after a colon. */
export interface Suffixes {
  semantic: Named | undefined;
  register: RegisterSyntax | undefined;
  packOffset: (Named & { readonly component: string | undefined }) | undefined;
  layout: readonly LayoutSyntax[];
  /** Of a bitfield. */
  width: ExpressionSyntax | undefined;
}

/** The one empty list, which most declarations have several of. */
export const NONE: readonly never[] = [];

export const NO_SUFFIXES: Readonly<Suffixes> = {
  semantic: undefined,
  register: undefined,
  packOffset: undefined,
  layout: NONE,
  width: undefined,
};

export interface DeclaratorSyntax extends Named {
  /** The `S` of `float S::x = 1`. */
  readonly owner: ExpressionSyntax | undefined;
  /** Outermost first; undefined for `[]`. */
  readonly dimensions: readonly (ExpressionSyntax | undefined)[];
  readonly suffixes: Readonly<Suffixes>;
  readonly initializer: ExpressionSyntax | undefined;
  /** Where a block of sampler state follows, as in effect files. */
  readonly stateBlock: Position | undefined;
}

/** The name may be empty. The initializer is the default argument. */
export interface ParameterSyntax {
  readonly attributes: readonly AttributeSyntax[];
  readonly type: TypeSyntax;
  readonly declarator: DeclaratorSyntax;
}

export interface GenericParameterSyntax extends Named {
  /** Undefined for a parameter that is a type. */
  readonly type: TypeSyntax | undefined;
  readonly fallback: ExpressionSyntax | undefined;
  readonly isPack: boolean;
}

/** `T : IFoo`, `T == int`, or `int(T)`, which says that a `T` converts to an `int`. */
export interface ConstraintSyntax {
  readonly relation: "conforms" | "equals" | "converts";
  readonly subject: ExpressionSyntax;
  readonly bound: ExpressionSyntax;
  readonly isOptional: boolean;
}

/** What stands in a declaration's angle brackets and `where` clauses. */
export interface GenericsSyntax {
  readonly parameters: readonly GenericParameterSyntax[];
  readonly constraints: readonly ConstraintSyntax[];
}

export const NO_GENERICS: GenericsSyntax = { parameters: NONE, constraints: NONE };

type Attributed = { attributes: readonly AttributeSyntax[] };
type Headed = Attributed & { name: string; modifiers: Modifier; generics: GenericsSyntax };

export type VariablesSyntax = Form<
  Syntax.Variables,
  Attributed & {
    isAlias: boolean;
    /** Of a `typealias`. */
    generics: GenericsSyntax;
    /** `let`, `var` and `auto` are read as names of types. */
    type: TypeSyntax;
    declarators: readonly DeclaratorSyntax[];
  }
>;

/** An operator has a name such as `operator+`, a conversion `operator`, and a constructor `__init`. */
export type FunctionSyntax = Form<
  Syntax.Function,
  Headed & {
    /** The `S` of `void S::f() {}`. */
    owner: ExpressionSyntax | undefined;
    /** The arguments that it specializes a template for. */
    specializes: readonly ExpressionSyntax[] | undefined;
    /** Undefined for a constructor, and for a `func` or a setter without a result. */
    result: TypeSyntax | undefined;
    parameters: readonly ParameterSyntax[];
    throws: TypeSyntax | undefined;
    suffixes: Readonly<Suffixes>;
    body: BlockSyntax | undefined;
  }
>;

/** A property or, named `operator[]`, a subscript. Each accessor is a whole function, with the subscript's parameters. */
export type PropertySyntax = Form<
  Syntax.Property,
  Headed & { getter: FunctionSyntax | undefined; setter: FunctionSyntax | undefined }
>;

export type StructSyntax = Form<
  Syntax.Struct,
  Headed & {
    isInterface: boolean;
    specializes: readonly ExpressionSyntax[] | undefined;
    bases: readonly ExpressionSyntax[];
    /** Undefined where it is only declared. */
    members: readonly DeclarationSyntax[] | undefined;
  }
>;

export type EnumSyntax = Form<
  Syntax.Enum,
  Headed & {
    /** Whether it says `enum class`. */
    isScoped: boolean;
    bases: readonly ExpressionSyntax[];
    cases: readonly (Named & { readonly value: ExpressionSyntax | undefined })[];
  }
>;

export type ExtensionSyntax = Form<
  Syntax.Extension,
  Headed & { target: ExpressionSyntax; bases: readonly ExpressionSyntax[]; members: readonly DeclarationSyntax[] }
>;

/** `associatedtype T : I;` in an interface, or `type_param T : I;`, which leaves a type to be chosen when linking. */
export type AbstractTypeSyntax = Form<
  Syntax.AssociatedType | Syntax.TypeParameter,
  Headed & { bases: readonly ExpressionSyntax[] }
>;

/** A `cbuffer` or `tbuffer`. */
export type BufferSyntax = Form<
  Syntax.Buffer,
  Headed & {
    isTextureBuffer: boolean;
    layout: readonly LayoutSyntax[];
    suffixes: Readonly<Suffixes>;
    members: readonly DeclarationSyntax[];
  }
>;

export type NamespaceSyntax = Form<Syntax.Namespace, { name: string; members: readonly DeclarationSyntax[] }>;

/** HLSL's `template`, of a function, a struct or an alias. */
export type TemplateSyntax = Form<
  Syntax.Template,
  {
    name: string;
    parameters: readonly GenericParameterSyntax[];
    declaration: FunctionSyntax | StructSyntax | VariablesSyntax;
  }
>;

/** `using namespace a` or `using a::b`. */
export type UsingSyntax = Form<Syntax.Using, { target: ExpressionSyntax; isNamespace: boolean }>;

/** `import`, or `__include`, which makes the file a part of this module. */
export type ImportSyntax = Form<Syntax.Import, { unit: UnitSyntax; isExported: boolean; isPart: boolean }>;

export type AssertionSyntax = Form<Syntax.Assertion, { args: readonly ExpressionSyntax[] }>;

export type DeclarationSyntax =
  | VariablesSyntax
  | FunctionSyntax
  | PropertySyntax
  | StructSyntax
  | EnumSyntax
  | ExtensionSyntax
  | AbstractTypeSyntax
  | BufferSyntax
  | NamespaceSyntax
  | TemplateSyntax
  | UsingSyntax
  | ImportSyntax
  | AssertionSyntax;

/** One file with all that it `#include`s. Whatever imports it has the same object. */
export interface UnitSyntax {
  readonly path: string;
  readonly dialect: Dialect;
  declarations: readonly DeclarationSyntax[];
  /** Whether it says `module` or `implementing`, or gives anything a visibility. Otherwise all in it is public. */
  hasAccessControl: boolean;
  /** Whether it says `#version` or `import glsl`. */
  hasGlslNames: boolean;
  /** The year in its `#language`, or 0. From 2026 on, `(a, b)` is a tuple. */
  readonly edition: number;
}

export type BlockSyntax = Form<Syntax.Block, { statements: readonly StatementSyntax[] }>;
/** A condition may declare a variable. */
export type ConditionSyntax = ExpressionSyntax | VariablesSyntax;
export type IfSyntax = Form<Syntax.If, Attributed & { condition: ConditionSyntax; whenTrue: StatementSyntax }> & {
  whenFalse: StatementSyntax | undefined;
};
export type SwitchSyntax = Form<Syntax.Switch, Attributed & { selector: ConditionSyntax; body: BlockSyntax }>;
export type LoopSyntax = Form<
  Syntax.Loop,
  Attributed & {
    word: "for" | "while" | "do";
    start: StatementSyntax | undefined;
    condition: ConditionSyntax | undefined;
    step: ExpressionSyntax | undefined;
    body: StatementSyntax;
  }
>;
/** `$for (name in Range(start, end)) body`. The start may be left out. */
export type UnrolledSyntax = Form<
  Syntax.Unrolled,
  { name: string; bounds: readonly ExpressionSyntax[]; body: StatementSyntax }
>;
export type JumpSyntax = Form<Syntax.Jump, { jump: Jump; label: string | undefined }>;
/** `do body catch (error) handler`. Without a parameter it catches everything. */
export type CatchSyntax = Form<
  Syntax.Catch,
  { body: StatementSyntax; error: ParameterSyntax | undefined; handler: StatementSyntax }
>;

export type StatementSyntax =
  | ExpressionSyntax
  | DeclarationSyntax
  | BlockSyntax
  | IfSyntax
  | SwitchSyntax
  | LoopSyntax
  | UnrolledSyntax
  | JumpSyntax
  | CatchSyntax
  /** `__target_switch`. `body` is the part for SPIR-V, if there is one. */
  | Form<Syntax.TargetSwitch, { body: BlockSyntax | undefined }>
  | Form<Syntax.Case | Syntax.Return | Syntax.Throw, { value: ExpressionSyntax | undefined }>
  | Form<Syntax.Labeled, { label: string; body: StatementSyntax }>
  | Form<Syntax.Defer, { body: StatementSyntax }>
  /** What had a syntax error. */
  | Form<Syntax.Skipped, object>;

export function nameSyntax(position: Position, name: string): NameSyntax {
  return { kind: Syntax.Name, position, name };
}

export function typeSyntax(base: TypeSyntax["base"], modifiers = Modifier.None): TypeSyntax {
  return {
    kind: Syntax.Type,
    position: base.position,
    base,
    modifiers,
    layout: NONE,
    primitive: undefined,
    pragmaOrder: Modifier.None,
  };
}

export function plainDeclarator(position: Position, name: string, initializer?: ExpressionSyntax): DeclaratorSyntax {
  return {
    position,
    name,
    owner: undefined,
    dimensions: NONE,
    suffixes: NO_SUFFIXES,
    initializer,
    stateBlock: undefined,
  };
}

export function hasAttribute(attributes: readonly AttributeSyntax[], name: string): boolean {
  return attributes.length > 0 && attributes.some((each) => each.name === name);
}

/** A name as it was written, without its arguments: `a::b`. Empty for anything else. */
export function pathOf(syntax: TypeSyntax["base"]): string {
  if (syntax.kind === Syntax.Member) return `${pathOf(syntax.base)}::${syntax.name}`;
  if (syntax.kind === Syntax.Apply || syntax.kind === Syntax.Type) return pathOf(syntax.base);
  return syntax.kind === Syntax.Name ? syntax.name : "";
}
