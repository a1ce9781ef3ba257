import { describe, expect, test } from "vitest";
import { run } from "../support.ts";
import { testAgainst } from "./reference.ts";

const EMPTY = "#version 450\nvoid main() {}\n";
const files = {
  "a.vert": EMPTY,
  "a.glsl": EMPTY,
  "bare.vert": "void main() {}\n",
  "pragma.glsl": "#version 450\n#ifndef LATER\n#pragma shader_stage(compute)\n#endif\nvoid main() {}\n",
  "bad.vert": "#version 450\nvoid main() { x = 1;\ny = 2; }\n",
  "warns.vert": "#version 450\n#extension GL_none : enable\nvoid main() {}\n",
  "src/lit.frag": `#version 450
#include "near.h"
#include <far.h>
layout(location = 0) out vec4 c;
void main() {
  c = vec4(NEAR + far() + gl_MaxDrawBuffers);
}
`,
  "src/near.h": "#define NEAR 1.0\n\n",
  "lib/far.h": "float far() { return 2.0; }\n",
  "loose.frag": `#version 450
uniform texture2D t; uniform sampler s; uniform U { float k; vec3 v; }; uniform Unused { int i; }; out vec4 c;
void main() { c = max(texture(sampler2D(t, s), v.xy), k); }
`,
  "one.frag": '#version 450\n#include "lib/far.h"\nvoid main() {}\n',
  "p.hlsl": "Texture2D t : register(t1); float4 shade() : SV_Target { return t[uint2(0, 0)]; }",
};
const glslc = (args, more = {}, stdin = "") =>
  run(typeof args === "string" ? `glslc ${args}` : ["glslc", ...args], { ...files, ...more }, stdin);
const assembly = (args) => glslc(`-S -o - ${args}`).stdout;
const AUTO = "-fauto-bind-uniforms -fauto-map-locations";

test.each([
  ["a.vert", ["a.spv"]],
  ["-c a.vert src/lit.frag -Ilib pragma.glsl", ["a.vert.spv", "lit.frag.spv", "pragma.spv"]],
  ["-S a.vert", ["a.vert.spvasm"]],
  ["-c -MD a.vert", ["a.vert.spv", "a.vert.spv.d"]],
  ["-MD a.vert -o out", ["out", "out.d"]],
  ["-E a.vert", []],
  ["a.vert -o -", []],
])("%s writes %j", (args, names) => {
  const { status, written } = glslc(args);
  expect([status, Object.keys(written).sort()]).toEqual([0, names]);
});

describe("the stage", () => {
  test("is that of the flag before the file, or else of the pragma, or else of the suffix", () => {
    expect(assembly("-fshader-stage=fragment pragma.glsl")).toContain("OpEntryPoint Fragment");
    expect(assembly("pragma.glsl -fshader-stage=fragment")).toContain("OpEntryPoint GLCompute");
    expect(glslc("-S -o - b.vert", { "b.vert": files["pragma.glsl"] }).stdout).toContain("OpEntryPoint GLCompute");
    expect(glslc("-fshader-stage=vert -S -o - -", {}, EMPTY).stdout).toContain("OpEntryPoint Vertex");
  });

  test.each([
    ["#pragma shader_stage(vertex)\n#pragma shader_stage(compute)", /^b.glsl:3: error: .*'compute'.*'vertex'/],
    ["#pragma shader_stage(pixel)", /^b.glsl:2: error: .*not a stage/],
    ["int i;\n#pragma shader_stage(vertex)", /^b.glsl:3: error: .*before any code/],
    ["#if 0\n#pragma shader_stage(vertex)\n#endif", /^glslc: error: .*-fshader-stage/],
  ])("cannot be told from %j", (text, message) => {
    const { status, stderr } = glslc("b.glsl", { "b.glsl": `#version 450\n${text}\nvoid main() {}` });
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  });
});

describe("messages", () => {
  test("give the file and line, and a failure does not stop the other files", () => {
    const { status, stderr, written } = glslc("-c bad.vert missing.vert warns.vert");
    const starts = stderr.match(/^\S+ (error|warning)/gm);
    expect(starts).toEqual([
      "bad.vert:2: error",
      "bad.vert:3: error",
      "glslc: error",
      "warns.vert:2: warning",
      "1 warning",
    ]);
    expect(stderr).toMatch(/\n1 warning and 2 errors generated.\n$/);
    expect([status, Object.keys(written)]).toEqual([1, ["warns.vert.spv"]]);
  });

  test("-Werror makes a warning fail, unless -w hides it", () => {
    const stderr = expect.stringMatching(/^warns.vert:2: error: /);
    expect(glslc("-Werror warns.vert")).toMatchObject({ status: 1, stderr });
    expect(glslc("-Werror warns.vert").written).toEqual({});
    expect(glslc("-Werror -w warns.vert")).toMatchObject({ status: 0, stderr: "" });
  });

  test("-std warns only when it overrides #version", () => {
    expect(glslc("-std=310es a.vert").stderr).toMatch(/^a.vert: warning: .*forced/);
    expect(glslc("-std=450core bare.vert")).toMatchObject({ status: 0, stderr: "" });
  });

  test.each([
    "",
    "--unknown a.vert",
    "a.vert warns.vert",
    "-c a.vert warns.vert -o both",
    "-MF rule a.vert",
    "-M -MD a.vert",
    "-S -mfmt=c a.vert",
    "-DGL_NAME a.vert",
    "-std=999 a.vert",
    "--target-env=metal a.vert",
    "-flimit=Nothing a.vert",
    "a.vert -o a.vert",
    "a.vert -o",
  ])("'%s' is refused", (args) => {
    const { status, stderr, written } = glslc(args);
    expect([status, stderr, written]).toEqual([1, expect.stringMatching(/^glslc: error: .*\n$/), {}]);
  });
});

test("dependencies escape spaces, and the target of -MT stays as it is", () => {
  const spaced = { "my dir/b.vert": '#version 450\n#include "c d.h"\nvoid main() {}', "my dir/c d.h": "\n" };
  const inputs = "my\\ dir/b.vert my\\ dir/c\\ d.h\n";
  expect(glslc(["-M", "my dir/b.vert"], spaced).stdout).toBe(`b.vert.spv: ${inputs}`);
  expect(String(glslc(["-MD", "-MF", "d", "-MT", "$(a) b", "my dir/b.vert"], spaced).written.d)).toBe(
    `$(a) b: ${inputs}`,
  );
});

test("-O removes names unless -g is given, and unused resources unless they are preserved", () => {
  const bindings = (flags) => assembly(`${AUTO} ${flags} loose.frag`).match(/ Binding /g)?.length;
  expect(assembly("-O a.vert")).not.toContain("OpName");
  expect(assembly("-O -g a.vert")).toContain("OpName");
  expect(assembly("-O -O0 a.vert")).toBe(assembly("a.vert"));
  expect([bindings("-O"), bindings("-O -fpreserve-bindings")]).toEqual([3, 4]);
});

test("HLSL takes its entry point and bindings from the flags", () => {
  const flags = "-fshader-stage=frag -fentry-point=shade";
  expect(assembly(`${flags} -ftexture-binding-base fragment 10 p.hlsl`)).toMatch(/"shade".*%t Binding 11/s);
  expect(assembly(`${flags} -fresource-set-binding t1 2 3 p.hlsl`)).toMatch(/%t Binding 3.*%t DescriptorSet 2/s);
});

test("-flimit changes what a shader sees", () => {
  expect(glslc(["-S", "-o", "-", "-Ilib", "-flimit=MaxDrawBuffers 77", "src/lit.frag"]).stdout).toContain("%float 77");
});

for (const args of [
  "-c a.vert pragma.glsl src/lit.frag -I lib/",
  "-g src/lit.frag -Ilib -o -",
  "-g -S src/lit.frag -Ilib --target-env=vulkan1.2 --target-spv=spv1.4",
  "-E src/lit.frag -Ilib -DUNUSED=1",
  "-E a.vert",
  "-M one.frag",
  "-c -MD -MT target one.frag",
  "-c -mfmt=c a.vert",
  "-mfmt=num a.vert -o words.inc",
  "-std=310es -w --target-env=opengl4.5 bare.vert -std=450",
  `${AUTO} -g -fnan-clamp -fubo-binding-base 4 -fsampler-binding-base frag 9 -fhlsl-offsets loose.frag`,
  `${AUTO} -fauto-combined-image-sampler loose.frag`,
]) {
  testAgainst("glslc", args, files);
}
