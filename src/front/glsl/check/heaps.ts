// Descriptor heaps: arrays that lie over a heap, and the blocks that give a part of one a structure.

import { integerValue } from "../../../core/semantics/constness.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { checkMemberList } from "../../../core/semantics/members.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { SymbolKind, type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Flag, Precision, type Qualifier, qualifier, Storage } from "../../../core/types/qualifier.ts";
import {
  contains,
  innermost,
  isHeapDescriptor,
  isOpaque,
  isPlainSampler,
  typeName,
} from "../../../core/types/queries.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { FLOAT, structType, type Type, TypeKind } from "../../../core/types/type.ts";
import { checkOpenLengths } from "./arrays.ts";
import { declareBlock } from "./blocks.ts";
import type { Context } from "./context.ts";
import type { BlockDeclaration, MemberDeclaration, Qualifiers } from "./declared.ts";
import { membersIn } from "./declared.ts";
import { rejectFields } from "./layout-rules.ts";
import { declare, nextAnonymousName } from "./names.ts";
import { requireInteger } from "./values.ts";

/** For a variable or a block that has a layout. */
export function checkHeapLayout(
  context: Context,
  position: Position,
  { name, type, qualifier: { layout } }: Variable,
): void {
  const refuse = (fault: string): void => context.diagnostics.error(position, "bad-layout", `'${name}' ${fault}`);
  rejectFields(context, position, layout, ["descriptorSize"], "is only for a member of a heap");
  if (layout.heap === undefined) {
    rejectFields(context, position, layout, ["heapStride", "heapOffset"], "needs 'descriptor_heap' beside it");
    return;
  }
  const element = innermost(type);
  if (type.kind !== TypeKind.Array || !isHeapDescriptor(element))
    refuse("must be an array of resources to lie over a heap");
  // However it is indexed, it gets no length.
  else type.length.isVariablyIndexed = true;
  if (isCombined(element)) refuse("cannot lie over a heap, which keeps textures and samplers apart");
}

function isCombined(type: Type): boolean {
  return type.kind === TypeKind.Sampler && type.form === SamplerForm.Combined;
}

/** `layout(buffer_type) buffer Name { ... };` makes the name a type of the members of heaps. */
export function declareBufferType(context: Context, declaration: BlockDeclaration, block: Variable): void {
  const { position, name, instance, members } = declaration;
  if (instance !== undefined || block.qualifier.layout.isReference) {
    context.diagnostics.error(position, "bad-block", "a 'buffer_type' has no instance, and is no 'buffer_reference'");
  }
  const struct = structType(name.text, membersIn(members), Basic.Block);
  declare(context, declaration, { kind: SymbolKind.Type, type: { ...struct, asBuffer: block.qualifier } });
}

/** A `buffer_reference` block without a name, which is the type of a member of a heap. */
export function declareInlineReference(context: Context, qualifiers: Qualifiers, members: MemberDeclaration[]): Type {
  const { position } = qualifiers;
  const name = context.intern(nextAnonymousName(context));
  if (!qualifiers.qualifier.layout.isReference) {
    context.diagnostics.error(position, "bad-block", "only a 'buffer_reference' can be declared inside a heap");
  }
  declareBlock(context, { position, name, qualifiers, members, instance: undefined });
  const symbol = name.binding?.symbol;
  return symbol?.kind === SymbolKind.Type ? symbol.type : FLOAT;
}

/** A `resourceheap` or `samplerheap` block. It counts as a buffer, since the buffers in it can be written to. */
export function declareHeap(context: Context, declaration: BlockDeclaration, written: Qualifier): void {
  const { diagnostics } = context;
  const { position, name, instance } = declaration;
  const members = membersIn(declaration.members);
  checkMemberList(diagnostics, position, members);
  for (const member of members) {
    const { memory, layout } = member.qualifier;
    const matrixOrder = layout.matrixOrder ?? written.layout.matrixOrder ?? "column_major";
    const storage = isOpaque(member.type) ? Storage.Uniform : Storage.Buffer;
    member.qualifier = qualifier(storage, Flag.None, memory, undefined, { ...layout, matrixOrder });
    const isMisplaced = (part: Type): boolean =>
      isHeapDescriptor(part) && (isCombined(part) || isPlainSampler(part) !== (written.layout.heap === "samplers"));
    if (contains(member.type, isMisplaced)) {
      diagnostics.error(member.position, "bad-type", `this heap cannot hold a '${typeName(member.type)}'`);
    }
    if (member.type.kind !== TypeKind.Array) continue;
    checkOpenLengths(context, member.position, member.type, written, member === members.at(-1));
    member.type.length.isVariablyIndexed = true;
  }
  if (instance === undefined || instance.dimensions.length > 0) {
    diagnostics.error(position, "bad-block", "a heap needs an instance name, and cannot be an array");
    return;
  }
  const type = structType(name.text, members, Basic.Block);
  const heap = variable(instance.name.text, type, written, Precision.None, instance.position);
  if (declare(context, instance, { kind: SymbolKind.Variable, variable: heap })) context.module.globals.push(heap);
}

/** The value of `heap_offset`, which need not be known until the shader runs. */
export function checkHeapOffset(context: Context, value: Expression): Expression {
  requireInteger(context, value, "'heap_offset'");
  if ((integerValue(value) ?? 0) < 0)
    context.diagnostics.error(value.position, "bad-layout", "'heap_offset' cannot be negative");
  return convertBasic(value, Basic.Uint);
}
