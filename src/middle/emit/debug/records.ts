// Writes the instructions of NonSemantic.Shader.DebugInfo, whose every operand is an id.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { DebugOp, Op } from "../../../spirv/generated/enums.ts";
import { sourceLanguage } from "../declare/source.ts";
import { includedTexts, piecesOf, spotOf } from "../declare/source-text.ts";
import type { Emitter } from "../state/emitter.ts";
import type { DebugOptions } from "../state/options.ts";

/** The version that every debugger reads. */
const SET = "NonSemantic.Shader.DebugInfo.100";
/** The first that has types for cooperative matrices and long vectors, and is imported only for them. */
const LATER_SET = "NonSemantic.Shader.DebugInfo.101";

const FORMAT_VERSION = 1;
const DWARF_VERSION = 4;

export enum DebugFlags {
  None = 0,
  Public = 3,
  Local = 4,
  Definition = 8,
}

export class Records {
  private readonly set: Id;
  private readonly mainPath: string;
  private readonly texts = new Map<string, string>();
  private readonly sources = new Map<string, Id>();
  private readonly shared = new Map<string, Id>();

  constructor(
    private readonly e: Emitter,
    { units, level }: DebugOptions,
  ) {
    e.builder.requireExtension("SPV_KHR_non_semantic_info", SpirvVersion.V1_6);
    this.set = e.builder.importSet(SET);
    this.mainPath = units[0]?.path ?? "";
    for (const unit of level === "symbols-and-source" ? units : []) {
      for (const [path, text] of includedTexts(e.module.sources, unit)) this.texts.set(path, text);
      this.texts.set(unit.path, unit.text);
    }
  }

  /** The outermost scope. */
  get unit(): Id {
    const versions = [this.number(FORMAT_VERSION), this.number(DWARF_VERSION)];
    const language = this.number(sourceLanguage(this.e.module));
    return this.once(DebugOp.CompilationUnit, [...versions, this.#source(this.mainPath), language]);
  }

  /** Stands for an operand that is not known. */
  get none(): Id {
    return this.once(DebugOp.InfoNone, []);
  }

  number(value: number): Id {
    return this.e.constants.uint(value);
  }

  string(text: string): Id {
    return this.e.builder.string(text);
  }

  line(position: Position): [source: Id, line: Id] {
    const spot = position === NOWHERE ? undefined : spotOf(this.e.module.sources, position);
    const path = spot?.path ?? this.mainPath;
    // A line must lie within the text of its source, so one that `#line` made up gets a source without text.
    const source = spot?.isMoved ? this.once(DebugOp.Source, [this.string(path)]) : this.#source(path);
    return [source, this.number(spot?.line ?? 0)];
  }

  place(position: Position): [source: Id, line: Id, column: Id] {
    const column = position === NOWHERE ? 0 : spotOf(this.e.module.sources, position).column;
    return [...this.line(position), this.number(column)];
  }

  /** Adds a record to the words of a block, or else among the globals. */
  add(op: DebugOp, operands: readonly Id[], words = this.e.builder.globals.words): Id {
    const { builder } = this.e;
    const type = builder.types.void();
    const id = builder.newValue(type);
    builder.append(words, Op.ExtInst, [type.id, id, this.set, op], operands);
    return id;
  }

  /** A record among the globals that is made once for the same operands. */
  once(op: DebugOp, operands: readonly Id[]): Id {
    const key = `${op}:${operands.join()}`;
    const id = this.shared.get(key) ?? this.add(op, operands);
    this.shared.set(key, id);
    return id;
  }

  useLaterVersion(): void {
    this.e.builder.renameImport(this.set, LATER_SET);
  }

  /** Files that gave no code are wanted too, to compile the shader again. */
  addAllSources(): void {
    for (const path of this.texts.keys()) this.#source(path);
  }

  #source(path: string): Id {
    const text = this.texts.get(path);
    if (!text) return this.once(DebugOp.Source, [this.string(path)]);
    let id = this.sources.get(path);
    if (id === undefined) {
      // Readers count lines by their line feeds.
      const pieces = piecesOf(text.replace(/\r(?!\n)/g, "\n")).map((piece) => this.string(piece));
      id = this.add(DebugOp.Source, [this.string(path), ...pieces.slice(0, 1)]);
      for (const piece of pieces.slice(1)) this.add(DebugOp.SourceContinued, [piece]);
      this.sources.set(path, id);
    }
    return id;
  }
}
