// A route for the values suite that runs Metal on the processor, by way of test/targets/metal.
// usage: node ../shared/values/run.mjs --via scripts/metal-route.mjs
//
// With METAL_FROM=spirv-cross or METAL_FROM=slang it runs that compiler's Metal instead, which tests the header.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { kernelOf, runKernel, runMetal } from "../test/targets/metal/clang.mjs";

const { main } = createRequire(import.meta.url)("../dist/cli.cjs");
const peer = process.env.METAL_FROM;

/** What the command says of a case's Metal, besides the text. */
async function factsOf({ set, file, entry, args }) {
  const folder = mkdtempSync(join(tmpdir(), "shadewright-"));
  let printed = "";
  const stdout = { write: (chunk) => (printed += chunk) };
  const command = ["compile", file, "--project", "none", "--stage", "compute", "--entry", entry, "-w", ...args];
  await main([...command, "--json", "-o", join(folder, "a.metal")], {
    cwd: join(set, "inputs"),
    stdout,
    stderr: stdout,
  });
  rmSync(folder, { recursive: true });
  return JSON.parse(printed).metal;
}

const componentsOf = ({ format }) => Number(/x(\d)$/.exec(format)?.[1] ?? 1);

/** A peer's parameters are found by their names, which it may have numbered. */
function runPeer(code, slots, workgroupSize, groups, constants) {
  const { parameters } = kernelOf(code);
  const memories = slots.map((slot) => {
    const own = slot.variable.replace(/\W+/g, "_") + (slot.isArray ? `_${slot.element}` : "");
    const isNamed = ({ name, type }) =>
      [name, / (\w+)&$/.exec(type)?.[1]].some((each) => each === own || each?.replace(/_\d+$/, "") === own);
    const { attribute, index } = parameters.find(isNamed) ?? {};
    return { table: attribute, index, data: slot.data, components: componentsOf(slot) };
  });
  return runKernel(code, { groups, workgroupSize, memories, constants });
}

async function peerCode(spirv, { set, file, entry }) {
  if (peer === "slang") {
    const { compile } = await import("../../shared/lib/slang.mjs");
    const { code } = compile(join(set, "inputs", file), { target: "metal", entry });
    return code.replace(/#include <metal_(math|texture)>/g, "").replace("[[kernel]]", "kernel");
  }
  const flags = ["--msl", "--msl-version", "30000", "--msl-texture-buffer-native", "-"];
  const code = execFileSync("spirv-cross", flags, { input: spirv, encoding: "utf8", stdio: "pipe" });
  // The header has one space for `constant` and `const device`, so one of two such overloads must go.
  return code
    .replace(/#include <(simd\/simd.h|metal_atomic)>/g, "")
    .replace(/^.*\) const constant\n {4}\{[^}]*\}/gm, "")
    .replace(/^template<.*\n.*spvArrayCopyFromConstant.*\n\{[\s\S]*?\n\}/gm, "")
    .replaceAll("spvArrayCopyFromConstant", "spvArrayCopyFromDevice");
}

export default {
  flags: peer ? [] : ["--to", "metal"],
  validate: () => undefined,
  async execute(output, slots, testCase) {
    const constants = Object.fromEntries((testCase.constants ?? []).map(({ id, value }) => [id, value]));
    const facts = await factsOf(testCase);
    if (facts === undefined) throw new Error("Metal cannot express it");
    if (peer) return runPeer(await peerCode(output, testCase), slots, facts.workgroupSize, testCase.groups, constants);
    const given = slots.map((slot) => ({
      ...slot,
      isPushConstant: slot.kind === "push",
      components: componentsOf(slot),
    }));
    return runMetal({ ...facts, code: output.toString() }, given, testCase.groups, constants);
  },
};
