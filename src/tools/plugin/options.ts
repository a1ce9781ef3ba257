// The options of the bundler plugin. What the command and the editor need too is in the project file.

import type { CompileOptions } from "../../api/index.ts";
import type { GlslOptions } from "../../api/targets/glsl.ts";
import type { HlslOptions } from "../../api/targets/hlsl.ts";
import type { MetalOptions } from "../../api/targets/metal.ts";
import type { WgslOptions } from "../../api/webgpu/wgsl.ts";
import { didYouMean } from "../../core/source/suggest.ts";

export const OUTPUTS = ["glsl", "spirv", "wgsl", "hlsl", "metal", "program"] as const;
export type Output = (typeof OUTPUTS)[number];

/** Globs, taken from the working folder unless they start with `**`, or expressions for the whole path. */
export type Patterns = string | RegExp | readonly (string | RegExp)[];

export type Rewrite = (shader: string, path: string) => string | Promise<string>;

export interface PluginOptions {
  /** What an import without a query gives; "glsl" if left out. */
  readonly output?: Output | undefined;
  /** Macros for this build, over those of the project file. */
  readonly defines?: CompileOptions["defines"];
  /** "three", "shadertoy", "none" or the path of a file, over the project file's. */
  readonly prelude?: string | undefined;
  /** What a mistake in imported text is; "error" if left out. */
  readonly check?: "error" | "warning" | "off" | undefined;
  /** For text and WGSL. A function takes the place of the minifier for text. */
  readonly minify?: boolean | Rewrite | undefined;
  /** For all that is compiled. */
  readonly optimize?: CompileOptions["optimize"];
  readonly wgsl?: WgslOptions | undefined;
  /** For an import that names a version, as in `?glsl=300es`. */
  readonly glsl?: Omit<GlslOptions, "version"> | undefined;
  readonly hlsl?: HlslOptions | undefined;
  readonly metal?: MetalOptions | undefined;
  /** Whether each `?program` gets a `.d.ts` beside its shader. If left out, it does under a `tsconfig.json`. */
  readonly types?: boolean | undefined;

  /** The files that are shaders. If left out, those with a shader's suffix. */
  readonly include?: Patterns | undefined;
  readonly exclude?: Patterns | undefined;
  /** For an included name that has no suffix; "glsl" if left out. */
  readonly defaultExtension?: string | undefined;
  /** The words that include a file, beside `#include`. */
  readonly importKeywords?: readonly string[] | undefined;
  /** Where an included name that starts with `/` is sought, from the working folder. */
  readonly root?: string | undefined;
  readonly warnDuplicatedImports?: boolean | undefined;
  readonly removeDuplicatedImports?: boolean | undefined;
  /** Is given each text last. */
  readonly onComplete?: Rewrite | undefined;
  /** `false` rebuilds no shader when a file that it includes changes. */
  readonly watch?: boolean | undefined;
  /** `minify`, as vite-plugin-glsl named it before its version 1.4. */
  readonly compress?: boolean | Rewrite | undefined;
  /** One of `importKeywords`, as its version 1.5 has it. */
  readonly importKeyword?: string | undefined;
}

type Test = (value: unknown) => boolean;

const isOf = (...types: string[]): readonly [Test, string] => [
  (value) => types.includes(typeof value),
  `a ${types.join(" or a ")}`,
];
const isAmong = (names: readonly unknown[]): readonly [Test, string] => [
  (value) => names.includes(value),
  `one of ${names.join(", ")}`,
];
const PATTERNS: readonly [Test, string] = [
  (value) => [value].flat().every((each) => typeof each === "string" || each instanceof RegExp),
  "a glob, a regular expression or an array of those",
];
/** The library checks the values that are passed on to it. */
const PASSED_ON: readonly [Test, string] = [() => true, ""];

const RULES: Readonly<Record<keyof PluginOptions, readonly [test: Test, wanted: string]>> = {
  output: isAmong(OUTPUTS),
  defines: PASSED_ON,
  prelude: isOf("string"),
  check: isAmong(["error", "warning", "off"]),
  minify: isOf("boolean", "function"),
  optimize: PASSED_ON,
  wgsl: PASSED_ON,
  glsl: PASSED_ON,
  hlsl: PASSED_ON,
  metal: PASSED_ON,
  types: isOf("boolean"),
  include: PATTERNS,
  exclude: PATTERNS,
  defaultExtension: isOf("string"),
  importKeywords: [
    (value) => Array.isArray(value) && value.every((each) => typeof each === "string" && each !== ""),
    "an array of words",
  ],
  root: isOf("string"),
  warnDuplicatedImports: isOf("boolean"),
  removeDuplicatedImports: isOf("boolean"),
  onComplete: isOf("function"),
  watch: isOf("boolean"),
  compress: isOf("boolean", "function"),
  importKeyword: isOf("string"),
};

/** Throws a `TypeError` that names what is wrong. */
export function checkOptions(options: PluginOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(RULES, name)) {
      const names = Object.keys(RULES);
      const hint = didYouMean(name, names) ?? `it has ${names.join(", ")}, and reads shadewright.json`;
      throw new TypeError(`the plugin has no option '${name}'; ${hint}`);
    }
    const [test, wanted] = RULES[name as keyof PluginOptions];
    if (value !== undefined && !test(value)) throw new TypeError(`the option '${name}' must be ${wanted}`);
  }
}
