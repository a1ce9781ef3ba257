// Opens a GLSL source: settles its version, and sets up the preprocessor with the rules of that version.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Sources } from "../../core/source/sources.ts";
import { emptyModule, type Module } from "../../core/tree/module.ts";
import type { PreprocessOptions } from "../preprocess/host.ts";
import { Preprocessor } from "../preprocess/preprocessor.ts";
import { GlslHost } from "./directives/host.ts";
import { settleVersion, type VersionOptions } from "./directives/version.ts";
import { Dialect } from "./language/dialect.ts";
import type { GlslOptions } from "./language/options.ts";

/** Every field may be left out. */
export interface SourceOptions extends PreprocessOptions, Pick<VersionOptions, "defaultVersion" | "forcedVersion"> {}

export interface OpenSource {
  readonly dialect: Dialect;
  /** Empty. The directives fill in its extensions and some modes as the tokens are read. */
  readonly module: Module;
  /** Not yet started. Its `next` may throw `Abandoned`. */
  readonly tokens: Preprocessor;
}

/** An empty `path` makes a source without a name, which glslang's formats call 0. */
export function openSource(
  path: string,
  text: string,
  options: GlslOptions & SourceOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): OpenSource {
  const { stage, target, entryPoint: entryPointName } = options;
  const file = sources.add(path, text);
  const settled = settleVersion(file, options, diagnostics);
  const { version, profile } = settled;
  const dialect = new Dialect(
    version,
    profile,
    stage,
    target,
    diagnostics,
    options.relaxedErrors,
    options.relaxedVulkan,
    options.takesWebGl,
  );
  const module = emptyModule({ language: "glsl", stage, version, profile, target, sources, entryPointName });
  const host = new GlslHost({ dialect, module, diagnostics }, settled, options);
  return { dialect, module, tokens: new Preprocessor(file, host, options, sources, diagnostics) };
}
