// The parameters that the ray tracing and mesh stages share with other shaders. The body works on the variables of the
// stage themselves: `IgnoreHit` never returns to copy a payload back, and each thread writes only some of a mesh.

import { Stage, stageNames } from "../../../../core/source/stage.ts";
import { vertexCounts } from "../../../../core/tree/modes.ts";
import { NodeKind } from "../../../../core/tree/nodes.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { isIntegral } from "../../../../core/types/basic.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import { Flag, qualifier, Storage, withFlags } from "../../../../core/types/qualifier.ts";
import { TypeKind } from "../../../../core/types/type.ts";
import { isOutput } from "../../program/declarations.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import type { Declaration, Lowering } from "../values/state.ts";
import { declareVarying } from "./varyings.ts";

/** The storage of the first parameter, and of the second. */
const RAY_DATA: Partial<Record<Stage, readonly Storage[]>> = {
  [Stage.RayGeneration]: [],
  [Stage.Intersection]: [],
  [Stage.AnyHit]: [Storage.IncomingRayPayload, Storage.HitAttribute],
  [Stage.ClosestHit]: [Storage.IncomingRayPayload, Storage.HitAttribute],
  [Stage.Miss]: [Storage.IncomingRayPayload],
  [Stage.Callable]: [Storage.IncomingCallableData],
};

/** What stands for each parameter that is not `uniform`, if it is shared. */
export function declareShared(
  context: Lowering,
  parameters: readonly (Declaration | undefined)[],
): (Variable | undefined)[] {
  const { stage } = context.module;
  const rayData = RAY_DATA[stage];
  if (stage === Stage.Mesh) return parameters.map((each) => each && meshParameter(context, each));
  if (rayData === undefined) return [];
  return parameters.map((parameter) => {
    if (parameter === undefined) return undefined;
    const { name, position } = parameter;
    const storage = rayData[isOutput(parameter) ? 0 : rayData.length - 1];
    if (storage !== undefined && !context.module.globals.some((each) => each.qualifier.storage === storage)) {
      return sharedVariable(context, parameter, storage);
    }
    const message = `'${name}' cannot be a parameter of a shader of the ${stageNames[stage].prose} stage`;
    return context.diagnostics.fatal(position, "entry-point", message);
  });
}

function sharedVariable(
  { module }: Lowering,
  { name, type, precision, position }: Declaration,
  storage: Storage,
): Variable {
  const made = variable(name, type, qualifier(storage), precision, position);
  module.globals.push(made);
  return made;
}

const INDICES: readonly BuiltInName[] = [
  "PrimitivePointIndicesEXT",
  "PrimitiveLineIndicesEXT",
  "PrimitiveTriangleIndicesEXT",
];

function meshParameter(context: Lowering, parameter: Declaration): Variable | undefined {
  const { modes } = context.module;
  const { name, position, type, modifiers } = parameter;
  const kind = modifiers & Modifier.MeshData;
  if (kind === Modifier.Payload) return sharedVariable(context, parameter, Storage.TaskPayload);
  if (kind === Modifier.None) return undefined;
  if (type.kind !== TypeKind.Array)
    return context.diagnostics.fatal(position, "entry-point", `'${name}' must be an array`);
  if (kind === Modifier.Vertices) modes.vertices = type.length.count;
  else modes.primitives = Math.max(modes.primitives, type.length.count);
  if (kind === Modifier.Indices) {
    const count = vertexCounts[modes.outputPrimitive ?? "triangles"] ?? 3;
    if (type.element.size !== count || !isIntegral(type.basic)) {
      context.diagnostics.error(
        position,
        "entry-point",
        `each of '${name}' must be ${count} integers, to suit the topology`,
      );
    }
    const indices = sharedVariable(context, parameter, Storage.Out);
    indices.qualifier = { ...indices.qualifier, builtIn: INDICES[count - 1] };
    return indices;
  }
  const flags = kind === Modifier.Primitives ? Flag.PerPrimitive : Flag.None;
  const outputs = declareVarying(
    context,
    { ...parameter, qualifier: withFlags(parameter.qualifier, flags) },
    Storage.Out,
  );
  return outputs.kind === NodeKind.Variable ? outputs.variable : undefined;
}
