// From the library's options to the driver's units. Each function throws a `TypeError` that names what is wrong.

import { sourceText } from "../core/source/decode.ts";
import { LANGUAGE_TABLE, LANGUAGES, type Language, languageOfPath, stageOfPath } from "../core/source/languages.ts";
import { Limit } from "../core/source/limits.ts";
import { DEFAULT_RESOURCES } from "../core/source/resources.ts";
import { Stage } from "../core/source/stage.ts";
import type { Target } from "../core/source/target.ts";
import type { FrontEndOptions, Parts, Unit } from "../driver/interfaces.ts";
import { definesMain, isShadertoy, PRELUDE_NAMES, type PreludeChoice } from "../front/glsl/preludes.ts";
import type { Includer, PreprocessOptions } from "../front/preprocess/host.ts";
import { SPIRV_VERSION_NAMES, STAGE_NAMES, spirvVersionNamed, TARGET_NAMES, TARGETS } from "./names.ts";
import {
  type CheckOptions,
  type CompileOptions,
  type IncludedSource,
  type IncludeResolver,
  optionNames,
  type ProgramShader,
  type Source,
} from "./options.ts";
import { badOption, checkNames, choice, classOf, isRecord, leftOut, listed, mustBe, OptionError } from "./validate.ts";

export type UnitOptions = CheckOptions & Pick<CompileOptions, "layout" | "reflect" | "output" | "debug">;

export type Operation = "compile" | "check" | "preprocess";

/** What every front end is told. */
export interface Common extends PreprocessOptions {
  readonly stage: Stage;
  readonly target: Target;
  readonly entryPoint: string;
  readonly sourceEntryPoint: string;
  readonly onError: "recover";
  readonly keepsDeclarations: boolean;
}

export interface Given {
  readonly operation: Operation;
  readonly options: UnitOptions;
  readonly hasStage: boolean;
  readonly isLibrary: boolean;
}

/** What an entry module offers: its parts and, for each of their front ends, how the options are put to it. */
export interface Library extends Parts {
  readonly readers: { readonly [Each in Language]?: (common: Common, given: Given) => FrontEndOptions[Each] };
}

const UNNAMED = "<source>";
const ASCII_NAME = /^[A-Za-z_]\w*$/;
/** As a literal it would take a millisecond of every import, for V8 to look up the properties. */
const UNICODE_NAME = "^[_\\p{XID_Start}]\\p{XID_Continue}*$";
const MACRO_HEAD = /^[A-Za-z_]\w*(\([\w ,.]*\))?$/;

export interface Caller {
  readonly library: Library;
  /** What the resolver gave is no source. It is the caller's fault, so it is thrown and not reported. */
  error?: TypeError | undefined;
}

export function unitFor(operation: Operation, source: Source, options: UnitOptions, caller: Caller): Unit {
  if (!isSource(source)) throw mustBe("'source'", "a string or a Uint8Array", source);
  const { path = UNNAMED, entry = "main", include, layout } = options;
  if (typeof path !== "string") throw badOption("path", "a string", path);
  if (typeof entry !== "string" || !(ASCII_NAME.test(entry) || new RegExp(UNICODE_NAME, "u").test(entry)))
    throw badOption("entry", "the name of a function", entry);
  if (include !== undefined && typeof include !== "function") throw badOption("include", "a function", include);
  if (layout !== undefined) choice("layout", ["vulkan"], layout);

  if (options.stage !== undefined) choice("stage", STAGE_NAMES, options.stage);
  const language = choice("language", LANGUAGES, options.language ?? languageOfPath(path));
  const isLibrary = operation === "compile" && isGlslLibrary(source, options);
  // A fragment shader has the most built-in functions.
  const stage = isLibrary ? Stage.Fragment : stageOf(source, options);
  const hasStage = stage !== undefined;
  if (!hasStage && operation !== "preprocess" && !LANGUAGE_TABLE[language].namesStages) {
    throw new OptionError(`the option 'stage' is needed unless 'path' shows it: one of ${listed(STAGE_NAMES)}`);
  }
  const common: Common = {
    stage: stage ?? Stage.Vertex,
    target: targetOf(operation, options),
    entryPoint: entry,
    sourceEntryPoint: entry,
    onError: "recover",
    preamble: (hasStage ? "" : "#undef GL_VERTEX_SHADER\n") + definitions(options.defines),
    includer: include && includerFor(include, caller),
    followsC: true,
    keepsDeclarations: options.debug === true,
  };
  const reader = caller.library.readers[language];
  if (reader === undefined) throw leftOut(caller.library, LANGUAGE_TABLE[language].title);
  const settled = reader(common, { operation, options, hasStage, isLibrary });
  return { language, path: path || UNNAMED, content: source, options: settled } as Unit;
}

/** As the options or the path give it. Shadertoy's shaders need neither. */
export function stageOf(source: Source, { stage, path = "", language, prelude }: UnitOptions): Stage | undefined {
  const shown = stage === undefined ? stageOfPath(path) : STAGE_NAMES.indexOf(stage);
  if (shown !== undefined) return shown;
  const mayBeShadertoy = (language ?? languageOfPath(path)) === "glsl" && (prelude ?? "shadertoy") === "shadertoy";
  return mayBeShadertoy && isShadertoy(sourceText(source)) ? Stage.Fragment : undefined;
}

/** GLSL without a stage and without `main` is a library of functions, if it is to become text. */
export function isGlslLibrary(source: Source, options: UnitOptions): boolean {
  if (options.output === undefined || (options.language ?? languageOfPath(options.path ?? "")) !== "glsl") return false;
  return stageOf(source, options) === undefined && !definesMain(sourceText(source));
}

/** The units of a program. */
export function unitsFor(
  operation: Operation,
  shaders: readonly ProgramShader[],
  options: UnitOptions,
  caller: Caller,
): Unit[] {
  if (!Array.isArray(shaders) || shaders.length === 0) throw mustBe("'shaders'", "an array that is not empty", shaders);
  return shaders.map((shader: ProgramShader) => {
    checkNames(shader, ["source", ...optionNames("shader")]);
    const own = Object.entries(shader).filter(([name, value]) => name !== "source" && value !== undefined);
    return unitFor(operation, shader.source, { ...options, ...Object.fromEntries(own) }, caller);
  });
}

export function glslOptions(common: Common, { operation, options, isLibrary }: Given): FrontEndOptions["glsl"] {
  const { client } = common.target;
  return Object.assign(common, {
    sourceEntryPoint: "main",
    resources: DEFAULT_RESOURCES,
    relaxedErrors: false,
    assignsLocations: client !== "none",
    assignsBindings: client !== "none",
    relaxedBindingLimits: false,
    relaxedVulkan: client === "vulkan" ? { takesOpenGl: true } : undefined,
    takesWebGl: true,
    isLibrary,
    prelude: preludeOf(options.prelude),
    // A file that is only ever included has no #version, and can still be preprocessed.
    // The last version with `texture2D` takes most libraries.
    defaultVersion: isLibrary ? 410 : operation === "preprocess" && client !== "none" ? 450 : 100,
  });
}

function preludeOf(given: UnitOptions["prelude"]): PreludeChoice {
  if (given === undefined) return "inferred";
  if (typeof given === "string") return choice("prelude", PRELUDE_NAMES, given);
  if (typeof given?.path === "string" && isSource(given.source))
    return { path: given.path, text: sourceText(given.source) };
  throw badOption("prelude", `${listed(PRELUDE_NAMES)} or { path, source }`, given);
}

export function wgslOptions({ target, stage, includer }: Common, given: Given): FrontEndOptions["wgsl"] {
  const { options, operation, hasStage } = given;
  return {
    target,
    raisesTarget: options.target === undefined && options.spirvVersion === undefined,
    entryPoints: options.entry === undefined ? undefined : [options.entry],
    stage: hasStage ? stage : undefined,
    makesCode: operation === "compile",
    preamble: definitions(options.defines),
    includer,
  };
}

function targetOf(operation: Operation, { target = "vulkan1.0", spirvVersion }: CheckOptions): Target {
  const usual = TARGETS[operation !== "compile" && target === "none" ? target : choice("target", TARGET_NAMES, target)];
  if (spirvVersion === undefined) return usual;
  if (target === "none") throw new OptionError("the option 'spirvVersion' cannot be given with the target 'none'");
  return { ...usual, spirv: spirvVersionNamed(choice("spirvVersion", SPIRV_VERSION_NAMES, spirvVersion)) };
}

function definitions(defines: CheckOptions["defines"]): string {
  if (defines === undefined) return "";
  if (!isRecord(defines)) throw badOption("defines", "a plain object", defines);
  let text = "";
  for (const [name, value] of Object.entries(defines)) {
    if (!MACRO_HEAD.test(name)) throw new OptionError(`in the option 'defines', '${name}' is not the name of a macro`);
    if (value === false || value === undefined) continue;
    const isLine = typeof value === "string" && !/[\r\n]|\\$/.test(value);
    if (!isLine && value !== true && !Number.isFinite(value)) {
      throw mustBe(`in the option 'defines', '${name}'`, "one line of text, a number or a boolean", value);
    }
    text += `#define ${name} ${value === true ? 1 : value}\n`;
  }
  return text;
}

function includerFor(resolve: IncludeResolver, caller: Caller): Includer {
  return (name, from, isSystem) => {
    const found = resolve(name, from.path, isSystem);
    if (found === undefined || found === null) return undefined;
    const { path, id = path, source }: IncludedSource = isSource(found) ? { path: name, source: found } : found;
    if (typeof path === "string" && typeof id === "string" && isSource(source)) {
      if (source.length > Limit.SourceLength) throw new Error(`it is larger than ${Limit.SourceLength >> 20} MiB`);
      return { path, id, text: sourceText(source) };
    }
    caller.error ??= mustBe("the result of the option 'include'", "a source, { path, source } or undefined", found);
    return undefined;
  };
}

function isSource(value: unknown): value is Source {
  return typeof value === "string" || classOf(value) === "Uint8Array";
}
