// Lowers statements. Each adds its nodes to the steps that are being gathered.

import {
  caseNode,
  compoundNode,
  ifNode,
  jumpNode,
  loopNode,
  sequenceNode,
  switchNode,
  unaryNode,
} from "../../../core/tree/build.ts";
import * as tree from "../../../core/tree/nodes.ts";
import { Operator as TreeOperator } from "../../../core/tree/operators.ts";
import { BOOL, VOID } from "../../../core/types/type.ts";
import {
  type AssignStatement,
  Behavior,
  type Block,
  DeclarationKind,
  type Expression,
  type IfStatement,
  type LoopStatement,
  Operator,
  type Statement,
  StatementKind,
  type SwitchStatement,
  type ValueDeclaration,
} from "../model/syntax.ts";
import { Kind } from "../model/types.ts";
import { assign, filled } from "./build.ts";
import { lowerValue, lowerView } from "./expressions.ts";
import { IMMUTABLE, type Lowering } from "./lowering.ts";
import { lowerOperation } from "./operators.ts";
import { lowerType } from "./types.ts";
import { load, store } from "./views.ts";
import { zero } from "./zeroing.ts";

/** What cannot be reached is lowered too, since the resources that it names belong to the shader's interface. */
export function lowerStatements(l: Lowering, statements: readonly Statement[]): tree.Statement[] {
  return l.statementsOf(() => {
    for (const statement of statements) lowerStatement(l, statement);
  });
}

function lowerBlock(l: Lowering, { position, statements }: Block): tree.SequenceNode {
  const sequence = sequenceNode(position, lowerStatements(l, statements));
  sequence.scopeStart = position;
  return sequence;
}

const JUMPS = {
  [StatementKind.Break]: tree.Jump.Break,
  [StatementKind.Continue]: tree.Jump.Continue,
  [StatementKind.Return]: tree.Jump.Return,
  // WGSL's `discard` makes the invocation a helper, so that the derivatives of its neighbours stay defined.
  [StatementKind.Discard]: tree.Jump.Demote,
};

function lowerStatement(l: Lowering, node: Statement): void {
  switch (node.kind) {
    case StatementKind.Block:
      l.add(lowerBlock(l, node));
      break;
    case StatementKind.Declare:
      if (node.declaration.kind === DeclarationKind.Let || node.declaration.kind === DeclarationKind.Var) {
        lowerLocal(l, node.declaration);
      }
      break;
    case StatementKind.Assign:
      lowerAssignment(l, node);
      break;
    case StatementKind.Evaluate:
      lowerEffects(l, node.value);
      break;
    case StatementKind.If:
      lowerIf(l, node);
      break;
    case StatementKind.Switch:
      lowerSwitch(l, node);
      break;
    case StatementKind.Loop:
      lowerLoop(l, node);
      break;
    default:
      l.add(jumpNode(node.position, JUMPS[node.kind], node.value && lowerValue(l, node.value)));
  }
}

/** `_ = &buffer;` does nothing, except that the shader then uses the buffer. */
function lowerEffects(l: Lowering, node: Expression): void {
  if (node.value === undefined)
    l.add(node.type.kind >= Kind.Pointer ? lowerView(l, node, false).place : lowerValue(l, node));
}

function lowerLocal(l: Lowering, { kind, name, type, position, initializer, slot }: ValueDeclaration): void {
  if (type.kind >= Kind.Pointer) {
    l.locals[slot] = lowerView(l, initializer as Expression, true);
    return;
  }
  const place = l.local(name.text, lowerType(l, type), position, kind === DeclarationKind.Let ? IMMUTABLE : undefined);
  if (initializer === undefined) zero(l, type, place);
  else l.add(assign(place, lowerValue(l, initializer)));
  l.locals[slot] = { type, place, bytes: undefined };
}

function lowerAssignment(l: Lowering, { operator, target, value, position }: AssignStatement): void {
  const view = lowerView(l, target, operator !== Operator.None);
  if (operator === Operator.None) {
    store(l, view, lowerValue(l, value as Expression));
    return;
  }
  // The tree's own `+=` would read the target only after it has evaluated the other side.
  const before = load(l, view);
  const operand = value === undefined ? filled(before, 1) : lowerValue(l, value);
  store(l, view, lowerOperation(l, position, operator, before, operand, before.type));
}

function lowerIf(l: Lowering, { branches }: IfStatement): void {
  const lowered = branches.map(
    ({ condition, body }) => [condition && lowerValue(l, condition), lowerBlock(l, body)] as const,
  );
  let rest: tree.Statement | undefined;
  for (const [condition, body] of lowered.reverse())
    rest = condition ? ifNode(condition.position, condition, body, rest) : body;
  l.add(rest as tree.Statement);
}

function lowerSwitch(l: Lowering, { position, selector, clauses }: SwitchStatement): void {
  const value = lowerValue(l, selector);
  const statements = clauses.flatMap((clause): tree.Statement[] => {
    const labels = clause.selectors.map((label) => caseNode(clause.position, label && lowerValue(l, label)));
    const body = lowerBlock(l, clause.body);
    if (clause.body.behaviors & Behavior.Next)
      body.statements.push(jumpNode(clause.body.end, tree.Jump.Break, undefined));
    return [...labels, body];
  });
  l.add(switchNode(position, value, sequenceNode(position, statements)));
}

/** With `break if`, it is a `do` whose step is the `continuing` block. */
function lowerLoop(l: Lowering, node: LoopStatement): void {
  const { position, initializer, continuing, breakCondition } = node;
  if (initializer !== undefined) lowerStatement(l, initializer);
  let condition = node.condition && lowerValue(l, node.condition);
  const body = lowerBlock(l, node.body);
  const step = continuing && compoundNode(continuing.position, VOID, lowerStatements(l, continuing.statements));
  condition ??= breakCondition && unaryNode(position, BOOL, TreeOperator.LogicalNot, lowerValue(l, breakCondition));
  l.add(loopNode(position, condition, body, step, breakCondition === undefined));
}
