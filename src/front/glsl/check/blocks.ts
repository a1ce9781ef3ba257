// Declaring interface blocks: GLSL 4.60, 4.3.9.

import { checkMemberList } from "../../../core/semantics/members.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage, Stages } from "../../../core/source/stage.ts";
import { SymbolKind, type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import {
  Flag,
  hasFlag,
  isRayData,
  isStageInterface,
  isUniformOrBuffer,
  Memory,
  Precision,
  type Qualifier,
  qualifier,
  Storage,
  storageNames,
  TEMPORARY,
  withFlags,
  withLayout,
} from "../../../core/types/qualifier.ts";
import { innermost, isNumeric } from "../../../core/types/queries.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { type Member, structType, TypeKind } from "../../../core/types/type.ts";
import { EVERY_VERSION, type Feature } from "../language/dialect.ts";
import * as features from "../language/features.ts";
import { checkOpenLengths, withDimensions } from "./arrays.ts";
import { layOutBlock } from "./block-layout.ts";
import { redeclareBuiltInBlock } from "./builtin-blocks.ts";
import type { Context } from "./context.ts";
import type { BlockDeclaration } from "./declared.ts";
import { membersIn } from "./declared.ts";
import { checkRepresentable } from "./extended-types.ts";
import { declareBufferType, declareHeap } from "./heaps.ts";
import { rejectUnpassable, requireFlat } from "./interface.ts";
import { checkLayoutStorage, checkObjectLayout } from "./layout-rules.ts";
import { checkNotReserved, declare, isBuiltInName, nextAnonymousName } from "./names.ts";
import { checkPerVertexArray, sizeViews, trackPerVertexArray } from "./per-vertex-arrays.ts";
import { checkInvariant, rejectSettings, settleStorage } from "./qualifiers.ts";
import { defineReference } from "./references.ts";
import { holdsHandle } from "./values.ts";

/** The storage that a block can have. */
const blockFeatures: Partial<Record<Storage, Feature>> = {
  [Storage.Uniform]: features.uniformBlocks,
  [Storage.Buffer]: features.bufferBlocks,
  [Storage.In]: {
    ...features.interfaceBlocks,
    stages: Stages.Tessellation | Stages.Geometry | Stages.Fragment | Stages.Mesh,
  },
  [Storage.Out]: {
    ...features.interfaceBlocks,
    stages: Stages.Vertex | Stages.Tessellation | Stages.Geometry | Stages.Task | Stages.Mesh,
  },
  [Storage.Shared]: features.sharedBlocks,
};

/** Those that a block hands down to its members. */
const MESH_FLAGS = Flag.PerPrimitive | Flag.PerView | Flag.PerTask;

export function declareBlock(context: Context, declaration: BlockDeclaration): void {
  const { name, instance } = declaration;
  const { position } = declaration.qualifiers;
  const settled = settleStorage(context, position, declaration.qualifiers.qualifier);
  const written = context.relaxed?.blockQualifier(name.text, settled) ?? settled;
  const members = membersIn(declaration.members);
  rejectSettings(context, position, declaration.qualifiers.settings);
  if (written.layout.heap === "resources" || written.layout.heap === "samplers") {
    declareHeap(context, declaration, written);
    return;
  }
  checkBlockQualifier(context, position, written);
  checkMemberList(context.diagnostics, position, members);
  const plain = qualifier(written.storage, written.flags & MESH_FLAGS, written.memory);
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    // No rule bears on a member of a buffer that is only floats, and says nothing of itself.
    const isPlain =
      member.qualifier === TEMPORARY &&
      member.type.basic === Basic.Float &&
      isNumeric(member.type) &&
      plain.flags === Flag.None &&
      isUniformOrBuffer(plain) &&
      context.scopes.isGlobal;
    if (isPlain) member.qualifier = plain;
    else checkBlockMember(context, written, member, i === members.length - 1);
  }

  const at = instance?.position ?? position;
  const type = withDimensions(
    context,
    position,
    structType(name.text, members, Basic.Block),
    instance?.dimensions ?? [],
  );
  if (type.kind === TypeKind.Array) {
    checkOpenLengths(context, position, type, written, false);
    if (type.element.kind === TypeKind.Array)
      context.dialect.require(position, features.desktopOnly, "an array of arrays of blocks");
  }
  if (isStageInterface(written) && !isBuiltInName(name.text)) rejectUnpassable(context, position, type);
  const block = variable(instance?.name.text ?? "", type, written, Precision.None, at);
  if (isBuiltInName(name.text)) {
    redeclareBuiltInBlock(context, position, block, members);
    return;
  }
  checkNotReserved(context, position, name.text);
  checkNotReserved(context, position, block.name);
  for (let i = 0; i < members.length; i++) checkNotReserved(context, members[i].position, members[i].name);

  layOutBlock(context, position, block, members);
  if (written.layout.isBufferType) {
    declareBufferType(context, declaration, block);
    return;
  }
  if (written.layout.isReference) {
    defineReference(context, declaration, block.qualifier, members);
    if (instance === undefined) {
      // Linking sizes its arrays.
      context.module.unlistedGlobals.push(block);
      checkLayoutStorage(context, position, block.qualifier);
      return;
    }
  } else if (!declareBlockName(context, declaration, written)) return;
  if (!declareInstance(context, declaration, block)) return;
  checkObjectLayout(context, position, block);
  trackPerVertexArray(context, block);
  checkPerVertexArray(context, position, block);
  context.module.globals.push(block);
}

function checkBlockQualifier(context: Context, position: Position, written: Qualifier): void {
  const { dialect, diagnostics } = context;
  const { storage, layout } = written;
  if (storage === Storage.Shared && written.memory & (Memory.ReadOnly | Memory.WriteOnly))
    diagnostics.error(position, "bad-qualifier", "a shared block must be readable and writable");
  const feature = isRayData(written) ? EVERY_VERSION : blockFeatures[storage];
  const isBetweenTaskAndMesh =
    dialect.stage === (storage === Storage.In ? Stage.Mesh : Stage.Task) && isStageInterface(written);
  if (isBetweenTaskAndMesh !== hasFlag(written, Flag.PerTask)) {
    diagnostics.error(
      position,
      "bad-block",
      "the output block of a task shader and the input block of a mesh shader are 'taskNV', and no other is",
    );
  }
  if (feature === undefined || !context.scopes.isGlobal) {
    diagnostics.error(position, "bad-block", "a block must be a global 'in', 'out', 'uniform' or 'buffer'");
  } else {
    dialect.require(position, feature, `a block with '${storageNames[storage]}'`);
  }
  if (storage === Storage.Uniform && layout.packing === "std430" && !layout.isPushConstant) {
    dialect.require(position, features.std430Uniforms, "'std430' for a uniform block");
  }
  const isInvariant = hasFlag(written, Flag.Invariant) && !context.module.modes.switches.has("invariant_all");
  if (isInvariant || hasFlag(written, Flag.Interpolation | Flag.Centroid | Flag.Sample)) {
    diagnostics.error(
      position,
      "bad-qualifier",
      "interpolation and invariance are for a block's members, not the block",
    );
  }
}

/** Checks a member against its block, and gives it the block's storage and memory qualifiers. */
function checkBlockMember(context: Context, block: Qualifier, member: Member, isLast: boolean): void {
  const { dialect, diagnostics } = context;
  const { position, type, name } = member;
  const own = settleStorage(context, position, member.qualifier);
  if (own.storage !== Storage.Global && own.storage !== block.storage) {
    diagnostics.error(position, "bad-qualifier", `'${name}' is '${storageNames[own.storage]}', but its block is not`);
  }
  const flags = own.flags | (block.flags & MESH_FLAGS);
  member.qualifier = qualifier(block.storage, flags, own.memory | block.memory, undefined, own.layout);
  const element = innermost(type);
  if (element.kind === TypeKind.Sampler) {
    member.qualifier = withLayout(member.qualifier, {
      binds: element.form === SamplerForm.Image ? "bindless_image" : "bindless_sampler",
    });
  }
  if (flags & Flag.PerView) sizeViews(context, member, true);
  checkInvariant(context, position, member.qualifier);
  checkRepresentable(context, position, type, block.storage);
  if (isUniformOrBuffer(block) && hasFlag(own, Flag.Interpolation | Flag.Auxiliary)) {
    diagnostics.error(position, "bad-qualifier", `'${name}' is not an input or output, and is not interpolated`);
  }
  // glslang lets an integer member that is not flat pass, and the module that it then makes is invalid.
  if (dialect.makesSpirv && block.storage === Storage.In && !isBuiltInName(name))
    requireFlat(context, position, type, withFlags(member.qualifier, flags | block.flags));
  if (type.kind === TypeKind.Array) checkOpenLengths(context, position, type, block, isLast);
  if (own.layout.offset !== UNSET && !dialect.makesSpirv)
    dialect.require(position, features.memberOffsets, "the 'offset' of a member");
  if (holdsHandle(context, type))
    diagnostics.error(position, "opaque-use", "a block cannot hold a sampler, an image or an atomic counter");
}

/** Blocks may share a name if their storage differs. */
function declareBlockName(context: Context, declaration: BlockDeclaration, written: Qualifier): boolean {
  const earlier = context.scopes.declaredHere(declaration.name);
  if (earlier?.kind !== SymbolKind.BlockName || earlier.qualifiers.some(({ storage }) => storage === written.storage)) {
    return declare(context, declaration, { kind: SymbolKind.BlockName, qualifiers: [written] });
  }
  earlier.qualifiers.push(written);
  return true;
}

/** Without an instance name, it is the members that get names in the scope. */
function declareInstance(
  context: Context,
  { position, instance, members }: BlockDeclaration,
  block: Variable,
): boolean {
  if (instance !== undefined)
    return declare(context, { position, name: instance.name }, { kind: SymbolKind.Variable, variable: block });
  block.name = nextAnonymousName(context);
  return members.every(({ name }, index) =>
    declare(context, { position, name }, { kind: SymbolKind.BlockMember, variable: block, index }),
  );
}
