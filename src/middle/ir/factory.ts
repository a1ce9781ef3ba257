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
  NONE,
  type Type,
} from "./module.ts";
import { bitsIn, isConstant } from "./types.ts";

/** The `layout` of an instruction whose one literal comes first. */
const LITERAL_FIRST: readonly number[] = [0];

/** Equal for instructions that `areAlike`. */
export function hashOf({ op, type, args, literals }: Instruction): number {
  let hash = Math.imul(op, 0x9e3779b1) ^ type.id;
  for (let i = 0; i < args.length; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + args[i].id;
  for (let i = 0; i < literals.length; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + literals[i];
  return (hash ^ (hash >>> 16)) & 0x3fff_ffff;
}

/** The same operation on the same operands, whatever their decorations. */
export function areAlike(a: Instruction, b: Instruction): boolean {
  return a.op === b.op && a.type === b.type && areEqual(a.args, b.args) && areEqual(a.literals, b.literals);
}

export function areEqual<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function branchTo(target: Block): Instruction {
  const exit = instruction(Op.Branch, 0, NONE, []);
  exit.blocks = [target];
  return exit;
}

export function store(pointer: Instruction, value: Instruction): Instruction {
  return instruction(Op.Store, 0, NONE, [pointer, value]);
}

function isShareable(global: Instruction): boolean {
  const { op, decorations } = global;
  const isPlainType = (op >= Op.TypeVoid && op <= Op.TypeMatrix) || op === Op.TypePointer || op === Op.TypeSampledImage;
  return decorations.length === 0 && (isPlainType || op === Op.Undef || isConstant(global));
}

/** It remembers the module's globals, so make a new one after removing or renumbering any. */
export class Factory {
  private readonly shared = new Map<number, Instruction[]>();

  constructor(readonly module: IrModule) {
    for (const global of module.globals) if (isShareable(global)) this.share(global);
  }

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

  block(): Block {
    return block(this.module.bound++);
  }

  /** The caller adds it to a function's `variables`. */
  variable(type: Type): Instruction {
    const made = this.value(Op.Variable, this.pointerType(StorageClass.Function, type), [], [StorageClass.Function]);
    made.layout = LITERAL_FIRST;
    return made;
  }

  boolType(): Type {
    return this.global(Op.TypeBool, NONE, []);
  }

  /** Of 32 bits. */
  intType(isSigned: boolean): Type {
    return this.global(Op.TypeInt, NONE, [], [32, isSigned ? 1 : 0]);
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
    return this.global(Op.Undef, type, []);
  }

  zero(type: Type): Instruction {
    return this.global(Op.ConstantNull, type, []);
  }

  boolean(value: boolean): Instruction {
    return this.global(value ? Op.ConstantTrue : Op.ConstantFalse, this.boolType(), []);
  }

  /** The type has 32 bits, and the value wraps to them. */
  integer(type: Type, value: number): Instruction {
    return this.global(Op.Constant, type, [], [value >>> 0]);
  }

  /** The type has 32 or 64 bits. */
  float(type: Type, value: number): Instruction {
    if (bitsIn(type) === 32) return this.global(Op.Constant, type, [], [float32Bits(value) >>> 0]);
    const bits = float64Bits(value);
    return this.global(Op.Constant, type, [], [Number(bits & 0xffff_ffffn), Number(bits >> 32n)]);
  }

  composite(type: Type, parts: Instruction[]): Instruction {
    return this.global(Op.ConstantComposite, type, parts);
  }

  /** Finds the scalar, vector, matrix or pointer type, constant or undefined value, or else declares it. */
  global(op: Op, type: Type, args: Instruction[], literals: readonly number[] = EMPTY): Instruction {
    const wanted = instruction(op, 0, type, args, literals);
    const found = this.share(wanted);
    if (found === wanted) {
      wanted.id = this.module.bound++;
      this.module.globals.push(wanted);
    }
    return found;
  }

  private share(global: Instruction): Instruction {
    const hash = hashOf(global);
    const bucket = this.shared.get(hash);
    if (bucket === undefined) this.shared.set(hash, [global]);
    else {
      for (const each of bucket) if (areAlike(each, global)) return each;
      bucket.push(global);
    }
    return global;
  }
}
