// What the tests of HLSL share.

import { expect } from "vitest";
import { type CompileOptions, compile, disassemble } from "../../src/api/index.ts";
import { type RunOptions, runEveryWay } from "../run/harness.ts";
import { validationError } from "../support.ts";

/** Runs `body` once. It reads `n[i]` and `x[i]`, which the compiler cannot know, and gives what it `put`s. */
export function outputOf(body, declarations = "", more = [], options: RunOptions = {}) {
  const source = `
    [[vk::binding(0)]] RWStructuredBuffer<float> results;
    [[vk::binding(1)]] StructuredBuffer<int> n;
    [[vk::binding(2)]] StructuredBuffer<float> x;
    static int count = 0;
    void put(float value) { results[++count] = value; results[0] = count; }
    void put2(float2 v) { put(v.x); put(v.y); }
    void put3(float3 v) { put2(v.xy); put(v.z); }
    void put4(float4 v) { put3(v.xyz); put(v.w); }
    ${declarations}
    [numthreads(1, 1, 1)] void main() { ${body} }`;
  const buffers = [
    new Float32Array(64),
    Int32Array.from(Array(16).keys()),
    Float32Array.from(Array(16).keys()),
    ...more,
  ];
  const [results] = runEveryWay(source, { language: "hlsl", target: "vulkan1.1", ...options }, buffers);
  return [...results.subarray(1, 1 + results[0])];
}

const ENVIRONMENTS = { 65536: "vulkan1.0", 66304: "vulkan1.1", 66816: "vulkan1.2", 67072: "vulkan1.3" };

/** The first version of Vulkan that takes the module. */
export function environmentOf(spirv: Uint32Array) {
  return ENVIRONMENTS[spirv[1]];
}

/** The module must be valid, whether or not it is optimized. Gives the tidied one as text, with single spaces. */
export function assemblyOf(source: string, options: CompileOptions = {}, validates = true) {
  const [tidied] = ([undefined, "none"] as const).map((optimize) => {
    const { spirv, diagnostics } = compile(source, { language: "hlsl", optimize, ...options });
    if (spirv === undefined) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
    if (validates) expect(validationError(spirv, environmentOf(spirv))).toBe("");
    return spirv;
  });
  return disassemble(tidied).replace(/ +/g, " ");
}

/** As in `["undeclared@2"]`. */
export function errorsOf(source: string, options: CompileOptions = {}) {
  const { diagnostics } = compile(source, { language: "hlsl", ...options });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ code, line }) => `${code}@${line}`);
}

/** The `set.binding` of each variable that has one, by name. */
export function slotsIn(assembly: string) {
  const setOf = (name) => assembly.match(new RegExp(`OpDecorate %${name} DescriptorSet (\\d+)`))[1];
  const bound = [...assembly.matchAll(/OpDecorate %(\w+) Binding (\d+)/g)];
  return Object.fromEntries(bound.map(([, name, binding]) => [name, `${setOf(name)}.${binding}`]));
}

export function includeFrom(files: Record<string, string>): CompileOptions["include"] {
  return (name) => files[name];
}
