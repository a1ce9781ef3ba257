// Checking statements.

import { checkJump, enterControlFlow } from "../../../core/semantics/control-flow.ts";
import type { Position } from "../../../core/source/sources.ts";
import { type BranchHint, Jump, type LoopHints } from "../../../core/tree/nodes.ts";
import { Basic, isIntegral, traits } from "../../../core/types/basic.ts";
import {
  assignExpr,
  blockStmt,
  convertExpr,
  type Expr,
  errorExpr,
  Form,
  type IfStmt,
  ifStmt,
  intExpr,
  jumpStmt,
  memberExpr,
  returnStmt,
  type Stmt,
  sequenceExpr,
  variableExpr,
} from "../program/code.ts";
import { CONSTRUCTOR, DeclKind, Home, madeVariable, Usage } from "../program/declarations.ts";
import { NOT_GENERIC } from "../program/scope.ts";
import { quote, spell } from "../program/spelling.ts";
import { BOOL_TY, ERROR_TY, INT_TY, Kind, LIST_TY, type Term, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type AssertionSyntax,
  type AttributeSyntax,
  type ConditionSyntax,
  type ExpressionSyntax,
  type IfSyntax,
  type JumpSyntax,
  type LoopSyntax,
  NONE,
  type StatementSyntax,
  type SwitchSyntax,
  Syntax,
  type UnrolledSyntax,
} from "../syntax/nodes.ts";
import { checkCount } from "./annotations.ts";
import { termOf } from "./constants.ts";
import type { Context } from "./context.ts";
import { asNumber, convert, requireType } from "./conversions.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import { isLibraryType } from "./library.ts";
import { checkUsing, lookUp, Want } from "./lookup.ts";
import { noteCondition, requireCondition } from "./operators.ts";
import { stableValue } from "./places.ts";
import { countInstance } from "./templates.ts";
import { checkCatch, throwStmt } from "./throwing.ts";
import { declareLocals, markEarlyUse } from "./variables.ts";

export function checkStatements(cx: Context, list: readonly StatementSyntax[]): Stmt[] {
  const statements: Stmt[] = [];
  for (let i = 0; i < list.length; i++) {
    const statement = checkStatement(cx, list[i]);
    if (statement !== undefined) statements.push(statement);
  }
  return statements;
}

/** In a scope of its own. */
export function checkNested(cx: Context, syntax: StatementSyntax): Stmt | undefined {
  const { scope } = cx;
  cx.scope = scope.nested();
  const statement =
    syntax.kind === Syntax.Block
      ? blockStmt(syntax.position, checkStatements(cx, syntax.statements), true)
      : checkScoped(cx, syntax);
  cx.scope = scope;
  return statement;
}

/** Undefined if it leaves no code. */
function checkStatement(cx: Context, syntax: StatementSyntax): Stmt | undefined {
  switch (syntax.kind) {
    case Syntax.Variables:
      return declareLocals(cx, syntax);
    case Syntax.Block:
    case Syntax.If:
    case Syntax.Switch:
    case Syntax.Loop:
      return checkNested(cx, syntax);
    case Syntax.Unrolled:
      return checkUnrolled(cx, syntax);
    case Syntax.Return:
      return checkReturn(cx, syntax.position, syntax.value);
    case Syntax.Jump:
      return checkLeaving(cx, syntax);
    case Syntax.Case:
      return cx.error(syntax.position, "bad-switch", "a label must stand directly in the body of a switch");
    case Syntax.Using:
      checkUsing(cx, syntax);
      return undefined;
    case Syntax.Assertion:
      return checkAssertion(cx, syntax);
    case Syntax.Skipped:
      cx.mayReturnValue = true;
      return undefined;
    case Syntax.TargetSwitch:
      cx.mayReturnValue = true;
      return syntax.body
        ? checkNested(cx, syntax.body)
        : cx.unsupported(syntax.position, VOID_TY, "code that is only for other targets or stages is");
    case Syntax.Labeled: {
      const { labels } = cx;
      const label = { name: syntax.label };
      cx.labels = [...labels, label];
      const body = checkNested(cx, syntax.body);
      cx.labels = labels;
      cx.code.needsSpecializing = true;
      return body && { kind: Form.Labeled, position: syntax.position, label, body };
    }
    case Syntax.Defer:
      return checkDefer(cx, syntax.position, syntax.body);
    case Syntax.Throw:
      return throwStmt(
        cx,
        syntax.position,
        syntax.value
          ? checkValue(cx, syntax.value)
          : cx.error(syntax.position, "bad-statement", "'throw' needs a value"),
      );
    case Syntax.Catch:
      return checkCatch(cx, syntax);
    default:
      return syntax.kind < Syntax.Block
        ? checkValue(cx, syntax as ExpressionSyntax)
        : cx.error(syntax.position, "bad-statement", "this cannot be declared in a function");
  }
}

/** A statement whose scope has been opened. */
function checkScoped(cx: Context, syntax: StatementSyntax): Stmt | undefined {
  if (syntax.kind === Syntax.If) return checkIf(cx, syntax);
  if (syntax.kind === Syntax.Loop) return checkLoop(cx, syntax);
  return syntax.kind === Syntax.Switch ? checkSwitch(cx, syntax) : checkStatement(cx, syntax);
}

function checkLeaving(cx: Context, { position, jump, label: name }: JumpSyntax): Stmt {
  if (name === undefined) {
    checkJump(cx, position, jump);
    return jumpStmt(position, jump);
  }
  const label = cx.labels.findLast((each) => each.name === name);
  return label && jump === Jump.Break
    ? jumpStmt(position, jump, label)
    : cx.error(position, "bad-statement", `no statement around this has the label '${name}' to break out of`);
}

/** Nothing may jump out of what is deferred. */
function checkDefer(cx: Context, position: Position, syntax: StatementSyntax): Stmt | undefined {
  const own = cx.fork(cx.diagnostics, cx.code);
  own.capture = cx.capture;
  own.isDeferred = cx.code.needsSpecializing = true;
  const body = checkNested(own, syntax);
  return body && { kind: Form.Defer, position, body };
}

/** The value of an expression, or of the variable that is declared in its place. */
function checkTest(cx: Context, syntax: ConditionSyntax): Expr {
  if (syntax.kind !== Syntax.Variables) return checkValue(cx, syntax);
  const statement = declareLocals(cx, syntax);
  const [variable] = statement?.variables ?? NONE;
  const value = statement?.values[0];
  if (value === undefined) return errorExpr(syntax.position);
  variable.usage |= Usage.Named;
  const { position } = variable;
  if (!isLibraryType(variable.type, "Optional")) return assignExpr(position, variableExpr(position, variable), value);
  // `if (let x = optional)` asks whether it has a value, and `x` is that value.
  const steps: Stmt[] = [];
  const optional = stableValue(cx, value, steps);
  [variable.type] = variable.type.args;
  variable.initializer = undefined;
  steps.push(assignExpr(position, variableExpr(position, variable), memberExpr(position, variable.type, optional, 1)));
  return sequenceExpr(position, steps, memberExpr(position, BOOL_TY, optional, 0));
}

function branchHint(attributes: readonly AttributeSyntax[]): BranchHint | undefined {
  const last = attributes.findLast(({ name }) => name === "flatten" || name === "branch");
  return last && (last.name === "flatten" ? "flatten" : "dont-flatten");
}

function loopHints(attributes: readonly AttributeSyntax[]): LoopHints | undefined {
  const last = attributes.findLast(({ name }) => /^(unroll|forceunroll|loop|fastopt)$/.test(name));
  return last && { unroll: last.name.endsWith("unroll") };
}

/** Goes along a chain of `else if` with a loop. */
function checkIf(cx: Context, first: IfSyntax): Stmt {
  const { controlFlowDepth } = cx;
  const checkBranch = ({ position, attributes, condition, whenTrue }: IfSyntax): IfStmt => {
    if (condition.kind === Syntax.Variables) cx.scope = cx.scope.nested();
    const test = noteCondition(cx, requireCondition(cx, checkTest(cx, condition)));
    enterControlFlow(cx, position);
    return ifStmt(position, test, checkNested(cx, whenTrue), undefined, branchHint(attributes));
  };
  const root = checkBranch(first);
  let last = root;
  let rest = first.whenFalse;
  for (; rest?.kind === Syntax.If; rest = rest.whenFalse) {
    const next = checkBranch(rest);
    last.whenFalse = next;
    last = next;
  }
  last.whenFalse = rest && checkNested(cx, rest);
  cx.controlFlowDepth = controlFlowDepth;
  return root;
}

function checkSwitch(cx: Context, { position, attributes, selector: syntax, body }: SwitchSyntax): Stmt {
  const asInteger = (given: Expr): Expr => {
    const node = asNumber(cx, given);
    const { numeric } = node.type;
    return numeric !== undefined && isIntegral(numeric.basic) && numeric.size === 1
      ? node
      : requireType(cx, node, INT_TY);
  };
  const selector = asInteger(checkTest(cx, syntax));
  const width = ({ type }: Expr): number => traits[type.numeric?.basic ?? Basic.Int].bits;
  const seen = new Set<Term | undefined>();
  enterControlFlow(cx, position);
  cx.switchDepth++;
  const statements: Stmt[] = [];
  for (const each of body.statements) {
    if (each.kind !== Syntax.Case) {
      const statement = checkStatement(cx, each);
      if (statement?.kind === Form.Declare) statement.variables.forEach(markEarlyUse);
      // What comes before the first label is never reached.
      if (seen.size === 0 && statement !== undefined && !cx.dialect.isSlang)
        cx.error(each.position, "bad-switch", "a switch must start with a label");
      if (statement !== undefined && seen.size > 0) statements.push(statement);
      continue;
    }
    const given = each.value && asInteger(checkValue(cx, each.value));
    const value = given && width(given) !== width(selector) ? convertExpr(given, selector.type) : given;
    const term = value && termOf(cx, value);
    if (value !== undefined && term === undefined)
      cx.error(each.position, "not-constant", "the label of a case must be a constant integer");
    else if (seen.has(term) && term !== ERROR_TY)
      cx.error(
        each.position,
        "bad-switch",
        term ? `there is already a case ${spell(term)}` : "there is already a default",
      );
    seen.add(term);
    statements.push({ kind: Form.Case, position: each.position, value });
  }
  cx.switchDepth--;
  cx.controlFlowDepth--;
  return { kind: Form.Switch, position, selector, statements, hint: branchHint(attributes) };
}

function checkLoop(cx: Context, parts: LoopSyntax): Stmt {
  const { word, position, attributes } = parts;
  const start = parts.start && checkStatement(cx, parts.start);
  leakVariables(cx);
  enterControlFlow(cx, position);
  cx.loopDepth++;
  const doneFirst = word === "do" ? checkNested(cx, parts.body) : undefined;
  const condition = parts.condition && requireCondition(cx, checkTest(cx, parts.condition));
  const step = parts.step && checkValue(cx, parts.step);
  const body = word === "do" ? doneFirst : checkNested(cx, parts.body);
  cx.loopDepth--;
  cx.controlFlowDepth--;
  const [most] = attributes.find(({ name }) => name === "maxiters")?.args ?? NONE;
  const bound = most && checkValue(cx, most);
  return { kind: Form.Loop, position, word, start, condition, step, body, hints: loopHints(attributes), bound };
}

/** The body is checked once for each number, which is a constant there. It is no loop to `break` or `continue`. */
function checkUnrolled(cx: Context, { position, name, bounds, body }: UnrolledSyntax): Stmt {
  const [end, start = 0] = bounds.map((each) => checkCount(cx, position, "Range", each)).reverse();
  const { scope, checker } = cx;
  const statements: Stmt[] = [];
  for (let i = start; i < end && checker.diagnostics.errorCount === 0; i++) {
    countInstance(checker, position);
    cx.scope = scope.nested();
    const counter = madeVariable(cx.scope, position, name, INT_TY, Home.Case, Modifier.Const);
    counter.initializer = intExpr(position, i);
    cx.scope.add(name, counter);
    statements.push(checkNested(cx, body) ?? blockStmt(position, NONE));
  }
  cx.scope = scope;
  return blockStmt(position, statements);
}

/** Before HLSL 2021 the variable of a `for` outlives its loop. It keeps the loop's scope, which tells it from the others there. */
function leakVariables(cx: Context): void {
  const { scope, dialect } = cx;
  const outer = scope.parent;
  if (outer === undefined || dialect.leaksLoopVariables === "never") return;
  for (const [name, variables] of scope.symbols ?? NONE) {
    cx.scope = outer;
    const [earlier] = dialect.leaksLoopVariables === "always" ? NONE : lookUp(cx, name, Want.Any);
    cx.scope = scope;
    if (earlier !== undefined && !(outer.symbols?.has(name) && earlier.declared.scope !== outer)) continue;
    for (const each of variables) if (each.kind === DeclKind.Variable) markEarlyUse(each);
    outer.symbols ??= new Map();
    outer.symbols.set(name, [...variables]);
  }
}

function checkReturn(cx: Context, position: Position, syntax: ExpressionSyntax | undefined): Stmt {
  if (cx.isDeferred) return cx.error(position, "bad-statement", "what is deferred cannot return");
  const own = cx.scope.function;
  const given = syntax && checkExpression(cx, syntax);
  cx.mayReturnValue ||= given !== undefined;
  if (own === undefined || given?.type === ERROR_TY) return errorExpr(position);
  if (own.name === CONSTRUCTOR && own.self !== undefined && given === undefined)
    return returnStmt(position, variableExpr(position, own.self));
  // A lambda's result is that of its first `return`.
  if (own.result.type === LIST_TY) own.result.type = given?.type ?? VOID_TY;
  const { type } = own.result;
  if (type === VOID_TY && (given === undefined || given.type === VOID_TY))
    return given ? blockStmt(position, [given, returnStmt(position, undefined)]) : returnStmt(position, undefined);
  const value = given && convert(cx, given, type);
  if (value !== undefined || type === ERROR_TY) return returnStmt(position, value);
  return cx.error(
    position,
    "bad-return",
    `'${own.name}' returns '${spell(type)}', and cannot return ${given ? quote(given) : "nothing"}`,
    { start: syntax?.position },
  );
}

/** In a generic it holds or fails for each instance, and so becomes an error for any that reaches it. */
export function checkAssertion(cx: Context, { position, args: [condition, text] }: AssertionSyntax): Stmt | undefined {
  const test = condition ? requireType(cx, checkValue(cx, condition), BOOL_TY) : errorExpr(position);
  const term = termOf(cx, test);
  const message = `the assertion fails${text?.kind === Syntax.String ? `: ${text.text}` : ""}`;
  if (term?.kind === Kind.Constant) return term.head ? undefined : cx.error(position, "error-directive", message);
  if (cx.scope.generics !== NOT_GENERIC)
    return ifStmt(position, test, undefined, { kind: Form.Unsupported, position, type: VOID_TY, message });
  return term === ERROR_TY ? undefined : cx.error(position, "not-constant", "an assertion must be constant");
}
