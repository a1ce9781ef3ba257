// Reading functions, in all their spellings, and the properties and subscripts that are made of them.

import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Token } from "../../preprocess/tokens.ts";
import {
  type AttributeSyntax,
  type BlockSyntax,
  type FunctionSyntax,
  type Named,
  NO_SUFFIXES,
  NONE,
  nameSyntax,
  type ParameterSyntax,
  type PropertySyntax,
  plainDeclarator,
  type StatementSyntax,
  Syntax,
  type TypeSyntax,
  typeSyntax,
} from "../syntax/nodes.ts";
import { parseAfterName, parseNameAndType, parseOwner } from "./declarations.ts";
import { parseOperatorName } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { parseBlock } from "./statements.ts";
import { parseSuffixes } from "./suffixes.ts";
import {
  continueBound,
  type Prefix,
  parseArguments,
  parseConstraints,
  parseGenerics,
  parsePrefix,
  parseType,
  parseTypeAfter,
} from "./types.ts";

/** After a type. */
export function atFunction(parser: Parser, isTemplate: boolean): boolean {
  if (parser.kind !== Token.Word) return false;
  let distance = 1;
  let kind = parser.kindAt(distance);
  for (; kind === Token.ColonColon; kind = parser.kindAt(distance)) distance += 2;
  if (kind !== Token.Semicolon && parser.wordAt(distance - 1) === "operator") return true;
  return kind === Token.LeftParen || (kind === Token.Less && (parser.isSlang || isTemplate));
}

/** From its name on. */
export function parseFunction(
  parser: Parser,
  { attributes, modifiers, generics: early }: Prefix,
  written: TypeSyntax | undefined,
): FunctionSyntax {
  const { position } = parser;
  const owner = parseOwner(parser);
  const name = parser.atWord("operator") ? parseOperatorName(parser) : parser.expectName();
  const specializes = parser.at(Token.Less) && !parser.isSlang ? parseArguments(parser) : undefined;
  const own = parseGenerics(parser, early);
  if (own.parameters.length > 0) parser.vocabulary.genericNames.add(name);
  const parameters = parseParameters(parser);
  parser.acceptWord("const");
  const throws = parser.acceptWord("throws") ? parseType(parser) : undefined;
  const result = parser.acceptArrow(Token.Minus) ? parseType(parser) : written;
  const constrained = parseConstraints(parser, own);
  const suffixes = parseSuffixes(parser);
  const generics = parseConstraints(parser, constrained);
  return {
    kind: Syntax.Function,
    position,
    name,
    attributes,
    modifiers,
    generics,
    owner,
    specializes,
    result,
    parameters,
    throws,
    suffixes,
    body: parseBodyOrSemicolon(parser),
  };
}

function parseBodyOrSemicolon(parser: Parser): BlockSyntax | undefined {
  if (parser.at(Token.LeftBrace)) return parseBlock(parser);
  parser.expect(Token.Semicolon);
  return undefined;
}

/** `func f(x : int) -> int` */
export function parseFunc(parser: Parser, prefix: Prefix): FunctionSyntax {
  parser.advance();
  return parseFunction(parser, prefix, undefined);
}

/** `operator T()` */
export function parseConversion(parser: Parser, prefix: Prefix): FunctionSyntax {
  const position = parser.advance();
  const result = parseType(parser);
  const parameters = parseParameters(parser);
  parser.acceptWord("const");
  return functionSyntax(position, "operator", prefix, parameters, result, parseBlock(parser));
}

export function functionSyntax(
  position: Position,
  name: string,
  { attributes, modifiers, generics }: Pick<Prefix, "attributes" | "modifiers" | "generics">,
  parameters: readonly ParameterSyntax[],
  result: TypeSyntax | undefined,
  body: BlockSyntax | undefined,
): FunctionSyntax {
  return {
    kind: Syntax.Function,
    position,
    name,
    attributes,
    modifiers,
    generics,
    owner: undefined,
    specializes: undefined,
    result,
    parameters,
    throws: undefined,
    suffixes: NO_SUFFIXES,
    body,
  };
}

export function parseParameters(parser: Parser): ParameterSyntax[] {
  parser.expect(Token.LeftParen);
  if (parser.kindAt(1) === Token.RightParen) parser.acceptWord("void");
  return parser.listUntil(Token.RightParen, parseParameter);
}

function parseParameter(parser: Parser): ParameterSyntax {
  const prefix = parsePrefix(parser);
  const { attributes } = prefix;
  if (parser.isSlang && parser.kindAt(1) === Token.Colon && !parser.isTypeName(parser.text))
    return { attributes, ...parseNameAndType(parser, prefix.modifiers) };
  const first = parseTypeAfter(parser, prefix);
  const type =
    parser.isSlang && parser.at(Token.Ampersand) ? typeSyntax(continueBound(parser, first), first.modifiers) : first;
  const isNamed = parser.isNameAt(0);
  return {
    attributes,
    type,
    declarator: parseAfterName(
      parser,
      isNamed ? parser.position : type.position,
      isNamed ? parser.expectName() : "",
      undefined,
    ),
  };
}

/** `property int x { get; set; }` or `property x : int { ... }` */
export function parseProperty(parser: Parser, prefix: Prefix): PropertySyntax {
  parser.advance();
  const early = parser.kindAt(1) === Token.Colon ? undefined : parseType(parser);
  const named = parser.expectNamed();
  if (early === undefined) parser.advance();
  return parseAccessors(parser, prefix, named, NONE, early ?? parseType(parser));
}

/** `__subscript(int i) -> float { get; set; }` */
export function parseSubscript(parser: Parser, prefix: Prefix): PropertySyntax {
  const position = parser.advance();
  const generics = parseGenerics(parser, prefix.generics);
  const parameters = parseParameters(parser);
  if (!parser.acceptArrow(Token.Minus)) parser.fail("'->'");
  const type = parseType(parser);
  const head = { ...prefix, generics: parseConstraints(parser, generics) };
  return parseAccessors(parser, head, { position, name: "operator[]" }, parameters, type);
}

function parseAccessors(
  parser: Parser,
  { attributes, modifiers, generics }: Prefix,
  { position, name }: Named,
  parameters: readonly ParameterSyntax[],
  type: TypeSyntax,
): PropertySyntax {
  const head = (own: readonly AttributeSyntax[]): Pick<Prefix, "attributes" | "modifiers" | "generics"> => ({
    attributes: [...attributes, ...own],
    modifiers,
    generics,
  });
  const valueNamed = (own: string): ParameterSyntax => ({
    attributes: NONE,
    type,
    declarator: plainDeclarator(position, own),
  });
  let getter = parser.accept(Token.Semicolon)
    ? functionSyntax(position, name, head(NONE), parameters, type, undefined)
    : undefined;
  let setter: FunctionSyntax | undefined;
  if (getter === undefined) {
    parser.expect(Token.LeftBrace);
    while (!parser.accept(Token.RightBrace)) {
      const own = head(parsePrefix(parser).attributes);
      if (parser.acceptWord("get"))
        getter = functionSyntax(position, name, own, parameters, type, parseBodyOrSemicolon(parser));
      else if (parser.acceptWord("set")) {
        const isBare = parser.at(Token.LeftParen) && parser.kindAt(2) === Token.RightParen;
        const given = isBare ? parser.wordAt(1) : "newValue";
        if (isBare) parser.skip(3);
        const value = parser.at(Token.LeftParen) ? parseParameters(parser) : [valueNamed(given)];
        setter = functionSyntax(
          position,
          name,
          own,
          [...parameters, ...value],
          undefined,
          parseBodyOrSemicolon(parser),
        );
      } else if (parser.acceptWord("ref")) {
        const body = parseBodyOrSemicolon(parser);
        getter ??= functionSyntax(position, name, own, parameters, type, body);
        setter ??= functionSyntax(
          position,
          name,
          own,
          [...parameters, valueNamed("@value")],
          undefined,
          body && (storingWhatReturns(body) as BlockSyntax),
        );
      } else if (!parser.accept(Token.Semicolon)) parser.fail("'get', 'set' or 'ref'");
    }
  }
  return { kind: Syntax.Property, position, name, attributes, modifiers, generics, getter, setter };
}

/** The body of a `ref` accessor as that of a `set`: `return place` becomes `place = value; return`. */
function storingWhatReturns(node: StatementSyntax): StatementSyntax {
  const { position } = node;
  switch (node.kind) {
    case Syntax.Block:
      return { ...node, statements: node.statements.map(storingWhatReturns) };
    case Syntax.If:
      return {
        ...node,
        whenTrue: storingWhatReturns(node.whenTrue),
        whenFalse: node.whenFalse && storingWhatReturns(node.whenFalse),
      };
    case Syntax.Loop:
    case Syntax.Labeled:
      return { ...node, body: storingWhatReturns(node.body) };
    case Syntax.Switch:
      return { ...node, body: storingWhatReturns(node.body) as BlockSyntax };
    case Syntax.Return: {
      if (node.value === undefined) return node;
      const right = nameSyntax(position, "@value");
      const store: StatementSyntax = {
        kind: Syntax.Assign,
        position,
        operator: Operator.Assign,
        left: node.value,
        right,
      };
      return { kind: Syntax.Block, position, statements: [store, { ...node, value: undefined }] };
    }
    default:
      return node;
  }
}
