import { describe, expect, test } from "vitest";
import { spirvOf, testWithValidator, validationError } from "../support.ts";
import { codeOf, fragment, linesOf, operandsOf, SPIRV_1_5 } from "./assembly.ts";

const code = (body: string, globals?: string) => codeOf(fragment(body, globals)).replace(/ Return$/, "");

describe("access", () => {
  test.each([
    ["a path is one chain", "o.x = a[k].m[1].y;", "Load AccessChain Load AccessChain Store"],
    ["a whole swizzle in order is nothing", "o.xyzw = v.wzyx.wzyx;", "Load Store"],
    ["a reordering store is a shuffle", "o.wzyx = v;", "Load Load VectorShuffle Store"],
    [
      "a partial store goes by component",
      "o.zx = vec2(1);",
      "AccessChain CompositeExtract Store AccessChain CompositeExtract Store",
    ],
    ["an index into a swizzle is looked up", "o.zx[k] = 1.0;", "Load VectorExtractDynamic AccessChain Store"],
    ["++ shares one chain", "o.x++;", "AccessChain Load FAdd Store"],
    ["+= does not", "o.x += 1.0;", "AccessChain Load FAdd AccessChain Store"],
  ])("%s", (_, body, expected) => {
    expect(code(body, "struct S { mat2 m; } a[2];")).toBe(expected);
  });

  test("a constant table is copied to be indexed, and from SPIR-V 1.4 initializes the copy", () => {
    const source = fragment("o = t[k];", "const vec4 t[] = { vec4(1), vec4(2) };");
    expect(codeOf(source)).toBe("Load Store AccessChain Load Store Return");
    expect(codeOf(source, "frag", SPIRV_1_5)).toBe("Load AccessChain Load Store Return");
  });
});

describe("layouts", () => {
  const STRUCTS = "struct S { float x; }; uniform U { S u; bool flag; }; buffer B { S b; bool done; };";

  test("a struct is copied by member, and from SPIR-V 1.4 logically", () => {
    const source = fragment("b = u;", STRUCTS);
    expect(codeOf(source)).toBe("AccessChain Load AccessChain CompositeExtract AccessChain Store Return");
    expect(codeOf(source, "frag", SPIRV_1_5)).toBe("AccessChain Load AccessChain CopyLogical Store Return");
  });

  test("a bool is converted on its way out of a buffer and in", () => {
    expect(code("done = flag;", STRUCTS)).toBe("AccessChain Load INotEqual Select AccessChain Store");
  });

  testWithValidator("bools within structs and arrays are copied and compared validly", () => {
    const globals = "struct S { bool b; bvec2 c; }; uniform U { S u; bool a[2]; }; buffer B { S b; };";
    const source = fragment("b = u; S l = u; bool m[2] = a; if (l == b) b = l;", globals);
    expect(validationError(spirvOf(source))).toBe("");
    expect(validationError(spirvOf(source, "frag", SPIRV_1_5), "vulkan1.2")).toBe("");
  });

  testWithValidator("a temporary does not take the matrix order of the buffer that it is copied from", () => {
    const source = fragment("S s = k > 0 ? a[0] : a[1];", "struct S { mat2 m; }; buffer B { S a[2]; };");
    expect(validationError(spirvOf(source, "frag", SPIRV_1_5), "vulkan1.2")).toBe("");
  });

  test("an array of specialized length is never copied by its default length", () => {
    const globals = "layout(constant_id = 0) const int n = 2; uniform U { float a[n]; }; void f(float p[n]) {}";
    expect(() => spirvOf(fragment("f(a);", globals))).toThrow("unsupported");
  });
});

describe("operators", () => {
  test.each([
    ["o = 2.0 * v;", "Load VectorTimesScalar Store"],
    ["o = v + 2.0;", "Load CompositeConstruct FAdd Store"],
    ["i = k % 3 >> 1;", "Load SMod ShiftRightArithmetic Store"],
    ["u = u / 3u >> 1;", "Load UDiv ShiftRightLogical Store"],
    ["m = m / 2.0;", "Load FDiv MatrixTimesScalar Store"],
    ["m = -m;", "Load CompositeExtract FNegate CompositeExtract FNegate CompositeConstruct Store"],
    ["b = v != o;", "Load Load FUnordNotEqual Any Store"],
    ["b = bool(k);", "Load INotEqual Store"],
    ["u = uint(b);", "Load Select Store"],
    ["u = uint(k);", "Load Bitcast Store"],
    ["m = mat2(m[0].x);", "AccessChain Load CompositeConstruct CompositeConstruct CompositeConstruct Store"],
    ["ivec4(i, i, 1, i);", "Load Load CompositeConstruct"],
    ["o = b ? v : o;", "Load Load Load CompositeConstruct Select Store"],
    ["b = b && i < 2;", "Load Load SLessThan LogicalAnd Store"],
    [
      "b = b || i++ < 2;",
      "Load LogicalNot SelectionMerge BranchConditional Label Load IAdd Store SLessThan Branch Label Phi Store",
    ],
  ])("%s", (body, expected) => {
    expect(code(body, "int i; uint u; bool b; mat2 m;")).toBe(expected);
  });

  test("a chain may have any length", () => {
    expect(operandsOf("FAdd", fragment(`o = v${" + v".repeat(20_000)};`))).toHaveLength(20_000);
  });

  test("mediump results are relaxed, and precise ones not contracted", () => {
    const lines = linesOf("in mediump float m; precise out float p; void main() { p = m * m; }");
    expect(lines.filter((line) => line === "OpDecorate %_ RelaxedPrecision")).toHaveLength(3);
    expect(lines.filter((line) => line === "OpDecorate %_ NoContraction")).toHaveLength(1);
  });
});

describe("calls", () => {
  test("arguments go through copies, except constant ones", () => {
    const source = fragment("f(1.0, 2.0, o);", "void f(float a, const float b, out vec4 c) {}");
    expect(codeOf(source)).toBe("Store FunctionCall Load Store Return");
    expect(operandsOf("FunctionCall", source)).toEqual(["%void %f_f1_f1_vf4_ %param %float_2 %param_0"]);
  });

  const CALLEES = "ivec2 i; void f(int a, int b) {} int bump() { return i.x++; }";

  test.each([
    ["f(i.x, i.x++);", "AccessChain Load AccessChain Load IAdd Store Store Store FunctionCall"],
    ["f(i.x, bump());", "AccessChain Load FunctionCall Store Store FunctionCall"],
  ])("an argument is read before a later one overwrites it: %s", (body, expected) => {
    expect(code(body, CALLEES)).toBe(expected);
  });

  test("otherwise it is read last, as in glslang", () => {
    expect(code("f(i.y, bump());", CALLEES)).toBe("FunctionCall AccessChain Load Store Store FunctionCall");
  });
});
