// Instructions as words.

import type { Op } from "../generated/enums.ts";

export type Id = number;

/** No result has this id. */
export const NO_ID: Id = 0;

export const NO_WORDS: readonly number[] = [];

const LAST_ASCII = 0x7f;

/** The first word of an instruction of `length` words in all. */
export function head(op: Op, length: number): number {
  return (length << 16) | op;
}

export function appendAll(words: number[], more: readonly number[]): void {
  for (let i = 0; i < more.length; i++) words.push(more[i]);
}

/** `Array.from` gives another kind of array, and code that is given both kinds is optimized twice. */
export function wordList(count: number, wordAt: (index: number) => number): number[] {
  const words: number[] = [];
  for (let i = 0; i < count; i++) words.push(wordAt(i));
  return words;
}

/** A literal string: UTF-8, four bytes to a word, ended and padded with zeros. A zero in the text ends it. */
export function stringWords(text: string): number[] {
  const words: number[] = [];
  appendString(words, text);
  return words;
}

export function appendString(words: number[], text: string): void {
  const start = words.length;
  let word = 0;
  for (let i = 0, shift = 0; i < text.length; i++, shift = (shift + 8) & 31) {
    const code = text.charCodeAt(i);
    if (code === 0 || code > LAST_ASCII) {
      words.length = start;
      appendBytes(words, new TextEncoder().encode(text.split("\0", 1)[0]));
      return;
    }
    word |= code << shift;
    if (shift < 24) continue;
    words.push(word);
    word = 0;
  }
  words.push(word);
}

/** A byte past the end counts as zero. */
function appendBytes(words: number[], bytes: Uint8Array): void {
  for (let i = 0; i <= bytes.length; i += 4)
    words.push(bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16) | (bytes[i + 3] << 24));
}
