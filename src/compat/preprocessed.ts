// Preprocessed text as `glslang -E` lays it out. Each token stays on its line, so that line numbers still hold.

import type { Position, SourceFile, Sources } from "../core/source/sources.ts";
import type { LanguageDirective, Listener } from "../front/preprocess/host.ts";
import { textOf } from "../front/preprocess/lexeme.ts";
import { COMPUTED } from "../front/preprocess/macro.ts";
import type { Preprocessor } from "../front/preprocess/preprocessor.ts";
import { Token } from "../front/preprocess/tokens.ts";

const NO_SPACE_BEFORE = [
  Token.Semicolon,
  Token.RightParen,
  Token.LeftBracket,
  Token.RightBracket,
  Token.Dot,
  Token.Comma,
];
const NO_SPACE_AFTER = [Token.Dot, Token.LeftParen, Token.LeftBracket];
const SPACED_FROM_PARENTHESIS = ["if", "for", "while", "switch"];

export class PreprocessedText implements Listener {
  private text = "";
  /** The line of the source that the last line of the text stands for. */
  private file: SourceFile | undefined;
  private physicalLine = 1;
  private previous: Token | undefined;
  private previousText = "";

  constructor(private readonly sources: Sources) {}

  /** Reads all the tokens of a preprocessor whose listener this is. */
  print(tokens: Preprocessor): string {
    for (let kind = tokens.next(); kind !== Token.End; kind = tokens.next()) {
      const text = kind === Token.String ? `"${tokens.text}"` : textOf(tokens);
      if (this.#moveTo(tokens.position)) this.text += " ".repeat(this.#indentOf(tokens));
      else if (this.#needsSpaceBefore(kind)) this.text += " ";
      this.text += text;
      this.previous = kind;
      this.previousText = text;
    }
    return `${this.text}\n`;
  }

  directive({ name, position, operands }: LanguageDirective): void {
    this.#moveTo(position);
    this.text += `#${name} `;
    operands.forEach(({ kind, text }, i) => {
      // glslang runs the words of a pragma together, which changes its meaning.
      const isSpaced = name !== "pragma" || (kind <= Token.Number && operands[i - 1]?.kind <= Token.Number);
      this.text += (i > 0 && isSpaced ? " " : "") + (kind === Token.String ? `"${text}"` : text);
    });
  }

  line(position: Position, operands: string): void {
    this.#moveTo(position);
    this.text += `#line ${operands}\n`;
    this.physicalLine++;
  }

  enterFile(file: SourceFile, numbersNextLine: boolean): void {
    if (file.text === "") return;
    this.#moveTo(file.includedAt);
    this.#markLine(file.base, numbersNextLine);
  }

  leaveFile({ base, text }: SourceFile, resumed: Position, numbersNextLine: boolean): void {
    if (text === "") return;
    this.#moveTo(base + text.length);
    if (!/[\r\n]$/.test(text)) this.text += "\n";
    this.#markLine(resumed, numbersNextLine);
  }

  #markLine(position: Position, numbersNextLine: boolean): void {
    const { file, physicalLine, line, label = file.path || 0 } = this.sources.locate(position);
    this.text += `#line ${numbersNextLine ? line : line - 1} ${typeof label === "string" ? `"${label}"` : label}\n`;
    this.file = file;
    this.physicalLine = physicalLine;
  }

  /** Says whether that began a new line. */
  #moveTo(position: Position): boolean {
    const { file, physicalLine } = this.sources.locate(position);
    const isNewFile = file !== this.file;
    if (isNewFile) this.physicalLine = this.text === "" ? 1 : 0;
    const lines = Math.max(physicalLine - this.physicalLine, 0);
    this.text += "\n".repeat(lines);
    this.physicalLine += lines;
    this.file = file;
    return isNewFile || lines > 0;
  }

  /** What a macro gives is placed at the last character of its use, or after it if a lone name ends the line. */
  #indentOf({ origin, position, end }: Preprocessor): number {
    if (origin === undefined || origin.body === COMPUTED) return this.sources.locate(position).column - 1;
    const { file, column } = this.sources.locate(end - 1);
    const index = end - 1 - file.base;
    return /^\w[\r\n]/.test(file.text.slice(index, index + 2)) ? column : column - 1;
  }

  #needsSpaceBefore(kind: Token): boolean {
    const { previous } = this;
    if (previous === undefined) return false;
    if (kind !== Token.LeftParen) return !NO_SPACE_BEFORE.includes(kind) && !NO_SPACE_AFTER.includes(previous);
    return previous !== Token.Word || SPACED_FROM_PARENTHESIS.includes(this.previousText);
  }
}
