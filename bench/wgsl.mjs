// Times GLSL to WGSL through our two replacement modules, beside the WebAssembly pair that ships in @babylonjs/core.
// usage: npm run bench:wgsl -- [FOLDER]...
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { TRANSLATORS } from "./translators.mjs";

const STAGES = { ".vert": "vertex", ".frag": "fragment", ".comp": "compute" };
/** The two take turns, so that a busy moment of the machine falls on both. */
const TURNS = 9;
/** A turn has enough rounds to read this much. */
const WARM_CHARACTERS = 1e6;
const MOST_ROUNDS = 200;

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

function shadersIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => extname(name) in STAGES)
    .map((name) => join(folder, name))
    .map((path) => ({ path, stage: STAGES[extname(path)], source: readFileSync(path, "utf8") }));
}

/** twgsl gives its complaint in place of the code. */
function isTranslated(translate, { source, stage }) {
  try {
    return translate(source, stage).includes(`@${stage}`);
  } catch {
    return false;
  }
}

function roundOf(translate, shaders) {
  const start = performance.now();
  for (const { source, stage } of shaders) translate(source, stage);
  return performance.now() - start;
}

function firstCall(name, { stage, path }) {
  return JSON.parse(execFileSync(process.execPath, [here("translators.mjs"), name, stage, path], { encoding: "utf8" }));
}

function measure(peers, shaders, characters, first) {
  const rounds = Math.min(Math.ceil(WARM_CHARACTERS / characters), MOST_ROUNDS);
  const times = peers.map(() => ({ warm: [], firsts: [] }));
  for (let turn = 0; turn < TURNS; turn++) {
    peers.forEach(({ name, translate }, i) => {
      for (let round = 0; round < rounds; round++) times[i].warm.push(roundOf(translate, shaders));
      times[i].firsts.push(firstCall(name, first));
    });
  }
  return times.map(({ warm, firsts }) => [
    Math.min(...warm),
    median(firsts.map(({ call }) => call)),
    median(firsts.map(({ load, call }) => load + call)),
  ]);
}

const given = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? ".", folder));
const peers = [];
for (const [name, load] of Object.entries(TRANSLATORS)) peers.push({ name, translate: await load() });
const shaders = (given.length > 0 ? given : [here("../examples")])
  .flatMap(shadersIn)
  .filter((shader) => peers.every(({ translate }) => isTranslated(translate, shader)))
  .sort((a, b) => a.source.length - b.source.length);
if (shaders.length === 0) {
  console.error("bench: there is no .vert, .frag or .comp file that both translate");
  process.exit(1);
}
const characters = shaders.reduce((sum, { source }) => sum + source.length, 0);
const largest = shaders.at(-1);
console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? "an unknown processor"}`);
console.log(`warm: the best round over ${shaders.length} shaders, ${(characters / 1000).toFixed(0)} KB`);
console.log(`first call: the median of ${TURNS} new processes, on ${largest.path}`);
const results = measure(peers, shaders, characters, largest);
const row = (name, cells) => console.log(name.padEnd(18) + cells.map((cell) => cell.padStart(24)).join(""));
row("", ["warm", "first call", "loading and first call"]);
for (const [i, times] of results.entries()) {
  const cells = times.map((time, column) => `${time.toFixed(1)} ms (${(time / results[0][column]).toFixed(2)}x)`);
  row(peers[i].name, cells);
}
