// Reading declarations: variables, blocks, functions and defaults.

import { NOWHERE } from "../../../core/source/sources.ts";
import { sequenceNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind, type SequenceNode } from "../../../core/tree/nodes.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import { type Type, TypeKind, VOID } from "../../../core/types/type.ts";
import { type Name, Token } from "../../preprocess/tokens.ts";
import type { Attribute } from "../check/attributes.ts";
import { declareBlock } from "../check/blocks.ts";
import type { Declarator, DeclaredType, Initializer, Named, Qualifiers } from "../check/declared.ts";
import { setDefaultPrecision } from "../check/default-precision.ts";
import {
  beginFunction,
  checkParameter,
  declarePrototype,
  endFunction,
  type FunctionHeader,
  leaveBodyScope,
} from "../check/functions.ts";
import { lookUp, useUnknownType } from "../check/names.ts";
import { qualifyType } from "../check/qualifiers.ts";
import { requalify } from "../check/redeclarations.ts";
import { declareReferenceAhead } from "../check/references.ts";
import { declareDefaults } from "../check/stage-layout.ts";
import { declareTypeAlone, declareUnchecked, declareVariable } from "../check/variables.ts";
import * as features from "../language/features.ts";
import { Word } from "../language/keywords.ts";
import { parseAttributes } from "./attributes.ts";
import { parseAssignment } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { parseQualifiers } from "./qualifiers.ts";
import { recovering, skipAfterFunction, skipStrayStatements } from "./recovery.ts";
import { atExecutionMode, parseExecutionMode } from "./spirv.ts";
import { parseStatements } from "./statements.ts";
import { atType, declaredType, parseDeclarator, parseDimensions, parseMembers, parseType } from "./types.ts";

export function parseUnit(parser: Parser): void {
  const { module, dialect } = parser.context;
  parser.advance();
  while (!parser.at(Token.End)) {
    dialect.hasCode = true;
    if (parser.at(Token.Semicolon)) {
      dialect.require(parser.position, features.emptyDeclaration, "a ';' by itself outside a function");
      dialect.refuseInWebGl(parser.position, "a ';' by itself outside a function");
      parser.advance();
    } else if (parser.recovers && atStatement(parser)) {
      const hint = "is there a '}' too many before it?";
      parser.context.diagnostics.clearPoison();
      parser.context.diagnostics.error(parser.position, "syntax", "a statement must be inside a function", { hint });
      skipStrayStatements(parser);
    } else {
      const { position } = parser;
      const followsFunction = module.items.at(-1)?.kind === NodeKind.Function;
      const initializers = recovering(parser, parseGlobal, followsFunction ? skipAfterFunction(position) : undefined);
      if (initializers !== undefined) module.items.push(initializers);
    }
  }
}

const STATEMENT_WORDS = [Word.If, Word.Else, Word.For, Word.While, Word.Do, Word.Switch, Word.Return, Word.Jump];

function atStatement(parser: Parser): boolean {
  if (!parser.atName()) return STATEMENT_WORDS.includes(parser.keyword.word);
  const kind = lookUp(parser.context, parser.tokens.name)?.kind;
  return kind === SymbolKind.Variable || kind === SymbolKind.BlockMember;
}

/** Thrown at a function that is defined inside another, to leave that one as if its braces had been closed. */
class UnclosedBody {
  constructor(readonly next: FunctionHeader) {}
}

function parseGlobal(parser: Parser): SequenceNode | undefined {
  for (let next: FunctionHeader | undefined; ; ) {
    try {
      if (next === undefined) return parseDeclaration(parser);
      parseFunctionBody(parser, next);
      return undefined;
    } catch (thrown) {
      if (!(thrown instanceof UnclosedBody)) throw thrown;
      const { context } = parser;
      while (!context.scopes.isGlobal) context.scopes.leave();
      Object.assign(context, { function: undefined, controlFlowDepth: 0, loopDepth: 0, switchDepth: 0 });
      Object.assign(parser, { nesting: 0, openBraces: 0 });
      next = thrown.next;
    }
  }
}

/** Gives the assignments that initialize what is declared, if there are any. */
export function parseDeclaration(parser: Parser): SequenceNode | undefined {
  const { word } = parser.keyword;
  if (word === Word.Spirv && atExecutionMode(parser)) {
    parseExecutionMode(parser);
    return undefined;
  }
  if (word === Word.Precision) {
    parseDefaultPrecision(parser);
    return undefined;
  }
  if (parser.at(Token.LeftBracket)) {
    const attributes = parseAttributes(parser);
    const returns = qualifyType(parser.context, parseQualifiers(parser), parseType(parser));
    parseFunction(parser, returns, { position: parser.position, name: parser.expectName() }, attributes);
    return undefined;
  }
  const qualifiers = parseQualifiers(parser);
  // After `buffer`, the name of a reference begins the definition of a block that was declared ahead.
  const namesBlock =
    qualifiers.qualifier.storage === Storage.Buffer && declaredType(parser)?.kind === TypeKind.Reference;
  if (qualifiers.isEmpty || (atType(parser) && !namesBlock))
    return continueDeclaration(parser, qualifiers, parseType(parser));
  if (parser.at(Token.Semicolon)) declareDefaults(parser.context, qualifiers);
  else return parseBlockOrNames(parser, qualifiers);
  parser.advance();
  return undefined;
}

function parseDefaultPrecision(parser: Parser): void {
  const position = parser.advance();
  const precision = parser.keyword.meaning?.precision ?? parser.fail("'lowp', 'mediump' or 'highp'");
  parser.advance();
  setDefaultPrecision(parser.context, position, parseType(parser), precision);
  parser.expect(Token.Semicolon);
}

/** After qualifiers, a name that is no type's starts a block, or a list of variables that get those qualifiers. */
function parseBlockOrNames(parser: Parser, qualifiers: Qualifiers): SequenceNode | undefined {
  const { context, position } = parser;
  const name = parser.expectName();
  if (parser.at(Token.LeftBrace)) {
    const members = parseMembers(parser);
    parser.advance();
    supplyEndOfDefinition(parser);
    const instance = parser.at(Token.Semicolon) ? undefined : parseDeclarator(parser);
    parser.require(Token.Semicolon);
    declareBlock(context, { position, name, qualifiers, members, instance });
  } else if (parser.atName()) {
    const type = useUnknownType(context, position, name, parser.position);
    if (!parser.recovers) parser.giveUp();
    return continueDeclaration(parser, qualifiers, type);
  } else if (qualifiers.qualifier.layout.isReference) {
    declareReferenceAhead(context, { position, name }, qualifiers.qualifier);
  } else {
    const names = [name];
    while (parser.accept(Token.Comma)) names.push(parser.expectName());
    parser.require(Token.Semicolon);
    for (const each of names) requalify(context, qualifiers, position, each);
  }
  parser.expect(Token.Semicolon);
  return undefined;
}

/** The `;` after a struct or block is often forgotten, and the next declaration then stands where a name could. */
function supplyEndOfDefinition(parser: Parser): void {
  if (parser.at(Token.Word) && (!parser.atName() || atType(parser))) parser.supply(Token.Semicolon);
}

/** All that follows the type: a function, or any number of variables. */
export function continueDeclaration(parser: Parser, qualifiers: Qualifiers, type: Type): SequenceNode | undefined {
  const { context } = parser;
  const declared = qualifyType(context, qualifiers, type);
  if (type.kind === TypeKind.Struct) supplyEndOfDefinition(parser);
  const { token } = parser;
  if (token === Token.Semicolon || token === Token.Comma) {
    declareTypeAlone(context, declared);
    parser.advance();
    if (token === Token.Semicolon) return undefined;
  }
  let declarator = parseDeclarator(parser);
  if (parser.token === Token.LeftParen && declarator.dimensions.length === 0) {
    parseFunction(parser, declared, declarator);
    return undefined;
  }
  let sequence: SequenceNode | undefined;
  for (;;) {
    const assignment = parseVariable(parser, declared, declarator);
    if (assignment !== undefined) {
      if (sequence === undefined) sequence = sequenceNode(NOWHERE, [assignment]);
      else sequence.statements.push(assignment);
      sequence.position = assignment.position;
    }
    if (!parser.accept(Token.Comma)) break;
    declarator = parseDeclarator(parser);
  }
  parser.expect(Token.Semicolon);
  return sequence;
}

/** The rest of one variable's declaration. Gives the assignment that initializes it, if there is one. */
export function parseVariable(parser: Parser, declared: DeclaredType, declarator: Declarator): Expression | undefined {
  let initializer: Initializer | undefined;
  try {
    if (parser.accept(Token.Equal)) initializer = parseInitializer(parser);
  } catch (failure) {
    // Left undeclared, the variable would draw an error at each use.
    if (parser.recovers) declareUnchecked(parser.context, declared, declarator);
    throw failure;
  }
  return declareVariable(parser.context, declared, declarator, initializer);
}

function parseInitializer(parser: Parser): Initializer {
  if (parser.token !== Token.LeftBrace) return parseAssignment(parser);
  const position = parser.advance();
  if (parser.at(Token.RightBrace)) {
    parser.context.dialect.require(position, features.nullInitializers, "the initializer '{}'");
    parser.advance();
    return [];
  }
  parser.context.dialect.require(position, features.initializerLists, "an initializer list");
  parser.enter();
  const list: Initializer[] = [];
  do list.push(parseInitializer(parser));
  while (parser.accept(Token.Comma) && !parser.at(Token.RightBrace));
  parser.leave();
  parser.expect(Token.RightBrace);
  return list;
}

function parseFunction(
  parser: Parser,
  returns: DeclaredType,
  { name, position }: Named,
  attributes: Attribute[] = [],
): void {
  const { context } = parser;
  parser.require(Token.LeftParen);
  const written = parseParametersOf(parser, name);
  const parameters = context.relaxed?.expandParameters(context, written) ?? written;
  const header: FunctionHeader = { returns, name, position, parameters, attributes, end: parser.advance() };
  if (parser.at(Token.LeftBracket)) attributes.push(...parseAttributes(parser));
  if (parser.at(Token.LeftBrace) && context.scopes.isGlobal) {
    parseFunctionBody(parser, header);
  } else if (parser.at(Token.LeftBrace) && parser.recovers) {
    const hint = "is a '}' missing before it?";
    context.diagnostics.error(position, "syntax", "a function cannot be defined inside another", { hint });
    throw new UnclosedBody(header);
  } else {
    parser.require(Token.Semicolon);
    declarePrototype(context, header);
    parser.advance();
  }
}

function parseFunctionBody(parser: Parser, header: FunctionHeader): void {
  const { context } = parser;
  const definition = beginFunction(context, header);
  parser.advance();
  // Only ES 1.00 gives the body a scope apart from that of the parameters.
  const hasOwnScope = context.dialect.isEs && context.dialect.version === 100;
  if (hasOwnScope) context.scopes.enter();
  definition.body = parseStatements(parser);
  if (hasOwnScope) leaveBodyScope(context, header);
  endFunction(context, definition);
  definition.end = parser.advance();
}

function parseParametersOf(parser: Parser, { text }: Name): FunctionHeader["parameters"] {
  try {
    return parseParameters(parser);
  } catch (failure) {
    // Left undeclared, the function would draw an error at each call.
    parser.context.recovery.skippedWords.add(text);
    throw failure;
  }
}

/** Stops at the closing parenthesis. */
function parseParameters(parser: Parser): FunctionHeader["parameters"] {
  const { diagnostics } = parser.context;
  const parameters: FunctionHeader["parameters"] = [];
  parser.advance();
  if (parser.at(Token.RightParen)) return parameters;
  do {
    if (parser.token === Token.Dot) {
      diagnostics.error(parser.position, "bad-function", "GLSL has no functions with a variable number of arguments");
      while (parser.accept(Token.Dot));
      break;
    }
    const qualifiers = parseQualifiers(parser);
    if (parser.keyword.word === Word.Struct)
      parser.context.dialect.refuseInWebGl(parser.position, "a struct to be defined here");
    const type = parseType(parser);
    const { position } = parser;
    const name = parser.atName() ? parser.expectName() : undefined;
    if (type === VOID && name === undefined && parameters.length === 0 && parser.at(Token.RightParen)) break;
    const dimensions = name === undefined ? [] : parseDimensions(parser);
    const parameter = checkParameter(parser.context, qualifiers, type, position, name, dimensions);
    if (parameter !== undefined) parameters.push(parameter);
    if (parser.token === Token.Equal) {
      diagnostics.error(parser.advance(), "bad-function", "GLSL has no default arguments");
      parseInitializer(parser);
    }
  } while (parser.accept(Token.Comma));
  parser.require(Token.RightParen);
  return parameters;
}
