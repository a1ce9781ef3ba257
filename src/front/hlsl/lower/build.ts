// Short ways to make the nodes that lowering needs. They check nothing.

import { intrinsicNamed } from "../../../core/intrinsics/index.ts";
import type { Position } from "../../../core/source/sources.ts";
import {
  assignNode,
  compoundNode,
  constantNode,
  indexNode,
  intrinsicNode,
  memberNode,
  variableNode,
} from "../../../core/tree/build.ts";
import { type ConstantNode, type Expression, NodeKind, type Statement } from "../../../core/tree/nodes.ts";
import { isStep, Operator } from "../../../core/tree/operators.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { Precision, TEMPORARY } from "../../../core/types/qualifier.ts";
import { elementType } from "../../../core/types/queries.ts";
import { FLOAT, INT, type Type, TypeKind, UINT, VOID } from "../../../core/types/type.ts";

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
  return Object.assign(memberNode(position, type, base, index), { qualifier, precision, isImplicit });
}

/** A member that the source reaches without a dot. */
export function implicitMember(position: Position, base: Expression, index: number): Expression {
  return field(position, base, index, true);
}

/** Folded, where it can be. */
export function callIntrinsic(position: Position, type: Type, name: string, args: Expression[]): Expression {
  const intrinsic = intrinsicNamed(name);
  const constants = args.filter((argument) => argument.kind === NodeKind.Constant);
  const value = args.length > 0 && constants.length === args.length ? intrinsic.fold?.(constants, type) : undefined;
  if (value !== undefined) return constantNode(position, type, value);
  const node = intrinsicNode(position, type, intrinsic, args);
  node.qualifier = TEMPORARY;
  return node;
}

function hasEffects(root: Expression): boolean {
  let isFound = false;
  walk(root, (node) => {
    isFound ||=
      node.kind === NodeKind.Assign ||
      node.kind === NodeKind.Call ||
      (node.kind === NodeKind.Unary && isStep(node.operator));
    isFound ||= node.kind === NodeKind.Intrinsic && node.intrinsic.lowering.form === "atomic";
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
    if (place.kind === NodeKind.Index)
      return { ...place, base: this.stablePlace(place.base), index: this.stable(place.index) };
    if (place.kind === NodeKind.Member || place.kind === NodeKind.Swizzle)
      return { ...place, base: this.stablePlace(place.base) };
    return place.kind === NodeKind.Intrinsic ? { ...place, args: place.args.map((each) => this.stable(each)) } : place;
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

/** Between scalars and vectors of as many bits. */
export function bitCast(position: Position, value: Expression, type: Type): Expression {
  return value.type === type ? value : callIntrinsic(position, type, "bitCast", [value]);
}
