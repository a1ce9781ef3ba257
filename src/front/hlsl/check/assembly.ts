// Checking `spirv_asm`: its words are looked up in SPIR-V's grammar, and its quoted values and types in the shader.

import { type AssemblyInstruction, type AssemblyOperand, BLOCK_RESULT } from "../../../core/intrinsics/assembly.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { isFloating } from "../../../core/types/basic.ts";
import { type BuiltInName, builtInVariables } from "../../../core/types/built-ins.ts";
import { float32Bits } from "../../../spirv/builder/float-bits.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { bitsOf, INSTRUCTIONS, OperandKind, type OperandRule, type Table } from "../../../spirv/grammar.ts";
import { coreTable, extendedInstructions, numberNamed } from "../../../spirv/names.ts";
import { type Expr, errorExpr, Form } from "../program/code.ts";
import { Usage } from "../program/declarations.ts";
import { familyOf, LIST_TY, type Ty, VOID_TY } from "../program/terms.ts";
import { type AssemblySyntax, type InstructionSyntax, type Named, NONE, type OperandSyntax } from "../syntax/nodes.ts";
import type { Context } from "./context.ts";
import { contentOf } from "./conversions.ts";
import { checkValue } from "./expressions.ts";
import { builtInValue } from "./glsl.ts";
import { markUsage } from "./places.ts";
import { resolveType } from "./types.ts";

/** The extended instruction sets that have a word of their own. */
const SETS: ReadonlyMap<string, string> = new Map([
  ["glsl450", "GLSL.std.450"],
  ["debugPrintf", "NonSemantic.DebugPrintf"],
]);

/** What would change the shape of the function or of the module. Those that end the invocation are allowed. */
const STRUCTURAL =
  /^(Phi|Label|Branch|Switch|LoopMerge|SelectionMerge|Return|Function|EntryPoint|MemoryModel|Source|Name|MemberName|Line|NoLine|ModuleProcessed|DecorationGroup|TypeForwardPointer|ExecutionModeId)/;

export function checkAssembly(cx: Context, { position, instructions: written }: AssemblySyntax): Expr {
  const { errorCount } = cx.diagnostics;
  const assembler = new Assembler(cx);
  const instructions: AssemblyInstruction[] = [];
  for (const each of written) {
    const instruction = assembler.instruction(each);
    if (cx.diagnostics.errorCount > errorCount) return errorExpr(position);
    if (instruction !== undefined) instructions.push(instruction);
  }
  const { args, types, refusal, undefinedNames } = assembler;
  for (const [name, at] of undefinedNames) cx.error(at, "undeclared", `no instruction defines '${name}'`);
  const given = instructions.find(({ result }) => result === BLOCK_RESULT)?.type;
  if (refusal !== undefined) return cx.unsupported(refusal.position, LIST_TY, `'${refusal.name}' in 'spirv_asm' is`);
  if (given !== undefined && (typeof given === "number" || given.kind !== "type"))
    return cx.error(position, "bad-type", "the type of 'result' must be given as '$$Type'");
  return { kind: Form.Assembly, position, type: given ? types[given.index] : VOID_TY, instructions, args, types };
}

class Assembler {
  readonly args: Expr[] = [];
  readonly types: Ty[] = [];
  readonly undefinedNames = new Map<string, Position>();
  /** The first instruction that cannot be compiled. */
  refusal: Named | undefined = undefined;
  private readonly locals = new Map([["result", BLOCK_RESULT]]);
  private readonly defined = new Set<string>();
  /** By local, the names of the instruction sets that the block imports. */
  private readonly imports = new Map<number, string>();

  // The instruction at hand.
  private name: Named = { name: "", position: NOWHERE };
  private rest: OperandSyntax[] = [];
  private operands: AssemblyOperand[] = [];

  constructor(private readonly cx: Context) {}

  instruction(syntax: InstructionSyntax): AssemblyInstruction | undefined {
    const { position, name } = syntax;
    const table = coreTable(INSTRUCTIONS);
    const opcode = name.startsWith("Op") ? numberNamed(table, name.slice(2)) : undefined;
    const row = opcode === undefined ? undefined : table.rows.get(opcode);
    if (name.startsWith("__") || STRUCTURAL.test(row?.name ?? "")) this.refusal ??= syntax;
    if (this.refusal !== undefined) return undefined;
    if (opcode === undefined || row === undefined) return this.#fail(position, `SPIR-V has no instruction '${name}'`);

    const has = (kind: OperandKind): boolean => row.operands.some(({ parts }) => parts[0] === kind);
    const [hasType, hasResult] = [has(OperandKind.ResultType), has(OperandKind.Result)];
    const { errorCount } = this.cx.diagnostics;
    this.name = syntax;
    this.rest = [...syntax.operands];
    this.operands = [];
    if ((syntax.result && !hasResult) || (syntax.type && !hasType))
      return this.#fail(position, `'${name}' has no result${hasResult ? " type" : ""}`);
    const type = hasType ? (syntax.type ?? this.#next()) : undefined;
    const result = hasResult ? (syntax.result ?? this.#next()) : undefined;
    // The mode is for whichever entry point reaches the block.
    if (opcode === Op.ExecutionMode) this.#next();
    this.#readAll(row.operands.slice(Number(hasType) + Number(hasResult) + Number(opcode === Op.ExecutionMode)));
    if (this.cx.diagnostics.errorCount > errorCount) return undefined;
    if (this.rest.length > 0) return this.#fail(this.rest[0].position, `'${name}' has too many operands`);
    const made = {
      opcode,
      type: type && this.#id(type),
      result: result && this.#define(result),
      operands: this.operands,
    };
    if (opcode === Op.ExtInstImport && made.result !== undefined && syntax.operands.at(-1)?.form === "string")
      this.imports.set(made.result, (made.operands[0] as { text: string }).text);
    return made;
  }

  #fail(position: Position, message: string): undefined {
    this.cx.error(position, "bad-argument", message);
    this.rest = [];
    return undefined;
  }

  #next(): OperandSyntax | undefined {
    return this.rest.shift() ?? this.#fail(this.name.position, `'${this.name.name}' has too few operands`);
  }

  #numberOf(name: string): number {
    const index = this.locals.get(name) ?? this.locals.size;
    this.locals.set(name, index);
    return index;
  }

  #define(operand: OperandSyntax): number | undefined {
    if (operand.form !== "local")
      return this.#fail(operand.position, "the result of an instruction is 'result' or '%name'");
    if (this.defined.has(operand.text)) return this.#fail(operand.position, `'${operand.text}' is defined twice`);
    this.defined.add(operand.text);
    this.undefinedNames.delete(operand.text);
    return this.#numberOf(operand.text);
  }

  #readAll(rules: readonly OperandRule[]): void {
    const { diagnostics } = this.cx;
    const { errorCount } = diagnostics;
    for (const { parts, isOptional, isRepeated } of rules) {
      if ((isOptional && this.rest.length === 0) || diagnostics.errorCount > errorCount) continue;
      do for (const part of parts) this.#read(part);
      while (isRepeated && this.rest.length > 0);
    }
  }

  #read(part: OperandKind | Table): void {
    const operand = this.#next();
    if (operand === undefined) return;
    if (part === OperandKind.Id) this.operands.push(this.#id(operand) ?? 0);
    else if (operand.form === "literal" || (operand.form === "value" && part !== OperandKind.String))
      this.operands.push(this.#argument("literal", checkValue(this.cx, operand.operand)));
    else if (part === OperandKind.String && operand.form === "string")
      this.operands.push({ kind: "text", text: operand.text });
    else if (part === OperandKind.String || operand.form !== "words")
      this.#fail(
        operand.position,
        `'${this.name.name}' takes a ${part === OperandKind.String ? "string" : "literal"} here`,
      );
    else if (part === OperandKind.ExtendedInstruction) this.#readExtended(operand);
    else {
      const table = typeof part === "object" ? part : undefined;
      const value = this.#valueOf(operand, table ? [table] : NONE);
      if (table !== undefined && !table.isMask && table.rows.get(value) === undefined)
        this.#fail(operand.position, `SPIR-V has no ${table.name} ${value}`);
      this.operands.push(value);
      // An enumerant may take operands of its own.
      for (const each of table?.isMask ? bitsOf(value) : [value])
        this.#readAll(table?.rows.get(each)?.operands ?? NONE);
    }
  }

  #readExtended(operand: OperandSyntax & { form: "words" }): void {
    const [set] = this.operands;
    const name =
      typeof set === "number"
        ? undefined
        : set.kind === "set"
          ? set.text
          : set.kind === "local"
            ? this.imports.get(set.index)
            : undefined;
    const table = name === undefined ? undefined : extendedInstructions(name);
    this.operands.push(this.#valueOf(operand, table ? [table] : NONE));
    while (this.rest.length > 0) this.#read(OperandKind.Id);
  }

  /** Numbers and names, joined by `|`. */
  #valueOf({ parts, position }: OperandSyntax & { form: "words" }, tables: readonly Table[]): number {
    let value = 0;
    for (const part of parts) {
      const own =
        typeof part === "string"
          ? tables.map((table) => numberNamed(table, part)).find((each) => each !== undefined)
          : isFloating(part.basic)
            ? float32Bits(part.value)
            : Number(part.value);
      if (own === undefined) this.#fail(position, `'${part}' means nothing as this operand of '${this.name.name}'`);
      value |= own ?? 0;
    }
    return value >>> 0;
  }

  #argument(kind: "value" | "pointer" | "literal", value: Expr): AssemblyOperand {
    return { kind, index: this.args.push(value) - 1 };
  }

  #id(operand: OperandSyntax): AssemblyOperand | undefined {
    const { cx } = this;
    const { position } = operand;
    switch (operand.form) {
      case "string":
        return { kind: "string", text: operand.text };
      case "local":
        if (!this.defined.has(operand.text)) {
          if (!this.name.name.includes("Decorate"))
            return this.#fail(position, `'${operand.text}' is used before it is defined`);
          this.undefinedNames.set(operand.text, position);
        }
        return { kind: "local", index: this.#numberOf(operand.text) };
      case "type":
        return { kind: "type", index: this.types.push(resolveType(cx, operand.operand).type) - 1 };
      case "built-in":
        return this.#builtIn(position, operand.text, resolveType(cx, operand.operand).type);
      case "words": {
        const [first] = operand.parts;
        const set = typeof first === "string" ? SETS.get(first) : undefined;
        return set
          ? { kind: "set", text: set }
          : { kind: "constant", value: this.#valueOf(operand, [coreTable("Scope"), coreTable("MemorySemantics")]) };
      }
      default: {
        const value = checkValue(cx, operand.operand);
        // The tree's pointers are to blocks, and the shader's to what those hold.
        if (operand.form !== "pointer")
          return familyOf(value.type) === "pointer"
            ? this.#argument("pointer", contentOf(value))
            : this.#argument("value", value);
        // It may be the memory of an atomic operation, which must not be a copy.
        markUsage(value, Usage.Atomic | Usage.Written);
        return this.#argument("pointer", value);
      }
    }
  }

  #builtIn(position: Position, written: string, type: Ty): AssemblyOperand | undefined {
    const number = numberNamed(coreTable("BuiltIn"), written);
    const name = (Object.keys(builtInVariables) as BuiltInName[]).find(
      (each) => builtInVariables[each]?.spirv === number,
    );
    if (number === undefined || name === undefined)
      return this.#fail(position, `there is no built-in variable '${written}'`);
    return this.#argument("pointer", builtInValue(this.cx, position, name, type));
  }
}
