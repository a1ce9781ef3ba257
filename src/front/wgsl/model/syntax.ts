// The syntax tree of a WGSL module. The parser makes it, and each later step fills in the fields marked as its own.
//
// Chains such as `a + b + c + ...` lean left and have no bound on their length, so whatever walks an expression goes
// down `left` with a loop.

import type { Position } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { Access, AddressSpace } from "./enumerants.ts";
import type { Overload } from "./signatures.ts";
import { INVALID, type Io, type Type } from "./types.ts";
import type { Value } from "./values.ts";

/** A word or a number, interned for one module. */
export interface Name {
  readonly text: string;
  /** The innermost declaration: a local while a function is parsed, and after indexing that of the module. */
  declaration: Declaration | undefined;
}

/** A word that is not looked up in any scope, such as the `flat` of `@interpolate(flat)`. */
export interface Word {
  readonly text: string;
  readonly position: Position;
}

export enum Operator {
  None,
  Negate,
  Not,
  Complement,
  Dereference,
  AddressOf,
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  Greater,
  LessOrEqual,
  GreaterOrEqual,
  LogicalAnd,
  LogicalOr,
}

export function operatorText(operator: Operator): string {
  return " - ! ~ * & * / % + - << >> & | ^ == != < > <= >= && ||".split(" ")[operator];
}

export function isComparison(operator: Operator): boolean {
  return operator >= Operator.Equal && operator <= Operator.GreaterOrEqual;
}

export function isShift(operator: Operator): boolean {
  return operator === Operator.ShiftLeft || operator === Operator.ShiftRight;
}

/** When a value is known at the earliest. */
export enum Phase {
  Const,
  Override,
  Runtime,
}

export enum ExpressionKind {
  Literal,
  Identifier,
  Call,
  Unary,
  Binary,
  Index,
  Member,
}

interface ExpressionBase {
  /** Of the token that names it: the word, the operator or the member. */
  readonly position: Position;
  start: Position;
  end: Position;

  // From the checker.
  /** Of a reference, the type that it refers to. An abstract number that is converted takes its new type and value. */
  type: Type;
  phase: Phase;
  /** Present for a const-expression. */
  value: Value | undefined;
  /** Where the memory is that it refers to; `None` if it is not a reference. */
  space: AddressSpace;
  access: Access;
}

export interface Literal extends ExpressionBase {
  readonly kind: ExpressionKind.Literal;
}

/** Names a value, a type, a function or an enumerant. */
export interface Identifier extends ExpressionBase {
  readonly kind: ExpressionKind.Identifier;
  readonly name: Name;
  /** The template list. */
  readonly args: readonly Expression[];
  /** From the parser for a local, and from the index otherwise. Undefined for what is predeclared. */
  declaration: Declaration | undefined;
}

/** Of a user's function if the callee is declared as one, of a built-in if it has an overload, or else of a constructor. */
export interface Call extends ExpressionBase {
  readonly kind: ExpressionKind.Call;
  readonly left: Identifier;
  readonly args: readonly Expression[];
  /** From the checker. */
  overload: Overload | undefined;
}

export interface Unary extends ExpressionBase {
  readonly kind: ExpressionKind.Unary;
  readonly operator: Operator;
  readonly left: Expression;
}

export interface Binary extends ExpressionBase {
  readonly kind: ExpressionKind.Binary;
  readonly operator: Operator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Index extends ExpressionBase {
  readonly kind: ExpressionKind.Index;
  readonly left: Expression;
  readonly right: Expression;
}

/** A member of a struct, or a swizzle. */
export interface MemberAccess extends ExpressionBase {
  readonly kind: ExpressionKind.Member;
  readonly left: Expression;
  readonly name: Name;
  /** From the checker: the index of the member, or of each component. */
  parts: readonly number[];
}

export type Expression = Literal | Identifier | Call | Unary | Binary | Index | MemberAccess;

export const NONE: readonly never[] = [];

/** Every kind of expression has this one shape in the engine. */
class ExpressionNode {
  type = INVALID;
  phase = Phase.Runtime;
  value: Value | undefined = undefined;
  space = AddressSpace.None;
  access = Access.None;
  declaration: Declaration | undefined = undefined;
  overload: Overload | undefined = undefined;
  parts: readonly number[] = NONE;

  constructor(
    readonly kind: ExpressionKind,
    readonly position: Position,
    public start: Position,
    public end: Position,
    readonly operator: Operator,
    readonly left: Expression | undefined,
    readonly right: Expression | undefined,
    readonly name: Name | undefined,
    readonly args: readonly Expression[],
  ) {}
}

export function literal(start: Position, end: Position, type: Type, value: Value | undefined): Literal {
  const kind = ExpressionKind.Literal;
  const node = new ExpressionNode(kind, start, start, end, Operator.None, undefined, undefined, undefined, NONE);
  node.type = type;
  node.phase = Phase.Const;
  node.value = value;
  return node as Literal;
}

export function identifier(start: Position, end: Position, name: Name, args: readonly Expression[]): Identifier {
  const kind = ExpressionKind.Identifier;
  return new ExpressionNode(kind, start, start, end, Operator.None, undefined, undefined, name, args) as Identifier;
}

export function call(callee: Identifier, args: readonly Expression[], end: Position): Call {
  const { start } = callee;
  const kind = ExpressionKind.Call;
  return new ExpressionNode(kind, start, start, end, Operator.None, callee, undefined, undefined, args) as Call;
}

export function unary(start: Position, operator: Operator, operand: Expression): Unary {
  const kind = ExpressionKind.Unary;
  return new ExpressionNode(kind, start, start, operand.end, operator, operand, undefined, undefined, NONE) as Unary;
}

export function binary(position: Position, operator: Operator, left: Expression, right: Expression): Binary {
  const kind = ExpressionKind.Binary;
  return new ExpressionNode(kind, position, left.start, right.end, operator, left, right, undefined, NONE) as Binary;
}

export function index(position: Position, base: Expression, at: Expression, end: Position): Index {
  const kind = ExpressionKind.Index;
  return new ExpressionNode(kind, position, base.start, end, Operator.None, base, at, undefined, NONE) as Index;
}

export function memberAccess(position: Position, base: Expression, name: Name, end: Position): MemberAccess {
  const kind = ExpressionKind.Member;
  const node = new ExpressionNode(kind, position, base.start, end, Operator.None, base, undefined, name, NONE);
  return node as MemberAccess;
}

export interface Attribute extends Word {
  readonly args: readonly Expression[];
  /** In place of `args`, for `builtin`, `interpolate` and `diagnostic`. */
  readonly words: readonly Word[];
}

export enum StatementKind {
  Block,
  Declare,
  Assign,
  /** A call, or `_ = e`. */
  Evaluate,
  If,
  Switch,
  Loop,
  Break,
  Continue,
  Return,
  Discard,
}

/** The ways in which a statement can end. */
export enum Behavior {
  None = 0,
  Next = 1 << 0,
  Return = 1 << 1,
  Break = 1 << 2,
  Continue = 1 << 3,
}

interface StatementBase {
  readonly position: Position;
  /** From the checker. */
  behaviors: Behavior;
}

/** From the checker: the run of the function's `writes` that a statement holds. */
export interface WriteRange {
  firstWrite: number;
  endOfWrites: number;
}

export interface Block extends StatementBase {
  readonly kind: StatementKind.Block;
  readonly attributes: readonly Attribute[];
  readonly statements: readonly Statement[];
  readonly end: Position;
}

export interface DeclareStatement extends StatementBase {
  readonly kind: StatementKind.Declare;
  readonly declaration: ValueDeclaration | Assertion;
}

/** `target = value`, or with an operator `target += value`. `target++` has no value. */
export interface AssignStatement extends StatementBase {
  readonly kind: StatementKind.Assign;
  readonly operator: Operator;
  readonly target: Expression;
  readonly value: Expression | undefined;
}

export interface EvaluateStatement extends StatementBase {
  readonly kind: StatementKind.Evaluate;
  readonly value: Expression;
  /** Written as `_ = value`. */
  readonly isPhony: boolean;
}

export interface Branch {
  /** Undefined for the last `else`. */
  readonly condition: Expression | undefined;
  readonly body: Block;
}

export interface IfStatement extends StatementBase, WriteRange {
  readonly kind: StatementKind.If;
  readonly attributes: readonly Attribute[];
  /** The `if`, each `else if`, and the `else`. */
  readonly branches: readonly Branch[];
}

export interface Clause {
  readonly position: Position;
  /** Undefined stands for `default`. */
  readonly selectors: readonly (Expression | undefined)[];
  readonly body: Block;
}

export interface SwitchStatement extends StatementBase, WriteRange {
  readonly kind: StatementKind.Switch;
  readonly attributes: readonly Attribute[];
  readonly bodyAttributes: readonly Attribute[];
  readonly selector: Expression;
  readonly clauses: readonly Clause[];
}

/** `loop`, `while` and `for`. The update of a `for` is its `continuing`. */
export interface LoopStatement extends StatementBase, WriteRange {
  readonly kind: StatementKind.Loop;
  readonly keyword: "loop" | "while" | "for";
  readonly attributes: readonly Attribute[];
  readonly initializer: Statement | undefined;
  readonly condition: Expression | undefined;
  readonly body: Block;
  readonly continuing: Block | undefined;
  /** Of the `break if` that ends `continuing`. */
  readonly breakCondition: Expression | undefined;
}

export interface JumpStatement extends StatementBase {
  readonly kind: StatementKind.Break | StatementKind.Continue | StatementKind.Return | StatementKind.Discard;
  readonly value: Expression | undefined;
}

export type Statement =
  | Block
  | DeclareStatement
  | AssignStatement
  | EvaluateStatement
  | IfStatement
  | SwitchStatement
  | LoopStatement
  | JumpStatement;

export enum DeclarationKind {
  Const,
  Override,
  Let,
  Var,
  Parameter,
  Alias,
  Struct,
  Function,
  Assertion,
}

abstract class DeclarationBase {
  /** Whether it is at module scope. */
  isGlobal = false;
  /** Part of it could not be parsed, or it is part of a cycle. Its name is declared, and no use of it is checked. */
  isDamaged = false;
  attributes: readonly Attribute[] = NONE;
  /** Of its first token, and just past its last. */
  start: Position;
  end: Position;
  /** For one at module scope: the identifiers in it that name no local. */
  uses: readonly Identifier[] = NONE;
  /** The last walk over the declarations that has come to it. */
  mark = 0;
  /** From the checker: the type of the value, the type that is declared, or that of a function's result. */
  type = INVALID;

  constructor(
    readonly name: Name,
    readonly position: Position,
  ) {
    this.start = this.end = position;
  }
}

export type ValueKind =
  | DeclarationKind.Const
  | DeclarationKind.Override
  | DeclarationKind.Let
  | DeclarationKind.Var
  | DeclarationKind.Parameter;

export class ValueDeclaration extends DeclarationBase {
  /** The template list of `var`. */
  template: readonly Expression[] = NONE;
  declaredType: Identifier | undefined = undefined;
  initializer: Expression | undefined = undefined;
  /** Of a local: what its name meant before it, and where its scope ends. */
  shadowed: Declaration | undefined = undefined;
  scopeEnd: Position = 0;
  /** Of a local: where it is last named; 0 if it never is. */
  lastUse: Position = 0;
  /** Of a local or parameter: its number among those of its function, the parameters first. */
  slot = -1;

  // From the checker.
  value: Value | undefined = undefined;
  space = AddressSpace.None;
  access = Access.None;
  io: Io | undefined = undefined;
  group: number | undefined = undefined;
  binding: number | undefined = undefined;
  /** Of an override that gives one. */
  id: number | undefined = undefined;
  /** Of a `let` that holds a pointer, a texture or a sampler: the variable or parameter that it comes from. */
  root: ValueDeclaration | undefined = undefined;
  /** Of a pointer parameter: what the function, or one that it calls, does through it. */
  accessed = Access.None;
  /** Of a pointer parameter to a buffer: the least size that the views of it need, there or in a function that it calls. */
  viewedBytes = 0;

  constructor(
    readonly kind: ValueKind,
    name: Name,
    position: Position,
  ) {
    super(name, position);
  }
}

export class AliasDeclaration extends DeclarationBase {
  readonly kind = DeclarationKind.Alias;
  declaredType: Identifier | undefined = undefined;
}

export interface MemberDeclaration extends Word {
  readonly attributes: readonly Attribute[];
  readonly declaredType: Identifier;
}

export class StructDeclaration extends DeclarationBase {
  readonly kind = DeclarationKind.Struct;
  readonly members: MemberDeclaration[] = [];
}

/** Something in a function that only some stages may do. */
export interface StageRestriction {
  readonly stages: Stages;
  readonly position: Position;
  readonly subject: string;
}

export class FunctionDeclaration extends DeclarationBase {
  readonly kind = DeclarationKind.Function;
  readonly parameters: ValueDeclaration[] = [];
  resultAttributes: readonly Attribute[] = NONE;
  declaredType: Identifier | undefined = undefined;
  body: Block | undefined = undefined;
  /** The parameters and then the locals, by slot. */
  readonly locals: ValueDeclaration[] = [];
  /** A statement could not be parsed, and is missing from the body. */
  lacksStatements = false;

  // From the checker.
  /** The one stage of an entry point. */
  stage = Stages.None;
  workgroupSize: readonly Expression[] = NONE;
  resultIo: Io | undefined = undefined;
  mustUse = false;
  readonly restrictions: StageRestriction[] = [];
  /** The variables and pointer parameters in the function address space that it may change, once for each place. */
  readonly writes: ValueDeclaration[] = [];
  /** What its own statements do to the module's writable variables. */
  readonly globalAccesses = new Map<ValueDeclaration, Access>();
}

/** `const_assert`, whose name is that keyword. */
export class Assertion extends DeclarationBase {
  readonly kind = DeclarationKind.Assertion;
  condition: Expression | undefined = undefined;
}

export type Declaration = ValueDeclaration | AliasDeclaration | StructDeclaration | FunctionDeclaration | Assertion;

export function isValueDeclaration(declaration: Declaration): declaration is ValueDeclaration {
  return declaration.kind <= DeclarationKind.Parameter;
}

/** `enable`, `requires` or `diagnostic`. */
export interface Directive extends Word {
  readonly words: readonly Word[];
}

export interface TranslationUnit {
  readonly directives: readonly Directive[];
  /** In the order of the source. */
  readonly declarations: readonly Declaration[];
}
