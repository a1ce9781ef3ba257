// Checking constructors and casts, and the values of what is given none.

import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { isIntegral, traits } from "../../../core/types/basic.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { type NumericType, TypeKind } from "../../../core/types/type.ts";
import {
  assignExpr,
  compositeExpr,
  constantExpr,
  convertExpr,
  type Expr,
  errorExpr,
  Form,
  memberExpr,
  sequenceExpr,
} from "../program/code.ts";
import {
  CONSTRUCTOR,
  DeclKind,
  dialectAt,
  type Field,
  Usage,
  usageOf,
  type VariableDecl,
} from "../program/declarations.ts";
import { canReshape, isSingle } from "../program/numerics.ts";
import { quote, spell } from "../program/spelling.ts";
import {
  BOOL_TY,
  componentOf,
  countOf,
  ERROR_TY,
  familyOf,
  isOpenArray,
  Kind,
  numericTy,
  scalarRowOf,
  type Ty,
  VOID_TY,
} from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type CallSyntax, NONE } from "../syntax/nodes.ts";
import { callFunctions, candidatesOf, chooseFunction, type FunctionCandidate, finishCall } from "./calls.ts";
import { evaluate, integerOf } from "./constants.ts";
import { type Context, type Found, hasError } from "./context.ts";
import { asNumber, asOperand, conversionCost, convert, requireType } from "./conversions.ts";
import { castHandle } from "./descriptors.ts";
import { conformsTo, facetsOf, membersNamed } from "./facets.ts";
import { resolveFunction } from "./functions.ts";
import { bindExplicit, Inference } from "./inference.ts";
import { libraryType } from "./library.ts";
import { fromList, partTypesOf } from "./lists.ts";
import { isAccessible } from "./lookup.ts";
import { functionsMeaning, type Meaning, type Meant } from "./names.ts";
import { isLiteral, isNumber } from "./numbers.ts";
import { scalarCountOf } from "./sizes.ts";
import {
  applyGeneric,
  containsTy,
  fieldsOf,
  hasResource,
  ownGenerics,
  selfTypeOf,
  typeOfDecl,
  underlyingOf,
} from "./types.ts";
import { initializerOf, selfOfFields } from "./variables.ts";

/** `T(a, b)`. Errors are reported at `start`. */
export function construct(cx: Context, position: Position, type: Ty, args: readonly Expr[], start = position): Expr {
  if (type === ERROR_TY || hasError(args)) return errorExpr(position);
  if (type.numeric === undefined) {
    const made = constructByDeclaration(cx, start, type, args);
    if (made !== undefined) return made;
  }
  if (args.length === 0 && cx.dialect.hasConstructors) return defaultValue(cx, position, type);
  const isExtended = type.numeric !== undefined && cx.dialect.isSlang;
  const takesNumbers = !isExtended || args.every((each) => isNumber(cx, each.type) || each.type.kind === Kind.Enum);
  const made = takesNumbers ? constructBuiltIn(cx, position, type, args) : undefined;
  if (made !== undefined) return made;
  const found = isExtended ? membersNamed(cx, type, CONSTRUCTOR) : NONE;
  if (found.length > 0) return callFunctions(cx, functionsMeaning(start, spell(type), found, undefined, false), args);
  return (!takesNumbers && constructBuiltIn(cx, position, type, args)) || reportConstructor(cx, start, type, args);
}

/** `(T)a` */
export function cast(cx: Context, position: Position, type: Ty, operand: Expr): Expr {
  if (type === ERROR_TY || operand.type === ERROR_TY) return errorExpr(position);
  if (type === VOID_TY) return { kind: Form.Sequence, position, type, statements: [operand], value: undefined };
  if (cx.dialect.hasConstructors && operand.type !== type && operand.kind !== Form.List) {
    // `(S)0` is the old way to say `{}`.
    if (
      !isNumber(cx, type) &&
      isLiteral(operand) &&
      integerOf(cx, operand) === 0 &&
      type.kind !== Kind.Enum &&
      type.kind !== Kind.Object
    ) {
      return ownConstructors(cx, type).length > 0 || type.isDependent
        ? defaultValue(cx, position, type)
        : memberwiseDefault(cx, position, type);
    }
    if (conversionCost(cx, operand.type, type) < 0 && ownConstructors(cx, type).length > 0)
      return construct(cx, position, type, [operand]);
    // Any other scalar is the first item of a list, where HLSL would fill the whole with it.
    const hasParts = !type.isDependent && (type.kind === Kind.Struct || type.kind === Kind.Array);
    if (hasParts && operand.type.kind === Kind.Scalar && conversionCost(cx, operand.type, type) < 0)
      return fromList(cx, position, type, [operand]);
  }
  return constructBuiltIn(cx, position, type, [operand]) ?? reportConstructor(cx, position, type, [operand]);
}

function reportConstructor(cx: Context, position: Position, type: Ty, args: readonly Expr[]): Expr {
  return cx.error(
    position,
    "bad-constructor",
    `cannot make '${spell(type)}' from ${args.length === 0 ? "nothing" : args.map(quote).join(", ")}`,
  );
}

/** `Pair(1, 2.0)` or `vector(a, b)`: the arguments in angle brackets are left to the constructor's. */
export function constructGeneric(
  cx: Context,
  syntax: CallSyntax,
  meaning: Meaning & { kind: Meant.Generic },
  args: readonly Expr[],
): Expr {
  const { source, position } = meaning;
  if (!("family" in source) && source.declared.kind === DeclKind.Struct && args.length > 0) {
    const { declared, typeArgs: outer } = source;
    const generics = ownGenerics(declared);
    const self = selfTypeOf(cx.checker, declared);
    const lists = ownConstructors(cx, self).map(({ declared: own }) =>
      own.kind === DeclKind.Function ? resolveFunction(cx.checker, own).parameters : NONE,
    );
    for (const patterns of [...lists, fieldsOf(cx.checker, self)]) {
      const inference = new Inference(cx, generics, bindExplicit(cx, generics, outer, NONE) ?? []);
      for (const [i, { type }] of args.slice(0, patterns.length).entries()) inference.unify(patterns[i].type, type);
      const typeArgs = patterns.length >= args.length ? inference.finish() : undefined;
      if (typeArgs !== undefined)
        return construct(cx, syntax.end, typeOfDecl(cx, declared, typeArgs).type, args, position);
    }
  }
  return construct(cx, syntax.end, applyGeneric(cx, position, source, NONE).type, args, position);
}

/** Those that the type declares, that its extensions do, or that its constraints promise. A base's are not inherited. */
export function ownConstructors(cx: Context, type: Ty): readonly Found[] {
  if (
    type.kind === Kind.Struct
      ? !dialectAt(type.head).hasConstructors
      : type.kind !== Kind.Parameter && type.kind !== Kind.Associated
  )
    return NONE;
  return membersNamed(cx, type, CONSTRUCTOR).filter(
    ({ declared: { scope } }) =>
      type.kind !== Kind.Struct || scope.owner?.kind !== DeclKind.Struct || scope.owner === type.head,
  );
}

/** Undefined if the built-in rules are to decide. */
export function constructByDeclaration(
  cx: Context,
  position: Position,
  type: Ty,
  args: readonly Expr[],
): Expr | undefined {
  const found = isNumber(cx, type) ? NONE : ownConstructors(cx, type);
  const functions = functionsMeaning(position, spell(type), found, undefined, false);
  const isCopy = args.length === 1 && args[0].type === type;
  if (found.length > 0) {
    const choice = chooseFunction(cx, candidatesOf(cx, functions, args), args);
    const isOwn = found.some(({ declared }) => declared.scope.owner === type.head);
    if (
      choice !== undefined
        ? !isCopy || choice.best.parameters[0].type === type
        : args.length > 0 && !isCopy && (isOwn || type.kind !== Kind.Struct)
    )
      return callFunctions(cx, functions, args);
  }
  if (
    type.kind !== Kind.Struct ||
    !dialectAt(type.head).hasConstructors ||
    args.length === 0 ||
    (args.length === 1 && conformsTo(cx, args[0].type, type))
  )
    return undefined;
  return memberwise(cx, position, type, args);
}

/** The fields in order, and the defaults of the rest. Undefined unless each argument suits its field. */
export function memberwise(cx: Context, position: Position, type: Ty, given: readonly Expr[]): Expr | undefined {
  const fields = fieldsOf(cx.checker, type);

  const open = fields.filter((each) => takesArgument(cx, each));
  if (given.length > open.length || given.some((each, i) => conversionCost(cx, each.type, open[i].type) < 0))
    return undefined;
  const values = new Map(given.map((each, i) => [open[i], requireType(cx, each, open[i].type)]));
  return withDefaults(
    cx,
    position,
    type,
    fields.map((field) => values.get(field)),
  );
}

/** Whoever may not name a field cannot give it a value. Nor can anyone, if it has a default and is less open than its struct. */
export function takesArgument(cx: Context, { name, declared }: Field): boolean {
  if (name === "" || declared === undefined) return name !== "";
  const { modifiers, scope, syntax } = declared;
  const isHidden =
    modifiers & Modifier.Private || (modifiers & Modifier.Internal && (scope.owner?.modifiers ?? 0) & Modifier.Public);
  return (
    isAccessible(cx, declared) &&
    !(isHidden && syntax?.initializer !== undefined && dialectAt(declared).hasConstructors)
  );
}

function memberwiseDefault(cx: Context, position: Position, type: Ty): Expr {
  return hasDefaults(cx, type) && type.kind === Kind.Struct
    ? withDefaults(cx, position, type, NONE)
    : defaultValue(cx, position, type);
}

/** A struct from values for some of its fields. A default may read the fields before it. */
export function withDefaults(cx: Context, position: Position, type: Ty, values: readonly (Expr | undefined)[]): Expr {
  const { checker } = cx;
  const fields = fieldsOf(checker, type);
  const isDefaulted = ({ declared }: Field, i: number): boolean =>
    values[i] === undefined && declared !== undefined && initializerOf(checker, declared) !== undefined;
  const readsSelf = fields.some(
    (field, i) =>
      isDefaulted(field, i) && (usageOf(selfOfFields(checker, field.declared as VariableDecl)) & Usage.Named) !== 0,
  );
  const self = readsSelf ? cx.temporary(position, "@object", type) : undefined;
  const parts = fields.map((field, i) => {
    const { declared } = field;
    if (declared === undefined || !isDefaulted(field, i)) return values[i] ?? defaultValue(cx, position, field.type);
    const value =
      declared.type.isDependent || declared.initializer === undefined ? undefined : evaluate(cx, declared.initializer);
    if (value !== undefined && underlyingOf(checker, field.type).numeric !== undefined)
      return constantExpr(position, field.type, value);
    const owner = facetsOf(cx, type).find((each) => each.owner === declared.scope.owner);
    return cx.pending(position, field.type, "initializer", self ? [self] : NONE, owner?.typeArgs, declared);
  });
  if (self === undefined) return compositeExpr(Form.Aggregate, position, type, parts);
  const stores = parts.map((part, i) => assignExpr(position, memberExpr(position, fields[i].type, self, i), part));
  return sequenceExpr(
    position,
    [assignExpr(position, self, compositeExpr(Form.Fill, position, type, NONE)), ...stores],
    self,
  );
}

/** The `__init()` that takes no argument, if the struct has one. */
export function defaultConstructor(cx: Context, position: Position, type: Ty): FunctionCandidate | undefined {
  const found = ownConstructors(cx, type);
  return found.length === 0
    ? undefined
    : chooseFunction(cx, candidatesOf(cx, functionsMeaning(position, CONSTRUCTOR, found, undefined, false), NONE), NONE)
        ?.best;
}

/** Whether a variable of the type that is given no value gets one all the same. */
export function hasDefaults(cx: Context, type: Ty): boolean {
  const isGiven = ({ declared }: Field): boolean =>
    declared?.syntax?.initializer !== undefined && dialectAt(declared).hasConstructors;
  return containsTy(
    cx.checker,
    type,
    (part) =>
      part.kind === Kind.Parameter ||
      part.kind === Kind.Associated ||
      (part.kind === Kind.Struct &&
        (fieldsOf(cx.checker, part).some(isGiven) || defaultConstructor(cx, NOWHERE, part) !== undefined)),
  );
}

/** Zero, but for what has a constructor or a default. */
export function defaultValue(cx: Context, position: Position, type: Ty): Expr {
  if (type.isDependent) return cx.pending(position, type, "default", NONE);
  requireFillable(cx, position, type);
  if (!hasDefaults(cx, type)) return compositeExpr(Form.Fill, position, type, NONE);
  const own = defaultConstructor(cx, position, type);
  if (own !== undefined) return finishCall(cx, position, own, undefined, NONE);
  if (type.kind !== Kind.Array) return withDefaults(cx, position, type, NONE);
  return compositeExpr(
    Form.Aggregate,
    position,
    type,
    Array.from({ length: countOf(type.args[1]) ?? 0 }, () => defaultValue(cx, position, type.args[0])),
  );
}

/** A value is spelt out component by component, so its size has a bound. */
export function requireFillable(cx: Context, position: Position, type: Ty): void {
  const leafCount = (part: Ty): number => {
    if (part.kind === Kind.Array) return (countOf(part.args[1]) ?? 1) * leafCount(part.args[0]);
    // An empty struct has no component, and takes a step all the same.
    return part.numeric
      ? componentCount(part.numeric)
      : fieldsOf(cx.checker, part).reduce((sum, field) => sum + leafCount(field.type), 0) || 1;
  };
  if (type.numeric === undefined && leafCount(type) > Limit.FilledComponents) {
    cx.diagnostics.fatal(
      position,
      "limit",
      `'${spell(type)}' has more than ${Limit.FilledComponents} components to fill`,
    );
  }
}

/** Undefined if the arguments do not suit. */
function constructBuiltIn(cx: Context, position: Position, type: Ty, given: readonly Expr[]): Expr | undefined {
  const first = given[0];
  if (given.length === 1 && first.type === type) return first;
  if (type.numeric !== undefined && given.length > 0 && given.every((each) => each.type.numeric !== undefined))
    return fromNumbers(position, type, type.numeric, given) ?? fromHalves(cx, position, type, given);
  if (type.kind === Kind.Tuple)
    return given.some(({ type: own }) => own.isDependent)
      ? cx.pending(position, type, "construct", given)
      : memberwise(cx, position, type, given);
  if (first === undefined) return undefined;
  const handle = given.length === 1 ? castHandle(position, type, first) : undefined;
  if (handle !== undefined) return handle;
  if (isOpenArray(type)) return fromList(cx, position, type, given);
  const args = given.map((each) => asOperand(cx, each));
  if (given.length === 1) {
    const isAddress = (own: Ty): boolean =>
      familyOf(own) === "pointer" ||
      (own.numeric !== undefined &&
        isIntegral(own.numeric.basic) &&
        componentCount(own.numeric) * traits[own.numeric.basic].bits <= 64);
    if (
      (familyOf(type) === "pointer" || familyOf(first.type) === "pointer") &&
      isAddress(args[0].type) &&
      (isAddress(type) || type === BOOL_TY)
    )
      return convertExpr(args[0], type);
    const converted = isNumber(cx, type) && isNumber(cx, args[0].type) ? undefined : convert(cx, first, type);
    if (converted !== undefined) return converted;
  }
  if (type.isDependent || args.some((each) => each.type.isDependent)) {
    const isConvertible = (own: Ty): boolean =>
      isNumber(cx, own) ||
      own.kind === Kind.Enum ||
      own.kind === Kind.Array ||
      conformsTo(cx, own, libraryType(cx, "__EnumType"));
    return isConvertible(type) && args.every((each) => each.type === componentOf(type) || isConvertible(each.type))
      ? cx.pending(position, type, given.length === 1 ? "cast" : "construct", args)
      : undefined;
  }
  const numbers = type.numeric ? given.map((each) => asNumber(cx, each)) : args;
  if (type.numeric !== undefined && numbers.every((each) => each.type.numeric !== undefined))
    return fromNumbers(position, type, type.numeric, numbers);
  if (type.kind === Kind.Enum) {
    const value = constructBuiltIn(cx, position, underlyingOf(cx.checker, type), given);
    return value && convertExpr(value, type);
  }
  return type.kind > Kind.Struct ? undefined : fromAnything(cx, position, type, args);
}

function fromNumbers(position: Position, type: Ty, numeric: NumericType, args: readonly Expr[]): Expr | undefined {
  let given = 0;
  let last = 0;
  for (const each of args) {
    last = componentCount(each.type.numeric as NumericType);
    given += last;
  }
  const source = args[0].type.numeric as NumericType;
  if (
    args.length === 1 &&
    numeric.kind === TypeKind.Matrix &&
    source.kind === TypeKind.Matrix &&
    !canReshape(source, numeric)
  )
    return undefined;
  const wanted = componentCount(numeric);
  return (given >= wanted || given === 1) && given - last < wanted
    ? compositeExpr(Form.Construct, position, type, args)
    : undefined;
}

/** Slang makes four components from two pairs, and a scalar converts to a pair. */
function fromHalves(cx: Context, position: Position, type: Ty, args: readonly Expr[]): Expr | undefined {
  const sizes = args
    .map((each) => each.type.numeric?.size)
    .sort()
    .join();
  if (!cx.dialect.isSlang || type.kind !== Kind.Vector || type.numeric?.size !== 4 || sizes !== "1,2") return undefined;
  const pair = numericTy(scalarRowOf(type), 0, 2);
  return compositeExpr(
    Form.Construct,
    position,
    type,
    args.map((each) => convertExpr(each, pair)),
  );
}

/** Where the type or an argument is an array or a struct. */
function fromAnything(cx: Context, position: Position, type: Ty, args: readonly Expr[]): Expr | undefined {
  const source = args[0].type.numeric;
  requireFillable(cx, position, type);
  if (args.length === 1 && source !== undefined && isSingle(source))
    return compositeExpr(Form.Fill, position, type, args);
  const partTypes = partTypesOf(cx, type);
  const parts =
    args.length > 1 && args.length === partTypes.length
      ? args.map((each, i) => convert(cx, each, partTypes[i]))
      : [undefined];
  if (!parts.includes(undefined)) return compositeExpr(Form.Aggregate, position, type, parts as Expr[]);
  if (hasResource(cx.checker, type) || args.some((each) => each.type.kind > Kind.Struct)) return undefined;
  const count = args.reduce((sum, each) => sum + scalarCountOf(cx, each.type), 0);
  // As in DXC, a struct of bitfields is cast by the words that hold them.
  const isWords =
    args.length === 1 &&
    containsTy(cx.checker, type, (part) =>
      fieldsOf(cx.checker, part).some(({ declared }) => declared?.width !== undefined),
    );
  return count < scalarCountOf(cx, type) && !isWords ? undefined : compositeExpr(Form.Flat, position, type, args);
}
