import { expect, test } from "vitest";
import { spirvOf, testWithValidator, validationError } from "../support.ts";
import { codeOf, fragment, linesOf, operandsOf, SPIRV_1_6 } from "./assembly.ts";

test("a loop has a header, a test, a body, a continuation and a merge, in that order", () => {
  expect(codeOf(fragment("for (; k > 0; o++) o = v;")).split(" Label ")).toEqual([
    "Branch",
    "LoopMerge Branch",
    "Load SGreaterThan BranchConditional",
    "Load Store Branch",
    "Load CompositeConstruct FAdd Store Branch",
    "Return",
  ]);
});

test("the default of a switch comes first, and a case falls through", () => {
  const source = fragment("switch (k) { case 1: case -2: o = v; case 3: break; default: discard; }");
  expect(operandsOf("Switch", source)).toEqual(["%_ %_ 1 %_ -2 %_ 3 %_"]);
  expect(codeOf(source).split(" Label ")).toEqual([
    "Load SelectionMerge Switch",
    "Kill",
    "Load Store Branch",
    "Branch",
    "Return",
  ]);
});

test("a merge or continuation that nothing reaches is emptied", () => {
  expect(codeOf(fragment("for (;; o++) return; o = v;")).split(" Label ")).toEqual([
    "Branch",
    "LoopMerge Branch",
    "Return",
    "Branch",
    "Unreachable",
  ]);
});

test("dead code leaves no instruction or decoration, but uses up ids", () => {
  const live = "mediump float m; void main() { m = 1.0; return; }";
  const dead = "mediump float m; void main() { m = 1.0; return; m = m * m; }";
  expect(linesOf(dead)).toEqual(linesOf(live));
  expect(spirvOf(dead)[3]).toBe(spirvOf(live)[3] + 3);
});

test("a function that may run off its end returns an undefined value", () => {
  expect(operandsOf("Undef", fragment("f();", "int f() { if (gl_FrontFacing) return 1; }"))).toEqual(["%int"]);
});

test("the initializers of globals open the entry point", () => {
  expect(operandsOf("Store", "float a = 1.0; void main() { a = 3.0; } float b = 2.0;")).toEqual([
    "%a %float_1",
    "%b %float_2",
    "%a %float_3",
  ]);
});

test("in SPIR-V 1.6, discard makes a helper invocation", () => {
  expect(codeOf(fragment("discard;"), "frag", SPIRV_1_6)).toBe("DemoteToHelperInvocation Return");
});

test("attributes become hints", () => {
  const extension = "#extension GL_EXT_control_flow_attributes : require";
  const source = fragment(
    "[[dont_unroll, dependency_length(3)]] while (k > 0) [[flatten]] if (k > 1) break;",
    extension,
  );
  expect(operandsOf("LoopMerge", source)).toEqual(["%_ %_ DontUnroll"]);
  expect(operandsOf("LoopMerge", source, "frag", SPIRV_1_6)).toEqual(["%_ %_ DontUnroll|DependencyLength 3"]);
  expect(operandsOf("SelectionMerge", source)).toEqual(["%_ Flatten"]);
});

test("control flow may nest as deep as SPIR-V allows, and no deeper", () => {
  const chain = (length: number) => fragment(`${"if (k > 0) o = v; else ".repeat(length)};`);
  expect(operandsOf("SelectionMerge", chain(1023))).toHaveLength(1023);
  expect(() => spirvOf(chain(1024))).toThrow("limit");
});

test("branches may follow one another without end", () => {
  expect(operandsOf("SelectionMerge", fragment("if (k > 0) o = v;".repeat(12_000)))).toHaveLength(12_000);
});

testWithValidator("jumps out of nested constructs are valid", () => {
  const body = `
    do {
      switch (k) { case 0: continue; case 1: if (v.x > 0.0) break; else return; default: discard; }
      while (o.x < 1.0 && sin(o.y) > 0.0) { o++; if (o.z > 2.0) break; }
    } while (o.w > 0.0 ? o.x > 0.0 : false);`;
  expect(validationError(spirvOf(fragment(body)))).toBe("");
});
