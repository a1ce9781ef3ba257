import { expect, test } from "vitest";
import { disassemble } from "../../src/api/index.ts";
import { printAssembly } from "../../src/spirv/disassemble.ts";
import { BuiltIn, Decoration, Op, StorageClass } from "../../src/spirv/generated/enums.ts";
import { run } from "../support.ts";
import { assemble } from "./assemble.ts";

const linesOf = (...instructions) =>
  printAssembly(assemble(...instructions))
    .trimEnd()
    .split("\n")
    .slice(5)
    .map((line) => line.trim());

test("the header names the generator, and opcodes line up", () => {
  expect(printAssembly(assemble([Op.Capability, 1], [Op.TypeVoid, 2]))).toBe(
    `; SPIR-V
; Version: 1.3
; Generator: Khronos Glslang Reference Front End; 11
; Bound: 100
; Schema: 0
               OpCapability Shader
       %void = OpTypeVoid
`,
  );
});

test("types and constants are named for what they are", () => {
  expect(
    linesOf(
      [Op.TypeInt, 1, 32, 1],
      [Op.Constant, 1, 2, -3 >>> 0],
      [Op.TypeVector, 3, 1, 2],
      [Op.TypeArray, 4, 3, 2],
      [Op.TypePointer, 5, StorageClass.Function, 4],
    ),
  ).toEqual([
    "%int = OpTypeInt 32 1",
    "%int_n3 = OpConstant %int -3",
    "%v2int = OpTypeVector %int 2",
    "%_arr_v2int_int_n3 = OpTypeArray %v2int %int_n3",
    "%_ptr_Function__arr_v2int_int_n3 = OpTypePointer Function %_arr_v2int_int_n3",
  ]);
});

test("names are made legal and unique", () => {
  expect(
    linesOf(
      [Op.Name, 1, 'f("'],
      [Op.Name, 2, "f__"],
      [Op.Name, 3, ""],
      [Op.Decorate, 4, Decoration.BuiltIn, BuiltIn.WorkgroupId],
    ),
  ).toEqual([
    'OpName %f__ "f(\\""',
    'OpName %f___0 "f__"',
    'OpName %_ ""',
    "OpDecorate %gl_WorkGroupID BuiltIn WorkgroupId",
  ]);
});

test.each([
  [32, [0x3dcccccd], "0.100000001"],
  [32, [0x80000000], "-0"],
  [32, [0x501502f9], "1e+10"],
  [32, [0x7f800000], "0x1p+128"],
  [32, [0xffc00000], "-0x1.8p+128"],
  [32, [0x00000001], "0x1p-149"],
  [16, [0x3e00], "0x1.8p+0"],
  [64, [0x9999999a, 0x3fb99999], "0.10000000000000001"],
])("a %i-bit float %j is %s", (bits, words, text) => {
  expect(
    linesOf([Op.TypeFloat, 1, bits], [Op.Constant, 1, 2, ...words])[1]
      .split(" ")
      .at(-1),
  ).toBe(text);
});

test("masks are joined, and what the grammar lacks is written as raw words", () => {
  expect(linesOf([Op.Store, 1, 2, 3, 16], [Op.Capability, 65000], [0xfff0, 7])).toEqual([
    "OpStore %1 %2 Volatile|Aligned 16",
    "OpCapability !65000",
    "!196592 !7",
  ]);
});

test("the library and the command give the standard form, or glslang's on request", () => {
  const words = assemble([Op.TypeVoid, 2]);
  const files = { "a.spv": new Uint8Array(words.buffer) };
  expect(disassemble(words)).toContain("%void = OpTypeVoid");
  expect(disassemble(words, { format: "glslang" })).toContain("2:             TypeVoid");
  expect(() => disassemble(words, { format: "hex" })).toThrow("the option 'format' must be one of");
  expect(run("dis a.spv", files).stdout).toBe(disassemble(words));
  expect(run("dis a.spv --format glslang", files).stdout).toBe(disassemble(words, { format: "glslang" }));
});
