import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { testOnDevice } from "../run/harness.ts";
import { testWithValidator } from "../support.ts";
import { assemblyOf, includeFrom, outputOf, slotsIn } from "./support.ts";

const SLANG = { language: "slang" } as const;

testOnDevice("let and var, defaults, constructors, and use before declaration", () => {
  const declarations = `float viaLater() { Later made = Later(4); made.grow(); return made.size + scale; }
    struct Later { float size; __init(float side) { size = side * side; } [mutating] void grow() { size++; } };
    struct Filled { int a = 3; int b; };
    static const float scale = 0.5;
    enum Kind { First, Second }`;
  const body = `let a = x[2]; var b : int = 7; b /= 2; Filled filled = {}; float[2] pair = { a, b };
    put(pair[0] + pair[pair.getCount() - 1]); put(viaLater()); put(filled.a + filled.b); put(Kind.Second);
    put(bit_cast<float>(0x40000000 + n[0])); put(int16_t.minValue); put(uint8_t.maxValue);`;
  expect(outputOf(body, declarations, [], SLANG)).toEqual([5, 17.5, 3, 1, 2, -32768, 255]);
});

testOnDevice("a module is read once, and keeps its macros", () => {
  const include = includeFrom({
    "math/base-two.slang":
      "module base_two;\n#define TWO 2\npublic static int calls = 0;\npublic int two() { calls++; return TWO; }",
    "four.slang": "import math.base_two; public int four() { return two() * two(); }",
  });
  const declarations = "import four; import math.base_two;\nstatic const int TWO = 9;";
  expect(outputOf("put(four() + two()); put(calls); put(TWO);", declarations, [], { ...SLANG, include })).toEqual([
    6, 3, 9,
  ]);
});

test("a cycle of imports shows its chain, and a missing module where it was sought", () => {
  const include = includeFrom({ "a.slang": "import b;", "b.slang": "import a;" });
  const firstOf = (source) => compile(source, { ...SLANG, include }).diagnostics[0];
  expect(firstOf("import a;").message).toContain("a.slang -> b.slang -> a.slang");
  expect(firstOf("import no_such;").hint).toMatch(/'no_such.slang'.*'no-such.slang'/);
});

testWithValidator("a parameter block is a set, with its plain data first", () => {
  const source = `struct Material { Texture2D albedo; float4 tint; SamplerState filter; };
    Sampler2D loose; ParameterBlock<Material> material;
    [shader("fragment")] float4 shade(float2 uv) {
      return material.albedo.Sample(material.filter, uv) * material.tint + loose.Sample(uv);
    }`;
  const slots = slotsIn(assemblyOf(source, SLANG));
  expect(Object.values(slots).sort()).toEqual(["0.0", "1.0", "1.1", "1.2"]);
  expect(slots).toMatchObject({ loose: "0.0", material_albedo: "1.1", material_filter: "1.2" });
});

testWithValidator("uniform parameters are push constants, and specialization constants are numbered", () => {
  const source = `[SpecializationConstant] const int a = 1; [SpecializationConstant] const int b = 2;
    [shader("vertex")] float4 place(uniform float scale, uniform float3 shift, uint i : SV_VertexID) : SV_Position {
      return float4(shift * scale, a + b + i);
    }`;
  const assembly = assemblyOf(source, SLANG);
  for (const part of ["PushConstant", "%EntryPointParams 1 Offset 16", "%a SpecId 0", "%b SpecId 1", "BaseVertex"]) {
    expect(assembly).toContain(part);
  }
});

testWithValidator("pointers step by the size of what they point to", () => {
  const source = `struct Node { float3 value; Node* next; };
    [shader("compute")] [numthreads(1, 1, 1)] void sum(uniform Node* first, uniform float3* totals, uint i : SV_GroupIndex) {
      for (Node* node = first; node != nullptr; node = node->next) totals[i] += (*node).value;
    }`;
  const assembly = assemblyOf(source, SLANG);
  expect(assembly).toContain("PhysicalStorageBuffer64");
  expect(assembly).toMatch(/v3float ArrayStride 12.*OpPtrAccessChain/s);
});

testWithValidator("a point's size takes no location in the pixel shader either", () => {
  const source = `struct V { float4 p : SV_Position; float size : SV_PointSize; float2 uv; };
    [shader("fragment")] float4 shade(V v) { return v.uv.xyxy; }`;
  expect(assemblyOf(source, SLANG)).toContain("%v_uv Location 0");
});

testWithValidator("a specialization constant can give the size of a group", () => {
  const source = `[vk::constant_id(4)] const int side = 8; [shader("compute")] [numthreads(side, 2, 1)] void main() {}`;
  expect(assemblyOf(source, SLANG)).toMatch(/SpecId 4.*BuiltIn WorkgroupSize/s);
});

testWithValidator("a texture has a method that stores", () => {
  const source = `WTexture2D<float4> image;
    [shader("compute")] [numthreads(1, 1, 1)] void main(uint2 at : SV_GroupID) { image.Store(at, 1); }`;
  expect(assemblyOf(source, SLANG)).toContain("OpImageWrite");
});

testOnDevice("one number in braces fills a vector or a matrix, and is only the first of an array or a struct", () => {
  const body = `float3 v = { x[2] }; put3(v); float2x2 m = { 3 }; put2(m[1]); float2 rows[2] = { 4, 5, 6 }; put2(rows[1]);
    Pair cast = (Pair)7; put(cast.a); put(cast.b); Pair listed = { 8 }; put(listed.b); put(((int[2])9)[1]);`;
  expect(outputOf(body, "struct Pair { int a; int b; };", [], SLANG)).toEqual([2, 2, 2, 3, 3, 6, 0, 7, 0, 0, 0]);
});

testOnDevice("$for repeats its body with a constant, and is no loop to break", () => {
  const body = `$for (i in Range(1, 3)) { int sized[i + 1]; put(sized.getCount()); }
    for (int j = 0; j < n[2]; j++) $for (i in Range(2)) { if (j == 1) break; put(10 + i); }`;
  expect(outputOf(body, "", [], SLANG)).toEqual([2, 3, 10, 11]);
});

testOnDevice("an enumeration is compared and combined in a generic by its own integer type", () => {
  const declarations = `enum Wide : uint { High = 1u << 31, Low = 2 }
    bool less<T : IComparable>(T a, T b) { return a < b; }
    T without<T : ILogical>(T a, T b) { return a & ~b; }`;
  const body =
    "put(less(Wide.High, Wide.Low)); put(less(Wide.Low, Wide.High)); put(uint(without(Wide(n[7]), Wide.Low)));";
  expect(outputOf(body, declarations, [], SLANG)).toEqual([0, 1, 5]);
});

testOnDevice("an extension gives a vector a constructor, and generic numbers are cast by name", () => {
  const declarations = `extension int2 { __init(int a, int b, int both) { this = int2(a, b) + both; } }
    T whole<T : __BuiltinFloatingPointType>(T value) { return __arithmetic_cast<T>(__arithmetic_cast<int>(value)); }`;
  expect(outputOf("put2(int2(1, 2, n[3])); put(whole(x[5] / 2));", declarations, [], SLANG)).toEqual([4, 5, 2]);
});

test("[require] holds a function to its stages, and warns of one that is for other targets", () => {
  const said = (attributes, call = "used();") => {
    const source = `${attributes} void used() {} [shader("compute")] [numthreads(1, 1, 1)] void main() { ${call} }`;
    return compile(source, SLANG).diagnostics.map(({ severity, code }) => `${severity} ${code}`);
  };
  expect(said("[require(fragment)]")).toEqual(["error wrong-stage"]);
  expect(said("[require(fragment)]", "")).toEqual([]);
  expect(said("[require(glsl_spirv, compute_fragment, sm_6_6)]")).toEqual([]);
  expect(said("[require(hlsl, compute)] [require(spirv, vertex)]")).toEqual(["error wrong-stage"]);
  expect(said("[require(cuda)] [require(hlsl_nvapi)]")).toEqual(["warning wrong-target"]);
});

testOnDevice("bitfields of several types share the widest word", () => {
  const declarations = "struct Packed { uint16_t low : 12; uint middle : 10; int16_t high : 10; uint next : 1; };";
  const body = `Packed p = { 1, 2, -3, 1 }; p.high -= int16_t(n[1]);
    put(sizeof(Packed)); put(p.low); put(p.middle); put(p.high); put(reinterpret<uint2>(p).x & 0xffff);`;
  expect(outputOf(body, declarations, [], SLANG)).toEqual([8, 1, 2, -4, 0x2001]);
});

testOnDevice("a literal takes the type of a generic's other argument, unless that is a narrower integer", () => {
  const body = "put(sum(int16_t(n[1]), 40000)); put(sum(x[1] / 2, 2)); put(sum(uint(n[1]), -2) > 5);";
  expect(outputOf(body, "T sum<T : IArithmetic>(T a, T b) { return a + b; }", [], SLANG)).toEqual([40001, 2.5, 1]);
});
