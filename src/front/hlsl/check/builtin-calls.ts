// Checking calls of the intrinsic functions.

import { mapped } from "../../../core/lists.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import type { IntrinsicRow } from "../library/intrinsics.ts";
import { prototypeOf } from "../library/prototypes.ts";
import { expand, type Overload } from "../library/signatures.ts";
import { convertExpr, type Expr, Form, intrinsicExpr } from "../program/code.ts";
import { isInput, isOutput } from "../program/declarations.ts";
import { higherBasic } from "../program/numerics.ts";
import { componentOf, FLOAT_TY, Kind, scalarRowOf, scalarTy, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { type BuiltInCall, callPrototype } from "./builtin-methods.ts";
import { callFunctions } from "./calls.ts";
import type { Context } from "./context.ts";
import { asNumber } from "./conversions.ts";
import { callIrregular } from "./irregular-calls.ts";
import { foundInLibrary } from "./library.ts";
import { type Functions, functionsMeaning } from "./names.ts";
import { isLiteral, isNumber, StandIns } from "./numbers.ts";
import { chooseOverload, isExact, reportChoice } from "./overloads.ts";
import { requireAssignable } from "./places.ts";

export function callIntrinsicFunction(
  cx: Context,
  { position, name, typeArgs }: Functions,
  row: IntrinsicRow,
  given: readonly Expr[],
): Expr {
  if (row.readsEntryPoint) cx.code.readsEntryPoint = true;
  const plain = overloadForFloats(cx, row, given);
  if (plain !== undefined) return intrinsicExpr(position, plain.result, name, given);
  const call: BuiltInCall = { cx, position, name, args: given, typeArgs: typeArgs ?? NONE };
  if (row.prototypes !== undefined) return callPrototype(call, row.prototypes.map(prototypeOf), undefined);
  if (row.signature === undefined) return callIrregular(call);

  let args = given;
  let standIns: StandIns | undefined;
  if (!given.every(({ type }) => type.numeric !== undefined)) {
    args = given.map((each) => asNumber(cx, each));
    // `min` and its kin serve for whatever can be compared, too.
    const generic = args.every(({ type }) => isNumber(cx, type)) ? NONE : foundInLibrary(cx, name);
    if (generic.length > 0)
      return callFunctions(cx, functionsMeaning(position, name, generic, undefined, false), given);
    standIns = new StandIns(
      cx,
      args.map(({ type }) => type),
    );
  }
  const types = mapped(args, ({ type }) => (standIns ? standIns.known(type) : type));
  const exact = cx.dialect.quirks.narrowsIntrinsics ? undefined : exactBasic(cx, row, args, types);
  const overloads = overloadsOf(cx, row, types.some(isMatrix), exact);
  const wanted = row.promotes ? promoted(cx, types, overloads[0], exact) : mapped(types, (type) => ({ type }));
  const choice = chooseOverload(cx, overloads, wanted, false);
  if (choice === undefined || choice.rival !== undefined)
    return reportChoice(cx, position, name, overloads, args, choice);

  const { parameters, result } = choice.best;
  // The result has the precision of its arguments, where they agree on one.
  const [first] = types;
  const component =
    first?.numeric && types.every((each, i) => isLiteral(args[i]) || componentOf(each) === componentOf(first))
      ? componentOf(first)
      : undefined;
  const real = (type: Ty): Ty => {
    if (standIns !== undefined) return standIns.restored(type);
    return component !== undefined &&
      component !== componentOf(type) &&
      component.numeric?.basic === type.numeric?.basic
      ? cx.terms.withComponent(type, component)
      : type;
  };
  const outputs = parameters.some(isOutput)
    ? parameters.map((each) => (isOutput(each) ? real(each.type) : undefined))
    : NONE;
  const passed = mapped(args, (each, i) =>
    outputs[i] ? requireOutput(cx, given[i]) : convertExpr(each, real(parameters[i].type)),
  );
  if (name === "determinant" && first.numeric?.size !== first.numeric?.columns && !cx.dialect.quirks.keepsIllegalForms)
    return cx.error(position, "no-overload", "'determinant' takes a square matrix");
  return intrinsicExpr(position, real(result), name, passed, outputs);
}

/** Most calls are of floats and vectors of them that an overload takes as they are. Undefined for any other. */
function overloadForFloats(cx: Context, row: IntrinsicRow, args: readonly Expr[]): Overload | undefined {
  if (row.signature === undefined || row.prototypes !== undefined) return undefined;
  for (let i = 0; i < args.length; i++) {
    const { scalar, kind } = args[i].type;
    if (scalar !== FLOAT_TY.scalar || kind === Kind.Matrix) return undefined;
  }
  const overloads = overloadsOf(cx, row, false, undefined);
  for (let i = 0; i < overloads.length; i++)
    if (isExact(overloads[i], args)) return overloads[i].parameters.some(isOutput) ? undefined : overloads[i];
  return undefined;
}

export function requireOutput(cx: Context, place: Expr): Expr {
  requireAssignable(cx, place.position, place);
  return place;
}

function overloadsOf(
  { dialect }: Context,
  row: IntrinsicRow,
  withMatrices: boolean,
  exact: Basic | undefined,
): readonly Overload[] {
  return expand((dialect.quirks.narrowsIntrinsics && row.glslang) || (row.signature ?? ""), withMatrices, exact);
}

function isMatrix({ kind }: Ty): boolean {
  return kind === Kind.Matrix;
}

/** Whether it takes the arguments as they are. */
export function isBuiltInExactly(cx: Context, row: IntrinsicRow, args: readonly Expr[]): boolean {
  const withMatrices = args.some(({ type }) => isMatrix(type));
  return (
    row.signature !== undefined && overloadsOf(cx, row, withMatrices, undefined).some((each) => isExact(each, args))
  );
}

/** By `Basic`: the letters of the signatures that serve for it too, though they do not list it. */
const STANDS_FOR: Partial<Record<Basic, RegExp>> = {
  [Basic.Float16]: /F/,
  [Basic.Int8]: /I/,
  [Basic.Uint8]: /[IU]/,
  [Basic.Int16]: /I/,
  [Basic.Uint16]: /[IU]/,
  [Basic.Int64]: /I/,
  [Basic.Uint64]: /[IU]/,
};

/** The basic type that the call is computed in, if the signature has none such. A constant gives way to a variable. */
function exactBasic(
  { dialect }: Context,
  row: IntrinsicRow,
  args: readonly Expr[],
  types: readonly Ty[],
): Basic | undefined {
  const { signature = "", takes32Bits, alsoTakes, mayTakeDoubles } = row;
  let [overall, ofVariables] = [Basic.Bool, Basic.Bool];
  for (let i = 0; i < (signature.endsWith("SU)") ? Math.min(types.length, 1) : types.length); i++) {
    const basic = types[i].numeric?.basic ?? Basic.Bool;
    overall = higherBasic(overall, basic);
    if (args[i].kind !== Form.Constant && !isLiteral(args[i])) ofVariables = higherBasic(ofVariables, basic);
  }
  const givesWay =
    isFloating(ofVariables) || (isIntegral(ofVariables) && (overall === Basic.Int || overall === Basic.Uint));
  const basic = givesWay ? ofVariables : overall;
  if (alsoTakes?.includes(basic) || (basic === Basic.Double && mayTakeDoubles && dialect.hasDoubleIntrinsics))
    return basic;
  if (basic === Basic.Float && overall === Basic.Double && row.promotes && !takes32Bits && !signature.includes("D"))
    return basic;
  return !takes32Bits && STANDS_FOR[basic]?.test(signature.split(" ")[1]) ? basic : undefined;
}

/** The types of the arguments, with the highest of their basic types. */
function promoted(
  cx: Context,
  types: readonly Ty[],
  { parameters }: Overload,
  exact: Basic | undefined,
): { type: Ty }[] {
  const isPromoted = (type: Ty, i: number): boolean =>
    type.numeric !== undefined && i < parameters.length && isInput(parameters[i]);
  const component = scalarTy(
    exact ??
      types.reduce(
        (highest: Basic, type, i) => (isPromoted(type, i) ? higherBasic(highest, scalarRowOf(type).basic) : highest),
        Basic.Bool,
      ),
  );
  return mapped(types, (type, i) => ({
    type: isPromoted(type, i) && componentOf(type) !== component ? cx.terms.withComponent(type, component) : type,
  }));
}
