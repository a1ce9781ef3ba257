// Factories for nodes. They check nothing, and they set every field, so that each kind has one shape in the engine.

import type { Intrinsic } from "../intrinsics/intrinsic.ts";
import type { Position } from "../source/sources.ts";
import { NOWHERE } from "../source/sources.ts";
import type { Constant } from "../types/constant.ts";
import { CONST, GLOBAL, Precision, TEMPORARY } from "../types/qualifier.ts";
import type { Type } from "../types/type.ts";
import { access, application, leaf, operation } from "./node-shapes.ts";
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
import { Operator } from "./operators.ts";
import type { UserFunction, Variable } from "./symbols.ts";

export function variableNode(position: Position, variable: Variable): VariableNode {
  return leaf(NodeKind.Variable, position, variable.type, variable.qualifier, variable.precision, variable, undefined);
}

export function constantNode(position: Position, type: Type, value: Constant): ConstantNode {
  return leaf(NodeKind.Constant, position, type, CONST, Precision.None, undefined, value);
}

export function indexNode(position: Position, type: Type, base: Expression, index: Expression): IndexNode {
  return access(NodeKind.Index, position, type, base, index, undefined);
}

export function memberNode(position: Position, type: Type, base: Expression, index: number): MemberNode {
  return access(NodeKind.Member, position, type, base, index, undefined);
}

export function swizzleNode(
  position: Position,
  type: Type,
  base: Expression,
  components: readonly number[],
): SwizzleNode {
  return access(NodeKind.Swizzle, position, type, base, undefined, components);
}

export function unaryNode(position: Position, type: Type, operator: Operator, operand: Expression): UnaryNode {
  return operation(NodeKind.Unary, position, type, operator, operand, undefined, undefined);
}

export function binaryNode(
  position: Position,
  type: Type,
  operator: Operator,
  left: Expression,
  right: Expression,
): BinaryNode {
  return operation(NodeKind.Binary, position, type, operator, undefined, left, right);
}

export function assignNode(
  position: Position,
  type: Type,
  operator: Operator,
  left: Expression,
  right: Expression,
): AssignNode {
  return operation(NodeKind.Assign, position, type, operator, undefined, left, right);
}

export function conditionalNode(
  position: Position,
  type: Type,
  condition: Expression,
  whenTrue: Expression,
  whenFalse: Expression,
): ConditionalNode {
  const node = operation(NodeKind.Conditional, position, type, Operator.Comma, undefined, undefined, undefined);
  return Object.assign(node, { condition, whenTrue, whenFalse });
}

export function constructNode(position: Position, type: Type, args: Expression[]): ConstructNode {
  return application(NodeKind.Construct, position, type, TEMPORARY, args, undefined, undefined);
}

export function callNode(position: Position, callee: UserFunction, args: Expression[]): CallNode {
  const node = application(NodeKind.Call, position, callee.returnType, callee.returnQualifier, args, callee, undefined);
  node.precision = callee.returnPrecision;
  return node;
}

export function intrinsicNode(position: Position, type: Type, intrinsic: Intrinsic, args: Expression[]): IntrinsicNode {
  return application(NodeKind.Intrinsic, position, type, GLOBAL, args, undefined, intrinsic);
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
