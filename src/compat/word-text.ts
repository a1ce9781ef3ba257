// A module as C source, as glslang's `-x` and `--vn` write it.

/** The release that the drop-in stands in for. */
export const GLSLANG_VERSION = "16.6.0";
export const GLSLANG_GENERATOR_VERSION = 11;
/** Khronos's number for glslang, then its version. */
export const GLSLANG_GENERATOR = (8 << 16) | GLSLANG_GENERATOR_VERSION;

const WORDS_PER_LINE = 8;

/** With a name, it is a header that defines an array; without, it is the list of numbers alone. */
export function printWords(words: Uint32Array, arrayName?: string): string {
  const lines: string[] = [];
  for (let i = 0; i < words.length; i += WORDS_PER_LINE) {
    const row = Array.from(words.subarray(i, i + WORDS_PER_LINE), hexWord);
    lines.push(`\t${row.join(",")}`);
  }
  const comment = `\t// ${GLSLANG_GENERATOR_VERSION}${GLSLANG_VERSION}\n`;
  const list = `${lines.join(",\n")}\n`;
  if (arrayName === undefined) return comment + list;
  return `${comment}\t #pragma once\nconst uint32_t ${arrayName}[] = {\n${list}};\n`;
}

export function hexWord(word: number): string {
  return `0x${word.toString(16).padStart(8, "0")}`;
}
