// Tells whether what a build depends on has changed.

import { namesLike, statOf } from "../../project/disk.ts";
import type { FileObserver } from "../shared/files.ts";

/** Questions about the disk, each with the answer that it had. It is plain data, since it may cross from another thread. */
export type Stamps = Map<string, string>;

const QUESTIONS = {
  /** A file that is missing has an answer too, since its coming is a change. */
  state(path: string): string {
    const found = statOf(path);
    return found ? `${found.ino} ${found.size} ${found.mtimeNs} ${found.ctimeNs}` : "";
  },
  namesLike: (folder: string, name: string): string => namesLike(folder, name).join("/"),
  /** Of an output. Another tool may change one in place, and is not to be fought. */
  exists: (path: string): string => `${statOf(path) !== undefined}`,
};

type Question = [kind: keyof typeof QUESTIONS, path: string, name?: string];

/** No path has it. */
const SEPARATOR = "\0";

function answer(key: string): string {
  const [kind, path, name = ""] = key.split(SEPARATOR) as Question;
  return QUESTIONS[kind](path, name);
}

/** The test asks each question once, however many shaders include a file. */
export function changeTest(): (stamps: Stamps) => boolean {
  const current: Stamps = new Map();
  return (stamps) =>
    [...stamps].some(([key, earlier]) => {
      if (!current.has(key)) current.set(key, answer(key));
      return current.get(key) !== earlier;
    });
}

/** Stamps each file before it is read or sought, so that an edit during a compile is not missed. */
export function stamper(stamps: Stamps): FileObserver {
  const ask = (...question: Question): void => {
    const key = question.join(SEPARATOR);
    if (!stamps.has(key)) stamps.set(key, answer(key));
  };
  return {
    looksAt: (path) => ask("state", path),
    seeks: (folder, name) => ask("namesLike", folder, name),
    wrote: (path) => void stamps.set(["exists", path].join(SEPARATOR), "true"),
  };
}
