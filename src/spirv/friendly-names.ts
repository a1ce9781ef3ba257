// Readable names for ids, as spirv-dis gives them: from `OpName`, from built-in decorations, or from what a type or
// constant is.

import { type Instruction, type Operand, stringOf } from "./decode.ts";
import { BuiltIn, Decoration, FPEncoding, Op } from "./generated/enums.ts";
import { numberText } from "./number-text.ts";

const INTEGER_NAMES: Readonly<Record<number, string | undefined>> = { 8: "char", 16: "short", 32: "int", 64: "long" };
const FLOAT_NAMES: Readonly<Record<number, string | undefined>> = { 16: "half", 32: "float", 64: "double" };
const ENCODED_FLOAT_NAMES: Readonly<Record<number, string | undefined>> = {
  [FPEncoding.BFloat16KHR]: "bfloat16",
  [FPEncoding.Float8E4M3EXT]: "fp8e4m3",
  [FPEncoding.Float8E5M2EXT]: "fp8e5m2",
  [FPEncoding.Float6E2M3EXT]: "fp6e2m3",
  [FPEncoding.Float6E3M2EXT]: "fp6e3m2",
  [FPEncoding.Float4E2M1EXT]: "fp4e2m1",
  [FPEncoding.Float8UnsignedE8M0EXT]: "fp8e8m0",
  [FPEncoding.MXInt8EXT]: "mxint8",
};

const FIXED_NAMES: Readonly<Partial<Record<Op, string>>> = {
  [Op.TypeVoid]: "void",
  [Op.TypeBool]: "bool",
  [Op.TypeEvent]: "Event",
  [Op.TypeDeviceEvent]: "DeviceEvent",
  [Op.TypeReserveId]: "ReserveId",
  [Op.TypeQueue]: "Queue",
  [Op.TypePipeStorage]: "PipeStorage",
  [Op.TypeNamedBarrier]: "NamedBarrier",
  [Op.ConstantTrue]: "true",
  [Op.ConstantFalse]: "false",
};

export class FriendlyNames {
  private readonly names = new Map<number, string>();
  /** For each name in use, the next suffix to try on it. */
  private readonly suffixes = new Map<string, number>();

  constructor(instructions: readonly Instruction[]) {
    for (const instruction of instructions) {
      const { opcode, result, operands } = instruction;
      if (opcode === Op.Name) this.#give(operands[0].value, stringOf(operands[1]));
      else if (opcode === Op.Decorate && operands[1].value === Decoration.BuiltIn) {
        const name = builtInName(operands[2]);
        if (name !== undefined) this.#give(operands[0].value, name);
      } else if (result !== 0) this.#give(result, this.#describe(instruction) ?? `${result}`);
    }
  }

  of(id: number): string {
    return this.names.get(id) ?? `${id}`;
  }

  #give(id: number, wanted: string): void {
    if (this.names.has(id)) return;
    const base = wanted.replace(/\W/gu, (character) => "_".repeat(new TextEncoder().encode(character).length)) || "_";
    let name = base;
    let suffix = this.suffixes.get(base) ?? 0;
    while (this.suffixes.has(name)) name = `${base}_${suffix++}`;
    this.suffixes.set(name, 0).set(base, suffix);
    this.names.set(id, name);
  }

  #describe({ opcode, result, resultType, operands: [first, second] }: Instruction): string | undefined {
    switch (opcode) {
      case Op.TypeInt: {
        const name = INTEGER_NAMES[first.value];
        return second.value === 0 ? `u${name ?? first.value}` : (name ?? `i${first.value}`);
      }
      case Op.TypeFloat:
        return ENCODED_FLOAT_NAMES[second?.value] ?? FLOAT_NAMES[first.value] ?? `fp${first.value}`;
      case Op.TypeVector:
        return `v${second.value}${this.of(first.value)}`;
      case Op.TypeMatrix:
        return `mat${second.value}${this.of(first.value)}`;
      case Op.TypeArray:
        return `_arr_${this.of(first.value)}_${this.of(second.value)}`;
      case Op.TypeRuntimeArray:
        return `_runtimearr_${this.of(first.value)}`;
      case Op.TypeNodePayloadArrayAMDX:
        return `_payloadarr_${this.of(first.value)}`;
      case Op.TypePointer:
        return `_ptr_${enumerantName(first)}_${this.of(second.value)}`;
      case Op.TypeUntypedPointerKHR:
        return `_ptr_${enumerantName(first)}`;
      case Op.TypePipe:
        return `Pipe${enumerantName(first)}`;
      case Op.TypeOpaque:
        return `Opaque_${stringOf(first)}`;
      case Op.TypeStruct:
        return `_struct_${result}`;
      case Op.Constant:
        return `${this.of(resultType)}_${numberText(first, first.numberType).replaceAll("-", "n")}`;
      default:
        return FIXED_NAMES[opcode];
    }
  }
}

function enumerantName({ table, value }: Operand): string {
  return table?.rows.get(value)?.name ?? `${value}`;
}

/** GLSL's name for the built-ins of SPIR-V 1.0's shaders, and SPIR-V's own for those of kernels and subgroups. */
function builtInName(operand: Operand): string | undefined {
  const { value } = operand;
  const name = enumerantName(operand);
  if (value >= BuiltIn.SubgroupEqMask && value <= BuiltIn.SubgroupLtMask) return `${name}KHR`;
  if (value >= BuiltIn.WorkDim && value <= BuiltIn.SubgroupLocalInvocationId) return name;
  if (value > BuiltIn.InstanceIndex && value !== BuiltIn.BaseInstance) return undefined;
  return `gl_${name.replace(/Id$/, "ID").replace("Workgroup", "WorkGroup")}`;
}
