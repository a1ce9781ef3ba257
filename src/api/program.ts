// Compiles several shaders as one program, so that their stages agree on locations, bindings and loose uniforms.

import type { Wgsl } from "../back/wgsl/result.ts";
import { DEFAULT_RESOURCES } from "../core/source/resources.ts";
import type { Stage } from "../core/source/stage.ts";
import type { Plan } from "../middle/opt/index.ts";
import type { Unit } from "./compilation.ts";
import { Compilation } from "./compilation.ts";
import { type Diagnostic, publicDiagnostics } from "./diagnostics.ts";
import { STAGE_NAMES, type StageName } from "./names.ts";
import { GENERATOR } from "./operations.ts";
import type { Operation, UnitOptions } from "./options.ts";
import {
  type CompileOptions,
  checkNames,
  type Misuse,
  mustBe,
  planFor,
  type Source,
  translatorFor,
  unitFor,
} from "./options.ts";
import type { Reflected } from "./reflection.ts";
import { layOut, reflected } from "./reflection.ts";
import { checkedLevels } from "./warnings.ts";

const OWN_OPTIONS = ["language", "stage", "path", "entry", "defines", "include", "hlsl"] as const;

/** Its options take the place of the program's. Several shaders of one stage are linked into one module. */
export interface ProgramShader extends Pick<CompileOptions, (typeof OWN_OPTIONS)[number]> {
  readonly source: Source;
}

export type ProgramOptions = Omit<CompileOptions, "stage" | "path">;

export interface CompiledStage {
  readonly stage: StageName;
  readonly spirv: Uint32Array;
  /** Present if the option `output` asked for it. */
  readonly wgsl?: Wgsl;
}

export interface ProgramResult extends Reflected {
  readonly ok: boolean;
  /** In the order of the pipeline. Empty unless `ok`. */
  readonly stages: readonly CompiledStage[];
  readonly diagnostics: readonly Diagnostic[];
}

/** What is wrong with the shaders comes back as diagnostics; a bad option throws `TypeError`. */
export function compileProgram(shaders: readonly ProgramShader[], options: ProgramOptions = {}): ProgramResult {
  checkNames(options, [
    "language",
    "target",
    "spirvVersion",
    "entry",
    "defines",
    "include",
    "hlsl",
    "warnings",
    "optimize",
    "output",
    "layout",
    "reflect",
  ]);
  const translator = translatorFor(options);
  const misuse: Misuse = { error: undefined };
  const units = unitsFor("compile", shaders, options, misuse);
  const plans = new Map<Stage, Plan | undefined>();

  const compilation = new Compilation(checkedLevels(options.warnings));
  const parsed = units.flatMap((unit) => {
    const modules = compilation.parseAll(unit);
    for (const { stage } of modules) plans.set(stage, planFor(unit, options));
    return modules;
  });
  if (misuse.error !== undefined) throw misuse.error;
  if (units[0].hlsl !== undefined) layOut(compilation, parsed, units);
  const linkOptions = { resources: DEFAULT_RESOURCES, keepUncalled: false, validatesInterfaces: true };
  const modules = compilation.hasErrors ? [] : compilation.link(parsed, linkOptions);
  compilation.assignSlots(modules, { assignsBindings: true, assignsLocations: true, acrossStages: true });
  const stages = compilation
    .produce(
      modules.map((module) => [module]),
      { generator: GENERATOR },
      ({ stage }) => plans.get(stage),
      translator,
    )
    .map((product, i) => ({ stage: STAGE_NAMES[modules[i].stage], ...product }));
  const more = options.reflect ? reflected(compilation, modules, units, options.reflect) : undefined;
  const ok = compilation.isOk;
  const diagnostics = publicDiagnostics(compilation.diagnostics.all, compilation.sources);
  return { ok, stages: ok ? stages : [], ...(ok && more), diagnostics };
}

/** Throws a `TypeError` that names what is wrong. */
export function unitsFor(
  operation: Operation,
  shaders: readonly ProgramShader[],
  options: UnitOptions,
  misuse: Misuse,
): Unit[] {
  if (!Array.isArray(shaders) || shaders.length === 0) throw mustBe("'shaders'", "an array that is not empty", shaders);
  return shaders.map((shader: ProgramShader) => {
    checkNames(shader, ["source", ...OWN_OPTIONS]);
    const given = Object.entries(shader).filter(([name, value]) => name !== "source" && value !== undefined);
    return unitFor(operation, shader.source, { ...options, ...Object.fromEntries(given) }, misuse);
  });
}
