// The entry point: its stage and workgroup size, and the copying of inputs and outputs.

import { integerOf } from "../../middle/ir/types.ts";
import { ExecutionMode, ExecutionModel } from "../../spirv/generated/enums.ts";
import { workgroupSizeOf } from "../structure/constants.ts";
import { print } from "../structure/print.ts";
import { nameIn } from "../structure/problems.ts";
import { useAs } from "../structure/values.ts";
import { groupIdsOf, instanceOf } from "./functions.ts";
import { fieldNames, type Port } from "./interface.ts";
import { declareStruct } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

export interface ClipSpace {
  /** Maps OpenGL's depths of -1 to 1 to WebGPU's 0 to 1. */
  readonly correctDepth?: boolean | undefined;
  readonly flipY?: boolean | undefined;
}

/** These either are WebGPU's own way, or are only promises that the shader makes. */
const HARMLESS_MODES = [
  ExecutionMode.OriginUpperLeft,
  ExecutionMode.DepthReplacing,
  ExecutionMode.DepthGreater,
  ExecutionMode.DepthLess,
  ExecutionMode.DepthUnchanged,
  ExecutionMode.LocalSize,
  ExecutionMode.LocalSizeId,
];

export function checkModes(w: WgslWriter): void {
  for (const { literals } of w.module.modes) {
    const [mode] = literals;
    if (HARMLESS_MODES.includes(mode)) continue;
    if (mode === ExecutionMode.EarlyFragmentTests) w.warn("WGSL cannot ask for early fragment tests");
    else if (mode === ExecutionMode.OriginLowerLeft) w.warn("WebGPU's fragment coordinates start at the upper left");
    else if (mode === ExecutionMode.Xfb) w.refuse("WebGPU has no transform feedback");
    else w.refuse(`WGSL has no counterpart of a layout of this stage: SPIR-V's ${nameIn("ExecutionMode", mode)}`);
  }
}

export function entryPointText(w: WgslWriter, name: string, clipSpace: ClipSpace): string {
  const { model, func } = w.entry;
  const stage = model === ExecutionModel.Vertex ? "Vertex" : model === ExecutionModel.Fragment ? "Fragment" : "Compute";
  const attributes = stage === "Compute" ? `@compute @workgroup_size(${workgroupSize(w)})` : `@${stage.toLowerCase()}`;
  const inputs = w.ports.filter(({ isOutput, isPassed }) => !isOutput && !isPassed);
  const outputs = outputsOf(w);
  const inputType = inputs.length > 0 ? declarePorts(w, `${stage}Input`, inputs) : undefined;
  const outputType = outputs.length > 0 ? declarePorts(w, `${stage}Output`, outputs) : undefined;
  const locals = w.names.nested();
  const [input, output] = [locals.claim("input"), locals.claim("output")];

  // In a struct with other inputs they would not count as uniform.
  const passed = w.ports.filter(({ isPassed }) => isPassed);
  const parameters = passed.map((port) => `${port.attributes} ${port.text}: ${port.type}`);
  if (inputType !== undefined) parameters.unshift(`${input}: ${inputType}`);
  const args = groupIdsOf(w, func).map(({ code, type }) => converted(code.text, "vec3u", w.typeName(type)));
  const lines = [
    ...fieldNames(w, inputs).map((field, i) => {
      const { text, type, ownType } = inputs[i];
      return `${text} = ${converted(`${input}.${field}`, type, ownType)};`;
    }),
    `${instanceOf(w, func, []).name}(${args.join(", ")});`,
  ];
  if (outputType !== undefined) {
    const copies = fieldNames(w, outputs).flatMap((field, i) => copyOut(`${output}.${field}`, outputs[i], clipSpace));
    lines.push(`var ${output}: ${outputType};`, ...copies, `return ${output};`);
  }
  const signature = `(${parameters.join(", ")})${outputType ? ` -> ${outputType}` : ""}`;
  return `${attributes}\nfn ${name}${signature} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

function outputsOf(w: WgslWriter): Port[] {
  const outputs = w.ports.filter(({ isOutput }) => isOutput);
  const isPastFirst = ({ attributes }: Port): boolean => /@location\([^0]/.test(attributes);
  if (w.enables.has("dual_source_blending") && outputs.some(isPastFirst)) {
    w.refuse("with two blend sources, WGSL allows no output but those of location 0");
  }
  if (w.entry.model !== ExecutionModel.Vertex || outputs.some(isPosition)) return outputs;
  // WGSL wants a position even of a shader that gives none.
  const [attributes, type] = ["@builtin(position)", "vec4f"];
  return [...outputs, { isOutput: true, attributes, type, text: "vec4f()", ownType: type, isPassed: false }];
}

function declarePorts(w: WgslWriter, name: string, ports: readonly Port[]): string {
  const members = fieldNames(w, ports).map((field, i) => `${ports[i].attributes} ${field}: ${ports[i].type}`);
  return declareStruct(w, name, members);
}

function copyOut(target: string, port: Port, { flipY, correctDepth }: ClipSpace): string[] {
  const lines = [`${target} = ${converted(port.text, port.ownType, port.type)};`];
  if (flipY && isPosition(port)) lines.push(`${target}.y = -${target}.y;`);
  if (correctDepth && isPosition(port)) lines.push(`${target}.z = (${target}.z + ${target}.w) * 0.5;`);
  return lines;
}

function isPosition({ attributes }: Port): boolean {
  return attributes.startsWith("@builtin(position)");
}

function converted(text: string, from: string, to: string): string {
  return from === to ? text : `${to}(${text})`;
}

function workgroupSize(w: WgslWriter): string {
  const sizes = workgroupSizeOf(w.stage) ?? w.refuse("the compute shader has no workgroup size");
  return sizes.map((size) => integerOf(size) ?? print(useAs(w, size, false))).join(", ");
}
