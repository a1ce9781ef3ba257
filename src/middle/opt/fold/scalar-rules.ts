// What each operation gives for one component. A rule gives NaN where SPIR-V leaves the result undefined.
// Operands are never NaN, a boolean is 0 or 1, and an integer may come with either signedness. The caller wraps or
// rounds the result to its type.

import { Op, Std450 } from "../../../spirv/generated/enums.ts";

export type Rule = (a: number, b: number, c: number) => number | boolean;

const UNDEFINED = Number.NaN;
const MIN_INT = -(2 ** 31);

function signed(rule: Rule): Rule {
  return (a, b, c) => rule(a | 0, b | 0, c | 0);
}

function unsigned(rule: Rule): Rule {
  return (a, b, c) => rule(a >>> 0, b >>> 0, c >>> 0);
}

function signedDivision(rule: Rule): Rule {
  return signed((a, b, c) => (b === 0 || (a === MIN_INT && b === -1) ? UNDEFINED : rule(a, b, c)));
}

function shift(rule: Rule): Rule {
  return (a, b, c) => (b >>> 0 < 32 ? rule(a, b, c) : UNDEFINED);
}

const same: Rule = (a) => a;
const add: Rule = (a, b) => a + b;
const subtract: Rule = (a, b) => a - b;
const multiply: Rule = (a, b) => a * b;
const negate: Rule = (a) => -a;
const equal: Rule = (a, b) => a === b;
const unequal: Rule = (a, b) => a !== b;
const less: Rule = (a, b) => a < b;
const greater: Rule = (a, b) => a > b;
const atMost: Rule = (a, b) => a <= b;
const atLeast: Rule = (a, b) => a >= b;
const min: Rule = (a, b) => Math.min(a, b);
const max: Rule = (a, b) => Math.max(a, b);
const clamp: Rule = (a, low, high) => (low > high ? UNDEFINED : min(Math.max(a, low), high, 0));

function coreRules(): Partial<Record<Op, Rule>> {
  return {
    [Op.ConvertFToU]: (a) => (a > -1 && a < 2 ** 32 ? Math.trunc(a) : UNDEFINED),
    [Op.ConvertFToS]: (a) => (a >= MIN_INT && a < -MIN_INT ? Math.trunc(a) : UNDEFINED),
    [Op.ConvertSToF]: signed(same),
    [Op.ConvertUToF]: unsigned(same),
    [Op.FConvert]: same,
    [Op.SNegate]: negate,
    [Op.FNegate]: negate,
    [Op.IAdd]: add,
    [Op.FAdd]: add,
    [Op.ISub]: subtract,
    [Op.FSub]: subtract,
    [Op.IMul]: (a, b) => Math.imul(a, b),
    [Op.FMul]: multiply,
    [Op.VectorTimesScalar]: multiply,
    [Op.UDiv]: unsigned((a, b) => (b === 0 ? UNDEFINED : Math.floor(a / b))),
    [Op.SDiv]: signedDivision((a, b) => Math.trunc(a / b)),
    [Op.FDiv]: (a, b) => a / b,
    [Op.UMod]: unsigned((a, b) => a % b),
    [Op.SRem]: signedDivision((a, b) => a % b),
    [Op.SMod]: signedDivision((a, b) => ((a % b) + b) % b),
    [Op.LogicalEqual]: equal,
    [Op.LogicalNotEqual]: unequal,
    [Op.LogicalOr]: (a, b) => a | b,
    [Op.LogicalAnd]: (a, b) => a & b,
    [Op.LogicalNot]: (a) => a === 0,
    [Op.Select]: (a, b, c) => (a ? b : c),
    [Op.IEqual]: signed(equal),
    [Op.INotEqual]: signed(unequal),
    [Op.UGreaterThan]: unsigned(greater),
    [Op.SGreaterThan]: signed(greater),
    [Op.UGreaterThanEqual]: unsigned(atLeast),
    [Op.SGreaterThanEqual]: signed(atLeast),
    [Op.ULessThan]: unsigned(less),
    [Op.SLessThan]: signed(less),
    [Op.ULessThanEqual]: unsigned(atMost),
    [Op.SLessThanEqual]: signed(atMost),
    [Op.FOrdEqual]: equal,
    [Op.FOrdNotEqual]: unequal,
    [Op.FUnordNotEqual]: unequal,
    [Op.FOrdLessThan]: less,
    [Op.FOrdGreaterThan]: greater,
    [Op.FOrdLessThanEqual]: atMost,
    [Op.FOrdGreaterThanEqual]: atLeast,
    [Op.ShiftRightLogical]: shift((a, b) => a >>> b),
    [Op.ShiftRightArithmetic]: shift((a, b) => a >> b),
    [Op.ShiftLeftLogical]: shift((a, b) => a << b),
    [Op.BitwiseOr]: (a, b) => a | b,
    [Op.BitwiseXor]: (a, b) => a ^ b,
    [Op.BitwiseAnd]: (a, b) => a & b,
    [Op.Not]: (a) => ~a,
  };
}

/** Only the exact functions: an approximation made here could differ from the device's for the same operand. */
function extendedRules(): Partial<Record<Std450, Rule>> {
  return {
    [Std450.Trunc]: (a) => Math.trunc(a),
    [Std450.Floor]: (a) => Math.floor(a),
    [Std450.Ceil]: (a) => Math.ceil(a),
    [Std450.FAbs]: (a) => Math.abs(a),
    [Std450.SAbs]: signed((a) => Math.abs(a)),
    [Std450.SSign]: signed((a) => Math.sign(a)),
    [Std450.FMin]: min,
    [Std450.UMin]: unsigned(min),
    [Std450.SMin]: signed(min),
    [Std450.FMax]: max,
    [Std450.NMin]: min,
    [Std450.NMax]: max,
    [Std450.UMax]: unsigned(max),
    [Std450.SMax]: signed(max),
    [Std450.FClamp]: clamp,
    [Std450.NClamp]: clamp,
    [Std450.UClamp]: unsigned(clamp),
    [Std450.SClamp]: signed(clamp),
    [Std450.Step]: (edge, a) => a >= edge,
  };
}

let core: ReturnType<typeof coreRules> | undefined;
let extended: ReturnType<typeof extendedRules> | undefined;

export function coreRule(op: Op): Rule | undefined {
  core ??= coreRules();
  return core[op];
}

export function extendedRule(which: Std450): Rule | undefined {
  extended ??= extendedRules();
  return extended[which];
}
