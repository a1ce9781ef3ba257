// The types of pointers, and taking an address.

import type { Position } from "../../../core/source/sources.ts";
import { type Expr, errorExpr, Form, intrinsicExpr } from "../program/code.ts";
import { type WrittenType, written } from "../program/declarations.ts";
import { quote } from "../program/spelling.ts";
import { countOf, dataLayoutOf, ERROR_TY, familyOf, Kind, type Term, type Ty } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { objectNamed } from "../syntax/type-names.ts";
import type { Context } from "./context.ts";
import { isValueTerm } from "./object-types.ts";

/**
 * Whether it may be written through, and by which rules its target is laid out. They follow its target, its alignment
 * and its matrix order among the arguments of its type.
 */
interface PointerTraits {
  readonly alignment?: Term;
  readonly layout?: Term;
  readonly isReadOnly?: boolean;
}

export function pointerTy(
  cx: Context,
  position: Position,
  target: WrittenType,
  { alignment, layout, isReadOnly }: PointerTraits = {},
): Ty {
  const { terms } = cx;
  if (target.type.kind === Kind.Object && target.type.head.family !== "pointer")
    return cx.error(position, "bad-type", `nothing can point to ${quote(target)}`).type;
  const none = terms.constant(0);
  const isNatural = layout === undefined || (!layout.isDependent && (dataLayoutOf(layout) ?? "scalar") === "scalar");
  return terms.make(Kind.Object, objectNamed("Ptr"), [
    target.type,
    alignment ?? none,
    terms.constant(target.modifiers & Modifier.MatrixOrder),
    isNatural ? none : layout,
    terms.constant(Number(isReadOnly === true)),
  ]);
}

export function isReadOnlyPointer(type: Ty): boolean {
  return familyOf(type) === "pointer" && countOf(type.args[4]) === 1;
}

/** `Ptr<T, Access, AddressSpace, Layout>`, `ImmutablePtr<T, AddressSpace, Layout>` and `LayoutPtr<T, Layout>`. */
export function slangPointerTy(
  cx: Context,
  position: Position,
  name: string,
  [target, ...given]: readonly WrittenType[],
): Ty {
  const rest = given.map(({ type }) => type);
  const access = name === "Ptr" ? rest.shift() : undefined;
  const space = name === "LayoutPtr" ? undefined : rest.shift();
  const [layout] = rest;
  if (
    rest.length > 1 ||
    (access && !isValueTerm(access)) ||
    (layout && !layout.isDependent && familyOf(layout) !== "marker")
  )
    return cx.error(position, "bad-type", `these are not the arguments of '${name}'`).type;
  if (space !== undefined && countOf(space) !== 0 && !space.isDependent)
    return cx.error(position, "unsupported", "only pointers to 'AddressSpace.Device' are supported").type;
  return pointerTy(cx, position, target, {
    layout,
    isReadOnly: name === "ImmutablePtr" || (access !== undefined && (countOf(access) ?? 0) > 0),
  });
}

/** `&place`. It has the layout and the access of the pointer that the place is reached through. */
export function checkAddress(cx: Context, position: Position, place: Expr): Expr {
  let through = place;
  do
    through =
      through.kind === Form.Member ||
      through.kind === Form.Index ||
      through.kind === Form.Swizzle ||
      through.kind === Form.Dereference
        ? through.base
        : errorExpr(position);
  while (through.type !== ERROR_TY && familyOf(through.type) !== "pointer");
  const type = pointerTy(cx, position, written(place.type), {
    layout: through.type.args[3],
    isReadOnly: isReadOnlyPointer(through.type),
  });
  return intrinsicExpr(position, type, "@address", [place]);
}
