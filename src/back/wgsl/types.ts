// The WGSL types of values.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Type } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, isSigned, partCount, scalarOf } from "../../middle/ir/types.ts";
import { Op } from "../../spirv/generated/enums.ts";
import type { WgslWriter } from "./writer.ts";

/** What WGSL asks every implementation to allow. */
const MAX_LENGTH = 65535;

export function spellType(w: WgslWriter, type: Type): string {
  const { op, args, literals } = type;
  switch (op) {
    case Op.TypeBool:
      return "bool";
    case Op.TypeInt:
      if (bitsIn(type) !== 32) w.refuse(`WGSL has no ${bitsIn(type)}-bit integers`);
      return isSigned(type) ? "i32" : "u32";
    case Op.TypeFloat:
      if (bitsIn(type) > 32) w.refuse("WGSL has no 64-bit floats");
      if (literals.length > 1) w.refuse("WGSL has no floats but IEEE 754's");
      if (bitsIn(type) === 16) w.enables.add("f16");
      return `f${bitsIn(type)}`;
    case Op.TypeVector:
      if (literals[0] > 4) w.refuse("WGSL has no vectors of more than four components");
      return vectorName(w.typeName(args[0]), literals[0]);
    case Op.TypeMatrix:
      return matrixName(w.typeName(scalarOf(type)), literals[0], partCount(args[0]));
    case Op.TypeArray:
      if (lengthOf(w, type) > MAX_LENGTH)
        w.refuse(`outside a buffer, WGSL has no arrays of more than ${MAX_LENGTH} elements`);
      return `array<${w.typeName(args[0])}, ${lengthOf(w, type)}>`;
    case Op.TypeStruct: {
      const names = w.memberNames(type);
      return declareStruct(
        w,
        nameOf(type),
        args.map((member, i) => `${names[i]}: ${w.typeName(member)}`),
      );
    }
    case Op.TypePointer:
      return w.refuse("WGSL cannot keep a pointer in a variable, or choose one as the shader runs");
    default:
      return w.lacks(op);
  }
}

export function lengthOf(w: WgslWriter, array: Type): number {
  return (
    integerOf(array.args[1]) ??
    w.refuse("in WGSL only a 'shared' array can be sized by a specialization constant, and only used by element")
  );
}

/** For one component, the scalar itself. */
export function vectorName(scalar: string, count: number): string {
  if (count === 1) return scalar;
  return scalar === "bool" ? `vec${count}<bool>` : `vec${count}${scalar === "f16" ? "h" : scalar[0]}`;
}

export function matrixName(scalar: string, columns: number, rows: number): string {
  return `mat${columns}x${rows}${scalar === "f16" ? "h" : "f"}`;
}

/** Structs that are spelled alike are one. WGSL has no empty ones. */
export function declareStruct(w: WgslWriter, name: string | undefined, members: readonly string[]): string {
  const lines = (members.length > 0 ? members : ["unused: u32"]).map((member) => `  ${member},\n`);
  return w.share(w.structs, "struct ", name || "Struct", ` {\n${lines.join("")}}`);
}
