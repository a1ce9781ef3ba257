// Turns a shader file into the text of a JavaScript module.

import { type CheckOptions, compile, type Diagnostic, preprocess, reflect } from "../../api/index.ts";
import { wgsl } from "../../api/webgpu/wgsl.ts";
import { sourceText } from "../../core/source/decode.ts";
import { languageOfPath, stageOfPath } from "../../core/source/languages.ts";
import type { Disk } from "../project/disk.ts";
import { IncludeSearch } from "../project/includes.ts";
import { findProject, overlay, readSettings } from "../project/settings.ts";
import { inlineIncludes } from "./inline.ts";
import type { Output, PluginOptions } from "./options.ts";

export interface Built {
  /** Undefined after an error. */
  readonly code: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

/** Throws an `Error` for a file that cannot be read, or options that cannot be followed. */
export function buildShader(path: string, output: Output, given: PluginOptions, disk: Disk): Built {
  const settings = overlay(readSettings(findProject(path, disk), path, disk), {
    folders: [],
    options: { defines: given.defines },
  });
  const search = new IncludeSearch(disk, path, settings.folders);
  const options = { ...settings.options, path, include: search.resolve };
  const text = sourceText(disk.read(path));
  const isGlsl = (options.language ?? languageOfPath(path)) === "glsl";
  const isStageless = isGlsl && options.stage === undefined && stageOfPath(path) === undefined;
  if (output === "glsl") {
    if (!isGlsl) throw new Error(`'${path}' is not GLSL; import it with ?wgsl or ?spirv`);
    const { ok, diagnostics, reflection } = checkText(text, options, isStageless);
    const exported = ok ? { default: inlineIncludes(text, path, search, options.defines), reflection } : undefined;
    return { code: exported && moduleOf(exported), diagnostics };
  }
  if (isStageless) throw new Error(`the name '${path}' does not show a stage; give one in shadewright.json`);

  const result = compile(text, {
    ...options,
    // A project may keep "none" for the text of the same files.
    target: options.target === "none" ? undefined : options.target,
    optimize: given.optimize,
    output: output === "wgsl" ? wgsl(given.wgsl) : undefined,
    reflect: true,
  });
  if (!result.ok) return { code: undefined, diagnostics: result.diagnostics };
  const { code, ...facts } = result.wgsl ?? {};
  const exported = { default: code ?? result.spirv, reflection: result.reflection, ...facts };
  return { code: moduleOf(exported), diagnostics: result.diagnostics };
}

/** A file without a stage is a piece of other shaders, and only its directives can be checked. */
function checkText(
  text: string,
  options: CheckOptions,
  isStageless: boolean,
): { ok: boolean; diagnostics: readonly Diagnostic[]; reflection?: unknown } {
  return isStageless ? preprocess(text, options) : reflect(text, { target: "none", ...options });
}

/** Each export is a plain value, so a bundler drops those that are not used. */
function moduleOf(exported: Readonly<Record<string, unknown>>): string {
  const lines = Object.entries(exported).map(([name, value]) => {
    const text = value instanceof Uint32Array ? `/* @__PURE__ */ new Uint32Array([${value}])` : JSON.stringify(value);
    return `export ${name === "default" ? name : `const ${name} =`} ${text};\n`;
  });
  return lines.join("");
}
