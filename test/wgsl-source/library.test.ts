// WGSL through the library and the command: entry points, reflection, the tree, directives and minifying.

import * as alone from "shadewright/from-wgsl";
import { describe, expect, test } from "vitest";
import { check, compile, compileProgram, disassemble, minify, preprocess, reflect, walk } from "../../src/api/index.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { run, testWithValidator, validationError } from "../support.ts";
import { complaintAbout } from "../wgsl/dawn.mjs";
import { testOnDawn } from "../wgsl/support.ts";
import { BOUND, errorsIn, WGSL } from "./support.ts";

const PAIR = `struct Scene { tint: vec3f, @align(32) gain: f32 }
  struct Varyings { @builtin(position) @invariant clip: vec4f, @location(1) @interpolate(linear, centroid) uv: vec2f }
  @id(7) override scale = 2.0;
  ${BOUND} var<uniform> scene: Scene;
  @group(1) @binding(2) var picture: texture_2d<f32>;
  @group(1) @binding(3) var nearest: sampler;
  @group(2) @binding(0) var<storage> spare: array<u32>;
  fn shade(t: texture_2d<f32>, uv: vec2f) -> vec4f { return textureSample(t, nearest, uv) * scene.gain; }
  fn unused() {}
  @vertex fn vs(@location(0) at: vec2f) -> Varyings { return Varyings(vec4(at * scale, 0.0, 1.0), at); }
  @fragment fn fs(in: Varyings) -> @location(0) vec4f { return shade(picture, in.uv); }`;

const entryPointsIn = (spirv) =>
  [...disassemble(spirv).matchAll(/OpEntryPoint (\w+) \S+ "(.*)"/g)].map(([, stage, name]) => `${stage} ${name}`);

describe("entry points", () => {
  testWithValidator("all of them share one module, unless one is chosen by name or by stage", () => {
    const { spirv } = compile(PAIR, { path: "a.wgsl" });
    expect(validationError(spirv)).toBe("");
    expect(entryPointsIn(spirv)).toEqual(["Vertex vs", "Fragment fs"]);
    expect(entryPointsIn(compile(PAIR, { ...WGSL, entry: "fs" }).spirv)).toEqual(["Fragment fs"]);
    expect(entryPointsIn(compile(PAIR, { ...WGSL, stage: "vertex" }).spirv)).toEqual(["Vertex vs"]);
  });

  test("a file is a program", () => {
    const { stages, diagnostics } = compileProgram([{ source: PAIR, path: "a.wgsl" }], { output: wgsl() });
    expect(diagnostics).toEqual([]);
    expect(stages.map(({ stage }) => stage)).toEqual(["vertex", "fragment"]);
  });

  test("a file without one is checked and reflected, and not compiled", () => {
    const source = `${BOUND} var<uniform> a: f32;`;
    expect(check(source, WGSL).ok).toBe(true);
    expect(reflect(source, WGSL).reflection.parameters).toMatchObject([{ name: "a" }]);
    expect(compile(source, WGSL).diagnostics).toMatchObject([{ code: "unknown-entry-point" }]);
    expect(compile(PAIR, { ...WGSL, entry: "shade" }).diagnostics[0].hint).toBe(
      "there is 'vs' (vertex), 'fs' (fragment)",
    );
  });

  testWithValidator("every built-in input and output is valid", () => {
    const source = `enable subgroups, clip_distances, dual_source_blending, primitive_index, f16;
      struct V { @builtin(position) p: vec4f, @builtin(clip_distances) c: array<f32, 2>, @location(0) @interpolate(flat) n: u32 }
      struct F { @builtin(frag_depth, greater) d: f32, @builtin(sample_mask) m: u32,
        @location(0) @blend_src(0) a: vec4h, @location(0) @blend_src(1) b: vec4h }
      var<immediate> pushed: vec4f;
      @vertex fn v(@builtin(vertex_index) a: u32, @builtin(instance_index) b: u32) -> V { return V(pushed, array(0, 1), a + b); }
      @fragment fn f(@builtin(position) p: vec4f, @builtin(front_facing) a: bool, @builtin(sample_index) b: u32,
        @builtin(sample_mask) c: u32, @builtin(primitive_index) d: u32, @builtin(subgroup_size) e: u32) -> F {
        if a { discard; }
        return F(p.z, b + c + d + quadSwapX(e), vec4h(), vec4h());
      }
      @compute @workgroup_size(2) fn c(@builtin(subgroup_id) a: u32, @builtin(num_subgroups) b: u32) { storageBarrier(); }`;
    expect(validationError(compile(source, WGSL).spirv, "vulkan1.1")).toBe("");
  });

  testWithValidator("sizes may be computed from overrides", () => {
    const source = `override a = 4u; override b = clamp(select(a, 2u, a > 3) * 2, 1, 64); var<workgroup> w: array<i32, b % 5 + 1>;
      @compute @workgroup_size(b, a) fn main() { w[0] = i32(b); }`;
    for (const target of ["vulkan1.0", "vulkan1.3"]) {
      const { spirv } = compile(source, { ...WGSL, target });
      expect(validationError(spirv, target)).toBe("");
      expect(disassemble(spirv)).toMatch(/OpSpecConstantOp %uint UMod/);
    }
  });

  test("an override with an id cannot have a default that SPIR-V must compute", () => {
    const source = "override a = 1; @id(3) override b = a * 2; @compute @workgroup_size(b) fn c() {}";
    expect(check(source, WGSL).ok).toBe(true);
    expect(compile(source, WGSL).diagnostics).toMatchObject([{ code: "unsupported" }]);
  });
});

testOnDawn("null", "each kind of texture comes back as it was declared", async () => {
  const uses = {
    texture_depth_2d_array:
      "textureSampleLevel(t, s, vec2f(), 1, 0) + textureLoad(t, vec2u(1), 1, 1) + textureGather(t, s, vec2f(), 1).x",
    texture_depth_cube_array: "textureSampleCompare(t, c, vec3f(1), 1, 0.5) + f32(textureNumLayers(t))",
    "texture_multisampled_2d<i32>": "f32(textureLoad(t, vec2(1), 3).x)",
    "texture_3d<f32>": "textureSampleGrad(t, s, vec3f(), vec3f(), vec3f(), vec3(1)).x + f32(textureDimensions(t, 1).z)",
    "texture_storage_2d<bgra8unorm, read>": "textureLoad(t, vec2(1)).x",
  };
  for (const [type, use] of Object.entries(uses)) {
    const source = `${BOUND} var t: ${type}; @group(0) @binding(1) var s: sampler; @group(0) @binding(2) var c: sampler_comparison;
      @fragment fn f() -> @location(0) f32 { return ${use}; }`;
    const { code } = compile(source, { ...WGSL, output: wgsl(), validate: true }).wgsl;
    expect(code).toContain(`var t: ${type};`);
    expect(await complaintAbout(code)).toBe("");
  }
});

test("reflection has every resource, used or not, with WGSL's offsets", () => {
  const { parameters, entryPoints } = reflect(PAIR, WGSL).reflection;
  expect(parameters.map(({ name, binding }) => [name, binding.space ?? 0, binding.index])).toEqual([
    ["scale", 0, 7],
    ["scene", 0, 0],
    ["picture", 1, 2],
    ["nearest", 1, 3],
    ["spare", 2, 0],
  ]);
  expect(parameters[1].type.elementType.fields.map(({ binding }) => binding.offset)).toEqual([0, 32]);
  expect(entryPoints.map(({ name, stage }) => `${stage} ${name}`)).toEqual(["vertex vs", "fragment fs"]);
});

test("the tree has every function, whether or not it is called", () => {
  const names = [];
  walk(check(PAIR, WGSL).tree, (node) => void (node.kind === "function" && names.push(node.name)));
  expect(names).toEqual(expect.arrayContaining(["shade", "unused", "vs", "fs"]));
});

describe("directives", () => {
  const files = { "noise.wgsl": "#pragma once\n/* a /* nested */ one */ fn noise(é: f32) -> f32 { return é * GAIN; }" };
  const include = (name) => files[name];
  const source = `#include "noise.wgsl"\n#include "noise.wgsl"\n#define V(T) vec2<T>\n#if GAIN > 1\n@fragment fn f() -> @location(0) V(f32) { return V(f32)(noise(0x1p-1f)); }\n#endif`;

  test("are carried out, and leave plain WGSL", () => {
    const { text } = preprocess(source, { ...WGSL, include, defines: { GAIN: 2 } });
    expect(text).not.toContain("#");
    expect(text).toContain("return é * 2");
    expect(entryPointsIn(compile(text, WGSL).spirv)).toEqual(["Fragment f"]);
  });

  test("an error is shown where it was written", () => {
    expect(check(source, { ...WGSL, include }).diagnostics).toMatchObject([
      { code: "undeclared", file: "noise.wgsl", line: 2, column: 63 },
    ]);
  });

  test("are not looked for in comments", () => {
    const plain = "/* /* */\n#error no */ // #error\nconst a = 1;";
    expect(errorsIn(plain)).toEqual([]);
    expect(preprocess(plain, WGSL).text).toBe(plain);
  });
});

describe("minify", () => {
  test("keeps what the host names, and drops what nothing uses", () => {
    const small = minify(`override spare_gain = 0.50; ${PAIR}`, WGSL);
    expect(small).toMatch(/^override spare_gain=\.5;.*fn vs\(.*fn fs\(/);
    expect(small).not.toMatch(/unused|Varyings|tint|scale|storage/);
    const code = (source) => disassemble(compile(source, WGSL).spirv).replace(/.*Op(Member)?Name.*\n|%\w+| +/g, "");
    expect(code(small)).toBe(code(PAIR));
  });

  test("leaves the globals of a part of a shader, and the whole of a template", () => {
    expect(minify("fn twice(value: vec2<f32>) -> vec2<f32> { return value - -value; }", WGSL)).toBe(
      "fn twice(a:vec2f)->vec2f{return a- -a;}",
    );
    expect(minify("const a = $COUNT; ", WGSL)).toBe("const a = $COUNT; ");
  });
});

test("shadewright/from-wgsl gives what the whole library gives, and refuses what it lacks", () => {
  expect(alone.compile(PAIR, { reflect: true })).toEqual(compile(PAIR, { ...WGSL, reflect: true }));
  expect(alone.reflect(PAIR)).toEqual(reflect(PAIR, WGSL));
  expect(alone.check("oops").diagnostics).toEqual(check("oops", WGSL).diagnostics);
  expect(alone.compileProgram([{ source: PAIR }]).stages).toHaveLength(2);
  expect(() => alone.check(PAIR, { defines: { A: 1 } })).toThrow(/left out of "shadewright\/from-wgsl"/);
  expect(() => alone.check("", { language: "glsl", stage: "vertex" })).toThrow(/left out/);
});

test("the command compiles a .wgsl file, and never writes over it", () => {
  expect(Object.keys(run("compile a.wgsl", { "a.wgsl": PAIR }).written)).toEqual(["a.wgsl.spv"]);
  expect(run("compile a.wgsl --entry fs -o a.wgsl", { "a.wgsl": PAIR })).toMatchObject({ status: 1, written: {} });
});
