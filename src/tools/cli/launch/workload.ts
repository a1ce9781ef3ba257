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
  const [command, ...words] = args;
  // V8 compiles a pattern when it is used a second time, so each is tried once, on all the words.
  const lines = words.join("\n");
  const isHlsl = /hlsl|slang$/m.test(lines.toLowerCase()) || (command === "glslang" && words.includes("-D"));
  const hasLargeInput = words.some((word, i) => args[i] !== "-o" && isLargeFile(word));
  const kind = [
    /^[a-z]{3,10}$/.test(command) ? command : "other",
    isHlsl ? "hlsl" : "glsl",
    /^(-[Og]|--wgsl)|\.wgsl$/m.test(lines) ? "more" : "plain",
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
