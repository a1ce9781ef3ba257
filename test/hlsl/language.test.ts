import { expect, test } from "vitest";
import { testOnDevice } from "../run/harness.ts";
import { errorsOf, outputOf } from "./support.ts";

testOnDevice("select, and and or work by component, and skip nothing", () => {
  const body = `put2(select(int2(n[0], n[1]), 10, float2(20, 30))); put2(and(bool2(n[1], n[0]), true));
    put2(or(bool2(n[0], n[0]), int2(0, 5))); and(false, said(7)); select(true, 1, said(8));`;
  const declarations = "bool said(float value) { put(value); return true; }";
  expect(outputOf(body, declarations, [], { hlsl: { version: 2021 } })).toEqual([20, 10, 1, 0, 0, 1, 7, 8]);
});

testOnDevice("the version decides short-circuiting and the scope of a loop's variable", () => {
  const body = "int i = 9; { for (int i = 0; i < n[3]; i++); put(i); } if (n[0] && said(1)); put(n[1] ? 5 : said(2));";
  const declarations = "bool said(float value) { put(value); return true; }";
  expect(outputOf(body, declarations, [], { hlsl: { version: 2018 } })).toEqual([3, 1, 2, 5]);
  expect(outputOf(body, declarations, [], { hlsl: { version: 2021 } })).toEqual([9, 5]);
});

testOnDevice("enumerations, aliases, swizzled literals and a variable named like its type", () => {
  const declarations = `enum Bits { A = 1 << 2, B, C = A | 16 }; enum class Mode : uint { Off, On };
    namespace outer { namespace inner { static const int depth = 2; } } using namespace outer;
    using Pair = float2; struct Light { float power; };`;
  const body = `Light Light = { x[6] }; Mode mode = (Mode)n[1]; Pair pair = 3.xx + 0.5.xx;
    put(B); put(C); put(mode == Mode::On); put(inner::depth); put2(pair); put(Light.power);`;
  expect(outputOf(body, declarations)).toEqual([5, 20, 1, 2, 3.5, 3.5, 6]);
});

testOnDevice("templates are deduced, specialized and given defaults", () => {
  const declarations = `template <typename T> T half_of(T a) { return a / 2; }
    template <> bool half_of<bool>(bool a) { return !a; }
    template <typename T, int N> T last(vector<T, N> v) { return v[N - 1]; }
    template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
    template <> struct Factorial<0> { static const int value = 1; };
    template <typename T = float, uint N = 2> struct Stack {
      T items[N]; uint size;
      void push(T item) { items[size++] = item; }
      T operator[](uint i) { return items[i]; }
    };`;
  const body = `put(half_of(n[7])); put(half_of(x[7])); put(half_of<float>(n[5])); put(half_of(n[0] > 0));
    put(last(int3(1, 2, n[9]))); put(Factorial<5>::value);
    Stack<> stack = (Stack<>)0; stack.push(x[4]); stack.push(1.5); put(stack[0] + stack[1]);`;
  expect(outputOf(body, declarations)).toEqual([3, 3.5, 2.5, 1, 9, 120, 5.5]);
});

testOnDevice("operators, inheritance and static members", () => {
  const declarations = `struct Base { float a; float twice() { return 2 * a; } static int made; };
    int Base::made = 4;
    struct Point : Base {
      float b;
      Point operator+(Point other) { Point sum = { a + other.a, b + other.b }; made++; return sum; }
      bool operator<(Point other) { return b < other.b; }
      float operator()(float k) { return k * b; }
      operator int() { return 7; }
    };
    float first(Base base) { return base.a; }`;
  const body = `Point p = { x[1], x[2] }; Point q = p + p;
    put(q.twice()); put(p < q); put(q(10)); put(first(q)); put(Base::made); put(((Base)p).a); put((int)p);`;
  expect(outputOf(body, declarations)).toEqual([4, 1, 40, 2, 5, 1, 7]);
});

testOnDevice("bitfields share a word from its lowest bit, and wrap", () => {
  const declarations = "struct Packed { uint low : 4; int middle : 5; uint high : 23; };";
  const body = `Packed p = { n[3], -n[2], 1 }; p.low += 14; p.high++;
    put(p.low); put(p.middle); put(p.high); put(sizeof(Packed));
    stored[0] = p; put(stored[1].middle);`;
  const buffers = "[[vk::binding(3)]] RWStructuredBuffer<Packed> stored;";
  const output = outputOf(body, declarations + buffers, [Uint32Array.of(0, 0b10111_0000)]);
  expect(output).toEqual([1, -2, 2, 4, -9]);
});

testOnDevice("casts go between any matrices, vectors, arrays and structs", () => {
  const declarations = "struct Mixed { int a; float2 b; bool c; };";
  const body = `int2x2 m = (int2x2)float4(x[1], 2.5, 3, 4); put4((float4)mul(m, m));
    float flat[4] = (float[4])m; put(flat[n[2]]);
    Mixed mixed = (Mixed)flat; put4((float4)mixed);
    float1x3 row = float3(1, 2, x[3]); put(mul(row, transpose(row)));
    float3x3 big = { 1, 2, 3, float3(4, 5, x[6]), 7.xx, 9 }; put2(((float2x2)big)[1]);`;
  expect(outputOf(body, declarations)).toEqual([7, 10, 15, 22, 3, 1, 2, 3, 1, 14, 4, 5]);
});

testOnDevice("sized numbers keep their widths", () => {
  const body = `uint16_t small = uint16_t(n[1]) - uint16_t(2); put(small); put(countbits(small));
    uint64_t big = uint64_t(n[5]) << 40; put(big >> 39); put(firstbitlow(big)); put(firstbithigh(big));
    put(countbits(big | 1)); put(reversebits(big) >> 21); put(max(big, 7) == big); put(firstbithigh(-int64_t(n[8])));
    float16_t h = float16_t(x[1] + 2048); put(asuint16(h) - 0x6800); put(asuint16(float16_t(x[1]))); put(sizeof(float16_t3));
    uint low, high; asuint(double(x[2]), low, high); put(high >> 20); put(asdouble(low, high));`;
  expect(outputOf(body)).toEqual([65535, 16, 10, 40, 42, 3, 5, 1, 2, 0, 0x3c00, 6, 0x400, 2]);
});

testOnDevice("packed bytes and their dot products", () => {
  const body = `uint bytes = 0x01ff0280 + n[0]; put4(unpack_u8u32(bytes)); put4(unpack_s8s32(bytes));
    put(dot4add_u8packed(bytes, 0x01010101, 1)); put(dot4add_i8packed(bytes, 0x02020202, 1));
    put(pack_clamp_u8(int4(-5, 300, n[0], 0))); put(pack_s8(int4(-1, n[1], 0, 0)));
    put4(msad4(0x00000a01, uint2(0x04030201, 0x08070605), n[1]));
    put2(AddUint64(uint2(0xffffffff, 1), uint2(n[3], 1))); put(dot2add(half2(1, 2), half2(x[3], 4), 5));`;
  const unpacked = [128, 2, 255, 1, -128, 2, -1, 1];
  expect(outputOf(body)).toEqual([...unpacked, 387, -251, 0xff00, 0x1ff, 9, 9, 9, 9, 2, 3, 16]);
});

testOnDevice("a shift heeds only the low bits of its count", () => {
  expect(outputOf("put(1 << (n[2] + 32)); int i = n[8]; i *= 0.5; put(i);")).toEqual([4, 4]);
});

testOnDevice("a literal that is too large for an int is unsigned", () => {
  expect(outputOf("put(x[2] * 0x80000000); put(-2147483648); put(0xffffffff >> 28);")).toEqual([
    2 ** 32,
    -(2 ** 31),
    15,
  ]);
});

test("two system values may share a name, which then cannot be used", () => {
  const struct = "struct S { float4 a : SV_Position; float a : SV_ClipDistance; };";
  expect(errorsOf(`${struct} S main() { return (S)0; }`, { stage: "vertex" })).toEqual([]);
  expect(errorsOf(`${struct} S main() { S s; s.a = 0; return s; }`, { stage: "vertex" })).toEqual(["redefinition@1"]);
});

test("an assertion that fails is an error", () => {
  const source = `_Static_assert(sizeof(float2) == 8, "two");\n[numthreads(1, 1, 1)] void main() { static_assert(1 > 2); }`;
  expect(errorsOf(source)).toEqual(["error-directive@2"]);
});

testOnDevice("a static starts at zero", () => {
  const declarations = "static float3 sums[2]; int next() { static int calls; return ++calls; }";
  expect(outputOf("sums[n[1]].y += 2; put3(sums[1]); next(); put(next());", declarations)).toEqual([0, 2, 0, 2]);
});

testOnDevice("an atomic on an inout parameter changes the argument itself", () => {
  const declarations = `struct Pair { uint a, b; }; groupshared Pair pairs[4];
    uint add(inout uint x, uint by = 1) { uint old; InterlockedAdd(x, by, old); put(pairs[2].b); return old; }
    void twice(inout Pair pair) { add(pair.b, 10); add(pair.b, 100); }`;
  const body = "int i = n[2]; pairs[i].b = 5; put(add(pairs[i++].b)); twice(pairs[i - 1]); put(i);";
  expect(outputOf(body, declarations)).toEqual([6, 5, 16, 116, 3]);
});

testOnDevice("a template whose head fails gives way to its overloads, and a namespace may have another name", () => {
  const declarations = `namespace long_name {
      template <bool B, typename T> struct only_if {};
      template <typename T> struct only_if<true, T> { typedef T type; };
    }
    namespace ln = long_name;
    template <typename T> typename ln::only_if<sizeof(T) == 4, int>::type kind(T value) { return 1; }
    template <typename T> typename ln::only_if<sizeof(T) != 4, int>::type kind(T value) { return 2; }`;
  expect(outputOf("put(kind(x[0])); put(kind(x[0].xx));", declarations)).toEqual([1, 2]);
});
