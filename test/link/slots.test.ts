import { expect, test } from "vitest";
import { slotsAsGlslang } from "../../src/compat/slots.ts";
import { Stage } from "../../src/core/source/stage.ts";
import { UNSET } from "../../src/core/types/layout.ts";
import { SlotPool } from "../../src/middle/layout/slots.ts";
import { interfaceName } from "../../src/middle/link/declarations.ts";
import { link, MAIN } from "./program.ts";

/** For each stage, one field of the layout of each global that has it. */
function slots(field, units, options = {}) {
  const { compilation, stages } = link(units, { target: options.target ?? "vulkan1.0" });
  const all = { assignsBindings: true, assignsLocations: true, ...options };
  compilation.assignSlots(stages, options.acrossStages ? all : slotsAsGlslang(all));
  if (compilation.hasErrors) return compilation.diagnostics.all.map(({ message }) => message);
  const entries = ({ globals }) => globals.map((each) => [interfaceName(each), each.qualifier.layout[field]]);
  return stages.map((stage) => Object.fromEntries(entries(stage).filter(([, value]) => value !== UNSET)));
}

const RESOURCES = `
  uniform sampler2D a[3]; layout(binding = 0) uniform texture2D t; uniform U { float u; }; buffer B { float b; };
  void main() { a; t; b = u; }`;

test("automatic bindings follow the declarations and avoid the given ones", () => {
  expect(slots("binding", [["frag", RESOURCES]])).toEqual([{ a: 1, t: 0, U: 2, B: 3 }]);
  expect(slots("binding", [["frag", RESOURCES]], { bindsPerKind: true })).toEqual([{ a: 0, t: 0, U: 0, B: 0 }]);
});

test("in OpenGL each element of an array takes a binding", () => {
  const source = "uniform sampler2D a[3], b; void main() { a; b; }";
  expect(slots("binding", [["frag", source]], { target: "opengl" })).toEqual([{ a: 0, b: 3 }]);
});

test("only what the entry point can reach gets a binding", () => {
  const source = `
    uniform sampler2D unused, inDeadBranch, inDeadCase, inUnusedGlobal, inUsedGlobal, inCallee;
    ivec2 g = textureSize(inUnusedGlobal, 0), h = textureSize(inUsedGlobal, 0);
    void f() { inCallee; }
    void main() { h; if (false) inDeadBranch; switch (1) { case 1: f(); break; default: inDeadCase; } }`;
  expect(slots("binding", [["frag", source]])).toEqual([{ inUsedGlobal: 0, inCallee: 1 }]);
  expect(slots("binding", [["frag", source]], { acrossStages: true })[0]).toMatchObject({ unused: 0, inCallee: 5 });
});

test("shifts apply by kind, stage and set", () => {
  const shifts = [
    { kind: "texture", amount: 10 },
    { kind: "uniform-buffer", amount: 20, stage: Stage.Vertex },
    { kind: "storage-buffer", amount: 40, set: 2 },
    { kind: "storage-buffer", amount: 30 },
  ];
  const units = [["frag", RESOURCES]];
  expect(slots("binding", units, { shifts })).toEqual([{ a: 0, t: 10, U: 1, B: 30 }]);
  expect(slots("binding", units, { shifts, defaultSets: new Map([[Stage.Fragment, 2]]) })[0].B).toBe(40);
  expect(slots("binding", units, { shifts: [{ kind: "texture", amount: 70000 }] })).toEqual([
    "'t' would get binding 70000, and the largest is 65534",
  ]);
});

const PROGRAM = [
  ["vert", "out mat2 m; out float v; uniform sampler2D a, b; void main() { a; b; }"],
  ["frag", "in float v; in mat2 m; layout(location = 0) in float fixedAt; uniform sampler2D b; void main() { b; }"],
];

test("as in glslang, each stage is numbered alone, over the given locations", () => {
  expect(slots("location", PROGRAM)).toEqual([
    { m: 0, v: 2 },
    { v: 0, m: 1, fixedAt: 0 },
  ]);
  expect(slots("binding", PROGRAM)).toEqual([{ a: 0, b: 1 }, { b: 0 }]);
});

test("across stages, one name has one slot and nothing overlaps", () => {
  expect(slots("location", PROGRAM, { acrossStages: true })).toEqual([
    { m: 1, v: 3 },
    { v: 3, m: 1, fixedAt: 0 },
  ]);
  expect(slots("binding", PROGRAM, { acrossStages: true })).toEqual([{ a: 0, b: 1 }, { b: 1 }]);
});

test("loose uniforms are placed from a base, or by name", () => {
  const options = { target: "opengl", uniformBase: 10, uniformLocations: new Map([["b", 50]]) };
  expect(slots("location", [["frag", `uniform float a[2], b, c; ${MAIN}`]], options)).toEqual([
    { a: 10, b: 50, c: 12 },
  ]);
});

test("a pool finds the first gap that is wide enough", () => {
  const pool = new SlotPool();
  pool.reserve(1, 1);
  pool.reserve(4, 2);
  expect([pool.take(0, 3), pool.take(0, 2), pool.take(0, 1), pool.take(0, 1)]).toEqual([6, 2, 0, 9]);
  expect([pool.take(0, 2 ** 30), pool.take(3, 1)]).toEqual([10, 2 ** 30 + 10]);
});
