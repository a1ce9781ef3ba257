import { expect, test } from "vitest";
import { SpirvVersion } from "../../src/core/source/target.ts";
import { NEGATIVE_NAN } from "../../src/core/types/constant.ts";
import { Flag } from "../../src/core/types/qualifier.ts";
import { Marks } from "../../src/middle/emit/state/marks.ts";
import { float16Bits, float32Bits, float64Bits } from "../../src/spirv/builder/float-bits.ts";
import { ModuleBuilder } from "../../src/spirv/builder/module.ts";
import { WordMap } from "../../src/spirv/builder/word-map.ts";
import { stringWords } from "../../src/spirv/builder/words.ts";
import { Decoration, Op } from "../../src/spirv/generated/enums.ts";

function builder() {
  return new ModuleBuilder(SpirvVersion.V1_0, (message) => {
    throw new Error(message);
  });
}

test("a string is UTF-8 and always ends in a zero byte", () => {
  expect(stringWords("")).toEqual([0]);
  expect(stringWords("main")).toEqual([0x6e69616d, 0]);
  expect(stringWords("é")).toEqual([0xa9c3]);
});

test("a NaN keeps its sign", () => {
  expect(float32Bits(Number.NaN)).toBe(0x7fc00000);
  expect(float32Bits(NEGATIVE_NAN) >>> 0).toBe(0xffc00000);
  expect(float64Bits(NEGATIVE_NAN)).toBe(0xfff8000000000000n);
  expect(float16Bits(NEGATIVE_NAN)).toBe(0xfe00);
});

test.each([
  [1, 0x3c00],
  [-0, 0x8000],
  [0.3, 0x34cc],
  [65535, 0x7bff],
  [65536, 0x7c00],
  [2 ** -15, 0x0200],
  [2 ** -24, 0x0001],
  [2 ** -25, 0],
])("the half float for %d is rounded toward zero", (value, bits) => {
  expect(float16Bits(value)).toBe(bits);
});

test("constants are shared by their bits, and specialization constants never", () => {
  const { constants, types } = builder();
  const float = types.float(32);
  expect(constants.scalar(float, 0.1)).toBe(constants.scalar(float, Math.fround(0.1)));
  expect(constants.scalar(float, 0)).not.toBe(constants.scalar(float, -0));
  expect(constants.repeated(constants.int(1), 3)).toBe(constants.repeated(constants.int(1), 3));
  expect(constants.specScalar(float, 1)).not.toBe(constants.specScalar(float, 1));
});

test("decorations come out sorted, each once", () => {
  const { annotations } = builder();
  annotations.decorate(9, Decoration.Flat);
  annotations.decorate(7, Decoration.Location, 2);
  annotations.decorate(9, Decoration.Flat);
  annotations.decorate(8, Decoration.Flat);
  expect(annotations.decorationWords(new Set([8]))).toEqual([
    ...[0x40000 | Op.Decorate, 7, Decoration.Location, 2],
    ...[0x30000 | Op.Decorate, 9, Decoration.Flat],
  ]);
});

test("an instruction cannot pass 65535 words", () => {
  const module = builder();
  module.append(module.globals.words, Op.Nop, new Array(65534).fill(0));
  expect(module.globals.words[0] >>> 16).toBe(65535);
  expect(() => module.append(module.globals.words, Op.Nop, new Array(65535).fill(0))).toThrow("65536 words");
});

test("a word map tells keys apart by tag, length and order", () => {
  const map = new WordMap();
  const keys = [[], [0], [1], [1, 2], [2, 1], [1, 2, 0]];
  for (const [i, words] of keys.entries()) map.add(7, words, i);
  expect(keys.map((words) => map.get(7, [...words]))).toEqual([0, 1, 2, 3, 4, 5]);
  expect(map.get(8, [1, 2])).toBeUndefined();
  // These two have one hash.
  map.add(1, [0], "first");
  expect(map.get(0, [0x01000193])).toBeUndefined();
});

test("marks have the bits of the flags that they are masked from", () => {
  expect([Marks.Precise, Marks.NonUniform]).toEqual([Flag.Precise, Flag.NonUniform]);
});
