// Translates SPIR-V to WGSL: writes whatever the entry point reaches, and declares what that names.

import { NONE } from "../../middle/ir/module.ts";
import { ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { declareIdleOutputs } from "../structure/locations.ts";
import { refuse } from "../structure/problems.ts";
import type { Stage, Target } from "../structure/stage.ts";
import { passByValue } from "../transforms/arguments.ts";
import { dropDebugInfo } from "../transforms/debug-info.ts";
import { joinShortCircuits } from "../transforms/short-circuits.ts";
import { gatherComponents } from "../transforms/vectors.ts";
import { planBindings } from "./bindings.ts";
import { type ClipSpace, checkModes, entryPointText } from "./entry-point.ts";
import { instanceOf, writeFunction } from "./functions.ts";
import type { Wgsl } from "./result.ts";
import { checkUniformity } from "./uniformity.ts";
import { WgslWriter } from "./writer.ts";

export type { ClipSpace };

const MODELS = [ExecutionModel.Vertex, ExecutionModel.Fragment, ExecutionModel.GLCompute];

export function wgslTarget(clipSpace: ClipSpace): Target<Wgsl> {
  return {
    language: "WGSL",
    transforms: [
      checkStage,
      dropDebugInfo,
      dropZeroInitializers,
      gatherComponents,
      joinShortCircuits(false),
      passByValue,
    ],
    link(surveys) {
      const program = { plan: planBindings(surveys), interpolations: new Map() };
      return (survey) => writeModule(new WgslWriter(survey, program), clipSpace);
    },
  };
}

function checkStage({ entry }: Stage): void {
  if (!MODELS.includes(entry.model)) refuse(NONE, "WGSL has only vertex, fragment and compute shaders");
}

/** WGSL starts every variable at zero. */
function dropZeroInitializers({ module }: Stage): void {
  for (const list of [module.globals, ...module.functions.map(({ variables }) => variables)]) {
    for (const { op, args } of list) if (op === Op.Variable && args[0]?.op === Op.ConstantNull) args.pop();
  }
}

function writeModule(w: WgslWriter, clipSpace: ClipSpace): Wgsl {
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
  return {
    code: sections.filter((text) => text !== "").join("\n"),
    entryPoint,
    bindings: w.bindings.sort((a, b) => a.group - b.group || a.binding - b.binding),
    features: [...w.enables].map((name) => (name === "f16" ? "shader-f16" : name.replaceAll("_", "-"))),
  };
}
