// The functions of hit objects, and those that reorder invocations.

import { hitObjectData } from "../../../core/intrinsics/hit-objects.ts";
import { integerValue } from "../../../core/semantics/constness.ts";
import { variableNode } from "../../../core/tree/build.ts";
import { payloadAt } from "../../../core/tree/module.ts";
import { type IntrinsicNode, NodeKind } from "../../../core/tree/nodes.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { isRayData } from "../../../core/types/qualifier.ts";
import { isRayState } from "../../../core/types/queries.ts";
import { TypeKind, UINT, VOID } from "../../../core/types/type.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, Op } from "../../../spirv/generated/enums.ts";
import { emitPlace, emitValue } from "../code/expressions.ts";
import { pointerTo } from "../code/places.ts";
import { requireReordering, valueType } from "../declare/types.ts";
import { variableId } from "../declare/variables.ts";
import type { Emitter } from "../state/emitter.ts";
import { mark, marksOf } from "../state/marks.ts";
import { noInstruction, resultType } from "./rule.ts";

const GEOMETRIES: readonly (readonly [part: string, extension: string, Capability])[] = [
  ["Cluster", "SPV_NV_cluster_acceleration_structure", Capability.RayTracingClusterAccelerationStructureNV],
  ["Sphere", "SPV_NV_linear_swept_spheres", Capability.RayTracingSpheresGeometryNV],
  ["LSS", "SPV_NV_linear_swept_spheres", Capability.RayTracingLinearSweptSpheresGeometryNV],
];

export function emitHitObjectOperation(e: Emitter, node: IntrinsicNode, opcode: Op): Id {
  const {
    args,
    intrinsic: { name },
  } = node;
  const isNv = name.endsWith("NV");
  requireReordering(e, isNv);

  for (const [part, extension, capability] of GEOMETRIES) {
    if (name.includes(part)) e.require({ extension, capabilities: [capability] });
  }
  const [located, storage] = hitObjectData(name, args.length) ?? [];
  const ids = args.map((arg, i) => {
    if (i !== located || storage === undefined) {
      return isRayState(arg.type) || arg.type.kind === TypeKind.Array
        ? pointerTo(e, emitPlace(e, arg))
        : emitValue(e, arg);
    }
    // HLSL names the variable, where GLSL gives its location.
    if (arg.kind === NodeKind.Variable && isRayData(arg.qualifier)) return variableId(e, arg);
    const data = payloadAt(e.module, storage, integerValue(arg) ?? UNSET) ?? noInstruction(e, node);
    return variableId(e, variableNode(arg.position, data));
  });
  e.code.position = node.position;
  if (node.type !== VOID) return mark(e, e.code.value(opcode, resultType(e, node), ids), marksOf(node));
  const last = args[args.length - 1];
  if (last.type.kind === TypeKind.Array && located === undefined)
    e.code.store(ids[1], e.code.unary(opcode, valueType(e, last.type), ids[0]));
  else if (isRayState(args[0].type)) {
    // The two hints, which GLSL has before the payload, are optional last operands.
    if (name.includes("Reorder") && args[args.length - 2].type === UINT) ids.push(...ids.splice(-3, 2));
    e.code.effect(opcode, ids);
  } else e.code.effect(isNv ? Op.ReorderThreadWithHintNV : Op.ReorderThreadWithHintEXT, ids);
  return NO_ID;
}
