// Where bitfields lie. A run of them shares one member of the struct, from its lowest bit up.

import { Basic, traits } from "../../../core/types/basic.ts";
import type { Field } from "./declarations.ts";
import type { Ty } from "./terms.ts";

export interface FieldSlot {
  /** The member that holds it. */
  readonly index: number;
  /** In bits. Both are 0 for a field that is a member by itself. */
  readonly offset: number;
  readonly width: number;
}

/** By field. `integerOf` gives the integer type of an enumeration. */
export function packBitfields(fields: readonly Field[], integerOf: (type: Ty) => Ty): FieldSlot[] {
  let index = -1;
  let wordBits = 0;
  let end = 0;
  return fields.map(({ type, declared }) => {
    const width = declared?.width ?? 0;
    const bits = width > 0 ? traits[integerOf(type).numeric?.basic ?? Basic.Int].bits : 0;
    if (bits === 0 || bits !== wordBits || end + width > bits) {
      index++;
      wordBits = bits;
      end = 0;
    }
    end += width;
    return { index, offset: end - width, width };
  });
}
