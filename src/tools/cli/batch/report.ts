// Tells how a batch goes. What it prints follows the order of the jobs, and so is the same with any number of threads.

import type { Diagnostic } from "../../../api/diagnostics.ts";
import { printable, printDiagnostics } from "../../shared/pretty.ts";
import { toJson } from "../commands/json.ts";
import type { Session } from "../commands/session.ts";
import { Status } from "../shared/io.ts";
import { type Job, type JobResult, titleOf } from "./job.ts";

const PROGRESS_MILLISECONDS = 100;
const ERASE_LINE = "\r\x1b[K";

export class Report {
  /** By the index of the job. */
  readonly results: JobResult[] = [];
  private readonly isTerminal: boolean;
  /** Permutations, and shaders that share a header, would say the same thing many times. */
  private readonly said = new Set<string>();
  private printed = 0;
  private done = 0;
  private failed = 0;
  private lastProgress = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly jobs: readonly Job[],
    private readonly session: Session,
  ) {
    this.isTerminal = session.io.stderr.isTTY === true && process.env.TERM !== "dumb";
  }

  add(index: number, result: JobResult): void {
    const { results, jobs } = this;
    results[index] = result;
    this.done++;
    if (result.status !== Status.Success) this.failed++;
    for (; results[this.printed] !== undefined; this.printed++) this.#print(jobs[this.printed], results[this.printed]);
    this.#showProgress();
  }

  /** A file that could not be read or written outweighs a shader with errors. */
  finish(): Status {
    const { args, io } = this.session;
    const { done, failed } = this;
    this.#eraseProgress();
    if (args.has("json")) {
      io.stdout.write(`${toJson(this.#json())}\n`);
    } else if (failed > 0 || this.isTerminal || args.has("watch")) {
      const rest = failed > 0 ? `; ${failed} failed` : "";
      io.stderr.write(`Compiled ${done - failed} of ${done} ${done === 1 ? "shader" : "shaders"}${rest}.\n`);
    }
    if (this.results.some(({ status }) => status === Status.Usage)) return Status.Usage;
    return failed > 0 ? Status.CompileError : Status.Success;
  }

  #print(job: Job, { diagnostics, error }: JobResult): void {
    const { args, io } = this.session;
    if (args.has("json")) return;
    const fresh = diagnostics.filter((diagnostic) => this.#isNew(keyOf(diagnostic)));
    const hasFreshError = error !== undefined && this.#isNew(error);
    if (fresh.length === 0 && !hasFreshError) return;
    this.#eraseProgress();
    if (job.defines.length > 0) io.stderr.write(`In ${printable(titleOf(job))}:\n`);
    printDiagnostics(fresh, io.stderr);
    if (hasFreshError) io.stderr.write(`${printable(error)}\n`);
  }

  #isNew(key: string): boolean {
    return this.said.size < this.said.add(key).size;
  }

  #json(): object {
    const shaders = this.results.map(({ status, diagnostics, error, facts }, index) => ({
      path: this.jobs[index].path,
      defines: this.jobs[index].defines,
      ok: status === Status.Success,
      diagnostics: diagnostics.map(({ sourceLine, ...rest }) => rest),
      error,
      ...facts,
    }));
    return { ok: this.failed === 0, shaders };
  }

  #showProgress(): void {
    if (!this.isTerminal || performance.now() - this.lastProgress < PROGRESS_MILLISECONDS) return;
    this.lastProgress = performance.now();
    const failures = this.failed > 0 ? `, ${this.failed} failed` : "";
    this.session.io.stderr.write(`${ERASE_LINE}[${this.done}/${this.jobs.length}] compiling${failures}`);
  }

  #eraseProgress(): void {
    if (this.isTerminal) this.session.io.stderr.write(ERASE_LINE);
  }
}

function keyOf({ file, line, column, message }: Diagnostic): string {
  return `${file}:${line}:${column}:${message}`;
}
