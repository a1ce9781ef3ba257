// SPV_GOOGLE_hlsl_functionality1: the semantic of each input and output, and the counter of each buffer.

import type { Variable } from "../../../core/tree/symbols.ts";
import type { Member } from "../../../core/types/type.ts";
import { type Id, stringWords } from "../../../spirv/builder/words.ts";
import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";

const EXTENSION = "SPV_GOOGLE_hlsl_functionality1";

/** For a variable or, with `index`, for a member of a struct type. */
export function decorateSemantic({ builder, module }: Emitter, owner: Variable | Member, id: Id, index?: number): void {
  const semantic = module.hlslNotes?.semantics.get(owner);
  if (semantic === undefined) return;
  const subject = index === undefined ? [Op.DecorateString, id] : [Op.MemberDecorateString, id, index];
  builder.requireExtension(EXTENSION);
  builder.annotations.add([...subject, Decoration.UserSemantic, ...stringWords(semantic.toUpperCase())]);
}

/** The counter must have been declared before the buffer. glslang declares it after, which is invalid. */
export function decorateCounter({ builder }: Emitter, buffer: Id, counter: Id): void {
  builder.requireExtension(EXTENSION);
  builder.annotations.add([Op.DecorateId, buffer, Decoration.CounterBuffer, counter]);
}
