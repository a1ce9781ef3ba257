import { expect, test } from "vitest";
import { editorOn } from "./support.ts";

const FILES = {
  "light.wgsl": `struct Light {
  power: f32,
  // In linear RGB.
  color: vec3f,
}
fn glow(light: Light, gain: f32) -> vec3f { return light.color * light.power * gain; }`,
  "lit.wgsl": `#include "light.wgsl"
@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let seen = glow(sun, half);
  return vec4(seen, at.z);
}
const half = 1.0 / 2;
@group(1) @binding(2) var<uniform> sun: Light;`,
};

async function opened() {
  const editor = await editorOn(FILES);
  expect(await editor.open("lit.wgsl", undefined, "wgsl")).toEqual([]);
  return editor;
}

test("each mistake is marked as it is typed", async () => {
  const editor = await opened();
  expect(editor.marks("lit.wgsl", await editor.edit("lit.wgsl", "(sun, half)", "(moon, half)"))).toEqual([
    "lit.wgsl:3 moon",
  ]);
  expect(await editor.edit("lit.wgsl", "moon", "sun")).toEqual([]);
});

test("hover has inferred types, values, bindings and offsets", async () => {
  const editor = await opened();
  expect(await editor.hover("lit.wgsl", "(|seen")).toBe("let seen: vec3<f32>");
  expect(await editor.hover("lit.wgsl", ", |half")).toMatch(/= 0\.5$/);
  expect(await editor.hover("lit.wgsl", "(|sun")).toContain("group 1, binding 2; size 32");
  await editor.open("light.wgsl");
  expect(await editor.hover("light.wgsl", ".|color")).toBe("color: vec3<f32> | offset 16, size 12 | In linear RGB.");
});

test("names are followed, in any order and through includes", async () => {
  const editor = await opened();
  expect(await editor.definition("lit.wgsl", "(|sun")).toEqual(["lit.wgsl:7 sun"]);
  expect(await editor.references("lit.wgsl", "|Light")).toEqual([
    "light.wgsl:1 Light",
    "light.wgsl:6 Light",
    "lit.wgsl:7 Light",
  ]);
  expect(await editor.outline("lit.wgsl")).toBe("shade half sun");
  await expect(editor.rename("lit.wgsl", "|seen", "loop")).rejects.toThrow("reserved");
});

test("completion knows members, attributes and built-in values, and signatures follow the cursor", async () => {
  const editor = await opened();
  expect(await editor.labels("lit.wgsl", "@|fragment")).toContain("workgroup_size");
  expect(await editor.labels("lit.wgsl", "(|position")).toContain("front_facing");
  expect(await editor.labels("lit.wgsl", "(|seen")).toEqual(expect.arrayContaining(["seen", "at", "sun", "mix"]));
  expect((await editor.signature("lit.wgsl", "sun, |half"))[1]).toBe("gain: f32");
  await editor.edit("lit.wgsl", "let seen", "_ = sun.\n  let seen");
  expect(await editor.labels("lit.wgsl", "sun.|")).toEqual(["power", "color"]);
});
