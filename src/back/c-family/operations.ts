// The expression for an instruction, wherever the three languages agree on it or differ only in a function's name.
//
// A function's rule is that of an operator, with two more forms. `=name` is a helper. A last `:s` or `:u` says that the
// function gives 32-bit integers of that signedness, whatever it is given.

import { std450Of, textOf } from "../../middle/ir/annotations.ts";
import { type Instruction, NONE, type Type } from "../../middle/ir/module.ts";
import {
  bitsIn,
  isPointer,
  isScalar,
  isSigned,
  partCount,
  pointeeOf,
  scalarOf,
  widthOf,
} from "../../middle/ir/types.ts";
import { ExecutionModel, Op, Std450 } from "../../spirv/generated/enums.ts";
import { compositeCode, dropSplat, isCompositeOperation, selectedByBranch } from "../structure/composites.ts";
import { isZero, numbersOf } from "../structure/constants.ts";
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
  wideArithmetic,
} from "../structure/operators.ts";
import { load, store } from "../structure/places.ts";
import { hasOutput } from "../structure/survey.ts";
import {
  binary,
  call,
  conditional,
  type Expression,
  indexed,
  literal,
  not,
  Region,
  range,
  swizzle,
  unary,
  varying,
} from "../structure/tree.ts";
import { atRunTime, bind, repeatable, resultAs, scratch, use, useAs, withSign } from "../structure/values.ts";
import { numberLiteral } from "./constants.ts";
import { callCode } from "./functions.ts";
import { byComponent, callHelper } from "./helpers.ts";
import type { CWriter } from "./writer.ts";

/** Indexed by `Std450`: GLSL's names. */
const STANDARD = `- round roundEven trunc abs s:abs sign s:sign floor ceil fract radians degrees sin cos tan asin acos atan
sinh cosh tanh asinh acosh atanh atan pow exp log exp2 log2 sqrt inversesqrt determinant inverse modf modf min u:min s:min
max u:max s:max clamp u:clamp s:clamp mix - step smoothstep fma frexp frexp s:ldexp packSnorm4x8:u packUnorm4x8:u
packSnorm2x16:u packUnorm2x16:u packHalf2x16:u u:packDouble2x32 u:unpackSnorm2x16 u:unpackUnorm2x16 u:unpackHalf2x16
u:unpackSnorm4x8 u:unpackUnorm4x8 unpackDouble2x32:u length distance cross normalize faceforward reflect refract findLSB:s
s:findMSB:s u:findMSB:s - - - min max clamp`;

let standardRules: string[] | undefined;

export function standardRule(which: Std450): string | undefined {
  standardRules ??= STANDARD.split(/\s/);
  return standardRules[which] === "-" ? undefined : standardRules[which];
}

/** What HLSL and Metal write for the geometry of scalars. */
export const SCALAR_GEOMETRY: Readonly<Partial<Record<Std450, string>>> = {
  [Std450.Length]: "abs",
  [Std450.Distance]: "=scalar_distance",
  [Std450.Normalize]: "sign:s",
  [Std450.FaceForward]: "=scalar_faceforward",
  [Std450.Reflect]: "=scalar_reflect",
  [Std450.Refract]: "=scalar_refract",
};

/** It may add statements that have to come first. */
export function evaluateCommon(w: CWriter, each: Instruction): Expression {
  const { op, type, args } = each;
  if (op === Op.Load) return load(w, args[0]);
  if (isCompositeOperation(each)) return compositeCode(w, each);
  // This refuses what the target has no type for.
  if (type.op >= Op.TypeBool && type.op <= Op.TypeMatrix) w.typeName(type);
  if (op === Op.ExtInst) return standardCode(w, each);
  const rule = w.ruleFor(each, undefined);
  if (rule !== undefined) {
    const value = callByRule(w, each, rule, args, type);
    return isDerivative(each) ? derivative(w, value) : value;
  }
  const operator = OPERATORS[op];
  if (operator !== undefined) return operatorCode(w, each, parseRule(operator));
  switch (op) {
    case Op.FunctionCall:
      return callCode(w, each);
    case Op.LogicalNot:
      return not(use(w, args[0]));
    case Op.Select:
      return selected(w, each);
    case Op.ConvertSToF:
    case Op.ConvertUToF:
    case Op.ConvertFToU:
    case Op.FConvert:
    case Op.SConvert:
    case Op.UConvert:
      return w.convert(type, converted(w, each, op === Op.ConvertSToF || op === Op.SConvert));
    case Op.ConvertFToS:
      return resultAs(w, w.convert(withSign(w, type, true), converted(w, each, true)), true, type);
    case Op.Bitcast:
      return bitcast(w, type, args[0].type, use(w, args[0]));
    case Op.OuterProduct:
      return outerProduct(w, type, use(w, args[0]), use(w, args[1]));
    case Op.IAddCarry:
    case Op.ISubBorrow:
    case Op.UMulExtended:
    case Op.SMulExtended:
      return wideArithmetic(
        w,
        each,
        (half, x, y) => callHelper(w, "high_product", half, [half, half], [x, y]),
        (half, x, y) => w.compare(half, x, "<", y),
      );
    default:
      return op >= Op.SDot && op <= Op.SUDot ? integerDot(w, each) : w.lacks(op);
  }
}

/** The operand of a conversion. A compiler may fold a float's literal as a double, whose shortest digits differ. */
function converted(w: CWriter, { op, args: [operand] }: Instruction, signed: boolean): Expression {
  const value = useAs(w, operand, signed);
  const isExact = op === Op.ConvertFToS || op === Op.ConvertFToU || op === Op.FConvert;
  return isExact && value.isConstant ? atRunTime(w, value, operand.type) : value;
}

/** Marks an expression that takes a derivative. */
export function derivative(w: CWriter, value: Expression): Expression {
  if (w.entry.model !== ExecutionModel.Fragment) w.needsQuads();
  return varying(value, Region.Neighbours);
}

function operatorCode(w: CWriter, each: Instruction, rule: Rule): Expression {
  const { op, type, args } = each;
  const { name } = rule;
  const signed = isDoneSigned(each, rule);
  const operands = args.map((operand) => useAs(w, operand, signed));
  const scalar = scalarOf(type);
  if (operands.length === 1) return narrowed(w, unary(name, operands[0]), signed, type);
  if (isShift(each) && bitsIn(scalarOf(args[1].type)) !== bitsIn(scalar))
    operands[1] = w.convert(withSign(w, type, signed), use(w, args[1]));
  if (op === Op.LogicalAnd || op === Op.LogicalOr) {
    // An operand that is named is computed, whatever the other is.
    if (mustTakeBothSides(w, each)) operands[1] = bind(w, operands[1], type);
    return byComponent(w, type, [type, type], operands, ([left, right]) => binary(left, name, right));
  }
  if (scalar.op === Op.TypeBool) {
    const isNegated = rule.isNegated && type.op === Op.TypeVector;
    const value = w.compare(args[0].type, operands[0], name, operands[1]);
    return isNegated
      ? w.compare(type, value, "==", w.splat(type, literal("false")))
      : rule.isNegated
        ? not(value)
        : value;
  }
  if (op <= Op.UMod && bitsIn(scalar) === 32) dropSplat(operands);
  // Compilers refuse to divide by a constant zero, where SPIR-V only minds if the code runs.
  const dividesByZero = (name === "/" || name === "%") && scalar.op === Op.TypeInt && numbersOf(args[1])?.includes(0);
  if (dividesByZero) operands[1] = atRunTime(w, useAs(w, args[1], signed), withSign(w, type, signed));
  return narrowed(w, binary(operands[0], name, operands[1]), signed, type);
}

/** C++ computes with narrow integers as `int`. */
function narrowed(w: CWriter, value: Expression, signed: boolean, type: Type): Expression {
  const isPromoted = w.promotesIntegers && type.op === Op.TypeInt && bitsIn(type) < 32;
  return isPromoted ? w.convert(type, value) : resultAs(w, value, signed, type);
}

/** Calls the function that a rule names, for a result of that type. */
export function callByRule(
  w: CWriter,
  each: Instruction,
  text: string,
  args: readonly Instruction[],
  type: Type,
): Expression {
  const gives = text[text.length - 2] === ":" ? text[text.length - 1] : "";
  const { name, isSigned: wanted } = parseRule(gives ? text.slice(0, -2) : text);
  const governing = scalarOf(gives || scalarOf(type).op !== Op.TypeInt ? args[0].type : type);
  const signed = wanted ?? isSigned(governing);
  const counts = isBitField(each) ? args.length - 2 : args.length;
  const types = args.map(({ type: given }, i) => {
    if (i >= counts) return name[0] === "=" || w.promotesIntegers ? w.uint() : w.int();
    return scalarOf(given).op === Op.TypeInt ? withSign(w, given, signed) : given;
  });
  const operands = args.map((operand, i) => useAs(w, operand, isSigned(scalarOf(types[i]))));
  const isInteger = scalarOf(type).op === Op.TypeInt;
  const given = gives
    ? gives === "s"
      ? w.int(widthOf(type))
      : w.uint(widthOf(type))
    : isInteger
      ? withSign(w, type, signed)
      : type;
  const value = name[0] === "=" ? callHelper(w, name.slice(1), given, types, operands) : call(name, operands);
  return given === type ? value : w.convert(type, value);
}

function standardCode(w: CWriter, each: Instruction): Expression {
  const which = std450Of(each) ?? w.omits(`counterpart of the instructions of '${textOf(each.args[0])}'`);
  const { type } = each;
  const args = each.args.slice(1);
  const rule = w.ruleFor(each, which);
  if (rule === undefined)
    return which >= Std450.InterpolateAtCentroid
      ? w.omits("way to interpolate an input at another place")
      : w.lacks("64-bit floats");
  if (which === Std450.MatrixInverse && rule[0] === "=")
    return callHelper(w, `inverse${widthOf(type)}`, type, [type], [use(w, args[0])]);
  const hasTwoResults = which === Std450.ModfStruct || which === Std450.FrexpStruct || hasOutput(each);
  return hasTwoResults ? twoResults(w, each, rule) : callByRule(w, each, rule, args, type);
}

/** The second result is a member of the first, or goes through a pointer. */
function twoResults(w: CWriter, each: Instruction, rule: string): Expression {
  const [, value, pointer] = each.args;
  const secondType = pointer ? pointeeOf(pointer.type) : each.type.args[1];
  const isInteger = scalarOf(secondType).op === Op.TypeInt;
  const heldType = isInteger ? w.int(widthOf(secondType)) : secondType;
  const held = scratch(w, heldType);
  const operands = [use(w, value), held];
  const called =
    rule[0] === "=" ? callHelper(w, rule.slice(1), value.type, [value.type, heldType], operands) : call(rule, operands);
  const first = bind(w, called, value.type);
  const second = heldType === secondType ? held : w.convert(secondType, held);
  if (pointer === undefined) return w.construct(each.type, [first, second]);
  store(w, pointer, second);
  return first;
}

function selected(w: CWriter, each: Instruction): Expression {
  const { type, args } = each;
  if (type.op > Op.TypeVector) return selectedByBranch(w, each);
  if (isBooleanAsNumber(each)) return w.convert(type, use(w, args[0]));
  // Only one side of `?:` is computed, and a derivative must be taken by the whole quad.
  const operands = args.map((operand, i) => {
    const value = use(w, operand);
    return i > 0 && value.reads & Region.Neighbours ? bind(w, value, type) : value;
  });
  const choose = ([condition, whenTrue, whenFalse]: Expression[]): Expression =>
    conditional(condition, whenTrue, whenFalse);
  return isScalar(args[0].type) ? choose(operands) : byComponent(w, type, [args[0].type, type, type], operands, choose);
}

/** Whether it chooses between 1 and 0, as a conversion does. */
export function isBooleanAsNumber({ type, args: [condition, whenTrue, whenFalse] }: Instruction): boolean {
  if (widthOf(condition.type) !== widthOf(type) || scalarOf(type).op === Op.TypeBool) return false;
  const isWide = scalarOf(type).op === Op.TypeInt && bitsIn(scalarOf(type)) === 64;
  return !isWide && isZero(whenFalse) && numbersOf(whenTrue)?.every((number) => number === 1) === true;
}

/** The same bits as another scalar or vector. */
export function bitcast(w: CWriter, to: Type, from: Type, value: Expression): Expression {
  if (isPointer(to) || isPointer(from)) w.typeName(isPointer(to) ? to : from);
  if (to === from) return value;
  if (widthOf(to) === widthOf(from)) {
    const areIntegers = scalarOf(to).op === Op.TypeInt && scalarOf(from).op === Op.TypeInt;
    if (!areIntegers) return w.reinterpret(to, from, value);
    const isPlainNumber = to.op === Op.TypeInt && isSigned(from) && /^\d+$/.test(value.text);
    return isPlainNumber ? numberLiteral(w, to, BigInt(value.text)) : w.convert(to, value);
  }
  const [toBits, fromBits] = [withSign(w, to, false), withSign(w, from, false)];
  const [wide, narrow] = widthOf(to) < widthOf(from) ? [to, from] : [from, to];
  if (wide.op === Op.TypeFloat && bitsIn(wide) === 64 && widthOf(narrow) === 2) {
    // A double needs no 64-bit integers for this.
    const rule =
      w.ruleFor(NONE, wide === to ? Std450.PackDouble2x32 : Std450.UnpackDouble2x32) ?? w.lacks("64-bit floats");
    const name = rule.replace(/^u:|:u$/, "");
    const [given, operand] = wide === to ? [fromBits, bitcast(w, fromBits, from, value)] : [from, value];
    const made = name[0] === "=" ? callHelper(w, name.slice(1), to, [given], [operand]) : call(name, [operand]);
    return wide === to ? made : bitcast(w, to, toBits, made);
  }
  const words = repeatable(w, bitcast(w, fromBits, from, value), fromBits);
  return bitcast(w, to, toBits, regrouped(w, toBits, fromBits, words));
}

/** Joins narrow unsigned integers into wide ones, or splits wide ones, the lowest bits first. */
function regrouped(w: CWriter, to: Type, from: Type, value: Expression): Expression {
  const [scalar, given] = [scalarOf(to), scalarOf(from)];
  const partAt = (i: number): Expression => (isScalar(from) ? value : swizzle(value, [i]));
  const shifted = (part: Expression, operator: string, type: Type, bits: number): Expression =>
    bits === 0 ? part : binary(part, operator, numberLiteral(w, type, bits));
  const parts = range(widthOf(to)).map((i) => {
    const start = i * bitsIn(scalar);
    const first = Math.floor(start / bitsIn(given));
    if (bitsIn(scalar) < bitsIn(given))
      return w.convert(scalar, shifted(partAt(first), ">>", given, start % bitsIn(given)));
    return range(bitsIn(scalar) / bitsIn(given))
      .map((j) => shifted(w.convert(scalar, partAt(first + j)), "<<", scalar, j * bitsIn(given)))
      .reduce((low, high) => binary(low, "|", high));
  });
  return parts.length === 1 ? parts[0] : w.construct(to, parts);
}

/** A dot product of integer vectors, or of the four bytes of a word each. */
function integerDot(w: CWriter, { op, type, args }: Instruction): Expression {
  const [left, right] = args.map((operand, side) => {
    const signed = op === Op.SDot || (op === Op.SUDot && side === 0);
    const whole = repeatable(w, useAs(w, operand, signed), withSign(w, operand.type, signed));
    const byte = (i: number): Expression => binary(binary(whole, "<<", literal(24 - 8 * i)), ">>", literal(24));
    const parts = isScalar(operand.type)
      ? range(4).map(byte)
      : range(widthOf(operand.type)).map((i) => swizzle(whole, [i]));
    return parts.map((part) => w.convert(type, part));
  });
  return left.map((part, i) => binary(part, "*", right[i])).reduce((sum, product) => binary(sum, "+", product));
}

/** A matrix's transpose, from its components. */
export function transposed(w: CWriter, type: Type, from: Type, value: Expression): Expression {
  const held = repeatable(w, value, from);
  const column = (c: number): Expression => {
    const parts = range(partCount(from)).map((r) => swizzle(indexed(held, r), [c]));
    return w.construct(type.args[0], parts);
  };
  return w.construct(type, range(partCount(type)).map(column));
}
