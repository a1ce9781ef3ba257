// A job as the fragment of a URL, which a browser sends to no server: "1." and its JSON, deflated, in base64url.

import { isOneOf, STAGE_NAMES, TARGET_NAMES } from "../../src/api/names.ts";
import { LANGUAGES } from "../../src/core/source/languages.ts";
import type { Job } from "./job.ts";

const PREFIX = "#1.";

export async function fragmentFor(job: Job): Promise<string> {
  const stream = new Blob([JSON.stringify(job)]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Undefined for a fragment that is cut short, or is not one of ours. */
export async function jobIn(fragment: string): Promise<Job | undefined> {
  if (!fragment.startsWith(PREFIX)) return undefined;
  try {
    const binary = atob(fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
    const { source, language, stage, target, optimize }: Record<string, unknown> = await new Response(stream).json();
    const isKnown = isOneOf(LANGUAGES, language) && isOneOf(STAGE_NAMES, stage) && isOneOf(TARGET_NAMES, target);
    return isKnown && typeof source === "string"
      ? { source, language, stage, target, optimize: optimize === true }
      : undefined;
  } catch {
    return undefined;
  }
}
