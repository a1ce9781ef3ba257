// What the preview runs each frame, for the API that it has.

import type { CompileOptions, CompileResult } from "../../../src/api/index.ts";
import { glsl } from "../../../src/api/targets/glsl.ts";
import { type WgslBinding, wgsl } from "../../../src/api/webgpu/wgsl.ts";
import type { EntryPoint } from "../project/entry-points.ts";
import type { Project } from "../project/project.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { type Frame, glslFrame, wgslFrame } from "./vertex-shaders.ts";

export type Api = "WebGPU" | "WebGL 2";

export interface Scene {
  readonly api: Api;
  /** Those that compute come first. They share the resources that have one name. */
  readonly passes: readonly Pass[];
  /** Whether the source counts rows from the bottom. The code counts as its API does, so the canvas may be turned over. */
  readonly countsUp: boolean;
  readonly isTurnedOver: boolean;
  /** Whether it shows an image that is computed, and so has that image's size. */
  readonly showsImage: boolean;
}

export type Pass = Code & ({ readonly workgroupSize: readonly number[] } | Frame);

interface Code {
  readonly code: string;
  readonly entryPoint: string;
  readonly features?: readonly string[];
  readonly resources: readonly Resource[];
}

export interface Resource {
  readonly name: string;
  readonly variable: string;
  readonly block: Block | undefined;
  /** Only for WebGPU. */
  readonly entry?: Pick<WgslBinding, "group" | "binding" | "layout">;
  readonly isTexture: boolean;
}

interface Wish {
  readonly project: Project;
  readonly entryPoint: EntryPoint;
  readonly all: readonly EntryPoint[];
  readonly api: Api | undefined;
  /** Gives the result, or why there is none. */
  translate(entry: EntryPoint, options: CompileOptions): CompileResult | string;
}

const NO_COLOUR = "The preview needs a colour of floats, and this shader gives none.";

export function sceneOf(wish: Wish): { scene: Scene } | { reason: string } {
  const { project, entryPoint, all, api } = wish;
  const stage = entryPoint.stage ?? project.stage;
  if (stage !== "fragment" && stage !== "compute")
    return { reason: "Only fragment and compute shaders have a preview." };
  if (api === undefined) return { reason: "" };
  if (stage === "compute" && api !== "WebGPU") return { reason: "A compute shader needs WebGPU." };
  const countsUp = project.language === "glsl" && !project.files.some(({ text }) => /\borigin_upper_left\b/.test(text));
  const isTurnedOver = countsUp === (api === "WebGPU");
  const before = stage === "fragment" && api === "WebGPU" ? all.filter((each) => each.stage === "compute") : [];
  const passes: Pass[] = [];
  for (const each of [...before, entryPoint]) {
    const pass = (api === "WebGPU" ? webGpuPass : webGlPass)(wish, each, isTurnedOver);
    if (typeof pass === "string") return { reason: pass };
    passes.push(pass);
  }
  const display = stage === "compute" ? displayOf(passes[0]) : [];
  return { scene: { api, passes: [...passes, ...display], countsUp, isTurnedOver, showsImage: display.length > 0 } };
}

function webGpuPass({ translate }: Wish, entry: EntryPoint, isTurnedOver: boolean): Pass | string {
  const result = translate(entry, { output: wgsl({ upperLeftOrigin: true }) });
  if (typeof result === "string") return result;
  const { wgsl: text, reflection } = result;
  if (text === undefined || reflection === undefined) return "";
  const blocks = blocksOf(reflection);
  const resources = text.bindings.map(({ name, variable, kind, group, binding, layout, ...origin }) => {
    const block = "buffer" in layout ? blockAt(blocks, origin.isPushConstant, group, origin.spirvBinding) : undefined;
    return { name, variable, block, isTexture: kind === "texture", entry: { group, binding, layout } };
  });
  const common = { code: text.code, entryPoint: text.entryPoint, features: text.features, resources };
  const workgroupSize = reflection.entryPoints?.find(({ stage }) => stage === "compute")?.threadGroupSize;
  if (workgroupSize !== undefined) return { ...common, workgroupSize };
  const frame = wgslFrame(text.code, isTurnedOver);
  return frame === undefined ? NO_COLOUR : { ...common, ...frame };
}

function webGlPass({ translate }: Wish, entry: EntryPoint, isTurnedOver: boolean): Pass | string {
  const result = translate(entry, { output: glsl({ version: "300es", lowerLeftOrigin: true }) });
  if (typeof result === "string") return `WebGL 2 cannot run this.\n${result}`;
  const { glsl: text, reflection } = result;
  if (text === undefined || reflection === undefined) return "";
  const blocks = blocksOf(reflection);
  const resources = text.bindings.map(({ name, variable, kind, set, binding, isPushConstant }) => {
    const isTexture = kind === "texture";
    return { name, variable, isTexture, block: isTexture ? undefined : blockAt(blocks, isPushConstant, set, binding) };
  });
  const frame = glslFrame(text.code, isTurnedOver);
  return frame === undefined ? NO_COLOUR : { code: text.code, entryPoint: "main", resources, ...frame };
}

function blockAt(blocks: readonly Block[], isPushConstant: boolean, set?: number, binding?: number): Block | undefined {
  return blocks.find(({ slot }) =>
    slot ? !isPushConstant && slot.set === set && slot.binding === binding : isPushConstant,
  );
}

/** Shows the first image that a compute shader writes. Integers are taken to run to 255. */
function displayOf({ resources }: Pass): Pass[] {
  for (const { name, entry } of resources) {
    const image = entry && "storageTexture" in entry.layout ? entry.layout.storageTexture : undefined;
    if (image?.viewDimension !== "2d" || image.access === "read-only") continue;
    const sampleType = (["uint", "sint"] as const).find((each) => image.format.endsWith(each)) ?? "unfilterable-float";
    const scalar = { uint: "u32", sint: "i32", "unfilterable-float": "f32" }[sampleType];
    const code = `@group(0) @binding(0) var image: texture_2d<${scalar}>;
      @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return vec4f(textureLoad(image, vec2u(at.xy), 0)) / ${scalar === "f32" ? 1 : 255};
      }`;
    const layout = { texture: { sampleType, viewDimension: "2d", multisampled: false } } as const;
    const shown = {
      name,
      variable: "image",
      block: undefined,
      isTexture: false,
      entry: { group: 0, binding: 0, layout },
    };
    const frame = wgslFrame(code, false);
    return frame ? [{ code, entryPoint: "main", resources: [shown], ...frame }] : [];
  }
  return [];
}
