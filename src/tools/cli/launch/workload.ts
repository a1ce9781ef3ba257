// Guesses from the raw arguments what a run will do, before the command is loaded. A wrong guess changes only the time.

import { readFileSync } from "node:fs";
import { languageOfSuffix } from "../../../core/source/languages.ts";
import { orElse, statOf } from "../../project/disk.ts";

export interface Workload {
  /** Runs that use different parts of the compiler have different kinds, so that none loads what it does not use. */
  readonly kind: string;
  /** Of the largest input, or 0 for a run that goes on long enough to gain by V8's defaults. */
  readonly shaderBytes: number;
  /** No other language is read or written, and nothing is optimized. */
  readonly isPlainGlsl: boolean;
}

/** A larger shader uses much more of the compiler. */
const LARGE_INPUT = 8000;

/** Flags that bring in more of the compiler, in every command: optimizing and debug information. */
const TELLING_FLAGS = ["-O", "-g"];

/** A kind, as in `glslang.hlsl.-O.large`, has the command, and the languages that any word names or ends in. */
export function guessWorkload([command = "", ...words]: readonly string[]): Workload {
  const traits = new Set<string | undefined>();
  let bytes = 0;
  let isLong = false;
  for (let i = 0; i < words.length; i++) {
    const word = words[i];
    traits.add(traitOf(word));
    isLong ||= word.startsWith("--out-dir") || word === "--watch";
    if (!word.startsWith("-") && words[i - 1] !== "-o") bytes = Math.max(bytes, bytesOf(word));
  }
  traits.delete(undefined);
  const name = /^[a-z]{3,10}$/.test(command) ? command : "other";
  const kind = [name, ...[...traits].sort(), bytes > LARGE_INPUT ? "large" : "small"].join(".");
  const isPlainGlsl = traits.size === Number(traits.has("glsl")) && name !== "dxc" && name !== "slangc";
  return { kind, shaderBytes: isLong ? 0 : bytes, isPlainGlsl };
}

/** A short shader that includes or imports others is taken for one that is just large. */
function bytesOf(path: string): number {
  const found = statOf(path);
  if (!found?.isFile()) return 0;
  if (found.size > LARGE_INPUT) return Number(found.size);
  const text = orElse(() => readFileSync(path, "utf8"), "");
  return text.includes("#include") || text.includes("import ") ? LARGE_INPUT + 1 : text.length;
}

function traitOf(word: string): string | undefined {
  if (word.startsWith("--")) return languageOfSuffix(`.${word.slice(2)}`);
  if (!word.startsWith("-")) return languageOfSuffix(`.${word}`);
  // To glslang, a `-D` alone means HLSL.
  return word === "-D" ? word : TELLING_FLAGS.find((flag) => word.startsWith(flag));
}
