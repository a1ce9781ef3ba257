// Where a reference or a pointer leads.

import { AddressSpace } from "./enumerants.ts";
import {
  type Call,
  DeclarationKind,
  type Expression,
  ExpressionKind,
  type FunctionDeclaration,
  type ValueDeclaration,
} from "./syntax.ts";
import { Kind } from "./types.ts";

export function isReference({ space }: Expression): boolean {
  return space !== AddressSpace.None;
}

/**
 * The variable or pointer parameter that a checked reference or pointer is derived from: the specification's "root
 * identifier". It is `a` for `(*p).x` after `let p = &a[i]`.
 */
export function rootOf(view: Expression): ValueDeclaration {
  for (let node = view; ; ) {
    if (node.kind === ExpressionKind.Identifier) {
      const declaration = node.declaration as ValueDeclaration;
      return declaration.root ?? declaration;
    }
    node = node.kind === ExpressionKind.Call ? node.args[0] : (node as Expression & { left: Expression }).left;
  }
}

/** Whether it picks one or more components of a vector, which have no address. */
export function isComponentAccess(node: Expression): boolean {
  if (node.kind !== ExpressionKind.Member && node.kind !== ExpressionKind.Index) return false;
  const { type } = node.left;
  return (type.kind === Kind.Pointer ? type.element : type).kind === Kind.Vector;
}

/** The user's function that a call is of, if it is of one. */
export function calleeOf({ left: { declaration } }: Call): FunctionDeclaration | undefined {
  return declaration?.kind === DeclarationKind.Function ? declaration : undefined;
}
