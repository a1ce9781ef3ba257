// Overrides become specialization constants, and the sizes that depend on them expressions of those.
//
// One whose default needs others is computed from them: when specializing for a size, and otherwise as a private variable.

import { variableNode } from "../../../core/tree/build.ts";
import { NodeKind, type Expression as TreeExpression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Precision, SPEC_CONST, withLayout } from "../../../core/types/qualifier.ts";
import { type ArrayLength, arrayLength } from "../../../core/types/type.ts";
import { evaluate } from "../evaluate/expressions.ts";
import { EvaluationFault } from "../evaluate/numbers.ts";
import { DeclarationKind, type Expression, ExpressionKind, type ValueDeclaration } from "../model/syntax.ts";
import { isInteger, type OverrideCount } from "../model/types.ts";
import type { Value } from "../model/values.ts";
import { apply, convert } from "./build.ts";
import { lowerValue } from "./expressions.ts";
import type { Lowering } from "./lowering.ts";
import { lowerType } from "./types.ts";

/** Whether its initializer needs other overrides. A specialization constant's default can only be a plain number. */
export function isDerived({ initializer }: ValueDeclaration): boolean {
  return initializer !== undefined && initializer.value === undefined;
}

/** Those without `@id` take the lowest free ids, in the order of the source. */
function overrideIds(l: Lowering): Map<ValueDeclaration, number> {
  const overrides = l.program.unit.declarations.filter(
    (each): each is ValueDeclaration => each.kind === DeclarationKind.Override,
  );
  const taken = new Set(overrides.map(({ id }) => id));
  let next = 0;
  const free = (): number => {
    while (taken.has(next)) next++;
    return next++;
  };
  return new Map(overrides.filter((each) => !isDerived(each)).map((each) => [each, each.id ?? free()]));
}

export function lowerOverride(l: Lowering, declaration: ValueDeclaration): Variable {
  const { name, position, initializer, id } = declaration;
  l.overrideIds ??= overrideIds(l);
  const constantId = l.overrideIds.get(declaration);
  const qualifier = constantId === undefined ? SPEC_CONST : withLayout(SPEC_CONST, { constantId });
  const lowered = variable(name.text, lowerType(l, declaration.type), qualifier, Precision.None, position);
  if (constantId === undefined && id !== undefined && l.makesCode) {
    const message = `'${name.text}' has an id and a default that depends on other overrides, which SPIR-V cannot express`;
    l.diagnostics.error(position, "unsupported", message, { hint: "give it a constant default, or no '@id'" });
  }
  if (initializer !== undefined && constantId === undefined) lowered.specialization = specialized(l, initializer);
  // The pipeline must set one that has no default. An integer may be a size, and the module has to be valid as it is.
  lowered.value = [Number(initializer ? (defaultValue(l, initializer) ?? 0) : isInteger(declaration.type.scalar))];
  return lowered;
}

/** An override-expression as SPIR-V is to compute it when it specializes the shader. */
function specialized(l: Lowering, node: Expression): TreeExpression {
  const { isSpecializing } = l;
  l.isSpecializing = true;
  const value = lowerValue(l, node);
  l.isSpecializing = isSpecializing;
  return value;
}

/** What an override-expression comes to when nothing is overridden. Undefined if that would be an error. */
function defaultValue(l: Lowering, root: Expression): Value | undefined {
  const valueOfOperand = (node: Expression): Value => {
    if (node.value !== undefined) return node.value;
    if (node.kind !== ExpressionKind.Identifier) return evaluate(node, valueOfOperand);
    return l.globals.get(node.declaration as ValueDeclaration)?.global?.value?.[0] ?? 0;
  };
  try {
    return valueOfOperand(root);
  } catch (thrown) {
    if (thrown instanceof EvaluationFault) return undefined;
    throw thrown;
  }
}

/** A count or a workgroup's size: what it is by default, and how it is computed. */
export function lowerSize(l: Lowering, node: Expression): [number, TreeExpression] {
  const value = specialized(l, node);
  return [Math.max(Number(defaultValue(l, node) ?? 0), 1), value];
}

export function lowerCount(l: Lowering, count: OverrideCount, unit: number): ArrayLength {
  const [usual, value] = lowerSize(l, l.program.overrideCounts.get(count) as Expression);
  let length = l.lengths.get(count);
  if (length === undefined) {
    const units =
      unit === 1 ? value : apply(apply(convert(value, Basic.Uint), Operator.Add, unit - 1), Operator.Divide, unit);
    // Arrays are of one type only if their lengths are one constant.
    const constant = variable("count", units.type, SPEC_CONST, Precision.None, value.position);
    constant.specialization = units;
    length = arrayLength(
      Math.ceil(usual / unit),
      units.kind === NodeKind.Variable ? units : variableNode(value.position, constant),
    );
    l.lengths.set(count, length);
  }
  return length;
}
