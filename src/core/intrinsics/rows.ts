// The vocabulary that the families of intrinsics are written in.

import type { Op } from "../../spirv/generated/enums.ts";
import type { Needs } from "../../spirv/needs.ts";
import type { ByDomain, Fold, Lowering } from "./intrinsic.ts";

export type Row = Lowering | { readonly lowering: Lowering; readonly fold: Fold };

export type Rows = Readonly<Record<string, Row>>;

export const SPECIAL: Lowering = { form: "special" };

export function core(opcode: ByDomain<Op>, needs?: Needs): Lowering {
  return { form: "core", opcode, ...needs };
}

/** An instruction of GLSL.std.450. */
export function standard(instruction: ByDomain<number>, needs?: Needs): Lowering {
  return { form: "extended", instruction, ...needs };
}

/** An instruction of GLSL.std.450, for a function that takes scalars beside vectors. */
export function widening(instruction: ByDomain<number>): Lowering {
  return { form: "extended", instruction, widens: true };
}

/** An instruction of a vendor's set, which has the name of its extension. As in glslang, importing it declares it. */
export function vendor(set: string, instruction: ByDomain<number>): Lowering {
  return { form: "extended", set, instruction };
}
