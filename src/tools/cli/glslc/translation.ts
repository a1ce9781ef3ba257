// One input of glslc, on its way to preprocessed text or SPIR-V.

import { isAbsolute } from "node:path";
import { GLSLC_GENERATOR, INCLUDE_EXTENSION, tidyPreprocessed } from "../../../compat/glslc-text.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { type Language, languageOfPath, stageOfPath } from "../../../core/source/languages.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { Compilation } from "../../../driver/compilation.ts";
import type { Unit } from "../../../driver/interfaces.ts";
import { ALL_PARTS } from "../../../driver/parts/all.ts";
import { run } from "../../../driver/pipeline.ts";
import type { Request } from "../../../driver/request.ts";
import type { IncludedFile } from "../../../front/preprocess/host.ts";
import { combineTextures } from "../../../middle/link/sampled-textures.ts";
import { IncludeReader } from "../../project/includes.ts";
import { glslcProcesses } from "../glslang/processes.ts";
import { generationOf, type Source, slotRule, unitOf } from "../glslang/request.ts";
import type { Files } from "../shared/files.ts";
import { CommandError } from "../shared/io.ts";
import type { GlslcCommandLine, Input } from "./command-line.ts";
import { stageOfPragma } from "./stage.ts";

export class Translation {
  readonly compilation = new Compilation(ALL_PARTS);
  /** As messages name the source. */
  readonly path: string;
  /** In the order that they were first read. */
  readonly included = new Set<string>();

  private readonly reader: IncludeReader;
  private readonly content: string | Uint8Array;
  private readonly language: Language;

  constructor(
    private readonly input: Input,
    private readonly line: GlslcCommandLine,
    files: Files,
  ) {
    const { path, language = languageOfPath(path) } = input;
    if (path.endsWith(".spvasm")) throw new CommandError(`'${path}': assembly is not supported as input; use spirv-as`);
    this.path = path === "-" ? "<stdin>" : path;
    this.reader = new IncludeReader(files, this.path);
    this.content = path === "-" ? files.readStandardInput() : files.read(path);
    this.language = language === "hlsl" && languageOfPath(path) === "slang" ? "slang" : language;
  }

  /** Gives what `-E` prints, unless there is an error. */
  preprocess(): string | undefined {
    const stage = this.input.stage ?? stageOfPath(this.path) ?? Stage.Vertex;
    const text = this.compilation.preprocess(this.#unitFor(stage));
    return text === undefined ? undefined : tidyPreprocessed(text, this.path, this.included.size > 0);
  }

  /** Gives the module, unless there is an error. */
  compile(): Uint32Array | undefined {
    const { compilation } = this;
    const stage = this.#findStage();
    if (stage === undefined || compilation.hasErrors) return undefined;
    this.#warnOfForcedVersion();
    return run(compilation, this.#requestFor(stage)).products.at(0)?.spirv;
  }

  #requestFor(stage: Stage): Request {
    const { common, resources, preservesBindings } = this.line;
    const generation = generationOf(common, {
      generator: GLSLC_GENERATOR,
      command: ["glslc"],
      processes: glslcProcesses,
    });
    const { goal } = generation.optimization;
    const stripDebug = goal !== undefined && common.debug === undefined;
    return {
      units: [this.#unitFor(stage)],
      isProgram: true,
      lints: false,
      transform(module) {
        if (common.switches.has("combine-textures")) combineTextures(module);
        // glslc's modules name these even for HLSL.
        module.extensions.add("GL_GOOGLE_cpp_style_line_directive").add("GL_GOOGLE_include_directive");
      },
      linking: { options: { resources, keepUncalled: false }, slots: slotRule(common) },
      generation: { ...generation, optimization: { goal, stripDebug, keepsBindings: preservesBindings } },
    };
  }

  #findStage(): Stage | undefined {
    const { input, path, compilation } = this;
    if (input.stage !== undefined) return input.stage;
    const bySuffix = stageOfPath(path);
    // Seeking the pragma takes a pass of its own, which most shaders need not pay for.
    if (bySuffix !== undefined && !sourceText(this.content).includes("shader_stage")) return bySuffix;
    const stage = stageOfPragma(this.#unitFor(bySuffix ?? Stage.Vertex), compilation) ?? bySuffix;
    if (stage !== undefined || compilation.hasErrors) return stage;
    throw new CommandError(
      `'${input.path}': the stage is not known; give -fshader-stage before the file, or '#pragma shader_stage'`,
    );
  }

  #warnOfForcedVersion(): void {
    const { common, forcedProfile } = this.line;
    if (forcedProfile === undefined || this.language !== "glsl") return;
    const [, version, profile] = /^[ \t]*#[ \t]*version[ \t]+(\d+)[ \t]*(\w*)/m.exec(sourceText(this.content)) ?? [];
    const [forced, written] = [`(${common.forcedVersion}, ${forcedProfile})`, `(${version}, ${profile || "none"})`];
    if (version === undefined || forced === written) return;
    const message = `(version, profile) forced to be ${forced}, while in source code it is ${written}`;
    this.compilation.diagnostics.warn(NOWHERE, "bad-directive", message);
  }

  #unitFor(stage: Stage): Unit {
    const { language, path, content, line } = this;
    const isGlsl = language === "glsl";
    const entryPoint = (isGlsl ? undefined : this.input.entryPoint) ?? "main";
    const source: Source = {
      language,
      path,
      content,
      stage,
      entryPoint,
      sourceEntryPoint: entryPoint,
      preamble: (isGlsl ? `${INCLUDE_EXTENSION}\n` : "") + line.common.preamble,
      includer: (name, from, isSystem) => this.#include(name, from.path, isSystem),
    };
    return unitOf(line.common, source, line.resources);
  }

  /** Unlike glslang, glslc does not look beside the files that led to the one that includes. */
  #include(written: string, from: string, isSystem: boolean): IncludedFile | undefined {
    const name = written.replaceAll("\\", "/");
    const folders = this.line.common.includeFolders.map((folder) => folder.replace(/([^/\\])$/, "$1/"));
    const prefixes = isSystem ? folders : [from.replace(/[^/\\]*$/, ""), ...folders];
    const candidates = isAbsolute(name) ? [name] : prefixes.map((prefix) => prefix + name);
    const found = this.reader.readFirst(candidates);
    if (found !== undefined) this.included.add(found.path);
    return found;
  }
}
