// The sets of macros that --permute asks for.

import { CommandError } from "../shared/io.ts";

export interface Permutation {
  /** Each as `-D` takes it. */
  readonly defines: readonly string[];
  /** What tells its outputs from those of the others, as in `.TAPS-9.FOG`. */
  readonly tag: string;
}

const MOST_PERMUTATIONS = 2 ** 20;

/** Every combination of the axes, with the last varying fastest. Without axes there is one, which defines nothing. */
export function permutationsOf(axes: readonly string[]): Permutation[] {
  const names = axes.map((axis) => axis.split("=")[0]);
  const repeated = names.find((name, i) => names.indexOf(name) < i);
  if (repeated !== undefined) throw new CommandError(`--permute has '${repeated}' twice`);
  const choices = axes.map(choicesOf);
  if (choices.reduce((count, { length }) => count * length, 1) > MOST_PERMUTATIONS) {
    throw new CommandError(`--permute gives more than ${MOST_PERMUTATIONS} permutations`);
  }
  return choices.reduce(combine, [{ defines: [], tag: "" }]);
}

function combine(firsts: readonly Permutation[], seconds: readonly Permutation[]): Permutation[] {
  return firsts.flatMap((first) =>
    seconds.map(({ defines, tag }) => ({ defines: [...first.defines, ...defines], tag: first.tag + tag })),
  );
}

function choicesOf(axis: string): Permutation[] {
  const [, name, list] = /^([A-Za-z_]\w*)(?:=(.+))?$/.exec(axis) ?? [];
  if (name === undefined) throw new CommandError(`--permute takes NAME or NAME=A,B,..., and not '${axis}'`);
  const leftOut = { defines: [], tag: "" };
  if (list === undefined) return [leftOut, { defines: [name], tag: `.${name}` }];
  return valuesOf(list).map((value) =>
    value === "" ? leftOut : { defines: [`${name}=${value}`], tag: `.${name}-${value.replace(/[^\w.+-]/g, "_")}` },
  );
}

/** A comma within parentheses, as in `vec2(0,1)`, is part of its value. */
function valuesOf(list: string): string[] {
  const values = [""];
  let depth = 0;
  for (const character of list) {
    if (character === "(") depth++;
    if (character === ")") depth--;
    if (character === "," && depth <= 0) values.push("");
    else values[values.length - 1] += character;
  }
  return values;
}
