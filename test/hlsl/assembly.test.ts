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
  ["OpCapability 99999", "bad-argument"],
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

test("assembly has no derivative", () => {
  const declarations = "[Differentiable] float f(float a) { return spirv_asm { result : $$float = OpFMul $a $a }; }";
  expect(errorsOf(compute("fwd_diff(f)(diffPair(1.0, 1.0));", declarations), slang)).toEqual(["not-differentiable@1"]);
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

testWithValidator("a stage switch keeps the case of each entry point's stage", () => {
  const source = `RWStructuredBuffer<float> data;
    [require(spirv, compute_fragment)] [require(hlsl, sm_6_0)]
    float slope(float v) { __stage_switch { case vertex: case pixel: return ddx(v); case compute: v += 7; break; default: return 3; } return v; }
    [shader("compute")] [numthreads(1, 1, 1)] void work() { data[0] = slope(data[0]); }
    [shader("fragment")] float4 shade() : SV_Target { return slope(data[0]); }`;
  const text = assemblyOf(source, slang);
  expect([/OpDPdx/g, /OpFAdd/g].map((pattern) => text.match(pattern).length)).toEqual([1, 1]);
});

test("what is written for other targets is an error only where it is reached", () => {
  const declarations = `int native() { __requirePrelude("#include <math.h>"); __intrinsic_asm "rand()"; }
    int either() { __requireCapability(spirv_1_0); __target_switch { case cuda: __intrinsic_asm "1"; case spirv: return 2; } }`;
  expect(errorsOf(compute("either();", declarations), slang)).toEqual([]);
  expect(errorsOf(compute("native();", declarations), slang)).toEqual(["unsupported@1"]);
});

testOnDevice("with GLSL's names come its products, its equality and its diagonal matrices", () => {
  const body = `mat2x3 m = mat2x3(x[1], 2, 3, 4, 5, 6); put3(m * vec2(1, 10)); put2(vec3(1, 0, 1) * m);
    mat2 a = mat2(x[2]); a *= mat2(1, 2, 3, 4); put2(a[0]); put2((mat2(0, 1, 1, 0) * a)[1]); put2(abs(inverse(mat2(x[4]))[1]));
    put(ivec2(n[1], 2) == ivec2(1, 3)); put(ivec2(n[1], 2) != ivec2(1, 3)); put2(outerProduct(vec2(x[1], 2), vec2(3, 4))[1]);`;
  expect(valuesOf(body, "import glsl;")).toEqual([41, 52, 63, 4, 10, 2, 4, 8, 6, 0, 0.25, 0, 1, 4, 8]);
});

testOnDevice("GLSL's functions and inputs are there after '#version'", () => {
  const body = `put(mod(-x[1], 3.0)); put2(mod(vec2(-x[1], 4), 3.0)); put(atan(x[0], 1.0)); put2(not(lessThan(vec2(x[1], 5), vec2(2))));
    put(findMSB(n[0])); put2(bitCount(uvec2(n[7], 8))); total = 1; put(atomicAdd(total, 2u)); put(total); put(gl_NumWorkGroups.x + gl_LocalInvocationIndex);`;
  expect(valuesOf(body, "#version 450\ngroupshared uint total;")).toEqual([2, 2, 1, 0, 0, 1, -1, 3, 1, 1, 3, 1]);
});

testWithValidator("GLSL's lookups take Slang's combined samplers", () => {
  const source = `import glsl; uniform sampler2D map; uniform samplerCube sky; uniform image2D target;
    [shader("fragment")] vec4 main() : SV_Target {
      ivec2 at = ivec2(gl_FragCoord.xy) % textureSize(map, 0) % imageSize(target);
      imageStore(target, at, texelFetch(map, at, 0) + imageLoad(target, at));
      return texture(map, gl_FragCoord.xy) + textureLod(sky, gl_FragCoord.xyz, 1.0);
    }`;
  expect(assemblyOf(source, slang)).toMatch(
    /OpImageFetch.*OpImageWrite.*OpImageSampleImplicitLod.*OpImageSampleExplicitLod/s,
  );
});
