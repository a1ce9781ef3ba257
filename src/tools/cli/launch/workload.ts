// Guesses from the raw arguments what a run will do, before the command is loaded. A wrong guess changes only the time.

import { languageOfSuffix } from "../../../core/source/languages.ts";
import { statOf } from "../../project/disk.ts";

export interface Workload {
  /** Runs that use different parts of the compiler have different kinds, so that none loads what it does not use. */
  readonly kind: string;
  /** Long enough for V8 to start optimizing and collecting, and too short to gain by it. */
  readonly isOneLargeShader: boolean;
}

/** Below this many bytes, a compile is over before V8 thinks of optimizing it. */
const LARGE_INPUT = 8000;

/** Flags that bring in more of the compiler, in every command: optimizing and debug information. */
const TELLING_FLAGS = ["-O", "-g"];

/** A kind, as in `glslang.hlsl.-O.large`, has the command, and the languages that any word names or ends in. */
export function guessWorkload(args: readonly string[]): Workload {
  const [command = "", ...words] = args;
  const traits = new Set(words.map(traitOf));
  traits.delete(undefined);
  const hasLargeInput = words.some((word, i) => args[i] !== "-o" && isLargeFile(word));
  const kind = [
    /^[a-z]{3,10}$/.test(command) ? command : "other",
    ...[...traits].sort(),
    hasLargeInput ? "large" : "small",
  ];
  return {
    kind: kind.join("."),
    isOneLargeShader: hasLargeInput && !args.some((word) => word.startsWith("--out-dir") || word === "--watch"),
  };
}

function traitOf(word: string): string | undefined {
  if (word.startsWith("--")) return languageOfSuffix(`.${word.slice(2)}`);
  if (!word.startsWith("-")) return languageOfSuffix(`.${word}`);
  // To glslang, a `-D` alone means HLSL.
  return word === "-D" ? word : TELLING_FLAGS.find((flag) => word.startsWith(flag));
}

function isLargeFile(word: string): boolean {
  return !word.startsWith("-") && (statOf(word)?.size ?? 0) > LARGE_INPUT;
}
