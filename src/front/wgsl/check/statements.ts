// Checks statements, and works out the ways in which each can end: the specification's behavior analysis.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { commonScalar, concreteScalar } from "../model/conversions.ts";
import { Access, AddressSpace, addressSpaceNames } from "../model/enumerants.ts";
import { calleeOf, isReference, rootOf } from "../model/memory.ts";
import {
  type AssignStatement,
  type Attribute,
  Behavior,
  type Block,
  type Call,
  DeclarationKind,
  type EvaluateStatement,
  type Expression,
  ExpressionKind,
  type FunctionDeclaration,
  type IfStatement,
  type JumpStatement,
  type LoopStatement,
  Operator,
  operatorText,
  Phase,
  type Statement,
  StatementKind,
  type SwitchStatement,
  type ValueDeclaration,
} from "../model/syntax.ts";
import {
  BOOL,
  has,
  I32,
  INVALID,
  isInteger,
  Kind,
  Scalar,
  scalarType,
  Trait,
  type Type,
  typeName,
  U32,
  VOID,
} from "../model/types.ts";
import { applyFilterAttributes, Site, validAttributes } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { convert, materialize } from "./constants.ts";
import { checkAssertion, checkValueDeclaration } from "./declarations.ts";
import { checkExpression, checkValue, describeValue, noteAccess } from "./expressions.ts";
import { checkOperation } from "./operators.ts";

/** What a statement is within. */
interface Enclosure {
  readonly owner: FunctionDeclaration;
  /** What `break` would leave. */
  readonly breakable: "loop" | "switch" | "continuing" | undefined;
  /** What `continue` would go on with. Undefined also in that loop's `continuing`. */
  readonly loop: { firstContinue: Position | undefined } | undefined;
  /** Of any loop around it. */
  readonly isInContinuing: boolean;
}

export function checkBody(c: Checker, owner: FunctionDeclaration, body: Block): Behavior {
  return checkStatement(c, body, { owner, breakable: undefined, loop: undefined, isInContinuing: false });
}

function checkStatement(c: Checker, node: Statement, within: Enclosure): Behavior {
  switch (node.kind) {
    case StatementKind.Declare:
      if (node.declaration.kind === DeclarationKind.Assertion) checkAssertion(c, node.declaration);
      else checkValueDeclaration(c, node.declaration);
      break;
    case StatementKind.Assign:
      checkAssignment(c, node);
      break;
    case StatementKind.Evaluate:
      checkEvaluation(c, node);
      break;
    case StatementKind.Block:
    case StatementKind.If:
    case StatementKind.Switch:
    case StatementKind.Loop:
      node.behaviors = checkCompound(c, node, within);
      break;
    default:
      node.behaviors = checkJump(c, node, within);
  }
  return node.behaviors;
}

function checkCompound(
  c: Checker,
  node: Block | IfStatement | SwitchStatement | LoopStatement,
  within: Enclosure,
): Behavior {
  const { filters } = c;
  const { writes } = within.owner;
  filterBy(c, node.attributes);
  let behaviors: Behavior;
  if (node.kind === StatementKind.Block) {
    behaviors = checkStatements(c, node.statements, within);
  } else {
    node.firstWrite = writes.length;
    if (node.kind === StatementKind.If) behaviors = checkIf(c, node, within);
    else behaviors = node.kind === StatementKind.Loop ? checkLoop(c, node, within) : checkSwitch(c, node, within);
    node.endOfWrites = writes.length;
  }
  c.filters = filters;
  return behaviors;
}

function filterBy(c: Checker, attributes: readonly Attribute[]): void {
  if (attributes.length > 0) applyFilterAttributes(c, validAttributes(c, attributes, Site.Statement));
}

function checkStatements(c: Checker, statements: readonly Statement[], within: Enclosure): Behavior {
  let behaviors = Behavior.Next;
  for (let i = 0; i < statements.length; i++) {
    const own = checkStatement(c, statements[i], within);
    if (behaviors & Behavior.Next) behaviors = (behaviors & ~Behavior.Next) | own;
  }
  return behaviors;
}

function checkCondition(c: Checker, condition: Expression | undefined): void {
  if (condition !== undefined && checkValue(c, condition) !== BOOL) convert(c, condition, BOOL, "a condition");
}

function checkIf(c: Checker, { branches }: IfStatement, within: Enclosure): Behavior {
  let behaviors = branches[branches.length - 1].condition === undefined ? Behavior.None : Behavior.Next;
  for (const { condition, body } of branches) {
    checkCondition(c, condition);
    behaviors |= checkStatement(c, body, within);
  }
  return behaviors;
}

function checkSwitch(c: Checker, node: SwitchStatement, within: Enclosure): Behavior {
  const { selector, clauses, position } = node;
  checkValue(c, selector);
  filterBy(c, node.bodyAttributes);
  const defaults = clauses.flatMap((clause) => clause.selectors.filter((label) => !label).map(() => clause.position));
  if (defaults.length === 0) c.error(position, "bad-switch", "a 'switch' must have a 'default'");
  if (defaults.length > 1) c.error(defaults[1], "bad-switch", "this 'switch' already has a 'default'");
  const labels = clauses.flatMap((clause) => clause.selectors.filter((label) => label !== undefined));
  if (labels.length > Limit.Members) c.error(position, "limit", `a 'switch' may have at most ${Limit.Members} cases`);
  checkLabels(c, selector, labels);
  const inside: Enclosure = { ...within, breakable: "switch" };
  let behaviors = clauses.length > 0 ? Behavior.None : Behavior.Next;
  for (const { body } of clauses) behaviors |= checkStatement(c, body, inside);
  return behaviors & Behavior.Break ? (behaviors & ~Behavior.Break) | Behavior.Next : behaviors;
}

function checkLabels(c: Checker, selector: Expression, labels: readonly Expression[]): void {
  for (const label of labels) checkValue(c, label);
  if (selector.type === INVALID) return;
  if (selector.type.kind !== Kind.Scalar || !isInteger(selector.type.scalar)) {
    c.errorIn(selector, "bad-switch", `a 'switch' is on 'i32' or 'u32', and not on '${typeName(selector.type)}'`);
    return;
  }
  let { scalar } = selector.type;
  for (const { type } of labels) if (isInteger(type.scalar)) scalar = commonScalar(scalar, type.scalar) || scalar;
  const type = scalarType(concreteScalar(scalar));
  materialize(c, selector, type);
  const seen = new Set<unknown>();
  for (const label of labels) {
    if (!convert(c, label, type, "a case")) continue;
    if (label.phase !== Phase.Const) c.errorIn(label, "not-constant", "a case must be a const-expression");
    else if (seen.has(label.value)) c.errorIn(label, "bad-switch", `there is already a case for ${label.value}`);
    seen.add(label.value);
  }
}

function checkLoop(c: Checker, node: LoopStatement, within: Enclosure): Behavior {
  const { initializer, condition, body, continuing, breakCondition } = node;
  const { owner, isInContinuing } = within;
  if (initializer !== undefined) checkStatement(c, initializer, within);
  checkCondition(c, condition);
  const loop = { firstContinue: undefined };
  const { filters } = c;
  filterBy(c, body.attributes);
  body.behaviors = checkStatements(c, body.statements, { owner, breakable: "loop", loop, isInContinuing });
  // The body of a `loop` holds its `continuing`, while the update of a `for` is outside the body.
  if (node.keyword !== "loop") c.filters = filters;
  let behaviors = body.behaviors | (condition === undefined ? Behavior.None : Behavior.Break);
  if (continuing !== undefined) {
    const inside = { owner, breakable: "continuing", loop: undefined, isInContinuing: true } as const;
    filterBy(c, continuing.attributes);
    continuing.behaviors = checkStatements(c, continuing.statements, inside);
    checkCondition(c, breakCondition);
    if (breakCondition !== undefined && behaviors & (Behavior.Next | Behavior.Continue)) behaviors |= Behavior.Break;
    if (loop.firstContinue !== undefined && node.keyword === "loop")
      checkBypasses(c, body, continuing, loop.firstContinue);
  }
  behaviors = (behaviors & Behavior.Return) | (behaviors & Behavior.Break ? Behavior.Next : Behavior.None);
  if (behaviors !== Behavior.None) return behaviors;
  if (!owner.lacksStatements) c.error(node.position, "bad-statement", "this loop has no way to end");
  return Behavior.Return;
}

/** A `continue` must not skip the declaration of something that `continuing` uses. */
function checkBypasses(c: Checker, body: Block, continuing: Block, jump: Position): void {
  for (const statement of body.statements) {
    if (statement.kind !== StatementKind.Declare || statement.position < jump) continue;
    const { name, lastUse } = statement.declaration as ValueDeclaration;
    if (!(lastUse > continuing.position)) continue;
    c.error(jump, "bad-statement", `this 'continue' skips the declaration of '${name.text}', which 'continuing' uses`);
    return;
  }
}

function checkJump(c: Checker, { kind, position, value }: JumpStatement, within: Enclosure): Behavior {
  const { owner, breakable, loop, isInContinuing } = within;
  const refuse = (message: string, hint?: string): Behavior => {
    c.error(position, "bad-statement", message, hint);
    return Behavior.Next;
  };
  switch (kind) {
    case StatementKind.Discard:
      c.restrict(Stages.Fragment, position, "'discard'");
      return Behavior.Next;
    case StatementKind.Break:
      if (breakable === "continuing") return refuse("'break' cannot leave 'continuing'", "end it with 'break if ...;'");
      return breakable === undefined ? refuse("'break' must be in a loop or a 'switch'") : Behavior.Break;
    case StatementKind.Continue:
      if (loop === undefined)
        return refuse(`'continue' ${isInContinuing ? "cannot be in 'continuing'" : "must be in a loop"}`);
      loop.firstContinue ??= position;
      return Behavior.Continue;
    default:
      checkReturnValue(c, owner, position, value);
      return isInContinuing ? refuse("'return' cannot be in 'continuing'") : Behavior.Return;
  }
}

function checkReturnValue(
  c: Checker,
  { type, name }: FunctionDeclaration,
  at: Position,
  value: Expression | undefined,
): void {
  if (value === undefined) {
    if (type !== VOID && type !== INVALID)
      c.error(at, "bad-return", `'${name.text}' must return a '${typeName(type)}'`);
  } else if (checkValue(c, value) !== INVALID && value.type !== type) {
    if (type !== VOID) convert(c, value, type, "the value that is returned");
    else c.errorIn(value, "bad-return", `'${name.text}' returns no value`, "give it a result with '-> type'");
  }
}

function checkEvaluation(c: Checker, { value, isPhony }: EvaluateStatement): void {
  if (isPhony) {
    checkValue(c, value);
    return;
  }
  const call = value as Call;
  if (checkExpression(c, call) === INVALID) return;
  const mustUse = calleeOf(call)?.mustUse ?? !call.overload?.builtIn.hasEffects;
  if (!mustUse) return;
  c.errorIn(call, "bad-statement", `the result of '${call.left.name.text}' must be used`, "discard it with '_ = ...;'");
}

function checkAssignment(c: Checker, { operator, target, value, position }: AssignStatement): void {
  const type = checkExpression(c, target);
  if (value !== undefined) checkValue(c, value);
  if (type === INVALID || !isWritable(c, target)) return;
  noteAccess(c, target, target.space, operator === Operator.None ? Access.Write : Access.ReadWrite);
  if (value === undefined) {
    if (type === I32 || type === U32) return;
    const text = operatorText(operator);
    const hint = type.kind <= Kind.Vector && type.scalar !== Scalar.Bool ? `write '${text}= 1'` : undefined;
    c.error(position, "bad-operands", `'${text}${text}' is for 'i32' and 'u32', and not for '${typeName(type)}'`, hint);
  } else if (operator === Operator.None) {
    if (value.type !== type) convert(c, value, type, "the value that is assigned");
  } else {
    const result: Type = checkOperation(c, position, operator, target, value);
    if (result === type || result === INVALID) return;
    c.error(
      position,
      "type-mismatch",
      `the result is of type '${typeName(result)}', but the target is '${typeName(type)}'`,
    );
  }
}

function isWritable(c: Checker, target: Expression): boolean {
  const refuse = (message: string, hint?: string): boolean => !c.errorIn(target, "not-assignable", message, hint);
  if (!isReference(target)) {
    const isPointer = target.type.kind === Kind.Pointer;
    const hint = isPointer ? "write through the pointer with '*'" : "only what is declared with 'var' can change";
    return refuse(`${describeValue(c, target)} cannot be assigned to`, hint);
  }
  if (!(target.access & Access.Write)) {
    const hint = target.space === AddressSpace.Storage ? "declare it with '<storage, read_write>'" : undefined;
    return refuse(
      `'${rootOf(target).name.text}' is in '${addressSpaceNames[target.space]}', and can only be read`,
      hint,
    );
  }
  if (!has(target.type, Trait.Constructible)) {
    const hint = target.type.kind === Kind.Atomic ? "use 'atomicStore(&..., value)'" : undefined;
    return refuse(`'${typeName(target.type)}' cannot be assigned to`, hint);
  }
  return target.kind !== ExpressionKind.Member || target.parts.length === 1 || hasDistinctComponents(target)
    ? true
    : refuse("a swizzle that is assigned to must not name a component twice");
}

function hasDistinctComponents(swizzle: Expression): boolean {
  let components = [0, 1, 2, 3].slice(0, swizzle.type.count);
  for (let node = swizzle; node.kind === ExpressionKind.Member && node.parts.length > 1; node = node.left) {
    const { parts } = node;
    components = components.map((component) => parts[component]);
  }
  return new Set(components).size === components.length;
}
