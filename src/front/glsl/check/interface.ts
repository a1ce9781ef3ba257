// Which types and qualifiers the inputs and outputs of each stage may have: GLSL 4.60, 4.3.4 and 4.3.6.

import type { Position } from "../../../core/source/sources.ts";
import { Stage, stageNames } from "../../../core/source/stage.ts";
import { Basic, isIntegral, traits } from "../../../core/types/basic.ts";
import { Flag, hasFlag, isStageInterface, Memory, type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { contains, containsBasic, innermost, isNumeric, typeName } from "../../../core/types/queries.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";
import { checkRepresentable } from "./extended-types.ts";

/** The rules that tie a global's type to its qualifiers. */
export function checkGlobalType(context: Context, position: Position, type: Type, qualifier: Qualifier): void {
  const { diagnostics } = context;
  const isUniform = qualifier.storage === Storage.Uniform || type.basic === Basic.Sampler;
  const memory = isUniform ? qualifier.memory & ~Memory.NonPrivate : qualifier.memory;
  if (memory !== Memory.None && qualifier.storage !== Storage.Buffer && !takesMemoryQualifiers(type)) {
    diagnostics.error(position, "bad-qualifier", "only images and buffers take memory qualifiers");
  }
  if (!context.scopes.isGlobal) return;
  const isPlainFloat = type.basic === Basic.Float && isNumeric(type);
  if (!isPlainFloat) checkRepresentable(context, position, type, qualifier.storage);
  if (qualifier.storage === Storage.Buffer) {
    diagnostics.error(position, "buffer-outside-block", "a 'buffer' variable must be a member of a block", {
      facts: [],
    });
  }
  // Any stage with inputs and outputs may have a vector of floats among them.
  const isUsual =
    isPlainFloat &&
    type.kind !== TypeKind.Matrix &&
    qualifier.flags === Flag.None &&
    context.dialect.stage !== Stage.Compute;
  if (isStageInterface(qualifier) && !isUsual) checkInterfaceType(context, position, type, qualifier);
}

function takesMemoryQualifiers(type: Type): boolean {
  const element = innermost(type);
  return element.kind === TypeKind.Sampler
    ? element.form === SamplerForm.Image
    : element.basic === Basic.Tensor || element.kind === TypeKind.Reference;
}

/** What a rasterizer cannot interpolate. */
function needsFlat(part: Type): boolean {
  return isIntegral(part.basic) || part.basic === Basic.Double;
}

export function requireFlat(
  { dialect, diagnostics }: Context,
  position: Position,
  type: Type,
  qualifier: Qualifier,
): void {
  const { stage, version } = dialect;
  const isRasterized =
    qualifier.storage === Storage.In ? stage === Stage.Fragment : stage === Stage.Vertex && version === 300;
  if (
    isRasterized &&
    !hasFlag(qualifier, Flag.Flat | Flag.ExplicitInterpolation | Flag.PerVertex) &&
    contains(type, needsFlat)
  ) {
    diagnostics.error(position, "bad-interface", `'${typeName(type)}' cannot be interpolated, so it must be 'flat'`);
  }
}

export function rejectUnpassable({ diagnostics }: Context, position: Position, type: Type): void {
  if (containsBasic(type, Basic.Reference))
    diagnostics.error(position, "bad-interface", "an input or output cannot be or hold a reference");
  if (containsBasic(type, Basic.Bool))
    diagnostics.error(position, "bad-interface", "an input or output cannot be or hold a 'bool'");
}

function checkInterfaceType(context: Context, position: Position, type: Type, qualifier: Qualifier): void {
  const { dialect, diagnostics } = context;
  const { stage } = dialect;
  const isInput = qualifier.storage === Storage.In;
  const role = `a ${stageNames[stage].prose} shader's ${isInput ? "input" : "output"}`;
  const refuse = (fault: string): void => diagnostics.error(position, "bad-interface", `${role} ${fault}`);

  if (stage === Stage.Compute) {
    refuse("cannot be declared");
    return;
  }
  if (hasFlag(qualifier, Flag.PerTask)) refuse("can be 'taskNV' only as a block");
  rejectUnpassable(context, position, type);
  if (needsFlat(type))
    dialect.require(position, features.integerInterface, `'${typeName(type)}' as an input or output`);
  requireFlat(context, position, type, qualifier);
  if (hasFlag(qualifier, Flag.Patch)) {
    if (hasFlag(qualifier, Flag.Interpolation)) refuse("cannot be both 'patch' and interpolated");
    if (stage === (isInput ? Stage.TessControl : Stage.TessEvaluation)) refuse("cannot be 'patch'");
  }

  const element = innermost(type);
  if (stage === (isInput ? Stage.Vertex : Stage.Fragment)) {
    if (element.kind === TypeKind.Struct) refuse("cannot be a struct");
    if (hasFlag(qualifier, Flag.Interpolation | Flag.Auxiliary)) refuse("is not interpolated");
    if (!isInput && (element.kind === TypeKind.Matrix || traits[type.basic].bits === 64)) {
      refuse(`cannot be '${typeName(element)}'`);
    }
    if (isInput && type.basic === Basic.Double)
      dialect.require(position, features.doubleAttributes, `a 'double' as ${role}`);
  } else if (element.kind === TypeKind.Struct) {
    const isBetweenEnds = stage !== Stage.Vertex && stage !== Stage.Fragment;
    if (!isBetweenEnds) dialect.require(position, features.structInterface, `a struct as ${role}`);
    const nests = element.members.some(({ type: { kind } }) => kind === TypeKind.Struct || kind === TypeKind.Array);
    if (nests && !isBetweenEnds)
      dialect.require(position, features.desktopOnly, `a struct that holds structs or arrays, as ${role},`);
  }
}
