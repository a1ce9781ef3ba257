// The constants of a module. Equal ones are declared once; a specialization constant is always a new one.

import { Op } from "../generated/enums.ts";
import { encodedBits, type FloatValue, float16Bits, float32Bits, float64Bits, nearestHalf } from "./float-bits.ts";
import type { ModuleBuilder } from "./module.ts";
import { Contents, type SpirvType } from "./types.ts";
import { type Id, NO_ID, NO_WORDS } from "./words.ts";

/** A signed 32-bit integer, or for a 64-bit type an unsigned bigint. */
type Bits = number | bigint;

interface Composite {
  readonly id: Id;
  readonly type: SpirvType;
  readonly parts: readonly Id[];
  /** The one before it with the same hash. */
  readonly next: Composite | undefined;
}

const SMALL = 32;

export class ConstantPool {
  private readonly module: ModuleBuilder;
  private readonly scalars = new Map<SpirvType, Map<Bits, Id>>();
  /** By value: every member and component that is accessed asks for one. */
  private readonly smallInts = new Array<Id>(SMALL).fill(NO_ID);
  private readonly smallUints = new Array<Id>(SMALL).fill(NO_ID);
  private readonly composites = new Map<number, Composite>();
  private readonly literals = new Map<Id, number>();
  private readonly nulls = new Map<SpirvType, Id>();
  /** Every constant, and whether specializing can change it. */
  private readonly specializable = new Map<Id, boolean>();

  constructor(module: ModuleBuilder) {
    this.module = module;
  }

  int(value: number): Id {
    return this.integer(this.smallInts, true, value);
  }

  uint(value: number): Id {
    return this.integer(this.smallUints, false, value);
  }

  private integer(small: Id[], isSigned: boolean, value: number): Id {
    const isSmall = value >= 0 && value < SMALL;
    if (isSmall && small[value] !== NO_ID) return small[value];
    const id = this.scalar(this.module.types.integer(32, isSigned), value);
    if (isSmall) small[value] = id;
    return id;
  }

  /** A bool is 0 or 1. A bigint is a 64-bit integer or, for a float, the bits of a NaN. */
  scalar(type: SpirvType, value: number | bigint): Id {
    let known = this.scalars.get(type);
    if (known === undefined) {
      known = new Map();
      this.scalars.set(type, known);
    }
    const bits = bitsOf(type, this.rounded(type, value));
    let id = known.get(bits);
    if (id === undefined) {
      if (type.op === Op.TypeBool) id = this.declare(bits ? Op.ConstantTrue : Op.ConstantFalse, type, NO_WORDS, false);
      else id = this.declare(Op.Constant, type, wordsOf(bits), false);
      known.set(bits, id);
      if (type.op === Op.TypeInt) this.literals.set(id, Number(value));
    }
    return id;
  }

  /** The parts must not be changed afterwards. */
  composite(type: SpirvType, parts: readonly Id[]): Id {
    let hash = type.id;
    for (let i = 0; i < parts.length; i++) hash = (Math.imul(hash, 0x01000193) + parts[i]) & 0x3fff_ffff;
    const first = this.composites.get(hash);
    for (let known = first; known !== undefined; known = known.next) {
      if (known.type === type && sameIds(known.parts, parts)) return known.id;
    }
    const id = this.module.replicates(type, parts)
      ? this.declare(Op.ConstantCompositeReplicateEXT, type, [parts[0]], false)
      : this.declare(Op.ConstantComposite, type, parts, false);
    this.composites.set(hash, { id, type, parts, next: first });
    return id;
  }

  /** A vector of `count` copies of a scalar constant, or with a count of 1 the scalar itself. */
  repeated(scalar: Id, count: number): Id {
    if (count === 1) return scalar;
    const { module } = this;
    return this.composite(module.types.vector(module.typeOf(scalar), count), new Array<Id>(count).fill(scalar));
  }

  /** All zeros. */
  null(type: SpirvType): Id {
    const id = this.nulls.get(type) ?? this.declare(Op.ConstantNull, type, NO_WORDS, false);
    this.nulls.set(type, id);
    return id;
  }

  /** An array of bytes. */
  data(type: SpirvType, words: readonly number[]): Id {
    return this.declare(Op.ConstantDataKHR, type, words, false);
  }

  specScalar(type: SpirvType, value: number | bigint): Id {
    if (type.op !== Op.TypeBool)
      return this.declare(Op.SpecConstant, type, wordsOf(bitsOf(type, this.rounded(type, value))), true);
    return this.declare(value ? Op.SpecConstantTrue : Op.SpecConstantFalse, type, NO_WORDS, true);
  }

  specComposite(type: SpirvType, parts: readonly Id[]): Id {
    if (this.module.replicates(type, parts))
      return this.declare(Op.SpecConstantCompositeReplicateEXT, type, [parts[0]], true);
    return this.declare(Op.SpecConstantComposite, type, parts, true);
  }

  /** In bytes, of a descriptor. */
  sizeOf(type: SpirvType): Id {
    return this.declare(Op.ConstantSizeOfEXT, this.module.types.integer(32, false), [type.id], true);
  }

  specOperation(op: Op, type: SpirvType, operands: readonly number[]): Id {
    this.module.narrowTypes.requireArithmetic(type.contents);
    return this.declare(Op.SpecConstantOp, type, [op, ...operands], true);
  }

  /** Specialization constants included. */
  isConstant(id: Id): boolean {
    return this.specializable.has(id);
  }

  areConstant(ids: readonly Id[]): boolean {
    return ids.every((id) => this.specializable.has(id));
  }

  isSpecConstant(id: Id): boolean {
    return this.specializable.get(id) === true;
  }

  /** The value of an integer constant that specializing cannot change. */
  literalOf(id: Id): number | undefined {
    return this.literals.get(id);
  }

  private rounded({ contents }: SpirvType, value: number | bigint): number | bigint {
    return contents === Contents.Float16 && typeof value === "number" && !this.module.truncatesHalves
      ? nearestHalf(value)
      : value;
  }

  private declare(op: Op, type: SpirvType, operands: readonly number[], isSpecializable: boolean): Id {
    const { module } = this;
    const id = module.newValue(type);
    module.append(module.globals, op, [type.id, id], operands);
    this.specializable.set(id, isSpecializable);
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

function bitsOf(type: SpirvType, value: number | bigint): Bits {
  if (type.op === Op.TypeFloat)
    return type.operands.length > 1 ? encodedBits(type.operands[1], value) : floatBits(type.width, value);
  return type.width === 64 ? BigInt.asUintN(64, BigInt(value)) : Number(value) | 0;
}

function floatBits(width: number, value: FloatValue): Bits {
  if (width === 32) return float32Bits(value);
  return width === 64 ? float64Bits(value) : float16Bits(value);
}

function wordsOf(bits: Bits): number[] {
  return typeof bits === "number" ? [bits] : [Number(bits & 0xffff_ffffn) | 0, Number(bits >> 32n) | 0];
}

function sameIds(a: readonly Id[], b: readonly Id[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}
