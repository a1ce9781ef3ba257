// Factories for nodes. They check nothing, and they set every field, so that each kind has one shape in the engine.

import type { Intrinsic } from "../intrinsics/intrinsic.ts";
import type { Position } from "../source/sources.ts";
import { NOWHERE } from "../source/sources.ts";
import type { Constant } from "../types/constant.ts";
import { CONST, GLOBAL, Precision, TEMPORARY } from "../types/qualifier.ts";
import type { Type } from "../types/type.ts";
import {
  type AssignNode,
  type BinaryNode,
  type CallNode,
  type CaseNode,
  type CompoundNode,
  type ConditionalNode,
  type ConstantNode,
  type ConstructNode,
  type Expression,
  type FunctionNode,
  type IfNode,
  type IndexNode,
  type IntrinsicNode,
  type Jump,
  type JumpNode,
  type LoopNode,
  type MemberNode,
  NodeKind,
  type SequenceNode,
  type Statement,
  type SwitchNode,
  type SwizzleNode,
  type UnaryNode,
  type VariableNode,
} from "./nodes.ts";
import type { Operator } from "./operators.ts";
import type { UserFunction, Variable } from "./symbols.ts";

export function variableNode(position: Position, variable: Variable): VariableNode {
  const { type, qualifier, precision } = variable;
  return { kind: NodeKind.Variable, position, type, qualifier, precision, variable };
}

export function constantNode(position: Position, type: Type, value: Constant): ConstantNode {
  return {
    kind: NodeKind.Constant,
    position,
    type,
    qualifier: CONST,
    precision: Precision.None,
    value,
    isLiteral: false,
  };
}

export function indexNode(position: Position, type: Type, base: Expression, index: Expression): IndexNode {
  return { kind: NodeKind.Index, position, type, qualifier: TEMPORARY, precision: Precision.None, base, index };
}

export function memberNode(position: Position, type: Type, base: Expression, index: number): MemberNode {
  return {
    kind: NodeKind.Member,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    base,
    index,
    isImplicit: false,
  };
}

export function swizzleNode(
  position: Position,
  type: Type,
  base: Expression,
  components: readonly number[],
): SwizzleNode {
  return { kind: NodeKind.Swizzle, position, type, qualifier: TEMPORARY, precision: Precision.None, base, components };
}

export function unaryNode(position: Position, type: Type, operator: Operator, operand: Expression): UnaryNode {
  return { kind: NodeKind.Unary, position, type, qualifier: TEMPORARY, precision: Precision.None, operator, operand };
}

export function binaryNode(
  position: Position,
  type: Type,
  operator: Operator,
  left: Expression,
  right: Expression,
): BinaryNode {
  return {
    kind: NodeKind.Binary,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    operator,
    left,
    right,
  };
}

export function assignNode(
  position: Position,
  type: Type,
  operator: Operator,
  left: Expression,
  right: Expression,
): AssignNode {
  return {
    kind: NodeKind.Assign,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    operator,
    left,
    right,
  };
}

export function conditionalNode(
  position: Position,
  type: Type,
  condition: Expression,
  whenTrue: Expression,
  whenFalse: Expression,
): ConditionalNode {
  return {
    kind: NodeKind.Conditional,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    condition,
    whenTrue,
    whenFalse,
  };
}

export function constructNode(position: Position, type: Type, args: Expression[]): ConstructNode {
  return { kind: NodeKind.Construct, position, type, qualifier: TEMPORARY, precision: Precision.None, args };
}

export function callNode(position: Position, callee: UserFunction, args: Expression[]): CallNode {
  const { returnType: type, returnQualifier: qualifier, returnPrecision: precision } = callee;
  return { kind: NodeKind.Call, position, type, qualifier, precision, args, callee };
}

export function intrinsicNode(position: Position, type: Type, intrinsic: Intrinsic, args: Expression[]): IntrinsicNode {
  return {
    kind: NodeKind.Intrinsic,
    position,
    type,
    qualifier: GLOBAL,
    precision: Precision.None,
    args,
    intrinsic,
    operationPrecision: Precision.None,
  };
}

export function compoundNode(position: Position, type: Type, steps: Statement[]): CompoundNode {
  return {
    kind: NodeKind.Compound,
    position,
    type,
    qualifier: TEMPORARY,
    precision: Precision.None,
    steps,
    isComma: false,
  };
}

export function sequenceNode(position: Position, statements: Statement[]): SequenceNode {
  return { kind: NodeKind.Sequence, position, scopeStart: NOWHERE, statements };
}

export function ifNode(
  position: Position,
  condition: Expression,
  whenTrue: Statement | undefined,
  whenFalse: Statement | undefined,
): IfNode {
  return { kind: NodeKind.If, position, condition, whenTrue, whenFalse, hint: undefined };
}

export function switchNode(position: Position, selector: Expression, body: SequenceNode): SwitchNode {
  return { kind: NodeKind.Switch, position, selector, body, hint: undefined };
}

export function caseNode(position: Position, label: Expression | undefined): CaseNode {
  return { kind: NodeKind.Case, position, label };
}

export function loopNode(
  position: Position,
  condition: Expression | undefined,
  body: Statement | undefined,
  step: Expression | undefined,
  testsFirst: boolean,
): LoopNode {
  return { kind: NodeKind.Loop, position, condition, body, step, testsFirst, hints: undefined };
}

export function jumpNode(position: Position, jump: Jump, value: Expression | undefined): JumpNode {
  return { kind: NodeKind.Jump, position, jump, value };
}

export function functionNode(
  position: Position,
  signature: UserFunction,
  parameters: readonly Variable[],
): FunctionNode {
  return {
    kind: NodeKind.Function,
    position,
    end: NOWHERE,
    signature,
    parameters,
    body: undefined,
    calls: [],
    locals: [],
  };
}
