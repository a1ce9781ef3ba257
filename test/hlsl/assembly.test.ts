// What Slang's headers lean on to reach the target: inline assembly, intrinsic operations and switches.

import { expect, test } from "vitest";
import { testOnDevice } from "../run/harness.ts";
import { testWithValidator } from "../support.ts";
import { assemblyOf, errorsOf, outputOf } from "./support.ts";

const slang = { language: "slang" } as const;
const valuesOf = (body, declarations = "") => outputOf(body, declarations, [], slang);
const compute = (body, declarations = "") =>
  `${declarations}\n[shader("compute")] [numthreads(1, 1, 1)] void main() { ${body} }`;

testOnDevice("assembly takes values, types and its own results, in both spellings", () => {
  const body = `int five = n[5];
    put(1 + spirv_asm { %twice : $$int = OpIMul $five $(2); result : $$int = OpIAdd %twice %twice });
    put(spirv_asm { OpISub $$int result $n[9] $(five - 1); });
    put(spirv_asm { OpCompositeExtract $$float result $(float3(x[1], x[2], x[3])) 2 });`;
  expect(valuesOf(body)).toEqual([21, 5, 3]);
});

testOnDevice("assembly writes through places, and calls extended instructions by name", () => {
  const declarations = `float split(float value, out float whole) { return spirv_asm { result : $$float = OpExtInst glsl450 Modf $value &whole }; }
    groupshared uint total;
    uint add(inout uint to, uint amount) { return spirv_asm { result : $$uint = OpAtomicIAdd &to Workgroup None $amount }; }`;
  const body = `float whole; put(split(x[11] / 4, whole)); put(whole);
    total = 3; put(add(total, 4)); put(total);
    spirv_asm { OpMemoryBarrier Device AcquireRelease|UniformMemory };
    put(spirv_asm { %std = OpExtInstImport "GLSL.std.450"; result : $$float = OpExtInst %std FMax $x[2] $x[6] });`;
  expect(valuesOf(body, declarations)).toEqual([0.75, 2, 3, 7, 6]);
});

testOnDevice("assembly declares types, constants and variables, and is copied with a generic", () => {
  const declarations = `uint carry(uint a, uint b) {
      return spirv_asm { %pair = OpTypeStruct $$uint $$uint; %both : %pair = OpIAddCarry $a $b; result : $$uint = OpCompositeExtract %both 1 };
    }
    T pick<T, let N : int, let I : int>(vector<T, N> from) { return spirv_asm { result : $$T = OpCompositeExtract $from !I }; }`;
  const body = `put(carry(0xffffffff, n[1])); put(carry(1, n[1])); put(pick<int, 3, 1>(int3(n[4], n[5], n[6]))); put(pick<float, 2, 0>(x[7]));
    put(spirv_asm { %p = OpTypePointer Function $$float; %v : %p = OpVariable Function; %c : $$float = OpConstant 2.5; OpStore %v %c; result : $$float = OpLoad %v });
    put((spirv_asm { result : $$uint3 = OpLoad builtin(NumWorkgroups : uint3) }).y);`;
  expect(valuesOf(body, declarations)).toEqual([1, 0, 5, 7, 2.5, 1]);
});

testWithValidator("what belongs to the module goes there, once, and only if it is reached", () => {
  const declarations = `RWStructuredBuffer<float> data;
    uint2 now() { return spirv_asm { OpCapability ShaderClockKHR; OpExtension "SPV_KHR_shader_clock"; result : $$uint2 = OpReadClockKHR Device }; }
    float exact(float a) { return spirv_asm { OpDecorate result NoContraction; result : $$float = OpFMul $a $a }; }
    void early() { spirv_asm { OpExecutionMode __entryPoint EarlyFragmentTests }; }
    void unreached() { spirv_asm { OpCapability Int64Atomics }; }
    [shader("fragment")] float4 main() : SV_Target {
      early(); early();
      if (data[1] > 0) spirv_asm { OpKill };
      return now().x + now().y + exact(data[0]);
    }`;
  const text = assemblyOf(declarations, slang);
  for (const part of [/ShaderClockKHR/g, /SPV_KHR_shader_clock/g, /NoContraction/g, /EarlyFragmentTests/g, /OpKill/g])
    expect(text.match(part)).toHaveLength(1);
  expect(text).not.toContain("Int64Atomics");
});

test.each([
  ["OpNoSuchThing", "bad-argument"],
  ["OpCapability NoSuchThing", "bad-argument"],
  ["OpMemoryBarrier Device", "bad-argument"],
  ["OpNop 1", "bad-argument"],
  ["result : $$int = OpIAdd %a %a", "bad-argument"],
  ["%a : $$int = OpUndef; %a : $$int = OpUndef", "bad-argument"],
  ["OpDecorate %a NoContraction", "undeclared"],
  ["OpStore &missing $(1)", "undeclared"],
  ["%next = OpLabel", "unsupported"],
  ["result : $$uint = OpLoad builtin(Nothing : uint)", "bad-argument"],
  ["OpStore $(1) $(1)", "invalid-spirv"],
])("a mistake in assembly is one error: %s", (text, code) => {
  expect(errorsOf(compute(`spirv_asm { ${text} };`), slang)).toEqual([`${code}@2`]);
});

testOnDevice("a declaration may be one of the compiler's operations", () => {
  const declarations = `__intrinsic_op(cmpLT) vector<bool, N> below<T, let N : int>(vector<T, N> a, vector<T, N> b);
    __intrinsic_op(sub) int minus(int a, int b);
    __intrinsic_op(neg) float negated(float a);
    __intrinsic_op(bitCast) uint bits(float a);
    __intrinsic_op(somethingElse) int unknown(int a);
    int unreached() { return unknown(1); }`;
  expect(
    valuesOf(
      "put2(below(int2(n[1], n[7]), int2(4))); put(minus(n[2], 5)); put(negated(x[3])); put(bits(x[1]) >> 23);",
      declarations,
    ),
  ).toEqual([1, 0, -3, -3, 127]);
  expect(errorsOf(compute("unknown(1);", "__intrinsic_op(somethingElse) int unknown(int a);"), slang)).toEqual([
    "unsupported@2",
  ]);
});
