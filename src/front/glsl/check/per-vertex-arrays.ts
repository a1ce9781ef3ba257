// Inputs and outputs that have an element for each vertex, and so take their length from the stage.

import type { Position } from "../../../core/source/sources.ts";
import { isAmong, Stage, Stages } from "../../../core/source/stage.ts";
import { vertexCounts } from "../../../core/tree/modes.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { isArrayedPerVertex } from "../../../core/types/locations.ts";
import { Flag, type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { type Member, TypeKind, UNSIZED } from "../../../core/types/type.ts";
import type { Context } from "./context.ts";

/** Whether a layout qualifier gives its length: the input primitive, or the vertices of the output patch. */
export function isSizedByLayout(
  { dialect }: Context,
  { type, qualifier }: Pick<Variable, "type" | "qualifier">,
): boolean {
  const isPatchInput = qualifier.storage === Storage.In && isAmong(dialect.stage, Stages.Tessellation);
  return type.kind === TypeKind.Array && isArrayedPerVertex(qualifier, dialect.stage) && !isPatchInput;
}

/** How many elements a per-vertex array has, once a layout such as `layout(triangles) in;` has said so. */
function declaredVertexCount({ dialect, module }: Context, { flags, builtIn }: Qualifier): number | undefined {
  const { inputPrimitive, outputPrimitive, vertices, primitives } = module.modes;
  if (dialect.stage === Stage.Fragment) return vertexCounts.triangles;
  if (flags & Flag.PerPrimitive || builtIn?.includes("Indices")) {
    const each = builtIn === "PrimitiveIndicesNV" ? outputPrimitive && vertexCounts[outputPrimitive] : 1;
    return primitives > 0 && each ? primitives * each : undefined;
  }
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
    if (qualifier.layout.isPassthrough) return;
    context.diagnostics.error(position, "bad-interface", `'${name}' must be an array, with an element for each vertex`);
  } else {
    const count = isSizedByLayout(context, variable)
      ? declaredVertexCount(context, qualifier)
      : context.options.resources.MaxPatchVertices;
    fitLength(context, position, variable, count);
  }
}

/** For a layout qualifier that has just given the length. */
export function sizePerVertexArrays(context: Context, position: Position): void {
  for (const variable of context.perVertexArrays)
    fitLength(context, position, variable, declaredVertexCount(context, variable.qualifier));
}

/** For an array that is being used. Gives whether it still waits for a layout qualifier. */
export function sizePerVertexArray(context: Context, node: Expression): boolean {
  if (node.kind !== NodeKind.Variable || node.type.kind !== TypeKind.Array) return false;
  const { length } = node.type;
  if (length.count !== UNSIZED || !isSizedByLayout(context, node)) return false;
  length.count = declaredVertexCount(context, node.qualifier) ?? UNSIZED;
  return length.count === UNSIZED;
}

function fitLength(
  { diagnostics, dialect }: Context,
  position: Position,
  { type, name }: Variable,
  count: number | undefined,
): void {
  if (count === undefined || type.kind !== TypeKind.Array) return;
  if (type.length.count === UNSIZED) {
    type.length.count = count;
  } else if (dialect.stage === Stage.Fragment ? type.length.count > count : type.length.count !== count) {
    const message = `'${name}' has ${type.length.count} elements, but the stage gives it ${count}`;
    diagnostics.error(position, "bad-interface", message);
  }
}

/** An output that is `perviewNV` has a dimension for the views: for a member the outermost, and otherwise the next. */
export function sizeViews(
  { diagnostics, options }: Context,
  { position, name, type }: Member | Variable,
  isMember: boolean,
): void {
  const views = isMember || type.kind !== TypeKind.Array ? type : type.element;
  const count = options.resources.MaxMeshViewCountNV;
  if (views.kind === TypeKind.Array && views.length.count === UNSIZED) views.length.count = count;
  if (views.kind !== TypeKind.Array || views.length.count !== count) {
    diagnostics.error(position, "bad-interface", `'${name}' needs a dimension for the ${count} views`);
  }
}
