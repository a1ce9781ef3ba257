// Reading statements.

import { checkJump, enterControlFlow } from "../../../core/semantics/control-flow.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { caseNode, ifNode, loopNode, sequenceNode } from "../../../core/tree/build.ts";
import {
  type Expression,
  type IfNode,
  Jump,
  type LoopNode,
  NodeKind,
  type SequenceNode,
  type Statement,
} from "../../../core/tree/nodes.ts";
import { Token } from "../../preprocess/tokens.ts";
import { applyAttributes } from "../check/attributes.ts";
import { noQualifiers } from "../check/declared.ts";
import { checkNameUse, isUndeclared, useUnknownType } from "../check/names.ts";
import { qualifyType } from "../check/qualifiers.ts";
import { checkReturn, checkSwitch } from "../check/statements.ts";
import { errorValue, requireBool } from "../check/values.ts";
import { Word } from "../language/keywords.ts";
import { parseAttributes } from "./attributes.ts";
import { continueDeclaration, parseDeclaration, parseVariable } from "./declarations.ts";
import { continueName, parseConstructor, parseExpression } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { atQualifier, parseQualifiers } from "./qualifiers.ts";
import { inParentheses, recovering } from "./recovery.ts";
import { atType, parseDeclarator, parseType } from "./types.ts";

/** The statements of a block, up to its closing brace, where it stops. Undefined if they leave no node. */
export function parseStatements(parser: Parser): SequenceNode | undefined {
  let sequence: SequenceNode | undefined;
  for (let isFirst = true; parser.token !== Token.RightBrace; isFirst = false) {
    const statement = parser.recovers ? recovering(parser, parseStatement) : parseStatement(parser);
    if (statement === undefined) continue;
    // In glslang's tree a block has a line only if its very first statement leaves a node.
    if (sequence === undefined) sequence = sequenceNode(isFirst ? statement.position : NOWHERE, [statement]);
    else sequence.statements.push(statement);
  }
  return sequence;
}

/** Reads one statement and gives its node. Some leave none, as `;` and `float x;` do. */
function parseStatement(parser: Parser): Statement | undefined {
  const { word } = parser.keyword;
  if (word <= Word.Type && parser.token === Token.Word) return parseSimpleStatement(parser);
  switch (word) {
    case Word.If:
      return parseIf(parser);
    case Word.Switch:
      return parseSwitch(parser);
    case Word.While:
      return parseWhile(parser);
    case Word.Do:
      return parseDo(parser);
    case Word.For:
      return parseFor(parser);
    case Word.Case:
    case Word.Default: {
      const { position } = parseCase(parser);
      parser.context.diagnostics.error(position, "bad-switch", "a label must stand directly in the body of a switch");
      return undefined;
    }
    case Word.Break:
      return parseJump(parser, Jump.Break);
    case Word.Continue:
      return parseJump(parser, Jump.Continue);
    case Word.Jump:
      return parseJump(parser, parser.keyword.jump ?? Jump.Discard);
    case Word.Return:
      return parseReturn(parser);
  }
  if (parser.at(Token.LeftBracket)) return parseAttributed(parser);
  if (!parser.at(Token.LeftBrace)) return parseSimpleStatement(parser);
  parser.context.scopes.enter();
  const block = parseBlock(parser);
  parser.context.scopes.leave();
  return block;
}

/** Braces, in whatever scope is open. */
function parseBlock(parser: Parser): SequenceNode | undefined {
  parser.enter();
  const start = parser.advance();
  const block = parseStatements(parser);
  if (block !== undefined) block.scopeStart = start;
  parser.advance();
  parser.leave();
  return block;
}

/** A declaration, an expression or nothing, and its semicolon. */
function parseSimpleStatement(parser: Parser): Statement | undefined {
  const { position, token } = parser;
  const { word } = parser.keyword;
  if (token === Token.Semicolon) return void parser.advance();
  if (word >= Word.Precision) return parseDeclaration(parser);
  if (atType(parser)) {
    const type = parseType(parser);
    if (parser.token !== Token.LeftParen) return continueDeclaration(parser, noQualifiers(position), type);
    parser.pending = parseConstructor(parser, type);
  } else if (parser.recovers && parser.tokens.name.binding === undefined && parser.atName()) {
    const { name } = parser.tokens;
    parser.advance();
    if (parser.atName() && !parser.beginsLine()) {
      return continueDeclaration(parser, noQualifiers(position), useUnknownType(parser.context, position, name));
    }
    parser.pending = continueName(parser, position, name);
  }
  const expression = parseExpression(parser);
  // An undeclared name with more after it was meant as a type or a keyword, and has been reported.
  const goesOn = parser.token !== Token.Semicolon && (parser.recovers || parser.atName());
  if (goesOn && isUndeclared(parser.context, expression)) parser.giveUp();
  parser.expect(Token.Semicolon);
  return expression;
}

function parseAttributed(parser: Parser): Statement | undefined {
  const attributes = parseAttributes(parser);
  const { word } = parser.keyword;
  if (![Word.If, Word.Switch, Word.While, Word.Do, Word.For].includes(word)) parser.fail("a loop, 'if' or 'switch'");
  const statement = parseStatement(parser);
  const target = statement?.kind === NodeKind.Sequence ? statement.statements.at(-1) : statement;
  if (target !== undefined) applyAttributes(parser.context, attributes, target);
  return statement;
}

/** The body of a branch or loop. Its scope is open already, and braces add no other. */
function parseBody(parser: Parser): Statement | undefined {
  parser.context.diagnostics.clearPoison();
  return parser.at(Token.LeftBrace) ? parseBlock(parser) : parseStatement(parser);
}

function parseScopedBody(parser: Parser): Statement | undefined {
  parser.context.scopes.enter();
  const body = parseBody(parser);
  parser.context.scopes.leave();
  return body;
}

function parseParenthesized(parser: Parser): Expression {
  return inParentheses(parser, parseExpression) ?? errorValue(parser.position);
}

/** Reads a whole chain of `else if` in one loop. */
function parseIf(parser: Parser): IfNode {
  const { context } = parser;
  const { controlFlowDepth } = context;
  const first = parseBranch(parser);
  for (let last = first; parser.atWord(Word.Else); ) {
    parser.advance();
    if (!parser.atWord(Word.If)) {
      last.whenFalse = parseScopedBody(parser);
      break;
    }
    const next = parseBranch(parser);
    last.whenFalse = next;
    last = next;
  }
  context.controlFlowDepth = controlFlowDepth;
  return first;
}

/** One `if` without its `else`. */
function parseBranch(parser: Parser): IfNode {
  const position = parser.advance();
  const condition = parseParenthesized(parser);
  requireBool(parser.context, position, condition);
  enterControlFlow(parser.context, position);
  return ifNode(position, condition, parseScopedBody(parser), undefined);
}

function parseSwitch(parser: Parser): Statement | undefined {
  const { context } = parser;
  const position = parser.advance();
  const selector = parseParenthesized(parser);
  const { isPoisoned } = context.diagnostics;
  parser.expect(Token.LeftBrace);
  enterControlFlow(context, position);
  context.switchDepth++;
  context.scopes.enter();
  const statements: Statement[] = [];
  while (!parser.at(Token.RightBrace)) {
    const statement = recovering(parser, parseSwitchStatement);
    if (statement !== undefined) statements.push(statement);
    else if (context.dialect.isWebGl && statements.at(-1)?.kind === NodeKind.Case) {
      // To WebGL an empty statement is one too, and may end the switch.
      statements.push(sequenceNode(position, []));
    }
  }
  context.scopes.leave();
  context.switchDepth--;
  context.controlFlowDepth--;
  if (isPoisoned) context.diagnostics.poison();
  const node = checkSwitch(context, position, selector, statements);
  parser.advance();
  return node;
}

function parseSwitchStatement(parser: Parser): Statement | undefined {
  return parser.atWord(Word.Case) || parser.atWord(Word.Default) ? parseCase(parser) : parseStatement(parser);
}

function parseCase(parser: Parser): Statement {
  const isDefault = parser.atWord(Word.Default);
  const position = parser.advance();
  const label = isDefault ? undefined : parseExpression(parser);
  parser.expect(Token.Colon);
  return caseNode(position, label);
}

function enterLoop(parser: Parser): void {
  const { context } = parser;
  enterControlFlow(context, parser.position);
  context.loopDepth++;
  context.scopes.enter();
}

function leaveLoop({ context }: Parser): void {
  context.scopes.leave();
  context.loopDepth--;
  context.controlFlowDepth--;
}

function parseWhile(parser: Parser): LoopNode {
  enterLoop(parser);
  const position = parser.advance();
  const condition = inParentheses(parser, parseLoopCondition);
  parser.context.limits?.checkKind(position, "whileLoops");
  const body = parseBody(parser);
  leaveLoop(parser);
  return loopNode(position, condition, body, undefined, true);
}

function parseDo(parser: Parser): LoopNode {
  enterLoop(parser);
  const start = parser.advance();
  parser.context.limits?.checkKind(start, "doWhileLoops");
  const body = parseBody(parser);
  leaveLoop(parser);
  if (!parser.atWord(Word.While)) parser.fail("'while'");
  const position = parser.advance();
  const condition = parseParenthesized(parser);
  requireBool(parser.context, parser.expect(Token.Semicolon), condition);
  return loopNode(position, condition, body, undefined, false);
}

function parseFor(parser: Parser): SequenceNode {
  enterLoop(parser);
  const position = parser.advance();
  const { start, condition, step } = inParentheses(parser, parseForHeader) ?? {};
  const loop = loopNode(position, condition, parseBody(parser), step, true);
  parser.context.limits?.checkFor(start, loop);
  leaveLoop(parser);
  const sequence = sequenceNode(position, start === undefined ? [loop] : [start, loop]);
  sequence.scopeStart = position;
  return sequence;
}

function parseForHeader(parser: Parser): { start?: Statement; condition?: Expression; step?: Expression } {
  const start = parseSimpleStatement(parser);
  const condition = parser.at(Token.Semicolon) ? undefined : parseLoopCondition(parser);
  parser.expect(Token.Semicolon);
  return { start, condition, step: parser.at(Token.RightParen) ? undefined : parseExpression(parser) };
}

/** An expression, or the declaration of a variable whose value is the condition. */
function parseLoopCondition(parser: Parser): Expression {
  const { context } = parser;
  if (atQualifier(parser) || atType(parser)) {
    const qualifiers = parseQualifiers(parser);
    const type = parseType(parser);
    if (!qualifiers.isEmpty || !parser.at(Token.LeftParen)) {
      const declarator = parseDeclarator(parser);
      parser.require(Token.Equal);
      const assignment = parseVariable(parser, qualifyType(context, qualifiers, type), declarator);
      const condition = assignment ?? checkNameUse(context, declarator.position, declarator.name);
      requireBool(context, declarator.position, condition);
      return condition;
    }
    parser.pending = parseConstructor(parser, type);
  }
  const condition = parseExpression(parser);
  requireBool(context, condition.position, condition);
  return condition;
}

function parseJump(parser: Parser, jump: Jump): Statement {
  parser.requireKeyword();
  const position = parser.advance();
  parser.expect(Token.Semicolon);
  return checkJump(parser.context, position, jump);
}

function parseReturn(parser: Parser): Statement {
  const position = parser.advance();
  const value = parser.at(Token.Semicolon) ? undefined : parseExpression(parser);
  parser.require(Token.Semicolon);
  const node = checkReturn(parser.context, position, value);
  parser.advance();
  return node;
}
