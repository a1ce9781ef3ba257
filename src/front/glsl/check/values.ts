// What an expression must be to stand somewhere: a bool, an integer, readable or assignable.

import { accessRoot } from "../../../core/semantics/access.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { constantNode } from "../../../core/tree/build.ts";
import { type Expression, type IndexNode, NodeKind } from "../../../core/tree/nodes.ts";
import { isAnonymous } from "../../../core/tree/symbols.ts";
import { Basic, isIntegral, traits } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { Flag, hasFlag, Memory, Storage, TEMPORARY } from "../../../core/types/qualifier.ts";
import { contains, containsOpaque, isNumeric, isOpaque, isRayState, typeName } from "../../../core/types/queries.ts";
import { BOOL, FLOAT, type Type, TypeKind, VOID } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";

/** Stands in for an expression that had an error. */
export function errorValue(position: Position): Expression {
  return constantNode(position, FLOAT, [0]);
}

/** The node's type, for a message. */
export function quotedType({ type }: Pick<Expression, "type">): string {
  return `'${typeName(type)}'`;
}

export function requireBool(context: Context, position: Position, node: Expression): void {
  if (node.type !== BOOL) {
    context.diagnostics.error(position, "type-mismatch", `a condition must be a 'bool', not ${quotedType(node)}`);
  }
}

/** `role` names the expression in the message. */
export function requireInteger(context: Context, node: Expression, role: string): boolean {
  const { kind, basic } = node.type;
  if (kind === TypeKind.Scalar && isIntegral(basic) && traits[basic].bits <= 32) return true;
  context.diagnostics.error(node.position, "type-mismatch", `${role} must be an integer, not ${quotedType(node)}`);
  return false;
}

export function requireReadable(context: Context, position: Position, node: Expression): void {
  const { qualifier } = node;
  const isPart = node.kind === NodeKind.Swizzle || node.kind === NodeKind.Index;
  const isSuspect =
    isPart ||
    (qualifier !== TEMPORARY && ((qualifier.memory | qualifier.flags) !== 0 || qualifier.builtIn !== undefined));
  if (isSuspect) checkReading(context, position, node);
}

function checkReading(context: Context, position: Position, node: Expression): void {
  const { builtIn, flags } = node.qualifier;
  if (flags & Flag.ExplicitInterpolation) {
    context.diagnostics.error(
      position,
      "not-readable",
      `${describe(node)} can only be read by 'interpolateAtVertexAMD'`,
    );
  }
  if (isWriteOnly(node)) {
    context.diagnostics.error(position, "not-readable", `${describe(node)} is 'writeonly' and cannot be read`);
  }
  if (builtIn === "WorkGroupSize") requireWorkgroupSize(context, position);
}

/** A swizzle has a qualifier of its own, so it is the vector that must be asked. */
function isWriteOnly(node: Expression): boolean {
  if (node.qualifier.memory & Memory.WriteOnly) return true;
  return (node.kind === NodeKind.Swizzle || node.kind === NodeKind.Index) && isWriteOnly(node.base);
}

function requireWorkgroupSize({ module, diagnostics }: Context, position: Position): void {
  const { localSize, localSizeIds } = module.modes;
  if ([...localSize, ...localSizeIds].every((value) => value === UNSET)) {
    diagnostics.error(position, "not-readable", "'gl_WorkGroupSize' is read before the workgroup's size is declared");
  }
}

export function requireAssignable(context: Context, position: Position, target: Expression): boolean {
  for (let node = target; ; node = node.base) {
    if (node.kind === NodeKind.Variable && node.qualifier === TEMPORARY && isNumeric(node.type)) return true;
    if (node.kind === NodeKind.Variable) node.variable.isUnassigned = false;
    const objection = objectionToWriting(context, node);
    if (objection !== undefined) {
      context.diagnostics.error(position, "not-assignable", `${describe(node)} cannot be assigned to: ${objection}`);
      return false;
    }
    if (node.kind !== NodeKind.Index && node.kind !== NodeKind.Member && node.kind !== NodeKind.Swizzle) return true;
    // What a reference refers to can be written wherever the reference itself is.
    if (node.base.type.kind === TypeKind.Reference) return true;
  }
}

const READ_ONLY_STORAGE: Partial<Record<Storage, string>> = {
  [Storage.Const]: "it is constant",
  [Storage.ReadOnly]: "it is constant",
  [Storage.Uniform]: "it is a uniform",
  [Storage.In]: "it is an input",
};

/** Looks at one link of a chain of accesses. */
function objectionToWriting(context: Context, node: Expression): string | undefined {
  const { storage, memory, builtIn } = node.qualifier;
  const { stage } = context.dialect;
  const objection = READ_ONLY_STORAGE[storage];
  if (objection !== undefined) return objection;
  if (storage === Storage.Buffer && (memory & Memory.ReadOnly) !== 0) return "it is 'readonly'";
  if (node.qualifier.layout.isShaderRecord) return "it is in a shader record";
  if (storage === Storage.HitAttribute && stage !== Stage.Intersection) return "only an intersection shader sets it";
  if (storage === Storage.TaskPayload && stage !== Stage.Task) return "only a task shader sets it";
  if ((isOpaque(node.type) && holdsHandle(context, node.type) && !isRayState(node.type)) || node.type === VOID)
    return `its type is ${quotedType(node)}`;
  switch (node.kind) {
    case NodeKind.Variable:
      if (builtIn === "FragStencilRef") context.module.modes.switches.add("stencil_replacing");
      return builtIn === "FragDepth" ? writeDepth(context) : undefined;
    case NodeKind.Member:
      return undefined;
    case NodeKind.Index:
      return writesOtherVertex(context, node) ? "its index must be 'gl_InvocationID'" : undefined;
    case NodeKind.Swizzle:
      return node.components.some(isRepeat) ? "the swizzle repeats a component" : undefined;
    default:
      return "it is not a variable";
  }
}

function isRepeat(component: number, index: number, all: readonly number[]): boolean {
  return all.indexOf(component) < index;
}

function writeDepth({ module, dialect }: Context): string | undefined {
  const { switches } = module.modes;
  switches.add("depth_replacing");
  return dialect.isEs && switches.has("early_fragment_tests") ? "the shader has 'early_fragment_tests'" : undefined;
}

/** A tessellation control shader may write only its own vertex. */
function writesOtherVertex({ dialect }: Context, { base, index }: IndexNode): boolean {
  if (dialect.stage !== Stage.TessControl || base.kind !== NodeKind.Variable) return false;
  const isPerVertex = base.qualifier.storage === Storage.Out && !hasFlag(base.qualifier, Flag.Patch);
  return isPerVertex && index.qualifier.builtIn !== "InvocationID";
}

/** The variable that an expression is part of, for a message. */
export function describe(node: Expression): string {
  const root = accessRoot(node);
  if (root.kind !== NodeKind.Variable) return "this expression";
  if (!isAnonymous(root.variable)) return `'${root.variable.name}'`;
  let part = node;
  while ("base" in part && part.base !== root) part = part.base;
  if (part.kind !== NodeKind.Member || root.type.kind !== TypeKind.Struct) return "this block";
  return `'${root.type.members[part.index].name}'`;
}

/** Whether it is or holds something opaque that cannot be treated as a value. */
export function holdsHandle({ dialect }: Context, type: Type): boolean {
  if (!containsOpaque(type)) return false;
  return !dialect.has(features.bindless) || contains(type, (part) => isOpaque(part) && part.basic !== Basic.Sampler);
}
