// The operators of unary and binary nodes.

export enum Operator {
  // Unary
  Negate,
  LogicalNot,
  Complement,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
  /** To the node's basic type, keeping the shape; or between an address and a reference or acceleration structure. */
  Convert,
  /** The length of an array that is sized at run time. */
  ArrayLength,

  // Binary. One operand of an arithmetic or bitwise operator may be a scalar where the other is not.
  Add,
  Subtract,
  /** By component. The products of linear algebra follow. */
  Multiply,
  Divide,
  /** Has the sign of the dividend, as in C, HLSL and WGSL. */
  Remainder,
  /** Has the sign of the divisor, as GLSL's `%` and `mod` do. */
  Modulo,
  ShiftLeft,
  ShiftRight,
  BitAnd,
  BitOr,
  BitXor,
  /** The scalar may be on either side. */
  VectorTimesScalar,
  /** The scalar may be on either side. */
  MatrixTimesScalar,
  VectorTimesMatrix,
  MatrixTimesVector,
  MatrixTimesMatrix,
  /** Gives one bool for operands of any type, as does `NotEqual`. */
  Equal,
  NotEqual,
  Less,
  Greater,
  LessOrEqual,
  GreaterOrEqual,
  LogicalAnd,
  LogicalOr,
  LogicalXor,
  Comma,

  /** The operator of an assignment that computes nothing. */
  Assign,
}

/** As the source spells each. */
export const spellings: Readonly<Record<Operator, string>> = {
  [Operator.Negate]: "-",
  [Operator.LogicalNot]: "!",
  [Operator.Complement]: "~",
  [Operator.PreIncrement]: "++",
  [Operator.PreDecrement]: "--",
  [Operator.PostIncrement]: "++",
  [Operator.PostDecrement]: "--",
  [Operator.Convert]: "convert",
  [Operator.ArrayLength]: "length",
  [Operator.Add]: "+",
  [Operator.Subtract]: "-",
  [Operator.Multiply]: "*",
  [Operator.Divide]: "/",
  [Operator.Remainder]: "%",
  [Operator.Modulo]: "%",
  [Operator.ShiftLeft]: "<<",
  [Operator.ShiftRight]: ">>",
  [Operator.BitAnd]: "&",
  [Operator.BitOr]: "|",
  [Operator.BitXor]: "^",
  [Operator.VectorTimesScalar]: "*",
  [Operator.MatrixTimesScalar]: "*",
  [Operator.VectorTimesMatrix]: "*",
  [Operator.MatrixTimesVector]: "*",
  [Operator.MatrixTimesMatrix]: "*",
  [Operator.Equal]: "==",
  [Operator.NotEqual]: "!=",
  [Operator.Less]: "<",
  [Operator.Greater]: ">",
  [Operator.LessOrEqual]: "<=",
  [Operator.GreaterOrEqual]: ">=",
  [Operator.LogicalAnd]: "&&",
  [Operator.LogicalOr]: "||",
  [Operator.LogicalXor]: "^^",
  [Operator.Comma]: ",",
  [Operator.Assign]: "=",
};

export function isStep(operator: Operator): boolean {
  return operator >= Operator.PreIncrement && operator <= Operator.PostDecrement;
}

export function isComparison(operator: Operator): boolean {
  return operator >= Operator.Equal && operator <= Operator.GreaterOrEqual;
}

export function isShift(operator: Operator): boolean {
  return operator === Operator.ShiftLeft || operator === Operator.ShiftRight;
}
