// A project as the fragment of a URL, which a browser sends to no server.
//
// "#2." is followed by a checksum of the rest, a dot, and the project's JSON, deflated, in base64url. "#1." has no
// checksum, and one `source` in the place of `files`.

import { isOneOf, STAGE_NAMES, TARGET_NAMES } from "../../../src/api/names.ts";
import { LANGUAGES } from "../../../src/core/source/languages.ts";
import type { Project, SourceFile, Value } from "./project.ts";

export async function fragmentFor(project: Project): Promise<string> {
  const stream = new Blob([JSON.stringify(project)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#2.${checksum(packed)}.${packed}`;
}

/** Undefined for a fragment that is damaged, or is not one of ours. */
export async function projectIn(fragment: string): Promise<Project | undefined> {
  const [, sum, packed] = /^#(?:1|2\.(\w+))\.([\w-]+)$/.exec(fragment) ?? [];
  if (packed === undefined || (sum !== undefined && sum !== checksum(packed))) return undefined;
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const stored: Record<string, unknown> = await new Response(stream).json();
    const main = `main.${stored.language}`;
    return checkedProject(
      sum === undefined ? { ...stored, main, files: [{ name: main, text: stored.source }] } : stored,
    );
  } catch {
    return undefined;
  }
}

export function checkedProject(stored: Record<string, unknown>): Project | undefined {
  const { files, main, language, stage, entry = "", target, optimize, values } = stored;
  if (!isOneOf(LANGUAGES, language) || !isOneOf(STAGE_NAMES, stage) || !isOneOf(TARGET_NAMES, target)) return undefined;
  if (typeof main !== "string" || typeof entry !== "string") return undefined;
  if (!Array.isArray(files) || !files.every(isFile) || !files.some(({ name }) => name === main)) return undefined;
  const known = Object.entries(values ?? {}).filter((pair): pair is [string, Value] => isValue(pair[1]));
  return {
    files,
    main,
    language,
    stage,
    entry,
    target,
    optimize: optimize === true,
    values: Object.fromEntries(known),
  };
}

function isFile(value: Partial<SourceFile> | null): value is SourceFile {
  return typeof value?.name === "string" && typeof value.text === "string";
}

function isValue(value: unknown): boolean {
  return typeof value === "string" || (Array.isArray(value) && value.every((each) => typeof each === "number"));
}

/** FNV-1a, which any change of one character changes. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
