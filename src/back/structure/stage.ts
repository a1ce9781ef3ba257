// One entry point of a module on its way to text, and the steps that every back end takes with it.

import { CallGraph } from "../../middle/ir/call-graph.ts";
import { Factory } from "../../middle/ir/factory.ts";
import { analyzeFlow } from "../../middle/ir/flow.ts";
import {
  type EntryPoint,
  functionsByDefinition,
  type Instruction,
  type IrModule,
  instruction,
  NONE,
} from "../../middle/ir/module.ts";
import { ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { type Problem, Refusal, refuse } from "./problems.ts";
import { unnameSharedBlocks } from "./shared-blocks.ts";
import { Survey } from "./survey.ts";

/** The module has only the functions that the entry point reaches, and their flow is analyzed. */
export interface Stage {
  /** The target, as messages name it. */
  readonly language: string;
  readonly module: IrModule;
  /** For a library, a fragment shader that does nothing. */
  readonly entry: EntryPoint;
  /** The module has no entry point, and all its functions are to be written. */
  readonly isLibrary: boolean;
  readonly factory: Factory;
  graph: CallGraph;
  /** Parameters that are given a value. They keep their pointer types, and stand for variables that hold it. */
  readonly byValue: Set<Instruction>;
  /** The `&&` and `||` that were branches. */
  readonly shortCircuits: Set<Instruction>;
  /** What must be computed within the right side of one of those, since it may fault if the left side decides. */
  readonly guarded: Set<Instruction>;
  readonly warnings: Problem[];
}

/** Rewrites the IR into what a target can say, or says better. */
export type Transform = (stage: Stage) => void;

export interface Translation<Output> {
  /** Undefined if a problem is an error. */
  readonly output: Output | undefined;
  readonly problems: readonly Problem[];
}

/** A back end. */
export interface Target<Output> {
  readonly language: string;
  readonly writesLibraries?: boolean;
  /** They run in this order. */
  readonly transforms: readonly Transform[];
  /** Settles what the stages of a program must agree on, and returns what writes each of them. */
  link(surveys: readonly Survey[]): (survey: Survey) => Output;
}

/**
 * Translates the stages of one program. The modules must be valid for Vulkan, and are used up. `entryName` chooses
 * among several entry points.
 */
export function translate<Output>(
  target: Target<Output>,
  modules: readonly IrModule[],
  entryName?: string,
): Translation<Output>[] {
  const surveys = modules.map((module) => attempt(() => new Survey(prepare(target, module, entryName))));
  const write = target.link(surveys.filter((survey) => survey instanceof Survey));
  const translationOf = (survey: Survey | Refusal): Translation<Output> => {
    const outcome =
      survey instanceof Refusal ? survey : attempt(() => ({ output: write(survey), problems: survey.stage.warnings }));
    return outcome instanceof Refusal ? { output: undefined, problems: [outcome.problem] } : outcome;
  };
  // The last stage is written first, so that the one before it knows what it expects.
  return surveys.reverse().map(translationOf).reverse();
}

function attempt<Result>(step: () => Result): Result | Refusal {
  try {
    return step();
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown;
    throw thrown;
  }
}

function prepare(target: Target<unknown>, module: IrModule, entryName: string | undefined): Stage {
  const { language, transforms, writesLibraries = false } = target;
  const factory = new Factory(module);
  const isLibrary = writesLibraries && module.entryPoints.length === 0 && entryName === undefined;
  const entry = isLibrary ? addIdleEntryPoint(module, factory) : chooseEntryPoint(language, module, entryName);
  unnameSharedBlocks(module);
  if (!isLibrary) keepOnly(entry, module);
  for (const func of module.functions) analyzeFlow(func, factory);
  const stage: Stage = {
    language,
    module,
    entry,
    isLibrary,
    factory,
    graph: new CallGraph(module),
    byValue: new Set(),
    shortCircuits: new Set(),
    guarded: new Set(),
    warnings: [],
  };
  for (const transform of transforms) transform(stage);
  return stage;
}

function addIdleEntryPoint(module: IrModule, factory: Factory): EntryPoint {
  const definition = factory.value(Op.Function, factory.global(Op.TypeVoid, NONE, []), []);
  const block = Object.assign(factory.block(), { exit: instruction(Op.Return, 0, NONE, []) });
  const func = { definition, parameters: [], variables: [], blocks: [block] };
  module.functions.push(func);
  module.entryPoints = [{ model: ExecutionModel.Fragment, func, name: "", variables: [] }];
  return module.entryPoints[0];
}

function chooseEntryPoint(language: string, { entryPoints }: IrModule, name: string | undefined): EntryPoint {
  const found = entryPoints.filter((each) => name === undefined || each.name === name);
  if (found.length === 1) return found[0];
  const names = entryPoints.map((each) => `'${each.name}'`).join(", ");
  const message =
    found.length > 1
      ? `${language} is written for one entry point at a time, and there are several`
      : `the module has no entry point${name === undefined ? "" : ` '${name}'`}`;
  return refuse(NONE, message, names ? `choose one of ${names}` : undefined);
}

function keepOnly(entry: EntryPoint, module: IrModule): void {
  const functions = functionsByDefinition(module);
  const reached = new Set([entry.func]);
  for (const { blocks } of reached) {
    for (const { body } of blocks) {
      for (let i = 0; i < body.length; i++) {
        const callee = body[i].op === Op.FunctionCall ? functions.get(body[i].args[0]) : undefined;
        if (callee !== undefined) reached.add(callee);
      }
    }
  }
  module.entryPoints = [entry];
  module.functions = module.functions.filter((func) => reached.has(func));
  module.modes = module.modes.filter(({ args }) => args[0] === entry.func.definition);
}
