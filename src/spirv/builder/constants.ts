// The constants of a module. Equal ones are declared once; a specialization constant is always a new one.

import { Op } from "../generated/enums.ts";
import { encodedBits, float16Bits, float32Bits, float64Bits, nearestHalf } from "./float-bits.ts";
import type { ModuleBuilder } from "./module.ts";
import type { SpirvType } from "./types.ts";
import { WordMap } from "./word-map.ts";
import { type Id, NO_ID, NO_WORDS, wordList } from "./words.ts";

/** A signed 32-bit integer, or for a 64-bit type an unsigned bigint. */
type Bits = number | bigint;

const SMALL = 32;

/** Stands for the parts of `OpConstantNull`, since no constant has them. */
const NULL_PARTS = [NO_ID];

export class ConstantPool {
  private readonly module: ModuleBuilder;
  private readonly scalars = new Map<SpirvType, Map<Bits, Id>>();
  /** By value: every member and component that is accessed asks for one. */
  private readonly smallInts = new Array<Id | undefined>(SMALL);
  private readonly smallUints = new Array<Id | undefined>(SMALL);
  /** By type and parts. */
  private readonly composites = new WordMap<Id>();
  /** Every constant, with its value if it is a plain integer, and otherwise whether specializing can change it. */
  private readonly all = new Map<Id, number | boolean>();

  constructor(module: ModuleBuilder) {
    this.module = module;
  }

  int(value: number): Id {
    return this.smallInts[value] ?? this.#integer(this.smallInts, true, value);
  }

  uint(value: number): Id {
    return this.smallUints[value] ?? this.#integer(this.smallUints, false, value);
  }

  #integer(small: (Id | undefined)[], isSigned: boolean, value: number): Id {
    const id = this.scalar(this.module.types.integer(32, isSigned), value);
    if (value >= 0 && value < SMALL) small[value] = id;
    return id;
  }

  /** A bool is 0 or 1. A bigint is a 64-bit integer or, for a float, the bits of a NaN. */
  scalar(type: SpirvType, value: number | bigint): Id {
    let known = this.scalars.get(type);
    if (known === undefined) {
      known = new Map();
      this.scalars.set(type, known);
    }
    const bits = this.#bitsOf(type, value);
    let id = known.get(bits);
    if (id === undefined) {
      if (type.op === Op.TypeBool) id = this.#declare(bits ? Op.ConstantTrue : Op.ConstantFalse, type, NO_WORDS, false);
      else id = this.#declare(Op.Constant, type, wordsOf(bits), type.op === Op.TypeInt && Number(value));
      known.set(bits, id);
    }
    return id;
  }

  /** The parts must not be changed afterwards. */
  composite(type: SpirvType, parts: readonly Id[]): Id {
    const known = this.composites.get(type.id, parts);
    if (known !== undefined) return known;
    const id = this.module.replicates(type, parts)
      ? this.#declare(Op.ConstantCompositeReplicateEXT, type, [parts[0]], false)
      : this.#declare(Op.ConstantComposite, type, parts, false);
    return this.composites.add(type.id, parts, id);
  }

  /** A vector of `count` copies of a scalar constant, or with a count of 1 the scalar itself. */
  repeated(scalar: Id, count: number): Id {
    if (count === 1) return scalar;
    const { module } = this;
    return this.composite(
      module.types.vector(module.typeOf(scalar), count),
      wordList(count, () => scalar),
    );
  }

  /** All zeros. */
  null(type: SpirvType): Id {
    const { composites } = this;
    return (
      composites.get(type.id, NULL_PARTS) ??
      composites.add(type.id, NULL_PARTS, this.#declare(Op.ConstantNull, type, NO_WORDS, false))
    );
  }

  /** An array of bytes. */
  data(type: SpirvType, words: readonly number[]): Id {
    return this.#declare(Op.ConstantDataKHR, type, words, false);
  }

  specScalar(type: SpirvType, value: number | bigint): Id {
    if (type.op !== Op.TypeBool) return this.#declare(Op.SpecConstant, type, wordsOf(this.#bitsOf(type, value)), true);
    return this.#declare(value ? Op.SpecConstantTrue : Op.SpecConstantFalse, type, NO_WORDS, true);
  }

  specComposite(type: SpirvType, parts: readonly Id[]): Id {
    if (this.module.replicates(type, parts))
      return this.#declare(Op.SpecConstantCompositeReplicateEXT, type, [parts[0]], true);
    return this.#declare(Op.SpecConstantComposite, type, parts, true);
  }

  /** In bytes, of a descriptor. */
  sizeOf(type: SpirvType): Id {
    return this.#declare(Op.ConstantSizeOfEXT, this.module.types.integer(32, false), [type.id], true);
  }

  specOperation(op: Op, type: SpirvType, operands: readonly number[]): Id {
    this.module.narrowTypes.requireArithmetic(type.contents);
    return this.#declare(Op.SpecConstantOp, type, [op, ...operands], true);
  }

  /** Specialization constants included. */
  isConstant(id: Id): boolean {
    return this.all.has(id);
  }

  areConstant(ids: readonly Id[]): boolean {
    return ids.every((id) => this.all.has(id));
  }

  isSpecConstant(id: Id): boolean {
    return this.all.get(id) === true;
  }

  /** The value of an integer constant that specializing cannot change. */
  literalOf(id: Id): number | undefined {
    const value = this.all.get(id);
    return typeof value === "number" ? value : undefined;
  }

  #bitsOf({ op, width, operands }: SpirvType, value: number | bigint): Bits {
    if (op !== Op.TypeFloat) return width === 64 ? BigInt.asUintN(64, BigInt(value)) : Number(value) | 0;
    if (width === 32) return float32Bits(value);
    if (operands.length > 1) return encodedBits(operands[1], value);
    if (width === 64) return float64Bits(value);
    return float16Bits(typeof value === "number" && !this.module.truncatesHalves ? nearestHalf(value) : value);
  }

  #declare(op: Op, type: SpirvType, operands: readonly number[], about: number | boolean): Id {
    const id = this.module.declare(op, type, operands);
    this.all.set(id, about);
    return id;
  }
}

const SPECIALIZABLE: readonly Op[] = [
  Op.SConvert,
  Op.UConvert,
  Op.FConvert,
  Op.SNegate,
  Op.Not,
  Op.IAdd,
  Op.ISub,
  Op.IMul,
  Op.UDiv,
  Op.SDiv,
  Op.UMod,
  Op.SRem,
  Op.SMod,
  Op.ShiftRightLogical,
  Op.ShiftRightArithmetic,
  Op.ShiftLeftLogical,
  Op.BitwiseOr,
  Op.BitwiseXor,
  Op.BitwiseAnd,
  Op.VectorShuffle,
  Op.CompositeExtract,
  Op.CompositeInsert,
  Op.LogicalOr,
  Op.LogicalAnd,
  Op.LogicalNot,
  Op.LogicalEqual,
  Op.LogicalNotEqual,
  Op.Select,
  Op.IEqual,
  Op.INotEqual,
  Op.ULessThan,
  Op.SLessThan,
  Op.UGreaterThan,
  Op.SGreaterThan,
  Op.ULessThanEqual,
  Op.SLessThanEqual,
  Op.UGreaterThanEqual,
  Op.SGreaterThanEqual,
];

/** Whether a shader may use the operation in `OpSpecConstantOp`. */
export function isSpecializable(op: Op): boolean {
  return SPECIALIZABLE.includes(op);
}

function wordsOf(bits: Bits): number[] {
  return typeof bits === "number" ? [bits] : [Number(bits & 0xffff_ffffn) | 0, Number(bits >> 32n) | 0];
}
