// One input of glslc, on its way to preprocessed text or SPIR-V.

import { isAbsolute } from "node:path";
import { Compilation, type Unit } from "../../../api/compilation.ts";
import { languageOfPath, stageOfPath } from "../../../api/names.ts";
import { GLSLC_GENERATOR, INCLUDE_EXTENSION, tidyPreprocessed } from "../../../compat/glslc-text.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import type { IncludedFile } from "../../../front/preprocess/host.ts";
import { firstFile } from "../../project/includes.ts";
import type { Files } from "../files.ts";
import { emitOptions, hlslSettings, parseUnit, planFor, slotOptions, targetOf, unitOptions } from "../glslang/job.ts";
import { glslcProcesses } from "../glslang/processes.ts";
import type { Request } from "../glslang/request.ts";
import { CommandError } from "../io.ts";
import type { GlslcRequest, Input } from "./request.ts";
import { stageOfPragma } from "./stage.ts";

export class Translation {
  readonly compilation = new Compilation();
  /** As messages name the source. */
  readonly path: string;
  /** In the order that they were first read. */
  readonly included = new Set<string>();

  private readonly content: string | Uint8Array;
  private readonly isHlsl: boolean;

  constructor(
    private readonly input: Input,
    private readonly request: GlslcRequest,
    private readonly files: Files,
  ) {
    const { path, language = languageOfPath(path) } = input;
    if (path.endsWith(".spvasm")) throw new CommandError(`'${path}': assembly is not supported as input; use spirv-as`);
    this.path = path === "-" ? "<stdin>" : path;
    this.content = path === "-" ? files.readStandardInput() : files.read(path);
    this.isHlsl = language !== "glsl";
  }

  /** Undefined after an error. */
  preprocess(): string | undefined {
    const stage = this.input.stage ?? stageOfPath(this.path) ?? Stage.Vertex;
    const text = this.compilation.preprocess(this.unitFor(stage));
    return text === undefined ? undefined : tidyPreprocessed(text, this.path, this.included.size > 0);
  }

  /** Undefined after an error. */
  compile(): Uint32Array | undefined {
    const { compilation, request } = this;
    const stage = this.findStage();
    if (stage === undefined || compilation.hasErrors) return undefined;
    const unit = this.unitFor(stage);
    const compiler = this.compilerRequest(stage);
    this.warnOfForcedVersion();
    const parsed = parseUnit(compilation, unit, compiler);
    if (compilation.hasErrors) return undefined;
    // glslc's modules name these even for HLSL.
    parsed.extensions.add("GL_GOOGLE_cpp_style_line_directive").add("GL_GOOGLE_include_directive");
    const [module] = compilation.link([parsed], { resources: request.resources, keepUncalled: false });
    if (module === undefined) return undefined;
    compilation.assignSlots([module], slotOptions(compiler));

    const tool = { generator: GLSLC_GENERATOR, command: ["glslc"], processes: glslcProcesses };
    const plan = planFor(compiler, [unit], module);
    const options = emitOptions(compilation, compiler, module, tool);
    return compilation.emit(module, options, plan && { ...plan, keepsBindings: request.preservesBindings });
  }

  private findStage(): Stage | undefined {
    const { input, path, compilation } = this;
    if (input.stage !== undefined) return input.stage;
    const bySuffix = stageOfPath(path);
    // Seeking the pragma takes a pass of its own, which most shaders need not pay for.
    if (bySuffix !== undefined && !sourceText(this.content).includes("shader_stage")) return bySuffix;
    const stage = stageOfPragma(this.unitFor(bySuffix ?? Stage.Vertex), compilation) ?? bySuffix;
    if (stage !== undefined || compilation.hasErrors) return stage;
    throw new CommandError(
      `'${input.path}': the stage is not known; give -fshader-stage before the file, or '#pragma shader_stage'`,
    );
  }

  private warnOfForcedVersion(): void {
    const { compiler, forcedProfile } = this.request;
    if (forcedProfile === undefined || this.isHlsl) return;
    const [, version, profile] = /^[ \t]*#[ \t]*version[ \t]+(\d+)[ \t]*(\w*)/m.exec(sourceText(this.content)) ?? [];
    const [forced, written] = [`(${compiler.forcedVersion}, ${forcedProfile})`, `(${version}, ${profile || "none"})`];
    if (version === undefined || forced === written) return;
    const message = `(version, profile) forced to be ${forced}, while in source code it is ${written}`;
    this.compilation.diagnostics.warn(NOWHERE, "bad-directive", message);
  }

  /** What glslang would be asked for this input. */
  private compilerRequest(stage: Stage): Request {
    const { compiler } = this.request;
    const { switches } = compiler;
    const optimizes = switches.has("optimize") || switches.has("optimize-size");
    return {
      ...compiler,
      stage,
      entryPoint: this.input.entryPoint,
      preamble: (this.isHlsl ? "" : `${INCLUDE_EXTENSION}\n`) + compiler.preamble,
      debug: compiler.debug ?? (optimizes ? "stripped" : undefined),
    };
  }

  private unitFor(stage: Stage): Unit {
    const { path, content, isHlsl } = this;
    const compiler = this.compilerRequest(stage);
    const entryPoint = (isHlsl ? compiler.entryPoint : undefined) ?? "main";
    const options: Unit["options"] = {
      ...unitOptions(compiler, path, targetOf(compiler), this.request.resources, this.files),
      entryPoint,
      sourceEntryPoint: entryPoint,
      includer: (name, from, isSystem) => this.include(name, from.path, isSystem),
    };
    return { path, content, options, hlsl: isHlsl ? hlslSettings(compiler, path, stage) : undefined };
  }

  /** Unlike glslang, glslc does not look beside the files that led to the one that includes. */
  private include(written: string, from: string, isSystem: boolean): IncludedFile | undefined {
    const name = written.replaceAll("\\", "/");
    const folders = this.request.compiler.includeFolders.map((folder) => folder.replace(/([^/\\])$/, "$1/"));
    const prefixes = isSystem ? folders : [from.replace(/[^/\\]*$/, ""), ...folders];
    const candidates = isAbsolute(name) ? [name] : prefixes.map((prefix) => prefix + name);
    const path = firstFile(this.files, candidates);
    if (path === undefined) return undefined;
    this.included.add(path);
    return { path, text: sourceText(this.files.read(path)) };
  }
}
