// The functions of cooperative matrices, cooperative vectors and tensors. An extended type stands for any of its family.

import { Stages } from "../../../../core/source/stage.ts";
import { Basic, traits } from "../../../../core/types/basic.ts";
import type { Feature } from "../../language/dialect.ts";
import { extension, since } from "../versions.ts";
import { each, type Family, type Overloads } from "./family.ts";

const WHERE = since(450);
const WIDE_OFFSETS = extension("GL_EXT_shader_64bit_indexing");
const INTEGERS = [Basic.Int8, Basic.Int16, Basic.Int, Basic.Int64, Basic.Uint8, Basic.Uint16, Basic.Uint, Basic.Uint64];
const NUMBERS = [...INTEGERS, Basic.Float16, Basic.Float, Basic.Double];
const STORED = [...NUMBERS, Basic.BFloat16, Basic.FloatE5M2, Basic.FloatE4M3];

export function cooperativeFunctions(): Family {
  return { ...matrices(), ...nvMatrices(), ...tensorAddressing(), ...vectors(), ...conversions(), ...tensors() };
}

function row(needs: Feature, signatures: string | string[], basics?: Basic[]): Overloads {
  const over = basics && each(...basics);
  return { signatures: [signatures].flat().join(" | "), where: WHERE, needs, over, isGeneric: true };
}

/** With `offset` as a `uint`, and then as a `uint64_t`. */
function withOffsets(needs: Feature, signatures: string[], basics?: Basic[], wide = WIDE_OFFSETS): Overloads[] {
  const text = signatures.join(" | ");
  return [
    row(needs, text.replaceAll("offset", "uint"), basics),
    row(wide, text.replaceAll("offset", "uint64_t"), basics),
  ];
}

function matrices(): Family {
  const needs = extension("GL_KHR_cooperative_matrix");
  const access = (matrix: string): Overloads[] => {
    const signatures = ["T", "vec2<T>", "vec4<T>"].map(
      (type) => `void(${matrix}, memory ${type}[], offset, uint, int)`,
    );
    return withOffsets(needs, signatures, STORED);
  };
  const maintenance = extension("GL_EXT_cooperative_matrix_maintenance1");
  const family: Family = {
    coopMatLoad: access("out coopmat"),
    coopMatStore: access("coopmat"),
    coopMatMulAdd: row(needs, "coopmat(coopmat, coopmat, coopmat) | coopmat(coopmat, coopmat, coopmat, int)"),
    coopMatGetCoordinateEXT: row(maintenance, "uvec2(coopmat, uint)"),
  };
  for (const [suffix, own] of Object.entries({ NV: extension("GL_NV_cooperative_matrix2"), EXT: maintenance })) {
    family[`coopMatReduce${suffix}`] = row(own, "void(out coopmat, coopmat, int, function)");
    family[`coopMatTranspose${suffix}`] = row(own, "void(out coopmat, coopmat)");
    family[`coopMatPerElement${suffix}`] = { ...row(own, "void()"), isVariadic: true };
  }
  return family;
}

function nvMatrices(): Family {
  const needs = extension("GL_NV_cooperative_matrix", "GL_NV_integer_cooperative_matrix");
  const own = (signatures: string[]): Overloads => ({
    ...row(needs, signatures),
    where: since(450, undefined, Stages.Compute),
  });
  const unsigned = "uint8_t uint16_t uint uint64_t uvec2 uvec4";
  const integers = `${unsigned} ${unsigned.replaceAll("uint", "int").replaceAll("uvec", "ivec")}`;
  const access = (direction: string, floats: string): Overloads =>
    own(
      Object.entries({ f: `${floats} ${unsigned}`, i: integers, u: integers }).flatMap(([letter, types]) =>
        types.split(" ").map((type) => `void(${direction}${letter}coopmatNV, memory ${type}[], uint, uint, bool)`),
      ),
    );
  return {
    coopMatLoadNV: access("out ", "float16_t float"),
    coopMatStoreNV: access("", "float16_t float double"),
    coopMatMulAddNV: own([..."fiu"].map((letter) => "M(M, M, M)".replaceAll("M", `${letter}coopmatNV`))),
  };
}

function tensorAddressing(): Family {
  const needs = extension("GL_NV_cooperative_matrix2");
  const [layout, view] = ["tensorLayoutNV", "tensorViewNV"];
  const setter = (type: string, ...counts: number[]): Overloads =>
    row(
      needs,
      counts.map((count) => `${type}(${type}${", uint".repeat(count)})`),
    );
  const access = (matrix: string, ...endings: string[]): Overloads[] =>
    withOffsets(
      needs,
      ["", `, ${view}`].flatMap((viewed) =>
        endings.map((ending) => `void(${matrix}, memory uint8_t[], offset, ${layout}${viewed}${ending})`),
      ),
    );
  const ranks = [1, 2, 3, 4, 5];
  return {
    coopMatLoadTensorNV: access("inout coopmat", "", ", function", ", function, function"),
    coopMatStoreTensorNV: access("coopmat", ""),
    createTensorLayoutNV: row(needs, `${layout}(uint) | ${layout}(uint, uint)`),
    createTensorViewNV: row(needs, [
      `${view}(uint)`,
      ...[0, ...ranks].map((n) => `${view}(uint, bool${", uint".repeat(n)})`),
    ]),
    setTensorLayoutBlockSizeNV: setter(layout, ...ranks),
    setTensorLayoutDimensionNV: setter(layout, ...ranks),
    setTensorLayoutStrideNV: setter(layout, ...ranks),
    setTensorLayoutClampValueNV: setter(layout, 1),
    sliceTensorLayoutNV: setter(layout, 2, 4, 6, 8, 10),
    setTensorViewDimensionsNV: setter(view, ...ranks),
    setTensorViewStrideNV: setter(view, ...ranks),
    setTensorViewClipNV: setter(view, 4),
  };
}

function vectors(): Family {
  const needs = extension("GL_NV_cooperative_vector");
  const over = (...signatures: string[]): Overloads[] => withOffsets(needs, signatures, NUMBERS);
  const product = (bias: string): string =>
    `void(out coopvecNV, coopvecNV, int, T[], offset, int, ${bias}uint, uint, int, bool, uint)`;
  return {
    coopVecLoadNV: over("void(out coopvecNV, memory gen<T>[], offset)"),
    coopVecStoreNV: over("void(coopvecNV, memory gen<T>[], offset)"),
    coopVecMatMulNV: over(product("")),
    coopVecMatMulAddNV: over(...NUMBERS.map((basic) => product(`${traits[basic].name}[], offset, int, `))),
    coopVecOuterProductAccumulateNV: over("void(coopvecNV, coopvecNV, T[], offset, uint, int, int)"),
    coopVecReduceSumAccumulateNV: over("void(coopvecNV, T[], offset)"),
  };
}

function conversions(): Family {
  const needs = extension("GL_QCOM_cooperative_matrix_conversion");
  const words = [Basic.Int, Basic.Uint, Basic.Float, Basic.Float16];
  const all = [...words, Basic.Int8, Basic.Uint8];
  return {
    bitcastQCOM: row(
      needs,
      words.map((basic) => `void(T[], ${traits[basic].name}[])`),
      words,
    ),
    extractSubArrayQCOM: row(needs, "void(T[], uint, T[])", words),
    vectorToCoopmatQCOM: row(needs, "void(T[], coopmat)", all),
    coopmatToVectorQCOM: row(needs, "void(coopmat, T[])", all),
  };
}

function tensors(): Family {
  const needs = extension("GL_ARM_tensors");
  const access = (tensor: string, scalar: string): Overloads => ({
    ...row(
      needs,
      [scalar, "T[]"].map((data) => `void(${tensor} tensorARM, uint[], ${data}, uint)`),
      [Basic.Bool, ...STORED],
    ),
    isVariadic: true,
  });
  return {
    tensorReadARM: access("readonly", "out T"),
    tensorWriteARM: access("writeonly", "T"),
    tensorSizeARM: row(needs, "uint(readonly writeonly tensorARM, uint)"),
  };
}
