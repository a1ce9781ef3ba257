// Finds included files on the disk.

import { dirname, isAbsolute } from "node:path";
import type { IncludeResolver } from "../api/options.ts";
import type { IncludedFile } from "../preprocess/host.ts";
import { sourceText } from "../source/decode.ts";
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
    const path = candidates.find((candidate) => this.files.isFile(candidate));
    if (path === undefined) return undefined;
    this.nearFolders.set(path, [...new Set([dirname(path), ...near])]);
    return { path, text: sourceText(this.files.read(path)) };
  }
}
