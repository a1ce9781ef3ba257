// `sizeof`, `alignof` and `countof`.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import { measure, memberOffsets } from "../../../core/types/memory-layout.ts";
import { type Extent, type Packing, roundUp } from "../../../core/types/packing.ts";
import { Precision, TEMPORARY } from "../../../core/types/qualifier.ts";
import { componentCount } from "../../../core/types/queries.ts";
import {
  arrayLength,
  arrayType,
  member,
  type StructType,
  scalarType,
  structType,
  type Type,
  TypeKind,
} from "../../../core/types/type.ts";
import { packBitfields } from "../program/bitfields.ts";
import { type Expr, errorExpr, Form } from "../program/code.ts";
import { written } from "../program/declarations.ts";
import { quote } from "../program/spelling.ts";
import {
  countOf,
  dataLayoutOf,
  familyOf,
  INT_TY,
  Kind,
  type Operation,
  type Term,
  type Ty,
  UINT_TY,
  VOID_TY,
} from "../program/terms.ts";
import type { ExpressionSyntax } from "../syntax/nodes.ts";
import { computeTerm, termValue } from "./constants.ts";
import { type Checker, type Context, hasError } from "./context.ts";
import { Want } from "./lookup.ts";
import { asValue, Meant, meaningOf } from "./names.ts";
import { completeType, fieldsOf, underlyingOf } from "./types.ts";

export const MEASURES: ReadonlySet<string> = new Set(["sizeof", "alignof", "countof"]);

export function checkMeasure(
  cx: Context,
  position: Position,
  name: string,
  operands: readonly ExpressionSyntax[],
): Expr {
  const types = operands.map((each) => {
    const meaning = completeType(cx, meaningOf(cx, each, Want.Any));
    if (meaning.kind === Meant.Type) return meaning.written;
    const value = asValue(cx, meaning, each);
    // The length of a pack of values shows in the values, and not in their type.
    return value.kind === Form.Pending && value.operation === "term" && value.type.kind === Kind.Pack
      ? written(value.typeArgs[0])
      : value;
  });
  if (hasError(types)) return errorExpr(position);
  if (types.length !== 1 && (types.length !== 2 || name === "countof"))
    return cx.error(position, "no-overload", `'${name}' takes a type or a value`);
  const term = computeTerm(
    cx,
    name as Operation,
    types.map(({ type }) => type),
  );
  if (term.kind !== Kind.Constant && !term.isDependent)
    return cx.error(
      position,
      "bad-type",
      `${quote(types[0])} has no ${name === "countof" ? "elements to count" : "size"}`,
    );
  return termValue(cx, position, cx.dialect.isSlang ? INT_TY : UINT_TY, term);
}

/** Undefined if it is not known yet, or if there is no such thing. A second argument is a data layout. */
export function measureTerm(
  cx: Context,
  operation: "sizeof" | "alignof" | "countof",
  [type, layout]: readonly Term[],
): number | undefined {
  if (operation === "countof") {
    if (type.kind === Kind.Array || type.kind === Kind.Vector) return countOf(type.args[1]);
    return (type.kind === Kind.Pack || type.kind === Kind.Tuple) &&
      !type.args.some(({ kind }) => kind === Kind.Expansion)
      ? type.args.length
      : undefined;
  }
  if (type === VOID_TY && cx.dialect.isSlang) return Number(operation === "alignof");
  const packing = dataLayoutOf(layout) ?? "scalar";
  const extent = layout?.isDependent ? undefined : extentOf(cx.checker, type, packing);
  if (extent === undefined || operation === "alignof") return extent?.alignment;
  // In Slang the padding at its end is no part of a struct.
  return cx.dialect.isSlang
    ? extent.size - (packing === "c" ? 0 : endPadding(cx, type, packing))
    : roundUp(extent.size, extent.alignment);
}

function endPadding(cx: Context, type: Ty, packing: Packing): number {
  let padding = 0;
  let part = plainType(cx.checker, type, new Map());
  while (
    part !== undefined &&
    (part.kind === TypeKind.Array || (part.kind === TypeKind.Struct && part.members.length > 0))
  ) {
    const { size, stride } = measure(part, packing, false);
    const last =
      part.kind === TypeKind.Array
        ? part.element
        : (part as StructType).members[(part as StructType).members.length - 1].type;
    const start =
      part.kind === TypeKind.Array
        ? stride * (part.length.count - 1)
        : (memberOffsets((part as StructType).members, packing, false).at(-1) ?? 0);
    padding += size - start - measure(last, packing, false).size;
    part = last;
  }
  return padding;
}

/** Undefined for a type that is not plain data of a known size. */
export function extentOf(checker: Checker, type: Ty, packing: Packing): Extent | undefined {
  const plain = plainType(checker, type, new Map());
  return plain && measure(plain, packing, false);
}

/** As much of the tree's type as decides its bytes. */
function plainType(checker: Checker, type: Ty, known: Map<Ty, Type | undefined>): Type | undefined {
  const { numeric } = underlyingOf(checker, type);
  if (numeric !== undefined || known.has(type)) return numeric ?? known.get(type);
  if (familyOf(type) === "pointer") return scalarType(Basic.Uint64);
  let plain: Type | undefined;
  known.set(type, undefined);
  if (type.kind === Kind.Array) {
    const [element, count] = [plainType(checker, type.args[0], known), countOf(type.args[1])];
    if (element !== undefined && count !== undefined)
      plain = count === 0 ? structType("", [], Basic.Struct) : arrayType(element, arrayLength(count));
  } else if ((type.kind >= Kind.Struct && type.kind <= Kind.Pack) || checker.fields.has(type)) {
    const fields = fieldsOf(checker, type);
    const slots = packBitfields(fields, (each) => underlyingOf(checker, each));
    const parts = slots.filter(({ offset }) => offset === 0).map((slot) => plainType(checker, slot.member.type, known));
    if (!parts.includes(undefined))
      plain = structType(
        "",
        (parts as Type[]).map((part) => member("", part, TEMPORARY, Precision.None, NOWHERE)),
        Basic.Struct,
      );
  }
  known.set(type, plain);
  return plain;
}

/** How many scalars and handles a list needs for the type. NaN if that depends on a generic's arguments. */
export function scalarCountOf(cx: Context, type: Ty): number {
  if (type.numeric !== undefined) return componentCount(type.numeric);
  if (type.kind === Kind.Array) return (countOf(type.args[1]) ?? Number.NaN) * scalarCountOf(cx, type.args[0]);
  if (type.kind < Kind.Struct || type.kind > Kind.Pack) return type.isDependent ? Number.NaN : 1;
  return fieldsOf(cx.checker, type).reduce(
    (sum, field) => sum + (field.name === "" ? 0 : scalarCountOf(cx, field.type)),
    0,
  );
}
