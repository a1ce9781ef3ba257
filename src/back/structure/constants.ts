// Reads the values of constants, and finds the digits that give them back.

import { decorationValue } from "../../middle/ir/annotations.ts";
import { type Instruction, instruction } from "../../middle/ir/module.ts";
import { floatOf, integerOf } from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, ExecutionMode, Op } from "../../spirv/generated/enums.ts";
import type { Stage } from "./stage.ts";

/** Of a constant scalar or vector. Undefined for anything else, and for what can be specialized. */
export function numbersOf(constant: Instruction): number[] | undefined {
  const { op, type, args } = constant;
  if (op === Op.ConstantNull) return [0];
  if (op === Op.Constant) return [numberIn(constant)];
  const isPlain = op === Op.ConstantComposite && type.op === Op.TypeVector;
  return isPlain ? args.map((part) => numbersOf(part)?.[0] ?? 0) : undefined;
}

/** Whether all of its bits are zero. */
export function isZero({ op, args, literals }: Instruction): boolean {
  if (op === Op.ConstantComposite) return args.every(isZero);
  return (
    op === Op.ConstantNull || op === Op.ConstantFalse || (op === Op.Constant && literals.every((word) => word === 0))
  );
}

/** The value of a scalar constant, or the default of a specialization constant. */
export function numberIn(constant: Instruction): number {
  const plain =
    constant.op === Op.Constant ? constant : instruction(Op.Constant, 0, constant.type, [], constant.literals);
  return integerOf(plain) ?? floatOf(plain) ?? halfOf(constant.literals[0]);
}

function halfOf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

/** A finite float with a point or an exponent, and as few digits as give the same value in a type of that many bits. */
export function floatText(value: number, bits: number): string {
  const text = `${Object.is(value, -0) ? "-" : ""}${bits > 32 ? value : shortest(value)}`;
  return text.includes(".") || text.includes("e") ? text : `${text}.0`;
}

/** The number with the fewest digits that rounds to this 32-bit float, and is not past the largest. */
function shortest(value: number): number {
  if (Number.isInteger(value * 16) && Math.abs(value) < 1e10) return value;
  for (let digits = 6; digits < 10; digits++) {
    const near = Number(value.toPrecision(digits));
    if (Math.fround(near) === value && Math.abs(near) < 3.402823e38) return near;
  }
  return value;
}

/** Three constants, which may be specialized. Undefined if the stage has no workgroups. */
export function workgroupSizeOf({ module, factory }: Stage): readonly Instruction[] | undefined {
  const builtIn = module.globals.find(
    (each) => each.op !== Op.Variable && decorationValue(each, Decoration.BuiltIn) === BuiltIn.WorkgroupSize,
  );
  if (builtIn !== undefined) return builtIn.args;
  for (const { args, literals } of module.modes) {
    if (literals[0] === ExecutionMode.LocalSizeId) return args.slice(1);
    if (literals[0] === ExecutionMode.LocalSize)
      return literals.slice(1).map((size) => factory.integer(factory.intType(false), size));
  }
  return undefined;
}
