import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { compile, compileProgram } from "../../src/api/index.ts";
import { glslang, run, testWithValidator, validationError } from "../support.ts";
import { assemblyOf, environmentOf, errorsOf } from "./support.ts";

const examples = fileURLToPath(new URL("../../examples/", import.meta.url));
const entryPointsIn = (assembly) =>
  [...assembly.matchAll(/OpEntryPoint (\w+) %\w+ "(\w+)"/g)].map((m) => `${m[1]} ${m[2]}`);

const TWO_STAGES = `cbuffer C : register(b0) { float4 tint; };
  [shader("vertex")] float4 place(float4 p : POSITION) : SV_Position { return p * tint; }
  [shader("pixel")] float4 shade() : SV_Target { return tint; }`;

testWithValidator("marked entry points share a module and their resources, unless one is chosen", () => {
  const assembly = assemblyOf(TWO_STAGES);
  expect(entryPointsIn(assembly)).toEqual(["Vertex place", "Fragment shade"]);
  expect(assembly.match(/Binding \d+/g)).toHaveLength(1);
  expect(entryPointsIn(assemblyOf(TWO_STAGES, { entry: "shade" }))).toEqual(["Fragment shade"]);
  expect(entryPointsIn(assemblyOf(TWO_STAGES, { stage: "vertex" }))).toEqual(["Vertex place"]);
});

test("a program has a module for each marked entry point", () => {
  const { stages } = compileProgram([{ source: TWO_STAGES, language: "hlsl" }]);
  expect(stages.map(({ stage }) => stage)).toEqual(["vertex", "fragment"]);
});

test("a shader that does not show its stage is an error", () => {
  expect(errorsOf("float4 main() : SV_Position { return 0; }")).toEqual(["entry-point@1"]);
});

const WAVE = "RWBuffer<uint> o; [numthreads(1, 1, 1)] void main() { o[0] = WaveActiveSum(1); }";
const MISS = `struct P { float a; }; [shader("miss")] void main(inout P p) { p.a = RayTMin(); }`;

test("the target rises to what the reached code needs, unless it was given", () => {
  const environment = (source) => environmentOf(compile(source, { language: "hlsl" }).spirv);
  const unreached = "uint f() { return WaveActiveSum(1); } [numthreads(1, 1, 1)] void main() {}";
  expect([unreached, WAVE, MISS].map(environment)).toEqual(["vulkan1.0", "vulkan1.1", "vulkan1.2"]);
  expect(errorsOf(WAVE, { target: "vulkan1.0" })).toEqual(["wrong-target@1"]);
  expect(errorsOf(MISS, { target: "vulkan1.1" })).toEqual(["wrong-target@1"]);
});

test("an intrinsic of another stage is an error only where it is reached", () => {
  const source = (body) => `float f() { return RayTMin(); }\nfloat4 main() : SV_Target { ${body} }`;
  expect(errorsOf(source("return 0;"))).toEqual([]);
  expect(errorsOf(source("return f();"))).toEqual(["wrong-stage@1"]);
});

testWithValidator("a payload is written before the hit is ignored", () => {
  const source = `struct P { float a; };
    [shader("anyhit")] void main(inout P p, BuiltInTriangleIntersectionAttributes hit) { p.a = hit.barycentrics.x; IgnoreHit(); }`;
  expect(assemblyOf(source)).toMatch(/OpStore .*\n OpIgnoreIntersectionKHR/);
});

testWithValidator("a ray query's own flags join those of the ray", () => {
  const source = `RaytracingAccelerationStructure scene;
    float4 main() : SV_Target {
      RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
      query.TraceRayInline(scene, RAY_FLAG_SKIP_TRIANGLES, 0xff, (RayDesc)1);
      query.Proceed();
      return query.CommittedObjectToWorld3x4()[0] + query.CandidateInstanceID();
    }`;
  const assembly = assemblyOf(source);
  expect(assembly).toMatch(/OpRayQueryInitializeKHR %\w+ %\w+ %uint_257 %uint_255/);
  expect(assembly).toMatch(/OpRayQueryGetIntersectionInstanceCustomIndexKHR %uint %\w+ %int_0/);
  expect(assembly).toContain("OpCapability RayTraversalPrimitiveCullingKHR");
});

testWithValidator("a mesh shader writes its outputs in place", () => {
  const source = `struct V { float4 p : SV_Position; float d : SV_ClipDistance; }; struct F { uint layer : SV_RenderTargetArrayIndex; };
    [numthreads(2, 1, 1)] [outputtopology("line")]
    void main(uint i : SV_GroupIndex, out vertices V v[2], out indices uint2 lines[1], out primitives F f[1]) {
      SetMeshOutputCounts(2, 1); v[i] = (V)i; v[i].d = 1; lines[0] = uint2(0, 1); f[0].layer = 3;
    }`;
  const assembly = assemblyOf(source);
  for (const part of ["OutputLinesEXT", "OutputVertices 2", "OutputPrimitivesEXT 1", "%f_layer PerPrimitiveEXT"]) {
    expect(assembly).toContain(part);
  }
  expect(assembly).not.toMatch(/OpVariable .* Function/);
});

testWithValidator("the system values of shader model 6", () => {
  const assembly = assemblyOf(`float4 main(noperspective float3 b : SV_Barycentrics, uint rate : SV_ShadingRate,
    uint view : SV_ViewID, nointerpolation float4 colour : COLOR) : SV_Target {
      return GetAttributeAtVertex(colour, 2) * b.z + colour + rate + view;
    }`);
  for (const part of ["BaryCoordNoPerspKHR", "BuiltIn ShadingRateKHR", "ViewIndex", "PerVertexKHR"]) {
    expect(assembly).toContain(part);
  }
});

testWithValidator("derivatives in a compute shader form quads, and ordered views take the interlock", () => {
  const derivative = "RWBuffer<float> o; [numthreads(8, 8, 1)] void main(uint i : SV_GroupIndex) { o[i] = ddx(i); }";
  expect(assemblyOf(derivative)).toContain("DerivativeGroupQuads");
  const ordered = "RasterizerOrderedBuffer<uint> o; float4 main() : SV_Target { return o[0]++; }";
  expect(assemblyOf(ordered)).toMatch(/OpBeginInvocationInterlockEXT.*OpImageWrite.*OpEndInvocationInterlockEXT/s);
});

testWithValidator("the drop-in compiles a ray tracing stage, and takes DXC's flags", () => {
  const source = `#if __HLSL_VERSION == 2021\n${MISS}\n#endif`;
  const { status, written } = glslang("-V -D -HV 2021 -S rmiss -e main a.hlsl -o a.spv", { "a.hlsl": source });
  expect(status).toBe(0);
  expect(validationError(new Uint32Array(Uint8Array.from(written["a.spv"]).buffer), "vulkan1.2")).toBe("");
});

test("the command takes DXC's flags, and says what is wrong with one", () => {
  const files = { "a.hlsl": TWO_STAGES };
  const { written } = run("compile a.hlsl -fvk-b-shift 5 all -o a.spv", files);
  expect(run("dis a.spv", written).stdout).toContain("Binding 5");
  expect(run("compile a.hlsl -HV 2030", files).stderr).toContain("-HV must be 2018 or 2021");
  expect(run("compile a.hlsl -fvk-t-shift 1", files).stderr).toContain("must be followed by N SPACE");
  expect(() => compile("", { language: "hlsl", hlsl: { version: 2 } })).toThrow(
    "'hlsl.version' must be one of 2018, 2021",
  );
});

const programs = readdirSync(`${examples}engine`).filter((name) => name.endsWith(".hlsl"));

for (const name of [...programs.map((each) => `engine/${each}`), "scene.slang"]) {
  testWithValidator(`examples/${name} compiles without a warning, and reflects`, () => {
    const { status, stderr, output } = run(["compile", examples + name, "-o", "-"]);
    expect([status, stderr]).toEqual([0, ""]);
    const spirv = new Uint32Array(Uint8Array.from(output).buffer);
    expect(validationError(spirv, environmentOf(spirv))).toBe("");
    const { entryPoints, parameters } = JSON.parse(run(["reflect", examples + name]).stdout);
    expect(entryPoints).toHaveLength(readFileSync(examples + name, "utf8").match(/\[shader\(/g).length);
    expect(parameters.length).toBeGreaterThan(1);
  });
}

test("shared memory belongs to the stages that have groups, and distances are floats", () => {
  expect(errorsOf("groupshared float a; float4 main() : SV_Target { return a; }")).toEqual(["wrong-stage@1"]);
  expect(errorsOf("float4 main(bool d : SV_ClipDistance) : SV_Target { return d; }")).toEqual(["bad-interface@1"]);
});

testWithValidator("a static buffer is legalized under debug information too", () => {
  const source = "RWBuffer<uint> a; static RWBuffer<uint> b = a; [numthreads(1, 1, 1)] void main() { b[0] = 1; }";
  const { written } = glslang("-V -D -gVS -S comp -e main a.hlsl -o a.spv", { "a.hlsl": source });
  expect(validationError(new Uint32Array(Uint8Array.from(written["a.spv"]).buffer))).toBe("");
});

testWithValidator("an input that is called COLOR takes no place among the targets", () => {
  const source = "float4 main(float4 color : COLOR0) { return color; }";
  expect(assemblyOf(source, { stage: "fragment" })).toMatch(/OpDecorate %_entryPointOutput Location 0/);
});
