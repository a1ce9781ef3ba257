// Decides, before anything is compiled, what each shader and permutation is to write.

import { basename } from "node:path";
import { identityOf, pathIn } from "../../project/disk.ts";
import { isSpirvPath } from "../commands/compile.ts";
import { outputSuffix, textFormatOf } from "../commands/outputs.ts";
import { Session } from "../commands/session.ts";
import { type FileObserver, Files } from "../shared/files.ts";
import { CommandError } from "../shared/io.ts";
import { type Job, outputsOf, titleOf } from "./job.ts";
import { findShaders, type Shader } from "./shaders.ts";

/** File systems allow 255 characters, and the suffix needs a few. */
const LONGEST_STEM = 240;

export function planJobs(session: Session, observer: FileObserver): Job[] {
  const { args, io } = session;
  const folder = args.get("out-dir") ?? ".";
  const suffix = outputSuffix(args, textFormatOf(args));
  const reflection = args.choice("reflect", ["json", "ts"]);
  const permutations = permutationsOf(args.all("permute"));
  const shaders = findShaders(new Session(args, io, new Files(io, observer)), observer);
  const jobsOf = ({ path, name }: Shader): Job[] =>
    permutations.map(({ defines, tag }, index) => {
      const plain = pathIn(folder, isSpirvPath(name) ? name.slice(0, -".spv".length) : name);
      const stem = plain + (basename(plain).length + tag.length > LONGEST_STEM ? `.${index}` : tag);
      return { path, defines, output: stem + suffix, reflection: reflection && `${stem}.${reflection}` };
    });
  const identify = (path: string): string => identityOf(pathIn(io.cwd, path));
  const outputs = new Set(shaders.flatMap(jobsOf).flatMap(outputsOf).map(identify));
  // Text that an earlier build wrote into the folder, such as `blur.frag.wgsl`, looks like a shader.
  const sources = shaders.filter(({ path, wasGiven }) => {
    if (!outputs.has(identify(path))) return true;
    if (wasGiven) throw new CommandError(`an output would overwrite the input '${path}'`);
    return false;
  });
  const depfile = args.get("depfile");
  if (depfile !== undefined && outputs.has(identify(depfile)))
    throw new CommandError(`two outputs would be written to '${depfile}'`);
  return withoutClashes(sources.flatMap(jobsOf), identify);
}

/** A job that is asked for twice is done once. Case is ignored, so that a build works on every file system or on none. */
function withoutClashes(jobs: readonly Job[], identify: (path: string) => string): Job[] {
  const writers = new Map<string, Job>();
  for (const job of jobs) {
    const key = job.output.normalize().toLowerCase();
    const other = writers.get(key);
    if (other === undefined) {
      writers.set(key, job);
    } else if (identify(other.path) !== identify(job.path) || `${other.defines}` !== `${job.defines}`) {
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
