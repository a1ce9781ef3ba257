// An import of a shader as text, with its includes resolved.

import { type Diagnostic, minify, preprocess, reflect } from "../../api/index.ts";
import { languageOfPath, stageOfPath } from "../../core/source/languages.ts";
import { definesMain, isShadertoy } from "../../front/glsl/preludes.ts";
import { hasPackage } from "../project/disk.ts";
import { asInlined, type Inlined, inlineIncludes } from "../project/inline.ts";
import { type Built, type Job, moduleOf, openShader, type Shader } from "./shader.ts";

interface Verdict {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  readonly reflection?: unknown;
}

const UNCHECKED: Verdict = { ok: true, diagnostics: [] };

export async function buildText(job: Job): Promise<Built> {
  const { request, given } = job;
  const { path } = request;
  const { check = "error", minify: shrinks = given.compress, onComplete } = given;
  const shader = openShader(job, path, asInlined);
  const language = shader.options.language ?? languageOfPath(path);
  const isGlsl = language === "glsl";
  // `onComplete` may hand it to another compiler.
  if (!isGlsl && language !== "wgsl" && onComplete === undefined && check === "error") {
    throw new Error(`'${path}' is not GLSL; import it with ?wgsl or ?spirv, or with ?program`);
  }
  const inlined = inlineIncludes(shader.text, path, shader.search, {
    defines: isGlsl ? shader.options.defines : undefined,
    dropsRepeats: given.removeDuplicatedImports,
    prepare: shader.respell,
  });
  // A browser has no preprocessor for WGSL, so its macros and conditionals are carried out here.
  const plain = language === "wgsl" ? preprocess(shader.text, shader.options) : undefined;
  if (plain?.ok === false) return { code: undefined, diagnostics: plain.diagnostics };
  let verdict: Verdict = plain ?? UNCHECKED;
  if (check !== "off" && isGlsl) verdict = checkGlsl(job, shader, inlined);
  else if (check !== "off" && plain !== undefined) verdict = checkWgsl(shader, plain.text);
  if (verdict === UNCHECKED && inlined.missing.length > 0) {
    throw new Error(`${path}: cannot include '${inlined.missing[0]}': there is no such file`);
  }
  const isFatal = ({ severity, code }: Diagnostic): boolean =>
    severity === "error" && (check === "error" || code === "include");
  if (verdict.diagnostics.some(isFatal)) return { code: undefined, diagnostics: verdict.diagnostics };

  let { text } = plain ?? inlined;
  if (typeof shrinks === "function") text = await shrinks(text, path);
  else if (shrinks && (isGlsl || language === "wgsl")) text = minify(text, { language });
  if (onComplete !== undefined) text = await onComplete(text, path);
  return {
    code: moduleOf({ default: text, reflection: verdict.reflection }),
    diagnostics: verdict.diagnostics.map((each) => ({ ...each, severity: "warning" })),
    remarks: (given.warnDuplicatedImports ? inlined.repeated : []).map(
      (file) => `'${path}' includes '${file}' more than once`,
    ),
  };
}

function checkGlsl({ disk }: Job, { text, options }: Shader, inlined: Inlined): Verdict {
  const { path, stage, prelude, include } = options;
  const hasStage = (stage ?? stageOfPath(path)) !== undefined;
  const isImage = (prelude === "shadertoy" || (prelude === undefined && hasStage)) && isShadertoy(text);
  const isWhole = hasStage && (definesMain(inlined.text) || typeof prelude === "object");
  // Of a piece of other shaders only the directives can be checked.
  const asPiece = (): Verdict =>
    preprocess(text, {
      ...options,
      include: (name, from, isSystem) =>
        include?.(name, from, isSystem) ?? (isSystem && inlined.hasChunks ? "" : undefined),
    });
  if (!isWhole && !isImage) return asPiece();

  const plain = reflect(text, { target: "none", ...options });
  if (plain.ok || prelude !== undefined) return plain;
  if (!hasPackage("three", path, disk)) return inlined.hasChunks ? asPiece() : plain;
  if (/^#[ \t]*version/.test(text)) return plain;
  // It may as well be for a `RawShaderMaterial`, with a mistake.
  const forThree = reflect(text, { target: "none", ...options, prelude: "three" });
  return errorCount(forThree) < errorCount(plain) || inlined.hasChunks ? forThree : plain;
}

/** A file without an entry point may be joined to others at run time, and use what they declare and enable. */
function checkWgsl({ text, options }: Shader, plain: string): Verdict {
  const verdict = reflect(text, options);
  if (/@\s*(vertex|fragment|compute)\b/.test(plain)) return verdict;
  const diagnostics = verdict.diagnostics.filter(({ code }) => code !== "undeclared" && code !== "needs-extension");
  return { ...verdict, diagnostics };
}

function errorCount({ diagnostics }: Verdict): number {
  return diagnostics.filter(({ severity }) => severity === "error").length;
}
