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

const NON_ASCII = /[^\0-\x7f]/;

/** A literal string: UTF-8, four bytes to a word, ended and padded with zeros. */
export function stringWords(text: string): number[] {
  const bytes = NON_ASCII.test(text) ? new TextEncoder().encode(text) : undefined;
  const length = bytes ? bytes.length : text.length;
  const words: number[] = [];
  let word = 0;
  for (let i = 0; i < length; i++) {
    word |= (bytes ? bytes[i] : text.charCodeAt(i)) << (8 * (i & 3));
    if ((i & 3) === 3) {
      words.push(word);
      word = 0;
    }
  }
  words.push(word);
  return words;
}
