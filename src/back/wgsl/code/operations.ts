// Finds the expression for an instruction, and has the operators and the functions of SPIR-V's core.

import { std450Of, textOf } from "../../../middle/ir/annotations.ts";
import type { Instruction } from "../../../middle/ir/module.ts";
import { bitsIn, isScalar, isSigned, scalarOf } from "../../../middle/ir/types.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { numbersOf } from "../declare/constants.ts";
import { typeName, vectorName, widthOf } from "../declare/types.ts";
import { lacking } from "../lacking.ts";
import { isAtomic, isSubgroupOperation } from "../prepare/survey.ts";
import { SHORT_CIRCUIT } from "../prepare/tidy.ts";
import { atom, binary, type Code, call, not, range, swizzle, unary } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { atomicCode } from "./barriers.ts";
import { compositeCode } from "./composites.ts";
import { callCode } from "./functions.ts";
import { callHelper, wideArithmetic } from "./helpers.ts";
import { load, partOf, placeOf, Region } from "./places.ts";
import { standardCode } from "./standard.ts";
import { subgroupCode } from "./subgroups.ts";
import { imageCode, noteDerivative } from "./textures.ts";
import { atRunTime, repeatable, resultAs, use, useAs } from "./values.ts";

/**
 * An operator or a function's name. It may start with `s:` or `u:` for the signedness that its operands must have, and
 * without that they take the result's. `!:` negates the result.
 */
const RULES: Readonly<Partial<Record<Op, string>>> = {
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
export function evaluate(w: Writer, each: Instruction): Code {
  const { op, type, args } = each;
  if (op === Op.Load) {
    const code = load(w, args[0]);
    return w.survey.uniformLoads.has(each) ? atom(`workgroupUniformLoad(&${code.text})`) : code;
  }
  // This refuses what WGSL has no type for.
  if (type.op >= Op.TypeBool && type.op <= Op.TypeMatrix) typeName(w, type);
  const rule = RULES[op];
  if (rule !== undefined) return ruleCode(w, each, rule);
  if (
    (op >= Op.VectorExtractDynamic && op <= Op.CopyObject) ||
    op === Op.CopyLogical ||
    op === Op.Select ||
    op === Op.Undef
  )
    return compositeCode(w, each);
  if (op >= Op.ImageSampleImplicitLod && op <= Op.ImageQuerySamples) return imageCode(w, each);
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
  w: Writer,
  args: readonly Instruction[],
  signed: boolean,
  unsignedFrom = args.length,
): Code[] {
  const operands = args.map((operand, i) => useAs(w, operand, signed && i < unsignedFrom));
  if (w.isConstant) operands[0] = atRunTime(w, operands[0]);
  return operands;
}

/** WGSL checks some operands even if they alone are constant. This makes the last one wait, unless they pass. */
export function guard(
  w: Writer,
  args: readonly Instruction[],
  operands: Code[],
  count: number,
  passes: (...numbers: number[]) => boolean,
): void {
  const checked = args.slice(-count);
  if (!checked.every((operand) => use(w, operand).isConstant)) return;
  const numbers = checked.map((operand) => numbersOf(operand) ?? [Number.NaN]);
  if (range(4).every((i) => passes(...numbers.map((list) => list[i] ?? list[0])))) return;
  operands[operands.length - 1] = atRunTime(w, operands[operands.length - 1]);
}

function ruleCode(w: Writer, each: Instruction, rule: string): Code {
  const { op, type, args } = each;
  const prefix = rule[1] === ":" ? rule[0] : "";
  const name = prefix ? rule.slice(2) : rule;
  const governing = scalarOf(scalarOf(type).op === Op.TypeBool ? args[0].type : type);
  const signed = prefix === "s" || (prefix !== "u" && isSigned(governing));
  const isShift = op >= Op.ShiftRightLogical && op <= Op.ShiftLeftLogical;
  const isField = op >= Op.BitFieldInsert && op <= Op.BitFieldUExtract;
  const operands = operandsOf(w, args, signed, args.length - (isShift ? 1 : isField ? 2 : 0));
  if (isShift) guard(w, args, operands, 1, (amount) => amount >= 0 && amount < 32);
  else if (isField) guard(w, args, operands, 2, (offset, count) => offset >= 0 && count >= 0 && offset + count <= 32);
  else if (governing.op === Op.TypeInt && (name === "/" || name === "%"))
    guard(w, args, operands, 1, (divisor) => Math.abs(divisor) > 0);

  const [first, second] = operands;
  let code: Code;
  if (op === Op.SMod) code = flooredRemainder(w, first, second, vectorName("i32", widthOf(type)));
  else if (name[0] >= "a" && name[0] <= "z") code = call(name, operands);
  else if (second === undefined) code = unary(name, first);
  else code = binary(first, (name === "&&" || name === "||") && takesBothSides(w, each) ? name[0] : name, second);
  return prefix === "!" ? not(code) : resultAs(w, code, signed, type);
}

/** `&&` and `||` are for scalars, and skipping a derivative that the source always takes would spoil its neighbours'. */
function takesBothSides(w: Writer, { type, args, literals }: Instruction): boolean {
  return !isScalar(type) || (literals !== SHORT_CIRCUIT && (use(w, args[1]).reads & Region.Neighbours) !== 0);
}

/** An override cannot call a function. */
function flooredRemainder(w: Writer, a: Code, b: Code, type: string): Code {
  if (w.body !== undefined) return callHelper(w, "floored_remainder", type, [a, b]);
  return binary(binary(binary(a, "%", b), "+", b), "%", b);
}

function otherCode(w: Writer, each: Instruction): Code {
  const { op, type, args } = each;
  const own = (): Code[] => operandsOf(w, args, isSigned(scalarOf(args[0].type)));
  if (op >= Op.DPdx && op <= Op.FwidthCoarse) {
    noteDerivative(w);
    const code = call(DERIVATIVES.split(" ")[op - Op.DPdx], [widened(args[0], own()[0])]);
    return bitsIn(scalarOf(type)) === 32 ? code : call(typeName(w, type), [code]);
  }
  switch (op) {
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
      if (op !== Op.ConvertFToS) return call(typeName(w, type), operands);
      return resultAs(w, call(vectorName("i32", widthOf(type)), operands), true, type);
    }
    case Op.Bitcast: {
      const areIntegers = scalarOf(type).op === Op.TypeInt && scalarOf(args[0].type).op === Op.TypeInt;
      return call(areIntegers ? typeName(w, type) : `bitcast<${typeName(w, type)}>`, own());
    }
    case Op.FMod:
      return callHelper(w, "modulo", typeName(w, type), own());
    case Op.IsNan:
    case Op.IsInf:
      return callHelper(w, op === Op.IsNan ? "is_nan" : "is_inf", vectorName("f32", widthOf(type)), [
        widened(args[0], use(w, args[0])),
      ]);
    case Op.OuterProduct: {
      const [column, row] = own().map((operand) => repeatable(w, operand));
      return call(
        typeName(w, type),
        range(widthOf(type)).map((i) => binary(column, "*", swizzle(row, [i]))),
      );
    }
    case Op.IAddCarry:
    case Op.ISubBorrow:
    case Op.UMulExtended:
    case Op.SMulExtended:
      return wideArithmetic(w, each);
    case Op.ArrayLength:
      w.isConstant = false;
      return resultAs(w, atom(`arrayLength(&${partOf(placeOf(w, args[0]), each.literals[0]).text})`), false, type);
    default:
      return lacking(w, op);
  }
}

/** To 32-bit floats. */
function widened({ type }: Instruction, code: Code): Code {
  return bitsIn(scalarOf(type)) === 32 ? code : call(vectorName("f32", widthOf(type)), [code]);
}
