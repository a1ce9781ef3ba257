// Translates SPIR-V to WGSL: tidies the functions, surveys their uses, and then writes whatever the entry point reaches.

import { CallGraph } from "../../middle/ir/call-graph.ts";
import { Factory } from "../../middle/ir/factory.ts";
import { type EntryPoint, type IrModule, NONE } from "../../middle/ir/module.ts";
import { ExecutionModel } from "../../spirv/generated/enums.ts";
import { planBindings } from "./bindings.ts";
import { instanceOf, writeFunction } from "./code/functions.ts";
import { type ClipSpace, checkModes, declareIdleOutputs, entryPointText } from "./declare/entry-point.ts";
import { passByValue } from "./prepare/arguments.ts";
import { Survey } from "./prepare/survey.ts";
import { dropZeroInitializer, tidy } from "./prepare/tidy.ts";
import { checkUniformity } from "./prepare/uniformity.ts";
import type { Translation } from "./result.ts";
import { Refusal, refuse, Writer } from "./writer.ts";

export type { ClipSpace };

const MODELS = [ExecutionModel.Vertex, ExecutionModel.Fragment, ExecutionModel.GLCompute];

/**
 * Translates the stages of one program, which agree on where their resources go. The modules must be valid for Vulkan,
 * and are used up. `entryName` chooses among several entry points.
 */
export function translate(modules: readonly IrModule[], clipSpace: ClipSpace, entryName?: string): Translation[] {
  const surveys = modules.map((module) => attempt(() => prepare(module, entryName)));
  const stages = surveys.flatMap((survey, i) =>
    survey instanceof Refusal ? [] : [{ module: modules[i], isUsed: ({ id }: { id: number }) => survey.uses[id] > 0 }],
  );
  const program = { plan: planBindings(stages), interpolations: new Map() };
  const translations: Translation[] = [];
  // The last stage is written first, so that the one before it knows what it expects.
  for (let i = modules.length - 1; i >= 0; i--) {
    const survey = surveys[i];
    const outcome =
      survey instanceof Refusal ? survey : attempt(() => write(new Writer(modules[i], survey, program), clipSpace));
    translations.unshift(outcome instanceof Refusal ? { wgsl: undefined, problems: [outcome.problem] } : outcome);
  }
  return translations;
}

function attempt<Result>(step: () => Result): Result | Refusal {
  try {
    return step();
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown;
    throw thrown;
  }
}

function chooseEntryPoint({ entryPoints }: IrModule, name: string | undefined): EntryPoint {
  const found = entryPoints.filter((each) => name === undefined || each.name === name);
  if (found.length === 1) return found[0];
  const names = entryPoints.map((each) => `'${each.name}'`).join(", ");
  const message =
    found.length > 1
      ? "WGSL is written for one entry point at a time, and there are several"
      : `the module has no entry point${name === undefined ? "" : ` '${name}'`}`;
  return refuse(NONE, message, names ? `choose one of ${names}` : undefined);
}

function prepare(module: IrModule, entryName: string | undefined): Survey {
  const entry = chooseEntryPoint(module, entryName);
  if (!MODELS.includes(entry.model)) refuse(NONE, "WGSL has only vertex, fragment and compute shaders");
  module.entryPoints = [entry];
  const factory = new Factory(module);
  for (const global of module.globals) dropZeroInitializer(global);
  for (const func of module.functions) tidy(func, factory);
  const graph = new CallGraph(module);
  return new Survey(module, graph, passByValue(module, graph));
}

function write(w: Writer, clipSpace: ClipSpace): Translation {
  const { entry, survey, module } = w;
  checkModes(w);
  if (survey.hasBarrier && entry.model === ExecutionModel.GLCompute) checkUniformity(w);
  const entryPoint = w.names.claim(entry.name);
  instanceOf(w, entry.func, []);
  // Writing a function adds those that it calls.
  for (const instance of w.instances.values()) writeFunction(w, instance);
  declareIdleOutputs(w);
  const entryText = entryPointText(w, entryPoint, clipSpace);

  const directives = [...w.enables].map((name) => `enable ${name};\n`);
  // GLSL and HLSL may sample under any condition, and leave it to the author whether the derivatives make sense.
  if (w.usesDerivatives && (survey.hasBranch || w.switchesHandles))
    directives.push("diagnostic(off, derivative_uniformity);\n");
  if (w.enables.has("subgroups")) directives.push("diagnostic(off, subgroup_uniformity);\n");
  const order = new Map(module.functions.map((func, i) => [func, func === entry.func ? Infinity : i]));
  const functions = [...w.instances.values()].sort((a, b) => (order.get(a.func) ?? 0) - (order.get(b.func) ?? 0));
  const sections = [
    directives.join(""),
    ...w.structs,
    w.globals.join(""),
    ...w.helpers,
    ...functions.map(({ text }) => text),
    entryText,
  ];
  const wgsl = {
    code: sections.filter((text) => text !== "").join("\n"),
    entryPoint,
    bindings: w.bindings.sort((a, b) => a.group - b.group || a.binding - b.binding),
    features: [...w.enables].map((name) => (name === "f16" ? "shader-f16" : name.replaceAll("_", "-"))),
  };
  return { wgsl, problems: w.warnings };
}
