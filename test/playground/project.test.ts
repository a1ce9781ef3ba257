import { expect, test } from "vitest";
import { entryPointsOf } from "../../playground/src/project/entry-points.ts";
import { languageOf, projectOf } from "../../playground/src/project/guess.ts";
import { fragmentFor, projectIn } from "../../playground/src/project/link.ts";

test("a link gives its project back, and nothing once any character is changed", async () => {
  const project = { ...projectOf([{ name: "é.frag", text: "void main() {} // ✓" }]), values: { a: [1], b: "noise" } };
  const link = await fragmentFor(project);
  expect(await projectIn(link)).toEqual(project);
  for (let i = 1; i < link.length; i++) {
    for (const other of "1aQ_") {
      if (link[i] !== other) expect(await projectIn(link.slice(0, i) + other + link.slice(i + 1))).toBeUndefined();
    }
  }
});

test.each([
  ["hlsl", "float4 a(float4 p : POSITION) : POSITION {} float4 b() : COLOR0 {}", "a vertex, b fragment"],
  ["hlsl", "void a(out float4 p : SV_Position) {} void b(out float4 c : SV_Target1) {}", "a vertex, b fragment"],
  [
    "hlsl",
    "struct O { float4 c : SV_Target; }; O a() {} O helper(O o) {} float main() {}",
    "a fragment, main undefined",
  ],
  [
    "hlsl",
    "cbuffer C : register(b0) { float x; }\n[numthreads(8, 8, 1)] void a(uint i : SV_GroupIndex) { {} }",
    "a compute",
  ],
  ["hlsl", "// float4 a() : SV_Target {}\nfloat f(float x) { return x; }", ""],
  [
    "slang",
    '[shader("pixel")] float4 a() {} float4 unmarked() : SV_Target {} [shader("miss")] void b() {}',
    "a fragment, b miss",
  ],
  ["wgsl", "@compute @workgroup_size(1) fn a() {} fn f() {} @vertex fn b() {}", "a compute, b vertex"],
] as const)("the entry points of %s: %s", (language, text, expected) => {
  expect(
    entryPointsOf(text, language)
      .map(({ name, stage }) => `${name} ${stage}`)
      .join(", "),
  ).toBe(expected);
});

test("a pasted text shows its language, or keeps the one that is chosen", () => {
  expect(languageOf("// Not HLSL's cbuffer\nvoid main() { gl_FragColor = vec4(1); }", "wgsl")).toBe("glsl");
  expect(languageOf("float4 main() : SV_Target {}", "glsl")).toBe("hlsl");
  expect(languageOf("float4 main() : SV_Target {}", "slang")).toBe("slang");
  expect(languageOf("void main() {}", "hlsl")).toBe("hlsl");
});
