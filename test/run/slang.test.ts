// The rest of what Slang adds to HLSL, by the values that it computes.

import { expect } from "vitest";
import { includeFrom, outputOf } from "../hlsl/support.ts";
import { testOnDevice } from "./harness.ts";

/** What it shows, the declarations, the body, and what that puts. */
const CASES: [string, string, string, number[]][] = [
  [
    "constructors serve braces, casts and plain declarations",
    "struct S { float a; float b = 7; __init() { a = 1; } __init(float v) { a = v * 2; } }",
    "S p; S q = { x[3] }; S r = (S)x[4]; S t[2] = {}; put(p.a); put(p.b); put(q.a); put(r.a); put(t[1].a);",
    [1, 7, 6, 8, 1],
  ],
  [
    "a struct without a constructor takes its fields in order, but for hidden ones",
    `public struct S { internal int hidden = 1; public int a; public int b = a + 1; }
     struct T { int a; } extension T { __init(int v) { a = v + 5; } }`,
    "S s = { n[4] }; put(s.hidden); put(s.a); put(s.b); T t = { 1 }; put(t.a);",
    [1, 4, 5, 6],
  ],
  [
    "a list in braces chooses the overload that it suits",
    "struct P { int a; } struct Q { int a, b, c; } int f(P p) { return 1; } int f(Q q) { return 3; }",
    "put(f({ 1, 2, 3 }));",
    [3],
  ],
  [
    "properties and subscripts are places",
    `struct S { float4 all; property float2 low { get { return all.xy; } set { all.xy = newValue; } }
       __subscript(int r, int c) -> float { ref { return all[r * 2 + c]; } } } void bump(inout float v) { v += 100; }`,
    "S s = { float4(1, 2, 3, 4) }; s.low.y *= 5; s[1, n[0]]++; bump(s[1, 1]); put4(s.all);",
    [1, 10, 4, 104],
  ],
  [
    "what is deferred runs at each way out, last first",
    `int f(int i) { defer put(1); for (int k = 0; k < 3; k++) { defer put(10 + k); if (k == i) return 7; if (k == 0) continue; put(5); } return 8; }
     void g(int i) { switch (i) { case 0: defer put(20); break; case 1: defer put(21); put(22); break; } }`,
    "put(f(n[1])); g(n[1]);",
    [10, 11, 1, 7, 22, 21],
  ],
  [
    "a label lets a break leave several loops",
    "",
    "outer: for (int i = 0; i < 4; i++) { for (int k = 0; k < 4; k++) { switch (i * k) { case 2: break outer; } } put(i); } put(9);",
    [0, 9],
  ],
  [
    "errors are thrown through calls, and caught by their types",
    `enum Fault { Low, High } int half_(int v) throws Fault { if (v < 2) throw Fault.Low; return v / 2; }
     int quarter(int v) throws Fault { defer put(-1); return try half_(try half_(v)); }`,
    "for (int i = 2; i < 9; i += 6) { do { put(try quarter(n[i])); } catch (fault : Fault) { put(100 + int(fault)); } }",
    [-1, 100, -1, 2],
  ],
  [
    "optionals, tuples and conditionals",
    "Optional<int> even(int v) { if (v % 2 == 0) return v; return none; } Tuple<int, float> pair() { return makeTuple(1, 2.5); }",
    `if (let v = even(n[3])) put(v); else if (let v = even(n[4])) put(v + 10); put(even(n[1]) == none);
     var t = pair(); t._0 += 2; put(t._0 + t._1); Conditional<float, true> c = x[6]; put(c.get().value);`,
    [14, 1, 5.5, 6],
  ],
  [
    "flags double, and enumerations have their own types",
    "[Flags] enum F { A, B, C } enum E : uint8_t { P = 250, Q } int f(F v) { return 1; } int f(int v) { return 2; }",
    "put(int(F.A | F.C)); put(int(E.Q)); put(f(F.B)); put(f(n[1]));",
    [5, 251, 1, 2],
  ],
  [
    "func, let and var, in any order of declaration",
    "func f(a : int, b : int = LATER) -> int { let sum = a + b; var out : int = sum; out++; return out; } static let LATER = 4;",
    "put(f(n[1])); put((f)(1, 1));",
    [6, 3],
  ],
  [
    "a function can replace a buffer",
    "void choose(out StructuredBuffer<float> b) { b = x; }",
    "StructuredBuffer<float> b; choose(b); put(b[3]);",
    [3],
  ],
  [
    "an array whose length is specialized can be passed",
    "[SpecializationConstant] const int N = 2; void fill(out float a[N * 2]) { for (int i = 0; i < N * 2; i++) a[i] = i; }",
    "float a[N * 2]; fill(a); put(a[n[3]]);",
    [3],
  ],
  [
    "tuples are ordered by their first difference",
    "",
    "let a = makeTuple(n[1], x[2]); put(a < makeTuple(1, 3.0)); put(a >= makeTuple(2, 0.0)); put(a == a);",
    [1, 0, 1],
  ],
  [
    "a shift of a constant scalar may lose all the bits, and any other masks its count",
    "static const int far = 33; static const int2 pair = int2(5, -5);",
    "put(7u << 32); put(-8 >> 40); put(3 << far); put(7 << n[8] * 4); put((pair << 33).x); put((pair >> far).y);",
    [0, -1, 0, 7, 10, -3],
  ],
  [
    "an array of any length can be copied",
    "int last(int a[]) { int b[] = a; b[0]++; return b[0] + b.getCount(); }",
    "int a[3] = { 4, 5, 6 }; put(last(a)); put(a[0]);",
    [8, 4],
  ],
  [
    "an array of any length can be an output",
    "void fill(out float a[]) { for (int i = 0; i < a.getCount(); i++) a[i] = i + 1; }",
    "float a[3]; fill(a); put(a[2]);",
    [3],
  ],
  ["an atomic can be stepped", "groupshared Atomic<int> c;", "c = n[4]; put(c++); put(--c);", [4, 4]],
  ["an input may be a global", "in uint3 id : SV_GroupID;", "put(id.x + 1);", [1]],
];

for (const [name, declarations, body, values] of CASES)
  testOnDevice(name, () => expect(outputOf(body, declarations, [], { language: "slang" })).toEqual(values));

testOnDevice("modules have parts, namespaces, editions and constants that others export", () => {
  const include = includeFrom({
    "a.slang": `module a; __include "part"; __exported import b; namespace outer { using inner; }
      extern static const int SCALE = 1; public int scaled(int v) { return v * SCALE; }`,
    "part.slang": "implementing a; namespace inner { public int one() { return 1; } }",
    "b.slang": "#language slang 2026\nmodule b; public int second() { let t = (1, 2); return t._1; }",
  });
  const declarations = "import a; export static const int SCALE = 5;";
  const body = "put(outer::one()); put(second()); put(scaled(n[2]));";
  expect(outputOf(body, declarations, [], { language: "slang", include })).toEqual([1, 2, 10]);
});
