// For hosts that have only combined image samplers: each texture becomes one, and the samplers go.

import type { Module } from "../../core/tree/module.ts";
import { isExpression, type Node, NodeKind, type Statement } from "../../core/tree/nodes.ts";
import { walk } from "../../core/tree/walk.ts";
import { innermost } from "../../core/types/queries.ts";
import { SamplerForm, samplerType, withTexel } from "../../core/types/sampler.ts";
import { arrayType, type Type, TypeKind } from "../../core/types/type.ts";

export function combineTextures(module: Module): void {
  module.globals = withoutSamplers(module.globals);
  module.items = module.items.map((item) =>
    item.kind === NodeKind.Function ? { ...item, parameters: withoutSamplers(item.parameters) } : item,
  );
  for (const item of module.items) walk(item, rewrite);
}

function withoutSamplers<Item extends { type: Type }>(items: readonly Item[]): Item[] {
  for (const item of items) item.type = combined(item.type);
  return items.filter(({ type }) => !isSampler(type));
}

function rewrite(node: Node): void {
  if (isExpression(node)) node.type = combined(node.type);
  if (node.kind === NodeKind.Variable) node.variable.type = combined(node.variable.type);
  if (node.kind === NodeKind.Sequence) dropSamplers(node.statements);
  if (node.kind === NodeKind.Compound && !isSampler(node.type)) dropSamplers(node.steps);
  if (node.kind === NodeKind.Call || (node.kind === NodeKind.Construct && node.type.kind === TypeKind.Sampler)) {
    dropSamplers(node.args);
  }
}

function dropSamplers(nodes: Statement[]): void {
  nodes.splice(0, nodes.length, ...nodes.filter((node) => !isExpression(node) || !isSampler(node.type)));
}

function isSampler(type: Type): boolean {
  const element = innermost(type);
  return element.kind === TypeKind.Sampler && element.form === SamplerForm.Sampler;
}

function combined(type: Type): Type {
  if (type.kind === TypeKind.Struct) for (const member of type.members) member.type = combined(member.type);
  if (type.kind === TypeKind.Array) {
    const element = combined(type.element);
    return element === type.element ? type : arrayType(element, type.length);
  }
  if (type.kind !== TypeKind.Sampler || type.form !== SamplerForm.Texture) return type;
  return withTexel(samplerType(SamplerForm.Combined, type.sampled, type.dimension, type.flags), type.texel);
}
