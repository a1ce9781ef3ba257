// Defining structs, and what their members share with those of blocks.

import { checkMemberList } from "../../../core/semantics/members.ts";
import type { Position } from "../../../core/source/sources.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { givenFields } from "../../../core/types/layout.ts";
import { Flag, GLOBAL, hasFlag, Memory, Storage, TEMPORARY, withFlags } from "../../../core/types/qualifier.ts";
import { member, type StructType, structType, type Type, TypeKind } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { requireLengths, withDimensions } from "./arrays.ts";
import type { Context } from "./context.ts";
import type { Declarator, MemberDeclaration, Named, Qualifiers } from "./declared.ts";
import { membersIn } from "./declared.ts";
import { settlePrecision } from "./default-precision.ts";
import { checkNotReserved, declare } from "./names.ts";
import { rejectSettings } from "./qualifiers.ts";
import { checkWebGlStruct } from "./webgl-restrictions.ts";

/** One member of a struct or block, with its qualifiers as they were written. */
export function checkMember(
  context: Context,
  written: Qualifiers,
  base: Type,
  { position, name, dimensions }: Declarator,
): MemberDeclaration {
  if (base.basic === Basic.Void) context.diagnostics.error(position, "bad-type", `'${name.text}' cannot be 'void'`);
  if (base.kind === TypeKind.Array) {
    context.dialect.require(position, features.lengthAfterType, "a length after the type");
  }
  rejectSettings(context, written.position, written.settings);
  if (hasFlag(written.qualifier, Flag.NonUniform))
    context.diagnostics.error(position, "bad-qualifier", "a member cannot be 'nonuniformEXT'");
  const precision = settlePrecision(context, written.position, base, written.precision);
  const type = withDimensions(context, position, base, dimensions);
  return { name, member: member(name.text, type, written.qualifier, precision, position) };
}

export function defineStruct(
  context: Context,
  position: Position,
  named: Named | undefined,
  declarations: readonly MemberDeclaration[],
): StructType {
  const members = membersIn(declarations);
  checkMemberList(context.diagnostics, position, members);
  const plain = context.scopes.isGlobal ? GLOBAL : TEMPORARY;
  for (const each of members) {
    const { qualifier } = each;
    const isQualified = qualifier.storage !== Storage.Temporary || qualifier.memory !== Memory.None;
    if (
      qualifier !== TEMPORARY &&
      (isQualified || hasFlag(qualifier, ~Flag.Precise) || givenFields(qualifier.layout).length > 0)
    ) {
      context.diagnostics.error(
        each.position,
        "bad-qualifier",
        "a member of a struct takes no qualifier but a precision",
      );
    }
    each.qualifier = withFlags(plain, qualifier.flags & Flag.Precise);
    requireLengths(context, each.position, each.type);
  }
  const type = structType(named?.name.text ?? "", members, Basic.Struct);
  if (context.dialect.isForWebGl) checkWebGlStruct(context, position, type);
  if (named !== undefined) {
    checkNotReserved(context, named.position, named.name.text);
    declare(context, named, { kind: SymbolKind.Type, type });
  }
  return type;
}
