// From the syntax of an expression to its typed tree.

import type { Position } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { isStep, Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isSigned, traits } from "../../../core/types/basic.ts";
import { stringConstant, wrapInteger } from "../../../core/types/constant.ts";
import { STRING, scalarType, TypeKind, VOID } from "../../../core/types/type.ts";
import { indexTexture } from "../intrinsics/texel-loads.ts";
import { int, uint } from "../lower/build.ts";
import type { BinarySyntax, ExpressionSyntax, IndexSyntax, TemplateArgumentSyntax } from "../syntax.ts";
import { numericTypeNamed } from "../type-names.ts";
import { checkField, checkIndex } from "./access.ts";
import { checkAssignment, checkStep } from "./assignments.ts";
import { holdsResource } from "./buffers.ts";
import { checkCall, checkMethod } from "./calls.ts";
import { checkConstructor } from "./constructors.ts";
import type { Context } from "./context.ts";
import { errorValue, quotedType } from "./conversions.ts";
import { isHeapName, useHeap } from "./heaps.ts";
import { checkInitializer } from "./initializers.ts";
import { checkName } from "./names.ts";
import { checkBinary, checkConditional, checkUnary } from "./operators.ts";
import { naturalExtent } from "./pointers.ts";
import type { Scope } from "./scope.ts";
import { asValueSyntax } from "./templates.ts";
import { namesType, resolveType, scopeOfOwner, withDimensions } from "./types.ts";

export function checkExpression(context: Context, syntax: ExpressionSyntax): Expression {
  const { position } = syntax;
  switch (syntax.kind) {
    case "literal":
      return checkLiteral(context, syntax);
    case "string":
      return constantNode(position, STRING, stringConstant(syntax.text));
    case "name":
      return checkName(context, syntax);
    case "scoped": {
      const scope = scopeOfOwner(context, syntax.owner);
      return syntax.member.kind === "name"
        ? checkName(context, syntax.member, scope)
        : checkCall(context, syntax.member, scope);
    }
    case "sizeof":
      return checkSizeOf(context, position, syntax.operand);
    case "field": {
      const limit = context.options.isSlang ? numericLimit(syntax) : undefined;
      if (limit !== undefined) return limit;
      const scope = scopeNamedBy(context, syntax.base);
      return scope
        ? checkName(context, syntax, scope)
        : checkField(context, position, checkExpression(context, syntax.base), syntax.name);
    }
    case "index":
      return checkSubscript(context, syntax);
    case "unary":
      if (
        syntax.operator === Operator.Negate &&
        syntax.operand.kind === "literal" &&
        syntax.operand.basic === Basic.Int
      ) {
        return checkUnary(context, position, syntax.operator, int(position, Number(syntax.operand.value)));
      }
      return (isStep(syntax.operator) ? checkStep : checkUnary)(
        context,
        position,
        syntax.operator,
        checkExpression(context, syntax.operand),
      );
    case "binary":
      return checkChain(context, syntax);
    case "assign": {
      const left = checkExpression(context, syntax.left);
      const right = checkInitializer(context, position, left.type, syntax.right);
      return right === undefined ? left : checkAssignment(context, position, syntax.operator, left, right);
    }
    case "conditional": {
      const [condition, whenTrue, whenFalse] = checkAll(context, [syntax.condition, syntax.whenTrue, syntax.whenFalse]);
      return checkConditional(context, position, condition, whenTrue, whenFalse);
    }
    case "construct": {
      const declared = resolveType(context, syntax.type);
      const type = withDimensions(context, declared.type, syntax.dimensions);
      return checkConstructor(context, position, { ...declared, type }, checkAll(context, syntax.args), true);
    }
    case "call":
      return checkCall(context, syntax);
    case "method":
      return checkMethod(context, syntax);
    case "list":
      context.diagnostics.error(position, "bad-initializer", "a list in braces can only initialize or be assigned");
      return errorValue(position);
  }
}

function checkLiteral(
  { options, module }: Context,
  { position, basic, value }: ExpressionSyntax & { kind: "literal" },
): Expression {
  // `0xffffffff` is too large for an `int`. glslang lets it wrap to -1.
  if (basic === Basic.Int && value < 0 && !module.quirks.keepsIllegalForms) return uint(position, Number(value) >>> 0);
  const isWidened = basic === Basic.Float16 && !options.has16BitTypes && !options.isSlang;
  return constantNode(position, scalarType(isWidened ? Basic.Float : basic), [value]);
}

export function checkAll(context: Context, list: readonly ExpressionSyntax[]): Expression[] {
  return list.map((syntax) => checkExpression(context, syntax));
}

/** Slang reaches into a namespace or a type with a dot. */
export function scopeNamedBy(context: Context, syntax: ExpressionSyntax): Scope | undefined {
  if (context.units.size === 1 && !context.options.isSlang) return undefined;
  const symbol =
    syntax.kind === "name"
      ? context.scope.find(syntax.name)
      : syntax.kind === "field"
        ? scopeNamedBy(context, syntax.base)?.findWithin(syntax.name)
        : undefined;
  return symbol !== undefined && "scope" in symbol ? symbol.scope : undefined;
}

const LARGEST_FLOATS: Readonly<Record<number, number>> = { 16: 65504, 32: 2 ** 128 - 2 ** 104, 64: Number.MAX_VALUE };

/** Slang's `float.maxValue` and its kin. */
function numericLimit({ position, base, name }: ExpressionSyntax & { kind: "field" }): Expression | undefined {
  const isLimit = base.kind === "name" && (name === "maxValue" || name === "minValue");
  const type = isLimit ? numericTypeNamed(base.name, false, true)?.type : undefined;
  if (type?.kind !== TypeKind.Scalar || type.basic === Basic.Bool) return undefined;
  const { basic } = type;
  const { bits } = traits[basic];
  if (isFloating(basic)) return constantNode(position, type, [LARGEST_FLOATS[bits] * (name === "maxValue" ? 1 : -1)]);
  const least = isSigned(basic) ? -(1n << BigInt(bits - 1)) : 0n;
  return constantNode(position, type, [wrapInteger(name === "maxValue" ? least - 1n : least, basic)]);
}

/** The bytes that it takes in a byte address buffer. */
function checkSizeOf(context: Context, position: Position, operand: TemplateArgumentSyntax): Expression {
  const isType =
    operand.kind === "type" &&
    (operand.args !== undefined || operand.modifiers.length > 0 || namesType(context, operand.name));
  const { type } = isType ? resolveType(context, operand) : checkExpression(context, asValueSyntax(operand));
  if (type === VOID || holdsResource(context, type))
    context.diagnostics.error(position, "bad-type", `${quotedType({ type })} has no size`);
  return uint(position, naturalExtent(type).size);
}

/** Goes down the left of `a + b + c + ...` with a loop, since such a chain may have any length. */
function checkChain(context: Context, last: BinarySyntax): Expression {
  const chain: BinarySyntax[] = [];
  let first: ExpressionSyntax = last;
  for (; first.kind === "binary"; first = first.left) chain.push(first);
  return chain.reduceRight(
    (left, { position, operator, right }) =>
      checkBinary(context, position, operator, left, checkExpression(context, right)),
    checkExpression(context, first),
  );
}

/** `texture.mips[level][coordinates]` and `texture.sample[number][coordinates]` are one operation each. */
function checkSubscript(context: Context, { position, base, index }: IndexSyntax): Expression {
  if (base.kind === "name" && isHeapName(base.name) && context.scope.find(base.name) === undefined) {
    return useHeap(context, position, base.name, checkExpression(context, index));
  }
  const selector = base.kind === "index" && base.base.kind === "field" ? base.base : undefined;
  if (base.kind !== "index" || selector === undefined || (selector.name !== "mips" && selector.name !== "sample")) {
    return checkIndex(context, position, checkExpression(context, base), checkExpression(context, index));
  }
  const [object, first, second] = checkAll(context, [selector.base, base.index, index]);
  if (object.type.kind === TypeKind.Sampler) return indexTexture(context, position, object, object.type, second, first);
  const member = checkField(context, selector.position, object, selector.name);
  return checkIndex(context, position, checkIndex(context, base.position, member, first), second);
}
