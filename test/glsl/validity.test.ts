// Shaders for which glslang writes invalid SPIR-V. Each gets valid code, or an error.

import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { testWithValidator, validationError } from "../support.ts";

const suffixFor = (source) => (source.includes("gl_out") ? "tesc" : source.includes("shared") ? "comp" : "vert");
const compiled = (source, options = {}) =>
  compile(source.startsWith("#version") ? source : `#version 460\n${source}`, {
    path: `a.${suffixFor(source)}`,
    ...options,
  });

const VALID = {
  "an image passed to a parameter without its format": `layout(rgba8) uniform image2D a, b[2];
    void put(writeonly image2D image) { imageStore(image, ivec2(0), vec4(1)); }
    void putLast(writeonly image2D images[2]) { put(images[1]); }
    void main() { put(a); putLast(b); }`,
  "a reference to an array that its indices size": `#extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer B { vec4 a[]; uint n; }; uniform U { B b; }; void main() { b.a[3].x = b.n; }`,
  "a vendor's member of gl_PerVertex that is not used": `#extension GL_NV_viewport_array2 : require
    layout(vertices = 1) out; void main() { gl_out[gl_InvocationID].gl_Position = vec4(1); }`,
  "attributes of two locations each": "in dvec3 a; in dmat4 b; in float c; void main() {}",
  "a double beside each dvec3 of an array": `layout(location = 0) out dvec3 a[2];
    layout(location = 1, component = 2) out double b; layout(location = 3, component = 2) out double c; void main() {}`,
  "the compatibility profile": "#version 330 compatibility\nvoid main() { gl_Position = vec4(1); }",
};

for (const [name, source] of Object.entries(VALID)) {
  testWithValidator(name, () => {
    for (const optimize of [false, true]) expect(validationError(compiled(source, { optimize }).spirv)).toBe("");
  });
}

test.each([
  ["location-overlap", "layout(location = 0) in dvec4 a; layout(location = 1) in float b; void main() {}"],
  [
    "layout-conflict",
    "layout(location = 0) out float a[]; layout(location = 2) out float b; void main() { a[2] = 1; }",
  ],
  [
    "bad-argument",
    `#extension GL_NV_cooperative_matrix2 : require
    void main() { tensorLayoutNV<2> t = createTensorLayoutNV(2); t = sliceTensorLayoutNV(t, 0, 1); }`,
  ],
  [
    "bad-argument",
    `#extension GL_KHR_memory_scope_semantics : require
    void main() { memoryBarrier(gl_ScopeInvocation, gl_StorageSemanticsBuffer, gl_SemanticsRelease); }`,
  ],
  ["layout-conflict", "layout(std140) uniform U { float a[]; float b; }; void main() { gl_PointSize = a[1]; }"],
  [
    "unsupported",
    `#extension GL_EXT_debug_printf : require
    buffer B { float a[]; }; void main() { debugPrintfEXT("%f", a); }`,
  ],
  ["bad-qualifier", "#extension GL_EXT_shared_memory_block : require\nshared readonly B { int a; }; void main() {}"],
  ["wrong-target", "#extension GL_EXT_shader_image_int64 : require\nlayout(r64i) uniform iimage2D a; void main() {}"],
  ["bad-type", "#extension GL_EXT_long_vector : require\nbuffer B { vector v; }; void main() {}"],
])("refuses with %s: %s", (code, source) => {
  const codes = compiled(source, { target: "vulkan1.3" })
    .diagnostics.filter(({ severity }) => severity === "error")
    .map((each) => each.code);
  expect(codes).toEqual([code]);
});
