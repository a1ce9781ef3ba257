// What goes between two tokens on a line.

import type { Language } from "../../core/source/languages.ts";
import { endsOperand } from "./roles.ts";
import { Kind, Role, type Token, takesIn } from "./tokens.ts";

const TIGHT_AFTER = new Set(["(", "[", ".", "::"]);
const TIGHT_BEFORE = new Set([")", "]", ",", ";"]);

export function gapBetween(left: Token, right: Token, after: Token | undefined, language: Language): string {
  if (right.keepsGap || left.kind === Kind.Foreign || right.kind === Kind.Foreign) return right.gap;
  return wantsSpace(left, right, after) || (right.gap !== "" && takesIn(left, right.text, language)) ? " " : "";
}

function wantsSpace(left: Token, right: Token, after: Token | undefined): boolean {
  const hasSpace = right.gap !== "";
  if (right.kind === Kind.Comment) return hasSpace || right.text[1] === "/" || !TIGHT_AFTER.has(left.text);
  if (TIGHT_AFTER.has(left.text) || TIGHT_BEFORE.has(right.text)) return false;
  if (left.kind === Kind.Comment || left.role === Role.Ambiguous || right.role === Role.Ambiguous) return hasSpace;
  if (left.role === Role.Prefix || left.role === Role.CastCloser || left.role === Role.TemplateOpener) return false;
  switch (right.role) {
    case Role.Postfix:
    case Role.Label:
    case Role.TemplateOpener:
    case Role.TemplateCloser:
      return false;
  }
  switch (right.text) {
    case "[":
      return after?.text === "[" || !endsOperand(left);
    case "(":
    case ".":
    case "::":
      return !endsOperand(left);
    case "}":
      return left.text !== "{";
    default:
      return true;
  }
}
