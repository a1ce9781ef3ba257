// Checks `shadewright dis` on the modules of the conformance suite `spirv-core`, with and without debug information.
// It must print what spirv-dis prints, in either byte order, and spirv-as must make the same code of that again.
// usage: compare-disassembly.mjs
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { main } from "shadewright/cli";

const set = fileURLToPath(new URL("../../shared/conformance/sets/glslang/", import.meta.url));
const everyCase = Object.values(JSON.parse(readFileSync(join(set, "cases.json"), "utf8"))).flat();
const cases = everyCase.filter(({ id }) => id?.startsWith("spirv-core/"));
const scratch = mkdtempSync(join(tmpdir(), "shadewright-"));

function shadewright(args, input) {
  let printed = "";
  const stdout = { write: (text) => (printed += text) };
  const status = main(args, { cwd: join(set, "inputs"), stdout, stderr: { write() {} }, stdin: () => input });
  if (status !== 0) throw new Error(`shadewright ${args.join(" ")} ended with status ${status}`);
  return printed;
}

function tool(name, args, input) {
  return execFileSync(name, [...args, "-"], { input, maxBuffer: 1 << 28 });
}

/** Assembling numbers the ids afresh, so each is replaced by the order of its first mention. */
function withoutIds(binary) {
  const ids = new Map();
  const text = String(tool("spirv-dis", ["--raw-id", "--no-header", "--no-indent"], binary));
  const renamed = (id) => ids.get(id) ?? ids.set(id, `%${ids.size}`).get(id);
  return text.replace(/"(?:\\.|[^"\\])*"|%\d+/gs, (word) => (word.startsWith("%") ? renamed(word) : word));
}

function faultOf(args) {
  const path = join(scratch, "module.spv");
  shadewright([...args, "-o", path]);
  const binary = readFileSync(path);
  const text = shadewright(["dis", "-"], binary);
  if (text !== String(tool("spirv-dis", [], binary))) return "spirv-dis prints another text";
  if (text !== shadewright(["dis", "-"], Buffer.from(binary).swap32()))
    return "the other byte order gives another text";
  return withoutIds(tool("spirv-as", ["-o", "-"], text)) === withoutIds(binary)
    ? undefined
    : "spirv-as makes other code";
}

try {
  const runs = cases.flatMap(({ args }) => [args, [...args, "-gVS"]]);
  const faults = runs.map((args) => [args.join(" "), faultOf(args)]).filter(([, fault]) => fault !== undefined);
  for (const [command, fault] of faults) console.error(`${command}: ${fault}`);
  console.log(`${runs.length - faults.length} of ${runs.length} modules are printed as spirv-dis does, and reassemble`);
  if (faults.length > 0 || runs.length === 0) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
