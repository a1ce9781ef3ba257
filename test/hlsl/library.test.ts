// Slang's library: its functions, pointers, descriptor handles and hit objects.

import { expect, test } from "vitest";
import { runEveryWay, testOnDevice } from "../run/harness.ts";
import { testWithValidator } from "../support.ts";
import { assemblyOf, errorsOf, outputOf, slotsIn } from "./support.ts";

const slang = { language: "slang" } as const;
const valuesOf = (body, declarations = "", more = []) => outputOf(body, declarations, more, slang);
const compute = (declarations, body) =>
  `${declarations}\n[shader("compute")] [numthreads(1, 1, 1)] void main() { ${body} }`;

testOnDevice("copysign and nextafter work on the bits of each width", () => {
  const body = `put2(copysign(float2(x[2], -x[3]), float2(-x[0], x[1]))); put(float(copysign(double(x[4]), -1.0l))); put(copysign(half(x[5]), -2.0h));
    put(asint(nextafter(x[1], 2.0)) - asint(1.0)); put(asint(nextafter(-x[1], 2.0)) - asint(-1.0)); put(nextafter(x[3], 3.0));
    put(asuint(nextafter(x[0], 1.0))); put2(nextafter(half2(x[8]), half2(9, 0)));`;
  expect(valuesOf(body)).toEqual([-2, 3, -4, -5, 1, -1, 3, 1, 8 + 2 ** -7, 8 - 2 ** -8]);
});

testOnDevice("a field of bits is taken out and put in, in each width", () => {
  const body = `uint u = 0xabcd + n[0]; put(bitfieldExtract(u, 4, 8)); put(bitfieldExtract(int(u), 12, 4)); put(bitfieldInsert(u, 1u, 4, 8));
    put(bitfieldExtract(int16_t(u), 12, 4)); put2(bitfieldExtract(uint2(u, 0xf0), 4, n[4]));
    uint64_t wide = uint64_t(u) << 28; put(bitfieldExtract(wide, 28, 8)); put(bitfieldExtract(int64_t(wide), 40, 4));
    put(bitfieldExtract(wide, 28, n[0])); put(bitfieldInsert(wide, uint64_t(0x11), 32, 4) >> 28); put(bitfieldInsert(wide, uint64_t(7), 0, 64));`;
  expect(valuesOf(body)).toEqual([0xbc, -6, 0xa01d, -6, 0xc, 0xf, 0xcd, -6, 0, 0xab1d, 7]);
});

testOnDevice("numbers are packed and unpacked", () => {
  const body = `put2(unpackHalf2x16ToFloat(packHalf2x16(float2(x[3], -0.5)))); put(packUnorm4x8(float4(x[1], 0, x[1], 0)));
    put2(unpackSnorm2x16ToFloat(packSnorm2x16(float2(-x[5], 0)))); put4(unpackInt4x8ToInt32(packInt4x8Clamp(int4(n[1], -2, 300, -300))));
    int kept = 4; unmodified(kept); put(kept + makeArrayFromElement<int, 3>(n[2])[2]); put(WorkgroupCount().x);`;
  expect(valuesOf(body)).toEqual([3, -0.5, 0xff00ff, -1, 0, 1, -2, 127, -128, 6, 1]);
});

testOnDevice("the lanes of a wave rotate, and total over their peers", () => {
  const source = `[[vk::binding(0)]] RWStructuredBuffer<int> data;
    [numthreads(4, 1, 1)] void main() {
      int lane = WaveGetLaneIndex();
      int own = lane + 1;
      uint4 peers = WaveMatch(lane % 2);
      data[lane] = WaveClusteredRotate(own, 1, 4);
      data[4 + lane] = WaveMultiSum(own, peers);
      data[8 + lane] = WaveMultiPrefixInclusiveProduct(own, peers);
      data[12 + lane] = WaveMultiMax(-own, peers);
      data[16 + lane] = WaveMultiMin(float2(own), peers).y;
      data[20 + lane] = WaveGetLaneLtMask().x;
    }`;
  const [data] = runEveryWay(source, { ...slang, target: "vulkan1.1" }, [new Int32Array(24)]);
  expect([...data]).toEqual([2, 3, 4, 1, 4, 6, 4, 6, 1, 2, 3, 8, -1, -2, -1, -2, 1, 2, 1, 2, 0, 1, 3, 7]);
});

testOnDevice("a byte address buffer has std430's layout where that is asked for", () => {
  const declarations = "struct S { float a; float3 b; }; [[vk::binding(3)]] ByteAddressBuffer bytes;";
  const read = (hlsl) =>
    outputOf("put3(bytes.Load<S>(0).b);", declarations, [Float32Array.from(Array(8).keys())], { ...slang, hlsl });
  expect([read({}), read({ packing: "standard" })]).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ]);
});

testOnDevice("floats are added to a byte address buffer that a local holds", () => {
  const source = `[[vk::binding(0)]] RWByteAddressBuffer bytes; struct Sink { RWByteAddressBuffer to; };
    [numthreads(16, 1, 1)] void main(uint id : SV_GroupIndex) {
      Sink sink = { bytes };
      sink.to.InterlockedAddF32(4, id + 0.5);
      float old;
      if (id == 0) { sink.to.InterlockedAddF32(0, 2, old); bytes.Store(8, old); }
    }`;
  expect([...runEveryWay(source, slang, [Float32Array.of(3, 1, 0)])[0]]).toEqual([5, 129, 3]);
});

testWithValidator("a byte address buffer adds doubles", () => {
  const text = assemblyOf(
    compute("RWByteAddressBuffer bytes;", "double old; bytes.InterlockedAddF64(8, 1.0l, old);"),
    slang,
  );
  expect(text).toContain("OpAtomicFAddEXT %double");
});

testWithValidator("pointers are moved, compared and made without integers of 64 bits", () => {
  const declarations = `struct Node { float3 at; Node* next; int values[2]; };
    struct Job { Node* nodes; float3* points; uint at; }; [[vk::push_constant]] Job job;`;
  const body = `for (Node* node = job.nodes + job.at; node != nullptr; node = node->next) {
      int* value = &node->values[1];
      value[-1] = node == job.nodes;
      if (!node.next) node.next = nullptr;
      storeAligned<4>((float*)job.points, loadAligned<4>(job.points - 1).x);
    }`;
  const text = assemblyOf(compute(declarations, body), slang);
  expect(text).not.toContain("Int64");
  expect(
    [...text.matchAll(/_ptr_\w+ ArrayStride (\d+)/g)].map(([, stride]) => Number(stride)).sort((a, b) => a - b),
  ).toEqual([4, 12, 32]);
});

testOnDevice("a pointer steps by the layout that its type names", () => {
  const declarations = `struct S { uint64_t a; float3 b; bool c; bool d; };
    int strideOf<L : IBufferDataLayout>() { let p = LayoutPtr<S, L>(uint64_t(n[8])); return int(uint64_t(p + n[1]) - uint64_t(p)); }`;
  const body = `put(strideOf<ScalarDataLayout>()); put(strideOf<Std430DataLayout>()); put(strideOf<CDataLayout>());
    let p = Ptr<S, Access.Read, AddressSpace.Device, Std430DataLayout>(uint64_t(n[0])); put(uint64_t(&p[1].b));
    put(sizeof(S, Std430DataLayout)); put(sizeof(S[2], Std430DataLayout)); put(sizeof(S, CDataLayout));`;
  expect(
    outputOf(body, declarations, [], { ...slang, target: "vulkan1.2", validatorFlags: ["--scalar-block-layout"] }),
  ).toEqual([32, 48, 24, 64, 36, 84, 24]);
});

testOnDevice("in C's layout a bool is one byte", () => {
  const declarations =
    "struct S { bool a; bool b; uint16_t c; }; [[vk::binding(3)]] StructuredBuffer<S, CDataLayout> all;";
  const given = [Uint8Array.of(0, 0, 0, 0, 0, 1, 7, 0)];
  expect(valuesOf("S s = all[1]; put(s.a); put(all[1].b); put(s.c);", declarations, given)).toEqual([0, 1, 7]);
});

test.each([
  ["uniform Ptr<int, Access.Read> p;", "*p = 1;", "not-assignable@2"],
  ["uniform ImmutablePtr<int> p;", "int* q = p;", "type-mismatch@2"],
  ["uniform LayoutPtr<float3, Std430DataLayout> p;", "float3* q = p;", "type-mismatch@2"],
  ["uniform Ptr<int, Access.Read, AddressSpace.GroupShared> p;", "", "unsupported@1"],
  ["", "int local = 1; *&local = 2;", "unsupported@2"],
  ["uniform Texture2D.Handle a; uniform Texture3D.Handle b;", "Texture2D.Handle c = b;", "type-mismatch@2"],
])("%s %s is an error", (declarations, body, error) => {
  expect(errorsOf(compute(declarations, body), slang)).toEqual([error]);
});

const MATERIAL = `struct Tint { float4 colour; };
  struct Material {
    float weight; Texture2D.Handle albedo; SamplerState.Handle filter; DescriptorHandle<Sampler2D> detail;
    RWStructuredBuffer<float4>.Handle target; ConstantBuffer<Tint>.Handle tint;
  };
  ConstantBuffer<Material> material;
  [[vk::binding(0, 2)]] Texture2D other;
  float4 corner(Texture2D from) { return from.Load(0); }`;
const SHADE = `material.target[0] = material.albedo.SampleLevel(material.filter, 0, 0) + nonuniform(material.detail)->SampleLevel(0, 0)
    + corner(material.albedo) + (*material.albedo)[0] + other[0] + material.tint.colour + corner(Texture2D.Handle(uint2(material.detail)));`;

/** The slots of the arrays that descriptors are taken from, in the order of their names. */
function viewsIn(text, start) {
  return Object.entries(slotsIn(text))
    .filter(([name]) => name.startsWith(start))
    .sort()
    .map(([, slot]) => slot);
}

testWithValidator("a handle is two words, and indexes a heap in the first free set", () => {
  const text = assemblyOf(compute(MATERIAL, SHADE), slang);
  expect(text).toMatch(/1 Offset 8\n.*2 Offset 16\n.*3 Offset 24/);
  expect(text).toContain("NonUniform");
  expect(viewsIn(text, "DescriptorHeap")).toEqual(["1.2", "1.2", "1.1", "1.0", "1.2"]);
  const moved = assemblyOf(compute(MATERIAL, SHADE), { ...slang, hlsl: { bindlessSet: 2 } });
  expect(viewsIn(moved, "DescriptorHeap")).toEqual(["3.2", "3.2", "3.1", "3.0", "3.2"]);
});

testOnDevice("handles are compared whole, and cast by their bits", () => {
  const body = `let a = Texture2D.Handle(uint64_t(n[2]) << 32 | 5); let b = Texture2D.Handle(uint2(5, n[3]));
    put2(uint2(a)); put(uint64_t(b) >> 32); put(a == b); put(a != b); put(a == Texture2D.Handle(uint2(5, 2)));`;
  expect(valuesOf(body)).toEqual([5, 2, 3, 0, 1, 1]);
});

testWithValidator("a push constant block that is not used leaves room for an entry point's parameters", () => {
  const source = `struct Tint { float4 colour; }; [[vk::push_constant]] Tint tint;
    [shader("vertex")] float4 main(uniform float4 at) : SV_Position { return at; }`;
  expect(assemblyOf(source, slang).match(/OpVariable \S+ PushConstant/g)).toHaveLength(1);
});

testWithValidator("a shader may find its descriptors itself", () => {
  const override = (body) =>
    `export T getDescriptorFromHandle<T>(DescriptorHandle<T> handle) where T : IOpaqueDescriptor { ${body} }`;
  const plain = override("return defaultGetDescriptorFromHandle(handle, BindlessDescriptorOptions.None);");
  expect(viewsIn(assemblyOf(compute(MATERIAL + plain, SHADE), slang), "DescriptorHeap")).toEqual([
    "1.6",
    "1.7",
    "1.1",
    "1.0",
    "1.2",
  ]);
  const own = `[[vk::binding(4, 5)]] __DynamicResource<__DynamicResourceKind.General> ownResources[];
    [[vk::binding(0, 6)]] __DynamicResource<__DynamicResourceKind.Sampler> ownSamplers[];
    ${override(`if (T.kind == DescriptorKind.Sampler) return ownSamplers[((uint2)handle).x].asOpaqueDescriptor<T>();
      else return ownResources[((uint2)handle).x].asOpaqueDescriptor<T>();`)}`;
  expect(viewsIn(assemblyOf(compute(MATERIAL + own, SHADE), slang), "own")).toEqual([
    "5.4",
    "5.4",
    "5.4",
    "5.4",
    "6.0",
  ]);
});

const rays = (
  body,
) => `RaytracingAccelerationStructure scene; RWStructuredBuffer<float4> image; struct Payload { float4 colour; };
  [shader("raygeneration")] void main() { RayDesc ray = { float3(0), 0, float3(1), 100 }; Payload payload = {};
    ${body} }`;

testWithValidator("a hit object is traced, reordered, asked and invoked", () => {
  const text = assemblyOf(
    rays(`HitObject hit = HitObject.TraceRay(scene, 0, 255, 0, 0, 0, ray, payload);
    ReorderThread(hit); ReorderThread(hit, 1, 2); ReorderThread(1, 2);
    if (hit.IsMiss()) hit = HitObject::MakeMiss(1, ray);
    else if (hit.IsNop()) hit = HitObject.MakeHit(scene, 11, 12, 13, 14, 15, 16, ray, float2(0.5));
    else if (hit.GetHitKind() == 1) hit = HitObject.MakeHit(26, scene, 21, 22, 23, 24, ray, float2(0.5));
    else hit = HitObject.MakeNop();
    HitObject.Invoke(scene, hit, payload);
    image[hit.GetInstanceID()] = payload.colour + hit.GetAttributes<float2>().x + hit.GetRayDesc().TMax + hit.GetObjectToWorld3x4()[0];`),
    slang,
  );
  expect(text).toMatch(/RecordHitNV \S+ \S+ %uint_11 %uint_13 %uint_12 %uint_14 %uint_15 %uint_16 /);
  expect(text).toMatch(/RecordHitWithIndexNV \S+ \S+ %uint_21 %uint_23 %uint_22 %uint_24 %uint_26 /);
  for (const name of ["ReorderThreadWithHintNV", "ExecuteShaderNV", "GetInstanceCustomIndexNV", "GetAttributesNV"])
    expect(text).toContain(name);
});

testWithValidator("a ray may have a time, and a scene be a handle", () => {
  const text = assemblyOf(
    `uniform RaytracingAccelerationStructure.Handle far; ${rays(`TraceMotionRay(far, 0, 255, 0, 0, 0, ray, 0.5, payload);
    let hit = HitObject.TraceMotionRay(scene, 0, 255, 0, 0, 0, ray, 0.25, payload); image[0] = hit.GetCurrentTime();`)}`,
    slang,
  );
  expect(text).toMatch(/OpTraceRayMotionNV .*%float_0_5/);
  expect(text).toContain("OpConvertUToAccelerationStructureKHR");
});

test("a hit object cannot be copied", () => {
  expect(errorsOf(rays("HitObject a = HitObject.MakeNop(); HitObject b = a;"), slang)).toEqual(["unsupported@3"]);
  expect(errorsOf(rays("ReorderThread(HitObject.MakeNop());"), slang)).toEqual(["unsupported@3"]);
});

testOnDevice("a 'set' that writes through a buffer needs no object that can change", () => {
  const declarations = `struct Cells { RWStructuredBuffer<float> all; __subscript(int i) -> float { get { return all[i]; } set { all[i] = newValue; } } };
    [[vk::binding(3)]] uniform Cells cells;`;
  expect(valuesOf("cells[1] = 5; cells[1] += 2; put(cells[1]);", declarations, [new Float32Array(4)])).toEqual([7]);
  const changing = "struct S { int a; property int b { get { return a; } set { a = newValue; } } }; uniform S s;";
  expect(errorsOf(compute(changing, "s.b = 1;"), slang)).toEqual(["not-assignable@2"]);
});

testOnDevice("a method is called on what a subscript gives, though that has no 'set'", () => {
  const declarations =
    "struct V { float a; float twice() { return 2 * a; } }; struct Row { __subscript(int i) -> V { get { return { i }; } } };";
  expect(valuesOf("Row row; put(row[n[4]].twice());", declarations)).toEqual([8]);
});

testOnDevice("the data of a struct that holds a resource stays in its cbuffer", () => {
  const declarations = `struct Table { float scale; StructuredBuffer<float> items; float bias; };
    [[vk::binding(3)]] cbuffer Given { float before; Table table; float after; };`;
  const [given, items] = [Float32Array.from(Array(12).keys()), Float32Array.of(70)];
  expect(
    valuesOf("put(table.scale); put(table.bias); put(after); put(table.items[0]);", declarations, [given, items]),
  ).toEqual([4, 5, 8, 70]);
});

testWithValidator("an array of structs that hold resources takes any index", () => {
  const declarations =
    "struct Key { float time; StructuredBuffer<float> values; }; uniform Key keys[3]; RWStructuredBuffer<float> data;";
  const text = assemblyOf(
    compute(declarations, "int at = data[0]; data[1] = keys[at].values[2] * keys[at].time;"),
    slang,
  );
  expect(Object.keys(slotsIn(text))).toHaveLength(3);
});
