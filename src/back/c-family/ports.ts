// Inputs and outputs where they are the parameters and the result of the entry point, as in HLSL and Metal. Each is a
// variable, which the entry point fills before the shader's own code and reads after it.

import { decorationValue, isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, type Type, WHOLE } from "../../middle/ir/module.ts";
import { pointeeOf, scalarOf, storageOf, widthOf } from "../../middle/ir/types.ts";
import { type BuiltIn, Decoration, ExecutionMode, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { nameIn } from "../../spirv/grammar.ts";
import { builtInSubject, isBuiltIn, locationsOf, type Qualifiers, qualifiersOf } from "../structure/locations.ts";
import { type Place, place } from "../structure/places.ts";
import { type Expression, NOTHING, range, swizzle } from "../structure/tree.ts";
import { numberLiteral } from "./constants.ts";
import type { CWriter } from "./writer.ts";

export interface Port {
  readonly isOutput: boolean;
  /** A scalar or a vector, or the whole of a built-in. */
  readonly place: Place;
  readonly builtIn: BuiltIn | undefined;
  /** -1 for a built-in. */
  readonly location: number;
  readonly has: Qualifiers;
  /** The instruction that a complaint about it points at. */
  readonly user: Instruction;
}

/** `declare` makes a variable of that name and type. The members of a block of built-ins are declared as they are used. */
export function declarePorts(
  w: CWriter,
  variable: Instruction,
  declare: (written: string, type: Type) => Place,
): Place {
  const type = pointeeOf(variable.type);
  const isOutput = storageOf(variable.type) === StorageClass.Output;
  const addBuiltIn = (owner: Instruction, index: number, held: Type): Place => {
    const builtIn = decorationValue(owner, Decoration.BuiltIn, index) as BuiltIn;
    const at = declare(nameOf(owner, index) || nameIn("BuiltIn", builtIn), held);
    w.ports.push({ isOutput, place: at, builtIn, location: -1, has: qualifiersOf(owner, index), user: w.current });
    return at;
  };
  if (isDecorated(variable, Decoration.BuiltIn)) return addBuiltIn(variable, WHOLE, type);
  if (isBuiltIn(variable)) {
    const members: Place[] = [];
    return place(
      NOTHING,
      type,
      (i) => (members[i as number] ??= addBuiltIn(type, i as number, type.args[i as number])),
    );
  }
  const whole = declare(nameOf(variable) || nameOf(type)?.toLowerCase() || "varying", type);
  for (const { place: at, location, has } of locationsOf(w, variable, whole)) {
    if (has(Decoration.PerVertexKHR) !== undefined || has(Decoration.ExplicitInterpAMD) !== undefined)
      w.omits("per-vertex inputs");
    w.ports.push({ isOutput, place: at, builtIn: undefined, location, has, user: w.current });
  }
  return whole;
}

export function byLocation(a: Port, b: Port): number {
  return a.location - b.location || (a.has(Decoration.Component) ?? 0) - (b.has(Decoration.Component) ?? 0);
}

export function isFlat({ place: { type }, has }: Port): boolean {
  return has(Decoration.Flat) !== undefined || scalarOf(type).op === Op.TypeInt;
}

/** A value as a scalar or vector of another type, which may have fewer components. */
export function adapted(w: CWriter, value: Expression, from: Type, to: Type): Expression {
  const part = widthOf(from) > widthOf(to) ? swizzle(value, range(widthOf(to))) : value;
  if (widthOf(from) >= widthOf(to)) return scalarOf(from) === scalarOf(to) ? part : w.convert(to, part);
  return w.construct(to, [part, ...range(widthOf(to) - widthOf(from)).map(() => numberLiteral(w, scalarOf(to), 0))]);
}

export function refuseBuiltIn(w: CWriter, { place: at, builtIn }: Port): never {
  return w.omits(`counterpart of ${builtInSubject(at.code.text, builtIn as BuiltIn)} in this stage`);
}

/** These either are the way of Direct3D and Metal, or only say what the back end finds out for itself. */
const HARMLESS_MODES = [
  ExecutionMode.OriginUpperLeft,
  ExecutionMode.DepthReplacing,
  ExecutionMode.DepthGreater,
  ExecutionMode.DepthLess,
  ExecutionMode.DepthUnchanged,
  ExecutionMode.EarlyFragmentTests,
  ExecutionMode.LocalSize,
  ExecutionMode.LocalSizeId,
  ExecutionMode.StencilRefReplacingEXT,
];

/** Refuses an execution mode that is neither harmless nor among those given. */
export function checkModes(w: CWriter, allowed: readonly ExecutionMode[]): void {
  for (const { literals } of w.module.modes) {
    const [mode] = literals;
    if (!HARMLESS_MODES.includes(mode) && !allowed.includes(mode))
      w.omits(`counterpart of a layout of this stage: SPIR-V's ${nameIn("ExecutionMode", mode)}`);
  }
}

export function hasMode({ module }: CWriter, mode: ExecutionMode): boolean {
  return module.modes.some(({ literals }) => literals[0] === mode);
}
