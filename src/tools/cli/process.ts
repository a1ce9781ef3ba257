// The command as a whole process: on its own streams and in its working folder, to its end.

import { writeSync } from "node:fs";
import { codeOf, untilReady } from "../project/disk.ts";
import { main } from "./main.ts";
import { Status, type Stream } from "./shared/io.ts";

export { main };

/** Elsewhere a write has ended when it returns. */
const USES_NODE_STREAMS = process.platform === "win32";

/** `afterWork` is called if the command has read a file and succeeded. */
export function runAsProcess(args: readonly string[], afterWork: () => void): void {
  const end = (status: number): void => {
    process.exitCode = status;
    if (status === Status.Success && args.slice(1).some((word) => !word.startsWith("-"))) afterWork();
  };
  const io = { cwd: workingFolder(), stdout: streamOf(1), stderr: streamOf(2), signal: { aborted: false } };
  const outcome = main(args, io);
  if (typeof outcome === "number") {
    end(outcome);
    // Node would first collect garbage and take its heap apart. Only the server has more to do.
    if (!USES_NODE_STREAMS && args[0] !== "lsp") process.exit();
  } else outcome.then(end);
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    streamOf(2).write("shadewright: error: the working folder no longer exists\n");
    return process.exit(Status.Usage);
  }
}

/** Node takes several milliseconds to set up `process.stdout`, so it is used only where consoles need it. */
function streamOf(descriptor: 1 | 2): Stream {
  if (USES_NODE_STREAMS) return descriptor === 1 ? process.stdout : process.stderr;
  return {
    write: (chunk) => writeAll(descriptor, typeof chunk === "string" ? Buffer.from(chunk) : chunk),
    get isTTY(): boolean {
      return require("node:tty").isatty(descriptor);
    },
  };
}

function writeAll(descriptor: number, bytes: Uint8Array): void {
  try {
    for (let written = 0; written < bytes.length; ) written += untilReady(() => writeSync(descriptor, bytes, written));
  } catch (error) {
    const code = codeOf(error);
    // The reader has seen enough, as `head` does.
    if (code === "EPIPE") return;
    if (descriptor === 1) writeAll(2, Buffer.from(`shadewright: error: cannot write standard output: ${code}\n`));
    process.exit(Status.Usage);
  }
}
