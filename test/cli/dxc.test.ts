// The drop-in for DXC. The numbers are those of the examples in its docs/SPIR-V.rst, worked for our own shaders.

import { describe, expect, test } from "vitest";
import { run, testWithValidator, validationError } from "../support.ts";

const PIXEL = "float4 main() : SV_Target { return 1; }";
const dxc = (flags, source, more = {}) => run(`dxc -spirv ${flags} a.hlsl`, { "a.hlsl": source, ...more });

function assemblyOf(flags, source) {
  const { status, stdout, stderr } = dxc(flags, source);
  expect(status, stderr).toBe(0);
  return stdout;
}

const decorations = (text, kind) =>
  Object.fromEntries(
    [...text.matchAll(new RegExp(`OpDecorate %(\\w+) ${kind} (\\d+)`, "g"))].map(([, name, n]) => [name, Number(n)]),
  );

/** As in `{ t: "0.1" }`, for all that is declared. */
function slotsOf(flags, declarations, body = "") {
  const text = assemblyOf(
    `-T cs_6_6 -fspv-preserve-bindings ${flags}`.trim(),
    `${declarations} [numthreads(1, 1, 1)] void main() { ${body} }`,
  );
  const sets = decorations(text, "DescriptorSet");
  return Object.fromEntries(
    Object.entries(decorations(text, "Binding")).map(([name, binding]) => [name, `${sets[name]}.${binding}`]),
  );
}

describe("bindings", () => {
  test.each([
    [
      "registers of different kinds stay on one number",
      "",
      "RWBuffer<int> u : register(u0); Buffer<int> t : register(t0);",
      { u: "0.0", t: "0.0" },
      "u[0] = t[0];",
    ],
    [
      "the rest take what is free, in order",
      "",
      "Texture2D a; Texture2D b : register(t0); [[vk::binding(2)]] Texture2D c; SamplerState d;",
      { a: "0.1", b: "0.0", c: "0.2", d: "0.3" },
    ],
    [
      "the loose uniforms stand where the first does",
      "",
      "Texture2D a; float x; Texture2D b; float y;",
      { a: "0.0", _Globals: "0.1", b: "0.2" },
    ],
    [
      "a cbuffer comes after its resources",
      "",
      "cbuffer M { float x; Texture2D a; SamplerState b; };",
      { a: "0.0", b: "0.1", M: "0.2" },
    ],
    [
      "a shift moves only registers",
      "-fvk-t-shift 10 all",
      "Texture2D a; Texture2D b : register(t1, space2);",
      { a: "0.0", b: "2.11" },
    ],
    [
      "unless it is to move all",
      "-fvk-t-shift 10 0 -fvk-s-shift 20 0 -fvk-auto-shift-bindings",
      "Texture2D a, b; SamplerState s; RWBuffer<int> u;",
      { a: "0.10", b: "0.11", s: "0.20", u: "0.0" },
    ],
    [
      "the default set can be chosen",
      "-auto-binding-space 3",
      "Texture2D a; Texture2D b : register(t0);",
      { a: "3.0", b: "0.0" },
    ],
    [
      "a register can be placed",
      "-fvk-bind-register t1 0 5 6 -vkbr t1 2 7 8",
      "Texture2D a : register(t1); Texture2D b : register(t1, space2);",
      { a: "6.5", b: "8.7" },
    ],
    [
      "a counter has DXC's name",
      "",
      "AppendStructuredBuffer<int> list : register(u0);",
      { list: "0.0", counter_var_list: "0.1" },
      "list.Append(1);",
    ],
  ])("%s", (_, flags, declarations, slots, body) => expect(slotsOf(flags, declarations, body)).toEqual(slots));

  test("once one register is placed, all must be", () => {
    const source = `Texture2D a : register(t0); Texture2D b : register(t1); ${PIXEL}`;
    expect(dxc("-T ps_6_0 -vkbr t0 0 1 1", source).stderr).toContain("'b' needs a register, and -fvk-bind-register");
  });
});

describe("the module", () => {
  const VARYINGS =
    "float4 main(float b : Zeta, float2 a[1] : ALPHA2, float unused : MID) : SV_Target1 { return b + a[0].x; }";

  test.each([
    ["", { in_var_Zeta: 0, in_var_ALPHA2: 1, out_var_SV_Target1: 1 }],
    ["-fvk-stage-io-order=alpha", { in_var_ALPHA2: 0, in_var_Zeta: 2, out_var_SV_Target1: 1 }],
    ["-fspv-preserve-interface", { in_var_Zeta: 0, in_var_ALPHA2: 1, in_var_MID: 2, out_var_SV_Target1: 1 }],
  ])("has inputs named for their semantics, with '%s'", (flags, locations) => {
    expect(decorations(assemblyOf(`-T ps_6_0 ${flags}`, VARYINGS), "Location")).toEqual(locations);
  });

  test("has DXC's names of types", () => {
    const source = `struct P { float f; }; float g; cbuffer C { float c; }; ConstantBuffer<P> k; StructuredBuffer<float4> s;
      RWStructuredBuffer<P> w; ByteAddressBuffer r; Texture2DArray t; SamplerState m; [[vk::push_constant]] P p; ${PIXEL.replace("1", "p.f")}`;
    expect(
      assemblyOf("-T ps_6_2 -fspv-preserve-bindings", source)
        .match(/(?<=")type\.[^"]*/g)
        .sort(),
    ).toEqual([
      "type.$Globals",
      "type.2d.image.array",
      "type.ByteAddressBuffer",
      "type.C",
      "type.ConstantBuffer.P",
      "type.PushConstant.P",
      "type.RWStructuredBuffer.P",
      "type.StructuredBuffer.v4float",
      "type.sampler",
    ]);
  });

  test.each([
    ["", 32],
    ["-fvk-use-dx-layout", 20],
    ["-fvk-use-scalar-layout", 8],
  ])("places a member after an array, with '%s'", (flags, offset) => {
    expect(
      assemblyOf(`-T ps_6_0 ${flags}`, `cbuffer C { float a[2]; float b; }; ${PIXEL.replace("1", "b")}`),
    ).toContain(`%type_C 1 Offset ${offset}\n`);
  });

  test.each([
    ["-T ps_6_4", "OpSource HLSL 640"],
    ["-Tps_6_0 -fspv-entrypoint-name=go", 'Fragment %go "go"'],
    ["/T ps_6_0 /Zi", "OpLine"],
    ["-T ps_6_0 -Od -fspv-debug=vulkan-with-source", "DebugFunction"],
    ["-T ps_6_0 -fspv-target-env=vulkan1.1spirv1.4", "Version: 1.4"],
    ["-T ps_6_0 -fspv-reflect", "UserSemantic"],
    ["-T ps_6_0 -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model", "Logical Vulkan"],
    ["-T ps_6_0 -fspv-enable-maximal-reconvergence", "MaximallyReconvergesKHR"],
  ])("with %s has %s", (flags, text) => expect(assemblyOf(flags, PIXEL)).toContain(text));

  test.each([
    ["", "float2", "Rg32f"],
    ["", "half4", "Rgba16f"],
    ["", "min16uint", "R16ui"],
    ["", "float3", "Unknown"],
    ["-enable-16bit-types", "half4", "Unknown"],
  ])("with '%s' gives an image of %s the format %s", (flags, texel, format) => {
    const source = `RWTexture2D<${texel}> t; [numthreads(1, 1, 1)] void main() { t[uint2(0, 0)] = t[uint2(1, 1)]; }`;
    expect(assemblyOf(`-T cs_6_2 ${flags}`, source)).toMatch(new RegExp(`OpTypeImage .* ${format}\n`));
  });

  test.each([
    ["", []],
    ["-fvk-support-nonzero-base-vertex", ["BaseVertex"]],
    ["-fvk-support-nonzero-base-instance", ["BaseInstance"]],
    ["-fvk-support-nonzero-base-vertex -fvk-support-nonzero-base-instance", ["BaseInstance", "BaseVertex"]],
  ])("with '%s' counts from %j", (flags, starts) => {
    const source = "float4 main(uint v : SV_VertexID, uint i : SV_InstanceID) : SV_Position { return v + i; }";
    expect((assemblyOf(`-T vs_6_0 ${flags}`, source).match(/(?<=BuiltIn )Base\w+/g) ?? []).sort()).toEqual(starts);
  });

  testWithValidator("of a library has each marked function", () => {
    const source = `struct P { float f; }; [shader("miss")] void a(inout P p) { p.f = 1; } [shader("miss")] void b(inout P p) { p.f = 2; }`;
    const { written } = dxc("-T lib_6_3 -E main -fspv-target-env=vulkan1.2 -Fo a.spv -Fc a.txt", source);
    expect(validationError(new Uint32Array(Uint8Array.from(written["a.spv"]).buffer), "vulkan1.2")).toBe("");
    expect(String(written["a.txt"]).match(/OpEntryPoint/g)).toHaveLength(2);
  });

  test("may use only the extensions that are allowed", () => {
    const source = "float4 main(uint view : SV_ViewID) : SV_Target { return view; }";
    const statusWith = (name) => dxc(`-T ps_6_1 -fspv-target-env=vulkan1.0 -fspv-extension=${name}`, source).status;
    expect(["SPV_KHR_multiview", "KHR", "SPV_KHR_ray_query"].map(statusWith)).toEqual([0, 0, 1]);
  });

  test("may use an extension that the source declares", () => {
    const source = '[[vk::ext_extension("SPV_KHR_shader_clock")]] float4 main() : SV_Target { return 1; }';
    expect(dxc("-T ps_6_1 -fspv-extension=SPV_KHR_ray_query", source).status).toBe(0);
  });
});

describe("the command line", () => {
  const INCLUDING = {
    source: `#include "h.hlsli"\n${PIXEL.replace("1", "V")}`,
    files: { "in c/h.hlsli": "#ifndef V\n#define V 7\n#endif" },
  };

  test("comes from a response file too, with empty words and flags that hold their operands", () => {
    const files = { "a.hlsl": INCLUDING.source, ...INCLUDING.files, flags: '-spirv\r\n-I "in c" /DV=3' };
    expect(run(["dxc", "@flags", "-T ps_6_0", "", "a.hlsl"], files).stdout).toContain("%float_3");
    expect(run(["dxc", "@flags", "-UV", "-T ps_6_0", "a.hlsl"], files).stdout).toContain("%float_7");
  });

  test("gives a header, a depfile and a log", () => {
    const { written, stderr } = dxc(
      "-T ps_6_0 -Fh a.h -Vn code -MD -Fe log -Wunused-variable",
      "float4 main() : SV_Target { int i; return 1; }",
    );
    expect(String(written["a.h"])).toMatch(/^const unsigned char code\[\] = \{\n {2}0x03, 0x02, 0x23, 0x07,/);
    expect([String(written["a.d"]), stderr]).toEqual(["a.h: a.hlsl\n", ""]);
    expect(String(written.log)).toContain("a.hlsl:1:33: warning:");
  });

  test.each([
    ["-P -Fi b.i a.hlsl", "b.i"],
    ["-P b.i a.hlsl", "b.i"],
    ["-P a.hlsl", "a.i"],
  ])("%s preprocesses", (flags, name) => {
    expect(String(run(`dxc -DX=5 ${flags}`, { "a.hlsl": "int i = X;" }).written[name])).toContain("int i = 5;");
  });

  test("-M prints the dependencies", () => {
    expect(run("dxc -M a.hlsl", { "a.hlsl": '#include "h.h"', "h.h": "" }).stdout).toBe("a.hlsl: a.hlsl h.h\n");
  });

  test("-WX fails only for what DXC would warn of, and any of Clang's names can be given", () => {
    const source = "float4 main() : SV_Target { int i; return 1; }";
    expect(
      ["-WX -Wno-conversion", "-WX -Wall", "-WX -Wall -Wno-error=unused-variable"].map(
        (flags) => dxc(`-T ps_6_0 ${flags}`, source).status,
      ),
    ).toEqual([0, 1, 0]);
  });

  test("errors are in Clang's form, and nothing is written", () => {
    const { status, stderr, written } = dxc("-T ps_6_0 -Fo a.spv", `#include "h.h"\n${PIXEL}`, {
      "h.h": "static int i = nope;",
    });
    expect([status, written]).toEqual([1, {}]);
    expect(stderr).toMatch(/^In file included from a.hlsl:1:\nh.h:1:16: error: .*\nstatic int i = nope;\n {15}\^\n/);
  });

  test.each([
    ["-T ps_6_0 a.hlsl", "--to hlsl"],
    ["-spirv a.hlsl", "profile is missing"],
    ["-spirv -T xs_6_0 a.hlsl", "invalid profile"],
    ["-spirv -T ps_6_0 a.hlsl -fspv-nothing", "'-fspv-nothing' is not supported"],
    ["-spirv -T ps_6_0 a.hlsl -Fd a.pdb", "'-Fd' is not supported"],
    ["-spirv -T ps_6_0 a.hlsl -Fo a.hlsl", "would overwrite"],
    ["-spirv -T ps_6_0 a.hlsl -Fo", "must be followed by FILE"],
  ])("refuses %s", (flags, message) => {
    expect(run(`dxc ${flags}`, { "a.hlsl": PIXEL })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
      written: {},
    });
  });
});
