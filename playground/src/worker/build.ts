// Compiles a project, and makes what one view shows of it.

import {
  type CompileOptions,
  type CompileResult,
  check,
  disassemble,
  type Reflection,
} from "../../../src/api/index.ts";
import { glsl } from "../../../src/api/targets/glsl.ts";
import { hlsl } from "../../../src/api/targets/hlsl.ts";
import { metal } from "../../../src/api/targets/metal.ts";
import { wgsl } from "../../../src/api/webgpu/wgsl.ts";
import { chosenOf, type EntryPoint, entryPointsOf } from "../project/entry-points.ts";
import { textOf } from "../project/project.ts";
import { blocksOf } from "./blocks.ts";
import { problemsOf, reasonIn } from "./problems.ts";
import type { Job, Outcome, Problem, Shown } from "./protocol.ts";
import { sceneOf } from "./scene.ts";
import { compileEntry, reflectDeclarations, sourceOptions } from "./shader.ts";
import { treeText } from "./tree.ts";

type Made = Pick<Outcome, "problems" | "milliseconds" | "products">;

export function build(job: Job): Outcome {
  const { project, view } = job;
  const entryPoints = entryPointsOf(textOf(project), project.language);
  const entryPoint = chosenOf(entryPoints, project);
  return { view, entryPoints, entryPoint, ...(entryPoint ? buildShader(job, entryPoint, entryPoints) : describe(job)) };
}

function describe({ project, view }: Job): Made {
  const start = performance.now();
  const { reflection, diagnostics } = reflectDeclarations(project);
  const milliseconds = performance.now() - start;
  const problems = problemsOf(project, diagnostics, (plain) => reflectDeclarations(plain).diagnostics);
  if (reflection === undefined) return { problems, milliseconds };
  const shown =
    view === "reflection" ? asJson(reflection) : { reason: "There is no entry point, and so only a layout." };
  return { problems, milliseconds, products: { spirv: undefined, blocks: blocksOf(reflection), shown } };
}

function buildShader(job: Job, entryPoint: EntryPoint, all: readonly EntryPoint[]): Made {
  const { project, view, api } = job;
  const problems: Problem[] = [];
  /** Gives the result, or why there is none. It notes the warnings that are new. */
  const translate = (entry: EntryPoint, options: CompileOptions): CompileResult | string => {
    if (project.target === "opengl") return "Other languages are made from SPIR-V for Vulkan. Choose such a target.";
    const result = compileEntry(project, entry, options);
    const found = problemsOf(project, result.diagnostics, (plain) => compileEntry(plain, entry, options).diagnostics);
    const isNew = ({ line, message }: Problem): boolean =>
      problems.every((each) => each.line !== line || each.message !== message);
    problems.push(...found.filter((each) => each.severity === "warning" && isNew(each)));
    return result.ok ? result : reasonIn(found);
  };

  const start = performance.now();
  const { spirv, reflection, diagnostics } = compileEntry(project, entryPoint);
  const milliseconds = performance.now() - start;
  problems.push(...problemsOf(project, diagnostics, (plain) => compileEntry(plain, entryPoint).diagnostics));
  if (spirv === undefined || reflection === undefined) return { problems, milliseconds };

  const show = (): Shown => {
    if (view === "preview") return sceneOf({ project, entryPoint, all, api, translate });
    if (view === "spirv") return { text: disassemble(spirv) };
    if (view === "reflection") return asJson(reflection);
    if (view === "tree") return { text: treeText(check(textOf(project), sourceOptions(project, entryPoint)).tree) };
    const backEnds = { wgsl, hlsl, metal, glsl: () => glsl({ version: job.glslVersion }) };
    const isModule = view === "typescript";
    const result = translate(entryPoint, isModule ? { output: wgsl(), reflect: "ts" } : { output: backEnds[view]() });
    if (typeof result === "string") return { reason: result };
    return { text: (isModule ? result.typescript : result[view]?.code) ?? "" };
  };
  const products = { spirv: Uint32Array.from(spirv), blocks: blocksOf(reflection), shown: show() };
  return { problems, milliseconds, products };
}

function asJson(reflection: Reflection): Shown {
  return { text: JSON.stringify(reflection, undefined, 2) };
}
