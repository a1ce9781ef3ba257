// The shaders that an editor works on: its buffers over the disk, each checked with its project's settings.

import { type Dirent, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { IncludeResolver } from "../../api/options.ts";
import { sourceText } from "../../core/source/decode.ts";
import { isShaderPath } from "../../core/source/languages.ts";
import type { Analysis } from "../ide/analysis.ts";
import { type AnalysisOptions, analyze, isHeader } from "../ide/analyze.ts";
import { canonicalPath, type Disk, REAL_DISK } from "../project/disk.ts";
import { IncludeSearch } from "../project/includes.ts";
import { findProject, NO_SETTINGS, ProjectError, readSettings, type Settings } from "../project/settings.ts";

export interface OpenBuffer {
  readonly text: string;
  /** What the editor takes it for. */
  readonly languageId: string;
}

/** A file, checked by itself or as a part of a shader that includes it. */
export interface View {
  readonly analysis: Analysis;
  /** The shader that was checked. */
  readonly root: string;
  /** The paths that were found, by the file that asked and then by the name that it gave. */
  readonly links: ReadonlyMap<string, ReadonlyMap<string, string>>;
  /** Every file that was tried, by its real path. A change to another cannot matter. */
  readonly inputs: ReadonlySet<string>;
  /** What is wrong with the project file, which was then done without. */
  readonly projectFault: string | undefined;
}

/** A search of the workspace stops at this many entries, so that one opened on a home folder still answers. */
const MOST_ENTRIES = 50_000;

export class Workspace {
  readonly buffers = new Map<string, OpenBuffer>();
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
    const view = this.views.get(path) ?? this.inContext(path);
    this.views.set(path, view);
    return view;
  }

  /** The same shader, with other text for one of its files. */
  recheck({ root }: View, path: string, text: string): Analysis {
    return this.check(root, new Map([[path, text]])).analysis;
  }

  /** A view of each shader or header that includes one of the files, at any depth, and of those files themselves. */
  *viewsThrough(paths: readonly string[]): Generator<View> {
    for (const path of new Set([...paths, ...this.mayInclude(paths)])) {
      const view = this.views.get(path) ?? this.check(path);
      if (paths.some((each) => view.analysis.reads(each))) yield view;
    }
  }

  /** Empty for a file that cannot be read. */
  textOf(path: string): string {
    try {
      return this.buffers.get(path)?.text ?? sourceText(REAL_DISK.read(path));
    } catch {
      return "";
    }
  }

  /** A header may use what its includer declares, so it is checked within one if there is any. */
  private inContext(path: string): View {
    if (!this.isHeader(path)) return this.check(path);
    const known = this.roots.get(path);
    for (const root of known === undefined ? this.mayInclude([path]) : [known]) {
      const view = this.isHeader(root) && root !== path ? undefined : this.check(root);
      if (!view?.analysis.reads(path)) continue;
      this.roots.set(path, root);
      return view;
    }
    this.roots.set(path, path);
    return this.check(path);
  }

  private isHeader(path: string): boolean {
    return isHeader(this.textOf(path), this.optionsFor(path, this.settingsFor(path, this.disk()).settings));
  }

  private check(root: string, replaced?: ReadonlyMap<string, string>): View {
    const inputs = new Set([canonicalPath(root)]);
    const disk = this.disk(inputs, replaced);
    const { settings, projectFault } = this.settingsFor(root, disk);
    const search = new IncludeSearch(disk, root, settings.folders);
    const links = new Map<string, Map<string, string>>();
    const include: IncludeResolver = (name, from, isSystem) => {
      const found = search.find(name, from, isSystem);
      if (found !== undefined) links.set(from, (links.get(from) ?? new Map()).set(name, found.path));
      return found && { path: found.path, id: found.id, source: found.text };
    };
    const text = replaced?.get(root) ?? this.textOf(root);
    const analysis = analyze(text, { ...this.optionsFor(root, settings), include });
    return { analysis, root, links, inputs, projectFault };
  }

  private optionsFor(path: string, { options }: Settings): AnalysisOptions {
    // An editor knows the language of a `.h` file, or of one that has no name yet.
    const told = isShaderPath(path) ? undefined : this.buffers.get(path)?.languageId;
    return { path, ...((told === "hlsl" || told === "slang" || told === "wgsl") && { language: told }), ...options };
  }

  private settingsFor(path: string, disk: Disk): { settings: Settings; projectFault?: string } {
    try {
      return { settings: readSettings(findProject(path, disk), path, disk) };
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
      return { settings: NO_SETTINGS, projectFault: error.message };
    }
  }

  private disk(inputs?: Set<string>, replaced?: ReadonlyMap<string, string>): Disk {
    // A shader may include an open file by another of its names.
    const open = [...[...this.buffers].map(([path, { text }]) => [path, text]), ...(replaced ?? [])];
    const texts = new Map(open.map(([path, text]) => [canonicalPath(path), text]));
    return {
      ...REAL_DISK,
      isFile: (path) => {
        const real = canonicalPath(path);
        inputs?.add(real);
        return texts.has(real) || REAL_DISK.isFile(path);
      },
      read: (path) => texts.get(canonicalPath(path)) ?? REAL_DISK.read(path),
    };
  }

  /** The files whose `#include` and `import` lines have the name of one of these, or of one such file. Open ones first. */
  private mayInclude(paths: readonly string[]): string[] {
    const lines = new Map<string, string>();
    for (const path of new Set([...this.buffers.keys(), ...this.shadersOnDisk()])) {
      const naming = this.textOf(path).match(/(?:include|import)\b.*/g) ?? [];
      lines.set(path, naming.join("\n").replaceAll("-", "_"));
    }
    const reached = new Set(paths);
    for (const included of reached) {
      const stem = basename(included).replace(/\..*/, "").replaceAll("-", "_");
      for (const [path, text] of lines) if (text.includes(stem)) reached.add(path);
    }
    return [...reached].filter((path) => !paths.includes(path));
  }

  private shadersOnDisk(): string[] {
    const found: string[] = [];
    const folders = [...this.folders];
    for (let i = 0, seen = 0; i < folders.length && seen < MOST_ENTRIES; i++) {
      for (const entry of entriesOf(folders[i])) {
        seen++;
        const path = join(folders[i], entry.name);
        if (entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name)) folders.push(path);
        else if (entry.isFile() && isShaderPath(path)) found.push(path);
      }
    }
    return found;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
