// Computes operations on constants: booleans, 32-bit integers, and floats of 32 and 64 bits, alone or in vectors.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { isDecorated, std450Of } from "../../ir/annotations.ts";
import type { Factory } from "../../ir/factory.ts";
import { type Instruction, NO_ARGS, type Type } from "../../ir/module.ts";
import {
  bitsIn,
  booleanOf,
  floatOf,
  integerOf,
  isConstant,
  isScalar,
  partCount,
  scalarOf,
  widthOf,
} from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { coreRule, extendedRule } from "./scalar-rules.ts";

const SMALLEST_NORMAL_32 = 2 ** -126;
const SMALLEST_NORMAL_64 = 2 ** -1022;

export function foldConstants(each: Instruction, { factory, mayFoldFloats }: Context): Instruction | undefined {
  const { op, type, args } = each;
  if (args.length === 0 || !isConstant(args[args.length - 1]) || !isSupported(type)) return undefined;
  const which = std450Of(each);
  const first = which === undefined ? 0 : 1;
  for (let i = first; i < args.length; i++) if (!isConstant(args[i]) || !isSupported(args[i].type)) return undefined;
  if (op === Op.Bitcast) return reinterpret(args[0], type, factory);
  if (scalarOf(type).op === Op.TypeFloat && (!mayFoldFloats || isDecorated(each, Decoration.FPRoundingMode)))
    return undefined;
  if (op === Op.Any || op === Op.All) {
    let truths = 0;
    for (let i = partCount(args[0].type) - 1; i >= 0; i--) truths += componentOf(args[0], i);
    if (Number.isNaN(truths)) return undefined;
    return factory.boolean(op === Op.Any ? truths > 0 : truths === partCount(args[0].type));
  }
  const rule = which === undefined ? coreRule(op) : extendedRule(which);
  if (rule === undefined) return undefined;

  const parts: Instruction[] = [];
  for (let i = 0; i < widthOf(type); i++) {
    const a = componentOf(args[first], i);
    const b = first + 1 < args.length ? componentOf(args[first + 1], i) : 0;
    const c = first + 2 < args.length ? componentOf(args[first + 2], i) : 0;
    const isKnown = !Number.isNaN(a) && !Number.isNaN(b) && !Number.isNaN(c);
    const part = isKnown ? constantOf(scalarOf(type), Number(rule(a, b, c)), factory) : undefined;
    if (part === undefined) return undefined;
    parts.push(part);
  }
  return isScalar(type) ? parts[0] : factory.composite(type, parts);
}

function isSupported(type: Type): boolean {
  const scalar = type.op === Op.TypeVector ? type.args[0] : type;
  if (scalar.op === Op.TypeInt) return bitsIn(scalar) === 32;
  return scalar.op === Op.TypeBool || (scalar.op === Op.TypeFloat && bitsIn(scalar) >= 32);
}

/** Devices differ on infinities, NaNs and subnormal numbers, so those are left to the device. */
function isOrdinary(value: number, type: Type): boolean {
  const smallest = bitsIn(type) === 32 ? SMALLEST_NORMAL_32 : SMALLEST_NORMAL_64;
  return value === 0 || (Number.isFinite(value) && Math.abs(value) >= smallest);
}

/** A scalar serves for every component. NaN stands for one that is not to be folded. */
function componentOf(constant: Instruction, index: number): number {
  const scalar = constant.op === Op.ConstantComposite ? constant.args[index] : constant;
  if (scalar.op === Op.ConstantNull) return 0;
  const float = floatOf(scalar);
  if (float !== undefined) return isOrdinary(float, scalar.type) ? float : Number.NaN;
  return integerOf(scalar) ?? Number(booleanOf(scalar));
}

function constantOf(type: Type, value: number, factory: Factory): Instruction | undefined {
  if (Number.isNaN(value)) return undefined;
  if (type.op === Op.TypeBool) return factory.boolean(value !== 0);
  if (type.op === Op.TypeInt) return factory.integer(type, value);
  const rounded = bitsIn(type) === 32 ? Math.fround(value) : value;
  return isOrdinary(rounded, type) ? factory.float(type, rounded) : undefined;
}

function reinterpret(constant: Instruction, type: Type, factory: Factory): Instruction | undefined {
  if (partCount(type) !== partCount(constant.type)) return undefined;
  if (constant.op === Op.Constant) return factory.global(Op.Constant, type, NO_ARGS, constant.literals);
  if (constant.op !== Op.ConstantComposite || constant.args.some(({ op }) => op !== Op.Constant)) return undefined;
  return factory.composite(
    type,
    constant.args.map(({ literals }) => factory.global(Op.Constant, scalarOf(type), NO_ARGS, literals)),
  );
}
