// Which operator each token is, and how tightly it binds. Both languages have C's.

import { Operator } from "../../core/tree/operators.ts";
import { Token } from "../preprocess/tokens.ts";

/** From the loosest binding to the tightest. */
const BINARY_LEVELS: readonly (readonly (readonly [Token, Operator])[])[] = [
  [[Token.BarBar, Operator.LogicalOr]],
  [[Token.CaretCaret, Operator.LogicalXor]],
  [[Token.AmpersandAmpersand, Operator.LogicalAnd]],
  [[Token.Bar, Operator.BitOr]],
  [[Token.Caret, Operator.BitXor]],
  [[Token.Ampersand, Operator.BitAnd]],
  [
    [Token.EqualEqual, Operator.Equal],
    [Token.BangEqual, Operator.NotEqual],
  ],
  [
    [Token.Less, Operator.Less],
    [Token.Greater, Operator.Greater],
    [Token.LessEqual, Operator.LessOrEqual],
    [Token.GreaterEqual, Operator.GreaterOrEqual],
  ],
  [
    [Token.ShiftLeft, Operator.ShiftLeft],
    [Token.ShiftRight, Operator.ShiftRight],
  ],
  [
    [Token.Plus, Operator.Add],
    [Token.Minus, Operator.Subtract],
  ],
  [
    [Token.Star, Operator.Multiply],
    [Token.Slash, Operator.Divide],
    [Token.Percent, Operator.Remainder],
  ],
];

/** By token. A token that is no binary operator has the precedence 0. */
export const precedences = new Uint8Array(Token.Stray + 1);
export const binaryOperators = new Uint8Array(Token.Stray + 1);
BINARY_LEVELS.forEach((level, index) => {
  for (const [token, operator] of level) {
    precedences[token] = index + 1;
    binaryOperators[token] = operator;
  }
});

/** By token, from `Token.Equal` on. */
const ASSIGNMENTS: readonly Operator[] = [
  Operator.Assign,
  Operator.Add,
  Operator.Subtract,
  Operator.Multiply,
  Operator.Divide,
  Operator.Remainder,
  Operator.ShiftLeft,
  Operator.ShiftRight,
  Operator.BitAnd,
  Operator.BitOr,
  Operator.BitXor,
];

export function assignmentOperator(token: Token): Operator | undefined {
  return token >= Token.Equal && token <= Token.CaretEqual ? ASSIGNMENTS[token - Token.Equal] : undefined;
}

/** Unary plus has no operator: it leaves nothing in the tree. */
export function prefixOperator(token: Token): Operator | undefined {
  switch (token) {
    case Token.Minus:
      return Operator.Negate;
    case Token.Bang:
      return Operator.LogicalNot;
    case Token.Tilde:
      return Operator.Complement;
    case Token.Increment:
      return Operator.PreIncrement;
    case Token.Decrement:
      return Operator.PreDecrement;
    default:
      return undefined;
  }
}
