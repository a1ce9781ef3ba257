// One compile of a batch. It is the ordinary command for one file, with its report kept and not printed.

import type { Diagnostic } from "../../../api/diagnostics.ts";
import type { Arguments } from "../commands/arguments.ts";
import { runCompile } from "../commands/compile.ts";
import { Session } from "../commands/session.ts";
import { Files } from "../shared/files.ts";
import { complaintOf, Status } from "../shared/io.ts";
import { type Stamps, stamper } from "./stamps.ts";

export interface Job {
  readonly path: string;
  /** Those of its permutation, each as `-D` takes it. */
  readonly defines: readonly string[];
  readonly output: string;
  readonly reflection: string | undefined;
}

/** Plain data, since it may cross from another thread. */
export interface JobResult {
  status: Status;
  diagnostics: readonly Diagnostic[];
  /** What `--json` would add for this file alone. */
  facts: object;
  /** Why it failed, if no diagnostic says so. */
  error?: string;
  readonly inputs: ReadonlySet<string>;
  /** Empty without --watch. */
  readonly stamps: Stamps;
}

export function outputsOf({ output, reflection }: Job): string[] {
  return reflection === undefined ? [output] : [output, reflection];
}

export function titleOf({ path, defines }: Job): string {
  return `'${path}'${defines.length > 0 ? ` with -D ${defines.join(" -D ")}` : ""}`;
}

export function runJob(job: Job, batch: Arguments, cwd: string): JobResult {
  const args = batch.narrowed([job.path], {
    define: [...batch.all("define"), ...job.defines],
    output: [job.output],
    reflect: job.reflection === undefined ? [] : [job.reflection],
    depfile: [],
  });
  const stream = {
    write(text: string | Uint8Array): void {
      result.error = String(text).trim();
    },
  };
  const io = { cwd, stdout: stream, stderr: stream };
  const stamps: Stamps = new Map();
  const files = new Files(io, batch.has("watch") ? stamper(stamps) : undefined);
  files.makesFolders = true;
  const result: JobResult = { status: Status.Usage, diagnostics: [], facts: {}, inputs: files.inputs, stamps };
  const session = new Session(args, io, files);
  session.onReport = ({ diagnostics }, facts) => Object.assign(result, { diagnostics, facts });
  try {
    result.status = runCompile(session);
  } catch (error) {
    // Whatever goes wrong with one shader, the others are still compiled.
    result.error = complaintOf(error);
  }
  return result;
}
