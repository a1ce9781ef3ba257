// Combining a texture and a sampler. In SPIR-V it is the texture's type that says whether lookups compare, where in
// HLSL it is the sampler's, so a texture takes its type from how it is sampled.

import { accessRoot } from "../../../../core/semantics/access.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { constructNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import type { Variable } from "../../../../core/tree/symbols.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import { SamplerFlag, SamplerForm, type SamplerType, samplerType, withTexel } from "../../../../core/types/sampler.ts";
import type { Type } from "../../../../core/types/type.ts";
import { withInnermost } from "./buffers.ts";
import type { Lowering } from "./state.ts";

export function combineSampler(
  context: Lowering,
  position: Position,
  texture: Expression,
  type: SamplerType,
  sampler: Expression,
  compares: boolean,
): Expression {
  const flags = compares ? type.flags | SamplerFlag.Shadow : type.flags & ~SamplerFlag.Shadow;
  const root = accessRoot(texture);
  const isGlobal =
    root.kind === NodeKind.Variable && root.type.basic === type.basic && root.qualifier.storage === Storage.Uniform;
  const variant = withTexel(samplerType(type.form, type.sampled, type.dimension, flags), type.texel);
  const retyped = isGlobal ? inMode(context, texture, variant, compares) : texture;
  const combined = constructNode(position, samplerType(SamplerForm.Combined, type.sampled, type.dimension, flags), [
    retyped,
    sampler,
  ]);
  combined.precision = texture.precision;
  return combined;
}

/** The same access, of the variable that serves for this kind of lookup. */
function inMode(context: Lowering, node: Expression, texture: SamplerType, compares: boolean): Expression {
  const type = withInnermost(node.type, texture);
  if (node.kind === NodeKind.Index) return { ...node, type, base: inMode(context, node.base, texture, compares) };
  return node.kind === NodeKind.Variable
    ? { ...node, type, variable: variableFor(context, node.variable, type, compares) }
    : node;
}

/** A texture that is sampled both ways becomes two variables at one binding. */
function variableFor(context: Lowering, declared: Variable, type: Type, compares: boolean): Variable {
  const { textureModes } = context;
  const modes = textureModes.get(declared) ?? [];
  textureModes.set(declared, modes);
  const known = modes[Number(compares)];
  if (known !== undefined) return known;
  const isFirst = modes.length === 0;
  const serving = isFirst ? Object.assign(declared, { type }) : { ...declared, type };
  modes[Number(compares)] = serving;
  if (!isFirst) {
    context.globals.push(serving);
    context.needsLegalization = true;
  }
  return serving;
}
