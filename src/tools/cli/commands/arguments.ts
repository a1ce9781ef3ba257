// The command line of Shadewright's own commands.

import { parseArgs } from "node:util";
import type { HlslCompileOptions } from "../../../api/hlsl-options.ts";
import { isOneOf, SPIRV_VERSION_NAMES, STAGE_NAMES, type StageName, TARGET_NAMES } from "../../../api/names.ts";
import type { CheckOptions } from "../../../api/options.ts";
import type { WarningLevel, WarningLevels } from "../../../core/source/diagnostics.ts";
import { LANGUAGES, stageOfSuffix } from "../../../core/source/languages.ts";
import type { Goal } from "../../../driver/request.ts";
import { takeHlslFlags } from "../shared/hlsl-flags.ts";
import { CommandError } from "../shared/io.ts";

/** `operand` and `help` are for the help text. */
export const OPTIONS = {
  output: { type: "string", short: "o", operand: "FILE", help: "write here; - is standard output" },
  include: { type: "string", short: "I", multiple: true, operand: "DIR", help: "seek included files here too" },
  define: {
    type: "string",
    short: "D",
    multiple: true,
    operand: "NAME[=TEXT]",
    help: "define a macro, as 1 if no text is given",
  },
  project: { type: "string", operand: "FILE", help: "the project file, if not the nearest shadewright.json; or none" },
  prelude: {
    type: "string",
    operand: "PRELUDE",
    help: "what an engine puts before GLSL: three, shadertoy, a file or none",
  },
  language: {
    type: "string",
    operand: "LANGUAGE",
    help: "glsl, hlsl, slang or wgsl, if the file's name does not show it",
  },
  stage: { type: "string", operand: "STAGE", help: "the stage, if the file's name does not show it" },
  entry: {
    type: "string",
    operand: "NAME",
    help: "the name of the entry point (main); to reflect, any number of NAME:STAGE",
  },
  target: { type: "string", operand: "TARGET", help: "vulkan1.0 (the default) to vulkan1.4, or opengl" },
  "spirv-version": { type: "string", operand: "1.N", help: "the version of SPIR-V, if not the target's own" },
  optimize: { type: "string", operand: "GOAL", help: "performance (-O), size (-Os) or none (-Od)" },
  validate: { type: "boolean", operand: "", help: "check the finished SPIR-V, as is done for HLSL and Slang" },
  "no-validate": { type: "boolean", operand: "", help: "do not check it" },
  debug: {
    type: "boolean",
    short: "g",
    operand: "",
    help: "add the source, its lines and its variables, for a debugger such as RenderDoc",
  },
  "debug-lines": { type: "boolean", operand: "", help: "add only the source and its lines" },
  header: { type: "boolean", operand: "", help: "write the output as an array in C, as -o with a .h file does" },
  to: {
    type: "string",
    operand: "LANGUAGE",
    help: "spirv, wgsl, glsl, hlsl or metal; -o with that language's suffix does the same",
  },
  wgsl: { type: "boolean", operand: "", help: "the same as --to wgsl" },
  "correct-depth": { type: "boolean", operand: "", help: "in text, map between OpenGL's depths of -1 to 1 and 0 to 1" },
  "no-correct-depth": { type: "boolean", operand: "", help: "do not do that even where source and target differ" },
  "glsl-version": {
    type: "string",
    operand: "VERSION",
    help: "100, 300es, 310es, 330, 410, 430, 460 (the default) or vulkan",
  },
  "flatten-blocks": { type: "boolean", operand: "", help: "in GLSL, make each uniform block an array of vec4" },
  "lower-left-origin": {
    type: "boolean",
    operand: "",
    help: "in GLSL, leave gl_FragCoord and dFdy counting from the bottom",
  },
  "shader-model": { type: "string", operand: "N.N", help: "for HLSL: 5.0 to 6.8, if not the lowest that will do" },
  "metal-version": { type: "string", operand: "N.N", help: "2.0 to 3.2, if not the lowest that will do" },
  "metal-bind": {
    type: "string",
    multiple: true,
    operand: "SET.BINDING=N",
    help: "give a resource this index in Metal; also push=N",
  },
  "upper-left-origin": {
    type: "boolean",
    operand: "",
    help: "in WGSL, HLSL and Metal, leave gl_FragCoord and dFdy counting from the top",
  },
  "flip-y": { type: "boolean", operand: "", help: "in text, negate the Y of the position" },
  minify: {
    type: "boolean",
    operand: "",
    help: "make WGSL or GLSL text small, and keep the names that a host binds by",
  },
  keep: { type: "string", multiple: true, operand: "NAME", help: "keep this function or global too" },
  write: { type: "boolean", operand: "", help: "rewrite the files, and list those that changed" },
  check: { type: "boolean", operand: "", help: "list the files that would change, and fail if there are any" },
  indent: { type: "string", operand: "WIDTH", help: "the spaces of one level (4), or tab" },
  "strip-debug": { type: "boolean", operand: "", help: "remove names, lines and source text" },
  warn: {
    type: "string",
    short: "W",
    multiple: true,
    operand: "SETTING",
    help: "-Werror, -Werror=NAME, -Wno-error=NAME, -Wno-NAME, -WNAME; -w drops all",
  },
  layout: {
    type: "string",
    operand: "API",
    help: "place HLSL's parameters as Slang does: vulkan; to reflect, d3d11 or d3d12 too",
  },
  reflect: {
    type: "string",
    operand: "FILE",
    help: "write the reflection here too: JSON, or TypeScript for a .ts file",
  },
  usage: { type: "boolean", operand: "", help: "tell which parameters each entry point uses" },
  schema: { type: "string", operand: "SCHEMA", help: "slang (the default) or slang-2022" },
  emit: {
    type: "string",
    operand: "FORM",
    help: "ts for a TypeScript module; compile then writes the whole program for WebGPU in it",
  },
  depfile: { type: "string", operand: "FILE", help: "write the dependencies for Make or Ninja" },
  "out-dir": {
    type: "string",
    operand: "DIR",
    help: "compile each file, and each shader of a folder, by itself into DIR",
  },
  permute: {
    type: "string",
    multiple: true,
    operand: "NAME[=A,B]",
    help: "with --out-dir, compile with and without a macro, or with each of its values",
  },
  jobs: { type: "string", short: "j", operand: "N", help: "with --out-dir, use N threads, and not as many as pay" },
  watch: { type: "boolean", operand: "", help: "compile again whenever a source or an included file changes" },
  format: { type: "string", operand: "FORMAT", help: "standard (the default), as spirv-dis has it, or glslang" },
  json: { type: "boolean", operand: "", help: "print the result and the diagnostics as JSON" },
  help: { type: "boolean", short: "h", operand: "", help: "print this text" },
} as const;

export type OptionName = keyof typeof OPTIONS;

/** As other compilers spell them. */
const GOAL_FLAGS: Readonly<Record<string, Goal>> = { "-O": "performance", "-Os": "size", "-Od": "none" };

export class Arguments {
  readonly paths: string[] = [];
  private hlsl: HlslCompileOptions | undefined;
  private readonly values = new Map<OptionName, string[]>();

  constructor(
    private readonly command: string,
    readonly given: readonly string[],
    private readonly accepted: readonly OptionName[],
  ) {
    const { rest: words, hlsl } = accepted.includes("language")
      ? takeHlslFlags(given)
      : { rest: given, hlsl: undefined };
    this.hlsl = hlsl;
    const end = words.includes("--") ? words.indexOf("--") : words.length;
    const args = words.map((word, i) => {
      if (i < end && word === "-w" && accepted.includes("warn")) return "-Wno-all";
      if (i >= end || !word.startsWith("-O")) return word;
      if (word in GOAL_FLAGS && accepted.includes("optimize")) return `--optimize=${GOAL_FLAGS[word]}`;
      throw new CommandError(`'${command}' has no option ${word}`);
    });
    // The strict mode's own messages would speak of Node's syntax, and not of this command.
    const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind === "positional") this.paths.push(token.value);
      if (token.kind !== "option") continue;
      const { name, rawName, value, inlineValue } = token;
      if (!isOneOf(accepted, name))
        throw new CommandError(`'${command}' has no option ${args[token.index].split("=")[0]}`);
      const { operand } = OPTIONS[name];
      const isMissing = !value || (!inlineValue && /^-./.test(value));
      if (operand !== "" && isMissing) throw new CommandError(`${rawName} must be followed by ${operand}`);
      if (operand === "" && value !== undefined) throw new CommandError(`${rawName} takes no value`);
      this.values.set(name, [...this.all(name), value ?? ""]);
    }
  }

  /** The same command line for other files, and with other values of some options. No values take an option away. */
  narrowed(paths: readonly string[], changes: Partial<Record<OptionName, string[]>>): Arguments {
    const copy = new Arguments(this.command, [], this.accepted);
    copy.paths.push(...paths);
    copy.hlsl = this.hlsl;
    for (const name of this.accepted) {
      const values = changes[name] ?? this.values.get(name);
      if (values !== undefined && values.length > 0) copy.values.set(name, values);
    }
    return copy;
  }

  has(name: OptionName): boolean {
    return this.values.has(name);
  }

  all(name: OptionName): readonly string[] {
    return this.values.get(name) ?? [];
  }

  /** The last that was given. */
  get(name: OptionName): string | undefined {
    return this.all(name).at(-1);
  }

  /** The library's options, apart from those that depend on the file. */
  libraryOptions(): CheckOptions {
    const definitions = this.all("define").map((text) => {
      const equals = text.indexOf("=");
      return equals < 0 ? [text, true] : [text.slice(0, equals), text.slice(equals + 1)];
    });
    return {
      language: this.choice("language", LANGUAGES),
      stage: this.#stage(),
      entry: this.get("entry"),
      target: this.choice("target", [...TARGET_NAMES, "none"]),
      spirvVersion: this.choice("spirv-version", SPIRV_VERSION_NAMES),
      defines: Object.fromEntries(definitions),
      warnings: warningLevels(this.all("warn")),
      hlsl: this.hlsl,
    };
  }

  /** By its name or by its suffix. */
  #stage(): StageName | undefined {
    const stage = stageOfSuffix(this.get("stage") ?? "");
    return stage === undefined ? this.choice("stage", STAGE_NAMES) : STAGE_NAMES[stage];
  }

  choice<Name extends string>(option: OptionName, names: readonly Name[]): Name | undefined {
    const value = this.get(option);
    if (value === undefined || isOneOf(names, value)) return value;
    throw new CommandError(`--${option} must be one of ${names.join(", ")}, and not '${value}'`);
  }
}

/** Reads what follows each `-W`, as C compilers spell it. The library checks the names. */
function warningLevels(settings: readonly string[]): WarningLevels | undefined {
  if (settings.length === 0) return undefined;
  const levels = new Map<string, WarningLevel>();
  for (const setting of settings) {
    const [, prefix = "", name] = /^(error=|no-error=|no-)?(.*)$/s.exec(setting) ?? [];
    if (name === "error") levels.set("all", prefix === "" ? "error" : "warning");
    else if (prefix === "error=") levels.set(name, "error");
    else if (prefix === "no-") levels.set(name, "off");
    else if (prefix === "no-error=" || levels.get("all") !== "error") levels.set(name, "warning");
    else levels.set(name, "error");
  }
  return Object.fromEntries(levels);
}
