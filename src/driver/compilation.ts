// The state of one compile, and its steps. No step throws; pipeline.ts has their order.

import { PreprocessedText } from "../compat/preprocessed.ts";
import { sourceText } from "../core/source/decode.ts";
import { Diagnostics, type WarningLevels } from "../core/source/diagnostics.ts";
import { LANGUAGE_TABLE, type Language } from "../core/source/languages.ts";
import { Limit } from "../core/source/limits.ts";
import { NOWHERE, type SourceFile, Sources } from "../core/source/sources.ts";
import type { Stage } from "../core/source/stage.ts";
import type { Module } from "../core/tree/module.ts";
import type { Listener } from "../front/preprocess/host.ts";
import type { Preprocessor } from "../front/preprocess/preprocessor.ts";
import { type EmitOptions, emitSpirv } from "../middle/emit/index.ts";
import type { ParameterLayout } from "../middle/layout/parameters.ts";
import type { LinkObserver, LinkOptions, SlotOptions, SlotRule } from "../middle/link/options.ts";
import type { Plan } from "../middle/opt/index.ts";
import type { FrontEnd, FrontEndOptions, Generated, Parts, Unit } from "./interfaces.ts";

const LACKS_OPTIMIZER = `passing an image to a parameter of another format needs "shadewright" to be valid SPIR-V`;

interface ParsedUnit {
  readonly stages: readonly Stage[];
  readonly file: SourceFile;
  readonly needsLegalizing: boolean;
}

export class Compilation {
  readonly sources = new Sources();
  readonly diagnostics: Diagnostics;
  /** Where Slang's rules have put the parameters, if they apply. */
  layout: ParameterLayout | undefined = undefined;

  private readonly parsed: ParsedUnit[] = [];

  constructor(
    readonly parts: Parts,
    levels?: WarningLevels,
  ) {
    this.diagnostics = new Diagnostics(levels);
  }

  /** Whether a result may be given out. */
  get isOk(): boolean {
    return !this.hasErrors && !this.diagnostics.hasRaisedWarning;
  }

  get hasErrors(): boolean {
    return this.diagnostics.errorCount > 0;
  }

  /** Gives the text with its macros and includes expanded, or undefined after an error. */
  preprocess<Of extends Language>(unit: Unit<Of>): string | undefined {
    const { sources, diagnostics } = this;
    const errorsBefore = diagnostics.errorCount;
    const listener = new PreprocessedText(sources);
    if (this.#refusesSize(unit.path, unit.content)) return undefined;
    const tokens = this.open(unit, listener);
    const text = tokens
      ? diagnostics.attempt(() => listener.print(tokens))
      : this.#frontEndOf(unit.language).expand?.(
          unit.path,
          sourceText(unit.content),
          unit.options,
          sources,
          diagnostics,
        );
    return diagnostics.errorCount === errorsBefore && !diagnostics.hasRaisedWarning ? text : undefined;
  }

  /** Gives the unit's preprocessor, not yet started, if its language has one. */
  open<Of extends Language>(
    { language, path, content, options }: Unit<Of>,
    listener: Listener,
    diagnostics = this.diagnostics,
  ): Preprocessor | undefined {
    const { open } = this.#frontEndOf(language);
    return open?.(path, sourceText(content), { ...options, listener }, this.sources, diagnostics).tokens;
  }

  /** Gives a module for each entry point, and at least one. */
  parse<Of extends Language>({ language, path, content, options }: Unit<Of>): Module[] {
    const { sources, diagnostics } = this;
    const { parse, needsLegalizing } = this.#frontEndOf(language);
    const fileIndex = sources.files.length;
    // A caller still needs a module of a source that is refused.
    const modules = this.#refusesSize(path, content)
      ? parse(path, "", options, sources, new Diagnostics())
      : parse(path, sourceText(content), options, sources, diagnostics);
    this.parsed.push({ stages: modules.map(({ stage }) => stage), file: sources.files[fileIndex], needsLegalizing });
    return modules;
  }

  /** Checks the unit without making modules, if its front end can, and tells whether it could. */
  checkAlone<Of extends Language>({ language, path, content, options }: Unit<Of>): boolean {
    const { check } = this.#frontEndOf(language);
    if (check && !this.#refusesSize(path, content))
      check(path, sourceText(content), options, this.sources, this.diagnostics);
    return check !== undefined;
  }

  /** The main file of each parsed unit that has an entry point of the stage. */
  filesOf(stage: Stage): SourceFile[] {
    return this.parsed.filter(({ stages }) => stages.includes(stage)).map(({ file }) => file);
  }

  /** Whether some of the stage is in a language whose code must be legalized. */
  needsLegalizing(stage: Stage): boolean {
    return this.parsed.some(({ stages, needsLegalizing }) => needsLegalizing && stages.includes(stage));
  }

  /** Gives one module for each stage. */
  link(units: readonly Module[], options: LinkOptions, observer?: LinkObserver): Module[] {
    const { linker } = this.parts;
    if (linker === undefined) return units.toSorted((a, b) => a.stage - b.stage);
    return this.diagnostics.attempt(() => linker.linkProgram(units, options, this.diagnostics, observer)) ?? [];
  }

  /** Links each entry point of one file by itself. */
  linkEntryPoints(modules: readonly Module[], options: LinkOptions): Module[] {
    const link = this.parts.linker?.linkEntryPoints;
    if (link === undefined) return [...modules];
    return this.diagnostics.attempt(() => link(modules, options, this.diagnostics)) ?? [];
  }

  /** Takes the stages of a program, or the entry points of one file. Does nothing once there is an error. */
  assignSlots(stages: readonly Module[], slots: SlotOptions | SlotRule, areEntryPoints = false): void {
    if (this.hasErrors) return;
    const { diagnostics, parts } = this;
    diagnostics.attempt(() =>
      typeof slots === "function"
        ? slots(stages, diagnostics)
        : parts.linker?.assignSlots(stages, slots, diagnostics, areEntryPoints),
    );
  }

  /** Makes one binary, or gives undefined once there is an error. Without a plan the code is neither optimized nor legalized. */
  emit(entryPoints: readonly Module[], options: EmitOptions, plan?: Plan): Generated | undefined {
    if (this.hasErrors) return undefined;
    const { diagnostics } = this;
    const { optimizer, emitter } = this.parts;
    const module = diagnostics.attempt(() => {
      const plain = emitSpirv(entryPoints, options, emitter, diagnostics);
      if (plan === undefined || plain === undefined || this.hasErrors) return plain;
      if (optimizer !== undefined) return optimizer.optimize(plain, plan, diagnostics);
      diagnostics.warn(NOWHERE, "cannot-legalize", LACKS_OPTIMIZER);
      return plain;
    });
    return this.hasErrors ? undefined : module;
  }

  #refusesSize(path: string, content: string | Uint8Array): boolean {
    if (content.length <= Limit.SourceLength) return false;
    this.sources.add(path, "");
    this.diagnostics.error(NOWHERE, "limit", `'${path}' is larger than ${Limit.SourceLength >> 20} MiB`);
    return true;
  }

  /** Whoever makes a unit has seen to it that the parts can read it. */
  #frontEndOf<Of extends Language>(language: Of): FrontEnd<FrontEndOptions[Of]> {
    const frontEnd = this.parts.frontEnds[language];
    if (frontEnd === undefined) throw new Error(`there is no front end for ${LANGUAGE_TABLE[language].title}`);
    return frontEnd;
  }
}
