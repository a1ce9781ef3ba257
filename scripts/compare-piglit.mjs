// Counts how often we, and glslang, give the verdict that piglit's parser tests expect. It fails if glslang does better.
// usage: compare-piglit.mjs TESTS [--all] [--list]
//   TESTS   the `tests` folder of Debian's piglit (`apt-get download piglit`, then `dpkg-deb -x`)
//   --all   counts the tests of extensions too
//   --list  shows each test that we get wrong, and each where our errors are on other lines than glslang's
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { main } from "shadewright/cli";

const [folder, ...flags] = process.argv.slice(2);
const BATCH = 200;

function testsIn(root) {
  const paths = readdirSync(root, { recursive: true }).filter((path) =>
    /\.(vert|tesc|tese|geom|frag|comp)$/.test(path),
  );
  return paths.sort().flatMap((path) => {
    const text = readFileSync(join(root, path), "latin1");
    const setting = (name) => new RegExp(`${name}:[ \\t]*(.*)`).exec(text)?.[1].trim();
    const expected = setting("expect_result");
    if (expected === undefined || (setting("require_extensions") && !flags.includes("--all"))) return [];
    const isEs = /^(1\.00|.*es)/i.test(setting("glsl_version") ?? "");
    return [{ path, passes: expected.startsWith("pass"), links: setting("check_link") === "true", isEs }];
  });
}

const argumentsFor = ({ isEs, links }) => ["-C", ...(isEs ? [] : ["-d"]), ...(links ? ["-l"] : [])];
const errorsIn = (log) => log.split("\n").filter((line) => line.startsWith("ERROR: "));
const linesOf = (errors) => [...new Set(errors.map((error) => /:(\d+): /.exec(error)?.[1]))].sort().join();

/** glslang takes long to start, so it gets many files at once where nothing is linked. */
function referenceErrors(tests) {
  const errors = new Map();
  const groups = [true, false].map((isEs) => tests.filter((test) => !test.links && test.isEs === isEs));
  const batches = tests.filter(({ links }) => links).map((test) => [test]);
  for (const group of groups) while (group.length > 0) batches.push(group.splice(0, BATCH));
  for (const batch of batches) {
    const paths = batch.map(({ path }) => path);
    const run = spawnSync("glslang", [...argumentsFor(batch[0]), ...paths], { cwd: folder, encoding: "latin1" });
    if (run.error) throw run.error;
    if (run.signal !== null && batch.length > 1)
      batches.push(batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1));
    let current = paths[0];
    for (const path of paths) errors.set(path, run.signal === null ? [] : ["ERROR: crashed"]);
    for (const line of (run.stdout + run.stderr).split("\n")) {
      if (paths.includes(line)) current = line;
      else errors.get(current).push(...errorsIn(line));
    }
  }
  return errors;
}

async function ourErrors(test) {
  let log = "";
  const stream = { write: (text) => (log += text) };
  await main(["glslang", ...argumentsFor(test), test.path], { cwd: folder, stdout: stream, stderr: stream });
  return errorsIn(log);
}

const tests = testsIn(folder);
const reference = referenceErrors(tests);
const right = { shadewright: 0, glslang: 0 };
for (const test of tests) {
  const [ours, theirs] = [await ourErrors(test), reference.get(test.path)];
  const [isOurs, isTheirs] = [ours, theirs].map((errors) => (errors.length === 0) === test.passes);
  right.shadewright += isOurs;
  right.glslang += isTheirs;
  if (!flags.includes("--list") || (isOurs && linesOf(ours) === linesOf(theirs))) continue;
  const who = isOurs ? (isTheirs ? "lines" : "glslang") : isTheirs ? "we" : "both";
  console.log([who, test.path, theirs[0], ours[0]].join("\t").replaceAll(`${test.path}:`, ""));
}
console.log(`Of ${tests.length} verdicts, Shadewright has ${right.shadewright} right and glslang ${right.glslang}.`);
process.exitCode = right.shadewright < right.glslang ? 1 : 0;
