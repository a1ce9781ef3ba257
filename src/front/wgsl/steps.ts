// The steps of the WGSL front end: parse, index, check, analyze and lower. Checking alone stops before the last.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE, type Sources } from "../../core/source/sources.ts";
import { Stage, stageNames } from "../../core/source/stage.ts";
import { SpirvVersion, type Target } from "../../core/source/target.ts";
import { emptyModule, type Module } from "../../core/tree/module.ts";
import type { PreprocessOptions } from "../preprocess/host.ts";
import { checkAliases } from "./analyze/aliases.ts";
import { checkUniformity } from "./analyze/uniformity.ts";
import { checkModule } from "./check/module.ts";
import { indexModule } from "./index/order.ts";
import { lowerProgram, stageOf } from "./lower/modules.ts";
import type { Program } from "./model/program.ts";
import type { FunctionDeclaration } from "./model/syntax.ts";
import type { WgslInput } from "./options.ts";
import { parseModule } from "./parse/declarations.ts";
import { scan, type TokenList } from "./parse/scanner.ts";

/** Adds a text to the sources, and gives its tokens. A module for pages has no preprocessor, and so passes `readPlain`. */
export type Reader = (
  path: string,
  text: string,
  options: PreprocessOptions,
  sources: Sources,
  diagnostics: Diagnostics,
) => TokenList;

export const readPlain: Reader = (path, text, _, sources) => scan(text, sources.add(path, text).base);

/** Never throws. Undefined if an error ended the work; after any other, the program holds what could be made out. */
export function analyze(
  read: Reader,
  path: string,
  text: string,
  options: PreprocessOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): Program | undefined {
  const [first, errorsBefore] = [diagnostics.all.length, diagnostics.errorCount];
  const program = diagnostics.attempt(() => {
    const unit = parseModule(read(path, text, options, sources, diagnostics), diagnostics);
    const checked = checkModule(unit, indexModule(unit, diagnostics), diagnostics);
    const isWellTyped = diagnostics.errorCount === errorsBefore;
    checkAliases(checked, diagnostics);
    if (isWellTyped) checkUniformity(checked, diagnostics);
    return checked;
  });
  // They were found step by step, and in the order of dependence.
  for (const each of diagnostics.all.splice(first).sort((a, b) => a.position - b.position)) diagnostics.all.push(each);
  return program;
}

export function check(
  read: Reader,
  path: string,
  text: string,
  options: WgslInput,
  sources: Sources,
  diagnostics: Diagnostics,
): void {
  const errorsBefore = diagnostics.errorCount;
  const program = analyze(read, path, text, options, sources, diagnostics);
  if (program !== undefined && diagnostics.errorCount === errorsBefore)
    chooseEntryPoints(program, options, diagnostics);
}

/** A module for each entry point that is wanted. After an error there is one, which is empty. */
export function lower(
  read: Reader,
  path: string,
  text: string,
  options: WgslInput,
  sources: Sources,
  diagnostics: Diagnostics,
): Module[] {
  const errorsBefore = diagnostics.errorCount;
  const program = analyze(read, path, text, options, sources, diagnostics);
  const target = program === undefined ? options.target : targetFor(program, options);
  const newModule = (stage: Stage, entryPointName: string): Module => {
    const module = emptyModule({
      language: "wgsl",
      stage,
      version: 0,
      profile: "none",
      target,
      sources,
      entryPointName,
    });
    module.isComplete = program !== undefined;
    return module;
  };
  const isValid = (): boolean => diagnostics.errorCount === errorsBefore;
  if (program !== undefined && isValid()) {
    const entryPoints = chooseEntryPoints(program, options, diagnostics);
    const modules =
      isValid() &&
      diagnostics.attempt(() => lowerProgram(program, entryPoints, options.makesCode, newModule, diagnostics));
    if (modules && isValid()) return modules;
  }
  return [Object.assign(newModule(options.stage ?? Stage.Compute, ""), { isValid: false })];
}

/** Subgroups came with Vulkan 1.1. */
function targetFor({ extensions }: Program, { target, raisesTarget }: WgslInput): Target {
  const isTooEarly = target.client === "vulkan" && target.spirv < SpirvVersion.V1_3 && extensions.has("subgroups");
  return raisesTarget && isTooEarly ? { ...target, vulkanMinor: 1, spirv: SpirvVersion.V1_3 } : target;
}

function chooseEntryPoints(
  { entryPoints }: Program,
  options: WgslInput,
  diagnostics: Diagnostics,
): FunctionDeclaration[] {
  const { stage, entryPoints: names, makesCode } = options;
  const ofStage = entryPoints.filter((entry) => stage === undefined || stageOf(entry) === stage);
  const refuse = (what: string): [] => {
    const others = entryPoints
      .map((entry) => `'${entry.name.text}' (${stageNames[stageOf(entry)].prose})`)
      .slice(0, 20);
    const hint =
      others.length > 0 ? `there is ${others.join(", ")}` : "mark a function '@vertex', '@fragment' or '@compute'";
    const kind = stage === undefined ? "" : `${stageNames[stage].prose} `;
    diagnostics.error(NOWHERE, "unknown-entry-point", `there is no ${kind}entry point${what}`, { hint });
    return [];
  };
  if (names === undefined) return ofStage.length > 0 || !makesCode ? ofStage : refuse("");
  return names.flatMap((name) => ofStage.find((entry) => entry.name.text === name) ?? refuse(` named '${name}'`));
}
