// Defining structs.

import { checkMemberList } from "../../semantics/members.ts";
import { Basic } from "../../types/basic.ts";
import { NO_LAYOUT, UNSET } from "../../types/layout.ts";
import { Flag, TEMPORARY, withFlags, withLayout } from "../../types/qualifier.ts";
import { arrayType, type Member, member, type StructType, structType, type Type, TypeKind } from "../../types/type.ts";
import type { StructSyntax, VariablesSyntax } from "../syntax.ts";
import { type Context, within } from "./context.ts";
import { plainType } from "./declared.ts";
import { declarationOf } from "./decorations.ts";
import { declareFunction, defineFunction } from "./functions.ts";
import { declare } from "./names.ts";
import { Scope } from "./scope.ts";
import { resolveType } from "./types.ts";
import { declareVariables } from "./variables.ts";

export function defineStruct(context: Context, syntax: StructSyntax): StructType {
  const { name, position } = syntax;
  const type = structType(name, [], Basic.Struct);
  const scope = new Scope(context.scope, `${context.scope.prefix}${name}::`);
  context.structs.set(type, { scope });
  within(context, scope, () => {
    for (const item of syntax.members) {
      if (item.kind === "function") continue;
      if (item.type.modifiers.some((modifier) => modifier.name === "static")) declareVariables(context, item);
      else type.members.push(...checkMembers(context, item));
    }
  });
  checkMemberList(context.diagnostics, position, type.members);
  if (name !== "") declare(context, syntax, { kind: "type", declared: plainType(type), scope });

  // Every method is declared before any is defined, so that they can call each other.
  within(context, scope, () => {
    const methods = syntax.members.filter((item) => item.kind === "function");
    const declared = methods.map((method) => declareFunction(context, method, type));
    for (const [i, method] of methods.entries()) defineFunction(context, method, declared[i]);
  });
  return type;
}

/** Members have no qualifiers of their own. What they were declared with is kept in `Context.members`. */
export function checkMembers(context: Context, { type, attributes, declarators }: VariablesSyntax): Member[] {
  const declared = resolveType(context, type);
  return declarators.map((declarator) => {
    const { name, position, initializer } = declarator;
    const declaration = declarationOf(context, declared, attributes, declarator);
    if (declaration.type.basic === Basic.Void)
      context.diagnostics.fatal(position, "bad-type", `'${name}' cannot be 'void'`);
    if (initializer !== undefined) {
      context.diagnostics.warn(position, "ignored", `the initializer of the member '${name}' is ignored`, {
        facts: ["typedef"],
      });
    }
    const qualifier = withFlags(TEMPORARY, declaration.qualifier.flags & Flag.Precise);
    const made = member(name, declaration.type, qualifier, declaration.precision, position);
    context.members.set(made, declaration);
    return made;
  });
}

/** The type as it is in a buffer: its structs have the matrix orders and offsets that their members were given. */
export function laidOut(context: Context, type: Type): Type {
  if (type.kind === TypeKind.Array) {
    const element = laidOut(context, type.element);
    return element === type.element ? type : arrayType(element, type.length);
  }
  const info = type.kind === TypeKind.Struct ? context.structs.get(type) : undefined;
  if (type.kind !== TypeKind.Struct || info === undefined) return type;
  if (info.laidOut === undefined) {
    const members = type.members.map((each) => laidOutMember(context, each));
    info.laidOut = members.every((each, i) => each === type.members[i]) ? type : { ...type, members };
    context.structs.set(info.laidOut, info);
  }
  return info.laidOut;
}

export function laidOutMember(context: Context, original: Member): Member {
  const declaration = context.members.get(original);
  const { matrixOrder, offset, align } = declaration?.qualifier.layout ?? NO_LAYOUT;
  const type = laidOut(context, original.type);
  if (type === original.type && matrixOrder === undefined && offset === UNSET && align === UNSET) return original;
  const copy = { ...original, type, qualifier: withLayout(original.qualifier, { matrixOrder, offset, align }) };
  if (declaration !== undefined) context.members.set(copy, declaration);
  return copy;
}
