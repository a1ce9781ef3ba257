// What derivatives go through. `x[i]` and `n[i]` are `i`, which the compiler cannot know.

import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { assemblyOf, outputOf } from "../hlsl/support.ts";
import { testOnDevice } from "../run/harness.ts";

const valuesOf = (declarations, body) => outputOf(body, declarations, [], { language: "slang" });

/** The slope of `float f(float)` at `x[at]`, which both modes must give. */
function slopeOf(declarations, at = 3) {
  const body = `var p = diffPair(x[${at}]); bwd_diff(f)(p, 1.0); put(p.d); put(fwd_diff(f)(diffPair(x[${at}], 1.0)).d);`;
  const [backward, forward] = valuesOf(declarations, body);
  expect(forward).toBe(backward);
  return backward;
}

const SLOPES = [
  [
    "a struct whose Differential leaves fields out",
    `struct S : IDifferentiable { int k; float a[2]; no_diff float b; };
     [Differentiable] S make(float t) { return { 2, { t, t * t }, 5 }; }
     [Differentiable] float f(float t) { let s = make(t); return s.a[n[1]] * s.b + s.k * s.a[0]; }`,
    32,
  ],
  [
    "a Differential that is declared",
    `struct D : IDifferentiable { float unused; float slope; };
     struct S : IDifferentiable { typealias Differential = D; [DerivativeMember(D.slope)] float a; };
     [Differentiable] [PreferRecompute] float square(S s) { return s.a * s.a; }
     [Differentiable] float f(float t) { S s = { t }; return square(s) + square(s); }`,
    12,
  ],
  [
    "properties, subscripts, constructors and a base",
    `struct Base : IDifferentiable { float a; [Differentiable] [mutating] void square() { a *= a; } };
     struct S : Base {
       float2 v;
       [Differentiable] __init(float t) { a = t; v = t; }
       property float2 twice { [Differentiable] get { return 2 * v; } [Differentiable] set { v = newValue / 2; } }
       __subscript(int i) -> float { [Differentiable] get { return v[i]; } [Differentiable] set { v[i] = newValue; } }
     };
     [Differentiable] float f(float t) { S s = S(t); s.square(); s.twice.y *= t; s[0] += s.a; return s[0] + s[1]; }`,
    13,
  ],
  [
    "generics, tuples and packs",
    `[Differentiable] T cube<T : IFloat>(T t) { return t * t * t; }
     [Differentiable] float apply<each P : IDifferentiable>(IFunc<float, P> g, expand each P p) { return g(expand each p); }
     struct Product : IFunc<float, float, float> { [Differentiable] float operator()(float a, float b) { return a * b; } };
     [Differentiable] float f(float t) { let both = makeTuple(t, cube(float2(t))); return apply(Product(), both._0, both._1.y); }`,
    108,
  ],
  [
    "an Optional",
    `[Differentiable] [PreferRecompute] Optional<float> square(float t) { if (t < 0) return none; return t * t; }
     [Differentiable] float f(float t) { if (let y = square(t)) return y + square(-t).value; return t; }`,
    6,
  ],
  [
    "a value of an interface that is differentiable",
    `interface IShape : IDifferentiable { [Differentiable] float area(); };
     struct Square : IShape { float side; [Differentiable] float area() { return side * side; } };
     struct Box : IShape { int count; float2 size; [Differentiable] float area() { return count * size.x * size.y; } };
     [Differentiable] IShape make(int kind, float t) { if (kind == 0) return Square(t); return Box(2, float2(t, 5)); }
     [Differentiable] float f(float t) {
       float sum = 0;
       for (int i = 0; i < 2; i++) { IShape shape = make(n[i], t); sum += shape.area() + shape.area(); }
       return sum;
     }`,
    32,
  ],
  [
    "a type that an interface associates",
    `interface IPart : IDifferentiable { [Differentiable] float get(); };
     interface IMaker { associatedtype Part : IPart; [Differentiable] Part make(float t); };
     struct A : IMaker { struct Part : IPart { float v; [Differentiable] float get() { return v * v; } }; [Differentiable] Part make(float t) { return { t }; } };
     struct B : IMaker { struct Part : IPart { int k; float v; [Differentiable] float get() { return k * v; } }; [Differentiable] Part make(float t) { return { 7, t }; } };
     [Differentiable] float f(float t) { IMaker maker = A(); if (n[1] == 1) maker = B(); return maker.make(t).get() * t; }`,
    42,
  ],
  [
    "an argument that is given twice as an output, and a cast of a struct",
    `struct Two : IDifferentiable { float a, b; };
     [Differentiable] void swap(inout float a, inout float b) { let old = a; a = b; b = old; }
     [Differentiable] float f(float t) { float list[3] = { t, t * t, 1 }; swap(list[n[0]], list[n[1]]); Two two = { float2(list[0], list[1]) }; return two.a - two.b; }`,
    5,
  ],
  [
    "detach, no_diff and TreatAsDifferentiable",
    `float plain(float t) { return t * t; }
     [TreatAsDifferentiable] float flat(float t) { return t; }
     [Differentiable] float f(float t) { return t * (detach(t) + no_diff plain(t) + flat(t)); }`,
    15,
  ],
  [
    "custom derivatives in both spellings, and a substitute",
    `[ForwardDerivative(forward)] T odd<T : __BuiltinFloatingPointType>(T t) { return t; }
     DifferentialPair<T> forward<T : __BuiltinFloatingPointType>(DifferentialPair<T> t) { return diffPair(t.p, t.d * T(10)); }
     [BackwardDerivativeOf(odd)] void backward<T : __BuiltinFloatingPointType>(inout DifferentialPair<T> t, T d) { t = diffPair(t.p, d * T(10)); }
     [PrimalSubstitute(smooth)] float rough(float t) { return floor(t); }
     [Differentiable] float smooth(float t) { return t * t; }
     [Differentiable] float f(float t) { return odd(t) + rough(t); }`,
    16,
  ],
  [
    "a labelled break, a defer and a throw",
    `[Differentiable] float checked(float t) throws int { if (t > 50) throw 1; return t * t; }
     [Differentiable] float f(float t) {
       float r = t;
       outer: for (int i = 0; i < 3; i++) { defer r *= 2; for (int j = 0; j < 3; j++) { if (j == n[1]) break outer; r *= t; } }
       do { r = try checked(r); r = try checked(r); } catch (e : int) { r += t; }
       return r;
     }`,
    433,
  ],
  [
    "loops whose bounds follow from the loops around them",
    `[Differentiable] float f(float t) {
       float r = 1;
       [ForceUnroll] for (int i = 1; i < 5; i *= 2) [ForceUnroll] for (int j = 0; j < i; j += 2) r *= t;
       return r;
     }`,
    108,
  ],
  [
    "memory that has changed by the time of the backward sweep",
    `static float state;
     [Differentiable] float next(float t) { state += 1; return t * state; }
     [Differentiable] float f(float t) { state = 0; float r = t; for (int i = 0; i < 3; i++) r = next(r); return r; }`,
    6,
  ],
  [
    "a buffer that is passed into a branch of a loop",
    `struct Table { StructuredBuffer<float> data; [Differentiable] [PreferRecompute] float scale(int i, float t) { return data[i] * t; } };
     [Differentiable] float f(float t) { Table table = { x }; for (int i = 0; i < 4; i++) if (n[i] > 1) t = table.scale(i, t); return t; }`,
    6,
  ],
  [
    "the forward derivative of a loop that may be left early",
    `[Differentiable] float g(float t) { float r = 1; for (int i = 0; i < 9; i++) { if (i == n[3]) break; r *= t; } return r; }
     [Differentiable] float f(float t) { return fwd_diff(g)(diffPair(t, 1.0)).d; }`,
    18,
  ],
  [
    "a derivative, either way",
    `[Differentiable] float g(float t) { float r = 1; [MaxIters(8)] for (int i = 0; i < n[4]; i++) r *= t; return r; }
     [Differentiable] float f(float t) { var p = diffPair(t); bwd_diff(g)(p, 1.0); return p.d + fwd_diff(g)(diffPair(t, 1.0)).d; }`,
    216,
  ],
];

for (const [name, declarations, slope] of SLOPES)
  testOnDevice(`derivatives go through ${name}`, () => expect(slopeOf(declarations)).toBe(slope));

testOnDevice("a backward derivative takes the derivatives of outputs, and leaves the values as they were", () => {
  const declarations = `[Differentiable] bool f(float a, inout float b, out float c, no_diff float k, out int m) {
    c = a * b; b *= k; m = 1; return true; }`;
  const body =
    "var a = diffPair(2.0, 9.0), b = diffPair(3.0, 1.0); bwd_diff(f)(a, b, 10.0, 5.0); put4(float4(a.p, a.d, b.p, b.d));";
  expect(valuesOf(declarations, body)).toEqual([2, 30, 3, 25]);
});

testOnDevice("a method takes its object as an argument, or as a constant", () => {
  const declarations =
    "struct S : IDifferentiable { float a; [Differentiable] float f(float t) { return a * a * t; } };";
  const body = `S s = { 3 }; put(fwd_diff(s.f)(diffPair(2.0, 1.0)).d);
    var object = diffPair(s); var t = diffPair(2.0); bwd_diff(S.f)(object, t, 1.0); put(object.d.a); put(t.d);`;
  expect(valuesOf(declarations, body)).toEqual([9, 12, 9]);
});

testOnDevice("fwd_diff takes a built-in function, and itself", () => {
  const body = "put(fwd_diff(fwd_diff(rcp))(diffPair(diffPair(x[2], 1.0), diffPair(1.0, 0.0))).d.d);";
  expect(valuesOf("", body)).toEqual([0.25]);
});

testOnDevice("a differentiable pointer takes its twin along", () => {
  const declarations = `struct View : IDifferentiablePtrType { typealias Differential = View; int start; };
    [BackwardDerivative(tell)] float load(View view, int i) { return x[view.start + i]; }
    void tell(DifferentialPtrPair<View> view, int i, float d) { put(view.d.start + i); put(d); }
    [Differentiable] float f(View view) { View copy = view; return load(copy, 0) * load(view, 1); }`;
  const body = "bwd_diff(f)(DifferentialPtrPair<View>({ 2 }, { 10 }), 1.0);";
  expect(valuesOf(declarations, body)).toEqual([11, 2, 10, 3]);
});

testOnDevice("dzero and dadd are supplied", () => {
  const declarations = "struct S : IDifferentiable { int k; float a[20]; };";
  const body = "var d = S.dzero(); d.a[19] = 2; put(S.dadd(d, d).a[19]); put(S.dadd(d, d).a[0]);";
  expect(valuesOf(declarations, body)).toEqual([4, 0]);
});

const differentiating = (declarations) => `RWStructuredBuffer<float> data; ${declarations}
  [numthreads(1, 1, 1)] void main() { var p = diffPair(data[0]); bwd_diff(f)(p, 1.0); data[1] = p.d; }`;

test("what a loop can compute again is not stored, unless a checkpoint is preferred", () => {
  const tapesWith = (preference, result) => {
    const source = differentiating(`[Differentiable] ${preference} float g(float t, int i) { return ${result}; }
      [Differentiable] float f(float t) { float r = 0; [loop] for (int i = 0; i < 77; i++) r += t * g(t, i); return r; }`);
    return /OpTypeArray %float %u?int_77/.test(assemblyOf(source, { language: "slang", stage: "compute" }, false));
  };
  expect(tapesWith("", "sin(t * i)")).toBe(false);
  expect(tapesWith("[PreferCheckpoint]", "sin(t * i)")).toBe(true);
  expect(tapesWith("", "t * data[i]")).toBe(true);
  expect(tapesWith("[PreferRecompute]", "t * data[i]")).toBe(false);
});

test.each([
  ["error not-differentiable@2", "float g(float t) { return t; } [Differentiable] float f(float t) {\n return g(t); }"],
  ["error not-differentiable@2", "float f(float t) { return t; }"],
  ["error not-differentiable@2", "[Differentiable] float f(float t) {\n return bit_cast<float>(t); }"],
  ["error lost-derivative@2", "[Differentiable] float f(float t) {\n data[2] = t; return data[2]; }"],
  ["error lost-derivative@2", "static float s; [Differentiable] float f(float t) {\n s = t; return s; }"],
  [
    "error lost-derivative@2",
    "struct S { float a; }; [Differentiable] float f(float t) { S s;\n s.a = t; return s.a; }",
  ],
  [
    "warning lost-derivative@2",
    "struct S { float a; }; [Differentiable] float f(float t) {\n S s = { t }; return s.a; }",
  ],
  ["error unbounded-loop@2", "[Differentiable] float f(float t) {\n while (t < 9) t *= t; return t; }"],
  ["error limit@2", "[Differentiable] float f(float t) {\n [MaxIters(1 << 30)] while (t < 9) t *= t; return t; }"],
  ["error bad-attribute@2", "[Differentiable] float f(float t) {\n [MaxIters(t)] while (t < 9) t *= t; return t; }"],
  ["error bad-attribute@2", "void g(int t) {}\n [BackwardDerivative(g)] float f(float t) { return t; }"],
  ["error recursion@2", "\n[Differentiable] float f(float t) { return t < 1 ? t : f(t - 1); }"],
  ["", "float g(float t) { return t; } [Differentiable] float f(float t) { return g(t) > 0 ? t * g(2) : t; }"],
  ["", "[Differentiable] float f(float t) { int i = 0; while (data[i] > 0) i++; data[2] = detach(t); return t * i; }"],
])("it gives '%s' for %s", (expected, declarations) => {
  const { diagnostics } = compile(differentiating(declarations), { language: "slang", stage: "compute" });
  expect(diagnostics.map(({ severity, code, line }) => `${severity} ${code}@${line}`).join()).toBe(expected);
});
