import { expect, test } from "vitest";
import { errorsIn, treeOf } from "../support.ts";
import { shader } from "./support.ts";

/** The statements that are refused. */
function refused(stage: string, version: string, extensions: string[], declarations: string, statements: string[]) {
  const errors = errorsIn(shader(version, extensions, declarations, statements), stage, { target: "vulkan1.1" });
  return [...new Set(errors.map((error) => statements[Number(error.split("@")[1]) - 1] ?? error))];
}

function expectVerdicts(
  [stage, version, ...extensions]: string[],
  declarations: string,
  verdicts: { good: string[]; bad: string[] },
) {
  expect(refused(stage, version, extensions, declarations, [...verdicts.good, ...verdicts.bad])).toEqual(verdicts.bad);
}

test("a call has the highest precision of the arguments that count, or that of its sampler or its signature", () => {
  const declarations = "precision lowp float; uniform lowp sampler2D s; highp vec2 p; mediump int m; highp int h;";
  const calls = ["max(m, h)", "bitfieldExtract(m, h, h)", "texture(s, p)", "bitCount(h)", "isnan(p.x)"];
  const tree = treeOf(shader("310 es", [], declarations, calls));
  expect(tree).toContain("max ( global highp int)");
  expect(tree).toContain("bitfieldExtract ( global mediump int)");
  expect(tree).toContain("texture ( global lowp 4-component vector of float, operation at highp)");
  expect(tree).toContain("bitCount ( global lowp int, operation at highp)");
  expect(tree).toContain("isnan ( global bool, operation at highp)");
});

test("a call of one argument is shown on that argument's line, and others on the last", () => {
  const tree = treeOf(shader("450", [], "float x;", ["sin(\nx\n)", "pow(\nx, x\n)"]));
  expect(tree).toMatch(/^0:2 +sine/m);
  expect(tree).toMatch(/^0:6 +pow/m);
});

test("offsets and components are constant and within range", () => {
  expectVerdicts(["frag", "450"], "uniform sampler2D s; vec2 p; int i; ivec2 four[4];", {
    good: ["textureOffset(s, p, ivec2(-8, 7), 1.0)", "textureGather(s, p, 3)", "textureGatherOffset(s, p, ivec2(i))"],
    bad: [
      "textureOffset(s, p, ivec2(8))",
      "texelFetchOffset(s, ivec2(0), 0, ivec2(i))",
      "textureGather(s, p, 4)",
      "textureGather(s, p, i)",
      "textureGatherOffsets(s, p, four)",
    ],
  });
  expectVerdicts(["frag", "450", "EXT_texture_offset_non_const"], "uniform sampler2D s; int i;", {
    good: ["textureOffset(s, vec2(0), ivec2(i))"],
    bad: [],
  });
});

test("some lookups need an extension for some samplers", () => {
  const declarations = "uniform texture2D t; uniform textureBuffer b; uniform samplerCubeShadow c;";
  const calls = ["texelFetch(t, ivec2(0), 0)", "textureSize(b)", "textureLod(c, vec4(0), 1.0)"];
  expectVerdicts(["frag", "450"], declarations, { good: ["texelFetch(b, 0)"], bad: calls });
  const extensions = ["EXT_samplerless_texture_functions", "EXT_texture_shadow_lod"];
  expectVerdicts(["frag", "450", ...extensions], declarations, { good: calls, bad: [] });
});

test("atomic operations need shared memory, the right format, and extensions for floats", () => {
  const images = "layout(r32i) uniform iimage2D one; layout(rgba8i) uniform iimage2D four;";
  expectVerdicts(["comp", "450"], `shared int s; buffer B { int a[2]; float f; }; int own; ${images}`, {
    good: ["atomicAdd(s, 1)", "atomicCompSwap(a[own], 1, 2)", "imageAtomicMax(one, ivec2(0), 1)"],
    bad: ["atomicAdd(own, 1)", "atomicAdd(f, 1.0)", "imageAtomicMax(four, ivec2(0), 1)", "atomicAdd(s, 1, 1, 0, 0)"],
  });
});

test("orderings suit their operation", () => {
  const names =
    "const int S = gl_StorageSemanticsShared, ACQUIRE = gl_SemanticsAcquire, RELEASE = gl_SemanticsRelease;";
  expectVerdicts(["comp", "450", "KHR_memory_scope_semantics"], `shared int s; ${names}`, {
    good: [
      "atomicLoad(s, 1, S, ACQUIRE)",
      "controlBarrier(2, 2, 0, 0)",
      "atomicCompSwap(s, 1, 2, 1, S, RELEASE, 0, 0)",
    ],
    bad: [
      "atomicLoad(s, 1, S, RELEASE)",
      "atomicAdd(s, 1, 1, S, ACQUIRE | RELEASE)",
      "atomicAdd(s, 1, 1, 0, ACQUIRE)",
      "atomicAdd(s, 1, 1, S, ACQUIRE | gl_SemanticsMakeAvailable)",
      "atomicAdd(s, 1, 1, S, s)",
      "memoryBarrier(1, 0, 0)",
      "atomicCompSwap(s, 1, 2, 1, S, RELEASE, S, ACQUIRE)",
    ],
  });
});

test("only an input can be interpolated, and its components only from 440 on", () => {
  const declarations = "in vec4 v[2]; vec4 own;";
  const [whole, part] = ["interpolateAtCentroid(v[1])", "interpolateAtSample(v[0].xy, 1)"];
  const never = ["interpolateAtCentroid(own)", "interpolateAtCentroid(v[0] + v[1])"];
  expectVerdicts(["frag", "440"], declarations, { good: [whole, part], bad: never });
  expectVerdicts(["frag", "430"], declarations, { good: [whole], bad: [part, ...never] });
});

test("every invocation of a patch must reach its barrier", () => {
  expectVerdicts(["tesc", "450"], "bool b;", { good: ["barrier()"], bad: ["if (b) barrier()", "return; barrier()"] });
  expectVerdicts(["comp", "450"], "bool b;", { good: ["if (b) barrier()"], bad: [] });
  expect(errorsIn("void f() { barrier(); }", "tesc")).toEqual(["bad-statement@1"]);
});

test("an interlock begins once and then ends once", () => {
  const [begin, end] = ["beginInvocationInterlockARB()", "endInvocationInterlockARB()"];
  const errors = (...calls: string[]) => errorsIn(shader("450", ["ARB_fragment_shader_interlock"], "", calls));
  expect(errors(begin, end)).toEqual([]);
  expect(errors(end, begin)).toEqual(["bad-statement@1", "bad-statement@2"]);
  expect(errors(begin, begin, end, end)).toEqual(["bad-statement@2", "bad-statement@4"]);
});

test("subgroup operations check their clusters, invocations, types and target", () => {
  const extensions = ["KHR_shader_subgroup_clustered", "KHR_shader_subgroup_ballot", "ARB_gpu_shader_int64"];
  expectVerdicts(["comp", "450", ...extensions], "uint u; int64_t wide;", {
    good: ["subgroupClusteredAdd(u, 4)", "subgroupBroadcast(u, 1)"],
    bad: ["subgroupClusteredAdd(u, 3)", "subgroupBroadcast(u, u)", "subgroupBroadcastFirst(wide)"],
  });
  const source = shader("450", extensions, "", ["subgroupElect()"]);
  expect(errorsIn(source, "comp", { target: "vulkan1.0" })).toEqual(["wrong-target@1"]);
});

test("a type that may only be stored is given to no function", () => {
  expectVerdicts(["comp", "450", "EXT_shader_16bit_storage"], "buffer B { float16_t h; };", {
    good: ["abs(float(h))"],
    bad: ["abs(h)", "unpackFloat2x16(1u)"],
  });
});

test("debugPrintfEXT takes a string and then anything", () => {
  expectVerdicts(["frag", "450", "EXT_debug_printf"], "", {
    good: ['debugPrintfEXT("none")', 'debugPrintfEXT("%v2f %d", vec2(1), 2)'],
    bad: ["debugPrintfEXT(1)", "debugPrintfEXT()"],
  });
});
