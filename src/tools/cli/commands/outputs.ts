// The languages that `compile` can write in the place of SPIR-V. A back end is a row of the table here.

import { basename } from "node:path";
import type { ForeignOptions } from "../../../api/back-end.ts";
import type { Diagnostic } from "../../../api/diagnostics.ts";
import type { Output, Texts } from "../../../api/output.ts";
import { type GlslOptions, glsl, spirvToGlsl } from "../../../api/targets/glsl.ts";
import { type HlslOptions, hlsl, spirvToHlsl } from "../../../api/targets/hlsl.ts";
import { type MetalOptions, metal, spirvToMetal } from "../../../api/targets/metal.ts";
import { spirvToWgsl, type WgslOptions, wgsl } from "../../../api/webgpu/wgsl.ts";
import { GLSL_VERSIONS } from "../../../back/glsl/result.ts";
import { SHADER_MODELS } from "../../../back/hlsl/result.ts";
import { METAL_VERSIONS, type MetalPlacement } from "../../../back/metal/result.ts";
import { identifierFor, printHeader } from "../../../compat/embedding.ts";
import { suffixOf } from "../../../core/source/languages.ts";
import type { Text } from "../../../driver/interfaces.ts";
import { bytesOf } from "../shared/files.ts";
import { CommandError } from "../shared/io.ts";
import { Arguments, type OptionName } from "./arguments.ts";

export interface TextFormat {
  readonly language: keyof Texts;
  /** As messages name it. */
  readonly title: string;
  /** Of the files that are written. `-o` with it chooses the format. */
  readonly suffix: string;
  /** The flags that are for this format. */
  readonly flags: readonly OptionName[];
  backEnd(args: Arguments): Output;
  fromSpirv(
    spirv: Uint8Array,
    args: Arguments,
    options: ForeignOptions,
  ): Partial<Texts> & { ok: boolean; diagnostics: readonly Diagnostic[] };
}

const COORDINATE_FLAGS: readonly OptionName[] = ["correct-depth", "no-correct-depth", "flip-y", "upper-left-origin"];

const FORMATS: readonly TextFormat[] = [
  {
    language: "wgsl",
    title: "WGSL",
    suffix: "wgsl",
    flags: COORDINATE_FLAGS,
    backEnd: (args) => wgsl(clipSpaceOf(args)),
    fromSpirv: (spirv, args, options) => spirvToWgsl(spirv, { ...clipSpaceOf(args), ...options }),
  },
  {
    language: "glsl",
    title: "GLSL",
    suffix: "glsl",
    flags: ["glsl-version", "flatten-blocks", "correct-depth", "no-correct-depth", "flip-y", "lower-left-origin"],
    backEnd: (args) => glsl(glslOptionsOf(args)),
    fromSpirv: (spirv, args, options) => spirvToGlsl(spirv, { ...glslOptionsOf(args), ...options }),
  },
  {
    language: "hlsl",
    title: "HLSL",
    suffix: "hlsl",
    flags: ["shader-model", ...COORDINATE_FLAGS],
    backEnd: (args) => hlsl(hlslOptionsOf(args)),
    fromSpirv: (spirv, args, options) => spirvToHlsl(spirv, { ...hlslOptionsOf(args), ...options }),
  },
  {
    language: "metal",
    title: "Metal",
    suffix: "metal",
    flags: ["metal-version", "metal-bind", ...COORDINATE_FLAGS],
    backEnd: (args) => metal(metalOptionsOf(args)),
    fromSpirv: (spirv, args, options) => spirvToMetal(spirv, { ...metalOptionsOf(args), ...options }),
  },
];

export const OUTPUT_FLAGS: readonly OptionName[] = [...new Set(FORMATS.flatMap(({ flags }) => flags))];

/** The format that the flags or the name of the output ask for, or undefined for SPIR-V. */
export function textFormatOf(args: Arguments): TextFormat | undefined {
  const named =
    args.has("wgsl") || args.has("emit")
      ? "wgsl"
      : args.choice("to", ["spirv", ...FORMATS.map(({ language }) => language)]);
  const format = named ? FORMATS.find(({ language }) => language === named) : formatOfPath(args.get("output") ?? "");
  const stray = OUTPUT_FLAGS.find((name) => args.has(name) && !format?.flags.includes(name));
  if (stray === undefined) return format;
  const owners = FORMATS.filter(({ flags }) => flags.includes(stray));
  throw new CommandError(
    `--${stray} is for ${owners
      .map(({ title }) => title)
      .join(", ")
      .replace(/, (?=\w+$)/, " or ")}; ${howToAskFor(owners[0])}`,
  );
}

export function formatNamed(name: string): TextFormat | undefined {
  return FORMATS.find(({ language }) => language === name);
}

/** As if none of its flags were given. */
export function plainBackEnd(format: TextFormat): Output {
  return format.backEnd(new Arguments("compile", [], []));
}

export function formatOfPath(path: string): TextFormat | undefined {
  return FORMATS.find(({ suffix }) => suffix === suffixOf(path));
}

export function howToAskFor({ language, suffix } = FORMATS[0]): string {
  return `give --to ${language}, or -o with a .${suffix} file`;
}

/** With its dot, as in ".spv" and ".wgsl.h". */
export function outputSuffix(args: Arguments, format: TextFormat | undefined): string {
  return `.${format?.suffix ?? "spv"}${args.has("header") ? ".h" : ""}`;
}

/** What is written to `path`: the module or the text, or a header whose array is named for the file. */
export function contentFor(args: Arguments, path: string, product: Uint32Array | string): string | Uint8Array {
  if (!args.has("header") && suffixOf(path) !== "h") return typeof product === "string" ? product : bytesOf(product);
  return printHeader(path === "-" ? "shader" : identifierFor(basename(path).replace(/\.h$/i, "")), product);
}

/** What `--json` says of a text: all but the code, which is in the output file. */
export function factsOf(text: Text | undefined): object | undefined {
  return text && { ...text, code: undefined };
}

function clipSpaceOf(args: Arguments): WgslOptions {
  const correctDepth = args.has("no-correct-depth") ? false : args.has("correct-depth") || undefined;
  return { correctDepth, flipY: args.has("flip-y"), upperLeftOrigin: args.has("upper-left-origin") };
}

function glslOptionsOf(args: Arguments): GlslOptions {
  const { correctDepth, flipY } = clipSpaceOf(args);
  const version = args.choice("glsl-version", GLSL_VERSIONS);
  const flattenBlocks = args.has("flatten-blocks");
  if (flattenBlocks && version === "vulkan")
    throw new CommandError("--flatten-blocks is for OpenGL's versions of GLSL");
  return { version, flattenBlocks, correctDepth, flipY, lowerLeftOrigin: args.has("lower-left-origin") };
}

function hlslOptionsOf(args: Arguments): HlslOptions {
  return { ...clipSpaceOf(args), shaderModel: args.choice("shader-model", SHADER_MODELS) };
}

function metalOptionsOf(args: Arguments): MetalOptions {
  const bindings: MetalPlacement[] = [];
  let pushConstantIndex: number | undefined;
  for (const given of args.all("metal-bind")) {
    const [whole, set, binding, index, sampler = index] = /^(?:push|(\d+)\.(\d+))=(\d+)(?:,(\d+))?$/.exec(given) ?? [];
    if (whole === undefined)
      throw new CommandError(
        `--metal-bind takes SET.BINDING=INDEX, SET.BINDING=TEXTURE,SAMPLER or push=INDEX, and not '${given}'`,
      );
    if (set === undefined) pushConstantIndex = Number(index);
    else bindings.push({ set: Number(set), binding: Number(binding), index: Number(index), sampler: Number(sampler) });
  }
  return { ...clipSpaceOf(args), version: args.choice("metal-version", METAL_VERSIONS), bindings, pushConstantIndex };
}
