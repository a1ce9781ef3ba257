import { expect, test } from "vitest";
import { decorationValue, nameOf } from "../../src/middle/ir/annotations.ts";
import { Factory } from "../../src/middle/ir/factory.ts";
import { analyzeFlow, dominates } from "../../src/middle/ir/flow.ts";
import { readModule } from "../../src/middle/ir/read.ts";
import { floatOf, partCount, pointeeOf } from "../../src/middle/ir/types.ts";
import { writeModule } from "../../src/middle/ir/write.ts";
import { printAssembly } from "../../src/spirv/disassemble.ts";
import { Decoration, Op } from "../../src/spirv/generated/enums.ts";
import { spirvOf } from "../support.ts";

const SHADER = `
layout(binding = 3) uniform Light { vec3 direction; int count; } light;
layout(binding = 0) uniform sampler2D image;
layout(location = 0) out vec4 color;
void main() {
  for (int i = 0; i < light.count; i++) {
    switch (i) { case 1: continue; case 7: color += textureLodOffset(image, light.direction.xy, 2.5, ivec2(1)); }
    if (color.x > 1.0) break; else return;
  }
}`;

const sortedLines = (words) => printAssembly(words).split("\n").sort();

test("a module that is read and written has the same instructions", () => {
  const words = spirvOf(SHADER);
  expect(sortedLines(writeModule(readModule(words)).words)).toEqual(sortedLines(words));
});

test("names, decorations and types hang on their instructions", () => {
  const module = readModule(spirvOf(SHADER));
  const light = module.globals.find((each) => nameOf(each) === "light");
  const struct = pointeeOf(light.type);
  expect(decorationValue(light, Decoration.Binding)).toBe(3);
  expect([partCount(struct), nameOf(struct, 1), decorationValue(struct, Decoration.Offset, 1)]).toEqual([
    2,
    "count",
    12,
  ]);
  expect(module.entryPoints.map(({ name, variables }) => [name, variables.map((each) => nameOf(each))])).toEqual([
    ["main", ["color"]],
  ]);
});

test("the factory finds a constant that is there, and declares one that is not", () => {
  const module = readModule(spirvOf(SHADER));
  const factory = new Factory(module);
  const known = module.globals.find((each) => floatOf(each) === 2.5);
  expect(factory.float(known.type, 2.5)).toBe(known);
  expect(factory.float(known.type, -0)).toBe(module.globals.at(-1));
  expect(floatOf(module.globals.at(-1))).toBe(-0);
});

test("the analysis of flow finds constructs, dominators and what cannot be reached", () => {
  const module = readModule(spirvOf(SHADER));
  const [func] = module.functions;
  analyzeFlow(func, new Factory(module));
  const loop = func.blocks.find((block) => block.continuing);
  const choice = func.blocks.find((block) => block.exit.op === Op.Switch);
  const last = choice.merge;
  expect(choice.exit.literals).toEqual([1, 7]);
  expect([choice.construct, last.construct, choice.exit.blocks[1].construct]).toEqual([loop, loop, choice]);
  expect([last.merge.isReachable, loop.continuing.isInContinuing, loop.merge.loop]).toEqual([false, true, undefined]);
  expect([dominates(choice, loop.continuing), dominates(choice, loop.merge)]).toEqual([true, false]);
  expect(func.blocks.at(-1)).toBe(loop.merge);
});

test("an id without a definition, and an unknown opcode, are refused", () => {
  const header = [0x07230203, 0x10000, 0, 9, 0];
  const read = (...words) => readModule(Uint32Array.of(...header, ...words));
  expect(() => read((4 << 16) | Op.TypeVector, 1, 2, 3)).toThrow("the id 2 is used but not defined");
  expect(() => read((4 << 16) | Op.TypeVector, 1, 20, 3)).toThrow("the id 20 is out of bounds");
  expect(() => read((1 << 16) | 65000)).toThrow("the opcode 65000 is unknown");
});

test("an instruction with too few or too many operands is refused", () => {
  const read = (...words) => readModule(Uint32Array.of(0x07230203, 0x10000, 0, 9, 0, ...words));
  expect(() => read((3 << 16) | Op.TypeInt, 1, 32)).toThrow("OpTypeInt at word 5 has too few operands");
  expect(() => read((5 << 16) | Op.TypeInt, 1, 32, 0, 0)).toThrow("OpTypeInt has unknown operands");
  expect(() => read((2 << 16) | Op.TypeBool, 1, (2 << 16) | Op.TypeVoid, 1)).toThrow("the id 1 is defined twice");
});

test("ids are told from literals and labels, wherever they stand", () => {
  const words = spirvOf(
    `#extension GL_ARB_gpu_shader_int64 : require
    #extension GL_EXT_buffer_reference : require
    #extension GL_KHR_shader_subgroup_arithmetic : require
    layout(buffer_reference) buffer Node;
    layout(buffer_reference) buffer Node { Node next; float weight; };
    layout(binding = 0) uniform U { Node first; int64_t key; };
    layout(binding = 1) uniform sampler2DShadow image;
    layout(constant_id = 0) const int N = 1;
    layout(location = 0) out vec4 color;
    void main() {
      float table[N + 1];
      table[0] = first.next.weight > 0.0 && key > 0x100000000L ? -2.0 : subgroupAdd(color.x);
      switch (int(key)) { case -1: color.x = table[0]; break; case 7: color.y = 1.0; }
      color.z = textureGradOffset(image, color.xyz, color.xy, color.zw, ivec2(-1));
    }`,
    "frag",
    { target: "vulkan1.2" },
  );
  const module = readModule(words);
  expect(sortedLines(writeModule(module).words)).toEqual(sortedLines(words));
  const code = module.functions[0].blocks.flatMap(({ body, exit }) => [...body, exit]);
  const counts = (op) =>
    code.filter((each) => each.op === op).map((each) => [each.args.length, each.literals.length, each.blocks.length]);
  expect([counts(Op.Switch), counts(Op.ImageSampleDrefExplicitLod), counts(Op.GroupNonUniformFAdd)]).toEqual([
    [[1, 2, 3]],
    [[6, 1, 0]],
    [[2, 1, 0]],
  ]);
});
