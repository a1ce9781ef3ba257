// Calls of intrinsic functions.

import type { Position } from "../../source/sources.ts";
import type { Expression } from "../../tree/nodes.ts";
import { Basic } from "../../types/basic.ts";
import { elementType, isNumeric } from "../../types/queries.ts";
import { TypeKind, VOID, withBasic } from "../../types/type.ts";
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
import { rayFunctions } from "./rays.ts";
import type { Call, Row } from "./rows.ts";
import { expand, type Overload } from "./signatures.ts";
import { stageFunctions } from "./stages.ts";
import { waveFunctions } from "./waves.ts";

let rows: Map<string, Row> | undefined;

function rowNamed(name: string): Row | undefined {
  rows ??= new Map(
    [
      mathFunctions,
      stageFunctions,
      atomicFunctions,
      waveFunctions,
      rayFunctions,
      meshFunctions,
      directX9Functions,
    ].flatMap((family) => Object.entries(family())),
  );
  return rows.get(name);
}

export function isBuiltInFunction(name: string): boolean {
  return rowNamed(name) !== undefined;
}

export function callBuiltIn(
  context: Context,
  position: Position,
  name: string,
  args: Expression[],
  typeArgument?: DeclaredType,
): Expression {
  const row = rowNamed(name) ?? {};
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
  const overloads = expand(row.signature);
  const overload = resolveOverload(context, position, name, overloads, row.promotes ? promoted(args, overloads) : args);
  if (overload === undefined) return errorValue(position);
  const { parameters, result } = overload;
  return passArguments(context, position, parameters, args, (passed) =>
    lower(row, { context, position, name, args: passed, result }),
  );
}

/** The types of the arguments, with the highest of their basic types. */
function promoted(args: readonly Expression[], [{ parameters }]: readonly Overload[]): Pick<Expression, "type">[] {
  const basic = args.reduce(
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
  const name = how ?? call.name;
  // In glslang's tree a function of one argument stands on that argument's line.
  const position = args.length === 1 ? args[0].position : call.position;
  if (result.kind !== TypeKind.Matrix || name === "transpose") return callIntrinsic(position, result, name, args);
  return byColumn(position, args, (columns) => callIntrinsic(position, elementType(result), name, columns));
}
