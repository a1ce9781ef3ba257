// The capabilities of 8-bit and 16-bit types. Merely moving them in and out of buffers and the stage's interface needs
// only a storage capability, so whether a module needs the arithmetic one depends on every instruction in it.

import { Capability, Op, StorageClass } from "../generated/enums.ts";
import type { ModuleBuilder } from "./module.ts";
import { Contents, type SpirvType } from "./types.ts";
import type { Id } from "./words.ts";

const STORAGE_16 = [
  Capability.StorageBuffer16BitAccess,
  Capability.UniformAndStorageBuffer16BitAccess,
  Capability.StoragePushConstant16,
  Capability.StorageInputOutput16,
];

const STORAGE_8 = [
  Capability.StorageBuffer8BitAccess,
  Capability.UniformAndStorageBuffer8BitAccess,
  Capability.StoragePushConstant8,
];

export class NarrowTypes {
  /** Until one is, no instruction needs looking at. */
  areDeclared = false;
  private readonly module: ModuleBuilder;
  /** What changes of width start or end with. Any storage capability of that width allows those. */
  private converted = Contents.None;

  constructor(module: ModuleBuilder) {
    this.module = module;
  }

  /** To call when one is declared. */
  watch(): void {
    this.areDeclared = true;
    this.module.isWatched = true;
  }

  requireArithmetic(contents: Contents): void {
    if (contents & Contents.Int8) this.module.require(Capability.Int8);
    if (contents & Contents.Int16) this.module.require(Capability.Int16);
    if (contents & Contents.Float16) this.module.require(Capability.Float16);
  }

  observe(op: Op, result: SpirvType | undefined, operands: readonly Id[]): void {
    if (op === Op.CopyObject) return;
    if (op === Op.Load || op === Op.Store) {
      this.#observeAccess(this.module.typeOf(operands[0]));
      return;
    }
    let contents = Contents.None;
    for (const type of [result, ...operands.map((id) => this.module.valueTypes[id])]) {
      if (type === undefined || (op === Op.AccessChain && type.op === Op.TypePointer)) continue;
      if (!holdsStruct(type)) contents |= type.contents;
    }
    if (contents & Contents.Encoded16) contents |= Contents.Float16;
    if (op === Op.FConvert || op === Op.SConvert || op === Op.UConvert) this.converted |= contents;
    else this.requireArithmetic(contents);
  }

  /** Call this once the module is otherwise complete. */
  finish(): void {
    const hasAny = (wanted: Capability[]): boolean => wanted.some((each) => this.module.capabilities.has(each));
    if (!hasAny(STORAGE_16)) this.requireArithmetic(this.converted & (Contents.Int16 | Contents.Float16));
    if (!hasAny(STORAGE_8)) this.requireArithmetic(this.converted & Contents.Int8);
  }

  #observeAccess(pointer: SpirvType): void {
    const allowed = holdsStruct(pointer) ? Contents.None : storable(pointer.storage);
    // glslang asks for the capability of the ordinary type that is as wide.
    let { contents } = pointer;
    if (contents & Contents.Encoded8 && !holdsStruct(pointer)) contents |= Contents.Int8;
    if (contents & Contents.Encoded16) contents |= Contents.Float16;
    this.requireArithmetic(contents & ~allowed);
  }
}

function holdsStruct(type: SpirvType): boolean {
  return type.depth > 0;
}

function storable(storage: StorageClass): Contents {
  switch (storage) {
    case StorageClass.Uniform:
    case StorageClass.StorageBuffer:
    case StorageClass.PhysicalStorageBuffer:
    case StorageClass.PushConstant:
      return Contents.Narrow;
    case StorageClass.Input:
    case StorageClass.Output:
      return Contents.Int16 | Contents.Float16;
    default:
      return Contents.None;
  }
}
