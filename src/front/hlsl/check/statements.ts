// Checking statements.

import { checkJump, enterControlFlow } from "../../../core/semantics/control-flow.ts";
import { buildSwitch } from "../../../core/semantics/switches.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { caseNode, ifNode, jumpNode, loopNode, sequenceNode } from "../../../core/tree/build.ts";
import {
  type BranchHint,
  type Expression,
  type IfNode,
  Jump,
  type LoopHints,
  NodeKind,
  type SequenceNode,
  type Statement,
} from "../../../core/tree/nodes.ts";
import { isIntegral } from "../../../core/types/basic.ts";
import { INT, VOID } from "../../../core/types/type.ts";
import { gather, isFlattened } from "../lower/copies.ts";
import type {
  AttributeSyntax,
  ConditionSyntax,
  ExpressionSyntax,
  IfSyntax,
  LoopSyntax,
  StatementSyntax,
  SwitchSyntax,
} from "../syntax.ts";
import { type Context, inNewScope } from "./context.ts";
import { convertTo, errorValue, quotedType, requireType } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";
import { checkInitializer } from "./initializers.ts";
import { checkName, checkUsing } from "./names.ts";
import { requireCondition } from "./operators.ts";
import { requireStage } from "./reach.ts";
import { declareOrDoubt, recovering, withOneError } from "./recovery.ts";
import { declareVariables } from "./variables.ts";

/** Undefined if they leave no node. */
export function checkStatements(context: Context, list: readonly StatementSyntax[]): SequenceNode | undefined {
  const statements = list.flatMap((syntax) => recovering(context, () => checkStatement(context, syntax)) ?? []);
  return statements.length > 0 ? sequenceNode(NOWHERE, statements) : undefined;
}

const JUMPS = { break: Jump.Break, continue: Jump.Continue, discard: Jump.Discard } as const;

function checkStatement(context: Context, syntax: StatementSyntax): Statement | undefined {
  switch (syntax.kind) {
    case "block":
      return asScope(
        syntax.position,
        inNewScope(context, () => checkStatements(context, syntax.statements)),
      );
    case "variables":
    case "typedef":
      return declareOrDoubt(context, syntax);
    case "expression":
      return withOneError(context, () => syntax.value && asStatement(context, checkExpression(context, syntax.value)));
    case "skipped":
      context.skipped++;
      return undefined;
    case "if":
      return inNewScope(context, () => checkIf(context, syntax));
    case "switch":
      return inNewScope(context, () => checkSwitch(context, syntax));
    case "for":
    case "while":
    case "do":
      return inNewScope(context, () => checkLoop(context, syntax));
    case "using":
      checkUsing(context, syntax);
      return undefined;
    case "return":
      return withOneError(context, () => checkReturn(context, syntax.position, syntax.value));
    case "case":
      context.diagnostics.error(syntax.position, "bad-switch", "a label must stand directly in the body of a switch");
      return undefined;
    default:
      if (syntax.kind === "discard") requireStage(context, syntax.position, syntax.kind, Stages.Fragment);
      return checkJump(context, syntax.position, JUMPS[syntax.kind]);
  }
}

export function asScope(start: Position, sequence: SequenceNode | undefined): SequenceNode | undefined {
  if (sequence !== undefined) sequence.scopeStart = start;
  return sequence;
}

/** What was lowered to one statement, or to none, need not stay an expression. */
function asStatement(context: Context, node: Expression): Statement | undefined {
  if (isFlattened(context, node)) return undefined;
  const isWrapper =
    node.kind === NodeKind.Compound && node.steps.length <= 1 && node.steps[0]?.kind !== NodeKind.Assign;
  return isWrapper && !context.stage.appends.has(node) ? node.steps[0] : node;
}

function checkBody(context: Context, syntax: StatementSyntax): Statement | undefined {
  return inNewScope(context, () => checkStatement(context, syntax));
}

/** The value of an expression, or of the variable that is declared in its place. */
function checkTest(context: Context, syntax: ConditionSyntax): Expression {
  if (!("declarators" in syntax))
    return withOneError(context, () => checkExpression(context, syntax)) ?? errorValue(syntax.position);
  const assignment = declareVariables(context, syntax)?.statements[0];
  const named = checkName(context, syntax.declarators[0]);
  return assignment?.kind === NodeKind.Assign ? assignment : named;
}

function branchHint(attributes: readonly AttributeSyntax[]): BranchHint | undefined {
  const last = attributes.findLast(({ name }) => name === "flatten" || name === "branch");
  return last && (last.name === "flatten" ? "flatten" : "dont-flatten");
}

function loopHints(attributes: readonly AttributeSyntax[]): LoopHints | undefined {
  const last = attributes.findLast(({ name }) => name === "unroll" || name === "loop");
  return last && { unroll: last.name === "unroll" };
}

/** Goes along a chain of `else if` with a loop. */
function checkIf(context: Context, first: IfSyntax): IfNode {
  const { controlFlowDepth } = context;
  const checkBranch = ({ position, attributes, condition, whenTrue }: IfSyntax): IfNode => {
    const test = requireCondition(context, checkTest(context, condition));
    enterControlFlow(context, position);
    const node = ifNode(position, test, checkBody(context, whenTrue), undefined);
    node.hint = branchHint(attributes);
    return node;
  };
  const root = checkBranch(first);
  let last = root;
  let rest = first.whenFalse;
  for (; rest?.kind === "if"; rest = rest.whenFalse) {
    const next = checkBranch(rest);
    last.whenFalse = next;
    last = next;
  }
  last.whenFalse = rest && checkBody(context, rest);
  context.controlFlowDepth = controlFlowDepth;
  return root;
}

function checkSwitch(context: Context, { position, attributes, selector, body }: SwitchSyntax): Statement {
  const asInteger = (node: Expression): Expression =>
    isIntegral(node.type.basic) && node.type.size === 1 ? node : requireType(context, node, INT);
  const value = asInteger(checkTest(context, selector));
  enterControlFlow(context, position);
  context.switchDepth++;
  const statements = body.statements.flatMap((syntax) => {
    if (syntax.kind !== "case") return checkStatement(context, syntax) ?? [];
    return caseNode(syntax.position, syntax.value && asInteger(checkExpression(context, syntax.value)));
  });
  context.switchDepth--;
  context.controlFlowDepth--;
  const node = buildSwitch(context.diagnostics, position, value, statements);
  if (node.kind === NodeKind.Switch) node.hint = branchHint(attributes);
  return node;
}

function checkLoop(
  context: Context,
  { kind, position, attributes, start, condition, step, body }: LoopSyntax,
): Statement {
  const before = start && checkStatement(context, start);
  leakVariables(context);
  enterControlFlow(context, position);
  context.loopDepth++;
  const doneFirst = kind === "do" ? checkBody(context, body) : undefined;
  const test = condition && requireCondition(context, checkTest(context, condition));
  const after = step && withOneError(context, () => checkExpression(context, step));
  const loop = loopNode(position, test, kind === "do" ? doneFirst : checkBody(context, body), after, kind !== "do");
  loop.hints = loopHints(attributes);
  context.loopDepth--;
  context.controlFlowDepth--;
  if (kind !== "for") return loop;
  if (before === undefined) return sequenceNode(NOWHERE, [loop]);
  if (before.kind !== NodeKind.Sequence) return sequenceNode(NOWHERE, [before, loop]);
  return sequenceNode(before.position, [...before.statements, loop]);
}

/**
 * Before HLSL 2021 the variable of a `for` outlives its loop. With no version given, it does so only where its name
 * would otherwise mean nothing, so that what glslang accepts keeps its meaning.
 */
function leakVariables({ scope, options, module }: Context): void {
  const outer = scope.parent;
  if (outer === undefined || module.shortCircuits) return;
  for (const [name, symbol] of scope.symbols) {
    if (options.version === undefined && !outer.leaked.has(name) && outer.find(name) !== undefined) continue;
    outer.symbols.set(name, symbol);
    outer.leaked.add(name);
  }
}

function checkReturn(context: Context, position: Position, syntax: ExpressionSyntax | undefined): Statement {
  const { name = "", returnType: type = VOID } = context.function?.signature ?? {};
  const given = syntax && (checkInitializer(context, position, type, syntax) ?? errorValue(position));
  if (type === VOID && (given === undefined || given.type === VOID)) {
    const jump = jumpNode(position, Jump.Return, undefined);
    return given === undefined ? jump : sequenceNode(position, [given, jump]);
  }
  const value =
    given && (isFlattened(context, given) ? gather(context, given, type) : convertTo(context, given, { type }));
  if (value === undefined) {
    const fault = `'${name.replace("@", "")}' returns ${quotedType({ type })}, and cannot return ${given ? quotedType(given) : "nothing"}`;
    context.diagnostics.error(position, "bad-return", fault, { start: syntax?.position });
  }
  return jumpNode(position, Jump.Return, value ?? given);
}
