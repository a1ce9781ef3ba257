import { expect, test } from "vitest";
import { findExactOverload } from "../../src/core/semantics/overloads.ts";
import {
  builtInFunctionNames,
  builtInFunctions,
  likelyOverloads,
} from "../../src/front/glsl/builtins/functions/index.ts";
import { errorsIn } from "../support.ts";
import { dialectOf, overloadsOf, shader } from "./support.ts";

test("a generic signature has one overload for each size and component type that the version has", () => {
  expect(overloadsOf("abs", "100")).toEqual(["float(float)", "vec2(vec2)", "vec3(vec3)", "vec4(vec4)"]);
  expect(overloadsOf("abs", "300 es")).toContain("ivec3(ivec3)");
  expect(overloadsOf("abs", "450")).toEqual(expect.arrayContaining(["dvec2(dvec2)", "i8vec4(i8vec4)"]));
  expect(overloadsOf("min", "100")).toHaveLength(7);
});

test("the shapes of a matrix agree within a signature", () => {
  expect(overloadsOf("outerProduct", "120")).toContain("mat2x4(vec4, vec2)");
  expect(overloadsOf("transpose", "120")).toContain("mat3x2(mat2x3)");
  expect(overloadsOf("inverse", "300 es")).toEqual(["mat2(mat2)", "mat3(mat3)", "mat4(mat4)"]);
});

test("a lookup's arguments follow from its sampler", () => {
  expect(overloadsOf("texture", "450")).toEqual(
    expect.arrayContaining([
      "uvec4(usampler2DArray, vec3)",
      "float(sampler1DShadow, vec3)",
      "float(samplerCubeArrayShadow, vec4, float)",
      "float16_t(f16sampler2DShadow, f16vec2, float)",
    ]),
  );
  expect(overloadsOf("texelFetch", "450")).toEqual(
    expect.arrayContaining(["vec4(sampler2DRect, ivec2)", "vec4(sampler2DMS, ivec2, int)"]),
  );
  expect(overloadsOf("sparseTextureGatherOffsetsARB", "450")).toContain("int(sampler2D, vec2, ivec2[4], vec4, int)");
  expect(overloadsOf("textureOffset", "450").join()).not.toContain("Cube");
  expect(overloadsOf("imageSize", "450")).toContain("ivec3(imageCubeArray)");
});

test("a bias needs a stage with derivatives", () => {
  expect(overloadsOf("texture", "450", "frag")).toContain("vec4(sampler2D, vec2, float)");
  expect(overloadsOf("texture", "450", "vert")).not.toContain("vec4(sampler2D, vec2, float)");
});

test("the old lookups depend on the version, profile and target", () => {
  const has = (...where: [string, string?, "opengl"?]) => overloadsOf("texture2D", ...where).length > 0;
  expect([has("100"), has("300 es"), has("410", "vert"), has("420", "vert")]).toEqual([true, false, true, false]);
  expect([has("420 compatibility", "vert"), has("330", "vert", "opengl")]).toEqual([true, false]);
});

test("a function is either absent, or found and then refused without its extension", () => {
  expect(errorsIn("#version 110\nuniform sampler2D s; void f() { texelFetch(s, ivec2(0), 0); }")).toEqual([
    "undeclared@2",
  ]);
  expect(errorsIn(shader("450", [], "", ["subgroupElect()"]))).toEqual(["needs-extension@1"]);
  expect(errorsIn(shader("450", ["KHR_shader_subgroup_basic"], "", ["subgroupElect()"]))).toEqual([]);
});

test("as in glslang, only the fragment stage of ES asks for the extensions of subgroup functions", () => {
  const source = shader("310 es", [], "", ["subgroupAny(true)"]);
  expect([errorsIn(source, "comp"), errorsIn(source, "frag")]).toEqual([[], ["needs-extension@1"]]);
});

test("an expansion is kept for the next compile in the same dialect", () => {
  const first = builtInFunctions("clamp", dialectOf("450"));
  expect(builtInFunctions("clamp", dialectOf("450"))).toBe(first);
  expect(builtInFunctions("clamp", dialectOf("330"))).not.toBe(first);
});

test("other names are no built-ins, not even those that every object has", () => {
  for (const name of ["main", "constructor", "toString", "textureOfMine"]) {
    expect(builtInFunctions(name, dialectOf("450"))).toBeUndefined();
  }
});

test("every function can be found in some dialect", () => {
  const dialects = [
    ...["vert", "geom", "frag", "comp"].map((stage) => dialectOf("460 compatibility", stage)),
    ...["frag", "task", "mesh", "rint", "rahit", "rgen"].map((stage) => dialectOf("460", stage, "vulkan1.2")),
    dialectOf("100"),
  ];
  const names = builtInFunctionNames();
  expect(names.length).toBeGreaterThan(400);
  expect(names.filter((name) => dialects.every((dialect) => !builtInFunctions(name, dialect)))).toEqual([]);
});

test.each([
  ["460", "vulkan1.3"],
  ["320 es", "vulkan1.0"],
  ["300 es", "none"],
  ["120", "none"],
] as const)("the likely overloads of %s for %s choose what all of them would", (version, target) => {
  const dialect = dialectOf(version, "frag", target);
  let compared = 0;
  for (const name of builtInFunctionNames()) {
    const all = builtInFunctions(name, dialect) ?? [];
    for (const { parameters } of all.filter((overload) => overload.parameters.length > 0)) {
      const likely = findExactOverload(likelyOverloads(name, dialect, parameters[0].type), parameters);
      if (likely === undefined) continue;
      expect(likely).toEqual(findExactOverload(all, parameters));
      compared++;
    }
  }
  expect(compared).toBeGreaterThan(200);
});
