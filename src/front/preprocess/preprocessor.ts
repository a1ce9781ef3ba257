// The stream of preprocessed tokens. It is itself the current token: the scanner and the expander write its fields.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE, type Position, type SourceFile, type Sources } from "../../core/source/sources.ts";
import { Basic } from "../../core/types/basic.ts";
import type { Scalar } from "../../core/types/constant.ts";

import type { Context } from "./context.ts";
import { Directives } from "./directives.ts";
import { Expander } from "./expander.ts";
import type { Host, PreprocessOptions } from "./host.ts";
import { type CurrentToken, describe } from "./lexeme.ts";
import { unescaped } from "./literals.ts";
import { COMPUTED, integerLexeme, type Macro, macro } from "./macro.ts";
import { NameTable } from "./names.ts";
import { Scanner } from "./scanner.ts";
import { type Name, Token, type TokenStream } from "./tokens.ts";

/** The path of the file that holds `PreprocessOptions.preamble`. */
export const PREAMBLE_PATH = "<preamble>";

export class Preprocessor implements TokenStream, CurrentToken {
  kind: Token = Token.End;
  position: Position = NOWHERE;
  end: Position = NOWHERE;
  name: Name;
  value: Scalar = 0;
  basic: Basic = Basic.Int;
  text = "";
  isSpaced = false;
  isInert = false;
  isForwarded = false;

  private readonly context: Context;
  private readonly expander: Expander;
  private readonly directives: Directives;

  /** `prelude` is read after the preamble, and before the file. */
  constructor(
    file: SourceFile,
    host: Host,
    options: PreprocessOptions,
    sources: Sources,
    diagnostics: Diagnostics,
    prelude?: SourceFile,
  ) {
    const names = new NameTable(file.text.length, (name) => predefinedMacro(name, host));
    const scanner = new Scanner(file, { token: this, names, host, diagnostics });
    this.name = names.intern("");
    this.context = { token: this, names, host, diagnostics, options, sources, scanner };
    this.expander = new Expander(this.context);
    this.directives = new Directives(this.context, this.expander);
    diagnostics.expansions = this.expander;
    if (prelude !== undefined) this.read(prelude);
    if (options.preamble) {
      const preamble = sources.add(PREAMBLE_PATH, options.preamble);
      // glslang numbers the source 0, and what it reads before that -1.
      preamble.marks.push({ position: preamble.base, line: 1, label: -1 });
      this.directives.files.enter(preamble);
    }
  }

  /** The innermost macro that made the current token, if any did. */
  get origin(): Macro | undefined {
    return this.expander.pending?.macro;
  }

  /** Makes the file's tokens the next ones, even after the end. */
  read(file: SourceFile): void {
    this.directives.files.enter(file);
  }

  next(): Token {
    const { expander } = this;
    for (;;) {
      const kind = expander.pending === undefined ? this.context.scanner.scan() : expander.nextUnexpanded();
      if (kind === Token.Word) {
        if (this.name.macro === undefined || !expander.expand()) return kind;
      } else if (kind === Token.Number) {
        this.context.host.checkNumber(this);
        return kind;
      } else if ((kind >= Token.LeftParen && kind < Token.Hash) || this.#admits(kind)) {
        return kind;
      }
    }
  }

  spelling(): string {
    return this.kind === Token.String ? unescaped(this, this.context.diagnostics) : this.text;
  }

  intern(text: string): Name {
    return this.context.names.intern(text);
  }

  names(): Name[] {
    return this.context.names.all();
  }

  /** Deals with a token that is no word, number or operator, and says whether the parser gets it. */
  #admits(kind: Token): boolean {
    const { host, diagnostics } = this.context;
    switch (kind) {
      case Token.String:
        // glslang drops a string that it refuses, and a syntax error follows.
        return host.require(this.position, "string") || this.context.options.followsC === true;
      case Token.End:
        if (this.directives.files.leave()) return false;
        this.directives.conditionals.finish(this.position);
        return true;
      case Token.Stray:
        diagnostics.error(this.position, "bad-character", `the character ${describe(this)} is not allowed here`, {
          start: this.position,
          end: this.end,
        });
        return false;
      default:
        this.#readHash(kind);
        return false;
    }
  }

  #readHash(kind: Token): void {
    const { scanner, diagnostics, options } = this.context;
    const beginsLine = this.origin === undefined && scanner.beganLine;
    if (beginsLine && kind === Token.Hash) {
      this.directives.read();
    } else if (beginsLine) {
      diagnostics.error(this.position, "bad-directive", "a directive starts with one '#'");
      scanner.leaveLine();
    } else {
      diagnostics.error(this.position, "bad-directive", "'#' must be the first token of its line");
      // glslang reads no further.
      if (!options.followsC) this.directives.files.stop();
    }
  }
}

function predefinedMacro(name: Name, host: Host): Macro | undefined {
  if (name.text === "__LINE__" || name.text === "__FILE__") return macro(COMPUTED);
  const value = host.predefined(name.text);
  return value === undefined ? undefined : macro([integerLexeme(name, value)]);
}
