import { describe, expect, test } from "vitest";
import { compile, reflect } from "../../src/api/index.ts";
import { testWithValidator, validationError } from "../support.ts";
import { includeFrom, placeOf, placesOf, reflected } from "./support.ts";

const laidOut = (source, layout, options = {}) => reflected(source, { language: "slang", layout, ...options });
const globals = (...args) => placesOf(laidOut(...args).parameters);

function fieldsIn(buffer, members, layout, options) {
  const [{ type }] = laidOut(
    `struct Pair { float a, b; }; struct S { ${members} }; ${buffer}<S> x;`,
    layout,
    options,
  ).parameters;
  return Object.values(placesOf((type.elementType ?? type.resultType).fields)).join(" ");
}

describe("bytes", () => {
  test.each([
    ["float a; float3 b; float2 c; float3 d;", "0+4 4+12 16+8 32+12", "0+4 16+12 32+8 48+12"],
    ["float a[3]; float b;", "0+36 36+4", "0+48 48+4"],
    ["bool a; Pair p; float b;", "0+4 16+8 24+4", "0+4 16+16 32+4"],
    ["float2x3 a; float b; row_major float2x3 c;", "0+40 40+4 48+28", "0+48 48+4 64+32"],
    ["half a; double b; half3 c;", "0+2 8+8 16+6", "0+2 8+8 16+6"],
  ])("a constant buffer of %s", (members, direct3d, vulkan) => {
    expect(fieldsIn("ConstantBuffer", members, "d3d12")).toBe(direct3d);
    expect(fieldsIn("ConstantBuffer", members, "vulkan")).toBe(vulkan);
  });

  test("a structured buffer is packed by its scalars in Direct3D, and as std430 in Vulkan", () => {
    const members = "float a; float3 b[2]; Pair p;";
    expect(fieldsIn("StructuredBuffer", members, "d3d11")).toBe("0+4 4+24 28+8");
    expect(fieldsIn("StructuredBuffer", members, "vulkan")).toBe("0+4 16+32 48+8");
  });

  test("matrices that do not say follow the option", () => {
    expect(fieldsIn("ConstantBuffer", "float2x3 a;", "d3d11", { hlsl: { matrixOrder: "row_major" } })).toBe("0+28");
  });

  test("packoffset holds everywhere, and vk::offset in Vulkan alone", () => {
    const members = "float a : packoffset(c1.y); [[vk::offset(64)]] float b;";
    expect(fieldsIn("ConstantBuffer", members, "d3d11")).toBe("20+4 24+4");
    expect(fieldsIn("ConstantBuffer", members, "vulkan")).toBe("20+4 64+4");
  });

  test("push constants were std140 in 2022", () => {
    const buffer = "[[vk::push_constant]] ConstantBuffer";
    expect(fieldsIn(buffer, "float a[2];", "vulkan")).toBe("0+8");
    expect(fieldsIn(buffer, "float a[2];", "vulkan", { schema: "slang-2022" })).toBe("0+32");
  });
});

describe("slots", () => {
  const MIXED = "Texture2D a[3]; Texture2D b : register(t1); float f; cbuffer C { float c; } Sampler2D both;";

  test("Direct3D counts each kind apart, around what is given", () => {
    expect(globals(MIXED, "d3d11")).toEqual({ a: "t2x3", b: "t1", f: "0+4", C: "b1", both: "t0 s0" });
  });

  test("Vulkan counts descriptors, and an array is one", () => {
    expect(globals(MIXED, "vulkan")).toEqual({ a: "d2", b: "d1", f: "0+4", C: "d3", both: "d4" });
  });

  test("a shifted kind is counted apart, and a shift for one space comes first", () => {
    const shifts = [
      { register: "t", by: 7, space: 1 },
      { register: "t", by: 20 },
    ];
    const source = "Texture2D a; Texture2D b : register(t1, space1); [[vk::binding(4)]] Texture2D c; SamplerState s;";
    expect(globals(source, "vulkan", { hlsl: { shifts } })).toEqual({ a: "t20", b: "t8@1", c: "t4", s: "d0" });
  });

  test("a parameter block takes a space, except in Direct3D 11", () => {
    const source =
      "struct M { float x; Texture2D t; }; ParameterBlock<M> m; ParameterBlock<M> n : register(space1); Texture2D t;";
    expect(globals(source, "d3d12")).toEqual({ m: "space2", n: "space1", t: "t0" });
    const [m] = laidOut(source, "vulkan").parameters;
    expect(placeOf(m.type.containerVarLayout)).toBe("d0 space0");
    expect(placeOf(m.type.elementVarLayout)).toBe("d1 0+16");
    expect(placesOf(m.type.elementType.fields)).toEqual({ x: "0+4", t: "d1" });
    expect(globals(source.replace(" : register(space1)", ""), "d3d11")).toEqual({ m: "b0 t0", n: "b1 t1", t: "t2" });
  });

  test("in Direct3D each resource of an array of structs is an array", () => {
    const [sized, open] = laidOut("struct M { Texture2D a; Texture2D b; }; M sized[4]; M open[];", "d3d12").parameters;
    expect([placeOf(sized), placesOf(sized.type.elementType.fields)]).toEqual(["t0x8", { a: "t0", b: "t4" }]);
    expect([placeOf(open), placesOf(open.type.elementType.fields)]).toEqual(["space1x2", { a: "t0", b: "t0@1" }]);
  });

  test("render targets take the unordered views of Direct3D 11", () => {
    const source = "RWBuffer<float> b; float4 main() : SV_Target { return 0; }";
    expect([globals(source, "d3d11"), globals(source, "d3d12")]).toEqual([{ b: "u1" }, { b: "u0" }]);
  });

  test("the uniforms of an entry point follow the globals", () => {
    const source =
      "Texture2D g; [numthreads(2, 1, 1)] void main(uint3 id : SV_GroupID, Texture2D t, float3 a, float b) {}";
    const [{ parameters, scope }] = laidOut(source, "vulkan").entryPoints;
    expect(placesOf(parameters)).toEqual({ id: "", t: "d1", a: "0+12", b: "12+4" });
    expect(placeOf(scope)).toBe("push0");
  });

  test("imports follow their importer breadth first, and namespaces come last", () => {
    const include = includeFrom({
      "a.slang": "import c; float a;",
      "b.slang": "import c; float b;",
      "c.slang": "float c;",
    });
    const source = "import a; import b; namespace N { float n; } static float hidden; float late = early; float early;";
    expect(Object.keys(globals(source, "d3d11", { include }))).toEqual(["late", "early", "n", "a", "b", "c"]);
  });

  test("a module may be the code in Markdown", () => {
    const text = "# Lights\n```slang\nfloat a;\n```\nfloat prose;\n~~~glsl\nfloat other;\n~~~\n```\nfloat b;\n```";
    const include = includeFrom({ "my-lights.slang.md": text });
    expect(Object.keys(globals("import my_lights;", "d3d11", { include }))).toEqual(["a", "b"]);
  });

  test("resources in one place get a warning, unless they are a texture and its sampler", () => {
    const source =
      "Texture2D t[2] : register(t0); SamplerState s : register(s0); Buffer<float> b : register(t1); RWBuffer<float> u : register(u1);";
    const messages = (layout) =>
      reflect(source, { language: "hlsl", layout }).diagnostics.map(({ message }) => message);
    expect(messages("d3d12")).toEqual(["'b' and 't' share a register"]);
    expect(messages("vulkan")).toEqual(["'u' and 'b' share a binding"]);
  });
});

describe("inputs and outputs", () => {
  const entryPoint = (source, stage, layout = "vulkan") => laidOut(source, layout, { stage }).entryPoints[0];

  test("a semantic on a struct numbers its leaves", () => {
    const source =
      "struct V { float2 a[2]; float b : OTHER; }; void main(float x : X, V v : uv3, inout float c : C) {}";
    const { parameters } = entryPoint(source, "vertex");
    expect(placesOf(parameters)).toEqual({ x: "in0", v: "in1x3", c: "in4 out0" });
    const semantics = parameters[1].type.fields.map((each) => [each.semanticName, each.semanticIndex, placeOf(each)]);
    expect(semantics).toEqual([
      ["UV", 3, "in0x2"],
      ["UV", 5, "in2"],
    ]);
  });

  test("vk::location counts in Vulkan alone", () => {
    const source = "void main(float a : A, [[vk::location(0)]] float b : B, uint i : SV_SampleIndex) {}";
    expect(placesOf(entryPoint(source, "fragment").parameters)).toEqual({ a: "in1", b: "in0", i: "" });
    expect(entryPoint(source, "fragment", "d3d11")).toMatchObject({ usesAnySampleRateInput: true });
    expect(placesOf(entryPoint(source, "fragment", "d3d11").parameters)).toEqual({ a: "in0", b: "in1", i: "" });
  });

  test("without a layout, a render target is where the SPIR-V has it", () => {
    const source = "float4 main() : SV_Target2 { return 0; }";
    expect(placeOf(entryPoint(source, "fragment").result)).toBe("out0");
    expect(placeOf(reflected(source, { language: "slang" }).entryPoints[0].result)).toBe("out2");
  });

  test("a stream is an output", () => {
    const source =
      "struct V { float4 c : C; }; [maxvertexcount(3)] void main(triangle V v[3], inout TriangleStream<V> s) {}";
    const { parameters } = entryPoint(source, "geometry");
    expect([placesOf(parameters), parameters[1].type.kind]).toEqual([{ v: "in0x3", s: "out0" }, "outputStream"]);
    expect(placeOf(reflected(source, { language: "slang" }).entryPoints[0].parameters[0])).toBe("in0");
  });
});

describe("what is declared", () => {
  test("resources have their shapes, and formats where Slang infers them", () => {
    const source = `RWTexture2DArray<uint2> a; Texture2DMS<float> b; RasterizerOrderedByteAddressBuffer c;
      [format("rgba8")] RWTexture3D<float4> d; ConsumeStructuredBuffer<int> e;`;
    expect(laidOut(source, "d3d12").parameters).toMatchObject([
      { format: "rg32ui", type: { baseShape: "texture2D", array: true, access: "readWrite" } },
      { type: { multisample: true, resultType: { kind: "scalar", scalarType: "float32" } } },
      { type: { baseShape: "byteAddressBuffer", access: "rasterOrdered" } },
      { format: "rgba8", type: { baseShape: "texture3D" } },
      { type: { baseShape: "structuredBuffer", access: "consume" } },
    ]);
  });

  test("the shader's own attributes are listed with their arguments folded", () => {
    const source = `[__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { float most; string unit; };
      static const float TOP = 2; [Range(TOP / 4, "m")] [unknown] float height;`;
    expect(laidOut(source, "d3d11").parameters[0].userAttribs).toEqual([{ name: "Range", arguments: [0.5, "m"] }]);
  });

  test("hashed strings are listed", () => {
    const source = `RWBuffer<uint> b; [numthreads(1, 1, 1)] void main() { b[0] = getStringHash("ab"); }`;
    expect(laidOut(source, "d3d11").hashedStrings).toEqual({ ab: 97 * 65599 + 98 });
  });

  test("usage is told for each entry point, and for each kind of slot", () => {
    const source = `struct M { Texture2D t; SamplerState s; }; M m; Buffer<float> b;
      float load() { return m.t[int2(0, 0)].x; }
      float4 first() : SV_Position { return load(); }
      float4 second() : SV_Target { return b[0]; }`;
    const entryPoints = [{ name: "first", stage: "vertex" }, { name: "second" }];
    const used = laidOut(source, "d3d11", { usage: true, entryPoints }).entryPoints.map(({ bindings }) =>
      bindings.flatMap((each) => each.bindings ?? each.binding).map((each) => each.used),
    );
    expect(used).toEqual([
      [1, 0, 0],
      [0, 0, 1],
    ]);
  });

  test("the form of 2022 has its own spellings, and lacks the later keys", () => {
    const source = "struct M { Texture2D t; }; ParameterBlock<M> m; float main() : SV_Depth { return 0; }";
    const old = laidOut(source, "d3d12", { schema: "slang-2022", stage: "fragment" });
    expect(Object.keys(old)).toEqual(["parameters", "entryPoints"]);
    expect(Object.keys(old.entryPoints[0])).toEqual(["name", "stage:", "result:"]);
    expect(old.parameters[0].binding).toEqual({ kind: "registerSpace", index: 0 });
    expect(old.parameters[0].type.elementType.fields[0].type).toEqual({ kind: "resource", baseShape: "texture2D" });
  });
});

describe("what can be reflected and not compiled", () => {
  test.each([
    ["interface I {}; type_param T : I; T x;", "x;", "GenericTypeParameter"],

    ["FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> x;", "x.WriteSamplerFeedback();", "resource"],
  ])("%s", (declarations, statement, kind) => {
    const source = `${declarations} [numthreads(1, 1, 1)] void main() { ${statement} }`;
    expect(laidOut(source, "d3d12").parameters[0].type.kind).toBe(kind);
    expect(compile(source, { language: "slang" }).diagnostics).toMatchObject([
      { code: "unsupported", message: expect.stringContaining("can be reflected, but not compiled") },
    ]);
  });

  test("a uniform of an interface is reflected as the source has it", () => {
    expect(laidOut("interface I { float f(); }; I x;", "d3d12").parameters[0].type.kind).toBe("Interface");
  });

  test("code that is passed over uses all that it names", () => {
    const source = `FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> r; Texture2D named; Texture2D other;
      void helper() { r.WriteSamplerFeedback(); named; }
      [numthreads(1, 1, 1)] void main() { helper(); }`;
    const [{ bindings }] = laidOut(source, "vulkan", { usage: true }).entryPoints;
    expect(bindings.map(({ binding }) => binding.used)).toEqual([1, 1, 0]);
  });

  test("generics over interfaces, extensions and properties change no parameter", () => {
    const source = `interface ILight { associatedtype Sample; float3 at(); };
      struct Sun : ILight { typealias Sample = float; float3 to; float3 at() { return to; } property float height { get { return to.y; } } };
      struct Pair<T : ILight> { T a; T b; };
      public extension Sun { float4 lit() { return ramp[0]; } }
      float3 shade<T>(T light) where T : ILight { return light.at(); }
      ConstantBuffer<Pair<Sun>> lights; Buffer<float4> ramp; Buffer<float4> other;
      [Differentiable] float twice(float x) { return 2 * x; }
      float4 main() : SV_Target { return lights.a.lit() * lights.b.height; }`;
    const { reflection, diagnostics } = reflect(source, { language: "slang", layout: "d3d12", usage: true });
    expect(placesOf(reflection.parameters[0].type.elementType.fields)).toEqual({ a: "0+12", b: "16+12" });
    expect(reflection.entryPoints[0].bindings.map(({ binding }) => binding.used)).toEqual([1, 1, 0]);
    expect(diagnostics).toEqual([]);
  });

  test("a mistake in other code is still an error", () => {
    const { ok, diagnostics } = reflect("__DynamicResource r; void f() { nothing; }", {
      language: "slang",
      layout: "d3d12",
    });
    expect([ok, diagnostics.map(({ code }) => code)]).toEqual([false, ["undeclared"]]);
  });
});

describe("compiling by the layout", () => {
  testWithValidator("an array of structs of resources gives valid SPIR-V with an array of each", () => {
    const source = `struct M { Texture2D t; float4 tint; SamplerState s; }; M m[2]; AppendStructuredBuffer<float4> log;
      float4 main(float2 uv : UV) : SV_Target { log.Append(m[0].tint); return m[1].t.Sample(m[0].s, uv); }`;
    const { spirv, reflection } = compile(source, { language: "hlsl", layout: "vulkan", reflect: true });
    expect(validationError(spirv)).toBe("");
    expect(placesOf(reflection.parameters)).toEqual({ m: "0+32 d1x2", log: "d3", "log@count": "d4" });
  });

  testWithValidator("locations are chosen around those that are given", () => {
    const source = `struct V { float a[2] : A; float4 p : SV_Position; };
      float4 main(V v, [[vk::location(1)]] float b : B, float c : C) : SV_Position { return v.p + v.a[1] + b + c; }`;
    const { spirv, reflection } = compile(source, {
      language: "slang",
      stage: "vertex",
      optimize: false,
      reflect: true,
    });
    expect(validationError(spirv)).toBe("");
    const [v, ...rest] = reflection.entryPoints[0].parameters;
    expect([placeOf(v), placesOf(v.type.fields), placesOf(rest)]).toEqual([
      "in2x3",
      { a: "in0x2", p: "in2" },
      { b: "in1", c: "in0" },
    ]);
  });

  test("a shift may be negative, and a binding may not", () => {
    const codes = (by, layout) =>
      compile("Texture2D t : register(t2); [numthreads(1, 1, 1)] void main() {}", {
        language: "hlsl",
        layout,
        hlsl: { shifts: [{ register: "t", by }] },
      }).diagnostics.map(({ code }) => code);
    expect([codes(-2, "vulkan"), codes(-3, "vulkan"), codes(-3, undefined)]).toEqual([
      [],
      ["bad-layout"],
      ["bad-layout"],
    ]);
  });
});
