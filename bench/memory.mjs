// Compares the peak memory of our command with glslang's, on large shaders. It needs GNU time.
// usage: node bench/memory.mjs FOLDER|MODULE [NAME]...
// A module exports `shapes`, each `{ file, usual, make(size) }`, which are made at ten times their usual size.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const MOST_RATIO = 2;
/** glslang is stopped after this long. Its peak until then is less than its true one, and so favours it. */
const SECONDS = 30;

const [given, ...names] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "shadewright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

async function shadersOf(path) {
  if (statSync(path).isDirectory()) {
    const files = readdirSync(path).filter((file) => statSync(join(path, file)).isFile());
    return files.map((file) => ({ name: file, file, text: () => readFileSync(join(path, file)) }));
  }
  const { shapes } = await import(pathToFileURL(resolve(path)));
  return Object.entries(shapes).map(([name, { file, usual, make }]) => ({ name, file, text: () => make(10 * usual) }));
}

function peakOf(command, file) {
  const args = ["-f", "%M", "timeout", `${SECONDS}`, ...command, "-V", "-e", "main", file, "-o", "out.spv"];
  const { error, status, stderr } = spawnSync("time", args, { cwd: scratch, encoding: "utf8" });
  if (error) throw error;
  return { megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024, isWhole: status === 0 };
}

const shown = ({ megabytes, isWhole }) => `${megabytes.toFixed(0).padStart(5)} MB${isWhole ? " " : "*"}`;
const command = [process.execPath, fileURLToPath(new URL("../dist/bin.cjs", import.meta.url)), "glslang"];

console.log(`${"".padEnd(20)}     ours   glslang    (* did not finish)`);
for (const { name, file, text } of await shadersOf(given)) {
  if (names.length > 0 && !names.includes(name)) continue;
  writeFileSync(join(scratch, file), text());
  const [ours, theirs] = [peakOf(command, file), peakOf(["glslang"], file)];
  const ratio = ours.megabytes / theirs.megabytes;
  const isGood = ours.isWhole && ratio <= MOST_RATIO;
  console.log(`${name.padEnd(20)} ${shown(ours)} ${shown(theirs)}  ${ratio.toFixed(2)}x${isGood ? "" : "  FAIL"}`);
  if (!isGood) process.exitCode = 1;
}
