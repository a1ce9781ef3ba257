// The drop-in for slangc.

import { expect, test } from "vitest";
import { run, testWithValidator, validationError } from "../support.ts";

const SOURCE = `uniform float4x4 m; Texture2D unused;
  [shader("vertex")] float4 vs(float4 p : POSITION) : SV_Position { float4 moved = mul(m, p); return moved; }
  [shader("fragment")] float4 fs() : SV_Target { return 1; }
  float4 plain() : SV_Target { return 2; }`;
const slangc = (flags, source = SOURCE) => run(`slangc a.slang ${flags}`, { "a.slang": source });
const text = (bytes) => run("dis -", {}, bytes).stdout;
const entryPointsIn = (assembly) =>
  [...assembly.matchAll(/OpEntryPoint (\w+) \S+ "(\w+)"/g)].map(([, model, name]) => `${model} ${name}`);

test.each([
  ["", ["Vertex vs", "Fragment fs"]],
  ["-entry fs", ["Fragment main"]],
  ["-entry fs -fvk-use-entrypoint-name", ["Fragment fs"]],
  ["-entry plain -stage pixel", ["Fragment main"]],
  ["-profile ps_6_0 -entry plain", ["Fragment main"]],
  ["-entry vs -entry plain -stage fragment", ["Vertex vs", "Fragment plain"]],
])("the entry points with '%s'", (flags, expected) => {
  expect(entryPointsIn(slangc(`-target spirv ${flags}`).stdout)).toEqual(expected);
});

testWithValidator("each output has the entry point to its left, and the target of its suffix", () => {
  const { written } = slangc("-entry vs -o v.spv -entry fs -o f.wgsl -depfile a.d -reflection-json a.json");
  expect(validationError(new Uint32Array(Uint8Array.from(written["v.spv"]).buffer), "vulkan1.2")).toBe("");
  expect(entryPointsIn(text(written["v.spv"]))).toEqual(["Vertex main"]);
  expect(String(written["f.wgsl"])).toContain("@fragment");
  expect(String(written["a.d"])).toBe("v.spv: a.slang\nf.wgsl: a.slang\n");
  expect(JSON.parse(written["a.json"]).parameters.map(({ name }) => name)).toEqual(["m", "unused"]);
});

test.each([
  ["", "Version: 1.5"],
  ["-profile spirv_1_3", "Version: 1.3"],
  ["-profile glsl_450+spirv_1_4", "Version: 1.4"],
  ["-capability spirv_1_6+spvRayQueryKHR", "Version: 1.6"],
  // SPIR-V's rows are Slang's columns.
  ["", "RowMajor"],
  ["-matrix-layout-row-major", "ColMajor"],
  ["-preserve-params", '"unused"'],
  ["-g1", "OpLine"],
  ["-g -O0", "DebugLocalVariable"],
])("with '%s' the module has %s", (flags, expected) => {
  expect(slangc(`-target spirv-asm -entry vs ${flags}`).stdout).toContain(expected);
});

test("a module can be embedded in C", () => {
  const { written } = slangc("-entry fs -target spirv -o a.spv -source-embed-style u32 -source-embed-name code");
  const { length } = slangc("-entry fs -o a.spv").written["a.spv"];
  expect(String(written["a.spv.h"])).toMatch(
    new RegExp(`^const uint32_t code\\[\\] =\n\\{\n  0x07230203,.*code_sizeInBytes = ${length};\n$`, "s"),
  );
});

test("a macro without text is empty, and an error has Slang's form", () => {
  expect(slangc("-E -DA -D B=2", "int A x = B;").stdout).toMatch(/int +x = 2;/);
  expect(slangc("-o a.spv", `${SOURCE}\nint f() { return nope; }`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^a.slang\(5\): error: /),
    written: {},
  });
});

test.each([
  ["-target dxil", "'dxil' is not made"],
  ["-o a.bin", "shows no target"],
  ["-target spirv -entry vs -entry nope", "no function 'nope'"],
  ["-target spirv -dump-ast", "'-dump-ast' is not supported"],
  ["-target spirv -profile nope_1", "no profile"],
])("refuses %s", (flags, message) => {
  expect(slangc(flags)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
