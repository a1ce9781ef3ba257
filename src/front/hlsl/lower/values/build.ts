// Short ways to make the nodes that lowering needs. They check nothing.

import { intrinsicNamed } from "../../../../core/intrinsics/index.ts";
import type { Position } from "../../../../core/source/sources.ts";
import {
  assignNode,
  compoundNode,
  constantNode,
  indexNode,
  intrinsicNode,
  memberNode,
  swizzleNode,
  variableNode,
} from "../../../../core/tree/build.ts";
import {
  type ConstantNode,
  type Expression,
  type IndexNode,
  type MemberNode,
  NodeKind,
  type Statement,
  type SwizzleNode,
} from "../../../../core/tree/nodes.ts";
import { isStep, Operator } from "../../../../core/tree/operators.ts";
import { variable } from "../../../../core/tree/symbols.ts";
import { walk } from "../../../../core/tree/walk.ts";
import { Flag, isSpecConstant, Precision, Storage, TEMPORARY, withFlags } from "../../../../core/types/qualifier.ts";
import { elementType } from "../../../../core/types/queries.ts";
import { FLOAT, INT, type Type, TypeKind, UINT, VOID } from "../../../../core/types/type.ts";
import type { Lowered } from "./state.ts";

export function int(position: Position, value: number): ConstantNode {
  return constantNode(position, INT, [value]);
}

export function uint(position: Position, value: number): ConstantNode {
  return constantNode(position, UINT, [value]);
}

export function float(position: Position, value: number): ConstantNode {
  return constantNode(position, FLOAT, [value]);
}

export function store(position: Position, left: Expression, right: Expression): Expression {
  return assignNode(position, left.type, Operator.Assign, left, right);
}

/** Not folded, and with all the qualifiers of the whole. */
export function element(position: Position, base: Expression, index: Expression | number): Expression {
  const node = indexNode(
    position,
    elementType(base.type),
    base,
    typeof index === "number" ? int(position, index) : index,
  );
  node.qualifier = base.qualifier;
  node.precision = base.precision;
  return node;
}

/** The same, with no qualifiers. */
export function component(position: Position, base: Expression, index: number): Expression {
  return Object.assign(element(position, base, index), { qualifier: TEMPORARY });
}

export function field(position: Position, base: Expression, index: number, isImplicit = false): Expression {
  if (base.type.kind !== TypeKind.Struct) return base;
  const { type, qualifier, precision } = base.type.members[index];
  const node = memberNode(position, type, base, index);
  node.qualifier = qualifier;
  node.precision = precision;
  node.isImplicit = isImplicit;
  return node;
}

/** A member that the source reaches without a dot. */
export function implicitMember(position: Position, base: Expression, index: number): Expression {
  return field(position, base, index, true);
}

/** Folded, where it can be. */
export function callIntrinsic(position: Position, type: Type, name: string, args: Expression[]): Expression {
  const intrinsic = intrinsicNamed(name);
  const value =
    args.length > 0 && args.every((each) => each.kind === NodeKind.Constant) ? intrinsic.fold?.(args, type) : undefined;
  if (value !== undefined) return constantNode(position, type, value);
  const node = intrinsicNode(position, type, intrinsic, args);
  node.qualifier = TEMPORARY;
  return node;
}

export function hasEffects(root: Expression): boolean {
  if (root.kind <= NodeKind.Variable) return false;
  let isFound = false;
  walk(root, (node) => {
    isFound ||=
      node.kind === NodeKind.Assign ||
      node.kind === NodeKind.Call ||
      (node.kind === NodeKind.Unary && isStep(node.operator));
    isFound ||= node.kind === NodeKind.Intrinsic && ["atomic", "assembly"].includes(node.intrinsic.lowering.form);
    return !isFound;
  });
  return isFound;
}

/** The statements that must run before a lowered expression has its value. */
export class Steps {
  private readonly list: Statement[] = [];

  constructor(private readonly position: Position) {}

  add(step: Statement): void {
    this.list.push(step);
  }

  temporary(name: string, type: Type): Expression {
    return variableNode(this.position, variable(name, type, TEMPORARY, Precision.None, this.position));
  }

  /** A new variable that holds the value. */
  save(name: string, value: Expression): Expression {
    const copy = this.temporary(name, value.type);
    this.add(store(this.position, copy, value));
    return copy;
  }

  /** The same, unless the value is a variable or a constant already. */
  named(name: string, value: Expression): Expression {
    return value.kind <= NodeKind.Variable ? value : this.save(name, value);
  }

  /** An expression for the value that may be evaluated any number of times. */
  stable(value: Expression): Expression {
    return hasEffects(value) ? this.save("@once", value) : value;
  }

  /** The same for what is to be written: only its indices are saved. */
  stablePlace(place: Expression): Expression {
    if (isAccess(place))
      return withBase(
        place,
        this.stablePlace(place.base),
        place.kind === NodeKind.Index ? this.stable(place.index) : undefined,
      );
    if (place.kind !== NodeKind.Intrinsic || place.intrinsic.name !== "imageLoad") return this.stable(place);
    return { ...place, args: place.args.map((each) => this.stable(each)) };
  }

  /** All the steps as one expression, which has the value of the last if it has a type. */
  finish(type: Type = VOID, position = this.position): Expression {
    return compoundNode(position, type, this.list);
  }

  /** The steps, if there are any, and then the result. */
  yielding(result: Expression, position = this.position): Expression {
    if (this.list.length === 0) return result;
    this.add(result);
    return this.finish(result.type, position);
  }

  /** Like `yielding`, in the form that glslang's tree has for some lowerings. */
  joinedByCommas(result: Expression): Expression {
    this.add(result);
    return this.list.length === 1 ? result : this.asCommas(result.type);
  }

  asCommas(type: Type): Expression {
    return Object.assign(compoundNode(this.position, type, this.list), { isComma: true });
  }
}

/** An index that may differ between the threads of a wave. */
export function nonUniform(position: Position, index: Expression): Expression {
  return index.kind === NodeKind.Constant
    ? index
    : Object.assign(callIntrinsic(position, index.type, "nonuniform", [index]), {
        qualifier: withFlags(TEMPORARY, Flag.NonUniform),
      });
}

/** Between scalars and vectors of as many bits. */
export function bitCast(position: Position, value: Expression, type: Type): Expression {
  return value.type === type ? value : callIntrinsic(position, type, "bitCast", [value]);
}

export function isAccess(node: Expression): node is IndexNode | MemberNode | SwizzleNode {
  return node.kind === NodeKind.Index || node.kind === NodeKind.Member || node.kind === NodeKind.Swizzle;
}

/** The same part of another value, or at another index. */
export function withBase(
  node: IndexNode | MemberNode | SwizzleNode,
  base: Expression,
  index?: Expression,
  position = node.position,
): Expression {
  const { type } = node;
  let copy: Expression;
  if (node.kind === NodeKind.Member)
    copy = Object.assign(memberNode(position, type, base, node.index), { isImplicit: node.isImplicit });
  else
    copy =
      node.kind === NodeKind.Index
        ? indexNode(position, type, base, index ?? node.index)
        : swizzleNode(position, type, base, node.components);
  copy.qualifier = node.qualifier;
  copy.precision = node.precision;
  return copy;
}

/** A use of what a variable of the source has become. A constant is its value. */
export function loweredValue(position: Position, lowered: Lowered): Expression {
  if ("kind" in lowered) {
    if (isAccess(lowered)) return withBase(lowered, loweredValue(position, lowered.base), undefined, position);
    return lowered.kind === NodeKind.Variable ? variableNode(position, lowered.variable) : lowered;
  }
  const { type, qualifier, value } = lowered;
  if (value === undefined || qualifier.storage !== Storage.Const || isSpecConstant(qualifier))
    return variableNode(position, lowered);
  const constant = constantNode(position, type, value);
  constant.precision = lowered.precision;
  return constant;
}
