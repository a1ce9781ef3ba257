// Variables: globals, locals, and their initializers.

import { isConstant } from "../../../../core/semantics/constness.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { Stages } from "../../../../core/source/stage.ts";
import { constantNode, ifNode, sequenceNode, variableNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind, type SequenceNode, type Statement } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { UNSET } from "../../../../core/types/layout.ts";
import {
  Flag,
  GLOBAL,
  Memory,
  Precision,
  qualifier,
  SPEC_CONST,
  Storage,
  TEMPORARY,
  withFlags,
  withLayout,
  withMemory,
  withStorage,
} from "../../../../core/types/qualifier.ts";
import { contains, isUnsizedArray } from "../../../../core/types/queries.ts";
import { BOOL, STRING, TypeKind } from "../../../../core/types/type.ts";
import { StorageClass } from "../../../../spirv/generated/enums.ts";
import type { DeclareStmt, Expr } from "../../program/code.ts";
import { type FunctionDecl, Home, NO_ANNOTATIONS, Usage, type VariableDecl } from "../../program/declarations.ts";
import { isOpenArray, Kind, STRING_TY } from "../../program/terms.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { declareUniform, memberOfBuffer } from "../resources/uniforms.ts";
import { assign } from "../values/assignments.ts";
import { holdsResource } from "../values/buffers.ts";
import { loweredValue, store } from "../values/build.ts";
import { wholeOf } from "../values/flattened.ts";
import { declareWhenReached } from "../values/inline-spirv.ts";
import { applyUnary } from "../values/operators.ts";
import { type Frame, type Lowered, type Lowering, newFrame, requireStage } from "../values/state.ts";
import { declarationOf, lowerType, originOf, precisionOf } from "../values/types.ts";
import { lowerExpression, lowerFor } from "./expressions.ts";

export function lowerVariable(context: Lowering, position: Position, declared: VariableDecl): Expression {
  if (declared.home >= Home.Static) {
    if (declared.home === Home.Shared) requireStage(context, position, declared.name, Stages.Workgroup);
    return loweredValue(position, context.variables.get(declared) ?? lowerGlobal(context, declared));
  }
  const { locals } = context.frame;
  let lowered = locals.get(declared);
  if (lowered === undefined) {
    // A temporary exists wherever it is named.
    lowered = newVariable(context, declared, Storage.Temporary);
    locals.set(declared, lowered);
  }
  return loweredValue(position, lowered);
}

function newVariable(context: Lowering, declared: VariableDecl, storage: Storage): Variable {
  const { name, position, modifiers, type: own } = declared;
  const type = lowerType(context, own);
  const flags = modifiers & Modifier.Precise ? Flag.Precise : Flag.None;
  let settled = storage === Storage.Temporary && flags === Flag.None ? TEMPORARY : qualifier(storage, flags);
  context.hasPrecise ||= flags !== Flag.None;
  // The format is part of an image's type in SPIR-V.
  const format = type.basic === Basic.Sampler ? declarationOf(context, declared).qualifier.layout.format : undefined;
  if (format !== undefined) settled = withLayout(settled, { format });
  const { layout, needs } = declared.annotations;
  if (layout.raw !== undefined) settled = withLayout(settled, { raw: layout.raw });
  declareWhenReached(context, needs);
  const made = variable(
    declared.scope.function ? name : declared.scope.prefix + name,
    type,
    settled,
    precisionOf(own),
    position,
  );
  made.isNamed = (declared.usage & Usage.Named) !== 0;
  if (type.basic !== Basic.Block) return made;
  if (context.quirks.keepsIllegalForms)
    context.diagnostics.error(position, "unsupported", "a buffer can be a variable only in code that is legalized");
  if (context.buffers.hasCounter(type)) context.buffers.addHeldCounter(made);
  return made;
}

function storageOf(context: Lowering, { home, modifiers, type, annotations }: VariableDecl): Storage {
  const storageClass = annotations.layout.raw?.storageClass;
  if (storageClass === StorageClass.Input) return Storage.In;
  if (storageClass === StorageClass.Output) return Storage.Out;
  if (home === Home.Shared) return Storage.Shared;
  if (modifiers & Modifier.Const && (type.numeric !== undefined || !holdsResource(context, lowerType(context, type))))
    return Storage.Const;
  return home === Home.Static ? Storage.Global : Storage.Temporary;
}

/** Gives the assignment that initializes it, if it needs one. */
function initialize(
  context: Lowering,
  declared: VariableDecl,
  target: Variable,
  initializer: Expr | undefined,
): Expression | undefined {
  const { position, type } = target;
  const { storage } = target.qualifier;
  if (initializer === undefined) {
    const startsAtZero =
      storage === Storage.Global &&
      !context.quirks.leavesStaticsUndefined &&
      target.qualifier.layout.raw?.storageClass === undefined &&
      !contains(type, (part) => part.kind > TypeKind.Struct || part.basic === Basic.Block);
    if (startsAtZero) target.qualifier = withFlags(target.qualifier, target.qualifier.flags | Flag.NullInitialized);
    return undefined;
  }
  if (storage === Storage.Shared && declared.scope.function)
    requireStage(context, position, target.name, Stages.Workgroup);
  // What is taken from a heap is as coherent as the variable that takes it.
  const isCoherent = (declared.modifiers & Modifier.Coherent) !== 0;
  const value = lowerFor(
    context,
    initializer,
    isCoherent ? withMemory(target.qualifier, Memory.Coherent) : target.qualifier,
  );
  if (storage === Storage.Const && takesConstant(declared, target, wholeOf(context, value, type))) return undefined;
  return assign(
    context,
    declared.definedAt || position,
    Operator.Assign,
    variableNode(declared.definedAt || position, target),
    value,
  );
}

/** Gives a constant its value. If the value is not constant, the variable becomes one that is assigned. */
function takesConstant({ annotations, home }: VariableDecl, target: Variable, value: Expression): boolean {
  const { constantId } = annotations.layout;
  if (value.kind === NodeKind.Constant) {
    target.value = value.value;
    if (constantId !== UNSET) target.qualifier = withLayout(SPEC_CONST, { constantId });
  } else if (isConstant(value)) {
    target.specialization = value;
    target.qualifier = SPEC_CONST;
  } else target.qualifier = withStorage(target.qualifier, home === Home.Static ? Storage.Global : Storage.ReadOnly);
  return target.qualifier.storage === Storage.Const;
}

function runFirst(context: Lowering, frame: Frame, target: Variable, assignment: Expression): void {
  context.initializers.push({ node: sequenceNode(assignment.position, [assignment]), frame, variable: target });
}

export function lowerGlobal(context: Lowering, declared: VariableDecl): Lowered {
  const { variables, program } = context;
  if (declared.buffer !== undefined) return memberOfBuffer(context, declared.buffer, declared);
  if (declared.home === Home.Uniform) {
    const declaration = declarationOf(context, declared);
    const { prefix } = declared.scope;
    const lowered = declareUniform(
      context,
      prefix === "" ? declaration : { ...declaration, name: prefix + declared.name },
    );
    variables.set(declared, lowered);
    context.input.observer?.lowered(declared, lowered);
  } else {
    const made = newVariable(context, declared, storageOf(context, declared));
    made.origin = originOf(context, declared, declared.annotations, TEMPORARY);
    variables.set(declared, made);
    // A string has no storage. It can only be the format of `printf`.
    if (made.type !== STRING || declared.typeSyntax?.modifiers) context.globals.push(made);
    const outer = context.frame;
    const frame = newFrame();
    context.frame = frame;
    const assignment = initialize(context, declared, made, program.initializerOf(declared));
    context.frame = outer;
    if (assignment !== undefined) runFirst(context, frame, made, assignment);
  }
  return variables.get(declared) as Lowered;
}

/** The assignments that initialize the locals. Undefined if there are none. */
export function lowerDeclaration(context: Lowering, { variables, values }: DeclareStmt): SequenceNode | undefined {
  let sequence: SequenceNode | undefined;
  for (let i = 0; i < variables.length; i++) {
    const declared = variables[i];
    const step =
      declared.home === Home.Local
        ? lowerLocal(context, declared, values[i])
        : lowerStaticLocal(context, declared, values[i]);
    if (step === undefined) continue;
    if (sequence === undefined) sequence = sequenceNode(declared.position, [step]);
    else sequence.statements.push(step);
    sequence.position = declared.position;
  }
  return sequence;
}

/** Whether a local or a parameter keeps its first value. Only in a function of the source has the checker seen every write. */
export function needsNoMemory(
  context: Lowering,
  owner: FunctionDecl | undefined,
  { type, usage, modifiers }: VariableDecl,
): boolean {
  if (context.quirks.keepsIllegalForms || context.options.keepsDeclarations || owner?.syntax === undefined)
    return false;
  if (usage & Usage.Written || modifiers > (Modifier.In | Modifier.Const)) return false;
  if (type.kind <= Kind.Vector) return precisionOf(type) === Precision.None;
  return (
    type.kind === Kind.Struct &&
    !(usage & Usage.Passed) &&
    context.structs.get(lowerType(context, type))?.isPlain === true
  );
}

/** Methods, bitfields and payloads read a struct in order to fill it, so no read of one is certain to be a mistake. */
function addLocal({ frame }: Lowering, declared: VariableDecl, made: Variable, isInitialized: boolean): void {
  frame.locals.set(declared, made);
  frame.node?.locals.push({ variable: made, isInitialized: isInitialized || made.type.basic === Basic.Struct });
}

function lowerLocal(context: Lowering, declared: VariableDecl, value: Expr | undefined): Statement | undefined {
  if (value === undefined) return lowerAnyLocal(context, declared, value);
  const { type, position } = declared;
  const { numeric } = type;
  // Most are numbers with a value, and nothing more is said of them.
  if (numeric === undefined || declared.modifiers !== Modifier.None || declared.annotations !== NO_ANNOTATIONS)
    return lowerAnyLocal(context, declared, value);
  const made = variable(declared.name, numeric, TEMPORARY, precisionOf(type), position);
  made.isNamed = (declared.usage & Usage.Named) !== 0;
  made.isValue = needsNoMemory(context, context.frame.definition, declared);
  addLocal(context, declared, made, true);
  return assign(context, position, Operator.Assign, variableNode(position, made), lowerFor(context, value, TEMPORARY));
}

function lowerAnyLocal(context: Lowering, declared: VariableDecl, value: Expr | undefined): Statement | undefined {
  if (isOpenArray(declared.type) && value !== undefined)
    return copyOfAnyLength(context, declared, lowerExpression(context, value));
  const made = newVariable(
    context,
    declared,
    declared.type === STRING_TY ? Storage.Const : storageOf(context, declared),
  );
  addLocal(context, declared, made, value !== undefined);
  const assignment = initialize(context, declared, made, value);
  // A struct that lowering has split is copied part by part.
  if (
    assignment?.kind === NodeKind.Assign &&
    assignment.left.kind === NodeKind.Variable &&
    made.qualifier === TEMPORARY
  )
    made.isValue = needsNoMemory(context, context.frame.definition, declared);
  // For a debugger, a local that takes no code is mentioned. The type of a texture is not settled until it is used.
  const isMentioned = context.options.keepsDeclarations && !holdsResource(context, made.type) && made.type !== STRING;
  return assignment ?? (isMentioned ? variableNode(made.position, made) : undefined);
}

/** `int copy[] = parameter`, where only this instance of the function knows the length. */
function copyOfAnyLength(context: Lowering, declared: VariableDecl, value: Expression): Statement {
  const { name, position } = declared;
  if (isUnsizedArray(value.type)) context.diagnostics.fatal(position, "bad-array", `'${name}' must be given a length`);
  const made = variable(name, value.type, TEMPORARY, precisionOf(declared.type), position);
  made.isNamed = true;
  addLocal(context, declared, made, true);
  return assign(context, position, Operator.Assign, variableNode(position, made), value);
}

/** As in DXC, it is set when it is first reached. All the instances of its function share it. */
function lowerStaticLocal(context: Lowering, declared: VariableDecl, value: Expr | undefined): Statement | undefined {
  const { position } = declared;
  const known = context.variables.get(declared) as Variable | undefined;
  const made = known ?? newVariable(context, declared, storageOf(context, declared));
  context.variables.set(declared, made);
  context.frame.node?.locals.push({ variable: made, isInitialized: true });
  const { calls } = context.frame;
  const callCount = calls.length;
  const assignment = initialize(context, declared, made, value);
  if (assignment === undefined) return undefined;
  if (
    context.quirks.setsStaticLocalsEarly ||
    (assignment.kind === NodeKind.Assign && assignment.right.kind === NodeKind.Constant)
  ) {
    const frame = newFrame();
    frame.calls.push(...calls.slice(callCount));
    if (known === undefined) runFirst(context, frame, made, assignment);
    return undefined;
  }
  const key = `set ${context.numberOf(made)}`;
  const isSet =
    context.keyed.get(key) ??
    variable("@isSet", BOOL, withFlags(GLOBAL, Flag.NullInitialized), Precision.None, position);
  context.keyed.set(key, isSet);
  const flag = variableNode(position, isSet);
  return ifNode(
    position,
    applyUnary(position, Operator.LogicalNot, flag),
    sequenceNode(position, [assignment, store(position, flag, constantNode(position, BOOL, [1]))]),
    undefined,
  );
}
