// Finds the entry points of a source by their look, so that they are known while it has errors too.

import type { StageName } from "../../../src/api/index.ts";
import { isOneOf, STAGE_NAMES } from "../../../src/api/names.ts";
import type { Language } from "../../../src/core/source/languages.ts";
import { withoutComments } from "./project.ts";

export interface EntryPoint {
  readonly name: string;
  /** Undefined if the source does not show it. */
  readonly stage: StageName | undefined;
}

/** Where `[shader("…")]` has another word than ours. */
const HLSL_STAGES: Readonly<Record<string, StageName>> = {
  pixel: "fragment",
  hull: "tess-control",
  domain: "tess-evaluation",
  amplification: "task",
  raygeneration: "ray-generation",
  anyhit: "any-hit",
  closesthit: "closest-hit",
};

/** The first that a function's attributes and parameters show, or else what it returns. */
const HLSL_SIGNS: readonly (readonly [StageName, RegExp])[] = [
  ["mesh", /\[\s*outputtopology\b[\s\S]*\bnumthreads\b|\bnumthreads\b[\s\S]*\[\s*outputtopology\b/i],
  ["compute", /\[\s*numthreads\b/i],
  ["geometry", /\[\s*maxvertexcount\b/i],
  ["tess-control", /\[\s*patchconstantfunc\b/i],
  ["tess-evaluation", /\[\s*domain\b/i],
  ["fragment", /:\s*SV_(?:Target|Depth)|\)\s*:\s*COLOR/i],
  ["vertex", /(?:\)|\bout\b[^,]*)\s*:\s*(?:SV_)?Position/i],
];

export function entryPointsOf(text: string, language: Language): EntryPoint[] {
  const code = withoutComments(text);
  if (language === "wgsl") {
    const found = code.matchAll(/@\s*(vertex|fragment|compute)\b[^{;]*?\bfn\s+([^\s(]+)/g);
    return Array.from(found, ([, stage, name]) => ({ name, stage: stage as StageName }));
  }
  if (language === "glsl") {
    if (/\bmain\b/.test(code)) return [{ name: "main", stage: undefined }];
    return /\bmainImage\b/.test(code) ? [{ name: "main", stage: "fragment" }] : [];
  }
  const items = itemsOf(code.replace(/^\s*#.*/gm, ""));
  const all = items.flatMap((item) => hlslEntryPoint(item.head, items) ?? []);
  const marked = all.filter(({ isMarked }) => isMarked);
  return (marked.length > 0 ? marked : all).map(({ name, stage }) => ({ name, stage }));
}

interface Item {
  readonly head: string;
  readonly body: string;
}

/** What has braces, outside all others. */
function itemsOf(code: string): Item[] {
  const items: Item[] = [];
  let [depth, start, open] = [0, 0, 0];
  for (const { 0: mark, index } of code.matchAll(/[{};]/g)) {
    if (mark === "{" && depth++ === 0) open = index;
    if (mark === "}" && depth > 0 && --depth === 0) {
      items.push({ head: code.slice(start, open), body: code.slice(open, index) });
    }
    if (depth === 0) start = index + 1;
  }
  return items;
}

function hlslEntryPoint(head: string, items: readonly Item[]): (EntryPoint & { isMarked: boolean }) | undefined {
  const [, result, name, rest] =
    /(\w+|>)\s+(\w+)\s*(?:<[^(]*>\s*)?(\(.*)/s.exec(head.replace(/\[[^\]]*\]+/g, "")) ?? [];
  if (name === undefined) return undefined;
  const mark = /\[\s*shader\s*\(\s*"(\w+)"/.exec(head)?.[1];
  if (mark !== undefined) {
    return { name, stage: isOneOf(STAGE_NAMES, mark) ? mark : HLSL_STAGES[mark], isMarked: true };
  }
  const fields = items.find((item) => item.head.trim() === `struct ${result}`)?.body ?? "";
  // A function that takes the struct too only helps to fill it.
  const returned = rest.includes(result) ? "" : fields.replaceAll(":", "):");
  const signOf = (text: string): StageName | undefined => HLSL_SIGNS.find(([, sign]) => sign.test(text))?.[0];
  const stage =
    signOf(head) ?? (/:\s*SV_Position/i.test(returned) && !/SV_Target/i.test(returned) ? "vertex" : signOf(returned));
  return stage === undefined && name !== "main" ? undefined : { name, stage, isMarked: false };
}

export function chosenOf(
  all: readonly EntryPoint[],
  { entry, stage }: { entry: string; stage: StageName },
): EntryPoint | undefined {
  return all.find(({ name }) => name === entry) ?? all.find((each) => each.stage === stage) ?? all.at(0);
}
