// A module, or its text, as an array in C.

import { hexWord } from "./word-text.ts";

const WORDS_PER_LINE = 8;
const BYTES_PER_LINE = 12;

/** The name of a file as an identifier: `blur.frag` gives `blur_frag`. */
export function identifierFor(name: string): string {
  return name.replace(/\W/g, "_").replace(/^(?=\d|$)/, "_");
}

/** The rows of an array's initializer, each ended by a comma. */
export function initializerRows(items: Uint32Array | Uint8Array): string {
  const isWords = items instanceof Uint32Array;
  const perLine = isWords ? WORDS_PER_LINE : BYTES_PER_LINE;
  const hex = isWords ? hexWord : (byte: number): string => `0x${byte.toString(16).padStart(2, "0")}`;
  let rows = "";
  for (let i = 0; i < items.length; i += perLine)
    rows += `  ${Array.from(items.subarray(i, i + perLine), hex).join(", ")},\n`;
  return rows;
}

/** A string literal for each line, which C joins. Whatever is not plain ASCII is in octal, as is `?`, for trigraphs. */
export function stringLiterals(text: string): string {
  const escaped = (byte: number): string => {
    const character = String.fromCharCode(byte);
    if (character === "\n") return '\\n"\n  "';
    if ('"\\'.includes(character)) return `\\${character}`;
    return byte < 0x20 || byte > 0x7e || character === "?" ? `\\${byte.toString(8).padStart(3, "0")}` : character;
  };
  return `  "${Array.from(new TextEncoder().encode(text), escaped).join("")}"`;
}

/** A header that any number of C or C++ files can include. */
export function printHeader(name: string, content: Uint32Array | string): string {
  if (typeof content === "string")
    return `#pragma once\n\nstatic const char ${name}[] =\n${stringLiterals(content)};\n`;
  return `#pragma once\n#include <stdint.h>\n\nstatic const uint32_t ${name}[] = {\n${initializerRows(content)}};\n`;
}
