// Finds the shaders that the files and folders of a command line stand for.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { sourceText } from "../../../core/source/decode.ts";
import { isHeaderPath, LANGUAGE_TABLE, languageOfSuffix, stageOfPath } from "../../../core/source/languages.ts";
import { type Session, STANDARD_STREAM } from "../commands/session.ts";
import { explaining } from "../shared/files.ts";
import { CommandError } from "../shared/io.ts";

export interface Shader {
  readonly path: string;
  /** Its path within the folder that was given, or its own name if it was given itself. */
  readonly name: string;
}

/** `onLook` is told of each file and folder that the answer depends on. */
export function findShaders({ args, io }: Session, onLook: (path: string) => void): Shader[] {
  const absolute = (path: string): string => resolve(io.cwd, path);

  function isShader(path: string): boolean {
    if (stageOfPath(path) !== undefined) return true;
    const language = languageOfSuffix(path);
    if (language === undefined || isHeaderPath(path)) return false;
    if (args.has("stage") || (args.has("entry") && LANGUAGE_TABLE[language].namesStages)) return true;
    // Headers and modules have these suffixes too, and are told by having no entry point.
    onLook(path);
    return /\[\s*(shader|numthreads)\s*\(/i.test(sourceText(readFileSync(absolute(path))));
  }

  /** `above` holds the real paths of the folders that led here, since a link may point back at one. */
  function shadersIn(folder: string, prefix: string, above: readonly string[]): Shader[] {
    onLook(folder);
    const real = realpathSync(absolute(folder));
    if (above.includes(real)) return [];
    const entries = readdirSync(real).filter((entry) => !entry.startsWith(".") && entry !== "node_modules");
    // File systems list a folder in orders of their own.
    return entries.sort().flatMap((entry) => {
      const [path, name] = [join(folder, entry), join(prefix, entry)];
      const kind = kindOf(absolute(path));
      if (kind === "folder") return shadersIn(path, name, [...above, real]);
      return kind === "file" && isShader(path) ? [{ path, name }] : [];
    });
  }

  return args.paths.flatMap((path) => {
    if (path === STANDARD_STREAM) throw new CommandError("--out-dir takes files and folders, and - is neither");
    if (kindOf(absolute(path)) !== "folder") return [{ path, name: basename(path) }];
    const shaders = explaining(`cannot read all of '${path}'`, () => shadersIn(path, "", []));
    if (shaders.length > 0 || args.has("watch")) return shaders;
    throw new CommandError(`the folder '${path}' has no file whose name shows a stage, as blur.frag does`);
  });
}

export function kindOf(path: string): "file" | "folder" | undefined {
  try {
    const found = statSync(path);
    if (found.isDirectory()) return "folder";
    return found.isFile() ? "file" : undefined;
  } catch {
    return undefined;
  }
}
