// What the preprocessor asks of the language that it serves, and of its caller.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Position, SourceFile } from "../../core/source/sources.ts";
import type { CurrentToken } from "./lexeme.ts";
import type { Token } from "./tokens.ts";

/** The parts of the preprocessor that some versions of a language lack. */
export type Construct =
  "line-continuation" | "pasting" | "stringizing" | "string" | "include" | "file-name" | "undefined-in-condition";

export interface IncludedFile {
  /** Names the file in messages. */
  readonly path: string;
  /** Tells the file from others, if it has several paths. The main file's is its path, as is any that is left out. */
  readonly id?: string;
  readonly text: string;
}

/** Finds the file that a directive in `from` names. `isSystem` is true for `<name>`, and false for `"name"`. It may throw. */
export type Includer = (name: string, from: SourceFile, isSystem: boolean) => IncludedFile | undefined;

/** A `#version`, `#extension` or `#pragma` line, with no macro expanded. */
export interface LanguageDirective {
  /** "version", "extension", "pragma", or one of the host's own. */
  readonly name: string;
  /** Of the `#`. */
  readonly position: Position;
  readonly operands: readonly Operand[];
  /** Of the line's end. */
  readonly end: Position;
  /** The start of the next line, which is where glslang reports an operand that is missing. */
  readonly next: Position;
}

export interface Operand {
  readonly kind: Token;
  readonly text: string;
  readonly position: Position;
}

/** Hears of what a preprocessed text must keep besides its tokens. */
export interface Listener {
  directive(directive: LanguageDirective): void;
  /** `operands` are those of `#line`, evaluated. */
  line(position: Position, operands: string): void;
  /** See `Host.numbersNextLine`. */
  enterFile(file: SourceFile, numbersNextLine: boolean): void;
  /** `resumed` is where reading goes on, in the file that included this one. */
  leaveFile(file: SourceFile, resumed: Position, numbersNextLine: boolean): void;
}

export interface PreprocessOptions {
  /** Text that is read before the source: definitions from a command line, for instance. */
  readonly preamble?: string;
  /** Without it no `#include` finds its file. */
  readonly includer?: Includer;
  /**
   * Allows what C allows and glslang does not: variadic macros, `#pragma once`, an empty sole argument, and pasting
   * numbers. It also drops the follow-on errors that are otherwise reported where glslang reports them.
   */
  readonly followsC?: boolean;
  readonly listener?: Listener;
  /** Hears of the lines that are left out, by the directives around them. `end` may be the end of the file. */
  readonly onSkipped?: (start: Position, end: Position) => void;
}

export interface Host {
  readonly stopsAtError: boolean;
  /** What follows an `#include` that fails is not read, even if other errors do not stop it. */
  readonly stopsAtMissingFile?: boolean;
  /** Some errors are only warned of. */
  readonly isRelaxed: boolean;
  /** The macros in an argument are expanded before `##` takes it, as they were by Direct3D's compiler. */
  readonly pastesExpanded?: boolean;
  /** A comma between braces does not end a macro's argument, as it did not for Direct3D's compiler. */
  readonly nestsBraces?: boolean;
  /** The names of further directives, which `carryOut` is given too. */
  readonly directives?: readonly string[];
  /** The name in `#include` may be bare or in single quotes, and a `;` may follow it, as the web's bundlers have it. */
  readonly takesLooseIncludes?: boolean;
  /** Whether `#line n` gives the next line the number n, and not n + 1. */
  readonly numbersNextLine: boolean;
  /** The value of a macro that the language defines. It is asked once for each word. */
  predefined(name: string): number | undefined;
  has(construct: Construct): boolean;
  /** Like `has`, but reports a refusal. */
  require(position: Position, construct: Construct, subject?: string): boolean;
  /** Hears where something is carried out that C has and some readers of the language lack. */
  noteUse?(position: Position, subject: string): void;
  /** Reports a name that may not be defined or undefined. */
  checkMacroName(position: Position, name: string): void;
  /** For a language whose words may have more than ASCII's letters and digits. It is sticky. */
  readonly wordPattern?: RegExp | undefined;
  /** Reads a number or a character that only this language has. Gives the index after it, or else undefined. */
  readLiteral?(text: string, start: number, token: CurrentToken, diagnostics: Diagnostics): number | undefined;
  /** Sees each number on its way to the parser. */
  checkNumber(token: CurrentToken): void;
  carryOut(directive: LanguageDirective): void;
}
