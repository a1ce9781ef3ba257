// What a command is given to talk to the world with, and how it gives up.

import type { Stream } from "../../shared/pretty.ts";

export type { Stream };

export interface Io {
  /** Every relative path is taken from here. */
  readonly cwd: string;
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** Gives all of standard input. Left out, that of the process is read. */
  readonly stdin?: () => string | Uint8Array;
  /** An `AbortSignal`, which ends `--watch`. */
  readonly signal?: { readonly aborted: boolean };
}

/** The exit statuses, which are glslang's. */
export enum Status {
  Success = 0,
  /** Also for a file that cannot be read or written. */
  Usage = 1,
  CompileError = 2,
  LinkError = 3,
}

/** Ends a command with its message and `Status.Usage`. */
export class CommandError extends Error {}

/** The line to print for what a command has thrown. */
export function complaintOf(error: unknown): string {
  const message = error instanceof CommandError ? error.message : `internal error, a fault in Shadewright: ${error}`;
  return `shadewright: error: ${message}`;
}
