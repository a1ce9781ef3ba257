// The order of a compile: parse, lay out, link, assign slots, emit, optimize, translate, reflect.

import { NOWHERE } from "../core/source/sources.ts";
import { type Stage, stageNames } from "../core/source/stage.ts";
import { SpirvVersion, type Target } from "../core/source/target.ts";
import type { Module } from "../core/tree/module.ts";
import type { EmitOptions } from "../middle/emit/state/options.ts";
import { warnOfGuesses } from "../middle/link/guesses.ts";
import type { Plan } from "../middle/opt/index.ts";
import type { Binary } from "../spirv/builder/positions.ts";
import { targetFaults } from "../spirv/target-faults.ts";
import type { Compilation } from "./compilation.ts";
import { type BackEnd, hasSlangLayout, type Reflected, type Text } from "./interfaces.ts";
import type { Generation, Request } from "./request.ts";

export interface Outcome {
  /** As far as the work went: parsed, or linked. */
  readonly modules: readonly Module[];
  /** One for each stage of a program, and otherwise one. Empty after an error. */
  readonly products: readonly Product[];
  readonly reflected: Reflected | undefined;
}

export interface Product {
  /** The stage, or the first of the entry points. */
  readonly module: Module;
  readonly spirv: Uint32Array;
  /** What the back end made of it. */
  readonly text: Text | undefined;
}

/** Never throws. What is wrong with the shaders is in the compilation's diagnostics. */
export function run(compilation: Compilation, request: Request): Outcome {
  const modules = link(compilation, request, parse(compilation, request));
  const products = generate(compilation, request, modules);
  const reflected = request.reflect ? reflect(compilation, request, modules, products) : undefined;
  return { modules, products: compilation.isOk ? products : [], reflected };
}

export function parse(compilation: Compilation, { units, lints, transform, observer }: Request): Module[] {
  const { diagnostics } = compilation;
  const all: Module[] = [];
  for (const unit of units) {
    const modules = compilation.parse(unit);
    if (lints && !compilation.hasErrors && !modules[0].needsUnseenText)
      diagnostics.attempt(() => compilation.parts.frontEnds[unit.language]?.lint?.(modules, diagnostics));
    for (const module of modules) if (module.isValid) transform?.(module);
    observer?.parsed?.(unit, modules);
    all.push(...modules);
  }
  return all;
}

/** Gives the modules as they are, if they are not to be linked or have errors. */
export function link(compilation: Compilation, request: Request, modules: readonly Module[]): readonly Module[] {
  const { units, isProgram, linking, observer } = request;
  const { diagnostics, parts } = compilation;
  if (linking === undefined) return modules;
  if (!compilation.hasErrors && units.every(hasSlangLayout))
    compilation.layout = diagnostics.attempt(() => parts.reflector?.layOut(modules, units, diagnostics));
  if (isProgram && !compilation.hasErrors) checkOneForEachStage(compilation, modules);
  if (compilation.hasErrors && !linking.isUnconditional) return modules;

  // What is only reflected may have no entry point. There is then nothing to link, but its parameters need slots.
  const areEntryPoints = !isProgram && modules.length > 1;
  const stages = modules.filter(hasEntryPoint);
  const linked = areEntryPoints
    ? compilation.linkEntryPoints(stages, linking.options)
    : compilation.link(stages, linking.options, observer?.linker);
  if (stages.length < modules.length) linked.push(...modules.filter((module) => !hasEntryPoint(module)));
  if (linked.length === 0 && !isProgram) return modules;
  if (request.lints && !isProgram && linked.length === 1 && diagnostics.levelOf("guessed-number") !== "off")
    warnOfGuesses(linked[0], diagnostics);
  if (linking.slots !== undefined) compilation.assignSlots(linked, linking.slots, areEntryPoints);
  observer?.linked?.(linked);
  return linked;
}

/** One file may have several entry points of a stage, and those are no units to be merged. */
function checkOneForEachStage({ diagnostics }: Compilation, modules: readonly Module[]): void {
  const names = new Map<Stage, string>();
  for (const { stage, entryPointName, sharedResources } of modules) {
    const other = names.get(stage);
    names.set(stage, entryPointName);
    if (other === undefined || other === entryPointName || sharedResources === undefined) continue;
    const message = `a program has one ${stageNames[stage].prose} shader, and there are '${other}' and '${entryPointName}'`;
    diagnostics.error(NOWHERE, "entry-point", message, { hint: "choose one by its name" });
  }
}

export function hasEntryPoint({ declared }: Module): boolean {
  return declared === undefined || declared.entryPoint !== undefined;
}

function generate(compilation: Compilation, { isProgram, generation }: Request, modules: readonly Module[]): Product[] {
  if (generation === undefined || compilation.hasErrors) return [];
  const groups = isProgram ? modules.map((stage) => [stage]) : [modules];
  const binaries: Binary[] = [];
  for (const group of groups) {
    const binary = generateBinary(compilation, generation, group);
    if (binary === undefined) return [];
    binaries.push(binary);
  }
  const backEnd = generation.backEnd && backEndFor(generation.backEnd, modules);
  const texts = backEnd && compilation.isOk ? translate(compilation, backEnd, binaries) : [];
  return binaries.map(({ words }, i) => ({
    module: groups[i][0],
    spirv: words,
    text: minified(compilation, generation, texts[i]),
  }));
}

function minified({ parts }: Compilation, { minifies }: Generation, text: Text | undefined): Text | undefined {
  return text && minifies && parts.minifier ? { ...text, code: parts.minifier(text.code, minifies, []) } : text;
}

function generateBinary(
  compilation: Compilation,
  generation: Generation,
  group: readonly Module[],
): Binary | undefined {
  const { diagnostics, parts } = compilation;
  const { validates, legalizes, backEnd } = generation;
  const { stage, target } = group[0];
  const plan = planFor(compilation, generation, group);
  const verifies = validates === "by-language" ? compilation.needsLegalizing(stage) : Boolean(validates);
  const options = emitOptions(compilation, generation, group[0]);
  const keepsPositions = verifies || plan?.legalize || backEnd !== undefined;
  const isOptimized = plan !== undefined && plan.goal !== "none";
  const module = compilation.emit(
    group,
    keepsPositions || isOptimized ? Object.assign({ keepsPositions, isOptimized }, options) : options,
    plan,
  );
  if (module === undefined) return undefined;
  if (legalizes === "all") checkTarget(compilation, module.words, target);
  // Reading a module back only to verify it would cost more than a tenth of the compile.
  const isCheap = validates !== "by-language" || module.ir !== undefined;
  if (verifies && isCheap && !compilation.hasErrors)
    diagnostics.attempt(() => parts.verifier?.verify(module, target.client === "vulkan", diagnostics));
  return { words: module.words, positions: module.positions };
}

/** If one stage can only be OpenGL's, so is the program. The last stage has the say on `gl_FragCoord`. */
function backEndFor(backEnd: BackEnd, modules: readonly Module[]): BackEnd {
  const last = modules.findLast(({ coordinates }) => coordinates !== "vulkan")?.coordinates;
  return (last && last !== "vulkan" && backEnd.adaptedTo?.(last)) || backEnd;
}

function emitOptions(compilation: Compilation, { emit, debug }: Generation, stage: Module): EmitOptions {
  const { debugWriter: writer } = compilation.parts;
  if (debug === undefined || writer === undefined) return emit;
  const units = compilation.filesOf(stage.stage);
  return { ...emit, debug: { ...debug, writer, units, processes: debug.processes(stage, units.length) } };
}

/** What the optimizer is to do to a binary, if anything. */
function planFor(compilation: Compilation, generation: Generation, group: readonly Module[]): Plan | undefined {
  const { optimization, legalizes, debug } = generation;
  const { stripDebug, keepsBindings, keepsInputs } = optimization;
  const byLanguage = legalizes !== "none" && compilation.needsLegalizing(group[0].stage);
  const legalize = byLanguage || (legalizes === "all" && group.some((module) => module.needsLegalization));
  // For a debugger that shows variables, code is changed no more than it must be.
  const keepsVariables = (optimization.goal ?? "none") === "none" && debug !== undefined && debug.level !== "lines";
  const goal = optimization.goal ?? (byLanguage && !keepsVariables ? "tidy" : "none");
  const keepsConstants = generation.backEnd?.keepsConstants;
  const hasWork = legalize || stripDebug || goal !== "none";
  const { verifier } = compilation.parts;
  const afterPass = generation.validates === "passes" ? verifier?.watchPasses(compilation.diagnostics) : undefined;
  return hasWork
    ? { goal, legalize, stripDebug, keepsVariables, keepsBindings, keepsInputs, keepsConstants, afterPass }
    : undefined;
}

function checkTarget({ diagnostics }: Compilation, words: Uint32Array, target: Target): void {
  for (const { subject, needs } of targetFaults(words, target)) {
    const message = needs ? `${subject} needs SPIR-V 1.${(needs >> 8) & 0xff}` : `Vulkan does not allow ${subject}`;
    const hint = needs && `choose the target vulkan1.${needs > SpirvVersion.V1_3 ? 2 : 1} or later`;
    diagnostics.error(NOWHERE, "wrong-target", message, { hint: hint || undefined });
  }
}

function translate({ diagnostics }: Compilation, backEnd: BackEnd, stages: readonly Binary[]): (Text | undefined)[] {
  const translations = diagnostics.attempt(() => backEnd.translate(stages)) ?? [];
  for (const { severity, position, message, hint } of translations.flatMap(({ problems }) => problems)) {
    diagnostics[severity === "error" ? "error" : "warn"](position, backEnd.code, message, { hint });
  }
  return translations.map(({ output }) => output);
}

function reflect(
  compilation: Compilation,
  request: Request,
  modules: readonly Module[],
  products: readonly Product[],
): Reflected | undefined {
  const { diagnostics } = compilation;
  const { reflector } = compilation.parts;
  if (!request.reflect || reflector === undefined || compilation.hasErrors) return undefined;
  const { reflect: form, generation } = request;
  const texts = products.flatMap(({ module, text }) =>
    text && !module.isLibrary ? [[module.stage, text] as const] : [],
  );
  return diagnostics.attempt(() => {
    const program = reflector.describe(modules, compilation.layout);
    const host = texts.length > 0 ? generation?.backEnd?.describe?.(program, texts) : undefined;
    return reflector.write(program, form, host, diagnostics);
  });
}
