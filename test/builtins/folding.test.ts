import { expect, test } from "vitest";
import { treeOf } from "../support.ts";
import { shader } from "./support.ts";

/** The components of a call that is folded; undefined if it is left until run time. */
function folded(call: string) {
  const tree = treeOf(shader("450", ["EXT_shader_explicit_arithmetic_types"], "", [call]));
  const lines = tree.split("\n").filter((line) => /^0:1 /.test(line) && !line.endsWith("Sequence"));
  const [head, ...components] = lines.map((line) => line.slice(4).trim().split(" ")[0]);
  return head === "Constant:" ? components.join(" ") : undefined;
}

test.each([
  ["degrees(1.0)", "57.295780"],
  ["atan(1.0, -1.0)", "2.356194"],
  ["tanh(0.5)", "0.462117"],
  ["pow(1.0, 1.0 / 0.0)", "1.000000"],
  ["round(vec2(2.5, -2.5))", "3.000000 -2.000000"],
  ["roundEven(vec3(2.5, 3.5, -2.5))", "2.000000 4.000000 -2.000000"],
  ["mod(vec2(-1.0, 7.0), 3.0)", "2.000000 1.000000"],
  ["clamp(ivec3(-5, 2, 9), 0, 4)", "0 2 4"],
  ["max(4000000000u, 1u)", "4000000000"],
  ["abs(-2147483647 - 1)", "-2147483648"],
  ["mix(vec2(1.0), vec2(3.0), 0.25)", "1.500000 1.500000"],
  ["mix(vec2(1.0), vec2(3.0), bvec2(true, false))", "3.000000 1.000000"],
  ["smoothstep(0.0, 2.0, vec2(0.5, 5.0))", "0.156250 1.000000"],
  ["normalize(vec2(3.0, 4.0))", "0.600000 0.800000"],
  ["cross(vec3(1, 0, 0), vec3(0, 1, 0))", "0.000000 0.000000 1.000000"],
  ["refract(vec2(1.0, 0.0), vec2(0.0, 1.0), 2.0)", "0.000000 0.000000"],
  ["outerProduct(vec2(1, 2), vec2(3, 4))", "3.000000 6.000000 4.000000 8.000000"],
  ["lessThan(ivec2(1, 2), ivec2(2, 2))", "true false"],
  ["isnan(0.0 / 0.0)", "true"],
  ["dFdx(3.0)", "0.000000"],
  ["floatBitsToInt(-2.0)", "-1073741824"],
  ["uintBitsToFloat(0x40400000u)", "3.000000"],
  ["doubleBitsToUint64(1.0lf)", "4607182418800017408"],
])("%s is %s", (call, value) => {
  expect(folded(call)).toBe(value);
});

test("a NaN has the sign that glslang's C library gives it, and keeps its payload", () => {
  expect(folded("floatBitsToUint(sqrt(-1.0))")).toBe(`${0xffc00000}`);
  expect(folded("floatBitsToUint(log(-1.0))")).toBe(`${0x7fc00000}`);
  expect(folded("floatBitsToUint(uintBitsToFloat(0xffc12345u))")).toBe(`${0xffc12345}`);
});

test("abs and sign are right for every width, which they are not in glslang", () => {
  expect(folded("abs(-5000000000l)")).toBe("5000000000");
  expect(folded("sign(int16_t(-5))")).toBe("-1");
});

test("what glslang leaves until run time is left", () => {
  for (const call of ["mix(1, 2, true)", "determinant(mat2(1.0))", "packHalf2x16(vec2(1.0))"]) {
    expect(folded(call)).toBeUndefined();
  }
});
