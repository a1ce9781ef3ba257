// Finds included files on the disk.

import { dirname, isAbsolute } from "node:path";
import type { IncludeResolver } from "../../api/options.ts";
import { sourceText } from "../../core/source/decode.ts";
import type { IncludedFile } from "../../front/preprocess/host.ts";
import { type Disk, identityOf, pathIn, realPath, tidyPath, upwardsFrom } from "./disk.ts";

/** Reads the files that one shader includes, and knows a file again under another name. */
export class IncludeReader {
  /** By the identity of a file, the path by which it was first found. */
  private readonly ids = new Map<string, string>();

  constructor(
    private readonly disk: Disk,
    private readonly mainPath: string,
  ) {}

  /** Code from Windows often spells a name in another case than its file has. That serves if nothing else does. */
  readFirst(candidates: readonly string[]): Required<IncludedFile> | undefined {
    const { disk } = this;
    const isFile = (path: string): boolean => disk.isFile(path);
    const path = candidates.find(isFile) ?? candidates.map((each) => inCaseOfDisk(disk, each)).find(isFile);
    if (path === undefined) return undefined;
    if (this.ids.size === 0) this.#idOf(this.mainPath);
    return { path, id: this.#idOf(path), text: sourceText(disk.read(path)) };
  }

  #idOf(path: string): string {
    const identity = identityOf(pathIn(this.disk.cwd, path));
    const id = this.ids.get(identity) ?? path;
    this.ids.set(identity, id);
    return id;
  }
}

export interface WebSearch {
  /** For a name that is written without one; "glsl" if left out. */
  readonly suffix?: string | undefined;
  /** Where a name that starts with `/` is sought. */
  readonly roots?: readonly string[];
}

export class IncludeSearch {
  private readonly reader: IncludeReader;
  /** By file: its folder, then those of the files that led to it. */
  private readonly nearFolders = new Map<string, readonly string[]>();

  /** Unless `spelling` is "as-written", which is glslang's way, a path that is found is tidied. */
  constructor(
    private readonly disk: Disk,
    private readonly mainPath: string,
    private readonly folders: readonly string[],
    private readonly spelling: "tidy" | "as-written" = "tidy",
    private readonly web: WebSearch = {},
  ) {
    this.reader = new IncludeReader(disk, mainPath);
  }

  /** For the library's option `include`. */
  readonly resolve: IncludeResolver = (name, from, isSystem) => {
    const found = this.find(name, from, isSystem);
    return found && { path: found.path, id: found.id, source: found.text };
  };

  /** `"name"` is sought near the file that includes it and then in the folders, and `<name>` in the folders alone. */
  find(written: string, from: string, isSystem: boolean): Required<IncludedFile> | undefined {
    const name = written.replaceAll("\\", "/");
    const near = this.nearFolders.get(from) ?? [dirname(this.mainPath)];
    const folders = isSystem ? this.folders : [...near, ...this.folders];
    const paths = isAbsolute(name) ? [name] : folders.map((folder) => `${folder}/${name}`);
    const first = (candidates: string[]) =>
      this.reader.readFirst(candidates.map((path) => tidyPath(path, this.disk.cwd)));
    const found =
      this.spelling === "tidy"
        ? (first(paths) ?? first(this.#onTheWeb(name, near[0], paths, isSystem)))
        : this.reader.readFirst(paths);
    if (found !== undefined) this.nearFolders.set(found.path, [...new Set([dirname(found.path), ...near])]);
    return found;
  }

  /** Where else the web's projects keep a file: under their root, in an npm package, and with a suffix left out. */
  #onTheWeb(name: string, folder: string, tried: readonly string[], isSystem: boolean): string[] {
    const { suffix = "glsl", roots = [] } = this.web;
    const isOfPackage = /^[\w@][^/]*\//.test(name);
    const packages = isOfPackage
      ? upwardsFrom(realPath(pathIn(this.disk.cwd, folder))).map((each) => `${each}/node_modules`)
      : [];
    const further = (name.startsWith("/") ? roots : packages).map((each) => `${each}/${name}`);
    // `<common>` is an engine's chunk.
    return isSystem
      ? further
      : [...tried.map((path) => `${path}.${suffix}`), ...further.flatMap((path) => [path, `${path}.${suffix}`])];
  }
}

function inCaseOfDisk(disk: Disk, path: string): string {
  return path.split("/").reduce((done, part, i) => {
    const folder = i === 0 ? "" : `${done}/`;
    const alike = disk.namesLike(folder || ".", part);
    return folder + (alike.length === 1 ? alike[0] : part);
  }, "");
}
