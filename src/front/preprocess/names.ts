// The interned words of one compile. A word is looked up where it lies, so only its first use makes a string.

import type { Binding } from "../../core/tree/symbols.ts";
import { Char } from "./characters.ts";
import type { Macro } from "./macro.ts";
import { type Name, UNCLASSIFIED } from "./tokens.ts";

/** A class, since V8 throws optimized code away when it finds that a literal's objects live long. */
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

/** A word's hash starts at 0, and each character makes it `(hash * Factor + code) & Mask`, which never overflows. */
export enum Hash {
  Factor = 113,
  Mask = 0xff_ffff,
}

/** Sources have about one new word in this many characters. */
const CHARACTERS_PER_NAME = 40;

export class NameTable {
  private readonly buckets: (Entry | undefined)[];

  private count = 0;

  /** `predefine` gives each new word the macro that it starts with, so that unused ones cost nothing. */
  constructor(
    textLength: number,
    private readonly predefine: (name: Name) => Macro | undefined,
  ) {
    const expected = Math.min(textLength / CHARACTERS_PER_NAME, 4096);
    this.buckets = new Array(256 << (32 - Math.clz32(expected >> 8)));
  }

  intern(text: string): Name {
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = (hash * Hash.Factor + text.charCodeAt(i)) & Hash.Mask;
    return this.find(text, 0, text.length, hash);
  }

  /** The word from `start` to `end` of `source`. */
  find(source: string, start: number, end: number, hash: number): Name {
    const { buckets } = this;
    for (let entry = buckets[hash & (buckets.length - 1)]; entry !== undefined; entry = entry.nextInBucket) {
      if (entry.hash !== hash) continue;
      const { text } = entry;
      // V8 would put a slower loop of its own in the place of `startsWith`.
      if (text.length === end - start && source.endsWith(text, end)) return entry;
    }
    return this.#add(source.slice(start, end), hash);
  }

  all(): Entry[] {
    const names: Entry[] = [];
    for (let entry of this.buckets) for (; entry !== undefined; entry = entry.nextInBucket) names.push(entry);
    return names;
  }

  #add(text: string, hash: number): Name {
    if (++this.count > this.buckets.length) {
      const entries = this.all();
      this.buckets.fill(undefined).length *= 4;
      for (const entry of entries) this.#link(entry);
    }
    const entry = new Entry(text, hash);
    this.#link(entry);
    // No language predefines a name that starts in lower case.
    if (text !== "" && text.charCodeAt(0) < Char.A) entry.macro = this.predefine(entry);
    return entry;
  }

  #link(entry: Entry): void {
    const { buckets } = this;
    const slot = entry.hash & (buckets.length - 1);
    entry.nextInBucket = buckets[slot];
    buckets[slot] = entry;
  }
}
