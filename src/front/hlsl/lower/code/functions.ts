// Functions and their calls. A function is lowered once for each way that it is given places, and is then shared by all
// the entry points, unless it depends on which one it is in.

import { mapped } from "../../../../core/lists.ts";
import { accessRoot } from "../../../../core/semantics/access.ts";
import { mangleFunction } from "../../../../core/semantics/mangle.ts";
import { Limit } from "../../../../core/source/limits.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { callNode, functionNode, variableNode } from "../../../../core/tree/build.ts";
import { type Expression, type FunctionNode, NodeKind } from "../../../../core/tree/nodes.ts";
import { type UserFunction, type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { changeLayout, NO_LAYOUT } from "../../../../core/types/layout.ts";
import {
  Flag,
  GLOBAL,
  PARAMETER_IN,
  Precision,
  qualifier,
  Storage,
  TEMPORARY,
  withFlags,
} from "../../../../core/types/qualifier.ts";
import { isNumeric } from "../../../../core/types/queries.ts";
import type { Type } from "../../../../core/types/type.ts";
import { type Expr, Form } from "../../program/code.ts";
import {
  CONSTRUCTOR,
  definitionOf,
  dialectAt,
  type FunctionDecl,
  Home,
  isInput,
  isOutput,
  Usage,
  usageOf,
  type VariableDecl,
} from "../../program/declarations.ts";
import { familyOf, isOpenArray } from "../../program/terms.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { NONE } from "../../syntax/nodes.ts";
import { holdsResource } from "../values/buffers.ts";
import { isSameObject } from "../values/conversions.ts";
import { counterArgument } from "../values/counters.ts";
import { isFlattened, wholeOf } from "../values/flattened.ts";
import { callInstruction, declareWhenReached } from "../values/inline-spirv.ts";
import type { Instance, Lowered, Lowering } from "../values/state.ts";
import { declarationOf, derivesFrom, lowerType, precisionOf } from "../values/types.ts";
import { strayCounter } from "../values/unlegalized.ts";
import { checkRequirements } from "./capabilities.ts";
import { lowerAll, lowerExpression, lowerFor } from "./expressions.ts";
import { isDirect, Outputs, placeOf } from "./places.ts";
import { type Reference, referenceTo, wantsReference } from "./references.ts";
import { lowerBlock } from "./statements.ts";
import { needsNoMemory } from "./variables.ts";

/** How a parameter, or the object, is given to an instance: as a place, or as a value of another type than it declares. */
type Passing = Reference | Type | undefined;

/** `passings` has the object first, and may stop short. */
export function instanceOf(context: Lowering, declared: FunctionDecl, passings: readonly Passing[] = NONE): Instance {
  const { functions } = context;
  let key = context.program.readsEntryPoint(declared) ? `${context.numberOf(context.stage)}` : "";
  for (let i = 0; i < passings.length; i++) {
    const each = passings[i];
    if (each !== undefined) key += ` ${i}:${"key" in each ? each.key : context.numberOf(each)}`;
  }
  const ownKey = key === "" ? declared : `${context.numberOf(declared)} ${key}`;
  let instance = functions.instances.get(ownKey);
  if (instance === undefined) {
    instance = newInstance(context, definitionOf(declared), declared.scope.prefix + declared.name, passings);
    functions.instances.set(ownKey, instance);
    functions.waiting.push(instance);
  }
  return instance;
}

export function newInstance(
  context: Lowering,
  definition: FunctionDecl,
  name: string,
  passings: readonly Passing[],
): Instance {
  const { nodes, nameCounts } = context.functions;
  const { position, self, result } = definition;
  if (nodes.size > Limit.Instances)
    context.diagnostics.fatal(position, "limit", `functions have more than ${Limit.Instances} instances`);
  const locals = new Map<VariableDecl, Lowered>();
  const parameters: Variable[] = [];
  const add = (declared: VariableDecl, passing: Passing): Variable | undefined => {
    if (passing !== undefined && "key" in passing) {
      const operands = passing.operands.map((operand) => operandParameter(context, operand, position));
      locals.set(declared, passing.at(operands.map((each) => variableNode(position, each))));
      parameters.push(...operands);
      return undefined;
    }
    const made =
      declared === self && familyOf(self.type) !== "buffer"
        ? variable("@this", lowerType(context, self.type), TEMPORARY, Precision.None, position)
        : parameterVariable(context, declared, passing);
    made.isValue = declared !== self && needsNoMemory(context, definition, declared);
    locals.set(declared, made);
    parameters.push(made);
    if (context.buffers.hasCounter(made.type)) parameters.push(context.buffers.addCounter(made, NO_LAYOUT));
    return made;
  };
  if (self !== undefined && definition.name !== CONSTRUCTOR) add(self, passings[0]);
  const variables = mapped(definition.parameters, (each, i) => add(each, passings[i + 1]));

  const plainName = mangleFunction(
    name,
    variables.filter((each) => each !== undefined),
  );
  const count = nameCounts.get(plainName) ?? 0;
  nameCounts.set(plainName, count + 1);
  const flags = result.modifiers & Modifier.Precise ? Flag.Precise : Flag.None;
  context.hasPrecise ||= flags !== Flag.None;
  const signature: UserFunction = {
    name,
    mangledName: count === 0 ? plainName : `${plainName}${count}`,
    position,
    parameters,
    returnType: lowerType(context, result.type),
    returnQualifier: withFlags(result.modifiers & Modifier.Static ? GLOBAL : TEMPORARY, flags),
    returnPrecision: precisionOf(result.type),
    intrinsic: undefined,
    isPrototyped: false,
    isDefined: false,
  };
  if (holdsResource(context, signature.returnType)) context.needsLegalization = true;
  const node = functionNode(context.program.bodyOf(definition)?.position ?? position, signature, parameters);
  const instance = {
    definition,
    signature,
    variables,
    frame: { definition, node, locals, calls: node.calls, requirements: [] },
    isLowered: false,
  };
  nodes.set(signature, instance);
  return instance;
}

/** An index keeps whether it is uniform, and a buffer its qualifiers. */
function operandParameter({ buffers }: Lowering, { type, qualifier: own }: Expression, position: Position): Variable {
  const traits = buffers.traitsOf(type);
  return variable(
    "@place",
    type,
    traits ? buffers.qualifierOf(traits, TEMPORARY) : withFlags(PARAMETER_IN, own.flags & Flag.NonUniform),
    Precision.None,
    position,
  );
}

function parameterVariable(context: Lowering, declared: VariableDecl, given: Type | undefined): Variable {
  const { name, position, modifiers } = declared;
  const type = given ?? lowerType(context, declared.type);
  const isPlain = isNumeric(type) && modifiers < Modifier.Reference;
  const own = isPlain ? TEMPORARY : declarationOf(context, declared).qualifier;
  const traits = isPlain ? undefined : context.buffers.traitsOf(type);
  // A buffer that the function replaces is passed as a variable that holds one.
  const isReplaced =
    traits !== undefined && isOutput(declared) && declared.home === Home.Parameter && usageOf(declared) & Usage.Written;
  if (traits !== undefined && !isReplaced)
    return variable(name, type, context.buffers.qualifierOf(traits, own), Precision.None, position);
  if (isReplaced && context.buffers.hasCounter(type))
    context.errorWhenReached(position, "unsupported", "a buffer that has a counter cannot be an output");
  let storage = Storage.ParameterIn;
  if (isOutput(declared)) storage = isInput(declared) ? Storage.ParameterInOut : Storage.ParameterOut;
  else if (modifiers & Modifier.Uniform) storage = Storage.Uniform;
  else if (modifiers & Modifier.Const) storage = Storage.ReadOnly;

  const flags = own.flags & Flag.Precise;
  context.hasPrecise ||= flags !== Flag.None;
  const { format } = own.layout;
  return variable(
    name,
    type,
    qualifier(storage, flags, own.memory, undefined, format ? changeLayout(NO_LAYOUT, { format }) : NO_LAYOUT),
    precisionOf(declared.type),
    position,
  );
}

/** Undefined for a prototype. */
export function lowerBody(context: Lowering, instance: Instance): FunctionNode | undefined {
  const { frame, definition, signature } = instance;
  const body = context.program.bodyOf(definition);
  if (instance.isLowered || body === undefined || frame.node === undefined) return undefined;
  instance.isLowered = signature.isDefined = true;
  const outer = context.frame;
  context.frame = frame;
  checkRequirements(context, definition);
  frame.node.body = lowerBlock(context, body);
  context.frame = outer;
  return frame.node;
}

export function lowerCall(
  context: Lowering,
  position: Position,
  declared: FunctionDecl,
  self: Expr | undefined,
  args: readonly Expr[],
): Expression {
  const definition = definitionOf(declared);
  const { needs, layout } = declared.result.annotations;
  declareWhenReached(context, needs);
  if (layout.raw?.instruction !== undefined) {
    const [result, operands] = [lowerType(context, declared.result.type), lowerAll(context, args)];
    return callInstruction(context, position, declared, layout.raw.instruction, result, operands);
  }
  const { quirks, buffers } = context;
  const outputs = new Outputs(context, position);
  const passings: Passing[] = [];
  const passed: Expression[] = [];
  const passPlace = (index: number, reference: Reference | undefined): boolean => {
    passings[index] = reference;
    if (reference?.operands.some(({ type }) => type.basic === Basic.Block)) context.needsLegalization = true;
    passed.push(...(reference?.operands ?? NONE));
    return reference !== undefined;
  };

  const passHandle = (value: Expression): void => {
    passed.push(value);
    if (holdsResource(context, value.type) && !quirks.keepsIllegalForms) context.needsLegalization = true;
    if (!buffers.hasCounter(value.type)) return;
    const counter = counterArgument(context, position, value);
    passed.push(quirks.passesStrayCounters ? strayCounter(context, position, counter) : counter);
  };
  if (self !== undefined && definition.self !== undefined) {
    const object = isDirect(context, self) ? lowerExpression(context, self) : undefined;
    if (!passPlace(0, object && !quirks.keepsIllegalForms ? referenceTo(context, object) : undefined)) {
      if (familyOf(self.type) === "buffer") passHandle(object ?? lowerExpression(context, self));
      else passed.push(passObject(context, outputs, definition.self, self, object));
    }
  }
  for (let i = 0; i < args.length; i++) {
    const parameter = definition.parameters[i];
    const argument = args[i];
    const isOut = isOutput(parameter);
    const { numeric } = parameter.type;
    if (numeric !== undefined && !(parameter.modifiers & (Modifier.Out | Modifier.Reference | Modifier.GroupShared))) {
      passed.push(wholeOf(context, lowerFor(context, argument, PARAMETER_IN), numeric, PARAMETER_IN));
      continue;
    }
    const value = !isOut
      ? lowerFor(context, argument, PARAMETER_IN)
      : isDirect(context, argument)
        ? lowerExpression(context, argument)
        : undefined;
    const type = isOpenArray(parameter.type) && value ? value.type : lowerType(context, parameter.type);
    const mayRefer =
      value !== undefined &&
      !quirks.keepsIllegalForms &&
      wantsReference(context, parameter, value) &&
      fitsReference(context, value.type, type);
    if (mayRefer && passPlace(i + 1, referenceTo(context, value))) continue;
    if (isOpenArray(parameter.type)) passings[i + 1] = type;
    const own =
      isOut || value === undefined
        ? outputs.pass(argument, type, isInput(parameter), value)
        : wholeOf(context, value, type, PARAMETER_IN);
    if (isNumeric(type)) passed.push(own);
    else passHandle(own);
  }
  const call = callNode(position, instanceOf(context, declared, passings).signature, passed);
  context.frame.calls.push(call);
  return outputs.around(call);
}

function fitsReference(context: Lowering, given: Type, wanted: Type): boolean {
  return isSameObject(given, wanted) || derivesFrom(context, context.buffers.origins.get(given) ?? given, wanted);
}

/** A local of the method's own struct is passed itself. A part of one is copied in and, if the method changes it, out. */
function passObject(
  context: Lowering,
  outputs: Outputs,
  self: VariableDecl,
  source: Expr,
  object: Expression | undefined,
): Expression {
  const type = lowerType(context, self.type);
  const isLocal =
    object?.kind === NodeKind.Variable &&
    object.qualifier.storage !== Storage.ReadOnly &&
    object.qualifier.storage !== Storage.Const &&
    !isFlattened(context, object);
  if (object?.type === type && (isLocal || context.quirks.keepsIllegalForms)) return object;
  const root = object && accessRoot(object);
  const isWritable =
    root === undefined
      ? source.kind !== Form.Aggregate && (source.kind !== Form.Accessor || source.setter !== undefined)
      : root.kind === NodeKind.Variable;
  const changes =
    isWritable && (dialectAt(self).marksMutation ? isOutput(self) : (usageOf(self) & Usage.Written) !== 0);
  const place =
    object || !changes
      ? outputs.directPlace(object ?? lowerExpression(context, source), changes)
      : placeOf(context, source, outputs.steps);
  return outputs.throughCopy(place, "@object", type, true, changes);
}
