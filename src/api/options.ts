// The options of the public functions. They may come from plain JavaScript, so each is checked.

import { sourceText } from "../core/source/decode.ts";
import type { WarningLevels } from "../core/source/diagnostics.ts";
import { DEFAULT_RESOURCES } from "../core/source/resources.ts";
import { Stage } from "../core/source/stage.ts";
import type { Target } from "../core/source/target.ts";
import type { HlslSettings } from "../front/hlsl/options.ts";
import type { Includer } from "../front/preprocess/host.ts";
import type { Unit } from "./compilation.ts";
import type { HlslCompileOptions } from "./hlsl-options.ts";
import { hasSlangLayoutFor, hlslSettingsFor } from "./hlsl-options.ts";
import {
  isOneOf,
  LANGUAGES,
  type Language,
  languageOfPath,
  SPIRV_VERSION_NAMES,
  type SpirvVersionName,
  STAGE_NAMES,
  type StageName,
  spirvVersionNamed,
  stageOfPath,
  TARGET_NAMES,
  TARGETS,
  type TargetName,
} from "./names.ts";
import type { Plan } from "./optimizer.ts";
import { isTranslator, type Translator, type WgslOutput } from "./output.ts";

/** Text, or the bytes of a file in any usual encoding. */
export type Source = string | Uint8Array;

export interface IncludedSource {
  /** Names the file in diagnostics, for `#pragma once`, and as `from` for the files that it includes. */
  readonly path: string;
  readonly source: Source;
}

/**
 * Finds what `#include "name"` or, if `isSystem`, `#include <name>` means in the file `from`.
 * A bare source has the path `name`. Null or undefined says that there is no such file.
 */
export type IncludeResolver = (
  name: string,
  from: string,
  isSystem: boolean,
) => IncludedSource | Source | null | undefined;

export interface CompileOptions {
  /** If left out, "hlsl" or "slang" where `path` ends in that, and otherwise "glsl". */
  readonly language?: Language | undefined;
  /** May be left out if `path` shows it, as `blur.frag` does, or if HLSL says it by `[shader("…")]`. */
  readonly stage?: StageName | undefined;
  /** Names the source in diagnostics. Nothing is read from it. */
  readonly path?: string | undefined;
  /** If left out, "vulkan1.0" or, in HLSL, the first that has what the shader needs. */
  readonly target?: TargetName | undefined;
  /** If left out, the newest that the target is sure to accept. */
  readonly spirvVersion?: SpirvVersionName | undefined;
  /** The name of the entry point in SPIR-V. In the source it is this or, in GLSL, `main`. */
  readonly entry?: string | undefined;
  /** Macros. `true` defines one as 1; `false` and undefined leave it undefined. */
  readonly defines?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
  /** Without it every `#include` is an error. */
  readonly include?: IncludeResolver | undefined;
  /** Drops warnings or makes them errors, as in `{ all: "error", "unused-variable": "off" }`. */
  readonly warnings?: WarningLevels | undefined;
  /** GLSL ignores it. */
  readonly hlsl?: HlslCompileOptions | undefined;
  /** `true` is "performance" and `false` is "none". If left out, GLSL is left alone and HLSL is tidied. */
  readonly optimize?: Goal | boolean | undefined;
  /** `wgsl()` of "shadewright/wgsl" adds WGSL to the result. */
  readonly output?: WgslOutput | undefined;
  /** "vulkan" places the parameters of HLSL by Slang's rules, as Slang's own are unless `hlsl.packing` is HLSL's. */
  readonly layout?: "vulkan" | undefined;
  /** Adds the `reflection` of the SPIR-V to the result and, with "ts", its `typescript` module too. */
  readonly reflect?: boolean | "ts" | undefined;
}

export const GOALS = ["performance", "size", "none"] as const;
export type Goal = (typeof GOALS)[number];

export interface OptimizeOptions {
  /** "performance" if left out. */
  readonly goal?: Goal | undefined;
  /** Removes names, lines and all else that is only for debuggers. */
  readonly stripDebug?: boolean | undefined;
}

export interface CheckOptions extends Omit<CompileOptions, "target" | "optimize" | "output" | "layout" | "reflect"> {
  /** "none" is for GLSL that is handed to OpenGL or WebGL as text. */
  readonly target?: TargetName | "none" | undefined;
}

export const DISASSEMBLY_FORMATS = ["standard", "glslang"] as const;

export interface DisassembleOptions {
  /** "standard", if left out, is what `spirv-dis` writes and `spirv-as` reads. "glslang" is what `glslang -H` prints. */
  readonly format?: (typeof DISASSEMBLY_FORMATS)[number] | undefined;
}

export type UnitOptions = CheckOptions & Pick<CompileOptions, "layout" | "reflect">;

export type Operation = "compile" | "check" | "preprocess";

export const OPTION_NAMES = [
  "language",
  "stage",
  "path",
  "target",
  "spirvVersion",
  "entry",
  "defines",
  "include",
  "warnings",
  "hlsl",
];
const COMPILE_OPTION_NAMES = [...OPTION_NAMES, "optimize", "output", "layout", "reflect"];
const UNNAMED = "<source>";
const NAME = /^[A-Za-z_]\w*$/;
const MACRO_HEAD = /^[A-Za-z_]\w*(\([\w ,.]*\))?$/;

/** A `TypeError` that a command can tell from a fault of our own. */
export class OptionError extends TypeError {}

/** What the resolver gave is no source. It is the caller's fault, so it is thrown and not reported. */
export interface Misuse {
  error: TypeError | undefined;
}

/** Throws a `TypeError` that names what is wrong. */
export function unitFor(operation: Operation, source: Source, options: UnitOptions, misuse: Misuse): Unit {
  if (!isSource(source)) throw mustBe("'source'", "a string or a Uint8Array", source);
  checkNames(options, operation === "compile" ? COMPILE_OPTION_NAMES : OPTION_NAMES);
  const { path = UNNAMED, entry = "main", include } = options;
  if (typeof path !== "string") throw badOption("path", "a string", path);
  if (typeof entry !== "string" || !NAME.test(entry)) throw badOption("entry", "the name of a function", entry);
  if (include !== undefined && typeof include !== "function") throw badOption("include", "a function", include);

  const stage =
    options.stage === undefined ? stageOfPath(path) : STAGE_NAMES.indexOf(choice("stage", STAGE_NAMES, options.stage));
  const language = choice("language", LANGUAGES, options.language ?? languageOfPath(path));
  const isHlsl = language !== "glsl";
  if (stage === undefined && operation !== "preprocess" && !isHlsl) {
    throw new OptionError(`the option 'stage' is needed unless 'path' shows it: one of ${listed(STAGE_NAMES)}`);
  }
  const target = targetOf(operation, options);
  const { layout, reflect = false } = options;
  if (layout !== undefined) choice("layout", ["vulkan"], layout);
  if (typeof reflect !== "boolean" && reflect !== "ts") throw badOption("reflect", "true, false or 'ts'", reflect);
  const settings = hlslSettingsFor(options.hlsl);
  return {
    path: path || UNNAMED,
    content: source,
    hlsl: isHlsl ? completeSettings({ ...settings, isSlang: language === "slang" }, options, stage) : undefined,
    options: {
      stage: stage ?? Stage.Vertex,
      target,
      resources: DEFAULT_RESOURCES,
      entryPoint: entry,
      sourceEntryPoint: isHlsl ? entry : "main",
      onError: "recover",
      relaxedErrors: false,
      assignsLocations: target.client !== "none",
      assignsBindings: target.client !== "none",
      relaxedBindingLimits: false,
      relaxedVulkan: target.client === "vulkan" && !isHlsl ? { takesOpenGl: true } : undefined,
      // A file that is only ever included has no #version, and can still be preprocessed.
      defaultVersion: operation === "preprocess" && target.client !== "none" ? 450 : 100,
      preamble: (stage === undefined ? "#undef GL_VERTEX_SHADER\n" : "") + definitions(options.defines),
      includer: include && includerFor(include, misuse),
      extras: true,
    },
  };
}

function completeSettings(given: HlslSettings, options: UnitOptions, stage: Stage | undefined): HlslSettings {
  return {
    ...given,
    hasSlangLayout: hasSlangLayoutFor(given, options.layout),
    reflection: options.reflect ? "too" : undefined,
    // WGSL cannot ask where a draw starts.
    countsFromDraw: given.isSlang && (options as CompileOptions).output === undefined,
    open: { stage: stage === undefined, entry: options.entry === undefined },
    raisesTarget: options.target === undefined && options.spirvVersion === undefined,
  };
}

/** Throws a `TypeError` that names what is wrong. */
export function formatOf(options: DisassembleOptions): DisassembleOptions["format"] {
  checkNames(options, ["format"]);
  return choice("format", DISASSEMBLY_FORMATS, options.format ?? "standard");
}

/** Undefined if there is nothing to do. Throws a `TypeError` that names what is wrong. */
export function planFor({ hlsl }: Unit, { optimize }: CompileOptions): Plan | undefined {
  const legalize = hlsl !== undefined;
  if (optimize === undefined) return legalize ? { goal: "tidy", legalize } : undefined;
  const goal = optimize === true ? "performance" : optimize === false ? "none" : choice("optimize", GOALS, optimize);
  return legalize || goal !== "none" ? { goal, legalize } : undefined;
}

/** Undefined if SPIR-V is all that is wanted. Throws a `TypeError` that names what is wrong. */
export function translatorFor({ output, target }: CompileOptions): Translator | undefined {
  if (output === undefined) return undefined;
  if (!isTranslator(output)) throw badOption("output", `the result of wgsl() from "shadewright/wgsl"`, output);
  if (target === "opengl")
    throw new OptionError("WGSL is made from SPIR-V for Vulkan, and not for the target 'opengl'");
  return output;
}

export function checkBinary(spirv: unknown): void {
  if (!["Uint32Array", "Uint8Array"].includes(classOf(spirv)))
    throw mustBe("'spirv'", "a Uint32Array or a Uint8Array", spirv);
}

/** Throws a `TypeError` that names what is wrong. */
export function foreignPlanFor(options: OptimizeOptions): Omit<Plan, "legalize"> {
  checkNames(options, ["goal", "stripDebug"]);
  const { goal = "performance", stripDebug = false } = options;
  if (typeof stripDebug !== "boolean") throw badOption("stripDebug", "true or false", stripDebug);
  return { goal: choice("goal", GOALS, goal), stripDebug };
}

export function checkNames(options: object, names: readonly string[]): void {
  if (!isRecord(options)) throw mustBe("'options'", "an object", options);
  for (const name of Object.keys(options)) {
    if (!names.includes(name)) throw new OptionError(`there is no option '${name}'; there are ${listed(names)}`);
  }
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

function includerFor(resolve: IncludeResolver, misuse: Misuse): Includer {
  return (name, from, isSystem) => {
    const found = resolve(name, from.path, isSystem);
    if (found === undefined || found === null) return undefined;
    const { path, source } = isSource(found) ? { path: name, source: found } : found;
    if (typeof path === "string" && isSource(source)) return { path, text: sourceText(source) };
    misuse.error ??= mustBe("the result of the option 'include'", "a source, { path, source } or undefined", found);
    return undefined;
  };
}

/** These two do without `instanceof`, which fails for a value from another frame. */
function isSource(value: unknown): value is Source {
  return typeof value === "string" || classOf(value) === "Uint8Array";
}

function isRecord(value: unknown): boolean {
  return classOf(value) === "Object";
}

export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function choice<Name extends string>(option: string, names: readonly Name[], value: unknown): Name {
  if (isOneOf(names, value)) return value;
  throw badOption(option, `one of ${listed(names)}`, value);
}

function listed(names: readonly string[]): string {
  return names.map((name) => `'${name}'`).join(", ");
}

export function badOption(name: string, wanted: string, value: unknown): TypeError {
  return mustBe(`the option '${name}'`, wanted, value);
}

export function mustBe(subject: string, wanted: string, value: unknown): TypeError {
  const isObject = (typeof value === "object" && value !== null) || typeof value === "function";
  const shown = typeof value === "string" ? JSON.stringify(value) : isObject ? `[${classOf(value)}]` : String(value);
  return new OptionError(`${subject} must be ${wanted}, and not ${shown}`);
}
