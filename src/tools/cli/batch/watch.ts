// Builds again whenever something that the last build looked at has changed.

import { CommandError, type Io, Status } from "../shared/io.ts";

export interface Build {
  run(): Status | Promise<Status>;
  isStale(): boolean;
}

/** Polling, unlike the system's notices, sees network drives, editors that save by renaming, and files yet to be made. */
const POLL_MILLISECONDS = 150;

/** It ends only by `io.signal`, or if the first build cannot begin. */
export async function watch(build: Build, io: Io): Promise<Status> {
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
