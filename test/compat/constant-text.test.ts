import { expect, test } from "vitest";
import { floatText } from "../../src/compat/constant-text.ts";

test.each([
  [1.5, "1.500000"],
  [-0, "-0.000000"],
  [0.0078125, "0.007812"],
  [0.0234375, "0.023438"],
  [1e12, "1000000000000.000000"],
  [1e13, "1.0000000000000e+13"],
  [100000000000005, "1.0000000000000e+14"],
  [-2.5e-7, "-2.5000000000000e-07"],
  [1e300, "1.0000000000000e+300"],
  [Number.POSITIVE_INFINITY, "+1.#INF"],
  [Number.NEGATIVE_INFINITY, "-1.#INF"],
  [Number.NaN, "1.#IND"],
])("%d is shown as %s", (value, text) => {
  expect(floatText(value)).toBe(text);
});
