// `check`, for an editor: it records the names, and takes a file that is no whole shader. It is not public.

import type { StageName } from "../../api/names.ts";
import type { CheckOptions } from "../../api/options.ts";
import { unitFor } from "../../api/units.ts";
import { checkedLevels } from "../../api/warnings.ts";
import { WHOLE } from "../../api/whole.ts";
import { Diagnostics } from "../../core/source/diagnostics.ts";
import { isHeaderPath, languageOfPath, stageOfPath } from "../../core/source/languages.ts";
import { type Position, Sources } from "../../core/source/sources.ts";
import { analyzeWgsl } from "../../front/wgsl/index.ts";
import { Analysis } from "./analysis.ts";
import { analyzeStage } from "./program.ts";
import { WgslFindings } from "./wgsl.ts";

export type AnalysisOptions = CheckOptions & { readonly path: string };

/** The first that a text has a sign of. A fragment shader has the most built-ins, and is taken otherwise. */
const STAGE_SIGNS: readonly (readonly [StageName, RegExp])[] = [
  ["mesh", /\b(SetMeshOutputsEXT|gl_MeshVerticesEXT)\b/],
  ["task", /\bEmitMeshTasksEXT\b/],
  ["compute", /\b(local_size_x\w*|gl_(Global|Local)Invocation\w+|gl_WorkGroup\w+|SV_DispatchThreadID|groupshared)\b/],
  ["geometry", /\bEmitVertex\b/],
  ["tess-evaluation", /\bgl_TessCoord\b/],
  ["tess-control", /\bgl_TessLevelOuter\b/],
  ["closest-hit", /\b(hitAttributeEXT|rayPayloadInEXT)\b/],
  ["ray-generation", /\b(gl_LaunchIDEXT|traceRayEXT|rayPayloadEXT)\b/],
  ["fragment", /\b(gl_Frag\w+|discard|SV_Target\d*)\b/i],
  ["vertex", /\b(gl_Position|gl_(Vertex|Instance)(ID|Index)|SV_Position)\b/i],
];

/** Whether a file is only a part of the shaders that include it. */
export function isHeader(text: string, { path, language = languageOfPath(path), stage }: AnalysisOptions): boolean {
  if (language === "wgsl") return !/@\s*(vertex|fragment|compute)\b/.test(text);
  if (language !== "glsl") return isHeaderPath(path);
  return stage === undefined && stageOfPath(path) === undefined && !/\bvoid\s+main(Image)?\s*\(/.test(text);
}

export function guessedStage(text: string): StageName {
  return STAGE_SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? "fragment";
}

/** Throws a `TypeError` for a bad option, and nothing for a bad shader. */
export function analyze(text: string, options: AnalysisOptions): Analysis {
  const { path, language = languageOfPath(path) } = options;
  if (language === "wgsl") return analyzeWgslFile(text, options);
  if (options.stage !== undefined || stageOfPath(path) !== undefined) return analyzeAs(text, options, false);
  const guessed = { ...options, stage: guessedStage(text) };
  if (language === "glsl") return analyzeAs(text, guessed, isHeader(text, options));
  // HLSL may say its own stages.
  const analysis = analyzeAs(text, options, false);
  return analysis.diagnostics.some(({ code }) => code === "entry-point") ? analyzeAs(text, guessed, false) : analysis;
}

function analyzeWgslFile(text: string, options: AnalysisOptions): Analysis {
  const { includer, preamble } = unitFor("check", text, options, { library: WHOLE }).options;
  const [findings, sources, diagnostics] = [
    new WgslFindings(),
    new Sources(),
    new Diagnostics(checkedLevels(options.warnings)),
  ];
  const onSkipped = (start: Position, end: Position): void => void findings.skipped.push([start, end]);
  findings.program = analyzeWgsl(options.path, text, { includer, preamble, onSkipped }, sources, diagnostics);
  // WGSL's types carry their own layout.
  return new Analysis(findings, sources, diagnostics.all, () => undefined);
}

function analyzeAs(text: string, options: AnalysisOptions, isPart: boolean): Analysis {
  return analyzeStage({ text, options }, [], isPart).analysis;
}
