// The intrinsics whose types no signature can give.

import { stringHash } from "../../../core/tree/interface.ts";
import { Operator, spellings } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import { stringValue } from "../../../core/types/constant.ts";
import { roundUp } from "../../../core/types/packing.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { constantExpr, convertExpr, type Expr, intrinsicExpr } from "../program/code.ts";
import { Usage, type WrittenType, written } from "../program/declarations.ts";
import { isSingle } from "../program/numerics.ts";
import {
  BOOL_TY,
  componentOf,
  ERROR_TY,
  INT_TY,
  isExistential,
  Kind,
  STRING_TY,
  scalarTy,
  type Ty,
  UINT_TY,
  VOID_TY,
} from "../program/terms.ts";
import { requireOutput } from "./builtin-calls.ts";
import type { BuiltInCall } from "./builtin-methods.ts";
import { evaluate, integerOf } from "./constants.ts";
import { cast } from "./constructors.ts";
import { asNumber, asOperand, contentOf, requireType } from "./conversions.ts";
import { checkDefaultDescriptor, checkNonUniformHandle } from "./descriptors.ts";
import { checkDifferentialOperation } from "./differentials.ts";
import { adaptLiteral, commonType, isNumber } from "./numbers.ts";
import { builtInBinary, checkConditional, reportOperands } from "./operators.ts";
import { checkAssignment, markUsage } from "./places.ts";
import { pointerTy } from "./pointers.ts";
import { extentOf } from "./sizes.ts";
import { containsTy, underlyingOf } from "./types.ts";

type Rule = (call: BuiltInCall) => Expr;

function logical(operator: Operator): Rule {
  return ({ cx, position, args }) =>
    builtInBinary(cx, position, operator, asNumber(cx, args[0]), asNumber(cx, args[1]), true) ??
    reportOperands(cx, position, spellings[operator], args[0], args[1]);
}

/** Where `half` has 32 bits, it is narrowed first. */
function asSixteenBits(basic: Basic): Rule {
  return ({ cx, position, name, args }) => {
    const value = asNumber(cx, args[0]);
    const own = value.type.numeric;
    if (own === undefined) return cx.error(position, "no-overload", `'${name}' takes a number`);
    const narrow = convertExpr(
      value,
      cx.terms.withComponent(value.type, scalarTy(isFloating(own.basic) ? Basic.Float16 : Basic.Uint16)),
    );
    return intrinsicExpr(position, cx.terms.withComponent(value.type, scalarTy(basic)), "bit_cast", [narrow]);
  };
}

const derivative: Rule = ({ cx, position, name }) =>
  cx.error(position, "not-differentiable", `'${name}' takes one function, and what it gives must be called at once`);

/** With how many arguments each takes, the fewest and the most. */
const RULES: ReadonlyMap<string, readonly [least: number, most: number, Rule]> = new Map(
  Object.entries<readonly [number, number, Rule]>({
    mul: [2, 2, checkProduct],
    select: [
      3,
      3,
      ({ cx, position, args: [test, first, second] }) => checkConditional(cx, position, test, first, second, true),
    ],
    and: [2, 2, logical(Operator.LogicalAnd)],
    or: [2, 2, logical(Operator.LogicalOr)],
    asfloat16: [1, 1, asSixteenBits(Basic.Float16)],
    asint16: [1, 1, asSixteenBits(Basic.Int16)],
    asuint16: [1, 1, asSixteenBits(Basic.Uint16)],
    bit_cast: [1, 1, checkBitCast],
    reinterpret: [1, 1, checkBitCast],
    NonUniformResourceIndex: [1, 1, checkNonUniform],
    GetAttributeAtVertex: [
      2,
      2,
      ({ cx, position, name, args }) =>
        intrinsicExpr(position, args[0].type, name, [args[0], requireType(cx, args[1], UINT_TY)]),
    ],
    printf: [1, Infinity, checkPrint],
    getStringHash: [1, 1, checkStringHash],
    "vk::RawBufferLoad": [1, 2, (call) => atAddress(call, call.typeArgs[0] ?? written(UINT_TY), call.args[1])],
    "vk::RawBufferStore": [2, 3, storeAtAddress],
    nonuniform: [1, 1, checkNonUniformHandle],
    getDescriptorFromHandle: [1, 1, checkDefaultDescriptor],
    defaultGetDescriptorFromHandle: [1, 2, checkDefaultDescriptor],
    "@isStage": [1, Infinity, ({ position, name, args }) => intrinsicExpr(position, BOOL_TY, name, args)],
    createDynamicObject: [2, 2, checkDynamicObject],
    fwd_diff: [0, Infinity, derivative],
    bwd_diff: [0, Infinity, derivative],
    detach: [1, 1, ({ position, name, args }) => intrinsicExpr(position, args[0].type, name, args)],
    __dzero: [0, 0, checkDifferentialOperation],
    __dadd: [2, 2, checkDifferentialOperation],
  }),
);

export function callIrregular(call: BuiltInCall): Expr {
  const { cx, position, name, args } = call;
  const [least, most, rule] = RULES.get(name) ?? [0, Infinity, checkAtomic];
  if (args.length >= least && args.length <= most) return rule(call);
  return cx.error(position, "no-overload", `'${name}' takes ${least} arguments, and not ${args.length}`);
}

/** `mul`. Where the inner sizes differ, the larger is cut down. */
function checkProduct({ cx, position, name, args }: BuiltInCall): Expr {
  const [first, second] = [asNumber(cx, args[0]), asNumber(cx, args[1])];
  if (!isNumber(cx, first.type) || !isNumber(cx, second.type))
    return cx.error(position, "no-overload", "'mul' takes two scalars, vectors or matrices");
  const operands = [adaptLiteral(cx, first, second), adaptLiteral(cx, second, first)];
  const [a, b] = [operands[0].type, operands[1].type];
  const common = commonType(cx, componentOf(a), componentOf(b)) ?? ERROR_TY;
  const component = common === BOOL_TY ? INT_TY : common;
  const isScalar = (type: Ty): boolean =>
    type === componentOf(type) || (type.numeric !== undefined && isSingle(type.numeric));
  if (isScalar(a) || isScalar(b))
    return intrinsicExpr(position, cx.terms.withComponent(isScalar(a) ? b : a, component), name, operands);
  if (a.args.at(-1) !== b.args[1] && (a.kind === Kind.Matrix || b.kind === Kind.Matrix))
    cx.diagnostics.warn(position, "truncation", "the sizes do not agree, so 'mul' leaves out part of an operand");
  const sizes = [...a.args.slice(1, -1), ...b.args.slice(2)];
  const type =
    sizes.length === 0
      ? component
      : cx.terms.make(sizes.length === 1 ? Kind.Vector : Kind.Matrix, undefined, [component, ...sizes]);
  return intrinsicExpr(position, type, name, operands);
}

function checkAtomic({ cx, position, name, args }: BuiltInCall): Expr {
  const count = name.includes("Compare") ? 2 : 1;
  const [target, ...rest] = args;
  const type = target?.type ?? VOID_TY;
  const own = underlyingOf(cx.checker, type).numeric;
  const isNumeric = own
    ? (componentCount(own) === 1 || cx.dialect.quirks.keepsIllegalForms) &&
      (isIntegral(own.basic) || (isFloating(own.basic) && !/(And|Or|Xor)$/.test(name)))
    : type.isDependent;
  if (!isNumeric || rest.length < count || rest.length > count + 1) {
    return cx.error(
      position,
      "no-overload",
      `'${name}' takes an integer to change, ${count === 1 ? "a value" : "two values"}, and perhaps a place for the old value`,
    );
  }
  markUsage(target, Usage.Atomic | Usage.Written);
  const values = rest.slice(0, count).map((each) => requireType(cx, each, type));
  const old = rest.slice(count).map((each) => requireOutput(cx, each));
  return intrinsicExpr(
    position,
    old[0]?.type ?? type,
    name,
    [target, ...values, ...old],
    [undefined, ...values.map(() => undefined), ...old.map((each) => each.type)],
  );
}

/** `bit_cast` wants as many bytes on both sides. `reinterpret` cuts them or pads them with zeros. */
function checkBitCast({ cx, position, name, args: [given], typeArgs }: BuiltInCall): Expr {
  const value = asOperand(cx, given);
  const type = typeArgs[0]?.type ?? VOID_TY;
  const isOpen = (each: Ty): boolean => each.isDependent || containsTy(cx.checker, each, isExistential);
  const [from, to] = [value.type, type].map((each) => extentOf(cx.checker, each, "scalar"));
  const [padded, wanted] = [from, to].map((each) => each && roundUp(each.size, each.alignment));
  const fits =
    isOpen(type) ||
    isOpen(value.type) ||
    (from !== undefined && to !== undefined && (name === "reinterpret" || from.size === to.size || padded === wanted));
  if (fits) return intrinsicExpr(position, type, "bit_cast", [value]);
  return cx.error(
    position,
    "no-overload",
    `'${name}' takes plain data${name === "bit_cast" ? " with as many bytes as its result" : ""}`,
  );
}

function checkNonUniform({ cx, position, name, args }: BuiltInCall): Expr {
  const index = asNumber(cx, args[0]);
  const basic = index.type.numeric?.basic;
  const passed = basic === undefined || isIntegral(basic) ? index : requireType(cx, index, UINT_TY);
  return basic === undefined && !index.type.isDependent ? passed : intrinsicExpr(position, passed.type, name, [passed]);
}

function checkPrint({ cx, position, name, args }: BuiltInCall): Expr {
  if (args[0].type !== STRING_TY)
    return cx.error(position, "bad-argument", "the first argument of 'printf' must be a string");
  return intrinsicExpr(
    position,
    VOID_TY,
    name,
    args.map((each) => asOperand(cx, each)),
  );
}

function checkStringHash({ cx, position, args: [given] }: BuiltInCall): Expr {
  const value = given.type === STRING_TY ? evaluate(cx, given) : undefined;
  if (value === undefined)
    return cx.error(position, "bad-argument", "the argument of 'getStringHash' must be a string");
  cx.checker.hashedStrings.add(stringValue(value));
  return constantExpr(position, UINT_TY, [stringHash(stringValue(value)) >>> 0]);
}

/** The value at the address in the first argument. */
function atAddress({ cx, position, name, args }: BuiltInCall, target: WrittenType, given: Expr | undefined): Expr {
  const alignment = given ? integerOf(cx, given) : 4;
  if (alignment === undefined || alignment <= 0 || (alignment & (alignment - 1)) !== 0)
    return cx.error(position, "no-overload", `the alignment of '${name}' must be a constant power of two`);
  return contentOf(
    cast(cx, position, pointerTy(cx, position, target, { alignment: cx.terms.constant(alignment) }), args[0]),
  );
}

function storeAtAddress(call: BuiltInCall): Expr {
  const { cx, position, args, typeArgs } = call;
  return checkAssignment(
    cx,
    position,
    Operator.Assign,
    atAddress(call, typeArgs[0] ?? written(args[1].type), args[2]),
    args[1],
  );
}

function checkDynamicObject({ cx, position, name, args, typeArgs }: BuiltInCall): Expr {
  const type = typeArgs[0]?.type ?? VOID_TY;
  if (!isExistential(type) && !type.isDependent)
    return cx.error(position, "no-overload", `'${name}' needs an interface in angle brackets`);
  return cx.pending(position, type, "dynamic", [requireType(cx, args[0], UINT_TY), args[1]]);
}
