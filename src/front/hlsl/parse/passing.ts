// What Slang has and we cannot compile, though it changes no parameter. Where a shader is only reflected it is passed over.

import type { Position } from "../../../core/source/sources.ts";
import { punctuatorText, Token } from "../../preprocess/tokens.ts";
import type { VariablesSyntax } from "../syntax.ts";
import type { Parser } from "./parser.ts";
import { namedType } from "./types.ts";

/** Refuses it, unless the shader is only reflected. `what` ends in "is" or "are". */
export function passOver(parser: Parser, what: string, position = parser.position): void {
  const { passed } = parser.vocabulary;
  if (passed === undefined) parser.refuse(what, position);
  passed.add(what);
}

/** Skips tokens up to one of `ends` that is outside all brackets, and remembers the words among them. */
export function skipUntil(parser: Parser, ends: readonly Token[]): void {
  for (let depth = 0; depth > 0 || !ends.includes(parser.current.kind); parser.advance()) {
    const { kind, text } = parser.current;
    if (kind === Token.End) parser.fail(`'${punctuatorText(ends[0])}'`);
    if (kind === Token.Word) parser.vocabulary.passed?.add(text);
    depth += Number(kind === Token.LeftBrace) - Number(kind === Token.RightBrace);
  }
}

/** Up to its semicolon or the end of its body. Gives a declaration of nothing. */
export function skipDeclaration(parser: Parser): VariablesSyntax {
  const { position } = parser;
  skipUntil(parser, [Token.Semicolon, Token.LeftBrace]);
  if (parser.accept(Token.LeftBrace)) skipUntil(parser, [Token.RightBrace]);
  parser.advance();
  return emptyDeclaration(position);
}

export function emptyDeclaration(position: Position): VariablesSyntax {
  return { kind: "variables", position, attributes: [], type: namedType({ position, name: "void" }), declarators: [] };
}
