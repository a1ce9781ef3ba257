// The files that debug information names, their text, and the places in them.

import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE, type Position, type SourceFile, type Sources } from "../../../core/source/sources.ts";
import { PREAMBLE_PATH } from "../../../front/preprocess/preprocessor.ts";

export interface Spot {
  /** Undefined where `#line` gave a number in the place of a name. */
  readonly path: string | undefined;
  readonly line: number;
  readonly column: number;
  /** Whether `#line` has made it another place than the one in the file's text. */
  readonly isMoved: boolean;
}

/** Where a position is once `#line` has had its say. */
export function spotOf(sources: Sources, position: Position): Spot {
  const { file, label = file.path, line, physicalLine, column } = sources.locate(position);
  const isMoved = label !== file.path || line !== physicalLine;
  return { path: typeof label === "string" ? label : undefined, line: Math.max(line, 0), column, isMoved };
}

/** The text of each file that the unit includes, in order of path. */
export function includedTexts(sources: Sources, unit: SourceFile): Map<string, string> {
  const isWithin = ({ includedAt }: SourceFile): boolean => {
    if (includedAt === NOWHERE) return false;
    const outer = sources.fileAt(includedAt);
    return (
      outer === unit ||
      (outer.path === PREAMBLE_PATH && outer.base === unit.base + unit.text.length + 1) ||
      isWithin(outer)
    );
  };
  const files = sources.files.filter((file) => file.text !== "" && isWithin(file));
  return new Map(files.sort((a, b) => (a.path < b.path ? -1 : 1)).map(({ path, text }) => [path, text]));
}

/** What fits in `OpSource` beside its other operands and the closing zero. */
const PIECE_BYTES = 4 * (Limit.InstructionWords - 4) - 1;

/** Cuts a text into strings that each fit an instruction, never within a character. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  const room = new Uint8Array(Math.min(PIECE_BYTES, 3 * text.length));
  // A zero would end the string early.
  for (let rest = text.replaceAll("\0", " "); rest !== ""; ) {
    const { read } = new TextEncoder().encodeInto(rest, room);
    pieces.push(rest.slice(0, read));
    rest = rest.slice(read);
  }
  return pieces;
}
