// Places: whatever the source can write to. Most are variables and their parts, which the typed tree can write to as
// well. The rest are written by code of their own: a texel, a bitfield, a swizzle of a matrix, a property, a tuple.

import { finishUnary } from "../../../../core/semantics/operators.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { sequenceNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind, type Statement } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { type Type, TypeKind, VOID } from "../../../../core/types/type.ts";
import {
  type AssignExpr,
  type Callee,
  type Expr,
  Form,
  type IndexExpr,
  type MemberExpr,
  type SwizzleExpr,
  type UnaryExpr,
  variableExpr,
} from "../../program/code.ts";
import { madeVariable } from "../../program/declarations.ts";
import type { Scope } from "../../program/scope.ts";
import { familyOf, Kind } from "../../program/terms.ts";
import { isPlainSwizzle, matrixElements, memberAt } from "../values/access.ts";
import { assign } from "../values/assignments.ts";
import { withBitfield } from "../values/bitfields.ts";
import { int, Steps, store } from "../values/build.ts";
import { fromParts } from "../values/composites.ts";
import { isSameObject, toType } from "../values/conversions.ts";
import { copyParts, foldedPart, isFlattened, wholeOf } from "../values/flattened.ts";
import { applyBinary } from "../values/operators.ts";
import type { Lowering } from "../values/state.ts";
import { copyAcrossInterface, isRewrittenOnOutput } from "../values/system-values.ts";
import { assignTexel, stepTexel, texelWrittenBy } from "../values/texel-stores.ts";
import { lowerType } from "../values/types.ts";
import { lowerExpression, lowerFor, lowerIndex, lowerMember, lowerSwizzle, slotOfMember } from "./expressions.ts";
import { lowerCall } from "./functions.ts";

/** What leads to it has been evaluated, so it may be read and written any number of times. */
export interface Place {
  read(): Expression;
  /** `place = value`, or `place op= value`. */
  write(operator: Operator, value: Expression): Expression;
}

/** Whether its value in the typed tree can be written to. */
export function isDirect(context: Lowering, place: Expr): boolean {
  for (let node = place; ; node = node.base) {
    if (node.kind === Form.Member) {
      if (slotOfMember(context, node)?.width) return false;
    } else if (node.kind === Form.Swizzle) {
      const { numeric } = node.base.type;
      if (numeric?.kind === TypeKind.Matrix && !isPlainSwizzle(node.components, numeric.size)) return false;
    } else if (node.kind !== Form.Index) return node.kind !== Form.Accessor && node.kind !== Form.Aggregate;
    else if (node.base.type.kind === Kind.Object) return familyOf(node.base.type) !== "texture";
  }
}

/** Whether it is a texel, or some components of one. */
function isTexel(place: Expr): boolean {
  if (place.kind === Form.Index && place.base.type.kind === Kind.Object)
    return familyOf(place.base.type) === "texture" && place.type.numeric !== undefined;
  return (place.kind === Form.Swizzle || place.kind === Form.Index) && isTexel(place.base);
}

export function placeOf(context: Lowering, node: Expr, steps: Steps): Place {
  const { position } = node;
  if (isDirect(context, node) || isTexel(node)) {
    const target = steps.stablePlace(lowerExpression(context, node));
    return { read: () => target, write: (operator, value) => writeTo(context, position, operator, target, value) };
  }
  /** One that can only be written whole. */
  const whole = (read: () => Expression, store: (value: Expression) => Statement): Place => ({
    read,
    write(operator, given): Expression {
      const own = new Steps(position);
      const computed = operator === Operator.Assign ? given : applyBinary(context, position, operator, read(), given);
      const value = own.named("@value", wholeOf(context, computed, lowerType(context, node.type)));
      own.add(store(value));
      return own.yielding(node.kind === Form.Member ? read() : value);
    },
  });
  if (node.kind === Form.Accessor) {
    const { function: setter } = node.setter as Callee;
    const held = (each: Expr, isPlace: boolean): Expr =>
      holding(
        context,
        setter.inner,
        each,
        isPlace ? steps.stablePlace(lowerExpression(context, each)) : steps.stable(lowerExpression(context, each)),
      );
    const base = node.base && (isDirect(context, node.base) ? held(node.base, true) : node.base);
    const args = node.args.map((each) => held(each, false));

    return whole(
      () => lowerExpression(context, { ...node, base, args }),
      (value) => lowerCall(context, position, setter, base, [...args, holding(context, setter.inner, node, value)]),
    );
  }
  if (node.kind === Form.Aggregate) {
    const parts = node.args.map((each) => placeOf(context, each, steps));
    const store = (value: Expression): Statement =>
      sequenceNode(
        position,
        parts.map((each, i) => each.write(Operator.Assign, foldedPart(context, position, value, i))),
      );
    return whole(
      () =>
        fromParts(
          position,
          lowerType(context, node.type),
          parts.map((each) => each.read()),
        ),
      store,
    );
  }
  if (node.kind !== Form.Member && node.kind !== Form.Swizzle && node.kind !== Form.Index)
    return context.diagnostics.fatal(position, "not-assignable", "this cannot be assigned to");
  if (familyOf(node.base.type) === "texture")
    return context.diagnostics.fatal(position, "unsupported", "writing a texel that is a struct is not supported");

  const outer = placeOf(context, node.base, steps);
  const index = node.kind === Form.Index ? steps.stable(lowerExpression(context, node.index)) : undefined;
  const partOf = (base: Expression): Expression =>
    node.kind === Form.Member
      ? lowerMember(context, node, base)
      : node.kind === Form.Swizzle
        ? lowerSwizzle(node, base)
        : lowerIndex(context, node, base, index as Expression);
  return whole(
    () => partOf(outer.read()),
    (value) => {
      // A part of what can only be written whole is changed in a copy.
      const own = new Steps(position);
      const base = isDirect(context, node.base) ? outer.read() : own.save("@whole", outer.read());
      for (const step of storePart(context, node, base, partOf, value)) own.add(step);
      if (!isDirect(context, node.base)) own.add(outer.write(Operator.Assign, base));
      return own.finish();
    },
  );
}

function storePart(
  context: Lowering,
  node: MemberExpr | SwizzleExpr | IndexExpr,
  base: Expression,
  partOf: (base: Expression) => Expression,
  value: Expression,
): Expression[] {
  const { position } = node;
  const slot = node.kind === Form.Member ? slotOfMember(context, node) : undefined;
  if (slot?.width) {
    const word = memberAt(context, position, base, slot.index);
    return [store(position, word, withBitfield(context, position, word, { ...slot, type: value.type }, value))];
  }
  if (node.kind !== Form.Swizzle || base.type.kind !== TypeKind.Matrix || node.components.length === 1)
    return [assign(context, position, Operator.Assign, partOf(base), value)];
  return matrixElements(position, base, node.components).map((target, i) =>
    assign(context, position, Operator.Assign, target, foldedPart(context, position, value, i)),
  );
}

/** Checked code that stands for a value which has been lowered already. */
function holding({ frame }: Lowering, scope: Scope, { position, type }: Expr, value: Expression): Expr {
  const variable = madeVariable(scope, position, "@held", type);
  frame.locals.set(variable, value);
  return variableExpr(position, variable);
}

/** To a variable, a texel, or a part of either. */
function writeTo(
  context: Lowering,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  if (context.module.stage === Stage.Mesh && operator === Operator.Assign && isRewrittenOnOutput(context, left)) {
    const steps = new Steps(position);
    const value = steps.save("@output", toType(context, right, left.type));
    for (const step of copyAcrossInterface(context, position, left, value)) steps.add(step);
    return steps.yielding(value);
  }
  const texel = left.kind === NodeKind.Variable ? undefined : texelWrittenBy(left);
  return texel
    ? assignTexel(context, position, operator, texel, left, right)
    : assign(context, position, operator, left, right);
}

export function lowerAssignment(context: Lowering, { position, operator, left, right }: AssignExpr): Expression {
  if (isDirect(context, left) || isTexel(left)) {
    const target = lowerExpression(context, left);
    return writeTo(context, position, operator, target, lowerFor(context, right, target.qualifier));
  }
  const steps = new Steps(position);
  const place = placeOf(context, left, steps);
  return steps.yielding(place.write(operator, lowerExpression(context, right)));
}

/** `++` and `--`. */
export function lowerStep(context: Lowering, { position, operator, operand }: UnaryExpr): Expression {
  if ((isDirect(context, operand) || isTexel(operand)) && operand.type.kind !== Kind.Object) {
    const target = lowerExpression(context, operand);
    const texel = texelWrittenBy(target);
    return texel ? stepTexel(context, position, operator, texel, target) : finishUnary(position, operator, target);
  }
  const steps = new Steps(position);
  const place = placeOf(context, operand, steps);
  const isUp = operator === Operator.PreIncrement || operator === Operator.PostIncrement;
  const before = steps.save("@before", place.read());
  const after = place.write(
    Operator.Assign,
    applyBinary(context, position, isUp ? Operator.Add : Operator.Subtract, before, int(position, 1)),
  );
  if (operator === Operator.PreIncrement || operator === Operator.PreDecrement) return steps.yielding(after);
  steps.add(after);
  return steps.yielding(before);
}

/**
 * The outputs of one call. One that cannot be written in place goes through a temporary: `f(x)` becomes
 * `(tempReturn = f(tempArg), x = tempArg, tempReturn)`.
 */
export class Outputs {
  readonly steps: Steps;
  private readonly copiesBack: Expression[] = [];

  constructor(
    private readonly context: Lowering,
    private readonly position: Position,
  ) {
    this.steps = new Steps(position);
  }

  /** `lowered` is its value, if the caller has had need of that. */
  pass(argument: Expr, type: Type, isInput: boolean, lowered?: Expression): Expression {
    const { context, position } = this;
    const target = lowered ?? (isDirect(context, argument) ? lowerExpression(context, argument) : undefined);
    if (target === undefined) return this.throughCopy(placeOf(context, argument, this.steps), "tempArg", type, isInput);
    const isSplit = isFlattened(context, target);
    if (isSameObject(target.type, type) && !isSplit) return target;
    if (isSplit && target.type.kind === TypeKind.Array) {
      context.diagnostics.error(
        target.position || position,
        "unsupported",
        "a whole output of a mesh shader cannot be passed on",
        { hint: "pass its elements one by one" },
      );
    }
    return this.throughCopy(this.directPlace(target, isInput), "tempArg", type, isInput);
  }

  /** Of a derived struct, only the base's part is written. */
  directPlace(given: Expression, isRead: boolean): Place {
    const { context } = this;
    const target = isRead ? this.steps.stablePlace(given) : given;
    const position = given.position || this.position;
    const isBase = ({ type }: Expression): boolean => type.kind === TypeKind.Struct && !isSameObject(type, target.type);
    return {
      read: () => target,
      write: (operator, value) =>
        isBase(value)
          ? copyParts(context, position, target, value)
          : writeTo(context, position, operator, target, value),
    };
  }

  throughCopy(place: Place, name: string, type: Type, isInput: boolean, isOutput = true): Expression {
    const temporary = this.steps.temporary(name, type);
    if (isInput) this.steps.add(assign(this.context, this.position, Operator.Assign, temporary, place.read()));
    if (isOutput) this.copiesBack.push(place.write(Operator.Assign, temporary));
    return temporary;
  }

  around(call: Expression): Expression {
    const { steps, copiesBack } = this;
    if (copiesBack.length === 0) return steps.yielding(call);
    const result = call.type === VOID ? undefined : steps.named("tempReturn", call);
    for (const step of result ? [...copiesBack, result] : [call, ...copiesBack]) steps.add(step);
    return steps.asCommas(call.type);
  }
}
