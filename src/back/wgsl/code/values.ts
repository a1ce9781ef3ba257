// Folds values into expressions. One that is used once, in its own block, is written where it is used, unless what it
// reads is changed first. Any other gets a `let` or, if it is used outside its scope, a `var` that opens the function.

import { nameOf } from "../../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../../middle/ir/module.ts";
import { isSigned, scalarOf } from "../../../middle/ir/types.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { constantCode, integerLiteral, numbersOf } from "../declare/constants.ts";
import { typeName, vectorName, widthOf } from "../declare/types.ts";
import { atom, type Code, call, isSimple } from "../syntax.ts";
import type { Writer } from "../writer.ts";

export interface Value extends Code {
  /** A bit for each group of variables that it reads; see `regionOf`. */
  readonly reads: number;
  /** Whether WGSL computes it before the shader runs, when it makes an error of an overflow or a division by zero. */
  readonly isConstant: boolean;
}

/** Longer expressions are hard to read, and the longest are past what WGSL's compilers take. */
const MAX_LENGTH = 160;

function makeValue({ text, rank, left, operator, right }: Code, reads: number, isConstant: boolean): Value {
  return { text, rank, left, operator, right, reads, isConstant };
}

export function setName(w: Writer, { id }: Instruction, name: string): void {
  w.values[id] = makeValue(atom(name), 0, false);
}

/** Takes a value as an operand of the instruction being written. */
export function use(w: Writer, operand: Instruction): Value {
  const value = w.values[operand.id] ?? firstUse(w, operand);
  w.reads |= value.reads;
  w.isConstant &&= value.isConstant;
  return value;
}

function firstUse(w: Writer, constant: Instruction): Value {
  const { isConstant } = w;
  w.isConstant = true;
  const value = makeValue(constantCode(w, constant), 0, w.isConstant);
  w.isConstant = isConstant;
  w.values[constant.id] = value;
  return value;
}

/** SPIR-V's integer operations take either signedness, and WGSL's only their own. */
export function useAs(w: Writer, operand: Instruction, signed: boolean): Code {
  const { type } = operand;
  if (scalarOf(type).op !== Op.TypeInt || isSigned(scalarOf(type)) === signed) return use(w, operand);
  typeName(w, type);
  const name = vectorName(signed ? "i32" : "u32", widthOf(type));
  const literals = numbersOf(operand)?.map((number) => integerLiteral(number, signed));
  if (literals !== undefined) return widthOf(type) === 1 ? literals[0] : call(name, literals);
  return call(name, [use(w, operand)]);
}

/** Gives the integer result of an operation that was done with that signedness the type that SPIR-V wants. */
export function resultAs(w: Writer, code: Code, signed: boolean, type: Type): Code {
  const scalar = scalarOf(type);
  return scalar.op !== Op.TypeInt || isSigned(scalar) === signed ? code : call(typeName(w, type), [code]);
}

/** Computes it now, as the shader runs. */
export function bind(w: Writer, code: Code): Code {
  const name = w.f.names.temporary();
  w.add(`let ${name} = ${code.text};`);
  w.isConstant = false;
  return atom(name);
}

/** The same, where there is a function to do it in. */
export function atRunTime(w: Writer, code: Code): Code {
  return w.body === undefined ? code : bind(w, code);
}

/** For code that is to be written more than once. */
export function repeatable(w: Writer, code: Code): Code {
  return isSimple(code) ? code : atRunTime(w, code);
}

export function nameFor(w: Writer, each: Instruction): string {
  const written = nameOf(each);
  return written ? w.f.names.claim(written) : w.f.names.temporary();
}

/** Declares a variable at the top of the function. */
export function hoist(w: Writer, each: Instruction, type: Type): string {
  const name = nameFor(w, each);
  w.f.hoisted.push(`var ${name}: ${typeName(w, type)};`);
  return name;
}

/** Makes `code`, with all that was used for it, the result of a pure instruction. */
export function define(w: Writer, each: Instruction, code: Code): void {
  const { f, survey } = w;
  const isLocal = survey.lastUse[each.id] <= survey.starts[f.block.id] + f.block.body.length;
  const fits = survey.uses[each.id] === 1 ? code.text.length <= MAX_LENGTH || isUsedNext(w, each) : isSimple(code);
  if (isLocal && fits) {
    w.values[each.id] = makeValue(code, w.reads, w.isConstant);
    if (w.reads !== 0) f.pending.push(each);
  } else defineNow(w, each, code);
}

/** Whether its only user follows at once and ends an expression, so that it can stand there whatever it does. */
export function isUsedNext({ f, survey }: Writer, { id }: Instruction): boolean {
  const user = survey.firstUser[id];
  if (survey.uses[id] !== 1 || survey.lastUse[id] !== f.now + 1) return false;
  return user?.op === Op.ReturnValue || (user?.op === Op.Store && user.args[0].op === Op.Variable);
}

export function defineNow(w: Writer, each: Instruction, { text }: Code): void {
  const isInScope = w.survey.lastUse[each.id] < w.f.scopeEnd;
  const name = isInScope ? nameFor(w, each) : hoist(w, each, each.type);
  w.add(`${isInScope ? "let " : ""}${name} = ${text};`);
  setName(w, each, name);
}

/** To call before a statement that writes these regions: what is still to be used, and reads them, is computed now. */
export function settle(w: Writer, regions: number): void {
  const { f, survey } = w;
  let kept = 0;
  for (const each of f.pending) {
    if (survey.lastUse[each.id] <= f.now) continue;
    const value = w.values[each.id] as Value;
    if (value.reads & regions) defineNow(w, each, value);
    else f.pending[kept++] = each;
  }
  f.pending.length = kept;
}
