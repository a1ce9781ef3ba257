// Times a thousand permutations of one shader: our one command, and a glslang process for each on all the cores.
// usage: node bench/permutations.mjs [SHADER [STEP]]
// The macros A, B and C each take the values 0 to 9. With STEP, glslang does one in so many, and its time is scaled up.
import { execFile, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const shader = process.argv[2] ?? here("material.frag");
const scratch = mkdtempSync(join(tmpdir(), "shadewright-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const DIGITS = [...Array(10).keys()];
const permutations = DIGITS.flatMap((a) => DIGITS.flatMap((b) => DIGITS.map((c) => [a, b, c])));
const sample = permutations.filter((_, i) => i % Number(process.argv[3] ?? 1) === 0);
const ourName = ([a, b, c]) => join(scratch, "ours", `${basename(shader)}.A-${a}.B-${b}.C-${c}.spv`);
const theirName = (values) => join(scratch, `${values.join("")}.spv`);

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

function ours() {
  const axes = ["A", "B", "C"].flatMap((name) => ["--permute", `${name}=${DIGITS}`]);
  const args = [here("../dist/bin.cjs"), "compile", shader, "--out-dir", join(scratch, "ours"), "-w", ...axes];
  if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) throw new Error("our command failed");
}

function theirs() {
  const queue = sample.values();
  async function lane() {
    for (const [a, b, c] of queue) {
      const args = ["-V", `-DA=${a}`, `-DB=${b}`, `-DC=${c}`, shader, "-o", theirName([a, b, c])];
      await promisify(execFile)("glslang", args);
    }
  }
  return Promise.all(Array.from({ length: availableParallelism() }, lane));
}

/** Past the header, where the two have different generator numbers. */
const bodyOf = (path) => readFileSync(path).subarray(20);

// Ours is timed on both sides of the long run, so that a change in the machine's load shows.
const [before, native] = [await seconds(ours), ((await seconds(theirs)) * permutations.length) / sample.length];
rmSync(join(scratch, "ours"), { recursive: true });
const after = await seconds(ours);
const same = sample.filter((values) => bodyOf(ourName(values)).equals(bodyOf(theirName(values))));
console.log(`${readdirSync(join(scratch, "ours")).length} permutations on ${availableParallelism()} cores`);
console.log(`${same.length} of ${sample.length} are the same as glslang's after the header`);
console.log(
  `glslang ${native.toFixed(1)} s; Shadewright ${before.toFixed(2)} s before and ${after.toFixed(2)} s after`,
);
console.log(`${(native / Math.max(before, after)).toFixed(1)}x, by the slower of the two`);
