// The definition of a macro.

import type { MacroTrace } from "../../core/source/diagnostics.ts";
import { Basic } from "../../core/types/basic.ts";
import { type Lexeme, textOf } from "./lexeme.ts";
import { type Name, Token } from "./tokens.ts";

export interface Macro {
  /** Undefined for a macro that is used without parentheses. A variadic macro's last one is `__VA_ARGS__`. */
  readonly parameters: readonly Name[] | undefined;
  readonly isVariadic: boolean;
  readonly body: readonly Lexeme[];
  /** Whether the body has `#` or `##`. */
  readonly hasOperators: boolean;

  /** Undefined for one that the language defines. */
  trace: MacroTrace | undefined;
  /** True while its expansion is being read. */
  isActive: boolean;
}

/** The body of the macros whose value depends on where they are used. */
export const COMPUTED: readonly Lexeme[] = [];

export function macro(body: readonly Lexeme[], parameters?: readonly Name[], isVariadic = false): Macro {
  const hasOperators = body.some(({ kind }) => kind === Token.Hash || kind === Token.HashHash);
  return { parameters, isVariadic, body, hasOperators, trace: undefined, isActive: false };
}

/** The number that the predefined macro `name` stands for. */
export function integerLexeme(name: Name, value: number, text = `${value}`): Lexeme {
  return {
    kind: Token.Number,
    name,
    value,
    basic: Basic.Int,
    text,
    isSpaced: false,
    isInert: false,
    isForwarded: false,
  };
}

/** Whether one may follow the other without `#undef`: they must agree even in where they have white space. */
export function sameDefinition(a: Macro, b: Macro): boolean {
  const sameToken = (token: Lexeme, i: number): boolean =>
    token.kind === b.body[i].kind && textOf(token) === textOf(b.body[i]) && token.isSpaced === b.body[i].isSpaced;
  return (
    a.parameters?.length === b.parameters?.length &&
    (a.parameters ?? []).every((parameter, i) => parameter === b.parameters?.[i]) &&
    a.body.length === b.body.length &&
    a.body.every(sameToken)
  );
}
