import { expect, test } from "vitest";
import { compile, compileProgram, disassemble } from "../../src/api/index.ts";
import { run, testWithValidator, validationError } from "../support.ts";

const VERTEX = `attribute vec3 position; attribute vec2 uv; uniform mat4 view; uniform sampler2D heights;
varying float depth; varying vec2 place;
void main() { place = uv; depth = texture2D(heights, uv).x; gl_Position = view * vec4(position, 1.0); }`;
const FRAGMENT = `precision mediump float; uniform sampler2D colours; uniform vec4 tint; varying vec2 place;
void main() { gl_FragColor = tint * texture2D(colours, place); }`;

const SHADERS = {
  "a.vert": VERTEX,
  "a.frag": FRAGMENT,
  "data.frag": `#extension GL_EXT_draw_buffers : require
    #extension GL_EXT_frag_depth : require
    #extension GL_EXT_shader_texture_lod : require
    precision highp float; uniform samplerCube sampler;
    void main() { gl_FragData[0] = vec4(1); gl_FragData[1] = textureCubeLodEXT(sampler, vec3(1), 2.); gl_FragDepthEXT = .5; }`,
  "ids.vert": `#version 300 es
    float average(vec2 v) { return (v.x + v.y) / 2.; }
    void main() { gl_Position = vec4(average(vec2(gl_VertexID, gl_InstanceID))); }`,
  "batched.vert": `#version 300 es
    #extension GL_ANGLE_multi_draw : require
    #extension GL_ANGLE_clip_cull_distance : require
    void main() { gl_Position = vec4(gl_DrawID); gl_ClipDistance[1] = gl_CullDistance[0] = 1.; }`,
  "words.frag": `#version 330
    struct Map { sampler2D sampler; float scale; }; uniform Map map; uniform sampler2D sampler; out vec4 colour;
    vec4 look(sampler2D textureCube) { return texture2D(textureCube, vec2(0)); }
    void main() { colour = look(sampler) + texture2D(map.sampler, vec2(map.scale)); }`,
  "vulkan.frag": `#version 330
    uniform texture2D image; uniform sampler linear; out vec4 colour;
    vec4 look(texture2D t, const sampler s) { precision highp texture2D; return texture(sampler2D(t, s), vec2(0)); }
    void main() { colour = look(image, linear); }`,
};

for (const [path, source] of Object.entries(SHADERS)) {
  testWithValidator(`${path} compiles for Vulkan as it is`, () => {
    const { spirv, diagnostics } = compile(source, { path });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(validationError(spirv as Uint32Array)).toBe("");
  });
}

test("a loose uniform is warned of only in a version that may be meant for Vulkan", () => {
  const codes = (version: number) =>
    compile(`#version ${version}\nuniform float a, b; void main() {}`, { stage: "vertex" }).diagnostics.map(
      (d) => d.code,
    );
  expect([codes(330), codes(450)]).toEqual([[], ["wrong-target"]]);
});

test("the stages of a program agree on locations, bindings and the block of loose uniforms", () => {
  const { stages } = compileProgram([
    { stage: "fragment", source: FRAGMENT },
    { stage: "vertex", source: VERTEX },
  ]);
  expect(stages.map(({ stage }) => stage)).toEqual(["vertex", "fragment"]);
  const [vertex, fragment] = stages.map(({ spirv }) => disassemble(spirv));
  for (const text of [vertex, fragment]) {
    expect(text).toContain("OpDecorate %place Location 1");
    expect(text).toContain("OpDecorate %_ Binding 0");
    expect(text).toContain('OpMemberName %gl_DefaultUniformBlock 1 "tint"');
  }
  expect(vertex).toContain("OpDecorate %heights Binding 1");
  expect(fragment).toContain("OpDecorate %colours Binding 2");
});

test("a program whose stages disagree gives no module", () => {
  const result = compileProgram([
    { stage: "vertex", source: VERTEX },
    { stage: "fragment", source: FRAGMENT.replace("uniform vec4 tint", "uniform vec4 tint, view") },
  ]);
  expect(result).toMatchObject({ ok: false, stages: [], diagnostics: [{ code: "link-mismatch" }] });
  expect(() => compileProgram([])).toThrow(TypeError);
});

test("the command links several files, and writes each stage", () => {
  const { status, written } = run("compile a.vert a.frag -o out", { ...SHADERS, "out/keep": "" });
  expect([status, Object.keys(written).sort()]).toEqual([0, ["out/a.frag.spv", "out/a.vert.spv"]]);
});

test("WebGL's variables start at zero, each time that they are declared", () => {
  const body = "float g; void main() { float a; for (int i = 0; i < 2; i++) { float b[2]; b[0] += a + g; } }";
  const assembly = (version) => disassemble(compile(`#version ${version}\n${body}`, { stage: "vertex" }).spirv);
  for (const version of ["100", "300 es"]) {
    expect(assembly(version).match(/%[ag] = OpVariable \S+ \w+ %|OpStore %b /g)).toHaveLength(3);
  }
  expect(assembly("310 es")).not.toMatch(/OpConstantNull|OpStore %b /);
});

test("a global of WebGL's may be initialized from a uniform", () => {
  const source = "uniform float time; float half_time = time / 2.; void main() { gl_Position = vec4(half_time); }";
  expect(compile(source, { stage: "vertex" }).diagnostics).toEqual([]);
});

testWithValidator("an output that is not used keeps clear of gl_FragColor", () => {
  const { spirv } = compile("#version 130\nout vec4 o; void main() { gl_FragColor = vec4(1); }", { stage: "fragment" });
  expect(validationError(spirv)).toBe("");
});

testWithValidator("a sampler's location is dropped, and a depth that is only read is declared", () => {
  const source =
    "#version 450\nlayout(location = 3) uniform sampler2D a; out float o; void main() { o = gl_FragDepth; }";
  expect(validationError(compile(source, { stage: "fragment" }).spirv)).toBe("");
});

test.each([
  "layout(binding = 0, offset = 2) uniform atomic_uint a;",
  "layout(binding = 0, offset = 0) uniform atomic_uint a[2]; layout(binding = 0, offset = 4) uniform atomic_uint b;",
])("counters that are gathered must have room: %s", (declarations) => {
  const { diagnostics } = compile(`#version 450\n${declarations} void main() {}`, { stage: "fragment" });
  expect(diagnostics.at(-1)).toMatchObject({ severity: "error", code: "layout-conflict" });
});

test("a loose uniform may leave only its outermost length open", () => {
  const { diagnostics } = compile("#version 430\nuniform float a[2][]; void main() {}", { stage: "fragment" });
  expect(diagnostics.map(({ code }) => code)).toEqual(["bad-array"]);
});
