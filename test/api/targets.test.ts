import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";

const SUBGROUP = "#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { gl_FragDepth = gl_SubgroupSize; }";

function errorsIn(source, options = {}) {
  const text = options.language ? source : `#version 460\n${source}`;
  const { diagnostics } = compile(text, { stage: "fragment", ...options });
  return diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
}

test.each([
  ["uniform sampler2DRect r; void main() { texture(r, vec2(0)); }", "Vulkan does not allow a rectangle texture"],
  ["uniform sampler2D a[2][3]; void main() { a; }", "Vulkan does not allow an array of arrays of resources"],
  [
    `#extension GL_EXT_ray_query : require
    #extension GL_NV_cluster_acceleration_structure : require
    void main() { rayQueryEXT q; rayQueryGetIntersectionClusterIdNV(q, false); }`,
    "tracing clusters, spheres or micromaps needs SPIR-V 1.4",
  ],
  [SUBGROUP, "a subgroup operation or variable needs SPIR-V 1.3"],
])("refuses %s", (source, message) => {
  expect(errorsIn(source)).toEqual([message]);
});

test("takes what a later target or OpenGL has", () => {
  expect(errorsIn(SUBGROUP, { target: "vulkan1.1" })).toEqual([]);
  expect(errorsIn("uniform sampler2D a[2][3]; void main() { a; }", { target: "opengl" })).toEqual([]);
});
