// Files as the system knows them, for the command, the watcher, the language server and the plugin.
//
// A path is not text. If `game/shaders` is a link, `game/shaders/../k.glsl` is not `game/k.glsl`, and two spellings may
// name one file. So nothing else in the tools cuts `..` out of a path, or compares paths to compare files.

import {
  type BigIntStats,
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, normalize, relative, resolve, sep } from "node:path";
import type { Source } from "../../api/options.ts";
import { Limit } from "../../core/source/limits.ts";

/** What reading a project asks of the file system. An editor answers from its unsaved buffers first. */
export interface Disk {
  /** Relative paths are taken from here. */
  readonly cwd: string;
  isFile(path: string): boolean;
  /** Throws an `Error` that says why, if it cannot. */
  read(path: string): Source;
  /** The names in a folder that are `name` but for the case of their letters. */
  namesLike(folder: string, name: string): string[];
}

export const REAL_DISK: Disk = { cwd: ".", isFile: (path) => kindOf(path) === "file", read: readFile, namesLike };

/** As Linux allows. */
const MOST_LINKS = 40;
const PIECE_BYTES = 1 << 16;

/** `join`, but a path that has `..` stays as it is. */
export function pathIn(folder: string, name: string): string {
  if (isAbsolute(name)) return name;
  const path = `${folder}${folder.endsWith(sep) ? "" : sep}${name}`;
  return goesUp(path) ? path : join(folder, name);
}

/** A spelling of the same file without `.` or an inner `..`, for messages, depfiles and editors. */
export function tidyPath(path: string, cwd: string): string {
  const short = normalize(path);
  if (!goesUp(path)) return short;
  const real = realPath(pathIn(cwd, path));
  if (realPath(pathIn(cwd, short)) === real) return short;
  return isAbsolute(path) ? real : relative(realPath(cwd), real);
}

/**
 * The absolute path, without links, at which a file is or would be made. A link to a missing file gives that file.
 * A link that stands for an open descriptor is not followed: `/dev/stdout` gives `/proc/123/fd/1`.
 */
export function realPath(path: string): string {
  let current = path;
  for (let links = 0; links < MOST_LINKS; links++) {
    const parent = dirname(current);
    if (parent === current) return realFolder(current);
    current = join(realFolder(parent), basename(current));
    const isLink = descriptorAt(current) === undefined && orElse(() => lstatSync(current).isSymbolicLink(), false);
    if (!isLink) return current;
    current = pathIn(dirname(current), readlinkSync(current));
  }
  throw new Error("its links go round in a circle");
}

/** `realPath`, for a key: a path that leads nowhere stands for itself. It outlasts a save by renaming, as no identity does. */
export function canonicalPath(path: string): string {
  return orElse(() => realPath(path), path);
}

function realFolder(path: string): string {
  const real = orElse<string | undefined>(() => realpathSync.native(path), undefined);
  return real ?? (dirname(path) === path ? resolve(path) : realPath(path));
}

/** The folder, and each that holds it. */
export function upwardsFrom(folder: string): string[] {
  const folders = [folder];
  while (dirname(folders[folders.length - 1]) !== folders.at(-1)) folders.push(dirname(folders[folders.length - 1]));
  return folders;
}

/** Whether a file could import the npm package. */
export function hasPackage(name: string, path: string, disk: Disk): boolean {
  return upwardsFrom(dirname(path)).some((folder) => disk.isFile(join(folder, "node_modules", name, "package.json")));
}

/** The open descriptor of this process that a real path stands for. */
export function descriptorAt(real: string): number | undefined {
  if (!real.includes("/fd/")) return undefined;
  const [, owner = process.pid, descriptor] = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd\/(\d+)$/.exec(real) ?? [];
  return descriptor !== undefined && Number(owner) === process.pid ? Number(descriptor) : undefined;
}

/** Equal for two paths or descriptors only if they are one file, even one that is not there yet. */
export function identityOf(file: string | number): string {
  const found = statOf(file);
  // Some network file systems number no file.
  if (found !== undefined && found.ino !== 0n) return `${found.dev}:${found.ino}`;
  return typeof file === "number" ? `descriptor ${file}` : canonicalPath(file);
}

/** Follows links. Whatever keeps a file from being seen makes it missing. */
export function statOf(file: string | number): BigIntStats | undefined {
  const options = { bigint: true, throwIfNoEntry: false } as const;
  return orElse(() => (typeof file === "number" ? fstatSync(file, options) : statSync(file, options)), undefined);
}

/** "other" is a device or a pipe. */
export function kindOf(path: string): "file" | "folder" | "other" | undefined {
  const found = statOf(path);
  return found && (found.isFile() ? "file" : found.isDirectory() ? "folder" : "other");
}

export function namesLike(folder: string, name: string): string[] {
  const lower = name.toLowerCase();
  return orElse(() => readdirSync(folder), []).filter((each) => each.toLowerCase() === lower);
}

export function readFile(path: string): Uint8Array {
  const descriptor = openSync(path, "r");
  try {
    return readToEnd(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Unlike `readFileSync`, it waits for a pipe that does not block, and gives up on a file past the limit. */
export function readToEnd(descriptor: number): Uint8Array {
  const pieces: Uint8Array[] = [];
  const { size } = fstatSync(descriptor);
  for (let total = 0; Math.max(size, total) <= Limit.SourceLength; ) {
    const piece = Buffer.allocUnsafe(total < size ? size - total : PIECE_BYTES);
    const length = untilReady(() => readSync(descriptor, piece));
    if (length === 0) return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
    // A pipe may give a byte at a time, which must not keep a whole piece alive.
    pieces.push(length === piece.length ? piece : Buffer.from(piece.subarray(0, length)));
    total += length;
  }
  throw new Error(`it is larger than ${Limit.SourceLength >> 20} MiB`);
}

/** Repeats a read or a write for as long as its descriptor, which does not block, is not ready. */
export function untilReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Of an error from the system, as in "ENOENT". */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

function goesUp(path: string): boolean {
  return path.includes("..") && /(^|[\\/])\.\.([\\/]|$)/.test(path);
}

export function orElse<Result>(action: () => Result, fallback: Result): Result {
  try {
    return action();
  } catch {
    return fallback;
  }
}
