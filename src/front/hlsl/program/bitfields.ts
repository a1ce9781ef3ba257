// Where bitfields lie. A run of them shares one member of the struct, its word, from the lowest bit up.

import { mapped } from "../../../core/lists.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { dialectAt, type Field } from "./declarations.ts";
import type { Ty } from "./terms.ts";

export interface FieldSlot {
  /** The member that holds it. */
  readonly index: number;
  /** In bits. Both are 0 for a field that is a member by itself. */
  readonly offset: number;
  readonly width: number;
  /** The fields of one member share this. */
  readonly member: { readonly type: Ty };
}

/**
 * By field. `integerOf` gives the integer type of an enumeration. In HLSL a type of another size starts a new word. In
 * Slang the word takes the widest type that is in it.
 */
export function packBitfields(fields: readonly Field[], integerOf: (type: Ty) => Ty): FieldSlot[] {
  let index = -1;
  let wordBits = 0;
  let end = 0;
  let member: { type: Ty };
  return mapped(fields, ({ type, declared }) => {
    const width = declared?.width ?? 0;
    const bits = width > 0 ? traits[integerOf(type).numeric?.basic ?? Basic.Int].bits : 0;
    const mayJoin = bits > 0 && (bits === wordBits || (wordBits > 0 && declared && dialectAt(declared).isSlang));
    if (!mayJoin || end + width > Math.max(bits, wordBits)) {
      index++;
      wordBits = end = 0;
      member = { type };
    }
    if (bits > wordBits) member.type = type;
    wordBits = Math.max(bits, wordBits);
    end += width;
    return { index, offset: end - width, width, member };
  });
}
