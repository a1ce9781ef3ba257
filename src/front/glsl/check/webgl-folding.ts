// The built-ins that WebGL computes in constant expressions and glslang leaves until run time. They are apart from the
// other folds because every other shader must get glslang's code.

import type { Fold } from "../../../core/intrinsics/intrinsic.ts";
import { floatValue } from "../../../core/types/constant.ts";
import { float16Bits, halfValue, nearestHalf } from "../../../spirv/builder/float-bits.ts";

/** By column. */
type Matrix = number[][];

export function webGlFold(name: string): Fold | undefined {
  switch (name) {
    case "transpose":
      return ofMatrix((matrix) => transposed(matrix).flat());
    case "determinant":
      return ofMatrix((matrix) => [determinant(matrix)]);
    case "inverse":
      return ofMatrix((matrix) => {
        const whole = determinant(matrix);
        return matrix.flatMap((column, x) => column.map((_, y) => cofactor(matrix, y, x) / whole));
      });
    case "packSnorm2x16":
      return packing((x) => Math.round(Math.min(Math.max(x, -1), 1) * 0x7fff));
    case "packUnorm2x16":
      return packing((x) => Math.round(Math.min(Math.max(x, 0), 1) * 0xffff));
    case "packHalf2x16":
      return packing((x) => float16Bits(nearestHalf(x)));
    case "unpackSnorm2x16":
      return unpacking((bits) => Math.max(((bits << 16) >> 16) / 0x7fff, -1));
    case "unpackUnorm2x16":
      return unpacking((bits) => bits / 0xffff);
    case "unpackHalf2x16":
      return unpacking(halfValue);
    default:
      return undefined;
  }
}

function ofMatrix(rule: (matrix: Matrix) => number[]): Fold {
  return ([{ type, value }]) =>
    rule(
      Array.from({ length: type.columns }, (_, x) => value.slice(x * type.size, (x + 1) * type.size).map(floatValue)),
    );
}

function transposed(matrix: Matrix): Matrix {
  return matrix[0].map((_, y) => matrix.map((column) => column[y]));
}

function determinant(matrix: Matrix): number {
  return matrix.length === 0 ? 1 : matrix[0].reduce((sum, each, y) => sum + each * cofactor(matrix, 0, y), 0);
}

function cofactor(matrix: Matrix, x: number, y: number): number {
  const minor = matrix.filter((_, i) => i !== x).map((column) => column.filter((_, i) => i !== y));
  return ((x + y) % 2 === 0 ? 1 : -1) * determinant(minor);
}

function packing(bitsOf: (x: number) => number): Fold {
  return ([{ value }]) => [((bitsOf(floatValue(value[1])) << 16) | (bitsOf(floatValue(value[0])) & 0xffff)) >>> 0];
}

function unpacking(numberOf: (bits: number) => number): Fold {
  return ([{ value }]) => [numberOf(Number(value[0]) & 0xffff), numberOf(Number(value[0]) >>> 16)];
}
