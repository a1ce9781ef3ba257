// Makes instructions and blocks for a module, and finds or declares its types and constants.

import { float32Bits, float64Bits } from "../../spirv/builder/float-bits.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import {
  type Block,
  block,
  copyLocation,
  EMPTY,
  type Instruction,
  type IrModule,
  instruction,
  NO_ARGS,
  NONE,
  type Type,
} from "./module.ts";
import { InstructionTable } from "./table.ts";
import { bitsIn, isConstant } from "./types.ts";

/** The `layout` of an instruction whose one literal comes first. */
const LITERAL_FIRST: readonly number[] = [0];

export function branchTo(target: Block): Instruction {
  const exit = instruction(Op.Branch, 0, NONE, NO_ARGS);
  exit.blocks = [target];
  return exit;
}

export function store(pointer: Instruction, value: Instruction): Instruction {
  return instruction(Op.Store, 0, NONE, [pointer, value]);
}

function isShareable(global: Instruction): boolean {
  const { op } = global;
  const isPlainType = (op >= Op.TypeVoid && op <= Op.TypeMatrix) || op === Op.TypePointer || op === Op.TypeSampledImage;
  return (isPlainType || op === Op.Undef || isConstant(global)) && global.decorations.length === 0;
}

/** It remembers the module's globals, so make a new one after removing or renumbering any. */
export class Factory {
  private shared: InstructionTable | undefined = undefined;

  constructor(readonly module: IrModule) {}

  /** An instruction with a result. The caller puts it in a block. */
  value(op: Op, type: Type, args: Instruction[], literals: readonly number[] = EMPTY): Instruction {
    return instruction(op, this.module.bound++, type, args, literals);
  }

  /** A copy with a new id. It has the same operands and labels, in arrays of its own. */
  copy(original: Instruction): Instruction {
    const id = original.id === 0 ? 0 : this.module.bound++;
    const made = instruction(original.op, id, original.type, original.args.slice(), original.literals);
    made.layout = original.layout;
    made.names = original.names;
    made.decorations = original.decorations;
    copyLocation(made, original);
    if (original.blocks.length > 0) made.blocks = original.blocks.slice();
    return made;
  }

  block(exit?: Instruction): Block {
    return block(this.module.bound++, exit);
  }

  /** The caller adds it to a function's `variables`. */
  variable(type: Type): Instruction {
    const made = this.value(Op.Variable, this.pointerType(StorageClass.Function, type), NO_ARGS, [
      StorageClass.Function,
    ]);
    made.layout = LITERAL_FIRST;
    return made;
  }

  boolType(): Type {
    return this.global(Op.TypeBool, NONE, NO_ARGS);
  }

  /** Of 32 bits. */
  intType(isSigned: boolean): Type {
    return this.global(Op.TypeInt, NONE, NO_ARGS, [32, isSigned ? 1 : 0]);
  }

  vectorType(component: Type, count: number): Type {
    return this.global(Op.TypeVector, NONE, [component], [count]);
  }

  pointerType(storage: StorageClass, pointee: Type): Type {
    const type = this.global(Op.TypePointer, NONE, [pointee], [storage]);
    type.layout = LITERAL_FIRST;
    return type;
  }

  undefinedValue(type: Type): Instruction {
    return this.global(Op.Undef, type, NO_ARGS);
  }

  zero(type: Type): Instruction {
    return this.global(Op.ConstantNull, type, NO_ARGS);
  }

  boolean(value: boolean): Instruction {
    return this.global(value ? Op.ConstantTrue : Op.ConstantFalse, this.boolType(), NO_ARGS);
  }

  /** The type has 32 bits, and the value wraps to them. */
  integer(type: Type, value: number): Instruction {
    return this.global(Op.Constant, type, NO_ARGS, [value >>> 0]);
  }

  /** The type has 32 or 64 bits. */
  float(type: Type, value: number): Instruction {
    if (bitsIn(type) === 32) return this.global(Op.Constant, type, NO_ARGS, [float32Bits(value) >>> 0]);
    const bits = float64Bits(value);
    return this.global(Op.Constant, type, NO_ARGS, [Number(bits & 0xffff_ffffn), Number(bits >> 32n)]);
  }

  composite(type: Type, parts: Instruction[]): Instruction {
    return this.global(Op.ConstantComposite, type, parts);
  }

  /** Finds the scalar, vector, matrix or pointer type, constant or undefined value, or else declares it. */
  global(op: Op, type: Type, args: Instruction[], literals: readonly number[] = EMPTY): Instruction {
    const wanted = instruction(op, 0, type, args, literals);
    this.shared ??= tableOf(this.module.globals);
    const found = this.shared.find(wanted);
    if (found !== undefined) return found;
    wanted.id = this.module.bound++;
    this.module.globals.push(wanted);
    this.shared.put(wanted);
    return wanted;
  }
}

function tableOf(globals: readonly Instruction[]): InstructionTable {
  const table = new InstructionTable();
  for (let i = 0; i < globals.length; i++) {
    const global = globals[i];
    if (isShareable(global) && table.find(global) === undefined) table.put(global);
  }
  return table;
}
