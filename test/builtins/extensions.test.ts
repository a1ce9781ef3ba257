import { describe, expect, test } from "vitest";
import { listingOf, spirvOf, testWithValidator, validationError } from "../support.ts";
import { shader } from "./support.ts";

const options = { target: "vulkan1.1" } as const;
const declarations = `
  vec2 v; uint u; ivec4 i; bool b; vec4 texel;
  buffer B { float f; uint n; };
  uniform sampler2D s; uniform sampler2DMS ms; layout(rgba8) uniform image2D image;`;

/** The stage and extensions, a statement, and what the listing must have. */
const CASES: [string, string, RegExp][] = [
  ["comp KHR_shader_subgroup_basic", "subgroupBarrier()", /ControlBarrier (\d+) \1 \d+/],
  ["comp KHR_shader_subgroup_arithmetic", "subgroupInclusiveMin(u)", /GroupNonUniformUMin \d+ InclusiveScan \d+/],
  ["comp KHR_shader_subgroup_clustered", "subgroupClusteredOr(b, 4)", /LogicalOr \d+ ClusteredReduce \d+ \d+/],
  ["comp KHR_shader_subgroup_quad", "subgroupQuadSwapDiagonal(v)", /(\d+): +\S+ Constant 2\n.*QuadSwap \d+ \d+ \1/s],
  ["comp NV_shader_subgroup_partitioned", "subgroupPartitionedAddNV(v, uvec4(u))", /FAdd \d+ PartitionedReduce/],
  ["comp ARB_shader_ballot", "readInvocationARB(v, u)", /(SubgroupReadInvocationKHR.*){2}CompositeConstruct/s],
  ["comp ARB_shader_ballot ARB_gpu_shader_int64", "u = uint(gl_SubGroupEqMaskARB)", /ivec4\) Load.*Bitcast/s],
  ["comp AMD_shader_ballot", "maxInvocationsNonUniformAMD(v)", /(GroupFMaxNonUniformAMD.*){2}/s],
  ["comp AMD_shader_trinary_minmax", "mid3(i, i, i)", /SMid3AMD/],
  ["comp ARB_shader_clock", "clock2x32ARB()", /ReadClockKHR/],
  ["comp EXT_expect_assume", "assumeEXT(expectEXT(b, true))", /ExpectKHR.*AssumeTrueKHR/s],
  ["comp EXT_integer_dot_product", "dotEXT(uvec4(u), i)", /(\d+): +\S+ Load \d+\(i\).*SUDotKHR \1 /s],
  ["comp EXT_shader_atomic_float", "atomicAdd(f, 1.0)", /AtomicFloat32AddEXT.*AtomicFAddEXT/s],
  [
    "comp KHR_memory_scope_semantics",
    "atomicStore(n, u, 1, 0x40, 4)",
    /(\d+): +\S+ Constant 68\n.*AtomicStore \d+ \d+ \1/s,
  ],
  ["comp KHR_memory_scope_semantics", "memoryBarrier(2, 0x40, 0x2004)", /MemoryModel Logical Vulkan/],
  ["comp EXT_debug_printf", 'debugPrintfEXT("u is %u", u)', /String {2}"u is %u".*DebugPrintf\) \d+ \d+/s],
  ["frag ARB_sparse_texture2", "sparseImageLoadARB(image, i.xy, texel)", /ImageSparseRead.*Store \d+\(texel\)/s],
  ["frag AMD_shader_image_load_store_lod", "imageLoadLodAMD(image, i.xy, 1)", /ImageRead \d+ \d+ Lod/],
  ["frag AMD_shader_fragment_mask", "fragmentFetchAMD(ms, i.xy, u)", /FragmentFetchAMD/],
  [
    "frag ARB_fragment_shader_interlock",
    "beginInvocationInterlockARB(); endInvocationInterlockARB()",
    /PixelInterlockOrderedEXT/,
  ],
  [
    "frag NV_shader_texture_footprint",
    "gl_TextureFootprint2DNV p; textureFootprintLodNV(s, v, 1.0, 3, b, p)",
    /ImageSampleFootprintNV( \d+){4} Lod \d+(.*Store){5}/s,
  ],
  // glslang gives a bias beside the level here, which is invalid.
  ["comp", "texture(s, v, 2.0)", /ImageSampleExplicitLod \d+ \d+ Lod \d+\n/],
];

describe.each(CASES)("%s: %s", (setting, statement, pattern) => {
  const [stage, ...extensions] = setting.split(" ");
  const source = shader("450", extensions, declarations, [statement]);
  test("has its instruction", () => expect(listingOf(source, stage, options)).toMatch(pattern));
  testWithValidator("is valid", () => expect(validationError(spirvOf(source, stage, options), "vulkan1.1")).toBe(""));
});

test("the bias of a cube array's comparison is kept, which glslang drops", () => {
  const call = "texture(c, vec4(1), 0.5, 2.0)";
  const source = shader("450", ["EXT_texture_shadow_lod"], "uniform samplerCubeArrayShadow c;", [call]);
  expect(listingOf(source)).toMatch(/ImageSampleDrefImplicitLod \d+ \d+ \d+ Bias \d+/);
});
