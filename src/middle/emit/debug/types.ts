// Describes types to a debugger as the source has them, whatever SPIR-V keeps them as.

import { NOWHERE } from "../../../core/source/sources.ts";
import { ANONYMOUS_PREFIX } from "../../../core/tree/symbols.ts";
import { Basic, Domain, traits } from "../../../core/types/basic.ts";
import type { ExtendedType } from "../../../core/types/extended.ts";
import { typeName } from "../../../core/types/queries.ts";
import { type StructType, scalarType, type Type, TypeKind, vectorType } from "../../../core/types/type.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { DebugOp, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isEmitted } from "../declare/struct-types.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { DebugFlags, type Records } from "./records.ts";

enum Encoding {
  Boolean = 2,
  Float = 3,
  Signed = 4,
  Unsigned = 6,
}

const STRUCTURE_TAG = 1;

export class TypeDescriber {
  private readonly known = new Map<Type, Id>();
  /** The structs whose members are being described. */
  private readonly open = new Set<StructType>();

  constructor(
    private readonly e: Emitter,
    private readonly records: Records,
  ) {}

  describe(type: Type): Id {
    const id = this.known.get(type) ?? this.#describeAnew(type);
    if (type.kind !== TypeKind.Reference) this.known.set(type, id);
    return id;
  }

  pointer(storage: StorageClass, pointee: Id): Id {
    const { records } = this;
    return records.once(DebugOp.TypePointer, [pointee, records.number(storage), records.number(DebugFlags.None)]);
  }

  #describeAnew(type: Type): Id {
    const { records, e } = this;
    switch (type.kind) {
      case TypeKind.Scalar:
        return this.#scalar(type.basic);
      case TypeKind.Vector: {
        const component = this.#scalar(type.basic);
        return type.size === 1 ? component : records.once(DebugOp.TypeVector, [component, records.number(type.size)]);
      }
      case TypeKind.Matrix: {
        const column = this.describe(vectorType(type.basic, type.size));
        const count = records.number(type.columns);
        if (type.size === 1 || type.columns === 1) return records.once(DebugOp.TypeArray, [column, count]);
        return records.once(DebugOp.TypeMatrix, [column, count, e.constants.scalar(e.types.bool(), 1)]);
      }
      case TypeKind.Array:
        return records.once(DebugOp.TypeArray, [this.describe(type.element), records.number(type.length.count)]);
      case TypeKind.Struct:
        return this.#struct(type);
      case TypeKind.Reference: {
        // To name a record ahead would take an extension of the device, so a cycle ends at a type without members.
        const { referent } = type;
        const pointee = this.open.has(referent) ? this.#opaque(referent.name) : this.describe(referent);
        return this.pointer(StorageClass.PhysicalStorageBuffer, pointee);
      }
      case TypeKind.Extended:
        return this.#extended(type);
      default:
        return type.basic === Basic.Void ? e.types.void().id : this.#opaque(typeName(type));
    }
  }

  #scalar(basic: Basic): Id {
    const { records } = this;
    const { domain, bits } = traits[basic];
    const size = domain === Domain.Bool ? 32 : bits;
    const numbers = [size, encodingOf(domain), DebugFlags.None].map((value) => records.number(value));
    return records.once(DebugOp.TypeBasic, [records.string(typeName(scalarType(basic))), ...numbers]);
  }

  #struct(type: StructType): Id {
    const { records } = this;
    const members = type.members.filter((member) => isEmitted(this.e, member));
    // A debugger takes offsets and sizes from the SPIR-V type, since one struct may have several layouts.
    const unknown = records.number(0);
    const flags = records.number(DebugFlags.Public);
    this.open.add(type);
    const described = members.map(({ name, type, position }) => {
      const head = [records.string(name), this.describe(type), ...records.place(position)];
      return records.add(DebugOp.TypeMember, [...head, unknown, unknown, flags]);
    });
    this.open.delete(type);
    const name = records.string(type.name.startsWith(ANONYMOUS_PREFIX) ? "" : type.name);
    const head = [name, records.number(STRUCTURE_TAG), ...records.place(members[0]?.position ?? NOWHERE)];
    return records.add(DebugOp.TypeComposite, [...head, records.unit, name, unknown, flags, ...described]);
  }

  #extended(type: ExtendedType): Id {
    const { op, operands, count } = valueType(this.e, type);
    const isMatrix = op === Op.TypeCooperativeMatrixKHR;
    if (!isMatrix && op !== Op.TypeVectorIdEXT && op !== Op.TypeVector) return this.#opaque(typeName(type));
    const { records } = this;
    const component = this.#scalar(type.component.basic);
    if (op === Op.TypeVector && count <= 4) return records.once(DebugOp.TypeVector, [component, records.number(count)]);
    records.useLaterVersion();
    const shape = op === Op.TypeVector ? [records.number(count)] : operands.slice(1);
    return records.once(isMatrix ? DebugOp.TypeCooperativeMatrixKHR : DebugOp.TypeVectorIdEXT, [component, ...shape]);
  }

  /** The format marks a type that has no members to show with an `@` before its linkage name. */
  #opaque(name: string): Id {
    const { records } = this;
    const head = [records.string(name), records.number(STRUCTURE_TAG), ...records.place(NOWHERE), records.unit];
    const tail = [records.string(`@${name}`), records.none, records.number(DebugFlags.Public)];
    return records.once(DebugOp.TypeComposite, [...head, ...tail]);
  }
}

function encodingOf(domain: Domain): Encoding {
  if (domain === Domain.Bool) return Encoding.Boolean;
  if (domain === Domain.Float) return Encoding.Float;
  return domain === Domain.Signed ? Encoding.Signed : Encoding.Unsigned;
}
