// Constants and specialization constants.

import type { Modes } from "../../../core/tree/modes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import type { Constant } from "../../../core/types/constant.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import { Contents, partOf, type SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { valueType } from "./types.ts";

export function constantOf(e: Emitter, type: Type, value: Constant): Id {
  const spirvType = valueType(e, type);
  if (spirvType.contents & Contents.Narrow) e.builder.narrowTypes.requireArithmetic(spirvType.contents);
  // SPIR-V has no constant addresses.
  if (type.kind === TypeKind.Reference)
    return e.code.unary(Op.Bitcast, spirvType, e.constants.scalar(e.types.integer(64, false), value[0]));
  if (type.kind === TypeKind.Scalar) return e.constants.scalar(spirvType, value[0]);
  if (type.kind <= TypeKind.Matrix) return readConstant(e, spirvType, { value, next: 0 });
  let id = e.aggregateConstants.get(value);
  if (id === undefined || e.typeOf(id) !== spirvType) {
    id = readConstant(e, spirvType, { value, next: 0 });
    e.aggregateConstants.set(value, id);
  }
  return id;
}

interface Cursor {
  readonly value: Constant;
  next: number;
}

function readConstant(e: Emitter, type: SpirvType, cursor: Cursor): Id {
  if (type.element === type && type.op !== Op.TypeStruct) return e.constants.scalar(type, cursor.value[cursor.next++]);
  const parts: Id[] = [];
  for (let i = 0; i < type.count; i++) {
    const isRepeat =
      i > 0 && type.op === Op.TypeVector && Object.is(cursor.value[cursor.next], cursor.value[cursor.next - 1]);
    if (isRepeat) cursor.next++;
    parts.push(isRepeat ? parts[i - 1] : readConstant(e, partOf(type, i), cursor));
  }
  return e.constants.composite(type, parts);
}

/** What stands for a variable that is a specialization constant. */
export function specConstantOf(e: Emitter, variable: Variable): Id {
  const { type, qualifier, value, specialization } = variable;
  if (qualifier.builtIn === "WorkGroupSize") {
    const sizes = localSizeConstants(e);
    return e.constants.specComposite(valueType(e, type), sizes);
  }
  if (specialization !== undefined) return e.specialized(specialization);
  if (value === undefined) return e.unsupported(`the specialization constant '${variable.name}' has no value`);
  if (type.kind !== TypeKind.Scalar) return constantOf(e, type, value);
  const scalar = valueType(e, type);
  e.builder.narrowTypes.requireArithmetic(scalar.contents);
  return e.constants.specScalar(scalar, value[0]);
}

export function localSize(modes: Modes): number[] {
  return modes.localSize.map((size) => (size === UNSET ? 1 : size));
}

/** The size of a workgroup, with a new specialization constant for each dimension that has one. */
export function localSizeConstants(e: Emitter): Id[] {
  const { modes } = e.module;
  if (modes.localSizeValues !== undefined) return modes.localSizeValues.map((size) => e.specialized(size));
  return localSize(modes).map((size, i) => {
    if (modes.localSizeIds[i] === UNSET) return e.constants.uint(size);
    const id = e.constants.specScalar(e.types.integer(32, false), size);
    e.builder.annotations.decorate(id, Decoration.SpecId, modes.localSizeIds[i]);
    return id;
  });
}
