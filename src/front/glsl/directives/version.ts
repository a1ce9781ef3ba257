// `#version`. It is found before preprocessing starts, since even the predefined macros depend on it.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { NOWHERE, type Position, type SourceFile } from "../../../core/source/sources.ts";
import { isAmong, type Stage, Stages, stageNames } from "../../../core/source/stage.ts";
import { NO_TARGET, type Target } from "../../../core/source/target.ts";
import type { Profile } from "../../../core/tree/module.ts";
import type { LanguageDirective, PreprocessOptions } from "../../preprocess/host.ts";
import type { RelaxedVulkanOptions } from "../language/options.ts";

export interface VersionOptions extends Pick<PreprocessOptions, "listener"> {
  readonly stage: Stage;
  readonly target: Target;
  readonly relaxedErrors: boolean;
  readonly takesWebGl?: boolean;
  readonly relaxedVulkan?: RelaxedVulkanOptions;
  /** For a source without `#version`; 100, which is ES, if left out. */
  readonly defaultVersion?: number;
  /** Replaces the number that the source gives. */
  readonly forcedVersion?: number;
}

export interface Version {
  readonly version: number;
  readonly profile: Profile;
  /** The `#` of the one directive that is in its right place; `NOWHERE` if none is. */
  readonly position: Position;
}

interface Written {
  readonly version: number;
  readonly profile: string;
  readonly start: Position;
  readonly end: Position;
  readonly follows: "nothing" | "blanks" | "tokens";
}

type Refuse = (message: string, hint?: string) => void;

const ES_VERSIONS = [100, 300, 310, 320];
const DESKTOP_VERSIONS = [110, 120, 130, 140, 150, 330, 400, 410, 420, 430, 440, 450, 460];

/** The first versions that have a stage. A source that is too old is then read as `assumed` on the desktop. */
const STAGE_VERSIONS: readonly { stages: Stages; desktop: number; es?: number; assumed?: number }[] = [
  { stages: Stages.Geometry, desktop: 150, es: 310 },
  { stages: Stages.Tessellation, desktop: 150, es: 310, assumed: 400 },
  { stages: Stages.Compute, desktop: 420, es: 310 },
  { stages: Stages.RayTracing, desktop: 460 },
  { stages: Stages.Task | Stages.Mesh, desktop: 450, es: 320 },
];

const DIRECTIVE = /#[ \t]*version[ \t]+(\d+)[ \t]*(\w*)/y;
const BLANK = /\s+|\/\/(?:\\\r?\n|[^\r\n])*|\/\*.*?\*\//sy;
const CODE = /.[^\r\n/]*/sy;

export function isKnownVersion(version: number): boolean {
  return ES_VERSIONS.includes(version) || DESKTOP_VERSIONS.includes(version);
}

function findDirective({ text, base }: SourceFile): Written | undefined {
  const last = text.lastIndexOf("version", text.startsWith("#version") ? 1 : text.length);
  let follows: Written["follows"] = "nothing";
  for (let index = 0; index < last; ) {
    DIRECTIVE.lastIndex = index;
    const match = DIRECTIVE.exec(text);
    if (match !== null && Number(match[1]) > 0) {
      const start = base + index;
      return { version: Number(match[1]), profile: match[2], start, end: start + match[0].length, follows };
    }
    BLANK.lastIndex = index;
    CODE.lastIndex = index;
    const blank = BLANK.exec(text);
    if (blank === null) follows = "tokens";
    else if (follows === "nothing" && /[^ \t]/.test(blank[0])) follows = "blanks";
    index += (blank ?? CODE.exec(text))?.[0].length ?? 1;
  }
  return undefined;
}

/** After an error it gives the nearest version that would do, so that the rest of the source can be checked. */
export function settleVersion(file: SourceFile, options: VersionOptions, diagnostics: Diagnostics): Version {
  const written = findDirective(file);
  const span = { start: written?.start ?? file.base, end: written?.end ?? file.base };
  // glslang gives these errors no line.
  const refuse: Refuse = (message, hint) => diagnostics.error(NOWHERE, "version", message, { ...span, hint });

  let version = options.forcedVersion ?? written?.version ?? options.defaultVersion ?? 100;
  const word = written?.profile ?? "";
  if (!isKnownVersion(version)) {
    diagnostics.error(NOWHERE, "version", `there is no GLSL version ${version}`, { ...span, facts: ["unknown"] });
    version = word === "es" ? 310 : 450;
  } else if (written !== undefined && options.forcedVersion === undefined) {
    const complaint = profileComplaint(version, word);
    if (complaint !== undefined) refuse(complaint);
  }
  let isInPlace = written !== undefined && (written.follows !== "tokens" || options.relaxedErrors);
  // WebGL asks only that it be on the first line.
  const isOnFirstLine = written?.follows === "blanks" && !/[\r\n]/.test(file.text.slice(0, written.start - file.base));
  const isFirst = written?.follows === "nothing" || (isOnFirstLine && version === 300 && options.takesWebGl);
  if (version >= 300 && ES_VERSIONS.includes(version) && written !== undefined && !isFirst) {
    refuse("in GLSL ES not even a comment or an empty line may come before '#version'");
    isInPlace = false;
  }
  version = raiseForStage(version, options.stage, refuse);
  // Preprocessed text may be meant for any compiler.
  const target = options.listener === undefined ? options.target : NO_TARGET;
  if (!options.relaxedVulkan?.takesOpenGl) version = raiseForTarget(version, target, refuse);

  const profile = profileOf(version, word);
  if (profile === "compatibility" && target.client !== "none") {
    diagnostics.warn(NOWHERE, "version", "SPIR-V has none of what the compatibility profile adds", span);
  }
  return { version, profile, position: isInPlace ? span.start : NOWHERE };
}

function profileOf(version: number, word: string): Profile {
  if (ES_VERSIONS.includes(version)) return "es";
  if (version < 150) return "none";
  return word === "compatibility" ? word : "core";
}

function isProfile(word: string): boolean {
  return word === "es" || word === "core" || word === "compatibility";
}

function profileComplaint(version: number, word: string): string | undefined {
  if (version < 150) return isProfile(word) ? `version ${version} has no profiles` : undefined;
  if (ES_VERSIONS.includes(version)) return word === "es" ? undefined : `write '#version ${version} es'`;
  return word === "es" ? "only versions 300, 310 and 320 have the profile 'es'" : undefined;
}

function raiseForStage(version: number, stage: Stage, refuse: Refuse): number {
  const row = STAGE_VERSIONS.find(({ stages }) => isAmong(stage, stages));
  const isEs = ES_VERSIONS.includes(version);
  if (row === undefined || version >= (isEs ? (row.es ?? Infinity) : row.desktop)) return version;
  const es = row.es === undefined ? "" : `, or '#version ${row.es} es'`;
  refuse(`a ${stageNames[stage].prose} shader needs at least '#version ${row.desktop}'${es}`);
  return (isEs ? row.es : row.assumed) ?? row.desktop;
}

function raiseForTarget(version: number, { client }: Target, refuse: Refuse): number {
  const desktop = client === "vulkan" ? 140 : 330;
  const least = ES_VERSIONS.includes(version) ? 310 : desktop;
  if (client === "none" || version >= least) return version;
  const hint =
    "source for OpenGL or WebGL can be compiled for Vulkan by 'shadewright compile', or checked with the target 'none'";
  refuse(`compiling to SPIR-V needs at least '#version ${desktop}' or '#version 310 es'`, hint);
  return least;
}

/** Checks the place and form of a directive, when the preprocessor comes to it. */
export function checkVersionDirective(directive: LanguageDirective, settled: Version, diagnostics: Diagnostics): void {
  const { position, end, operands } = directive;
  const refuse = (message: string, at = position): void =>
    diagnostics.error(at, "version", message, { start: position, end });
  if (operands.length === 0) refuse("'#version' must be followed by a number", directive.next);
  else if (!/^\d+$/.test(operands[0].text)) refuse("'#version' must be followed by a number");
  else if (position !== settled.position) refuse("'#version' must come first in a shader, and only once");
  else if (operands.length > 1 && !isProfile(operands[1].text)) {
    refuse(`the profile must be 'es', 'core' or 'compatibility', and not '${operands[1].text}'`);
  } else if (operands.length > 2) refuse(`unexpected '${operands[2].text}' after the profile`);
}
