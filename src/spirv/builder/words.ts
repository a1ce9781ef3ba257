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

/** A literal string: UTF-8, four bytes to a word, ended and padded with zeros. */
export function stringWords(text: string): number[] {
  const words: number[] = [];
  appendString(words, text);
  return words;
}

export function appendString(words: number[], text: string): void {
  const start = words.length;
  if (appendBytes(words, text) < 0x80) return;
  words.length = start;
  appendBytes(words, Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join(""));
}

/** Takes each character for a byte. Returns the union of their bits, which shows whether they were all ASCII. */
function appendBytes(words: number[], bytes: string): number {
  let union = 0;
  let word = 0;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes.charCodeAt(i);
    union |= byte;
    word |= byte << (8 * (i & 3));
    if ((i & 3) === 3) {
      words.push(word);
      word = 0;
    }
  }
  words.push(word);
  return union;
}
