// The languages that `compile` can write in the place of SPIR-V. A back end is a row of the table here.

import { basename } from "node:path";
import type { ForeignOptions } from "../../../api/back-end.ts";
import type { Diagnostic } from "../../../api/diagnostics.ts";
import type { Output, Texts } from "../../../api/output.ts";
import { spirvToWgsl, type WgslOptions, wgsl } from "../../../api/webgpu/wgsl.ts";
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

const FORMATS: readonly TextFormat[] = [
  {
    language: "wgsl",
    title: "WGSL",
    suffix: "wgsl",
    flags: ["correct-depth", "no-correct-depth", "flip-y", "upper-left-origin"],
    backEnd: (args) => wgsl(clipSpaceOf(args)),
    fromSpirv: (spirv, args, options) => spirvToWgsl(spirv, { ...clipSpaceOf(args), ...options }),
  },
];

export const OUTPUT_FLAGS: readonly OptionName[] = [...new Set(FORMATS.flatMap(({ flags }) => flags))];

/** The format that the flags or the name of the output ask for, or undefined for SPIR-V. */
export function textFormatOf(args: Arguments): TextFormat | undefined {
  const named =
    args.has("wgsl") || args.has("emit")
      ? "wgsl"
      : args.choice(
          "to",
          FORMATS.map(({ language }) => language),
        );
  const format = FORMATS.find(({ language }) => language === named) ?? formatOfPath(args.get("output") ?? "");
  const stray = OUTPUT_FLAGS.find((name) => args.has(name) && !format?.flags.includes(name));
  if (stray === undefined) return format;
  const owners = FORMATS.filter(({ flags }) => flags.includes(stray));
  throw new CommandError(
    `--${stray} is for ${owners.map(({ title }) => title).join(" or ")}; ${howToAskFor(owners[0])}`,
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
