// A look at the words of a module, which costs far less than reading it. Most HLSL needs no legalizing at all.

import { Capability, Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";

const HEADER_WORDS = 5;

/** Whatever else legalizing mends needs one of these: marks of non-uniformity, interpolation, offsets that vary. */
const TELLING: readonly Capability[] = [
  Capability.ShaderNonUniform,
  Capability.InterpolationFunction,
  Capability.ImageGatherExtended,
];

enum Mark {
  /** A type that is or holds a texture, a sampler or a pointer to a global, or a value that has been loaded as one. */
  Handle = 1,
  /** A variable that has a binding. */
  Bound = 2,
}

/** Whether handles are only ever loaded from the globals that are bound, and used at once. */
export function isPlainlyLegal(words: Uint32Array): boolean {
  const marks = new Uint8Array(words[3]);
  const isHandle = (at: number): boolean => marks[words[at]] === Mark.Handle;
  const hasHandle = (start: number, end: number): boolean => {
    for (let at = start; at < end; at++) if (isHandle(at)) return true;
    return false;
  };
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    switch (words[at] & 0xffff) {
      case Op.Capability:
        if (TELLING.includes(words[at + 1])) return false;
        break;
      case Op.Decorate:
        if (words[at + 2] === Decoration.Binding) marks[words[at + 1]] = Mark.Bound;
        break;
      case Op.TypeImage:
      case Op.TypeSampler:
      case Op.TypeSampledImage:
      case Op.TypeAccelerationStructureKHR:
      case Op.TypeRuntimeArray:
        marks[words[at + 1]] = Mark.Handle;
        break;
      case Op.TypeArray:
      case Op.TypeStruct:
        if (hasHandle(at + 2, at + (words[at] >>> 16))) marks[words[at + 1]] = Mark.Handle;
        break;
      case Op.TypePointer: {
        const storage = words[at + 2];
        if ((storage === StorageClass.Function || storage === StorageClass.Private) && isHandle(at + 3)) return false;
        if (storage !== StorageClass.Function && storage !== StorageClass.PhysicalStorageBuffer)
          marks[words[at + 1]] = Mark.Handle;
        break;
      }
      case Op.TypeFunction:
        if (hasHandle(at + 2, at + (words[at] >>> 16))) return false;
        break;
      case Op.Variable:
        if (words[at + 3] === StorageClass.UniformConstant && marks[words[at + 2]] !== Mark.Bound) return false;
        break;
      case Op.Load:
        if (isHandle(at + 1)) marks[words[at + 2]] = Mark.Handle;
        break;
      case Op.Store:
        if (isHandle(at + 2)) return false;
        break;
      case Op.Phi:
      case Op.Select:
      case Op.Undef:
      case Op.ConstantNull:
      case Op.CompositeConstruct:
      case Op.CompositeExtract:
        if (isHandle(at + 1)) return false;
    }
  }
  return true;
}
