// The typed tree: what the front ends make, and all that the later phases see. tree/build.ts makes the nodes.
//
// Every conversion is explicit and every constant expression is folded. A node has one parent, unless it has no
// side effects and was made by lowering, or is part of a specialization constant. Chains such as `a + b + c + ...` lean left and have no bound on
// their length, so whatever walks the tree must go down `left` with a loop.

import type { Intrinsic } from "../intrinsics/intrinsic.ts";
import type { Position } from "../source/sources.ts";
import type { Constant } from "../types/constant.ts";
import type { Precision, Qualifier } from "../types/qualifier.ts";
import type { Operand, Type } from "../types/type.ts";
import type { Operator } from "./operators.ts";
import type { UserFunction, Variable } from "./symbols.ts";

export enum NodeKind {
  Constant,
  Variable,
  Index,
  Member,
  Swizzle,
  Unary,
  Binary,
  Assign,
  Conditional,
  Construct,
  Call,
  Intrinsic,
  Compound,
  // The rest have no value.
  Sequence,
  If,
  Switch,
  Case,
  Loop,
  Jump,
  Function,
}

export type Expression =
  | ConstantNode
  | VariableNode
  | IndexNode
  | MemberNode
  | SwizzleNode
  | UnaryNode
  | BinaryNode
  | AssignNode
  | ConditionalNode
  | ConstructNode
  | CallNode
  | IntrinsicNode
  | CompoundNode;

export type Statement = Expression | SequenceNode | IfNode | SwitchNode | CaseNode | LoopNode | JumpNode;

export type Node = Statement | FunctionNode;

export function isExpression(node: Node): node is Expression {
  return node.kind < NodeKind.Sequence;
}

/** Every operand that a type or a layout holds is an expression. */
export function expressionOf(operand: Operand): Expression {
  return operand as Expression;
}

interface Typed {
  position: Position;
  type: Type;
  /** Says too whether the value is constant, a specialization constant, `precise` or non-uniform. */
  qualifier: Qualifier;
  precision: Precision;
}

export interface ConstantNode extends Typed {
  readonly kind: NodeKind.Constant;
  readonly value: Constant;
  /** Written as one number, which some rules ask for. */
  isLiteral: boolean;
}

export interface VariableNode extends Typed {
  readonly kind: NodeKind.Variable;
  variable: Variable;
}

/** An element of an array, a column of a matrix or a component of a vector; `v.y` is `v[1]`. */
export interface IndexNode extends Typed {
  readonly kind: NodeKind.Index;
  base: Expression;
  index: Expression;
}

export interface MemberNode extends Typed {
  readonly kind: NodeKind.Member;
  base: Expression;
  /** Into the members of the base's type or, if that is a reference, of the block that it refers to. */
  index: number;
  /** The source has no dot for it, as for a member of a block without an instance name. */
  isImplicit: boolean;
}

/** Two or more components of a vector. */
export interface SwizzleNode extends Typed {
  readonly kind: NodeKind.Swizzle;
  base: Expression;
  readonly components: readonly number[];
}

export interface UnaryNode extends Typed {
  readonly kind: NodeKind.Unary;
  readonly operator: Operator;
  operand: Expression;
}

export interface BinaryNode extends Typed {
  readonly kind: NodeKind.Binary;
  readonly operator: Operator;
  left: Expression;
  right: Expression;
}

/** `left = right`, or with another operator than `Assign`, `left = left operator right`. */
export interface AssignNode extends Typed {
  readonly kind: NodeKind.Assign;
  readonly operator: Operator;
  left: Expression;
  right: Expression;
}

export interface ConditionalNode extends Typed {
  readonly kind: NodeKind.Conditional;
  condition: Expression;
  whenTrue: Expression;
  whenFalse: Expression;
}

/**
 * Makes a value of the node's type. The arguments of a numeric type have its basic type already, in any shapes. Those
 * of an array or struct are its parts. Those of a combined sampler are a texture and a sampler.
 */
export interface ConstructNode extends Typed {
  readonly kind: NodeKind.Construct;
  /** Made of the elements of another array, which glslang's tree shows. */
  isCast?: boolean;
  readonly args: Expression[];
}

export interface CallNode extends Typed {
  readonly kind: NodeKind.Call;
  readonly args: Expression[];
  /** Find its definition by `mangledName`: that may be in another unit. */
  readonly callee: UserFunction;
}

export interface IntrinsicNode extends Typed {
  readonly kind: NodeKind.Intrinsic;
  readonly args: Expression[];
  readonly intrinsic: Intrinsic;
  /** The precision that it is computed at; `None` means that of the result. */
  operationPrecision: Precision;
}

/** Statements in the place of an expression, which is how HLSL's are lowered. Unless it is void, the last gives its value. */
export interface CompoundNode extends Typed {
  readonly kind: NodeKind.Compound;
  readonly steps: Statement[];
  /** Whether glslang's tree calls it a comma and not a sequence. */
  isComma: boolean;
}

/** A block, or the initializers of one declaration. One without an initializer leaves no node, unless for a debugger. */
export interface SequenceNode {
  readonly kind: NodeKind.Sequence;
  position: Position;
  /** Where it opens a scope of its own; `NOWHERE` if it opens none. */
  scopeStart: Position;
  readonly statements: Statement[];
}

export type BranchHint = "flatten" | "dont-flatten";

export interface IfNode {
  readonly kind: NodeKind.If;
  position: Position;
  condition: Expression;
  whenTrue: Statement | undefined;
  whenFalse: Statement | undefined;
  hint: BranchHint | undefined;
}

export interface SwitchNode {
  readonly kind: NodeKind.Switch;
  position: Position;
  selector: Expression;
  /** Case labels, and after each run of them one sequence. */
  readonly body: SequenceNode;
  hint: BranchHint | undefined;
}

export interface CaseNode {
  readonly kind: NodeKind.Case;
  position: Position;
  /** Undefined for `default`. */
  readonly label: Expression | undefined;
}

export interface LoopHints {
  readonly unroll?: boolean;
  /** `Infinity` when no iteration depends on another. */
  readonly dependencyLength?: number;
  readonly minIterations?: number;
  readonly maxIterations?: number;
  readonly iterationMultiple?: number;
  readonly peelCount?: number;
  readonly partialCount?: number;
  /** 0 leaves their number to the device. */
  readonly waitQueues?: number;
}

/** Any loop. The initializer of a `for` stands before it, in a sequence with it. */
export interface LoopNode {
  readonly kind: NodeKind.Loop;
  position: Position;
  condition: Expression | undefined;
  body: Statement | undefined;
  step: Expression | undefined;
  /** False for `do`. */
  readonly testsFirst: boolean;
  hints: LoopHints | undefined;
}

export enum Jump {
  Break,
  Continue,
  Return,
  Discard,
  /** Makes the invocation a helper, which goes on with the next statement. */
  Demote,
  TerminateInvocation,
  TerminateRay,
  IgnoreIntersection,
}

export interface JumpNode {
  readonly kind: NodeKind.Jump;
  position: Position;
  readonly jump: Jump;
  value: Expression | undefined;
}

export interface FunctionNode {
  readonly kind: NodeKind.Function;
  position: Position;
  /** The closing brace, if the front end notes it. */
  end: Position;
  readonly signature: UserFunction;
  readonly parameters: readonly Variable[];
  /** Undefined when the body has no statement. */
  body: SequenceNode | undefined;
  /** Every call of a user's function in the body. */
  readonly calls: CallNode[];
  /** The variables that the source declares in the body. */
  readonly locals: Local[];
}

export interface Local {
  readonly variable: Variable;
  isInitialized: boolean;
}
