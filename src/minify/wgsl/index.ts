// Minifies WGSL text. A host binds by numbers, so only the entry points and the overrides without `@id` keep their names.
// A text without an entry point, or with names that it does not declare, is a part of others: its globals stay as they are.

import { Diagnostics } from "../../core/source/diagnostics.ts";
import { predeclaredNames } from "../../front/wgsl/builtins/predeclared.ts";
import { indexModule, reachedFrom } from "../../front/wgsl/index/order.ts";
import { type Declaration, DeclarationKind } from "../../front/wgsl/model/syntax.ts";
import { parseModule } from "../../front/wgsl/parse/declarations.ts";
import { scan, type TokenList } from "../../front/wgsl/parse/scanner.ts";
import { Token, tokenText } from "../../front/wgsl/parse/tokens.ts";
import { renamings } from "./rename.ts";

/** `kept` are more names that a host uses. A text that does not parse, such as a template, is left as it is. */
export function minifyWgsl(source: string, kept: readonly string[]): string {
  const diagnostics = new Diagnostics();
  const tokens = scan(source, 0);
  const unit = diagnostics.attempt(() => parseModule(tokens, diagnostics));
  if (unit !== undefined) indexModule(unit, diagnostics);
  if (unit === undefined || diagnostics.errorCount > 0) return source;

  const { declarations } = unit;
  const isKnown = ({ uses }: Declaration): boolean =>
    uses.every((use) => use.declaration || predeclaredNames().has(use.name.text));
  const isWhole = declarations.some(isEntryPoint) && declarations.every(isKnown);
  const keepsName = (each: Declaration): boolean =>
    !isWhole || isEntryPoint(each) || kept.includes(each.name.text) || (isOverride(each) && !hasAttribute(each, "id"));
  // A pipeline may set an override that no code uses.
  const used = new Set(reachedFrom(declarations.filter((each) => keepsName(each) || isOverride(each))));
  const names = renamings([...used], keepsName, isWhole ? kept : undefined);
  const unused = declarations.filter((each) => !used.has(each));
  const all = declarations.flatMap((each): Declaration[] =>
    each.kind === DeclarationKind.Function ? [each, ...each.locals] : [each],
  );
  return print(tokens, names, unused, new Set(all.map(({ name }) => name.text)));
}

function hasAttribute({ attributes }: Declaration, ...names: string[]): boolean {
  return attributes.some(({ text }) => names.includes(text));
}

function isEntryPoint(declaration: Declaration): boolean {
  return hasAttribute(declaration, "vertex", "fragment", "compute");
}

function isOverride({ kind }: Declaration): boolean {
  return kind === DeclarationKind.Override;
}

const CLOSERS = [Token.RightParen, Token.RightBrace, Token.TemplateEnd];
/** Two tokens that would be read as another if nothing stood between them. */
const JOINING = /^(\p{XID_Continue}{2}|--|\+\+|&&|\/\*)$/u;

/** `names` has the new spellings by position, and `unused` is in the order of the source. */
function print(
  { kinds, starts, lexemes }: TokenList,
  names: ReadonlyMap<number, string>,
  unused: readonly Declaration[],
  declared: ReadonlySet<string>,
): string {
  const pieces: string[] = [];
  let last = "";
  for (let at = 0, next = 0; kinds[at] !== Token.End; at++) {
    while (next < unused.length && unused[next].end <= starts[at]) next++;
    const kind = kinds[at];
    if (starts[at] >= unused[next]?.start || (kind === Token.Comma && CLOSERS.includes(kinds[at + 1]))) continue;
    let text = kind >= Token.Star ? tokenText(kind) : (names.get(starts[at]) ?? lexemes[at].text);
    if (kind === Token.Number) text = shortNumber(text);
    if (kinds[at + 1] === Token.TemplateStart && kinds[at + 3] === Token.TemplateEnd && /^(vec|mat)/.test(text)) {
      const scalar = lexemes[at + 2].text;
      const alias = text + (scalar === "f16" ? "h" : scalar.replace(/32$/, ""));
      if (predeclaredNames().has(alias) && !declared.has(alias) && !declared.has(scalar)) [text, at] = [alias, at + 3];
    }
    pieces.push(JOINING.test(last + String.fromCodePoint(text.codePointAt(0) as number)) ? ` ${text}` : text);
    last = [...text].at(-1) as string;
  }
  return pieces.join("");
}

/** `0.50` becomes `.5`, `1.0` becomes `1.`, and `2.0f` becomes `2f`. */
function shortNumber(text: string): string {
  const match = /^0*(\d*)\.(\d*?)0*([fh]?)$/.exec(text);
  if (match === null) return text;
  const [, whole, fraction, suffix] = match;
  return fraction === "" ? (whole || "0") + (suffix || ".") : `${whole}.${fraction}${suffix}`;
}
