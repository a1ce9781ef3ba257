// Redeclaring `gl_PerVertex` and `gl_PerFragment`: GLSL 4.60, 7.1.7.

import type { Position } from "../../../core/source/sources.ts";
import { SymbolKind, type Variable } from "../../../core/tree/symbols.ts";
import { givenFields, UNSET } from "../../../core/types/layout.ts";
import { Flag, hasFlag, Memory, Storage, withFlags, withLayout } from "../../../core/types/qualifier.ts";
import { innermost, sameType, typeName } from "../../../core/types/queries.ts";
import { type Member, type Type, TypeKind, UNSIZED } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { checkBuiltInLength } from "./arrays.ts";
import { spreadCapture } from "./block-layout.ts";
import type { Context } from "./context.ts";
import { inheritLayout } from "./layout-defaults.ts";
import { checkLayout, rejectFields } from "./layout-rules.ts";
import { adoptBuiltIn } from "./names.ts";
import { checkPerVertexArray } from "./per-vertex-arrays.ts";

/** `written` is the block as it was declared, with an empty name if it has no instance name. */
export function redeclareBuiltInBlock(
  context: Context,
  position: Position,
  written: Variable,
  members: readonly Member[],
): void {
  const blockName = typeName(innermost(written.type));
  const refuse = (fault: string): void =>
    context.diagnostics.error(position, "redeclaration", `'${blockName}' ${fault}`);
  context.dialect.require(position, features.builtInBlockRedeclaration, "redeclaring a built-in block");

  const symbol = context.builtIns.lookUp(written.name || (members.at(0)?.name ?? ""));
  const block =
    symbol?.kind === (written.name ? SymbolKind.Variable : SymbolKind.BlockMember) && "variable" in symbol
      ? symbol.variable
      : undefined;
  const type = block && innermost(block.type);
  if (block === undefined || type?.kind !== TypeKind.Struct || type.name !== blockName) {
    refuse("is not a built-in block of this stage with these names");
    return;
  }
  // The use of a tessellation stage's `gl_in` changes nothing in it, so it may come first.
  const unlisted = block.name === "gl_in" ? context.module.unlistedGlobals.indexOf(block) : -1;
  if (unlisted >= 0) {
    context.module.globals.push(...context.module.unlistedGlobals.splice(unlisted, 1));
  } else if (context.adopted.has(block)) {
    refuse("can only be redeclared once, and before it is used");
    return;
  }
  adoptBuiltIn(context, block);
  // With no instance name it is the output block that was found, and it becomes the input that is passed through.
  if (written.qualifier.layout.isPassthrough) block.qualifier = written.qualifier;
  if (written.qualifier.storage === Storage.Out) inheritOutputLayout(context, block, written, members);

  for (const member of members) {
    const original = type.members.find(({ name }) => name === member.name);
    if (original === undefined) refuse(`has no member '${member.name}'`);
    else redeclareMember(context, position, block, original, member);
  }
  for (const original of type.members) original.isHidden = !members.some(({ name }) => name === original.name);
  // The members of a block without an instance name are known by their indices, so those left out keep their places.
  if (written.name !== "") type.members.splice(0, Infinity, ...type.members.filter(({ isHidden }) => !isHidden));

  if (!redeclareLength(block.type, written.type)) refuse("cannot be redeclared with another length");
  checkLayout(context, position, block);
  if (block.type.kind === TypeKind.Array) checkPerVertexArray(context, position, block);
}

function inheritOutputLayout(context: Context, block: Variable, written: Variable, members: readonly Member[]): void {
  const layout = inheritLayout(written.qualifier.layout, context.layouts.get(Storage.Out));
  const { xfbBuffer, xfbStride, stream } = layout;
  written.qualifier = withLayout(written.qualifier, layout);
  spreadCapture(written, members);
  block.qualifier = withLayout(block.qualifier, { xfbBuffer, xfbStride, stream });
}

/** A redeclaration may give a length to an array that has none. Gives whether the two then agree. */
function redeclareLength(original: Type, written: Type): boolean {
  if (original.kind !== TypeKind.Array || written.kind !== TypeKind.Array) return original.kind === written.kind;
  if (original.length.count === UNSIZED) original.length.count = written.length.count;
  return written.length.count === UNSIZED || written.length.count === original.length.count;
}

const REDECLARED_FLAGS = Flag.Invariant | Flag.Precise | Flag.Interpolation | Flag.Centroid | Flag.Sample;

function redeclareMember(
  context: Context,
  blockPosition: Position,
  block: Variable,
  original: Member,
  { position, name, type, qualifier }: Member,
): void {
  const refuse = (fault: string): void => context.diagnostics.error(position, "redeclaration", `'${name}' ${fault}`);
  const { layout } = qualifier;
  if (!sameType(innermost(original.type), innermost(type)) || !redeclareLength(original.type, type)) {
    refuse(`is '${typeName(original.type)}', and its type cannot change`);
  }
  const perView = hasFlag(qualifier, Flag.PerView) && type.kind === TypeKind.Array ? type.element : type;
  if (original.type.kind === TypeKind.Array && type.kind === TypeKind.Array)
    redeclareLength(original.type.element, perView);
  if ((qualifier.flags ^ original.qualifier.flags) & (Flag.PerView | Flag.PerPrimitive))
    refuse("cannot change whether it is per view or per primitive");
  if (type.kind === TypeKind.Array) checkBuiltInLength(context, position, original.qualifier, type.length.count);
  const hasOtherLayout = givenFields(layout).some(
    (field) => !field.startsWith("xfb") && field !== "stream" && field !== "isPassthrough",
  );
  if (hasOtherLayout || qualifier.memory !== Memory.None || hasFlag(qualifier, Flag.Patch)) {
    refuse("cannot be redeclared with these qualifiers");
  }
  const outer = block.qualifier.layout;
  const contradicted = (["stream", "xfbBuffer"] as const).filter((field) => layout[field] !== outer[field]);
  rejectFields(context, position, layout, contradicted, "of a member must be that of its block");

  const { xfbOffset, xfbStride } = layout;
  const xfbBuffer = xfbOffset === UNSET ? layout.xfbBuffer : outer.xfbBuffer;
  const flags = (original.qualifier.flags & ~REDECLARED_FLAGS) | (qualifier.flags & REDECLARED_FLAGS);
  original.qualifier = withLayout(withFlags(original.qualifier, flags), { xfbBuffer, xfbOffset, xfbStride });
  checkLayout(context, blockPosition, original);
}
