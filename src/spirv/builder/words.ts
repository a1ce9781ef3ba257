// Instructions as words.

import type { Op } from "../generated/enums.ts";

export type Id = number;

/** No result has this id. */
export const NO_ID: Id = 0;

export const NO_WORDS: readonly number[] = [];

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

const UNUSUAL = /[^\t-~]/;

export function appendString(words: number[], text: string): void {
  const bytes = UNUSUAL.test(text) ? utf8Characters(text.split("\0", 1)[0]) : text;
  const whole = bytes.length & ~3;
  for (let i = 0; i < whole; i += 4) {
    const low = bytes.charCodeAt(i) | (bytes.charCodeAt(i + 1) << 8);
    words.push(low | (bytes.charCodeAt(i + 2) << 16) | (bytes.charCodeAt(i + 3) << 24));
  }
  let last = 0;
  for (let i = bytes.length - 1; i >= whole; i--) last = (last << 8) | bytes.charCodeAt(i);
  words.push(last);
}

/** A character for each byte. */
function utf8Characters(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");
}
