// The benchmarks' shaders stay valid, so that no measure is skipped for want of them.

import { check, compile } from "shadewright";
import { expect, test } from "vitest";
import { COMMAND_SHAPES } from "../../bench/growth-shapes.mjs";
import { glslShaders, translated } from "../../bench/shaders.mjs";
import { run } from "../support.ts";

test.each(["hlsl", "slang", "wgsl"])("the timed shaders can be had as %s", (language) => {
  const shaders = translated(glslShaders([]).slice(0, 2), language);
  const read = language === "wgsl" ? check : compile;
  expect(shaders.map(({ source, stage, entry }) => read(source, { language, stage, entry }).ok)).toEqual([true, true]);
});

test.each(Object.keys(COMMAND_SHAPES))("the growth shape %s is accepted", (name) => {
  const [line, source] = COMMAND_SHAPES[name](8);
  const { status, stderr } = run(line, {}, source);
  expect(status, stderr).toBe(0);
});
