// JSON for the command's outputs. Unlike `JSON.stringify`, it takes any depth, and gives up quickly on too much text.

import { Limit } from "../../../core/source/limits.ts";
import { CommandError } from "../shared/io.ts";

/** Stands for an object or an array that is made only when it comes to be written. */
export class Deferred {
  constructor(readonly make: () => object) {}
}

/** An object or an array that has been begun. */
interface Open {
  readonly entries: readonly [key: string, value: unknown][];
  readonly isArray: boolean;
  next: number;
}

/** Takes plain data. A field that is undefined is left out. Without spaces to `indent` by, all is on one line. */
export function toJson(root: object, indent = 0): string {
  const text = new LimitedText();
  const open: Open[] = [];
  const lineBreak = (depth: number): string => (indent === 0 ? "" : `\n${" ".repeat(indent * depth)}`);
  const begin = (value: unknown): void => {
    if (typeof value !== "object" || value === null) {
      text.add(JSON.stringify(value) ?? "null");
      return;
    }
    const shown = value instanceof Deferred ? value.make() : value;
    const isArray = Array.isArray(shown);
    open.push({ entries: Object.entries(shown).filter(([, part]) => isArray || part !== undefined), isArray, next: 0 });
    text.add(isArray ? "[" : "{");
  };
  begin(root);
  for (let top = open.at(-1); top !== undefined; top = open.at(-1)) {
    const { entries, isArray } = top;
    if (top.next === entries.length) {
      open.pop();
      text.add((entries.length > 0 ? lineBreak(open.length) : "") + (isArray ? "]" : "}"));
      continue;
    }
    const [key, value] = entries[top.next];
    const label = isArray ? "" : JSON.stringify(key) + (indent === 0 ? ":" : ": ");
    text.add((top.next++ > 0 ? "," : "") + lineBreak(open.length) + label);
    begin(value);
  }
  return text.finish();
}

const PIECES_IN_A_RUN = 4096;

/** Joins its pieces as it goes, since each takes many times the memory of its characters. */
class LimitedText {
  private readonly runs: string[] = [];
  private pieces: string[] = [];
  private length = 0;

  add(piece: string): void {
    this.length += piece.length;
    if (this.length > Limit.PrintedText)
      throw new CommandError(`the JSON comes to more than ${Limit.PrintedText >> 20} MiB`);
    if (this.pieces.push(piece) < PIECES_IN_A_RUN) return;
    this.runs.push(this.pieces.join(""));
    this.pieces = [];
  }

  finish(): string {
    return [...this.runs, ...this.pieces].join("");
  }
}
