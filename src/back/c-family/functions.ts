// Functions and calls, and the order in which a module is written.

import { isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import type { Func, Instruction, Type } from "../../middle/ir/module.ts";
import { isPointer, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { beginFunction, writeBlocks } from "../structure/control-flow.ts";
import { isBuiltIn } from "../structure/locations.ts";
import { type Place, place, placeOf, variableNamed } from "../structure/places.ts";
import { print } from "../structure/print.ts";
import type { Transform } from "../structure/stage.ts";
import { holdsHandle, originOf } from "../structure/survey.ts";
import {
  assignment,
  binary,
  call,
  type Expression,
  evaluation,
  literal,
  named,
  Region,
  returning,
  type Statement,
  swizzle,
  unary,
  varying,
} from "../structure/tree.ts";
import { nameFor, use } from "../structure/values.ts";
import { passByValue } from "../transforms/arguments.ts";
import { dropDebugInfo } from "../transforms/debug-info.ts";
import { bindGlobalArguments } from "../transforms/global-arguments.ts";
import { type Corrections, flipFragCoord, negateVerticalDerivatives } from "../transforms/lower-left-origin.ts";
import { widenSelectors } from "../transforms/selectors.ts";
import { joinShortCircuits } from "../transforms/short-circuits.ts";
import { gatherComponents } from "../transforms/vectors.ts";
import { defaultWorkgroupSize } from "./constants.ts";
import { comparesDepths } from "./handles.ts";
import { printBlock } from "./printer.ts";
import { isResource, usedResources } from "./resources.ts";
import type { Translated } from "./result.ts";
import { hasJump } from "./statements.ts";
import type { CWriter } from "./writer.ts";

export interface Parameter {
  readonly name: string;
  readonly declaration: string;
}

/** The shared transforms, in their order. */
export function commonTransforms({ flipsDerivatives, flipsFragCoord }: Corrections): Transform[] {
  return [
    dropDebugInfo,
    bindGlobalArguments,
    ...(flipsDerivatives ? [negateVerticalDerivatives] : []),
    ...(flipsFragCoord ? [flipFragCoord] : []),
    widenSelectors,
    gatherComponents,
    joinShortCircuits(true),
    passByValue,
  ];
}

/**
 * Declares the module's variables, in the source's order and before any local can take their names, and writes its
 * functions. Gives the statements of the entry point, for which the target writes the head.
 */
export function writeFunctions(w: CWriter, endsOnce: boolean): readonly Statement[] {
  const { entry, stage, survey } = w;
  const listed = new Set(entry.variables);
  for (const variable of [
    ...usedResources(survey),
    ...w.module.globals.filter((each) => each.op === Op.Variable && !isResource(each)),
  ]) {
    const storage = storageOf(variable.type);
    // An input or output is declared even if it is idle, since the stage beside this one may expect it.
    const isPassed = (storage === StorageClass.Input || storage === StorageClass.Output) && !isBuiltIn(variable);
    if (survey.uses[variable.id] === 0 && !(isPassed && listed.has(variable))) continue;
    w.current = survey.firstUser[variable.id] ?? variable;
    const isUnusual = variable.args.length > 0 || isDecorated(pointeeOf(variable.type), Decoration.Block);
    if (storage === StorageClass.Workgroup && isUnusual)
      w.omits("'shared' blocks, and no initializers of 'shared' variables");
    if (storage === StorageClass.UniformConstant && holdsHandle(variable.type)) w.declareHandle(variable);
    else placeOf(w, variable);
  }
  for (const func of stage.graph.bottomUp) {
    if (func !== entry.func && func.blocks.length > 0)
      addFunction(w, func, nameOf(func.definition) || "func", bodyOf(w, func));
  }
  const main = bodyOf(w, entry.func);
  if (!endsOnce || !hasJump(main.statements, "return")) return main.statements;
  addFunction(w, entry.func, `${entry.name}_body`, main);
  return [evaluation(callOf(w, entry.func, []))];
}

interface FunctionBody {
  readonly parameters: readonly string[];
  readonly statements: readonly Statement[];
}

function bodyOf(w: CWriter, func: Func): FunctionBody {
  const { names } = beginFunction(w, func);
  const parameters = func.parameters.flatMap((parameter) => declareParameter(w, parameter));
  const { type } = func.definition;
  const statements = writeBlocks(w);
  // Compilers do not see that a loop or a switch is never left but by a `return`.
  if (type.op !== Op.TypeVoid && !alwaysReturns(statements)) statements.push(returning(use(w, w.factory.zero(type))));
  return { parameters, statements: w.lowerStatements(statements, names) };
}

function alwaysReturns(statements: readonly Statement[]): boolean {
  const last = statements.at(-1);
  return last?.kind === "if" ? alwaysReturns(last.body) && alwaysReturns(last.otherwise) : last?.kind === "return";
}

function addFunction(w: CWriter, func: Func, written: string, { parameters, statements }: FunctionBody): void {
  const result = w.resultName(func.definition.type);
  const name = w.names.claim(written);
  w.functionNames.set(func, name);
  const all = [...parameters, ...w.extraParameters(func).map(({ declaration }) => declaration)];
  w.functions.push(`${result} ${name}(${all.join(", ")}) ${printBlock(w, statements)}\n`);
}

function declareParameter(w: CWriter, parameter: Instruction): string[] {
  const { id, type } = parameter;
  if (holdsHandle(type)) return w.handleParameters(parameter);
  const name = nameFor(w, parameter);
  if (!isPointer(type)) {
    w.values[id] = named(name);
    return [w.declarator(w.typeName(type), name)];
  }
  const pointee = pointeeOf(type);
  w.places[id] = place(variableNamed(w, parameter, name), pointee);
  const isRead = w.stage.byValue.has(parameter) || w.survey.writes[id] === 0;
  return [isRead ? w.declarator(w.typeName(pointee), name) : w.referenceParameter(pointee, name)];
}

function callOf(w: CWriter, callee: Func, args: Expression[]): Expression {
  const name = w.functionNames.get(callee) ?? w.refuse(`${w.language} cannot call a function that has no body`);
  for (const extra of w.extraParameters(callee)) args.push(named(extra.name));
  return varying(call(name, args), Region.Globals | Region.Neighbours);
}

export function callCode(w: CWriter, site: Instruction): Expression {
  const callee = w.stage.graph.calleeOf(site) as Func;
  const operands = site.args.slice(1);
  const args = operands.flatMap((operand, i) => {
    if (holdsHandle(operand.type)) {
      if (comparesDepths(w, originOf(operand)) !== comparesDepths(w, callee.parameters[i]))
        w.refuse(`in ${w.language} a texture that is compared cannot be passed to a function that filters it`);
      return w.handleArguments(operand);
    }
    if (!isPointer(operand.type)) return use(w, operand);
    if (operands.slice(0, i).some((other) => originOf(other) === originOf(operand)))
      w.refuse(`${w.language} cannot pass one variable by reference twice in a call`);
    return placeOf(w, operand).code;
  });
  return callOf(w, callee, args);
}

/** Declares a variable outside functions. `head` is what stands before its type. */
export function declareVariable(w: CWriter, head: string, variable: Instruction, written: string, type: Type): Place {
  const [initial] = variable.args;
  const typeName = w.typeName(type);
  const value = initial && pointeeOf(variable.type) === type ? ` = ${print(use(w, initial))}` : "";
  const name = w.names.claim(written);
  w.globals.push(`${head}${w.declarator(typeName, name)}${value};\n`);
  return place(variableNamed(w, variable, name), type);
}

/** Statements that give a position the target's coordinates. */
export function correctPosition(
  position: Expression,
  { flipY, correctDepth }: Corrections,
  isForOpenGl: boolean,
): Statement[] {
  const [y, z, w] = [1, 2, 3].map((i) => swizzle(position, [i]));
  const depth = isForOpenGl
    ? binary(binary(literal("2.0"), "*", z), "-", w)
    : binary(binary(z, "+", w), "*", literal("0.5"));
  return [...(flipY ? [assignment(y, unary("-", y))] : []), ...(correctDepth ? [assignment(z, depth)] : [])];
}

/** What every back end says of its text. */
export function translated(w: CWriter, code: string, entryPoint: string): Translated {
  const constants = w.constants.sort((a, b) => a.id - b.id);
  const inputs = w.inputs.sort((a, b) => a.location - b.location);
  return { code, entryPoint, workgroupSize: defaultWorkgroupSize(w), constants, inputs };
}
