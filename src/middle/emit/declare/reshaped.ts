// The built-in variables that have one type in the language and another in SPIR-V.

import type { Variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { matrixType, vectorType } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { valueType } from "./types.ts";

type Typed = Pick<Variable, "type" | "qualifier">;

/** The masks of GL_ARB_shader_ballot, and the transposed matrices of ray tracing. */
export function isReshaped({ type, qualifier }: Typed): boolean {
  return qualifier.builtIn !== undefined && (type.basic === Basic.Uint64 || type.columns === 3);
}

export function storedShape(e: Emitter, { type }: Typed): SpirvType {
  const stored = valueType(e, type.columns === 3 ? matrixType(Basic.Float, 4, 3) : vectorType(Basic.Uint, 4));
  // glslang declares the type that it will be converted to at this point.
  valueType(e, type);
  return stored;
}

export function reshape(e: Emitter, { type }: Typed, value: Id): Id {
  return type.columns === 3 ? e.code.unary(Op.Transpose, valueType(e, type), value) : maskAsInteger(e, value);
}

/** The first two words of a subgroup's mask, as one integer of 64 bits. */
export function maskAsInteger({ code, types, builder }: Emitter, mask: Id): Id {
  const word = builder.typeOf(mask).element;
  const words = [0, 1].map((i) => code.value(Op.CompositeExtract, word, [mask], [i]));
  const pair = code.construct(types.vector(word, 2), words);
  return code.unary(Op.Bitcast, types.integer(64, false), pair);
}
