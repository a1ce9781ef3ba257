// The views of the shaders that an editor works on, kept until a file that they were made from changes.

import { basename } from "node:path";
import { isShaderPath, type Language, stageOfPath, suffixOf } from "../../core/source/languages.ts";
import type { Analysis } from "../ide/analysis.ts";
import { canonicalPath } from "../project/disk.ts";
import { filesUnder } from "../project/walk.ts";
import { Files } from "./files.ts";
import { type View, ViewMaker } from "./view.ts";

/** A search of the workspace stops at this many files, so that one opened on a home folder still answers. */
const MOST_FILES = 50_000;
/** Of files that shaders share with C. */
export const NEUTRAL_SUFFIXES = ["h", "inc", "inl"];

export class Workspace {
  readonly files = new Files();
  folders: readonly string[] = [];

  private readonly views = new Map<string, View>();
  /** For a header, the shader that it is checked in, which may be itself. */
  private readonly roots = new Map<string, string>();

  /** Forgets what was made from a file. */
  changed(path: string): void {
    const real = canonicalPath(path);
    for (const [key, view] of this.views) if (view.inputs.has(real)) this.views.delete(key);
  }

  /** Forgets all, when files may have come or gone. */
  reset(): void {
    this.views.clear();
    this.roots.clear();
  }

  isCurrent(path: string, view: View | undefined): boolean {
    return view !== undefined && this.views.get(path) === view;
  }

  viewOf(path: string): View {
    const view = this.views.get(path) ?? this.#inContext(path);
    this.views.set(path, view);
    return view;
  }

  languageOf(path: string): Language {
    return new ViewMaker(this.files).languageOf(path);
  }

  /** The same shader, with other text for one of its files. */
  recheck({ root }: View, path: string, text: string): Analysis {
    return new ViewMaker(this.files, new Map([[path, text]])).make(root, false).analysis;
  }

  /** A view of each shader or header that includes one of the files, at any depth, and of those files themselves. */
  *viewsThrough(paths: readonly string[]): Generator<View> {
    for (const path of new Set([...paths, ...this.#mayInclude(paths)])) {
      const view = this.views.get(path) ?? new ViewMaker(this.files).make(path, false);
      if (paths.some((each) => view.analysis.reads(each))) yield view;
    }
  }

  /** A header may use what its includer declares, so it is checked within one if there is any. */
  #inContext(path: string): View {
    const { files } = this;
    const check = (root: string): View => new ViewMaker(files).make(root, true);
    const isHeader = (each: string): boolean => new ViewMaker(files).isHeader(each);
    if (files.hostOf(path) !== path || !isHeader(path)) return check(path);
    const known = this.roots.get(path);
    for (const root of known === undefined ? this.#mayInclude([path]) : [known]) {
      const view = root !== path && isHeader(root) ? undefined : check(root);
      if (!view?.analysis.reads(path)) continue;
      this.roots.set(path, root);
      return view;
    }
    this.roots.set(path, path);
    return check(path);
  }

  /** The files whose `#include` and `import` lines have the name of one of these, or of one such file. Open ones first. */
  #mayInclude(paths: readonly string[]): string[] {
    const { files } = this;
    const plain = (text: string): string => text.toLowerCase().replaceAll("-", "_");
    const lines = new Map<string, string>();
    for (const path of new Set([
      ...files.openPaths.flatMap((each) => files.shadersIn(each)),
      ...this.#sourcesOnDisk(),
    ])) {
      lines.set(
        path,
        plain(
          files
            .textOf(path)
            .match(/(?:include|import)\b.*/g)
            ?.join("\n") ?? "",
        ),
      );
    }
    const reached = new Set(paths);
    for (const included of reached) {
      const stem = plain(basename(included).replace(/\..*/, ""));
      for (const [path, text] of lines) if (text.includes(stem)) reached.add(path);
    }
    return [...reached].filter((path) => !paths.includes(path));
  }

  *#sourcesOnDisk(): Generator<string> {
    let seen = 0;
    for (const path of filesUnder(this.folders)) {
      if (seen++ === MOST_FILES) return;
      if (isShaderPath(path) || stageOfPath(path) !== undefined || NEUTRAL_SUFFIXES.includes(suffixOf(path)))
        yield path;
    }
  }
}
