// `__intrinsic_op(name)`, which binds a declaration without a body to one of the compiler's own operations.

import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { type Expr, intrinsicExpr } from "../program/code.ts";
import type { FunctionDecl } from "../program/declarations.ts";
import type { Ty } from "../program/terms.ts";
import { pathOf } from "../syntax/nodes.ts";
import { cast, construct } from "./constructors.ts";
import type { Context } from "./context.ts";
import { builtInBinary, checkConditional, checkUnary } from "./operators.ts";

const BINARY: ReadonlyMap<string, Operator> = new Map(
  Object.entries({
    add: Operator.Add,
    sub: Operator.Subtract,
    mul: Operator.Multiply,
    div: Operator.Divide,
    irem: Operator.Remainder,
    frem: Operator.Remainder,
    shl: Operator.ShiftLeft,
    shr: Operator.ShiftRight,
    and: Operator.BitAnd,
    or: Operator.BitOr,
    xor: Operator.BitXor,
    logicalAnd: Operator.LogicalAnd,
    logicalOr: Operator.LogicalOr,
    cmpEQ: Operator.Equal,
    cmpNE: Operator.NotEqual,
    cmpGT: Operator.Greater,
    cmpLT: Operator.Less,
    cmpGE: Operator.GreaterOrEqual,
    cmpLE: Operator.LessOrEqual,
  }),
);

const UNARY: ReadonlyMap<string, Operator> = new Map(
  Object.entries({ neg: Operator.Negate, not: Operator.LogicalNot, bitnot: Operator.Complement }),
);

const CONVERSIONS = [
  "intCast",
  "floatCast",
  "castIntToFloat",
  "castFloatToInt",
  "makeVector",
  "MakeVectorFromScalar",
  "makeMatrix",
];

/** Undefined for any other function. An operation that is not known is an error only where it is reached. */
export function callIntrinsicOp(
  cx: Context,
  position: Position,
  callee: FunctionDecl,
  args: readonly Expr[],
  result: Ty,
): Expr | undefined {
  const attribute = callee.syntax?.body ? undefined : callee.attributes.find(({ name }) => name === "__intrinsic_op");
  if (attribute === undefined) return undefined;
  const name = pathOf(attribute.args[0]);
  const value = operationOn(cx, position, name, args, result);
  return value
    ? cast(cx, position, result, value)
    : cx.unsupported(position, result, `'__intrinsic_op(${name})' with these operands is`);
}

function operationOn(
  cx: Context,
  position: Position,
  name: string,
  args: readonly Expr[],
  result: Ty,
): Expr | undefined {
  const [first, second, third] = args;
  const operator = (args.length === 1 ? UNARY : BINARY).get(name);
  if (name === "select" && args.length === 3) return checkConditional(cx, position, first, second, third, true);
  if (CONVERSIONS.includes(name)) return construct(cx, position, result, args, position);
  if (args.length === 2)
    return operator === undefined ? undefined : builtInBinary(cx, position, operator, first, second, true);
  if (args.length !== 1) return undefined;
  if (name === "bitCast" || name === "reinterpret") return intrinsicExpr(position, result, "bit_cast", args);
  return operator === undefined ? undefined : checkUnary(cx, position, operator, first);
}
