// The expected text is what glslang 16.6.0 prints for these shaders.

import { expect, test } from "vitest";
import { glslang } from "../support.ts";

const FILES = {
  "a.vert": `#version 450
    struct S { vec2 v[2]; float f; };
    layout(std140, binding = 1) uniform U { float unused; S s[2]; mat3 m; } u;
    layout(std430) buffer B { S items[3]; uint tail[]; };
    uniform sampler2DArray maps[4];
    in ivec3 position; in float idle; out Block { vec2 uv[2]; } block;
    void main() { block.uv[0] = u.s[1].v[0] + items[position.x].f + texture(maps[1], u.m[0]).x; }`,
  "a.comp": "#version 450\nlayout(local_size_x = 4, local_size_z = 2) in; void main() {}",
  "bad.vert": "#version 450\nuniform float x; void main() { x; y; }",
};

function query(flags, file = "a.vert") {
  const words = flags.map((flag) => `--reflect-${flag}`);
  return glslang(["-l", "-q", ...words, file], FILES).stdout.replaceAll(", binding -1", "");
}

test("it lists what the code mentions", () => {
  expect(query([])).toBe(`Uniform reflection:
U.s.v: offset 16, type 8b50, size 1, index 0, stages 1, arrayStride 16, topLevelArrayStride 48
items.f: offset 16, type 1406, size 1, index 1, stages 1, topLevelArrayStride 24
maps: offset -1, type 8dc1, size 2, index -1, stages 1, arrayStride 4, topLevelArrayStride 4
U.m: offset 112, type 8b5b, size 1, index 0, stages 1

Uniform block reflection:
U: offset -1, type ffffffff, size 160, index 0, binding 1, stages 1, numMembers 6
B: offset -1, type ffffffff, size 76, index 1, stages 1, numMembers 7

Buffer variable reflection:

Buffer block reflection:

Pipeline input reflection:
position: offset 0, type 8b54, size 1, index 0, stages 1

Pipeline output reflection:

`);
});

test("its flags list arrays, buffers, inputs and outputs as OpenGL does", () => {
  const flags = ["strict-array-suffix", "basic-array-suffix", "intermediate-io", "separate-buffers"];
  expect(query([...flags, "all-block-variables", "unwrap-io-blocks", "all-io-variables"])).toBe(`Uniform reflection:
U.unused: offset 0, type 1406, size 1, index 0, stages 0
U.s[0].v[0]: offset 16, type 8b50, size 2, index 0, stages 0, arrayStride 16, topLevelArrayStride 48
U.s[0].f: offset 48, type 1406, size 1, index 0, stages 0, topLevelArrayStride 48
U.s[1].v[0]: offset 64, type 8b50, size 2, index 0, stages 1, arrayStride 16, topLevelArrayStride 48
U.s[1].f: offset 96, type 1406, size 1, index 0, stages 0, topLevelArrayStride 48
U.m: offset 112, type 8b5b, size 1, index 0, stages 1
maps[0]: offset -1, type 8dc1, size 2, index -1, stages 1, arrayStride 4, topLevelArrayStride 4

Uniform block reflection:
U: offset -1, type ffffffff, size 160, index 0, binding 1, stages 1, numMembers 6

Buffer variable reflection:
items[0].v[0]: offset 0, type 8b50, size 2, index 0, stages 0, arrayStride 8, topLevelArrayStride 24
items[0].f: offset 16, type 1406, size 1, index 0, stages 1, topLevelArrayStride 24
tail[0]: offset 72, type 1405, size 0, index 0, stages 0, arrayStride 4, topLevelArrayStride 4

Buffer block reflection:
B: offset -1, type ffffffff, size 76, index 0, stages 1, numMembers 3

Pipeline input reflection:
position: offset 0, type 8b54, size 1, index 0, stages 1
idle: offset 0, type 1406, size 1, index 0, stages 1
gl_VertexID: offset 0, type 1404, size 1, index 0, stages 1
gl_InstanceID: offset 0, type 1404, size 1, index 0, stages 1

Pipeline output reflection:
Block.uv[0]: offset 0, type 8b50, size 2, index 0, stages 1

`);
});

test("standard blocks can be listed whole", () => {
  expect(query(["shared-std140-ubo"])).toContain("U.unused: offset 0, type 1406, size 1, index 0, stages 1\n");
});

test("it ends with the size of a workgroup", () => {
  expect(query([], "a.comp")).toMatch(/\n\nLocal size X: 4\nLocal size Z: 2\n\n$/);
});

test("a vector of one has a number of its own", () => {
  const files = { "a.frag": "float1 one; float4 main() : SV_Target { return one.x; }" };
  expect(glslang("-D -V -e main -q a.frag", files).stdout).toContain("one: offset 0, type 8b4f,");
});

test("it needs linking, and has no rows after an error", () => {
  expect(glslang("-q a.vert", FILES)).toMatchObject({ status: 1, stderr: expect.stringContaining("-q needs linking") });
  expect(query([], "bad.vert")).not.toContain("offset");
});
