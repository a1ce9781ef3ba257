// How much of a stage's interface a type takes: locations, and bytes of transform feedback.

import { Stage } from "../source/stage.ts";
import { traits } from "./basic.ts";
import { type Extent, extent, roundUp } from "./packing.ts";
import { Flag, hasFlag, type Qualifier, Storage } from "./qualifier.ts";
import { componentCount } from "./queries.ts";
import { type Member, type Type, TypeKind } from "./type.ts";

/** Whether the outermost dimension of such an input or output counts vertices, and so takes no locations. */
export function isArrayedPerVertex(qualifier: Qualifier, stage: Stage): boolean {
  const isInput = qualifier.storage === Storage.In;
  switch (stage) {
    case Stage.Geometry:
      return isInput;
    case Stage.TessControl:
      return (isInput || qualifier.storage === Storage.Out) && !hasFlag(qualifier, Flag.Patch);
    case Stage.TessEvaluation:
      return isInput && !hasFlag(qualifier, Flag.Patch);
    case Stage.Fragment:
      return isInput && hasFlag(qualifier, Flag.PerVertex);
    case Stage.Mesh:
      return qualifier.storage === Storage.Out && !hasFlag(qualifier, Flag.PerTask);
    default:
      return false;
  }
}

/** The locations that an input or output takes, without its per-vertex dimension: GLSL 4.60, 4.4.1. */
export function interfaceLocationCount(type: Type, qualifier: Qualifier, stage: Stage, isVulkan = false): number {
  const perVertex = type.kind === TypeKind.Array && isArrayedPerVertex(qualifier, stage) ? type.element : type;
  const perView = perVertex.kind === TypeKind.Array && hasFlag(qualifier, Flag.PerView) ? perVertex.element : perVertex;
  return locationCount(perView, !isVulkan && stage === Stage.Vertex && qualifier.storage === Storage.In);
}

/** A vector of three or four 64-bit components takes two locations, except as a vertex attribute of OpenGL's. */
export function locationCount(type: Type, isAttribute: boolean): number {
  switch (type.kind) {
    case TypeKind.Array:
      return (type.length.count || 1) * locationCount(type.element, isAttribute);
    case TypeKind.Struct:
      return type.members.reduce((sum, member) => sum + memberLocationCount(member), 0);
    default:
      return (type.columns || 1) * (!isAttribute && traits[type.basic].bits === 64 && type.size > 2 ? 2 : 1);
  }
}

/** All the views of a member share its locations. */
export function memberLocationCount({ type, qualifier }: Member): number {
  return locationCount(type.kind === TypeKind.Array && hasFlag(qualifier, Flag.PerView) ? type.element : type, false);
}

/** The locations of a uniform outside any block: one for each innermost member or element. */
export function uniformLocationCount(type: Type): number {
  if (type.kind === TypeKind.Array) return (type.length.count || 1) * uniformLocationCount(type.element);
  if (type.kind !== TypeKind.Struct) return 1;
  return type.members.reduce((sum, member) => sum + uniformLocationCount(member.type), 0);
}

/** Captured outputs are packed tightly, each aligned to its widest component: GLSL 4.60, 4.4.2.1. */
export function measureCaptured(type: Type): Extent {
  if (type.kind === TypeKind.Array) {
    const { alignment, size } = measureCaptured(type.element);
    return extent(alignment, size * type.length.count, size);
  }
  if (type.kind !== TypeKind.Struct) {
    const alignment = traits[type.basic].bits / 8 || 4;
    return extent(alignment, alignment * componentCount(type));
  }
  let alignment = 1;
  let size = 0;
  for (const member of type.members) {
    const own = measureCaptured(member.type);
    alignment = Math.max(alignment, own.alignment);
    size = roundUp(size, own.alignment) + own.size;
  }
  return extent(alignment, roundUp(size, alignment));
}
