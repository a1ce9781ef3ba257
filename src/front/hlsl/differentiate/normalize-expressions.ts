// Normalizing expressions: each operation becomes a step, in the order of evaluation.

import type { Position } from "../../../core/source/sources.ts";
import { isStep, Operator } from "../../../core/tree/operators.ts";
import { evaluate } from "../check/constants.ts";
import { asNumber } from "../check/conversions.ts";
import { differentiabilityOf, differentiabilityOfVariable } from "../check/differentials.ts";
import { builtInBinary } from "../check/operators.ts";
import {
  type AccessorExpr,
  type BinaryExpr,
  binaryExpr,
  boolExpr,
  type Callee,
  type CompositeExpr,
  type ConditionalExpr,
  callExpr,
  compositeExpr,
  constantExpr,
  convertExpr,
  type Expr,
  Form,
  intExpr,
  intrinsicExpr,
  type Stmt,
  type SwizzleExpr,
  type VariableExpr,
} from "../program/code.ts";
import { Home, type VariableDecl } from "../program/declarations.ts";
import type { DerivativeMode } from "../program/derivatives.ts";
import {
  BOOL_TY,
  familyOf,
  HEAP_TY,
  innermostTy,
  isExistential,
  isOpenArray,
  Kind,
  type Ty,
  VOID_TY,
} from "../program/terms.ts";
import { partExpr } from "../specialize/differentials.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import type { Builder } from "./builder.ts";
import type { Differentiator } from "./differentiator.ts";
import { normalizeAssembly, normalizeCall, normalizeIntrinsic } from "./normalize-calls.ts";
import { StatementNormalizer } from "./normalize-statements.ts";
import { fromLeaves, leavesOf, mapOperands, operandsIn, swizzleExpr, withOperands } from "./operands.ts";
import { Action, Effect, localOf, type Preference, residenceOf } from "./steps.ts";

/** What the normalizers of one function, and of those that are inlined into it, share. */
export interface Normalizing {
  readonly differentiator: Differentiator;
  readonly builder: Builder;
  /** Undefined when the code is only being summarized. */
  readonly mode: DerivativeMode | undefined;
  /** The locals that have a differentiable type, and are declared to have no derivative. */
  readonly detached: Set<VariableDecl>;
  /** Whether the outermost function only calls the one that `fwd_diff` or `bwd_diff` names. */
  readonly isThunk: boolean;
  /** Whether `no_diff` stands around the code. */
  isStopped: boolean;
  hasSubstitutes: boolean;
  loopDepth: number;
}

/** What is to be done once a place has been written, if it only stands in for the real one. */
export type WriteBacks = (() => void)[];

/** For the body of one function. */
export class ExpressionNormalizer {
  readonly builder: Builder;
  readonly statements: StatementNormalizer;
  /** By variable of the source, the place or the operand that it has become. */
  readonly bindings = new Map<VariableDecl, Expr>();

  /** Within the library, errors are reported at `site`, where the source calls it. */
  constructor(
    readonly shared: Normalizing,
    result: Expr | undefined,
    readonly site: Position | undefined,
    readonly preference: Preference | undefined,
    /** How many functions are being inlined. */
    readonly depth: number,
  ) {
    this.builder = shared.builder;
    this.statements = new StatementNormalizer(this, result);
  }

  locals(): VariableDecl[] {
    return [...this.bindings.values()].flatMap((each) => localOf(each) ?? NONE);
  }

  /** A new local, which stands for a variable of the source. */
  localFor(declared: VariableDecl): Expr {
    const { position, name, type } = declared;
    const { cx } = this.builder;
    const local = this.builder.newLocal(position, name, type);
    if (differentiabilityOfVariable(cx, declared) !== differentiabilityOf(cx, type))
      this.shared.detached.add(local.variable);
    return local;
  }

  declare(variable: VariableDecl, initializer: Expr | undefined): void {
    const { position, home, modifiers } = variable;
    if (home !== Home.Local && !(modifiers & Modifier.Const)) {
      this.keepWhole({ kind: Form.Declare, position, variables: [variable], values: [initializer] });
      return;
    }
    const local = this.bindings.get(variable) ?? this.localFor(variable);
    this.bindings.set(variable, local);
    if (initializer !== undefined) this.store(local, this.value(initializer));
  }

  keepWhole(node: Stmt): void {
    const { position } = node;
    const args = operandsIn(node).map((each) => this.value(each));
    const outputs = args.map(() => undefined);
    this.builder.steps.push({
      kind: Action.Call,
      position,
      node,
      args,
      outputs,
      result: undefined,
      effect: Effect.Writes,
      treatment: "stopped",
    });
  }

  store(place: Expr, given: Expr, position = place.position): void {
    const value = this.converted(given, place.type);
    const local = localOf(place);
    this.builder.store(
      place,
      local && this.shared.detached.has(local) ? this.detach(value) : value,
      this.site ?? position,
    );
  }

  detach(value: Expr): Expr {
    const isConstant = value.kind === Form.Constant || differentiabilityOf(this.builder.cx, value.type) === undefined;
    return isConstant ? value : this.define(intrinsicExpr(value.position, value.type, "detach", [value]));
  }

  define(value: Expr): Expr {
    return this.builder.define(value, this.preference);
  }

  read(place: Expr): Expr {
    return residenceOf(place) === "fixed" || !isCopyable(place.type) ? place : this.define(place);
  }

  condition(node: Expr): Expr {
    return this.converted(this.value(node), BOOL_TY);
  }

  /** Gives an operand. What is in normal form already may be a part of the code. */
  value(node: Expr): Expr {
    switch (node.kind) {
      case Form.Constant:
        return node;
      case Form.Variable:
      case Form.Member:
      case Form.Index:
      case Form.Swizzle:
      case Form.Dereference:
        return this.read(this.place(node));
      case Form.Accessor:
        return this.value(accessorCall(node, node.getter, node.base, node.args));
      case Form.Assign:
        return this.#update(node.left, node.operator, node.right, false);
      case Form.Unary: {
        const { position, operator, operand } = node;
        if (!isStep(operator)) return this.operation(node);
        const isUp = operator === Operator.PreIncrement || operator === Operator.PostIncrement;
        return this.#update(
          operand,
          isUp ? Operator.Add : Operator.Subtract,
          intExpr(position, 1),
          operator >= Operator.PostIncrement,
        );
      }
      case Form.Binary:
        return this.#chain(node);
      case Form.Conditional:
        return this.#conditional(node);
      case Form.Convert:
        // What is taken from a heap has no type until it is converted.
        if (node.operand.type === HEAP_TY)
          return this.define({ ...node, operand: mapOperands(node.operand, (each) => this.value(each)) });
        return this.converted(this.value(node.operand), node.type);
      case Form.Flat:
      case Form.Fill:
        return this.#regrouped(
          node.position,
          node.type,
          mapOperands(node, (each) => this.value(each)),
        );
      case Form.Call:
        return normalizeCall(this, node);
      case Form.Intrinsic:
        return normalizeIntrinsic(this, node);
      case Form.Assembly:
        return normalizeAssembly(this, node);
      case Form.Sequence:
        for (const each of node.statements) this.statements.statement(each);
        return node.value ? this.value(node.value) : nothing(node.position);
      case Form.Unsupported:
        return this.builder.cx.diagnostics.fatal(node.position, "unsupported", node.message);
      default:
        return this.operation(node);
    }
  }

  operation(node: Expr): Expr {
    return this.define(mapOperands(node, (each) => this.value(each)));
  }

  converted(value: Expr, type: Ty): Expr {
    if (value.type === type || isOpenArray(type)) return value;
    const node = convertExpr(value, type);
    return isExistential(type) || isExistential(value.type)
      ? this.define(node)
      : this.#regrouped(value.position, type, node);
  }

  /** A cast that has an array or a struct on either side is spelt out, so that each part has its own derivative. */
  #regrouped(position: Position, type: Ty, node: Expr): Expr {
    const { cx } = this.builder;
    const operands = operandsIn(node);
    const areNumbers = type.numeric !== undefined && operands.every((each) => each.type.numeric !== undefined);
    const isDifferentiable = (own: Ty): boolean => differentiabilityOf(cx, own) === "value";
    if (
      areNumbers ||
      !isDifferentiable(type) ||
      !operands.some((each) => each.kind !== Form.Constant && isDifferentiable(each.type))
    )
      return this.define(node);
    const leaves = operands.flatMap((each) => leavesOf(cx, each));
    let next = 0;
    return this.value(fromLeaves(cx, position, type, () => leaves[Math.min(next++, leaves.length - 1)]));
  }

  /** Gives a path whose indices are operands. `writeBacks` is for a place that is to be written. */
  place(node: Expr, writeBacks?: WriteBacks): Expr {
    switch (node.kind) {
      case Form.Variable:
        return this.#variable(node);
      case Form.Swizzle:
        return this.#swizzle(node, this.place(node.base, writeBacks));
      case Form.Member:
      case Form.Index:
      case Form.Dereference: {
        const base = node.base.type.kind === Kind.Object ? this.value(node.base) : this.place(node.base, writeBacks);
        const path = mapOperands(node, (each, i) => (i === 0 ? base : this.value(each)));
        return base.type.kind === Kind.Scalar ? base : path;
      }
      case Form.Accessor:
        return writeBacks && node.setter ? this.#accessed(node, writeBacks) : this.value(node);
      case Form.Aggregate:
        return writeBacks ? this.#gathered(node, writeBacks) : this.value(node);
      case Form.Sequence:
        for (const each of node.statements) this.statements.statement(each);
        return this.place(node.value ?? nothing(node.position), writeBacks);
      default:
        return this.value(node);
    }
  }

  #variable(node: VariableExpr): Expr {
    const { position, type, variable } = node;
    const known = this.builder.variables.has(variable) ? node : this.bindings.get(variable);
    if (known !== undefined) return known;
    if (variable.home >= Home.Static) {
      const value = type.kind === Kind.Scalar ? evaluate(this.builder.cx, node) : undefined;
      return value ? constantExpr(position, type, value) : node;
    }
    const local = this.localFor(variable);
    this.bindings.set(variable, local);
    return local;
  }

  /** A path names each component at most once, so that a derivative can be added to it. */
  #swizzle(node: SwizzleExpr, base: Expr): Expr {
    const { position, type, components } = node;
    if (base.type.kind === Kind.Scalar) return components.length === 1 ? base : this.converted(this.read(base), type);
    if (new Set(components).size === components.length) return { ...node, base };
    const whole = this.read(base);
    const parts = components.map((each) => swizzleExpr(this.builder.cx, whole, [each]));
    return this.define(compositeExpr(Form.Construct, position, type, parts));
  }

  /** A copy of a property, which is set from it afterwards. */
  #accessed(node: AccessorExpr, writeBacks: WriteBacks, isRead = true): Expr {
    const base = node.base && this.place(node.base, writeBacks);
    const args = node.args.map((each) => this.value(each));
    const copy = this.builder.newLocal(node.position, "property", node.type);
    if (isRead && node.getter !== undefined) this.store(copy, this.value(accessorCall(node, node.getter, base, args)));
    writeBacks.unshift(() => this.value(accessorCall(node, node.setter, base, [...args, copy])));
    return copy;
  }

  /** Several places as one: some elements of a tuple, or the arguments for a pack. */
  #gathered(node: CompositeExpr, writeBacks: WriteBacks): Expr {
    const places = node.args.map((each) => this.place(each, writeBacks));
    const copy = this.builder.newLocal(node.position, "gathered", node.type);
    this.store(copy, this.define({ ...node, args: places.map((each) => this.read(each)) }));
    writeBacks.unshift(() => {
      for (const [i, each] of places.entries()) this.store(each, this.read(partExpr(copy, each.type, i)));
    });
    return copy;
  }

  /** An assignment, a compound one, or a step. */
  #update(left: Expr, operator: Operator, right: Expr, givesOld: boolean): Expr {
    const { cx } = this.builder;
    const { position } = left;
    const writeBacks: WriteBacks = [];
    const isPlain = operator === Operator.Assign;
    const place =
      left.kind === Form.Accessor ? this.#accessed(left, writeBacks, !isPlain) : this.place(left, writeBacks);
    let value = this.value(right);
    const old = isPlain ? value : this.read(place);
    if (!isPlain) {
      const computed = builtInBinary(cx, position, operator, asNumber(cx, old), value, true);
      value = this.value(computed ?? binaryExpr(position, place.type, operator, old, value));
    }
    value = this.converted(value, place.type);
    this.store(place, value, position);
    for (const each of writeBacks) each();
    return givesOld ? old : value;
  }

  /** Goes down the left of `a + b + c + ...` with a loop, since such a chain may have any length. */
  #chain(last: BinaryExpr): Expr {
    const chain: BinaryExpr[] = [];
    let first: Expr = last;
    for (; first.kind === Form.Binary; first = first.left) chain.push(first);
    return chain.reduceRight((left: Expr, node) => this.#binary(node, left), this.value(first));
  }

  #binary(node: BinaryExpr, left: Expr): Expr {
    const { position, type, operator, right } = node;
    if (operator === Operator.Comma) return this.value(right);
    const isAnd = operator === Operator.LogicalAnd;
    if (!node.isEager && type === BOOL_TY && (isAnd || operator === Operator.LogicalOr)) {
      const [other, known] = [convertExpr(right, type), boolExpr(position, !isAnd)];
      return this.#either(type, this.converted(left, type), isAnd ? other : known, isAnd ? known : other);
    }
    // A scalar may stand beside a vector. Any other difference of shape is made explicit.
    const isArithmetic = operator <= Operator.Modulo && type.numeric !== undefined;
    const operands = [left, this.value(right)].map((each) =>
      isArithmetic && each.type.kind !== Kind.Scalar ? this.converted(each, type) : each,
    );
    return this.define(withOperands(node, operands));
  }

  #conditional(node: ConditionalExpr): Expr {
    const { type, condition, whenTrue, whenFalse, isEager } = node;
    if (isEager && type.numeric !== undefined) return this.operation(node);
    const test = this.condition(condition);
    const [first, second] = [whenTrue, whenFalse].map((each) => (isEager ? this.value(each) : each));
    return this.#either(type, test, first, second);
  }

  #either(type: Ty, condition: Expr, whenTrue: Expr, whenFalse: Expr): Expr {
    const result = type === VOID_TY ? undefined : this.builder.newLocal(condition.position, "chosen", type);
    const side = (node: Expr) => (): void => {
      const value = this.value(node);
      if (result !== undefined) this.store(result, value);
    };
    this.statements.branch(condition, side(whenTrue), side(whenFalse));
    return result ? this.read(result) : nothing(condition.position);
  }
}

function accessorCall(
  { position }: AccessorExpr,
  callee: Callee | undefined,
  base: Expr | undefined,
  args: readonly Expr[],
): Expr {
  if (callee === undefined) return { kind: Form.Unsupported, position, type: VOID_TY, message: "this has no 'get'" };
  return callExpr(position, callee.function.result.type, callee, callee.function.self && base, args);
}

/** The operand that stands for what is `void`. */
export function nothing(position: Position): Expr {
  return constantExpr(position, VOID_TY, NONE);
}

export function isCopyable(type: Ty): boolean {
  const family = familyOf(innermostTy(type));
  return !isOpenArray(type) && family !== "ray-query" && family !== "stream" && family !== "mesh-output";
}
