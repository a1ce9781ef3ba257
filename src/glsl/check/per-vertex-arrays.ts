// Inputs and outputs that have an element for each vertex, and so take their length from the stage.

import type { Position } from "../../source/sources.ts";
import { Stage } from "../../source/stage.ts";
import { vertexCounts } from "../../tree/modes.ts";
import { type Expression, NodeKind } from "../../tree/nodes.ts";
import type { Variable } from "../../tree/symbols.ts";
import { isArrayedPerVertex } from "../../types/locations.ts";
import { Storage } from "../../types/qualifier.ts";
import { TypeKind, UNSIZED } from "../../types/type.ts";
import type { Context } from "./context.ts";

/** Whether a layout qualifier gives its length: the input primitive, or the vertices of the output patch. */
export function isSizedByLayout(
  { dialect }: Context,
  { type, qualifier }: Pick<Variable, "type" | "qualifier">,
): boolean {
  const isPatchInput = qualifier.storage === Storage.In && dialect.stage !== Stage.Geometry;
  return type.kind === TypeKind.Array && isArrayedPerVertex(qualifier, dialect.stage) && !isPatchInput;
}

/** Undefined until the layout is declared. */
function declaredVertexCount({ dialect, module }: Context): number | undefined {
  const { inputPrimitive, vertices } = module.modes;
  if (dialect.stage === Stage.Geometry) return inputPrimitive && vertexCounts[inputPrimitive];
  return vertices > 0 ? vertices : undefined;
}

/** Remembers a variable that a later layout qualifier may size. */
export function trackPerVertexArray(context: Context, variable: Variable): void {
  if (isSizedByLayout(context, variable)) context.perVertexArrays.push(variable);
}

/** For a variable or block that has just been declared or redeclared. */
export function checkPerVertexArray(context: Context, position: Position, variable: Variable): void {
  const { type, qualifier, name } = variable;
  if (!isArrayedPerVertex(qualifier, context.dialect.stage)) return;
  if (type.kind !== TypeKind.Array) {
    context.diagnostics.error(position, "bad-interface", `'${name}' must be an array, with an element for each vertex`);
  } else {
    const count = isSizedByLayout(context, variable)
      ? declaredVertexCount(context)
      : context.options.resources.MaxPatchVertices;
    fitLength(context, position, variable, count);
  }
}

/** For a layout qualifier that has just given the length. */
export function sizePerVertexArrays(context: Context, position: Position): void {
  for (const variable of context.perVertexArrays) fitLength(context, position, variable, declaredVertexCount(context));
}

/** For an array that is being used. Gives whether it still waits for a layout qualifier. */
export function sizePerVertexArray(context: Context, node: Expression): boolean {
  if (node.kind !== NodeKind.Variable || node.type.kind !== TypeKind.Array) return false;
  const { length } = node.type;
  if (length.count !== UNSIZED || !isSizedByLayout(context, node)) return false;
  length.count = declaredVertexCount(context) ?? UNSIZED;
  return length.count === UNSIZED;
}

function fitLength(
  { diagnostics }: Context,
  position: Position,
  { type, name }: Variable,
  count: number | undefined,
): void {
  if (count === undefined || type.kind !== TypeKind.Array) return;
  if (type.length.count === UNSIZED) {
    type.length.count = count;
  } else if (type.length.count !== count) {
    const message = `'${name}' has ${type.length.count} elements, but there are ${count} vertices`;
    diagnostics.error(position, "bad-interface", message);
  }
}
