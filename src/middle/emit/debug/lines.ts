// `OpLine`: the file and line that code comes from.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import type { Block } from "../../../spirv/builder/blocks.ts";
import { run } from "../../../spirv/builder/positions.ts";
import { head, type Id } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { embedSource } from "../declare/source.ts";
import { spotOf } from "../declare/source-text.ts";
import type { DebugInfo, DeclaredFunction, Emitter } from "../state/emitter.ts";
import type { DebugOptions } from "../state/options.ts";

export class LineInfo implements DebugInfo {
  private readonly mainFile: Id;
  private file: Id;
  private line = 0;
  private marked: { readonly block: Block; readonly file: Id; readonly line: number } | undefined;

  constructor(
    private readonly e: Emitter,
    options: DebugOptions,
  ) {
    this.mainFile = embedSource(e, options);
    this.file = this.mainFile;
  }

  moveTo(position: Position): void {
    if (position === NOWHERE) return;
    const { path, line } = spotOf(this.e.module.sources, position);
    if (line === 0) return;
    this.line = line;
    if (path !== undefined) this.file = this.e.builder.string(path);
  }

  mark(block: Block): void {
    const { marked, file, line } = this;
    if (marked?.block === block && marked.file === file && marked.line === line) return;
    block.words.push(head(Op.Line, 4), file, line, 0);
    this.marked = { block, file, line };
  }

  enterFunction({ node, spirv }: DeclaredFunction): void {
    if (node.position === NOWHERE || spirv.preface !== undefined) return;
    const { path, line, column } = spotOf(this.e.module.sources, node.position);
    spirv.preface = run([
      head(Op.Line, 4),
      path === undefined ? this.mainFile : this.e.builder.string(path),
      line,
      column,
    ]);
  }
}
