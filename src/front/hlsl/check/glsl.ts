// Where a file of Slang that has GLSL's names also has GLSL's meanings.

import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { stringConstant } from "../../../core/types/constant.ts";
import { GLSL_INPUTS, hlslNameOf } from "../library/glsl.ts";
import { constantExpr, type Expr, intrinsicExpr, type Stmt, sequenceExpr } from "../program/code.ts";
import { isEquality } from "../program/numerics.ts";
import { BOOL_TY, Kind, STRING_TY, type Ty, vectorTy } from "../program/terms.ts";
import { type CallSyntax, NONE, pathOf } from "../syntax/nodes.ts";
import { callFunctions } from "./calls.ts";
import { construct } from "./constructors.ts";
import type { Context } from "./context.ts";
import { asNumber } from "./conversions.ts";
import { callIrregular } from "./irregular-calls.ts";
import { findInLibrary } from "./library.ts";
import { foundAt } from "./lookup.ts";
import { functionsMeaning, type Meaning, Meant } from "./names.ts";
import { builtInBinary } from "./operators.ts";
import { stableValue } from "./places.ts";

export function hasGlslNames({ scope }: Context): boolean {
  return scope.unit.syntax.hasGlslNames;
}

/** `gl_FragCoord` and its kin. Undefined for any other name. */
export function glslInput(cx: Context, position: Position, name: string): Expr | undefined {
  const row = name.startsWith("gl_") ? GLSL_INPUTS.get(name.slice("gl_".length)) : undefined;
  return row && builtInValue(cx, position, row[0], vectorTy(row[1], row[2]));
}

export function builtInValue(cx: Context, position: Position, name: BuiltInName, type: Ty): Expr {
  cx.code.readsEntryPoint = true;
  return intrinsicExpr(position, type, "@input", [constantExpr(position, STRING_TY, stringConstant(name))]);
}

/** Whether `*` of them is that of linear algebra. */
export function isGlslProduct(operator: Operator, { type: left }: Expr, { type: right }: Expr): boolean {
  const kinds = [left.kind, right.kind];
  return (
    operator === Operator.Multiply &&
    kinds.includes(Kind.Matrix) &&
    kinds.every((kind) => kind === Kind.Matrix || kind === Kind.Vector)
  );
}

/** The products of matrices, and the equality of whole vectors. Undefined for anything else. */
export function glslBinary(
  cx: Context,
  position: Position,
  operator: Operator,
  left: Expr,
  right: Expr,
): Expr | undefined {
  if (isGlslProduct(operator, left, right)) {
    // A column of GLSL is a row here, so the operands change places. They are still evaluated in their order.
    const steps: Stmt[] = [];
    const first = stableValue(cx, left, steps);
    return sequenceExpr(
      position,
      steps,
      callIrregular({ cx, position, name: "mul", args: [right, first], typeArgs: NONE }),
    );
  }
  if (!isEquality(operator) || (left.type.kind !== Kind.Vector && left.type.kind !== Kind.Matrix)) return undefined;
  const parts = builtInBinary(cx, position, operator, left, asNumber(cx, right), true);
  return parts && intrinsicExpr(position, BOOL_TY, operator === Operator.Equal ? "all" : "any", [parts]);
}

/** `atan(y, x)`, and `mat3(1.0)`, which fills only the diagonal. Undefined for any other call. */
export function glslCall(
  cx: Context,
  { position, base }: CallSyntax,
  meaning: Meaning,
  args: readonly Expr[],
): Expr | undefined {
  const name = pathOf(base);
  if (name === "atan" && args.length === 2 && meaning.kind === Meant.Functions && meaning.found.length === 0)
    return callFunctions(cx, { ...meaning, name: "atan2" }, args);
  if (meaning.kind !== Meant.Type || meaning.written.type.kind !== Kind.Matrix || hlslNameOf(name) === undefined)
    return undefined;
  if (args.length !== 1 || args[0].type.kind !== Kind.Scalar) return undefined;
  const found = findInLibrary(cx, "__diagonal").map((each) => foundAt(cx, each));
  return callFunctions(cx, functionsMeaning(position, name, found, undefined, false), [
    construct(cx, position, meaning.written.type, args),
  ]);
}
