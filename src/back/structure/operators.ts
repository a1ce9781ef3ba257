// The operator for each of SPIR-V's instructions that has one, and the signedness that its operands must have.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, isSigned, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { binary, type Expression, literal, Region, range, swizzle } from "./tree.ts";
import { bind, repeatable, resultAs, use, useAs, withSign } from "./values.ts";
import type { Writer } from "./writer.ts";

export interface Rule {
  /** An operator, or a function's name. */
  readonly name: string;
  /** Undefined if integer operands take the signedness of the result. */
  readonly isSigned: boolean | undefined;
  /** It is the opposite that is computed, and then negated. */
  readonly isNegated: boolean;
}

/** Each rule is written as its name, after `s:` or `u:` for a signedness, or `!:` for a negation. */
export type Rules = Readonly<Partial<Record<Op, string>>>;

export const OPERATORS: Rules = {
  [Op.IAdd]: "+",
  [Op.FAdd]: "+",
  [Op.ISub]: "-",
  [Op.FSub]: "-",
  [Op.IMul]: "*",
  [Op.FMul]: "*",
  [Op.UDiv]: "u:/",
  [Op.SDiv]: "s:/",
  [Op.FDiv]: "/",
  [Op.UMod]: "u:%",
  [Op.SRem]: "s:%",
  [Op.SMod]: "s:%",
  [Op.FRem]: "%",
  [Op.VectorTimesScalar]: "*",
  [Op.MatrixTimesScalar]: "*",
  [Op.VectorTimesMatrix]: "*",
  [Op.MatrixTimesVector]: "*",
  [Op.MatrixTimesMatrix]: "*",
  [Op.SNegate]: "s:-",
  [Op.FNegate]: "-",
  [Op.Not]: "~",
  [Op.BitwiseOr]: "|",
  [Op.BitwiseXor]: "^",
  [Op.BitwiseAnd]: "&",
  [Op.ShiftRightLogical]: "u:>>",
  [Op.ShiftRightArithmetic]: "s:>>",
  [Op.ShiftLeftLogical]: "<<",
  [Op.LogicalEqual]: "==",
  [Op.LogicalNotEqual]: "!=",
  [Op.LogicalOr]: "||",
  [Op.LogicalAnd]: "&&",
  [Op.IEqual]: "==",
  [Op.INotEqual]: "!=",
  [Op.UGreaterThan]: "u:>",
  [Op.SGreaterThan]: "s:>",
  [Op.UGreaterThanEqual]: "u:>=",
  [Op.SGreaterThanEqual]: "s:>=",
  [Op.ULessThan]: "u:<",
  [Op.SLessThan]: "s:<",
  [Op.ULessThanEqual]: "u:<=",
  [Op.SLessThanEqual]: "s:<=",
  [Op.FOrdEqual]: "==",
  [Op.FUnordEqual]: "==",
  [Op.FOrdNotEqual]: "!=",
  [Op.FUnordNotEqual]: "!=",
  [Op.FOrdLessThan]: "<",
  [Op.FUnordLessThan]: "!:>=",
  [Op.FOrdGreaterThan]: ">",
  [Op.FUnordGreaterThan]: "!:<=",
  [Op.FOrdLessThanEqual]: "<=",
  [Op.FUnordLessThanEqual]: "!:>",
  [Op.FOrdGreaterThanEqual]: ">=",
  [Op.FUnordGreaterThanEqual]: "!:<",
};

export function parseRule(rule: string): Rule {
  const prefix = rule[1] === ":" ? rule[0] : "";
  const isSigned = prefix === "s" || prefix === "u" ? prefix === "s" : undefined;
  return { name: prefix ? rule.slice(2) : rule, isSigned, isNegated: prefix === "!" };
}

/** Whether the operation is to be done on signed integers. */
export function isDoneSigned({ type, args }: Instruction, rule: Rule): boolean {
  return rule.isSigned ?? isSigned(scalarOf(scalarOf(type).op === Op.TypeBool ? args[0].type : type));
}

export function isShift({ op }: Instruction): boolean {
  return op >= Op.ShiftRightLogical && op <= Op.ShiftLeftLogical;
}

export function isBitField({ op }: Instruction): boolean {
  return op >= Op.BitFieldInsert && op <= Op.BitFieldUExtract;
}

export function isDerivative({ op }: Instruction): boolean {
  return op >= Op.DPdx && op <= Op.FwidthCoarse;
}

/** Whether `&&` or `||` would skip a derivative that the source always takes, which spoils those of its neighbours. */
export function mustTakeBothSides(w: Writer, each: Instruction): boolean {
  return !w.stage.shortCircuits.has(each) && (use(w, each.args[1]).reads & Region.Neighbours) !== 0;
}

/** The columns of the product are multiples of the first operand. */
export function outerProduct(w: Writer, type: Type, first: Expression, second: Expression): Expression {
  const column = repeatable(w, first, type.args[0]);
  const row = repeatable(w, second, w.vectorOf(scalarOf(type), widthOf(type)));
  const columns = range(widthOf(type)).map((i) => binary(column, "*", swizzle(row, [i])));
  return w.construct(type, columns);
}

/** Sums with their carry, and products with their high half, which `highProduct` finds for unsigned operands. */
export function wideArithmetic(
  w: Writer,
  { op, type, args }: Instruction,
  highProduct: (type: Type, x: Expression, y: Expression) => Expression,
  isLess: (type: Type, x: Expression, y: Expression) => Expression,
): Expression {
  const [half] = type.args;
  if (bitsIn(scalarOf(half)) !== 32) w.lacks(op);
  const unsigned = withSign(w, half, false);
  const [x, y] = args.map((operand) => bind(w, useAs(w, operand, false), unsigned));
  const low = binary(x, op === Op.IAddCarry ? "+" : op === Op.ISubBorrow ? "-" : "*", y);
  let high: Expression;
  if (op === Op.IAddCarry) high = w.convert(unsigned, isLess(unsigned, low, x));
  else if (op === Op.ISubBorrow) high = w.convert(unsigned, isLess(unsigned, x, y));
  else high = highProduct(unsigned, x, y);
  if (op === Op.SMulExtended) {
    const ifNegative = (sign: Expression, other: Expression): Expression =>
      binary(binary(sign, ">>", w.splat(unsigned, literal("31u"))), "*", other);
    high = binary(binary(high, "-", ifNegative(x, y)), "-", ifNegative(y, x));
  }
  return w.construct(type, [resultAs(w, low, false, half), resultAs(w, high, false, half)]);
}
