// What reading a project asks of the file system. An editor answers from its unsaved buffers first.

import { readdirSync, readFileSync, statSync } from "node:fs";

import type { Source } from "../../api/options.ts";

export interface Disk {
  isFile(path: string): boolean;
  /** Throws an `Error` that says why, if it cannot. */
  read(path: string): Source;
  /** The names in a folder. Throws if it cannot. */
  list?(folder: string): string[];
}

export const REAL_DISK: Disk = {
  isFile(path: string): boolean {
    try {
      return statSync(path, { throwIfNoEntry: false })?.isFile() === true;
    } catch {
      return false;
    }
  },
  read: (path) => readFileSync(path),
  list: (folder) => readdirSync(folder),
};
