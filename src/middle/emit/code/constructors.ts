// Constructors.

import type { ConstructNode } from "../../../core/tree/nodes.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { partOf, type SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { wordList } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, markPrecision, marksOf } from "../state/marks.ts";
import { byColumn, extract, swizzle, widen } from "./composites.ts";
import { adapt } from "./copies.ts";
import { emitSharedValues } from "./expressions.ts";
import { constructExtendedValue } from "./extended-values.ts";

export function emitConstructor(e: Emitter, node: ConstructNode): Id {
  const args = emitSharedValues(e, node.args);
  const type = valueType(e, node.type);
  e.code.position = node.position;
  switch (node.type.kind) {
    case TypeKind.Scalar:
    case TypeKind.Vector:
      return constructVector(e, type, args, marksOf(node));
    case TypeKind.Matrix:
      return constructMatrix(e, type, args, marksOf(node));
    case TypeKind.Extended:
      return constructExtendedValue(e, node, type, args);
    case TypeKind.Reference:
      return e.code.unary(Op.Bitcast, type, args[0]);
    case TypeKind.Sampler:
      // A texture that has been made a combined sampler comes alone.
      return type.op === Op.TypeSampledImage && args.length > 1 ? e.code.combine(type, args[0], args[1]) : args[0];
    default: {
      const members = node.type.kind === TypeKind.Struct && type.count < args.length ? node.type.members : undefined;
      const parts = members === undefined ? args : args.filter((_, i) => !members[i].isHidden);
      return e.code.construct(
        type,
        wordList(parts.length, (i) => adapt(e, parts[i], partOf(type, i))),
      );
    }
  }
}

function constructVector(e: Emitter, type: SpirvType, args: readonly Id[], marks: Marks): Id {
  if (args.length === 1) {
    const given = e.typeOf(args[0]);
    if (given === type || given === type.element) return widen(e, args[0], type.count, marks);
  }
  const scalars = leadingScalars(e, args, type.count, marks);
  return type.count === 1 ? scalars[0] : markPrecision(e, e.code.construct(type, scalars), marks);
}

/** The first `count` components of the arguments. */
export function leadingScalars(e: Emitter, args: readonly Id[], count: number, marks: Marks): Id[] {
  const scalars: Id[] = [];
  for (let k = 0; k < args.length; k++) {
    const arg = args[k];
    const type = e.typeOf(arg);
    const rows = type.element.count;
    for (let i = 0; i < type.count * rows && scalars.length < count; i++) {
      if (type.isMatrix) scalars.push(matrixComponent(e, arg, Math.floor(i / rows), i % rows, Marks.None));
      else scalars.push(type.element !== type ? markPrecision(e, extract(e, arg, i), marks) : arg);
    }
  }
  return scalars;
}

function matrixComponent(e: Emitter, matrix: Id, column: number, row: number, marks: Marks): Id {
  const scalar = e.typeOf(matrix).element.element;
  return markPrecision(
    e,
    e.code.value(Op.CompositeExtract, scalar, [matrix], scalar === e.typeOf(matrix).element ? [column] : [column, row]),
    marks,
  );
}

function constructMatrix(e: Emitter, type: SpirvType, args: readonly Id[], marks: Marks): Id {
  const { code } = e;
  const [first] = args;
  const given = e.typeOf(first);
  const rows = type.element.count;
  if (given.isMatrix && given.count >= type.count && given.element.count >= rows) {
    return cropMatrix(e, type, first, marks);
  }
  if (given === type.element && args.length === type.count && args.every((arg) => arg === first)) {
    return markPrecision(e, code.construct(type, args), marks);
  }
  const scalars = matrixScalars(e, type, args, marks);
  return byColumn(e, type, marks, (i) =>
    type.element.op === Op.TypeVector
      ? markPrecision(e, code.construct(type.element, scalars.slice(i * rows, (i + 1) * rows)), marks)
      : scalars[i],
  );
}

function cropMatrix(e: Emitter, type: SpirvType, matrix: Id, marks: Marks): Id {
  const rows = wordList(type.element.count, (row) => row);
  return byColumn(e, type, marks, (i) => {
    const column = markPrecision(e, extract(e, matrix, i), marks);
    return e.typeOf(column) === type.element ? column : markPrecision(e, swizzle(e, column, rows), marks);
  });
}

/** The components by column. What the arguments do not give comes from the identity. */
function matrixScalars(e: Emitter, type: SpirvType, args: readonly Id[], marks: Marks): Id[] {
  const rows = type.element.count;
  const scalar = type.element.element;
  const [one, zero] = [e.constants.scalar(scalar, 1), e.constants.scalar(scalar, 0)];
  const [first] = args;
  const given = e.typeOf(first);
  const isMatrix = given.isMatrix;
  if (!isMatrix && (args.length > 1 || given !== scalar)) return leadingScalars(e, args, type.count * rows, marks);
  const diagonal = isMatrix ? one : first;
  const scalars: Id[] = [];
  for (let column = 0; column < type.count; column++) {
    for (let row = 0; row < rows; row++) {
      const isGiven = isMatrix && column < given.count && row < given.element.count;
      scalars.push(isGiven ? matrixComponent(e, first, column, row, marks) : row === column ? diagonal : zero);
    }
  }
  return scalars;
}
