// Moving values between the SPIR-V types that one type of the language has: a struct or an array has one for each
// layout, and a bool in a buffer is an integer.

import { accessRoot } from "../../../core/semantics/access.ts";
import { Limit } from "../../../core/source/limits.ts";
import { Stage } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { Contents, isAggregate, isTransposed, partOf, type SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { wordList } from "../../../spirv/builder/words.ts";
import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { isBufferValue, valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, mark, markPrecision, valueMarks } from "../state/marks.ts";
import { extract, uniformConstant } from "./composites.ts";
import { storeAt } from "./memory-access.ts";
import { loadRaw, type Place, placeAt, placeLike, pointerTo, pushPart, storeRaw, typeAt } from "./places.ts";

/** The value of `node`, which is at the place. A struct keeps the layout that it has there. */
export function load(e: Emitter, place: Place, node: Expression): Id {
  const { type } = node;
  const { module } = e;
  if (type.kind === TypeKind.Struct && isBufferValue(e, type))
    return mark(e, pointerTo(e, bufferAt(e, place)), place.marks);
  if (
    module.stage === Stage.Mesh &&
    module.conventions.hasUncheckedMeshReads &&
    accessRoot(node).qualifier.storage === Storage.Out
  ) {
    e.unsupported("the outputs of a mesh shader cannot be read", { hint: "work on a local, and then store that" });
  }
  const value = loadRaw(e, place, valueMarks(node));
  // In a buffer a bool is an integer, and a matrix may be an array of vectors.
  const isStoredOtherwise =
    type.basic === Basic.Bool || (type.kind === TypeKind.Matrix && !module.quirks.keepsAllMatrices);
  return isStoredOtherwise ? adapt(e, value, valueType(e, type)) : value;
}

/** The buffer that is at the place, or that the pointer there leads to. */
export function bufferAt(e: Emitter, place: Place): Place {
  if (place.type.op !== Op.TypePointer) return place;
  return placeAt(e, loadRaw(e, place, Marks.None));
}

/** Stores in the whole of a variable. */
export function storeTo(e: Emitter, pointer: Id, value: Id): void {
  if (e.typeOf(value) === e.typeOf(pointer).element) e.code.store(pointer, value);
  else store(e, placeAt(e, pointer), value);
}

export function store(e: Emitter, place: Place, value: Id): void {
  if (place.heap !== undefined && place.heap.buffer === undefined) e.unsupported("a heap cannot be written to");
  if (place.isValue) {
    const message =
      "a 'column_major' matrix that is not of floats, or has one row, can be written to a buffer only whole";
    e.unsupported(message, { hint: "declare it 'row_major'" });
  }
  const source = e.typeOf(value);
  if (!isAggregate(source) || source.isMatrix) {
    const target = typeAt(e, place);
    storeRaw(e, place, source === target ? value : adapt(e, value, target));
    return;
  }
  const pointer = pointerTo(e, place);
  const target = place.type;
  if (source === target || canCopyLogically(e, source, target)) {
    storeAt(e, place, mark(e, pointer, place.marks), adapt(e, value, target));
    return;
  }
  for (let i = 0, count = partCount(e, source); i < count; i++) {
    const part = extract(e, value, i);
    const partPlace = pushPart(e, placeLike(e, place, pointer), i);
    // Of a first member, glslang promises no more than the alignment of a scalar.
    partPlace.slack ||= partPlace.type.element.element.width / 8;
    store(e, partPlace, part);
  }
}

/** The same value in another of its types. */
export function adapt(e: Emitter, value: Id, target: SpirvType): Id {
  const source = e.typeOf(value);
  // HLSL passes an image on as one of another format. Legalizing leaves only the original.
  if (source === target || target.op === Op.TypeImage) return value;
  const { code } = e;
  const { plainMatrices } = e.parts;
  if (plainMatrices && isTransposed(source) !== isTransposed(target))
    return plainMatrices.transposeInto(e, value, target);
  if (!isAggregate(target) && !source.isMatrix) {
    if (target.contents & Contents.Bool) return code.binary(Op.INotEqual, target, value, uniformConstant(e, source, 0));
    // See `storeAsFloat`.
    if (!(source.contents & Contents.Bool)) return value;
    return code.value(Op.Select, target, [value, uniformConstant(e, target, 1), uniformConstant(e, target, 0)]);
  }
  if (canCopyLogically(e, source, target)) return code.unary(Op.CopyLogical, target, value);
  return adaptParts(e, value, source, target);
}

function adaptParts(e: Emitter, value: Id, source: SpirvType, target: SpirvType): Id {
  // glslang converts each element of an array of bools as it takes it out, and otherwise takes all parts out first.
  const isBools = target.depth === 0 && (target.contents & Contents.Bool) !== 0;
  const parts = wordList(partCount(e, source), (i) =>
    isBools ? adapt(e, extract(e, value, i), target.element) : extract(e, value, i),
  );
  return e.code.construct(
    target,
    parts.map((part, i) => adapt(e, part, partOf(target, i))),
  );
}

/** Gives a value another type or precision by way of a variable. */
export function throughVariable(e: Emitter, value: Id, type: SpirvType, marks: Marks, name?: string): Id {
  const variable = mark(e, e.code.variable(StorageClass.Function, type, name), marks);
  storeTo(e, variable, value);
  return markPrecision(e, e.code.load(variable), marks);
}

function canCopyLogically(e: Emitter, source: SpirvType, target: SpirvType): boolean {
  return (
    e.version >= SpirvVersion.V1_4 &&
    source.op === target.op &&
    ((source.contents ^ target.contents) & Contents.Bool) === 0 &&
    ((source.contents | target.contents) & (Contents.Transposed | Contents.Unpadded)) === 0
  );
}

/** How many parts there are to go through, one by one. */
export function partCount(e: Emitter, type: SpirvType): number {
  if (type.count > Limit.FilledComponents)
    e.exceed(`an array of more than ${Limit.FilledComponents} elements cannot be copied or compared whole here`);
  if (!type.isSpecialized) return type.count;
  return e.unsupported("an array whose length is a specialization constant cannot be copied or compared whole here", {
    hint: "go through its elements in a loop",
  });
}
