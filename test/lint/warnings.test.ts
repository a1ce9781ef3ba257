import { describe, expect, test } from "vitest";
import { check, compile } from "../../src/api/index.ts";
import { run } from "../support.ts";

const shader = (code) => `#version 450\nlayout(location = 0) flat in int n; layout(location = 0) out float o;\n${code}`;
const codesIn = (code) => check(shader(code), { stage: "fragment" }).diagnostics.map((each) => each.code);
const inMain = (body) => codesIn(`void set(out float x) { x = 1.0; }\nvoid main() { ${body} }`);
const inFunction = (body) => codesIn(`float f() { ${body} }\nvoid main() { o = f(); }`);

describe("a variable that is read before it is set", () => {
  test.each([
    "float a; o = a;",
    "float a; a = a + 1.0; o = a;",
    "float a; o = sin(a); a = 1.0;",
    "float a; for (int i = 0; i < n; i++) a += 1.0; o = a;",
    "float a; for (int i = 0; i < n; i++) a = max(a, i); o = a;",
    "int i; float a[2]; a[i] = 1.0; o = a[0];",
  ])("%s", (body) => expect(inMain(body)).toEqual(["uninitialized"]));

  test.each([
    "float a; if (n > 0) a = 1.0; o = a;",
    "float a; set(a); o = a;",
    "float a; o = modf(1.5, a) + a;",
    "vec2 a; a.x = 1.0; o = a.x;",
    "float a; for (int i = 0; i < n; i++) { if (i > 0) o += a; a = i; }",
    "float a; for (int i = 0; i < n; i++) a = i == 0 ? 1.0 : a * 2.0; o = a;",
  ])("not %s", (body) => expect(inMain(body)).toEqual([]));
});

describe("a path without return", () => {
  test.each([
    "if (n > 0) return 1.0;",
    "for (;;) { if (n > 0) break; return 1.0; }",
    "switch (n) { case 0: return 1.0; }",
    "switch (n) { case 0: break; default: return 1.0; }",
  ])("%s", (body) => expect(inFunction(body)).toEqual(["missing-return"]));

  test.each([
    "if (n > 0) return 1.0; else { discard; }",
    "while (true) { if (n > 0) return 1.0; }",
    "do { return 1.0; } while (n > 0);",
    "switch (n) { case 0: o = 1.0; default: return 1.0; }",
  ])("not %s", (body) => expect(inFunction(body)).toEqual([]));
});

test("a local that nothing names is unused, even a constant", () => {
  expect(inMain("float a = 1.0; const int b = 2;")).toEqual(["unused-variable", "unused-variable"]);
  expect(inMain("const int b = 2; o = b; float _spare;")).toEqual([]);
});

test("a comment that swallows the next line", () => {
  expect(inMain("// C:\\\n o = 1.0;\n")).toEqual(["line-continuation"]);
});

describe("levels", () => {
  const source = shader("void main() { float unused; float a; o = a; }");
  const outcome = (warnings) => {
    const { ok, diagnostics } = compile(source, { stage: "fragment", warnings });
    return [ok, ...diagnostics.map(({ severity, code }) => `${severity} ${code}`)];
  };

  test("in the library", () => {
    expect(outcome({ "unused-variable": "off" })).toEqual([true, "warning uninitialized"]);
    expect(outcome({ all: "error", uninitialized: "warning" })).toEqual([
      false,
      "error unused-variable",
      "warning uninitialized",
    ]);
    expect(() => outcome({ unintialized: "off" })).toThrow("did you mean 'uninitialized'?");
  });

  test.each([
    ["", 0, 2],
    ["-w", 0, 0],
    ["-Werror", 2, 0],
    ["-Werror=uninitialized", 2, 1],
    ["-Werror -Wno-unused-variable -Wno-error=uninitialized", 0, 1],
  ])("in the command: %s", (flags, status, warnings) => {
    const result = run(`compile a.frag ${flags}`, { "a.frag": source });
    expect([result.status, result.stderr.split("warning:").length - 1]).toEqual([status, warnings]);
    expect("a.frag.spv" in result.written).toBe(status === 0);
  });
});
