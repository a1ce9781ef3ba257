// From checked expressions to those of the typed tree.

import { buildIndex } from "../../../../core/semantics/access.ts";
import { constantNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { isStep } from "../../../../core/tree/operators.ts";
import { PARAMETER_IN, type Qualifier, TEMPORARY } from "../../../../core/types/qualifier.ts";
import { type NumericType, TypeKind, VOID } from "../../../../core/types/type.ts";
import type { FieldSlot } from "../../program/bitfields.ts";
import {
  type BinaryExpr,
  type CompositeExpr,
  type ConditionalExpr,
  type Expr,
  Form,
  type IndexExpr,
  type IntrinsicExpr,
  type MemberExpr,
  type SwizzleExpr,
} from "../../program/code.ts";
import { Home } from "../../program/declarations.ts";
import { isLogical } from "../../program/numerics.ts";
import { familyOf, HEAP_TY, isOpenArray, Kind, LIST_TY, VOID_TY } from "../../program/terms.ts";
import { lowerAssembly } from "../intrinsics/assembly.ts";
import { lowerIntrinsic } from "../intrinsics/index.ts";
import { indexTexture } from "../intrinsics/texel-loads.ts";
import { takeByHandle, takeFromHeap, viewOfDynamic } from "../resources/heaps.ts";
import { indexInto, memberAt, swizzle, swizzleMatrix } from "../values/access.ts";
import { bitfieldsIn, readBitfield } from "../values/bitfields.ts";
import { holdsResource } from "../values/buffers.ts";
import { implicitMember, int, Steps } from "../values/build.ts";
import { filledWith, fromComponents, fromNumbers, fromParts, partTypes, unset, wordOf } from "../values/composites.ts";
import { convertTo, toType } from "../values/conversions.ts";
import { wholeOf } from "../values/flattened.ts";
import { applyBinary, applyConditional, applyUnary } from "../values/operators.ts";
import { convertPointer, dereference } from "../values/pointers.ts";
import type { Lowering } from "../values/state.ts";
import { lowerType, precisionOf } from "../values/types.ts";
import { lowerCall } from "./functions.ts";
import { lowerAssignment, lowerStep, Outputs } from "./places.ts";
import { lowerStatements } from "./statements.ts";
import { lowerVariable } from "./variables.ts";

export function lowerExpression(context: Lowering, node: Expr): Expression {
  switch (node.kind) {
    case Form.Variable:
      return lowerVariable(context, node.position, node.variable);
    case Form.Constant:
      return constantNode(node.position, lowerType(context, node.type), node.value);
    case Form.Binary:
      return lowerChain(context, node);
    case Form.Member:
      return lowerMember(context, node, lowerExpression(context, node.base));
    case Form.Swizzle:
      return lowerSwizzle(node, lowerExpression(context, node.base));
    case Form.Index:
      return lowerIndex(context, node, lowerExpression(context, node.base), lowerExpression(context, node.index));
    case Form.Assign:
      return lowerAssignment(context, node);
    case Form.Convert:
      return lowerFor(context, node, TEMPORARY);
    case Form.Construct: {
      const type = lowerType(context, node.type) as NumericType;
      const args = lowerAll(context, node.args);
      // In the tree, a matrix that is made from a matrix is made from nothing else.
      const mixesMatrices =
        type.kind === TypeKind.Matrix && args.length > 1 && args.some((each) => each.type.columns > 1);
      const made = mixesMatrices
        ? fromComponents(context, node.position, type, args)
        : fromNumbers(node.position, type, args);
      if (made.kind === NodeKind.Construct) made.precision = precisionOf(node.type) || made.precision;
      return made;
    }
    case Form.Intrinsic:
      return lowerIntrinsicCall(context, node);
    case Form.Assembly:
      return lowerAssembly(context, node, lowerAll(context, node.args));
    case Form.Call:
      return lowerCall(context, node.position, node.callee.function, node.self, node.args);
    case Form.Unary:
      return isStep(node.operator)
        ? lowerStep(context, node)
        : applyUnary(node.position, node.operator, lowerExpression(context, node.operand));
    case Form.Conditional:
      return lowerConditional(context, node);
    case Form.Dereference:
      return dereference(node.position, lowerExpression(context, node.base));
    case Form.Accessor:
      if (node.getter === undefined)
        return context.diagnostics.fatal(node.position, "not-readable", "this has no 'get'");
      return lowerCall(context, node.position, node.getter.function, node.base, node.args);
    case Form.Aggregate:
      return lowerAggregate(context, node);
    case Form.Flat:
      return fromComponents(context, node.position, lowerType(context, node.type), lowerAll(context, node.args));
    case Form.Fill: {
      const steps = new Steps(node.position);
      const scalar =
        node.args.length === 0
          ? int(node.position, 0)
          : steps.named("scalarCopy", lowerExpression(context, node.args[0]));
      return steps.joinedByCommas(filledWith(context, node.position, lowerType(context, node.type), scalar));
    }
    case Form.Sequence: {
      const steps = new Steps(node.position);
      for (const each of lowerStatements(context, node.statements)) steps.add(each);
      return node.value
        ? steps.yielding(wholeOf(context, lowerExpression(context, node.value), lowerType(context, node.type)))
        : steps.finish();
    }
    default: {
      const message = node.kind === Form.Unsupported ? node.message : "this cannot be compiled";
      context.errorWhenReached(node.position, "unsupported", message);
      return node.type === VOID_TY || node.type === LIST_TY
        ? new Steps(node.position).finish()
        : unset(context, node.position, lowerType(context, node.type));
    }
  }
}

export function lowerAll(context: Lowering, nodes: readonly Expr[], destination = TEMPORARY): Expression[] {
  const lowered: Expression[] = new Array(nodes.length);
  for (let i = 0; i < nodes.length; i++) lowered[i] = lowerFor(context, nodes[i], destination);
  return lowered;
}

/** For what has the qualifier. glslang's tree shows that on a conversion, and a view of a heap takes its format from it. */
export function lowerFor(context: Lowering, node: Expr, destination: Qualifier): Expression {
  if (node.kind !== Form.Convert) return lowerExpression(context, node);
  const { position, operand } = node;
  if (operand.kind === Form.Intrinsic && operand.name === "@descriptor")
    return takeByHandle(context, position, lowerAll(context, operand.args), node.type, destination);
  if (familyOf(operand.type) === "dynamic-resource") {
    const root = operand.kind === Form.Index ? operand.base : operand;
    if (root.kind !== Form.Variable || root.variable.home !== Home.Uniform)
      return context.diagnostics.fatal(
        position,
        "unsupported",
        "a '__DynamicResource' must be a global, and be given a type at once",
      );
    const view = viewOfDynamic(context, root.variable, node.type);
    return operand.kind === Form.Index ? buildIndex(position, view, lowerExpression(context, operand.index)) : view;
  }
  if (operand.kind === Form.Intrinsic && operand.type === HEAP_TY)
    return takeFromHeap(
      context,
      position,
      operand.name,
      lowerExpression(context, operand.args[0]),
      node.type,
      destination,
    );
  const value = lowerExpression(context, operand);
  if (isOpenArray(node.type)) return value;
  const type = lowerType(context, node.type);
  if (value.type === type) return value;
  return (
    convertPointer(context, position, value, type) ??
    convertTo(context, value, { type, qualifier: destination }) ??
    toType(context, value, type)
  );
}

export function lowerMember(context: Lowering, node: MemberExpr, base: Expression): Expression {
  const { position } = node;
  const slot = slotOfMember(context, node);
  const index = slot?.index ?? node.index;
  const own =
    node.isImplicit && base.kind === NodeKind.Variable && base.qualifier === TEMPORARY
      ? implicitMember(position, base, index)
      : memberAt(context, position, base, index);
  return slot?.width ? readBitfield(context, position, own, { ...slot, type: lowerType(context, node.type) }) : own;
}

export function slotOfMember(context: Lowering, { base, index }: MemberExpr): FieldSlot | undefined {
  return context.program.hasBitfields ? context.structs.get(lowerType(context, base.type))?.slots[index] : undefined;
}

export function lowerSwizzle({ position, components }: SwizzleExpr, base: Expression): Expression {
  return base.type.kind === TypeKind.Matrix
    ? swizzleMatrix(position, base, components)
    : swizzle(position, base, components);
}

export function lowerIndex(context: Lowering, node: IndexExpr, base: Expression, index: Expression): Expression {
  const { position, selector } = node;
  if (base.type.kind === TypeKind.Sampler)
    return indexTexture(context, position, base, base.type, index, selector && lowerExpression(context, selector));
  // An array of nothing has nothing to give.
  if (node.base.type.kind === Kind.Array && base.type.kind === TypeKind.Struct)
    return new Steps(position).temporary("@none", lowerType(context, node.type));
  return indexInto(context, position, base, index);
}

/** Goes down the left of `a + b + c + ...` with a loop, since such a chain may have any length. */
function lowerChain(context: Lowering, last: BinaryExpr): Expression {
  if (last.left.kind !== Form.Binary) return lowerBinary(context, last, lowerExpression(context, last.left));
  const chain: BinaryExpr[] = [];
  let first: Expr = last;
  for (; first.kind === Form.Binary; first = first.left) chain.push(first);
  let value = lowerExpression(context, first);
  for (let i = chain.length - 1; i >= 0; i--) value = lowerBinary(context, chain[i], value);
  return value;
}

function lowerBinary(
  context: Lowering,
  { position, operator, right, isEager }: BinaryExpr,
  left: Expression,
): Expression {
  const other = lowerExpression(context, right);
  if (!isEager || !isLogical(operator) || !context.module.shortCircuits)
    return applyBinary(context, position, operator, left, other);
  const steps = new Steps(position);
  return steps.yielding(applyBinary(context, position, operator, steps.stable(left), steps.stable(other)));
}

function lowerConditional(
  context: Lowering,
  { position, type, condition, whenTrue, whenFalse, isEager }: ConditionalExpr,
): Expression {
  const steps = new Steps(position);
  const own = lowerType(context, type);
  const operands = [
    lowerExpression(context, condition),
    ...[whenTrue, whenFalse].map((side) => wholeOf(context, lowerExpression(context, side), own)),
  ];
  const [test, first, second] =
    isEager && context.module.shortCircuits && own !== VOID ? operands.map((each) => steps.stable(each)) : operands;
  if (holdsResource(context, own)) context.needsLegalization = true;
  return steps.yielding(applyConditional(position, test, first, second));
}

function lowerAggregate(context: Lowering, node: CompositeExpr): Expression {
  const { position } = node;
  const type = lowerType(context, node.type);
  const info = context.structs.get(type);
  const types = partTypes(type);
  const values = lowerAll(context, node.args);
  if (holdsResource(context, type)) context.needsLegalization = true;
  if (info?.bitfields === undefined)
    return fromParts(
      position,
      type,
      types.map((part, i) => wholeOf(context, values[i], part)),
    );
  const valueAt = (index: number, offset: number): Expression =>
    values[info.slots.findIndex((each) => each.index === index && each.offset === offset)];
  return fromParts(
    position,
    type,
    types.map((part, i) => {
      const bitfields = bitfieldsIn(context, type, i);
      return bitfields
        ? wordOf(context, position, part, bitfields, ({ offset }) => valueAt(i, offset))
        : wholeOf(context, valueAt(i, 0), part);
    }),
  );
}

function lowerIntrinsicCall(context: Lowering, source: IntrinsicExpr): Expression {
  const { position, name, args, outputs, receiver } = source;
  // Only differentiating heeds these.
  if (name === "detach" || name === "no_diff") return lowerExpression(context, args[0]);
  if (source.type === HEAP_TY || source.type.args[0] === HEAP_TY)
    return context.diagnostics.fatal(position, "bad-type", "what is taken from a heap must be given a type at once");
  const result = lowerType(context, source.type);
  // The parameters of a method are the types of its arguments, so only those of a function show on a conversion.
  const destination = receiver === "none" && name !== "mul" ? PARAMETER_IN : TEMPORARY;
  if (outputs.length === 0)
    return lowerIntrinsic({ context, position, name, args: lowerAll(context, args, destination), result, source });
  const passing = new Outputs(context, position);
  const passed = args.map((each, i) => {
    const type = outputs[i];
    return type
      ? passing.pass(each, lowerType(context, type), /(Ray|CallShader|Invoke)$/.test(name))
      : lowerFor(context, each, destination);
  });
  return passing.around(lowerIntrinsic({ context, position, name, args: passed, result, source }));
}
