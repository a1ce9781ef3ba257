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

interface OperatorNames {
  /** As the source spells it. */
  readonly spelling: string;
  /** What glslang's tree calls it, and the assignment that applies it. */
  readonly label: string;
  readonly assignmentLabel: string;
}

function row(
  spelling: string,
  label: string,
  assignmentLabel = `${label} second child into first child`,
): OperatorNames {
  return { spelling, label, assignmentLabel };
}

export const operators: Readonly<Record<Operator, OperatorNames>> = {
  [Operator.Negate]: row("-", "Negate value"),
  [Operator.LogicalNot]: row("!", "Negate conditional"),
  [Operator.Complement]: row("~", "Bitwise not"),
  [Operator.PreIncrement]: row("++", "Pre-Increment"),
  [Operator.PreDecrement]: row("--", "Pre-Decrement"),
  [Operator.PostIncrement]: row("++", "Post-Increment"),
  [Operator.PostDecrement]: row("--", "Post-Decrement"),
  [Operator.Convert]: row("convert", "Convert"),
  [Operator.ArrayLength]: row("length", "array length"),
  [Operator.Add]: row("+", "add"),
  [Operator.Subtract]: row("-", "subtract"),
  [Operator.Multiply]: row("*", "component-wise multiply", "multiply second child into first child"),
  [Operator.Divide]: row("/", "divide"),
  [Operator.Remainder]: row("%", "mod"),
  [Operator.Modulo]: row("%", "mod"),
  [Operator.ShiftLeft]: row("<<", "left-shift", "left shift second child into first child"),
  [Operator.ShiftRight]: row(">>", "right-shift", "right shift second child into first child"),
  [Operator.BitAnd]: row("&", "bitwise and", "and second child into first child"),
  [Operator.BitOr]: row("|", "inclusive-or", "or second child into first child"),
  [Operator.BitXor]: row("^", "exclusive-or", "exclusive or second child into first child"),
  [Operator.VectorTimesScalar]: row("*", "vector-scale", "vector scale second child into first child"),
  [Operator.MatrixTimesScalar]: row("*", "matrix-scale", "matrix scale second child into first child"),
  [Operator.VectorTimesMatrix]: row("*", "vector-times-matrix", "matrix mult second child into first child"),
  [Operator.MatrixTimesVector]: row("*", "matrix-times-vector"),
  [Operator.MatrixTimesMatrix]: row("*", "matrix-multiply", "matrix mult second child into first child"),
  [Operator.Equal]: row("==", "Compare Equal"),
  [Operator.NotEqual]: row("!=", "Compare Not Equal"),
  [Operator.Less]: row("<", "Compare Less Than"),
  [Operator.Greater]: row(">", "Compare Greater Than"),
  [Operator.LessOrEqual]: row("<=", "Compare Less Than or Equal"),
  [Operator.GreaterOrEqual]: row(">=", "Compare Greater Than or Equal"),
  [Operator.LogicalAnd]: row("&&", "logical-and"),
  [Operator.LogicalOr]: row("||", "logical-or"),
  [Operator.LogicalXor]: row("^^", "logical-xor"),
  [Operator.Comma]: row(",", "Comma"),
  [Operator.Assign]: row("=", "move", "move second child to first child"),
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
