import { describe, expect, test } from "vitest";
import { check } from "../../src/api/index.ts";

function diagnose(source, options = {}) {
  return check(`#version 450\n#line 1\n${source}`, { stage: "fragment", ...options }).diagnostics;
}

const errorsIn = (source) => diagnose(source).map(({ code, line }) => `${code}@${line}`);
const hintIn = (source, options) => diagnose(source, options)[0].hint;

test("five mistakes give five errors", () => {
  const source = `layout(location = 0) out vec4 color;
    float half_of(float x) { return x / ; }
    void main() {
      float a = 1.0
      vec3 b = vec3(a, a;
      color = vec4(b, missing);
      if (a > ) { color.q = half_of(a, b); }
    }`;
  expect(errorsIn(source)).toEqual(["syntax@2", "syntax@4", "syntax@5", "undeclared@6", "syntax@7", "no-overload@7"]);
});

describe("one mistake gives one error", () => {
  test.each([
    ["an undeclared name", "void main() { vec3 v = normalize(n).xyz * n.z; v += n[1]; }", "undeclared@1"],
    ["an undeclared function", "void main() { vec3 v = f(1).xyz + vec2(1); }", "undeclared@1"],
    ["an unknown type", "void main() { vec5 v = vec5(1);\n float f = v.x + length(v); }", "undeclared@1"],
    ["an unknown parameter type", "float f(Ray r) { return r.t; }\nvoid main() { f(1); }", "undeclared@1"],
    ["an unknown member type", "struct S { flot a; };\nvoid main() { S s = S(1.0); s.a += 1.0; }", "undeclared@1"],
    ["a constant without a value", "const int N = M;\nfloat a[N];\nvoid main() { a[3] = 0.0; }", "undeclared@1"],
    ["a broken function header", "float f(float a,) { return a; }\nvoid main() { f(1.0); }", "syntax@1"],
    ["a broken return", "float f() { return 1.0 +; }\nvoid main() {}", "syntax@1"],
    ["a broken loop header", "void main() { for (int i = 0; i <; i++) { i += 2; } }", "syntax@1"],
    ["a broken block header", "layout(std140 uniform B { vec4 a; } b;\nvoid main() { b.a; }", "syntax@1"],
    ["no ';' after a struct", "struct S { float a; }\nvoid main() { S s = S(1.0); }", "syntax@1"],
    ["no ';' after a block", "uniform B { float a; }\nvoid main() { float b = a; }", "syntax@1"],
    ["no '}'", "float f() {\n  if (true) {\n  return 1.0;\n}\nvoid main() { f(); }", "syntax@5"],
    ["a '}' too many", "void main() {\n  float a;\n  }\n  a = 1.0;\n  a++;\n}", "undeclared@4"],
    ["a stray character", "void main() { int a = 1 @ 2; }", "bad-character@1"],
  ])("%s", (_, source, error) => {
    expect(errorsIn(source)).toEqual([error]);
  });
});

describe("hints", () => {
  test.each([
    ["void main() { float weight; wieght = 1.0; }", "did you mean 'weight'?"],
    ["void main() { normalise(vec2(1)); }", "did you mean 'normalize'?"],
    ["void main() { gl_FragCord; }", "did you mean 'gl_FragCoord'?"],
    ["struct S { int count; };\nvoid main() { S s; s.cuont; }", "did you mean 'count'?"],
    ["layout(locaton = 0) out vec4 c;", "did you mean 'location'?"],
    ["#defien A", "did you mean 'define'?"],
    ["#extension GL_EXT_mesh_shaders : require", "did you mean 'GL_EXT_mesh_shader'?"],
    ["void main() { lerp(0.0, 1.0, 0.5); }", "GLSL calls it 'mix'"],
    ["void main() { gl_Position; }", "'gl_Position' is not allowed in a fragment shader"],
    ["void main() { rayQueryProceedEXT(1); }", "'rayQueryProceedEXT' needs #version 460"],
    ["void main() { zebra = 1; }", undefined],
  ])("%s", (source, hint) => {
    expect(hintIn(source)).toBe(hint);
  });

  test("a type names the extension that has it", () => {
    expect(hintIn("float16_t h;")).toContain("#extension GL_EXT_shader_explicit_arithmetic_types_float16");
  });

  test("a call lists the overloads", () => {
    expect(hintIn("void f(int a) {}\nvoid f(vec2 a) {}\nvoid main() { f(true); }")).toContain("f(int), f(vec2)");
  });
});

test("an error in a macro names the macros that led to it", () => {
  const [{ line, expandedFrom }] = diagnose("#define INNER (1 + nothing)\n#define OUTER 2 * INNER * 3\nint a = OUTER;");
  expect([line, expandedFrom.map(({ name, line }) => `${name}@${line}`)]).toEqual([3, ["INNER@1", "OUTER@2"]]);
});
