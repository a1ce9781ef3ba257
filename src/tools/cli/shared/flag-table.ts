// Reads a command line by a table of flags, in the manner of dxc and slangc, and makes the help from the same table.

import { CommandError } from "./io.ts";

/**
 * `usage` has the spellings and then the operands, as in `-Fo FILE`, `-O1 -O2`, `-fspv-extension=NAME` and `-W*`.
 * A spelling that ends in `=` or `*` has its operand in the same word.
 */
export type Flag<Line> = readonly [
  usage: string,
  help: string,
  read: (line: Line, operands: string[], spelling: string) => unknown,
];

export interface Syntax<Line> {
  readonly flags: readonly Flag<Line>[];
  /** The spellings whose one operand may also be in the same word, as in `-DNAME`. */
  readonly joining: readonly string[];
  /** Gives a word in the form that the table has, or undefined if it is no flag. */
  flagIn(word: string): string | undefined;
  readInput(line: Line, path: string): void;
}

interface Spelling<Line> {
  readonly text: string;
  readonly operands: readonly string[];
  readonly isPrefix: boolean;
  readonly read: Flag<Line>[2];
}

function spellingsOf<Line>(flags: readonly Flag<Line>[]): Spelling<Line>[] {
  return flags.flatMap(([usage, , read]) => {
    const words = usage.split(" ");
    const operands = words.filter((word) => !word.startsWith("-"));
    return words
      .filter((word) => word.startsWith("-"))
      .map((word) => ({ text: word.replace(/(?<==).*|\*$/, ""), operands, isPrefix: /[=*]/.test(word), read }));
  });
}

export function readFlags<Line>(
  { flags, joining, flagIn, readInput }: Syntax<Line>,
  args: readonly string[],
  line: Line,
): Line {
  const spellings = spellingsOf(flags);
  const prefixes = spellings
    .filter(({ text, isPrefix }) => isPrefix || joining.includes(text))
    .sort((a, b) => b.text.length - a.text.length);
  let takesFlags = true;
  for (let i = 0; i < args.length; i++) {
    const word = takesFlags ? flagIn(args[i]) : undefined;
    const whole = spellings.find(({ text, isPrefix }) => text === word && !isPrefix);
    if (word === undefined) {
      // Scripts pass an empty word for a flag that they leave out.
      if (args[i] !== "") readInput(line, args[i]);
    } else if (word === "--") {
      takesFlags = false;
    } else if (whole !== undefined) {
      const { operands, read } = whole;
      if (i + operands.length >= args.length)
        throw new CommandError(`${args[i]} must be followed by ${operands.join(" ")}`);
      read(line, args.slice(i + 1, i + 1 + operands.length), word);
      i += operands.length;
    } else {
      const joined = prefixes.find(({ text }) => word.startsWith(text));
      if (joined === undefined) throw new CommandError(`the option '${args[i]}' is not supported`);
      joined.read(line, [word.slice(joined.text.length).trimStart()], joined.text);
    }
  }
  return line;
}

/** A flag that only sets some fields. */
export function setting<Line extends object>(usage: string, help: string, fields: Partial<Line>): Flag<Line> {
  return [usage, help, (line) => Object.assign(line, fields)];
}

/** Flags that are accepted, and change nothing here. */
export function meaningless<Line>(usage: string, reason: string): Flag<Line> {
  return [usage, `no effect: ${reason}`, () => {}];
}

export function countIn(flag: string, word: string): number {
  if (/^\d{1,9}$/.test(word)) return Number(word);
  throw new CommandError(`${flag} takes numbers, and not '${word}'`);
}

export function choiceIn<Value>(flag: string, word: string, choices: Readonly<Record<string, Value>>): Value {
  if (Object.hasOwn(choices, word)) return choices[word];
  throw new CommandError(
    `${flag.replace(/=$/, "")} must be one of ${Object.keys(choices).join(", ")}, and not '${word}'`,
  );
}

/** The lines of a help text, from the usage and the meaning of each flag. */
export function flagRows(flags: readonly (readonly [usage: string, help: string, ...rest: unknown[]])[]): string {
  const rows = flags.map(([usage, help]) =>
    usage.length < 30 ? `  ${usage.padEnd(30)}${help}\n` : `  ${usage}\n${" ".repeat(32)}${help}\n`,
  );
  return rows.join("");
}
