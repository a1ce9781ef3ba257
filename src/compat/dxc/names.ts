// The names that DXC gives to variables and types, which engines' reflection reads: `in.var.TEXCOORD0`, `type.$Globals`.

import type { Declared, Shape } from "../../core/tree/interface.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { isAnonymous } from "../../core/tree/symbols.ts";
import { traits } from "../../core/types/basic.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { makeName, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, type IrModule, WHOLE } from "../../middle/ir/module.ts";
import { elementOf, pointeeOf } from "../../middle/ir/types.ts";
import { interfaceName, isBlock, isGathered } from "../../middle/link/declarations.ts";
import { Dim, Op } from "../../spirv/generated/enums.ts";

const DIMENSIONS: Readonly<Partial<Record<Dim, string>>> = {
  [Dim._1D]: "1d",
  [Dim._2D]: "2d",
  [Dim._3D]: "3d",
  [Dim.Cube]: "cube",
  [Dim.Buffer]: "buffer",
  [Dim.SubpassData]: "subpass",
};

/** How the name of a buffer's counter ends. */
const COUNTER = "@count";

const ACCESS_PREFIXES: Readonly<Record<string, string>> = {
  readWrite: "RW",
  rasterOrdered: "RasterizerOrdered",
  append: "Append",
  consume: "Consume",
};

/** Renames the variables of linked modules. Gives the names for the types of their blocks, by the variables' new names. */
export function nameVariables(modules: readonly Module[]): Map<string, string> {
  const typeNames = new Map<string, string>();
  for (const variable of new Set(
    modules.flatMap(({ globals, sharedResources = [] }) => [...globals, ...sharedResources]),
  )) {
    const { storage } = variable.qualifier;
    if (variable.origin?.semantic !== undefined) {
      variable.name = `${storage === Storage.In ? "in" : "out"}.var.${semanticOf(variable)}`;
    } else if (isBlock(variable)) {
      const [name, typeName] = blockNames(variable);
      variable.name = name;
      typeNames.set(name, `type.${typeName}`);
    }
  }
  return typeNames;
}

/** As the source writes it, unless it is a later part of a struct or an array that has one semantic for all. */
export function semanticOf({ origin }: Variable): string {
  const { name = "", index = 0 } = origin?.semantic ?? {};
  const path = declarationsTo(origin?.root, origin?.fields ?? []);
  const written = path.find(({ semantic }) => semantic !== undefined)?.semantic ?? "";
  const stem = written.replace(/\d+$/, "");
  if (stem.toUpperCase() !== name) return name + index;
  return Number(written.slice(stem.length)) === index ? written : stem + index;
}

/** The root, and then each field on the way. */
function declarationsTo(root: Declared | undefined, fields: readonly string[]): Declared[] {
  if (root === undefined) return [];
  const content = contentOf(root.shape);
  const next = content.kind === "struct" ? content.fields.find(({ name }) => name === fields[0]) : undefined;
  return [root, ...declarationsTo(next, fields.slice(1))];
}

function contentOf(shape: Shape): Shape {
  return "element" in shape ? contentOf(shape.element) : shape;
}

export function isCounter({ name }: Variable): boolean {
  return name.endsWith(COUNTER);
}

function blockNames(variable: Variable): [variable: string, type: string] {
  if (isGathered(variable)) return ["$Globals", "$Globals"];
  if (isCounter(variable)) return [`counter.var.${variable.name.slice(0, -COUNTER.length)}`, "ACSBuffer.counter"];
  const name = isAnonymous(variable) ? interfaceName(variable) : variable.name;
  let shape = declarationsTo(variable.origin?.root, variable.origin?.fields ?? []).at(-1)?.shape;
  while (shape?.kind === "array") shape = shape.element;
  if (shape === undefined || isAnonymous(variable)) return [name, name];
  if (shape.kind === "resource") {
    const prefix = ACCESS_PREFIXES[shape.access] ?? "";
    const isBytes = shape.base === "byteAddressBuffer" || shape.result === undefined;
    return [name, isBytes ? `${prefix}ByteAddressBuffer` : `${prefix}StructuredBuffer.${shapeName(shape.result)}`];
  }
  const { isPushConstant, isShaderRecord } = variable.qualifier.layout;
  const kind = shape.kind === "textureBuffer" ? "TextureBuffer" : "ConstantBuffer";
  const prefix = isShaderRecord ? "ShaderRecordBufferKHR" : isPushConstant ? "PushConstant" : kind;
  return [name, `${prefix}.${shapeName(contentOf(shape))}`];
}

/** As in `Particle`, `uint`, `v4float` and `mat4v4float`. */
function shapeName(shape: Shape | undefined): string {
  if (shape === undefined || !("basic" in shape)) return (shape && "name" in shape && shape.name) || "";
  const scalar = traits[shape.basic].name.replace("float16_t", "half");
  if (shape.kind === "scalar") return scalar;
  return `${shape.kind === "matrix" ? `mat${shape.rows}` : ""}v${shape.columns}${scalar}`;
}

/** Names the types of handles, and those of blocks by what `nameVariables` gave. */
export function nameTypes({ globals }: IrModule, typeNames: ReadonlyMap<string, string>): void {
  for (const each of globals) {
    const blockName = each.op === Op.Variable ? typeNames.get(nameOf(each) ?? "") : undefined;
    if (blockName !== undefined) rename(elementOf(pointeeOf(each.type)), blockName);
    else if (each.op === Op.TypeSampler) rename(each, "type.sampler");
    else if (each.op === Op.TypeSampledImage) rename(each, "type.sampled.image");
    else if (each.op === Op.TypeAccelerationStructureKHR) rename(each, "accelerationStructureNV");
    else if (each.op === Op.TypeImage) {
      const [dimension, , isArrayed] = each.literals;
      rename(each, `type.${DIMENSIONS[dimension as Dim]}.image${isArrayed ? ".array" : ""}`);
    }
  }
}

function rename(target: Instruction, name: string): void {
  target.names = [makeName(name), ...target.names.filter(({ member }) => member !== WHOLE)];
}
