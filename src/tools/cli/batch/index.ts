// `compile` with --out-dir or --watch.

import { GOALS } from "../../../driver/request.ts";
import { kindOf, pathIn } from "../../project/disk.ts";
import { runCompile } from "../commands/compile.ts";
import { textFormatOf } from "../commands/outputs.ts";
import { Session, STANDARD_STREAM, withOptionErrors } from "../commands/session.ts";
import { dependencyRule, Files } from "../shared/files.ts";
import { CommandError, type Io, Status } from "../shared/io.ts";
import { type Job, type JobResult, outputsOf } from "./job.ts";
import { planJobs } from "./plan.ts";
import { Report } from "./report.ts";
import { changeTest, type Stamps, stamper } from "./stamps.ts";
import { isWorker, runJobs, serveJobs, threadsAskedFor } from "./threads.ts";

export function runBatch(session: Session): Status | Promise<Status> {
  const { args, io } = session;
  if (isWorker(session)) return serveJobs(session);
  if (args.has("out-dir")) {
    refuseBadFlags(session);
    const batch = new Batch(session);
    return args.has("watch") ? watch(batch, io) : batch.run();
  }
  const stray = (["permute", "jobs"] as const).find((name) => args.has(name));
  if (stray !== undefined) throw new CommandError(`--${stray} needs a folder for the outputs; give one with --out-dir`);
  if (args.paths.some((path) => path === STANDARD_STREAM || kindOf(pathIn(io.cwd, path)) === "folder")) {
    throw new CommandError("--watch takes files or, with --out-dir, folders too");
  }
  return watch(singleBuild(session), io);
}

/** These would otherwise fail each job in turn. */
function refuseBadFlags({ args }: Session): void {
  if (args.has("output")) throw new CommandError("give -o or --out-dir, and not both");
  args.libraryOptions();
  args.choice("optimize", GOALS);
  withOptionErrors(() => textFormatOf(args)?.backEnd(args));
  threadsAskedFor(args);
}

/** One shader, or one program. */
function singleBuild({ args, io }: Session): Build {
  const stamps: Stamps = new Map();
  return {
    isStale: () => changeTest()(stamps),
    run() {
      stamps.clear();
      const observer = stamper(stamps);
      for (const path of args.paths) observer.looksAt(pathIn(io.cwd, path));
      const status = runCompile(new Session(args, io, new Files(io, observer)));
      if (status === Status.Success && !args.has("json")) io.stderr.write("Compiled.\n");
      return status;
    },
  };
}

/** The first run compiles everything, and a later one what has changed. */
class Batch implements Build {
  private readonly planStamps: Stamps = new Map();
  private readonly depfileStamps: Stamps = new Map();
  /** By output. */
  private results = new Map<string, JobResult>();

  constructor(private readonly session: Session) {}

  isStale(): boolean {
    const hasChanged = changeTest();
    const ofJobs = [...this.results.values()].map(({ stamps }) => stamps);
    return [this.planStamps, this.depfileStamps, ...ofJobs].some(hasChanged);
  }

  async run(): Promise<Status> {
    const { session, planStamps, results: earlier } = this;
    planStamps.clear();
    this.results = new Map();
    const jobs = planJobs(session, stamper(planStamps));
    const hasChanged = changeTest();
    for (const { output } of jobs) {
      const result = earlier.get(output);
      if (result !== undefined && !hasChanged(result.stamps)) this.results.set(output, result);
    }
    const due = jobs.filter(({ output }) => !this.results.has(output));
    if (due.length === 0) {
      // Writing it in a folder that is searched would be a change again, so it is only restored.
      if (hasChanged(this.depfileStamps)) this.#writeDepfile(jobs);
      return Status.Success;
    }
    const report = new Report(due, session);
    await runJobs(due, session, (index, result) => {
      this.results.set(due[index].output, result);
      report.add(index, result);
    });
    const status = report.finish();
    this.#writeDepfile(jobs);
    return status;
  }

  /** Writes a rule for each output that was written. */
  #writeDepfile(jobs: readonly Job[]): void {
    const { args, io } = this.session;
    const path = args.get("depfile");
    if (path === undefined) return;
    const files = new Files(io, stamper(this.depfileStamps));
    files.makesFolders = true;
    const rules = jobs.map((job) => {
      const { status, inputs = [] } = this.results.get(job.output) ?? {};
      for (const input of inputs) files.inputs.add(input);
      return status === Status.Success ? dependencyRule(outputsOf(job), inputs) : "";
    });
    files.write([{ path, content: rules.join("") }]);
  }
}

interface Build {
  run(): Status | Promise<Status>;
  isStale(): boolean;
}

/** Polling, unlike the system's notices, sees network drives, editors that save by renaming, and files yet to be made. */
const POLL_MILLISECONDS = 150;

/** Builds whenever something has changed, until `io.signal` ends it or the first build cannot begin. */
async function watch(build: Build, io: Io): Promise<Status> {
  await build.run();
  io.stderr.write("Watching for changes.\n");
  while (!io.signal?.aborted) {
    await pause();
    if (!build.isStale()) continue;
    // An editor may be half way through saving, or have more files to save.
    await pause();
    try {
      await build.run();
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      io.stderr.write(`shadewright: error: ${error.message}\n`);
    }
  }
  return Status.Success;
}

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
