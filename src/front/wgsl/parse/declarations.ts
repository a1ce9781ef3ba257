// A whole module: its directives, and the declarations at module scope.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import {
  AliasDeclaration,
  Assertion,
  type Declaration,
  DeclarationKind,
  type Directive,
  FunctionDeclaration,
  StructDeclaration,
  type TranslationUnit,
  ValueDeclaration,
} from "../model/syntax.ts";
import { parseAttributes, parseExpression, parseType, parseWords } from "./expressions.ts";
import { Parser, SyntaxFault } from "./parser.ts";
import type { TokenList } from "./scanner.ts";
import { parseBody, parseValueHead, parseValueRest } from "./statements.ts";
import { Token } from "./tokens.ts";

/** A declaration with a syntax error is kept, as damaged, if its name was read. */
export function parseModule(tokens: TokenList, diagnostics: Diagnostics): TranslationUnit {
  const p = new Parser(tokens, diagnostics);
  const directives: Directive[] = [];
  const declarations: Declaration[] = [];
  let endOfDirectives = 0;
  while (p.kind !== Token.End) {
    const first = p.at;
    try {
      if (isDirective(p.kind)) directives.push(parseDirective(p, first > endOfDirectives));
      else if (!p.accept(Token.Semicolon)) parseDeclaration(p, declarations);
    } catch (thrown) {
      if (!(thrown instanceof SyntaxFault)) throw thrown;
      p.depth = 0;
      skipDeclaration(p, first);
    }
    if (first === endOfDirectives && isDirective(tokens.kinds[first])) endOfDirectives = p.at;
  }
  return { directives, declarations };
}

function isDirective(token: Token): boolean {
  return token === Token.Enable || token === Token.Requires || token === Token.Diagnostic;
}

function parseDirective(p: Parser, isLate: boolean): Directive {
  const { kind } = p;
  if (isLate) p.report(`'${p.lexeme.text}' must come before all declarations`);
  const { text, position } = p.expectWord("a directive");
  if (kind !== Token.Diagnostic) {
    if (p.is(Token.Semicolon)) p.unexpected("a name");
    return { text, position, words: p.list(Token.Semicolon, () => p.expectWord("a name")) };
  }
  p.expect(Token.LeftParen);
  const words = parseWords(p);
  p.expectSemicolon();
  return { text, position, words };
}

/** Goes on to what can only be the start of another declaration. */
function skipDeclaration(p: Parser, first: number): void {
  const { kinds } = p.tokens;
  let depth = 0;
  for (let at = first; !p.is(Token.End); at++) {
    const kind = kinds[at];
    if (at === p.at) {
      const follows = depth <= 0 && (kinds[at - 1] === Token.Semicolon || kinds[at - 1] === Token.RightBrace);
      const startsValue = kind === Token.Var || kind === Token.Const || kind === Token.Override || kind === Token.Alias;
      const starts = kind === Token.Fn || kind === Token.Struct || (follows && kind === Token.At);
      if (at > first && (starts || (depth <= 0 && startsValue))) return;
      p.advance();
    }
    if (kind === Token.LeftBrace) depth++;
    else if (kind === Token.RightBrace) depth--;
  }
}

function parseDeclaration(p: Parser, declarations: Declaration[]): void {
  const start = p.position;
  p.uses = [];
  const attributes = parseAttributes(p);
  const declaration = parseHead(p);
  declaration.isGlobal = true;
  declaration.isDamaged = true;
  declaration.attributes = attributes;
  declaration.start = start;
  declaration.uses = p.uses;
  declarations.push(declaration);
  if (declaration.kind === DeclarationKind.Function) {
    parseFunction(p, declaration);
  } else if (declaration.kind === DeclarationKind.Struct) {
    parseMembers(p, declaration);
  } else {
    if (declaration.kind === DeclarationKind.Alias) {
      p.expect(Token.Equal);
      declaration.declaredType = parseType(p);
    } else if (declaration.kind === DeclarationKind.Assertion) {
      declaration.condition = parseExpression(p);
    } else {
      parseValueRest(p, declaration);
    }
    p.expectSemicolon();
  }
  declaration.end = p.previousEnd;
  declaration.isDamaged = false;
}

/** Up to and with the name. */
function parseHead(p: Parser): Declaration {
  const { kind } = p;
  switch (kind) {
    case Token.Var:
    case Token.Const:
    case Token.Override:
      return parseValueHead(p);
    case Token.Let:
      p.report("'let' is allowed only in a function", "at module scope, write 'const'");
      p.kind = Token.Const;
      return parseValueHead(p);
    case Token.ConstAssert:
      return new Assertion(p.lexeme, p.advance());
    case Token.Fn:
    case Token.Struct:
    case Token.Alias: {
      p.advance();
      const { position } = p;
      const name = p.expectName("a name");
      if (kind === Token.Fn) return new FunctionDeclaration(name, position);
      return kind === Token.Struct ? new StructDeclaration(name, position) : new AliasDeclaration(name, position);
    }
    default:
      return p.unexpected("a declaration", kind === Token.Identifier ? DECLARATION_HINT : undefined);
  }
}

const DECLARATION_HINT = "a declaration starts with 'fn', 'var', 'const', 'override', 'struct' or 'alias'";

function parseMembers(p: Parser, { members }: StructDeclaration): void {
  p.expect(Token.LeftBrace);
  do {
    const attributes = parseAttributes(p);
    const { position } = p;
    const { text } = p.expectName("the name of a member");
    p.expect(Token.Colon, "a member is written 'name: type'");
    members.push({ text, position, attributes, declaredType: parseType(p) });
    if (p.is(Token.Semicolon)) p.report("the members of a struct are separated by ',', and not by ';'");
  } while ((p.accept(Token.Comma) || p.accept(Token.Semicolon)) && !p.is(Token.RightBrace));
  if (!p.accept(Token.RightBrace)) p.unexpected("',' or '}'");
}

function parseFunction(p: Parser, declaration: FunctionDeclaration): void {
  p.expect(Token.LeftParen);
  declaration.parameters.push(...p.list(Token.RightParen, parseParameter));
  if (p.accept(Token.Arrow)) {
    declaration.resultAttributes = parseAttributes(p);
    declaration.declaredType = parseType(p);
  }
  p.function = declaration;
  const outer = p.openScope();
  try {
    // The parameters are in scope in the body, and not in each other's types.
    for (const parameter of declaration.parameters) p.declareLocal(parameter);
    declaration.body = parseBody(p);
  } finally {
    p.closeScope(outer);
  }
}

function parseParameter(p: Parser): ValueDeclaration {
  const start = p.position;
  const attributes = parseAttributes(p);
  const { position } = p;
  const parameter = new ValueDeclaration(DeclarationKind.Parameter, p.expectName("the name of a parameter"), position);
  p.expect(Token.Colon, "a parameter is written 'name: type'");
  parameter.attributes = attributes;
  parameter.declaredType = parseType(p);
  parameter.start = start;
  parameter.end = p.previousEnd;
  return parameter;
}
