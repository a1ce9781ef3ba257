// The part of a generated module that is for WebGPU: the pipeline's data, and functions that are typed for this shader.

import { type ProgramLayout, slotOf, type TypeLayout } from "../../middle/layout/model.ts";
import { boundIn, measure } from "../../middle/reflect/typescript/bound.ts";
import type { Additions } from "../../middle/reflect/typescript/index.ts";
import {
  access,
  constant,
  dataText,
  type Entry,
  exportedFunction,
  type Part,
  record,
  table,
  typeDeclaration,
} from "../../middle/reflect/typescript/script.ts";
import {
  type Pipeline,
  type PipelineEntry,
  type PipelineResource,
  pipelineOf,
  type StageText,
  TARGET_SIZE,
} from "./pipeline.ts";

// Of `GPUBufferUsage`, which exists only where WebGPU does.
const [COPY_SRC, COPY_DST, INDEX, VERTEX, UNIFORM, STORAGE, INDIRECT] = [4, 8, 16, 32, 64, 128, 256];

export function describeForWebGpu(
  program: ProgramLayout,
  texts: readonly StageText[],
): { pipeline: Pipeline; additions(): Additions } {
  const pipeline = pipelineOf(program, texts);
  return { pipeline, additions: () => additionsFor(program, pipeline) };
}

function additionsFor(program: ProgramLayout, pipeline: Pipeline): Additions {
  const listed = new Set(
    boundIn(program).flatMap(({ name, slot }) => (slot.kind === "pushConstantBuffer" ? [] : name)),
  );
  const added = pipeline.resources.filter(({ name }) => !listed.has(name));
  return {
    bindings: added.map(({ name, group, binding }) => [name, dataText({ set: group, binding })]),
    parts: (typeOf) => [
      ...(["vertex", "fragment", "compute"] as const).flatMap((name) =>
        pipeline[name]
          ? [constant(name, dataText(pipeline[name]), "{ code: string; entryPoint: string; overrides: number[] }")]
          : [],
      ),
      constant("features", `${dataText(pipeline.features)}« as string[]»`, "GPUFeatureName[]"),
      constant("bindGroupLayouts", layoutsText(pipeline), "GPUBindGroupLayoutDescriptor[]"),
      ...(pipeline.vertex ? vertexParts(pipeline) : []),
      ...pipelineParts(program, pipeline),
      ...bindGroupParts(pipeline),
      ...uploadParts(program, pipeline, typeOf),
    ],
  };
}

function layoutsText({ bindGroupLayouts }: Pipeline): string {
  const groups = bindGroupLayouts.map(({ entries }) => entries.map((entry) => `    ${dataText(entry)},\n`).join(""));
  return `[\n${groups.map((rows) => `  { entries: [\n${rows}  ] },\n`).join("")}]`;
}

/** The host names the order, so that a buffer's layout does not change with what the shader happens to use. */
function vertexParts({ attributes }: Pipeline): Part[] {
  const name = "keyof typeof attributes";
  const head = `vertexBuffer(names«: readonly (${name} | readonly [${name}, GPUVertexFormat])[]», stepMode«?: GPUVertexStepMode»)«: GPUVertexBufferLayout»`;
  const body = `  let arrayStride = 0;
  const list = names.map((each) => {
    const own = attributes[typeof each === "string" ? each : each[0]]« as { shaderLocation: number; format: GPUVertexFormat }»;
    const format = typeof each === "string" ? own.format : each[1];
    const [, bits, count = 1] = /(8|16|32)(?:x(\\d))?$/.exec(format) ?? [format, 32];
    const offset = arrayStride;
    arrayStride += Math.ceil((Number(bits) * Number(count)) / 32) * 4;
    return { shaderLocation: own.shaderLocation, format, offset };
  });
  return { arrayStride, stepMode: stepMode ?? "vertex", attributes: list };`;
  const rows = attributes.map(({ name, ...rest }): Entry => [name, dataText(rest)]);
  return [table("attributes", rows), ...(rows.length > 0 ? [exportedFunction(head, body)] : [])];
}

/** A fragment shader alone makes none. */
function pipelineParts(program: ProgramLayout, { vertex, fragment, compute }: Pipeline): Part[] {
  const hasConstants = program.parameters.some((each) => slotOf(each, "specializationConstant") !== undefined);
  const constants = "constants?: { readonly [Name in keyof typeof constants]?: number | boolean }";
  const setting = `  const ids«: Record<string, { id: number }>» = constants;
  const values = Object.entries(options?.constants ?? {}).map(([name, value]) => [ids[name]?.id, Number(value)]);\n`;
  const start = `${hasConstants ? setting : ""}  const stage = ({ code, entryPoint${hasConstants ? ", overrides" : ""} }«: typeof ${vertex ? "vertex" : "compute"}») => ({
    module: device.createShaderModule({ code }),
    entryPoint,${hasConstants ? "\n    constants: Object.fromEntries(values.filter(([id]) => overrides.some((own) => own === id)))," : ""}
  });
  const layout = device.createPipelineLayout({ bindGroupLayouts: bindGroupLayouts.map((each) => device.createBindGroupLayout(each)) });`;
  if (vertex !== undefined) {
    const own = `{ buffers?: GPUVertexBufferLayout[]; ${fragment ? "targets: (GPUColorTargetState | null)[]; " : ""}${constants} }`;
    const options = `Omit<GPURenderPipelineDescriptor, "layout" | "vertex" | "fragment"> & ${own}`;
    const second = fragment ? ", fragment: { ...stage(fragment), targets: options.targets }" : "";
    const body = `${start}
  return device.createRenderPipeline({ ...options, layout, vertex: { ...stage(vertex), buffers: options.buffers ?? [] }${second} });`;
    return [exportedFunction(`createPipeline(device«: GPUDevice», options«: ${options}»)«: GPURenderPipeline»`, body)];
  }
  if (compute === undefined) return [];
  const head = `createPipeline(device«: GPUDevice», options«?: { label?: string; ${constants} }»)«: GPUComputePipeline»`;
  return [
    exportedFunction(
      head,
      `${start}\n  return device.createComputePipeline({ ...options, layout, compute: stage(compute) });`,
    ),
  ];
}

function entryOf({ bindGroupLayouts }: Pipeline, { group, binding }: PipelineResource): PipelineEntry {
  return bindGroupLayouts[group].entries.find((each) => each.binding === binding) as PipelineEntry;
}

function bindGroupParts(pipeline: Pipeline): Part[] {
  const groups = pipeline.bindGroupLayouts.map((_, group) => pipeline.resources.filter((each) => each.group === group));
  if (groups.length === 0) return [];
  const typeOf = (resource: PipelineResource): string => {
    const entry = entryOf(pipeline, resource);
    return "buffer" in entry
      ? "GPUBuffer | GPUBufferBinding"
      : "sampler" in entry
        ? "GPUSampler"
        : "GPUTexture | GPUTextureView";
  };
  const types = groups.map((own, group) => `  ${group}: ${record(own.map((each) => [each.name, typeOf(each)]))};\n`);
  const head =
    "createBindGroup«<Group extends keyof BindGroups>»(device«: GPUDevice», pipeline«: GPUPipelineBase», group«: Group», resources«: BindGroups[Group]»)«: GPUBindGroup»";
  const body = `  const names«: string[][]» = ${dataText(groups.map((own) => own.map(({ name }) => name)))};
  const entries = [...(bindGroupLayouts[group]?.entries ?? [])].map(({ binding, texture, storageTexture }, i)«: GPUBindGroupEntry» => {
    const name = names[group]?.[i] ?? "";
    const given = (resources« as Record<string, GPUBuffer | GPUTexture | GPUSampler>»)[name];
    if (given === undefined) throw new TypeError(\`bind group \${group} needs '\${name}'\`);
    if ("createView" in given) return { binding, resource: given.createView({ dimension: (texture ?? storageTexture)?.viewDimension ?? "2d" }) };
    return { binding, resource: "mapAsync" in given ? { buffer: given } : given };
  });
  return device.createBindGroup({ layout: pipeline.getBindGroupLayout(group), entries });`;
  return [typeDeclaration(`export interface BindGroups {\n${types.join("")}}`), exportedFunction(head, body)];
}

const SEND = `function send(device«: GPUDevice», usage«: number», size«: number», fill«: (bytes: ArrayBuffer) => unknown», given«?: GPUBuffer»)«: GPUBuffer» {
  const bytes = new ArrayBuffer(Math.ceil(size / 4) * 4);
  fill(bytes);
  const buffer = given ?? device.createBuffer({ size: bytes.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}`;

/** For each buffer, a function that fills one from a value, and makes it first if none is given. */
function uploadParts(
  program: ProgramLayout,
  pipeline: Pipeline,
  typeOf: (name: string, content: TypeLayout) => string,
): Part[] {
  const [code, declarations]: Entry[][] = [[], []];
  const add = (name: string, type: string, usage: number, size: string, fill: string): void => {
    const head = `(device«: GPUDevice», value«: ${type}», buffer«?: GPUBuffer»)`;
    code.push([
      name,
      `${head}«: GPUBuffer» =>\n    send(device, ${usage | COPY_DST}, ${size}, (bytes) => ${fill}, buffer)`,
    ]);
    declarations.push([name, `${head.replace(/[«»]/g, "")} => GPUBuffer`]);
  };
  for (const { name, content } of boundIn(program)) {
    if (content === undefined) continue;
    const resource = pipeline.resources.find((each) => each.name === name || each.name.startsWith(`${name}[`));
    const entry = resource && entryOf(pipeline, resource);
    const isUniform = entry !== undefined && "buffer" in entry && entry.buffer.type === "uniform";
    const { size, stride } = measure(content);
    const last = content.fields?.at(-1);
    const length = `Math.max(${last ? access("value", last.declared.name) : "value"}.length, 1)`;
    const bytes =
      stride === undefined ? `${isUniform ? Math.ceil(size / 16) * 16 : size}` : `${size} + ${stride} * ${length}`;
    // What a shader stores is often read back, or drawn.
    const usage = isUniform ? UNIFORM : STORAGE | COPY_SRC | VERTEX | INDEX | INDIRECT;
    add(name, typeOf(name, content), usage, bytes, `${access("blocks", name)}.write(bytes, value)`);
  }
  if (pipeline.resources.some(({ name }) => name === TARGET_SIZE)) {
    const fill = "new Float32Array(bytes).set([value.width, value.height])";
    add(TARGET_SIZE, "{ readonly width: number; readonly height: number }", UNIFORM, "16", fill);
  }
  return code.length === 0 ? [] : [table("upload", code, declarations), { code: SEND }];
}
