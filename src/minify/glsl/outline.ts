// Cuts a text into its top-level items, and tells what each declares. It goes by brackets and a few patterns, since the
// text cannot be parsed until its conditionals are decided. What it does not understand is `public`, and is left alone.

import { typeKeyword } from "../../front/glsl/language/type-keywords.ts";
import { isDirective, macroBody, macroName, nesting, opensConditional, type Token } from "./tokens.ts";

export interface Item {
  /** `public` is what a host sees, such as a uniform. `variable` is a constant or a variable of the shader's own. */
  readonly kind: "function" | "prototype" | "struct" | "variable" | "macro" | "directive" | "public";
  readonly tokens: readonly Token[];
  /** What it declares, unless it is public. */
  readonly names: readonly string[];
  readonly isConditional: boolean;
}

export interface Outline {
  readonly items: readonly Item[];
  /** Every `#define`, by name. */
  readonly macros: ReadonlyMap<string, readonly Token[]>;
  isType(word: string): boolean;
}

const PRIVATE_QUALIFIERS = ["const", "highp", "mediump", "lowp", "precise"];

/** Undefined if macros or conditionals hide where the brackets are, or make names by pasting. */
export function outlineOf(tokens: readonly Token[]): Outline | undefined {
  const macros = new Map<string, Token[]>();
  const structs = new Set<string>();
  for (const [i, token] of tokens.entries()) {
    if (token.text === "struct" && tokens[i + 1]?.kind === "word") structs.add(tokens[i + 1].text);
    if (!isDirective(token, "define")) continue;
    if (token.operands.some(({ text }) => text[0] === "#") || depthOf(token.operands) !== 0) return undefined;
    macros.set(macroName(token), [...(macros.get(macroName(token)) ?? []), token]);
  }
  // `texture2D` is a type only in Vulkan, and no word follows it where it is a function.
  const isPlainType = (word: string): boolean => structs.has(word) || typeKeyword(word) !== undefined;
  const isType = (word: string): boolean =>
    macros.get(word)?.every((each) => each.operands.length === 2 && isPlainType(macroBody(each)[0]?.text ?? "")) ??
    isPlainType(word);

  const items: Item[] = [];
  /** For each open conditional, how deep its brackets were and which item was being read. */
  const conditionals: (readonly [depth: number, start: number])[] = [];
  let [start, depth] = [0, 0];
  for (const [i, token] of tokens.entries()) {
    const within = start === i ? -1 : start;
    if (opensConditional(token)) conditionals.push([depth, within]);
    else if (isDirective(token, "elif", "else", "endif")) {
      const top = token.text === "endif" ? conditionals.pop() : conditionals.at(-1);
      if (top?.[0] !== depth || top[1] !== within) return undefined;
    }
    depth += nesting(token);
    if (depth < 0) return undefined;
    if (depth > 0 || !endsItem(tokens, start, i)) continue;
    const own = tokens.slice(start, i + 1);
    const [kind, names] = classify(own, isType, macros);
    items.push({ kind, names, tokens: own, isConditional: conditionals.length > 0 });
    start = i + 1;
  }
  return start === tokens.length && conditionals.length === 0 ? { items, macros, isType } : undefined;
}

function depthOf(tokens: readonly Token[]): number {
  return tokens.reduce((depth, token) => depth + nesting(token), 0);
}

/** For a token outside all brackets. A `}` ends a function, but not a struct or a block. */
function endsItem(tokens: readonly Token[], start: number, i: number): boolean {
  const { kind, text } = tokens[i];
  if (kind === "directive") return i === start;
  if (text !== "}") return text === ";";
  let brace = start;
  while (brace < i && tokens[brace].text !== "{") brace++;
  return tokens[brace - 1]?.text === ")";
}

function classify(
  tokens: readonly Token[],
  isType: Outline["isType"],
  macros: Outline["macros"],
): [Item["kind"], string[]] {
  const [first, second] = tokens;
  if (first.kind === "directive")
    return isDirective(first, "define", "undef") ? ["macro", [macroName(first)]] : ["directive", []];
  if (first.text === "struct") return tokens.at(-2)?.text === "}" ? ["struct", [second.text]] : ["public", []];
  const type = tokens.findIndex(({ text }) => !PRIVATE_QUALIFIERS.includes(text));
  const name = afterType(tokens, type);
  if (!isType(tokens[type].text) || tokens[name]?.kind !== "word" || macros.has(tokens[name].text))
    return ["public", []];
  if (tokens[name + 1].text === "(")
    return [tokens.at(-1)?.text === "}" ? "function" : "prototype", [tokens[name].text]];
  const names = [name, ...laterDeclarators(tokens, name)].map((at) => tokens[at].text);
  return tokens.some(({ kind }) => kind === "directive") ? ["public", []] : ["variable", names];
}

/** The index after the type at `start`, and after its dimensions. */
export function afterType(tokens: readonly Token[], start: number): number {
  let i = start + 1;
  for (let depth = 0; i < tokens.length && (depth > 0 || tokens[i].text === "["); i++) depth += nesting(tokens[i]);
  return i;
}

/** In `float a = f(x, y), b, c;` with `first` at `a`: where `b` and `c` are. */
export function laterDeclarators(tokens: readonly Token[], first: number): number[] {
  const found: number[] = [];
  for (let i = declaratorEnd(tokens, first); tokens[i]?.text === "," && tokens[i + 1]?.kind === "word"; ) {
    found.push(i + 1);
    i = declaratorEnd(tokens, i + 1);
  }
  return found;
}

/** The index of the `,`, `;` or closing bracket that follows a declared name and its initializer. */
export function declaratorEnd(tokens: readonly Token[], name: number): number {
  let i = name;
  for (let depth = 0; i < tokens.length; i++) {
    depth += nesting(tokens[i]);
    if (depth < 0 || (depth === 0 && (tokens[i].text === "," || tokens[i].text === ";"))) break;
  }
  return i;
}
