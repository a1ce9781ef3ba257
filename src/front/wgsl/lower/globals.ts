// The variables and overrides at module scope, each lowered when something first names it.
//
// A uniform or storage variable becomes a block: with the members of its struct, or else with itself as the one member.

import type { Position } from "../../../core/source/sources.ts";
import { sequenceNode, variableNode } from "../../../core/tree/build.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  GLOBAL,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
  withFlags,
  withLayout,
} from "../../../core/types/qualifier.ts";
import * as tree from "../../../core/types/type.ts";
import { AddressSpace } from "../model/enumerants.ts";
import { DeclarationKind, type ValueDeclaration } from "../model/syntax.ts";
import { Kind } from "../model/types.ts";
import { assign, member } from "./build.ts";
import { lowerValue } from "./expressions.ts";
import type { Item, Lowering, View } from "./lowering.ts";
import { isDerived, lowerOverride } from "./overrides.ts";
import { imageFormatOf, lowerMembers, lowerType } from "./types.ts";
import { wholeBuffer } from "./views.ts";

export function globalItem(l: Lowering, declaration: ValueDeclaration): Item {
  const isOverride = declaration.kind === DeclarationKind.Override;
  return itemIn(l, l.globals, declaration, !isOverride, () =>
    (isOverride ? lowerOverride : lowerVariable)(l, declaration),
  );
}

/** The private variable that holds an override which is derived from others. */
export function computedItem(l: Lowering, declaration: ValueDeclaration): Item {
  const { name, type, position } = declaration;
  return itemIn(l, l.computed, declaration, true, () =>
    variable(name.text, lowerType(l, type), GLOBAL, Precision.None, position),
  );
}

function itemIn(
  l: Lowering,
  known: Map<ValueDeclaration, Item>,
  declaration: ValueDeclaration,
  isInitialized: boolean,
  make: () => Variable,
): Item {
  let item = known.get(declaration);
  if (item !== undefined) return item;
  const { item: user, isSpecializing } = l;
  item = { uses: new Set(), node: undefined, global: undefined, rank: l.ranks.get(declaration) ?? 0 };
  l.item = item;
  l.isSpecializing = false;
  const { initializer, position } = declaration;
  item.global = make();
  if (isInitialized && initializer !== undefined) {
    item.node = sequenceNode(position, [assign(variableNode(position, item.global), lowerValue(l, initializer))]);
  }
  l.item = user;
  l.isSpecializing = isSpecializing;
  known.set(declaration, item);
  return item;
}

/** Of an override, `place` is its value. */
export function globalView(l: Lowering, declaration: ValueDeclaration, position: Position): View {
  const isComputed = declaration.kind === DeclarationKind.Override && isDerived(declaration) && !l.isSpecializing;
  const item = isComputed ? computedItem(l, declaration) : globalItem(l, declaration);
  l.item.uses.add(item);
  const { type } = declaration;
  const whole = variableNode(position, item.global as Variable);
  const place = whole.type.basic === Basic.Block && type.kind !== Kind.Struct ? member(whole, 0) : whole;
  return type.kind === Kind.Buffer ? wholeBuffer(type, place) : { type, place, bytes: undefined };
}

function lowerVariable(l: Lowering, declaration: ValueDeclaration): Variable {
  const { name, position, space, type, initializer } = declaration;
  const isBlock = space >= AddressSpace.Uniform && space <= AddressSpace.Immediate;
  if (type.texture?.form === "external" && l.makesCode) {
    l.diagnostics.warn(position, "ignored", `the external texture '${name.text}' becomes a plain 2D texture of RGBA`);
  }
  let kind: Qualifier;
  if (space === AddressSpace.Private) kind = initializer ? GLOBAL : withFlags(GLOBAL, Flag.NullInitialized);
  else kind = space === AddressSpace.Workgroup ? qualifier(Storage.Shared) : resourceQualifier(declaration);
  return variable(name.text, isBlock ? blockType(l, declaration) : lowerType(l, type), kind, Precision.None, position);
}

const MEMORY_OF_ACCESS = [Memory.None, Memory.ReadOnly, Memory.WriteOnly, Memory.Coherent];

function resourceQualifier({ space, access, type, group = UNSET, binding = UNSET }: ValueDeclaration): Qualifier {
  if (space === AddressSpace.Handle) {
    const format = type.texture?.format;
    const memory = format === undefined ? Memory.None : MEMORY_OF_ACCESS[type.access];
    const layout = { set: group, binding, format: format === undefined ? undefined : imageFormatOf(format) };
    return withLayout(qualifier(Storage.Uniform, Flag.None, memory), layout);
  }
  const kind =
    space === AddressSpace.Storage
      ? qualifier(Storage.Buffer, Flag.None, MEMORY_OF_ACCESS[access])
      : qualifier(Storage.Uniform);
  const isPushConstant = space === AddressSpace.Immediate;
  return withLayout(kind, { set: group, binding, packing: "std430", matrixOrder: "column_major", isPushConstant });
}

function blockType(l: Lowering, { name, type, position }: ValueDeclaration): tree.Type {
  if (type.kind === Kind.Struct) {
    const { extent } = lowerType(l, type) as tree.StructType;
    return { ...tree.structType(type.name, lowerMembers(l, type), Basic.Block), extent };
  }
  const content = tree.member(
    name.text,
    lowerType(l, type),
    withLayout(TEMPORARY, { offset: 0 }),
    Precision.None,
    position,
  );
  return tree.structType(`${name.text}_block`, [content], Basic.Block);
}
