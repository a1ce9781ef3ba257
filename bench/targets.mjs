// Times SPIR-V to GLSL, HLSL and Metal beside spirv-cross, both warm.
// usage: npm run bench:targets -- [FOLDER]...
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "shadewright";
import { spirvToGlsl } from "shadewright/to-glsl";
import { spirvToHlsl } from "shadewright/to-hlsl";
import { spirvToMetal } from "shadewright/to-metal";

const TARGETS = {
  GLSL: [(spirv) => spirvToGlsl(spirv, { version: "vulkan" }), ["--vulkan-semantics"]],
  HLSL: [spirvToHlsl, ["--hlsl", "--shader-model", "51"]],
  Metal: [spirvToMetal, ["--msl", "--msl-version", "20300"]],
};
const TURNS = 3;
const ROUNDS = 40;

/** The processor time, in milliseconds, of a run that translates the module that many times. Undefined if it fails. */
function timeOfPeer(spirv, flags, iterations) {
  const command = 'TIMEFORMAT="%3U %3S"; time spirv-cross - "$@" >/dev/null';
  const args = ["-c", command, "bash", ...flags, "--iterations", `${iterations}`];
  const { status, stderr } = spawnSync("bash", args, { input: spirv, encoding: "utf8" });
  return status === 0
    ? 1000 *
        stderr
          .trim()
          .split("\n")
          .at(-1)
          .split(" ")
          .reduce((sum, part) => sum + Number(part), 0)
    : undefined;
}

/** With the compiler's and the collector's threads. */
function timeOfOurs(translate, modules) {
  const start = process.cpuUsage();
  for (let round = 0; round < ROUNDS; round++) for (const spirv of modules) translate(spirv);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / ROUNDS;
}

if (spawnSync("spirv-cross", ["--revision"]).error) {
  console.error("bench: spirv-cross is not on the PATH");
  process.exit(1);
}
const given = process.argv.slice(2).map((folder) => resolve(process.env.INIT_CWD ?? ".", folder));
const all = (given.length > 0 ? given : [fileURLToPath(new URL("../examples", import.meta.url))])
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /\.(vert|frag|comp)$/.test(path))
  .flatMap((path) => compile(readFileSync(path), { path }).spirv ?? []);

console.log(
  `Node ${process.versions.node} on ${cpus()[0]?.model ?? "an unknown processor"}: processor time, the best of ${TURNS} turns`,
);
const row = (...cells) => console.log(cells.map((cell) => `${cell}`.padStart(14)).join(""));
row("", "shaders", "ours", "spirv-cross", "ratio");
for (const [name, [translate, flags]] of Object.entries(TARGETS)) {
  const modules = all.filter((spirv) => translate(spirv).ok && timeOfPeer(spirv, flags, 1) !== undefined);
  for (let turn = 0; turn < TURNS; turn++) timeOfOurs(translate, modules);
  let [ours, theirs] = [Infinity, Infinity];
  for (let turn = 0; turn < TURNS; turn++) {
    ours = Math.min(ours, timeOfOurs(translate, modules));
    const times = modules.map((spirv) => (timeOfPeer(spirv, flags, ROUNDS + 1) - timeOfPeer(spirv, flags, 1)) / ROUNDS);
    theirs = Math.min(
      theirs,
      times.reduce((sum, time) => sum + time, 0),
    );
  }
  row(name, modules.length, `${ours.toFixed(1)} ms`, `${theirs.toFixed(1)} ms`, `${(theirs / ours).toFixed(2)}x`);
}
