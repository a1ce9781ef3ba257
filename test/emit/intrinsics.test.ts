import { describe, expect, test } from "vitest";
import { spirvOf, testWithValidator, validationError } from "../support.ts";
import { codeOf, fragment, linesOf, operandsOf, SPIRV_1_5 } from "./assembly.ts";

describe("arithmetic", () => {
  test("the instruction depends on the type, and scalars are widened", () => {
    const source = fragment("o = min(v, 1.0); o.x = max(k, 1) + clamp(uint(k), 1u, 2u);");
    expect(operandsOf("ExtInst", source)).toEqual([
      "%v4float %_ FMin %_ %_",
      "%int %_ SMax %_ %int_1",
      "%uint %_ UClamp %_ %uint_1 %uint_2",
    ]);
  });

  test.each([
    ["x = dot(x, x);", "Load Load FMul Store"],
    ["o = mod(v, x);", "Load Load CompositeConstruct FMod Store"],
    ["x = modf(x, x);", "Load ExtInst CompositeExtract Store CompositeExtract Store"],
    ["umulExtended(u, u, u, u);", "Load Load UMulExtended CompositeExtract Store CompositeExtract Store"],
    ["o = interpolateAtCentroid(v.wzyx);", "ExtInst VectorShuffle Store"],
  ])("%s", (body, expected) => {
    expect(codeOf(fragment(body, "float x; uint u;"))).toBe(`${expected} Return`);
  });

  test("mix by a bool selects its second argument", () => {
    expect(operandsOf("Select", fragment("o.x = mix(1.0, 2.0, k > 0);"))).toEqual(["%float %_ %float_2 %float_1"]);
  });

  test("a second result reaches a swizzle through a variable", () => {
    expect(operandsOf("Store", fragment("modf(v.xy, o.zx);"))[0]).toBe("%swizzleTemp %_");
  });
});

describe("textures", () => {
  const SAMPLERS = "uniform sampler2D t; uniform sampler2DShadow d; uniform isampler2DMS m;";
  const lookup = (call: string, stage = "frag") =>
    linesOf(`${SAMPLERS} vec4 p; void main() { ${call}; }`, stage).filter((line) => line.startsWith("OpImage"));

  test.each([
    ["texture(t, p.xy, 2.0)", ["OpImageSampleImplicitLod %v4float %_ %_ Bias %float_2"]],
    ["textureOffset(t, p.xy, ivec2(1), 2.0)", ["OpImageSampleImplicitLod %v4float %_ %_ Bias|ConstOffset %float_2 %_"]],
    ["textureProjLod(d, p, 1.0)", ["OpImageSampleProjDrefExplicitLod %float %_ %_ %_ Lod %float_1"]],
    ["textureGrad(t, p.xy, p.xy, p.zw)", ["OpImageSampleExplicitLod %v4float %_ %_ Grad %_ %_"]],
    ["textureGatherOffset(t, p.xy, ivec2(p))", ["OpImageGather %v4float %_ %_ %int_0 Offset %_"]],
    ["textureGather(d, p.xy, 3.0)", ["OpImageDrefGather %v4float %_ %_ %float_3"]],
    ["texelFetch(m, ivec2(p), 3)", ["OpImage %_ %_", "OpImageFetch %v4int %_ %_ Sample %int_3"]],
    ["textureSize(t, 1)", ["OpImage %_ %_", "OpImageQuerySizeLod %v2int %_ %int_1"]],
    ["textureQueryLod(t, p.xy)", ["OpImageQueryLod %v2float %_ %_"]],
  ])("%s", (call, expected) => {
    expect(lookup(call)).toEqual(expected);
  });

  test("a texture and a sampler are combined again in the block that uses them", () => {
    const source = fragment(
      "texture(sampler2D(t, s), k > 0 ? v.xy : v.zw);",
      "uniform texture2D t; uniform sampler s;",
    );
    expect(codeOf(source)).toMatch(/^Load Load SampledImage .* Label Load SampledImage ImageSampleImplicitLod Return$/);
  });

  test("a stage without derivatives samples the base level", () => {
    expect(lookup("texture(t, p.xy)", "vert")).toEqual(["OpImageSampleExplicitLod %v4float %_ %_ Lod %float_0"]);
  });

  test("the divisor of a projective lookup moves next to the coordinates", () => {
    expect(operandsOf("CompositeInsert", fragment("textureProj(t, v);", SAMPLERS))).toEqual(["%v4float %_ %_ 2"]);
  });
});

describe("images", () => {
  test("integer texels say how they extend from SPIR-V 1.4 on", () => {
    const source = fragment("imageLoad(i, k);", "layout(r32ui) uniform uimageBuffer i;");
    expect(operandsOf("ImageRead", source)).toEqual(["%v4uint %_ %_"]);
    expect(operandsOf("ImageRead", source, "frag", SPIRV_1_5)).toEqual(["%v4uint %_ %_ ZeroExtend"]);
  });

  test("capabilities follow the shape and the format", () => {
    const source = fragment("imageStore(i, k, v);", "writeonly uniform image1D i; layout(rg8) uniform image2D j;");
    expect(operandsOf("Capability", source)).toEqual([
      "Shader",
      "Image1D",
      "StorageImageExtendedFormats",
      "StorageImageWriteWithoutFormat",
    ]);
  });
});

describe("memory", () => {
  test("compare and swap takes the new value first", () => {
    expect(
      operandsOf("AtomicCompareExchange", "shared int s; void main() { atomicCompSwap(s, 5, 6); }", "comp"),
    ).toEqual(["%int %s %uint_1 %uint_0 %uint_0 %int_6 %int_5"]);
  });

  test("decrementing a counter gives the new value", () => {
    const source = "layout(binding = 0) uniform atomic_uint c; void main() { atomicCounterDecrement(c); }";
    expect(codeOf(source, "frag", { target: "opengl" })).toBe("AtomicIDecrement ISub Return");
  });

  test("a barrier orders shared memory only where there is any", () => {
    const main = "void main() { barrier(); }";
    expect(operandsOf("ControlBarrier", main, "comp")).toEqual(["%uint_2 %uint_2 %uint_264"]);
    expect(operandsOf("ControlBarrier", `layout(vertices = 1) out; ${main}`, "tesc")).toEqual([
      "%uint_2 %uint_4 %uint_0",
    ]);
  });

  testWithValidator("atomics on texels and subpass loads are valid", () => {
    const globals = "layout(r32i) uniform iimage2DMS i; layout(input_attachment_index = 0) uniform subpassInputMS s;";
    const source = fragment("o = subpassLoad(s, k) * imageAtomicMax(i, ivec2(v), k, 3);", globals);
    expect(validationError(spirvOf(source))).toBe("");
  });
});
