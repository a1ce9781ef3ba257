// Calls of intrinsic functions.

import type { Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import { elementType, isNumeric } from "../../../core/types/queries.ts";
import { TypeKind, VOID, withBasic } from "../../../core/types/type.ts";
import { passArguments, resolveOverload } from "../check/arguments.ts";
import type { Context } from "../check/context.ts";
import { errorValue, higherBasic } from "../check/conversions.ts";
import type { DeclaredType } from "../check/declared.ts";
import { requireSpirv, requireStage } from "../check/reach.ts";
import { callIntrinsic } from "../lower/build.ts";
import { byColumn } from "../lower/matrices.ts";
import { atomicFunctions } from "./atomics.ts";
import { directX9Functions } from "./directx9.ts";
import { mathFunctions } from "./math.ts";
import { meshFunctions } from "./meshes.ts";
import { modernFunctions } from "./modern.ts";
import { rayFunctions } from "./rays.ts";
import { type Call, type Row, withNanRule } from "./rows.ts";
import { expand, type Overload } from "./signatures.ts";
import { stageFunctions } from "./stages.ts";
import { waveFunctions } from "./waves.ts";

let rows: Map<string, Row> | undefined;

function allRows(): ReadonlyMap<string, Row> {
  rows ??= new Map(
    [
      mathFunctions,
      stageFunctions,
      atomicFunctions,
      waveFunctions,
      modernFunctions,
      rayFunctions,
      meshFunctions,
      directX9Functions,
    ].flatMap((family) => Object.entries(family())),
  );
  return rows;
}

export function builtInFunctionNames(): Iterable<string> {
  return allRows().keys();
}

export function builtInRow(name: string): Row | undefined {
  return allRows().get(name);
}

export function isBuiltInFunction(name: string): boolean {
  return allRows().has(name);
}

export function callBuiltIn(
  context: Context,
  position: Position,
  name: string,
  args: Expression[],
  typeArgument?: DeclaredType,
): Expression {
  const row = allRows().get(name) ?? {};
  if (row.stages !== undefined) requireStage(context, position, name, row.stages);
  if (row.spirv !== undefined) requireSpirv(context, position, `'${name}'`, row.spirv);
  if (row.count !== undefined && args.length !== row.count) {
    context.diagnostics.error(
      position,
      "no-overload",
      `'${name}' takes ${row.count} arguments, and not ${args.length}`,
    );
    return errorValue(position);
  }
  if (row.signature === undefined) return lower(row, { context, position, name, args, result: VOID, typeArgument });
  const exact = context.module.quirks.keepsIllegalForms ? undefined : exactBasic(row, args);
  const overloads = expand(
    row.more && !context.module.quirks.keepsIllegalForms ? `${row.signature} | ${row.more}` : row.signature,
    exact,
  );
  const overload = resolveOverload(
    context,
    position,
    name,
    overloads,
    row.promotes ? promoted(args, overloads, exact) : args,
  );
  if (overload === undefined) return errorValue(position);
  const { parameters, result } = overload;
  return passArguments(context, position, parameters, args, (passed) =>
    lower(row, { context, position, name, args: passed, result }),
  );
}

/** The letters of the signatures that serve for a basic type too, though they do not list it. */
const STANDS_FOR: Partial<Record<Basic, RegExp>> = {
  [Basic.Float16]: /F/,
  [Basic.Int16]: /I/,
  [Basic.Uint16]: /[IU]/,
  [Basic.Int64]: /I/,
  [Basic.Uint64]: /[IU]/,
};

/** The basic type that the call is computed in, if the signature has none such. A constant gives way to a variable. */
function exactBasic({ signature = "", takes32Bits, alsoTakes }: Row, args: readonly Expression[]): Basic | undefined {
  const deciding = signature.endsWith("SU)") ? args.slice(0, 1) : args;
  const highest = (list: readonly Expression[]): Basic =>
    list.map(({ type }) => type.basic).reduce(higherBasic, Basic.Bool);
  const overall = highest(deciding);
  const ofVariables = highest(deciding.filter(({ kind }) => kind !== NodeKind.Constant));
  const givesWay =
    isFloating(ofVariables) || (isIntegral(ofVariables) && (overall === Basic.Int || overall === Basic.Uint));
  const basic = givesWay ? ofVariables : overall;
  if (alsoTakes?.includes(basic)) return basic;
  return !takes32Bits && STANDS_FOR[basic]?.test(signature.split(" ")[1]) ? basic : undefined;
}

/** The types of the arguments, with the highest of their basic types. */
function promoted(
  args: readonly Expression[],
  [{ parameters }]: readonly Overload[],
  exact: Basic | undefined,
): Pick<Expression, "type">[] {
  const basic =
    exact ??
    args.reduce<Basic>(
      (highest, { type }, i) => (parameters[i]?.isInput ? higherBasic(highest, type.basic) : highest),
      Basic.Bool,
    );
  return args.map(({ type }, i) => ({
    type: isNumeric(type) && parameters[i]?.isInput ? withBasic(type, basic) : type,
  }));
}

function lower({ lower: how }: Row, call: Call): Expression {
  if (typeof how === "function") return how(call);
  const { args, result } = call;
  const name = how ?? withNanRule(call, call.name);
  // In glslang's tree a function of one argument stands on that argument's line.
  const position = args.length === 1 ? args[0].position : call.position;
  if (result.kind !== TypeKind.Matrix || name === "transpose") return callIntrinsic(position, result, name, args);
  return byColumn(position, args, (columns) => callIntrinsic(position, elementType(result), name, columns));
}
