import { spawnSync } from "node:child_process";
import { afterEach, expect, test, vi } from "vitest";
import { glslang, testWithTools, testWithValidator, validationError } from "../support.ts";
import { testAgainst } from "./reference.ts";

const files = {
  "a.frag": "#version 450\nvoid main() { discard; }\n",
  "bad.frag": "#version 450\nvoid main() { x; }\n",
  "invalid.vert": "#version 450\nlayout(binding = 0) uniform sampler2DRect r;\nvoid main() {}\n",
  "packed.comp": "#version 450\nbuffer B { float a; vec3 b; layout(offset = 20) vec2 c; };\nvoid main() {}\n",
  "separate.frag": `#version 450
uniform texture2D t[2]; uniform sampler s; out vec4 c;
vec4 at(texture2D image, sampler filtering) { return texture(sampler2D(image, filtering), vec2(0)); }
void main() { c = at(t[1], s) + texture(sampler2D(t[0], s), vec2(1)); }
`,
  "includes.vert": `#version 450
#extension GL_GOOGLE_include_directive : require
#include "z.h"
#include "empty.h"
#include "b.h"
void main() {}
`,
  "z.h": "#define Z\n\n",
  "b.h": "int b;",
  "empty.h": "",
  "braces.frag": "#define INIT(list) = list\nfloat2 v INIT({1, 2});\n",
  "lost.frag": '#include "missing.h"\nfloat4 main() : SV_Target { return unknown; }',
  "p.frag": `Texture2D t : register(t1); SamplerState s : register(s0);
float4 main(float4 p : SV_Position, float2 uv : TexCoord0) : SV_Target { return t.Sample(s, uv) * p.w; }`,
  "counted.comp": "AppendStructuredBuffer<float> b; [numthreads(1, 1, 1)] void main() { b.Append(1); }",
};
const assembly = (args) => glslang(`--spirv-dis ${args}`, files).stdout;
const HLSL = "-V -D -e main";

afterEach(() => vi.unstubAllEnvs());

testWithTools(["glslang"], "every flag in glslang's help is known", () => {
  const { stdout } = spawnSync("glslang", ["--help"], { encoding: "utf8" });
  const flags = new Set(stdout.slice(stdout.indexOf("Options:")).match(/(?<=^ {2}|\| )--?[a-zA-Z][\w-]*(?![{\w])/gm));
  expect(flags.size).toBeGreaterThan(120);
  expect([...flags].filter((flag) => glslang(flag).stderr.includes("not supported"))).toEqual([]);
});

test("--discard-is-terminate counts from SPIR-V 1.6 on", () => {
  expect(assembly("--target-env vulkan1.3 --discard-is-terminate a.frag")).toContain("OpTerminateInvocation");
  expect(assembly("-V --discard-is-terminate a.frag")).toContain("OpKill");
});

test("--absolute-path puts the folder in each message", () => {
  expect(glslang("--absolute-path bad.frag", files).stdout).toMatch(/^ERROR: .+shadewright-\w+\/bad.frag:2: /m);
});

test("--dump-builtin-symbols warns that it does nothing", () => {
  expect(glslang("--dump-builtin-symbols a.frag", files)).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^WARNING/),
  });
});

test("--auto-sampled-textures leaves combined samplers alone, in parameters too", () => {
  const text = assembly("-V --amb --aml --auto-sampled-textures separate.frag");
  expect(text).toContain("OpTypeSampledImage");
  expect(text).not.toMatch(/OpTypeSampler|OpSampledImage/);
});

test("--hlsl-offsets packs a vector behind a scalar", () => {
  expect(assembly("-V --amb --hlsl-offsets packed.comp").match(/(?<=Offset )\d+/g)).toEqual(["0", "4", "20"]);
});

test("--rsb places a register, and --hlsl-iomap shifts by its kind", () => {
  expect(assembly(`${HLSL} p.frag --rsb frag t1 2 7`)).toMatch(/%t Binding 7\n.*%t DescriptorSet 2/);
  expect(assembly(`${HLSL} --hlsl-iomap --stb 20 p.frag`)).toContain("%t Binding 21");
});

test("a missing include ends an HLSL compile", () => {
  const { status, stderr } = glslang(`${HLSL} lost.frag`, files);
  expect([status, new Set(stderr.match(/lost.frag:\d+/g))]).toEqual([2, new Set(["lost.frag:1"])]);
});

testWithValidator("-fhlsl_functionality1 names semantics, and counters before their buffers", () => {
  expect(assembly(`${HLSL} -fhlsl_functionality1 p.frag`)).toContain('%uv UserSemantic "TEXCOORD0"');
  const { stdout, written } = glslang(`${HLSL} -fhlsl_functionality1 --spirv-dis counted.comp`, files);
  expect(stdout).toMatch(/OpDecorateId %b\w* CounterBuffer %b_count/);
  expect(validationError(new Uint32Array(Uint8Array.from(written["comp.spv"]).buffer))).toBe("");
});

testWithValidator("--spirv-val passes on what the validator says", () => {
  expect(glslang("-V --spirv-val a.frag", files)).toMatchObject({ status: 0, stderr: "a.frag\n" });
  expect(glslang("-V --spirv-val invalid.vert", files).stdout).toContain("SampledRect");
});

test("--spirv-val warns where there is no validator", () => {
  vi.stubEnv("PATH", "/nowhere");
  const { status, stderr, written } = glslang("-V --spirv-val a.frag", files);
  expect([status, Object.keys(written)]).toEqual([0, ["frag.spv"]]);
  expect(stderr).toMatch(/^WARNING: .*nothing was validated/m);
});

for (const args of [
  "-V --spirv-dis a.frag",
  "-V --depfile deps includes.vert",
  "-E includes.vert",
  "-D -E braces.frag",
  "-V --amb --aml --auto-sampled-textures separate.frag",
  "-V --amb --hlsl-offsets packed.comp",
  `${HLSL} -Od -fhlsl_functionality1 --hlsl-dx-position-w p.frag`,
  `${HLSL} -Od --auto-sampled-textures p.frag`,
  `${HLSL} -Od -g --hlsl-iomap --stb 3 --ssb 5 0 p.frag --rsb frag t1 2 7`,
  "-g --target-env vulkan1.3 -DA=1 -UB -r -w --ku --discard-is-terminate a.frag --rsb 2",
]) {
  testAgainst("glslang", args, files);
}
