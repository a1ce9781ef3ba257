import { expect, test } from "vitest";
import { treeOf } from "../support.ts";

/** The lines on which a multiplication is marked. */
const preciseProducts = (...lines) =>
  [...treeOf(lines.join("\n")).matchAll(/^0:(\d+) +component-wise multiply \( noContraction/gm)].map(([, n]) => +n);

test("precise reaches back through the variables that feed it", () => {
  const lines = ["void f(float x) {", "float a = x * x;", "float b = x * x;", "precise float c = a * 2.0;", "}"];
  expect(preciseProducts(...lines)).toEqual([2, 4]);
});

test("the members of a struct are followed apart", () => {
  const start = "struct S { float a, b; }; void f(float x) {";
  expect(preciseProducts(start, "S s = S(x * x,", "x * x);", "s.a = x * x;", "precise float c = s.b;", "}")).toEqual([
    3,
  ]);
});

test("a precise result makes what is returned precise", () => {
  expect(
    preciseProducts("precise float f(float x) {", "return x * x; }", "float g(float x) { return x * x; }"),
  ).toEqual([2]);
});
