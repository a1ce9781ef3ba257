import { describe, expect, test } from "vitest";
import { compile, compileProgram, reflect } from "../../src/api/index.ts";
import { run } from "../support.ts";
import { placeOf, placesOf, reflected } from "./support.ts";

const glsl = (source, stage, options) => reflected(`#version 460\n${source}`, { stage, ...options });

describe("GLSL", () => {
  test("specialization constants have their defaults, and may size the workgroup", () => {
    const source = `layout(constant_id = 4) const int N = -3; layout(constant_id = 5) const bool ON = true;
      layout(local_size_x = 8, local_size_y_id = 2) in; shared float a[N + 5]; void main() { a[0] = 1.0; }`;
    const { parameters, entryPoints } = glsl(source, "compute", { usage: true });
    expect(parameters.map((each) => [placeOf(each), each.defaultValue])).toEqual([
      ["id4", -3],
      ["id5", true],
    ]);
    expect(entryPoints[0]).toMatchObject({ threadGroupSize: [8, 1, 1], threadGroupSizeIds: [null, 2, null] });
    expect(entryPoints[0].bindings.map(({ binding }) => binding.used)).toEqual([1, 0]);
  });

  test("buffers and images tell their access, and inputs their attachment", () => {
    const source = `layout(set = 1, binding = 3) readonly buffer B { uint n; vec3 items[]; };
      layout(r32f, binding = 0) writeonly uniform image2D image; layout(binding = 1) uniform samplerCubeShadow shadow;
      layout(binding = 2, input_attachment_index = 5) uniform subpassInput input5; void main() {}`;
    const [buffer, image, shadow, attachment] = glsl(source, "fragment").parameters;
    expect([buffer.name, placeOf(buffer), buffer.type.access]).toEqual(["B", "d3@1", undefined]);
    expect(placesOf(buffer.type.elementType.fields)).toEqual({ n: "0+4", items: "16+unbounded" });
    expect(image).toMatchObject({ format: "r32f", type: { access: "write" } });
    expect(shadow.type).toMatchObject({ baseShape: "textureCube", combined: true, shadow: true });
    expect(placeOf(attachment)).toBe("d2 inputAttachmentIndex5");
  });

  test("the vertices of a primitive share their locations, and members may have their own", () => {
    const source = `layout(points) in; layout(points, max_vertices = 1) out; layout(location = 1) in mat2 m[];
      out Block { layout(location = 6) vec2 a; layout(location = 4, component = 2) float b; } block; void main() {}`;
    const { parameters } = glsl(source, "geometry").entryPoints[0];
    expect(placesOf(parameters)).toEqual({ m: "in1x2", block: "out4x3" });
    expect(parameters[1].type.fields.map((each) => [placeOf(each), each.component])).toEqual([
      ["out2", undefined],
      ["out0", 2],
    ]);
  });

  test("OpenGL has loose uniforms at locations, and leaves a shared block to the driver", () => {
    const source = `layout(location = 3) uniform vec2 a[2]; layout(binding = 0, offset = 8) uniform atomic_uint c;
      uniform Shared { float x; }; void main() {}`;
    const { parameters } = glsl(source, "fragment", { target: "none" });
    expect(placesOf(parameters)).toEqual({ a: "uniformLocation3x2", c: "d0 8+4", Shared: "" });
    expect(placesOf(parameters[2].type.elementType.fields)).toEqual({ x: "" });
  });

  test("several shaders are one program, as compileProgram links them", () => {
    const shaders = [
      { stage: "vertex", source: "#version 450\nuniform U { vec4 p; }; out vec2 uv; void main() { gl_Position = p; }" },
      {
        stage: "fragment",
        source:
          "#version 450\nuniform sampler2D t; uniform U { vec4 p; }; in vec2 uv; out vec4 c; void main() { c = texture(t, uv); }",
      },
    ];
    const program = reflected(shaders, { usage: true });
    expect(placesOf(program.parameters)).toEqual({ U: "d0", t: "d1" });
    expect(program.entryPoints.map(({ bindings }) => bindings.map(({ binding }) => binding.used))).toEqual([
      [1, 0],
      [0, 1],
    ]);
    expect(compileProgram(shaders, { reflect: true }).reflection).toEqual(reflected(shaders, {}));
  });
});

describe("HLSL without a layout", () => {
  test("has HLSL's packing, and a parameter for each resource of a struct", () => {
    const source = `cbuffer C : register(b3) { float a[2]; float b; float3 c; } struct M { Texture2D t; SamplerState s; }; M m;
      float4 main(float2 uv : UV) : SV_Target { return b; }`;
    const { parameters, entryPoints } = reflected(source, { language: "hlsl" });
    expect(placesOf(parameters)).toEqual({ C: "d3", "m.t": "d0", "m.s": "d1" });
    expect(placesOf(parameters[0].type.elementType.fields)).toEqual({ a: "0+20", b: "20+4", c: "32+12" });
    expect(entryPoints[0].parameters).toMatchObject([{ name: "uv", semanticName: "UV" }]);
  });

  test("lists the outputs of a mesh shader", () => {
    const source = `struct V { float4 p : SV_Position; float2 uv : UV; };
      [numthreads(4, 1, 1)] [outputtopology("triangle")] void main(out vertices V v[3], out indices uint3 i[1]) {}`;
    const [{ parameters, threadGroupSize }] = reflected(source, { language: "hlsl" }).entryPoints;
    expect([parameters.map(placeOf), threadGroupSize]).toEqual([
      ["", "", "out0"],
      [4, 1, 1],
    ]);
  });

  test("needs no entry point", () => {
    expect(reflected("Texture2D t;", { language: "hlsl" })).not.toHaveProperty("entryPoints");
  });
});

describe("the library", () => {
  test("compile reflects only on request", () => {
    expect(compile("#version 450\nvoid main() {}", { stage: "vertex" })).not.toHaveProperty("reflection");
  });

  test("a shader with errors has diagnostics and no reflection", () => {
    expect(reflect("void main() { x; }", { stage: "vertex", language: "hlsl" })).toMatchObject({
      ok: false,
      reflection: undefined,
      diagnostics: [{ code: "undeclared" }],
    });
    expect(reflect("", { language: "hlsl", entry: "absent" }).diagnostics).toMatchObject([{ code: "entry-point" }]);
  });

  test("structs that double at each step meet a limit", () => {
    const structs = Array.from({ length: 18 }, (_, i) => `struct S${i + 1} { S${i} a; S${i} b; };`);
    const source = `struct S0 { float x; }; ${structs.join("")} S18 all;`;
    expect(reflect(source, { language: "hlsl", layout: "d3d12" }).diagnostics).toMatchObject([{ code: "limit" }]);
  });

  test.each([
    [{ layout: "metal" }, "'layout'"],
    [{ layout: "d3d11", language: "glsl" }, "is for HLSL"],
    [{ layout: "vulkan", hlsl: { packing: "direct3d" } }, "packing"],
    [{ entryPoints: ["main"] }, "'entryPoints'"],
    [{ usage: 1 }, "'usage'"],
    [{ optimize: true }, "no option 'optimize'"],
  ])("%j is a TypeError", (options, words) => {
    const call = () => reflect("", { language: "hlsl", stage: "vertex", ...options });
    expect(call).toThrow(TypeError);
    expect(call).toThrow(words);
  });
});

describe("the command", () => {
  const files = {
    "a.hlsl": "import parts.common_data; Texture2D a; float4 vs() : SV_Position { return 0; }",
    "b.hlsl": "import parts.common_data; Texture2D b; float4 ps() : SV_Target { return 0; }",
    "parts/common-data.slang": "Texture2D common;",
    "c.frag": "#version 450\nlayout(binding = 2) uniform sampler2D t; void main() {}",
  };

  test("seeks each entry point in all the files, which share their imports", () => {
    const { status, stdout } = run("reflect a.hlsl b.hlsl --layout d3d11 --entry vs:vertex --entry ps:pixel", files);
    const { parameters, entryPoints } = JSON.parse(stdout);
    expect([status, placesOf(parameters)]).toEqual([0, { a: "t0", b: "t1", common: "t2" }]);
    expect(entryPoints.map(({ name, stage }) => `${name} ${stage}`)).toEqual(["vs vertex", "ps fragment"]);
  });

  test("lists imports in a depfile", () => {
    const { written } = run("reflect a.hlsl -o a.json --depfile a.d", files);
    expect(String(written["a.d"])).toMatch(/^a\.json:.*a\.hlsl.*parts\/common-data\.slang/s);
  });

  test("compile writes the reflection beside the module", () => {
    const { written } = run("compile c.frag -o c.spv --reflect c.json", files);
    expect(String(written["c.json"])).toBe(run("reflect c.frag", files).stdout);
    expect(String(run("compile c.frag --reflect c.ts", files).written["c.ts"])).toBe(
      run("reflect c.frag --emit ts", files).stdout,
    );
  });

  test.each([
    ["reflect c.frag --layout d3d12", 1, "is for HLSL"],
    ["reflect a.hlsl --entry vs:nowhere", 1, "the stage must be one of"],
    ["reflect a.hlsl --entry ps:fragment", 2, "there is no function 'ps'"],
    ["compile a.hlsl --layout d3d11", 1, "must be one of vulkan"],
  ])("refuses %s", (command, status, words) => {
    expect(run(command, files)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(words) });
  });
});
