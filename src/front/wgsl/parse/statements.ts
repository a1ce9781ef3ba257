// Statements and the declarations of values. Locals are bound to their names as they are parsed.

import type { Position } from "../../../core/source/sources.ts";
import {
  Assertion,
  type Attribute,
  Behavior,
  type Block,
  type Branch,
  type Clause,
  DeclarationKind,
  type Expression,
  ExpressionKind,
  type FunctionDeclaration,
  type JumpStatement,
  type LoopStatement,
  NONE,
  Operator,
  type Statement,
  StatementKind,
  ValueDeclaration,
  type ValueKind,
} from "../model/syntax.ts";
import {
  parseAttributes,
  parseExpression,
  parseTemplateList,
  parseType,
  parseUnary,
  STEP_HINT,
} from "./expressions.ts";
import { type Parser, SyntaxFault } from "./parser.ts";
import { Token } from "./tokens.ts";

/** What the checker finds until it knows better. */
const NEXT = Behavior.Next;

/** A block in the scope that is open. That of a function shares the scope of the parameters. */
export function parseBody(p: Parser): Block {
  const attributes = parseAttributes(p);
  const position = p.expect(Token.LeftBrace, p.kind === Token.End ? undefined : "a body always has braces in WGSL");
  const statements = parseStatements(p);
  return block(position, attributes, statements, closeBrace(p));
}

function block(position: Position, attributes: readonly Attribute[], statements: Statement[], end: Position): Block {
  return { kind: StatementKind.Block, position, behaviors: NEXT, attributes, statements, end };
}

function parseBlock(p: Parser): Block {
  return inScope(p, parseBody);
}

function inScope<Result>(p: Parser, parse: (p: Parser) => Result): Result {
  const outer = p.openScope();
  try {
    return parse(p);
  } finally {
    p.closeScope(outer);
  }
}

/** A block that lacks its brace keeps its statements, so that they are checked while it is being typed. */
function closeBrace(p: Parser): Position {
  const { position } = p;
  try {
    p.expect(Token.RightBrace);
  } catch (thrown) {
    noteLoss(p, thrown);
  }
  return position;
}

function noteLoss(p: Parser, thrown: unknown): void {
  if (!(thrown instanceof SyntaxFault)) throw thrown;
  (p.function as FunctionDeclaration).lacksStatements = true;
}

function endsStatements(token: Token): boolean {
  return token === Token.RightBrace || token === Token.End || token === Token.Fn || token === Token.Struct;
}

/** Up to the closing brace or, where one of them may follow, `continuing` or `break if`. */
function parseStatements(p: Parser, stop?: Token.Continuing | Token.Break): Statement[] {
  const statements: Statement[] = [];
  p.nest();
  const { depth } = p;
  while (!endsStatements(p.kind)) {
    if (p.kind === stop && (stop === Token.Continuing || p.following === Token.If)) break;
    if (p.accept(Token.Semicolon)) continue;
    const first = p.at;
    try {
      statements.push(parseStatement(p));
    } catch (thrown) {
      noteLoss(p, thrown);
      p.depth = depth;
      skipStatement(p, first);
    }
  }
  p.depth--;
  return statements;
}

/** Goes past the statement whose first token has the number `first`: to a semicolon, or over its blocks. */
function skipStatement(p: Parser, first: number): void {
  const { kinds } = p.tokens;
  const isFor = kinds[first] === Token.For;
  let depth = 0;
  for (let at = first; at < p.at; at++) {
    if (kinds[at] === Token.LeftBrace) depth++;
    else if (kinds[at] === Token.RightBrace) depth--;
  }
  while (!endsStatements(p.kind) || (p.kind === Token.RightBrace && depth > 0)) {
    const { kind } = p;
    const startsNext = kind === Token.Let || kind === Token.Var || kind === Token.Return;
    if (startsNext && depth === 0 && !isFor && p.at > first) return;
    p.advance();
    if (kind === Token.LeftBrace) depth++;
    else if (kind === Token.RightBrace && --depth === 0 && !p.is(Token.Else)) return;
    else if (kind === Token.Semicolon && depth === 0 && !isFor) return;
  }
}

function parseStatement(p: Parser): Statement {
  const attributes = parseAttributes(p);
  switch (p.kind) {
    case Token.LeftBrace: {
      const { position, statements, end } = parseBlock(p);
      return block(position, attributes, statements as Statement[], end);
    }
    case Token.If:
      return parseIf(p, attributes);
    case Token.Switch:
      return parseSwitch(p, attributes);
    case Token.Loop:
      return inScope(p, () => parseLoop(p, attributes));
    case Token.For:
      return inScope(p, () => parseFor(p, attributes));
    case Token.While: {
      const position = p.advance();
      const condition = parseExpression(p);
      return loop(position, "while", attributes, undefined, condition, parseBlock(p), undefined, undefined);
    }
  }
  if (attributes.length > 0) p.unexpected("a block, 'if', 'switch' or a loop after the attribute");
  const statement = parseSemicolonStatement(p);
  p.expectSemicolon();
  return statement;
}

function parseSemicolonStatement(p: Parser): Statement {
  switch (p.kind) {
    case Token.Return: {
      const position = p.advance();
      const isBare = p.is(Token.Semicolon) || p.is(Token.RightBrace);
      return jump(StatementKind.Return, position, isBare ? undefined : parseExpression(p));
    }
    case Token.Break:
      if (p.following === Token.If) p.fail("'break if' must be the last statement of a 'continuing' block");
      return jump(StatementKind.Break, p.advance(), undefined);
    case Token.Continue:
      return jump(StatementKind.Continue, p.advance(), undefined);
    case Token.Discard:
      return jump(StatementKind.Discard, p.advance(), undefined);
    case Token.ConstAssert: {
      const declaration = new Assertion(p.lexeme, p.advance());
      declaration.condition = parseExpression(p);
      return { kind: StatementKind.Declare, position: declaration.position, behaviors: NEXT, declaration };
    }
    default:
      return parseDeclarationOrUpdate(p);
  }
}

function jump(kind: JumpStatement["kind"], position: Position, value: Expression | undefined): Statement {
  return { kind, position, behaviors: NEXT, value };
}

function parseDeclarationOrUpdate(p: Parser): Statement {
  const { kind, position } = p;
  if (kind !== Token.Let && kind !== Token.Var && kind !== Token.Const) return parseUpdate(p);
  const declaration = parseValueHead(p);
  try {
    parseValueRest(p, declaration);
  } finally {
    // Only now, so that `let x = x;` reads the outer one.
    p.declareLocal(declaration);
  }
  return { kind: StatementKind.Declare, position, behaviors: NEXT, declaration };
}

const VALUE_KINDS: Readonly<Partial<Record<Token, ValueKind>>> = {
  [Token.Const]: DeclarationKind.Const,
  [Token.Override]: DeclarationKind.Override,
  [Token.Let]: DeclarationKind.Let,
};

/** From `let`, `var`, `const` or `override` to the name. The declaration is damaged until its rest is parsed. */
export function parseValueHead(p: Parser): ValueDeclaration {
  const kind = VALUE_KINDS[p.kind] ?? DeclarationKind.Var;
  const start = p.advance();
  const template = kind === DeclarationKind.Var ? parseTemplateList(p) : NONE;
  const { position } = p;
  const declaration = new ValueDeclaration(kind, p.expectName("a name"), position);
  declaration.start = start;
  declaration.template = template;
  declaration.isDamaged = true;
  return declaration;
}

export function parseValueRest(p: Parser, declaration: ValueDeclaration): void {
  const { kind } = declaration;
  if (p.accept(Token.Colon)) declaration.declaredType = parseType(p);
  if (p.accept(Token.Equal)) declaration.initializer = parseExpression(p);
  else if (kind === DeclarationKind.Let || kind === DeclarationKind.Const) {
    p.unexpected("'='", "only a 'var' can be declared without a value");
  }
  declaration.end = p.previousEnd;
  declaration.isDamaged = false;
}

/** An assignment, an increment, a decrement or a call. */
function parseUpdate(p: Parser): Statement {
  const { position, kind } = p;
  if (p.accept(Token.Underscore)) {
    p.expect(Token.Equal);
    return { kind: StatementKind.Evaluate, position, behaviors: NEXT, value: parseExpression(p), isPhony: true };
  }
  const isWord = kind === Token.Identifier || kind === Token.Reserved;
  if (!isWord && kind !== Token.Star && kind !== Token.Ampersand && kind !== Token.LeftParen) {
    p.unexpected("a statement", kind === Token.Increment || kind === Token.Decrement ? STEP_HINT : undefined);
  }
  const target = parseUnary(p);
  const token = p.kind;
  if (token >= Token.StarEqual && token <= Token.Equal) {
    const operator = token === Token.Equal ? Operator.None : token - Token.StarEqual + Operator.Multiply;
    const at = p.advance();
    return { kind: StatementKind.Assign, position: at, behaviors: NEXT, operator, target, value: parseExpression(p) };
  }
  if (token === Token.Increment || token === Token.Decrement) {
    const operator = token === Token.Increment ? Operator.Add : Operator.Subtract;
    return { kind: StatementKind.Assign, position: p.advance(), behaviors: NEXT, operator, target, value: undefined };
  }
  if (target.kind === ExpressionKind.Call && isWord) {
    return { kind: StatementKind.Evaluate, position, behaviors: NEXT, value: target, isPhony: false };
  }
  const isLikeC = token === Token.Identifier && target.kind === ExpressionKind.Identifier;
  return p.unexpected("an assignment or a call", isLikeC ? `declare it as 'var ${p.lexeme.text}: type'` : undefined);
}

function parseIf(p: Parser, attributes: readonly Attribute[]): Statement {
  const { position } = p;
  const branches: Branch[] = [];
  let condition: Expression | undefined;
  do {
    condition = p.accept(Token.If) ? parseExpression(p) : undefined;
    branches.push({ condition, body: parseBlock(p) });
  } while (condition !== undefined && p.accept(Token.Else));
  return { kind: StatementKind.If, position, behaviors: NEXT, attributes, firstWrite: 0, endOfWrites: 0, branches };
}

function parseSwitch(p: Parser, attributes: readonly Attribute[]): Statement {
  const position = p.advance();
  const selector = parseExpression(p);
  const bodyAttributes = parseAttributes(p);
  p.expect(Token.LeftBrace);
  const clauses: Clause[] = [];
  while (!p.accept(Token.RightBrace)) clauses.push(parseClause(p));
  return {
    kind: StatementKind.Switch,
    position,
    behaviors: NEXT,
    attributes,
    firstWrite: 0,
    endOfWrites: 0,
    bodyAttributes,
    selector,
    clauses,
  };
}

function parseClause(p: Parser): Clause {
  const { position } = p;
  const selectors: (Expression | undefined)[] = [];
  if (p.accept(Token.Default)) {
    selectors.push(undefined);
  } else {
    if (!p.accept(Token.Case)) p.unexpected("'case', 'default' or '}'");
    do selectors.push(p.accept(Token.Default) ? undefined : parseExpression(p));
    while (p.accept(Token.Comma) && !p.is(Token.Colon) && !p.is(Token.LeftBrace) && !p.is(Token.At));
  }
  p.accept(Token.Colon);
  return { position, selectors, body: parseBlock(p) };
}

function loop(
  position: Position,
  keyword: LoopStatement["keyword"],
  attributes: readonly Attribute[],
  initializer: Statement | undefined,
  condition: Expression | undefined,
  body: Block,
  continuing: Block | undefined,
  breakCondition: Expression | undefined,
): LoopStatement {
  return {
    kind: StatementKind.Loop,
    position,
    behaviors: NEXT,
    attributes,
    firstWrite: 0,
    endOfWrites: 0,
    keyword,
    initializer,
    condition,
    body,
    continuing,
    breakCondition,
  };
}

/** The `continuing` block is within the scope of the body. */
function parseLoop(p: Parser, attributes: readonly Attribute[]): Statement {
  const position = p.advance();
  const bodyAttributes = parseAttributes(p);
  const opener = p.expect(Token.LeftBrace);
  const statements = parseStatements(p, Token.Continuing);
  const [continuing, breakCondition] = p.accept(Token.Continuing) ? inScope(p, parseContinuing) : [];
  const body = block(opener, bodyAttributes, statements, closeBrace(p));
  return loop(position, "loop", attributes, undefined, undefined, body, continuing, breakCondition);
}

function parseContinuing(p: Parser): [Block, Expression | undefined] {
  const attributes = parseAttributes(p);
  const position = p.expect(Token.LeftBrace);
  const statements = parseStatements(p, Token.Break);
  const breakCondition = p.accept(Token.Break) && p.accept(Token.If) ? parseExpression(p) : undefined;
  if (breakCondition !== undefined) p.expectSemicolon();
  const end = p.expect(Token.RightBrace, breakCondition && "'break if' must be the last statement of 'continuing'");
  return [block(position, attributes, statements, end), breakCondition];
}

function parseFor(p: Parser, attributes: readonly Attribute[]): Statement {
  const position = p.advance();
  p.expect(Token.LeftParen);
  const initializer = p.is(Token.Semicolon) ? undefined : parseDeclarationOrUpdate(p);
  p.expect(Token.Semicolon);
  const condition = p.is(Token.Semicolon) ? undefined : parseExpression(p);
  p.expect(Token.Semicolon);
  const update = p.is(Token.RightParen) ? undefined : parseUpdate(p);
  const closer = p.expect(Token.RightParen);
  const continuing = update && block(update.position, NONE, [update], closer);
  return loop(position, "for", attributes, initializer, condition, parseBlock(p), continuing, undefined);
}
