// Finds the shaders that the files and folders of a command line stand for.

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { preprocess } from "../../../api/index.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { isHeaderPath, LANGUAGE_TABLE, languageOfSuffix, stageOfPath } from "../../../core/source/languages.ts";
import { identityOf, kindOf, pathIn } from "../../project/disk.ts";
import { type Session, STANDARD_STREAM } from "../commands/session.ts";
import { explaining, type FileObserver } from "../shared/files.ts";
import { CommandError } from "../shared/io.ts";

export interface Shader {
  readonly path: string;
  /** Its path within the folder that was given, or its own name if it was given itself. */
  readonly name: string;
  readonly wasGiven: boolean;
}

/** How HLSL, Slang and WGSL mark an entry point. */
const ENTRY_POINT_MARK = /\[\s*(shader|numthreads)\s*\(|@\s*(vertex|fragment|compute)\b/i;

/** `observer` is told of each folder that the answer depends on, and the session's own of each file. */
export function findShaders(session: Session, observer: FileObserver): Shader[] {
  const { args, io } = session;

  /** `above` identifies the folders that led here, since a link may point back at one. */
  function shadersIn(folder: string, prefix: string, above: readonly string[]): Shader[] {
    const absolute = pathIn(io.cwd, folder);
    observer.looksAt(absolute);
    const identity = identityOf(absolute);
    if (above.includes(identity)) return [];
    const entries = readdirSync(absolute).filter((entry) => !entry.startsWith(".") && entry !== "node_modules");
    // File systems list a folder in orders of their own.
    return entries.sort().flatMap((entry) => {
      const [path, name] = [pathIn(folder, entry), join(prefix, entry)];
      const kind = kindOf(pathIn(io.cwd, path));
      if (kind === "folder") return shadersIn(path, name, [...above, identity]);
      return kind !== "other" && isShader(session, path) ? [{ path, name, wasGiven: false }] : [];
    });
  }

  return args.paths.flatMap((path) => {
    if (path === STANDARD_STREAM) throw new CommandError("--out-dir takes files and folders, and - is neither");
    if (kindOf(pathIn(io.cwd, path)) !== "folder") return [{ path, name: basename(path), wasGiven: true }];
    const shaders = explaining(`cannot read all of '${path}'`, () => shadersIn(path, "", []));
    if (shaders.length > 0 || args.has("watch")) return shaders;
    throw new CommandError(`the folder '${path}' has no file whose name shows a stage, as blur.frag does`);
  });
}

/** A file that cannot be judged is taken, so that its compile says what is wrong. */
function isShader(session: Session, path: string): boolean {
  if (stageOfPath(path) !== undefined) return true;
  const { args } = session;
  const language = isHeaderPath(path) ? undefined : languageOfSuffix(path);
  const namesStages = language !== undefined && LANGUAGE_TABLE[language].namesStages;
  if ((language !== undefined && args.has("stage")) || (namesStages && args.has("entry"))) return true;
  try {
    const { options, isNamed } = session.settingsFor(path);
    if (language === undefined && !isNamed) return false;
    // Headers and modules have the same suffixes as shaders, and are told by having no entry point.
    const text = sourceText(session.read(path));
    if (ENTRY_POINT_MARK.test(text)) return true;
    if (options.stage === undefined && options.entry === undefined) return false;
    const entryPoint = new RegExp(`\\b(main|${options.entry ?? "main"})\\s*\\(`);
    if (entryPoint.test(text)) return true;
    const expanded = session.apply(path, preprocess, false);
    return expanded.ok ? entryPoint.test(expanded.text) : text.includes("include");
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    return language !== undefined;
  }
}
