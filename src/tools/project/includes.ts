// Finds included files on the disk.

import { dirname, isAbsolute } from "node:path";
import type { IncludeResolver } from "../../api/options.ts";
import { sourceText } from "../../core/source/decode.ts";
import type { IncludedFile } from "../../front/preprocess/host.ts";
import type { Disk } from "./disk.ts";

export class IncludeSearch {
  /** By file: its folder, then those of the files that led to it. */
  private readonly nearFolders = new Map<string, readonly string[]>();

  /** `spell` gives a found path the form in which messages show it. */
  constructor(
    private readonly files: Disk,
    private readonly mainPath: string,
    private readonly folders: readonly string[],
    private readonly spell: (path: string) => string = (path) => path,
  ) {}

  /** For the library's option `include`. */
  readonly resolve: IncludeResolver = (name, from, isSystem) => {
    const found = this.find(name, from, isSystem);
    return found && { path: found.path, source: found.text };
  };

  /** `"name"` is sought near the file that includes it and then in the folders, and `<name>` in the folders alone. */
  find(written: string, from: string, isSystem: boolean): IncludedFile | undefined {
    const name = written.replaceAll("\\", "/");
    const near = this.nearFolders.get(from) ?? [dirname(this.mainPath)];
    const folders = isSystem ? this.folders : [...near, ...this.folders];
    const candidates = isAbsolute(name) ? [name] : folders.map((folder) => this.spell(`${folder}/${name}`));
    const path = firstFile(this.files, candidates);
    if (path === undefined) return undefined;
    this.nearFolders.set(path, [...new Set([dirname(path), ...near])]);
    return { path, text: sourceText(this.files.read(path)) };
  }
}

/** Code from Windows often spells a name in another case than its file has. That serves if nothing else does. */
export function firstFile(disk: Disk, paths: readonly string[]): string | undefined {
  const isFile = (path: string): boolean => disk.isFile(path);
  return paths.find(isFile) ?? paths.map((path) => inCaseOfDisk(disk, path)).find(isFile);
}

function inCaseOfDisk(disk: Disk, path: string): string {
  return path.split("/").reduce((done, part, i) => {
    const folder = i === 0 ? "" : `${done}/`;
    try {
      const names = disk.list?.(folder || ".") ?? [];
      const alike = names.filter((name) => name.toLowerCase() === part.toLowerCase());
      return folder + (alike.length === 1 ? alike[0] : part);
    } catch {
      return folder + part;
    }
  }, "");
}
