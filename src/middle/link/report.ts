// The linker's diagnostics. Each has a rule, the same words for every breach of it, and the particulars of this one.

import type { Code } from "../../core/source/codes.ts";
import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE, type Position } from "../../core/source/sources.ts";
import { type Stage, stageNames } from "../../core/source/stage.ts";

/** The first three `facts` of each diagnostic are what was being linked, the rule and the particulars. */
export class LinkReport {
  /** With two stages, the same or not, it concerns a pair of declarations, one from each. */
  constructor(
    private readonly diagnostics: Diagnostics,
    private readonly stage: Stage,
    private readonly otherStage?: Stage,
  ) {}

  between(stage: Stage, otherStage: Stage): LinkReport {
    return new LinkReport(this.diagnostics, stage, otherStage);
  }

  error(code: Code, rule: string, particulars = "", position: Position = NOWHERE): void {
    this.diagnostics.error(position, code, joined(rule, particulars), { facts: [this.#subject(), rule, particulars] });
  }

  warn(code: Code, rule: string, particulars = "", position: Position = NOWHERE, more: readonly string[] = []): void {
    const facts = [this.#subject(), rule, particulars, ...more];
    this.diagnostics.warn(position, code, joined(rule, particulars), { facts });
  }

  #subject(): string {
    const name = stageNames[this.stage].prose;
    return this.otherStage === undefined ? `${name} stage` : `${name} and ${stageNames[this.otherStage].prose} stages`;
  }
}

function joined(rule: string, particulars: string): string {
  return particulars === "" ? rule : `${rule}: ${particulars}`;
}
