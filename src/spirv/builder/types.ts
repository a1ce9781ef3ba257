// The types of a module, each declared when it is first asked for.

import { Capability, type FPEncoding, Op, StorageClass } from "../generated/enums.ts";
import type { ModuleBuilder } from "./module.ts";
import { WordMap } from "./word-map.ts";
import { appendAll, type Id, NO_WORDS } from "./words.ts";

/** Kinds of scalar that restrict what may be done with whatever holds them. */
export enum Contents {
  None = 0,
  Bool = 1 << 0,
  Int8 = 1 << 1,
  Int16 = 1 << 2,
  Float16 = 1 << 3,
  Narrow = Int8 | Int16 | Float16,
  /** Floats of another encoding than IEEE's. */
  Encoded8 = 1 << 4,
  Encoded16 = 1 << 5,
  /** An array that stands for a matrix, and has its rows as elements. */
  Transposed = 1 << 6,
  /** An array in a buffer that stands for what is a matrix elsewhere. */
  Unpadded = 1 << 7,
}

/** In the place of an opcode, for the first struct of two given members. */
const PAIR = -1;

const NO_MEMBERS: readonly SpirvType[] = [];

export class SpirvType {
  readonly id: Id;
  readonly op: Op;
  /** The operands of its declaration, after the id. */
  readonly operands: readonly number[];
  /** The component, column, element, pointee or image. A type that has none is its own. */
  readonly element: SpirvType;
  /** How many components, columns, elements or members it has; otherwise 1. */
  count = 1;
  /** Of a struct. */
  members = NO_MEMBERS;
  /** Of a struct, at any depth. */
  hasReferenceMember = false;
  /** Of an integer or a float, in bits. */
  width = 0;
  /** Of a pointer. */
  storage = StorageClass.Function;
  /** Of a laid-out struct, for each member, and of a laid-out array: a number whose factors of 2 divide all that is added to an address. */
  steps = NO_WORDS;
  /** Of an array: `count` is only the default of its length. */
  isSpecialized = false;
  /** A matrix, or an array that stands for one. */
  isMatrix: boolean;
  /** How many structs are nested in it, itself included. */
  depth: number;
  contents: Contents;
  /** The types that point to it, which are few. */
  readonly pointers: SpirvType[] = [];

  constructor(id: Id, op: Op, operands: readonly number[], element: SpirvType | undefined) {
    this.id = id;
    this.op = op;
    this.operands = operands;
    this.element = element ?? this;
    this.isMatrix = op === Op.TypeMatrix;
    this.depth = element ? element.depth : 0;
    this.contents = element ? element.contents : Contents.None;
  }
}

/** The type of a member, element, column or component. */
export function partOf(type: SpirvType, index: number): SpirvType {
  return type.op === Op.TypeStruct ? type.members[index] : type.element;
}

export function isTransposed({ isMatrix, contents }: SpirvType): boolean {
  return isMatrix && (contents & Contents.Transposed) !== 0;
}

export function isAggregate({ op }: SpirvType): boolean {
  return op === Op.TypeStruct || op === Op.TypeArray;
}

/** glslang looks into structs only for the variables of functions. */
export function holdsReferences(type: SpirvType, looksIntoStructs: boolean): boolean {
  if (type.op === Op.TypeArray) return holdsReferences(type.element, looksIntoStructs);
  return type.op === Op.TypeForwardPointer || (looksIntoStructs && type.hasReferenceMember);
}

export class TypeTable {
  private readonly module: ModuleBuilder;
  /** The types that one or two small numbers identify, by opcode and then by those. */
  private readonly simple = new Map<number, SpirvType>();
  private readonly byOperands = new WordMap<SpirvType>();

  constructor(module: ModuleBuilder) {
    this.module = module;
  }

  void(): SpirvType {
    return this.simple.get(Op.TypeVoid) ?? this.#keep(Op.TypeVoid, this.#declare(Op.TypeVoid, NO_WORDS));
  }

  bool(): SpirvType {
    let type = this.simple.get(Op.TypeBool);
    if (type === undefined) {
      type = this.#keep(Op.TypeBool, this.#declare(Op.TypeBool, NO_WORDS));
      type.contents = Contents.Bool;
    }
    return type;
  }

  integer(width: number, isSigned: boolean): SpirvType {
    const signedness = isSigned ? 1 : 0;
    const key = keyOf(Op.TypeInt, width, signedness);
    return this.simple.get(key) ?? this.#keep(key, this.#declareNumber(Op.TypeInt, [width, signedness]));
  }

  float(width: number): SpirvType {
    const key = keyOf(Op.TypeFloat, width, 0);
    return this.simple.get(key) ?? this.#keep(key, this.#declareNumber(Op.TypeFloat, [width]));
  }

  encodedFloat(width: number, encoding: FPEncoding): SpirvType {
    const type = this.other(Op.TypeFloat, [width, encoding]);
    type.width = width;
    if (width >= 8) type.contents = width === 8 ? Contents.Encoded8 : Contents.Encoded16;
    this.module.narrowTypes.watch();
    return type;
  }

  vector(component: SpirvType, count: number): SpirvType {
    if (count <= 4) return this.#repeated(Op.TypeVector, component, count);
    return Object.assign(this.other(Op.TypeVector, [component.id, count], component), { count });
  }

  /** The type that is to `component` as `shape` is to its own: itself, a vector or a cooperative matrix. */
  shapedLike(shape: SpirvType, component: SpirvType): SpirvType {
    if (shape.element === shape) return component;
    const { op, count, operands } = shape;
    if (op === Op.TypeVector) return this.vector(component, count);
    return Object.assign(this.other(op, [component.id, ...operands.slice(1)], component), { count });
  }

  matrix(column: SpirvType, count: number): SpirvType {
    return this.#repeated(Op.TypeMatrix, column, count);
  }

  /** An array without a stride. `length` is a constant, whose value or default is `count`. */
  array(element: SpirvType, length: Id, count: number): SpirvType {
    const type = this.other(Op.TypeArray, [element.id, length], element);
    type.count = count;
    return type;
  }

  /** An array type of its own, which the caller may decorate. */
  distinctArray(element: SpirvType, length: Id, count: number): SpirvType {
    const type = this.#declare(Op.TypeArray, [element.id, length], element);
    type.count = count;
    return type;
  }

  runtimeArray(element: SpirvType): SpirvType {
    return this.#declare(Op.TypeRuntimeArray, [element.id], element);
  }

  struct(members: readonly SpirvType[], name: string): SpirvType {
    const ids = idsOf(members, []);
    const type = this.#declare(Op.TypeStruct, ids);
    type.members = members;
    type.count = members.length;
    type.depth = 1;
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      type.contents |= member.contents;
      type.hasReferenceMember ||= holdsReferences(member, true);
      if (member.depth >= type.depth) type.depth = member.depth + 1;
    }
    if (ids.length === 2 && !this.byOperands.get(PAIR, ids)) this.byOperands.add(PAIR, ids, type);
    this.module.annotations.name(type.id, name);
    return type;
  }

  /** What an instruction with two results returns. As in glslang, any struct of these members will do. */
  pair(first: SpirvType, second: SpirvType): SpirvType {
    return this.byOperands.get(PAIR, [first.id, second.id]) ?? this.struct([first, second], "ResType");
  }

  pointer(storage: StorageClass, pointee: SpirvType): SpirvType {
    const { pointers } = pointee;
    for (let i = 0; i < pointers.length; i++) if (pointers[i].storage === storage) return pointers[i];
    const type = this.#declare(Op.TypePointer, [storage, pointee.id], pointee);
    type.storage = storage;
    pointers.push(type);
    return type;
  }

  /** A pointer into a buffer that is distinct for each stride, which the caller is to decorate it with. */
  steppingPointer(pointee: SpirvType, stride: number): SpirvType {
    const { byOperands } = this;
    const storage = StorageClass.PhysicalStorageBuffer;
    const key = [storage, pointee.id, stride];
    const type =
      byOperands.get(Op.TypePointer, key) ??
      byOperands.add(Op.TypePointer, key, this.#declare(Op.TypePointer, [storage, pointee.id], pointee));
    type.storage = storage;
    return type;
  }

  /** A pointer that is a value. It keeps this opcode, which tells it from the pointers to variables. */
  reference(): SpirvType {
    const type = this.#declare(Op.TypeForwardPointer, [StorageClass.PhysicalStorageBuffer]);
    type.storage = StorageClass.PhysicalStorageBuffer;
    return type;
  }

  completeReference({ id, storage }: SpirvType, referent: SpirvType): void {
    this.module.append(this.module.globals.words, Op.TypePointer, [id, storage, referent.id]);
  }

  function(result: SpirvType, parameters: readonly SpirvType[]): SpirvType {
    return this.other(Op.TypeFunction, idsOf(parameters, [result.id]));
  }

  /** Any type that is identified by its operands: an image, a sampler, or one that an extension adds. */
  other(op: Op, operands: readonly number[], element?: SpirvType): SpirvType {
    return this.byOperands.get(op, operands) ?? this.byOperands.add(op, operands, this.#declare(op, operands, element));
  }

  #repeated(op: Op, element: SpirvType, count: number): SpirvType {
    const key = keyOf(op, element.id, count);
    let type = this.simple.get(key);
    if (type === undefined) {
      type = this.#keep(key, this.#declare(op, [element.id, count], element));
      type.count = count;
    }
    return type;
  }

  #declareNumber(op: Op, operands: readonly number[]): SpirvType {
    const type = this.#declare(op, operands);
    const isFloat = op === Op.TypeFloat;
    type.width = operands[0];
    if (type.width === 64) this.module.require(isFloat ? Capability.Float64 : Capability.Int64);
    if (type.width === 16) type.contents = isFloat ? Contents.Float16 : Contents.Int16;
    if (type.width === 8) type.contents = Contents.Int8;
    if (type.width < 32) this.module.narrowTypes.watch();
    return type;
  }

  #declare(op: Op, operands: readonly number[], element?: SpirvType): SpirvType {
    const { module } = this;
    const id = module.newId();
    const { words } = module.globals;
    words.push(module.checkedHead(op, 2 + operands.length), id);
    appendAll(words, operands);
    return new SpirvType(id, op, operands, element);
  }

  #keep(key: number, type: SpirvType): SpirvType {
    this.simple.set(key, type);
    return type;
  }
}

/** Adds them to `ids`. */
function idsOf(types: readonly SpirvType[], ids: Id[]): Id[] {
  for (let i = 0; i < types.length; i++) ids.push(types[i].id);
  return ids;
}

/** `op` is below 32 and `small` below 8. */
function keyOf(op: Op, large: number, small: number): number {
  return (large * 8 + small) * 32 + op;
}
