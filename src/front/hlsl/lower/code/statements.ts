// From checked statements to those of the typed tree.

import { buildSwitch } from "../../../../core/semantics/switches.ts";
import { NOWHERE } from "../../../../core/source/sources.ts";
import { Stages } from "../../../../core/source/stage.ts";
import { caseNode, ifNode, jumpNode, loopNode, sequenceNode } from "../../../../core/tree/build.ts";
import {
  type Expression,
  type IfNode,
  Jump,
  NodeKind,
  type SequenceNode,
  type Statement,
} from "../../../../core/tree/nodes.ts";
import { stringValue } from "../../../../core/types/constant.ts";
import { VOID } from "../../../../core/types/type.ts";
import { type BlockStmt, type Expr, Form, type IfStmt, type LoopStmt, type Stmt } from "../../program/code.ts";
import { STAGE_WORDS } from "../../syntax/stages.ts";
import { isFlattened, wholeOf } from "../values/flattened.ts";
import { asBool } from "../values/operators.ts";
import { type Lowering, requireStage } from "../values/state.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerDeclaration } from "./variables.ts";

export function lowerStatements(context: Lowering, list: readonly Stmt[]): Statement[] {
  const statements: Statement[] = [];
  for (let i = 0; i < list.length; i++) {
    const statement = lowerStatement(context, list[i]);
    if (statement !== undefined) statements.push(statement);
  }
  return statements;
}

/** Undefined if it leaves no node. */
export function lowerBlock(context: Lowering, { position, statements, isScope }: BlockStmt): SequenceNode | undefined {
  const lowered = lowerStatements(context, statements);
  if (lowered.length === 0) return undefined;
  const sequence = sequenceNode(isScope ? NOWHERE : position, lowered);
  if (isScope) sequence.scopeStart = position;
  return sequence;
}

function lowerStatement(context: Lowering, node: Stmt): Statement | undefined {
  switch (node.kind) {
    case Form.Declare:
      return lowerDeclaration(context, node);
    case Form.Block:
      return lowerBlock(context, node);
    case Form.If:
      return node.condition.kind === Form.Intrinsic && node.condition.name === "@isStage"
        ? lowerStageCase(context, node, node.condition.args)
        : lowerIf(context, node);
    case Form.Loop:
      return lowerLoop(context, node);
    case Form.Switch: {
      const made = buildSwitch(
        context.diagnostics,
        node.position,
        lowerExpression(context, node.selector),
        lowerStatements(context, node.statements),
      );
      if (made.kind === NodeKind.Switch) made.hint = node.hint;
      return made;
    }
    case Form.Case:
      return caseNode(node.position, node.value && lowerExpression(context, node.value));
    case Form.Return: {
      const type = context.frame.node?.signature.returnType ?? VOID;
      return jumpNode(
        node.position,
        Jump.Return,
        node.value && wholeOf(context, lowerExpression(context, node.value), type),
      );
    }
    case Form.Jump:
      if (node.jump === Jump.Discard) requireStage(context, node.position, "discard", Stages.Fragment);
      return jumpNode(node.position, node.jump, undefined);
    case Form.Labeled:
    case Form.Defer:
      // Only after an error has specializing left one.
      return undefined;
    default:
      return asStatement(context, lowerExpression(context, node));
  }
}

/** What was lowered to one statement, or to none, need not stay an expression. */
function asStatement(context: Lowering, node: Expression): Statement | undefined {
  if (node.kind !== NodeKind.Compound) return isFlattened(context, node) ? undefined : node;
  const isWrapper = node.steps.length <= 1 && node.steps[0]?.kind !== NodeKind.Assign;
  return isWrapper && !context.stage.appends.has(node) ? node.steps[0] : node;
}

/** Of `__stage_switch`. What is for other stages may not make sense in this one. */
function lowerStageCase(
  context: Lowering,
  { whenTrue, whenFalse }: IfStmt,
  names: readonly Expr[],
): Statement | undefined {
  const isOwn = names.some(
    (name) => name.kind === Form.Constant && STAGE_WORDS.get(stringValue(name.value)) === context.module.stage,
  );
  const chosen = isOwn ? whenTrue : whenFalse;
  return chosen && lowerStatement(context, chosen);
}

/** Goes along a chain of `else if` with a loop. */
function lowerIf(context: Lowering, first: IfStmt): IfNode {
  const lowerBranch = ({ position, condition, whenTrue, hint }: IfStmt): IfNode => {
    const node = ifNode(
      position,
      asBool(lowerExpression(context, condition)),
      whenTrue && lowerStatement(context, whenTrue),
      undefined,
    );
    node.hint = hint;
    return node;
  };
  const root = lowerBranch(first);
  let last = root;
  let rest = first.whenFalse;
  for (; rest?.kind === Form.If; rest = rest.whenFalse) {
    const next = lowerBranch(rest);
    last.whenFalse = next;
    last = next;
  }
  last.whenFalse = rest && lowerStatement(context, rest);
  return root;
}

function lowerLoop(context: Lowering, { position, word, start, condition, step, body, hints }: LoopStmt): Statement {
  const before = start && lowerStatement(context, start);
  const doneFirst = word === "do" ? body && lowerStatement(context, body) : undefined;
  const test = condition && asBool(lowerExpression(context, condition));
  const after = step && lowerExpression(context, step);
  const loop = loopNode(
    position,
    test,
    word === "do" ? doneFirst : body && lowerStatement(context, body),
    after,
    word !== "do",
  );
  loop.hints = hints;
  if (word !== "for") return loop;
  if (before === undefined) return sequenceNode(NOWHERE, [loop]);
  return before.kind === NodeKind.Sequence
    ? sequenceNode(before.position, [...before.statements, loop])
    : sequenceNode(NOWHERE, [before, loop]);
}
