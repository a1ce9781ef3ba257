// The checker's state, and its ways of reporting. An expression or declaration with an error has the type `INVALID`,
// and nothing that uses one is reported again.

import type { Code } from "../../../core/source/codes.ts";
import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Stages } from "../../../core/source/stage.ts";
import { predeclaredNames } from "../builtins/predeclared.ts";
import type { Extension } from "../model/enumerants.ts";
import type { Program, Severity } from "../model/program.ts";
import type { Declaration, Expression, FunctionDeclaration, ValueDeclaration } from "../model/syntax.ts";
import { INVALID, type OverrideCount, type Type } from "../model/types.ts";

/** The severity of each rule that a diagnostic filter can name. */
export interface Filters {
  readonly derivative_uniformity: Severity;
  readonly subgroup_uniformity: Severity;
}

export class Checker {
  readonly predeclared = predeclaredNames();
  /** The function whose body is being checked. */
  function: FunctionDeclaration | undefined = undefined;
  filters: Filters = { derivative_uniformity: "error", subgroup_uniformity: "error" };
  /** Within the right side of `false && ...` or `true || ...`, which is not evaluated. */
  isSkipped = false;
  /** The count of the arrays whose length is just the name of an override. */
  readonly namedCounts = new Map<Declaration, OverrideCount>();
  readonly overrideIds = new Map<number, ValueDeclaration>();

  constructor(
    readonly program: Program,
    readonly diagnostics: Diagnostics,
  ) {}

  error(position: Position, code: Code, message: string, hint?: string): Type {
    this.diagnostics.error(position, code, message, { hint });
    return INVALID;
  }

  /** Marks the whole expression. */
  errorIn({ start, end }: Expression, code: Code, message: string, hint?: string): Type {
    this.diagnostics.error(start, code, message, { start, end, hint });
    return INVALID;
  }

  /** After the first report, the extension counts as enabled. */
  requireExtension(extension: Extension, position: Position, subject: string): void {
    const { extensions } = this.program;
    if (extensions.has(extension)) return;
    extensions.add(extension);
    const hint = `put 'enable ${extension};' at the top of the file`;
    this.error(position, "needs-extension", `${subject} needs the extension '${extension}'`, hint);
  }

  /** Notes what only some stages may do. It is an error once an entry point of another stage reaches it. */
  restrict(stages: Stages, position: Position, subject: string): void {
    const restrictions = this.function?.restrictions;
    if (restrictions?.every((known) => known.stages !== stages)) restrictions.push({ stages, position, subject });
  }
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
