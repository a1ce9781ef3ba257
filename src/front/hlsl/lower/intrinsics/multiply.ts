// `mul`. The tree's matrices are the transposes of HLSL's, so the operands change places.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { finishBinary } from "../../../../core/semantics/operators.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { PARAMETER_IN, qualifier } from "../../../../core/types/qualifier.ts";
import { matrixType, scalarType, type Type, TypeKind, vectorType } from "../../../../core/types/type.ts";
import { higherBasic, isSingle } from "../../program/numerics.ts";
import { reshape } from "../values/conversions.ts";
import { apply, type Call, operate } from "./calls.ts";

export function multiply(call: Call): Expression {
  const { position, args } = call;
  const basic = higherBasic(Basic.Int, higherBasic(args[0].type.basic, args[1].type.basic));
  const [first, second] = args.map((each) => convertBasic(each, basic));
  if (isSingle(first.type) || isSingle(second.type)) return operate(call, second, Operator.Multiply, first);

  const [a, b] = withAgreeingSizes(first, second);
  if (a.type.kind === TypeKind.Vector) {
    if (b.type.kind === TypeKind.Vector) return apply(call, "dot", [a, b], scalarType(basic));
    return finishBinary(position, vectorType(basic, b.type.size), Operator.MatrixTimesVector, b, a);
  }
  if (b.type.kind === TypeKind.Vector)
    return finishBinary(position, vectorType(basic, a.type.columns), Operator.VectorTimesMatrix, b, a);
  return finishBinary(position, matrixType(basic, a.type.columns, b.type.size), Operator.MatrixTimesMatrix, b, a);
}

/** Where the inner sizes differ, the larger is cut down. */
function withAgreeingSizes(a: Expression, b: Expression): [Expression, Expression] {
  const { basic } = a.type;
  const innerOfB = b.type.columns || b.type.size;
  const inner = Math.min(a.type.size, innerOfB);
  if (a.type.size === innerOfB) return [a, b];
  const hasMatrix = a.type.kind === TypeKind.Matrix || b.type.kind === TypeKind.Matrix;

  const left: Type =
    a.type.kind === TypeKind.Matrix ? matrixType(basic, a.type.columns, inner) : vectorType(basic, inner);
  const right: Type =
    b.type.kind === TypeKind.Matrix ? matrixType(basic, inner, b.type.size) : vectorType(basic, inner);
  const cut = (node: Expression, type: Type): Expression =>
    reshape(node, {
      type,
      qualifier: hasMatrix ? qualifier(node.qualifier.storage) : PARAMETER_IN,
    });
  return [cut(a, left), cut(b, right)];
}
