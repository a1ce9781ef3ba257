// The zero of a derivative and the sum of two: what the type declares as `dzero` and `dadd`, or else part by part.

import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { callFunctions } from "../check/calls.ts";
import { requireFillable } from "../check/constructors.ts";
import type { Context, Found } from "../check/context.ts";
import { differentiabilityOf, differentialOf } from "../check/differentials.ts";
import { membersNamed } from "../check/facets.ts";
import { resolveFunction } from "../check/functions.ts";
import { libraryType } from "../check/library.ts";
import { partTypesOf } from "../check/lists.ts";
import { functionsMeaning } from "../check/names.ts";
import { substitute } from "../check/substitution.ts";
import { containsTy } from "../check/types.ts";
import {
  assignExpr,
  binaryExpr,
  blockStmt,
  callExpr,
  compositeExpr,
  type Expr,
  Form,
  ifStmt,
  indexExpr,
  intExpr,
  memberExpr,
  returnStmt,
  type Stmt,
  unaryExpr,
  variableExpr,
} from "../program/code.ts";
import {
  type Decl,
  DeclKind,
  type FunctionDecl,
  functionDecl,
  Home,
  isRequirement,
  madeVariable,
} from "../program/declarations.ts";
import { NOT_GENERIC } from "../program/scope.ts";
import { BOOL_TY, countOf, INT_TY, isExistential, Kind, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { coerce } from "./calls.ts";
import { Rewriter } from "./rewriter.ts";
import type { Specializer } from "./specializer.ts";
import { tagOf } from "./unions.ts";

/** Longer arrays are added in a loop. */
const MOST_SPELT_OUT = 8;

/** A call of what the type itself declares under the name, if it does. */
function callOwn(
  rewriter: Rewriter,
  position: Position,
  type: Ty,
  name: string,
  args: readonly Expr[],
): Expr | undefined {
  const { cx } = rewriter;
  const found = type.kind === Kind.Struct ? ownMembers(cx, type, name) : NONE;
  if (found.length === 0) return undefined;
  return rewriter.rebuild(args, () =>
    callFunctions(cx, functionsMeaning(position, name, found, undefined, false), args),
  );
}

function ownMembers(cx: Context, type: Ty, name: string): Found[] {
  const differential = differentialOf(cx, type);
  // What a base declares is for the base's own `Differential`.
  return membersNamed(cx, type, name).filter(
    ({ declared, typeArgs }) =>
      declared.kind === DeclKind.Function &&
      !isRequirement(declared) &&
      substitute(cx, resolveFunction(cx.checker, declared).result.type, declared.inner.generics, typeArgs) ===
        differential,
  );
}

/** `type` is that of the value, or of the derivative. */
export function zeroDerivative(rewriter: Rewriter, position: Position, type: Ty): Expr {
  const { cx } = rewriter;
  const own = callOwn(rewriter, position, type, "dzero", NONE);
  if (own !== undefined) return own;
  if (differentiabilityOf(cx, type) === undefined) return compositeExpr(Form.Fill, position, type, NONE);
  const differential = differentialOf(cx, type);
  if (differential !== type) return zeroDerivative(rewriter, position, differential);
  const declaresZero = (part: Ty): boolean => part.kind === Kind.Struct && ownMembers(cx, part, "dzero").length > 0;
  requireFillable(cx, position, type);
  if (isExistential(type) || !containsTy(cx.checker, type, declaresZero))
    return compositeExpr(Form.Fill, position, type, NONE);
  const parts = partTypesOf(cx, type).map((each) => zeroDerivative(rewriter, position, each));
  return compositeExpr(Form.Aggregate, position, type, parts);
}

export function sumOfDerivatives(rewriter: Rewriter, type: Ty, a: Expr, b: Expr): Expr {
  const { cx, specializer, user } = rewriter;
  const { position } = a;
  if (differentiabilityOf(cx, type) === undefined) return a;
  if (type.numeric !== undefined) return binaryExpr(position, type, Operator.Add, a, b);
  const own = callOwn(rewriter, position, type, "dadd", [a, b]);
  if (own !== undefined) return own;
  if (a.type !== type) return sumOfDerivatives(rewriter, a.type, a, b);
  const adder = specializer.once(libraryType(cx, "IDifferentiable").head as Decl, type.id, user, () => {
    const made = binaryFunction(specializer, position, type);
    const [first, second] = made.parameters.map((each) => variableExpr(position, each));
    const body = addParts(new Rewriter(specializer, made, NOT_GENERIC, NONE), first, second);
    specializer.bodies.set(made, blockStmt(position, body));
    return made;
  });
  return callExpr(position, type, { function: adder, typeArgs: NONE }, undefined, [a, b]);
}

function binaryFunction({ scope }: Specializer, position: Position, type: Ty): FunctionDecl {
  const made = functionDecl(scope, scope.nested(), 0, { name: "dadd", position });
  made.parameters = ["a", "b"].map((name) => madeVariable(made.inner, position, name, type, Home.Parameter));
  made.result.type = type;
  return made;
}

function addParts(rewriter: Rewriter, a: Expr, b: Expr): Stmt[] {
  const { cx } = rewriter;
  const { position, type } = a;
  if (isExistential(type)) return addUnions(rewriter, a, b);
  const length = type.kind === Kind.Array ? (countOf(type.args[1]) ?? 0) : 0;
  if (length <= MOST_SPELT_OUT) {
    const parts = partTypesOf(cx, type).map((each, i) =>
      sumOfDerivatives(rewriter, each, partExpr(a, each, i), partExpr(b, each, i)),
    );
    return [returnStmt(position, compositeExpr(Form.Aggregate, position, type, parts))];
  }
  const index = cx.temporary(position, "@index", INT_TY);
  const [first, second] = [a, b].map((each) => indexExpr(position, type.args[0], each, index));
  const loop: Stmt = {
    kind: Form.Loop,
    position,
    word: "for",
    start: assignExpr(position, index, intExpr(position, 0)),
    condition: binaryExpr(position, BOOL_TY, Operator.Less, index, intExpr(position, length)),
    step: unaryExpr(position, INT_TY, Operator.PreIncrement, index),
    body: assignExpr(position, first, sumOfDerivatives(rewriter, first.type, first, second)),
    hints: undefined,
  };
  return [loop, returnStmt(position, a)];
}

/** A zero is all zeros, tag and all, and can be read as any type. So the greater tag says which type both hold. */
function addUnions({ specializer, user }: Rewriter, a: Expr, b: Expr): Stmt[] {
  const { position, type } = a;
  const adder = binaryFunction(specializer, position, type);
  specializer.noteUser(adder, user);
  specializer.unions.defineBySwitch(adder, adder.parameters[0], (own, held) =>
    sumOfDerivatives(own, held.type, held, coerce(own, variableExpr(position, adder.parameters[1]), held.type)),
  );
  const sum = (...args: Expr[]): Stmt =>
    returnStmt(position, callExpr(position, type, { function: adder, typeArgs: NONE }, undefined, args));
  return [ifStmt(position, binaryExpr(position, BOOL_TY, Operator.Greater, tagOf(b), tagOf(a)), sum(b, a)), sum(a, b)];
}

/** An element of an array, or a field of anything else. */
export function partExpr(whole: Expr, type: Ty, index: number): Expr {
  const { position } = whole;
  return whole.type.kind === Kind.Array
    ? indexExpr(position, type, whole, intExpr(position, index))
    : memberExpr(position, type, whole, index);
}
