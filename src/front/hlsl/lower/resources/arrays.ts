// Arrays of resources that Vulkan cannot have as they are: those of several dimensions, and those of structs.

import { Limit } from "../../../../core/source/limits.ts";
import type { Position } from "../../../../core/source/sources.ts";
import type { Origin } from "../../../../core/tree/origin.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { UNSET } from "../../../../core/types/layout.ts";
import { type Precision, withLayout } from "../../../../core/types/qualifier.ts";
import { containsOpaque, flatLength, innermost } from "../../../../core/types/queries.ts";
import { type ArrayLength, arrayLength, arrayType, type Type, TypeKind } from "../../../../core/types/type.ts";
import { withInnermost } from "../values/buffers.ts";
import { loweredValue, uint } from "../values/build.ts";
import { type Parts, rowsOf } from "../values/flattened.ts";
import { type Declaration, type Lowered, type Lowering, originOfPart } from "../values/state.ts";
import { declareUniform } from "./uniforms.ts";

/** The rows are laid end to end. */
export function declareRows(context: Lowering, declaration: Declaration): Lowered {
  const { position, type } = declaration;
  const length = { ...arrayLength(flatLength(type)), isVariablyIndexed: true };
  const all = loweredValue(
    position,
    declareUniform(context, { ...declaration, type: arrayType(innermost(type), length) }),
  );
  return rowsOf(context, withInnermost(type, innermost(all.type)), { all, start: uint(position, 0) });
}

export function needsFlattening({ options }: Lowering, type: Type): boolean {
  return (
    innermost(type).kind === TypeKind.Struct || (type.kind === TypeKind.Array && options.flattensUniformArrays === true)
  );
}

/** As glslang does it, with a variable for each part. The parts take the bindings from that of the whole on. */
export function flattenUniform(context: Lowering, whole: Variable): void {
  const { qualifier, position } = whole;
  let { binding } = qualifier.layout;
  const split = (name: string, type: Type, precision: Precision, origin: Origin | undefined): Parts => {
    if (type.kind === TypeKind.Struct && containsOpaque(type))
      return type.members.map((each) =>
        split(`${name}.${each.name}`, each.type, each.precision, originOfPart(origin, each.name)),
      );
    if (
      type.kind === TypeKind.Array &&
      containsOpaque(type) &&
      (type === whole.type || innermost(type).kind === TypeKind.Struct)
    ) {
      return splitElements(context, position, type.length, (i) =>
        split(`${name}[${i}]`, type.element, precision, originOfPart(origin, i)),
      );
    }
    const part = variable(
      name,
      type,
      binding === UNSET ? qualifier : withLayout(qualifier, { binding: binding++ }),
      precision,
      position,
    );
    part.origin = origin;
    context.globals.push(part);
    return part;
  };
  const parts = split(whole.name, whole.type, whole.precision, whole.origin);
  if (Array.isArray(parts)) context.flattened.set(whole, { parts, vertex: undefined });
}

/** The parts of each element. An array costs few characters to declare, so the elements of a unit have a bound. */
export function splitElements(
  context: Lowering,
  position: Position,
  { count }: ArrayLength,
  split: (index: number) => Parts,
): Parts[] {
  context.elementsSplit += count;
  if (context.elementsSplit > Limit.SplitElements)
    context.diagnostics.fatal(
      position,
      "limit",
      `more than ${Limit.SplitElements} elements of arrays would be variables of their own`,
    );
  return Array.from({ length: count }, (_, i) => split(i));
}
