// Literals, tables and, for specialization constants, overrides.

import { decorationValue, nameOf } from "../../../middle/ir/annotations.ts";
import { type Instruction, instruction, type Type } from "../../../middle/ir/module.ts";
import { bitsIn, floatOf, integerOf, isScalar, isSigned } from "../../../middle/ir/types.ts";
import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { evaluate } from "../code/operations.ts";
import { use } from "../code/values.ts";
import { lacking } from "../lacking.ts";
import { atom, type Code, call, Rank } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { typeName } from "./types.ts";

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

function numberIn(constant: Instruction): number {
  const plain = constant.op === Op.Constant ? constant : { ...constant, op: Op.Constant };
  return integerOf(plain) ?? floatOf(plain) ?? halfOf(constant.literals[0]);
}

function halfOf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size =
    exponent === 31
      ? fraction
        ? Number.NaN
        : Infinity
      : (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}

export function integerLiteral(value: number, signed: boolean): Code {
  if (!signed) return atom(`${value >>> 0}u`);
  return (value | 0) === -(2 ** 31)
    ? atom("i32(-2147483648)")
    : atom(`${value | 0}`, (value | 0) < 0 ? Rank.Unary : Rank.Primary);
}

function literal(w: Writer, type: Type, value: number): Code {
  const name = typeName(w, type);
  if (type.op === Op.TypeInt) return integerLiteral(value, isSigned(type));
  if (!Number.isFinite(value)) {
    // WGSL refuses these in a constant expression, and a call is none.
    if (w.body === undefined) w.refuse("WGSL has no infinity or NaN outside a function");
    w.isConstant = false;
    const helper = w.share("fn", "float_from_bits", "(bits: u32) -> f32 {\n  return bitcast<f32>(bits);\n}");
    const float = atom(`${helper}(${value > 0 ? "0x7f800000u" : value < 0 ? "0xff800000u" : "0x7fc00000u"})`);
    return name === "f32" ? float : call(name, [float]);
  }
  const text = `${Object.is(value, -0) ? "-" : ""}${shortest(value)}`;
  const suffix = bitsIn(type) === 16 ? "h" : "";
  return atom((/[.e]/.test(text) ? text : `${text}.0`) + suffix, text[0] === "-" ? Rank.Unary : Rank.Primary);
}

/** The number with the fewest digits that rounds to this float, and is not past the largest. */
function shortest(value: number): number {
  if (Number.isInteger(value) && Math.abs(value) < 1e7) return value;
  for (let digits = 6; digits < 10; digits++) {
    const near = Number(value.toPrecision(digits));
    if (Math.fround(near) === value && Math.abs(near) < 3.402823e38) return near;
  }
  return value;
}

/** The code for a constant, which may declare it. */
export function constantCode(w: Writer, constant: Instruction): Code {
  const { op, type, args, literals } = constant;
  switch (op) {
    case Op.ConstantTrue:
    case Op.ConstantFalse:
      return atom(`${op === Op.ConstantTrue}`);
    case Op.Constant:
      return literal(w, type, numberIn(constant));
    case Op.ConstantNull:
    case Op.Undef:
      if (!isScalar(type)) return call(typeName(w, type), []);
      return type.op === Op.TypeBool ? atom("false") : literal(w, type, 0);
    case Op.ConstantComposite:
    case Op.SpecConstantComposite: {
      if (type.op !== Op.TypeVector && isZero(constant)) return call(typeName(w, type), []);
      const isSplat = type.op === Op.TypeVector && args.every((part) => part === args[0]);
      const code = call(
        typeName(w, type),
        (isSplat ? [args[0]] : args).map((part) => use(w, part)),
      );
      if (type.op !== Op.TypeArray || op !== Op.ConstantComposite || !w.isConstant) return code;
      return declare(w, "const", nameOf(constant) || "table", ` = ${code.text}`);
    }
    case Op.SpecConstantTrue:
    case Op.SpecConstantFalse:
      return override(w, constant, () => atom(`${op === Op.SpecConstantTrue}`));
    case Op.SpecConstant:
      return override(w, constant, () => literal(w, type, numberIn(constant)));
    case Op.SpecConstantOp: {
      const compute = (): Code => evaluate(w, instruction(literals[0], 0, type, args, literals.slice(1)));
      return isScalar(type) ? override(w, constant, compute) : outsideFunctions(w, compute);
    }
    default:
      return lacking(w, op);
  }
}

function override(w: Writer, constant: Instruction, initial: () => Code): Code {
  const id = decorationValue(constant, Decoration.SpecId);
  if (id !== undefined && id > 0xffff) w.refuse("in WGSL the id of a specialization constant is at most 65535");
  const rest = `: ${typeName(w, constant.type)} = ${outsideFunctions(w, initial).text}`;
  if (id === undefined) return declare(w, "override", nameOf(constant) || "derived", rest);
  const keyword = `@id(${id}) override`;
  // SPIR-V lets constants share an id, as `local_size_x_id` and a `constant_id` do.
  const first = w.module.globals.find((each) => decorationValue(each, Decoration.SpecId) === id) ?? constant;
  if (first !== constant) return call(typeName(w, constant.type), [use(w, first)]);
  return declare(w, keyword, nameOf(constant) || `constant${id}`, rest);
}

export function outsideFunctions<Result>(w: Writer, write: () => Result): Result {
  const { body } = w;
  w.body = undefined;
  const result = write();
  w.body = body;
  return result;
}

function declare(w: Writer, keyword: string, written: string, rest: string): Code {
  const name = w.names.claim(written);
  w.globals.push(`${keyword} ${name}${rest};\n`);
  return atom(name);
}
