// `throw`, `try` and `catch`. A function that throws has two more outputs: whether it failed, and the error.

import type { Position } from "../../../core/source/sources.ts";
import { Jump } from "../../../core/tree/nodes.ts";
import {
  assignExpr,
  blockStmt,
  boolExpr,
  compositeExpr,
  type Expr,
  Form,
  ifStmt,
  jumpStmt,
  returnStmt,
  type Stmt,
  sequenceExpr,
  variableExpr,
} from "../program/code.ts";
import { Home } from "../program/declarations.ts";
import { quote } from "../program/spelling.ts";
import { BOOL_TY, ERROR_TY, type Ty, VOID_TY } from "../program/terms.ts";
import { type CatchSyntax, type ExpressionSyntax, NONE, Syntax } from "../syntax/nodes.ts";
import { checkCall } from "./calls.ts";
import type { Context } from "./context.ts";
import { requireType } from "./conversions.ts";
import { checkValue } from "./expressions.ts";
import { stableValue } from "./places.ts";
import { checkNested } from "./statements.ts";
import { declareParameter } from "./variables.ts";

/** `try f(x)` is `(r = f(x, failed, error), if (failed) throw error, r)`. */
export function checkTry(cx: Context, position: Position, operand: ExpressionSyntax): Expr {
  let hidden: readonly Expr[] = NONE;
  const trying = (error: Ty): readonly Expr[] => {
    hidden = [cx.temporary(position, "@failed", BOOL_TY), cx.temporary(position, "@error", error)];
    return hidden;
  };
  const call = operand.kind === Syntax.Call ? checkCall(cx, operand, trying) : checkValue(cx, operand);
  const [failed, error] = hidden;
  if (failed === undefined)
    return call.type === ERROR_TY
      ? call
      : cx.error(position, "bad-function", "'try' needs the call of a function that throws");
  const steps: Stmt[] = [assignExpr(position, failed, boolExpr(position, false))];
  const result = call.type === VOID_TY ? undefined : stableValue(cx, call, steps);
  return sequenceExpr(
    position,
    [...steps, ...(result ? NONE : [call]), ifStmt(position, failed, throwStmt(cx, position, error))],
    result,
  );
}

/** Goes to the innermost `catch` of its type, or else out of the function. */
export function throwStmt(cx: Context, position: Position, value: Expr): Stmt {
  if (value.type === ERROR_TY) return value;
  const handler = cx.handlers.findLast(({ error }) => error === undefined || error.type === value.type);
  if (handler !== undefined) {
    const kept = handler.error ? assignExpr(position, variableExpr(position, handler.error), value) : value;
    return blockStmt(position, [kept, jumpStmt(position, Jump.Break, handler.label)]);
  }
  if (cx.isDeferred) return cx.error(position, "bad-statement", "what is deferred cannot throw out of itself");
  const own = cx.scope.function;
  if (own?.throws === undefined)
    return cx.error(
      position,
      "bad-statement",
      `nothing catches this ${quote(value)}, and the function does not say that it throws`,
    );
  const [failed, error] = own.parameters.slice(-2).map((each) => variableExpr(position, each));
  const result = own.result.type === VOID_TY ? undefined : compositeExpr(Form.Fill, position, own.result.type, NONE);
  cx.mayReturnValue = true;
  return blockStmt(position, [
    assignExpr(position, error, requireType(cx, value, error.type)),
    assignExpr(position, failed, boolExpr(position, true)),
    returnStmt(position, result),
  ]);
}

/** `do A catch B` is `done: { caught: { A; break done; } B }`. */
export function checkCatch(cx: Context, { position, body, error: parameter, handler }: CatchSyntax): Stmt {
  const [done, caught] = [{ name: "" }, { name: "" }];
  const { scope, handlers } = cx;
  const inner = scope.nested();
  cx.scope = inner;
  const error = parameter && declareParameter(cx, parameter);
  if (error !== undefined) error.home = Home.Local;
  const handled = checkNested(cx, handler);
  cx.scope = scope;
  cx.handlers = [...handlers, { label: caught, error }];
  const tried = checkNested(cx, body);
  cx.handlers = handlers;
  cx.code.needsSpecializing = true;
  const attempt: Stmt = {
    kind: Form.Labeled,
    position,
    label: caught,
    body: blockStmt(position, [...(tried ? [tried] : NONE), jumpStmt(position, Jump.Break, done)]),
  };
  return {
    kind: Form.Labeled,
    position,
    label: done,
    body: blockStmt(position, [attempt, ...(handled ? [handled] : NONE)]),
  };
}
