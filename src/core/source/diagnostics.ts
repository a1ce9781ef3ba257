// Errors and warnings, and the means of ending a compile early.

import type { Code } from "./codes.ts";
import { NOWHERE, type Position } from "./sources.ts";

export type Severity = "error" | "warning";

export type WarningLevel = Severity | "off";

/** By the code of a warning. `all` is for those that are not named. */
export type WarningLevels = Readonly<Partial<Record<Code | "all", WarningLevel | undefined>>>;

export interface Details {
  /** The text to mark. Without these it is the token at the diagnostic's position. */
  readonly start?: Position;
  readonly end?: Position;
  /** What the user might do about it. */
  readonly hint?: string;
  /** The names and numbers in the message, for a format that words it in its own way. */
  readonly facts?: readonly string[];
}

/** A macro whose expansion holds the text that a diagnostic concerns. */
export interface MacroTrace {
  readonly name: string;
  /** Of its name in `#define`. */
  readonly position: Position;
}

export interface Expansions {
  /** A checker is a token ahead of what it complains of, unless `concernsCurrent`. */
  macrosAt(position: Position, concernsCurrent: boolean): MacroTrace[] | undefined;
}

export interface Diagnostic extends Details {
  /** The innermost first. */
  readonly macros?: readonly MacroTrace[] | undefined;
  readonly severity: Severity;
  readonly code: Code;
  /** Decides the line in glslang's log. `NOWHERE` for what concerns a whole stage. */
  readonly position: Position;
  /** Starts in lower case, has no full stop, and puts source text in single quotes. */
  readonly message: string;
}

/** Thrown to abandon a compile whose reason has been reported. `Diagnostics.attempt` catches it. */
export class Abandoned extends Error {}

/** These change only by name. OpenGL ES itself takes what WebGL does not, and a stage by itself is often all there is. */
const USUAL_LEVELS: WarningLevels = { "not-in-webgl": "error", "guessed-number": "off" };

/** After one of these, tokens are missing or out of place. */
const DAMAGING: readonly Code[] = ["bad-character", "bad-literal", "bad-macro", "unterminated", "syntax"];

/** Whatever type a damaged expression is given, it cannot be the cause of these. */
const INDEPENDENT: readonly Code[] = [
  ...DAMAGING,
  "bad-directive",
  "bad-condition",
  "error-directive",
  "include",
  "version",
  "unknown-extension",
  "reserved-word",
  "undeclared",
  "redefinition",
  "limit",
  "internal",
];

export class Diagnostics {
  readonly all: Diagnostic[] = [];
  errorCount = 0;
  /** Whether a warning has been reported as an error. That stops nothing but the result. */
  hasRaisedWarning = false;
  /** While this is set, an error poisons its statement, and errors that may cascade from it are dropped. A parser that recovers sets it. */
  dropsCascades = false;
  /**
   * The preprocessor of the unit being read sets this. It is no function, since V8 makes one that is assigned to a field
   * in the old generation, from where it would keep the whole compile alive.
   */
  expansions: Expansions | undefined = undefined;
  /** The error that the statement being read has had, or has taken over from a name in it. */
  private poisonedBy: Code | undefined = undefined;

  constructor(private readonly levels: WarningLevels = {}) {}

  error(position: Position, code: Code, message: string, details?: Details): void {
    if (this.#isCascading(code)) return;
    this.errorCount++;
    this.#add("error", position, code, message, details);
    if (this.dropsCascades && !this.#isDamaged) this.poisonedBy = code;
  }

  warn(position: Position, code: Code, message: string, details?: Details): void {
    const level = this.levelOf(code);
    if (level === "off" || this.#isCascading(code)) return;
    this.hasRaisedWarning ||= level === "error";
    this.#add(level, position, code, message, details);
  }

  levelOf(code: Code): WarningLevel {
    return this.levels[code] ?? USUAL_LEVELS[code] ?? this.levels.all ?? "warning";
  }

  #add(severity: Severity, position: Position, code: Code, message: string, details?: Details): void {
    const macros = this.expansions?.macrosAt(position, code === "syntax");
    this.all.push(Object.assign({ severity, code, position, message }, details, { macros }));
  }

  get isPoisoned(): boolean {
    return this.poisonedBy !== undefined;
  }

  /** For a use of something whose declaration had an error. */
  poison(): void {
    if (this.dropsCascades) this.poisonedBy ??= "undeclared";
  }

  /** For the start of a statement or declaration. */
  clearPoison(): void {
    this.poisonedBy = undefined;
  }

  get #isDamaged(): boolean {
    return this.poisonedBy !== undefined && DAMAGING.includes(this.poisonedBy);
  }

  /** Whether an error with this code may be no more than the consequence of an error that has been reported. */
  #isCascading(code: Code): boolean {
    if (this.poisonedBy === undefined) return false;
    return code === "syntax" ? this.#isDamaged : !INDEPENDENT.includes(code);
  }

  /** Takes over what was held back in case it would not count. */
  adopt({ all }: Diagnostics): void {
    for (const { severity, position, code, message, ...details } of all)
      this[severity === "error" ? "error" : "warn"](position, code, message, details);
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
