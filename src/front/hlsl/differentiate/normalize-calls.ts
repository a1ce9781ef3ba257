// Normalizing calls. One is inlined, or becomes a step that says what happens to the derivatives at it.

import type { Position } from "../../../core/source/sources.ts";
import type { Context } from "../check/context.ts";
import { isInLibrary, isLibraryType } from "../check/library.ts";
import { partTypesOf } from "../check/lists.ts";
import { containsTy } from "../check/types.ts";
import { intrinsicRow } from "../library/intrinsics.ts";
import {
  type AssemblyExpr,
  type BlockStmt,
  type CallExpr,
  convertExpr,
  type Expr,
  type IntrinsicExpr,
} from "../program/code.ts";
import {
  definitionOf,
  dialectAt,
  type FunctionDecl,
  Home,
  isInput,
  isOutput,
  Usage,
  usageOf,
  type VariableDecl,
} from "../program/declarations.ts";
import { formalsOf } from "../program/derivatives.ts";
import { componentOf, Kind, type Ty, VOID_TY } from "../program/terms.ts";
import { partExpr } from "../specialize/differentials.ts";
import { Modifier } from "../syntax/modifiers.ts";
import type { Formula } from "./formulas.ts";
import { ExpressionNormalizer, isCopyable, nothing, type WriteBacks } from "./normalize-expressions.ts";
import { mapOperands, operandsIn } from "./operands.ts";
import { definitionNamed, operationName, ruleOf } from "./rules.ts";
import { Action, type CallStep, Effect, localOf, type Preference, residenceOf } from "./steps.ts";

type Direction = Pick<VariableDecl, "type" | "modifiers">;

/** The intrinsics whose first argument is a place, and not its value. */
const TAKES_PLACE = /^(Interlocked|Evaluate|GetAttributeAtVertex|@)/;
const ONLY_READS = /^(Load|Sample|Gather|Get|Calculate|Wave|Quad|dd[xy]|fwidth|Evaluate|@)/;

export function normalizeCall(caller: ExpressionNormalizer, node: CallExpr): Expr {
  const { shared } = caller;
  const { differentiator } = shared;
  const { function: callee } = node.callee;
  const operands = operandsIn(node);
  if (differentiator.specializer.unions.packers.has(callee))
    return caller.converted(caller.value(operands[0]), node.type);
  if (!shared.isStopped && ruleOf(node) !== undefined) return caller.operation(node);

  const plan = differentiator.planFor(callee, shared, shared.isThunk && caller.depth === 1);
  const position = caller.site ?? node.position;
  const formals = formalsOf(definitionOf(plan.callee));
  const writeBacks: WriteBacks = [];
  const passed = operands.map((each, i) => pass(caller, directionOf(formals[i]), each, writeBacks));
  if (plan.warning !== undefined) differentiator.warn(position, plan.warning);
  shared.hasSubstitutes ||= plan.callee !== callee;
  const result =
    plan.treatment === "inlined"
      ? inline(caller, plan.callee, passed, position, plan.preference)
      : callStep(caller, node, formals.map(directionOf), passed, { ...plan, treatment: plan.treatment });
  for (const each of writeBacks) each();
  return result;
}

/** In HLSL, any method may change its object. */
function directionOf(formal: VariableDecl): Direction {
  const changesSelf = formal.home === Home.Self && !dialectAt(formal).marksMutation && usageOf(formal) & Usage.Written;
  return changesSelf ? { type: formal.type, modifiers: Modifier.InOut } : formal;
}

/** Whether a copy of it would not do, since other invocations use it too. */
export function isSharedMemory({ checker }: Context, { type, modifiers }: Direction): boolean {
  return (modifiers & Modifier.GroupShared) !== 0 || containsTy(checker, type, (part) => isLibraryType(part, "Atomic"));
}

/** Gives the place of an output or a reference, and the value of anything else. */
function pass(caller: ExpressionNormalizer, formal: Direction, argument: Expr, writeBacks: WriteBacks): Expr {
  if (isOutput(formal)) return caller.place(argument, writeBacks);
  const place = caller.place(argument);
  const isReference = formal.modifiers & (Modifier.Reference | Modifier.GroupShared) && residenceOf(place) === "shared";
  return isReference ? place : caller.converted(caller.read(place), formal.type);
}

/** An output is its argument itself, unless a copy could be told from that. */
export function inline(
  caller: ExpressionNormalizer,
  callee: FunctionDecl,
  passed: readonly Expr[],
  position: Position,
  preference?: Preference,
): Expr {
  const { shared } = caller;
  const definition = definitionOf(callee);
  const result = definition.result.type === VOID_TY ? undefined : caller.localFor(definition.result);
  const own = new ExpressionNormalizer(
    shared,
    result,
    isInLibrary(callee) ? position : undefined,
    preference ?? caller.preference,
    caller.depth + 1,
  );
  const writeBacks: WriteBacks = [];
  for (const [i, formal] of formalsOf(definition).entries()) {
    const argument = passed[i];
    const residence = residenceOf(argument);
    const writes = isOutput(directionOf(formal));
    const copy = own.localFor(formal);
    const isAlone = (local = localOf(argument)): boolean =>
      local !== undefined && passed.every((each, other) => other === i || localOf(each) !== local);
    const isReference = !writes || formal.home === Home.Self || (formal.modifiers & Modifier.Reference) !== 0;
    const isDirect =
      !isCopyable(formal.type) ||
      (residence === "shared" && isReference) ||
      (writes && isAlone() && argument.type === formal.type && !shared.detached.has(localOf(copy) as VariableDecl));
    own.bindings.set(formal, isDirect ? argument : copy);
    if (isDirect) continue;
    if (isInput(formal)) caller.store(copy, caller.read(argument));
    if (writes && residence !== "fixed")
      writeBacks.push(() => writeBack(caller, argument, caller.read(copy), position));
  }
  shared.differentiator.countInlining(position, own.depth);
  own.statements.body(shared.differentiator.bodyOf(callee) as BlockStmt);
  for (const each of writeBacks) each();
  return result ? caller.read(result) : nothing(position);
}

/** A method of a base changes only the base's fields. */
function writeBack(caller: ExpressionNormalizer, place: Expr, value: Expr, position: Position): void {
  if (place.type === value.type || value.type.kind !== Kind.Struct || place.type.kind !== Kind.Struct) {
    caller.store(place, value, position);
    return;
  }
  for (const [i, type] of partTypesOf(caller.builder.cx, value.type).entries())
    caller.store(partExpr(place, type, i), partExpr(value, type, i), position);
}

function callStep(
  caller: ExpressionNormalizer,
  node: Expr,
  formals: readonly Direction[],
  passed: readonly Expr[],
  { treatment, effect, preference, isCheap }: Pick<CallStep, "treatment" | "effect" | "preference" | "isCheap">,
): Expr {
  const { builder } = caller;
  const position = caller.site ?? node.position;
  const isDerived = treatment === "derived" || treatment === "custom";
  // What is not a local is left for the callee to read and write. A derivative needs the value that it had at the call.
  const isInPlace = passed.map(
    (each, i) =>
      !isCopyable(each.type) ||
      (residenceOf(each) === "shared" && (!isDerived || isSharedMemory(builder.cx, formals[i]))),
  );
  const outputs = formals.map((each, i) =>
    isOutput(each) && !isInPlace[i] ? builder.newValue(position, each.type) : undefined,
  );
  const args = passed.map((each, i) => {
    if (isInPlace[i]) return each;
    return isInput(formals[i]) ? caller.converted(caller.read(each), formals[i].type) : undefined;
  });
  const result = node.type === VOID_TY ? undefined : builder.newValue(position, node.type);
  const reach = formals.map((each, i) => (!isInPlace[i] ? Effect.None : isOutput(each) ? Effect.Writes : Effect.Reads));
  builder.steps.push({
    kind: Action.Call,
    position,
    node,
    args,
    outputs: outputs.map((each) => each?.variable),
    result: result?.variable,
    effect: Math.max(effect, ...reach),
    treatment: caller.shared.isStopped ? "stopped" : treatment,
    preference: preference ?? caller.preference,
    isCheap,
  });
  for (const [i, each] of outputs.entries())
    if (each !== undefined && residenceOf(passed[i]) !== "fixed") writeBack(caller, passed[i], each, position);
  return result ?? nothing(position);
}

export function normalizeIntrinsic(caller: ExpressionNormalizer, node: IntrinsicExpr): Expr {
  const { shared, builder } = caller;
  const { name, args, outputs, type } = node;
  if (name === "detach" || name === "no_diff") {
    const { isStopped } = shared;
    shared.isStopped ||= name === "no_diff";
    const value = caller.value(args[0]);
    shared.isStopped = isStopped;
    return caller.detach(value);
  }
  if (ruleOf(node) !== undefined) {
    // The operands of `mul` may have components of other types than its own.
    const fitted = (each: Expr): Expr =>
      convertExpr(each, builder.cx.terms.withComponent(each.type, componentOf(type)));
    return caller.operation(name === "mul" ? mapOperands(node, fitted) : node);
  }
  const writeBacks: WriteBacks = [];
  const formals = args.map((each, i): Direction => {
    const isPlace = i === 0 && node.receiver === "none" && TAKES_PLACE.test(name);
    const direction = /(Ray|CallShader|Invoke)$/.test(name) ? Modifier.InOut : Modifier.Out;
    return {
      type: outputs[i] ?? each.type,
      modifiers: outputs[i] ? direction : isPlace ? Modifier.Reference : Modifier.None,
    };
  });
  const passed = args.map((each, i) => pass(caller, formals[i], each, writeBacks));
  const text = shared.isStopped
    ? undefined
    : definitionNamed(
        operationName(node),
        formals.map((each) => each.type),
      );
  const result =
    text === undefined
      ? callStep(caller, node, formals, passed, {
          treatment: "lost",
          effect: effectOfIntrinsic(node),
          isCheap: true,
        })
      : expand(caller, shared.differentiator.formulas.definition(text, passed, type), passed, type);
  for (const each of writeBacks) each();
  return result;
}

function expand(caller: ExpressionNormalizer, { code, variables }: Formula, passed: readonly Expr[], type: Ty): Expr {
  for (const [i, each] of variables.entries()) caller.bindings.set(each, passed[i]);
  const value = caller.value(code);
  return type === VOID_TY ? nothing(code.position) : caller.converted(value, type);
}

/** What depends on the other lanes counts as reading them, since it cannot be computed again elsewhere. */
function effectOfIntrinsic({ name, type, receiver, outputs }: IntrinsicExpr): Effect {
  if (ONLY_READS.test(name)) return Effect.Reads;
  const row = receiver === "none" ? intrinsicRow(name, true) : undefined;
  const isArithmetic = row?.signature !== undefined && row.stages === undefined && !row.readsEntryPoint;
  const isPure =
    (isArithmetic && (type !== VOID_TY || outputs.length > 0)) ||
    name === "bit_cast" ||
    name === "NonUniformResourceIndex";
  return isPure ? Effect.None : Effect.Writes;
}

/** Nothing is known of `spirv_asm`, but that it may change what it takes the address of. */
export function normalizeAssembly(caller: ExpressionNormalizer, node: AssemblyExpr): Expr {
  const operands = node.instructions.flatMap((each) => each.operands);
  const formals = node.args.map(({ type }, i): Direction => {
    const isAddressed = operands.some(
      (each) => typeof each === "object" && each.kind === "pointer" && each.index === i,
    );
    return { type, modifiers: isAddressed ? Modifier.InOut : Modifier.None };
  });
  const passed = node.args.map((each, i) => pass(caller, formals[i], each, []));
  return callStep(caller, node, formals, passed, { treatment: "lost", effect: Effect.Writes });
}
