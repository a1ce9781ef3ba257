// The types of a finished module that Vulkan does not allow. Legalizing may remove them, so the source cannot tell.

import { Capability, Decoration, ImageFormat, Op, StorageClass } from "./generated/enums.ts";

enum Trait {
  Handle = 1,
  Array = 2,
  ArrayOfArrays = 4,
  Unsized = 8,
  Block = 16,
  // Of an integer type.
  Signed = 32,
  Unsigned = 64,
  Wide = 128,
}

const BOUND = [StorageClass.UniformConstant, StorageClass.Uniform, StorageClass.StorageBuffer];

/** Is given the declarations in order, and says of each what Vulkan does not allow in it. */
export class TypeFaults {
  /** By id. A pointer has those of what it points to. */
  private readonly traits: Uint8Array;
  /** A heap's structs may hold anything. */
  private hasHeaps = false;

  constructor(private readonly words: Uint32Array) {
    this.traits = new Uint8Array(words[3]);
  }

  faultAt(at: number): string | undefined {
    const { words, traits } = this;
    const op: Op = words[at] & 0xffff;
    const id = words[at + 1];
    const second = words[at + 2];
    switch (op) {
      case Op.Capability:
        this.hasHeaps ||= id === Capability.DescriptorHeapEXT;
        return undefined;
      case Op.Decorate:
        if (second === Decoration.Block || second === Decoration.BufferBlock) traits[id] = Trait.Block;
        return undefined;
      case Op.TypeInt:
        traits[id] = (words[at + 3] ? Trait.Signed : Trait.Unsigned) | (second === 64 ? Trait.Wide : 0);
        return undefined;
      case Op.TypeImage:
        traits[id] = Trait.Handle;
        return suitsTexels(words[at + 8], traits[second])
          ? undefined
          : "an image whose format is not of its texels' type";
      case Op.TypeArray:
      case Op.TypeRuntimeArray:
        traits[id] = traits[second] | (traits[second] & Trait.Array ? Trait.ArrayOfArrays : Trait.Array);
        if (op === Op.TypeRuntimeArray) traits[id] |= Trait.Unsized;
        return undefined;
      case Op.TypePointer:
        traits[id] = traits[words[at + 3]];
        return undefined;
      case Op.TypeStruct:
        return this.#structFault(at);
      case Op.Variable:
        return variableFault(traits[id], words[at + 3]);
      case Op.TypeSampler:
      case Op.TypeSampledImage:
        traits[id] = Trait.Handle;
        return undefined;
      default:
        return undefined;
    }
  }

  #structFault(at: number): string | undefined {
    const { words, traits } = this;
    if (this.hasHeaps || traits[words[at + 1]] & Trait.Block) return undefined;
    let held = 0;
    for (let i = 2; i < words[at] >>> 16; i++) held |= traits[words[at + i]];
    if (held & Trait.Handle) return "a texture or sampler in a struct that is used as a whole";
    return held & Trait.Unsized ? "an array without a length in a struct" : undefined;
  }
}

/** The formats are numbered by kind: floats, then signed integers, then unsigned ones, and last those of 64 bits. */
function suitsTexels(format: ImageFormat, texel: Trait): boolean {
  if (format < ImageFormat.Rgba32i) return format === ImageFormat.Unknown || !texel;
  const isSigned = format < ImageFormat.Rgba32ui || format === ImageFormat.R64i;
  return texel === ((isSigned ? Trait.Signed : Trait.Unsigned) | (format >= ImageFormat.R64ui ? Trait.Wide : 0));
}

function variableFault(traits: Trait, storage: StorageClass): string | undefined {
  if (traits & Trait.ArrayOfArrays && BOUND.includes(storage)) return "an array of arrays of resources";
  const isVarying = storage === StorageClass.Input || storage === StorageClass.Output;
  return isVarying && traits & Trait.Handle ? "a texture or sampler as an input or output" : undefined;
}
