// The one pipeline under the library and the commands: parse, link, assign slots, emit, optimize. No step throws.

import type { Wgsl } from "../back/wgsl/result.ts";
import { PreprocessedText } from "../compat/preprocessed.ts";
import { sourceText } from "../core/source/decode.ts";
import type { WarningLevels } from "../core/source/diagnostics.ts";
import { Diagnostics } from "../core/source/diagnostics.ts";
import type { SourceFile } from "../core/source/sources.ts";
import { NOWHERE, Sources } from "../core/source/sources.ts";
import type { Stage } from "../core/source/stage.ts";
import { SpirvVersion, type Target } from "../core/source/target.ts";
import type { Module } from "../core/tree/module.ts";
import { parseGlsl } from "../front/glsl/index.ts";
import type { GlslOptions } from "../front/glsl/options.ts";
import { openSource, type SourceOptions } from "../front/glsl/source.ts";
import { parseHlsl } from "../front/hlsl/index.ts";
import type { HlslSettings } from "../front/hlsl/options.ts";
import { openHlsl } from "../front/hlsl/source.ts";
import { type EmitOptions, emitSpirv } from "../middle/emit/index.ts";
import {
  assignSlots,
  type LinkObserver,
  type LinkOptions,
  linkProgram,
  type SlotOptions,
} from "../middle/link/index.ts";
import { lint } from "../middle/lint/index.ts";
import { joinModules } from "../middle/opt/join.ts";
import { targetFaults } from "../spirv/target-faults.ts";
import { optimizeStage, type Plan } from "./optimizer.ts";
import { type Translator, translateStages } from "./output.ts";

/** One source, and how to read it. */
export interface Unit {
  /** Empty for a source without a name. */
  readonly path: string;
  readonly content: string | Uint8Array;
  readonly options: GlslOptions & SourceOptions;
  /** Present if the source is HLSL. */
  readonly hlsl?: HlslSettings | undefined;
}

export interface Product {
  readonly spirv: Uint32Array;
  readonly wgsl?: Wgsl;
}

const LACKS_OPTIMIZER = `passing an image to a parameter of another format needs "shadewright" to be valid SPIR-V`;

export class Compilation {
  readonly sources = new Sources();
  readonly diagnostics: Diagnostics;

  private readonly parsed: { readonly stage: Stage; readonly fileIndex: number }[] = [];

  constructor(levels?: WarningLevels) {
    this.diagnostics = new Diagnostics(levels);
  }

  /** Whether a result may be given out. */
  get isOk(): boolean {
    return !this.hasErrors && !this.diagnostics.hasRaisedWarning;
  }

  get hasErrors(): boolean {
    return this.diagnostics.errorCount > 0;
  }

  /** Undefined after an error. */
  preprocess({ path, content, options, hlsl }: Unit): string | undefined {
    const { sources, diagnostics } = this;
    const errorsBefore = diagnostics.errorCount;
    const listener = new PreprocessedText(sources);
    const { tokens } = (hlsl ? openHlsl : openSource)(
      path,
      sourceText(content),
      { ...options, ...hlsl, listener },
      sources,
      diagnostics,
    );
    const text = diagnostics.attempt(() => listener.print(tokens));
    return diagnostics.errorCount === errorsBefore && !diagnostics.hasRaisedWarning ? text : undefined;
  }

  /** For a unit that has one entry point. */
  parse(unit: Unit): Module {
    return this.parseAll(unit)[0];
  }

  /** A module for each entry point, and at least one. Only HLSL whose entry point is left open can have several. */
  parseAll({ path, content, options, hlsl }: Unit): Module[] {
    this.parsed.push({ stage: options.stage, fileIndex: this.sources.files.length });
    const { sources, diagnostics } = this;
    const text = sourceText(content);
    const modules = hlsl
      ? parseHlsl(path, text, { ...options, ...hlsl }, sources, diagnostics)
      : [parseGlsl(path, text, options, sources, diagnostics)];
    // The drop-ins, which do not recover, must print what glslang prints.
    if (options.onError === "recover" && !this.hasErrors) diagnostics.attempt(() => lint(modules[0], diagnostics));
    return modules;
  }

  /** The main file of each unit of the stage that has been parsed. */
  filesOf(stage: Stage): SourceFile[] {
    return this.parsed.filter((each) => each.stage === stage).map(({ fileIndex }) => this.sources.files[fileIndex]);
  }

  /** Gives one module for each stage. */
  link(units: readonly Module[], options: LinkOptions, observer?: LinkObserver): Module[] {
    return this.diagnostics.attempt(() => linkProgram(units, options, this.diagnostics, observer)) ?? [];
  }

  /** Does nothing once there is an error. */
  assignSlots(stages: readonly Module[], options: SlotOptions): void {
    if (!this.hasErrors) this.diagnostics.attempt(() => assignSlots(stages, options, this.diagnostics));
  }

  /** Undefined once there is an error. Without a plan the code is neither optimized nor legalized. */
  emit(stage: Module, options: EmitOptions, plan?: Plan): Uint32Array | undefined {
    if (this.hasErrors) return undefined;
    const { diagnostics } = this;
    const words = diagnostics.attempt(() => {
      const plain = emitSpirv(stage, options, diagnostics);
      if (plan === undefined || plain === undefined || this.hasErrors) return plain;
      const optimized = optimizeStage(stage, plain, options, plan, diagnostics);
      // The modules for GLSL alone have no optimizer.
      if (optimized === undefined && !this.hasErrors) diagnostics.warn(NOWHERE, "cannot-legalize", LACKS_OPTIMIZER);
      return optimized ?? plain;
    });
    return this.hasErrors ? undefined : words;
  }

  /** `emit`, for several entry points that are to share a module. */
  private emitTogether(stages: readonly Module[], options: EmitOptions, plan?: Plan): Uint32Array | undefined {
    if (stages.length === 1) return this.emit(stages[0], options, plan);
    const binaries = stages.flatMap((stage) => this.emit(stage, options, plan) ?? []);
    return this.hasErrors ? undefined : this.diagnostics.attempt(() => joinModules(binaries));
  }

  /** Emits each group of entry points and, with a translator, gives its WGSL too. Empty once there is an error. */
  produce(
    groups: readonly (readonly Module[])[],
    options: EmitOptions,
    planAsked: (stage: Module) => Plan | undefined,
    translator: Translator | undefined,
  ): Product[] {
    const planOf = (stage: Module): Plan | undefined =>
      stage.needsLegalization ? { goal: "none", ...planAsked(stage), legalize: true } : planAsked(stage);
    const modules: Uint32Array[] = [];
    for (const group of groups) {
      const words = this.emitTogether(group, options, planOf(group[0]));
      if (words === undefined) return [];
      this.checkTarget(words, group[0].target);
      modules.push(words);
    }
    if (!this.isOk) return [];
    if (translator === undefined) return modules.map((spirv) => ({ spirv }));
    const marking = { generator: options.generator, marksPositions: true };
    const withPositions = (): Uint32Array[] =>
      groups.flatMap((group) => new Compilation().emitTogether(group, marking, planOf(group[0])) ?? []);
    const { diagnostics } = this;
    const translated = diagnostics.attempt(() => translateStages(translator, modules, withPositions, diagnostics));
    return this.isOk ? modules.map((spirv, i) => ({ spirv, wgsl: translated?.[i] })) : [];
  }

  /** glslang writes such modules, and so do the drop-ins, which call `emit` themselves. */
  private checkTarget(words: Uint32Array, target: Target): void {
    for (const { subject, needs } of targetFaults(words, target)) {
      const message = needs ? `${subject} needs SPIR-V 1.${(needs >> 8) & 0xff}` : `Vulkan does not allow ${subject}`;
      const hint = needs && `choose the target vulkan1.${needs > SpirvVersion.V1_3 ? 2 : 1} or later`;
      this.diagnostics.error(NOWHERE, "wrong-target", message, { hint: hint || undefined });
    }
  }
}
