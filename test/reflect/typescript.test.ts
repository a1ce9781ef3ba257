import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { reflect } from "../../src/api/index.ts";
import { inFolder } from "../support.ts";

const GLSL = `#version 450
  #extension GL_EXT_shader_explicit_arithmetic_types : require
  struct Light { vec3 color; bool isOn; };
  layout(set = 1, binding = 2) uniform Scene { float time; mat2 turn; layout(row_major) mat2 byRows; Light lights[2]; } scene;
  layout(binding = 0) buffer Particles { uint64_t count; Light items[]; };
  layout(push_constant) uniform Push { f16vec4 halves; int8_t tiny; } push;
  layout(constant_id = 7) const float GAIN = 1.5;
  layout(location = 3) in vec2 uv;
  void main() {}`;

const HLSL = `float2x3 m; float after; struct P { float3 at; }; RWStructuredBuffer<P> points;
  struct Material { float4 tint; Texture2D maps[2]; }; ParameterBlock<Material> material;`;

const textOf = (source, options) => reflect(source, { ...options, emit: "ts" }).typescript;

function load(text) {
  const module = { exports: {} };
  new Function("module", transformSync(text, { loader: "ts", format: "cjs" }).code)(module);
  return module.exports;
}

function written(block, value, size = block.size, byteOffset = 0) {
  const buffer = new ArrayBuffer(size);
  block.write(buffer, value, byteOffset);
  return buffer;
}

test("the module passes the strictest checks, and its writers refuse values of the wrong type", () => {
  const strictness = ["strict", "noUnusedLocals", "noUnusedParameters", "noUncheckedIndexedAccess"];
  const files = {
    "glsl.ts": textOf(GLSL, { stage: "fragment" }),
    "hlsl.ts": textOf(HLSL, { language: "hlsl", layout: "d3d12" }),
    "use.ts": `import { bindings, blocks } from "./glsl";
      export const binding: 2 = bindings.scene.binding;
      const buffer = new ArrayBuffer(blocks.push.size);
      blocks.push.write(buffer, { halves: new Float32Array(4), tiny: 1 });
      // @ts-expect-error
      blocks.push.write(buffer, { halves: [0, 0, 0, 0] });
      // @ts-expect-error
      blocks.Particles.write(buffer, { count: 1, items: [] });`,
    "tsconfig.json": JSON.stringify({
      compilerOptions: {
        ...Object.fromEntries(strictness.map((name) => [name, true])),
        noEmit: true,
        lib: ["es2020"],
        types: [],
      },
    }),
  };
  const tsc = fileURLToPath(new URL("../../node_modules/typescript/bin/tsc", import.meta.url));
  const { status, stdout } = inFolder(files, (cwd) =>
    spawnSync(process.execPath, [tsc, "-p", "."], { cwd, encoding: "utf8" }),
  );
  expect([status, stdout]).toEqual([0, ""]);
});

test("it has the numbers of bindings, constants and locations", () => {
  const { bindings, constants, entryPoints } = load(textOf(GLSL, { stage: "fragment" }));
  expect(bindings).toEqual({ scene: { set: 1, binding: 2 }, Particles: { set: 0, binding: 0 } });
  expect(constants).toEqual({ GAIN: { id: 7, defaultValue: 1.5 } });
  expect(entryPoints).toEqual({ main: { stage: "fragment", inputs: { uv: 3 }, outputs: {} } });
  expect(load(textOf(HLSL, { language: "hlsl", layout: "d3d12" })).bindings).toEqual({
    $globals: { space: 0, register: 0, kind: "b" },
    points: { space: 0, register: 0, kind: "u" },
    material: { space: 1, register: 0, kind: "b" },
    "material.maps": { space: 1, register: 0, kind: "t", count: 2 },
  });
});

test("a writer pads as std140 does", () => {
  const { scene } = load(textOf(GLSL, { stage: "fragment" })).blocks;
  const lights = [
    { color: [10, 11, 12], isOn: false },
    { color: [13, 14, 15], isOn: true },
  ];
  const buffer = written(scene, { time: 1, turn: [2, 3, 4, 5], byRows: [6, 7, 8, 9], lights });
  expect([scene.size, scene.offsets]).toEqual([112, { time: 0, turn: 16, byRows: 48, lights: 80 }]);
  const registers = Array.from({ length: 7 }, (_, i) => new Float32Array(buffer, 16 * i, 3).join(" "));
  expect(registers).toEqual(["1 0 0", "2 3 0", "4 5 0", "6 8 0", "7 9 0", "10 11 12", "13 14 15"]);
  expect([23, 27].map((i) => new Uint32Array(buffer)[i])).toEqual([0, 1]);
});

test("narrow and wide numbers have their own bits", () => {
  const { push, Particles } = load(textOf(GLSL, { stage: "fragment" })).blocks;
  const halvesOf = (halves) => [...new Uint16Array(written(push, { halves, tiny: -2 }), 0, 5)];
  expect(halvesOf([1, -2.5, 65504, 2 ** -24])).toEqual([0x3c00, 0xc100, 0x7bff, 1, 0xfe]);
  expect(halvesOf([0, 1e9, 1 + 2 ** -11, 1 + 3 * 2 ** -11])).toEqual([0, 0x7c00, 0x3c00, 0x3c02, 0xfe]);
  const items = [{ color: [0, 0, 0], isOn: true }];
  const buffer = written(Particles, { count: 2n ** 32n, items }, 4 + Particles.size + Particles.stride, 4);
  expect([...new Uint32Array(buffer)]).toEqual([0, 0, 1, 0, 0, 0, 0, 0, 1]);
});

test("HLSL's matrices are given by rows, and stored as the layout says", () => {
  const { $globals, points } = load(textOf(HLSL, { language: "hlsl", layout: "d3d12" })).blocks;
  const floats = new Float32Array(written($globals, { m: [1, 2, 3, 4, 5, 6], after: 7 }));
  expect(floats.join(" ")).toBe("1 4 0 0 2 5 0 0 3 6 7 0");
  expect(new Float32Array(written(points, [{ at: [1, 2, 3] }, { at: [4, 5, 6] }], 24)).join(" ")).toBe("1 2 3 4 5 6");
});

test("a value of the wrong length, or a buffer that is too short, throws", () => {
  const { push } = load(textOf(GLSL, { stage: "fragment" })).blocks;
  expect(() => written(push, { halves: [1], tiny: 0 })).toThrow("expected 4 items, and got 1");
  expect(() => written(push, { halves: [1, 2, 3, 4], tiny: 0 }, 8)).toThrow(RangeError);
});

test("a uniform's initializer is in the reflection, and is what the writer gives a member that is left out", () => {
  const source = `float gain = 5; float2 offset = float2(1, 2) * 3; int plain;
    float4 main() : SV_Target { return gain; }`;
  const { parameters } = reflect(source, { language: "hlsl" }).reflection;
  expect(parameters.map(({ initializer }) => initializer)).toEqual([5, [3, 6], undefined]);
  const [block] = Object.values(load(textOf(source, { language: "hlsl" })).blocks);
  expect([...new Float32Array(written(block, { plain: 0 }), 0, 3)]).toEqual([5, 3, 6]);
  expect([...new Float32Array(written(block, { gain: 1, plain: 0 }), 0, 3)]).toEqual([1, 3, 6]);
});

test("the writer packs bitfields into their word", () => {
  const source = `struct Key { uint low : 4; int middle : 8; uint : 4; uint high : 16; float after; };
    ConstantBuffer<Key> key; float4 main() : SV_Target { return key.high; }`;
  const { blocks } = load(textOf(source, { language: "hlsl", stage: "fragment" }));
  const bytes = written(blocks.key, { low: 1, middle: -2, high: 0x1234, after: 0 });
  expect(new Uint32Array(bytes)[0]).toBe(0x1234_0fe1);
});
