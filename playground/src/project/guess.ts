// The language and the stage of source that has been pasted or opened.

import type { StageName } from "../../../src/api/index.ts";
import { STAGE_NAMES } from "../../../src/api/names.ts";
import { type Language, languageOfSuffix, stageOfPath } from "../../../src/core/source/languages.ts";
import { entryPointsOf } from "./entry-points.ts";
import { type Project, type SourceFile, USUAL_SETTINGS, withoutComments } from "./project.ts";

/** The first that a text has a sign of. */
const LANGUAGE_SIGNS: readonly (readonly [Language, RegExp])[] = [
  ["glsl", /^\s*#\s*version\b/m],
  ["wgsl", /@\s*(?:vertex|fragment|compute|group)\b|^\s*fn\s+\w+\s*\(/m],
  [
    "slang",
    /^\s*(?:import|module|interface|extension)\s+[\w"]|\b(?:ParameterBlock|__init|Differentiable|Sampler2D)\b/m,
  ],
  ["hlsl", /\b(?:cbuffer|numthreads|ConstantBuffer|StructuredBuffer)\b|:\s*(?:SV_|register\b)/i],
  ["glsl", /\b(?:gl_\w+|mainImage|vec[234]|mat[234]|sampler2D|layout)\b/],
];

const GLSL_STAGE_SIGNS: readonly (readonly [StageName, RegExp])[] = [
  ["mesh", /\bSetMeshOutputsEXT\b/],
  ["compute", /\blocal_size_x/],
  ["geometry", /\bEmitVertex\b/],
  ["tess-evaluation", /\bgl_TessCoord\b/],
  ["tess-control", /\bgl_TessLevelOuter\b/],
  ["vertex", /\bgl_Position\b/],
];

/** `current` stays if the text shows no other. Slang takes all that HLSL does. */
export function languageOf(text: string, current: Language): Language {
  const code = withoutComments(text);
  const shown = LANGUAGE_SIGNS.find(([, sign]) => sign.test(code))?.[0] ?? current;
  return shown === "hlsl" && current === "slang" ? current : shown;
}

/** The other languages show the stage of each entry point. */
export function stageOf({ name, text }: SourceFile): StageName {
  const [named, code] = [stageOfPath(name), withoutComments(text)];
  if (named !== undefined) return STAGE_NAMES[named];
  return GLSL_STAGE_SIGNS.find(([, sign]) => sign.test(code))?.[0] ?? "fragment";
}

/** The settings that compile the file. */
export function settingsFor(file: SourceFile): Pick<Project, "main" | "language" | "stage" | "entry"> {
  const language = languageOfSuffix(file.name) ?? languageOf(file.text, "glsl");
  return { main: file.name, language, stage: stageOf(file), entry: "" };
}

export function hasEntryPoint(file: SourceFile): boolean {
  return entryPointsOf(file.text, settingsFor(file).language).length > 0;
}

/** It compiles the file that is likeliest to draw. */
export function projectOf(files: readonly SourceFile[]): Project {
  const shaders = files.filter(hasEntryPoint);
  const main = shaders.find((file) => stageOf(file) === "fragment") ?? shaders.at(0) ?? files[0];
  return { ...USUAL_SETTINGS, ...settingsFor(main), files };
}
