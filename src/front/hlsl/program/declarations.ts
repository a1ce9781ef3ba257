// Declarations. Declaring gives each an identity, an owner and a scope; checking fills in its types and its code.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import type { Register } from "../../../core/tree/interface.ts";
import type { Primitive } from "../../../core/tree/modes.ts";
import type { Constant } from "../../../core/types/constant.ts";
import { type Layout, NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { Memory } from "../../../core/types/qualifier.ts";
import type { Dialect } from "../dialect/dialect.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type AbstractTypeSyntax,
  type AssertionSyntax,
  type AttributeSyntax,
  type BufferSyntax,
  type DeclaratorSyntax,
  type EnumSyntax,
  type ExtensionSyntax,
  type FunctionSyntax,
  type GenericParameterSyntax,
  type LayoutSyntax,
  type Named,
  NO_GENERICS,
  NONE,
  type PropertySyntax,
  type StructSyntax,
  Syntax,
  type TemplateSyntax,
  type TypeSyntax,
  type UsingSyntax,
  type VariablesSyntax,
} from "../syntax/nodes.ts";
import type { BlockStmt, Expr } from "./code.ts";
import type { Scope, Symbols } from "./scope.ts";
import { ERROR_TY, type Term, type Ty } from "./terms.ts";

export enum DeclKind {
  Variable,
  Function,
  Property,
  Struct,
  Enum,
  Extension,
  Alias,
  AbstractType,
  GenericParameter,
  Buffer,
  Namespace,
  Template,
  Directive,
}

/** How far the checker has come with a declaration. Each stage is begun when it is first needed. */
export enum Progress {
  Declared,
  Resolving,
  Resolved,
  Checking,
  Checked,
}

interface Common<Of extends DeclKind, Written> {
  readonly kind: Of;
  readonly name: string;
  readonly position: Position;
  /** Where it stands. That gives its file, and so its dialect, and its owner. */
  readonly scope: Scope;
  /** Where what it says is looked up: with its generic parameters and, for a type, its members. */
  readonly inner: Scope;
  /** Counts the declarations of a program. In HLSL, one sees only those that do not come after it. */
  readonly order: number;
  readonly attributes: readonly AttributeSyntax[];
  modifiers: Modifier;
  /** How many generic parameters it has of its own. */
  readonly arity: number;
  readonly syntax: Written;
  progress: Progress;
}

/** What a function or an initializer needs. */
export interface Dependencies {
  /** The functions and globals that it names. */
  readonly references: Decl[];
  /** Whether it has anything that lowering does not know, such as a call of a generic. */
  needsSpecializing: boolean;
  /** Whether it has anything that depends on the entry point, such as `WorkgroupSize()`. */
  readsEntryPoint: boolean;
}

export function emptyCode(): Dependencies {
  return { references: [], needsSpecializing: false, readsEntryPoint: false };
}

/** Where a variable lives. */
export enum Home {
  Local,
  Parameter,
  /** `this` */
  Self,
  /** A function's result, which has a type and a semantic as a parameter does. */
  Result,
  Field,
  /** From here on there is one for the whole shader. */
  Static,
  Shared,
  Uniform,
  /** A case of an enumeration, or the value that a template is given. */
  Case,
}

/** What code does with a variable. */
export enum Usage {
  None = 0,
  Named = 1 << 0,
  Written = 1 << 1,
  Atomic = 1 << 2,
  /** It is the object of a method or a property, or is passed by reference. */
  Passed = 1 << 3,
}

export type PatchRole = "input-patch" | "output-patch";

/** A type, with what was written around it or around its alias. */
export interface WrittenType {
  readonly type: Ty;
  readonly modifiers: Modifier;
  readonly layout: readonly LayoutSyntax[];
  /** Of a geometry shader's input. */
  readonly primitive: Primitive | undefined;
  /** A patch is an array, but for how it comes into the entry point. */
  readonly patch: PatchRole | undefined;
}

export function written(type: Ty, modifiers = Modifier.None, patch?: PatchRole): WrittenType {
  return { type, modifiers, layout: NONE, primitive: undefined, patch };
}

/** What attributes and suffixes say of where a variable is. */
export interface Annotations {
  /** What was said for Vulkan alone. */
  layout: Layout;
  memory: Memory;
  /** The name in `[[vk::builtin("…")]]`. */
  builtIn: Named | undefined;
  semantic: Named | undefined;
  register: (Register & Named) | undefined;
  /** In bytes. */
  packOffset: number | undefined;
  counterBinding: number;
  /** Whether the format in `layout` was given, even as unknown. */
  hasFormat: boolean;
  /** Whether it has `[[vk::combinedImageSampler]]`. */
  isCombined: boolean;
  /** The capabilities and extensions of SPIR-V that it names. */
  needs: readonly (number | string)[];
  primitive: Primitive | undefined;
  patch: PatchRole | undefined;
}

export function emptyAnnotations(): Annotations {
  return {
    layout: NO_LAYOUT,
    memory: Memory.None,
    builtIn: undefined,
    semantic: undefined,
    register: undefined,
    packOffset: undefined,
    counterBinding: UNSET,
    hasFormat: false,
    isCombined: false,
    needs: NONE,
    primitive: undefined,
    patch: undefined,
  };
}

export const NO_ANNOTATIONS: Readonly<Annotations> = emptyAnnotations();

export interface VariableDecl extends Common<DeclKind.Variable, DeclaratorSyntax | undefined> {
  home: Home;
  /** Shared by the variables of one declaration. */
  readonly typeSyntax: TypeSyntax | undefined;
  type: Ty;
  annotations: Readonly<Annotations>;
  /** Of a parameter or a field, its default. A local has one here only if it is `const`. */
  initializer: Expr | undefined;
  /** What the initializer needs, unless it is a part of a function. */
  code: Dependencies | undefined;
  /** Its value, once it has been asked for. `null` if it is not constant. */
  value: Constant | null | undefined;
  /** Of a field, among those of its struct and of its bases. Of a case or a `cbuffer`'s member, among its fellows. */
  index: number;
  /** Of a bitfield. */
  width: number | undefined;
  /** Where a static member is given its value, if that is after its struct. */
  definedAt: Position;
  /** The `cbuffer` that it is a member of. */
  buffer: BufferDecl | undefined;
  usage: Usage;
  /** The parameters that it is passed to by reference, whose usage is its own too. */
  passedTo: VariableDecl[] | undefined;
  /** Itself or, if it is a copy for an instance of a generic, what the source declares. */
  original: VariableDecl;
}

export function variableDecl(
  scope: Scope,
  order: number,
  { name, position }: Named,
  home: Home,
  typeSyntax?: TypeSyntax,
  syntax?: DeclaratorSyntax,
  attributes: readonly AttributeSyntax[] = NONE,
): VariableDecl {
  const made: Omit<VariableDecl, "original"> & { original: unknown } = {
    kind: DeclKind.Variable,
    name,
    position,
    scope,
    inner: scope,
    order,
    attributes,
    modifiers: typeSyntax?.modifiers ?? Modifier.None,
    arity: 0,
    syntax,
    progress: Progress.Declared,
    home,
    typeSyntax,
    type: ERROR_TY,
    annotations: NO_ANNOTATIONS,
    initializer: undefined,
    code: undefined,
    value: undefined,
    index: 0,
    width: undefined,
    definedAt: NOWHERE,
    buffer: undefined,
    usage: Usage.None,
    passedTo: undefined,
    original: undefined,
  };
  made.original = made;
  return made as VariableDecl;
}

/** One that the source does not have. */
export function madeVariable(
  scope: Scope,
  position: Position,
  name: string,
  type: Ty,
  home = Home.Local,
  modifiers = Modifier.None,
): VariableDecl {
  const made = variableDecl(scope, 0, { name, position }, home);
  made.type = type;
  made.modifiers = modifiers;
  made.progress = Progress.Checked;
  return made;
}

export function isOutput({ modifiers }: { readonly modifiers: Modifier }): boolean {
  return (modifiers & Modifier.Out) !== 0;
}

export function isInput({ modifiers }: { readonly modifiers: Modifier }): boolean {
  return (modifiers & Modifier.InOut) !== Modifier.Out;
}

/** With what is done to the parameters that it is passed to. Their functions must have been checked. */
export function usageOf(variable: VariableDecl): Usage {
  if (variable.passedTo === undefined) return variable.usage;
  let usage = Usage.None;
  const reached = new Set([variable]);
  for (const each of reached) {
    usage |= each.usage;
    for (const other of each.passedTo ?? NONE) reached.add(other);
  }
  return usage;
}

export interface FunctionDecl extends Common<DeclKind.Function, FunctionSyntax | undefined> {
  /** Undefined unless it is called on an object. A constructor's is the value that it makes. */
  self: VariableDecl | undefined;
  /** One that `throws` has two more than the source shows: whether it failed, and the error. */
  parameters: readonly VariableDecl[];
  /** How many have no default. */
  required: number;
  result: VariableDecl;
  throws: Ty | undefined;
  body: BlockStmt | undefined;
  readonly code: Dependencies;
  /** For a later declaration of a function, the first, which calls name. */
  first: FunctionDecl | undefined;
  /** For a prototype, the declaration that has its body. */
  definition: FunctionDecl | undefined;
}

export const CONSTRUCTOR = "__init";

export function functionDecl(
  scope: Scope,
  inner: Scope,
  order: number,
  named: Named,
  syntax?: FunctionSyntax,
): FunctionDecl {
  const attributes = syntax?.attributes ?? NONE;
  const made: FunctionDecl = {
    kind: DeclKind.Function,
    name: named.name,
    position: named.position,
    scope,
    inner,
    order,
    attributes,
    modifiers: syntax?.modifiers ?? Modifier.None,
    arity: syntax?.generics.parameters.length ?? 0,
    syntax,
    progress: syntax ? Progress.Declared : Progress.Checked,
    self: undefined,
    parameters: NONE,
    required: 0,
    result: variableDecl(inner, order, named, Home.Result, syntax?.result, undefined, attributes),
    throws: undefined,
    body: undefined,
    code: emptyCode(),
    first: undefined,
    definition: undefined,
  };
  inner.function = made;
  return made;
}

/** The declaration that has the body, if any has. */
export function definitionOf(declared: FunctionDecl): FunctionDecl {
  return declared.definition ?? declared;
}

export interface PropertyDecl extends Common<DeclKind.Property, PropertySyntax> {
  readonly getter: FunctionDecl | undefined;
  readonly setter: FunctionDecl | undefined;
}

interface Owner {
  readonly members: Decl[];
  /** The struct that it inherits from, and its interfaces. */
  bases: readonly Ty[];
}

/** A struct or an interface. The last generic parameter of an interface's members is `This`. */
export interface StructDecl extends Common<DeclKind.Struct, StructSyntax | undefined>, Owner {
  readonly isInterface: boolean;
  /** What it is an instance of. */
  origin: { readonly template: TemplateDecl; readonly args: readonly Term[] } | undefined;
}

export interface EnumDecl extends Common<DeclKind.Enum, EnumSyntax>, Owner {
  underlying: Ty;
}

/** Its last generic parameter is `This`, which stands for the type if the target is an interface. */
export interface ExtensionDecl extends Common<DeclKind.Extension, ExtensionSyntax>, Owner {
  target: Ty;
}

export type OwnerDecl = StructDecl | EnumDecl | ExtensionDecl;

export interface AliasDecl
  extends Common<DeclKind.Alias, { readonly type: TypeSyntax; readonly declarator: DeclaratorSyntax } | undefined> {
  target: WrittenType;
}

export interface AbstractTypeDecl extends Common<DeclKind.AbstractType, AbstractTypeSyntax> {
  bases: readonly Ty[];
}

export interface GenericParameterDecl extends Common<DeclKind.GenericParameter, GenericParameterSyntax | undefined> {
  /** In `Generics.parameters`. */
  readonly index: number;
}

export interface BufferDecl extends Common<DeclKind.Buffer, BufferSyntax> {
  readonly members: VariableDecl[];
  annotations: Readonly<Annotations>;
}

export interface NamespaceDecl extends Common<DeclKind.Namespace, undefined> {
  readonly symbols: Symbols;
  /** The namespaces that a `using` in it names. */
  readonly used: Set<Symbols>;
}

export interface TemplateDecl extends Common<DeclKind.Template, TemplateSyntax> {
  readonly specializations: TemplateDecl[];
  /** By the key of their arguments. */
  readonly instances: Map<string | number, Decl>;
  /** For a prototype, the template that has its body. */
  definition: TemplateDecl | undefined;
}

/** What has no name of its own, and is carried out when the checker comes to it: `using`, `S::f() {}`, an assertion. */
export type DirectiveDecl = Common<
  DeclKind.Directive,
  UsingSyntax | AssertionSyntax | FunctionSyntax | VariablesSyntax | TemplateSyntax
>;

export type Decl =
  | VariableDecl
  | FunctionDecl
  | PropertyDecl
  | OwnerDecl
  | AliasDecl
  | AbstractTypeDecl
  | GenericParameterDecl
  | BufferDecl
  | NamespaceDecl
  | TemplateDecl
  | DirectiveDecl;

/** The fields that every declaration has, for the kinds that are too few to need a factory each. */
export function commonFields<Of extends DeclKind, Written>(
  kind: Of,
  scope: Scope,
  inner: Scope,
  order: number,
  head: Named & Partial<Pick<StructSyntax, "attributes" | "modifiers" | "generics">>,
  syntax: Written,
): Common<Of, Written> {
  const { name, position, attributes = NONE, modifiers = Modifier.None, generics = NO_GENERICS } = head;
  return {
    kind,
    name,
    position,
    scope,
    inner,
    order,
    attributes,
    modifiers,
    arity: generics.parameters.length,
    syntax,
    progress: Progress.Declared,
  };
}

export function isTypeDecl(declared: Decl): boolean {
  const { kind } = declared;
  if (kind === DeclKind.Template) return declared.syntax.declaration.kind !== Syntax.Function;
  if (kind === DeclKind.GenericParameter) return declared.syntax?.type === undefined;
  return (
    kind === DeclKind.Struct || kind === DeclKind.Enum || kind === DeclKind.Alias || kind === DeclKind.AbstractType
  );
}

export function isCallable(declared: Decl): boolean {
  return declared.kind === DeclKind.Function || (declared.kind === DeclKind.Template && !isTypeDecl(declared));
}

/** Whether it is a member of an interface, which an implementation supplies or may replace. */
export function isRequirement({ scope: { owner } }: Decl): boolean {
  return owner?.kind === DeclKind.Struct && owner.isInterface;
}

/** Whether it is a global of Slang's that says `in` or `out`. */
export function isGlobalVarying(declared: Decl): declared is VariableDecl {
  return (
    declared.kind === DeclKind.Variable &&
    declared.home === Home.Static &&
    (declared.modifiers & Modifier.InOut) !== 0 &&
    declared.scope.function === undefined &&
    dialectAt(declared).isSlang
  );
}

export function dialectAt({ scope }: Decl): Dialect {
  return scope.unit.syntax.dialect;
}

/** A member of a struct or a tuple, with the type that it has in one application of that. */
export interface Field {
  readonly name: string;
  readonly type: Ty;
  readonly declared: VariableDecl | undefined;
}
