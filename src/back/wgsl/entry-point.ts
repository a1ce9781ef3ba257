// The entry point: its stage and workgroup size, and the copying of inputs and outputs.

import { integerOf } from "../../middle/ir/types.ts";
import { ExecutionMode, ExecutionModel } from "../../spirv/generated/enums.ts";
import { nameIn } from "../../spirv/grammar.ts";
import { workgroupSizeOf } from "../structure/constants.ts";
import { print } from "../structure/print.ts";
import { useAs } from "../structure/values.ts";
import type { Corrections } from "../transforms/lower-left-origin.ts";
import { groupIdsOf, instanceOf } from "./functions.ts";
import type { Port } from "./interface.ts";
import { declareStruct } from "./types.ts";
import { type Field, fieldValue, fragmentFields, inputValue, typeOf, vertexFields } from "./varyings.ts";
import type { WgslWriter } from "./writer.ts";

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

export function entryPointText(w: WgslWriter, name: string, corrections: Corrections): string {
  const { model, func } = w.entry;
  const stage = model === ExecutionModel.Vertex ? "Vertex" : model === ExecutionModel.Fragment ? "Fragment" : "Compute";
  const attributes = stage === "Compute" ? `@compute @workgroup_size(${workgroupSize(w)})` : `@${stage.toLowerCase()}`;
  const locals = w.names.nested();
  const input = copyIn(w, `${stage}Input`, locals.claim("input"));
  const output = copyOut(w, `${stage}Output`, locals.claim("output"), corrections);
  // In a struct with other inputs they would not count as uniform.
  const passed = w.ports.filter(({ isPassed }) => isPassed);
  const parameters = [...input.signature, ...passed.map((port) => `${port.attributes} ${port.text}: ${port.type}`)];
  const args = groupIdsOf(w, func).map(({ code, type }) => converted(code.text, "vec3u", w.typeName(type)));
  const lines = [...input.lines, `${instanceOf(w, func, []).name}(${args.join(", ")});`, ...output.lines];
  const signature = `(${parameters.join(", ")})${output.signature.join("")}`;
  return `${attributes}\nfn ${name}${signature} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

/** What the inputs or the outputs add to the entry point. Both are empty if there are none. */
interface Copying {
  readonly signature: readonly string[];
  readonly lines: readonly string[];
}

function copyIn(w: WgslWriter, typeName: string, input: string): Copying {
  const ports = w.ports.filter(({ isOutput, isPassed }) => !isOutput && !isPassed);
  const counted = ports.filter((port) => !isPosition(port)).length;
  const fields = w.entry.model === ExecutionModel.Fragment ? fragmentFields(w, w.varyings, counted) : [];
  if (ports.length + fields.length === 0) return { signature: [], lines: [] };
  const [type, members] = declarePorts(w, typeName, input, ports, fields);
  const reached = fields.map((field, i) => ({ ...field, text: members[ports.length + i] }));
  const lines = [
    ...ports.map((port, i) => `${port.text} = ${converted(members[i], port.type, port.ownType)};`),
    ...(fields.length > 0 ? w.varyings : []).map((varying) => `${varying.text} = ${inputValue(varying, reached)};`),
  ];
  return { signature: [`${input}: ${type}`], lines };
}

function copyOut(w: WgslWriter, typeName: string, output: string, { flipY, correctDepth }: Corrections): Copying {
  const ports = outputsOf(w);
  const fields = w.entry.model === ExecutionModel.Vertex ? vertexFields(w, w.varyings) : [];
  if (ports.length === 0) return { signature: [], lines: [] };
  const [type, members] = declarePorts(w, typeName, output, ports, fields);
  const lines = [
    ...ports.map((port, i) => `${members[i]} = ${outputValue(port)};`),
    ...fields.map((field, i) => `${members[ports.length + i]} = ${fieldValue(w, field, w.varyings)};`),
  ];
  const position = members[ports.findIndex(isPosition)];
  if (position && flipY) lines.push(`${position}.y = -${position}.y;`);
  if (position && correctDepth) lines.push(`${position}.z = (${position}.z + ${position}.w) * 0.5;`);
  return { signature: [` -> ${type}`], lines: [`var ${output}: ${type};`, ...lines, `return ${output};`] };
}

/** A colour is filled up with zeros, as Chromium's WebGL does. */
function outputValue({ text, type, ownType }: Port): string {
  const width = ownType.startsWith("vec") ? Number(ownType[3]) : 1;
  if (!type.startsWith("vec4") || width === 4) return converted(text, ownType, type);
  return `${type}(${[text, ...["0", "0", "0"].slice(width - 1)].join(", ")})`;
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

/** Gives the name of the struct, and how its members are reached in `holder`: the ports, and then the fields. */
function declarePorts(
  w: WgslWriter,
  name: string,
  holder: string,
  ports: readonly Port[],
  fields: readonly Field[],
): [string, string[]] {
  const located = fields.map((field) => ({
    attributes: `@location(${field.location})${field.interpolation}`,
    text: field.text,
    type: typeOf(field),
  }));
  const scope = w.names.apart();
  const members = [...ports, ...located].map((each) => ({ ...each, text: scope.claim(each.text) }));
  const declarations = members.map(({ attributes, text, type }) => `${attributes} ${text}: ${type}`);
  return [declareStruct(w, name, declarations), members.map(({ text }) => `${holder}.${text}`)];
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
