// Prints expressions, which all the targets write alike. Parentheses follow WGSL's rules, which are the strictest.

import { type Assignment, type Expression, Form } from "./tree.ts";

/** How tightly an expression binds. Bitwise operators and shifts mix with no other. */
enum Rank {
  Conditional,
  Bitwise,
  Logical,
  Relation,
  Sum,
  Product,
  Unary,
  Primary,
}

function rankOf({ form, text }: Expression): Rank {
  if (form === Form.Binary) return rankOfOperator(text);
  if (form === Form.Conditional) return Rank.Conditional;
  return form === Form.Unary || form === Form.Cast || form === Form.Broadcast ? Rank.Unary : Rank.Primary;
}

function rankOfOperator(operator: string): Rank {
  switch (operator) {
    case "*":
    case "/":
    case "%":
      return Rank.Product;
    case "+":
    case "-":
      return Rank.Sum;
    case "&&":
    case "||":
      return Rank.Logical;
    case "&":
    case "|":
    case "^":
    case "<<":
    case ">>":
      return Rank.Bitwise;
    default:
      return Rank.Relation;
  }
}

/** Whether `a = a op b` can be written `a op= b`. */
export function hasCompoundForm(operator: string): boolean {
  const rank = rankOfOperator(operator);
  return rank !== Rank.Logical && rank !== Rank.Relation;
}

export function print(expression: Expression): string {
  const { text, operands } = expression;
  switch (expression.form) {
    case Form.Name:
    case Form.Literal:
      return text;
    case Form.Member:
      return `${tight(operands[0], Rank.Primary)}.${text}`;
    case Form.Binary:
      return printBinary(operands[0], text, operands[1]);
    case Form.Call:
    case Form.Splat:
      return `${text}(${printArguments(operands, 0)})`;
    case Form.Index:
      return `${tight(operands[0], Rank.Primary)}[${print(operands[1])}]`;
    case Form.Unary:
      return text + tight(operands[0], Rank.Primary);
    case Form.Method:
      return `${tight(operands[0], Rank.Primary)}.${text}(${printArguments(operands, 1)})`;
    case Form.Cast:
    case Form.Broadcast:
      return `(${text})${tight(operands[0], Rank.Primary)}`;
    case Form.List:
      return operands.length === 0 ? `${text}{}` : `${text}{ ${printArguments(operands, 0)} }`;
    case Form.Conditional: {
      const [condition, whenTrue, whenFalse] = operands.map((operand) => tight(operand, Rank.Logical));
      return `${condition} ? ${whenTrue} : ${whenFalse}`;
    }
  }
}

/** Without its semicolon. */
export function printAssignment({ target, operator, value }: Assignment): string {
  return value === undefined ? tight(target, Rank.Primary) + operator : `${print(target)} ${operator} ${print(value)}`;
}

function tight(expression: Expression, least: Rank): string {
  return rankOf(expression) < least ? `(${print(expression)})` : print(expression);
}

function printBinary(left: Expression, operator: string, right: Expression): string {
  const rank = rankOfOperator(operator);
  const least = rank === Rank.Bitwise ? Rank.Unary : rank + 1;
  const chains = rank >= Rank.Sum ? rankOf(left) === rank : rank === Rank.Logical && left.text === operator;
  return `${chains ? print(left) : tight(left, least)} ${operator} ${tight(right, least)}`;
}

function printArguments(args: readonly Expression[], first: number): string {
  let text = "";
  for (let i = first; i < args.length - 1; i++) {
    text += opensAngle(args[i]) ? `(${print(args[i])}), ` : `${print(args[i])}, `;
  }
  return args.length > first ? text + print(args[args.length - 1]) : text;
}

/** `f(a < b, c > d)` would be read as a template. */
function opensAngle(expression: Expression): boolean {
  if (expression.form !== Form.Binary) return false;
  return expression.text === "<" || (rankOf(expression) === Rank.Logical && expression.operands.some(opensAngle));
}
