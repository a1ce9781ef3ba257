// Giving each call a function with concrete types: an instance of a generic, the member that meets a requirement, or
// a dispatcher, which switches on the type that a value of an interface has when the shader runs.

import type { Position } from "../../../core/source/sources.ts";
import { useWitness } from "../check/conformance.ts";
import type { Context } from "../check/context.ts";
import { contentOf, convert } from "../check/conversions.ts";
import { constraintsOf } from "../check/facets.ts";
import { partTypesOf } from "../check/lists.ts";
import { stablePlace, stableValue } from "../check/places.ts";
import { substitute } from "../check/substitution.ts";
import { containsTy } from "../check/types.ts";
import {
  type AccessorExpr,
  assignExpr,
  blockStmt,
  type CallExpr,
  type Callee,
  callExpr,
  compositeExpr,
  convertExpr,
  type Expr,
  Form,
  indexExpr,
  intExpr,
  memberExpr,
  returnStmt,
  type Stmt,
  sequenceExpr,
  variableExpr,
} from "../program/code.ts";
import {
  CONSTRUCTOR,
  definitionOf,
  type FunctionDecl,
  Home,
  isInput,
  isOutput,
  isRequirement,
  madeVariable,
  Usage,
  type VariableDecl,
} from "../program/declarations.ts";
import { NOT_GENERIC } from "../program/scope.ts";
import { spell } from "../program/spelling.ts";
import {
  ERROR_TY,
  isExistential,
  isOpenArray,
  isParameterGroup,
  Kind,
  keyOfTerms,
  type Term,
  type Ty,
  VOID_TY,
} from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { Rewriter } from "./rewriter.ts";

export function rewriteCall(rewriter: Rewriter, { position, callee, self, args }: CallExpr): Expr {
  const typeArgs = rewriter.terms(callee.typeArgs);
  return invoke(
    rewriter,
    position,
    callee.function,
    typeArgs,
    self && rewriter.open(self),
    args.map((each) => rewriter.open(each)),
    witnesses.has(callee),
  );
}

/** The callees that have been found as witnesses. One that is a default of its interface is not to be looked up again. */
const witnesses = new WeakSet<Callee>();

/** A generic parameter that has been given an interface, and the operand whose type decides it: -1 for the object. */
interface Opening {
  readonly index: number;
  readonly operand: number;
}

/** A parameter without constraints can stand for the interface itself, as in `Optional<IShape>`. */
function openingOf(
  { checker }: Context,
  declared: FunctionDecl,
  typeArgs: readonly Term[],
  hasObject: boolean,
): Opening | undefined {
  const { generics } = declared.inner;
  for (const [index, given] of typeArgs.entries()) {
    if (!isExistential(given)) continue;
    const parameter = generics.parameters[index];
    const isIt = ({ type }: VariableDecl): boolean => type.head === parameter;
    if (hasObject && (declared.self ? isIt(declared.self) : parameter.name === "This")) return { index, operand: -1 };
    const operand = declared.parameters.findIndex(isIt);
    const isConstrained =
      parameter.name === "This" ||
      constraintsOf(checker, parameter.scope.generics).some(({ subject }) => subject.head === parameter);
    if (
      operand >= 0 &&
      isConstrained &&
      index >= declared.scope.generics.parameters.length - Number(parameter.name === "This")
    )
      return { index, operand };
  }
  return undefined;
}

function openedWith(declared: FunctionDecl, typeArgs: readonly Term[], { index, operand }: Opening, type: Ty): Term[] {
  const { parameters } = declared.inner.generics;
  return typeArgs.map((each, i) =>
    i === index || (operand < 0 && each === typeArgs[index] && parameters[i].name === "This") ? type : each,
  );
}

/** The operands may have narrower types than the parameters, and so may the result than the function's. */
function invoke(
  rewriter: Rewriter,
  position: Position,
  declared: FunctionDecl,
  typeArgs: readonly Term[],
  self: Expr | undefined,
  args: readonly Expr[],
  isWitness: boolean,
): Expr {
  const { specializer, cx, user } = rewriter;
  const opening = typeArgs.length === 0 ? undefined : openingOf(cx, declared, typeArgs, self !== undefined);
  if (opening !== undefined) {
    const { type } = args[opening.operand] ?? self;
    if (!isExistential(type))
      return invoke(rewriter, position, declared, openedWith(declared, typeArgs, opening, type), self, args, isWitness);
    return callExactly(rewriter, position, dispatcherFor(rewriter, declared, typeArgs, opening), self, args);
  }
  // An object is given to a static method only to be dispatched on.
  const object = declared.self && self;
  if (!isRequirement(declared) || isWitness) {
    const narrowed = declared.parameters.map((each, i) =>
      isNarrowable(definitionOf(declared).parameters[i], args[i]) &&
      isExistential(substitute(cx, each.type, declared.inner.generics, typeArgs))
        ? args[i].type
        : undefined,
    );
    return callExactly(
      rewriter,
      position,
      specializer.functionInstance(declared, typeArgs, narrowed, user),
      object,
      args,
    );
  }
  const type = typeArgs[declared.scope.generics.parameters.length - 1];
  if (isExistential(type) || type.kind === Kind.Associated) {
    return cx.error(
      position,
      "unsupported",
      `'${declared.name}' needs to know which type '${spell(type)}' is, and nothing here shows that`,
    );
  }
  const { parameters } = specializer.signatureLike(declared, typeArgs);
  return adaptingArguments(rewriter, position, parameters, args, (passed) =>
    rewriter.rebuild([object, ...passed], () =>
      markWitness(useWitness(cx, position, declared, typeArgs, object, passed)),
    ),
  );
}

function markWitness(node: Expr): Expr {
  const use = node.kind === Form.Assign ? node.left : node;
  if (use.kind === Form.Call) witnesses.add(use.callee);
  else if (use.kind === Form.Accessor)
    for (const each of [use.getter, use.setter]) if (each !== undefined) witnesses.add(each);
  return node;
}

/** Whether the function can have an instance in which the parameter has the argument's own type. */
function isNarrowable(parameter: VariableDecl, argument: Expr): boolean {
  if (parameter.type.numeric !== undefined || isExistential(argument.type) || argument.type.kind === Kind.Object)
    return false;
  return isOutput(parameter) || !(parameter.usage & Usage.Written);
}

/** Calls a function that has concrete types. */
function callExactly(
  rewriter: Rewriter,
  position: Position,
  callee: FunctionDecl,
  self: Expr | undefined,
  args: readonly Expr[],
): Expr {
  const call = (object: Expr | undefined, passed: readonly Expr[]): Expr =>
    callExpr(position, callee.result.type, { function: callee, typeArgs: NONE }, object, passed);
  if (self === undefined || callee.self === undefined || !isExistential(callee.self.type))
    return adaptingArguments(rewriter, position, callee.parameters, args, (passed) => call(self, passed));
  return adaptingArguments(
    rewriter,
    position,
    [callee.self, ...callee.parameters],
    [self, ...args],
    ([object, ...passed]) => call(object, passed),
  );
}

/** An output goes through a temporary where one side is a tagged union and the other is not. */
function adaptingArguments(
  rewriter: Rewriter,
  position: Position,
  parameters: readonly VariableDecl[],
  args: readonly Expr[],
  call: (passed: Expr[]) => Expr,
): Expr {
  const { cx } = rewriter;
  const before: Stmt[] = [];
  const after: Stmt[] = [];
  const passed = args.map((argument, i) => {
    const { type } = parameters[i];
    if (!isOutput(parameters[i])) return coerce(rewriter, argument, type);
    if (argument.type === type || !(holdsUnion(cx, type) || holdsUnion(cx, argument.type))) return argument;
    const place = stablePlace(cx, argument, before);
    const copy = cx.temporary(position, "@argument", type);
    if (isInput(parameters[i])) before.push(assignExpr(position, copy, coerce(rewriter, place, type)));
    after.push(assignExpr(position, place, coerce(rewriter, copy, place.type)));
    return copy;
  });
  const value = call(passed);
  if (after.length === 0) return value;
  const result = value.type === VOID_TY ? undefined : stableValue(cx, value, before);
  return sequenceExpr(position, [...before, ...(result ? NONE : [value]), ...after], result);
}

/** `shape.area()` becomes `switch (shape.tag) { case 0: return Circle::area(unpack(shape)); ... }`. */
function dispatcherFor(
  { specializer, user }: Rewriter,
  declared: FunctionDecl,
  typeArgs: readonly Term[],
  opening: Opening,
): FunctionDecl {
  return specializer.once(declared, `dispatch ${keyOfTerms(typeArgs)}`, user, () => {
    const { position } = declared;
    const made = specializer.signatureLike(declared, typeArgs);
    if (opening.operand < 0)
      made.self ??= madeVariable(made.inner, position, "this", typeArgs[opening.index], Home.Self);
    const subject = made.parameters[opening.operand] ?? made.self;
    specializer.unions.defineBySwitch(made, subject, (own, value) => {
      const operand = (each: VariableDecl): Expr => (each === subject ? value : variableExpr(position, each));
      const self = declared.name === CONSTRUCTOR ? undefined : made.self && operand(made.self);
      return invoke(
        own,
        position,
        declared,
        openedWith(declared, typeArgs, opening, value.type),
        self,
        made.parameters.map(operand),
        false,
      );
    });
    return made;
  });
}

export function rewriteAccessor(rewriter: Rewriter, node: AccessorExpr): Expr {
  const { specializer, cx, user } = rewriter;
  const { position } = node;
  const base = node.base && rewriter.open(node.base);
  const resolve = (callee: Callee | undefined): Callee | undefined => {
    if (callee === undefined) return undefined;
    const { function: declared } = callee;
    let typeArgs = rewriter.terms(callee.typeArgs);
    const opening = openingOf(cx, declared, typeArgs, base !== undefined);
    if (opening !== undefined && (base === undefined || isExistential(base.type)))
      return { function: dispatcherFor(rewriter, declared, typeArgs, opening), typeArgs: NONE };
    if (opening !== undefined && base !== undefined) typeArgs = openedWith(declared, typeArgs, opening, base.type);
    const isOwn = !isRequirement(declared) || witnesses.has(callee);
    return {
      function: isOwn
        ? specializer.functionInstance(declared, typeArgs, NONE, user)
        : forwarderFor(rewriter, declared, typeArgs),
      typeArgs: NONE,
    };
  };
  const [getter, setter] = [resolve(node.getter), resolve(node.setter)];
  const { parameters, result } = (getter ?? (setter as Callee)).function;
  const args = node.args.map((each, i) => coerce(rewriter, rewriter.open(each), parameters[i].type));
  return { kind: Form.Accessor, position, type: getter ? result.type : parameters[0].type, base, getter, setter, args };
}

/** An accessor that does whatever meets the requirement, which may be no more than to name a field. */
function forwarderFor(
  { specializer, user }: Rewriter,
  declared: FunctionDecl,
  typeArgs: readonly Term[],
): FunctionDecl {
  return specializer.once(declared, `forward ${keyOfTerms(typeArgs)}`, user, () => {
    const { position } = declared;
    const made = specializer.signatureLike(declared, typeArgs);
    specializer.later(() => {
      const own = new Rewriter(specializer, made, NOT_GENERIC, NONE);
      const value = invoke(
        own,
        position,
        declared,
        typeArgs,
        made.self && variableExpr(position, made.self),
        made.parameters.map((each) => variableExpr(position, each)),
        false,
      );
      specializer.bodies.set(
        made,
        blockStmt(position, [
          made.result.type === VOID_TY ? value : returnStmt(position, coerce(own, value, made.result.type)),
        ]),
      );
    });
    return made;
  });
}

function holdsUnion({ checker }: Context, type: Ty): boolean {
  return containsTy(checker, type, isExistential);
}

/** Converts what is done, packing and unpacking values of interfaces on the way. */
export function coerce(rewriter: Rewriter, value: Expr, to: Ty): Expr {
  const { type: from, position } = value;
  const { cx, user, specializer } = rewriter;
  if (from === to || from === ERROR_TY) return value;
  if (isParameterGroup(from) && !isParameterGroup(to)) return coerce(rewriter, contentOf(value), to);
  if (isExistential(from) || isExistential(to))
    return callExpr(
      position,
      to,
      { function: specializer.unions.converter(position, from, to, user), typeArgs: NONE },
      undefined,
      [value],
    );
  const isAlike =
    from.kind === to.kind &&
    from.head === to.head &&
    from.kind >= Kind.Array &&
    from.kind <= Kind.Pack &&
    !isOpenArray(to);
  if (isAlike && (holdsUnion(cx, from) || holdsUnion(cx, to))) {
    const steps: Stmt[] = [];
    const whole = stableValue(cx, value, steps);
    const partAt = (type: Ty, i: number): Expr =>
      from.kind === Kind.Array
        ? indexExpr(position, type, whole, intExpr(position, i))
        : memberExpr(position, type, whole, i);
    const wanted = partTypesOf(cx, to);
    return sequenceExpr(
      position,
      steps,
      compositeExpr(
        Form.Aggregate,
        position,
        to,
        partTypesOf(cx, from).map((type, i) => coerce(rewriter, partAt(type, i), wanted[i])),
      ),
    );
  }
  // All but a conversion that the source declares are for lowering to make.
  const converted =
    value.kind === Form.List || from.kind === Kind.Struct || to.kind === Kind.Struct
      ? convert(cx, rewriter.finish(value), to)
      : undefined;
  return converted === undefined || converted.kind === Form.Convert ? convertExpr(value, to) : rewriter.open(converted);
}
