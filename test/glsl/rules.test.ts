// The rules of the language, each as a mistake and as its nearest legal neighbour.

import { describe, expect, test } from "vitest";
import { check, compile } from "../../src/api/index.ts";

const PRELUDE = `struct S { float a; int b; }; layout(binding = 0) uniform U { float x; int k; vec4 v; mat3 m; };
  layout(binding = 1) uniform sampler2D s; layout(location = 7) in vec2 uv;`;

/** A row is the error's code, and the text with `«wrong|right»` in it. */
const STATEMENTS = [
  ["syntax", "float a = «|1.0»;"],
  ["syntax", "if «k > 0|(k > 0)» return;"],
  ["syntax", "do {} while (false)«|;»"],
  ["syntax", "float a[2] = {1.0, 2.0,«,|»};"],
  ["reserved-word", "int «class|kind»;"],
  ["reserved-name", "int «gl_a|gla»;"],
  ["bad-literal", "int a = «09|07»;"],
  ["bad-literal", "uint a = «0x1ffffffff|0xffffffff»u;"],
  ["undeclared", "{ int a; «} a++;|a++; }»"],
  ["undeclared", "int «a|k» = «a|k»;"],
  ["redefinition", "int a; «int a;|{ int a; }»"],
  ["redefinition", "for (int i = 0; i < k; i++) { «int i;|{ int i; }» }"],
  ["type-mismatch", "«int|float» a = 1.0;"],
  ["type-mismatch", "«int|uint» a = 1u;"],
  ["type-mismatch", "if («k|k != 0») return;"],
  ["bad-operands", "v * «m|m[0].xyzz»;"],
  ["bad-operands", "«x|k» % 2;"],
  ["bad-operands", "«x|k» << 1;"],
  ["bad-operands", "!«k|true»;"],
  ["bad-operands", "v «<|==» v;"],
  ["bad-operands", "k > 0 ? v : «uv|uv.xyxy»;"],
  ["not-assignable", "«|float x; »x = 1.0;"],
  ["not-assignable", "«|vec2 uv; »uv.x++;"],
  ["not-assignable", "«const |»int a = 1; a = 2;"],
  ["not-assignable", "vec2 a; a.«xx|yx» = uv;"],
  ["not-assignable", "float a; modf(x, «a + 1.0|a»);"],
  ["not-constant", "float a[«k|2»];"],
  ["not-constant", "switch (k) { case «k|1»: break; }"],
  ["bad-index", "v[«4|3»];"],
  ["bad-index", "float a[2]; a[«-1|0»];"],
  ["bad-index", "«x|v»[0];"],
  ["bad-swizzle", "uv.«z|y»;"],
  ["bad-swizzle", "v.«xg|rg»;"],
  ["bad-swizzle", "v.xyzw«x|»;"],
  ["no-such-member", "S t; sin(t.«c|a»);"],
  ["bad-constructor", "vec4(uv, x«|, x»);"],
  ["bad-constructor", "vec2(uv«, x|»);"],
  ["bad-constructor", "mat2(m«, x|»);"],
  ["bad-constructor", "S(x«|, k»);"],
  ["bad-constructor", "float[«3|2»](x, x);"],
  ["no-overload", "dot(v, «uv|v»);"],
  ["no-overload", "texture(s, «x|uv»);"],
  ["bad-argument", "textureGather(s, uv, «4|3»);"],
  ["bad-initializer", "const int a«| = 1»;"],
  ["bad-initializer", "vec2 a = {x«|, x»};"],
  ["bad-array", "float a[«0|1»];"],
  ["bad-type", "«void|int» a;"],
  ["bad-statement", "«|while (k > 0) »break;"],
  ["bad-statement", "switch (k) { default: «continue|break»; }"],
  ["type-mismatch", "switch («x|k») { default: break; }"],
  ["bad-switch", "switch (k) { case 1: case «1|2»: break; }"],
  ["bad-switch", "switch (k) { default: «default|case 0»: break; }"],
  ["bad-return", "return« 1|»;"],
  ["undeclared", "«barrier|memoryBarrier»();"],
];

const DECLARATIONS = [
  ["redefinition", "void f() {} void f(«|int a») {}"],
  ["redefinition", "struct T { int a; float «a|b»; };"],
  ["redefinition", "void f(int a, int «a|b») {}"],
  ["redeclaration", "int f(); «float|int» f();"],
  ["redeclaration", "void f(«out|in» int a); void f(int a) {}"],
  ["bad-return", "int f() { return«| 1»; }"],
  ["ambiguous-call", "void f(int a, float b) {} void f(float a, int b) {} void g() { f(1, «1|1.0»); }"],
  ["recursion", "void f(); void g() { f(); } void f() { «g();|» }"],
  ["missing-body", "int f()«;| { return 1; }» int a = f();"],
  ["bad-qualifier", "«flat smooth|flat» in float a;"],
  ["bad-interface", "«|flat »in int a;"],
  ["bad-qualifier", "struct T { «const |»int a; };"],
  ["bad-interface", "out «bool|int» a;"],
  ["bad-interface", "out «mat2|vec2» a;"],
  ["opaque-use", "void f(«out |»sampler2D a) {}"],
  ["bad-index", "buffer B { «float a[]; int b;|int b; float a[];» }; float f() { return a[k]; }"],
  ["not-readable", "«writeonly |»buffer B { int a; }; int f() { return a; }"],
  ["not-assignable", "«readonly |»buffer B { int a; }; void f() { a = 1; }"],
  ["unknown-layout", "layout(«place|location» = 0) out vec4 a;"],
  ["bad-layout", "layout(location = «-1|1») out vec4 a;"],
  ["bad-layout", "layout(location = 0, component = «2|1») out vec3 a;"],
  ["bad-layout", "uniform B { layout(offset = «4|16») vec4 a; };"],
  ["bad-layout", "uniform B { layout(align = «12|16») vec4 a; };"],
  ["bad-layout", "layout(push_constant«, binding = 2|») uniform B { int a; };"],
  ["bad-layout", "layout(constant_id = 0) const «vec2|float» a = «vec2|float»(1);"],
  ["location-overlap", "layout(location = «6|5») in mat2 a;"],
];

function errorsOf(source) {
  const { diagnostics } = compile(`#version 450\n${PRELUDE}\n${source}`, { stage: "fragment" });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code);
}

describe.each([
  ["statements", STATEMENTS, (text) => `void main() { ${text} }`],
  ["declarations", DECLARATIONS, (text) => `${text} void main() {}`],
])("%s", (_, rows, shaderOf) => {
  test.each(rows)("%s: %s", (code, text) => {
    const [wrong, right] = ["$1", "$2"].map((side) => errorsOf(shaderOf(text.replace(/«(.*?)\|(.*?)»/g, side))));
    expect({ wrong, right }).toEqual({ wrong: [code], right: [] });
  });
});

test.each([
  ["100", "300 es", "vert", "uint a;"],
  ["100", "300 es", "vert", "int a = 1 << 2;"],
  ["120", "130", "vert", "void f(int a) { switch (a) { default: break; } }"],
  ["110", "120", "vert", "float a = 1;"],
  ["300 es", "310 es", "vert", "float a[2][2];"],
  ["330", "400", "vert", "double a;"],
  ["410", "420", "vert", "vec2 a = {1.0, 2.0};"],
  ["420", "430", "vert", "buffer B { int a; };"],
  ["300 es", "100", "vert", "attribute vec4 a;"],
  ["310 es", "450", "frag", "float a;"],
])("version %s refuses what %s takes in a %s shader: %s", (refusing, taking, stage, text) => {
  const isOk = (version) =>
    check(`#version ${version}\n${text} void main() {}`, { path: `a.${stage}`, target: "none" }).ok;
  expect([isOk(refusing), isOk(taking)]).toEqual([false, true]);
});

test.each([
  ["2 + 3 * 4", 14],
  ["20 - 5 - 3", 12],
  ["1 << 2 + 1", 8],
  ["6 & 3 | 8 ^ 1", 11],
  ["true || false && false ? 1 : 2", 1],
  ["true ^^ true && false ? 1 : 2", 1],
  ["false ? 1 : true ? 2 : 3", 2],
  ["- -3 + ~-2", 4],
  ["1 < 2 == true ? 4 : 5", 4],
  ["010 + 0x10", 24],
  ["int[](4, 5, 6).length() + ivec3(1, 2, 3).zy[1]", 5],
  ["int(mat2(1, 2, 3, 4)[1][0]) + S(1.0, 7).b", 10],
])("%s is %i", (expression, value) => {
  const sized = (size) => errorsOf(`float a[${expression}]; void main() { float b[${size}] = a; }`);
  expect([sized(value), sized(value + 1)]).toEqual([[], ["type-mismatch"]]);
});
