// What each pass takes away, and what it must leave. test/run checks that the values stay the same.

import { describe, expect, test } from "vitest";
import { compile, disassemble, optimize } from "../../src/api/index.ts";
import { readModule } from "../../src/middle/ir/read.ts";
import { writeModule } from "../../src/middle/ir/write.ts";
import { testWithValidator, validationError } from "../support.ts";

function spirvOf(body, declarations, goal) {
  const source = `#version 450
    #extension GL_EXT_control_flow_attributes : enable
    layout(binding = 0) uniform U { int k; float x, y; vec4 v; vec4 table[8]; };
    layout(binding = 1) buffer B { float r; int n; };
    layout(binding = 2) uniform sampler2D s;
    layout(location = 0) out float o;
    ${declarations} void main() { ${body} }`;
  const { spirv, diagnostics } = compile(source, { stage: "fragment", optimize: goal });
  if (spirv === undefined) throw new Error(diagnostics[0].message);
  return spirv;
}

/** How often each of the keys of `wanted` is in the code. A key is an opcode, and perhaps what follows it. */
function countsIn(spirv, wanted) {
  const text = disassemble(spirv);
  const code = text.slice(text.indexOf("= OpFunction "));
  return Object.fromEntries(Object.keys(wanted).map((key) => [key, code.split(new RegExp(`Op${key}\\b`)).length - 1]));
}

const LONG = "float f(float a) { return sin(a) * cos(a) + tan(a) * exp(a) - sqrt(a) * log(a) + a * a * a * y; }";

/** By pass: what it does, the body of `main`, the counts of instructions after it, declarations, and the goal. */
const CASES = {
  inline: [
    ["takes a call's place", "o = f(x) + f(y);", { FunctionCall: 0, Function: 1 }, LONG],
    ["keeps a long function for size", "o = f(x) + f(y) + f(r);", { FunctionCall: 3 }, LONG, "size"],
    [
      "passes by value what a callee that stays never assigns",
      "o = g(x, y) + g(y, r);",
      { "FunctionParameter %float": 1, "FunctionParameter %_ptr_Function_float": 1 },
      `${LONG} float g(float a, float b) { modf(a, b); return f(a) * b; }`,
      "size",
    ],
    ["inlines a single call for size", "o = f(x);", { FunctionCall: 0 }, LONG, "size"],
    [
      "copies out parameters",
      "float a; f(a); o = a;",
      { Variable: 0, "Store %o %float_3": 1 },
      "void f(out float a) { a = 3.0; }",
    ],
    ["keeps a discard", "f(); o = x;", { Kill: 1 }, "void f() { if (x > y) discard; }"],
    [
      "drops what follows a callee that cannot return",
      "float a = x; if (k > 0) { f(true); r = y; a = y; } o = a;",
      { Kill: 1, Store: 1, Phi: 0 },
      "void f(bool ends) { if (ends) discard; }",
    ],
    [
      "keeps a call that may not return in a continue construct",
      "for (int i = 0; i < k; f(), i++) r *= y; f();",
      { FunctionCall: 1, Kill: 2 },
      "void f() { if (r > y) discard; }",
    ],
    [
      "moves branching code out of a loop's header",
      "float a = x; do { a = f(a); } while (f(a) < y); o = a;",
      { FunctionCall: 0, LoopMerge: 1, Variable: 0 },
      "float f(float a) { if (a > 0.0) a = sqrt(a); return a; }",
    ],
    [
      "gives each copy its own values",
      "o = f(1) + f(2) + f(k);",
      { Switch: 1, "FAdd %float %float_6": 1 },
      "float f(int i) { float a = 0.0; switch (i) { case 1: a = 2.0; break; case 2: a = 4.0; } return a; }",
    ],
  ],
  "merge returns": [
    [
      "lets early returns be inlined",
      "o = f();",
      { FunctionCall: 0, ReturnValue: 0 },
      "float f() { for (int i = 0; i < k; i++) if (table[i].x > x) return y; return x; }",
    ],
  ],
  "localize privates": [
    ["makes a global a value", "g = x; o = g * g;", { Store: 1, "Load %float %g": 0 }, "float g;"],
    [
      "follows it into callees",
      "f(); f(); o = g;",
      { "Store %o %float_4": 1 },
      "float g = 1.0; void f() { g *= 2.0; }",
    ],
    [
      "leaves one that a function that stays uses",
      "g = x; o = h(x) + h(y);",
      { "Store %g": 1, "Load %float %g": 1 },
      `float g; ${LONG} float h(float a) { return f(a) * g; }`,
      "size",
    ],
  ],
  "split aggregates": [
    ["splits a struct", "S t; t.a = x; t.b = y; o = t.b;", { Variable: 0, Load: 1 }, "struct S { float a, b; };"],
    ["splits an array", "float a[3]; a[0] = x; a[2] = y; o = a[0] + a[2];", { Variable: 0 }],
    [
      "leaves only the member that has a run-time index",
      "S t; t.a = x; t.b[k] = y; o = t.a + t.b[n];",
      { "Variable %_ptr_Function__arr_float\\w+": 1, Variable: 1 },
      "struct S { float a, b[4]; };",
    ],
    [
      "sees what a callee does with a parameter",
      "S t; f(t); o = t.b;",
      { Variable: 0, CompositeConstruct: 0, "Store %o %float_2": 1 },
      "struct S { float a, b; }; void f(out S p) { p.a = x; p.b = 2.0; }",
    ],
    [
      "splits an array once its index is known",
      "float a[2]; a[0] = x; a[1] = y; o = f(a, 1);",
      { Variable: 0, Load: 1 },
      "float f(float a[2], int i) { return a[i]; }",
    ],
    ["leaves an array with a run-time index", "float a[2]; a[0] = x; a[1] = y; o = a[k];", { Variable: 1 }],
  ],
  "promote variables": [
    ["joins values after a branch", "float a = x; if (k > 0) { a = y; r = a; } o = a;", { Variable: 0, Phi: 1 }],
    ["carries values round a loop", "float a = x; for (int i = 0; i < k; i++) a *= y; o = a;", { Variable: 0, Phi: 2 }],
    [
      "carries a value round each of nested do loops",
      "float a = x; do { do { do { a *= y; } while (n > 0); } while (n > 1); } while (n > 2); o = a;",
      { Variable: 0, Phi: 3 },
    ],
    [
      "sees a store further on in a loop",
      "float a = 2.0; for (int i = 0; i < k; i++) { r += a; a = 3.0; }",
      { "Phi %float %float_2 %\\d+ %float_3": 1 },
    ],
    [
      "sees past a store in the other arm",
      "float a = 2.0; if (k > 0) a = r; else o = a * a;",
      { "Store %o %float_4": 1 },
    ],
    ["follows components", "vec4 a = v; a.y = 2.0; o = a.y;", { "Store %o %float_2": 1, Load: 0 }],
  ],
  propagate: [
    ["folds arithmetic", "int a = 6, b = 7; n = a * b;", { IMul: 0, "Store %\\w+ %int_42": 1 }],
    ["takes a known branch", "int a = 1; if (a > 0) o = x; else o = y;", { BranchConditional: 0, Load: 1 }],
    ["takes a known case", "int a = 2; switch (a) { case 1: o = x; break; case 2: o = 5.0; }", { Load: 0, Store: 1 }],
    [
      "takes a branch on a value from before a loop",
      "bool a = false; for (int i = 0; i < k; i++) if (a) r = x; else r *= y;",
      { SelectionMerge: 0, Store: 1 },
    ],
    ["drops identities", "int one = 1, zero = 0; n = k * one + zero;", { IMul: 0, IAdd: 0 }],
    ["keeps what a NaN would show", "float zero = 0.0; o = x * zero + (y - y);", { FMul: 1, FSub: 1 }],
    ["keeps what the sign of a zero would show", "float zero = 0.0; o = x + zero;", { FAdd: 1 }],
    [
      "leaves specialization open",
      "if (C > 0) r = x;",
      { BranchConditional: 1 },
      "layout(constant_id = 0) const int C = 1;",
    ],
  ],
  "forward copies": [
    ["reads a uniform in place", "vec4 a = v; o = a[k];", { Variable: 0 }],
    ["reads an input array in place", "vec4 a[3] = w; o = a[k].x;", { Variable: 0 }, "in vec4 w[3];"],
    [
      "keeps a copy of what may change",
      "float a[4] = w; w[1] = x; o = a[k];",
      { Variable: 1 },
      "layout(binding = 3) buffer W { float w[4]; };",
    ],
  ],
  "common subexpressions": [
    ["reuses a result", "o = (x * y) + (x * y);", { FMul: 1, Load: 2 }],
    [
      "reads volatile memory each time",
      "o = w + w;",
      { Load: 2 },
      "layout(binding = 3) volatile buffer W { float w; };",
    ],
    [
      "reuses a result from before a loop",
      "float a = x; o = a * a; for (int i = 0; i < k; i++) r += a * a;",
      { FMul: 1 },
    ],
    [
      "reuses what comes of equal choices",
      "float a = x, b = x, c = y; bool p = k > 0; if (p) a = c; if (p) b = c; o = sin(a) + sin(b);",
      { Select: 1, ExtInst: 1 },
    ],
    ["reads a buffer again after an atomic", "int a = n; atomicAdd(n, 1); o = a + n;", { Load: 2 }],
    ["does not reuse across sibling branches", "if (k > 0) r = x * y; else o = x * y;", { FMul: 2 }],
  ],
  "dead code": [
    ["drops an unused value", "float a = texture(s, v.xy).x; o = x;", { ImageSampleImplicitLod: 0 }],
    ["drops a loop without effect", "float a = 0.0; for (int i = 0; i < k; i++) a += x; o = y;", { LoopMerge: 0 }],
    ["keeps an atomic whose result is unused", "atomicAdd(n, 1);", { AtomicIAdd: 1 }],
  ],
  "dissolve constructs and merge blocks": [
    ["makes one block of a loop that never repeats", "do { o = x; } while (false); r = y;", { Label: 1 }],
  ],
  "select values": [
    [
      "chooses without a branch",
      "float a = x, b = y, c; if (k > 0) c = a; else c = b; o = c;",
      { Select: 1, Label: 1 },
    ],
    [
      "leaves a texture read in its branch",
      "float a = 0.0; if (k > 0) a = texture(s, v.xy).x; o = a;",
      { Select: 0, Phi: 1 },
    ],
  ],
  unroll: [
    [
      "unrolls a marked loop",
      "float a = x; [[unroll]] for (int i = 0; i < 3; i++) a *= y; o = a;",
      { LoopMerge: 0, FMul: 3 },
    ],
    ["counts down in steps", "float a = x; [[unroll]] for (int i = 9; i >= 0; i -= 3) a *= y; o = a;", { FMul: 4 }],
    [
      "leaves a loop that continues from a switch",
      "[[unroll]] for (int i = 0; i < 3; i++) { if (x > y) continue; switch (k) { case 0: if (n > 0) continue; } r *= y; }",
      { LoopMerge: 1, FMul: 1 },
    ],
    [
      "leaves a loop that would make the module much larger, with its hint",
      "[[unroll]] for (int i = 0; i < 256; i++) { if (i >= k) return; r = r * y + table[i & 7].x; }",
      { "LoopMerge %\\d+ %\\d+ Unroll": 1, FMul: 1 },
    ],
    ["leaves an unmarked loop", "float a = x; for (int i = 0; i < 3; i++) a *= y; o = a;", { LoopMerge: 1 }],
    ["leaves an unknown count", "float a = x; [[unroll]] for (int i = 0; i < k; i++) a *= y; o = a;", { LoopMerge: 1 }],
    [
      "leaves it for size",
      "float a = x; [[unroll]] for (int i = 0; i < 3; i++) a *= y; o = a;",
      { LoopMerge: 1 },
      "",
      "size",
    ],
  ],
};

describe.each(Object.entries(CASES))("%s", (_, cases) => {
  for (const [name, body, wanted, declarations = "", goal = "performance"] of cases) {
    test(name, () => expect(countsIn(spirvOf(body, declarations, goal), wanted)).toEqual(wanted));
    testWithValidator(`${name}, validly`, () => expect(validationError(spirvOf(body, declarations, goal))).toBe(""));
  }
});

describe("what would grow as its square stays in memory", () => {
  const each = (line) => Array.from({ length: 1000 }, (_, i) => line(i)).join("\n");

  test("variables that would each need a phi of every case", () => {
    const cases = each((i) => `case ${i}: f${i} = x; break;`);
    const body = `${each((i) => `float f${i} = y;`)} switch (k) { ${cases} } ${each((i) => `r += f${i};`)}`;
    const { Variable, Phi } = countsIn(spirvOf(body, "", "performance"), { Variable: 0, Phi: 0 });
    expect(Variable).toBeGreaterThan(0);
    expect(Variable + Phi).toBe(1000);
  }, 60_000);

  test("a long struct that is often copied", () => {
    const body = `S a, b; ${each((i) => `a.m${i} = r; b = a; r = b.m${i};`)}`;
    const spirv = spirvOf(body, `struct S { ${each((i) => `float m${i};`)} };`, "performance");
    expect(countsIn(spirv, { Variable: 2 })).toEqual({ Variable: 2 });
  }, 60_000);
});

test("unused functions and types go, and the ids are dense", () => {
  const spirv = spirvOf("dmat3 unused = dmat3(x); o = x;", LONG, "performance");
  const text = disassemble(spirv);
  expect(text).not.toMatch(/OpTypeMatrix|OpName %f/);
  expect(spirv[3]).toBe(text.match(/^ *%\S+ = /gm).length + 1);
});

test("a cycle that is no declared loop, as in a kernel, still carries its values round", () => {
  const module = readModule(spirvOf("float a = 2.0; for (int i = 0; i < k; i++) { r += a; a = 3.0; }", "", "none"));
  for (const block of module.functions[0].blocks) block.merge = block.continuing = undefined;
  const wanted = { LoopMerge: 0, Variable: 0, Phi: 2, "Phi %float %float_2 %\\d+ %float_3": 1 };
  expect(countsIn(optimize(writeModule(module).words), wanted)).toEqual(wanted);
});

test("precise survives inlining", () => {
  const spirv = spirvOf("o = f(x);", "float f(float a) { precise float b = a * y + a; return b; }", "performance");
  expect(disassemble(spirv).match(/NoContraction/g)).toHaveLength(2);
});

test("names stay unless they are stripped", () => {
  const plain = spirvOf("o = x;", "", "none");
  expect(disassemble(optimize(plain))).toContain('OpName %o "o"');
  expect(disassemble(optimize(plain, { stripDebug: true }))).not.toMatch(/OpName|OpMemberName|OpSource/);
});

testWithValidator("an index that turns out negative leaves the module valid", () => {
  const spirv = spirvOf("int i = -1; if (k > 0) o = table[i][i - 1];", "", "performance");
  expect(validationError(spirv)).toBe("");
});

testWithValidator("the members of a heap keep the offsets that ids give them", () => {
  const source = `#version 460
    #extension GL_EXT_descriptor_heap : require
    #extension GL_EXT_structured_descriptor_heap : require
    layout(buffer_type) buffer Cell { uint n; };
    layout(heap_offset = 64) resourceheap Heap { Cell cells[]; } heap;
    void main() { heap.cells[2].n = 1; }`;
  const { spirv } = compile(source, { stage: "compute", target: "vulkan1.3", optimize: true });
  expect(validationError(spirv, "vulkan1.3")).toBe("");
  expect(disassemble(spirv)).toContain("OffsetIdEXT");
});
