// A file as words and brackets. It needs no parse, and so serves in broken code, in macros and in inactive lines.

export interface Piece {
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly isWord: boolean;
  /** The index of the `#` that starts its line, or -1. */
  readonly directive: number;
  /** The index of the bracket that is open here, or -1. A directive's brackets are its own. */
  readonly parent: number;
  /** For an opening bracket, the index of the one that closes it; if none does, of where it was given up. */
  partner: number;
}

const PIECE =
  /\/\/(?:\\\r?\n|.)*|\/\*[\s\S]*?(?:\*\/|$)|\\\r?\n|\r\n?|\n|"[^"\r\n]*"?|\.?\d[\w.]*|\p{XID_Continue}+|::|\S/gu;
const WORD_START = /^[_\p{XID_Start}]/u;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

export class Text {
  readonly pieces: Piece[] = [];
  private readonly comments: [start: number, end: number][] = [];

  constructor(readonly content: string) {
    const { pieces } = this;
    const inCode: number[] = [];
    let open = inCode;
    let directive = -1;
    for (const { 0: text, index: start } of content.matchAll(PIECE)) {
      const end = start + text.length;
      const first = text[0];
      if (first === "/" && text.length > 1) this.comments.push([start, text[1] === "/" ? end + 1 : end]);
      else if (first === "\n" || first === "\r") [open, directive] = [inCode, -1];
      else if (first !== "\\") {
        if (text === "#" && directive < 0) [open, directive] = [[], pieces.length];
        const isWord = WORD_START.test(text);
        if (!isWord && ")]};".includes(text)) this.#close(open, text);
        pieces.push({ text, start, end, isWord, directive, parent: open.at(-1) ?? -1, partner: Infinity });
        if (!isWord && "([{".includes(text)) open.push(pieces.length - 1);
      }
    }
  }

  /** The index of the last piece that starts before the offset, or -1. */
  indexBefore(offset: number): number {
    let [low, high] = [0, this.pieces.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.pieces[middle].start < offset) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** The index of the word that holds or touches the offset, or -1. */
  wordAt(offset: number): number {
    const last = this.indexBefore(offset + 1);
    return [last, last - 1].find((index) => this.pieces[index]?.isWord && this.pieces[index].end >= offset) ?? -1;
  }

  /** Whether a cursor there is in a comment, a string or a number. */
  isInLiteral(offset: number): boolean {
    const piece: Piece | undefined = this.pieces[this.indexBefore(offset)];
    if (piece !== undefined && piece.end >= offset && /^("|\.?\d)/.test(piece.text)) return true;
    return this.comments.some(([start, end]) => start < offset && offset < end);
  }

  /** The indices of the brackets that are open after a piece, the innermost first. */
  openAfter(index: number): number[] {
    const piece: Piece | undefined = this.pieces[index];
    const open: number[] = [];
    let at = piece === undefined ? -1 : Object.hasOwn(CLOSERS, piece.text) ? index : piece.parent;
    for (; at >= 0; at = this.pieces[at].parent) open.push(at);
    return open;
  }

  /** What would close the brackets of the expression that a piece is in. */
  closersAfter(index: number): string {
    const closers = this.openAfter(index).map((at) => CLOSERS[this.pieces[at].text]);
    return closers.join("").replace(/}.*/, "");
  }

  /** The offset past a piece, or that of the end of the file. */
  endOf(index: number): number {
    return this.pieces[index]?.end ?? this.content.length;
  }

  /** The index of the `;` or `}` that ends the declaration or statement that a piece is in. */
  lastOfStatement(index: number): number {
    for (let at = index; at < this.pieces.length; at++) {
      const { text, directive, partner } = this.pieces[at];
      if (directive >= 0) continue;
      if (text === ";" || text === "}") return at;
      if (text === "{") return partner;
      if (text === "(" || text === "[") at = partner;
    }
    return Infinity;
  }

  /** The offset at which a name that is declared by this piece goes out of scope. */
  scopeEnd(index: number): number {
    const bracket: Piece | undefined = this.pieces[this.pieces[index].parent];
    if (bracket === undefined) return Infinity;
    // A parameter, or the variable of a loop, lives through what follows its parentheses.
    const last = bracket.text === "(" ? this.lastOfStatement(bracket.partner + 1) : bracket.partner;
    return this.pieces[last]?.start ?? Infinity;
  }

  /** The pieces of the directive that starts at an index. */
  directiveAt(index: number): Piece[] {
    let end = index;
    while (this.pieces[end]?.directive === index) end++;
    return this.pieces.slice(index, end);
  }

  /** The comment that follows on the line, or else those on the lines just above. */
  commentFor(offset: number): string {
    const lineStart = this.content.lastIndexOf("\n", offset) + 1;
    const trailing = /^[^\n{]*?;\s*?\/\/+<?(.*)/.exec(this.content.slice(offset, offset + 400).split("\n")[0]);
    if (trailing) return trailing[1].trim();
    const lines: string[] = [];
    let next = lineStart;
    for (const [start, end] of this.comments.toReversed()) {
      if (start >= lineStart) continue;
      const before = this.content.slice(this.content.lastIndexOf("\n", start) + 1, start);
      if (/\S/.test(before) || !/^[ \t]*\r?\n?[ \t]*$/.test(this.content.slice(this.#trimmedEnd(end), next))) break;
      lines.unshift(
        this.content
          .slice(start, end)
          .replace(/^\/[/*]+|\*\/$|^\s*\*(?!\/)/gm, "")
          .trim(),
      );
      next = start;
    }
    return lines.join("\n");
  }

  #trimmedEnd(end: number): number {
    return /[\r\n]/.test(this.content[end - 1] ?? "") ? end - 1 : end;
  }

  /** A brace, and a semicolon outside `for`, give up the parentheses that were left open. */
  #close(open: number[], text: string): void {
    const { pieces } = this;
    const innermost = (): string | undefined => pieces[open.at(-1) ?? -1]?.text;
    const isInLoopHead = (): boolean => pieces[(open.at(-1) ?? 0) - 1]?.text === "for";
    const pop = (): void => {
      pieces[open.pop() ?? 0].partner = pieces.length;
    };
    if (text === "}" || (text === ";" && !isInLoopHead())) while (open.length > 0 && innermost() !== "{") pop();
    if (CLOSERS[innermost() ?? ""] === text) pop();
  }
}
