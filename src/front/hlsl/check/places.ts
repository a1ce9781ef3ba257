// What can be written to, and checking assignments.

import type { Position } from "../../../core/source/sources.ts";
import { isShift, Operator, spellings } from "../../../core/tree/operators.ts";
import { isFloating } from "../../../core/types/basic.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { assignExpr, type Expr, errorExpr, Form, rootOf, type Stmt, sequenceExpr } from "../program/code.ts";
import {
  dialectAt,
  type FunctionDecl,
  Home,
  isOutput,
  isRequirement,
  Usage,
  usageOf,
  type VariableDecl,
} from "../program/declarations.ts";
import { isBitwise } from "../program/numerics.ts";
import { ERROR_TY, familyOf, innermostTy, isParameterGroup, Kind, type Ty, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { callFunctions } from "./calls.ts";
import type { Context } from "./context.ts";
import { asNumber, conversionCost, requireType } from "./conversions.ts";
import { membersNamed } from "./facets.ts";
import { hasGlslNames, isGlslProduct } from "./glsl.ts";
import { isLibraryType } from "./library.ts";
import { functionsMeaning } from "./names.ts";
import { adaptLiteral, isNumber } from "./numbers.ts";
import { callOperator, checkBinary, reportOperands } from "./operators.ts";
import { isReadOnlyPointer } from "./pointers.ts";
import { hasResource } from "./types.ts";

export function checkAssignment(cx: Context, position: Position, operator: Operator, left: Expr, right: Expr): Expr {
  const { type } = left;
  if (type === ERROR_TY || right.type === ERROR_TY) return errorExpr(position);
  if (operator === Operator.Assign) {
    if (isLibraryType(type, "Atomic") && right.type !== type)
      return callFunctions(cx, functionsMeaning(position, "store", membersNamed(cx, type, "store"), left, false), [
        right,
      ]);
    if (!requireAssignable(cx, position, left)) return errorExpr(position);
    return assignExpr(
      position,
      left,
      type === VOID_TY
        ? cx.error(position, "type-mismatch", "'void' cannot be assigned to")
        : requireType(cx, right, type, position),
    );
  }
  const spelling = `${spellings[operator]}=`;
  const call = type.numeric && right.type.numeric ? undefined : callOperator(cx, position, spelling, [left, right]);
  if (call !== undefined) return call;
  if (!requireAssignable(cx, position, left)) return errorExpr(position);
  const value = asNumber(cx, right);
  if (isNumber(cx, type) && isNumber(cx, value.type) && !(hasGlslNames(cx) && isGlslProduct(operator, left, value))) {
    const isOfFloats = ({ type: { scalar } }: Expr): boolean => scalar !== undefined && isFloating(scalar.basic);
    const fits = conversionCost(cx, value.type, type) >= 0 && !(isBitwise(operator) && [left, value].some(isOfFloats));
    return fits
      ? assignExpr(position, left, isShift(operator) ? value : adaptLiteral(cx, value, left), operator)
      : reportOperands(cx, position, spelling, left, right);
  }
  // `a += b` is `a = a + b`, with what leads to `a` evaluated once.
  const steps: Stmt[] = [];
  const place = stablePlace(cx, left, steps);
  return sequenceExpr(
    position,
    steps,
    assignExpr(position, place, requireType(cx, checkBinary(cx, position, operator, place, right), type, position)),
  );
}

/** The same place, which may be named any number of times once the steps have run. */
export function stablePlace(cx: Context, place: Expr, steps: Stmt[]): Expr {
  switch (place.kind) {
    case Form.Variable:
      return place;
    case Form.Member:
    case Form.Swizzle:
    case Form.Dereference:
      return { ...place, base: stablePlace(cx, place.base, steps) };
    case Form.Index:
      return { ...place, base: stablePlace(cx, place.base, steps), index: stableValue(cx, place.index, steps) };
    case Form.Accessor:
      return {
        ...place,
        base: place.base && stablePlace(cx, place.base, steps),
        args: place.args.map((each) => stableValue(cx, each, steps)),
      };
    default:
      return stableValue(cx, place, steps);
  }
}

export function stableValue(cx: Context, value: Expr, steps: Stmt[]): Expr {
  if (value.kind === Form.Constant) return value;
  const copy = cx.temporary(value.position, "@once", value.type);
  steps.push(assignExpr(value.position, copy, value));
  return copy;
}

export function requireAssignable(cx: Context, position: Position, place: Expr): boolean {
  const objection = objectionToWriting(cx, place);
  if (objection === undefined) markUsage(place, Usage.Written);
  else if (objection !== "") cx.error(position, "not-assignable", `this cannot be assigned to: ${objection}`);
  return objection === undefined;
}

/** Whether what it indexes or holds lies elsewhere, so that writing there does not change the value itself. */
function isIndirect({ kind }: Ty): boolean {
  return kind === Kind.Object;
}

/** The variable that a write to the place changes, if it changes one. */
export function variableBehind(place: Expr): VariableDecl | undefined {
  for (let node: Expr | undefined = place; node !== undefined; ) {
    if (node.kind === Form.Variable) return node.variable;
    if (node.kind === Form.Accessor)
      node = node.setter?.function.self && isOutput(node.setter.function.self) ? node.base : undefined;
    else
      node =
        (node.kind === Form.Member || node.kind === Form.Index || node.kind === Form.Swizzle) &&
        !isIndirect(node.base.type)
          ? node.base
          : undefined;
  }
  return undefined;
}

export function markUsage(place: Expr, usage: Usage): void {
  const variable = variableBehind(place);
  if (variable !== undefined) variable.usage |= usage;
  else if (place.kind === Form.Aggregate) for (const each of place.args) markUsage(each, usage);
}

/** Notes that what is done to a parameter is done to the argument. */
export function notePassing(argument: Expr, parameter: VariableDecl): void {
  const variable = variableBehind(argument);
  if (variable === undefined) return;
  variable.usage |= Usage.Passed;
  if (variable.home !== Home.Parameter && variable.home !== Home.Self) return;
  variable.passedTo ??= [];
  variable.passedTo.push(parameter);
}

/** Slang says which methods change their object. In HLSL that shows only once all of them have been checked. */
export function passSelf(cx: Context, position: Position, object: Expr, method: FunctionDecl): void {
  const { self } = method;
  if (self === undefined) return;
  notePassing(object, self);
  if (dialectAt(method).marksMutation) {
    if (isOutput(self)) requireAssignable(cx, position, object);
    return;
  }
  const objection = cx.dialect.quirks.keepsIllegalForms ? undefined : objectionToWriting(cx, object);
  // What a function returns is a temporary, which a method may change.
  if (objection === undefined || objection === "" || rootOf(object).kind > Form.Accessor) return;
  objectIfWritten(cx, position, self, objection);
}

function objectIfWritten(
  { checker, diagnostics }: Context,
  position: Position,
  self: VariableDecl,
  objection: string,
): void {
  checker.deferred.push(() => {
    if (usageOf(self) & Usage.Written)
      diagnostics.error(position, "not-assignable", `this cannot be assigned to: ${objection}`);
  });
}

/** Undefined if it can be written. Empty if it has had an error. */
function isRepeated(component: number, index: number, all: readonly number[]): boolean {
  return all.indexOf(component) < index;
}

function objectionToWriting(cx: Context, node: Expr): string | undefined {
  if (node.type === ERROR_TY) return "";
  switch (node.kind) {
    case Form.Variable:
      return objectionToVariable(cx, node.variable);
    case Form.Swizzle:
      return node.components.some(isRepeated)
        ? `the swizzle repeats ${node.base.type.kind === Kind.Matrix ? "an element" : "a component"}`
        : objectionToWriting(cx, node.base);
    case Form.Member:
      return objectionToWriting(cx, node.base);
    case Form.Index:
    case Form.Dereference: {
      const { type } = node.base;
      if (type.kind !== Kind.Object) return objectionToWriting(cx, node.base);
      const row = type.head;
      if (row.family === "buffer") return row.isWritable ? undefined : "the buffer is read-only";
      if (row.family === "texture" && row.form !== SamplerForm.Image)
        return "it is not a variable, nor a texel of an 'RW' texture";
      if (isReadOnlyPointer(type)) return "the pointer is read-only";
      return isParameterGroup(type) ? "it is a uniform" : undefined;
    }
    case Form.Accessor: {
      const self = node.setter?.function.self;
      if (node.setter === undefined) return "it has no 'set'";
      const objection =
        self !== undefined && isOutput(self) && node.base !== undefined ? objectionToWriting(cx, node.base) : undefined;
      if (!objection || self === undefined || isRequirement(node.setter.function)) return objection;
      // A `set` that only writes through a buffer or a pointer leaves its object as it is.
      objectIfWritten(cx, node.position, self, objection);
      return undefined;
    }
    case Form.Aggregate:
      return node.type.kind === Kind.Tuple || node.type.kind === Kind.Pack
        ? node.args.map((each) => objectionToWriting(cx, each)).find((each) => each !== undefined)
        : "it is not a variable";
    case Form.Pending:
      return node.operation === "each" || node.operation === "expand"
        ? objectionToWriting(cx, node.args[0])
        : "it is constant";
    case Form.Constant:
      return "it is constant";
    default:
      return "it is not a variable, nor a texel of an 'RW' texture";
  }
}

function objectionToVariable(cx: Context, variable: VariableDecl): string | undefined {
  const { home, modifiers, type } = variable;
  if (home === Home.Self)
    return isOutput(variable) || !dialectAt(variable).marksMutation
      ? undefined
      : "only a '[mutating]' method may change its object";
  if (home === Home.Case || (modifiers & Modifier.Const && home !== Home.Uniform && !hasResource(cx.checker, type)))
    return "it is constant";
  if (
    home !== Home.Uniform &&
    !(home === Home.Parameter && (modifiers & Modifier.Uniform || type.kind === Kind.Object))
  )
    return undefined;
  if (familyOf(innermostTy(type)) === "buffer")
    return isOutput(variable) ? undefined : "it is a buffer that was given to the shader or function";
  return hasResource(cx.checker, type) || (home === Home.Parameter && !(modifiers & Modifier.Uniform))
    ? undefined
    : "it is a uniform";
}
