// The files of one run of a command. An output is written whole or not at all, and never over an input or another output.

import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  codeOf,
  type Disk,
  descriptorAt,
  identityOf,
  kindOf,
  namesLike,
  pathIn,
  readFile,
  readToEnd,
  realPath,
  statOf,
} from "../../project/disk.ts";
import { CommandError, type Io } from "./io.ts";

export interface Output {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** Hears what a run depends on, by paths that the system can use as they are. */
export interface FileObserver {
  /** Just before a file is read or sought. */
  looksAt(path: string): void;
  /** Just before a folder is searched for a name in another case. */
  seeks(folder: string, name: string): void;
  wrote(path: string): void;
}

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such folder",
  EEXIST: "a file is in the way of its folder",
  EISDIR: "it is a folder",
  ELOOP: "its links go round in a circle",
  EACCES: "permission is denied",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
};

const STANDARD_INPUT = 0;

export class Files implements Disk {
  readonly cwd: string;
  /** Each file that was read, named as it was found. */
  readonly inputs = new Set<string>();
  /** Whether the folder of an output is made if it is missing. */
  makesFolders = false;

  private hasReadStandardInput = false;
  /** By real path. */
  private readonly written = new Map<string, Output>();

  constructor(
    private readonly io: Io,
    private readonly observer?: FileObserver,
  ) {
    this.cwd = io.cwd;
  }

  read(path: string): Uint8Array {
    this.observer?.looksAt(this.#resolve(path));
    const content = explaining(`cannot read '${path}'`, () => readFile(this.#resolve(path)));
    this.inputs.add(path);
    return content;
  }

  readStandardInput(): string | Uint8Array {
    this.hasReadStandardInput = this.io.stdin === undefined;
    return explaining("cannot read standard input", this.io.stdin ?? (() => readToEnd(STANDARD_INPUT)));
  }

  isFile(path: string): boolean {
    this.observer?.looksAt(this.#resolve(path));
    return kindOf(this.#resolve(path)) === "file";
  }

  namesLike(folder: string, name: string): string[] {
    this.observer?.seeks(this.#resolve(folder), name);
    return namesLike(this.#resolve(folder), name);
  }

  /** Each output is complete under a temporary name before any takes its own. A link is written through. */
  write(outputs: readonly Output[]): void {
    const placed = outputs.map((output) => {
      const real = explaining(`cannot write '${output.path}'`, () => realPath(this.#resolve(output.path)));
      const existing = statOf(real);
      if (existing?.isFile()) this.#refuseInput(output.path, real);
      // A descriptor, a device or a pipe must be written to, and not replaced.
      const isStream =
        descriptorAt(real) !== undefined || (existing !== undefined && !existing.isFile() && !existing.isDirectory());
      if (!isStream) this.#refuseOtherOutput(output, real);
      if (existing?.isDirectory() || /[\\/]$/.test(output.path))
        throw new CommandError(`cannot write '${output.path}': ${REASONS.EISDIR}`);
      const temporary = isStream
        ? undefined
        : join(dirname(real), `.shadewright-${process.pid}-${Math.random().toString(36).slice(2)}`);
      return { ...output, real, temporary, mode: existing && Number(existing.mode) };
    });
    try {
      for (const { path, content, real, temporary, mode } of placed) {
        if (temporary === undefined) continue;
        explaining(`cannot write '${path}'`, () => {
          if (this.makesFolders) mkdirSync(dirname(real), { recursive: true });
          writeFileSync(temporary, content, { flag: "wx", mode });
        });
      }
      for (const { path, content, real, temporary } of placed) {
        explaining(`cannot write '${path}'`, () =>
          temporary ? renameSync(temporary, real) : this.#send(real, content),
        );
        if (temporary !== undefined) this.observer?.wrote(this.#resolve(path));
      }
    } catch (error) {
      for (const { temporary } of placed) if (temporary !== undefined && statOf(temporary)) rmSync(temporary);
      throw error;
    }
  }

  #send(real: string, content: Output["content"]): void {
    const descriptor = descriptorAt(real);
    if (descriptor === 1) this.io.stdout.write(content);
    else if (descriptor === 2) this.io.stderr.write(content);
    else writeFileSync(real, content, { flag: "a" });
  }

  #refuseInput(output: string, real: string): void {
    const identity = identityOf(real);
    const isRedirected = this.hasReadStandardInput && identityOf(STANDARD_INPUT) === identity;
    const input = isRedirected
      ? "<stdin>"
      : [...this.inputs].find((each) => identityOf(this.#resolve(each)) === identity);
    if (input !== undefined) throw new CommandError(`the output '${output}' would overwrite the input '${input}'`);
  }

  /** Case is ignored, so that a build works on every file system or on none. The same content twice loses nothing. */
  #refuseOtherOutput(output: Output, real: string): void {
    const other = this.written.get(real.toLowerCase());
    if (other !== undefined && !Buffer.from(other.content).equals(Buffer.from(output.content))) {
      const names =
        other.path === output.path ? `'${output.path}'` : `one file, as '${other.path}' and as '${output.path}'`;
      throw new CommandError(`two outputs would be written to ${names}`);
    }
    this.written.set(real.toLowerCase(), output);
  }

  #resolve(path: string): string {
    return pathIn(this.cwd, path);
  }
}

export function explaining<Result>(failure: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    throw new CommandError(`${failure}: ${REASONS[codeOf(error)] ?? error.message}`);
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
