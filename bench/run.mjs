// Times Shadewright beside native glslang and @webgpu/glslang, warm and cold, in one run.
// usage: npm run bench -- [-O] [FOLDER]...
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { milliseconds, native, STAGES, shadewright, webAssembly } from "./compilers.mjs";

/** The compilers take turns, so that a busy moment of the machine falls on all of them. */
const TURNS = 3;
/** A turn has enough rounds to read this much, so that V8 has optimized the compiler even if the shaders are small. */
const WARM_CHARACTERS = 2e6;
const LEAST_ROUNDS = 12;
const MOST_ROUNDS = 2000;
const COLD_RUNS = 5;

function shadersIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => extname(name) in STAGES)
    .sort()
    .map((name) => join(folder, name))
    .map((path) => ({ path, stage: STAGES[extname(path)], source: readFileSync(path, "utf8") }));
}

function sizeOf(shaders) {
  return shaders.reduce((sum, { source }) => sum + source.length, 0);
}

function succeeds([file, ...args]) {
  // Extra certificates slow every start of Node, and have nothing to do with compiling.
  const { NODE_EXTRA_CA_CERTS, ...env } = process.env;
  return spawnSync(file, args, { env, stdio: "ignore" }).status === 0;
}

function measure(compilers, shaders, largest, output) {
  const rounds = Math.min(Math.max(Math.ceil(WARM_CHARACTERS / sizeOf(shaders)), LEAST_ROUNDS), MOST_ROUNDS);
  const times = compilers.map(() => ({ warm: [], cold: [] }));
  for (let turn = 0; turn < TURNS; turn++) {
    compilers.forEach(({ warm, command }, i) => {
      times[i].warm.push(...(warm?.(shaders, rounds) ?? []));
      for (let run = 0; run < COLD_RUNS; run++)
        times[i].cold.push(milliseconds(() => succeeds(command(largest, output))));
    });
  }
  return times.map(({ warm, cold }) => ({
    warm: Math.min(...warm),
    cold: cold.sort((a, b) => a - b)[cold.length >> 1],
  }));
}

function printTable(compilers, results) {
  const cell = (time, ours) =>
    Number.isFinite(time) ? `${time.toFixed(1)} ms (${(time / ours).toFixed(2)}x)` : "not measured";
  const row = (name, warm, cold) => console.log(`${name.padEnd(18)}${warm.padStart(22)}${cold.padStart(22)}`);
  row("", "warm", "cold");
  results.forEach(({ warm, cold }, i) => {
    row(compilers[i].name, cell(warm, results[0].warm), cell(cold, results[0].cold));
  });
}

function benchmark(folders, scratch, optimize) {
  const output = join(scratch, "out.spv");
  const peer = native(scratch, optimize);
  if (peer === undefined) console.log("glslang is left out: it is not on the PATH.");
  else if (peer.warm === undefined) console.log("glslang is not timed warm: that needs cc and glslang's library.");
  // The WebAssembly peer has no optimizer.
  const compilers = [shadewright(optimize), peer, !optimize && webAssembly()].filter(Boolean);

  const found = folders.flatMap(shadersIn);
  // The WebAssembly peer is the strictest, and refuses what needs #include or assigned bindings.
  const shaders = found.filter((shader) => compilers.every(({ command }) => succeeds(command(shader, output))));
  if (shaders.length === 0) return fail("there is no .vert, .frag or .comp file that every compiler accepts");
  const largest = shaders.reduce((a, b) => (b.source.length > a.source.length ? b : a));
  const kilobytes = sizeOf(shaders) / 1000;

  console.log(`Node ${process.versions.node} on ${cpus()[0]?.model ?? "an unknown processor"}`);
  console.log(`warm: the best round over ${shaders.length} shaders, ${kilobytes.toFixed(0)} KB, in one process`);
  console.log(`cold: the median process, on ${largest.path}`);
  if (found.length > shaders.length)
    console.log(`left out, as some compiler refuses them: ${found.length - shaders.length}`);
  printTable(compilers, measure(compilers, shaders, largest, output));
}

function fail(message) {
  console.error(`bench: ${message}`);
  process.exitCode = 1;
}

const words = process.argv.slice(2);
const given = words.filter((word) => word !== "-O").map((folder) => resolve(process.env.INIT_CWD ?? ".", folder));
const missing = given.find((folder) => !existsSync(folder));
const scratch = mkdtempSync(join(tmpdir(), "shadewright-bench-"));
try {
  if (missing !== undefined) fail(`there is no folder ${missing}`);
  else
    benchmark(
      given.length > 0 ? given : [fileURLToPath(new URL("../examples", import.meta.url))],
      scratch,
      words.includes("-O"),
    );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
