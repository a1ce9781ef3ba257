// The process's own output streams.

import { writeSync } from "node:fs";
import { codeOf, untilReady } from "../../project/disk.ts";
import { Status, type Stream } from "../shared/io.ts";

/** Elsewhere a write has ended when it returns. */
export const USES_NODE_STREAMS = process.platform === "win32";

/** Node takes several milliseconds to set up `process.stdout`, so it is used only where consoles need it. */
export function streamOf(descriptor: 1 | 2): Stream {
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
