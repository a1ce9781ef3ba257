// Tells whether a file has changed since it was looked at.

import { statSync } from "node:fs";
import { resolve } from "node:path";

/** By absolute path, how each file or folder looked. One that was missing is there too, since its coming is a change. */
export type Stamps = Map<string, string>;

function stampOf(path: string): string {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    return found ? `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}` : "";
  } catch {
    return "";
  }
}

/** The test looks at each file once, however many shaders include it. */
export function changeTest(): (stamps: Stamps) => boolean {
  const current: Stamps = new Map();
  return (stamps) =>
    [...stamps].some(([path, stamp]) => {
      if (!current.has(path)) current.set(path, stampOf(path));
      return current.get(path) !== stamp;
    });
}

/** Stamps each file before it is read or sought, so that an edit during a compile is not missed. */
export function stamper(cwd: string, stamps: Stamps): (path: string) => void {
  return (path) => {
    const absolute = resolve(cwd, path);
    if (!stamps.has(absolute)) stamps.set(absolute, stampOf(absolute));
  };
}
