// Times Shadewright beside the peers that are installed. docs/performance.md has the method.
// usage: npm run bench -- [MEASURE]... [FOLDER]...
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { glslang, glslangInWebAssembly, shadewright, slang, tint } from "./compilers.mjs";
import { glslShaders, TINY, TINY_HLSL, translated } from "./shaders.mjs";

const BOTH_GLSLANGS = [glslang, glslangInWebAssembly];
const asIs = (shaders) => shaders;
const as = (language) => (shaders) => translated(shaders, language);

/** `way` is the compilers' function that is called. All but "warm" take the largest of the shaders. */
const MEASURES = {
  warm: { way: "warm", shaders: asIs, peers: BOTH_GLSLANGS },
  "warm-optimized": { way: "warm", shaders: asIs, peers: [glslang], optimizes: true },
  "warm-hlsl": { way: "warm", shaders: as("hlsl"), peers: [glslang] },
  "warm-slang": { way: "warm", shaders: as("slang"), peers: [slang] },
  "warm-wgsl": { way: "warm", shaders: as("wgsl"), peers: [tint] },
  tiny: { way: "warm", shaders: () => Array(100).fill(TINY), peers: [glslang] },
  "first-call": { way: "firstCall", shaders: asIs, peers: [glslang] },
  cold: { way: "cold", shaders: asIs, peers: BOTH_GLSLANGS },
  "cold-optimized": { way: "cold", shaders: asIs, peers: [glslang], optimizes: true },
  "cold-tiny": { way: "cold", shaders: () => [TINY], peers: [glslang] },
  "cold-hlsl": { way: "cold", shaders: () => [TINY_HLSL], peers: [glslang] },
  "cold-hlsl-large": { way: "cold", shaders: as("hlsl"), peers: [glslang] },
};

/** The compilers take turns, so that a busy moment of the machine falls on all of them. */
const TURNS = 3;
/** Our turn reads this much, so that V8 has optimized the compiler even if the shaders are small. */
const WARM_CHARACTERS = 2e6;
const LEAST_ROUNDS = 12;
const MOST_ROUNDS = 500;
/** The peers are compiled ahead of time. */
const PEER_ROUNDS = 3;
const PROCESSES = 15;

async function bestRounds(compilers, shaders) {
  const characters = shaders.reduce((sum, { source }) => sum + source.length, 0);
  const rounds = Math.min(Math.max(Math.ceil(WARM_CHARACTERS / characters), LEAST_ROUNDS), MOST_ROUNDS);
  const best = compilers.map(() => Infinity);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [i, { warm }] of compilers.entries())
      best[i] = Math.min(best[i], ...(await warm(shaders, i === 0 ? rounds : PEER_ROUNDS)));
  }
  return best;
}

function medianProcesses(compilers, way, shaders) {
  const largest = shaders.reduce((a, b) => (b.source.length > a.source.length ? b : a));
  const runs = Array.from({ length: PROCESSES }, () => compilers.map((compiler) => compiler[way](largest)));
  return compilers.map((_, i) => runs.map((run) => run[i]).sort((a, b) => a - b)[PROCESSES >> 1]);
}

/** Those that every compiler accepts, each with the path of a file. */
async function usable(shaders, compilers, scratch) {
  const saved = new Map();
  for (const shader of new Set(shaders)) {
    const file = { ...shader, path: join(scratch, `${saved.size}-${basename(shader.name)}`) };
    writeFileSync(file.path, file.source);
    const verdicts = await Promise.all(compilers.map(({ accepts }) => accepts(file)));
    saved.set(shader, verdicts.every(Boolean) ? file : []);
  }
  return shaders.flatMap((shader) => saved.get(shader));
}

/** What to print, in parts. */
async function measure({ way, shaders: shadersFrom, peers, optimizes = false }, folders, scratch) {
  const found = await Promise.all([shadewright, ...peers].map((make) => make({ way, optimizes, scratch })));
  const compilers = found.filter((each) => typeof each !== "string");
  const notes = found.filter((each) => typeof each === "string").map((reason) => `skipped: ${reason}`);
  const all = shadersFrom(glslShaders(folders));
  const shaders = await usable(all, compilers, scratch);
  if (shaders.length === 0) return ["skipped: there is no shader that every compiler accepts"];
  if (shaders.length < all.length) notes.push(`without ${all.length - shaders.length} that some compiler refuses`);

  const times = way === "warm" ? await bestRounds(compilers, shaders) : medianProcesses(compilers, way, shaders);
  const ratio = (i) => (i === 0 ? "" : ` (${(times[i] / times[0]).toFixed(2)}x)`);
  return [...compilers.map(({ name }, i) => `${name} ${times[i].toFixed(1)} ms${ratio(i)}`), ...notes];
}

const words = process.argv.slice(2);
const isMeasure = (word) => Object.hasOwn(MEASURES, word);
const names = words.some(isMeasure) ? words.filter(isMeasure) : Object.keys(MEASURES);
const folders = words.filter((word) => !isMeasure(word)).map((word) => resolve(process.env.INIT_CWD ?? ".", word));
const missing = folders.find((folder) => !existsSync(folder));
if (missing !== undefined) {
  console.error(`bench: ${missing} is no folder, and the measures are ${Object.keys(MEASURES).join(", ")}`);
  process.exitCode = 1;
} else if (names.length > 1) {
  console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? "an unknown processor"}`);
  // Each has a process of its own, so that none inherits another's heap or compiled code.
  const statuses = names.map(
    (name) => spawnSync(process.execPath, [process.argv[1], name, ...folders], { stdio: "inherit" }).status,
  );
  process.exitCode = statuses.every((status) => status === 0) ? 0 : 1;
} else {
  const scratch = mkdtempSync(join(tmpdir(), "shadewright-bench-"));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  console.log(names[0].padEnd(17) + (await measure(MEASURES[names[0]], folders, scratch)).join("; "));
  // Dawn would keep the process alive.
  process.exit();
}
