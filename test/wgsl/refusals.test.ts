// What WGSL cannot express is reported on its line of the source.

import { expect, test } from "vitest";
import { translated } from "./support.ts";

const reported = ({ diagnostics }) => diagnostics.map(({ severity, code, line }) => `${severity} ${code}@${line}`);
const fragment = (globals, body) =>
  `${globals}\nlayout(location = 0) in vec4 v; layout(location = 0) out vec4 color; void main() {\n${body}\n}`;

test.each([
  ["", "color = vec4(dvec4(v) * 2.0);", "64-bit floats"],
  ["", "color = vec4(gl_Layer);", "'gl_Layer'"],
  ["", "color = interpolateAtCentroid(v);", "another place"],
  ["", "for (;;) color += v;", "no way out"],
  ["uniform sampler2D map;", "color.xy = textureQueryLod(map, v.xy);", "which level"],
  ["uniform sampler2DShadow map;", "color.x = textureLod(map, v.xyz, 2.0);", "level other than 0"],
  ["uniform usampler3D map;", "color = texture(map, v.xyz);", "integers"],
  ["uniform samplerBuffer map;", "color = texelFetch(map, 0);", "texel buffers"],
  ["uniform writeonly image2D image;", "imageStore(image, ivec2(0), v);", "format"],
  ["layout(r32i) uniform iimage2D image;", "imageAtomicAdd(image, ivec2(0), 1);", "atomics on images"],
  ["uniform B { vec4 c; } blocks[2];", "color = blocks[int(v.x)].c;", "constant indices"],
])("%s %s", (globals, body, words) => {
  for (const optimize of [false, true]) {
    const result = translated(fragment(globals, body), { optimize });
    expect(result).toMatchObject({ ok: false, spirv: undefined });
    expect(result.wgsl).toBeUndefined();
    expect(reported(result)).toEqual(["error not-in-wgsl@3"]);
    expect(result.diagnostics[0].message).toContain(words);
  }
});

test.each([
  ["", "color = gl_PointCoord.xyxy;"],
  ["uniform sampler2DShadow map;", "color.x = texture(map, v.xyz, 1.0);"],
  ["uniform usampler2D map;", "color = texture(map, v.xy);"],
])("what is only right in the usual case gets a warning: %s %s", (globals, body) => {
  const result = translated(fragment(globals, body));
  expect([result.ok, ...reported(result)]).toEqual([true, "warning not-in-wgsl@3"]);
});

test("a barrier that only some invocations reach", () => {
  const source = "layout(local_size_x = 8) in; void main() {\nif (gl_LocalInvocationIndex > 3u) return;\nbarrier(); }";
  expect(reported(translated(source, { stage: "compute" }))).toEqual(["error not-in-wgsl@3"]);
});

test("a stage that WebGPU lacks", () => {
  const source = "layout(points) in; layout(points, max_vertices = 1) out; void main() {}";
  expect(translated(source, { stage: "geometry" }).diagnostics[0].message).toContain(
    "only vertex, fragment and compute",
  );
});

test("more nesting than WGSL allows", () => {
  const body = `${"if (v.x > color.x) { color.x++; ".repeat(70)}${"}".repeat(70)}`;
  expect(reported(translated(fragment("", body)))).toEqual(["error not-in-wgsl@3"]);
});

test("the line is that of HLSL too, and of an included file", () => {
  const include = () => "\n\nfloat4 look() { return texels[0]; }";
  const source = 'Buffer<float4> texels;\n#include "look.hlsli"\nfloat4 main() : SV_Target { return look(); }';
  expect(translated(source, { language: "hlsl", include }).diagnostics).toMatchObject([
    { file: "look.hlsli", line: 3 },
  ]);
});

test("several entry points, unless one is chosen", () => {
  const source = `[shader("vertex")] float4 place() : SV_Position { return 1; }
    [shader("pixel")] float4 paint() : SV_Target { return 1; }`;
  const options = { language: "hlsl", stage: undefined };
  expect(translated(source, options).diagnostics).toMatchObject([{ hint: "choose one of 'place', 'paint'" }]);
  expect(translated(source, { ...options, entry: "paint" }).wgsl.entryPoint).toBe("paint");
});
