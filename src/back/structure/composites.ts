// Building and taking apart vectors, matrices, arrays and structs.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { partCount, partType } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { type Index, indexOf, type Place, partOf, partOfValue, place, read } from "./places.ts";
import { soleOperandOf } from "./survey.ts";
import { assignment, type Expression, ifThen, isSplat, NOTHING, Region, swizzle } from "./tree.ts";
import { bind, scratch, use, useRepeatedly } from "./values.ts";
import type { Writer } from "./writer.ts";

export function isCompositeOperation({ op }: Instruction): boolean {
  return (op >= Op.VectorExtractDynamic && op <= Op.CopyObject) || op === Op.CopyLogical || op === Op.Undef;
}

export function compositeCode(w: Writer, each: Instruction): Expression {
  const { op, type, args, literals } = each;
  const first = args[0];
  switch (op) {
    case Op.CompositeConstruct: {
      if (soleOperandOf(each) !== undefined) return w.splat(type, use(w, first));
      const parts = args.map((part) => use(w, part));
      return w.construct(type, parts);
    }
    case Op.CompositeExtract:
      return pathIn(w, use(w, first), first.type, literals);
    case Op.VectorExtractDynamic: {
      const index = indexOf(w, args[1], first.type);
      return partOfValue(w, use(w, first), first.type, index);
    }
    case Op.CompositeInsert:
      return inserted(w, args[1], first, literals);
    case Op.VectorInsertDynamic:
      return inserted(w, first, args[1], [indexOf(w, args[2], type)]);
    case Op.VectorShuffle:
      return shuffled(w, each);
    case Op.CopyLogical:
      return read(w, converted(w, place(useRepeatedly(w, first), first.type), type));
    case Op.Undef:
      return w.constant(each);
    default:
      return use(w, first);
  }
}

function pathIn(w: Writer, whole: Expression, wholeType: Type, path: readonly Index[]): Expression {
  let value = whole;
  let type = wholeType;
  for (const index of path) {
    value = partOfValue(w, value, type, index);
    type = partType(type, typeof index === "number" ? index : 0);
  }
  return value;
}

function inserted(w: Writer, whole: Instruction, part: Instruction, path: readonly Index[]): Expression {
  const value = use(w, part);
  const copy = scratch(w, whole.type, use(w, whole));
  w.add(assignment(pathIn(w, copy, whole.type, path), value));
  return copy;
}

/** A component with all bits set is one that does not matter. */
function shuffled(w: Writer, each: Instruction): Expression {
  const { type, args, literals } = each;
  const count = partCount(args[0].type);
  const componentOf = (i: number): number => (i < count ? i : i > 7 ? 0 : i - count);
  const sole = soleOperandOf(each);
  if (sole !== undefined) return swizzle(use(w, sole), literals.map(componentOf));
  const runs: [Instruction, number[]][] = [];
  for (const i of literals) {
    const vector = args[i < count ? 0 : 1];
    if (runs.at(-1)?.[0] !== vector) runs.push([vector, []]);
    runs[runs.length - 1][1].push(componentOf(i));
  }
  const vectors = args.map((vector) => (runs.length > 2 ? useRepeatedly(w, vector) : use(w, vector)));
  const parts = runs.map(([vector, components]) => {
    const value = vectors[args.indexOf(vector)];
    const isWhole = components.length === partCount(vector.type) && components.every((component, i) => component === i);
    return isWhole ? value : swizzle(value, components);
  });
  return w.construct(type, parts);
}

/** `OpSelect` of a type that the target's own choice does not take. */
export function selectedByBranch(w: Writer, { type, args }: Instruction): Expression {
  const [condition, whenTrue, whenFalse] = args.map((operand) => use(w, operand));
  const chosen = whenTrue.reads & Region.Neighbours ? bind(w, whenTrue, type) : whenTrue;
  const result = scratch(w, type, whenFalse);
  w.add(ifThen(condition, [assignment(result, chosen)]));
  return result;
}

/** A value, seen as another type with the same members. */
function converted(w: Writer, from: Place, type: Type): Place {
  if (w.typeName(from.type) === w.typeName(type)) return from;
  return place(NOTHING, type, (i) => converted(w, partOf(w, from, i), partType(type, i as number)));
}

/** Arithmetic takes a vector with a scalar: `v + 1.0` for `v + vec3(1.0)`. */
export function dropSplat(operands: Expression[]): void {
  const side = isSplat(operands[1]) ? 1 : 0;
  if (isSplat(operands[side])) operands[side] = operands[side].operands[0];
}
