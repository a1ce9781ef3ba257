// The descriptor heaps of shader model 6.6. Each type that is taken from a heap has an array of its own, and the arrays
// of one heap share a binding.

import { buildIndex } from "../../../core/semantics/access.ts";
import type { Position } from "../../../core/source/sources.ts";
import { variableNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Precision, TEMPORARY, withLayout, withMemory } from "../../../core/types/qualifier.ts";
import { isOpaque, isPlainSampler } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { arrayLength, arrayType, INT, TypeKind, UINT, UNSIZED } from "../../../core/types/type.ts";
import { gather } from "../lower/copies.ts";
import { spellType } from "../type-text.ts";
import { holdsResource } from "./buffers.ts";
import type { Context } from "./context.ts";
import type { Destination } from "./conversions.ts";
import { requireType } from "./conversions.ts";
import { plainType } from "./declared.ts";
import { keyOf } from "./templates.ts";
import { declareUniform } from "./uniforms.ts";

export type HeapName = "ResourceDescriptorHeap" | "SamplerDescriptorHeap";

export interface HeapView {
  readonly heap: HeapName;
  readonly variable: Variable;
}

/** The type of an element of a heap, until it is converted to a resource. */
export const HEAP_ELEMENT: Type = { kind: TypeKind.Opaque, basic: Basic.Abstract, size: 0, columns: 0 };

export function isHeapName(name: string): name is HeapName {
  return name === "ResourceDescriptorHeap" || name === "SamplerDescriptorHeap";
}

export function useHeap(context: Context, position: Position, heap: HeapName, given: Expression): Expression {
  const index = given.type === INT ? given : requireType(context, given, UINT);
  const node = variableNode(position, variable(heap, HEAP_ELEMENT, TEMPORARY, Precision.None, position));
  context.heapUses.set(node, { heap, index });
  return node;
}

/** A struct is taken from a constant buffer. Undefined if the heap cannot hold the type. */
export function resourceFromHeap(context: Context, node: Expression, to: Destination): Expression | undefined {
  const use = context.heapUses.get(node);
  const { type } = to;
  const isConstantBuffer = type.basic === Basic.Struct && !holdsResource(context, type);
  const fits = type.kind !== TypeKind.Array && (isConstantBuffer || isOpaque(type) || type.basic === Basic.Block);
  if (use === undefined || !fits || isPlainSampler(type) !== (use.heap === "SamplerDescriptorHeap")) return undefined;
  const { position } = node;
  const resource = buildIndex(position, variableNode(position, viewOf(context, position, use.heap, to)), use.index);
  return isConstantBuffer ? gather(context, resource, type) : resource;
}

function viewOf(context: Context, position: Position, heap: HeapName, to: Destination): Variable {
  const { type, qualifier: wanted = TEMPORARY } = to;
  const { format } = wanted.layout;
  const identity = type.kind === TypeKind.Struct && type.asBuffer ? type.members[0].type : type;
  const key = `${keyOf(context, plainType(identity))} ${JSON.stringify(context.buffers.traitsOf(type))} ${format} ${wanted.memory}`;
  const known = context.heaps.get(key);
  if (known !== undefined) return known.variable;
  const length = { ...arrayLength(UNSIZED), isVariablyIndexed: true };
  const symbol = declareUniform(context, {
    ...plainType(arrayType(type, length)),
    name: `${heap}.${spellType(type)}${context.heaps.size}`,
    position,
    qualifier: withLayout(withMemory(TEMPORARY, wanted.memory), { format }),
    role: type.basic === Basic.Struct ? "constant-buffer" : undefined,
    semantic: undefined,
    register: undefined,
  });
  if (symbol.kind !== "variable") throw new Error("a view of a heap is one variable");
  context.heaps.set(key, { heap, variable: symbol.variable });
  return symbol.variable;
}

/** A heap that is not told where to be is placed by the linker. */
export function finishHeaps({ heaps, options, textureModes, buffers }: Context): void {
  for (const { heap, variable: view } of heaps.values()) {
    const isSamplers = heap === "SamplerDescriptorHeap";
    const given = isSamplers ? options.samplerHeap : options.resourceHeap;
    for (const each of [view, ...(textureModes.get(view) ?? []).filter((mode) => mode !== undefined)]) {
      if (given === undefined) each.origin = { heap: isSamplers ? "samplers" : "resources" };
      else each.qualifier = withLayout(each.qualifier, given);
    }
    const counter = buffers.counters.get(view);
    if (counter !== undefined) counter.origin = { heap: "counters" };
  }
}
