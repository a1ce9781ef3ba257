// Literals, tables and specialization constants.

import { decorationValue, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, instruction, type Type } from "../../middle/ir/module.ts";
import { bitsIn, isScalar, isSigned } from "../../middle/ir/types.ts";
import { Decoration, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { floatText, numberIn, workgroupSizeOf } from "../structure/constants.ts";
import { print } from "../structure/print.ts";
import { binary, type Expression, literal } from "../structure/tree.ts";
import { use } from "../structure/values.ts";
import type { Translated } from "./result.ts";
import type { CWriter } from "./writer.ts";

export function numberLiteral(w: CWriter, type: Type, value: number | bigint): Expression {
  const suffix = w.suffixOf(type);
  if (suffix === undefined) return w.convert(type, literal(`${value}`));
  if (type.op === Op.TypeInt) {
    // The lowest number has no positive twin, of which a minus sign could make it.
    const isLowest = value < 0 && BigInt(value) === -(1n << BigInt(bitsIn(type) - 1));
    if (!isLowest) return literal(`${value}${suffix}`);
    return binary(literal(`${BigInt(value) + 1n}${suffix}`), "-", literal(`1${suffix}`));
  }
  if (Number.isFinite(value)) return literal(floatText(Number(value), bitsIn(type)) + suffix);
  const bits = literal(value > 0 ? "0x7f800000u" : value < 0 ? "0xff800000u" : "0x7fc00000u");
  const float = w.reinterpret(w.float(), w.uint(), bits);
  return bitsIn(type) === 32 ? float : w.convert(type, float);
}

function scalarCode(w: CWriter, constant: Instruction): Expression {
  const { op, type, literals } = constant;
  w.typeName(type);
  if (type.op === Op.TypeBool) return literal(`${op === Op.ConstantTrue || op === Op.SpecConstantTrue}`);
  if (literals.length === 0) return numberLiteral(w, type, 0);
  if (type.op !== Op.TypeInt || literals.length === 1) return numberLiteral(w, type, numberIn(constant));
  const bits = (BigInt(literals[1]) << 32n) | BigInt(literals[0]);
  return numberLiteral(w, type, isSigned(type) ? BigInt.asIntN(64, bits) : bits);
}

/** The expression for a constant, which may declare it. */
export function constantCode(w: CWriter, constant: Instruction): Expression {
  const { op, type, args, literals } = constant;
  if (op === Op.SpecConstantOp) {
    const value = w.outsideFunctions(() => w.evaluate(instruction(literals[0], 0, type, args, literals.slice(1))));
    return w.declareConstant(nameOf(constant) || "derived", type, value);
  }
  if (op !== Op.Undef && (op < Op.ConstantTrue || op > Op.SpecConstantComposite)) w.lacks(op);
  if (isScalar(type)) return op < Op.SpecConstantTrue ? scalarCode(w, constant) : specialized(w, constant);
  w.typeName(type);
  const isNull = op === Op.ConstantNull || op === Op.Undef;
  if (type.op === Op.TypeVector) {
    if (isNull) return w.splat(type, numberOrFalse(w, type.args[0]));
    if (args.every((part) => part === args[0])) return w.splat(type, use(w, args[0]));
  } else if (isNull) return w.zero(type);
  const value = w.outsideFunctions(() => spelledOut(w, constant));
  return w.namesConstants(type) ? w.declareConstant(nameOf(constant) || "table", type, value) : value;
}

function numberOrFalse(w: CWriter, scalar: Type): Expression {
  return scalar.op === Op.TypeBool ? literal("false") : numberLiteral(w, scalar, 0);
}

/** With no name for any array or struct within it. */
function spelledOut(w: CWriter, { type, args }: Instruction): Expression {
  const isNested = (part: Instruction): boolean => part.op === Op.ConstantComposite && part.type.op > Op.TypeMatrix;
  const parts = args.map((part) => (isNested(part) ? spelledOut(w, part) : use(w, part)));
  return type.op > Op.TypeMatrix ? w.initializer(type, parts) : w.construct(type, parts);
}

function specialized(w: CWriter, constant: Instruction): Expression {
  const id = decorationValue(constant, Decoration.SpecId);
  if (id === undefined) return scalarCode(w, constant);
  // SPIR-V lets constants share an id, as `local_size_x_id` and a `constant_id` do.
  const first = w.module.globals.find((each) => decorationValue(each, Decoration.SpecId) === id) ?? constant;
  if (first !== constant) return w.convert(constant.type, use(w, first));
  return w.declareSpecialized(constant, id, scalarCode(w, constant));
}

/** The size of the workgroup with the default of each specialization constant. One that is computed counts as 0. */
export function defaultWorkgroupSize(w: CWriter): Translated["workgroupSize"] {
  if (w.entry.model !== ExecutionModel.GLCompute) return undefined;
  const sizes = workgroupSizeOf(w.stage) ?? w.refuse("the compute shader has no workgroup size");
  const [x, y, z] = sizes.map(defaultOf);
  return [x, y, z];
}

const SIZE_OPERATIONS: Readonly<Partial<Record<Op, (a: number, b: number) => number>>> = {
  [Op.IAdd]: (a, b) => a + b,
  [Op.ISub]: (a, b) => a - b,
  [Op.IMul]: (a, b) => a * b,
  [Op.UDiv]: (a, b) => Math.trunc(a / b),
  [Op.SDiv]: (a, b) => Math.trunc(a / b),
};

function defaultOf(size: Instruction): number {
  if (size.op !== Op.SpecConstantOp) return numberIn(size);
  return SIZE_OPERATIONS[size.literals[0] as Op]?.(defaultOf(size.args[0]), defaultOf(size.args[1])) ?? 0;
}

/** A size of the workgroup, as a literal or as the macro that sets it. */
export function workgroupSizeText(w: CWriter, size: Instruction): string {
  const id = decorationValue(size, Decoration.SpecId);
  if (id !== undefined) return w.macroFor(size, id, scalarCode(w, size));
  return size.op === Op.SpecConstantOp ? print(use(w, size)) : `${numberIn(size)}`;
}
