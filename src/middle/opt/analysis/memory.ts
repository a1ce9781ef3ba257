// What can be assumed about the memory behind a pointer, and which types cannot live in a local variable.

import { BuiltIn, Decoration, ExecutionModel, MemoryAccess, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorationValue, isDecorated } from "../../ir/annotations.ts";
import type { Instruction, IrModule, Type } from "../../ir/module.ts";
import { elementOf, isLogicalPointer, isOpaque, isPointer, pointeeOf, rootOf, storageOf } from "../../ir/types.ts";

export enum Nature {
  /** Nothing writes it while the shader runs. */
  ReadOnly,
  Writable,
  /** Another invocation or the device may change it, so each access counts. */
  Volatile,
}

/** Whether a load or a store has no memory operand that orders it or makes it volatile. */
export function isPlainAccess({ literals }: Instruction): boolean {
  return literals.length === 0 || (literals[0] & ~(MemoryAccess.Aligned | MemoryAccess.Nontemporal)) === 0;
}

export function isLocalVariable({ op, literals }: Instruction): boolean {
  return op === Op.Variable && literals[0] === StorageClass.Function;
}

/** Whether it is the block of a storage buffer whose length is not fixed. That is no value, and cannot be copied. */
export function isBuffer({ op, args }: Type): boolean {
  return op === Op.TypeStruct && args.at(-1)?.op === Op.TypeRuntimeArray;
}

/** Of the whole or of any member. */
function isMarkedVolatile({ decorations }: Instruction): boolean {
  for (let i = decorations.length - 1; i >= 0; i--) {
    const { kind } = decorations[i];
    if (kind === Decoration.Volatile || kind === Decoration.Coherent) return true;
  }
  return false;
}

function natureAsUniform(content: Type): Nature {
  if (isMarkedVolatile(content)) return Nature.Volatile;
  return isDecorated(content, Decoration.BufferBlock) ? Nature.Writable : Nature.ReadOnly;
}

export class Memory {
  private readonly natures = new Map<Instruction, Nature>();
  private readonly handleHolders = new Map<Type, boolean>();
  /** There a built-in input may change across a call of another shader. */
  private readonly tracesRays: boolean;

  constructor(module: IrModule) {
    this.tracesRays = module.entryPoints.some(
      ({ model }) => model >= ExecutionModel.RayGenerationKHR && model <= ExecutionModel.CallableKHR,
    );
  }

  natureOf(pointer: Instruction): Nature {
    const root = rootOf(pointer);
    return this.natures.get(root) ?? this.#remember(root, this.#judge(root));
  }

  /** Whether the type is, or has within it, an image, a sampler, a pointer to a buffer or a buffer's array of unknown length. */
  holdsHandle(type: Type): boolean {
    if (type.op !== Op.TypeStruct && type.op !== Op.TypeArray)
      return isOpaque(type) || isLogicalPointer(type) || type.op === Op.TypeRuntimeArray;
    let holds = this.handleHolders.get(type);
    if (holds === undefined) {
      holds = type.args.some((part) => this.holdsHandle(part));
      this.handleHolders.set(type, holds);
    }
    return holds;
  }

  #remember(rootOrType: Instruction, nature: Nature): Nature {
    this.natures.set(rootOrType, nature);
    return nature;
  }

  #judge(root: Instruction): Nature {
    if (!isPointer(root.type)) return Nature.Volatile;
    const content = elementOf(pointeeOf(root.type));
    const declared = this.natures.get(content) ?? this.#remember(content, natureAsUniform(content));
    if (declared === Nature.Volatile || isMarkedVolatile(root)) return Nature.Volatile;
    if (root.op !== Op.Variable) return Nature.Writable;
    switch (storageOf(root.type)) {
      case StorageClass.UniformConstant:
      case StorageClass.PushConstant:
        return Nature.ReadOnly;
      case StorageClass.Uniform:
        return declared;
      case StorageClass.Input:
        return this.tracesRays || decorationValue(root, Decoration.BuiltIn) === BuiltIn.HelperInvocation
          ? Nature.Writable
          : Nature.ReadOnly;
      default:
        return Nature.Writable;
    }
  }
}
