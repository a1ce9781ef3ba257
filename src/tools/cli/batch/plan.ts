// Decides, before anything is compiled, what each shader and permutation is to write.

import { basename, join, resolve } from "node:path";
import { isSpirvPath } from "../commands/compile.ts";
import { outputSuffix, textFormatOf } from "../commands/outputs.ts";
import type { Session } from "../commands/session.ts";
import { CommandError } from "../shared/io.ts";
import { type Job, titleOf } from "./job.ts";
import { findShaders } from "./shaders.ts";

/** File systems allow 255 characters, and the suffix needs a few. */
const LONGEST_STEM = 240;

export function planJobs(session: Session, onLook: (path: string) => void): Job[] {
  const { args, io } = session;
  const folder = args.get("out-dir") ?? ".";
  const suffix = outputSuffix(textFormatOf(args));
  const reflection = args.choice("reflect", ["json", "ts"]);
  const permutations = permutationsOf(args.all("permute"));
  const jobs = findShaders(session, onLook).flatMap(({ path, name }) =>
    permutations.map(({ defines, tag }, index) => {
      const plain = join(folder, isSpirvPath(name) ? name.slice(0, -".spv".length) : name);
      const stem = plain + (basename(plain).length + tag.length > LONGEST_STEM ? `.${index}` : tag);
      return { path, defines, output: stem + suffix, reflection: reflection && `${stem}.${reflection}` };
    }),
  );
  return withoutClashes(jobs, io.cwd);
}

/** A job that is asked for twice is done once. Case is ignored, so that a build works on every file system or on none. */
function withoutClashes(jobs: readonly Job[], cwd: string): Job[] {
  const writers = new Map<string, Job>();
  for (const job of jobs) {
    const key = job.output.normalize().toLowerCase();
    const other = writers.get(key);
    if (other === undefined) {
      writers.set(key, job);
    } else if (resolve(cwd, other.path) !== resolve(cwd, job.path) || `${other.defines}` !== `${job.defines}`) {
      throw new CommandError(`${titleOf(other)} and ${titleOf(job)} would both be written to '${job.output}'`);
    }
  }
  return [...writers.values()];
}

interface Permutation {
  /** Each as `-D` takes it. */
  readonly defines: readonly string[];
  /** What tells its outputs from those of the others, as in `.TAPS-9.FOG`. */
  readonly tag: string;
}

const MOST_PERMUTATIONS = 2 ** 20;

/** Every combination of the axes, with the last varying fastest. Without axes there is one, which defines nothing. */
function permutationsOf(axes: readonly string[]): Permutation[] {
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
