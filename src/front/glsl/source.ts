// Opens a GLSL source: settles its version, and sets up the preprocessor with the rules of that version.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Sources } from "../../core/source/sources.ts";
import { emptyModule, type Module } from "../../core/tree/module.ts";
import type { Includer, PreprocessOptions } from "../preprocess/host.ts";
import { Preprocessor } from "../preprocess/preprocessor.ts";
import { GlslHost } from "./directives/host.ts";
import { settleVersion, type VersionOptions } from "./directives/version.ts";
import { Dialect } from "./language/dialect.ts";
import type { GlslOptions } from "./language/options.ts";
import { CHUNK_PATH, type Prelude, type PreludeChoice, preludeFor } from "./preludes.ts";

/** Every field may be left out. */
export interface SourceOptions extends PreprocessOptions, Pick<VersionOptions, "defaultVersion" | "forcedVersion"> {
  readonly prelude?: PreludeChoice | undefined;
}

export interface OpenSource {
  readonly dialect: Dialect;
  /** Empty. The directives fill in its extensions and some modes as the tokens are read. */
  readonly module: Module;
  /** Not yet started. Its `next` may throw `Abandoned`. */
  readonly tokens: Preprocessor;
  readonly prelude: Prelude | undefined;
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
  // Preprocessed text is still the engine's to add to.
  const prelude = options.listener === undefined ? preludeFor(options.prelude, stage, text) : undefined;
  const versionOptions = prelude?.version === undefined ? options : { ...options, defaultVersion: prelude.version };
  const settled = settleVersion(file, versionOptions, diagnostics);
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
  dialect.followsPrelude = prelude !== undefined;
  dialect.isOpen = prelude?.unseenNames !== undefined && !dialect.makesSpirv;
  const reading = dialect.isOpen ? { ...options, includer: leavingChunks(options.includer) } : options;
  const before = prelude && sources.add(prelude.path, prelude.text);
  return { dialect, module, prelude, tokens: new Preprocessor(file, host, reading, sources, diagnostics, before) };
}

/** `#include <name>` that finds no file is the engine's to resolve. */
function leavingChunks(includer: Includer | undefined): Includer {
  return (name, from, isSystem) =>
    includer?.(name, from, isSystem) ?? (isSystem ? { path: CHUNK_PATH, text: "" } : undefined);
}
