// What the text of each target looks like, and what its result says. `textOf` also has another compiler judge it.

import { describe, expect, test } from "vitest";
import { compile, compileProgram } from "../../src/api/index.ts";
import { glsl, spirvToGlsl } from "../../src/api/targets/glsl.ts";
import { hlsl, spirvToHlsl } from "../../src/api/targets/hlsl.ts";
import { metal, spirvToMetal } from "../../src/api/targets/metal.ts";
import { run, testWithTools } from "../support.ts";
import { complaintAbout } from "./metal/clang.mjs";
import { complaintOf, fragment, textOf, translated } from "./support.ts";

const MAP = "layout(set = 1, binding = 2) uniform sampler2D map;";
const APART =
  "layout(binding = 3) uniform texture2D map; layout(binding = 0) uniform sampler near; layout(binding = 1) uniform sampler far;";
const SCENE = "layout(binding = 1) uniform Scene { vec4 tint; float gain; mat3 turn; } scene;";
const OUTPUTS = { glsl: glsl(), hlsl: hlsl(), metal: metal() };

function program(output, vertex, pixel) {
  const shaders = [vertex, pixel].map((source, i) => ({
    source: `#version 450\n${source}`,
    stage: i ? "fragment" : "vertex",
  }));
  const { stages, diagnostics } = compileProgram(shaders, { output });
  expect(diagnostics).toEqual([]);
  return stages.map((stage) => {
    expect(complaintOf(output.language, stage[output.language], stage.stage)).toBe("");
    return stage[output.language];
  });
}

describe.each(Object.keys(OUTPUTS))("%s", (language) => {
  const codeOf = (body, globals, options) =>
    textOf(fragment(body, globals), OUTPUTS[language], options).code.replace(/(\.\d+)f/g, "$1");

  test.each([
    ["for (int i = 0; i < 4; i++) color += v;", "for (int i = 0; i < 4; i++) {"],
    ["color = v; do color *= 2.0; while (color.x < 9.0);", "} while (color.x < 9.0);"],
    ["float glow = v.x > 0.0 ? sqrt(v.x) : v.y; color = v * glow;", "= v.x > 0.0 ? sqrt(v.x) : v.y;"],
    [
      "float list[4] = {v.x, v.y, v.z, v.w}; int i = int(v.x); if (i < 4 && list[i] > 0.0) color = v;",
      "if (i < 4 && list[i] > 0.0) {",
    ],
  ])("%s", (body, expected) => {
    expect(codeOf(body)).toContain(expected);
  });

  test("an index that optimizing shows to be past a local array's end takes the last element", () => {
    const body = "float list[2] = {v.x, v.y}; list[int(v.z)] = 1.0; int i = 5; if (v.w > 0.0) color = vec4(list[i]);";
    const code = codeOf(body, "", { optimize: true });
    expect(code).toMatch(/\(list\[1\]\)|\)list\[1\]/);
    expect(code).not.toMatch(/\b5\b/);
  });

  test("optimized code still has its `for`", () => {
    expect(
      codeOf("vec4 sum = v; for (int i = 0; i < int(v.x); i++) sum *= float(i + 1); color = sum;", "", {
        optimize: true,
      }),
    ).toMatch(/for \(int (\w+) = 0; \1 < int\(v.x\); \1\+\+\)/);
  });

  test("what may fault stays behind its test", () => {
    const code = codeOf(
      "float list[4] = {v.x, v.y, v.z, v.w}; int i = int(v.x); if (i < 4 && bitCount(ivec2(list[i])).x > 0) color = v;",
    );
    expect(code).toMatch(/ \? [^;:]*list\[i\]|if \(\w+\) \{[^}]*list\[i\]/);
  });

  test("reserved names get an underscore, and never two", () => {
    const code = codeOf(
      "float a__b = sample2(v.x); color = vec4(a__b);",
      "float sample2(float lerp) { float rint = lerp; return rint; }",
    );
    expect(code).not.toContain("__");
    expect(code).toContain(
      { glsl: "float rint = lerp;", hlsl: "float rint = lerp_;", metal: "float rint_ = lerp;" }[language],
    );
  });

  test("a function that takes a texture and a sampler apart is written for each pair", () => {
    const look = `${APART} vec4 look(texture2D t, sampler s) { return texture(sampler2D(t, s), v.xy); }`.replace(
      "v.xy",
      "vec2(0.5)",
    );
    expect(codeOf("color = look(map, near) + look(map, far);", look).match(/4 look(_1)?\(/g)).toHaveLength(2);
  });

  test.each([
    ["sampler2DArrayShadow", "vec4(texture(t, v), textureGrad(t, v, vec2(0), vec2(0)), textureSize(t, 1).zx)"],
    ["sampler2DShadow", "textureGather(t, v.xy, v.z) + textureProj(t, v) + textureLod(t, v.xyz, 0.0)"],
    ["samplerCube", "texture(t, v.xyz, 1.0) + textureGrad(t, v.xyz, v.xyz, v.yzw) + textureGather(t, v.xyz, 2)"],
    ["sampler3D", "textureLodOffset(t, v.xyz, 1.0, ivec3(1)) + texelFetch(t, ivec3(v), 1) + textureQueryLevels(t)"],
    [
      "sampler2D",
      "textureGatherOffsets(t, v.xy, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)), 1) + texelFetchOffset(t, ivec2(v), 0, ivec2(1))",
    ],
    ["sampler2DMS", "texelFetch(t, ivec2(v), 1) + textureSamples(t)"],
    ["usamplerBuffer", "texelFetch(t, 1) + textureSize(t)"],
    ["layout(r32i) iimage2D", "imageLoad(t, imageSize(t)) + imageAtomicAdd(t, ivec2(v), 1)"],
  ])("%s", (type, value) => {
    const declared = type.replace(/(\w+)$/, "uniform $1 t;");
    expect(codeOf(`color = ${value};`, declared)).toMatch(/\bt\b/);
  });

  test.each([
    ["#extension GL_EXT_shader_realtime_clock : require", "color = vec4(clockRealtime2x32EXT().x);"],
    ["#extension GL_ARB_sparse_texture2 : require\n#line 1\nuniform sampler2D t;", "sparseTextureARB(t, v.xy, color);"],
  ])("what is not written is an error on its line: %s", (globals, body) => {
    const { ok, diagnostics } = translated(fragment(body, globals), OUTPUTS[language], { target: "vulkan1.2" });
    expect([ok, diagnostics]).toMatchObject([false, [{ code: `not-in-${language}`, line: 3 }]]);
  });

  test("the result has the size of the workgroup and the constants", () => {
    const source =
      "layout(local_size_x_id = 4, local_size_y = 2) in; layout(constant_id = 7) const int N = 3; shared int s[N + 1]; void main() { s[N] = 1; }";
    expect(textOf(source, OUTPUTS[language], { stage: "compute" })).toMatchObject({
      workgroupSize: [1, 2, 1],
      constants: expect.arrayContaining([{ name: "N", id: 7, macro: "SPEC_CONSTANT_7" }]),
    });
  });

  test("SPIR-V from anywhere, and the command, give the same text", () => {
    const source = `#version 450\n${fragment("color = texture(map, v.xy);", MAP)}`;
    const { spirv, [language]: text } = compile(source, { stage: "fragment", output: OUTPUTS[language] });
    expect({ glsl: spirvToGlsl, hlsl: spirvToHlsl, metal: spirvToMetal }[language](spirv)[language]).toEqual(text);
    expect(`${run(`compile a.frag -o b.${language}`, { "a.frag": source }).written[`b.${language}`]}`).toBe(text.code);
    expect(run(`compile a.spv --to ${language} -o -`, { "a.spv": new Uint8Array(spirv.buffer) }).stdout).toBe(
      text.code,
    );
  });
});

describe("GLSL", () => {
  const source = fragment(
    "color = texture(map, v.xy) * scene.tint * scene.gain + vec4(scene.turn * v.xyz, round(v.w));",
    MAP + SCENE,
  );

  test.each([
    ["100", ["uniform Scene scene;", "gl_FragColor = texture2D(map, varying0.xy)"]],
    ["300es", ["layout(std140) uniform Scene {", "uniform highp sampler2D map;", "\nin vec4 varying0;"]],
    ["310es", ["layout(std140, binding = 1) uniform Scene {", "layout(location = 0) in vec4 v;"]],
    ["330", ["#version 330\n", "\nuniform sampler2D map;"]],
    ["410", ["layout(location = 0) in vec4 v;", "\nuniform sampler2D map;"]],
    ["430", ["layout(binding = 2) uniform sampler2D map;"]],
    ["460", ["#version 460\n"]],
    ["vulkan", ["layout(set = 1, binding = 2) uniform sampler2D map;"]],
  ])("%s", (version, pieces) => {
    const { code } = textOf(source, glsl({ version }));
    for (const piece of pieces) expect(code).toContain(piece);
  });

  test("WebGL's loose uniforms stay loose, and its booleans stay booleans", () => {
    const uniforms = "uniform bool isLit; uniform bvec2 sides[2]; uniform uint count;";
    const main = "void main() { gl_Position = vec4(isLit, sides[1].y, count != 0u, count); }";
    const { code } = textOf(`#version 300 es\n${uniforms}\n${main}`, glsl({ version: "300es" }), { stage: "vertex" });
    expect(code).toContain(uniforms.replaceAll("; ", ";\n"));
  });

  test("a flattened block is an array with the block's bytes", () => {
    const { code } = textOf(source, glsl({ version: "100", flattenBlocks: true }));
    expect(code).toContain("uniform vec4 Scene[5];");
    expect(code).toContain("Scene[0] * Scene[1].x + vec4(mat3(Scene[2].xyz, Scene[3].xyz, Scene[4].xyz)");
  });

  test("each pair of a texture and a sampler is a uniform with a unit of its own", () => {
    const body = "color = texture(sampler2D(map, near), v.xy) + texture(sampler2D(map, far), v.xy);";
    expect(textOf(fragment(body, APART), glsl({ version: "300es" })).bindings).toMatchObject([
      { name: "map", variable: "map", slot: 3, sampler: { name: "near", binding: 0 } },
      { name: "map", variable: "map_far", slot: 4, sampler: { name: "far", binding: 1 } },
    ]);
  });

  test("the stages of a program agree on names and slots", () => {
    const [vertex, pixel] = program(
      glsl({ version: "300es" }),
      "layout(binding = 0) uniform UBO { vec4 a; }; layout(location = 1) out vec2 outUv; void main() { outUv = a.xy; gl_Position = a; }",
      "layout(binding = 1) uniform Other { float b; }; layout(location = 1) flat in vec2 inUv; layout(location = 0) out vec2 c; void main() { c = inUv * b; }",
    );
    expect([vertex.code, pixel.code]).toEqual([
      expect.stringContaining("flat out vec2 inUv;"),
      expect.stringContaining("flat in vec2 inUv;"),
    ]);
    expect([vertex, pixel].map(({ bindings }) => bindings[0].slot)).toEqual([0, 1]);
  });

  test("depth is corrected for the source of other APIs, after any `return`, and WebGL's own is left alone", () => {
    const main = "in vec4 p; void main() { gl_Position = p; if (p.x > 0.0) return; gl_Position.x = 1.0; }";
    const codeFor = (head, options) =>
      textOf(`${head}\n${main}`, glsl({ version: "300es", ...options }), { stage: "vertex" }).code;
    expect(codeFor("#version 450")).toContain("main_body();\n    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;");
    expect(codeFor("#version 450", { correctDepth: false, flipY: true })).toMatch(
      /main_body\(\);\s+gl_Position.y = -gl_Position.y;\s+\}/,
    );
    expect(codeFor("#version 300 es")).not.toContain("gl_Position.z");
  });

  test("geometry and tessellation", () => {
    const geometry = `layout(triangles) in; layout(line_strip, max_vertices = 2) out; layout(location = 0) in B { vec2 uv; } b[];
      void main() { gl_Position = gl_in[1].gl_Position + b[2].uv.xyxy; EmitVertex(); }`;
    expect(textOf(geometry, glsl({ version: "330" }), { stage: "geometry" }).code).toContain(
      "layout(max_vertices = 2) out;",
    );
    const control =
      "layout(vertices = 3) out; void main() { gl_out[gl_InvocationID].gl_Position = gl_in[0].gl_Position; gl_TessLevelInner[0] = 2.0; }";
    expect(textOf(control, glsl({ version: "410" }), { stage: "tess-control" }).code).toContain(
      "gl_out[gl_InvocationID].gl_Position",
    );
  });

  test.each([
    ["100", "", "for (int i = 0; i < int(v.x); i++) color += v;", "count from a constant"],
    ["100", "", "color = vec4(int(v.x) & 1);", "operations on bits"],
    ["300es", "buffer B { vec4 c; };", "color = c;", "storage buffers"],
    ["300es", "uniform sampler2D maps[2];", "color = texture(maps[int(v.x)], v.xy);", "but by a constant"],
    ["330", "", "color = vec4(dvec4(v) * 2.0);", "64-bit floats"],
  ])("%s refuses %s %s", (version, globals, body, words) => {
    const { diagnostics } = translated(fragment(body, globals), glsl({ version }));
    expect(diagnostics).toMatchObject([
      { line: 3, message: expect.stringContaining(words), hint: expect.stringContaining("version") },
    ]);
  });

  test.each([
    ["430", "", "color.x = interpolateAtOffset(v.y, v.zw);", "interpolateAtOffset(v, v.zw).y"],
    ["430", "", "color.x = interpolateAtCentroid(v[int(v.x)]);", "interpolateAtCentroid(v)[int(v.x)]"],
    ["460", "ballot", "color = subgroupBroadcast(v, uint(v.x));", "subgroupShuffle(v, uint(v.x))"],
    ["460", "quad", "color = subgroupQuadBroadcast(v, uint(v.x));", "& 0xfffffffcu) + uint(v.x))"],
    ["310es", "", "color.x = textureOffset(depths, v, ivec2(1));", ", 0.0)"],
  ])("%s has another way for %s %s", (version, subgroups, body, expected) => {
    const extension = subgroups && `#extension GL_KHR_shader_subgroup_${subgroups} : require\n`;
    const source = fragment(body, `${extension}layout(binding = 0) uniform sampler2DArrayShadow depths;`);
    expect(textOf(source, glsl({ version }), { target: "vulkan1.2" }).code).toContain(expected);
  });

  test.each([
    [
      "310es",
      "fragment",
      "EXT_texture_shadow_lod",
      fragment("color.x = textureLod(d, v, 1.0);", "uniform samplerCubeShadow d;"),
      "choose the level",
    ],
    [
      "vulkan",
      "geometry",
      "NV_geometry_shader_passthrough",
      "layout(triangles) in; layout(location = 0, passthrough) in A { vec2 a; }; void main() {}",
      "passthrough",
    ],
    [
      "vulkan",
      "vertex",
      "NV_push_constant_bank",
      "layout(push_constant, bank = 1) uniform A { vec4 a; }; void main() { gl_Position = a; }",
      "banks",
    ],
    [
      "460",
      "compute",
      "NV_compute_shader_derivatives",
      "layout(derivative_group_quadsNV, local_size_x_id = 0, local_size_y_id = 1) in; void main() {}",
      "whole quads",
    ],
  ])("%s refuses a %s shader with %s", (version, stage, extension, source, words) => {
    const { diagnostics } = translated(`#extension GL_${extension} : require\n${source}`, glsl({ version }), { stage });
    expect(diagnostics.at(-1)).toMatchObject({ code: "not-in-glsl", message: expect.stringContaining(words) });
  });

  test("GLSL ES 1.00 gets a switch as tests, and a table as assignments", () => {
    const body =
      "const float K[2] = {1.0, 2.0}; for (int i = 0; i < 2; i++) switch (i) { case 0: color += K[i]; break; default: continue; }";
    expect(textOf(fragment(body), glsl({ version: "100" })).code).toContain("table[1] = 2.0;");
  });

  test("older versions get the functions on bits as helpers", () => {
    const body =
      "int n = int(v.x), e; color = unpackUnorm4x8(uint(bitCount(n) + findMSB(n) + bitfieldReverse(n) + bitfieldExtract(n, 1, 2))) + ldexp(frexp(v.y, e), e);";
    for (const version of ["300es", "330"])
      expect(textOf(fragment(body), glsl({ version })).code).toContain("count_bits_int(n)");
  });
});

describe("HLSL", () => {
  test("a number is stored without a conversion", () => {
    const source = fragment(
      "counts[1] = 128; counts[2] = -1; color = v;",
      "layout(binding = 0) buffer B { int counts[]; };",
    );
    expect(textOf(source, hlsl()).code).toMatch(/Store\(4, 128u\);\s+\w+\.Store\(8, uint\(-1\)\);/);
  });

  test("a binding is a register, a set is a space, and each member has its offset", () => {
    const text = textOf(fragment("color = texture(map, v.xy) * scene.gain + scene.turn[1].x;", MAP + SCENE), hlsl());
    expect(text.code).toContain(
      "Texture2D<float4> map : register(t2, space1);\nSamplerState map_sampler : register(s2, space1);",
    );
    expect(text.code).toContain(
      "float scene_gain : packoffset(c1);\n    row_major float3x3 scene_turn : packoffset(c2);",
    );
    expect(text).toMatchObject({
      profile: "ps_5_1",
      bindings: [{ register: "b1", space: 0 }, { register: "t2" }, { register: "s2" }],
    });
  });

  test("what cannot have its register moves, with a warning", () => {
    const globals = "layout(binding = 0) uniform sampler2D maps[2]; layout(binding = 1) uniform sampler2D map;";
    const { hlsl: text, diagnostics } = translated(
      fragment("color = texture(maps[1], v.xy) + texture(map, v.xy);", globals),
      hlsl(),
    );
    expect(text.bindings.map(({ register }) => register)).toEqual(["t2", "s2", "t1", "s1"]);
    expect(diagnostics[0]).toMatchObject({ severity: "warning", message: expect.stringContaining("register(t2)") });
    expect(textOf(fragment("color = texture(map, v.xy);", MAP), hlsl({ shaderModel: "5.0" })).code).toContain(
      "map : register(t0);",
    );
  });

  test("a vertex shader's outputs start with what the pixel shader reads", () => {
    const [vertex, pixel] = program(
      hlsl(),
      "layout(location = 0) out vec4 a; layout(location = 1) out vec2 b; void main() { a = vec4(1); b = vec2(2); gl_Position = a; }",
      "layout(location = 1) in vec2 b; layout(location = 0) out vec2 c; void main() { c = b; }",
    );
    const semantics = ({ code }) => code.match(/SV_Position|TEXCOORD\d/g);
    expect([semantics(vertex), semantics(pixel)]).toEqual([
      ["SV_Position", "TEXCOORD1", "TEXCOORD0"],
      ["SV_Position", "TEXCOORD1"],
    ]);
  });

  test("the model is the lowest that will do, and one that is too low is an error", () => {
    const source = fragment("color = subgroupAdd(v);", "#extension GL_KHR_shader_subgroup_arithmetic : require");
    expect(textOf(source, hlsl(), { target: "vulkan1.1" }).profile).toBe("ps_6_0");
    expect(translated(source, hlsl({ shaderModel: "5.1" }), { target: "vulkan1.1" }).diagnostics).toMatchObject([
      { line: 3, hint: "choose 6.0 or later" },
    ]);
  });
});

describe("Metal", () => {
  const source = fragment(
    "color = look();",
    `${MAP}${SCENE} layout(push_constant) uniform P { vec3 at; float size; };
    vec4 look() { return texture(map, at.xy) * scene.gain * size; }`,
  );

  test("resources are passed down, and a vector that is followed closely is packed", () => {
    const { code } = textOf(source, metal());
    expect(code).toMatch(
      /float4 look\(texture2d<float> map, sampler map_sampler, constant P& p, constant Scene& scene\)/,
    );
    expect(code).toContain("packed_float3 at;\n    float size;");
  });

  test("indices can be given, and the others fill the gaps", () => {
    const indices = (options) => textOf(source, metal(options)).bindings.map(({ table, index }) => `${table} ${index}`);
    expect(indices()).toEqual(["buffer 0", "texture 0", "sampler 0", "buffer 1"]);
    const bindings = [{ set: 1, binding: 2, index: 5, sampler: 6 }];
    expect(indices({ bindings, pushConstantIndex: 0 })).toEqual(["buffer 1", "texture 5", "sampler 6", "buffer 0"]);
    expect(
      run("compile a.frag --to metal --metal-bind 1.2=5,6 -o -", { "a.frag": `#version 450\n${source}` }).stdout,
    ).toContain("[[sampler(6)]]");
    expect(() => metal({ bindings: [{ set: 0 }] })).toThrow("'bindings'");
  });

  test("a specialization constant is a function constant with a default", () => {
    const { code } = textOf(fragment("color = v * GAIN;", "layout(constant_id = 3) const float GAIN = 2.0;"), metal());
    expect(code).toContain(
      "GAIN_given [[function_constant(3)]];\nconstant float GAIN = is_function_constant_defined(GAIN_given) ? GAIN_given : 2.0;",
    );
  });

  testWithTools(["clang"], "the header refuses what Metal does", () => {
    const complaint = (body, head = "") =>
      complaintAbout(
        `#include <metal_stdlib>\nusing namespace metal;\n${head}\nkernel void k(device float4& d, constant float4& c) { ${body} }`,
      );
    expect(complaint("threadgroup float4 t; t = c; d = float4(int4(t)).wzyx;")).toBe("");
    for (const [body, head] of [
      ["f(d);", "void f(thread float4& x) {}"],
      ["float4 own; f(own);", "void f(device float4& x) {}"],
      ["threadgroup array<float, 2> t; f(t[0]);", "void f(device float& x) {}"],
      ["f(d);", "void f(float4& x) {}"],
      ["f();", "void f() { threadgroup int t; }"],
      ["c = d;"],
      ["int4 i = d;"],
      ["d = d.xyz;"],
      ["d = float4(int2(1), 1, 1);"],
      ["d.x = d.xy.zz.x;"],
      ["d.x = min(1, 2u);"],
      ["d.x = length(d.x);"],
      ["d.x = as_type<float>(short(1));"],
      ["uint own; atomic_store_explicit((device atomic_uint*)&own, 1u, memory_order_relaxed);"],
      ["", "struct S { float4 p [[positon]]; };"],
    ]) {
      expect(complaint(body, head), body + head).toContain("error");
    }
  });
});
