import { nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, NONE, type Type } from "../../middle/ir/module.ts";
import { bitsIn, isSigned, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { assignment, type Declaration, declaration, type Expression, isSimple, named } from "./tree.ts";
import type { Writer } from "./writer.ts";

/** Longer expressions are hard to read, and the longest are past what some compilers take. */
export const MAX_SIZE = 140;

/** Takes a value as an operand of the instruction being written. */
export function use(w: Writer, operand: Instruction): Expression {
  let value = w.values[operand.id];
  if (value === undefined) {
    value = w.constant(operand);
    w.values[operand.id] = value;
  }
  return value;
}

/** The integer type of the same shape with that signedness. */
export function withSign(w: Writer, type: Type, signed: boolean): Type {
  const scalar = w.factory.global(Op.TypeInt, NONE, [], [bitsIn(scalarOf(type)), signed ? 1 : 0]);
  return w.vectorOf(scalar, widthOf(type));
}

/** SPIR-V's integer operations take either signedness, and those of the other languages go by their operands'. */
export function useAs(w: Writer, operand: Instruction, signed: boolean): Expression {
  const scalar = scalarOf(operand.type);
  if (scalar.op !== Op.TypeInt || isSigned(scalar) === signed) return use(w, operand);
  const type = withSign(w, operand.type, signed);
  const constant = bitsIn(scalar) >= 32 ? retyped(w, operand, type) : undefined;
  return constant === undefined ? w.convert(type, use(w, operand)) : use(w, constant);
}

/** The constant of that type with the same bits. */
function retyped(w: Writer, { op, args, literals }: Instruction, type: Type): Instruction | undefined {
  if (op === Op.Constant || op === Op.ConstantNull) return w.factory.global(op, type, [], literals);
  if (op !== Op.ConstantComposite) return undefined;
  const parts = args.map((part) => retyped(w, part, type.args[0]));
  return parts.every((part) => part !== undefined) ? w.factory.composite(type, parts) : undefined;
}

/** Gives the integer result of an operation that was done with that signedness the type that SPIR-V wants. */
export function resultAs(w: Writer, value: Expression, signed: boolean, type: Type): Expression {
  const scalar = scalarOf(type);
  return scalar.op !== Op.TypeInt || isSigned(scalar) === signed ? value : w.convert(type, value);
}

/** A declaration. Its type is named now, so that a refusal of it points at the instruction being written. */
export function declare(w: Writer, name: string, type: Type, value?: Expression, isMutable = true): Declaration {
  if (value === undefined || !w.traits.infersTypes) w.typeName(type);
  if (value !== undefined) w.requireCopy(type);
  return declaration(name, type, value, isMutable);
}

/** Computes it now, as the shader runs. */
export function bind(w: Writer, value: Expression, type: Type): Expression {
  const name = w.f.names.temporary();
  w.add(declare(w, name, type, value, false));
  return named(name);
}

/** A new variable, for statements that are about to be added to fill. */
export function scratch(w: Writer, type: Type, value?: Expression): Expression {
  const name = w.f.names.temporary();
  w.add(declare(w, name, type, value));
  return named(name);
}

/** `bind`, where there is a function to do it in. */
export function atRunTime(w: Writer, value: Expression, type: Type): Expression {
  return w.body === undefined ? value : bind(w, value, type);
}

/** For an expression that is to be written more than once. */
export function repeatable(w: Writer, value: Expression, type: Type): Expression {
  return isSimple(value) ? value : atRunTime(w, value, type);
}

export function useRepeatedly(w: Writer, operand: Instruction): Expression {
  return repeatable(w, use(w, operand), operand.type);
}

export function nameFor(w: Writer, each: Instruction): string {
  const written = nameOf(each);
  return written ? w.f.names.claim(written) : w.f.names.temporary();
}

/** Declares a variable at the top of the function. */
export function hoist(w: Writer, each: Instruction, type: Type): string {
  const name = nameFor(w, each);
  w.f.hoisted.push(declare(w, name, type));
  w.f.lastHoisted = each;
  return name;
}

/** Makes the expression the result of a pure instruction. */
export function define(w: Writer, each: Instruction, value: Expression): void {
  const { f, survey } = w;
  const isLocal = survey.lastUse[each.id] <= survey.starts[f.block.id] + f.block.body.length;
  const fits =
    survey.uses[each.id] === 1
      ? value.size <= MAX_SIZE || isUsedNext(w, each) || w.stage.guarded.has(each)
      : isSimple(value);
  if (isLocal && fits) {
    w.values[each.id] = value;
    if (value.reads !== 0) f.pending.push(each);
  } else defineNow(w, each, value);
}

/** Whether its only user follows at once and ends an expression, so that it can stand there whatever it does. */
export function isUsedNext({ f, survey }: Writer, { id }: Instruction): boolean {
  const user = survey.firstUser[id];
  if (survey.uses[id] !== 1 || survey.lastUse[id] !== f.now + 1) return false;
  return user?.op === Op.ReturnValue || (user?.op === Op.Store && user.args[0].op === Op.Variable);
}

export function defineNow(w: Writer, each: Instruction, value: Expression): void {
  if (w.survey.lastUse[each.id] >= w.f.scopeEnd) {
    w.requireCopy(each.type);
    const variable = named(hoist(w, each, each.type));
    w.add(assignment(variable, value));
    w.values[each.id] = variable;
  } else if (value.reads === 0 && each.names.length === 0 && isSimple(value)) w.values[each.id] = value;
  else {
    const name = nameFor(w, each);
    w.add(declare(w, name, each.type, value, false));
    w.values[each.id] = named(name);
  }
}

/** To call before a statement that writes these regions: what is still to be used, and reads them, is computed now. */
export function settle(w: Writer, regions: number): void {
  const { f, survey } = w;
  let kept = 0;
  for (const each of f.pending) {
    if (survey.lastUse[each.id] <= f.now) continue;
    const value = w.values[each.id] as Expression;
    if (value.reads & regions) defineNow(w, each, value);
    else f.pending[kept++] = each;
  }
  f.pending.length = kept;
}
