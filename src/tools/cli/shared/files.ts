// The files of one run of a command. An output is written whole or not at all, and never over an input.

import {
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { CommandError, type Io } from "./io.ts";

export interface Output {
  readonly path: string;
  readonly content: string | Uint8Array;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such folder",
  EEXIST: "a file is in the way of its folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
};

interface FileSettings {
  /** Whether the folder of an output is made if it is missing. */
  readonly makesFolders?: boolean;
  /** Told of each file just before it is read or sought. */
  readonly onLook?: ((path: string) => void) | undefined;
}

export class Files {
  /** Each file that was read, named as it was found. */
  readonly inputs = new Set<string>();

  constructor(
    private readonly io: Io,
    private readonly settings: FileSettings = {},
  ) {}

  read(path: string): Uint8Array {
    this.settings.onLook?.(path);
    const content = explaining(`cannot read '${path}'`, () => readFileSync(this.resolve(path)));
    this.inputs.add(path);
    return content;
  }

  readStandardInput(): string | Uint8Array {
    return explaining("cannot read standard input", this.io.stdin ?? (() => readFileSync(0)));
  }

  isFile(path: string): boolean {
    this.settings.onLook?.(path);
    return this.stat(path)?.isFile() === true;
  }

  list(folder: string): string[] {
    return readdirSync(this.resolve(folder));
  }

  /** Each output is complete under a temporary name before any takes its own. */
  write(outputs: readonly Output[]): void {
    for (const { path } of outputs) this.refuseInput(path);
    const staged: { path: string; temporary: string; target: string }[] = [];
    try {
      for (const { path, content } of outputs) {
        explaining(`cannot write '${path}'`, () => {
          const existing = this.stat(path);
          // A device or a pipe must be written to, and not replaced.
          if (existing?.isFile() === false) return writeFileSync(this.resolve(path), content);
          const target = existing ? realpathSync.native(this.resolve(path)) : this.resolve(path);
          if (this.settings.makesFolders && !existing) mkdirSync(dirname(target), { recursive: true });
          const temporary = resolve(target, `../.shadewright-${process.pid}-${Math.random().toString(36).slice(2)}`);
          staged.push({ path, temporary, target });
          writeFileSync(temporary, content, { flag: "wx", mode: existing?.mode });
        });
      }
      for (const { path, temporary, target } of staged) {
        explaining(`cannot write '${path}'`, () => renameSync(temporary, target));
      }
    } catch (error) {
      for (const { temporary } of staged) if (this.stat(temporary)) rmSync(temporary);
      throw error;
    }
  }

  private refuseInput(output: string): void {
    const target = this.stat(output);
    if (!target?.isFile()) return;
    for (const input of this.inputs) {
      const source = this.stat(input);
      if (source?.ino === target.ino && source.dev === target.dev) {
        throw new CommandError(`the output '${output}' would overwrite the input '${input}'`);
      }
    }
  }

  private stat(path: string): Stats | undefined {
    try {
      return statSync(this.resolve(path), { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }

  private resolve(path: string): string {
    return resolve(this.io.cwd, path);
  }
}

export function explaining<Result>(failure: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw new CommandError(`${failure}: ${REASONS["code" in error ? String(error.code) : ""] ?? error.message}`);
  }
}

export function bytesOf(words: Uint32Array): Uint8Array {
  return new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
}

/** A rule for Make or Ninja: the targets depend on the inputs. */
export function dependencyRule(targets: readonly string[], inputs: Iterable<string>): string {
  const list = [...inputs].map((input) => ` ${escapedForMake(input)}`).join("");
  return targets.map((target) => `${escapedForMake(target)}:${list}\n`).join("");
}

function escapedForMake(path: string): string {
  if (/[\r\n]/.test(path)) throw new CommandError(`a depfile cannot name ${JSON.stringify(path)}`);
  return path.replace(/(\\*)([ \t#]|:(?![\\/]))/g, "$1$1\\$2").replaceAll("$", "$$$$");
}
