// The sizes of arrays that were declared without one: GLSL 4.60, 4.1.9.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { interfaceLocationCount } from "../../core/types/locations.ts";
import { isStageInterface, Storage } from "../../core/types/qualifier.ts";
import { contains, innermost } from "../../core/types/queries.ts";
import { type ArrayLength, type Type, TypeKind, UNSIZED } from "../../core/types/type.ts";
import { interfaceName, isBlock, membersOf } from "./declarations.ts";

/** Sizes an array by its largest constant index, unless it is to be sized at run time. */
export function settleSizes(variable: Variable): void {
  const { type, qualifier } = variable;
  // The sample mask has a known size however it is indexed.
  if (type.kind === TypeKind.Array) settle(type.length, qualifier.builtIn?.startsWith("SampleMask") ?? false);
  if (!isBlock(variable)) return;
  const members = membersOf(type);
  const inner = innermost(type);
  const isBuffer =
    qualifier.storage === Storage.Buffer || (inner.kind === TypeKind.Struct && inner.asBuffer !== undefined);
  const end = isBuffer ? members.length - 1 : members.length;
  for (let i = 0; i < end; i++) {
    const member = members[i].type;
    if (member.kind !== TypeKind.Array) continue;
    settle(member.length, false);
    // Only the members of the mesh stage that are per view can leave this one open.
    if (member.element.kind === TypeKind.Array) settle(member.element.length, true);
  }
}

/** An input or output claimed its locations when it was declared, and its indices may have lengthened it since. */
export function checkGrownLocations({ globals, stage }: Module, diagnostics: Diagnostics): void {
  const hasGrown = (type: Type): boolean => type.kind === TypeKind.Array && type.length.implicitCount > 1;
  for (const { type, qualifier, position } of globals) {
    const { location, component } = qualifier.layout;
    if (location === UNSET || !isStageInterface(qualifier) || !contains(type, hasGrown)) continue;
    const end = location + interfaceLocationCount(type, qualifier, stage);
    const rival = globals.find(
      ({ qualifier: { storage, layout } }) =>
        storage === qualifier.storage &&
        layout.location > location &&
        layout.location < end &&
        layout.index === qualifier.layout.index &&
        Math.max(layout.component, 0) === Math.max(component, 0),
    );
    if (rival === undefined) continue;
    diagnostics.error(
      position,
      "layout-conflict",
      `as it is indexed, this reaches the location of '${interfaceName(rival)}'`,
    );
  }
}

function settle(length: ArrayLength, isAlwaysSized: boolean): void {
  if (length.count === UNSIZED && (isAlwaysSized || !length.isVariablyIndexed)) {
    length.count = length.implicitCount || 1;
  }
}

/** The outermost lengths that two declarations of one thing have in the same places: their own, and their members'. */
function pairedLengths(one: Type, other: Type): [ArrayLength, ArrayLength][] {
  const otherMembers = new Map(membersOf(other).map(({ name, type }) => [name, type]));
  const pairs = [[one, other], ...membersOf(one).map(({ name, type }) => [type, otherMembers.get(name)])];
  return pairs.flatMap(([a, b]) =>
    a?.kind === TypeKind.Array && b?.kind === TypeKind.Array ? [[a.length, b.length]] : [],
  );
}

/** Whether one declaration is indexed past the size that the other gives. */
export function isIndexedPastSize(one: Type, other: Type): boolean {
  const exceeds = (a: ArrayLength, b: ArrayLength): boolean =>
    a.count === UNSIZED && b.count !== UNSIZED && a.implicitCount > b.count;
  return pairedLengths(one, other).some(([a, b]) => exceeds(a, b) || exceeds(b, a));
}

/** Tells the unsized arrays of `type` what another declaration knows of their sizes. */
export function learnSizes(type: Type, other: Type): void {
  for (const [length, known] of pairedLengths(type, other)) {
    if (length.count !== UNSIZED) continue;
    length.count = known.count;
    length.implicitCount = Math.max(length.implicitCount, known.implicitCount);
    length.isVariablyIndexed ||= known.isVariablyIndexed;
  }
}
