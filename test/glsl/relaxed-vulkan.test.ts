import { expect, test } from "vitest";
import { link } from "../link/program.ts";
import {
  errorsIn,
  glslang,
  listingOf,
  parse,
  spirvOf,
  testWithValidator,
  validationError,
  warningsIn,
} from "../support.ts";

const RELAXED = { target: "vulkan1.0", relaxedVulkan: {} } as const;

/** Each global as its name or, for a block, as `Block{members}`. */
const globalsOf = ({ globals }) =>
  globals.map(({ name, type }) =>
    name.startsWith("anon@") ? `${type.name}{${type.members.map((member) => member.name)}}` : name,
  );

test("loose uniforms are gathered, and counters by binding", () => {
  const source = `
    uniform vec4 a; uniform sampler2D s; uniform float b[2];
    layout(binding = 0) uniform atomic_uint c, d; layout(binding = 3) uniform atomic_uint e;`;
  expect(globalsOf(parse(source, "frag", RELAXED).module)).toEqual([
    "gl_DefaultUniformBlock{a,b}",
    "s",
    "gl_AtomicCounterBlock_0{c,d}",
    "gl_AtomicCounterBlock_3{e}",
  ]);
  expect(errorsIn("uniform vec4 a;", "frag", { target: "vulkan1.0" })).toEqual(["wrong-target@1"]);
});

test("what a block cannot express is warned of or refused", () => {
  expect(warningsIn("uniform float a = 1.0;\nlayout(location = 1) uniform float b;", "vert", RELAXED)).toEqual([
    "ignored@1",
    "ignored@2",
  ]);
  expect(errorsIn("uniform float a;\nuniform float a;\nuniform int a;", "vert", RELAXED)).toEqual(["redefinition@3"]);
  expect(errorsIn("layout(shared) uniform U { float a; };", "vert", RELAXED)).toEqual([]);
  expect(errorsIn("void f(uint u) { atomicCounter(u); }", "vert", RELAXED)).toEqual(["no-overload@1"]);
  expect(errorsIn("void f(atomic_uint c) {}", "vert", RELAXED)).toEqual(["wrong-target@1"]);
  const indexed = "struct S { sampler2D t; }; uniform S s[2]; void f(int i) { s[i].t; }";
  expect(errorsIn(indexed, "vert", RELAXED)).toEqual(["opaque-use@1"]);
});

test("OpenGL's names for the vertex and the instance are Vulkan's", () => {
  const listing = listingOf("out int o; void main() { o = gl_VertexID + gl_InstanceID; }", "vert", RELAXED);
  expect(listing.match(/BuiltIn \w+/g)).toEqual(["BuiltIn VertexIndex", "BuiltIn InstanceIndex"]);
});

test("decrementing a counter gives the new value", () => {
  const source =
    "layout(binding = 0) uniform atomic_uint c; out uint o; void main() { o = atomicCounterDecrement(c); }";
  expect(listingOf(source, "frag", RELAXED)).toMatch(/(\d+): +\S+ AtomicIAdd .*\n.* ISub \1 /);
});

testWithValidator("samplers leave their structs, also when those are passed on", () => {
  const source = `
    struct Light { float power; sampler2D maps[2]; }; uniform Light light; out vec4 o;
    vec4 shade(Light l) { return texture(l.maps[1], vec2(l.power)); }
    void main() { o = shade(light) + texture(light.maps[0], vec2(0)); }`;
  expect(globalsOf(parse(source, "frag", RELAXED).module)).toEqual([
    "light.maps[0]",
    "light.maps[1]",
    "gl_DefaultUniformBlock{light}",
    "o",
  ]);
  expect(validationError(spirvOf(source, "frag", RELAXED))).toBe("");
});

test("linked stages share one block with the members of all", () => {
  const { stages } = link(
    [
      ["vert", "uniform float a, b; void main() {}"],
      ["frag", "uniform float c, a; void main() { c; }"],
    ],
    RELAXED,
  );
  expect(stages.map((stage) => globalsOf(stage)[0])).toEqual(Array(2).fill("gl_DefaultUniformBlock{a,b,c}"));
  expect(stages[1].items[0].body.statements[0].index).toBe(2);
});

test("the drop-in's flags name, place and move the block", () => {
  const files = { "a.frag": "#version 450\nuniform float a; void main() {}" };
  expect(glslang("-H -R --sdub Loose 2 3 a.frag", files).stdout).toMatch(/"Loose"[\s\S]*Binding 3\n.*DescriptorSet 2/);
  expect(glslang("-H -R --sbs gl_DefaultUniformBlock push_constant a.frag", files).stdout).toContain("PushConstant");
});
