// Runs each pass of the optimizer on modules of some size and of ten times that, and fails if one grows much faster.
// usage: npm run bench:growth -- [SHAPE]...
import { jobFor, startCounting, timePasses } from "./growth-probes.mjs";
import { SHAPES } from "./growth-shapes.mjs";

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
  console.log(`${shape.padEnd(12)}${show("all").padEnd(30)}steepest: ${passes.slice(0, 2).map(show).join("; ")}`);
  for (const pass of passes.filter((each) => ratio(each) > mostRatio)) {
    console.log(`  TOO STEEP: ${show(pass)}`);
    process.exitCode = 1;
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES);
const shapes = names.map((name) => [name, [SIZE, 10 * SIZE].map((size) => jobFor(SHAPES[name](size)))]);
for (const [name, jobs] of shapes) report(name, bestTimes(jobs), TIME);
console.log();
const countSteps = await startCounting();
for (const [name, jobs] of shapes) report(name, jobs.map(countSteps), STEPS);
