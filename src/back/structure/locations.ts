// Takes an input or output apart into scalars and vectors, one for each location, which is all that most targets pass.

import { decorationValue, isDecorated } from "../../middle/ir/annotations.ts";
import { type Instruction, NONE, WHOLE } from "../../middle/ir/module.ts";
import { bitsIn, elementOf, partCount, pointeeOf, scalarOf, storageOf, widthOf } from "../../middle/ir/types.ts";
import { type BuiltIn, Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { nameIn } from "../../spirv/grammar.ts";
import { type Place, partOf, placeOf } from "./places.ts";
import { print } from "./print.ts";
import { range } from "./tree.ts";
import type { Writer } from "./writer.ts";

/** Gives a decoration's number, 0 if it has none, and undefined if it is absent. */
export type Qualifiers = (kind: Decoration) => number | undefined;

export interface Located {
  readonly place: Place;
  readonly location: number;
  /** Those of the members on the way to it, and of the variable. */
  readonly has: Qualifiers;
}

/** No device has more. */
const MAX_LOCATION = 1023;

export function qualifiersOf(owner: Instruction, member = WHOLE, outer?: Qualifiers): Qualifiers {
  return (kind) => (isDecorated(owner, kind, member) ? (decorationValue(owner, kind, member) ?? 0) : outer?.(kind));
}

/** `whole` is the place that stands for the variable. */
export function locationsOf(w: Writer, variable: Instruction, whole: Place): Located[] {
  const found: Located[] = [];
  let next = decorationValue(variable, Decoration.Location);
  const visit = (at: Place, has: Qualifiers): void => {
    const { type } = at;
    if (type.op === Op.TypeStruct || type.op === Op.TypeArray || type.op === Op.TypeMatrix) {
      if (type.op === Op.TypeArray && partCount(type) === 0) w.lacks("inputs or outputs of a length that is not fixed");
      for (const i of range(partCount(type))) {
        next = decorationValue(type, Decoration.Location, i) ?? next;
        visit(partOf(w, at, i), qualifiersOf(type, i, has));
      }
      return;
    }
    if (next === undefined) w.refuse(`'${print(at.code)}' has no location`);
    if (next > MAX_LOCATION) w.refuse(`no device has the location ${next}`);
    found.push({ place: at, location: next, has });
    next += bitsIn(scalarOf(type)) === 64 && widthOf(type) > 2 ? 2 : 1;
  };
  visit(whole, qualifiersOf(variable));
  return found;
}

export function isBuiltIn(variable: Instruction): boolean {
  const block = elementOf(pointeeOf(variable.type));
  return isDecorated(variable, Decoration.BuiltIn) || isDecorated(block, Decoration.BuiltIn, 0);
}

/** For a message. HLSL's variables have names of the author's own. */
export function builtInSubject(written: string | undefined, builtIn: BuiltIn): string {
  return written?.startsWith("gl_") ? `'${written}'` : `the built-in ${nameIn("BuiltIn", builtIn)}`;
}

/** An output is declared even if it is never written, since the next stage or an attachment may expect it. */
export function declareIdleOutputs(w: Writer): void {
  for (const variable of w.entry.variables) {
    w.current = variable;
    if (storageOf(variable.type) === StorageClass.Output && !isBuiltIn(variable)) placeOf(w, variable);
  }
  w.current = NONE;
}
