// Writes a block of inline assembly. Whether its instructions make sense is for the verifier to say.

import {
  type AssemblyInstruction,
  type AssemblyLowering,
  type AssemblyOperand,
  BLOCK_RESULT,
} from "../../../core/intrinsics/assembly.ts";
import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID, stringWords } from "../../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { emitPlace, emitValue } from "../code/expressions.ts";
import { pointerTo } from "../code/places.ts";
import { terminate } from "../code/statements.ts";
import { literalWords, typeDeclaredBy } from "../declare/raw.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";

const DECORATIONS = [Op.Decorate, Op.DecorateId, Op.DecorateString, Op.MemberDecorate, Op.MemberDecorateString];
const TERMINATORS = [
  Op.Kill,
  Op.TerminateInvocation,
  Op.Unreachable,
  Op.IgnoreIntersectionKHR,
  Op.TerminateRayKHR,
  Op.EmitMeshTasksEXT,
];

export function emitAssembly(e: Emitter, node: IntrinsicNode, lowering: AssemblyLowering): Id {
  const block = new BlockWriter(e, node, lowering);
  // A decoration may come before what it decorates.
  const isDecoration = ({ opcode }: AssemblyInstruction): boolean => DECORATIONS.includes(opcode);
  for (const each of lowering.instructions) if (!isDecoration(each)) block.write(each);
  for (const { opcode, operands } of lowering.instructions.filter(isDecoration))
    e.builder.annotations.add([opcode, ...block.wordsOf(operands)]);
  return block.locals[BLOCK_RESULT] ?? NO_ID;
}

class BlockWriter {
  readonly locals: Id[] = [];
  private readonly localTypes: SpirvType[] = [];

  constructor(
    private readonly e: Emitter,
    private readonly node: IntrinsicNode,
    private readonly lowering: AssemblyLowering,
  ) {}

  write({ opcode, type: written, result, operands }: AssemblyInstruction): void {
    const { e } = this;
    const [first] = operands;
    const words = this.wordsOf(operands);
    const type =
      written === undefined
        ? undefined
        : (this.#typeOf(written) ?? e.unsupported("the type of an instruction's result must be a type"));
    e.code.position = this.node.position;
    if (opcode === Op.Capability) e.builder.require(words[0]);
    else if (opcode === Op.Extension && typeof first === "object" && first.kind === "text")
      e.builder.requireExtension(first.text);
    else if (TERMINATORS.includes(opcode)) terminate(e, opcode, words);
    else if (result === undefined) e.code.raw(opcode, undefined, words);
    else if (type !== undefined) this.locals[result] = this.#compute(opcode, type, words);
    else if (typeof first === "object" && first.kind === "text")
      this.locals[result] = opcode === Op.String ? e.builder.string(first.text) : e.builder.importSet(first.text);
    else {
      this.localTypes[result] = typeDeclaredBy(
        e,
        opcode,
        words,
        operands.flatMap((each) => this.#typeOf(each) ?? []),
      );
      this.locals[result] = this.localTypes[result].id;
    }
  }

  wordsOf(operands: readonly AssemblyOperand[]): number[] {
    const { e, node } = this;
    return operands.flatMap((operand) => {
      if (typeof operand === "number") return operand;
      switch (operand.kind) {
        case "value":
          return emitValue(e, node.args[operand.index]);
        case "pointer":
          return pointerTo(e, emitPlace(e, node.args[operand.index]));
        case "literal":
          return literalWords(e, node.args[operand.index]);
        case "constant":
          return e.constants.uint(operand.value);
        case "text":
          return stringWords(operand.text);
        case "string":
          return e.builder.string(operand.text);
        case "set":
          return e.builder.importSet(operand.text);
        default:
          return this.#typeOf(operand)?.id ?? this.locals[operand.index];
      }
    });
  }

  #typeOf(operand: AssemblyOperand): SpirvType | undefined {
    if (typeof operand === "number") return undefined;
    if (operand.kind === "type") return valueType(this.e, this.lowering.types[operand.index]);
    return operand.kind === "local" ? this.localTypes[operand.index] : undefined;
  }

  #compute(opcode: Op, type: SpirvType, words: readonly number[]): Id {
    const { e } = this;
    if (opcode === Op.Variable) {
      if (words[0] !== StorageClass.Function)
        e.unsupported("a variable in inline assembly must be of the storage class 'Function'");
      return e.code.variable(StorageClass.Function, type.element, undefined, words[1]);
    }
    if (opcode < Op.ConstantTrue || opcode > Op.SpecConstantOp) return e.code.raw(opcode, type, words);
    if (opcode === Op.Constant && type.width !== 32)
      e.unsupported("an 'OpConstant' in inline assembly must have 32 bits");
    const id = e.builder.newValue(type);
    e.builder.append(e.builder.globals.words, opcode, [type.id, id], words);
    return id;
  }
}
