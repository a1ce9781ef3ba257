// An import that is compiled: one stage as SPIR-V or as text, or a whole program. The stages of a pair are always linked,
// so that they agree on their locations and bindings.

import { basename, dirname } from "node:path";
import {
  type CompileOptions,
  compile,
  compileProgram,
  type ProgramResult,
  type ProgramShader,
  type StageName,
} from "../../api/index.ts";
import { STAGE_NAMES } from "../../api/names.ts";
import { glsl } from "../../api/targets/glsl.ts";
import { hlsl } from "../../api/targets/hlsl.ts";
import { metal } from "../../api/targets/metal.ts";
import { wgsl } from "../../api/webgpu/wgsl.ts";
import { languageOfPath, stageOfPath } from "../../core/source/languages.ts";
import { isShadertoy } from "../../front/glsl/preludes.ts";
import { pathIn, tidyPath } from "../project/disk.ts";
import { OTHER_STAGE, type PairStage, partnerOf, stageInName } from "../project/stages.ts";
import type { Output, PluginOptions } from "./options.ts";
import { type Built, type Job, moduleOf, openShader, type Shader } from "./shader.ts";

type StageOutput = Exclude<Output, "program">;

/** The library checks the version. */
const BACK_ENDS: Readonly<Record<StageOutput, (given: PluginOptions, version: never) => CompileOptions["output"]>> = {
  spirv: () => undefined,
  wgsl: (given) => wgsl(given.wgsl),
  glsl: (given, version) => glsl({ ...given.glsl, version }),
  hlsl: (given, version) => hlsl({ ...given.hlsl, shaderModel: version ?? given.hlsl?.shaderModel }),
  metal: (given, version) => metal({ ...given.metal, version: version ?? given.metal?.version }),
};

export function buildStage(job: Job, output: StageOutput): Built {
  const { path, isAlone } = job.request;
  const shader = openShader(job, path);
  const stage = stageOf(shader);
  const common = { ...commonOptions(job, shader, output), reflect: true };
  const partner = isPaired(stage) && !isAlone ? openPartner(job, stage) : undefined;
  if (partner !== undefined && isPaired(stage)) {
    const result = compileProgram([sourceOf(shader, stage), sourceOf(partner, OTHER_STAGE[stage])], common);
    const own = result.stages.find((each) => each.stage === stage);
    return { code: own && stageModule(own, result.reflection), diagnostics: result.diagnostics };
  }
  const { source, ...own } = sourceOf(shader, stage);
  const guards = isPaired(stage) && !isAlone;
  const warnings = guards ? { ...common.warnings, "guessed-number": "error" as const } : common.warnings;
  const result = compile(source, { ...own, ...common, warnings });
  const hint = guards ? howToPair(path, stage) : undefined;
  const diagnostics = result.diagnostics.map((each) =>
    each.code === "guessed-number" && hint ? { ...each, hint } : each,
  );
  return { code: result.ok ? stageModule(result, result.reflection) : undefined, diagnostics };
}

export function buildProgram(job: Job): Built {
  const { path } = job.request;
  const shader = openShader(job, path);
  const shaders = programShaders(job, shader);
  const result = compileProgram(shaders, { ...commonOptions(job, shader, "wgsl"), reflect: "js" });
  if (
    shaders.some((each) => each.path === FULL_SCREEN_PATH) &&
    result.diagnostics.some(({ code }) => code === "link-mismatch")
  ) {
    throw new Error(`'${path}' has inputs, and no vertex shader; ${howToPair(path, "fragment")}`);
  }
  return programModule(result);
}

function programShaders(job: Job, shader: Shader): ProgramShader[] {
  const { path, stages } = job.request;
  const stage = stageOf(shader);
  const entries = Object.entries(stages).filter(([, value]) => !value.includes("."));
  if (entries.length > 0) return entries.map(([name, entry]) => ({ ...sourceOf(shader, name as StageName), entry }));
  if (!isPaired(stage)) return [sourceOf(shader, stage)];
  const partner = openPartner(job, stage);
  if (partner !== undefined) return [sourceOf(shader, stage), sourceOf(partner, OTHER_STAGE[stage])];
  if (stage === "fragment" && isGlsl(shader)) return [fullScreenFor(shader), sourceOf(shader, stage)];
  if (job.request.isAlone) return [sourceOf(shader, stage)];
  throw new Error(`'${path}' has no ${OTHER_STAGE[stage]} shader; ${howToPair(path, stage)}`);
}

const FULL_SCREEN_PATH = "<full screen>";

/** One triangle that covers the target. GLSL ES links only with its own kind. */
function fullScreenFor({ text }: Shader): ProgramShader {
  const isEs = !/^\s*#\s*version\s+(?!100|3[012]0)/m.test(text);
  const source = `#version ${isEs ? "310 es" : "450"}
void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1); }`;
  return { source, stage: "vertex", path: FULL_SCREEN_PATH };
}

function howToPair(path: string, stage: PairStage): string {
  const other = OTHER_STAGE[stage];
  const example = `./${basename(path)}?program&${other}=./other.${other.slice(0, 4)}`;
  return `give the two stages one name, or import them as one program: "${example}". Add &alone to take this one by itself`;
}

function isPaired(stage: StageName | undefined): stage is PairStage {
  return stage === "vertex" || stage === "fragment";
}

function isGlsl({ options }: Shader): boolean {
  return (options.language ?? languageOfPath(options.path)) === "glsl";
}

/** The other languages can name their own. */
function stageOf(shader: Shader): StageName | undefined {
  const { path, stage } = shader.options;
  const bySuffix = stageOfPath(path);
  const shown = stage ?? (bySuffix === undefined ? undefined : STAGE_NAMES[bySuffix]);
  if (shown !== undefined || !isGlsl(shader)) return shown;
  return isShadertoy(shader.text) ? "fragment" : /\bvoid\s+main\b/.test(shader.text) ? stageInName(path) : undefined;
}

function openPartner(job: Job, stage: PairStage): Shader | undefined {
  const { path, stages } = job.request;
  const named = stages[OTHER_STAGE[stage]];
  const found = named === undefined ? partnerOf(path, stage, job.disk) : tidyPath(pathIn(dirname(path), named), ".");
  return found === undefined ? undefined : openShader(job, found);
}

function sourceOf({ text, options }: Shader, stage: StageName | undefined): ProgramShader {
  const { target, spirvVersion, warnings, ...own } = options;
  return { ...own, source: text, stage };
}

function commonOptions(
  { given, request }: Job,
  { options }: Shader,
  output: StageOutput,
): Omit<CompileOptions, "stage" | "path"> {
  return {
    // A project may keep "none" for the text of the same files.
    target: options.target === "none" ? undefined : options.target,
    spirvVersion: options.spirvVersion,
    warnings: options.warnings,
    optimize: given.optimize,
    output: BACK_ENDS[output](given, request.version as never),
    ...((output === "wgsl" || output === "glsl") && { minify: Boolean(given.minify ?? given.compress) }),
  };
}

function stageModule({ spirv, ...texts }: Omit<ProgramResult["stages"][number], "stage">, reflection: unknown): string {
  const { code, ...facts } = texts.wgsl ?? texts.glsl ?? texts.hlsl ?? texts.metal ?? {};
  return moduleOf({ default: code ?? spirv, reflection, ...facts });
}

/** Its default export has all the others. */
function programModule({ javascript, declarations = "", reflection, diagnostics }: ProgramResult): Built {
  if (javascript === undefined) return { code: undefined, diagnostics };
  const names = Array.from(javascript.matchAll(/^export (?:const|function) (\w+)/gm), ([, name]) => name);
  const whole = `const program: { ${names.map((name) => `${name}: typeof ${name}`).join("; ")} };\nexport default program;`;
  return {
    code: `${javascript}\n${moduleOf({ reflection })}export default { ${names.join(", ")} };\n`,
    declarations: `${declarations}\nexport const reflection: import("shadewright").Reflection;\n\n${whole}\n`,
    diagnostics,
  };
}
