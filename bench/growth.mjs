// Runs each pass of the optimizer, and whole commands, on input of some size and of ten times that, and fails if one grows much faster.
// usage: npm run bench:growth -- [SHAPE]...
import { main } from "shadewright/cli";
import { jobFor, startCounting, timePasses } from "./growth-probes.mjs";
import { COMMAND_SHAPES, SHAPES } from "./growth-shapes.mjs";

const SIZE = 400;
const ROUNDS = 5;

/**
 * Linear growth gives a ratio near 10, and quadratic near 100. Steps are exact, but miss what built-ins such as
 * `indexOf` do. Time misses nothing, but is noisy. A pass that costs under `least` at the larger size is not judged.
 */
const TIME = { unit: "ms", least: 2, mostRatio: 35 };
const STEPS = { unit: "steps", least: 1000, mostRatio: 15 };

/** The two sizes take turns, so that both meet the same compiled code and the same load on the machine. */
function bestTimes(jobs) {
  const best = jobs.map(() => ({}));
  for (let round = 0; round < ROUNDS; round++) {
    jobs.forEach((job, i) => {
      for (const [pass, time] of Object.entries(timePasses(job))) best[i][pass] = Math.min(best[i][pass] ?? time, time);
    });
  }
  return best;
}

function report(shape, [small, large], { unit, least, mostRatio }) {
  const ratio = (pass) => large[pass] / (small[pass] ?? 0);
  const show = (pass) => `${pass} ${large[pass].toFixed(0)} ${unit}, x${ratio(pass).toFixed(1)}`;
  const passes = Object.keys(large).filter((pass) => pass !== "all" && large[pass] >= least);
  passes.sort((a, b) => ratio(b) - ratio(a));
  console.log(`${shape.padEnd(16)}${show("all").padEnd(30)}steepest: ${passes.slice(0, 2).map(show).join("; ")}`);
  for (const pass of passes.filter((each) => ratio(each) > mostRatio)) {
    console.log(`  TOO STEEP: ${show(pass)}`);
    process.exitCode = 1;
  }
}

/** The processor's time for a run, and the size of what it prints. */
function runCommand([line, source]) {
  let [bytes, messages] = [0, ""];
  const stdout = { write: (chunk) => (bytes += chunk.length) };
  const stderr = { write: (chunk) => (messages += chunk) };
  globalThis.gc();
  const before = process.cpuUsage();
  const status = main([...line.split(" "), "--project", "none"], { cwd: ".", stdout, stderr, stdin: () => source });
  if (status !== 0) throw new Error(`${line}: ${messages.slice(0, 500)}`);
  const { user, system } = process.cpuUsage(before);
  return { time: (user + system) / 1000, bytes };
}

function reportCommand(name) {
  const runs = [SIZE, 10 * SIZE].map((size) => COMMAND_SHAPES[name](size));
  const rounds = Array.from({ length: ROUNDS }, () => runs.map(runCommand));
  const [small, large] = runs.map((_, i) => Math.min(...rounds.map((round) => round[i].time)));
  const growth = rounds[0][1].bytes / rounds[0][0].bytes;
  console.log(`${name.padEnd(18)}${large.toFixed(0)} ms, x${(large / small).toFixed(1)}; output x${growth.toFixed(1)}`);
  if (large / small <= TIME.mostRatio && growth <= STEPS.mostRatio) return;
  console.log("  TOO STEEP");
  process.exitCode = 1;
}

const asked = (table) => Object.keys(table).filter((name) => process.argv.length === 2 || process.argv.includes(name));
for (const name of asked(COMMAND_SHAPES)) reportCommand(name);
console.log();
const shapes = asked(SHAPES).map((name) => [name, [SIZE, 10 * SIZE].map((size) => jobFor(SHAPES[name](size)))]);
for (const [name, jobs] of shapes) report(name, bestTimes(jobs), TIME);
console.log();
const countSteps = await startCounting();
for (const [name, jobs] of shapes) report(name, jobs.map(countSteps), STEPS);
