// Checking the use of a variable, `a.b` and `a[i]`.

import { parseSwizzle } from "../../../core/semantics/swizzles.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Dimension, SamplerForm } from "../../../core/types/sampler.ts";
import { methodsNamed } from "../library/prototypes.ts";
import {
  compositeExpr,
  constantExpr,
  convertExpr,
  type Expr,
  errorExpr,
  Form,
  indexExpr,
  intrinsicExpr,
  memberExpr,
  type Stmt,
  sequenceExpr,
  variableExpr,
} from "../program/code.ts";
import { DeclKind, Home, isCallable, Progress, Usage, type VariableDecl } from "../program/declarations.ts";
import { quote } from "../program/spelling.ts";
import {
  componentOf,
  countOf,
  ERROR_TY,
  familyOf,
  HEAP_TY,
  isOpenArray,
  isParameterGroup,
  Kind,
  numericTy,
  type Term,
  type Ty,
  UINT_TY,
} from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type IndexSyntax, NONE, Syntax } from "../syntax/nodes.ts";
import { locationTy } from "./builtin-methods.ts";
import {
  candidatesOf,
  checkArguments,
  chooseFunction,
  type FunctionCandidate,
  passArguments,
  useCallee,
} from "./calls.ts";
import { integerOf, termOf, termValue } from "./constants.ts";
import { type Context, type Found, hasError } from "./context.ts";
import { asNumber, asOperand, contentOf, conversionCost, requireType } from "./conversions.ts";
import { isHandle, throughHandle } from "./descriptors.ts";
import { checkValue } from "./expressions.ts";
import { membersNamed } from "./facets.ts";
import { resolveFunction } from "./functions.ts";
import { findPlainVariable, Want } from "./lookup.ts";
import { asValue, declaredMeaning, functionsMeaning, type Meaning, requireAccess } from "./names.ts";
import { isNumber } from "./numbers.ts";
import { callOperator } from "./operators.ts";
import { markUsage, stablePlace } from "./places.ts";
import { identityArguments, substitute } from "./substitution.ts";
import { fieldsOf } from "./types.ts";
import { initializerOf, resolveVariable } from "./variables.ts";

/** One that the source names by itself. */
export function namedVariable(cx: Context, position: Position, variable: VariableDecl): Expr {
  cx.checker.observer?.used(position, variable);
  const outer = variable.home < Home.Static ? NONE : identityArguments(cx.terms, variable.scope.generics);
  return variableValue(cx, position, variable, outer);
}

export function variableValue(cx: Context, position: Position, variable: VariableDecl, outer: readonly Term[]): Expr {
  variable.usage |= Usage.Named;
  if (variable.home < Home.Static) {
    const { capture } = cx;
    const isCaptured = capture !== undefined && variable.scope.function !== cx.scope.function;
    return isCaptured ? capture(position, variable) : variableExpr(position, variable);
  }
  if (variable.progress < Progress.Resolved) resolveVariable(cx.checker, variable);
  const type = substitute(cx, variable.type, variable.scope.generics, outer);
  if (variable.home === Home.Case) {
    const value = initializerOf(cx.checker, variable) ?? errorExpr(position);
    const term = value.kind === Form.Constant ? undefined : termOf(cx, value);
    if (value.kind === Form.Constant)
      return constantExpr(position, value.type === ERROR_TY ? ERROR_TY : type, value.value);
    return termValue(cx, position, type, substitute(cx, term ?? ERROR_TY, variable.scope.generics, outer));
  }
  cx.use(variable);
  if (outer.length > 0) cx.code.needsSpecializing = true;
  return variableExpr(position, variable, type, outer);
}

/** `this`, if there is one. */
export function selfValue(cx: Context, position: Position): Expr | undefined {
  const self = findPlainVariable(cx, "this");
  return self && variableValue(cx, position, self, NONE);
}

/** Without an object it is named by itself, within a method. */
export function fieldValue(
  cx: Context,
  position: Position,
  { typeArgs }: Found,
  field: VariableDecl,
  object: Expr | undefined,
): Expr {
  // In glslang's tree, the object that goes without saying is on no line.
  const base = object ?? selfValue(cx, NOWHERE);
  const { owner, generics } = field.scope;
  if (base === undefined || owner?.kind !== DeclKind.Struct)
    return cx.error(position, "undeclared", `'${field.name}' is not static, and needs an object`);
  const isOwn = base.type.head === owner && base.type.args === typeArgs;
  const type = isOwn ? base.type : cx.terms.make(Kind.Struct, owner, typeArgs);
  // This gives it its index.
  fieldsOf(cx.checker, type);
  const whole = base.type.kind === Kind.Struct ? base : convertExpr(base, type);
  return memberExpr(position, substitute(cx, field.type, generics, typeArgs), whole, field.index, object === undefined);
}

export function memberOfValue(cx: Context, position: Position, given: Expr, name: string, want: Want): Meaning {
  const own = given.type;
  if (own === ERROR_TY) return given;
  if (isHandle(own)) return memberOfValue(cx, position, throughHandle(cx, given), name, want);
  const isPointerMethod = want === Want.Callee && familyOf(own) === "pointer" && /^[Gg]et$/.test(name);
  const object =
    own.kind === Kind.Object && !isPointerMethod ? contentOf(given) : own.isDependent ? asOperand(cx, given) : given;
  const { type } = object;
  cx.checker.observer?.selected(position, name, type);
  const part = want === Want.Callee ? undefined : builtInPart(cx, position, object, name);
  if (part !== undefined) return part;
  const found = isBuiltInMethod(cx, type, name) ? NONE : membersNamed(cx, type, name);

  if (found.length === 0 || isCallable(found[0].declared))
    return functionsMeaning(position, name, found, object, false);
  const { declared } = found[0];
  if (found.length > 1 && found[1].declared.scope === declared.scope && declared.kind === DeclKind.Variable)
    return cx.error(position, "redefinition", `${quote(object)} has two members named '${name}'`);
  return requireAccess(cx, position, declared) ?? declaredMeaning(cx, position, found[0], object);
}

/** Those need nothing of the library. */
function isBuiltInMethod({ checker, dialect }: Context, type: Ty, name: string): boolean {
  if (type.kind !== Kind.Object) return type.kind === Kind.Array && name === "getCount";
  const isExtended = checker.extensions.size + checker.declarer.extensions.length > 0;
  return !dialect.isSlang || (!isExtended && methodsNamed(type.head, name).length > 0);
}

/** `_m00` counts from 0, and `_11` from 1. */
const MATRIX_SWIZZLE = /^(?:(?:_m[0-3]{2}){1,4}|(?:_[1-4]{2}){1,4})$/;

/** A swizzle, an element of a tuple, or the length of an array. Undefined for any other name. */
function builtInPart(cx: Context, position: Position, base: Expr, name: string): Expr | undefined {
  const { type } = base;
  const { terms } = cx;
  if (type.kind === Kind.Struct) return undefined;
  if (type.kind === Kind.Array)
    return name === "Length" && !isOpenArray(type) ? termValue(cx, position, UINT_TY, type.args[1]) : undefined;
  if (type.kind === Kind.Tuple)
    return /^(_\d+)+$/.test(name) ? tupleElements(cx, position, base, name.slice(1).split("_").map(Number)) : undefined;
  let components: number[];
  if (type.kind === Kind.Matrix) {
    if (!MATRIX_SWIZZLE.test(name)) return undefined;
    const first = name[1] === "m" ? 0 : 1;
    components = Array.from(
      name.matchAll(/(\d)(\d)/g),
      ([, row, column]) => (Number(row) - first) * 4 + Number(column) - first,
    );
    const [rows = 4, columns = 4] = type.args.slice(1).map(countOf);
    if (components.some((each) => each >> 2 >= rows || (each & 3) >= columns)) return undefined;
  } else if (type.numeric === undefined && !isNumber(cx, type)) return undefined;
  else if (cx.dialect.isSlang && !/^[xyzwrgba]{1,4}$/.test(name)) return undefined;
  else {
    const { errorCount } = cx.diagnostics;
    components = parseSwizzle(
      cx.diagnostics,
      position,
      name,
      type.numeric?.size ?? (type.kind === Kind.Vector ? (countOf(type.args[1]) ?? 4) : 1),
    );
    if (cx.diagnostics.errorCount > errorCount) return errorExpr(position);
  }
  const component = componentOf(type);
  const { length } = components;
  const result =
    length === 1
      ? component
      : component.kind === Kind.Scalar
        ? numericTy(component.head, 0, length)
        : terms.make(Kind.Vector, undefined, [component, terms.constant(length)]);
  return { kind: Form.Swizzle, position, type: result, base, components };
}

function tupleElements(cx: Context, position: Position, tuple: Expr, indices: readonly number[]): Expr | undefined {
  const { args } = tuple.type;
  const known = args.findIndex(({ kind }) => kind === Kind.Expansion);
  if (indices.some((index) => index >= (known < 0 ? args.length : known))) return undefined;
  if (indices.length === 1) return memberExpr(position, args[indices[0]], tuple, indices[0]);
  const steps: Stmt[] = [];
  const base = stablePlace(cx, tuple, steps);
  const type = cx.terms.make(
    Kind.Tuple,
    undefined,
    indices.map((index) => args[index]),
  );
  return sequenceExpr(
    position,
    steps,
    compositeExpr(
      Form.Aggregate,
      position,
      type,
      indices.map((index) => memberExpr(position, args[index], base, index)),
    ),
  );
}

/** Without an object it is of `this`, unless it is static. */
export function accessProperty(cx: Context, position: Position, found: Found, object: Expr | undefined): Expr {
  return accessThrough(cx, position, [found], object, NONE) ?? errorExpr(position);
}

/** A property, or the subscript that suits the arguments. Undefined if none does. */
function accessThrough(
  cx: Context,
  position: Position,
  found: readonly Found[],
  object: Expr | undefined,
  args: readonly Expr[],
): Expr | undefined {
  const properties = found.flatMap(({ declared, typeArgs }) =>
    declared.kind === DeclKind.Property ? { declared, typeArgs } : NONE,
  );
  const getters = properties.flatMap(({ declared, typeArgs }) =>
    declared.getter ? { declared: declared.getter, typeArgs } : NONE,
  );
  const candidates = candidatesOf(cx, functionsMeaning(position, "", getters, object, false), args);
  const chosen = chooseFunction(cx, candidates, args)?.best;
  // Where one interface or extension adds a `set` to another's `get`, the two are one subscript.
  const isAlike = ({ function: own, parameters }: FunctionCandidate): boolean =>
    own.arity === 0 && parameters.every(({ type }, i) => type === chosen?.parameters[i]?.type);
  const others = candidates.filter(isAlike).map((each) => each.function);
  const alike = [chosen?.function, ...others].flatMap((getter) =>
    properties.filter(({ declared }) => chosen === undefined || declared.getter === getter),
  );
  const writable = alike.find(({ declared }) => declared.setter !== undefined);
  const own = writable?.declared.setter && resolveFunction(cx.checker, writable.declared.setter);
  const setter = own && {
    function: own,
    typeArgs:
      chosen !== undefined && chosen.function === writable?.declared.getter
        ? chosen.typeArgs
        : (writable?.typeArgs ?? NONE),
  };
  const getter = chosen && { function: chosen.function, typeArgs: chosen.typeArgs };
  const either = getter ?? (args.length === 0 ? setter : undefined);
  if (either === undefined) return undefined;

  const { function: accessor, typeArgs } = either;
  const base = accessor.self && (object ?? selfValue(cx, position));
  if (accessor.self !== undefined && base === undefined)
    return cx.error(position, "undeclared", `'${accessor.name}' is not static, and needs an object`);
  for (const each of [getter, setter]) if (each !== undefined) useCallee(cx, each);
  if (base !== undefined) markUsage(base, Usage.Passed);
  const type = substitute(
    cx,
    (getter ? accessor.result : accessor.parameters[0]).type,
    accessor.inner.generics,
    typeArgs,
  );
  return {
    kind: Form.Accessor,
    position,
    type,
    base,
    getter,
    setter,
    args: chosen ? passArguments(cx, position, chosen, args) : NONE,
  };
}

/** `texture.mips[level][location]` and `texture.sample[number][location]` are one operation each. Undefined for anything else. */
export function selectedTexel(cx: Context, { position, base, args }: IndexSyntax): Expr | undefined {
  if (
    base.kind !== Syntax.Index ||
    base.base.kind !== Syntax.Member ||
    (base.base.name !== "mips" && base.base.name !== "sample")
  )
    return undefined;
  const object = checkValue(cx, base.base.base);
  const [first, second] = [checkArguments(cx, base.args), checkArguments(cx, args)];
  if (familyOf(object.type) === "texture" && first.length === 1 && second.length === 1)
    return indexBuiltIn(cx, position, object, second[0], requireIndex(cx, position, first[0]));
  const member = asValue(cx, memberOfValue(cx, base.base.position, object, base.base.name, Want.Any), base.base);
  return checkSubscript(cx, position, checkSubscript(cx, base.position, member, first), second);
}

export function checkSubscript(cx: Context, position: Position, given: Expr, args: readonly Expr[]): Expr {
  if (given.type === ERROR_TY || hasError(args)) return errorExpr(position);
  if (isHandle(given.type)) return checkSubscript(cx, position, throughHandle(cx, given), args);
  const base = isParameterGroup(given.type) || given.type.isDependent ? asOperand(cx, given) : given;
  const { type } = base;
  const isBuiltIn = type.kind <= Kind.Array || type.kind === Kind.Object;
  if (!isBuiltIn || args.length !== 1 || !(isNumber(cx, args[0].type) || args[0].type.kind === Kind.Enum)) {
    const own =
      accessThrough(cx, position, membersNamed(cx, type, "operator[]"), base, args) ??
      callOperator(cx, position, "[]", [base, ...args]);
    if (own !== undefined) return own;
  }
  if (args.length === 1) return indexBuiltIn(cx, position, base, args[0], undefined);
  return cx.error(position, "bad-index", `${quote(base)} cannot take ${args.length} indices`);
}

function requireIndex(cx: Context, position: Position, given: Expr): Expr {
  const index = asNumber(cx, given);
  return isNumber(cx, index.type) ? index : cx.error(position, "bad-index", `${quote(given)} cannot be an index`);
}

function indexBuiltIn(cx: Context, position: Position, base: Expr, given: Expr, selector: Expr | undefined): Expr {
  const { type } = base;
  const index = requireIndex(cx, position, given);
  if (index.type === ERROR_TY) return index;
  if (base.kind === Form.Intrinsic && type.args[0] === HEAP_TY)
    return intrinsicExpr(position, HEAP_TY, base.name, [index]);
  if (type.kind === Kind.Object) {
    const row = type.head;
    const isTexel = row.family === "texture" && row.form !== SamplerForm.Subpass && row.dimension !== Dimension.Cube;
    if (isTexel && conversionCost(cx, index.type, locationTy(row, Basic.Uint)) < 0)
      return requireType(cx, index, locationTy(row, Basic.Uint));
    if (isTexel || row.family === "buffer" || row.family === "pointer")
      return indexExpr(position, type.args[0], base, index, selector);
  } else if (type.kind <= Kind.Array || isNumber(cx, type)) {
    const value =
      index.kind === Form.Variable &&
      index.variable.home <= Home.Parameter &&
      !(index.variable.modifiers & Modifier.Const)
        ? undefined
        : integerOf(cx, index);
    const count = type.kind === Kind.Scalar ? 1 : type.args[1] && countOf(type.args[1]);
    if (value !== undefined && (value < 0 || value >= (count ?? Infinity)))
      return cx.error(position, "bad-index", `the index ${value} is out of range for ${quote(base)}`);
    return indexExpr(position, elementOfTy(cx, type), base, index);
  }
  return cx.error(position, "bad-index", `${quote(base)} cannot be indexed`);
}

/** Of an array, a matrix or a vector. */
export function elementOfTy({ terms }: Context, type: Ty): Ty {
  return type.kind === Kind.Matrix
    ? terms.make(Kind.Vector, undefined, [type.args[0], type.args[2]])
    : type.kind === Kind.Array
      ? type.args[0]
      : componentOf(type);
}
