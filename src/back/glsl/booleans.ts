// SPIR-V keeps a `uniform bool` as an unsigned integer. In OpenGL a host sets a uniform by its type, and a boolean takes
// every kind of number, so a loose integer that is only ever compared with zero is declared as a boolean again.

import { memberNamesOf, nameOf } from "../../middle/ir/annotations.ts";
import { forEachInstruction, type Instruction, NONE, type Type } from "../../middle/ir/module.ts";
import {
  bitsIn,
  elementOf,
  integerOf,
  isAccessChain,
  isArray,
  isScalar,
  isSigned,
  pointeeOf,
  scalarOf,
  widthOf,
} from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import type { Shape } from "../c-family/layouts.ts";
import { isResource } from "../c-family/resources.ts";
import { isZero } from "../structure/constants.ts";
import { type Place, partOfValue, specialPlace } from "../structure/places.ts";
import type { Survey } from "../structure/survey.ts";
import type { Expression } from "../structure/tree.ts";
import type { GlslWriter } from "./writer.ts";

/** The members of the default block, by name, that some stage uses as numbers. */
export function findNumbers(surveys: readonly Survey[]): Set<string> {
  const numbers = new Set<string>();
  for (const { stage } of surveys) {
    const members = new Map<Instruction, string>();
    const visit = (each: Instruction): void => {
      const { op, args } = each;
      const passesOn = isAccessChain(each) || op === Op.Load || op === Op.CompositeExtract;
      const block = args[0]?.op === Op.Variable ? pointeeOf(args[0].type) : NONE;
      const isOfBlock = block.op === Op.TypeStruct && isResource(args[0]);
      if (isOfBlock && !isAccessChain(each)) for (const name of memberNamesOf(block)) numbers.add(name);
      else if (isOfBlock) {
        const index = integerOf(args[1]) ?? 0;
        if (mayBeBoolean(block.args[index])) members.set(each, nameOf(block, index) ?? "");
      }
      args.forEach((operand, i) => {
        const name = members.get(operand);
        if (name === undefined || (op === Op.INotEqual && i === 0 && isZero(args[1]))) return;
        if (passesOn && i === 0) members.set(each, name);
        else numbers.add(name);
      });
    };
    for (const func of stage.module.functions) forEachInstruction(func, visit);
  }
  return numbers;
}

export function mayBeBoolean(type: Type): boolean {
  const scalar = scalarOf(elementOf(type));
  return scalar.op === Op.TypeInt && !isSigned(scalar) && bitsIn(scalar) === 32;
}

/** Booleans that are read as the integers of that type. */
export function booleanShape(w: GlslWriter, type: Type): Shape {
  const nameFor = (held: Type): string =>
    isArray(held)
      ? w.arrayName(nameFor(held.args[0]), w.lengthText(held))
      : w.typeName(w.vectorOf(w.factory.boolType(), widthOf(held)));
  const at = (code: Expression, held: Type): Place =>
    specialPlace(code, held, {
      part: isScalar(held) ? undefined : (i) => at(partOfValue(w, code, held, i), held.args[0]),
      read: isArray(held) ? undefined : () => w.convert(held, code),
    });
  return { size: 0, alignment: 1, isPlain: false, name: () => nameFor(type), at: (code) => at(code, type) };
}
