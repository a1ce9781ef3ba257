// NonSemantic.Shader.DebugInfo: the functions, scopes, variables and lines that a debugger steps through.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { isAnonymous, type Variable } from "../../../core/tree/symbols.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import type { Type } from "../../../core/types/type.ts";
import { UINT } from "../../../core/types/type.ts";
import type { Block, SpirvFunction } from "../../../spirv/builder/blocks.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { DebugOp, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import type { DebugInfo, DeclaredFunction, Emitter } from "../state/emitter.ts";
import type { DebugOptions } from "../state/options.ts";
import { DebugFlags, Records } from "./records.ts";
import { TypeDescriber } from "./types.ts";

export class SymbolInfo implements DebugInfo {
  private readonly records: Records;
  private readonly types: TypeDescriber;
  private readonly globals: ReadonlySet<Variable>;
  /** Values that no variable holds have types too, the numbers in the records among them. */
  private readonly usedTypes = new Set<Type>([UINT]);
  private readonly functions = new Map<SpirvFunction, Id>();
  /** The function being written, and then the blocks that are open in it. */
  private scopes: Id[] = [];
  private position: Position = NOWHERE;
  /** What the code says so far. A scope and a line both end with their block. */
  private marked = { block: undefined as Block | undefined, scope: NO_ID, position: NOWHERE, line: "" };

  constructor(
    private readonly e: Emitter,
    private readonly options: DebugOptions,
  ) {
    this.records = new Records(e, options);
    this.types = new TypeDescriber(e, this.records);
    this.globals = new Set(e.modules.flatMap(({ globals }) => globals));
  }

  moveTo(position: Position): void {
    if (position !== NOWHERE) this.position = position;
  }

  mark(block: Block): void {
    const scope = this.scopes.at(-1);
    if (scope === undefined) return;
    if (block !== this.marked.block || scope !== this.marked.scope) {
      this.records.add(DebugOp.Scope, [scope], block.words);
      this.marked = { block, scope, position: NOWHERE, line: "" };
    }
    if (this.position !== this.marked.position) this.#markLine(block);
  }

  enterFunction({ node, spirv }: DeclaredFunction): void {
    const known = this.functions.get(spirv);
    const described = known ?? this.#describeFunction(node);
    this.scopes = [described];
    this.moveTo(node.position);
    if (known !== undefined) return;
    this.functions.set(spirv, described);
    this.#addToCode(DebugOp.FunctionDefinition, [described, spirv.id]);
    for (const [i, id] of spirv.parameters.entries())
      this.#describeLocal(node.parameters[i], id, [this.records.number(i + 1)]);
  }

  enterScope(start: Position): void {
    this.scopes.push(this.records.add(DebugOp.LexicalBlock, [...this.records.place(start), this.#scope]));
  }

  leaveScope(): void {
    this.scopes.pop();
  }

  /** If the call is inlined, the callee's scope and line must end with it. */
  called(): void {
    this.marked.block = undefined;
  }

  usesType(type: Type): void {
    this.usedTypes.add(type);
  }

  declared(variable: Variable, id: Id): void {
    if (this.#isLocal(variable, id)) this.#describeLocal(variable, id);
    else this.#describeGlobal(variable, id);
  }

  finish(): void {
    const { records, e } = this;
    records.addAllSources();
    for (const type of this.usedTypes) this.types.describe(type);
    const [compiler = "", ...args] = this.options.command;
    for (const entryPoint of e.entryPoints.flatMap((each) => this.functions.get(each) ?? [])) {
      records.add(DebugOp.EntryPoint, [
        entryPoint,
        records.unit,
        records.string(compiler),
        records.string(args.join(" ")),
      ]);
    }
  }

  get #scope(): Id {
    return this.scopes.at(-1) ?? this.records.unit;
  }

  #isLocal(variable: Variable, id: Id): boolean {
    const { storage, builtIn } = variable.qualifier;
    const type = this.e.typeOf(id);
    // Even a global can be, since glslang keeps some decorated ones in the entry point.
    if (type.op === Op.TypePointer && type.storage === StorageClass.Function) return true;
    if (this.globals.has(variable) || builtIn !== undefined) return false;
    return storage === Storage.Temporary || storage === Storage.Const;
  }

  /** Describes too the pointer that holds the variable, if one does. */
  #typeOf(variable: Variable, id: Id): Id {
    const described = this.types.describe(variable.type);
    const { op, storage } = this.e.typeOf(id);
    if (op === Op.TypePointer || op === Op.TypeUntypedPointerKHR) this.types.pointer(storage, described);
    return described;
  }

  #markLine(block: Block): void {
    const { records, position, marked } = this;
    marked.position = position;
    if (position === NOWHERE) return;
    const [source, line] = records.line(position);
    if (marked.line === `${source}:${line}`) return;
    marked.line = `${source}:${line}`;
    // Without columns, a debugger steps a line at a time.
    records.add(DebugOp.Line, [source, line, line, records.number(0), records.number(0)], block.words);
  }

  #describeFunction({ signature, parameters, position }: DeclaredFunction["node"]): Id {
    const { records, types } = this;
    const flags = records.number(DebugFlags.Public);
    const parameterTypes = parameters.map(({ type }) => types.describe(type));
    const type = records.once(DebugOp.TypeFunction, [flags, types.describe(signature.returnType), ...parameterTypes]);
    const name = records.string(signature.name);
    const [source, line, column] = records.place(signature.isPrototyped ? position : signature.position);
    return records.add(DebugOp.Function, [name, type, source, line, column, records.unit, name, flags, line]);
  }

  #describeGlobal(variable: Variable, id: Id): void {
    const { records } = this;
    const name = records.string(isAnonymous(variable) ? "" : variable.name);
    const head = [name, this.#typeOf(variable, id), ...records.place(variable.position), records.unit];
    // The format cannot name a descriptor heap.
    const place = variable.qualifier.layout.heap === undefined ? id : records.none;
    records.add(DebugOp.GlobalVariable, [...head, name, place, records.number(DebugFlags.Definition)]);
  }

  #describeLocal(variable: Variable, id: Id, argumentNumber: readonly Id[] = []): void {
    const { records } = this;
    const head = [records.string(variable.name), this.#typeOf(variable, id), ...records.place(variable.position)];
    const flags = records.number(DebugFlags.Local);
    const local = records.add(DebugOp.LocalVariable, [...head, this.#scope, flags, ...argumentNumber]);
    const op = this.e.typeOf(id).op === Op.TypePointer ? DebugOp.Declare : DebugOp.Value;
    this.#addToCode(op, [local, id, records.once(DebugOp.Expression, [])]);
  }

  #addToCode(op: DebugOp, operands: readonly Id[]): void {
    const { block } = this.e.code;
    this.mark(block);
    this.records.add(op, operands, block.words);
  }
}
