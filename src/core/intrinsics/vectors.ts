// Geometry, matrices and the comparison of vectors: GLSL 4.60, 8.5 to 8.7.

import { Op, Std450 } from "../../spirv/generated/enums.ts";
import { isFloating } from "../types/basic.ts";
import { type Constant, floatValue, type Scalar, wrapInteger } from "../types/constant.ts";
import type { Type } from "../types/type.ts";
import { byComponent, ofFloats, ofVectors } from "./folding.ts";
import type { ConstantArgument, Fold } from "./intrinsic.ts";
import { core, type Rows, SPECIAL, standard } from "./rows.ts";

export function vectorIntrinsics(): Rows {
  return {
    length: { lowering: standard(Std450.Length), fold: ofVectors((v) => [length(v)]) },
    distance: { lowering: standard(Std450.Distance), fold: ofVectors((a, b) => [length(a.map((x, i) => b[i] - x))]) },
    dot: { lowering: SPECIAL, fold: foldDot },
    cross: { lowering: standard(Std450.Cross), fold: ofVectors(cross) },
    normalize: { lowering: standard(Std450.Normalize), fold: ofVectors((v) => v.map((x) => x / length(v))) },
    faceforward: {
      lowering: standard(Std450.FaceForward),
      fold: ofVectors((normal, incident, reference) => (dot(incident, reference) < 0 ? normal : normal.map((x) => -x))),
    },
    reflect: { lowering: standard(Std450.Reflect), fold: ofVectors(reflect) },
    refract: { lowering: standard(Std450.Refract), fold: ofVectors(refract) },

    matrixCompMult: { lowering: SPECIAL, fold: ofFloats((x, y) => x * y) },
    outerProduct: {
      lowering: core(Op.OuterProduct),
      fold: ofVectors((column, row) => row.flatMap((y) => column.map((x) => x * y))),
    },
    transpose: SPECIAL,
    determinant: standard(Std450.Determinant),
    inverse: standard(Std450.MatrixInverse),

    lessThan: {
      lowering: core({ float: Op.FOrdLessThan, signed: Op.SLessThan, unsigned: Op.ULessThan }),
      fold: comparison((x, y) => x < y),
    },
    lessThanEqual: {
      lowering: core({ float: Op.FOrdLessThanEqual, signed: Op.SLessThanEqual, unsigned: Op.ULessThanEqual }),
      fold: comparison((x, y) => x <= y),
    },
    greaterThan: {
      lowering: core({ float: Op.FOrdGreaterThan, signed: Op.SGreaterThan, unsigned: Op.UGreaterThan }),
      fold: comparison((x, y) => x > y),
    },
    greaterThanEqual: {
      lowering: core({ float: Op.FOrdGreaterThanEqual, signed: Op.SGreaterThanEqual, unsigned: Op.UGreaterThanEqual }),
      fold: comparison((x, y) => x >= y),
    },
    equal: {
      lowering: core({ float: Op.FOrdEqual, signed: Op.IEqual, unsigned: Op.IEqual, bool: Op.LogicalEqual }),
      fold: comparison((x, y) => x === y),
    },
    notEqual: {
      lowering: core({
        float: Op.FUnordNotEqual,
        signed: Op.INotEqual,
        unsigned: Op.INotEqual,
        bool: Op.LogicalNotEqual,
      }),
      fold: comparison((x, y) => x !== y),
    },
    any: { lowering: core(Op.Any), fold: ([{ value }]) => [Number(value.includes(1))] },
    all: { lowering: core(Op.All), fold: ([{ value }]) => [Number(!value.includes(0))] },
    not: { lowering: core(Op.LogicalNot), fold: byComponent(([x]) => Number(!x)) },
  };
}

function comparison(test: (x: Scalar, y: Scalar) => boolean): Fold {
  return byComponent(([x, y], [{ type }]) =>
    Number(isFloating(type.basic) ? test(floatValue(x), floatValue(y)) : test(x, y)),
  );
}

function foldDot(args: readonly ConstantArgument[], result: Type): Constant | undefined {
  if (isFloating(result.basic)) return ofVectors((a, b) => [dot(a, b)])(args, result);
  const [a, b] = args.map(({ value }) => value.map((each) => BigInt(each as number | bigint)));
  const sum = a.reduce((total, x, i) => total + x * b[i], 0n);
  return [wrapInteger(sum, result.basic)];
}

function dot(a: number[], b: number[]): number {
  return a.reduce((sum, x, i) => sum + x * b[i], 0);
}

function length(v: number[]): number {
  return Math.sqrt(dot(v, v));
}

function cross(a: number[], b: number[]): number[] {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

function reflect(incident: number[], normal: number[]): number[] {
  const twice = dot(incident, normal) * 2;
  return incident.map((x, i) => x - twice * normal[i]);
}

function refract(incident: number[], normal: number[], [eta]: number[]): number[] {
  const cosine = dot(incident, normal);
  const k = 1 - eta * eta * (1 - cosine * cosine);
  return incident.map((x, i) => (k < 0 ? 0 : eta * x - (eta * cosine + Math.sqrt(k)) * normal[i]));
}
