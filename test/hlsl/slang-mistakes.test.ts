// A mistake in Slang is one error, at the definition or at the call that has it.

import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { assemblyOf, errorsOf, includeFrom } from "./support.ts";

const MAIN = '[shader("compute")] [numthreads(1, 1, 1)] void main()';
const SHAPE = "interface IShape { float area(); }";

test.each([
  ["unmet-requirement@2", "it needs 'float area()'", `${SHAPE}\nstruct S : IShape {}`, ""],
  [
    "unmet-requirement@2",
    "it needs 'float area()'",
    `${SHAPE}\nstruct S : IShape { float area(int a) { return a; } }`,
    "",
  ],
  ["unmet-requirement@2", "it needs 'Item'", "interface I { associatedtype Item; }\nstruct S : I {}", ""],
  [
    "unmet-requirement@2",
    "'void f()'",
    "interface I { void f(); }\nstruct S : I { int a; [mutating] void f() { a++; } }",
    "",
  ],
  ["no-such-member@2", "'T' has no member 'size'", `${SHAPE}\nfloat f<T : IShape>(T t) { return t.size(); }`, ""],
  ["bad-operands@1", "'+' cannot be applied to 'T' and 'T'", "T f<T>(T a) { return a + a; }", "f(1); f(2.0);"],
  ["no-overload@2", "'int' does not implement 'IShape'", `${SHAPE} void f<T : IShape>(T t) {}`, "f(1);"],
  ["no-overload@2", "nothing shows what 'T' is", "void f<T>() {}", "f();"],
  ["unmet-constraint@2", "as 'Pair' requires", `${SHAPE} struct Pair<T : IShape> { T a; }`, "Pair<int> p;"],
  ["not-assignable@1", "'[mutating]'", "struct S { int a; void f() { a = 1; } }", ""],
  ["not-assignable@2", "it has no 'set'", "struct S { property int p { get { return 1; } } }", "S s; s.p = 2;"],
  ["not-accessible@2", "private to its type", "struct S { private int a; }", "S s; s.a = 1;"],
  ["bad-function@2", "must be called with 'try'", "void f() throws int { throw 1; }", "f();"],
  ["bad-statement@2", "nothing catches this 'int'", "", "throw 1;"],
  ["bad-statement@2", "cannot return", "", "defer { return; }"],
  ["bad-statement@2", "the label 'nowhere'", "", "for (;;) break nowhere;"],
  ["limit@1", "ever new instances", "struct W<T> { T t; } void f<T>(T t) { f(W<T>(t)); }", "f(1);"],
  ["bad-directive@1", "'#language' takes", "#language slang 1999", ""],
])("%s: %s", (error, message, declarations, body) => {
  const source = `${declarations}\n${MAIN} { ${body} }`;
  expect(errorsOf(source, { language: "slang" })).toEqual([error]);
  expect(
    compile(source, { language: "slang" }).diagnostics.find(({ severity }) => severity === "error").message,
  ).toContain(message);
});

test("an entry point that the file lacks is an error", () => {
  const { diagnostics } = compile("void other() {}", { language: "slang", stage: "compute", entry: "missing" });
  expect(diagnostics).toMatchObject([{ code: "unknown-entry-point", message: expect.stringContaining("'missing'") }]);
});

test("what a module does not make public, or does not export again, is not seen", () => {
  const include = includeFrom({
    "a.slang": "module a; import b; int hidden() { return 1; } public struct S { int inner; public int outer; }",
    "b.slang": "int deep() { return 2; }",
  });
  const errorsIn = (body) => errorsOf(`import a; ${MAIN} { ${body} }`, { language: "slang", include });
  expect(["hidden();", "deep();", "S s; s.outer = 1;"].map(errorsIn)).toEqual([["undeclared@1"], ["undeclared@1"], []]);
});

test("a generic entry point is compiled for the arguments that it is given", () => {
  const source = `${SHAPE} struct Unit : IShape { float area() { return 1.5; } } RWStructuredBuffer<float> results;
    [shader("compute")] [numthreads(N, 1, 1)] void fill<T : IShape, let N : int>() { results[0] = reinterpret<T>(0).area(); }`;
  const given = (specialize) => ({ language: "slang", hlsl: { specialize } }) as const;
  expect(assemblyOf(source, given({ T: "Unit", N: 8 }))).toMatch(/LocalSize 8 1 1.*%float_1_5/s);
  expect(errorsOf(source, given({}))).toEqual(["entry-point@2"]);
  expect(errorsOf(source, given({ T: "Unit", N: 8, M: 1 }))).toEqual(["undeclared@1"]);
  expect(errorsOf(source, given({ T: "int", N: 8 }))).toContain("unmet-constraint@2");
});
