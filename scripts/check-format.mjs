// Formats a copy of each folder, and checks that every shader in it compiles to the same module as before, or fails for
// the same reasons, and that formatting again changes nothing.
// usage: node scripts/check-format.mjs FOLDER...
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile } from "../dist/index.js";

const COMMAND = fileURLToPath(new URL("../dist/bin.cjs", import.meta.url));
const format = (...args) => spawnSync(process.execPath, [COMMAND, "format", ...args], { encoding: "utf8" });

function outcome(root, name) {
  const include = (written, from) => {
    const path = join(dirname(from), written);
    return existsSync(join(root, path)) ? { path, source: readFileSync(join(root, path)) } : undefined;
  };
  const language = /(^|\/)hlsl\./.test(name) ? "hlsl" : undefined;
  const stage = /\.(glsl|hlsl)$/.test(name) && !/\.\w{4}\.\w+$/.test(name) ? "fragment" : undefined;
  const options = { path: name, language, stage, include, target: "vulkan1.3" };
  const { spirv, diagnostics } = compile(readFileSync(join(root, name)), options);
  return {
    isModule: spirv !== undefined,
    text: `${spirv ?? diagnostics.find((each) => each.severity === "error").code}`,
  };
}

const faults = [];
let [files, modules] = [0, 0];
for (const folder of process.argv.slice(2)) {
  const copy = mkdtempSync(join(tmpdir(), "shadewright-format-"));
  for (const entry of readdirSync(folder)) cpSync(join(folder, entry), join(copy, entry), { recursive: true });
  const first = format("--write", copy);
  if (first.status !== 0) faults.push(first.stderr);
  for (const path of format("--check", copy).stdout.split("\n").filter(Boolean)) faults.push(`${path} changes again`);
  for (const name of first.stdout
    .split("\n")
    .filter(Boolean)
    .map((path) => path.slice(copy.length + 1))) {
    const [before, after] = [outcome(folder, name), outcome(copy, name)];
    if (before.text !== after.text) faults.push(`${join(folder, name)} compiles differently`);
    files++;
    if (before.isModule) modules++;
  }
  rmSync(copy, { recursive: true });
}
console.log([...faults, `${files} files changed, ${modules} of them compile, ${faults.length} faults`].join("\n"));
process.exitCode = faults.length > 0 || modules === 0 ? 1 : 0;
