// The descriptor heaps of shader model 6.6. Each type that is taken from a heap has an array of its own, and the arrays
// of one heap share a binding, which the linker chooses unless it is given.

import { buildIndex } from "../../../../core/semantics/access.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import type { Variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { type Qualifier, TEMPORARY, withLayout, withMemory } from "../../../../core/types/qualifier.ts";
import { isOpaque, isPlainSampler } from "../../../../core/types/queries.ts";
import { arrayLength, arrayType, INT, UINT, UNSIZED } from "../../../../core/types/type.ts";
import { spell } from "../../program/spelling.ts";
import type { Ty } from "../../program/terms.ts";
import { holdsResource } from "../values/buffers.ts";
import { toType } from "../values/conversions.ts";
import { type Lowering, plainDeclaration } from "../values/state.ts";
import { formatOf, lowerType } from "../values/types.ts";
import { declareUniform } from "./uniforms.ts";

/** A struct is taken from a constant buffer. `wanted` is the qualifier of what it is taken for. */
export function takeFromHeap(
  context: Lowering,
  position: Position,
  heap: string,
  given: Expression,
  resource: Ty,
  wanted: Qualifier,
): Expression {
  const type = lowerType(context, resource);
  const isSamplers = heap === "SamplerDescriptorHeap";
  const isConstantBuffer = type.basic === Basic.Struct && !holdsResource(context, type);
  if (!(isConstantBuffer || isOpaque(type) || type.basic === Basic.Block) || isPlainSampler(type) !== isSamplers) {
    context.diagnostics.fatal(position, "type-mismatch", `cannot convert 'element of a heap' to '${spell(resource)}'`);
  }
  const format = wanted.layout.format ?? formatOf(context, resource, context.options.isSlang === true);
  const key = `heap ${context.numberOf(type)} ${format} ${wanted.memory}`;
  let view = context.keyed.get(key);
  if (view === undefined) {
    const slot = isSamplers ? context.options.samplerHeap : context.options.resourceHeap;
    const length = { ...arrayLength(UNSIZED), isVariablyIndexed: true };
    const own = withLayout(withMemory(TEMPORARY, wanted.memory), { format, ...slot });
    const declaration = plainDeclaration(
      `${heap}.${spell(resource)}${context.keyed.size}`,
      position,
      arrayType(type, length),
      own,
      isConstantBuffer ? "constant-buffer" : undefined,
    );
    view = declareUniform(context, {
      ...declaration,
      origin: slot ? undefined : { heap: isSamplers ? "samplers" : "resources" },
    }) as Variable;
    const counter = context.buffers.counters.get(view);
    if (counter !== undefined) counter.origin = { heap: "counters" };
    context.keyed.set(key, view);
  }
  return buildIndex(position, variableNode(position, view), given.type === INT ? given : toType(context, given, UINT));
}
