// Compiles only those parts of the command that a kind of work uses, and keeps V8's bytecode for them between runs.
// The cache is only ever an aid: whatever is wrong with it, the command runs as it would without one.

import { closeSync, mkdirSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { orElse, statOf } from "../../project/disk.ts";
import type { Part } from "./parts.ts";

export interface Bundle {
  readonly path: string;
  /** V8 accepts bytecode for any source of the same length, so this must tell the bundle from every other. */
  readonly hash: string;
  /** Where each part starts in the file, and where the last ends. The text of each ends in a comma. */
  readonly offsets: readonly number[];
}

/** V8 compiles a function when it is first called, so each of the first few runs adds what it has used. */
const RUNS_RECORDED = 4;

/**
 * An entry is a key, a byte for the number of runs, a byte for each part that says whether it is used, and the bytecode
 * of those parts. V8 would copy bytecode that is not aligned.
 */
const KEY_BYTES = 128;
const FIRST_PART = KEY_BYTES + 1;
const HEADER_BYTES = 512;

const PIECE_BYTES = 1 << 16;

const OPENING = '"use strict";[';

export class CodeCache {
  /** It stays open, so that a part that is needed late is of the same release. */
  private readonly descriptor: number;
  private readonly file: string | undefined;
  private readonly key: string;
  /** Those that the cache names, and those that this run has needed besides. */
  private readonly parts: Part[] = [];
  /** As long as it holds all of `parts`. */
  private script: Script | undefined;
  private runs = 0;

  constructor(
    private readonly bundle: Bundle,
    kindOfWork: string,
  ) {
    this.descriptor = openSync(bundle.path, "r");
    this.key = `${bundle.hash} ${process.versions.v8} ${process.arch}`.padEnd(KEY_BYTES);
    const file = cacheFile(`${bundle.path}.${kindOfWork}.${Number.parseInt(process.versions.node, 10)}`);
    if (file !== undefined && isInPrivateFolder(file)) orElse(() => this.#load(file), undefined);
    this.file = file;
  }

  partAt(index: number): Part {
    if (this.parts[index] === undefined) {
      this.#run([index], this.#textOf([index], Buffer.allocUnsafe(this.#lengthOf([index]))));
      this.script = undefined;
    }
    return this.parts[index];
  }

  /** To be called after the command has done real work. A run that needed a new part can only note that. */
  save(): void {
    const { file, script } = this;
    if (file === undefined || (script !== undefined && this.runs >= RUNS_RECORDED)) return;
    const header = Buffer.alloc(HEADER_BYTES);
    header.write(this.key);
    header[KEY_BYTES] = script === undefined ? 0 : this.runs + 1;
    for (const index of Object.keys(this.parts)) header[FIRST_PART + Number(index)] = 1;
    orElse(() => writeDoubled(file, script === undefined ? [header] : [header, script.createCachedData()]), undefined);
  }

  /** One buffer holds the text and then the entry: touching new memory costs more than reading does. */
  #load(file: string): void {
    const descriptor = openSync(file, "r");
    try {
      const header = Buffer.allocUnsafe(HEADER_BYTES);
      const length = Number(statOf(descriptor)?.size) >> 1;
      if (readSync(descriptor, header, 0, HEADER_BYTES, 0) < HEADER_BYTES) return;
      if (header.toString("latin1", 0, KEY_BYTES) !== this.key) return;
      const used: number[] = [];
      for (let i = 0; i < this.bundle.offsets.length - 1; i++) if (header[FIRST_PART + i] === 1) used.push(i);
      const room = Buffer.allocUnsafe(Math.max(this.#lengthOf(used), length + PIECE_BYTES));
      const text = this.#textOf(used, room);
      if (!readDoubled(descriptor, length, room)) return;
      const bytecode = length > HEADER_BYTES ? room.subarray(HEADER_BYTES, length) : undefined;
      this.script = this.#run(used, text, bytecode);
      if (!this.script.cachedDataRejected) this.runs = header[KEY_BYTES];
    } finally {
      closeSync(descriptor);
    }
  }

  #run(indices: readonly number[], text: string, cachedData?: Buffer): Script {
    const script = new Script(text, { filename: this.bundle.path, cachedData });
    const parts: Part[] = script.runInThisContext();
    for (let i = 0; i < indices.length; i++) this.parts[indices[i]] = parts[i];
    return script;
  }

  /** The parts as an array. It is made in `room`, since V8 would copy strings that are joined. */
  #textOf(indices: readonly number[], room: Buffer): string {
    const { offsets } = this.bundle;
    let end = room.write(OPENING);
    for (let first = 0, last = 0; first < indices.length; first = ++last) {
      // Parts that are side by side are read at once.
      while (indices[last + 1] === indices[last] + 1) last++;
      const start = offsets[indices[first]];
      end += readSync(this.descriptor, room, end, offsets[indices[last] + 1] - start, start);
    }
    // It is all ASCII, and Latin-1 is the quickest way to read that.
    return room.toString("latin1", 0, end + room.write("]", end));
  }

  #lengthOf(indices: readonly number[]): number {
    const { offsets } = this.bundle;
    return indices.reduce((sum, index) => sum + offsets[index + 1] - offsets[index], OPENING.length + 1);
  }
}

/** V8 does not check bytecode, and damage could crash it. A second copy is quicker to check than a checksum. */
function writeDoubled(file: string, half: readonly Buffer[]): void {
  const temporary = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (!isInPrivateFolder(file)) return;
  try {
    writeFileSync(temporary, Buffer.concat([...half, ...half]), { mode: 0o600 });
    renameSync(temporary, file);
  } catch {
    rmSync(temporary, { force: true });
  }
}

/** Reads the first half of a file into `room`, and tells whether the second, which passes through the rest, is the same. */
function readDoubled(descriptor: number, length: number, room: Buffer): boolean {
  if (readSync(descriptor, room, 0, length, 0) !== length) return false;
  for (let start = 0; start < length; start += PIECE_BYTES) {
    const wanted = Math.min(PIECE_BYTES, length - start);
    const read = readSync(descriptor, room, length, wanted, length + start);
    if (room.compare(room, length, length + read, start, start + wanted) !== 0) return false;
  }
  return true;
}

/** One file for each installation, kind of work and major version of Node. */
function cacheFile(name: string): string | undefined {
  const { SHADEWRIGHT_NO_CACHE, XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const root = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  return SHADEWRIGHT_NO_CACHE || !root ? undefined : join(root, "shadewright", name.replace(/\W/g, "_").slice(-150));
}

/** Whether only the user can write to the folder. */
function isInPrivateFolder(file: string): boolean {
  const folder = statOf(dirname(file));
  if (folder === undefined) return false;
  return process.getuid === undefined || (Number(folder.uid) === process.getuid() && (folder.mode & 0o022n) === 0n);
}
