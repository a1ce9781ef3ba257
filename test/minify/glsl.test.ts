import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile, minify, optimize } from "../../src/api/index.ts";
import { shortestFloat } from "../../src/minify/numbers.ts";
import { generate } from "../run/generator.mjs";
import { run } from "../support.ts";

/** Equal for two texts that differ only in their names and in what they never use. */
function codeOf(source, options) {
  const { spirv, diagnostics } = compile(source, options);
  expect(
    diagnostics.filter(({ severity }) => severity === "error"),
    source,
  ).toEqual([]);
  return optimize(spirv, { goal: "size", stripDebug: true });
}

function expectSameCode(source, options) {
  expect(codeOf(minify(source), options), minify(source)).toEqual(codeOf(source, options));
}

test("what a host binds by keeps its name, and the rest is shortened or dropped", () => {
  const source = `#version 300 es
    precision highp float;
    #define UNUSED 1
    #define TWICE(value) (2.0 * (value))
    struct Light { vec3 direction; };
    struct Sample { float weight; };
    uniform Light sun;
    in vec3 normal;
    out vec4 color;
    const float NEVER = 3.0;
    float unused() { return NEVER; }
    float shade(Sample taken) { return TWICE(taken.weight) * dot(normal, sun.direction); } // Lambert
    void main() { float result = shade(Sample(0.50)); color = vec4(result, 0.0, 1000.0, - -1.0); }`;
  expect(minify(source)).toBe(
    `#version 300 es
precision highp float;
#define b(a) (2.*(a))
struct Light{vec3 direction;};struct a{float c;};uniform Light sun;in vec3 normal;out vec4 color;\\
float d(a c){return b(c.c)*dot(normal,sun.direction);}void main(){float c=d(a(.5));color=vec4(c,0,1e3,- -1.);}`.replace(
      "\\\n",
      "",
    ),
  );
});

const HARD = {
  "a local that hides an input":
    "in vec2 uv; float f() { float a = uv.x; { vec2 uv = uv * a; a += uv.y; } return a + uv.y; }",
  "a local that a conditional may declare":
    "in float level; float f() {\n#ifdef FLAT\nfloat level = 1.;\n#endif\nreturn level; }",
  "the counter of a loop, past its end":
    "uniform float i; float f() { float s = 0.; for (float i = 0.; i < 2.; i++) s += i; return s + i; }",
  "a macro that names a local": "#define NEXT (total += step)\nfloat f() { float total = 1., step = 2.; return NEXT; }",
  "a field as an argument":
    "struct S { float size; }; uniform S s;\n#define GET(m) s.m\nfloat f() { float size = 2.; return size * GET(size); }",
  "a swizzle as an argument": "#define OF(m) gl_FragCoord.m\nfloat f() { float y = 2.; return y * OF(y); }",
  "a name that is built in": "float f() { float distance = distance(gl_FragCoord.xy, vec2(1)); return distance; }",
  "a default that the host may override": "#ifndef FLAT\n#define FLAT 3\n#endif\nfloat f() { return float(FLAT); }",
  "brackets that a conditional opens":
    "float f() { float a = 1.;\n#ifdef FLAT\nif (a > 0.) {\n#else\nif (a < 0.) {\n#endif\na++; } return a; }",
  "a declaration by a macro":
    "#define INPUT(name) in float name;\nINPUT(depth) float f() { float other = depth; return other; }",
  "conditions that the text settles":
    "#define N 2\n#if N > 2\n#error\n#elif defined FLAT || N < 0\nfloat f() { return 1.; }\n#elif N == 2\nfloat f() { return 2.; }\n#else\n#error\n#endif",
  "a macro that a conditional changes":
    "#define N 1\n#ifdef FLAT\n#undef N\n#define N 2\n#endif\n#if N == 2\nfloat f() { return 1.; }\n#else\nfloat f() { return 2.; }\n#endif",
  "signs that would join":
    "#define LESS -1.\nfloat f() { float a = gl_FragCoord.x; return a - LESS + +a - -a + a++ + ++a; }",
};

test.each(Object.entries(HARD))("it is right for %s, whatever the host defines", (_, code) => {
  const source = `#version 300 es\nprecision highp float;\n${code}\nout float result; void main() { result = f(); }`;
  for (const defines of [{}, { FLAT: 5 }]) expectSameCode(source, { stage: "fragment", defines });
});

test("what an engine may use stays", () => {
  const chunked =
    "float helper() { return 1.0; }\nvoid main() { vec3 transformed = position;\n#include <project_vertex>\n}";
  expect(minify(chunked)).toBe(
    "float helper(){return 1.;}void main(){vec3 transformed=position;\n#include <project_vertex>\n}",
  );
  expect(minify("const float K = 2.0; float noise(vec2 place) { return place.x * K; }")).toBe(
    "const float K=2.;float noise(vec2 a){return a.x*K;}",
  );
  expect(minify("void main() { vec2 uv = uv; }")).toBe("void main(){vec2 uv=uv;}");
  expect(minify("void hook() {} void main() {}", { keep: ["hook"] })).toBe("void hook(){}void main(){}");
});

test("the shaders that are drawn, and random ones, keep their code", () => {
  const folder = new URL("../wgsl/shaders/", import.meta.url);
  for (const path of readdirSync(folder)) expectSameCode(readFileSync(new URL(path, folder), "utf8"), { path });
  for (let seed = 1; seed <= 10; seed++) expectSameCode(generate(seed), { stage: "compute" });
});

test("a float keeps its value", () => {
  const digits = fc.stringMatching(/^[0-9]{0,9}$/);
  const spelled = fc
    .tuple(digits, digits, fc.constantFrom("", "e3", "E-12", "e+0"))
    .map(([a, b, power]) => `${a || 0}.${b}${power}`);
  const keeps = (text) =>
    Number(shortestFloat(text)) === Number(text) &&
    /[.e]/.test(shortestFloat(text)) &&
    shortestFloat(text).length <= text.length + 1;
  fc.assert(fc.property(spelled, keeps), { seed: 1 });
  expect(["0x1e", "10", "2.50f", "1e5"].map(shortestFloat)).toEqual(["0x1e", "10", "2.5f", "1e5"]);
});

test("the command resolves includes first", () => {
  const files = {
    "a.frag": '#include "b.glsl"\nvoid main() { gl_FragColor = tint; }',
    "b.glsl": "const vec4 tint = vec4(1.0);",
  };
  expect(run("minify a.frag", files).stdout).toBe("const vec4 a=vec4(1);void main(){gl_FragColor=a;}");
  expect(run("minify a.frag", { "a.frag": files["a.frag"] }).stderr).toContain("cannot include 'b.glsl'");
});
