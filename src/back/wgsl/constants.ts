// Literals, tables and, for specialization constants, overrides.

import { decorationValue, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, instruction, type Type } from "../../middle/ir/module.ts";
import { bitsIn, isScalar, isSigned } from "../../middle/ir/types.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { floatText, isZero, numberIn } from "../structure/constants.ts";
import { print } from "../structure/print.ts";
import { call, type Expression, literal, namedConstant } from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import { evaluate } from "./operations.ts";
import type { WgslWriter } from "./writer.ts";

const MAX_ID = 0xffff;

export function integerLiteral(value: number, signed: boolean): Expression {
  if (!signed) return literal(`${value >>> 0}u`);
  return (value | 0) === -(2 ** 31) ? call("i32", [literal(value | 0)]) : literal(value | 0);
}

function numberLiteral(w: WgslWriter, type: Type, value: number): Expression {
  const name = w.typeName(type);
  if (type.op === Op.TypeInt) return integerLiteral(value, isSigned(type));
  if (Number.isFinite(value)) return literal(floatText(value, bitsIn(type)) + (bitsIn(type) === 16 ? "h" : ""));
  // WGSL refuses these in a constant expression, and a call is none.
  if (w.body === undefined) w.refuse("WGSL has no infinity or NaN outside a function");
  const bits = literal(value > 0 ? "0x7f800000u" : value < 0 ? "0xff800000u" : "0x7fc00000u");
  const float = w.callShared("float_from_bits", "(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}", [bits]);
  return name === "f32" ? float : call(name, [float]);
}

/** The code for a constant, which may declare it. */
export function constantCode(w: WgslWriter, constant: Instruction): Expression {
  const { op, type, args, literals } = constant;
  switch (op) {
    case Op.ConstantTrue:
    case Op.ConstantFalse:
      return literal(`${op === Op.ConstantTrue}`);
    case Op.Constant:
      return numberLiteral(w, type, numberIn(constant));
    case Op.ConstantNull:
    case Op.Undef:
      if (!isScalar(type)) return call(w.typeName(type), []);
      return type.op === Op.TypeBool ? literal("false") : numberLiteral(w, type, 0);
    case Op.ConstantComposite:
    case Op.SpecConstantComposite: {
      if (type.op !== Op.TypeVector && isZero(constant)) return call(w.typeName(type), []);
      if (type.op === Op.TypeVector && args.every((part) => part === args[0])) return w.splat(type, use(w, args[0]));
      const code = w.construct(
        type,
        args.map((part) => use(w, part)),
      );
      if (type.op !== Op.TypeArray || op !== Op.ConstantComposite || !code.isConstant) return code;
      return declareConstant(w, "const", nameOf(constant) || "table", ` = ${print(code)}`);
    }
    case Op.SpecConstantTrue:
    case Op.SpecConstantFalse:
      return override(w, constant, () => literal(`${op === Op.SpecConstantTrue}`));
    case Op.SpecConstant:
      return override(w, constant, () => numberLiteral(w, type, numberIn(constant)));
    case Op.SpecConstantOp: {
      const compute = (): Expression => evaluate(w, instruction(literals[0], 0, type, args, literals.slice(1)));
      return isScalar(type) ? override(w, constant, compute) : w.outsideFunctions(compute);
    }
    default:
      return w.lacks(op);
  }
}

/** WebGPU refuses to set one that the module does not declare, so those that no code uses are declared too. */
export function declareIdleOverrides(w: WgslWriter): void {
  for (const each of w.module.globals) {
    const isSettable = each.op >= Op.SpecConstantTrue && each.op <= Op.SpecConstant;
    const id = isSettable ? decorationValue(each, Decoration.SpecId) : undefined;
    if (id === undefined || id > MAX_ID || w.overrides.includes(id)) continue;
    if (each.op !== Op.SpecConstant || (bitsIn(each.type) === 32 && Number.isFinite(numberIn(each)))) use(w, each);
  }
}

function override(w: WgslWriter, constant: Instruction, initial: () => Expression): Expression {
  const id = decorationValue(constant, Decoration.SpecId);
  if (id !== undefined && id > MAX_ID) w.refuse("in WGSL the id of a specialization constant is at most 65535");
  const rest = `: ${w.typeName(constant.type)} = ${print(w.outsideFunctions(initial))}`;
  if (id === undefined) return declareConstant(w, "override", nameOf(constant) || "derived", rest);
  const keyword = `@id(${id}) override`;
  // SPIR-V lets constants share an id, as `local_size_x_id` and a `constant_id` do.
  const first = w.module.globals.find((each) => decorationValue(each, Decoration.SpecId) === id) ?? constant;
  if (first !== constant) return call(w.typeName(constant.type), [use(w, first)]);
  w.overrides.push(id);
  return declareConstant(w, keyword, nameOf(constant) || `constant${id}`, rest);
}

function declareConstant(w: WgslWriter, keyword: string, written: string, rest: string): Expression {
  const name = w.names.claim(written);
  w.globals.push(`${keyword} ${name}${rest};\n`);
  return namedConstant(name);
}
