import { expect, test } from "vitest";
import { decode, InvalidSpirvError, stringOf } from "../../src/spirv/decode.ts";
import { Decoration, Op, Std450 } from "../../src/spirv/generated/enums.ts";
import { OperandKind } from "../../src/spirv/grammar.ts";
import { assemble } from "./assemble.ts";

const kindsOfLast = (...instructions) =>
  decode(assemble(...instructions))
    .instructions.at(-1)
    .operands.map(({ kind }) => OperandKind[kind]);

test("the header, results and strings are read in either byte order", () => {
  const words = assemble([Op.Name, 7, "größe"], [Op.Undef, 2, 7]);
  const swapped = Buffer.from(words.slice().buffer).swap32();
  const module = decode(words);
  expect(module).toMatchObject({ version: 0x10300, generator: 0x8000b, bound: 100, schema: 0 });
  expect(stringOf(module.instructions[0].operands[1])).toBe("größe");
  expect(module.instructions[1]).toMatchObject({ name: "Undef", resultType: 2, result: 7, operands: [] });
  expect(decode(swapped)).toEqual(module);
});

test("bytes need not be aligned in their buffer", () => {
  const words = assemble([Op.TypeVoid, 1]);
  const shifted = new Uint8Array(words.byteLength + 1);
  shifted.set(new Uint8Array(words.buffer), 1);
  expect(decode(shifted.subarray(1))).toEqual(decode(words));
});

test("the parameters of enumerants and masks are told apart", () => {
  expect(kindsOfLast([Op.Decorate, 1, Decoration.Location, 3])).toEqual(["Id", "Enumerant", "Integer"]);
  expect(kindsOfLast([Op.Store, 1, 2, 0xa, 16, 9])).toEqual(["Id", "Id", "Enumerant", "Integer", "Id"]);
  expect(kindsOfLast([Op.SpecConstantOp, 1, 2, Op.CompositeExtract, 3, 0])).toEqual(["Enumerant", "Id", "Integer"]);
});

test("the operands of an extended instruction follow its set", () => {
  const call = [Op.ExtInst, 2, 3, 1, Std450.FMin, 4, 5];
  expect(kindsOfLast([Op.ExtInstImport, 1, "GLSL.std.450"], call)).toEqual(["Id", "Enumerant", "Id", "Id"]);
  expect(kindsOfLast([Op.ExtInstImport, 1, "NonSemantic.Mine"], call)).toEqual(["Id", "Integer", "Id", "Id"]);
});

test("the cases of a switch are as wide as its selector", () => {
  const { instructions } = decode(assemble([Op.TypeInt, 1, 64, 0], [Op.Undef, 1, 2], [Op.Switch, 2, 9, 5, 6, 8]));
  expect(instructions[2].operands.map(({ words }) => words)).toEqual([[2], [9], [5, 6], [8]]);
});

test("an instruction from a later version is kept", () => {
  expect(kindsOfLast([0xfff0, 1, 2])).toEqual(["Unknown", "Unknown"]);
});

const whole = assemble([Op.Name, 7, "name"]);
test.each([
  [new Uint8Array(), "not SPIR-V: it is empty"],
  [new TextEncoder().encode("#version 450\n"), "not SPIR-V: it does not start with the magic number"],
  [new Uint8Array(whole.buffer, 0, 22), "truncated SPIR-V: 22 bytes are not a whole number of words"],
  [whole.subarray(0, 3), "truncated SPIR-V: it ends within the header"],
  [whole.subarray(0, 7), "truncated SPIR-V: OpName at word 5 runs past the end"],
  [assemble([Op.Function, 1, 2, 0, 3]), "truncated SPIR-V: it ends within a function"],
  [Uint32Array.from([...assemble(), 0]), "malformed SPIR-V: OpNop at word 5 has a length of zero"],
  [assemble([Op.TypeInt, 1, 32]), "malformed SPIR-V: OpTypeInt at word 5 has too few operands"],
  [assemble([Op.Name, 1, 0x61616161]), "malformed SPIR-V: OpName at word 5 has a string without an end"],
])("bad input %#", (binary, message) => {
  expect(() => decode(binary)).toThrow(InvalidSpirvError);
  expect(() => decode(binary)).toThrow(message);
});
