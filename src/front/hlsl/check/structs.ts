// Defining structs.

import { checkMemberList } from "../../../core/semantics/members.ts";
import { Basic } from "../../../core/types/basic.ts";
import { NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { Flag, TEMPORARY, withFlags, withLayout } from "../../../core/types/qualifier.ts";
import { innermost, isEmptyStruct, sameType } from "../../../core/types/queries.ts";
import {
  arrayType,
  type Member,
  member,
  type StructType,
  structType,
  type Type,
  TypeKind,
  UINT,
} from "../../../core/types/type.ts";
import type { StructSyntax, TypeSyntax, VariablesSyntax } from "../syntax.ts";
import { addBitfield } from "./bitfields.ts";
import type { StructInfo } from "./context.ts";
import { type Context, within } from "./context.ts";
import { plainType } from "./declared.ts";
import { declarationOf } from "./decorations.ts";
import { declareFunction, defineFunction } from "./functions.ts";
import { checkInitializer } from "./initializers.ts";
import { checkUsing, declare } from "./names.ts";
import { doubt, recovering } from "./recovery.ts";
import { Scope } from "./scope.ts";
import { declareTemplate } from "./templates.ts";
import { resolveBareType, resolveType } from "./types.ts";
import { declareVariables } from "./variables.ts";

/** What a struct has from the template that it is an instance of. */
export interface Instance {
  readonly name: string;
  readonly origin: StructInfo["origin"];
  remember(type: StructType): void;
}

export function defineStruct(context: Context, syntax: StructSyntax, instance?: Instance): StructType {
  const { name, position } = syntax;
  const type = structType(instance?.name ?? name, [], Basic.Struct);
  const scope = new Scope(context.scope, `${context.scope.prefix}${type.name}::`);
  const info: StructInfo = { scope, bitfields: new Map(), origin: instance?.origin };
  context.structs.set(type, info);
  instance?.remember(type);
  if (name !== "") declare(context, syntax, { kind: "type", declared: plainType(type), scope });
  if (syntax.kind === "interface") {
    context.interfaces.add(type);
    return type;
  }
  for (const base of syntax.bases) inherit(context, type, info, base);
  within(context, scope, () => {
    for (const item of syntax.members) {
      if (item.kind === "template") declareTemplate(context, item, type);
      else if (item.kind === "using") checkUsing(context, item);
      else if (item.kind !== "function") addMembers(context, type, info, item);
    }
    checkMemberList(
      context.diagnostics,
      position,
      type.members.filter((each) => !isKnownBySemantic(context, type, each)),
    );
    refuseStaticNamesakes(context, type, scope);
    // Every method is declared before any is defined, so that they can call each other.
    const methods = syntax.members.filter((item) => item.kind === "function");
    const declared = methods.map((method) => declareFunction(context, method, type));
    for (const [i, method] of methods.entries()) defineFunction(context, method, declared[i]);
  });
  return type;
}

function refuseStaticNamesakes({ diagnostics, structs }: Context, type: StructType, scope: Scope): void {
  const inherited = structs.get(type)?.base?.members.length ?? 0;
  for (const { name, position } of type.members.slice(inherited)) {
    if (scope.symbols.get(name)?.kind !== "variable") continue;
    diagnostics.error(position, "redefinition", `'${name}' is a static member too`);
  }
}

/** As in glslang, two system values may share a name, since the stage tells them apart. The name then cannot be used. */
function isKnownBySemantic({ members }: Context, type: StructType, member: Member): boolean {
  const [own, first] = [member, type.members.find(({ name }) => name === member.name) ?? member].map(
    (each) => members.get(each)?.semantic?.name.toUpperCase() ?? "",
  );
  return own !== first && own.startsWith("SV_") && first.startsWith("SV_");
}

/** A struct starts with the members of its base. An interface adds nothing. */
function inherit(context: Context, type: StructType, info: StructInfo, syntax: TypeSyntax): void {
  if (/^I[A-Z]/.test(syntax.name) && context.scope.findType(syntax.name) === undefined) return;
  const base = resolveBareType(context, syntax).type;
  if (context.interfaces.has(base)) return;
  const inherited = base.kind === TypeKind.Struct && base !== type ? context.structs.get(base) : undefined;
  if (base.kind !== TypeKind.Struct || inherited === undefined || info.base !== undefined) {
    context.diagnostics.error(syntax.position, "bad-type", "a struct can have one base, which must be another struct");
    return;
  }
  info.base = base;
  info.scope.uses.push(inherited.scope);
  type.members.push(...base.members);
  for (const [name, field] of inherited.bitfields) info.bitfields.set(name, field);
}

/** Whether `type` is `base`, or starts with its members by inheriting them. */
export function derivesFrom(context: Context, type: Type, base: Type): boolean {
  const info = type.kind === TypeKind.Struct ? context.structs.get(type) : undefined;
  return (
    info !== undefined && (sameType(type, base) || (info.base !== undefined && derivesFrom(context, info.base, base)))
  );
}

function addMembers(context: Context, type: StructType, { bitfields }: StructInfo, syntax: VariablesSyntax): void {
  if (syntax.kind === "typedef" || syntax.type.modifiers.some(({ name }) => name === "static")) {
    declareVariables(context, syntax);
    return;
  }
  for (const [i, made] of checkMembers(context, syntax).entries()) {
    if (innermost(made.type) === type)
      context.diagnostics.fatal(made.position, "bad-type", `'${type.name}' cannot hold itself`);
    const { width, semantic } = syntax.declarators[i].suffixes;
    // A constant's name reads as a semantic.
    const constant = semantic && context.scope.find(semantic.name);
    const isWidth = constant?.kind === "variable" && constant.variable.value !== undefined && made.type === UINT;
    const bits =
      width ??
      (semantic && isWidth && !context.module.quirks.keepsIllegalForms
        ? { kind: "name" as const, ...semantic }
        : undefined);
    if (bits === undefined) type.members.push(made);
    else addBitfield(context, type, bitfields, made, bits);
  }
}

/** Members have no qualifiers of their own. What they were declared with is kept in `Context.members`. */
export function checkMembers(context: Context, { type, attributes, declarators }: VariablesSyntax): Member[] {
  const declared = recovering(context, () => resolveType(context, type));
  if (declared === undefined) {
    doubt(
      context,
      declarators.map(({ name }) => name),
    );
    return [];
  }
  return declarators.map((declarator) => {
    const { name, position, initializer } = declarator;
    const declaration = declarationOf(context, declared, attributes, declarator);
    if (declaration.type.basic === Basic.Void)
      context.diagnostics.fatal(position, "bad-type", `'${name}' cannot be 'void'`);
    const hasDefault = initializer !== undefined && context.options.isSlang;
    if (initializer !== undefined && !hasDefault) {
      context.diagnostics.warn(position, "ignored", `the initializer of the member '${name}' is ignored`, {
        facts: ["typedef"],
      });
    }
    const qualifier = withFlags(TEMPORARY, declaration.qualifier.flags & Flag.Precise);
    context.module.hasPrecise ||= qualifier !== TEMPORARY;
    const made = member(name, declaration.type, qualifier, declaration.precision, position);
    made.isHidden = !context.module.quirks.alignsEmptyStructs && isEmptyStruct(made.type);
    const value = hasDefault ? checkInitializer(context, position, declaration.type, initializer) : undefined;
    context.members.set(made, { ...declaration, fallback: value });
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
