// Reading `[[name, name(arguments)]]`.

import { Token } from "../../preprocess/tokens.ts";
import type { Attribute } from "../check/attributes.ts";
import { parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";

export function parseAttributes(parser: Parser): Attribute[] {
  const attributes: Attribute[] = [];
  parser.expect(Token.LeftBracket);
  parser.expect(Token.LeftBracket);
  do {
    // Reserved words such as `inline` may stand here.
    if (!parser.at(Token.Word)) parser.fail("an attribute");
    const attribute: Attribute = { name: parser.tokens.name.text, position: parser.advance(), args: [] };
    if (parser.accept(Token.LeftParen)) {
      do attribute.args.push(parseConditional(parser));
      while (parser.accept(Token.Comma));
      parser.expect(Token.RightParen);
    }
    attributes.push(attribute);
  } while (parser.accept(Token.Comma));
  parser.expect(Token.RightBracket);
  parser.expect(Token.RightBracket);
  return attributes;
}
