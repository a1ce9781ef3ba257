// Few targets can pass a buffer, a shared variable or a lone sampler to a function. This copies the function for each
// choice of such arguments, and has the copy name them itself: `f(lights)` becomes `f_1()`.

import { CallGraph } from "../../middle/ir/call-graph.ts";
import { cloneBlocks } from "../../middle/ir/clone.ts";
import { analyzeFlow } from "../../middle/ir/flow.ts";
import { type Func, forEachInstruction, type Instruction } from "../../middle/ir/module.ts";
import { isLogicalPointer, isPointer, pointeeOf, storageOf } from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { refuse } from "../structure/problems.ts";
import type { Stage } from "../structure/stage.ts";
import { holdsHandle, isPath } from "../structure/survey.ts";

/** Calls can ask for exponentially many copies. */
const MAX_COPIES = 4096;

/** A combined sampler is the one handle that every target can pass. */
function mustBeBound({ type }: Instruction): boolean {
  const content = isPointer(type) ? pointeeOf(type) : type;
  if (holdsHandle(type)) return content.op !== Op.TypeSampledImage;
  return isLogicalPointer(type) && storageOf(type) !== StorageClass.Function;
}

export function bindGlobalArguments(stage: Stage): void {
  const { module, graph, entry } = stage;
  if (!module.functions.some(({ parameters }) => parameters.some(mustBeBound))) return;
  const copies = new Map<string, Func>();
  const reached = new Set([entry.func]);
  for (const func of reached) {
    forEachInstruction(func, (site) => {
      const callee = site.op === Op.FunctionCall ? graph.calleeOf(site) : undefined;
      if (callee === undefined) return;
      if (!callee.parameters.some(mustBeBound) || callee.blocks.length === 0) {
        reached.add(callee);
        return;
      }
      const operands = site.args.slice(1);
      const key = `${callee.definition.id} ${operands.filter(mustBeBound).map(keyOf)}`;
      const copy = copies.get(key) ?? copyFor(stage, callee, operands);
      if (copies.set(key, copy).size > MAX_COPIES)
        refuse(site, `this needs more than ${MAX_COPIES} copies of functions in ${stage.language}`);
      site.args = [copy.definition, ...operands.flatMap((each) => (mustBeBound(each) ? variablesOf(each) : each))];
      reached.add(copy);
    });
  }
  module.functions = [...reached];
  stage.graph = new CallGraph(module);
}

/** Globals and constants can be named by any function. */
function isGlobal({ op, literals }: Instruction): boolean {
  return op === Op.Variable ? literals[0] !== StorageClass.Function : op >= Op.ConstantTrue && op <= Op.SpecConstantOp;
}

/** The same for two paths that differ only in their varying indices. */
function keyOf(path: Instruction): string {
  return isPath(path)
    ? `${path.op}(${path.args.map(keyOf)};${path.literals})`
    : isGlobal(path)
      ? `${path.id}`
      : `:${path.type.id}`;
}

/** What the path has that only the caller knows, which become arguments. */
function variablesOf(path: Instruction): Instruction[] {
  return isPath(path) ? path.args.flatMap(variablesOf) : isGlobal(path) ? [] : [path];
}

function copyFor({ factory }: Stage, callee: Func, operands: readonly Instruction[]): Func {
  const values = new Map<Instruction, Instruction>();
  const parameters: Instruction[] = [];
  const paths: Instruction[] = [];
  const rebuilt = (path: Instruction): Instruction => {
    if (isGlobal(path)) return path;
    if (!isPath(path)) return parameters[parameters.push(factory.value(Op.FunctionParameter, path.type, [])) - 1];
    const made = factory.copy(path);
    made.args = path.args.map(rebuilt);
    return paths[paths.push(made) - 1];
  };
  const copied = (original: Instruction): Instruction => {
    const made = factory.copy(original);
    values.set(original, made);
    return made;
  };
  callee.parameters.forEach((parameter, i) => {
    if (mustBeBound(parameter)) values.set(parameter, rebuilt(operands[i]));
    else parameters.push(copied(parameter));
  });
  const variables = callee.variables.map(copied);
  const blocks = cloneBlocks(callee.blocks, values, factory);
  blocks[0].body = paths.concat(blocks[0].body);
  const copy = { definition: factory.copy(callee.definition), parameters, variables, blocks };
  analyzeFlow(copy, factory);
  return copy;
}
