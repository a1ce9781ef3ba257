// The interned words of one compile. A word is looked up where it lies, so only its first use makes a string.

import type { Binding } from "../tree/symbols.ts";
import type { Macro } from "./macro.ts";
import { type Name, UNCLASSIFIED } from "./tokens.ts";

class Entry implements Name {
  macro: Macro | undefined = undefined;
  keyword = UNCLASSIFIED;
  binding: Binding | undefined = undefined;
  nextInBucket: Entry | undefined = undefined;

  constructor(
    readonly text: string,
    readonly hash: number,
  ) {}
}

/** Keeps a hash small enough for V8 to store it unboxed. */
const HASH_MASK = 0x3fff_ffff;

/** Adds a character to the hash of a word, which starts at 0. */
export function mixHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x0100_0193);
}

function finishHash(mixed: number): number {
  return (mixed ^ (mixed >>> 15)) & HASH_MASK;
}

export class NameTable {
  private buckets: (Entry | undefined)[] = new Array(128).fill(undefined);
  private count = 0;

  /** `predefine` gives each new word the macro that it starts with, so that unused ones cost nothing. */
  constructor(private readonly predefine: (name: Name) => Macro | undefined) {}

  intern(text: string): Name {
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = mixHash(hash, text.charCodeAt(i));
    hash = finishHash(hash);
    let entry = this.buckets[hash & (this.buckets.length - 1)];
    while (entry !== undefined && entry.text !== text) entry = entry.nextInBucket;
    return entry ?? this.add(text, hash);
  }

  /** The word from `start` to `end` of `source`, whose characters are `codes` and mix to `mixed`. */
  find(source: string, codes: Uint8Array, start: number, end: number, mixed: number): Name {
    const hash = finishHash(mixed);
    const length = end - start;
    for (let entry = this.buckets[hash & (this.buckets.length - 1)]; entry !== undefined; entry = entry.nextInBucket) {
      if (entry.hash !== hash) continue;
      const text = entry.text;
      if (text.length !== length) continue;
      let i = 0;
      while (i < length && text.charCodeAt(i) === codes[start + i]) i++;
      if (i === length) return entry;
    }
    return this.add(source.slice(start, end), hash);
  }

  all(): Name[] {
    const names: Name[] = [];
    for (let entry of this.buckets) for (; entry !== undefined; entry = entry.nextInBucket) names.push(entry);
    return names;
  }

  private add(text: string, hash: number): Name {
    if (++this.count > this.buckets.length) this.grow();
    const entry = new Entry(text, hash);
    this.link(entry);
    entry.macro = this.predefine(entry);
    return entry;
  }

  private link(entry: Entry): void {
    const slot = entry.hash & (this.buckets.length - 1);
    entry.nextInBucket = this.buckets[slot];
    this.buckets[slot] = entry;
  }

  private grow(): void {
    const old = this.buckets;
    this.buckets = new Array(old.length * 4).fill(undefined);
    for (let entry of old) {
      while (entry !== undefined) {
        const next: Entry | undefined = entry.nextInBucket;
        this.link(entry);
        entry = next;
      }
    }
  }
}
