// Decides, before anything is compiled, what each shader and permutation is to write.

import { basename, join, resolve } from "node:path";
import { isSpirvPath } from "../commands/compile.ts";
import { outputSuffix, textFormatOf } from "../commands/outputs.ts";
import type { Session } from "../commands/session.ts";
import { CommandError } from "../shared/io.ts";
import { type Job, titleOf } from "./job.ts";
import { permutationsOf } from "./permutations.ts";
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
