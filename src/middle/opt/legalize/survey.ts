// A look at the words of a module, which costs far less than reading it. Most HLSL needs no legalizing at all.

import { Capability, Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";

const HEADER_WORDS = 5;

/** Whatever else legalizing mends needs one of these: marks of non-uniformity, interpolation, offsets that vary. */
const TELLING: readonly Capability[] = [
  Capability.ShaderNonUniform,
  Capability.InterpolationFunction,
  Capability.ImageGatherExtended,
];

/** These give a handle in some other way than by loading it. */
const CHOOSING: readonly Op[] = [Op.Phi, Op.Select, Op.Undef, Op.CompositeConstruct, Op.CompositeExtract];

enum Mark {
  /** A type that is or holds a texture, a sampler or a pointer to a global, or a value that has been loaded as one. */
  Handle = 1,
  /** A variable that has a binding. */
  Bound = 2,
}

/** Whether handles are only ever loaded from the globals that are bound, and used at once. */
export function isPlainlyLegal(words: Uint32Array): boolean {
  const marks = new Uint8Array(words[3]);
  const { length } = words;
  const isHandle = (at: number): boolean => marks[words[at]] === Mark.Handle;
  const hasHandle = (start: number, end: number): boolean => {
    for (let at = start; at < end; at++) if (isHandle(at)) return true;
    return false;
  };
  let at = HEADER_WORDS;
  for (let end = 0; at < length; at = end) {
    const first = words[at];
    const op = first & 0xffff;
    end = at + (first >>> 16);
    if (op === Op.MemberDecorate || op === Op.MemberName || op === Op.Name) continue;
    if (op === Op.Function) break;
    switch (op) {
      case Op.Decorate:
        if (words[at + 2] === Decoration.Binding) marks[words[at + 1]] = Mark.Bound;
        break;
      case Op.TypePointer: {
        const storage = words[at + 2];
        const isLocal = storage === StorageClass.Function || storage === StorageClass.Private;
        if (isLocal && isHandle(at + 3)) return false;
        if (storage !== StorageClass.Function && storage !== StorageClass.PhysicalStorageBuffer)
          marks[words[at + 1]] = Mark.Handle;
        break;
      }
      case Op.Variable:
        if (words[at + 3] === StorageClass.UniformConstant && marks[words[at + 2]] !== Mark.Bound) return false;
        break;
      case Op.TypeFunction:
        if (hasHandle(at + 2, end)) return false;
        break;
      case Op.TypeArray:
      case Op.TypeStruct:
        if (hasHandle(at + 2, end)) marks[words[at + 1]] = Mark.Handle;
        break;
      case Op.TypeImage:
      case Op.TypeSampler:
      case Op.TypeSampledImage:
      case Op.TypeAccelerationStructureKHR:
      case Op.TypeRuntimeArray:
        marks[words[at + 1]] = Mark.Handle;
        break;
      case Op.Undef:
      case Op.ConstantNull:
        if (isHandle(at + 1)) return false;
        break;
      case Op.Capability:
        if (TELLING.includes(words[at + 1])) return false;
    }
  }
  while (at < length) {
    const first = words[at];
    const op = first & 0xffff;
    if (op === Op.Store) {
      if (marks[words[at + 2]] === Mark.Handle) return false;
    } else if (op === Op.Load) {
      if (marks[words[at + 1]] === Mark.Handle) marks[words[at + 2]] = Mark.Handle;
    } else if (first >>> 16 > 2 && marks[words[at + 1]] === Mark.Handle && CHOOSING.includes(op)) return false;
    at += first >>> 16;
  }
  return true;
}
