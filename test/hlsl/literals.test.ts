// The literals and names that Slang and HLSL have beyond GLSL's.

import { expect, test } from "vitest";
import { testOnDevice } from "../run/harness.ts";
import { errorsOf, outputOf } from "./support.ts";

const slang = { language: "slang" } as const;

testOnDevice("floats may be hexadecimal or infinite, and binary integers wide", () => {
  const body = `put(0x1p-2); put(0x1.8p1f); put(0x.4p0); put(isinf(1.0#INF * x[1])); put(isinf(1.#INFf * x[1]));
    put(sizeof(0b1ULL)); put((0b11ull << 40 + n[0]) >> 40); put(0b101u);`;
  expect(outputOf(body, "", [], slang)).toEqual([0.25, 3, 0.25, 1, 1, 8, 3, 5]);
});

testOnDevice("a decimal is rounded once, to the nearest float or half", () => {
  const floats =
    "put(16777217.0f); put(16777217.000000000000000001f); put(16777218.999999999999999999f); put(16777219.0f);";
  expect(outputOf(floats)).toEqual([16777216, 16777218, 16777218, 16777220]);
  const halves = ["2049.0h", "2049.01h", "2051.0h", "0.3h"].map((each) => `put(${each} * half(x[1]));`).join("");
  expect(outputOf(halves, "", [], slang)).toEqual([2048, 2050, 2052, 1229 / 4096]);
  expect(outputOf("half h = -0.3f; put(h * half(x[1]));", "", [], slang)).toEqual([-1229 / 4096]);
});

testOnDevice("a name of Slang may be in any script, or be a modifier's word", () => {
  const declarations =
    "#define τ 6\nfloat größe(float in, float 幅) { float out[1]; out[0] = in * 幅; return out[0]; }";
  expect(outputOf("put(größe(x[2], τ));", declarations, [], slang)).toEqual([12]);
});

testOnDevice("in Slang a constant that is shifted past its width has nothing left", () => {
  expect(outputOf("put(7u << 32); put(7 >> 40); put(-7 >> 32); put(1ull << 32);", "", [], slang)).toEqual([
    0,
    0,
    -1,
    2 ** 32,
  ]);
});

test("a character that is no letter is still refused", () => {
  expect(errorsOf("static int a = 1 − 2;", slang)[0]).toBe("bad-character@1");
});
