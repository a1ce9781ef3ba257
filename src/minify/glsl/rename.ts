// Gives short names to what no host can see.
//
// A name is renamed alike everywhere, which is right whatever the scopes and macros are. Only one that is sure to be a
// function's own, or a macro's parameter, gets a name for there alone, and so the shortest names serve many times.

import { builtInFunctionNames } from "../../front/glsl/builtins/functions/index.ts";
import { classify } from "../../front/glsl/language/keywords.ts";
import { count, shortNames } from "../short-names.ts";
import { localsOf } from "./locals.ts";
import { afterType, type Item, laterDeclarators, type Outline } from "./outline.ts";
import { isDirective, macroBody, type Token, wordsOf } from "./tokens.ts";

export interface Reach {
  /** The names that a host calls. If there are none, the text is a part of other shaders, which may use any global. */
  readonly entryPoints: readonly string[];
  /** Whether nothing is put before the text but macros, so that all it uses is declared in it. */
  readonly isSelfContained: boolean;
}

/** The tokens of a function or a macro, and the names that mean something there alone. */
interface Scope {
  readonly words: readonly Token[];
  readonly own: ReadonlySet<string>;
}

const SWIZZLE = /^(?:[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}|length)$/;
const BUILT_IN_STRUCT = /^gl_(?:DepthRange|Light|Front[ML]|Back[ML]|Fog$|Point$)/;

/** Changes the tokens. */
export function rename(outline: Outline, reach: Reach): void {
  const all = outline.items.flatMap(({ tokens }) => tokens);
  const definitions = [...outline.macros.values()].flat();
  const macroScopes = definitions.map((definition) => ({
    words: wordsOf(definition.operands.slice(1)),
    own: new Set(wordsOf(definition.operands.slice(1, 1 + definition.parameterTokens)).map(({ text }) => text)),
  }));
  // A macro's names mean what they do where it is used.
  const inMacros = new Set(outline.macros.keys());
  for (const { words, own } of macroScopes) for (const { text } of words) if (!own.has(text)) inMacros.add(text);

  const { fields, hidesFields } = fieldsOf(all, macroScopes);
  const fieldNames = new Set([...fields].map(({ text }) => text));
  const mayBeField = (name: string): boolean => hidesFields && (fieldNames.has(name) || SWIZZLE.test(name));
  const locals = new Set<string>();
  const functionScopes = outline.items
    .filter(({ kind }) => kind === "function" || kind === "prototype")
    .map(({ tokens }) => {
      const { declared, free } = localsOf(tokens, outline);
      for (const name of declared) locals.add(name);
      const own = [...declared].filter(
        (name) => !free.has(name) && !inMacros.has(name) && !mayBeField(name) && classify(name) === 0,
      );
      return { words: tokens.filter((token) => token.kind === "word" && !fields.has(token)), own: new Set(own) };
    });
  const scopes: Scope[] = [...macroScopes, ...functionScopes];
  const scoped = new Set(scopes.flatMap(({ words, own }) => words.filter(({ text }) => own.has(text))));

  const isPrivate = privateNames(outline, reach, locals);
  const words = wordsOf(all).filter((token) => !scoped.has(token));
  const renamesFields = reach.isSelfContained && !words.some(({ text }) => BUILT_IN_STRUCT.test(text));
  const isRenamed = (token: Token): boolean => {
    const { text } = token;
    if (outline.macros.has(text) || (renamesFields && !SWIZZLE.test(text)))
      return isPrivate(text, fieldNames.has(text));
    return !fields.has(token) && !mayBeField(text) && isPrivate(text, false);
  };
  const renamed = words.filter(isRenamed);
  const kept = new Set(words.filter((token) => !isRenamed(token)).map(({ text }) => text));
  const counts = new Map<string, number>();
  for (const { text } of renamed) count(counts, text);
  const globals = shortNames(counts, (name) => kept.has(name) || isReserved(name));
  for (const token of renamed) token.text = globals.get(token.text) ?? token.text;

  const captured = new Set([...inMacros].flatMap((name) => [name, globals.get(name) ?? name]));
  for (const scope of scopes) renameWithin(scope.words, scoped, captured);
}

function renameWithin(words: readonly Token[], scoped: ReadonlySet<Token>, captured: ReadonlySet<string>): void {
  const [counts, others] = [new Map<string, number>(), new Set<string>()];
  for (const token of words) {
    if (scoped.has(token)) count(counts, token.text);
    else others.add(token.text);
  }
  const names = shortNames(counts, (name) => others.has(name) || captured.has(name) || isReserved(name));
  for (const token of words) if (scoped.has(token)) token.text = names.get(token.text) ?? token.text;
}

let builtIns: ReadonlySet<string> | undefined;

function isReserved(name: string): boolean {
  builtIns ??= new Set([...builtInFunctionNames(), "defined"]);
  return builtIns.has(name) || classify(name) !== 0 || /^gl_|__/i.test(name);
}

/**
 * The words that follow a dot, and those that declare the members of structs. `hidesFields` is true if a macro takes a
 * field as an argument or is one, so that a word elsewhere may be one too.
 */
function fieldsOf(all: readonly Token[], macroScopes: readonly Scope[]): { fields: Set<Token>; hidesFields: boolean } {
  const fields = new Set<Token>();
  const definitions = all.filter((token) => isDirective(token, "define"));
  for (const tokens of [all, ...definitions.map(macroBody)]) {
    for (const [i, token] of tokens.entries()) {
      if (token.kind === "word" && tokens[i - 1]?.text === ".") fields.add(token);
      if (token.text === "struct") for (const member of membersAt(tokens, i)) fields.add(member);
    }
  }
  const macros = new Set(definitions.map(({ operands }) => operands[0]?.text));
  const hidesFields =
    [...fields].some(({ text }) => macros.has(text)) ||
    macroScopes.some(({ words, own }) => words.some((token) => fields.has(token) && own.has(token.text)));
  return { fields, hidesFields };
}

function membersAt(tokens: readonly Token[], struct: number): Token[] {
  const members: Token[] = [];
  for (let i = struct + 2; i < tokens.length && tokens[i].text !== "}"; i++) {
    const name = afterType(tokens, i);
    const declares =
      tokens[i].kind === "word" && tokens[name]?.kind === "word" && /^[,;[]$/.test(tokens[name + 1]?.text);
    const isType = tokens[name + 1]?.text === "[" && tokens[afterType(tokens, name)]?.kind === "word";
    if (declares && !isType) members.push(...[name, ...laterDeclarators(tokens, name)].map((at) => tokens[at]));
  }
  return members;
}

/** Tells whether the text is sure to declare a name itself, and no host can ask for it. */
function privateNames(
  { items, macros }: Outline,
  { entryPoints, isSelfContained }: Reach,
  locals: ReadonlySet<string>,
): (name: string, isField: boolean) => boolean {
  if (entryPoints.length === 0) return () => false;
  const declared = new Set(isSelfContained ? locals : []);
  const exposed = new Set(entryPoints);
  const members = new Set<string>();
  /** What a public name makes public in turn: the members of a struct, and whatever a macro stands for. */
  const contents = new Map<string, Token[]>();
  const expose = (tokens: readonly Token[]): void => {
    for (const { text } of wordsOf(tokens)) exposed.add(text);
  };
  for (const item of items) {
    if (item.kind === "public") expose(item.tokens);
    // An engine may define a macro that a condition asks for.
    expose(item.tokens.filter((token) => token.kind === "directive" && !isDirective(token, "define", "undef")));
    if (isSureDeclaration(item, isSelfContained)) for (const name of item.names) declared.add(name);
    if (item.kind !== "struct") continue;
    contents.set(item.names[0], [...(contents.get(item.names[0]) ?? []), ...item.tokens]);
    for (const { text } of membersAt(item.tokens, 0)) members.add(text);
  }
  for (const name of exposed) expose([...(contents.get(name) ?? []), ...(macros.get(name) ?? [])]);
  return (name, isField) =>
    (isField && !macros.has(name) ? members : declared).has(name) && !exposed.has(name) && !isReserved(name);
}

/** Where a conditional leaves a declaration out, an engine may have its own. */
function isSureDeclaration({ kind, isConditional, tokens }: Item, isSelfContained: boolean): boolean {
  if (kind === "macro") return !isConditional && tokens[0].text === "define";
  return kind !== "prototype" && (isSelfContained || !isConditional);
}
