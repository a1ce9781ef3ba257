// Spreads jobs over this thread and workers. Each thread takes the next job from a counter that all share.

import type * as Os from "node:os";
import type * as Threads from "node:worker_threads";
import type { Arguments } from "../commands/arguments.ts";
import type { Session } from "../commands/session.ts";
import { CommandError, Status } from "../shared/io.ts";
import { type Job, type JobResult, runJob } from "./job.ts";

interface Assignment {
  readonly bundle: string;
  readonly words: readonly string[];
  readonly cwd: string;
  readonly jobs: readonly Job[];
  readonly counter: Int32Array;
}

/** How long this thread works before it hears from the others, and judges whether more would pay. */
const SLICE_MILLISECONDS = 50;
/** The first compiles run before the engine has optimized anything, and would make the rest look long. */
const WARM_UP_MILLISECONDS = 250;
/** A new thread must load the compiler and warm it up again, which less work than this does not repay. */
const MILLISECONDS_FOR_A_THREAD = 1000;
/** For its first seconds the engine's optimizer keeps a core busy, so only the work of this many threads takes that one. */
const THREADS_FOR_THE_LAST_CORE = 20;
/** That of the main thread, so that the deepest nesting fares the same on both. Node keeps 192 KB of it back. */
const STACK_MEGABYTES = (984 + 192) / 1024;

/** The built command, which holds this code too. */
const BUNDLE = "./cli.cjs";
/** A worker runs the same command line, and is told from the main thread by `isBatchWorker`. */
const WORKER_PROGRAM = `const { bundle, words, cwd } = require("node:worker_threads").workerData;
require(bundle).main(["compile", ...words], { cwd, stderr: { write() {} }, isBatchWorker: true });`;

/** The number that `--jobs` gives, if it is given. */
export function threadsAskedFor(args: Arguments): number | undefined {
  const text = args.get("jobs");
  if (text === undefined) return undefined;
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new CommandError(`--jobs must be a number from 1 to 999, and not '${text}'`);
  return Number(text);
}

/** Calls `onResult` once for each job, in any order. */
export async function runJobs(
  jobs: readonly Job[],
  { args, io }: Session,
  onResult: (index: number, result: JobResult) => void,
): Promise<void> {
  const counter = new Int32Array(new SharedArrayBuffer(4));
  const pending = new Set(jobs.keys());
  const finish = (index: number, result: JobResult): void => {
    pending.delete(index);
    onResult(index, result);
  };
  const workers = new Workers({ words: args.given, cwd: io.cwd, jobs, counter }, finish);
  const asked = threadsAskedFor(args);
  if (asked !== undefined) workers.growTo(Math.min(asked, jobs.length) - 1);

  const start = performance.now();
  let slice = { start, count: 0 };
  for (const index of claims(counter, jobs.length)) {
    finish(index, runJob(jobs[index], args, io.cwd));
    slice.count++;
    const now = performance.now();
    if (now - slice.start < SLICE_MILLISECONDS) continue;
    if (asked === undefined && now - start > WARM_UP_MILLISECONDS) {
      workers.growTo(threadsWorthHaving(jobs.length - index - 1, (now - slice.start) / slice.count) - 1);
    }
    await new Promise(setImmediate);
    slice = { start: performance.now(), count: 0 };
  }
  await workers.finish(() => pending.size === 0);
  // What a worker took and died with.
  for (const index of pending) finish(index, runJob(jobs[index], args, io.cwd));
}

function threadsWorthHaving(jobsLeft: number, millisecondsEach: number): number {
  const { availableParallelism }: typeof Os = require("node:os");
  const repaid = Math.floor((jobsLeft * millisecondsEach) / MILLISECONDS_FOR_A_THREAD);
  const cores = availableParallelism();
  return Math.min(repaid, jobsLeft, repaid < THREADS_FOR_THE_LAST_CORE ? cores - 1 : cores);
}

function* claims(counter: Int32Array, count: number): Generator<number> {
  for (let index = Atomics.add(counter, 0, 1); index < count; index = Atomics.add(counter, 0, 1)) yield index;
}

/** Workers only ever help: if one cannot start, or dies, the main thread does its share. */
class Workers {
  private readonly running = new Set<Threads.Worker>();
  private started = 0;
  private onNews = (): void => {};

  constructor(
    private readonly assignment: Omit<Assignment, "bundle">,
    private readonly onResult: (index: number, result: JobResult) => void,
  ) {}

  growTo(count: number): void {
    try {
      while (this.started < count) this.#start();
    } catch {
      this.started = Number.POSITIVE_INFINITY;
    }
  }

  /** Waits until the work is done or no worker is left, and ends those that are still starting. */
  async finish(isDone: () => boolean): Promise<void> {
    while (this.running.size > 0 && !isDone()) {
      await new Promise<void>((resolve) => {
        this.onNews = resolve;
      });
    }
    await Promise.all([...this.running].map((worker) => worker.terminate()));
  }

  #start(): void {
    const { Worker }: typeof Threads = require("node:worker_threads");
    const workerData: Assignment = { ...this.assignment, bundle: require.resolve(BUNDLE) };
    const resourceLimits = { stackSizeMb: STACK_MEGABYTES };
    const worker = new Worker(WORKER_PROGRAM, { eval: true, execArgv: [], workerData, resourceLimits });
    worker.on("message", ([index, result]: [number, JobResult]) => {
      this.onResult(index, result);
      this.onNews();
    });
    worker.on("error", () => {});
    worker.on("exit", () => {
      this.running.delete(worker);
      this.onNews();
    });
    this.running.add(worker);
    this.started++;
  }
}

export function isWorker({ io }: Session): boolean {
  return "isBatchWorker" in io;
}

/** All that a worker does. */
export function serveJobs({ args }: Session): Status {
  const { parentPort, workerData }: typeof Threads = require("node:worker_threads");
  const { cwd, jobs, counter }: Assignment = workerData;
  for (const index of claims(counter, jobs.length)) parentPort?.postMessage([index, runJob(jobs[index], args, cwd)]);
  return Status.Success;
}
