// Reading declarations: which kind comes next, and variables, aliases, buffers, namespaces and imports.

import type { Position } from "../../../core/source/sources.ts";
import { Token } from "../../preprocess/tokens.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type AssertionSyntax,
  type AttributeSyntax,
  type BufferSyntax,
  type DeclarationSyntax,
  type DeclaratorSyntax,
  type ExpressionSyntax,
  type FunctionSyntax,
  type ImportSyntax,
  type Named,
  type NamespaceSyntax,
  NO_GENERICS,
  NONE,
  nameSyntax,
  type ParameterSyntax,
  plainDeclarator,
  Syntax,
  type TypeSyntax,
  typeSyntax,
  type UsingSyntax,
  type VariablesSyntax,
} from "../syntax/nodes.ts";
import { parseAbstractType, parseExtension, parseTemplate } from "./definitions.ts";
import { parseAssignment } from "./expressions.ts";
import { atFunction, parseConversion, parseFunc, parseFunction, parseProperty, parseSubscript } from "./functions.ts";
import { isSeparatorAt } from "./lookahead.ts";
import type { Parser } from "./parser.ts";
import { parseOrSkip } from "./recovery.ts";
import { parseSuffixes } from "./suffixes.ts";
import { Keyword } from "./tokens.ts";
import {
  NO_PREFIX,
  type Prefix,
  parseBareType,
  parseBound,
  parseConstraints,
  parseDimensions,
  parseGenerics,
  parsePrefix,
  parseType,
  parseTypeAfter,
} from "./types.ts";

export function parseUnit(parser: Parser): DeclarationSyntax[] {
  return parseAllUntil(parser, Token.End);
}

export function parseBraces(parser: Parser): DeclarationSyntax[] {
  parser.expect(Token.LeftBrace);
  return parseAllUntil(parser, Token.RightBrace);
}

/** Stray semicolons may stand between declarations. */
function parseAllUntil(parser: Parser, close: Token): DeclarationSyntax[] {
  const declarations: DeclarationSyntax[] = [];
  parser.enter();
  while (parser.kind !== close) {
    if (parser.kind === Token.Semicolon) parser.advance();
    else {
      const declaration = parseOrSkip(parser, parseDeclaration);
      if (declaration !== undefined) declarations.push(declaration);
    }
  }
  parser.advance();
  parser.leave();
  return declarations;
}

type Reader = (parser: Parser, prefix: Prefix) => DeclarationSyntax | undefined;

/** The words that start a declaration of their own kind, where a word or a string follows. */
const READERS: ReadonlyMap<string, Reader> = new Map(
  Object.entries<Reader>({
    using: parseAlias,
    typealias: parseAlias,
    import: parseImport,
    __import: parseImport,
    module: parseModuleHeader,
    type_param: parseAbstractType,
    operator: parseConversion,
  }),
);

const SLANG_READERS: ReadonlyMap<string, Reader> = new Map(
  Object.entries<Reader>({
    __include: parseImport,
    implementing: parseModuleHeader,
    extension: parseExtension,
    __extension: parseExtension,
    associatedtype: parseAbstractType,
    func: parseFunc,
    property: parseProperty,
    __subscript: parseSubscript,
  }),
);

/** Undefined for what declares nothing. */
function parseDeclaration(parser: Parser): DeclarationSyntax | undefined {
  if (parser.keyword === Keyword.Name) return parseTyped(parser, NO_PREFIX, false);
  // HLSL does not check access.
  while (parser.kindAt(1) === Token.Colon && (parser.atWord("public") || parser.atWord("private"))) parser.skip(2);
  const prefix = parsePrefix(parser);
  const { text, keyword } = parser;
  const next = parser.kindAt(1);
  if (keyword === Keyword.Namespace) return parseNamespace(parser);
  if (keyword === Keyword.Buffer) return parseBuffer(parser, prefix);
  if (next === Token.Less && text === "template") return parseTemplate(parser, prefix);
  if (text === "__init") return parseFunction(parser, prefix, undefined);
  if (atAssertion(parser)) return parseAssertion(parser);
  const reader =
    (next === Token.Word || next === Token.String ? READERS.get(text) : undefined) ??
    (parser.isSlang ? SLANG_READERS.get(text) : undefined);
  return reader !== undefined && !parser.vocabulary.typeNames.has(text)
    ? reader(parser, prefix)
    : parseTyped(parser, prefix, false);
}

/** A function or variables, which start with their type. */
export function parseTyped(parser: Parser, prefix: Prefix, isTemplate: boolean): FunctionSyntax | VariablesSyntax {
  if (parser.keyword === Keyword.Typedef) return parseTypedef(parser, prefix);
  const type = parseTypeAfter(parser, prefix);
  // A definition needs no semicolon, so a type with arguments may follow it.
  const isEnded = isDefinition(type) && (parser.isSlang || parser.kindAt(1) === Token.Less);
  // A template may name itself.
  if (isTemplate) parser.vocabulary.genericNames.add(parser.text);
  return !isEnded && atFunction(parser, isTemplate)
    ? parseFunction(parser, prefix, type)
    : parseDeclarators(parser, prefix.attributes, type, false);
}

export function parseLocalDeclaration(parser: Parser, attributes: readonly AttributeSyntax[]): DeclarationSyntax {
  if (parser.keyword === Keyword.Name) return parseDeclarators(parser, attributes, parseType(parser), false);
  if (atAssertion(parser)) return parseAssertion(parser);
  const prefix = parsePrefix(parser, attributes === NONE ? NO_PREFIX : { ...NO_PREFIX, attributes });
  if (parser.keyword === Keyword.Typedef) return parseTypedef(parser, prefix);
  if (parser.atWord("using") || parser.atWord("typealias")) return parseAlias(parser, prefix);
  return parseDeclarators(parser, prefix.attributes, parseTypeAfter(parser, prefix), false);
}

function isDefinition({ base }: TypeSyntax): boolean {
  return base.kind === Syntax.Enum || (base.kind === Syntax.Struct && base.members !== undefined);
}

export function variablesSyntax(
  attributes: readonly AttributeSyntax[],
  type: TypeSyntax,
  declarators: readonly DeclaratorSyntax[],
  isAlias = false,
  generics = NO_GENERICS,
): VariablesSyntax {
  return { kind: Syntax.Variables, position: type.position, attributes, isAlias, generics, type, declarators };
}

function parseTypedef(parser: Parser, prefix: Prefix): VariablesSyntax {
  parser.advance();
  const inner = parsePrefix(parser, { ...NO_PREFIX, modifiers: prefix.modifiers });
  const typedef = parseDeclarators(parser, prefix.attributes, parseTypeAfter(parser, inner), true);
  for (const { name } of typedef.declarators) parser.vocabulary.typeNames.add(name);
  return typedef;
}

const AFTER_NAME = [Token.Semicolon, Token.Comma, Token.Equal, Token.LeftBracket, Token.Colon];

function parseDeclarators(
  parser: Parser,
  attributes: readonly AttributeSyntax[],
  type: TypeSyntax,
  isAlias: boolean,
): VariablesSyntax {
  const { base } = type;
  if (isDefinition(type) && !(parser.keyword <= Keyword.Contextual && AFTER_NAME.includes(parser.kindAt(1)))) {
    parser.accept(Token.Semicolon);
    return variablesSyntax(attributes, type, NONE, isAlias);
  }
  if (base.kind === Syntax.Struct && parser.accept(Token.Equal)) {
    // `export struct A : I = B;` gives a type to what another module declares `extern`.
    const given = typeSyntax(parseBareType(parser), type.modifiers);
    parser.expect(Token.Semicolon);
    return variablesSyntax(attributes, given, [plainDeclarator(base.position, base.name)], true, base.generics);
  }
  if (base.kind === Syntax.Name && (base.name === "let" || base.name === "var") && parser.kindAt(1) === Token.Colon) {
    const declared = parseNameAndType(parser, type.modifiers | (base.name === "let" ? Modifier.Const : Modifier.None));
    parser.expect(Token.Semicolon);
    return variablesSyntax(attributes, declared.type, [declared.declarator]);
  }
  return variablesSyntax(attributes, type, parser.listUntil(Token.Semicolon, parseDeclarator), isAlias);
}

/** `x : int = 1` */
export function parseNameAndType(parser: Parser, modifiers: Modifier): Pick<ParameterSyntax, "type" | "declarator"> {
  const { position, name } = parser.expectNamed();
  parser.advance();
  const prefix = parsePrefix(parser, { ...NO_PREFIX, modifiers });
  return { type: parseTypeAfter(parser, prefix), declarator: parseAfterName(parser, position, name, undefined) };
}

export function parseDeclarator(parser: Parser): DeclaratorSyntax {
  const { position } = parser;
  const owner = parseOwner(parser);
  // A bitfield without a name is padding.
  return parseAfterName(parser, position, parser.kind === Token.Colon ? "" : parser.expectName(), owner);
}

/** The `a::b` of `a::b::name`, with the last `::`. */
export function parseOwner(parser: Parser): ExpressionSyntax | undefined {
  let owner: ExpressionSyntax | undefined;
  while (parser.kindAt(1) === Token.ColonColon) {
    const { position, name } = parser.expectNamed();
    owner = owner ? { kind: Syntax.Member, position: owner.position, base: owner, name } : nameSyntax(position, name);
    parser.advance();
  }
  return owner;
}

export function parseAfterName(
  parser: Parser,
  position: Position,
  name: string,
  owner: ExpressionSyntax | undefined,
): DeclaratorSyntax {
  const dimensions = parser.kind === Token.LeftBracket ? parseDimensions(parser) : NONE;
  const suffixes = parseSuffixes(parser);
  if (parser.kind === Token.Equal && parser.wordAt(1) === "sampler_state") parser.skip(2);
  // glslang warns of it on the line of its first setting.
  const stateBlock = parser.kind === Token.LeftBrace ? parser.positionAt(1) : undefined;
  if (stateBlock !== undefined) parser.skipBrackets(Token.LeftBrace, Token.RightBrace);
  const initializer = parser.accept(Token.Equal) ? parseAssignment(parser) : undefined;
  return { position, name, owner, dimensions, suffixes, initializer, stateBlock };
}

/** `using A = B` and `typealias A<T> = B` are read as a `typedef`. */
export function parseAlias(parser: Parser, prefix: Prefix): VariablesSyntax | UsingSyntax {
  parser.advance();
  const { position } = parser;
  if (parser.kindAt(1) !== Token.Equal && parser.kindAt(1) !== Token.Less)
    return parseUsing(parser, parser.acceptWord("namespace"));
  const name = parser.expectName();
  parser.vocabulary.typeNames.add(name);
  const generics = parseConstraints(parser, parseGenerics(parser, prefix.generics));
  parser.expect(Token.Equal);
  const type = typeSyntax(parseBound(parser), prefix.modifiers);
  const declarator = parseAfterName(parser, position, name, undefined);
  parser.expect(Token.Semicolon);
  return variablesSyntax(prefix.attributes, type, [declarator], true, generics);
}

function parseUsing(parser: Parser, isNamespace: boolean): UsingSyntax {
  const target = parseBareType(parser);
  parser.expect(Token.Semicolon);
  return { kind: Syntax.Using, position: target.position, target, isNamespace };
}

export function atAssertion(parser: Parser): boolean {
  return (
    parser.keyword === Keyword.Contextual &&
    parser.kindAt(1) === Token.LeftParen &&
    (parser.atWord("_Static_assert") || parser.atWord("static_assert"))
  );
}

function parseAssertion(parser: Parser): AssertionSyntax {
  const position = parser.advance();
  parser.advance();
  const args = parser.listUntil(Token.RightParen, parseAssignment);
  parser.expect(Token.Semicolon);
  return { kind: Syntax.Assertion, position, args };
}

function parseBuffer(parser: Parser, { attributes, modifiers, layout }: Prefix): BufferSyntax {
  const isTextureBuffer = parser.atWord("tbuffer");
  const start = parser.advance();
  const { position, name } = parser.isNameAt(0) ? parser.expectNamed() : { position: start, name: "" };
  return {
    kind: Syntax.Buffer,
    position,
    name,
    attributes,
    modifiers,
    generics: NO_GENERICS,
    isTextureBuffer,
    layout,
    suffixes: parseSuffixes(parser),
    members: parseBraces(parser),
  };
}

/** `namespace a::b` opens two, and `namespace a = b;` is one that uses the other. */
function parseNamespace(parser: Parser): NamespaceSyntax {
  parser.advance();
  parser.enter();
  const { position, name } = parser.at(Token.LeftBrace)
    ? { position: parser.position, name: "" }
    : parser.expectNamed();
  const members = parser.accept(Token.Equal)
    ? [parseUsing(parser, true)]
    : isSeparatorAt(parser, 0) || parser.at(Token.Dot)
      ? [parseNamespace(parser)]
      : parseBraces(parser);
  parser.leave();
  return { kind: Syntax.Namespace, position, name, members };
}

function parseImport(parser: Parser, { modifiers }: Prefix): ImportSyntax | undefined {
  const isPart = parser.atWord("__include");
  const isPath = parser.kindAt(1) === Token.String;
  const named = parseModuleName(parser);
  parser.unit.hasAccessControl ||= isPart;
  parser.unit.hasGlslNames ||= named.name === "glsl";
  if (named.name === "glsl") return undefined;
  const isExported = (modifiers & (Modifier.Export | Modifier.Public)) !== 0;
  return {
    kind: Syntax.Import,
    position: named.position,
    unit: parser.vocabulary.load(named, isPath, isPart),
    isExported,
    isPart,
  };
}

/** `module a;` or `implementing a;` */
function parseModuleHeader(parser: Parser): undefined {
  parseModuleName(parser);
  parser.unit.hasAccessControl = true;
  return undefined;
}

function parseModuleName(parser: Parser): Named {
  parser.advance();
  const { position, text } = parser;
  let name = parser.accept(Token.String) ? text : parser.expectName();
  while (parser.accept(Token.Dot)) name += `.${parser.expectName()}`;
  parser.expect(Token.Semicolon);
  return { position, name };
}
