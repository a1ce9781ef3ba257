import { describe, expect, test } from "vitest";
import { expand, read } from "./read.ts";

const GLUE = "#define GLUE(a, b) a ## b\n";

test.each([
  ["an object is rescanned", "#define A B + 1\n#define B 2\nA", "2 + 1"],
  ["arguments keep their parentheses", "#define F(a, b) b a\nF((1, 2), 3)", "3 ( 1 , 2 )"],
  ["a name without arguments stays", "#define F(a) a\nF + F\n(1)", "F + 1"],
  ["a macro is not expanded within itself", "#define A B A\n#define B A\nA", "A A"],
  ["nor later, once it has been passed over", "#define A x A\n#define F(a) a\nF(A)", "x A"],
  ["a result may take the arguments that follow", "#define F(a) [a]\n#define G F\nG(1)", "[ 1 ]"],
  ["a macro's name may be an argument", "#define F(a) [a]\n#define USE(f) f(1)\nUSE(F)", "[ 1 ]"],
  ["a call may be its own argument", "#define F(a) [a]\nF(F(1))", "[ [ 1 ] ]"],
  ["#undef ends it", "#define A 1\nA\n#undef A\nA", "1 A"],
  ["names of JavaScript are ordinary", "#define constructor 1\nconstructor toString __proto__", "1 toString __proto__"],
  ["pasting comes before expansion", `${GLUE}#define A 1\n#define AB 2\nGLUE(A, B)`, "2"],
  ["pasting makes operators", `${GLUE}GLUE(<, <=)`, "<<="],
  ["pasting takes 2D as one token", `${GLUE}GLUE(sampler, 2D)`, "sampler2D"],
  ["pasting to nothing", `${GLUE}x GLUE(, y) GLUE(z, )`, "x y z"],
  ["pasting three parts", "#define G(a, b, c) a##b##c\n#define xyz 1\n#if G(x, y, z)\nyes\n#endif", "yes"],
])("%s", (_, source, expected) => {
  expect(expand(source)).toBe(expected);
});

test("# quotes an argument after expanding it, as glslang does", () => {
  expect(expand("#extension GL_EXT_debug_printf : enable\n#define N 1\n#define S(a) #a\nS(N +2)")).toBe('"1 +2"');
});

test.each([
  ["#define A 1\n#define A 2", "bad-macro@2"],
  ["#define A (a)\n#define A ( a)", "bad-macro@2"],
  ["#define F(a, a)", "bad-macro@1"],
  ["#define F(a,)", "bad-macro@1"],
  ["#define F(a) #b", "bad-macro@1"],
  ["#define F(a) a\nF(1, 2)", "bad-macro@2"],
  ["#define F(a) a\nF(1\n", "unterminated@2"],
  ["#define A ## b\nA", "bad-macro@2"],
  [`${GLUE}GLUE(+, !)`, "bad-macro@2"],
  ["#define GL_mine", "reserved-name@1"],
  ["#version 300 es\n#undef __LINE__", "reserved-name@2"],
])("%j is an error", (source, error) => {
  expect(read(source).errors).toEqual([error]);
});

test("the same definition may be repeated", () => {
  expect(expand("#define F(a) a + 1\n#define F(a)   a /**/ + 1 \nF(2)")).toBe("2 + 1");
});

test("a call over several lines gives tokens on its last line", () => {
  expect(read("#define F(a) a\nF(\nx\n)").places()[0].line).toBe(4);
});

describe("what glslang does otherwise than C, and C's rules put right", () => {
  test.each([
    ["#define F(a, ...) a(__VA_ARGS__)\nF(f, 1, 2) F(g)", "f ( 1 , 2 ) g ( )"],
    ["#define F(a) [a]\nF()", "[ ]"],
    [`${GLUE}GLUE(1, 2) GLUE(3, u)`, "12 3u"],
    ["#define D defined(D)\n#if D\nyes\n#endif", "yes"],
  ])("%j", (source, expected) => {
    expect(read(source).errors).not.toEqual([]);
    expect(expand(source, { followsC: true })).toBe(expected);
  });

  test("a definition with no space after the name is dropped", () => {
    expect(read("#define A-1\nA")).toMatchObject({ text: "A", warnings: ["bad-macro@1"] });
    expect(expand("#define A-1\nA", { followsC: true })).toBe("- 1");
  });

  test("the words of a forwarded argument are all pasted", () => {
    const source = `${GLUE}#define OUTER(a, b) GLUE(a, b)\nOUTER(x, y z) GLUE(x, y z)`;
    expect(expand(source)).toBe("xyz xy z");
    expect(expand(source, { followsC: true })).toBe("xy z xy z");
  });
});

test("a long chain of macros needs no stack", () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => `#define M${i + 1} M${i}\n`).join("");
  expect(expand(`${chain}M20000`)).toBe("M0");
});

test("expansion is bounded", () => {
  expect(read(`#define F(a) a\n${"F(".repeat(1100)}1${")".repeat(1100)}`).errors).toEqual(["limit@2"]);
  const doubling = Array.from({ length: 40 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join("");
  expect(read(`#define M0\n${doubling}M40`).errors).toEqual(["limit@42"]);
});
