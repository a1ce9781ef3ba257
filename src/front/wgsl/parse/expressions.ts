// Expressions, types and attributes. WGSL gives some pairs of operators no precedence, and asks for parentheses.

import {
  type Attribute,
  binary,
  call,
  type Expression,
  type Identifier,
  identifier,
  index,
  literal,
  memberAccess,
  NONE,
  Operator,
  operatorText,
  unary,
  type ValueDeclaration,
  type Word,
} from "../model/syntax.ts";
import { BOOL, INVALID } from "../model/types.ts";
import { readNumber } from "./literals.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";

enum Precedence {
  Lowest,
  ShortCircuit,
  Bitwise,
  Relational,
  Shift,
  Additive,
  Multiplicative,
}

function precedenceOf(operator: Operator): Precedence {
  if (operator <= Operator.Remainder) return Precedence.Multiplicative;
  if (operator <= Operator.Subtract) return Precedence.Additive;
  if (operator <= Operator.ShiftRight) return Precedence.Shift;
  if (operator <= Operator.Xor) return Precedence.Bitwise;
  return operator <= Operator.GreaterOrEqual ? Precedence.Relational : Precedence.ShortCircuit;
}

/** Whether an operand of `outer` may be an operation of `inner` without parentheses. */
function mayHold(outer: Operator, inner: Operator): boolean {
  const [outerLevel, innerLevel] = [precedenceOf(outer), precedenceOf(inner)];
  if (outerLevel >= Precedence.Additive) return true;
  if (outerLevel === Precedence.Shift) return false;
  if (outerLevel === Precedence.Relational) return innerLevel > Precedence.Relational;
  return outer === inner || (outerLevel === Precedence.ShortCircuit && innerLevel >= Precedence.Relational);
}

export function parseExpression(p: Parser): Expression {
  p.nest();
  const expression = parseOperations(p, Operator.None, Precedence.Lowest);
  p.depth--;
  return expression;
}

/** Takes the operators that bind more tightly than `level`, which is that of `outer`. */
function parseOperations(p: Parser, outer: Operator, level: Precedence): Expression {
  let left = parseUnary(p);
  let previous = Operator.None;
  while ((p.kind >= Token.Star && p.kind <= Token.BarBar) || p.kind === Token.Decrement) {
    const operator: Operator = p.kind === Token.Decrement ? Operator.Subtract : p.kind - Token.Star + Operator.Multiply;
    const precedence = precedenceOf(operator);
    if (precedence <= level) break;
    if (previous !== Operator.None && !mayHold(operator, previous)) refuseMixing(p, previous, operator);
    else if (previous === Operator.None && outer !== Operator.None && !mayHold(outer, operator)) {
      refuseMixing(p, outer, operator);
    }
    const position = takeOperator(p);
    left = binary(position, operator, left, parseOperations(p, operator, precedence));
    previous = operator;
  }
  return left;
}

/** In an expression `--` is two minus signs, of which this takes the first. */
function takeOperator(p: Parser): number {
  if (p.kind !== Token.Decrement) return p.advance();
  p.kind = Token.Minus;
  return p.position;
}

function refuseMixing(p: Parser, first: Operator, second: Operator): void {
  p.report(`mixing '${operatorText(first)}' and '${operatorText(second)}' needs parentheses`);
}

function unaryOperator(token: Token): Operator {
  switch (token) {
    case Token.Minus:
    case Token.Decrement:
      return Operator.Negate;
    case Token.Bang:
      return Operator.Not;
    case Token.Tilde:
      return Operator.Complement;
    case Token.Star:
      return Operator.Dereference;
    case Token.Ampersand:
      return Operator.AddressOf;
    default:
      return Operator.None;
  }
}

export function parseUnary(p: Parser): Expression {
  const operator = p.kind === Token.Identifier ? Operator.None : unaryOperator(p.kind);
  if (operator === Operator.None) return parsePostfix(p, parsePrimary(p));
  const position = takeOperator(p);
  p.nest();
  const operand = parseUnary(p);
  p.depth--;
  return unary(position, operator, operand);
}

export const STEP_HINT = "'++' and '--' are statements, and come after the variable: 'i++;'";

function parsePrimary(p: Parser): Expression {
  switch (p.kind) {
    case Token.Identifier:
    case Token.Reserved: {
      const name = parseIdentifier(p, "an expression");
      if (!p.accept(Token.LeftParen)) return name;
      const args = p.list(Token.RightParen, parseExpression);
      return call(name, args, p.previousEnd);
    }
    case Token.Number:
      return parseNumber(p);
    case Token.True:
    case Token.False: {
      const value = Number(p.kind === Token.True);
      return literal(p.advance(), p.previousEnd, BOOL, value);
    }
    case Token.LeftParen: {
      const start = p.advance();
      const inner = parseExpression(p);
      p.expect(Token.RightParen);
      inner.start = start;
      inner.end = p.previousEnd;
      return inner;
    }
    default:
      return p.unexpected("an expression", p.kind === Token.Increment ? STEP_HINT : undefined);
  }
}

function parseNumber(p: Parser): Expression {
  const { lexeme } = p;
  const start = p.advance();
  const end = p.previousEnd;
  const fault = lexeme.literalType === undefined ? readNumber(lexeme) : undefined;
  if (fault !== undefined) p.diagnostics.error(start, "bad-literal", fault, { start, end });
  return literal(start, end, lexeme.literalType ?? INVALID, lexeme.literalValue);
}

function parsePostfix(p: Parser, primary: Expression): Expression {
  const { depth } = p;
  let base = primary;
  while (p.kind === Token.Dot || p.kind === Token.LeftBracket) {
    const isMember = p.kind === Token.Dot;
    const opener = p.advance();
    p.nest();
    if (isMember) {
      const { position } = p;
      base = memberAccess(position, base, p.expectName("a member or a swizzle"), p.previousEnd);
    } else {
      const at = parseExpression(p);
      p.expect(Token.RightBracket);
      base = index(opener, base, at, p.previousEnd);
    }
  }
  p.depth = depth;
  return base;
}

/** A name with its template list. If it is a local's, it is resolved here and now. */
function parseIdentifier(p: Parser, what: string): Identifier {
  const start = p.position;
  const name = p.expectName(what);
  const template = parseTemplateList(p);
  const node = identifier(start, p.previousEnd, name, template);
  const local = name.declaration as ValueDeclaration | undefined;
  if (local === undefined) p.uses.push(node);
  else local.lastUse = start;
  node.declaration = local;
  return node;
}

export function parseType(p: Parser): Identifier {
  const type = parseIdentifier(p, "a type");
  if (p.kind === Token.Less) p.fail("this template list has no '>'");
  return type;
}

export function parseTemplateList(p: Parser): readonly Expression[] {
  if (!p.accept(Token.TemplateStart)) return NONE;
  if (p.kind === Token.TemplateEnd) p.unexpected("a type or an expression");
  return p.list(Token.TemplateEnd, parseExpression);
}

export function parseAttributes(p: Parser): readonly Attribute[] {
  if (p.kind !== Token.At) return NONE;
  const attributes: Attribute[] = [];
  while (p.accept(Token.At)) {
    const { text, position } = p.expectWord("the name of an attribute");
    let args: readonly Expression[] = NONE;
    let words: readonly Word[] = NONE;
    if (p.accept(Token.LeftParen)) {
      if (p.is(Token.RightParen)) p.unexpected("an argument");
      if (text === "builtin" || text === "interpolate" || text === "diagnostic") words = parseWords(p);
      else args = p.list(Token.RightParen, parseExpression);
    }
    attributes.push({ text, position, args, words });
  }
  return attributes;
}

/** The words after an opening parenthesis. A diagnostic rule may have two parts, as in `vendor.rule`. */
export function parseWords(p: Parser): Word[] {
  return p.list(Token.RightParen, () => {
    const first = p.expectWord("a name");
    if (!p.accept(Token.Dot)) return first;
    return { text: `${first.text}.${p.expectWord("a name").text}`, position: first.position };
  });
}
