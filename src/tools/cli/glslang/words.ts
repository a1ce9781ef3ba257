// Reads the words that follow a flag.

import { stageOfSuffix } from "../../../core/source/languages.ts";
import type { Stage } from "../../../core/source/stage.ts";
import { CommandError } from "../shared/io.ts";

export class Words {
  /** The flag being read, for messages. */
  flag = "";
  private readonly rest: string[];

  constructor(args: readonly string[]) {
    this.rest = args.toReversed();
  }

  get isAtNumber(): boolean {
    return this.isAt(/^\d+$/);
  }

  isAt(pattern: RegExp): boolean {
    return pattern.test(this.rest.at(-1) ?? "");
  }

  next(): string | undefined {
    return this.rest.pop();
  }

  /** Makes what was attached to a flag, as in `-Idir`, the next word. */
  putBack(word: string): void {
    this.rest.push(word);
  }

  take(what: string): string {
    return this.next() ?? this.refuse(`must be followed by ${what}`);
  }

  takeNumber(): number {
    return this.isAtNumber ? Number(this.next()) : this.refuse("must be followed by a number");
  }

  /** Takes the next word if it names a stage, and otherwise leaves it. */
  takeStage(): Stage | undefined {
    const stage = stageOfSuffix(this.rest.at(-1) ?? "");
    if (stage !== undefined) this.next();
    return stage;
  }

  refuse(complaint: string): never {
    throw new CommandError(`${this.flag}: ${complaint}`);
  }
}
