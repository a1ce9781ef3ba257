// Keeps V8's bytecode for the command between runs, which saves much of the time of a cold start.
// It is only ever an aid: whatever is wrong with the cache, the command runs as it would without one.

import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** V8 compiles a function when it is first called, so each of the first few runs adds what it has used. */
const RUNS_RECORDED = 4;

/** The key, and a byte for the number of runs. V8 would copy bytecode that is not aligned. */
const HEADER_BYTES = 128;

const PIECE_BYTES = 1 << 17;

interface Entry {
  readonly runs: number;
  readonly bytecode: Buffer;
}

export class CachedScript {
  readonly script: Script;
  private readonly file: string | undefined;
  private readonly key: Buffer;
  private readonly runs: number;

  /** V8 accepts bytecode for any source of the same length, so `hash` must tell this source from every other. */
  constructor(filename: string, hash: string, kindOfWork: string) {
    const bytes = readFileSync(filename);
    // It is all ASCII, and Latin-1 is the quickest way to read that.
    const source = bytes.toString("latin1");
    this.key = Buffer.from(`${hash} ${process.versions.v8} ${process.arch}`.padEnd(HEADER_BYTES - 1));
    this.file = ignoringErrors(() => cacheFile(`${filename}.${kindOfWork}`));
    const entry = ignoringErrors(() => this.load(bytes));
    this.script = new Script(source, { filename, cachedData: entry?.bytecode });
    this.runs = entry === undefined || this.script.cachedDataRejected ? 0 : entry.runs;
  }

  /** To be called after the script has done real work. */
  save(): void {
    const { file } = this;
    if (file === undefined || this.runs >= RUNS_RECORDED) return;
    const temporary = `${file}.${process.pid}`;
    ignoringErrors(() => {
      // V8 does not check bytecode, and damage could crash it. A second copy is quicker to check than a checksum.
      const half = [this.key, Buffer.of(this.runs + 1), this.script.createCachedData()];
      writeFileSync(temporary, Buffer.concat([...half, ...half]), { mode: 0o600 });
      renameSync(temporary, file);
    });
    ignoringErrors(() => rmSync(temporary, { force: true }));
  }

  private load(spare: Buffer): Entry | undefined {
    const { file, key } = this;
    const stored = file === undefined ? undefined : readDoubled(file, spare);
    if (!stored?.subarray(0, key.length).equals(key)) return undefined;
    return { runs: stored[key.length], bytecode: stored.subarray(key.length + 1) };
  }
}

/**
 * The first half of a file, if the second is the same. It goes into `spare` if that has room, and the second half is
 * read in pieces: touching new memory costs more than reading does.
 */
function readDoubled(file: string, spare: Buffer): Buffer | undefined {
  const descriptor = openSync(file, "r");
  try {
    const length = fstatSync(descriptor).size >> 1;
    const room = spare.length >= length + PIECE_BYTES ? spare : Buffer.allocUnsafe(length + PIECE_BYTES);
    if (readSync(descriptor, room, 0, length, 0) !== length) return undefined;
    for (let start = 0; start < length; start += PIECE_BYTES) {
      const wanted = Math.min(PIECE_BYTES, length - start);
      const read = readSync(descriptor, room, length, wanted, length + start);
      if (room.compare(room, length, length + read, start, start + wanted) !== 0) return undefined;
    }
    return room.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

/** One file for each installation and kind of work, in a folder that only the user can write to. */
function cacheFile(filename: string): string | undefined {
  const { SHADEWRIGHT_NO_CACHE, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const root = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  if (SHADEWRIGHT_NO_CACHE || !root) return undefined;
  const folder = join(root, "shadewright");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(folder);
  const isPrivate = process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
  return isPrivate ? join(folder, filename.replace(/\W/g, "_").slice(-150)) : undefined;
}

function ignoringErrors<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
