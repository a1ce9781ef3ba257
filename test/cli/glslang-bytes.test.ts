// Small differences from glslang that real projects have shown.

import { expect, test } from "vitest";
import { glslang, run, testWithValidator, validationError } from "../support.ts";
import { testAgainst } from "./reference.ts";

const using = (...extensions) =>
  `#version 460\n${extensions.map((name) => `#extension GL_${name} : require\n`).join("")}`;
const matrices = (element) => `${using("KHR_cooperative_matrix", "KHR_memory_scope_semantics")}
  layout(binding = 0) buffer B { uint n; float f[]; };
  void main() { uint i = n, a[2]; coopmat<float, gl_ScopeSubgroup, 8, 8, gl_MatrixUseA> m;
    coopMatLoad(m, f, ${element}, 8, 0); coopMatStore(m, f, i, 8, 0); }`;
const mesh = (vendor) => `${using(`${vendor}_mesh_shader`)} layout(local_size_x = 4) in;
  layout(points, max_vertices = 1, max_primitives = 1) out; layout(location = 0) out vec3 v[]; shared vec3 s;
  void main() { vec3 l; l.zyx = vec3(1, 2, 3); s.yzx = l; v[0].zxy = s; }`;

for (const [name, source] of [
  ["sum.comp", matrices("i * 8 + 1")],
  ["member.comp", matrices("n")],
  ["element.comp", matrices("a[i + 1]")],
  ["ext.mesh", mesh("EXT")],
  ["nv.mesh", mesh("NV")],
  ["plain.task", `${using("EXT_mesh_shader")} void main() { EmitMeshTasksEXT(1, 1, 1); }`],
  ["zero.comp", `${using("EXT_debug_printf")} void main() { debugPrintfEXT("one\\0two and three"); }`],
]) {
  testAgainst("glslang", `--quiet --target-env vulkan1.3 ${name} -o a.spv`, { [name]: source });
}

testWithValidator("the element of a matrix's load is stepped once", () => {
  const { output } = run("compile a.comp --target vulkan1.3 -o -", { "a.comp": matrices("i++") });
  expect(validationError(new Uint32Array(Uint8Array.from(output).buffer), "vulkan1.3")).toBe("");
  expect(run("dis -", {}, output).stdout.match(/OpIAdd/g)).toHaveLength(1);
});

test("GL_ARB_gpu_shader5 brings the samplers of cube arrays", () => {
  const source =
    "#version 150\n#extension GL_ARB_gpu_shader5 : enable\nuniform isamplerCubeArray s; void main() { texture(s, vec4(1)); }";
  expect(glslang("a.frag", { "a.frag": source }).status).toBe(0);
});

test("an array of arrays of resources gets glslang's warning, for Vulkan", () => {
  const files = {
    "a.frag": `${using()}layout(binding = 0) uniform sampler2D s[2][2];\nlayout(location = 0) in float v[2][2]; void main() {}`,
  };
  expect(glslang("-V a.frag", files).stderr.match(/WARNING: a.frag:\d+: '\[\]\[\]'/g)).toEqual([
    "WARNING: a.frag:2: '[][]'",
  ]);
  expect(glslang("-G a.frag", files).stderr).not.toContain("WARNING");
});

test("a flag that is not known is named in full", () => {
  expect(run("compile a.hlsl -fspv-nothing=1").stderr).toContain("no option -fspv-nothing\n");
});
