// Splitting a struct or array into a variable for each part. SPIR-V wants that of the inputs and outputs of a stage,
// and of uniforms that hold textures or samplers.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { withLayout } from "../../../core/types/qualifier.ts";
import { containsOpaque, innermost } from "../../../core/types/queries.ts";
import type { ArrayLength } from "../../../core/types/type.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import type { Grid } from "./grids.ts";

/** A variable or a part of one, or the members or elements in order. */
export type Parts = Variable | Expression | readonly Parts[];

export interface Flattened {
  readonly parts: readonly Parts[];
  /**
   * An array of structs with an element for each vertex is split into arrays, so the vertex is chosen last. This is
   * "open" for the whole array, and then the index.
   */
  readonly vertex: "open" | Expression | undefined;
  /** In place of parts. */
  readonly grid?: Grid;
}

export function needsFlattening({ options }: Context, type: Type): boolean {
  return (
    innermost(type).kind === TypeKind.Struct || (type.kind === TypeKind.Array && options.flattensUniformArrays === true)
  );
}

/** The parts take the bindings from that of the whole on. */
export function flattenUniform(context: Context, whole: Variable): void {
  const { qualifier, position } = whole;
  let { binding } = qualifier.layout;
  const split = (name: string, type: Type, precision: Variable["precision"]): Parts => {
    if (type.kind === TypeKind.Struct && containsOpaque(type)) {
      return type.members.map((member) => split(`${name}.${member.name}`, member.type, member.precision));
    }
    if (
      type.kind === TypeKind.Array &&
      containsOpaque(type) &&
      (type === whole.type || innermost(type).kind === TypeKind.Struct)
    ) {
      return splitElements(context, position, type.length, (i) => split(`${name}[${i}]`, type.element, precision));
    }
    const part = variable(
      name,
      type,
      binding === UNSET ? qualifier : withLayout(qualifier, { binding: binding++ }),
      precision,
      position,
    );
    context.module.globals.push(part);
    return part;
  };
  const parts = split(whole.name, whole.type, whole.precision);
  if (Array.isArray(parts)) context.flattened.set(whole, { parts, vertex: undefined });
}

/** The parts of each element. An array costs few characters to declare, so the elements of a unit have a bound. */
export function splitElements(
  context: Context,
  position: Position,
  { count }: ArrayLength,
  split: (index: number) => Parts,
): Parts[] {
  context.elementsSplit += count;
  if (context.elementsSplit > Limit.SplitElements) {
    const message = `more than ${Limit.SplitElements} elements of arrays would be variables of their own`;
    context.diagnostics.fatal(position, "limit", message);
  }
  return Array.from({ length: count }, (_, i) => split(i));
}
