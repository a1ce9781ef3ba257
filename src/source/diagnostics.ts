// Errors and warnings, and the means of ending a compile early.

import type { Code } from "./codes.ts";
import { NOWHERE, type Position } from "./sources.ts";

export type Severity = "error" | "warning";

export interface Details {
  /** The text to mark. Without these it is the token at the diagnostic's position. */
  readonly start?: Position;
  readonly end?: Position;
  /** What the user might do about it. */
  readonly hint?: string;
  /** The names and numbers in the message, for a format that words it in its own way. */
  readonly facts?: readonly string[];
}

export interface Diagnostic extends Details {
  readonly severity: Severity;
  readonly code: Code;
  /** Decides the line in glslang's log. `NOWHERE` for what concerns a whole stage. */
  readonly position: Position;
  /** Starts in lower case, has no full stop, and puts source text in single quotes. */
  readonly message: string;
}

/** Thrown to abandon a compile whose reason has been reported. `Diagnostics.attempt` catches it. */
export class Abandoned extends Error {}

export class Diagnostics {
  readonly all: Diagnostic[] = [];
  errorCount = 0;

  error(position: Position, code: Code, message: string, details?: Details): void {
    this.errorCount++;
    this.all.push({ severity: "error", code, position, message, ...details });
  }

  warn(position: Position, code: Code, message: string, details?: Details): void {
    this.all.push({ severity: "warning", code, position, message, ...details });
  }

  /** Reports an error that nothing can go on from. */
  fatal(position: Position, code: Code, message: string, details?: Details): never {
    this.error(position, code, message, details);
    throw new Abandoned(message);
  }

  /** Runs one phase of a compile. Whatever it throws ends up as a diagnostic, and the result is then undefined. */
  attempt<Result>(phase: () => Result): Result | undefined {
    try {
      return phase();
    } catch (thrown) {
      if (isStackOverflow(thrown)) {
        this.error(NOWHERE, "limit", "the shader is nested too deeply to compile");
      } else if (!(thrown instanceof Abandoned)) {
        const hint = thrown instanceof Error ? thrown.stack?.split("\n")[1]?.trim() : undefined;
        this.error(NOWHERE, "internal", `internal error, a fault in Shadewright and not in your shader: ${thrown}`, {
          hint,
        });
      }
      return undefined;
    }
  }
}

/** Engines agree on neither the class nor the words. */
function isStackOverflow(thrown: unknown): boolean {
  return thrown instanceof Error && /call stack|too much recursion/i.test(thrown.message);
}
