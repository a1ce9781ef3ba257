// The entry point: its stage and workgroup size, and the copying of inputs and outputs.

import { decorationValue, isDecorated } from "../../ir/annotations.ts";
import { NONE } from "../../ir/module.ts";
import { pointeeOf, storageOf } from "../../ir/types.ts";
import { BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { groupIdsOf, instanceOf } from "../code/functions.ts";
import { placeOf } from "../code/places.ts";
import { useAs } from "../code/values.ts";
import { Scope } from "../names.ts";
import type { Writer } from "../writer.ts";
import { fieldNames, type Port } from "./interface.ts";
import { declareStruct } from "./types.ts";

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

export function checkModes(w: Writer): void {
  for (const { args, literals } of w.module.modes) {
    const [mode] = literals;
    if (args[0] !== w.entry.func.definition || HARMLESS_MODES.includes(mode)) continue;
    if (mode === ExecutionMode.EarlyFragmentTests) w.warn("WGSL cannot ask for early fragment tests");
    else if (mode === ExecutionMode.OriginLowerLeft) w.warn("WebGPU's fragment coordinates start at the upper left");
    else if (mode === ExecutionMode.Xfb) w.refuse("WebGPU has no transform feedback");
    else w.refuse(`WGSL has no counterpart of a layout of this stage: SPIR-V's execution mode ${mode}`);
  }
}

/** An output is declared even if it is never written, since the next stage or an attachment may expect it. */
export function declareIdleOutputs(w: Writer): void {
  for (const variable of w.entry.variables) {
    const isBuiltIn =
      isDecorated(variable, Decoration.BuiltIn) || isDecorated(pointeeOf(variable.type), Decoration.BuiltIn, 0);
    w.current = variable;
    if (storageOf(variable.type) === StorageClass.Output && !isBuiltIn) placeOf(w, variable);
  }
  w.current = NONE;
}

export function entryPointText(w: Writer, name: string, clipSpace: ClipSpace): string {
  const { model, func } = w.entry;
  const stage = model === ExecutionModel.Vertex ? "Vertex" : model === ExecutionModel.Fragment ? "Fragment" : "Compute";
  const attributes = stage === "Compute" ? `@compute @workgroup_size(${workgroupSize(w)})` : `@${stage.toLowerCase()}`;
  const inputs = w.ports.filter(({ isOutput }) => !isOutput);
  const outputs = w.ports.filter(({ isOutput }) => isOutput);
  if (stage === "Vertex" && !outputs.some(isPosition)) {
    outputs.push({
      isOutput: true,
      attributes: "@builtin(position)",
      type: "vec4f",
      text: "vec4f()",
      ownType: "vec4f",
      isPassed: false,
    });
  }
  if (
    w.enables.has("dual_source_blending") &&
    outputs.filter((port) => port.attributes.includes("@location(0)")).length !==
      outputs.filter((port) => port.attributes.includes("@location")).length
  ) {
    w.refuse("with two blend sources, WGSL allows no output but those of location 0");
  }
  const struct = (suffix: string, ports: readonly Port[]): string =>
    declareStruct(
      w,
      stage + suffix,
      fieldNames(ports).map((field, i) => `${ports[i].attributes} ${field}: ${ports[i].type}`),
    );
  const [inputType, outputType] = [
    inputs.length > 0 && struct("Input", inputs),
    outputs.length > 0 && struct("Output", outputs),
  ];
  const locals = new Scope(w.names);
  const [input, output] = [locals.claim("input"), locals.claim("output")];

  const lines = fieldNames(inputs).map((field, i) => {
    const { text, type, ownType, isPassed } = inputs[i];
    return `${isPassed ? "let " : ""}${text} = ${converted(`${input}.${field}`, type, ownType)};`;
  });
  lines.push(
    `${instanceOf(w, func, []).name}(${groupIdsOf(w, func)
      .map(({ text }) => text)
      .join(", ")});`,
  );
  if (outputType) lines.push(`var ${output}: ${outputType};`);
  fieldNames(outputs).forEach((field, i) => {
    const { text, type, ownType } = outputs[i];
    const target = `${output}.${field}`;
    lines.push(`${target} = ${converted(text, ownType, type)};`);
    if (clipSpace.flipY && isPosition(outputs[i])) lines.push(`${target}.y = -${target}.y;`);
    if (clipSpace.correctDepth && isPosition(outputs[i]))
      lines.push(`${target}.z = (${target}.z + ${target}.w) * 0.5;`);
  });
  if (outputType) lines.push(`return ${output};`);
  const signature = `(${inputType ? `${input}: ${inputType}` : ""})${outputType ? ` -> ${outputType}` : ""}`;
  return `${attributes}\nfn ${name}${signature} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
}

function isPosition({ attributes }: Port): boolean {
  return attributes.startsWith("@builtin(position)");
}

function converted(text: string, from: string, to: string): string {
  return from === to ? text : `${to}(${text})`;
}

function workgroupSize(w: Writer): string {
  const { module, entry } = w;
  const constant = module.globals.find(
    (each) => each.op !== Op.Variable && decorationValue(each, Decoration.BuiltIn) === BuiltIn.WorkgroupSize,
  );
  const mode = module.modes.find(
    ({ args, literals: [kind] }) =>
      args[0] === entry.func.definition && (kind === ExecutionMode.LocalSize || kind === ExecutionMode.LocalSizeId),
  );
  const sizes = constant?.args ?? mode?.args.slice(1) ?? w.refuse("the compute shader has no workgroup size");
  return (sizes.length > 0 ? sizes.map((size) => useAs(w, size, false).text) : (mode?.literals.slice(1) ?? [])).join(
    ", ",
  );
}
