// The error that the replacements for @webgpu/glslang and twgsl throw, since their callers expect no result object.

import type { Diagnostic } from "../diagnostics.ts";

export interface CompileFailure extends Error {
  readonly diagnostics: readonly Diagnostic[];
}

/** Engines log only the message, so it lists the errors too. */
export function failure(summary: string, diagnostics: readonly Diagnostic[]): CompileFailure {
  const lines = diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ file, line, column, message, sourceLine }) => {
      const quoted = sourceLine === undefined ? "" : `\n  ${sourceLine.trim().slice(0, 200)}`;
      return `${file}:${line}:${column}: error: ${message}${quoted}`;
    });
  return Object.assign(new Error([summary, ...lines].join("\n")), { diagnostics });
}
