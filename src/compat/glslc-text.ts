// Text in glslc's formats: messages, preprocessed source, and words for C.

import type { Diagnostic, Severity } from "../core/source/diagnostics.ts";
import { NOWHERE, type Sources } from "../core/source/sources.ts";
import { isFromLinker, linkerWording, ownWording } from "./log.ts";
import { GLSLANG_GENERATOR_VERSION, hexWord } from "./word-text.ts";

/** Khronos's number for shaderc, then the version of the glslang in it. */
export const GLSLC_GENERATOR = (13 << 16) | GLSLANG_GENERATOR_VERSION;

/** What glslc reads before every GLSL source. */
export const INCLUDE_EXTENSION = "#extension GL_GOOGLE_include_directive : enable";

const WORDS_PER_LINE = 4;

/** `path` is for a diagnostic that has no place of its own. */
export function printMessage(sources: Sources, path: string, diagnostic: Diagnostic, severity: Severity): string {
  const { position, facts, code } = diagnostic;
  if (isFromLinker(facts)) {
    return `${path}: ${severity}: Linking ${facts?.[0]}: ${linkerWording(diagnostic).replace(/\n\s*/g, " ")}\n`;
  }
  // glslc trims a message, and names the file again on each further line.
  const text = ownWording(diagnostic)
    .replaceAll("\n", `\n${path}: `)
    .replace(/^(.*) $/, "$1");
  if (position === NOWHERE) return `${path}: ${severity}: ${code === "version" ? "#version: " : ""}${text}\n`;
  const { file, label = file.path, line } = sources.locate(position);
  return `${label}:${line}: ${severity}: ${text}\n`;
}

/** glslc's last line, as in `1 warning and 2 errors generated.`, if there is anything to count. */
export function printCounts(counts: Readonly<Record<Severity, number>>): string {
  const severities = (["warning", "error"] as const).filter((severity) => counts[severity] > 0);
  const parts = severities.map((severity) => `${counts[severity]} ${severity}${counts[severity] > 1 ? "s" : ""}`);
  return parts.length === 0 ? "" : `${parts.join(" and ")} generated.\n`;
}

/**
 * Makes glslang's preprocessed text glslc's. The extension of the preamble stays only if files were included, whose
 * `#line` marks need it, and then moves below `#version`.
 */
export function tidyPreprocessed(text: string, path: string, hasIncludes: boolean): string {
  const own = text.startsWith(INCLUDE_EXTENSION) ? text.slice(INCLUDE_EXTENSION.length + 1) : text;
  if (!hasIncludes) return own;
  const [version = "", number = "110"] = /^#version (\d+).*/m.exec(own) ?? [];
  // Before GLSL 3.30, `#line` gives the number of its own line.
  const isOld = own !== text && Number(number) < 330 && !version.endsWith("es");
  const head = [version, INCLUDE_EXTENSION, `#line ${isOld ? 0 : 1} "${path}"`].filter((line) => line !== "");
  return `${head.join("\n")}\n${own.replace(version, "")}`;
}

export function printWordList(words: Uint32Array, isInBraces: boolean): string {
  const lines: string[] = [];
  for (let i = 0; i < words.length; i += WORDS_PER_LINE) {
    lines.push(Array.from(words.subarray(i, i + WORDS_PER_LINE), hexWord).join(","));
  }
  const list = lines.join(",\n");
  return isInBraces ? `{${list}}\n` : `${list}\n`;
}
