// `check`, for an editor: it records the names, and takes a file that is no whole shader. It is not public.

import { Diagnostics } from "../core/source/diagnostics.ts";
import { NOWHERE, type Position } from "../core/source/sources.ts";
import type { ProgramLayout } from "../middle/reflect/model.ts";
import { Analysis } from "../tools/ide/analysis.ts";
import { GlslRecording } from "../tools/ide/glsl.ts";
import { HlslRecording } from "../tools/ide/hlsl.ts";
import { Compilation, type Unit } from "./compilation.ts";
import { languageOfPath, type StageName, stageOfPath } from "./names.ts";
import { linked } from "./operations.ts";
import { type CheckOptions, unitFor } from "./options.ts";
import { describeLinked } from "./reflection.ts";
import { checkedLevels } from "./warnings.ts";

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
  if (language !== "glsl") return /\.hlsli$/i.test(path);
  return stage === undefined && stageOfPath(path) === undefined && !/\bvoid\s+main\s*\(/.test(text);
}

/** Throws a `TypeError` for a bad option, and nothing for a bad shader. */
export function analyze(text: string, options: AnalysisOptions): Analysis {
  const { path, language = languageOfPath(path) } = options;
  if (options.stage !== undefined || stageOfPath(path) !== undefined) return analyzeAs(text, options, false);
  const guessed = { ...options, stage: STAGE_SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? "fragment" };
  if (language === "glsl") return analyzeAs(text, guessed, isHeader(text, options));
  // HLSL may say its own stages.
  const analysis = analyzeAs(text, options, false);
  return analysis.recording.isOpened ? analysis : analyzeAs(text, guessed, false);
}

function analyzeAs(text: string, options: AnalysisOptions, isPart: boolean): Analysis {
  const plain = unitFor("check", text, options, { error: undefined });
  const recording = plain.hlsl ? new HlslRecording() : new GlslRecording();
  const onSkipped = (start: Position, end: Position): void => void recording.skipped.push([start, end]);
  const common = { ...plain.options, onSkipped };
  const unit: Unit =
    recording instanceof HlslRecording
      ? {
          ...plain,
          options: common,
          hlsl: { ...plain.hlsl, hlslObserver: recording, needsNoEntryPoint: true, reflection: "too" },
        }
      : { ...plain, options: { ...common, observer: recording, ...(isPart && { defaultVersion: versionFor(text) }) } };

  const compilation = new Compilation(checkedLevels(options.warnings));
  const parsed = compilation.parseAll(unit);
  const isWhole =
    !isPart && parsed.every(({ declared }) => declared === undefined || declared.entryPoint !== undefined);
  const modules = isWhole ? linked(compilation, unit, true, parsed) : parsed;
  const reported = compilation.diagnostics.all.filter(
    // Others use what a header declares.
    ({ code, position }) => !isPart || (code !== "unused-variable" && position !== NOWHERE),
  );
  const layOut = (): ProgramLayout | undefined => new Diagnostics().attempt(() => describeLinked(modules, [unit]));
  return new Analysis(recording, compilation.sources, reported, layOut);
}

/** The newest, unless the header has words that only WebGL 1 still has. */
function versionFor(text: string): number {
  return /\b(texture2D\s*\(|textureCube\s*\(|gl_FragColor\b|(varying|attribute)\s+\w)/.test(text) ? 120 : 460;
}
