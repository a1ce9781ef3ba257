// Places in descriptor heaps. A path leads through untyped memory to a descriptor, and from a buffer's descriptor on
// into the buffer.

import { SpirvVersion } from "../../../core/source/target.ts";
import { expressionOf } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Memory, type Qualifier, withMemory } from "../../../core/types/qualifier.ts";
import { innermost, isPlainSampler } from "../../../core/types/queries.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import { SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { BuiltIn, Capability, Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorateMemory, decorator } from "../declare/decorations.ts";
import { bufferStorage, HeapTypes, remember } from "../declare/heap-types.ts";
import { declaredType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitValue } from "./expressions.ts";
import { type Place, placeAt, pushPart } from "./places.ts";

export interface HeapPath {
  /** What is taken to lie in the heap. */
  readonly root: SpirvType;
  /** In bytes; `NO_ID` at the start. */
  readonly offset: Id;
  /** How the variable was declared. */
  readonly qualifier: Qualifier;
  /** Once the path has reached a buffer, with the number of indices that lead to its descriptor. */
  readonly buffer?: { readonly depth: number; readonly block: SpirvType; readonly qualifier: Qualifier };
}

class Heaps {
  private readonly types: HeapTypes;
  private readonly variables = new Map<BuiltIn, Id>();
  private readonly roots = new Map<Variable, SpirvType>();
  private readonly blocks = new Map<Type, SpirvType>();
  /** The pointers to offsets, by block of code, heap and offset. */
  private readonly starts = new Map<string, Id>();
  private bytes: SpirvType | undefined;

  constructor(private readonly e: Emitter) {
    this.types = new HeapTypes(e);
    e.require({ extension: "SPV_KHR_untyped_pointers", capabilities: [Capability.UntypedPointersKHR] });
  }

  /** The one of the two heaps that a variable lies over. */
  heapOf({ type, qualifier }: Variable): Id {
    const { builder, version, interface: listed } = this.e;
    const isSamplers = qualifier.layout.heap === "samplers" || isPlainSampler(innermost(type));
    const builtIn = isSamplers ? BuiltIn.SamplerHeapEXT : BuiltIn.ResourceHeapEXT;
    return remember(this.variables, builtIn, () => {
      const pointer = this.#untyped();
      const id = builder.newValue(pointer);
      builder.append(builder.globals.words, Op.UntypedVariableKHR, [pointer.id, id, StorageClass.UniformConstant]);
      builder.annotations.name(id, isSamplers ? "sampler_heap" : "resource_heap");
      builder.annotations.decorate(id, Decoration.BuiltIn, builtIn);
      if (version >= SpirvVersion.V1_4) listed.splice(isSamplers ? this.variables.size : 0, 0, id);
      return id;
    });
  }

  placeOf(variable: Variable): Place {
    const { e, types } = this;
    const { type, qualifier } = variable;
    const place = placeAt(e, this.heapOf(variable));
    const isWrapped = type.basic === Basic.Sampler && qualifier.memory !== Memory.None;
    const root = remember(this.roots, variable, () => {
      if (type.kind === TypeKind.Struct) return types.ofHeap(type, qualifier);
      return isWrapped ? types.wrapped(types.of(type, qualifier), variable) : types.of(type, qualifier);
    });
    const { heapOffset } = qualifier.layout;
    place.type = root;
    place.heap = { root, qualifier, offset: heapOffset === undefined ? NO_ID : emitValue(e, expressionOf(heapOffset)) };
    return isWrapped ? pushPart(e, place, 0) : place;
  }

  /** To call after each step of a path, which has led to a value of this type. */
  arrive(place: Place, path: HeapPath, type: Type): void {
    const struct = innermost(type);
    if (struct.kind !== TypeKind.Struct || struct.basic !== Basic.Block) return;
    const { asBuffer } = struct;
    const qualifier = asBuffer ?? path.qualifier;
    const block = remember(this.blocks, struct, () => {
      if (asBuffer === undefined) return declaredType(this.e, struct, qualifier);
      // What a `buffer_type` says of its memory decorates the pointer, and not the members.
      const own = (inherited: Qualifier): Qualifier => withMemory(inherited, inherited.memory & ~asBuffer.memory);
      const members = struct.members.map((member) => ({ ...member, qualifier: own(member.qualifier) }));
      return declaredType(this.e, { ...struct, members }, own(asBuffer));
    });
    if (type !== struct) return;
    place.type = block;
    place.heap = { ...path, buffer: { depth: place.indices.length, block, qualifier } };
  }

  /** A pointer as far as the path goes through the heap, and the indices that are left. */
  resolve(heap: Id, { root, offset, buffer }: HeapPath, indices: readonly Id[], pointee: SpirvType): [Id, Id[]] {
    const { e } = this;
    const start = offset === NO_ID ? heap : this.#start(heap, offset);
    const depth = buffer?.depth ?? indices.length;
    // A load takes its type from the pointer, so this one knows more than its declaration says.
    const { id, operands } = this.#untyped();
    const pointer = Object.assign(new SpirvType(id, Op.TypePointer, operands, pointee), { storage: operands[0] });
    const reached = e.code.raw(Op.UntypedAccessChainKHR, pointer, [root.id, start, ...indices.slice(0, depth)]);
    if (buffer === undefined) return [reached, []];
    const block = e.code.raw(Op.BufferPointerEXT, e.types.pointer(bufferStorage(buffer.qualifier), buffer.block), [
      reached,
    ]);
    decorateMemory(e, decorator(e, block), buffer.qualifier.memory);
    return [block, indices.slice(depth)];
  }

  #start(heap: Id, offset: Id): Id {
    const { builder, code, types } = this.e;
    return remember(this.starts, [code.block.label, heap, offset].join(), () => {
      const id = builder.newValue(this.#untyped());
      this.bytes ??= types.runtimeArray(types.integer(8, false));
      builder.require(Capability.Int8);
      builder.annotations.decorate(this.bytes.id, Decoration.ArrayStride, 1);
      code.raw(Op.UntypedAccessChainKHR, undefined, [this.#untyped().id, id, this.bytes.id, heap, offset]);
      return id;
    });
  }

  #untyped(): SpirvType {
    return this.e.types.other(Op.TypeUntypedPointerKHR, [StorageClass.UniformConstant]);
  }
}

const heapsByEmitter = new WeakMap<Emitter, Heaps>();

export function heapsOf(e: Emitter): Heaps {
  const heaps = heapsByEmitter.get(e) ?? new Heaps(e);
  heapsByEmitter.set(e, heaps);
  return heaps;
}

/** Whether a pointer leads straight into a heap. */
export function isUntyped({ op, operands }: SpirvType): boolean {
  return op === Op.TypePointer && operands.length === 1;
}
