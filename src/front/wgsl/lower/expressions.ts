// Lowers expressions: to values, or for references and pointers to views.

import { constructNode, unaryNode, variableNode } from "../../../core/tree/build.ts";
import { NodeKind, type Expression as TreeExpression } from "../../../core/tree/nodes.ts";
import { Operator as TreeOperator } from "../../../core/tree/operators.ts";
import { calleeOf, isReference } from "../model/memory.ts";
import {
  type Binary,
  type Call,
  type Expression,
  ExpressionKind,
  type Identifier,
  type Index,
  type MemberAccess,
  Operator,
  type ValueDeclaration,
} from "../model/syntax.ts";
import { has, Kind, Trait } from "../model/types.ts";
import { element, member, numbersOf, swizzle, uint } from "./build.ts";
import { lowerBuiltInCall } from "./builtins.ts";
import { lowerFunctionCall } from "./functions.ts";
import { globalView } from "./globals.ts";
import type { Lowering, View } from "./lowering.ts";
import { lowerConversion, lowerOperation } from "./operators.ts";
import { lowerConstant, lowerType } from "./types.ts";
import { boundedIndex, countOf, elementView, guardOf, load, partView, reinterpret, swizzleView } from "./views.ts";

export function lowerValue(l: Lowering, node: Expression): TreeExpression {
  if (node.value !== undefined) return lowerConstant(l, node.position, node.type, node.value);
  const outer = l.enter();
  const value = isReference(node) ? load(l, lowerView(l, node, false)) : lowerComputation(l, node);
  return l.leave(outer, value);
}

const UNARY_OPERATORS: Readonly<Partial<Record<Operator, TreeOperator>>> = {
  [Operator.Negate]: TreeOperator.Negate,
  [Operator.Not]: TreeOperator.LogicalNot,
  [Operator.Complement]: TreeOperator.Complement,
};

function lowerComputation(l: Lowering, node: Expression): TreeExpression {
  switch (node.kind) {
    case ExpressionKind.Unary: {
      const operand = lowerValue(l, node.left);
      return unaryNode(node.position, operand.type, UNARY_OPERATORS[node.operator] as TreeOperator, operand);
    }
    case ExpressionKind.Binary:
      return lowerChain(l, node);
    case ExpressionKind.Member: {
      const base = lowerValue(l, node.left);
      return node.left.type.kind === Kind.Struct ? member(base, node.parts[0]) : swizzle(base, node.parts);
    }
    case ExpressionKind.Index:
      return element(lowerValue(l, node.left), boundedIndex(lowerValue(l, node.right), uint(node.left.type.count)));
    case ExpressionKind.Call:
      return lowerCall(l, node);
    default:
      return namedView(l, node as Identifier).place;
  }
}

function namedView(l: Lowering, { declaration, position }: Identifier): View {
  const named = declaration as ValueDeclaration;
  if (named.isGlobal) return globalView(l, named, position);
  const view = l.locals[named.slot];
  const { type, place, bytes } = view;
  return place.kind === NodeKind.Variable ? { type, place: variableNode(position, place.variable), bytes } : view;
}

function lowerChain(l: Lowering, last: Binary): TreeExpression {
  const chain: Binary[] = [];
  let first: Expression = last;
  for (; first.kind === ExpressionKind.Binary && first.value === undefined; first = first.left) chain.push(first);
  let value = lowerValue(l, first);
  for (let i = chain.length - 1; i >= 0; i--) {
    const { operator, position, right, type } = chain[i];
    // The right side of `false && ...` may not even have a value.
    if (operator >= Operator.LogicalAnd && numbersOf(value)?.[0] === Number(operator === Operator.LogicalOr)) continue;
    value = lowerOperation(l, position, operator, value, lowerValue(l, right), lowerType(l, type));
  }
  return value;
}

function lowerCall(l: Lowering, node: Call): TreeExpression {
  const callee = calleeOf(node);
  if (callee !== undefined) return lowerFunctionCall(l, node, callee);
  if (node.overload !== undefined) return lowerBuiltInCall(l, node, node.overload);
  const type = lowerType(l, node.type);
  const args = node.args.map((arg) => lowerValue(l, arg));
  const converts = args.length === 1 && node.type.kind <= Kind.Matrix && node.args[0].type.kind === node.type.kind;
  return converts ? lowerConversion(args[0], type.basic) : constructNode(node.position, type, args);
}

/**
 * For a reference, a pointer, a texture or a sampler. If the view `isKept`, its indices are evaluated now, so that it
 * may be used later or more than once.
 */
export function lowerView(l: Lowering, node: Expression, isKept: boolean): View {
  switch (node.kind) {
    case ExpressionKind.Unary:
      return lowerView(l, node.left, isKept);
    case ExpressionKind.Member:
      return memberView(l, node, isKept);
    case ExpressionKind.Index:
      return indexedView(l, node, isKept);
    case ExpressionKind.Call: {
      const buffer = lowerView(l, node.args[0], true);
      const [offset, size] = l.holdAll(node.args.slice(1).map((arg) => lowerValue(l, arg)));
      return reinterpret(l, buffer, node.type.element, offset, size);
    }
    default:
      return namedView(l, node as Identifier);
  }
}

function memberView(l: Lowering, { left, parts, type }: MemberAccess, isKept: boolean): View {
  const base = lowerView(l, left, isKept);
  return parts.length === 1 ? partView(base, parts[0]) : swizzleView(base, type, parts);
}

function indexedView(l: Lowering, { left, right }: Index, isKept: boolean): View {
  const base = lowerView(l, left, isKept);
  const given = lowerValue(l, right);
  const isRuntimeSized = has(base.type, Trait.RuntimeSized) && base.bytes === undefined;
  const index = isRuntimeSized ? given : boundedIndex(given, countOf(base));
  const isReadAgain = isKept || isRuntimeSized || base.bytes !== undefined || guardOf(base.place) !== undefined;
  return elementView(base, isReadAgain ? l.hold(index, "index") : index);
}
