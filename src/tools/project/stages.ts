// Finds the other stages of a program by the file's name: `mesh.frag` for `mesh.vert`, or `fragment.glsl` for `vertex.glsl`.

import { basename, dirname, join } from "node:path";
import { withoutLanguageSuffix } from "../../core/source/languages.ts";
import type { Disk } from "./disk.ts";

export type PairStage = "vertex" | "fragment";

export const OTHER_STAGE = { vertex: "fragment", fragment: "vertex" } as const;

/** The words for the two stages that go together. */
const WORDS: readonly Record<PairStage, string>[] = [
  { vertex: "vertex", fragment: "fragment" },
  { vertex: "vertex", fragment: "pixel" },
  { vertex: "vert", fragment: "frag" },
  { vertex: "vs", fragment: "fs" },
  { vertex: "vs", fragment: "ps" },
  { vertex: "vsh", fragment: "fsh" },
];

/** The suffixes of a pipeline's stages in their order, in two spellings. */
const PIPELINES = [
  ["vert", "tesc", "tese", "geom", "frag"],
  ["vs", "tcs", "tes", "gs", "fs"],
  ["vsh", "gsh", "fsh"],
];

/** The files of the program that a shader is in by its name, in the order of the pipeline. It is always among them. */
export function programOf(path: string, disk: Pick<Disk, "isFile">): string[] {
  const bare = withoutLanguageSuffix(path);
  const stem = bare.slice(0, bare.lastIndexOf(".") + 1);
  const suffixes = PIPELINES.find((each) => each.includes(bare.slice(stem.length))) ?? [];
  const files = suffixes.map((suffix) => stem + suffix + path.slice(bare.length));
  const found = files.filter((each) => each === path || disk.isFile(each));
  if (found.length > 1) return found;
  const stage = stageInName(path);
  const partner = stage && partnerOf(path, stage, disk);
  if (partner === undefined) return [path];
  return stage === "vertex" ? [path, partner] : [partner, path];
}

/** The words of a name, with what is between them: `waterVertex.glsl` has `water`, `Vertex` and `glsl`. */
function partsOf(path: string): string[] {
  return basename(path)
    .split(/([^A-Za-z]+)|(?<=[a-z])(?=[A-Z])/)
    .filter((part) => part !== undefined);
}

function stageOfWord(word: string): PairStage | undefined {
  return (["vertex", "fragment"] as const).find((stage) => WORDS.some((each) => each[stage] === word.toLowerCase()));
}

/** By the last word that shows one. */
export function stageInName(path: string): PairStage | undefined {
  return partsOf(path)
    .map(stageOfWord)
    .filter((stage) => stage !== undefined)
    .at(-1);
}

export function partnerOf(path: string, stage: PairStage, disk: Pick<Disk, "isFile">): string | undefined {
  const parts = partsOf(path);
  const own = parts.map(stageOfWord).lastIndexOf(stage);
  const others = WORDS.filter((each) => each[stage] === parts[own]?.toLowerCase()).map(
    (each) => each[OTHER_STAGE[stage]],
  );
  const candidates = others.flatMap((other) => {
    const last = parts.map((part, i) => (i === own ? inCaseOf(part, other) : part));
    // As in `vertex.vert`.
    const every = last.map((part) =>
      inCaseOf(part, WORDS.find((each) => each[stage] === part.toLowerCase())?.[OTHER_STAGE[stage]] ?? part),
    );
    return [last, every].map((name) => join(dirname(path), name.join("")));
  });
  return candidates.find((each) => disk.isFile(each));
}

function inCaseOf(model: string, word: string): string {
  if (model === word || model === model.toLowerCase()) return word;
  return model === model.toUpperCase() ? word.toUpperCase() : word[0].toUpperCase() + word.slice(1);
}
