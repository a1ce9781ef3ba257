// Finds the expression for an instruction, and has the operators and the functions of SPIR-V's core.

import { std450Of, textOf } from "../../middle/ir/annotations.ts";
import { type Instruction, NONE } from "../../middle/ir/module.ts";
import { bitsIn, isScalar, isSigned, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { compositeCode, dropSplat, isCompositeOperation, selectedByBranch } from "../structure/composites.ts";
import { numbersOf } from "../structure/constants.ts";
import { isImageOperation } from "../structure/images.ts";
import {
  isBitField,
  isDerivative,
  isDoneSigned,
  isShift,
  mustTakeBothSides,
  OPERATORS,
  outerProduct,
  parseRule,
  type Rule,
  type Rules,
  wideArithmetic,
} from "../structure/operators.ts";
import { load, partOf, placeOf } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import { isAtomic, isBarrier, isSubgroupOperation } from "../structure/survey.ts";
import { binary, call, type Expression, not, range, unary } from "../structure/tree.ts";
import { atRunTime, bind, resultAs, use, useAs } from "../structure/values.ts";
import { atomicCode, writeBarrier } from "./barriers.ts";
import { callCode } from "./functions.ts";
import { callHelper } from "./helpers.ts";
import { standardCode } from "./standard.ts";
import { subgroupCode } from "./subgroups.ts";
import { derivative, imageCode } from "./textures.ts";
import { vectorName } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

const FUNCTIONS: Rules = {
  [Op.Transpose]: "transpose",
  [Op.Dot]: "dot",
  [Op.Any]: "any",
  [Op.All]: "all",
  [Op.QuantizeToF16]: "quantizeToF16",
  [Op.BitReverse]: "reverseBits",
  [Op.BitCount]: "countOneBits",
  [Op.BitFieldInsert]: "insertBits",
  [Op.BitFieldSExtract]: "s:extractBits",
  [Op.BitFieldUExtract]: "u:extractBits",
};

/** From `Op.DPdx` on. */
const DERIVATIVES = "dpdx dpdy fwidth dpdxFine dpdyFine fwidthFine dpdxCoarse dpdyCoarse fwidthCoarse";

/** It may add statements that have to come first. */
export function evaluate(w: WgslWriter, each: Instruction): Expression {
  const { op, type, args } = each;
  if (op === Op.Load) {
    const code = load(w, args[0]);
    return w.uniformLoads.has(each) ? bind(w, call("workgroupUniformLoad", [unary("&", code)]), type) : code;
  }
  // This refuses what WGSL has no type for.
  if (type.op >= Op.TypeBool && type.op <= Op.TypeMatrix) w.typeName(type);
  const rule = OPERATORS[op] ?? FUNCTIONS[op];
  if (rule !== undefined) return ruleCode(w, each, parseRule(rule));
  if (isCompositeOperation(each)) return compositeCode(w, each);
  if (isImageOperation(each)) return imageCode(w, each);
  if (isBarrier(each)) return writeBarrier(w, each);
  if (op === Op.FunctionCall) return callCode(w, each);
  if (op === Op.ExtInst) {
    const which = std450Of(each) ?? w.refuse(`WGSL has no counterpart of the instructions of '${textOf(args[0])}'`);
    return standardCode(w, each, which);
  }
  if (isSubgroupOperation(each)) return subgroupCode(w, each);
  return isAtomic(each) ? atomicCode(w, each) : otherCode(w, each);
}

/**
 * Takes the operands of arithmetic. If all are constant the first is made to wait until the shader runs: WGSL would
 * make an error of what SPIR-V leaves undefined, even in code that never runs.
 */
export function operandsOf(
  w: WgslWriter,
  args: readonly Instruction[],
  signed: boolean,
  unsignedFrom = args.length,
): Expression[] {
  const operands = args.map((operand, i) => useAs(w, operand, signed && i < unsignedFrom));
  if (operands.every(({ isConstant }) => isConstant)) operands[0] = atRunTime(w, operands[0], NONE);
  return operands;
}

/** WGSL checks some operands even if they alone are constant. This makes the last one wait, unless they pass. */
export function guard(
  w: WgslWriter,
  args: readonly Instruction[],
  operands: Expression[],
  count: number,
  passes: (...numbers: number[]) => boolean,
): void {
  const checked = args.slice(-count);
  if (!checked.every((operand) => use(w, operand).isConstant)) return;
  const numbers = checked.map((operand) => numbersOf(operand) ?? [Number.NaN]);
  if (range(4).every((i) => passes(...numbers.map((list) => list[i] ?? list[0])))) return;
  operands[operands.length - 1] = atRunTime(w, operands[operands.length - 1], NONE);
}

function ruleCode(w: WgslWriter, each: Instruction, rule: Rule): Expression {
  const { op, type, args } = each;
  const { name } = rule;
  const signed = isDoneSigned(each, rule);
  const operands = operandsOf(w, args, signed, args.length - (isShift(each) ? 1 : isBitField(each) ? 2 : 0));
  if (op >= Op.IAdd && op <= Op.UMod) dropSplat(operands);
  if (isShift(each)) guard(w, args, operands, 1, (amount) => amount >= 0 && amount < 32);
  else if (isBitField(each))
    guard(w, args, operands, 2, (offset, count) => offset >= 0 && count >= 0 && offset + count <= 32);
  else if (scalarOf(type).op === Op.TypeInt && (name === "/" || name === "%"))
    guard(w, args, operands, 1, (divisor) => Math.abs(divisor) > 0);

  const [first, second] = operands;
  let code: Expression;
  if (op === Op.FOrdEqual || op === Op.FUnordNotEqual) code = floatEquality(w, each, first, second);
  else if (op === Op.SMod) code = flooredRemainder(w, first, second, vectorName("i32", widthOf(type)));
  else if (name[0] >= "a" && name[0] <= "z") code = call(name, operands);
  else if (second === undefined) code = unary(name, first);
  else if ((name === "&&" || name === "||") && (!isScalar(type) || mustTakeBothSides(w, each)))
    code = binary(first, name[0], second);
  else code = binary(first, name, second);
  return rule.isNegated ? not(code) : resultAs(w, code, signed, type);
}

/**
 * NaN equals nothing, itself included. Some drivers read WGSL's `!=` as false for it, and some drop the test `x != x`,
 * which is the only one that WebGL 1 has.
 */
function floatEquality(w: WgslWriter, { op, type, args }: Instruction, a: Expression, b: Expression): Expression {
  const asksEqual = op === Op.FOrdEqual;
  if (w.body === undefined || a.size !== b.size || print(a) !== print(b)) {
    return asksEqual ? binary(a, "==", b) : not(binary(a, "==", b));
  }
  const isNan = callHelper(w, "is_nan", vectorName("f32", widthOf(type)), [widened(args[0], a)]);
  return asksEqual ? not(isNan) : isNan;
}

/** An override cannot call a function. */
function flooredRemainder(w: WgslWriter, a: Expression, b: Expression, type: string): Expression {
  if (w.body !== undefined) return callHelper(w, "floored_remainder", type, [a, b]);
  return binary(binary(binary(a, "%", b), "+", b), "%", b);
}

function otherCode(w: WgslWriter, each: Instruction): Expression {
  const { op, type, args } = each;
  const own = (): Expression[] => operandsOf(w, args, isSigned(scalarOf(args[0].type)));
  if (isDerivative(each)) {
    const code = derivative(w, call(DERIVATIVES.split(" ")[op - Op.DPdx], [widened(args[0], own()[0])]));
    return bitsIn(scalarOf(type)) === 32 ? code : call(w.typeName(type), [code]);
  }
  switch (op) {
    case Op.Select:
      if (type.op > Op.TypeVector) return selectedByBranch(w, each);
      return call("select", [use(w, args[2]), use(w, args[1]), use(w, args[0])]);
    case Op.LogicalNot:
      return not(use(w, args[0]));
    case Op.ConvertSToF:
    case Op.ConvertUToF:
    case Op.ConvertFToS:
    case Op.ConvertFToU:
    case Op.FConvert:
    case Op.SConvert:
    case Op.UConvert: {
      const operands = operandsOf(w, args, op === Op.ConvertSToF);
      if (op !== Op.ConvertFToS) return call(w.typeName(type), operands);
      return resultAs(w, call(vectorName("i32", widthOf(type)), operands), true, type);
    }
    case Op.Bitcast: {
      const areIntegers = scalarOf(type).op === Op.TypeInt && scalarOf(args[0].type).op === Op.TypeInt;
      return call(areIntegers ? w.typeName(type) : `bitcast<${w.typeName(type)}>`, own());
    }
    case Op.FMod:
      return callHelper(w, "modulo", w.typeName(type), own());
    case Op.IsNan:
    case Op.IsInf:
      return callHelper(w, op === Op.IsNan ? "is_nan" : "is_inf", vectorName("f32", widthOf(type)), [
        widened(args[0], use(w, args[0])),
      ]);
    case Op.OuterProduct: {
      const [column, row] = own();
      return outerProduct(w, type, column, row);
    }
    case Op.IAddCarry:
    case Op.ISubBorrow:
    case Op.UMulExtended:
    case Op.SMulExtended:
      return wideArithmetic(
        w,
        each,
        (half, x, y) => callHelper(w, "high_product", w.typeName(half), [x, y]),
        (_, x, y) => binary(x, "<", y),
      );
    case Op.ArrayLength: {
      const { code } = partOf(w, placeOf(w, args[0]), each.literals[0]);
      return resultAs(w, call("arrayLength", [unary("&", code)]), false, type);
    }
    default:
      return w.lacks(op);
  }
}

/** To 32-bit floats. */
function widened({ type }: Instruction, code: Expression): Expression {
  return bitsIn(scalarOf(type)) === 32 ? code : call(vectorName("f32", widthOf(type)), [code]);
}
