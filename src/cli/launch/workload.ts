// Guesses from the raw arguments what a run will do, before the command is loaded. A wrong guess changes only the time.

import { statSync } from "node:fs";

export interface Workload {
  /** Runs that use different parts of the compiler have different kinds, so that none loads what it does not use. */
  readonly kind: string;
  /** Long enough for V8 to start optimizing and collecting, and too short to gain by it. */
  readonly isOneLargeShader: boolean;
}

/** Below this many bytes, a compile is over before V8 thinks of optimizing it. */
const LARGE_INPUT = 8000;

export function guessWorkload(args: readonly string[]): Workload {
  const [command] = args;
  const namesHlsl = (word: string): boolean =>
    word === "-D" ? command === "glslang" : word !== "glslang" && /hlsl|slang$/i.test(word);
  const hasLargeInput = args.some((word, i) => i > 0 && args[i - 1] !== "-o" && isLargeFile(word));
  const kind = [
    /^[a-z]{3,10}$/.test(command) ? command : "other",
    args.some(namesHlsl) ? "hlsl" : "glsl",
    args.some((word) => /^(-[Og]|--wgsl)|\.wgsl$/.test(word)) ? "more" : "plain",
    hasLargeInput ? "large" : "small",
  ];
  return {
    kind: kind.join("."),
    isOneLargeShader: hasLargeInput && !args.some((word) => word.startsWith("--out-dir") || word === "--watch"),
  };
}

function isLargeFile(word: string): boolean {
  try {
    return !word.startsWith("-") && (statSync(word, { throwIfNoEntry: false })?.size ?? 0) > LARGE_INPUT;
  } catch {
    return false;
  }
}

/** V8's optimizer costs a compile of a tenth of a second more than it saves. With this budget it waits for a long one. */
const FOR_ONE_LARGE_SHADER = "--interrupt-budget=2000000";

export function tuneEngine({ isOneLargeShader }: Workload): void {
  // The flags are those of Node 20's V8, and another V8 would complain of them.
  if (isOneLargeShader && process.versions.v8.startsWith("11.3.")) {
    require("node:v8").setFlagsFromString(FOR_ONE_LARGE_SHADER);
  }
}
