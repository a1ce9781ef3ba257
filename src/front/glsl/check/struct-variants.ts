// Copies of structs that carry the layout of the block they are in.
//
// glslang writes a block's matrix order and packing onto the members of the structs inside it. That shows in its tree,
// and it decides which SPIR-V types are the same, so it is done here too.

import type { Layout } from "../../../core/types/layout.ts";
import { withLayout } from "../../../core/types/qualifier.ts";
import { innermost } from "../../../core/types/queries.ts";
import { arrayType, changeType, type Member, type StructType, type Type, TypeKind } from "../../../core/types/type.ts";

type Field = "matrixOrder" | "packing";

export class StructVariants {
  private readonly variants = new Map<StructType, Map<string, StructType>>();

  /** The type, with one field of the layout written into all the structs within it. */
  stamp<Key extends Field>(type: Type, field: Key, value: Layout[Key]): Type {
    if (value === undefined || innermost(type).kind !== TypeKind.Struct) return type;
    if (type.kind === TypeKind.Array) return arrayType(this.stamp(type.element, field, value), type.length);
    if (type.kind !== TypeKind.Struct) return type;

    const known = this.variants.get(type) ?? new Map<string, StructType>();
    this.variants.set(type, known);
    let variant = known.get(value);
    if (variant === undefined) {
      const members = type.members.map((member) => this.#stampMember(member, field, value));
      variant = members.every((member, i) => member === type.members[i]) ? type : changeType(type, { members });
      known.set(value, variant);
    }
    return variant;
  }

  #stampMember<Key extends Field>(member: Member, field: Key, value: Layout[Key]): Member {
    const { kind } = field === "matrixOrder" ? innermost(member.type) : member.type;
    if (kind !== TypeKind.Matrix && kind !== TypeKind.Struct && kind !== TypeKind.Array) return member;
    if (member.qualifier.layout[field] !== undefined) return member;
    return {
      ...member,
      type: this.stamp(member.type, field, value),
      qualifier: withLayout(member.qualifier, { [field]: value }),
    };
  }
}
