// All that WebGPU must be told to make a pipeline of a program, from its reflection and the WGSL of its stages.

import { Stage } from "../../core/source/stage.ts";
import type { NumericShape } from "../../core/tree/interface.ts";
import { Basic, isFloating } from "../../core/types/basic.ts";
import { UNSET } from "../../core/types/layout.ts";
import { type ProgramLayout, sizeOf, slotOf, type TypeLayout, type VariableLayout } from "../../middle/layout/model.ts";
import { type Bound, boundIn } from "../../middle/reflect/typescript/bound.ts";
import { distinctNames } from "../../middle/reflect/typescript/script.ts";
import type { Wgsl, WgslBinding, WgslBindingLayout } from "../wgsl/result.ts";

export type StageText = readonly [Stage, Wgsl];

export interface Pipeline {
  readonly vertex?: PipelineStage;
  readonly fragment?: PipelineStage;
  readonly compute?: PipelineStage;
  /** What the device must have been asked for. */
  readonly features: readonly string[];
  /** By group, each ready for `createBindGroupLayout`. */
  readonly bindGroupLayouts: readonly { readonly entries: readonly PipelineEntry[] }[];
  /** What goes into the bind groups. */
  readonly resources: readonly PipelineResource[];
  /** All that the vertex shader declares, used or not. A matrix or an array has one for each location. */
  readonly attributes: readonly PipelineAttribute[];
}

export type PipelineStage = Pick<Wgsl, "code" | "entryPoint" | "overrides">;

export type PipelineEntry = { readonly binding: number; readonly visibility: number } & WgslBindingLayout;

export interface PipelineResource {
  /** As in the reflection, with `[i]` after an element and `.sampler` after that half of a combined sampler. */
  readonly name: string;
  readonly group: number;
  readonly binding: number;
}

export interface PipelineAttribute {
  readonly name: string;
  readonly shaderLocation: number;
  readonly format: string;
}

export const TARGET_SIZE = "$targetSize";

/** Each with its bit of `GPUShaderStage`. */
const STAGES: Partial<Record<Stage, readonly ["vertex" | "fragment" | "compute", number]>> = {
  [Stage.Vertex]: ["vertex", 1],
  [Stage.Fragment]: ["fragment", 2],
  [Stage.Compute]: ["compute", 4],
};

export function pipelineOf(program: ProgramLayout, texts: readonly StageText[]): Pipeline {
  const bound = boundIn(program);
  const distinct = distinctNames();
  const stages: Partial<Record<"vertex" | "fragment" | "compute", PipelineStage>> = {};
  const groups: Map<number, PipelineEntry>[] = [];
  const resources: PipelineResource[] = [];
  for (const [stage, wgsl] of texts) {
    const [name, bit] = STAGES[stage] ?? ["compute", 0];
    stages[name] = { code: wgsl.code, entryPoint: wgsl.entryPoint, overrides: wgsl.overrides };
    for (const each of wgsl.bindings) {
      const { group, binding, layout } = each;
      groups[group] ??= new Map();
      const earlier = groups[group].get(binding);
      if (earlier === undefined) resources.push({ name: distinct(nameOf(each, wgsl.bindings, bound)), group, binding });
      const visibility = (earlier?.visibility ?? 0) | bit;
      groups[group].set(binding, { binding, ...(earlier && filters(earlier) ? earlier : layout), visibility });
    }
  }
  const vertex = program.entryPoints.find(({ stage }) => stage === Stage.Vertex);
  return {
    ...stages,
    features: [...new Set(texts.flatMap(([, wgsl]) => wgsl.features))],
    bindGroupLayouts: Array.from(groups, (entries) => ({
      entries: [...(entries?.values() ?? [])].sort((a, b) => a.binding - b.binding),
    })),
    resources: resources.sort((a, b) => a.group - b.group || a.binding - b.binding),
    attributes: attributesOf(vertex?.parameters ?? [], program.transposesMatrices),
  };
}

/** What one stage filters and the other only fetches from must be filterable. */
function filters(layout: WgslBindingLayout): boolean {
  return "texture" in layout
    ? layout.texture.sampleType === "float"
    : "sampler" in layout && layout.sampler.type === "filtering";
}

function nameOf(own: WgslBinding, all: readonly WgslBinding[], bound: readonly Bound[]): string {
  if (own.isTargetSize) return TARGET_SIZE;
  const [, declared = "", subscript] = /^(.*?)((?:\[\d+\])*)$/.exec(own.name) ?? [];
  const candidates = bound.filter(({ slot }) =>
    slot.kind === "pushConstantBuffer"
      ? own.isPushConstant
      : !own.isPushConstant && slot.space === own.group && slot.index === own.spirvBinding,
  );
  // Several resources may have been given one number.
  const isNamedSo = ({ name, content }: Bound): boolean =>
    name === declared || (content?.shape.kind === "struct" && content.shape.name === declared);
  const found = candidates.length === 1 ? candidates[0] : candidates.find(isNamedSo);
  const isHalf = own.kind === "sampler" && all.some(({ name, kind }) => name === own.name && kind === "texture");
  return found === undefined ? own.variable : found.name + subscript + (isHalf ? ".sampler" : "");
}

/** A field goes by its own name, without the parameter's, unless another has the same. */
function attributesOf(parameters: readonly VariableLayout[], takesRows: boolean): PipelineAttribute[] {
  const inVariable = (variable: VariableLayout, prefix: string, start: number): PipelineAttribute[] => {
    const index = slotOf(variable, "varyingInput")?.index ?? UNSET;
    return index === UNSET ? [] : inType(variable.type, prefix + variable.declared.name, start + index);
  };
  const inType = ({ shape, fields, element }: TypeLayout, name: string, first: number): PipelineAttribute[] => {
    const each = (count: number, part: (name: string, i: number) => PipelineAttribute[]): PipelineAttribute[] =>
      Array.from({ length: count }, (_, i) => part(`${name}[${i}]`, i)).flat();
    if (fields !== undefined) return fields.flatMap((field) => inVariable(field, `${name}.`, first));
    if (shape.kind === "array" && element !== undefined) {
      return each(shape.count, (own, i) => inType(element, own, first + i * (sizeOf(element, "varyingInput") ?? 1)));
    }
    if (!("basic" in shape)) return [];
    if (shape.kind !== "matrix")
      return [{ name, shaderLocation: first, format: formatOf(shape, shape.rows * shape.columns) }];
    const [count, width] = takesRows ? [shape.rows, shape.columns] : [shape.columns, shape.rows];
    return each(count, (own, i) => [{ name: own, shaderLocation: first + i, format: formatOf(shape, width) }]);
  };
  const all = parameters.flatMap((parameter) => inVariable(parameter, "", 0));
  const short = all.map(({ name }) => name.slice(name.indexOf(".") + 1));
  return new Set(short).size === all.length ? all.map((each, i) => ({ ...each, name: short[i] })) : all;
}

function formatOf({ basic }: NumericShape, width: number): string {
  const scalar = isFloating(basic) ? "float32" : basic === Basic.Int ? "sint32" : "uint32";
  return width === 1 ? scalar : `${scalar}x${width}`;
}
