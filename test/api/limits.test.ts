// Each limit of docs/limits.md lets through what is within it, and gives one short error past it.

import { expect, test } from "vitest";
import { compile, reflect } from "../../src/api/index.ts";
import { run } from "../support.ts";

const each = (n, item, separator = "") => Array.from({ length: n }, (_, i) => item(i)).join(separator);
const nested = (n, open, inner, close) => open.repeat(n) + inner + close.repeat(n);

const FRAMES = {
  glsl: (body, globals) => `#version 450\nbuffer Z { int k; };\n${globals}\nvoid main() { int x = k; ${body} k = x; }`,
  hlsl: (body, globals) =>
    `RWBuffer<int> z;\n${globals}\n[numthreads(1, 1, 1)] void main() { int x = z[0]; ${body} z[0] = x; }`,
};

function errorsOf(language, [body, globals = ""]) {
  const include = (name) => (Number(name) > 1 ? `#include "${Number(name) - 1}"` : "");
  const { diagnostics } = compile(FRAMES[language](body, globals), {
    language,
    stage: "compute",
    include,
    optimize: false,
  });
  return diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ code, message }) => (message.length < 200 ? code : message));
}

/** What is bounded, a size within the limit and one past it, and the body and globals of that size. */
const LIMITS = [
  ["parentheses", 300, 1025, (n) => [`x = ${nested(n, "(", "x", ")")};`]],
  ["blocks", 300, 1025, (n) => [nested(n, "{", "x++;", "}")]],
  ["unary operators", 300, 1025, (n) => [`x = ${"~".repeat(n)}x;`]],
  ["conditionals", 300, 1025, (n) => [`x = ${nested(n, "x > 0 ? ", "x", " : 1")};`]],
  ["macro arguments", 300, 1025, (n) => [`x = ${nested(n, "F(", "x", ")")};`, "#define F(a) a"]],
  ["else if", 1023, 1024, (n) => [each(n, (i) => `if (x == ${i}) x++;`, " else ")]],
  [
    "struct depth",
    255,
    256,
    (n) => [`S${n - 1} s;`, each(n, (i) => `struct S${i} { ${i ? `S${i - 1}` : "int"} a; };`)],
  ],
  ["dimensions", 255, 256, (n) => [`int a${"[1]".repeat(n)};`]],
  ["parameters", 255, 256, (n) => [`f(${each(n, () => "x", ",")});`, `void f(${each(n, (i) => `int p${i}`, ",")}) {}`]],
  ["members", 16_383, 16_384, (n) => ["S s;", `struct S { ${each(n, (i) => `int m${i};`)} };`]],
  ["cases", 16_383, 16_384, (n) => [`switch (x) { ${each(n, (i) => `case ${i}:`)} x++; }`]],
  ["words in an instruction", 65_532, 65_533, (n) => [`int a[] = { ${each(n, () => "x", ",")} }; x = a[x];`]],
  ["a name", 1024, 1025, (n) => [`int ${"a".repeat(n)};`]],
  ["a number", 1024, 1025, (n) => [`float a = 0.${"1".repeat(n - 2)};`]],
  ["include depth", 200, 201, (n) => ["", `#include "${n}"`]],
  ["inclusions", 100_000, 100_001, (n) => ["", '#include "1"\n'.repeat(n)]],
  ["expanded tokens", 10, 25, (n) => [`M${n}`, `#define M0\n${each(n, (i) => `#define M${i + 1} M${i} M${i}\n`)}`]],
];

test.each(["glsl", "hlsl"].flatMap((language) => LIMITS.map((row) => [language, ...row])))(
  "%s: %s",
  (language, _, within, past, make) => {
    expect([errorsOf(language, make(within)), errorsOf(language, make(past))]).toEqual([[], ["limit"]]);
  },
);

test.each([
  ["glsl", "a block's size", ["x = int(a[x].x);", "buffer B { vec4 a[0x10000001]; };"]],
  ["hlsl", "a block's size", ["x = a[x].x;", "cbuffer B { float4 a[0x10000001]; };"]],
  ["hlsl", "a cast's components", ["S s = (S)x; x = s.a[x][x];", "struct S { int a[1025][1024]; };"]],
  ["hlsl", "templates", ["x = f<0>();", "template <int N> int f() { return f<N + 1>(); }"]],
])("%s: %s", (language, _, parts) => expect(errorsOf(language, parts)).toEqual(["limit"]));

test("the characters that inclusions bring in", () => {
  const header = `/*${" ".repeat(2 ** 22)}*/`;
  const { diagnostics } = compile(FRAMES.glsl("", '#include "h"\n'.repeat(65)), {
    stage: "compute",
    include: () => header,
  });
  expect(diagnostics).toMatchObject([{ code: "limit" }]);
});

test("the fields of a reflection", () => {
  const structs = each(20, (i) => `struct S${i} { ${i ? `S${i - 1}` : "int"} a, b; };`);
  const { diagnostics } = reflect(FRAMES.glsl("", `${structs} buffer B { S19 s; };`), { stage: "compute" });
  expect(diagnostics).toMatchObject([{ code: "limit" }]);
});

test("a parse ends once it has more than 1,000 errors, of which the command prints 100", () => {
  const body = each(1500, (i) => `lost${i}();\n`);
  const errors = errorsOf("glsl", [body]);
  expect(errors).toHaveLength(1001);
  expect(run("check a.comp", { "a.comp": FRAMES.glsl(body, "") }).stderr.match(/: error: /g)).toHaveLength(100);
});

test.each(["glsl", "hlsl"])("%s: a flat chain has no limit", (language) => {
  expect(errorsOf(language, [`x = ${each(20_000, () => "x", " + ")};`])).toEqual([]);
});

test.each([
  ["a.frag.hlsl", "void main() { float a[HUGE]; float4 b = (float4)a; }"],
  ["a.frag.hlsl", "struct Empty {}; void main() { Empty a[HUGE] = (Empty[HUGE])0; }"],
  ["a.frag.hlsl", "void main(bool a[HUGE] : A) {}"],
  ["a.frag.hlsl", "Texture2D t[HUGE][2]; void f(Texture2D u[HUGE][2]) {} void main() { f(t); }"],
  [
    "a.geom.hlsl",
    "struct V { float a : A; }; [maxvertexcount(1)] void main(point V v[HUGE], inout PointStream<V> s) {}",
  ],
  ["a.geom.hlsl", "[maxvertexcount(1)] void main(point float4 a[HUGE] : SV_ClipDistance) {}"],
  ["a.frag", "#version 450\nvoid main() { float a[HUGE], b[HUGE]; a == b; }"],
  ["a.frag", "#version 300 es\nvoid main() { for (;;) { int a[HUGE]; } }"],
  ["a.frag", "#version 330\nuniform struct S { sampler2D s; } a[HUGE]; void main() {}"],
])("a huge array is not spelt out: %s %s", (path, source) => {
  const { diagnostics } = compile(source.replaceAll("HUGE", "1000000000"), { path });
  expect(diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code)).toEqual(["limit"]);
});
