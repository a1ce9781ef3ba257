// Reading the qualifiers that stand before a type.

import { Token } from "../../preprocess/tokens.ts";
import { noQualifiers, type Qualifiers } from "../check/declared.ts";
import { addLayoutId } from "../check/layout-ids.ts";
import { addQualifier } from "../check/qualifiers.ts";
import { Word } from "../language/keywords.ts";
import { parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { parseSpirvQualifier } from "./spirv.ts";

export function atQualifier(parser: Parser): boolean {
  return parser.keyword.word >= Word.Layout;
}

/** There may be none. */
export function parseQualifiers(parser: Parser): Qualifiers {
  const qualifiers = noQualifiers(parser.position);
  for (let { word } = parser.keyword; word >= Word.Layout; { word } = parser.keyword) {
    if (word === Word.Layout) {
      parseLayout(parser, qualifiers);
    } else if (word === Word.Spirv) {
      parseSpirvQualifier(parser, qualifiers);
    } else if (word === Word.Subroutine) {
      skipSubroutine(parser);
    } else {
      parser.requireKeyword();
      addQualifier(parser.context, qualifiers, parser.position, parser.tokens.name.text, parser.keyword.meaning ?? {});
      parser.advance();
    }
    qualifiers.isEmpty = false;
  }
  return qualifiers;
}

function parseLayout(parser: Parser, qualifiers: Qualifiers): void {
  parser.advance();
  parser.expect(Token.LeftParen);
  do {
    // Layout ids are a vocabulary of their own, in which even keywords such as `shared` may stand.
    if (!parser.at(Token.Word)) parser.fail("a layout qualifier");
    const id = parser.tokens.name.text;
    const position = parser.advance();
    const value = parser.accept(Token.Equal) ? parseConditional(parser) : undefined;
    addLayoutId(parser.context, qualifiers, position, id, value);
  } while (parser.accept(Token.Comma));
  parser.expect(Token.RightParen);
}

function skipSubroutine(parser: Parser): void {
  parser.context.diagnostics.error(parser.advance(), "unsupported", "subroutines are not supported");
  if (!parser.accept(Token.LeftParen)) return;
  do parser.expectName();
  while (parser.accept(Token.Comma));
  parser.expect(Token.RightParen);
}
