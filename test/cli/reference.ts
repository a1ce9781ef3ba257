// Runs a real compiler as `run` does ours, so that the two can be compared whole.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { type FileContents, inFolder, run, testWithTools } from "../support.ts";

/** The status, standard output and every file written must be those of the real program. */
export function testAgainst(tool: "glslang" | "glslc", args: string, files: FileContents) {
  testWithTools([tool], `${tool} ${args} gives the same`, () => {
    const { status, output, written } = run(`${tool} ${args}`, files);
    expect(status).toBe(0);
    expect({ status, output, written }).toEqual(inFolder(files, (cwd) => runReal(tool, args, cwd, files)));
  });
}

function runReal(tool: string, args: string, cwd: string, files: FileContents) {
  const { status, stdout: output } = spawnSync(tool, args.split(" "), { cwd });
  const names = readdirSync(cwd, { recursive: true, encoding: "utf8" });
  const fresh = names.filter((name) => !(name in files) && statSync(join(cwd, name)).isFile());
  return { status, output, written: Object.fromEntries(fresh.map((name) => [name, readFileSync(join(cwd, name))])) };
}
