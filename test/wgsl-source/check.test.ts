import { describe, expect, test } from "vitest";
import { BOUND, diagnosticsOf, errorsIn, inFunction, testVerdicts } from "./support.ts";

describe("syntax", () => {
  testVerdicts([
    ["/* a /* nested */ comment */ const é = 1; const 𐐀 = é;", ""],
    ["/* never /* closed */", "unterminated"],
    ["alias A = array<vec2<f32>, 2>; const a: array<vec2<f32>,1>= array(vec2f());", ""],
    ["const a = 1; const b = a < 2 || a > 3; const c = vec2(a >> 1, (a << 2));", ""],
    ["const a = 1; const b = array<i32, select(1, 2, (a > 0))>();", ""],
    ["const a = 1 - -1 + --1; const b = a--1;", ""],
    ["const a = true && true || false;", "syntax"],
    ["const a = 1 & 2 + 3;", "syntax"],
    ["const a = 1 << 2 << 3;", "syntax"],
    ["const a = 012;", "bad-literal"],
    ["const a = 2147483648i;", "bad-literal"],
    ["const a = 0x1.000001p0f;", "bad-literal"],
    ["const a = 1h;", "needs-extension"],
    ["const class = 1;", "reserved-word"],
    ["const __a = 1;", "reserved-name"],
    ["const a = 1; enable f16;", "syntax"],
    ["enable f17;", "unknown-extension"],
    ["requires pointer_composite_access, buffer_view;", ""],
    ["struct S {}", "syntax"],
  ]);
});

describe("names", () => {
  testVerdicts([
    ["fn f() -> A { return A(c); } alias A = S; struct S { a: i32 } const c = 1;", ""],
    ["const a = b; const b = a;", "recursion"],
    ["fn f() { g(); } fn g() { f(); }", "recursion"],
    ["alias f32 = i32; const a: f32 = 1i; fn sin(sin: u32) -> u32 { let u32 = sin; return u32; }", ""],
    ["const a = 1; fn a() {}", "redefinition"],
    ["fn f(a: i32) { let a = 1; }", "redefinition"],
    ["fn f(a: i32) { { let a = a; } for (var a = 0; ; ) { let a = 1; break; } }", ""],
    [`const read = 1; ${BOUND} var<storage, read> a: i32;`, "type-mismatch"],
  ]);
});

describe("expressions", () => {
  testVerdicts(
    [
      ["let a: f32 = 1; let b: vec2u = vec2(1, 2); let c: array<f32, 2> = array(1, 2.5);", ""],
      ["let a: i32 = 1.0;", "type-mismatch"],
      ["let a: u32 = -1;", "not-constant"],
      ["let a = 1i + 1u;", "bad-operands"],
      ["var i = 0; let a: u32 = array(1, 2)[i];", "type-mismatch"],
      ["var v = vec3f(); v = mat3x3f() * v * mat3x3f() * 2 + 1;", ""],
      ["_ = mat2x3f() * vec3f();", "bad-operands"],
      ["var a = 1; _ = a / 0;", "bad-operands"],
      ["var a = 1; _ = a << 32;", "bad-operands"],
      ["_ = false && 1 / 0 == 0;", ""],
      ["_ = 1e38f * 10f;", "not-constant"],
      ["_ = vec2f().z;", "bad-swizzle"],
      ["_ = array(1, 2)[2];", "bad-index"],
      ["_ = vec3f(vec2f(), 1i);", "bad-constructor"],
      ["var x = 1.0; _ = clamp(x, 2.0, 1.0);", "bad-argument"],
      ["_ = max(1u, 1i);", "no-overload"],
      ["_ = bitcast<vec2u>(1u);", "no-overload"],
      ["sin(1.0);", "bad-statement"],
      ["var v = vec4f(); v.zx = vec2f(); v.xy[1] += 1;", ""],
      ["var v = vec4f(); v.xx = vec2f();", "not-assignable"],
      ["var v = vec4f(); let p = &v.x;", "bad-operands"],
      ["var a = array(vec2f()); let p = &a; p[0].x = 1; *p = *&*p;", ""],
      ["let a = 1; a = 2;", "not-assignable"],
      ["var a = 1.0; a++;", "bad-operands"],
      ["var a = 1; const b = a;", "not-constant"],
    ],
    inFunction,
  );
});

describe("const-expressions", () => {
  const truths = [
    "9007199254740993 - 9007199254740992 == 1 && 2147483647i + 1i == i32(-2147483648) && 0u - 1u == 4294967295u",
    "-7 / 2 == -3 && -7 % 2 == -1 && 5.5 % 2.0 == 1.5 && (1 << 40) >> 38 == 4 && (-8i >> 1u) == -4",
    "0x1.8p1 == 3 && 0x.8p0f == 0.5 && 16777217f == 16777216f && f32(0.1) == 0.1f",
    "i32(-2.9) == -2 && u32(-1.0f) == 0 && i32(1e20f) == 2147483520 && u32(-1i) == 0xffffffff && bool(0.5)",
    "all(mat2x2(1, 2, 3, 4) * vec2(1, 10) == vec2(31, 42)) && all(vec2(1, 10) * mat2x2(1, 2, 3, 4) == vec2(21, 43))",
    "determinant(mat3x3(2, 0, 1, 1, 3, 0, 0, 1, 4)) == 25 && all(transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6))",
    "round(2.5) == 2 && round(3.5) == 4 && fract(-0.25) == 0.75 && modf(-1.5).whole == -1 && frexp(12.0).exp == 4",
    "all(cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1)) && length(vec2(3, 4)) == 5 && mix(2, 4, 0.25) == 2.5",
    "countLeadingZeros(1u) == 31 && firstLeadingBit(-2) == 0 && reverseBits(1u) == 0x80000000 && countOneBits(-1) == 32",
    "extractBits(0xf0, 4, 4) == -1 && extractBits(0xf0u, 4, 4) == 15 && insertBits(0u, 0xffu, 4, 4) == 0xf0",
    "pack4x8unorm(vec4(1, 0, 0.5, 2)) == 0xff8000ff && pack2x16float(vec2(1, -2)) == 0xc0003c00 && unpack4xI8(0x80).x == -128",
    "bitcast<u32>(-1) == 0xffffffff && all(bitcast<vec2u>(vec2(-2, 0xffffffff)) == vec2(0xfffffffe, 0xffffffff))",
    "bitcast<u32>(1f) == 0x3f800000 && bitcast<vec2h>(0x3c00u).x == 1h && dot4I8Packed(0xff02, 0x0304) == 5",
    "all(select(vec2(1, 2), vec2(3, 4), vec2(true, false)).yx == vec2(2, 3)) && array(vec2(1, 2))[0].y == 2",
  ];
  testVerdicts(
    [...truths.map((truth) => [truth, ""] as const), ["1 > 2", "error-directive"]],
    (text) => `enable f16; const_assert ${text};`,
  );
});

describe("declarations", () => {
  testVerdicts([
    ["var a: i32;", "bad-qualifier"],
    ["var<uniform> a: i32;", "missing-layout"],
    [`${BOUND} var<uniform> a: array<f32, 4>;`, ""],
    [`${BOUND} var<uniform> a: array<f32>;`, "bad-type"],
    [`${BOUND} var<storage> a: bool;`, "bad-type"],
    [`${BOUND} var<storage> a: atomic<u32>;`, "bad-type"],
    [`${BOUND} var<storage> a: u32; fn f() { a = 1; }`, "not-assignable"],
    ["var<workgroup> a = 1;", "bad-initializer"],
    ["var<immediate> a: array<i32, 2>;", "bad-type"],
    ["override n = 4; var<private> a = n * 2; var<workgroup> b: array<f32, n>;", ""],
    ["override n = 4; var<private> a: array<f32, n>;", "bad-type"],
    ["@id(1) override a = 1; @id(1) override b = 1;", "bad-attribute"],
    ["struct S { a: array<f32>, b: f32 }", "bad-array"],
    ["struct S { @size(2) a: f32 }", "bad-layout"],
    ["struct S { @align(24) a: f32 }", "bad-layout"],
    ["@must_use fn g() -> i32 { return 1; } fn f() { g(); }", "bad-statement"],
    [`${BOUND} var<storage> b: buffer<16>; fn f() { _ = bufferView<vec4f>(&b, 4); }`, "bad-argument"],
    [
      `${BOUND} var<storage> b: buffer<8>; fn g(p: ptr<storage, buffer>) { _ = bufferView<vec4f>(p, 0); } fn f() { g(&b); }`,
      "bad-argument",
    ],
    [
      `${BOUND} var t: texture_2d<u32>; ${BOUND} var s: sampler; fn f() { _ = textureSample(t, s, vec2f()); }`,
      "no-overload",
    ],
    [
      `${BOUND} var t: texture_2d<f32>; ${BOUND} var s: sampler; fn f() { _ = textureSample(t, s, vec2f(), vec2(8)); }`,
      "bad-argument",
    ],
  ]);
});

describe("behaviors", () => {
  testVerdicts([
    ["fn f() -> i32 { if true { return 1; } }", "missing-return"],
    ["fn f() -> i32 { loop { if true { return 1; } } }", ""],
    ["fn f() -> i32 { while true { return 1; } }", "missing-return"],
    ["fn f() { loop { } }", "bad-statement"],
    ["fn f() { break; }", "bad-statement"],
    ["fn f() { loop { break; continuing { return; } } }", "bad-statement"],
    ["fn f() { loop { if true { continue; } let a = true; continuing { break if a; } } }", "bad-statement"],
    ["fn f() { switch 1 { case 1, 2u { } } }", "bad-switch"],
    ["fn f() { switch 1 { case 1, default { } case 1 { } } }", "bad-switch"],
  ]);
});

describe("entry points", () => {
  const blended = "struct S { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }";
  testVerdicts([
    ["@vertex fn v() -> @location(0) vec4f { return vec4f(); }", "bad-interface"],
    ["@fragment fn f(a: f32) {}", "bad-interface"],
    ["@fragment fn f(@location(0) a: u32) {}", "bad-interface"],
    ["@fragment fn f(@location(0) a: f32, @location(0) b: f32) {}", "location-overlap"],
    ["@fragment fn f(@builtin(vertex_index) a: u32) {}", "bad-interface"],
    ["@fragment fn f(@builtin(position) a: vec3f) {}", "type-mismatch"],
    ["@compute fn c() {}", "bad-attribute"],
    ["fn g() { discard; } @compute @workgroup_size(1) fn c() { g(); }", "wrong-stage"],
    ["var<workgroup> a: i32; @fragment fn f() { _ = a; }", "wrong-stage"],
    [`${BOUND} var a: sampler; ${BOUND} var b: sampler; @fragment fn f() { _ = a; } @fragment fn g() { _ = b; }`, ""],
    [`${BOUND} var a: sampler; ${BOUND} var b: sampler; @fragment fn f() { _ = a; _ = b; }`, "layout-conflict"],
    [`enable dual_source_blending; ${blended} @fragment fn f() -> S { return S(); }`, ""],
    [blended, "needs-extension"],
  ]);
});

describe("aliases", () => {
  const copy = "fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }";
  testVerdicts([
    [`${copy} fn f() { var a = array(1, 2); copy(&a[0], &a[1]); }`, "bad-argument"],
    [`${copy} fn f() { var a = 1; var b = 2; copy(&a, &b); }`, ""],
    [
      "var<private> g = 1; fn h() { g++; } fn k(p: ptr<private, i32>) { h(); _ = *p; } fn f() { k(&g); }",
      "bad-argument",
    ],
    ["var<private> g = 1; fn k(p: ptr<private, i32>) { _ = g + *p; } fn f() { k(&g); }", ""],
  ]);
});

describe("uniformity", () => {
  const helpers = `enable subgroups; var<workgroup> w: u32;
    fn wait_if(c: bool) { if c { workgroupBarrier(); } } fn put(p: ptr<function, u32>, x: u32) { *p = x; }`;
  const head =
    "@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_id) s: u32)";
  testVerdicts(
    [
      ["if i == 0 { workgroupBarrier(); }", "uniformity"],
      ["if i == 0 { w = 1; } workgroupBarrier();", ""],
      ["if i == 0 { return; } workgroupBarrier();", "uniformity"],
      ["if w == 0 { workgroupBarrier(); }", "uniformity"],
      ["if workgroupUniformLoad(&w) == 0 { workgroupBarrier(); }", ""],
      ["var a = i; a = 0; wait_if(a == 0);", ""],
      ["var a = vec2(i); a.x = 0; wait_if(a.x == 0);", "uniformity"],
      ["var a = 0u; put(&a, i); wait_if(a == 0);", "uniformity"],
      ["var a = 0u; while a < 4 { workgroupBarrier(); a = i; }", "uniformity"],
      ["loop { if i == 0 { break; } } workgroupBarrier();", ""],
      ["if s == 0 { _ = subgroupAdd(i); }", ""],
      ["if i == 0 { _ = subgroupAdd(i); }", "uniformity"],
      ["@diagnostic(off, subgroup_uniformity) if i == 0 { _ = subgroupAdd(i); }", ""],
    ],
    (body) => `${helpers} ${head} { ${body} }`,
  );

  test("a filter makes a warning of it, which names the cause", () => {
    const source =
      "diagnostic(warning, derivative_uniformity); @fragment fn f(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }";
    expect(diagnosticsOf(source)).toMatchObject([
      { severity: "warning", code: "uniformity", hint: expect.stringContaining("the input 'x'") },
    ]);
  });
});

describe("errors", () => {
  test("all come in one run, in the order of the source, and none follows from another", () => {
    const source = `fn f(a: Missing) -> f32 {
        let b = a.x + ;
        let c: f32 = g(b);
        var d = 1 $ 2;
        if c > 0 { d = true; return c + 1u; }
        return later
      }
      struct S { a: f32; b: f32 }
      fn g(x: i32) -> vec2f { return S(1, 2).c; }
      const later = 1.0;`;
    expect(errorsIn(source)).toEqual([
      ...["undeclared@1", "syntax@2", "type-mismatch@3", "bad-character@4", "bad-operands@5", "syntax@6"],
      ...["syntax@8", "no-such-member@9"],
    ]);
  });

  test.each([
    ["let color = 1; _ = colour;", "did you mean 'color'?"],
    ["_ = lerp(1, 2, 3);", "did you mean 'mix'?"],
    ["let a: f32 = 1i;", "convert it with 'f32(...)'"],
    ["let a = true ? 1 : 2;", "write 'select("],
    ["float x = 1.0;", "declare it as 'var x: type'"],
    ["if true return;", "always has braces"],
    ["_ = dot(1.0, 2.0);", "'dot(e1: vecN<T>, e2: vecN<T>) -> T'"],
  ])("%s has a hint", (statements, hint) => {
    expect(diagnosticsOf(inFunction(statements))).toMatchObject([{ hint: expect.stringContaining(hint) }]);
  });

  test("long chains need no stack, and deep nesting is refused", () => {
    const calls = Array.from({ length: 20_000 }, (_, i) => `fn f${i}() { f${i + 1}(); }`).join("\n");
    expect(errorsIn(`${calls} fn f20000() { var a = 1; a = a${" + a".repeat(50_000)}; _ = dpdx(1.0); }`)).toEqual([]);
    expect(errorsIn(`const a = ${"(".repeat(5000)}1${")".repeat(5000)};`)).toEqual(["limit@1"]);
    expect(errorsIn(inFunction("{".repeat(5000)))).toEqual(["limit@1"]);
  });
});
