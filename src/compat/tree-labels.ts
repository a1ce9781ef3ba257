// What glslang's tree calls each operation.

import { NOWHERE } from "../core/source/sources.ts";
import {
  type BranchHint,
  type CompoundNode,
  type ConditionalNode,
  type ConstantNode,
  type ConstructNode,
  type Expression,
  Jump,
  type JumpNode,
  type LoopNode,
  NodeKind,
  type VariableNode,
} from "../core/tree/nodes.ts";
import { Operator } from "../core/tree/operators.ts";
import { Basic, traits } from "../core/types/basic.ts";
import { innermost, selectableMembers, typeName } from "../core/types/queries.ts";
import type { Type } from "../core/types/type.ts";
import { TypeKind } from "../core/types/type.ts";
import { assignmentLabel, intrinsicLabel, NO_UNARY_LABEL, operatorLabel } from "./vocabulary.ts";

export type Operation = Exclude<Expression, ConstantNode | VariableNode | CompoundNode | ConditionalNode>;

export const SELECTION_LABEL = "Test condition and select";

export function operationLabel(node: Operation): string {
  switch (node.kind) {
    case NodeKind.Index:
      return node.index.kind === NodeKind.Constant ? "direct index" : "indirect index";
    case NodeKind.Member:
      return `${selectableMembers(innermost(node.base.type))[node.index]?.name ?? ""}: direct index for structure`;
    case NodeKind.Swizzle:
      return "vector swizzle";
    case NodeKind.Unary:
      return node.operator === Operator.Convert
        ? conversionLabel(node.operand.type, node.type)
        : operatorLabel(node.operator);
    case NodeKind.Binary:
      return operatorLabel(node.operator);
    case NodeKind.Assign:
      return assignmentLabel(node.operator);

    case NodeKind.Construct:
      return `Construct ${constructedName(node)}`;
    case NodeKind.Call:
      return `Function Call: ${node.callee.mangledName}`;
    case NodeKind.Intrinsic:
      return intrinsicLabel(node.intrinsic);
  }
}

function conversionLabel(from: Type, to: Type): string {
  const isPair = from.size === 2 || to.size === 2;
  // The misspelling is glslang's.
  if (to.basic === Basic.AccelerationStructure)
    return `Convert ${isPair ? "uvec2" : "uint64_t"} to acceleration strucuture `;
  if (isPair && (from.basic === Basic.Reference || to.basic === Basic.Reference)) return NO_UNARY_LABEL;
  const word = ({ basic }: Type): string => (basic === Basic.Reference ? "pointer" : traits[basic].name);
  return `Convert ${word(from)} to ${word(to)}`;
}

/** An array goes by the name of its elements, except that glslang calls an array of one a structure. */
function constructedName({ type, args, position, isCast }: ConstructNode): string {
  // The vector that a load from a byte address buffer makes up is labelled as one of floats.
  if (position === NOWHERE && type.kind === TypeKind.Vector && args.length > 1) return `vec${type.size}`;
  const inner = innermost(type);
  if (inner.kind === TypeKind.Struct || (inner !== type && (args.length === 1 || isCast))) return "structure";
  if (inner.kind === TypeKind.Reference) return "reference type";
  if (inner.kind === TypeKind.Sampler) return "combined texture-sampler";
  if (inner.kind === TypeKind.Scalar && inner.basic === Basic.Int64) return "int64";
  if (inner.kind === TypeKind.Scalar && inner.basic === Basic.Uint64) return "uint64";
  return inner.kind === TypeKind.Vector && inner.size === 1 ? traits[inner.basic].name : typeName(inner);
}

const JUMP_LABELS: Readonly<Record<Jump, string>> = {
  [Jump.Break]: "Break",
  [Jump.Continue]: "Continue",
  [Jump.Return]: "Return",
  [Jump.Discard]: "Kill",
  [Jump.Demote]: "Demote",
  [Jump.TerminateInvocation]: "TerminateInvocation",
  [Jump.TerminateRay]: "TerminateRayKHR",
  [Jump.IgnoreIntersection]: "IgnoreIntersectionKHR",
};

export function jumpLabel({ jump, value }: JumpNode): string {
  if (jump === Jump.Demote) return JUMP_LABELS[jump];
  return `Branch: ${JUMP_LABELS[jump]}${value === undefined ? "" : " with expression"}`;
}

export function branchHintText(hint: BranchHint | undefined): string {
  if (hint === undefined) return "";
  return hint === "flatten" ? ": Flatten" : ": DontFlatten";
}

export function loopLabel({ testsFirst, hints = {} }: LoopNode): string {
  const { unroll, dependencyLength } = hints;
  let label = `Loop with condition ${testsFirst ? "" : "not "}tested first`;
  if (unroll !== undefined) label += unroll ? ": Unroll" : ": DontUnroll";
  if (dependencyLength) label += `: Dependency ${Number.isFinite(dependencyLength) ? dependencyLength : -1}`;
  return label;
}
