// Lists the files of a project.

import { type Dirent, readdirSync } from "node:fs";
import { pathIn } from "./disk.ts";

/** The nearest first. Hidden folders, `node_modules`, links and what cannot be read are passed over. */
export function* filesUnder(roots: readonly string[], cwd = "."): Generator<string> {
  const folders = [...roots];
  for (const folder of folders) {
    for (const entry of entriesOf(pathIn(cwd, folder))) {
      const path = pathIn(folder, entry.name);
      if (entry.isFile()) yield path;
      else if (entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name)) folders.push(path);
    }
  }
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}
