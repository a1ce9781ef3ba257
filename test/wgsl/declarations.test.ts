// Resources, inputs and outputs, overrides and extensions.

import { describe, expect, test } from "vitest";
import { compileProgram } from "../../src/api/index.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { codeOf, testOnDawn, translated, wgslOf } from "./support.ts";

const IO = "layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;";
const fragment = (globals, body) => `${globals}\n${IO} void main() { ${body} }`;
const slotsOf = ({ bindings }) => bindings.map(({ variable, group, binding }) => `${variable} ${group}.${binding}`);

describe("resources", () => {
  test("a combined sampler is split, through parameters too", async () => {
    const source = fragment(
      "layout(set = 1, binding = 3) uniform sampler2D albedo; vec4 look(sampler2D map) { return texture(map, vec2(0)); }",
      "color = look(albedo);",
    );
    expect(await codeOf(source)).toContain("fn look(map: texture_2d<f32>, map_sampler: sampler)");
    expect(wgslOf(source).bindings).toEqual([
      expect.objectContaining({ name: "albedo", group: 1, binding: 3, kind: "texture", type: "texture_2d<f32>" }),
      expect.objectContaining({ name: "albedo", group: 1, binding: 259, kind: "sampler", variable: "albedo_sampler" }),
    ]);
  });

  test("a texture that is compared with is a depth texture, and a function is written for each kind", async () => {
    const code = await codeOf(
      fragment(
        `layout(binding = 0) uniform texture2D depths; layout(binding = 1) uniform texture2D colours;
        layout(binding = 2) uniform samplerShadow less; layout(binding = 3) uniform sampler linear;
        vec4 look(texture2D t) { return texture(sampler2D(t, linear), vec2(0)); }`,
        "color = look(depths) + look(colours) + texture(sampler2DShadow(depths, less), v.xyz);",
      ),
    );
    expect(code).toContain("var less: sampler_comparison;");
    expect(code.match(/fn look\w*\(t: \w+/g)).toEqual(["fn look(t: texture_depth_2d", "fn look_1(t: texture_2d"]);
  });

  test("an array of textures is split, steps over bindings that are taken, and may have any index", async () => {
    const source = fragment(
      "layout(binding = 0) uniform sampler2D maps[2]; layout(binding = 1) uniform Block { int i; };",
      "color = texture(maps[i], v.xy);",
    );
    expect(await codeOf(source)).toContain("switch block.i {");
    expect(slotsOf(wgslOf(source))).toEqual([
      "maps_0 0.0",
      "block 0.1",
      "maps_1 0.2",
      "maps_0_sampler 0.256",
      "maps_1_sampler 0.257",
    ]);
    expect(translated(source).diagnostics).toMatchObject([{ severity: "warning", code: "not-in-wgsl" }]);
  });

  test("push constants become a uniform buffer", async () => {
    const source = fragment("layout(push_constant) uniform Draw { vec4 tint; } draw;", "color = draw.tint;");
    expect(await codeOf(source)).toContain("@group(0) @binding(255) var<uniform> draw: Draw;");
    expect(wgslOf(source).bindings).toMatchObject([{ name: "Draw", isPushConstant: true }]);
  });

  test("what is not used is not declared", () => {
    expect(wgslOf(fragment("layout(binding = 0) uniform sampler2D idle;", "color = v;")).bindings).toEqual([]);
  });

  test.each([
    ["color = imageLoad(image, ivec2(v));", "read"],
    ["imageStore(image, ivec2(v), v);", "write"],
    ["imageStore(image, ivec2(v), imageLoad(image, ivec2(0)));", "read_write"],
  ])("an image has the access that it needs: %s", async (body, access) => {
    const code = await codeOf(fragment("layout(binding = 0, r32f) uniform image2D image;", body));
    expect(code).toContain(`texture_storage_2d<r32float, ${access}>`);
  });
});

describe("inputs and outputs", () => {
  const vertex = { stage: "vertex" };

  test("a matrix takes a location for each column", async () => {
    const code = await codeOf("layout(location = 2) in mat2x4 m; void main() { gl_Position = m * vec2(1); }", vertex);
    expect(code).toContain("@location(2) m_0: vec4f,\n  @location(3) m_1: vec4f,");
  });

  test("built-ins are converted to the source's types", async () => {
    const code = await codeOf("void main() { gl_Position = vec4(gl_VertexIndex); }", vertex);
    expect(code).toContain("gl_VertexIndex = i32(input.gl_VertexIndex);");
  });

  test("the depth range is corrected and Y is flipped only on request", async () => {
    const source = "void main() { gl_Position = vec4(1); }";
    const changes = async (options) => (await codeOf(source, { ...vertex, output: wgsl(options) })).match(/\.[yz] =/g);
    expect(await changes({})).toBeNull();
    expect(await changes({ flipY: true })).toEqual([".y ="]);
    expect(await changes({ correctDepth: true })).toEqual([".z ="]);
  });

  test("a second blend source needs a feature", async () => {
    const source = fragment("layout(location = 0, index = 1) out vec4 weight;", "color = weight = v;");
    expect(await codeOf(source)).toContain("@location(0) @blend_src(1) weight");
    expect(wgslOf(source).features).toEqual(["dual-source-blending"]);
  });

  testOnDawn(
    "null",
    "the stages of a program make a pipeline, though only one says how to interpolate",
    async (device) => {
      const shared = "#version 450\nuniform sampler2D maps[2]; uniform Block { vec4 tint; };";
      const sources = {
        vertex: "out vec4 a, b; void main() { a = b = gl_Position = texture(maps[1], tint.xy); }",
        fragment:
          "flat in vec4 a; centroid in vec4 b; out vec4 c; void main() { c = a + texture(maps[1], b.xy) * tint; }",
      };
      const shaders = Object.entries(sources).map(([stage, source]) => ({ stage, source: shared + source }));
      const { stages, diagnostics } = compileProgram(shaders, { output: wgsl() });
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      expect(slotsOf(stages[0].wgsl)).toEqual(slotsOf(stages[1].wgsl));
      const [vertex, fragment] = stages.map((each) => ({
        module: device.createShaderModule({ code: each.wgsl.code }),
      }));
      const targets = [{ format: "rgba8unorm" }];
      await device.createRenderPipelineAsync({ layout: "auto", vertex, fragment: { ...fragment, targets } });
    },
  );
});

test("specialization constants are overrides, also as the size of a workgroup or a shared array", async () => {
  const code = await codeOf(
    `layout(local_size_x_id = 1) in; layout(constant_id = 7) const int TAPS = 3; const int TWICE = TAPS * 2;
    shared float cache[TWICE]; void main() { cache[gl_LocalInvocationIndex] = TAPS; }`,
    { stage: "compute" },
  );
  expect(code).toContain("@id(7) override TAPS: i32 = 3;\noverride TWICE: i32 = TAPS * 2;");
  expect(code).toContain("array<f32, TWICE>");
  expect(code).toContain("@workgroup_size(constant1, ");
});

test("16-bit floats are f16", async () => {
  const extension = "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require";
  const source = fragment(extension, "f16vec2 h = f16vec2(v) * 0.5hf; color = vec4(mod(h, 3.0hf), dFdx(h));");
  expect(await codeOf(source)).toMatch(/^enable f16;.*let h = vec4h\(v\).xy \* 0\.5h/s);
  expect(wgslOf(source).features).toEqual(["shader-f16"]);
});
