// Checked code. Names are resolved and overloads chosen, and nothing in it knows of stages or of Vulkan.
//
// Conversions are explicit, but for those between shapes of numbers that an operator or a built-in method implies.
// Chains such as `a + b + c + ...` lean left and have no bound on their length, so a walk goes down `left` with a loop.

import type { AssemblyInstruction } from "../../../core/intrinsics/assembly.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { BranchHint, Jump, LoopHints } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { Constant } from "../../../core/types/constant.ts";
import { type LoopSyntax, NONE } from "../syntax/nodes.ts";
import type { FunctionDecl, VariableDecl, WrittenType } from "./declarations.ts";
import { BOOL_TY, ERROR_TY, INT_TY, type Term, type Ty, VOID_TY } from "./terms.ts";

export enum Form {
  // These can be places, which is to say that they can be written as well as read.
  Variable,
  Member,
  Index,
  Swizzle,
  Dereference,
  Accessor,
  Aggregate,
  Constant,
  Unary,
  Binary,
  Assign,
  Conditional,
  Convert,
  Construct,
  Flat,
  Fill,
  Call,
  Intrinsic,
  Assembly,
  Sequence,
  Unsupported,
  /** Only the checker sees this, before it is converted. */
  List,
  /** Specializing replaces this. */
  Pending,
  // Statements.
  Block,
  Declare,
  If,
  Switch,
  Case,
  Loop,
  Return,
  Jump,
  /** Specializing replaces these too. */
  Labeled,
  Defer,
}

type Node<Of extends Form, Fields> = { readonly kind: Of; readonly position: Position } & Readonly<Fields>;
type Typed<Of extends Form, Fields> = Node<Of, { type: Ty } & Fields>;

/** A function, with the arguments for all the generic parameters that it has. */
export interface Callee {
  readonly function: FunctionDecl;
  readonly typeArgs: readonly Term[];
}

/** `isLiteral` is for a number without a suffix, and for what is computed from such numbers alone. */
export type ConstantExpr = Typed<Form.Constant, { value: Constant; isLiteral: boolean }>;
/** `typeArgs` are those of the generic that a static member is in. */
export type VariableExpr = Typed<Form.Variable, { variable: VariableDecl; typeArgs: readonly Term[] }>;
/** `isImplicit` is for a member of `this` that is named by itself. */
export type MemberExpr = Typed<Form.Member, { base: Expr; index: number; isImplicit: boolean }>;
/** Of an array, a vector, a matrix, a buffer, a pointer or a texture. `selector` is a texel's level or sample. */
export type IndexExpr = Typed<Form.Index, { base: Expr; index: Expr; selector: Expr | undefined }>;
/** A component of a matrix is 4 times its row, plus its column. */
export type SwizzleExpr = Typed<Form.Swizzle, { base: Expr; components: readonly number[] }>;
/** A property or a subscript. */
export type AccessorExpr = Typed<
  Form.Accessor,
  { base: Expr | undefined; getter: Callee | undefined; setter: Callee | undefined; args: readonly Expr[] }
>;
export type UnaryExpr = Typed<Form.Unary, { operator: Operator; operand: Expr; isLiteral: boolean }>;
/** With `isEager`, `&&` and `||` evaluate both operands. */
export type BinaryExpr = Typed<
  Form.Binary,
  { operator: Operator; left: Expr; right: Expr; isLiteral: boolean; isEager: boolean }
>;
export type AssignExpr = Typed<Form.Assign, { operator: Operator; left: Expr; right: Expr }>;
export type ConditionalExpr = Typed<
  Form.Conditional,
  { condition: Expr; whenTrue: Expr; whenFalse: Expr; isEager: boolean }
>;
/**
 * - `Aggregate`: an array, struct, tuple or matrix from exactly its parts.
 * - `Construct`: numbers from numbers, in any shapes.
 * - `Flat`: anything from the components of anything, in order.
 * - `Fill`: anything from one scalar for all its components, or with no argument zero.
 */
export type CompositeExpr = Typed<
  Form.Aggregate | Form.Construct | Form.Flat | Form.Fill | Form.List,
  { args: readonly Expr[] }
>;
/** An output argument keeps its own type. So does `self`, which may be of a derived struct. */
export type CallExpr = Typed<Form.Call, { callee: Callee; self: Expr | undefined; args: readonly Expr[] }>;

export type Receiver = "none" | "texture" | "buffer" | "ray-query" | "hit-object" | "stream";

/** A built-in function, or a method, whose first argument is its object. */
export type IntrinsicExpr = Typed<
  Form.Intrinsic,
  {
    receiver: Receiver;
    name: string;
    args: readonly Expr[];
    /** By argument, the type that is written to it. */
    outputs: readonly (Ty | undefined)[];
    /** What stands in its angle brackets. */
    typeArgument: WrittenType | undefined;
  }
>;

/**
 * What cannot be worked out until the generic parameters are known.
 * - "term": the value of `typeArgs[0]`.
 * - "default": the value of a variable that is given none.
 * - "construct", "cast": a constructor or a cast of its type.
 * - "initializer": that of `variable`, for `typeArgs`, with any argument as `this`.
 * - "is", "as": whether `typeArgs[0]` is a `typeArgs[1]`, or the argument as one.
 * - "expand": the argument for each element of the packs in `typeArgs`. "each": that element of the argument.
 * - "dynamic": a value of an interface, from the number of its type and its bytes.
 * - "dzero", "dadd": the zero of the derivative of `typeArgs[0]`, and the sum of two.
 * - "forward", "backward": the derivative of the function that the argument calls, as the whole of a body.
 */
export type PendingOperation =
  | "term"
  | "default"
  | "construct"
  | "cast"
  | "initializer"
  | "is"
  | "as"
  | "expand"
  | "each"
  | "dynamic"
  | "dzero"
  | "dadd"
  | "forward"
  | "backward";
export type PendingExpr = Typed<
  Form.Pending,
  { operation: PendingOperation; args: readonly Expr[]; typeArgs: readonly Term[]; variable: VariableDecl | undefined }
>;

/** `spirv_asm`. The operands of its instructions refer to `args` and `types`. */
export type AssemblyExpr = Typed<
  Form.Assembly,
  { instructions: readonly AssemblyInstruction[]; args: readonly Expr[]; types: readonly Ty[] }
>;

export type Expr =
  | ConstantExpr
  | VariableExpr
  | MemberExpr
  | IndexExpr
  | SwizzleExpr
  | AccessorExpr
  | UnaryExpr
  | BinaryExpr
  | AssignExpr
  | ConditionalExpr
  | CompositeExpr
  | CallExpr
  | IntrinsicExpr
  | AssemblyExpr
  | PendingExpr
  /** What a pointer or a constant buffer holds. */
  | Typed<Form.Dereference, { base: Expr }>
  | Typed<Form.Convert, { operand: Expr }>
  /** Statements, and then a value unless it is void. */
  | Typed<Form.Sequence, { statements: readonly Stmt[]; value: Expr | undefined }>
  /** An error only if an entry point reaches it. */
  | Typed<Form.Unsupported, { message: string }>;

/** With `isScope` it has braces in the source, which debug information shows. */
export type BlockStmt = Node<Form.Block, { statements: readonly Stmt[]; isScope: boolean }>;
/** A temporary needs none: it exists wherever it is named. */
export type DeclareStmt = Node<
  Form.Declare,
  { variables: readonly VariableDecl[]; values: readonly (Expr | undefined)[] }
>;
export type IfStmt = Node<Form.If, { condition: Expr; whenTrue: Stmt | undefined; hint: BranchHint | undefined }> & {
  whenFalse: Stmt | undefined;
};
export type SwitchStmt = Node<
  Form.Switch,
  { selector: Expr; statements: readonly Stmt[]; hint: BranchHint | undefined }
>;
export type LoopStmt = Node<
  Form.Loop,
  {
    word: LoopSyntax["word"];
    start: Stmt | undefined;
    condition: Expr | undefined;
    step: Expr | undefined;
    body: Stmt | undefined;
    hints: LoopHints | undefined;
    /** The most times that its body runs, which `[MaxIters]` says. */
    bound?: Expr;
  }
>;
/** What `break` can leave by name. */
export interface Label {
  readonly name: string;
}

export type Stmt =
  | Expr
  | BlockStmt
  | DeclareStmt
  | IfStmt
  | SwitchStmt
  | LoopStmt
  | Node<Form.Case | Form.Return, { value: Expr | undefined }>
  | Node<Form.Jump, { jump: Jump; label: Label | undefined }>
  | Node<Form.Labeled, { label: Label; body: Stmt }>
  /** Runs when the rest of its block is left. */
  | Node<Form.Defer, { body: Stmt }>;

export function isExpr(node: Stmt): node is Expr {
  return node.kind < Form.Block;
}

export function constantExpr(position: Position, type: Ty, value: Constant, isLiteral = false): ConstantExpr {
  return { kind: Form.Constant, position, type, value, isLiteral };
}

export function intExpr(position: Position, value: number): Expr {
  return constantExpr(position, INT_TY, [value], true);
}

export function boolExpr(position: Position, value: boolean): Expr {
  return constantExpr(position, BOOL_TY, [Number(value)]);
}

export function errorExpr(position: Position): Expr {
  return constantExpr(position, ERROR_TY, [0]);
}

export function variableExpr(
  position: Position,
  variable: VariableDecl,
  type = variable.type,
  typeArgs: readonly Term[] = NONE,
): VariableExpr {
  return { kind: Form.Variable, position, type, variable, typeArgs };
}

export function memberExpr(position: Position, type: Ty, base: Expr, index: number, isImplicit = false): Expr {
  return { kind: Form.Member, position, type, base, index, isImplicit };
}

export function indexExpr(position: Position, type: Ty, base: Expr, index: Expr, selector?: Expr): Expr {
  return { kind: Form.Index, position, type, base, index, selector };
}

export function unaryExpr(position: Position, type: Ty, operator: Operator, operand: Expr, isLiteral = false): Expr {
  return { kind: Form.Unary, position, type, operator, operand, isLiteral };
}

export function binaryExpr(
  position: Position,
  type: Ty,
  operator: Operator,
  left: Expr,
  right: Expr,
  isLiteral = false,
  isEager = false,
): Expr {
  return { kind: Form.Binary, position, type, operator, left, right, isLiteral, isEager };
}

export function assignExpr(position: Position, left: Expr, right: Expr, operator = Operator.Assign): Expr {
  return { kind: Form.Assign, position, type: left.type, operator, left, right };
}

export function conditionalExpr(
  position: Position,
  type: Ty,
  condition: Expr,
  whenTrue: Expr,
  whenFalse: Expr,
  isEager = false,
): Expr {
  return { kind: Form.Conditional, position, type, condition, whenTrue, whenFalse, isEager };
}

export function convertExpr(operand: Expr, type: Ty): Expr {
  return operand.type === type ? operand : { kind: Form.Convert, position: operand.position, type, operand };
}

export function compositeExpr(kind: CompositeExpr["kind"], position: Position, type: Ty, args: readonly Expr[]): Expr {
  return { kind, position, type, args };
}

export function callExpr(
  position: Position,
  type: Ty,
  callee: Callee,
  self: Expr | undefined,
  args: readonly Expr[],
): Expr {
  return { kind: Form.Call, position, type, callee, self, args };
}

export function intrinsicExpr(
  position: Position,
  type: Ty,
  name: string,
  args: readonly Expr[],
  outputs: IntrinsicExpr["outputs"] = NONE,
  typeArgument?: WrittenType,
  receiver: Receiver = "none",
): Expr {
  return { kind: Form.Intrinsic, position, type, receiver, name, args, outputs, typeArgument };
}

export function sequenceExpr(position: Position, statements: readonly Stmt[], value?: Expr): Expr {
  return statements.length === 0 && value !== undefined
    ? value
    : { kind: Form.Sequence, position, type: value?.type ?? VOID_TY, statements, value };
}

export function blockStmt(position: Position, statements: readonly Stmt[], isScope = false): BlockStmt {
  return { kind: Form.Block, position, statements, isScope };
}

export function ifStmt(
  position: Position,
  condition: Expr,
  whenTrue: Stmt | undefined,
  whenFalse?: Stmt,
  hint?: BranchHint,
): IfStmt {
  return { kind: Form.If, position, condition, whenTrue, hint, whenFalse };
}

export function returnStmt(position: Position, value: Expr | undefined): Stmt {
  return { kind: Form.Return, position, value };
}

export function jumpStmt(position: Position, jump: Jump, label?: Label): Stmt {
  return { kind: Form.Jump, position, jump, label };
}

/** What a chain of members, elements and swizzles starts from. */
export function rootOf(place: Expr): Expr {
  let node = place;
  while (
    node.kind === Form.Member ||
    node.kind === Form.Index ||
    node.kind === Form.Swizzle ||
    node.kind === Form.Dereference
  )
    node = node.base;
  return node;
}
