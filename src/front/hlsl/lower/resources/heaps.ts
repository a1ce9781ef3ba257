// The descriptor heaps of shader model 6.6. Each type that is taken from a heap has an array of its own, and the arrays
// of one heap share a binding, which the linker chooses unless it is given.

import { buildIndex } from "../../../../core/semantics/access.ts";
import { integerValue } from "../../../../core/semantics/constness.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { unaryNode, variableNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { changeOrigin, type Origin } from "../../../../core/tree/origin.ts";
import type { Variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { type Qualifier, TEMPORARY, withLayout, withMemory } from "../../../../core/types/qualifier.ts";
import { isNumeric, isOpaque, isPlainSampler } from "../../../../core/types/queries.ts";
import { Dimension, SamplerForm } from "../../../../core/types/sampler.ts";
import { ACCELERATION_STRUCTURE, arrayLength, arrayType, INT, UINT, UNSIZED } from "../../../../core/types/type.ts";
import type { Slot } from "../../dialect/options.ts";
import type { VariableDecl } from "../../program/declarations.ts";
import { spell } from "../../program/spelling.ts";
import { countOf, Kind, type Ty } from "../../program/terms.ts";
import { holdsResource } from "../values/buffers.ts";
import { int, nonUniform } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { type Lowering, plainDeclaration } from "../values/state.ts";
import { declarationOf, formatOf, lowerType } from "../values/types.ts";
import { declareUniform } from "./uniforms.ts";

/** Where one is a handle's, the heap has a set of its own. */
export function takeByHandle(
  context: Lowering,
  position: Position,
  [handle, isMutable, isMarked]: readonly Expression[],
  resource: Ty,
  wanted: Qualifier,
): Expression {
  const type = lowerType(context, resource);
  if (type === ACCELERATION_STRUCTURE) return unaryNode(position, type, Operator.Convert, handle);
  const word = buildIndex(position, handle, int(position, 0));
  const index = integerValue(isMarked) ? nonUniform(position, word) : word;
  const binding = bindingOfKind(resource);
  if (binding === undefined)
    return context.diagnostics.fatal(position, "bad-type", `no descriptor is a '${spell(resource)}'`);
  const slot = { binding: integerValue(isMutable) ? Math.min(binding, 2) : binding };
  return buildIndex(
    position,
    viewOf(context, position, "DescriptorHeap", resource, wanted, slot, {
      heap: "handles",
      leastSet: context.options.bindlessSet ?? 0,
    }),
    index,
  );
}

/** As Slang numbers them for a heap whose descriptors are not mutable. */
function bindingOfKind(resource: Ty): number | undefined {
  const row = resource.kind === Kind.Object ? resource.head : undefined;
  if (row?.family !== "texture") return row && { sampler: 0, "constant-buffer": 6, buffer: 7 }[row.family as string];
  return row.form === SamplerForm.Combined
    ? 1
    : (row.dimension === Dimension.Buffer ? 4 : 2) + Number(row.form === SamplerForm.Image);
}

/** A `__DynamicResource`, or an array of them, as one of the type. Its views share its binding. */
export function viewOfDynamic(context: Lowering, declared: VariableDecl, resource: Ty): Expression {
  const key = `dynamic ${context.numberOf(declared)} ${resource.id}`;
  let view = context.keyed.get(key);
  if (view === undefined) {
    const declaration = declarationOf(context, declared, resource);
    const length =
      declared.type.kind === Kind.Array ? arrayLength(countOf(declared.type.args[1]) ?? UNSIZED) : undefined;
    const type = length ? arrayType(declaration.type, { ...length, isVariablyIndexed: true }) : declaration.type;
    view = declareUniform(context, { ...declaration, name: `${declared.name}.${spell(resource)}`, type }) as Variable;
    context.keyed.set(key, view);
  }
  return variableNode(declared.position, view);
}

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
  const slot = isSamplers ? context.options.samplerHeap : context.options.resourceHeap;
  const view = viewOf(
    context,
    position,
    heap,
    resource,
    wanted,
    slot,
    slot ? undefined : { heap: isSamplers ? "samplers" : "resources" },
  );
  return buildIndex(position, view, given.type === INT ? given : toType(context, given, UINT));
}

function viewOf(
  context: Lowering,
  position: Position,
  heap: string,
  resource: Ty,
  wanted: Qualifier,
  slot: Partial<Slot> | undefined,
  origin: Origin | undefined,
): Expression {
  const type = lowerType(context, resource);
  const format = wanted.layout.format ?? formatOf(context, resource, context.options.isSlang === true);
  const key = `${heap} ${slot?.binding} ${context.numberOf(type)} ${format} ${wanted.memory}`;
  let view = context.keyed.get(key);
  if (view === undefined) {
    const isConstantBuffer = type.basic === Basic.Struct && !holdsResource(context, type);
    if (isNumeric(type))
      context.diagnostics.fatal(position, "unsupported", "a constant buffer in a heap must hold a struct");
    const length = { ...arrayLength(UNSIZED), isVariablyIndexed: true };
    const own = withLayout(withMemory(TEMPORARY, wanted.memory), { format, ...slot });
    const declaration = plainDeclaration(
      `${heap}.${spell(resource)}${context.keyed.size}`,
      position,
      arrayType(type, length),
      own,
      isConstantBuffer ? "constant-buffer" : undefined,
    );
    view = declareUniform(context, { ...declaration, origin: origin && changeOrigin(undefined, origin) }) as Variable;
    const counter = context.buffers.counters.get(view);
    if (counter !== undefined) counter.origin = changeOrigin(undefined, { heap: "counters" });
    context.keyed.set(key, view);
  }
  return variableNode(position, view);
}
