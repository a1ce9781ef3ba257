// Lambdas. One is a struct that holds a copy of each local that it names, with its body as `operator()`.

import type { Position } from "../../../core/source/sources.ts";
import { compositeExpr, type Expr, Form, memberExpr, variableExpr } from "../program/code.ts";
import {
  commonFields,
  DeclKind,
  functionDecl,
  Home,
  madeVariable,
  Progress,
  type StructDecl,
  type VariableDecl,
} from "../program/declarations.ts";
import { Kind, LIST_TY, VOID_TY } from "../program/terms.ts";
import {
  type BlockSyntax,
  type ExpressionSyntax,
  type LambdaSyntax,
  NONE,
  nameSyntax,
  Syntax,
} from "../syntax/nodes.ts";
import { variableValue } from "./access.ts";
import { Context } from "./context.ts";
import { checkStatementsOf, resolveFunction } from "./functions.ts";
import { bindExplicit, completeBindings } from "./inference.ts";
import { libraryType } from "./library.ts";
import type { Functions } from "./names.ts";
import { identityArguments, substitute } from "./substitution.ts";
import { declareParameter } from "./variables.ts";

export function checkLambda(cx: Context, { position, parameters, body }: LambdaSyntax): Expr {
  return makeClosure(cx, position, body, (own) => parameters.map((each) => declareParameter(own, each)));
}

function makeClosure(
  outer: Context,
  position: Position,
  body: BlockSyntax,
  declareParameters: (own: Context) => VariableDecl[],
): Expr {
  const { checker, terms } = outer;
  const inner = outer.scope.nested();
  const closure: StructDecl = {
    ...commonFields(DeclKind.Struct, outer.scope, inner, 0, { name: "lambda", position }, undefined),
    progress: Progress.Checked,
    members: [],
    bases: NONE,
    isInterface: false,
    origin: undefined,
  };
  const type = terms.make(Kind.Struct, closure, identityArguments(terms, outer.scope.generics));

  // The body is in the scope around the lambda, and not in that of the struct, so `this` keeps its meaning.
  const method = functionDecl(inner, outer.scope.nested(), 0, { name: "operator()", position });
  const self = madeVariable(method.inner, position, "this", type, Home.Self);
  const cx = new Context(checker, method.inner, outer.horizon, method.code, outer.diagnostics);
  method.self = self;
  method.parameters = declareParameters(cx);
  method.required = method.parameters.length;
  method.result.type = LIST_TY;
  inner.owner = closure;
  inner.add(method.name, method);

  const captured = new Map<VariableDecl, VariableDecl>();
  const args: Expr[] = [];
  cx.capture = (at, variable) => {
    let field = captured.get(variable);
    if (field === undefined) {
      field = madeVariable(inner, at, variable.name, variable.type, Home.Field);
      field.index = closure.members.push(field) - 1;
      captured.set(variable, field);
      args.push(variableValue(outer, position, variable, NONE));
    }
    return memberExpr(at, field.type, variableExpr(at, self), field.index);
  };
  checkStatementsOf(cx, method, body);
  if (method.result.type === LIST_TY) method.result.type = VOID_TY;
  closure.bases = [
    libraryType(cx, "IFunc", [method.result.type, terms.pack(method.parameters.map((each) => each.type))]),
  ];
  return compositeExpr(Form.Aggregate, position, type, args);
}

/** A function that is named as a value is a lambda that calls it. */
export function closureOf(
  cx: Context,
  { position, found: [{ declared, typeArgs: outer }], name, typeArgs: given = NONE }: Functions,
  callee: ExpressionSyntax,
): Expr {
  const { generics } = declared.inner;
  const bindings = bindExplicit(cx, generics, outer, given);
  const typeArgs = bindings && completeBindings(cx, generics, bindings);
  if (declared.kind !== DeclKind.Function || typeArgs === undefined)
    return cx.error(position, "undeclared", `'${name}' is not a value`);
  const { parameters } = resolveFunction(cx.checker, declared);
  const args = parameters.map((_, i) => nameSyntax(position, `@${i}`));
  const call: ExpressionSyntax = { kind: Syntax.Call, position, base: callee, args, end: position };
  const body: BlockSyntax = {
    kind: Syntax.Block,
    position,
    statements: [{ kind: Syntax.Return, position, value: call }],
  };
  return makeClosure(cx, position, body, ({ scope }) =>
    parameters.map(({ type, modifiers }, i) => {
      const made = madeVariable(
        scope,
        position,
        args[i].name,
        substitute(cx, type, generics, typeArgs),
        Home.Parameter,
        modifiers,
      );
      scope.add(made.name, made);
      return made;
    }),
  );
}
