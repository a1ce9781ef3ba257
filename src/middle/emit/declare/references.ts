// The SPIR-V types of buffer references. A block may refer to itself, so each pointer is declared ahead.

import { Memory, type Qualifier } from "../../../core/types/qualifier.ts";
import type { ReferenceType } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { Decoration, StorageClass } from "../../../spirv/generated/enums.ts";
import type { DeclaredReference, Emitter } from "../state/emitter.ts";
import type { Decorate } from "./decorations.ts";
import { requireNarrowStorage } from "./storage.ts";
import { declaredType } from "./types.ts";

/** For a member of a struct that is still being declared. */
export function referenceAhead(e: Emitter, { referent }: ReferenceType): DeclaredReference {
  const declared = e.references.get(referent.name) ?? { pointer: e.types.reference(), referent: undefined };
  e.references.set(referent.name, declared);
  return declared;
}

export function referentTypeOf(e: Emitter, type: ReferenceType): SpirvType {
  const declared = referenceAhead(e, type);
  if (declared.referent === undefined) {
    declared.referent = declaredType(e, type.referent, type.qualifier);
    e.types.completeReference(declared.pointer, declared.referent);
    requireNarrowStorage(e, StorageClass.StorageBuffer, declared.referent.contents, true);
  }
  return declared.referent;
}

/** Whether what is declared, or the variable that holds it, may point where another does. */
export function decorateAliasing(decorate: Decorate, { memory }: Qualifier, isHeld: boolean): void {
  if (memory & Memory.Restrict) decorate(isHeld ? Decoration.RestrictPointer : Decoration.Restrict);
  else decorate(isHeld ? Decoration.AliasedPointer : Decoration.Aliased);
}
