// The types that lie over descriptor heaps. Only the device knows how large a descriptor is, so sizes and offsets are
// computed when the module is specialized. Plain data among the descriptors has the scalar layout.

import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { measure } from "../../../core/types/memory-layout.ts";
import { type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { contains, innermost, isHeapDescriptor, isUnsizedArray } from "../../../core/types/queries.ts";
import {
  type ArrayType,
  type Member,
  type StructType,
  type Type,
  TypeKind,
  UNSIZED,
} from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Decoration, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { type Decorate, decorateMemory } from "./decorations.ts";
import { referenceAhead, referentTypeOf } from "./references.ts";
import { decorateMatrix } from "./struct-types.ts";
import { declaredType, laidOutType, lengthConstant } from "./types.ts";

function holdsDescriptor(type: Type): boolean {
  return contains(type, isHeapDescriptor);
}

export class HeapTypes {
  private readonly structs = new Map<Type, { readonly type: SpirvType; readonly offsets: readonly Id[] }>();
  private readonly descriptorSizes = new Map<SpirvType, Id>();
  private readonly sizes = new Map<Type, Id>();
  private readonly alignments = new Map<Type, Id>();

  constructor(private readonly e: Emitter) {}

  /** The block of a heap has no descriptor, though it is a block. */
  ofHeap(type: StructType, qualifier: Qualifier): SpirvType {
    if (!type.members.some((member) => holdsDescriptor(member.type))) {
      return laidOutType(this.e, type, qualifier, "scalar");
    }
    const struct = this.#struct(type);
    if (type.members.some((member) => isUnsizedArray(member.type))) {
      this.e.builder.annotations.decorate(struct.id, Decoration.Block);
    }
    return struct;
  }

  of(type: Type, qualifier: Qualifier): SpirvType {
    const { e } = this;
    if (type.kind === TypeKind.Reference) return referenceAhead(e, type).pointer;
    if (!holdsDescriptor(type)) return laidOutType(e, type, qualifier, "scalar");
    if (type.kind === TypeKind.Array) return this.#array(type, qualifier);
    if (type.kind !== TypeKind.Struct) return declaredType(e, type, qualifier);
    if (type.basic === Basic.Struct) return this.#struct(type);
    return e.types.other(Op.TypeBufferEXT, [bufferStorage(type.asBuffer ?? qualifier)]);
  }

  /** Makes the array a member, which can say how its images are accessed. */
  wrapped(array: SpirvType, { name, qualifier }: Variable): SpirvType {
    const { annotations } = this.e.builder;
    const offset = this.e.constants.uint(0);
    const struct = this.e.types.struct([array], `${name}_heap`);
    annotations.decorate(struct.id, Decoration.Block);
    annotations.nameMember(struct.id, 0, name);
    this.#place(struct, 0, qualifier, offset);
    return struct;
  }

  #place({ id }: SpirvType, index: number, { memory }: Qualifier, offset: Id): void {
    const { annotations } = this.e.builder;
    decorateMemory(this.e, (decoration) => annotations.decorateMember(id, index, decoration), memory);
    annotations.add([Op.MemberDecorateIdEXT, id, index, Decoration.OffsetIdEXT, offset]);
  }

  #array(type: ArrayType, qualifier: Qualifier): SpirvType {
    const { e } = this;
    const { count, specialized } = type.length;
    this.of(innermost(type), qualifier);
    const stride = this.#stride(type, qualifier);
    const element = this.of(type.element, qualifier);
    const result =
      count === UNSIZED
        ? e.types.runtimeArray(element)
        : e.types.distinctArray(element, lengthConstant(e, count, specialized), count);
    e.builder.annotations.add([Op.DecorateId, result.id, Decoration.ArrayStrideIdEXT, stride]);
    return result;
  }

  #stride({ element }: ArrayType, qualifier: Qualifier): Id {
    const { heapStride } = qualifier.layout;
    return heapStride === UNSET || element.kind === TypeKind.Array
      ? this.#size(element, qualifier)
      : this.e.constants.uint(heapStride);
  }

  #struct(type: StructType): SpirvType {
    const known = this.structs.get(type);
    if (known !== undefined) return known.type;
    const { e } = this;
    const { annotations } = e.builder;
    const { members } = type;
    const parts = members.map((member) => this.of(member.type, member.qualifier));
    const offsets: Id[] = [];
    members.forEach((member, i) => {
      const { offset } = member.qualifier.layout;
      if (i === 0 || offset !== UNSET) offsets.push(e.constants.uint(Math.max(offset, 0)));
      else
        offsets.push(
          this.#roundUp(this.#end(members[i - 1], offsets[i - 1]), this.#alignment(member.type, member.qualifier)),
        );
    });
    const struct = e.types.struct(parts, type.name);
    this.structs.set(type, { type: struct, offsets });
    members.forEach((member, i) => {
      const decorate: Decorate = (decoration, literal) => annotations.decorateMember(struct.id, i, decoration, literal);
      decorateMatrix(e, decorate, member, member.qualifier, "scalar");
      this.#place(struct, i, member.qualifier, offsets[i]);
    });
    for (const member of members) if (member.type.kind === TypeKind.Reference) referentTypeOf(e, member.type);
    return struct;
  }

  #end({ type, qualifier }: Member, offset: Id): Id {
    return this.#compute(Op.IAdd, offset, this.#size(type, qualifier));
  }

  #size(type: Type, qualifier: Qualifier): Id {
    const { e } = this;
    const { matrixOrder, descriptorSize } = qualifier.layout;
    if (!holdsDescriptor(type)) return e.constants.uint(measure(type, "scalar", matrixOrder === "row_major").size);
    if (type.kind === TypeKind.Array) {
      const { count, specialized } = type.length;
      return remember(this.sizes, type, () =>
        this.#compute(Op.IMul, this.#stride(type, qualifier), lengthConstant(e, count, specialized)),
      );
    }
    if (type.kind === TypeKind.Struct && type.basic === Basic.Struct) {
      const last = type.members.length - 1;
      const offset = this.structs.get(type)?.offsets[last] ?? NO_ID;
      return remember(this.sizes, type, () =>
        this.#roundUp(this.#end(type.members[last], offset), this.#alignment(type, qualifier)),
      );
    }
    if (descriptorSize !== UNSET) return e.constants.uint(descriptorSize);
    const descriptor = this.of(type, qualifier);
    return remember(this.descriptorSizes, descriptor, () => e.constants.sizeOf(descriptor));
  }

  #alignment(whole: Type, qualifier: Qualifier): Id {
    const { e } = this;
    const type = innermost(whole);
    if (!holdsDescriptor(type)) return e.constants.uint(measure(type, "scalar", false).alignment);
    if (type.kind !== TypeKind.Struct || type.basic === Basic.Block) return this.#size(type, qualifier);
    const larger = (a: Id, b: Id): Id =>
      this.#compute(Op.Select, e.constants.specOperation(Op.UGreaterThan, e.types.bool(), [a, b]), a, b);
    return remember(this.alignments, type, () =>
      type.members.reduce((most, member, i) => {
        const own = this.#alignment(member.type, member.qualifier);
        return i === 0 ? own : larger(most, own);
      }, NO_ID),
    );
  }

  #roundUp(value: Id, multiple: Id): Id {
    const missing = this.#compute(Op.ISub, multiple, this.#compute(Op.UMod, value, multiple));
    return this.#compute(Op.IAdd, value, this.#compute(Op.UMod, missing, multiple));
  }

  #compute(op: Op, ...operands: Id[]): Id {
    return this.e.constants.specOperation(op, this.e.types.integer(32, false), operands);
  }
}

export function bufferStorage({ storage }: Qualifier): StorageClass {
  return storage === Storage.Buffer ? StorageClass.StorageBuffer : StorageClass.Uniform;
}

export function remember<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
